//! Several things in a row: `2 longswords, a bow with 20 arrows, and a pouch of 50 gp`.

use winnow::Parser;

use super::facts::{self, Fact, PriceOf, Tokens};
use super::grammar::Grammar;
use super::piece::Piece;
use super::reading::Reading;
use super::tokens::{Token, trimmed, written};
use super::words::{BOXES, PREPOSITIONS, PURSES, REMARKS, VALUABLES};
use super::{name, thing};
use crate::catalog::Catalog;
use crate::model::{Category, Stack};

/// At most this many segments are joined into one thing, which keeps the time for a long line in
/// proportion to its length.
const MOST_JOINED: usize = 12;

/// What joins a segment to the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Comma,
    And,
    With,
    Containing,
}

/// The tokens from `start` to `end`.
#[derive(Clone, Copy)]
pub struct Segment {
    pub link: Link,
    pub start: usize,
    pub end: usize,
}

/// The link that starts here, and its length.
fn link(tokens: Tokens<'_, '_>, index: usize) -> Option<(Link, usize)> {
    let word = |ahead: usize| tokens.get(index + ahead).map_or("", |token| token.word.as_str());
    let before = index.checked_sub(1).map_or("", |index| tokens[index].word.as_str());
    let next = tokens.get(index + 1);
    Some(match (word(0), word(1), word(2)) {
        _ if tokens[index].is_mark(",;|") => (Link::Comma, 1),
        _ if tokens[index].is_mark("&+") => (Link::And, 1),
        ("and" | "plus", ..) => (Link::And, 1),
        ("as", "well", "as") => (Link::And, 3),
        ("along" | "together", "with", _) => (Link::And, 2),
        ("filled" | "stuffed" | "packed", "with", _) | ("full", "of", _) => (Link::Containing, 2),
        ("that" | "which", "holds" | "contains", _) => (Link::Containing, 2),
        ("containing" | "holding", ..) if before != "of" => (Link::Containing, 1),
        ("with", ..) => (Link::With, 1),
        ("of", ..)
            if next.is_some_and(|next| next.amount().is_some())
                && (PURSES.has_noun(before) || BOXES.has_noun(before)) =>
        {
            (Link::Containing, 1)
        }
        _ => return None,
    })
}

pub fn segments(tokens: Tokens<'_, '_>) -> Vec<Segment> {
    let mut all = Vec::new();
    let mut open = Segment { link: Link::Comma, start: 0, end: 0 };
    let mut index = 0;
    while index < tokens.len() {
        // What follows a colon or a dash is a remark to the end of the line, unless it is a figure.
        let is_figure = |next: &Token<'_>| {
            !next.is_word() || facts::trailing_fact.parse_peek(&tokens[index + 1..]).is_ok()
        };
        // The spells that a spellbook is said to contain are a remark too.
        let starts_spells = index > 0
            && tokens[index - 1].is(&["spellbook"])
            && tokens[index].is(&["with", "containing", "holding"]);
        if starts_spells
            || tokens[index].is_mark(":-")
                && index > open.start
                && !tokens.get(index + 1).is_none_or(is_figure)
        {
            let semicolon = tokens[index..].iter().position(|token| token.is_mark(";"));
            index = semicolon.map_or(tokens.len(), |ahead| index + ahead);
        } else if let Some((link, length)) = link(tokens, index) {
            all.extend((index > open.start).then_some(Segment { end: index, ..open }));
            index += length;
            open = Segment { link, start: index, end: index };
        } else {
            index += 1;
        }
    }
    all.extend((tokens.len() > open.start).then_some(Segment { end: tokens.len(), ..open }));
    all
}

/// Attaches each piece to the host or puts it inside, where that is possible. Returns the rest.
fn add_to(host: &mut Piece, pieces: Vec<Piece>, catalog: &Catalog) -> Vec<Piece> {
    let mut rest = Vec::new();
    for mut piece in pieces {
        // Bullets depend on the weapon: `a sling with 10 bullets`.
        let is_bullets = piece.noun().starts_with("bullet") && !piece.guesses.is_empty();
        if let Some(bullets) =
            host.item().and_then(|weapon| catalog.bullets_for(weapon)).filter(|_| is_bullets)
        {
            piece.known = Some(Stack::new(bullets.clone(), 1));
            piece.guesses = Vec::new();
        }
        let part = host.item().and_then(|host| piece.as_part_of(host, catalog));
        match (part, host.can_hold(), &mut host.known) {
            (Some(part), _, Some(stack)) => {
                stack
                    .attached
                    .extend(Some(part).filter(|part| !stack.item.has_built_in(&part.item)));
                host.remarks.extend(piece.remarks);
            }
            (_, true, _) if host.qty == 1 => host.contents.push(piece),
            // Coins in several containers are multiplied: `2 sacks of 50 gp each`.
            (_, true, _) if piece.is_each => rest.push(Piece {
                qty: piece.qty.saturating_mul(host.qty),
                guesses: Vec::new(),
                is_each: false,
                ..piece
            }),
            _ => rest.push(piece),
        }
    }
    rest
}

