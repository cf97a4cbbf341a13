//! Cutting a sentence into clauses, and deciding from each clause's verb and subject whether its
//! things are loot.

use std::ops::Range;

use winnow::Parser;

use super::facts::{self, Tokens};
use super::grammar::Grammar;
use super::piece::Doubt;
use super::tokens::{Token, trimmed, written};
use super::words::{
    ADVERBS, BUYING, CONJUNCTIONS, CONTAINING, FINDING, GIVING, HAVING, HEARSAY, HEDGES, LOOTING,
    LYING, NEGATIONS, PARTING, PARTY, PREPOSITIONS, PRONOUNS, REMARKS, REPORTING, SELLING, SHOPS,
    SPENDING, TAKING, WHEREABOUTS, is_site,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Find,
    Take,
    Contain,
    Have,
    Lie,
    Give,
    Buy,
    Sell,
    Spend,
}

#[derive(Clone, PartialEq, Eq)]
enum Subject {
    Party,
    Member(String),
    /// `They`, or a name that the party lacks and that may be a member's.
    Someone,
    /// A chest, a room or a corpse.
    Site,
    /// A subject that only says where: `There`, `In the niche`.
    Somewhere,
    /// No subject at all: `Found a rope`.
    Unsaid,
    Other,
}

/// What is said of the things in a clause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClauseRole {
    /// They are found, lie somewhere, or are given to the party.
    Loot,
    Unsure(Doubt),
    /// No verb says anything of them.
    Mention,
    /// They are paid, offered, lost or never found.
    Gone,
}

pub struct Clause {
    pub range: Range<usize>,
    /// The verb just before the clause's words.
    pub verb: Option<Verb>,
    pub role: ClauseRole,
    /// The member who finds or gets them.
    pub holder: Option<String>,
    /// Its verb is one such as `looted`, so even an unknown name after it may be a thing.
    pub is_of_things: bool,
}

pub fn verb_of(token: &Token<'_>) -> Option<Verb> {
    let lists = [
        (&FINDING, Verb::Find),
        (&TAKING, Verb::Take),
        (&CONTAINING, Verb::Contain),
        (&HAVING, Verb::Have),
        (&LYING, Verb::Lie),
        (&GIVING, Verb::Give),
        (&BUYING, Verb::Buy),
        (&SELLING, Verb::Sell),
        (&SPENDING, Verb::Spend),
    ];
    lists.into_iter().find(|(list, _)| list.has(&token.word)).map(|(_, verb)| verb)
}

fn is_negation(token: &Token<'_>) -> bool {
    NEGATIONS.has(&token.word) || token.word.ends_with("n't") || token.word.ends_with("n’t")
}

/// The verb at this position, if the word is used as one. `found` is not in
/// `a ring found in the crypt`, nor is `loot` in `the loot`.
fn verb_at(tokens: Tokens<'_, '_>, index: usize) -> Option<Verb> {
    let verb = verb_of(&tokens[index])?;
    let next = tokens.get(index + 1)?;
    let before = index.checked_sub(1).map(|index| &tokens[index]);
    let is_noun = before.is_some_and(|before| {
        before.can_precede_name() && before.amount().is_none()
            || before.is(&["the", "of", "that", "which"])
            || before.is_mark(",") && !next.can_precede_name()
    });
    let is_title = match before {
        Some(_) => tokens[index].text.starts_with(char::is_uppercase),
        None => {
            next.is(&["here"])
                || !next.can_precede_name()
                    && !next.word.starts_with('+')
                    && !PARTY.has(&next.word)
                    && !is_past(&tokens[index])
        }
    };
    // These words only give a Price or a count: `a ring that is worth 5 gp`, `a wand, charges 3`.
    let is_of_price = verb == Verb::Lie && facts::price.parse_peek(&tokens[index..]).is_ok()
        || tokens[index].is(&["cost", "charges"]) && (index == 0 || next.amount().is_none());
    let has_object = (next.is_word() || next.can_precede_name()) && !PREPOSITIONS.has(&next.word);
    let has_subject = verb == Verb::Lie
        || tokens[index].word.ends_with('s') && next.is_word()
        || before.is_some_and(|before| PRONOUNS.has(&before.word) || PARTY.has(&before.word));
    (!is_noun && !is_title && (has_object || has_subject) && !is_of_price).then_some(verb)
}

