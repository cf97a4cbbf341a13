//! A sentence that tells of loot: `The chest under the bed holds a rope and 50 gp`.

use winnow::Parser;

use super::facts::{self, Tokens};
use super::list::{self, Part};
use super::tokens::{Token, amounts, trimmed, written};
use super::words::{DEALS, HAVING, LYING, PREPOSITIONS, PRONOUNS, SCENERY};
use super::{Grammar, Piece, Reading, Setting, caption, thing};

/// No name of a thing that the catalog lacks has more words.
pub const LONGEST_NAME: usize = 8;
/// How far into a clause the start of a thing is looked for.
const FURTHEST: usize = 30;

/// Whether the word here is a verb: `found` is none in `a ring found in the crypt`, nor `loot` in `the loot`.
fn is_verb(tokens: Tokens<'_, '_>, at: usize) -> bool {
    let (token, next) = (&tokens[at], tokens.get(at + 1));
    let before = at.checked_sub(1).map(|at| &tokens[at]);
    let is_noun = before.is_some_and(|before| {
        before.leads() && before.amount().is_none()
            || before.is(&["the", "of", "that", "which"])
            || before.is_mark(",")
    });
    let is_title = at > 0 && token.text.starts_with(char::is_uppercase);
    let is_participle = HAVING.has(&token.word)
        && next
            .is_none_or(|next| PREPOSITIONS.has(&next.word) || !(next.is_word() || next.leads()))
        && !before.is_some_and(|before| PRONOUNS.has(&before.word));
    (HAVING.has(&token.word) || LYING.has(&token.word))
        && !(is_noun || is_title || is_participle)
        && next.is_some()
        && facts::price.parse_peek(&tokens[at..]).is_err()
        && (at > 0 || next.is_some_and(Token::leads))
}

/// Whether it has a verb or a pronoun before any remark.
pub fn is_told(tokens: Tokens<'_, '_>) -> bool {
    let end = tokens.iter().position(|token| token.is_mark(":-")).unwrap_or(tokens.len());
    let is_telling = |at: usize| {
        let word = &tokens[at].word;
        let is_of = at > 0 && tokens[at - 1].is(&["of"]);
        let has_object = tokens.get(at + 1).is_some_and(|next| next.is_word() || next.leads());
        let is_deal = DEALS.has(word)
            && has_object
            && (at == 0 && (tokens[1].leads() || !amounts(tokens).is_empty())
                || at > 0
                    && !tokens[at - 1].is_mark(",")
                    && !tokens[at].text.starts_with(char::is_uppercase)
                    && !tokens[at - 1].is_number());
        is_verb(tokens, at)
            || (!is_of
                && (PRONOUNS.has(word)
                    && !tokens.get(at + 1).is_some_and(|next| next.is(&["is", "are"]) && at > 0)
                    || is_deal))
    };
    (0..end).any(is_telling)
}

/// The loot in a sentence that tells of it.
pub fn told(tokens: Tokens<'_, '_>, setting: Setting, grammar: Grammar<'_>) -> Reading {
    let mut reading = Reading::default();
    if tokens.iter().any(|token| {
        DEALS.has(&token.word) && !token.is(&["lost", "charges"])
            || token.is(&["lost"]) && !amounts(tokens).is_empty()
    }) {
        return Reading::passing_over(tokens, "it tells of paying, selling or an offer");
    }
    let mut verbs: Vec<usize> = (0..tokens.len()).filter(|&at| is_verb(tokens, at)).collect();
    let has_verb = !verbs.is_empty();
    // `Tamsin took the spyglass`
    let subject = verbs.first().filter(|&&verb| {
        verbs.len() == 1
            && HAVING.has(&tokens[verb].word)
            && !tokens[verb].is(&["gave", "gives", "dropped", "drops"])
    });
    let holder = subject.and_then(|&verb| caption::holder_named(written(&tokens[..verb]), grammar));
    verbs.push(tokens.len());
    let mut start = 0;
    for end in verbs {
        let is_subject = tokens.get(end).is_some_and(|verb| HAVING.has(&verb.word));
        let clause = Clause {
            tokens: &tokens[start..end],
            is_first: start == 0,
            is_last: end == tokens.len(),
            is_subject,
            has_verb,
            is_claimed: holder.is_some(),
        };
        reading.absorb(clause.read(setting, grammar));
        start = end + 1;
    }
    if !reading.is_evident() {
        return Reading::passing_over(tokens, "it reads as a sentence, with no loot in it");
    }
    let mut before_verb = (0..tokens.len()).take_while(|&at| !is_verb(tokens, at));
    if before_verb.any(|at| tokens[at].is(&["each"])) {
        reading.pieces[0].guesses.push("what each has is counted once".into());
    }
    Reading { holder, ..reading }
}

