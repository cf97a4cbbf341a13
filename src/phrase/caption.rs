//! What a heading, or the label before a colon, says about the lines under it.

use super::clause::{self, Verb};
use super::facts::Tokens;
use super::grammar::Grammar;
use super::piece::Piece;
use super::reading::Topic;
use super::tokens::{Token, TokenKind, lex, trimmed, written};
use super::words::{
    BACKGROUND, BALANCES, ELSEWHERE, FILLERS, KINDS, LOOT, MISSED, MONEY, NEGATIONS, PARTY,
    PREPOSITIONS, PRONOUNS, SECTIONS, SHOPS, SITES, STORY, SUMMARIES, TOTALS, VALUABLES, WISHES,
    Words, is_site,
};
use super::{list, name};
use crate::text::capitalised;
use crate::text::name::name_key;

/// Why a caption may be the name of a holder, from the weakest reason to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// It is not about anything else.
    Possible,
    /// It names a kind of place: `Goblin cave`.
    Site,
    /// It looks like somebody's name.
    Guessed,
    /// It is a keyed room: `C1. Gatehouse`.
    Keyed,
    /// The party has that holder.
    Known,
}

#[derive(Clone, Debug, Default)]
pub struct Caption {
    pub topic: Topic,
    pub holder: Option<(String, Naming)>,
    pub container: Option<Piece>,
    /// The word that the names under it may leave out, such as `scroll`.
    pub kind: Option<&'static str>,
    /// The number in `Night 4`.
    pub night: Option<u128>,
    /// It says `(hidden)`.
    pub is_hidden: bool,
}

fn is_of_loot(token: &Token<'_>) -> bool {
    LOOT.has(&token.word) || KINDS.has_noun(&token.word) || MONEY.has(&token.word)
}

fn is_generic(token: &Token<'_>) -> bool {
    is_of_loot(token) || FILLERS.has_noun(&token.word)
}

