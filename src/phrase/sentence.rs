//! Finding the loot in a sentence such as `The chest under the bed holds a rope and 50 gp`. A thing
//! is sure only if it is the object of a verb that plainly tells of loot. Anywhere else it is at
//! most a doubt.

use std::ops::Range;

use winnow::Parser;

use super::clause::{Clause, ClauseRole, Verb, clauses};
use super::facts::{self, Fact, PriceOf, Tokens};
use super::grammar::Grammar;
use super::list::{self, Link, Segment};
use super::name;
use super::piece::{Doubt, Piece};
use super::reading::Reading;
use super::tokens::{Token, TokenKind, amounts, written};
use super::words::{ADVERBS, CHARGES, FURNISHINGS, HEAPS, PARTY, PREPOSITIONS, REMARKS, SCENERY};

/// The most words in the name of a thing that the catalog lacks.
pub const LONGEST_NAME: usize = 8;

pub fn read(tokens: Tokens<'_, '_>, grammar: Grammar<'_>) -> Reading {
    let mut all = Reading::default();
    for clause in clauses(tokens, grammar) {
        let words = &tokens[clause.range.clone()];
        all.is_of_trade |= matches!(clause.verb, Some(Verb::Buy | Verb::Sell | Verb::Spend));
        if clause.role == ClauseRole::Gone {
            if !amounts(words).is_empty() {
                let mut gone = Reading::passing_over(words, "it is paid, offered or not there");
                gone.passed_over[0].text = written(tokens).into();
                all.absorb(gone);
            }
            continue;
        }
        let (mut reading, object_ranges) = if clause.role == ClauseRole::Mention {
            Default::default()
        } else {
            objects(words, &clause, grammar)
        };
        reading.pieces.extend(mentions(
            words,
            &object_ranges,
            clause.role != ClauseRole::Mention,
            grammar,
        ));
        reading.holder =
            clause.holder.filter(|_| clause.role == ClauseRole::Loot && !reading.pieces.is_empty());
        // The money paid for a purchase, and the things that are sold, do not come in.
        if let Some(verb @ (Verb::Buy | Verb::Sell)) = clause.verb {
            reading.pieces.retain(|piece| piece.coin().is_some() == (verb == Verb::Sell));
            if verb == Verb::Buy && !amounts(words).is_empty() {
                reading.absorb(Reading::passing_over(words, "what was paid is not counted"));
            }
        }
        all.absorb(reading);
    }
    all.passed_over.dedup();
    all
}

/// Whether it is an everyday word, or could be somebody's name: `Katana`.
pub fn is_common_word(piece: &Piece) -> bool {
    let is_proper = !piece.is_counted
        && piece.name.starts_with(char::is_uppercase)
        && !piece.name.contains(' ');
    piece.is_everyday_word() || is_proper && piece.known.is_some()
}

fn is_definite(token: &Token<'_>) -> bool {
    token.is(&["the", "his", "her", "its", "their", "my", "our", "this", "that"])
}

/// Whether a thing's name ends before this token.
fn ends_name(token: &Token<'_>) -> bool {
    PREPOSITIONS.has(&token.word)
        || REMARKS.has(&token.word)
        || token.is(&["as", "a", "an", "about", "there", "here", "too"])
        || token.is_mark(":-.")
}

/// Narrows a segment to the words that name its first thing, leaving out `us`, `the sum of` or
/// `as a present`.
fn narrowed(
    tokens: Tokens<'_, '_>,
    mut segment: Segment,
    verb: Option<Verb>,
    grammar: Grammar<'_>,
) -> Segment {
    let is_recipient = |token: &Token<'_>| {
        let is_name = token.is_word()
            && token.text.starts_with(char::is_uppercase)
            && !grammar.catalog.has_word(&token.word);
        verb == Some(Verb::Give)
            && (PARTY.has(&token.word) || token.is(&["them", "each"]) || is_name)
    };
    loop {
        segment.start += match &tokens[segment.start..segment.end] {
            [_, heap, of, _, ..] if HEAPS.has(&heap.word) && of.is(&["of"]) => 3,
            [the, who, _, ..] if the.is(&["the"]) && is_recipient(who) => 2,
            [word, _, ..]
                if ADVERBS.has(&word.word)
                    || word.is(&["of"])
                    || word.is_mark(":")
                    || is_recipient(word) =>
            {
                1
            }
            _ => break,
        };
    }
    let words = &tokens[segment.start..segment.end];
    if !list::read_one(words, grammar)
        .pieces
        .first()
        .is_some_and(|piece| piece.known.is_some() || is_priced_thing(piece, grammar))
    {
        segment.end = words
            .iter()
            .skip(1)
            .position(ends_name)
            .map_or(segment.end, |index| segment.start + index + 1);
    }
    segment
}