fn is_past(token: &Token<'_>) -> bool {
    token.word.ends_with("ed")
        || token.is(&[
            "found", "got", "took", "won", "stole", "paid", "sold", "bought", "spent", "gave",
        ])
}

/// Whether the words have a verb or a pronoun before any remark, as a sentence does.
pub fn has_verb_or_pronoun(tokens: Tokens<'_, '_>) -> bool {
    let end = tokens.iter().position(|token| token.is_mark(":-")).unwrap_or(tokens.len());
    let is_pronoun = |index: usize| {
        PRONOUNS.has(&tokens[index].word) && !(index > 0 && tokens[index - 1].is(&["of", "type"]))
    };
    (0..end).any(|index| {
        verb_at(tokens, index).is_some()
            || is_pronoun(index) && (index + 1 < tokens.len() || !tokens[index].is(&["i"]))
    })
}

fn subject(words: Tokens<'_, '_>, grammar: Grammar<'_>) -> Subject {
    let Some(first) = words.first() else { return Subject::Unsaid };
    let head = &words[..words
        .iter()
        .position(|token| PREPOSITIONS.has(&token.word) || REMARKS.has(&token.word))
        .unwrap_or(words.len())];
    let noun =
        head.iter().rfind(|token| token.is_word()).or(words.last()).map_or("", |token| &token.word);
    let place = if words.len() > 1
        && (first.word.ends_with("ed") || first.word.ends_with("ing") || first.is(&["hidden"]))
    {
        &words[1]
    } else {
        first
    };
    let member = grammar
        .holder_names
        .holder(written(head))
        .or_else(|| grammar.holder_names.holder(first.text));
    match member {
        _ if words.last().is_some_and(|last| last.is(&["there"])) => Subject::Somewhere,
        _ if PARTY.has(&first.word) || PARTY.has(noun) && (!head.is_empty() || words.len() > 3) => {
            Subject::Party
        }
        Some(name) => Subject::Member(name),
        _ if WHEREABOUTS.has(&place.word) => Subject::Somewhere,
        _ if is_site(noun) || first.is(&["searching"]) => Subject::Site,
        _ if first.is(&["they"])
            || words.iter().all(|token| token.text.starts_with(char::is_uppercase))
                && !first.can_precede_name()
                && !first.is(&["the", "he", "she", "it"]) =>
        {
            Subject::Someone
        }
        _ => Subject::Other,
    }
}

/// A verb with what stands around it.
struct VerbPhrase<'t, 'a> {
    verb: Verb,
    token: &'t Token<'a>,
    subject: Subject,
    /// Its adverbs and auxiliaries.
    helpers: Tokens<'t, 'a>,
    object: Tokens<'t, 'a>,
    is_conditional: bool,
}

impl VerbPhrase<'_, '_> {
    /// Whether the object has this word followed by the party, as in `from us`.
    fn has_party_after(&self, word: &str, grammar: Grammar<'_>) -> bool {
        let mut places = (0..self.object.len()).filter(|&index| self.object[index].is(&[word]));
        places.any(|index| names_party(&self.object[index + 1..], grammar))
    }