impl Caption {
    pub fn of(text: &str, grammar: Grammar<'_>) -> Self {
        let mut tokens = lex(text);
        let says_hidden = |token: &Token<'_>| matches!(&token.kind, TokenKind::Bracket(inner) if inner.first().is_some_and(|first| first.is(&["hidden"])));
        if let Some(mark) = tokens.iter().find(|token| says_hidden(token)) {
            return Self {
                is_hidden: true,
                ..Self::of(text.replace(mark.text, "").trim(), grammar)
            };
        }
        tokens.drain(
            ..tokens.iter().take_while(|token| matches!(token.kind, TokenKind::Mark(_))).count(),
        );
        let tokens = trimmed(&tokens);
        let named =
            |name: &str, naming| Self { holder: Some((name.into(), naming)), ..Self::default() };
        let known =
            |name: &str| grammar.holder_names.holder(name).map(|name| named(&name, Naming::Known));
        // Ignore an aside, as in `Tamsin (rogue)` or `Backpack - 4 Bulk`.
        let is_aside = |token: &Token<'_>| {
            matches!(token.kind, TokenKind::Bracket(_) | TokenKind::Mark(_))
                && !token.is_mark("&/'.#")
        };
        let head = &tokens[..tokens.iter().position(is_aside).unwrap_or(tokens.len())];
        if is_keyed(tokens) {
            return named(written(tokens), Naming::Keyed);
        }
        let is_lead = |token: &&Token<'_>| {
            token.is(&[
                "in", "inside", "on", "with", "by", "carried", "held", "stored", "kept",
                "contents", "of", "the", "our",
            ])
        };
        let subject = &head[head.iter().take_while(is_lead).count()..];
        let (undescribed, described) = subject.split_at(
            subject.len() - subject.iter().rev().take_while(|token| is_generic(token)).count(),
        );
        let is_purse = |words: Tokens<'_, '_>| {
            !words.is_empty()
                && words.iter().all(|token| MONEY.has(&token.word))
                && words.iter().any(|token| BALANCES.has(&token.word) || token.is(&["purse"]))
        };
        let of_holder = |words| if is_purse(words) { Topic::Balance } else { Topic::Loot };
        if let Some(caption) =
            [tokens, head, subject, undescribed].iter().find_map(|name| known(written(name)))
        {
            return Self { topic: of_holder(described), ..caption };
        }
        // Look for an owner, as in `Tamsin's backpack`.
        let owner = subject
            .iter()
            .take(3)
            .position(|token| token.word.ends_with("'s") || token.word.ends_with("’s"));
        if let Some(index) =
            owner.filter(|_| name::recognise(written(subject), grammar.catalog).is_none())
        {
            let (name, rest) = subject.split_at(index + 1);
            let name = written(name).trim_end_matches(['s', 'S']).trim_end_matches(['\'', '’']);
            let container = container(rest, grammar);
            if container.is_some() || rest.iter().any(is_of_loot) && rest.iter().all(is_generic) {
                let guessed = || is_name(&lex(name), grammar).then(|| named(name, Naming::Guessed));
                return Self {
                    container,
                    topic: of_holder(rest),
                    ..known(name).or_else(guessed).unwrap_or_default()
                };
            }
        }
        let topic = topic(tokens);
        let container = container(&tokens[head.len() - subject.len()..], grammar);
        if container.is_some() && matches!(topic, Topic::Loot | Topic::Unknown) {
            return Self { container, topic: Topic::Loot, ..Self::default() };
        }
        let holder = match subject {
            _ if topic != Topic::Unknown || head.len() > 6 || subject.iter().all(is_generic) => {
                None
            }
            _ if is_name(subject, grammar)
                || grammar.catalog.mount_or_vehicle(written(subject)).is_some() =>
            {
                Some((subject, Naming::Guessed))
            }
            _ if subject.iter().any(|token| SITES.has_noun(&token.word)) => {
                Some((head, Naming::Site))
            }
            _ => Some((head, Naming::Possible)),
        };
        let number = |token: &Token<'_>| {
            if let TokenKind::Number(number) = token.kind { number } else { None }
        };
        let is_night =
            head.iter().take(2).any(|token| token.is(&["session", "night", "day", "episode"]));
        Self {
            topic,
            kind: name::kind(head),
            holder: holder.map(|(name, naming)| (capitalised(written(name).into()), naming)),
            night: head.iter().find_map(number).filter(|_| is_night),
            ..Self::default()
        }
    }

    pub fn naming(&self) -> Option<Naming> {
        self.holder.as_ref().map(|&(_, naming)| naming)
    }

    /// Whether a short line is a heading with no markup to say so: `Magic items`, `Night 4`,
    /// `C1. Gatehouse`.
    pub fn is_only_heading(text: &str, grammar: Grammar<'_>) -> bool {
        let tokens = if text.len() < 60 { lex(text) } else { return false };
        let is_plural = tokens.last().is_some_and(|last| {
            last.word.ends_with('s')
                || LOOT.has(&last.word)
                || MONEY.has(&last.word)
                || last.is(&["armor", "misc", "sell", "keep"])
        });
        let is_kind =
            is_plural && tokens.iter().all(|token| is_generic(token) || token.is_mark("&/"));
        let is_section =
            matches!(&tokens[..], [word, number] if SECTIONS.has(&word.word) && number.is_number());
        let is_room =
            is_keyed(&tokens) && tokens[0].is_word() && !text.ends_with('.') && !text.contains(':');
        grammar.holder_names.holder(text).is_some()
            || is_section
            || (is_kind || is_room) && name::recognise(text, grammar.catalog).is_none()
    }
}

