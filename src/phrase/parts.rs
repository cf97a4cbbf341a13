//! A thing's tokens, sorted into its name, its asides and its facts.

use winnow::Parser;

use super::facts::{self, Fact, PriceOf, Tokens};
use super::tokens::{TokenKind, trimmed};
use super::words::PREPOSITIONS;

#[derive(Default)]
pub struct ThingParts<'t, 'a> {
    pub head: Tokens<'t, 'a>,
    /// What is in brackets or after a mark, and is not a fact.
    pub asides: Vec<Tokens<'t, 'a>>,
    pub facts: Vec<Fact<'t, 'a>>,
}

impl<'t, 'a> ThingParts<'t, 'a> {
    pub fn of(tokens: Tokens<'t, 'a>) -> Self {
        let mut parts = Self::default();
        let mut start = 0;
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let is_head = parts.head.is_empty();
            let fact =
                facts::trailing_fact.parse_peek(&tokens[index..]).ok().filter(|(rest, fact)| {
                    let ends = rest.first().is_none_or(|next| !next.is_word());
                    match fact {
                        _ if is_head && index == start => false,
                        Fact::Price(_, PriceOf::Bare) if index > start => {
                            is_head && ends && !PREPOSITIONS.has(&tokens[index - 1].word)
                        }
                        Fact::Price(_, PriceOf::Bare) => ends,
                        Fact::Price(..) => true,
                        Fact::Count(_) => is_head || index == start,
                        _ => ends && (is_head || index == start),
                    }
                });
            let next = tokens.get(index + 1);
            let end = match (&token.kind, fact) {
                (_, Some((rest, fact))) => {
                    parts.close(&tokens[start..index]);
                    parts.facts.push(fact);
                    tokens.len() - rest.len()
                }
                // A bracket in the middle of a name is part of it: `Silver (Low-Grade) Dagger`.
                (TokenKind::Bracket(inner), _)
                    if !(is_head && is_inside_name(inner, &tokens[index + 1..])) =>
                {
                    parts.close(&tokens[start..index]);
                    inner.split(|token| token.is_mark(",;")).for_each(|aside| parts.aside(aside));
                    index + 1
                }
                (TokenKind::Mark(',' | ';' | ':' | '-' | '|'), _) if next.is_some() => {
                    parts.close(&tokens[start..index]);
                    index + 1
                }
                _ => {
                    index += 1;
                    continue;
                }
            };
            start = end;
            index = end;
        }
        parts.close(&tokens[start..]);
        parts
    }

    fn close(&mut self, run: Tokens<'t, 'a>) {
        if self.head.is_empty() { self.head = trimmed(run) } else { self.aside(run) }
    }

    fn aside(&mut self, tokens: Tokens<'t, 'a>) {
        let tokens = trimmed(tokens);
        // An aside may end with facts: `lesser x3`, `a gift worth 5 gp`.
        let starts = (0..tokens.len()).filter(|&index| {
            index == 0 || tokens[index].is_mark("×") || tokens[index].is(&["worth", "valued"])
        });
        let (words, facts) = starts
            .take(3)
            .find_map(|index| Some((&tokens[..index], facts::facts_in_aside(&tokens[index..])?)))
            .unwrap_or((tokens, Vec::new()));
        self.asides.extend(Some(words).filter(|words| !words.is_empty()));
        self.facts.extend(facts);
    }
}

/// Whether a bracket has more of the name after it.
fn is_inside_name(inner: Tokens<'_, '_>, after: Tokens<'_, '_>) -> bool {
    after.first().is_some_and(|next| next.is_word() && !PREPOSITIONS.has(&next.word))
        && facts::facts_in_aside(inner).is_none()
        && facts::trailing_fact.parse_peek(after).is_err()
}
