//! What a heading, or the label before a colon, says of the lines that it stands over.

use super::tokens::{Kind, Token, lex, trimmed, written};
use super::words::{
    ELSEWHERE, FINDS, HEADINGS, HEAPS, MONEY, PREPOSITIONS, SITES, STORY, TOTALS, VALUABLES,
};
use super::{Grammar, Piece, name, thing};
use crate::text::capitalised;
use crate::text::name::{folded, key};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    /// A kind of loot, or where it was found.
    Loot,
    /// Something else than loot.
    Story,
    /// What is sold, spent, owed or wished for.
    Elsewhere,
    Total,
    /// It may well be a thing, or somebody.
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct Caption {
    pub topic: Topic,
    pub holder: Option<String>,
    /// The party has that holder; any other is a guess from the look of the name.
    pub is_known_holder: bool,
    pub container: Option<Piece>,
    /// The word that the names under it may leave out: `scroll`.
    pub kind: Option<&'static str>,
}

fn is_small(token: &Token<'_>) -> bool {
    token.is(&["the", "of", "and", "a", "our", "my", "to", "be", "last", "this"])
        || !token.is_word()
}

fn is_generic(token: &Token<'_>) -> bool {
    HEADINGS.has_noun(&token.word) || MONEY.has(&token.word)
}

impl Caption {
    pub fn of(text: &str, grammar: Grammar<'_>) -> Self {
        let tokens = lex(text);
        let is_picture = |token: &&Token<'_>| matches!(token.kind, Kind::Mark(_));
        let tokens = trimmed(&tokens[tokens.iter().take_while(is_picture).count()..]);
        // `Tamsin (rogue)`, `Backpack - 4 Bulk`
        let end = tokens.iter().position(|token| {
            matches!(token.kind, Kind::Bracket(_) | Kind::Mark(_)) && !token.is_mark("&/'.")
        });
        let head = &tokens[..end.unwrap_or(tokens.len())];
        let is_lead = |token: &&Token<'_>| {
            token.is(&[
                "in", "inside", "on", "with", "by", "carried", "held", "stored", "kept",
                "contents", "of", "the", "our",
            ])
        };
        let subject = &head[head.iter().take_while(is_lead).count()..];

        // `Tamsin's backpack`
        let owner = subject
            .iter()
            .take(3)
            .position(|token| token.word.ends_with("'s") || token.word.ends_with("’s"));
        let container = |words: &[Token<'_>]| {
            let words = words
                .split_last()
                .filter(|(last, _)| last.is(&["contents"]))
                .map_or(words, |(_, rest)| rest);
            let is_money = words.iter().all(|word| MONEY.has(&word.word));
            let [piece] = &thing::read(words, grammar).pieces[..] else { return None };
            let is_plain = piece.qty == 1 && piece.price.is_none() && piece.contents.is_empty();
            let is_short = piece.known.is_some()
                || (words.len() <= 3 && !words.iter().any(|own| PREPOSITIONS.has(&own.word)));
            (piece.can_hold() && is_plain && is_short && !is_money).then(|| piece.clone())
        };
        let known = |name: &str| {
            holder_named(name, grammar).map(|name| Self {
                holder: Some(name),
                is_known_holder: true,
                ..Self::default()
            })
        };
        let undescribed = &subject
            [..subject.len() - subject.iter().rev().take_while(|own| is_generic(own)).count()];
        if let Some(caption) =
            [tokens, head, subject, undescribed].iter().find_map(|name| known(written(name)))
        {
            return caption;
        }
        let topic = topic(head, subject);
        if let Some(at) =
            owner.filter(|_| name::identify(written(subject), grammar.catalog).is_none())
        {
            let (name, rest) = subject.split_at(at + 1);
            let (name, container) = (
                written(name).trim_end_matches(['s', 'S']).trim_end_matches(['\'', '’']),
                container(rest),
            );
            if container.is_some() || rest.iter().all(is_generic) {
                let guessed = is_name(&lex(name), grammar).then(|| name.to_owned());
                return Self {
                    container,
                    topic: Topic::Loot,
                    ..known(name).unwrap_or(Self { holder: guessed, ..Self::default() })
                };
            }
        }
        if let Some(container) = container(&tokens[head.len() - subject.len()..])
            .filter(|_| matches!(topic, Topic::Loot | Topic::Unknown))
        {
            return Self { container: Some(container), ..Self::default() };
        }
        let is_holder = topic == Topic::Unknown
            && (is_name(subject, grammar) || grammar.catalog.is_bearer(written(subject)));
        Self {
            topic,
            kind: kind(head),
            holder: is_holder.then(|| capitalised(written(subject).into())),
            ..Self::default()
        }
    }

    /// Whether the text is made only of the words of headings, as `Magic items` is.
    pub fn is_only_heading(text: &str, grammar: Grammar<'_>) -> bool {
        let is_holder = grammar.party.named(text).is_some();
        let first = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or("").to_lowercase();
        if is_holder || !(HEADINGS.has_noun(&first) || MONEY.has(&first) || first == "to") {
            return is_holder;
        }
        let tokens = lex(text);
        let is_kind = |token: &Token<'_>| {
            is_generic(token) || token.is_mark("&/") || token.is(&["and", "to"])
        };
        let is_plural = tokens.len() > 1
            || tokens.iter().any(|own| own.word.ends_with('s') || HEAPS.has(&own.word));
        tokens.iter().all(is_kind) && is_plural && name::identify(text, grammar.catalog).is_none()
    }
}

