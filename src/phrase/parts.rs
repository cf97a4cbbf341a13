//! A thing's tokens, sorted into its name, its asides and its facts.

use winnow::Parser;

use super::facts::{self, Fact, Per, Tokens};
use super::tokens::{Kind, trimmed};
use super::words::PREPOSITIONS;

#[derive(Default)]
pub struct Parts<'t, 'a> {
    pub head: Tokens<'t, 'a>,
    /// What is in brackets or after a mark, and is no fact.
    pub asides: Vec<Tokens<'t, 'a>>,
    pub facts: Vec<Fact<'t, 'a>>,
}

impl<'t, 'a> Parts<'t, 'a> {
    pub fn of(tokens: Tokens<'t, 'a>) -> Self {
        let (mut parts, mut start, mut at) = (Self::default(), 0, 0);
        while let Some(token) = tokens.get(at) {
            let is_head = parts.head.is_empty();
            let fact = facts::trailing.parse_peek(&tokens[at..]).ok().filter(|(rest, fact)| {
                let ends = rest.first().is_none_or(|next| !next.is_word());
                match fact {
                    _ if is_head && at == start => false,
                    Fact::Price(_, Per::Bare) if at > start => {
                        is_head && ends && !PREPOSITIONS.has(&tokens[at - 1].word)
                    }
                    Fact::Price(_, Per::Bare) => ends,
                    Fact::Price(..) => true,
                    Fact::Count(_) => is_head || at == start,
                    _ => ends && (is_head || at == start),
                }
            });
            let next = tokens.get(at + 1);
            let end = match (&token.kind, fact) {
                (_, Some((rest, fact))) => {
                    parts.close(&tokens[start..at]);
                    parts.facts.push(fact);
                    tokens.len() - rest.len()
                }
                // `Silver (Low-Grade) Dagger`
                (Kind::Bracket(inner), _) if !(is_head && is_amid(inner, &tokens[at + 1..])) => {
                    parts.close(&tokens[start..at]);
                    inner.split(|own| own.is_mark(",;")).for_each(|aside| parts.aside(aside));
                    at + 1
                }
                (Kind::Mark(',' | ';' | ':' | '-' | '|'), _) if next.is_some() => {
                    parts.close(&tokens[start..at]);
                    at + 1
                }
                _ => {
                    at += 1;
                    continue;
                }
            };
            (start, at) = (end, end);
        }
        parts.close(&tokens[start..]);
        parts
    }

    fn close(&mut self, run: Tokens<'t, 'a>) {
        if self.head.is_empty() { self.head = trimmed(run) } else { self.aside(run) }
    }

    fn aside(&mut self, tokens: Tokens<'t, 'a>) {
        let tokens = trimmed(tokens);
        // `lesser x3`, `a gift worth 5 gp`
        let starts = (0..tokens.len()).filter(|&at| {
            at == 0 || tokens[at].is_mark("×") || tokens[at].is(&["worth", "valued"])
        });
        let (words, facts) = starts
            .take(3)
            .find_map(|at| Some((&tokens[..at], facts::aside(&tokens[at..])?)))
            .unwrap_or((tokens, Vec::new()));
        self.asides.extend(Some(words).filter(|words| !words.is_empty()));
        self.facts.extend(facts);
    }
}

/// Whether a bracket has more of the name after it.
fn is_amid(inner: Tokens<'_, '_>, after: Tokens<'_, '_>) -> bool {
    after.first().is_some_and(|next| next.is_word() && !PREPOSITIONS.has(&next.word))
        && facts::aside(inner).is_none()
        && facts::trailing.parse_peek(after).is_err()
}