/// True for `a jade comb worth 15 gp`, but not for `a 5 gp toll`.
fn is_priced_thing(piece: &Piece, grammar: Grammar<'_>) -> bool {
    let first = piece.name.split(' ').next().unwrap_or("").to_lowercase();
    (piece.is_plainly_a_thing()
        || piece.price.is_some() && piece.is_named_as_a_thing(grammar.catalog))
        && piece.name.split(' ').count() <= LONGEST_NAME
        && !CHARGES.has_noun(&piece.noun())
        && !PREPOSITIONS.has(&first)
        && !["each", "these", "it", "they", "that"].contains(&&*first)
}

/// The things that the verb is about, and the ranges of tokens that name them.
fn objects(
    tokens: Tokens<'_, '_>,
    clause: &Clause,
    grammar: Grammar<'_>,
) -> (Reading, Vec<Range<usize>>) {
    let segments = list::segments(tokens).into_iter();
    let segments: Vec<Segment> =
        segments.map(|segment| narrowed(tokens, segment, clause.verb, grammar)).collect();
    let mut parts = list::parts(tokens, &segments, grammar);
    let is_thing = |piece: &Piece| {
        if piece.known.is_some() { !is_common_word(piece) } else { is_priced_thing(piece, grammar) }
    };
    let is_picked_up =
        matches!(clause.verb, Some(Verb::Find | Verb::Take | Verb::Give | Verb::Buy));
    let is_scenery = |piece: &Piece| {
        piece.price.is_none()
            && (SCENERY.has_noun(&piece.noun())
                || FURNISHINGS.has_noun(&piece.noun()) && !is_picked_up)
    };
    let has_loot = parts
        .iter()
        .flat_map(|part| &part.reading.pieces)
        .any(|piece| is_thing(piece) && !is_scenery(piece));

    let mut doubt = if let ClauseRole::Unsure(doubt) = clause.role { Some(doubt) } else { None };
    let mut object_ranges = Vec::new();
    let mut follows_stranger = false;
    for part in &mut parts {
        let range = part.segment.start..part.segment.end;
        // In `a goblin with a dagger`, someone else has the dagger.
        if follows_stranger && matches!(part.segment.link, Link::With | Link::Containing) {
            doubt = doubt.or(Some(Doubt::Carried));
        }
        follows_stranger = !part
            .reading
            .pieces
            .iter()
            .any(|piece| piece.is_evident() || piece.can_hold() || is_scenery(piece));
        let is_definite = tokens.get(range.start).is_some_and(is_definite);
        part.reading.passed_over.clear();
        part.reading.passed_amounts.clear();
        part.reading.pieces.retain_mut(|piece| {
            let is_kept =
                is_thing(piece) && (!is_scenery(piece) || has_loot || grammar.is_about_loot);
            let is_new = !piece.name.starts_with("that ")
                && piece.price.is_none()
                && (piece.known.is_none() || is_picked_up)
                && !is_scenery(piece)
                && piece.name.split(' ').count() <= LONGEST_NAME;
            let may_be_thing = is_new
                && (piece.is_named_as_a_thing(grammar.catalog)
                    && (piece.is_counted || is_picked_up || clause.verb == Some(Verb::Lie))
                    || piece.is_counted && has_loot && !is_definite
                    || clause.is_of_things && clause.role == ClauseRole::Loot);
            let own_doubt = if is_kept {
                is_definite.then_some(Doubt::Had)
            } else {
                Some(if piece.known.is_some() { Doubt::Mentioned } else { Doubt::Unknown })
            };
            piece.doubt = doubt.or(piece.doubt).or(own_doubt);
            is_kept || piece.can_hold() || may_be_thing && (doubt.is_none() || is_picked_up)
        });
        object_ranges
            .extend(part.reading.pieces.iter().any(|piece| piece.is_evident()).then_some(range));
    }
    let mut reading = list::gather(parts, grammar.catalog);
    // A strongbox or a chest only says where the loot is, so take its contents and leave it.
    let unpacked = |mut piece: Piece| {
        let is_holder = (piece.can_hold() || !piece.contents.is_empty())
            && piece.price.is_none()
            && (piece.known.is_none() || is_scenery(&piece));
        let is_mixed = piece.contents.iter().any(|content| content.doubt != piece.doubt);
        let mut pieces =
            if is_holder || is_mixed { std::mem::take(&mut piece.contents) } else { Vec::new() };
        piece.doubt = piece.doubt.or(piece.is_each.then_some(Doubt::Each));
        pieces.splice(..0, (!is_holder).then_some(piece));
        pieces
    };
    reading.pieces = reading.pieces.into_iter().flat_map(unpacked).collect();
    (reading, object_ranges)
}

