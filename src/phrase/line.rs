//! Reading a whole line: its label, its sentences, and whether each sentence is a list of things or
//! prose.

use std::collections::HashSet;

use winnow::Parser;

use super::caption::{self, Caption, Naming};
use super::clause::has_verb_or_pronoun;
use super::facts::{self, Fact, Tokens};
use super::grammar::Grammar;
use super::piece::{Doubt, Piece};
use super::reading::{NO_LOOT, Reading, Topic};
use super::sentence::{self, LONGEST_NAME, is_common_word};
use super::tokens::{Token, amounts, lex, trimmed, written};
use super::words::{
    ABBREVIATIONS, CHARGES, CONJUNCTIONS, KINDS, NEGATIONS, PREPOSITIONS, STATISTICS,
};
use super::{coins, list, name};
use crate::model::{Coin, Game, Stack};
use crate::text::name::name_key;

impl Grammar<'_> {
    /// Reads a line of notes, which may be about anything.
    pub fn read_line(self, line: &str) -> Reading {
        let mut reading = self.read(line, |tokens| match tokens {
            [minus, next, ..]
                if minus.is_mark("-") && (next.is_number() || next.amount().is_some()) =>
            {
                Reading::passing_over(tokens, "it is less than nothing")
            }
            _ => labelled(tokens, self).unwrap_or_else(|| unlabelled(tokens, self)),
        });
        if reading.pieces.is_empty() && reading.passed_over.is_empty() {
            reading.absorb(Reading::of_nothing(line, NO_LOOT));
        }
        reading
    }

    /// Reads a cell in a column of items, or what the user has typed as loot. Nothing in it is in
    /// doubt.
    pub fn read_cell(self, cell: &str) -> Reading {
        let mut reading = self.read(cell, |tokens| {
            let is_clear = |reading: &Reading| {
                reading.pieces.len() < 2
                    || reading.pieces.iter().all(|piece| piece.is_evident() || piece.is_counted)
            };
            let listed = || Some(list::read(tokens, self)).filter(is_clear);
            let labelled = labelled(tokens, self).filter(|reading| {
                reading.is_evident() && reading.holder.is_none() && !reading.is_sentence
            });
            labelled.or_else(listed).unwrap_or_else(|| list::read_one(tokens, self))
        });
        reading.pieces.iter_mut().for_each(|piece| piece.doubt = None);
        reading
    }

    /// Reads the line with `by`, unless it is exactly an item's name, and then accounts for every
    /// amount of money in it.
    fn read(self, line: &str, by: impl Fn(Tokens<'_, '_>) -> Reading) -> Reading {
        if let Some(piece) = name::exact_name(line, self.catalog) {
            return vec![piece].into();
        }
        let tokens = lex(line);
        let game = self.catalog.game();
        let mut reading = by(&tokens);
        // A remark may name the holder: `Longsword (Tamsin)`.
        if let ([piece], None) = (&mut reading.pieces[..], &reading.holder) {
            let named = |(index, remark): (usize, &String)| {
                Some((index, caption::holder_in_remark(remark, self)?))
            };
            if let Some((index, holder)) = piece.remarks.iter().enumerate().find_map(named) {
                let remark = piece.remarks.remove(index);
                piece.guesses.push(format!("\"{remark}\" is taken to say that {holder} has it"));
                reading.holder = Some(holder);
            }
        }
        let pieces = reading.pieces.iter().flat_map(Piece::walk);
        let counted: HashSet<usize> =
            pieces.flat_map(|piece| piece.amount_positions.clone()).collect();
        for token in amounts(&tokens) {
            let (Some(amount), alone) = (token.amount(), std::slice::from_ref(token)) else {
                continue;
            };
            let its_game = Game::of_coin(amount.coin);
            reading.game = reading.game.or(Some(its_game));
            match &amount.worth {
                _ if counted.contains(&token.position())
                    || reading.passed_amounts.contains(&token.position()) => {}
                Err(fault) => _ = reading.fault.get_or_insert(fault.clone()),
                _ if its_game != game => {
                    reading.absorb(Reading::passing_over(alone, format!("it is {its_game} money")))
                }
                _ if reading.is_sentence => reading.pieces.extend(
                    coins::piles(alone, game)
                        .into_iter()
                        .map(|pile| Piece { doubt: Some(Doubt::Mentioned), ..pile }),
                ),
                _ => {
                    reading.absorb(Reading::passing_over(alone, "it is neither coins nor a Price"))
                }
            }
        }
        reading.pieces.shrink_to_fit();
        reading
    }
}