/// Turns remarks that name things into attachments or contents. Returns those things that can be
/// neither.
fn take_things_from_asides(
    piece: &mut Piece,
    asides: &[Tokens<'_, '_>],
    grammar: Grammar<'_>,
) -> Vec<Piece> {
    let mut beside = Vec::new();
    let mut has_contents = false;
    for aside in asides {
        let is_link = |token: &&Token<'_>| {
            token.is(&["contains", "containing", "holds", "holding", "with", "has", "and"])
        };
        let said = &aside[aside.iter().take_while(is_link).count()..];
        let Some(remark) = piece.remarks.iter().position(|remark| remark == written(aside)) else {
            continue;
        };
        let is_listed = said.len() < aside.len() || said.first().is_some_and(Token::is_number);
        let inner = read(said, grammar);
        let is_loot = |other: &Piece| match piece.can_hold() {
            true => other.is_evident() || has_contents,
            false if is_listed => other
                .item()
                .is_some_and(|item| piece.known.is_some() || item.category == Category::Ammunition),
            false => {
                piece.item().is_some_and(|host| other.as_part_of(host, grammar.catalog).is_some())
            }
        };
        if inner.passed_over.is_empty()
            && !inner.pieces.is_empty()
            && inner.pieces.iter().all(is_loot)
        {
            piece.remarks.remove(remark);
            beside.extend(add_to(piece, inner.pieces, grammar.catalog));
            has_contents = true;
        }
    }
    beside
}

/// Reads the tokens as one thing, whatever commas they have.
pub fn read_one(tokens: Tokens<'_, '_>, grammar: Grammar<'_>) -> Reading {
    thing::read(tokens, grammar, |piece, asides| take_things_from_asides(piece, asides, grammar))
}

/// One or more segments that are one thing, with their reading.
pub struct ListPart {
    pub segment: Segment,
    pub reading: Reading,
    joined: usize,
}

impl ListPart {
    fn piece(&self) -> Option<&Piece> {
        self.reading.pieces.first()
    }

    /// Whether `next` only says more about this thing. `is_list` says whether there are other
    /// things nearby.
    fn is_continued_by(
        &self,
        next: &Self,
        tokens: Tokens<'_, '_>,
        is_list: bool,
        grammar: Grammar<'_>,
    ) -> bool {
        let words = trimmed(&tokens[next.segment.start..next.segment.end]);
        let (Some(first), link) = (words.first(), next.segment.link) else { return true };
        let tokens_of_segment = &tokens[self.segment.start..self.segment.end];
        let Some(this) = self.piece() else {
            // `gold` is nothing alone, but starts `gold and garnet ring`.
            return link == Link::And && !first.can_precede_name() && tokens_of_segment.len() <= 2;
        };
        if this.coin().is_some() {
            return link == Link::Comma
                && next.piece().is_none_or(|next| !next.is_evident() && !next.is_counted)
                && !is_list
                && !first.can_precede_name();
        }
        if let Some(facts) = facts::facts_in_aside(words).filter(|_| link == Link::Comma) {
            let [Fact::Price(_, PriceOf::Bare)] = facts[..] else { return true };
            // `Ruby, 50 gp` has a Price, and `a rope, 50 gp` has coins.
            let worth = first.amount().and_then(|amount| amount.worth.clone().ok());
            let listed =
                this.known.as_ref().map(|stack| stack.value(grammar.catalog.game()).rounded_down());
            return !is_list
                && this.price.is_none()
                && (listed == worth
                    || (this.is_gem_or_material() && !tokens_of_segment[0].is(&["a", "an"])));
        }
        let Some(other) = next.piece() else { return !first.can_precede_name() };
        let whole = format!("{} {}", this.name, other.name);
        let linked = format!(
            "{} {} {}",
            this.name,
            written(&tokens[self.segment.end..next.segment.start]),
            written(words)
        );
        let spelled = |name: &str| grammar.catalog.by_spelling(name).is_some();
        let is_one_name = spelled(&linked)
            || (link == Link::And && spelled(&format!("{} and {}", this.name, other.name)))
            || (link == Link::With && spelled(&format!("{} with {}", this.name, other.name)));
        if is_one_name
            || (link == Link::Comma
                && !other.is_counted
                && (spelled(&whole)
                    || (other.known.is_none()
                        && name::recognise(&whole, grammar.catalog)
                            .is_some_and(|recognised| recognised.is_sure()))))
        {
            return true;
        }
        let is_remark = PREPOSITIONS.has(&first.word) || REMARKS.has(&first.word);
        let is_bare = !other.is_counted && other.known.is_none();
        let is_open = this.price.is_none()
            && this.remarks.is_empty()
            && tokens_of_segment.last().is_some_and(Token::is_word);
        let is_adjective = this.known.is_none()
            && is_open
            && tokens_of_segment[0].can_precede_name()
            && !this.name.contains(' ')
            && !this.name.ends_with('s');
        match link {
            Link::Containing => false,
            // `a ring with a ruby` is one thing.
            Link::With if this.can_hold() => {
                is_bare && other.price.is_some()
                    || (other.known.is_none() && other.price.is_none() && !first.is_number())
            }
            Link::With => other.coin().is_none() && other.is_gem_or_material(),
            Link::And => {
                is_remark
                    || (!other.is_counted
                        && other.is_gem_or_material()
                        && is_open
                        && this.is_gem_or_material()
                        && !(is_list
                            && (this.name.ends_with('s')
                                || !(this.is_counted || other.name.contains(' ')))))
            }
            Link::Comma if is_remark || (is_adjective && !other.is_counted) => true,
            // One name may have a comma in it: `Belt, Meridian`.
            Link::Comma
                if is_bare
                    && !is_list
                    && is_open
                    && tokens_of_segment.len() == 1
                    && this.known.is_none()
                    && !other.is_named_as_a_thing(grammar.catalog) =>
            {
                true
            }
            Link::Comma => is_bare && other.price.is_none() && !is_list && !is_name(words, grammar),
        }
    }
}

