//! A line as a whole: its label, its sentences, and which of their words are loot.

use winnow::Parser;

use super::facts::{self, Fact, Tokens};
use super::narrative::{LONGEST_NAME, is_told, told};
use super::tokens::{Token, amounts, trimmed, written};
use super::words::ABBREVIATIONS;
use super::{Caption, Grammar, Piece, Reading, Setting, Topic, list, thing};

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
        return Reading::passing_over(tokens, "it is less than nothing");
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
    let refusal = match caption.topic {
        Topic::Total if !label.last().is_some_and(|last| last.is(&["of"])) && !label[0].leads() => {
            Some("it is a total".into())
        }
        Topic::Elsewhere if is_colon => Some(format!("it is under \"{}\"", written(label))),
        _ => None,
    };
    if let Some(reason) = refusal.filter(|_| !is_told(label)) {
        return Some(Reading::passing_over(tokens, reason));
    }
    // `Price: 5 gp` is said of something else.
    let is_price = matches!(facts::aside(trimmed(tokens)).as_deref(), Some([Fact::Price(..)]));
    if rest.len() + colon == tokens.len() || rest.is_empty() || is_price {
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
        let reason = reason.map_or("it is not about loot".into(), |own| own.reason);
        reading = Reading::passing_over(tokens, reason);
    }
    is_label.then_some(Reading { holder: caption.holder.or(reading.holder.take()), ..reading })
}

/// Whether any of it, after a label too, reads as a sentence.
pub fn has_sentence(tokens: Tokens<'_, '_>) -> bool {
    sentences(tokens).into_iter().flat_map(|own| own.splitn(2, |own| own.is_mark(":"))).any(is_told)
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