/// Reads a line with a label: `Coins: 12 gp`, `Tamsin: 2 daggers`, `Orla = 412 gp`. Returns `None`
/// if it has no label.
fn labelled(tokens: Tokens<'_, '_>, grammar: Grammar<'_>) -> Option<Reading> {
    let at = tokens.iter().position(|token| token.is_mark(":-=,") || token.amount().is_some());
    let index = at.filter(|&index| index > 0 && !tokens[index].is_mark(","))?;
    let label = &tokens[..index];
    let is_colon = tokens[index].is_mark(":");
    let is_equals = tokens[index].is_mark("=");
    let caption = Caption::of(written(label), grammar);
    if caption.naming() < Some(Naming::Keyed) && sentences(label).len() > 1 {
        return None;
    }
    let is_total = caption.topic == Topic::Total
        && !label[index - 1].is(&["of"])
        && !label[0].can_precede_name();
    if (is_total || caption.topic == Topic::Elsewhere && is_colon) && !has_verb_or_pronoun(label) {
        let reason = if is_total {
            "it is a total".into()
        } else {
            format!("it is under \"{}\"", written(label))
        };
        return Some(Reading::passing_over(tokens, reason));
    }
    // `Fund = 120 + 30 = 150 gp` is 150 gp.
    let rest = &tokens
        [tokens.iter().rposition(|token| is_equals && token.is_mark("=")).unwrap_or(index) + 1..];
    // `Price: 5 gp` is a fact about something else, not a label.
    let is_price =
        matches!(facts::facts_in_aside(trimmed(tokens)).as_deref(), Some([Fact::Price(..)]));
    let is_balance =
        caption.topic == Topic::Balance || is_equals && caption.naming() >= Some(Naming::Guessed);
    let rest = if tokens[index].amount().is_some() {
        is_balance.then_some(&tokens[index..])?
    } else {
        rest
    };
    let is_said = caption.topic != Topic::Unknown || caption.naming() >= Some(Naming::Keyed);
    let named = list::read_one(label, grammar);
    let is_thing = named.is_evident() || named.pieces.iter().any(Piece::can_hold);
    // The label may be part of one name: `Scroll: Fireball`.
    let is_one_name = || {
        list::read_one(tokens, grammar)
            .pieces
            .first()
            .is_some_and(|piece| piece.known.is_some() && piece.remarks.is_empty() && !is_balance)
    };
    if rest.is_empty()
        || is_price
        || is_thing
            && (!is_said
                || caption.topic == Topic::Background
                || caption.container.is_some()
                || !amounts(label).is_empty())
        || !(is_colon || is_said || is_balance)
        || has_verb_or_pronoun(label) && !is_colon
        || is_one_name()
    {
        return None;
    }
    let is_about_loot =
        caption.topic == Topic::Loot || grammar.is_about_loot && caption.topic == Topic::Unknown;
    let mut reading = unlabelled(
        rest,
        Grammar { expects_list: true, ..grammar.under(caption.kind, is_about_loot) },
    );
    let is_fact = facts::facts_in_aside(trimmed(rest)).is_some();
    let holder =
        caption.holder.filter(|&(_, naming)| naming >= Naming::Guessed).map(|(name, _)| name);
    // Under a heading of loot, an unknown label is more likely a thing followed by its description.
    let has_loot = reading
        .pieces
        .iter()
        .any(|piece| piece.is_evident() && (piece.doubt.is_none() || !grammar.is_about_loot));
    // `Toll: 5 gp` and `Ammunition: 5 gp` are not coins that were found.
    let is_kind = caption.topic == Topic::Loot
        && holder.is_none()
        && label
            .iter()
            .all(|token| KINDS.has_noun(&token.word) && Coin::named(&token.word).is_none());
    let is_charge = named.pieces.iter().any(|piece| CHARGES.has(&piece.noun()))
        || is_kind && reading.is_money();
    let is_label = match caption.topic {
        _ if is_fact && !reading.is_money() => {
            matches!(caption.topic, Topic::Background | Topic::Section)
        }
        _ if is_said => true,
        _ if holder.is_some() || is_charge => has_loot,
        _ => has_loot && !is_fact && !named.pieces.iter().any(|piece| piece.is_counted),
    };
    if is_charge || caption.topic == Topic::Background {
        reading.doubt(if is_charge { Doubt::Purpose } else { Doubt::Unlabelled });
    }
    let topic = match caption.topic {
        _ if is_balance && reading.is_money() => Topic::Balance,
        Topic::Balance => Topic::Loot,
        topic => topic,
    };
    is_label.then_some(Reading {
        holder: holder.or(reading.holder.take()),
        label: Some(topic),
        ..reading
    })
}

