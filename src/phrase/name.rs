//! Finding the catalog item for a name, using any asides that may be part of that name.

use super::facts::{self, Fact, Tokens};
use super::grammar::Grammar;
use super::piece::Piece;
use super::tokens::{Token, lex, written};
use super::words::{DEGREES, PREPOSITIONS, REMARKS};
use crate::catalog::{self, Catalog, Recognised};
use crate::model::{PreciousMaterial, Stack};

/// The most asides that can be part of a name, as in `Cold Iron Dagger (Low-Grade, +1, Striking)`.
const MOST_ASIDES: usize = 4;

/// Reads a line that is exactly an item's name, with or without a count. It is that item whatever
/// else its words could mean: `2 Gold and garnet ring`, `Aeon Stone (Consumed) x2`.
pub fn exact_name(line: &str, catalog: &Catalog) -> Option<Piece> {
    let count = |word: &str| match facts::facts_in_aside(&lex(word))?[..] {
        [Fact::Count(count @ 1..)] => Some(count),
        _ => None,
    };
    let before = || line.split_once(' ').and_then(|(word, name)| Some((count(word)?, name)));
    let after = || {
        let (name, word) =
            line.rsplit_once(' ').filter(|(_, word)| word.starts_with(['x', '×']))?;
        Some((count(word)?, name))
    };
    let piece = |(qty, name): (u128, &str)| {
        let item = catalog.item(name).filter(|item| item.coin.is_none())?;
        let known = Some(Stack::new(item.clone(), 1));
        let is_counted = name.len() < line.len();
        Some(Piece { name: name.into(), known, qty, is_counted, ..Piece::default() })
    };
    piece((1, line)).or_else(|| piece(before()?)).or_else(|| piece(after()?))
}

/// Recognises any item or packed kit except money, which needs an amount: `gold` alone is a colour.
pub fn recognise(name: &str, catalog: &Catalog) -> Option<Recognised> {
    catalog
        .recognise(name)
        .or_else(|| catalog.packed_kit(name))
        .filter(|recognised| recognised.stack.item.coin.is_none())
}

/// Whether it says which version of an item is meant: `Greater`, `Type V`, `3rd rank`, `+4`.
fn is_version(aside: Tokens<'_, '_>) -> bool {
    let is_nth = |token: &Token<'_>| {
        token.word.starts_with(|c: char| c.is_ascii_digit())
            && ["st", "nd", "rd", "th", "rank", "level"].iter().any(|end| token.word.ends_with(end))
    };
    match aside {
        [only] if only.word.starts_with('+') => true,
        [first, ..] => aside.len() <= 3 && (DEGREES.has(&first.word) || is_nth(first)),
        [] => false,
    }
}

/// The material that a name such as `high-grade cold iron idol` starts with, and where the rest
/// starts.
fn graded_material(head: Tokens<'_, '_>) -> Option<(PreciousMaterial, usize)> {
    let grade = head.first()?.word.strip_suffix("-grade")?.parse().ok()?;
    let ending_at = |end| {
        Some((PreciousMaterial::new(catalog::material(written(&head[1..end]))?, Some(grade)), end))
    };
    (2..head.len().min(4)).rev().find_map(ending_at)
}

/// The kind of thing that these words name in the plural, such as `scrolls`.
pub fn kind(words: Tokens<'_, '_>) -> Option<&'static str> {
    let is_named =
        |kind: &&str| words.iter().any(|token| token.word.strip_suffix('s') == Some(kind));
    ["scroll", "wand", "potion", "elixir"].into_iter().find(is_named)
}

/// Looks up a name, and keeps the words that are not part of it as remarks. If nothing matches,
/// `head` is the name.
pub fn resolve(head: Tokens<'_, '_>, asides: &[Tokens<'_, '_>], grammar: Grammar<'_>) -> Piece {
    let (versions, others): (Vec<_>, Vec<_>) =
        asides.iter().copied().partition(|aside| is_version(aside));
    let with = |head: Tokens<'_, '_>, taken: &[Tokens<'_, '_>]| {
        let asides: Vec<&str> = versions.iter().chain(taken).map(|aside| written(aside)).collect();
        let bracket =
            if asides.is_empty() { "".into() } else { format!(" ({})", asides.join(", ")) };
        format!("{}{bracket}", written(head))
    };
    let whole = (0..=others.len().min(MOST_ASIDES)).rev().map(|taken| (head.len(), taken));
    let starts_remark = |&index: &usize| {
        let word = &head[index].word;
        PREPOSITIONS.has(word) || REMARKS.has(word)
    };
    let cut =
        (1..head.len().saturating_sub(1)).filter(starts_remark).take(2).map(|index| (index, 0));

    // A sure match takes as many words as it can, and a guess takes as few.
    let mut best = None;
    for (length, taken) in whole.chain(cut) {
        let name = with(&head[..length], &others[..taken]);
        let finished = || {
            let found = recognise(&format!("{name} {}", grammar.kind?), grammar.catalog);
            found.filter(|recognised| {
                recognised.spell.is_some() || !recognised.stack.item.has_trait("scroll")
            })
        };
        let Some(recognised) = recognise(&name, grammar.catalog).or_else(finished) else {
            continue;
        };
        let is_sure = recognised.is_sure();
        if is_sure || taken == 0 {
            let is_spell_cut = length < head.len() && best.is_some() && !is_sure;
            best = if is_spell_cut { best } else { Some((recognised, name, length, taken)) };
        }
        if is_sure {
            break;
        }
    }
    let remarks = |length: usize, taken: usize| {
        let rest = Some(&head[length..]).filter(|rest| !rest.is_empty());
        rest.iter().chain(&others[taken..]).map(|aside| written(aside).to_owned()).collect()
    };
    match best {
        Some((recognised, name, length, taken)) => Piece {
            name,
            known: Some(recognised.stack),
            guesses: recognised.assumed.into_iter().collect(),
            remarks: remarks(length, taken),
            ..Piece::default()
        },
        None => {
            let is_cut =
                |pair: &[Token<'_>]| REMARKS.has(&pair[0].word) && PREPOSITIONS.has(&pair[1].word);
            let length =
                head.windows(2).skip(1).position(is_cut).map_or(head.len(), |index| index + 1);
            let (material, start) = graded_material(&head[..length]).unzip();
            Piece {
                material,
                name: with(&head[start.unwrap_or(0)..length], &[]),
                remarks: remarks(length, 0),
                ..Piece::default()
            }
        }
    }
}