/// Catalog items and priced things that are mentioned outside `object_ranges`. Stories often
/// mention everyday gear, so that counts only after a verb that tells of loot.
fn mentions(
    tokens: Tokens<'_, '_>,
    object_ranges: &[Range<usize>],
    has_verb: bool,
    grammar: Grammar<'_>,
) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut index = 0;
    while index < tokens.len() {
        let end = object_ranges
            .iter()
            .map(|head| head.start)
            .find(|&start| start > index)
            .unwrap_or(tokens.len());
        if let Some(head) = object_ranges.iter().find(|head| head.contains(&index)) {
            index = head.end;
        } else if let Some(length) = priced_length(&tokens[index..end])
            .or_else(|| named_length(&tokens[index..end], grammar))
        {
            let is_led = index > 0
                && (tokens[index - 1].can_precede_name() && tokens[index - 1].amount().is_none()
                    || is_definite(&tokens[index - 1]))
                && !tokens[index].can_precede_name();
            let found =
                list::read_one(&tokens[index - usize::from(is_led)..index + length], grammar)
                    .pieces;
            let is_notable = |piece: &Piece| match &piece.known {
                Some(stack) if piece.price.is_none() => {
                    let is_rare = stack.item.level > 0 || !stack.attached.is_empty();
                    let is_led = piece.is_counted || length > 1;
                    let is_at_hand =
                        (has_verb || grammar.is_about_loot) && !SCENERY.has_noun(&piece.noun());
                    !is_common_word(piece) && is_led && (is_rare || is_at_hand)
                }
                _ => is_priced_thing(piece, grammar),
            };
            pieces.extend(
                found
                    .into_iter()
                    .filter(is_notable)
                    .map(|piece| Piece { doubt: Some(Doubt::Mentioned), ..piece }),
            );
            index += length;
        } else {
            index += 1;
        }
    }
    pieces
}

/// If the tokens start like `a ruby worth 50 gp`, the length of that phrase.
fn priced_length(tokens: Tokens<'_, '_>) -> Option<usize> {
    tokens.first().filter(|first| first.can_precede_name() && first.amount().is_none())?;
    let words = tokens[1..]
        .iter()
        .take(LONGEST_NAME)
        .take_while(|token| token.is_word() && !token.can_precede_name())
        .count();
    (2..=words).find_map(|index| match facts::price.parse_peek(&tokens[index..]).ok()? {
        (_, Fact::Price(_, PriceOf::Bare)) => None,
        (rest, _) => Some(tokens.len() - rest.len()),
    })
}

/// The length of the longest catalog name that the tokens start with.
fn named_length(tokens: Tokens<'_, '_>, grammar: Grammar<'_>) -> Option<usize> {
    let is_catalog_word = |token: &Token<'_>| {
        token.is_word()
            && (token.word.starts_with('+')
                || token
                    .word
                    .split(['-', '\'', '’'])
                    .next()
                    .is_some_and(|word| grammar.catalog.has_word(word))
                || token.word.ends_with("'s"))
    };
    tokens.first().filter(|first| {
        is_catalog_word(first)
            && !ends_name(first)
            && !is_definite(first)
            && !first.is(&["of", "and"])
    })?;
    let mut is_spell = false;
    let goes_on = |token: &&Token<'_>| {
        is_spell |= token.is(&["scroll", "scrolls", "wand", "wands"]);
        !ends_name(token)
            && !token.is(&["and"])
            && (is_catalog_word(token) || is_spell && token.is_word())
    };
    let longest = tokens.iter().take(LONGEST_NAME).take_while(goes_on).count();
    let is_known = |&length: &usize| {
        !tokens[length - 1].is(&["of", "the"])
            && name::recognise(written(&tokens[..length]), grammar.catalog).is_some()
    };
    let length = (1..=longest).rev().find(is_known)?;
    // Include a bracket after the name: `Healing Potion (Greater)`.
    Some(
        length
            + usize::from(
                tokens.get(length).is_some_and(|next| matches!(next.kind, TokenKind::Bracket(_))),
            ),
    )
}