fn sentences<'t, 'a>(tokens: Tokens<'t, 'a>) -> Vec<Tokens<'t, 'a>> {
    let mut all = Vec::new();
    let mut start = 0;
    for index in 1..tokens.len().saturating_sub(1) {
        let before = &tokens[index - 1];
        let next = &tokens[index + 1..];
        // `Each is worth 5 gp` finishes the sentence before it.
        let is_pronoun = |token: &Token<'_>| token.is(&["it", "they", "each", "these", "both"]);
        let is_price = || {
            next.iter().take(2).any(is_pronoun)
                && (0..3).any(|skip| {
                    next.get(skip..).is_some_and(|rest| facts::price.parse_peek(rest).is_ok())
                })
        };
        let is_start = !next[0].text.starts_with(char::is_lowercase) && !next[0].is_mark(".!?,");
        if tokens[index].is_mark(".!?")
            && is_start
            && !is_price()
            && !ABBREVIATIONS.has(&before.word)
        {
            all.push(&tokens[start..=index]);
            start = index + 1;
        }
    }
    all.push(&tokens[start..]);
    all
}

/// Whether words that the catalog does not know can be the name of a thing.
fn is_name_shaped(piece: &Piece, has_full_stop: bool) -> bool {
    let name = name_key(&piece.name);
    let words: Vec<&str> = name.split(' ').collect();
    // An article after a verb marks a sentence: `Reach the old mill`, but not `key to the vault`.
    let has_object = words.windows(2).any(|pair| {
        ["the", "a", "an"].contains(&pair[1]) && !PREPOSITIONS.has(pair[0]) && pair[0] != "of"
    });
    let is_of_story = |word: &&str| {
        STATISTICS.has(word) || NEGATIONS.has(word) || CONJUNCTIONS.has(word) && *word != "i"
    };
    let longest =
        if has_full_stop && !piece.is_counted && !piece.is_evident() { 3 } else { LONGEST_NAME };
    words.len() <= longest
        && !(has_object
            || words.iter().any(is_of_story)
            || words.last().is_some_and(|last| PREPOSITIONS.has(last))
            || PREPOSITIONS.has(words[0])
            || words.len() > 1 && ["has", "is", "are", "loot"].contains(&words[0]))
        && !["none", "nothing", "nothing yet", "empty", "n a", "tbd", "todo"].contains(&&*name)
        && !piece.remarks.iter().any(|remark| name_key(remark).ends_with(" xp"))
}