    fn role(&self, grammar: Grammar<'_>) -> ClauseRole {
        use Subject::{Member, Other, Party, Site, Someone, Somewhere, Unsaid};
        let is_passive = self.helpers.iter().any(|token| LYING.has(&token.word));
        let is_intended =
            self.helpers.iter().any(|token| token.is(&["to", "may"]) || HEDGES.has(&token.word));
        let unless = |is_unsure| {
            if is_unsure { ClauseRole::Unsure(Doubt::Conditional) } else { ClauseRole::Loot }
        };
        let is_received = names_party(self.object, grammar) || self.has_party_after("to", grammar);
        match (self.verb, &self.subject) {
            _ if self.helpers.iter().chain(self.object.first()).any(is_negation) => {
                ClauseRole::Gone
            }
            (Verb::Spend, _) => ClauseRole::Gone,
            (Verb::Buy | Verb::Sell, Party | Member(_) | Someone | Unsaid)
                if is_past(self.token) || self.subject == Party =>
            {
                ClauseRole::Unsure(Doubt::Traded)
            }
            (Verb::Buy | Verb::Sell, _) => ClauseRole::Gone,
            (Verb::Find | Verb::Take, _) if self.has_party_after("from", grammar) => {
                ClauseRole::Gone
            }
            (Verb::Find | Verb::Take, Unsaid) if !is_past(self.token) => ClauseRole::Mention,
            // `If they search, they find` still says where something lies, so a condition is no
            // reason for doubt.
            (Verb::Find, Party | Member(_) | Someone | Unsaid) => unless(is_intended),
            // Someone who takes a potion may be drinking it.
            (Verb::Take, Member(_)) if self.token.is(&["takes", "took"]) => {
                ClauseRole::Unsure(Doubt::Had)
            }
            (Verb::Take, Party | Member(_) | Unsaid) => unless(is_intended || self.is_conditional),
            (Verb::Take, Other) => ClauseRole::Gone,
            (Verb::Find | Verb::Take, _) => ClauseRole::Unsure(Doubt::Mentioned),
            (Verb::Contain, _) | (Verb::Have, Site) => unless(is_intended),
            (Verb::Have, Party | Member(_)) => ClauseRole::Unsure(Doubt::Had),
            (Verb::Have, _) if grammar.is_about_loot => unless(is_intended),
            (Verb::Have, _) => ClauseRole::Unsure(Doubt::Carried),
            (Verb::Lie, Somewhere) => unless(is_intended),
            (Verb::Lie, _) if self.token.word.starts_with("there") => ClauseRole::Loot,
            (Verb::Lie, _) => ClauseRole::Mention,
            (Verb::Give, Party | Member(_)) if is_passive => {
                unless(is_intended || self.is_conditional)
            }
            (Verb::Give, Party) => ClauseRole::Gone,
            (Verb::Give, Member(_)) if is_received => ClauseRole::Unsure(Doubt::Had),
            (Verb::Give, _) if is_received => unless(is_intended || self.is_conditional),
            (Verb::Give, _)
                if is_passive
                    || self.object.first().is_some_and(|first| {
                        first.is(&["them"])
                            || first.is_word() && first.text.starts_with(char::is_uppercase)
                    }) =>
            {
                ClauseRole::Unsure(Doubt::Mentioned)
            }
            (Verb::Give, _) => ClauseRole::Gone,
        }
    }

    /// True for `We heard that the mill holds 50 gp` and `We get 50 gp when the job is done`.
    fn is_hearsay_or_promise(&self, before: Tokens<'_, '_>, after: Tokens<'_, '_>) -> bool {
        match self.verb {
            Verb::Contain | Verb::Have | Verb::Lie => {
                before.iter().any(|token| REPORTING.has(&token.word))
            }
            Verb::Take | Verb::Give => {
                !is_past(self.token) && after.iter().any(|token| token.is(&["when", "after"]))
            }
            _ => false,
        }
    }

    /// Whether the verb says where its subject lies: `A wand lies on the altar`,
    /// `A wand can be found under it`.
    fn places_its_subject(&self) -> bool {
        self.verb == Verb::Lie
            && self.object.first().is_some_and(|first| WHEREABOUTS.has(&first.word))
            && !self.helpers.iter().any(|token| is_negation(token) || HEDGES.has(&token.word))
    }
}

/// True for `and spent it on ale`, but not for `and gave it to` one of the party.
fn says_it_was_not_kept(words: Tokens<'_, '_>, grammar: Grammar<'_>) -> bool {
    (1..words.len()).any(|index| {
        let is_kept = matches!(&words[index + 1..], [to, rest @ ..] if to.is(&["to", "with"]) && names_party(rest, grammar));
        PARTING.has(&words[index - 1].word) && words[index].is(&["it", "them"]) && !is_kept
    })
}

fn names_party(words: Tokens<'_, '_>, grammar: Grammar<'_>) -> bool {
    let mut words = words.iter().skip_while(|token| token.is(&["the", "each", "of"]));
    words.next().is_some_and(|token| {
        PARTY.has(&token.word) || grammar.holder_names.holder(token.text).is_some()
    })
}