/// Whether it is a keyed room, such as `C1. Gatehouse`, `B12a`, `Room 4` or `3. Shrine`.
/// `3. Summary` is not.
fn is_keyed(tokens: Tokens<'_, '_>) -> bool {
    let is_key = |token: &Token<'_>| {
        let number = token.text.trim_start_matches(|c: char| c.is_ascii_uppercase());
        let digits = number.bytes().take_while(u8::is_ascii_digit).count();
        (1..=2).contains(&(token.text.len() - number.len()))
            && (1..=3).contains(&digits)
            && number.len() <= digits + 1
    };
    match tokens {
        [word, key, ..] if word.is(&["room", "area", "encounter"]) => {
            key.is_number() || is_key(key)
        }
        [key, mark, rest @ ..] if key.is_number() => {
            mark.is_mark(".)") && key.text.len() <= 3 && topic(rest) == Topic::Unknown
        }
        [key, ..] => key.is_word() && is_key(key),
        [] => false,
    }
}

fn container(words: Tokens<'_, '_>, grammar: Grammar<'_>) -> Option<Piece> {
    let words = words
        .split_last()
        .filter(|(last, _)| last.is(&["contents"]))
        .map_or(words, |(_, rest)| rest);
    let is_money = words.iter().all(|word| MONEY.has(&word.word));
    let [piece] = &list::read_one(words, grammar).pieces[..] else { return None };
    let is_plain = piece.qty == 1 && piece.price.is_none() && piece.contents.is_empty();
    let is_short = piece.known.is_some()
        || (words.len() <= 3 && !words.iter().any(|word| PREPOSITIONS.has(&word.word)));
    (piece.can_hold() && is_plain && is_short && !is_money).then(|| piece.clone())
}

fn topic(tokens: Tokens<'_, '_>) -> Topic {
    let head = tokens
        .iter()
        .take_while(|token| !token.is_mark(":-=|") && !matches!(token.kind, TokenKind::Bracket(_)));
    let words: Vec<&Token<'_>> = head.filter(|token| token.is_word()).collect();
    let has = |list: &Words| words.iter().any(|token| list.has(&token.word));
    let only = |list: &Words| {
        has(list)
            && words
                .iter()
                .all(|token| list.has(&token.word) || is_generic(token) || token.is(&["bulk"]))
    };
    let is_loot = |token: Option<&&Token<'_>>| token.is_some_and(|token| LOOT.has(&token.word));
    // A verb may introduce a list, as in `Searching the captain, we find:`.
    let verb = (1..tokens.len()).rev().find_map(|index| {
        clause::verb_of(&tokens[index])
            .filter(|_| tokens[index].text.starts_with(char::is_lowercase))
    });
    let is_introduction = tokens
        .last()
        .is_some_and(|last| clause::verb_of(last).is_some() || last.is(&["following"]));
    let is_of_place_or_party = tokens.iter().any(|token| {
        is_site(&token.word) || PARTY.has(&token.word) || token.is(&["carries", "carry", "wears"])
    });
    let is_unsold = match words[..] {
        [.., to, sell] if sell.is(&["sell"]) => to.is(&["to"]),
        [.., sold] => sold.is(&["unsold"]) || sold.is(&["sold"]) && has(&NEGATIONS),
        [] => false,
    };
    match verb {
        _ if only(&TOTALS) => Topic::Total,
        _ if has(&WISHES) || has(&MISSED) || is_of_what_is_not_had(&words) => Topic::Background,
        _ if finds_something_else(&words) => Topic::Unknown,
        // For example `Loot not yet sold` or `Gems to sell`.
        _ if is_unsold && words.iter().rev().skip(1).all(|token| is_generic(token)) => Topic::Loot,
        _ if only(&ELSEWHERE) || has(&SHOPS) => Topic::Elsewhere,
        Some(Verb::Sell | Verb::Spend) => Topic::Elsewhere,
        Some(Verb::Find) if is_introduction => Topic::Loot,
        Some(Verb::Take | Verb::Contain | Verb::Have | Verb::Give)
            if is_introduction && is_of_place_or_party =>
        {
            Topic::Loot
        }
        _ if has(&BALANCES)
            && words
                .iter()
                .all(|token| MONEY.has(&token.word) || token.is(&["gold", "credits"]))
            && !only_names_party(&words) =>
        {
            Topic::Balance
        }
        _ if has(&SUMMARIES) => Topic::Summary,
        _ if is_loot(words.first())
            && !tokens
                .get(1)
                .is_some_and(|next| next.can_precede_name() || next.is(&["the", "our", "out"]))
            || is_loot(words.last()) && words.len() <= 4 =>
        {
            Topic::Loot
        }
        _ if words.iter().all(|token| is_generic(token))
            && words.iter().any(|token| is_of_loot(token))
            && !only_names_party(&words) =>
        {
            Topic::Loot
        }
        _ if words.first().is_some_and(|first| SECTIONS.has(&first.word)) => Topic::Section,
        _ if has(&STORY) => Topic::Story,
        _ if words.iter().all(|token| FILLERS.has_noun(&token.word)) => Topic::Section,
        _ if has(&BACKGROUND) && words.len() <= 3 => Topic::Background,
        _ => Topic::Unknown,
    }
}