/// Reads the sentence as a list of things, if that is all that it is.
fn as_list(tokens: Tokens<'_, '_>, grammar: Grammar<'_>) -> Option<Reading> {
    let has_verb = has_verb_or_pronoun(tokens);
    let has_full_stop = tokens.last().is_some_and(|last| last.is_mark(".!?"));
    let has_definite = tokens
        .windows(2)
        .any(|pair| (pair[0].is(&["and"]) || pair[0].is_mark(",")) && pair[1].is(&["the"]));
    if has_full_stop && (has_verb || tokens[0].is(&["the", "this", "his", "her", "its", "their"]))
        || has_definite && !grammar.is_about_loot
    {
        return None;
    }
    let mut reading = list::read(tokens, grammar);
    let has_unknown = reading.pieces.iter().any(|piece| !piece.is_evident());
    let is_listed = |piece: &Piece| match &piece.known {
        // Beside unknown words, an everyday word is not an item: `a devil, winged and grim`.
        Some(_) => {
            !(has_unknown
                && is_common_word(piece)
                && !piece.is_counted
                && piece.name.starts_with(char::is_lowercase))
        }
        None => !has_verb && is_name_shaped(piece, has_full_stop),
    };
    // A label with a value is not a thing: `Aura: faint`.
    if matches!((tokens, &reading.pieces[..]), ([_, colon, ..], [piece]) if colon.is_mark(":") && !piece.is_evident() && !piece.is_named_as_a_thing(grammar.catalog))
    {
        return None;
    }
    // `a longsword that we took` is a thing with a remark.
    let is_remark = reading.pieces.len() == 1
        && reading.passed_over.is_empty()
        && !is_common_word(&reading.pieces[0]);
    if !reading.pieces.iter().all(is_listed) || has_verb && !is_remark {
        return None;
    }
    reading
        .pieces
        .iter_mut()
        .filter(|piece| piece.is_each)
        .for_each(|piece| piece.doubt = Some(Doubt::Each));
    // `Trophies, oddments and other finds.` may only introduce the list below it.
    let is_vague = !reading.pieces.iter().any(|piece| piece.is_evident() || piece.is_counted);
    if has_full_stop && is_vague && reading.pieces.len() > 1 && !grammar.expects_list {
        reading.doubt(Doubt::Unknown);
    }
    for piece in reading.pieces.iter_mut().filter(|piece| !piece.is_evident()) {
        if let Some(item) = grammar.catalog.abbreviated(&piece.name) {
            piece.known = Some(Stack::new(item.clone(), 1));
            piece.doubt = Some(Doubt::Abbreviated);
        }
    }
    Some(reading)
}

fn unlabelled(tokens: Tokens<'_, '_>, grammar: Grammar<'_>) -> Reading {
    let mut all = Reading::default();
    let sentences = sentences(tokens);
    for (index, &words) in sentences.iter().enumerate() {
        // A later sentence counts as a list only if it has an evident thing. So does the first of
        // several, unless it is under a heading of loot.
        let is_list = |list: &Reading| {
            list.is_evident() || index == 0 && (sentences.len() == 1 || grammar.is_about_loot)
        };
        let listed = as_list(words, grammar).filter(is_list);
        // Many words that name nothing known are more likely a sentence with a verb that the
        // grammar does not know.
        let is_unsure =
            |list: &Reading| !list.is_evident() && !grammar.is_about_loot && words.len() > 5;
        let as_sentence =
            listed.as_ref().is_none_or(is_unsure).then(|| sentence::read(words, grammar));
        let as_sentence =
            as_sentence.filter(|as_sentence| listed.is_none() || as_sentence.is_evident());
        let is_sentence = as_sentence.is_some();
        let mut reading = as_sentence.or(listed).unwrap_or_default();
        if all.is_sentence && !is_sentence && !grammar.is_about_loot {
            reading.doubt(Doubt::Mentioned);
        }
        let has_loot =
            reading.pieces.iter().any(|piece| piece.is_evident() && piece.doubt.is_none());
        match &mut all.pieces[..] {
            // The line is one thing, followed by its description.
            [piece]
                if !all.is_sentence
                    && piece.coin().is_none()
                    && !(piece.remarks.is_empty() && has_loot) =>
            {
                piece.remarks.push(written(trimmed(words)).into())
            }
            _ => {
                all.is_sentence |= is_sentence && (index == 0 || all.pieces.is_empty());
                // A line has one holder at most.
                all.absorb(Reading {
                    holder: reading.holder.take().filter(|_| sentences.len() == 1),
                    ..reading
                });
            }
        }
    }
    all
}

/// Whether the line ends with a word that cannot end a phrase, and so continues on the next line.
pub fn breaks_off(line: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or("");
    ["a", "an", "the", "and", "of", "with", "worth", "containing"].contains(&last)
}

/// Whether any part of the text reads as a sentence, including a part after a label.
pub fn is_sentence(text: &str) -> bool {
    let tokens = lex(text);
    sentences(&tokens)
        .into_iter()
        .flat_map(|words| words.splitn(2, |token| token.is_mark(":")))
        .any(has_verb_or_pronoun)
}