/// Cuts the sentence at its verbs and conjunctions.
pub fn clauses(tokens: Tokens<'_, '_>, grammar: Grammar<'_>) -> Vec<Clause> {
    let is_helper = |token: &&Token<'_>| {
        ADVERBS.has(&token.word)
            || is_negation(token)
            || LYING.has(&token.word)
            || token.is(&["has", "have", "had", "each"])
    };
    // In `have found` and `was given` the second word is the verb.
    let is_auxiliary = |index: usize| {
        is_helper(&&tokens[index])
            && (index + 1..tokens.len())
                .find(|&next| !ADVERBS.has(&tokens[next].word))
                .is_some_and(|next| verb_at(tokens, next).is_some())
    };
    let verb = |index: usize| verb_at(tokens, index).filter(|_| !is_auxiliary(index));
    let is_cut = |&index: &usize| {
        verb(index).is_some() || CONJUNCTIONS.has(&tokens[index].word) || tokens[index].is_mark(";")
    };
    let cuts: Vec<usize> = (0..tokens.len()).filter(is_cut).chain([tokens.len()]).collect();
    let is_conditional = tokens.iter().any(|token| HEDGES.has(&token.word) || token.is_mark("?"));
    let is_in_shop = tokens
        .iter()
        .any(|token| SHOPS.has(&token.word) && token.text.starts_with(char::is_lowercase));
    let is_hearsay = tokens.iter().any(|token| HEARSAY.has(&token.word));
    let mention = |range| Clause {
        range,
        verb: None,
        role: ClauseRole::Mention,
        holder: None,
        is_of_things: false,
    };
    let mut all = vec![mention(0..cuts[0])];
    let mut last_subject = None;
    for pair in cuts.windows(2) {
        let index = pair[0];
        let end = pair[1];
        let (Some(verb), Some(before)) = (verb(index), all.last_mut()) else {
            all.push(mention(index + usize::from(!PRONOUNS.has(&tokens[index].word))..end));
            continue;
        };
        let words = &tokens[before.range.clone()];
        let (words, helpers) =
            words.split_at(words.len() - words.iter().rev().take_while(is_helper).count());
        // In `We search the room and find`, the subject is further back.
        let mut parts = words.split(|token| token.is_mark(",") || token.is(&["and"])).map(trimmed);
        let who = match parts.next_back().filter(|last| !last.is_empty()) {
            Some(last) => subject(last, grammar),
            None if before.verb.is_none() && !words.is_empty() => {
                subject(parts.next().unwrap_or(words), grammar)
            }
            None => last_subject.unwrap_or(Subject::Unsaid),
        };
        let phrase = VerbPhrase {
            verb,
            token: &tokens[index],
            subject: who.clone(),
            helpers,
            object: &tokens[index + 1..end],
            is_conditional,
        };
        before.range.end -= helpers.len();
        if before.verb.is_none() && phrase.places_its_subject() && !is_in_shop && !is_hearsay {
            before.verb = Some(verb);
            before.role = ClauseRole::Loot;
        }
        let is_each = words
            .iter()
            .chain(helpers)
            .chain(phrase.object.iter().take(2))
            .any(|token| token.is(&["each"]));
        let role = match phrase.role(grammar) {
            ClauseRole::Loot | ClauseRole::Unsure(Doubt::Carried) if is_each => {
                ClauseRole::Unsure(Doubt::Each)
            }
            ClauseRole::Loot
                if is_in_shop && !matches!(verb, Verb::Find | Verb::Take | Verb::Give) =>
            {
                ClauseRole::Unsure(Doubt::Carried)
            }
            ClauseRole::Loot
                if is_hearsay
                    || phrase.is_hearsay_or_promise(&tokens[..index], &tokens[index..]) =>
            {
                ClauseRole::Unsure(Doubt::Conditional)
            }
            ClauseRole::Loot if says_it_was_not_kept(&tokens[index..], grammar) => {
                ClauseRole::Unsure(Doubt::Parted)
            }
            role => role,
        };
        let holder = if let Subject::Member(name) = &who {
            Some(name.clone()).filter(|_| verb != Verb::Give)
        } else {
            None
        };
        let is_of_things = LOOTING.has(&tokens[index].word);
        all.push(Clause { range: index + 1..end, verb: Some(verb), role, holder, is_of_things });
        last_subject = Some(who);
    }
    all
}