/// True for `Items not in our possession`, `Loot not found` and `Gear left behind`, but not for
/// `Not yet sold`.
fn is_of_what_is_not_had(words: &[&Token<'_>]) -> bool {
    let words: Vec<_> = words.iter().filter(|token| !token.is(&["yet"])).collect();
    words.windows(2).any(|pair| {
        let is_having = pair[1].is(&["in", "taken"])
            || matches!(clause::verb_of(pair[1]), Some(Verb::Find | Verb::Take));
        pair[0].is(&["not", "never"]) && is_having
            || pair[0].is(&["left"]) && pair[1].is(&["behind"])
    })
}

/// True for `Clues found` and `Secrets we discovered`, but not for `Things we found`.
fn finds_something_else(words: &[&Token<'_>]) -> bool {
    let [what, who @ .., verb] = words else { return false };
    let is_noun = match who {
        [who] => what.word.ends_with('s') && PRONOUNS.has(&who.word),
        _ => who.is_empty() && BACKGROUND.has(&what.word),
    };
    is_noun && !is_generic(what) && clause::verb_of(verb) == Some(Verb::Find)
}

/// `Party` and `The group` head a list of people as often as one of money.
fn only_names_party(words: &[&Token<'_>]) -> bool {
    words.iter().all(|token| {
        token.is(&["party", "group", "current", "our"]) || FILLERS.has_noun(&token.word)
    })
}

/// The party's holder that a remark such as `carried by Tamsin` names.
pub fn holder_in_remark(remark: &str, grammar: Grammar<'_>) -> Option<String> {
    let tokens = lex(remark);
    let is_lead = |token: &&Token<'_>| {
        token.is(&["carried", "held", "worn", "given", "by", "to", "with", "on", "in", "the"])
    };
    grammar.holder_names.holder(written(&tokens[tokens.iter().take_while(is_lead).count()..]))
}

/// Whether it looks like a person's name: a few capitalised words, the first of which is in no
/// item's name.
fn is_name(words: Tokens<'_, '_>, grammar: Grammar<'_>) -> bool {
    let is_proper = |token: &Token<'_>| {
        let is_capitalised = token.is_word() && token.text.starts_with(char::is_uppercase);
        token.is(&["the", "of"])
            || is_capitalised
                && !is_generic(token)
                && !VALUABLES.has_noun(&token.word)
                && !SITES.has_noun(&token.word)
    };
    let is_strange = |token: &Token<'_>| {
        !name_key(&token.word).split(' ').all(|word| grammar.catalog.has_word(word))
    };
    let is_title = |token: &Token<'_>| {
        token.is(&["sir", "lady", "lord", "dame", "brother", "sister", "captain", "doctor"])
    };
    let given = &words[usize::from(words.first().is_some_and(is_title))..];
    let is_epithet = given.get(1).is_some_and(|second| second.is(&["the", "of"]));
    (1..=4).contains(&words.len())
        && words.iter().all(is_proper)
        && given.first().is_some_and(is_strange)
        && (is_epithet || given.last().is_some_and(is_strange))
        && (given.len() > 1 || !given[0].word.ends_with("ing") || given[0].word.len() < 7)
}
