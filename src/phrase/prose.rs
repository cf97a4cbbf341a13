//! A line as a whole: its label, its sentences, and which of their words are loot.

use winnow::Parser;

use super::facts::{self, Tokens};
use super::list::{self, Part};
use super::tokens::{Token, amounts, trimmed, written};
use super::words::{ABBREVIATIONS, DEALS, HAVING, LYING, PREPOSITIONS, PRONOUNS};
use super::{Caption, Grammar, Piece, Reading, Setting, Topic, caption, thing};

/// No name of a thing that the catalog lacks has more words.
const LONGEST_NAME: usize = 8;
/// How far into a clause the start of a thing is looked for.
const FURTHEST: usize = 30;

const NARRATIVE: &str = "it reads as a sentence, with no loot in it";

pub fn read(tokens: Tokens<'_, '_>, setting: Setting, grammar: Grammar<'_>) -> Reading {
    if setting == Setting::Cell {
        let is_clear = |own: &Reading| {
            own.pieces.len() < 2 || own.pieces.iter().all(|own| own.is_evident() || own.is_counted)
        };
        let listed = || Some(list::read(tokens, grammar)).filter(is_clear);
        let labelled = labelled(tokens, setting, grammar)
            .filter(|own| own.is_evident() && own.holder.is_none());
        return labelled.or_else(listed).unwrap_or_else(|| thing::read(tokens, grammar));
    }
    if let [minus, next, ..] = tokens
        && minus.is_mark("-")
        && (next.is_number() || next.amount().is_some())
    {
        let mut reading = Reading::default();
        reading.pass_over(tokens, "it is less than nothing");
        return reading;
    }
    labelled(tokens, setting, grammar).unwrap_or_else(|| unlabelled(tokens, setting, grammar))
}

/// `Coins: 12 gp`, `Tamsin: 2 daggers`, `Found in the crypt: a rope`. `None` if the start is no label.
fn labelled(tokens: Tokens<'_, '_>, setting: Setting, grammar: Grammar<'_>) -> Option<Reading> {
    let colon = tokens.iter().position(|token| token.is_mark(":-=,") || token.amount().is_some());
    let colon = colon.filter(|&at| at > 0 && !tokens[at].is_mark(","))?;
    let (label, is_colon) = (&tokens[..colon], tokens[colon].is_mark(":"));
    let rest =
        if tokens[colon].amount().is_some() { &tokens[colon..] } else { &tokens[colon + 1..] };
    let caption = Caption::of(written(label), grammar);
    let mut reading = Reading::default();
    let refusal = match caption.topic {
        Topic::Total if !label.last().is_some_and(|last| last.is(&["of"])) && !label[0].leads() => {
            Some("it is a total".into())
        }
        Topic::Elsewhere if is_colon => Some(format!("it is under \"{}\"", written(label))),
        _ => None,
    };
    if let Some(reason) = refusal.filter(|_| !is_told(label)) {
        reading.pass_over(tokens, reason);
        return Some(reading);
    }
    if rest.len() + colon == tokens.len() || rest.is_empty() {
        return None;
    }
    let named = thing::read(label, grammar);
    if !amounts(label).is_empty() && named.is_evident() {
        return None;
    }
    let is_said = caption.topic != Topic::Unknown || caption.is_known_holder;
    if (named.is_evident() || named.pieces.iter().any(Piece::can_hold))
        && !(is_said && caption.container.is_none())
        || !(is_colon || is_said)
    {
        return None;
    }
    // `Scroll: Fireball`
    if thing::read(tokens, grammar)
        .pieces
        .first()
        .is_some_and(|own| own.known.is_some() && own.remarks.is_empty())
    {
        return None;
    }
    let setting = if caption.topic == Topic::Story { Setting::Story } else { setting };
    let mut reading =
        unlabelled(rest, setting, Grammar { expects_list: true, ..grammar.of_kind(caption.kind) });
    let is_money = reading.pieces.iter().all(|piece| piece.coin().is_some());
    let is_fact = facts::aside(trimmed(rest)).is_some();
    let is_label = match caption.topic {
        _ if is_fact && !is_money => false,
        _ if is_fact && reading.pieces.is_empty() => caption.topic == Topic::Story,
        Topic::Unknown if caption.holder.is_some() => {
            caption.is_known_holder || reading.is_evident()
        }
        Topic::Unknown => {
            reading.is_evident() && !is_fact && !named.pieces.iter().any(|own| own.is_counted)
        }
        _ => true,
    };
    if reading.pieces.is_empty() && is_label {
        let reason = reading.passed.pop().filter(|_| caption.topic != Topic::Story);
        reading = Reading::default();
        reading.pass_over(tokens, reason.map_or("it is not about loot".into(), |own| own.reason));
    }
    is_label.then_some(Reading { holder: caption.holder.or(reading.holder.take()), ..reading })
}