fn topic(head: &[Token<'_>], subject: &[Token<'_>]) -> Topic {
    let has = |is: &dyn Fn(&str) -> bool| head.iter().any(|token| is(&token.word));
    let words = || head.iter().filter(|token| !is_small(token));
    let is_plain = |token: &Token<'_>| {
        is_generic(token)
            || token.is(&[
                "value", "worth", "grand", "recent", "pending", "payments", "carrying", "already",
            ])
    };
    let only = |list: &dyn Fn(&str) -> bool| {
        has(list) && words().all(|token| list(&token.word) || is_plain(token))
    };
    let is_site = subject.first().is_some_and(|first| PREPOSITIONS.has(&first.word));
    match () {
        () if only(&|word| TOTALS.has(word) || word == "bulk") && has(&|word| TOTALS.has(word)) => {
            Topic::Total
        }
        () if only(&|word| ELSEWHERE.has(word)) => Topic::Elsewhere,
        () if only(&|word| STORY.has(word))
            && !has(&|word| {
                matches!(word, "loot" | "treasure" | "items" | "rewards" | "reward")
            }) =>
        {
            Topic::Story
        }
        () if (words().next().is_some() && words().all(is_generic)) || is_site => Topic::Loot,
        () if has(&|word| SITES.has_noun(word) || FINDS.has(word)) => Topic::Loot,
        () => Topic::Unknown,
    }
}

/// The one kind of thing that these words name in the plural.
pub(super) fn kind(words: &[Token<'_>]) -> Option<&'static str> {
    let is_named = |kind: &&str| words.iter().any(|own| own.word.strip_suffix('s') == Some(kind));
    ["scroll", "wand", "potion", "elixir"].into_iter().find(is_named)
}

/// The party's holder that a remark such as `carried by Tamsin` names.
pub(super) fn bearer(remark: &str, grammar: Grammar<'_>) -> Option<String> {
    let tokens = lex(remark);
    let is_lead = |own: &&Token<'_>| {
        own.is(&["carried", "held", "worn", "given", "by", "to", "with", "on", "in", "the"])
    };
    holder_named(written(&tokens[tokens.iter().take_while(is_lead).count()..]), grammar)
}

/// The holder with this name, or the only one whose first name it is.
pub(super) fn holder_named(name: &str, grammar: Grammar<'_>) -> Option<String> {
    let first_name = folded(name);
    let mut namesakes = grammar.party.members().filter(|holder| {
        holder.name.split_once(' ').is_some_and(|(first, _)| folded(first) == first_name)
    });
    let namesake = namesakes.next().filter(|_| namesakes.next().is_none());
    // "Loot" heads any list, and is not meant for the place of that name.
    let holder = grammar.party.named(name).or(namesake).filter(|_| first_name != "loot");
    holder.map(|holder| holder.name.clone())
}

/// A few capitalised words, of which the first is not one that things are named with.
fn is_name(words: &[Token<'_>], grammar: Grammar<'_>) -> bool {
    let is_proper = |token: &Token<'_>| {
        token.is(&["the", "of"])
            || (token.text.starts_with(char::is_uppercase)
                && token.is_word()
                && !is_generic(token)
                && !VALUABLES.has_noun(&token.word))
    };
    let is_strange =
        |token: &Token<'_>| !key(&token.word).split(' ').all(|word| grammar.catalog.has_word(word));
    let titled = words.split_first().filter(|(first, _)| {
        first.is(&["sir", "lady", "lord", "dame", "brother", "sister", "captain", "doctor"])
    });
    let given = titled.map_or(words, |(_, rest)| rest);
    let is_epithet = given.get(1).is_some_and(|second| second.is(&["the", "of"]));
    (1..=4).contains(&words.len())
        && words.iter().all(is_proper)
        && given.first().is_some_and(is_strange)
        && (is_epithet || given.last().is_some_and(is_strange))
        && (given.len() > 1 || !given[0].word.ends_with("ing") || given[0].word.len() < 7)
}