/// Whether words that the catalog does not know are more likely a thing than a remark:
/// `ogre cleaver`, but not `slightly bent`.
fn is_name(words: Tokens<'_, '_>, grammar: Grammar<'_>) -> bool {
    let (Some(first), Some(last)) = (words.first(), words.iter().rfind(|token| token.is_word()))
    else {
        return false;
    };
    let is_noun = VALUABLES.has_noun(&last.word)
        || (grammar.catalog.has_word(&last.word) && !last.word.ends_with("ed"));
    first.text.starts_with(char::is_uppercase)
        || (is_noun && (words.len() == 2 || (words.len() == 1 && last.word.ends_with('s'))))
}

/// Reads the segments, joining those that are one thing.
pub fn parts(tokens: Tokens<'_, '_>, segments: &[Segment], grammar: Grammar<'_>) -> Vec<ListPart> {
    // The first segment may give the kind of the others: `scrolls of heal and fear`.
    let first = segments.first().map_or(tokens, |first| &tokens[first.start..first.end]);
    let grammar = grammar.under(name::kind(first), grammar.is_about_loot);
    let part = |segment: Segment, joined| ListPart {
        segment,
        joined,
        reading: read_one(&tokens[segment.start..segment.end], grammar),
    };
    let alone: Vec<ListPart> = segments.iter().map(|&segment| part(segment, 0)).collect();
    let firsts = || alone.iter().filter_map(ListPart::piece);
    let coins = firsts().filter(|piece| piece.coin().is_some()).count();
    let things = firsts().filter(|piece| piece.is_counted || piece.known.is_some()).count() - coins;
    let ends_in_and = alone.last().is_some_and(|last| last.segment.link == Link::And);
    // `a dagger, old and rusted` is one thing.
    let ends_in_adjective = tokens.iter().rfind(|token| token.is_word()).is_some_and(|last| {
        last.word.len() > 5 && last.word.ends_with("ed") && !last.word.ends_with("eed")
    });
    let is_list = (grammar.expects_list && coins == 0)
        || (alone.len() > 2 && (things > 1 || coins > 1 || ends_in_and && !ends_in_adjective));
    let mut parts: Vec<ListPart> = Vec::new();
    for next in alone {
        match parts.pop_if(|last| {
            last.joined < MOST_JOINED && last.is_continued_by(&next, tokens, is_list, grammar)
        }) {
            Some(last) => {
                let is_price = next
                    .piece()
                    .is_some_and(|piece| piece.coin().is_some() && piece.guesses.is_empty());
                let mut whole =
                    part(Segment { end: next.segment.end, ..last.segment }, last.joined + 1);
                if let Some(piece) = whole
                    .reading
                    .pieces
                    .first_mut()
                    .filter(|piece| is_price && piece.known.is_none() && piece.price.is_some())
                {
                    piece.guesses.push(format!(
                        "{} is taken for its Price, not for coins",
                        written(&tokens[next.segment.start..next.segment.end])
                    ));
                }
                parts.push(whole);
            }
            None => parts.push(next),
        }
    }
    parts
}

/// Combines the parts into one reading. What follows "with" or "containing" goes on or in the thing
/// before it.
pub fn gather(parts: Vec<ListPart>, catalog: &Catalog) -> Reading {
    let mut all = Reading::default();
    let mut host = None;
    for ListPart { segment, mut reading, .. } in parts {
        let is_hosted = matches!(segment.link, Link::With | Link::Containing);
        if is_hosted {
            host = all.pieces.len().checked_sub(1);
        }
        let pieces = std::mem::take(&mut reading.pieces);
        reading.pieces = match host.and_then(|host: usize| all.pieces.get_mut(host)) {
            Some(piece)
                if segment.link == Link::Containing && piece.known.is_none() && piece.qty == 1 =>
            {
                piece.contents.extend(pieces);
                Vec::new()
            }
            Some(piece) => add_to(piece, pieces, catalog),
            None => pieces,
        };
        host = host.filter(|_| reading.pieces.is_empty());
        all.absorb(reading);
    }
    all
}

pub fn read(tokens: Tokens<'_, '_>, grammar: Grammar<'_>) -> Reading {
    gather(parts(tokens, &segments(tokens), grammar), grammar.catalog)
}