fn sentences<'t, 'a>(tokens: Tokens<'t, 'a>) -> Vec<Tokens<'t, 'a>> {
    let (mut all, mut start) = (Vec::new(), 0);
    for at in 1..tokens.len().saturating_sub(1) {
        let (before, next) = (&tokens[at - 1], &tokens[at + 1..]);
        // `Each is worth 5 gp` finishes the sentence before it.
        let is_pronoun = |token: &Token<'_>| token.is(&["it", "they", "each", "these", "both"]);
        let is_price = next.iter().take(2).any(is_pronoun)
            && (0..3).any(|skip| {
                next.get(skip..).is_some_and(|rest| facts::price.parse_peek(rest).is_ok())
            });
        let is_start = !next[0].text.starts_with(char::is_lowercase) && !next[0].is_mark(".!?,");
        if tokens[at].is_mark(".!?") && is_start && !is_price && !ABBREVIATIONS.has(&before.word) {
            all.push(&tokens[start..=at]);
            start = at + 1;
        }
    }
    all.push(&tokens[start..]);
    all
}

fn unlabelled(tokens: Tokens<'_, '_>, setting: Setting, grammar: Grammar<'_>) -> Reading {
    let mut all = Reading::default();
    // Whether the line is a thing and then its description.
    let mut is_entry = false;
    let sentences = sentences(tokens);
    for (index, &sentence) in sentences.iter().enumerate() {
        let mut reading =
            if is_told(sentence) { Reading::default() } else { list::read(sentence, grammar) };
        let is_unlikely = |piece: &Piece| {
            let words = piece.name.split(' ').count();
            let is_ended = sentence.last().is_some_and(|last| last.is_mark(".!?"));
            !piece.is_evident()
                && (setting == Setting::Story
                    || words > LONGEST_NAME
                    || (is_ended
                        && if piece.is_counted {
                            piece.name.contains(" the ")
                        } else {
                            words > 3 || index > 0
                        }))
        };
        let is_listed =
            !is_told(sentence) && (reading.is_evident() || !reading.pieces.iter().any(is_unlikely));
        if !is_listed {
            reading = told(sentence, setting, grammar);
            // A line has one holder at most.
            reading.holder = reading.holder.filter(|_| sentences.len() == 1);
        }
        let has_remark = all.pieces.last().is_some_and(|last| !last.remarks.is_empty());
        match all.pieces.last_mut() {
            Some(last)
                if is_entry && (has_remark || !reading.is_evident()) && last.coin().is_none() =>
            {
                last.remarks.push(written(trimmed(sentence)).into());
            }
            _ => {
                is_entry = is_listed && reading.pieces.len() == 1;
                all.absorb(reading);
            }
        }
    }
    all
}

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
fn told(tokens: Tokens<'_, '_>, setting: Setting, grammar: Grammar<'_>) -> Reading {
    let mut reading = Reading::default();
    if tokens.iter().any(|token| {
        DEALS.has(&token.word) && !token.is(&["lost", "charges"])
            || token.is(&["lost"]) && !amounts(tokens).is_empty()
    }) {
        reading.pass_over(tokens, "it tells of paying, selling or an offer");
        return reading;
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
        reading = Reading::default();
        reading.pass_over(tokens, NARRATIVE);
        return reading;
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
                    && setting != Setting::Story
            }
        }
    }
}