/// What stands between two verbs.
struct Clause<'t, 'a> {
    tokens: Tokens<'t, 'a>,
    is_first: bool,
    is_last: bool,
    /// Its last part has what the next clause names.
    is_subject: bool,
    has_verb: bool,
    /// One of the party is said to have it.
    is_claimed: bool,
}

impl Clause<'_, '_> {
    fn read(&self, setting: Setting, grammar: Grammar<'_>) -> Reading {
        let tokens = self.tokens;
        let mut segments = list::segments(tokens);
        // `gives the party 50 gp`, `under the bed a dagger`: the thing starts further in.
        for segment in &mut segments {
            let starts = (segment.start..segment.end)
                .take(FURTHEST)
                .take_while(|&at| !tokens[at].is(&["worth", "valued"]))
                .filter(|&at| {
                    at == segment.start
                        || tokens[at].leads()
                        || tokens[at].word.starts_with('+')
                        || tokens[at - 1].is_mark(":")
                        || (at == segment.start + 1 && PREPOSITIONS.has(&tokens[at - 1].word))
                });
            let is_thing = |&at: &usize| {
                let reading = thing::read(&tokens[at..segment.end], grammar);
                reading.pieces.first().is_some_and(|own| {
                    own.known.is_some()
                        || (own.price.is_some()
                            && (own.is_counted
                                || at > segment.start
                                || tokens[at].amount().is_some()))
                })
            };
            segment.start = starts.clone().find(is_thing).unwrap_or(segment.start);
        }
        let mut parts = list::parts(tokens, &segments, grammar);
        let (count, mut left_out) = (parts.len(), Reading::default());
        let mut index = 0;
        parts.retain_mut(|Part { segment, reading, .. }| {
            index += 1;
            let words = trimmed(&tokens[segment.start..segment.end]);
            let is_before_verb = index == count && !self.is_last;
            let is_loot = reading
                .pieces
                .first()
                .is_none_or(|piece| self.is_loot(piece, words, is_before_verb, setting));
            if !is_loot
                && !self.is_first
                && !is_before_verb
                && words.first().is_some_and(Token::leads)
            {
                left_out.pass_over(words, "it does not read as loot");
            }
            is_loot && !reading.pieces.is_empty()
        });
        let mut reading = list::gather(parts, grammar.catalog);
        reading.absorb(left_out);
        reading
    }

    fn is_loot(
        &self,
        piece: &Piece,
        words: Tokens<'_, '_>,
        is_before_verb: bool,
        setting: Setting,
    ) -> bool {
        let is_precious = piece.price.is_some()
            || piece
                .known
                .as_ref()
                .is_some_and(|stack| stack.item.level > 0 || !stack.attached.is_empty());
        let is_definite = words.first().is_some_and(|first| first.is(&["the"])) && !self.is_claimed;
        let is_scenery = is_definite || (is_before_verb && (self.is_subject || piece.can_hold()));
        match piece.known {
            _ if !self.has_verb => false,
            _ if is_precious || !piece.contents.is_empty() => true,
            Some(_) => piece.coin().is_some() || !is_scenery,
            None => {
                let starts_well = words.first().is_some_and(|first| {
                    !PREPOSITIONS.has(&first.word) && !PRONOUNS.has(&first.word)
                });
                let length = piece.name.split(' ').count();
                let is_named = if piece.is_counted {
                    length <= LONGEST_NAME
                } else {
                    length <= 2 && piece.name.ends_with(['s', 'y'])
                };
                !self.is_first
                    && !is_before_verb
                    && !is_definite
                    && starts_well
                    && is_named
                    && !SCENERY.has_noun(&piece.noun())
                    && setting != Setting::Story
            }
        }
    }
}
