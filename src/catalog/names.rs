//! Reducing the ways that a name is written to one.

use std::borrow::Cow;

use crate::model::{Coin, Item};
use crate::text::name::name_key;
use crate::text::number::parse_whole;

/// Splits a table's cell into its aliases.
pub(super) fn aliases(cell: &str) -> Vec<String> {
    cell.split('|').map(str::trim).filter(|alias| !alias.is_empty()).map(String::from).collect()
}

/// An item's name, and then its aliases.
pub(super) fn names_of(item: &Item) -> impl Iterator<Item = &str> {
    let names = [&item.name].into_iter().chain(&item.aliases).map(String::as_str);
    names.chain(item.coin.map(|coin| coin.id()))
}

pub(super) fn keys_of(item: &Item) -> Vec<String> {
    names_of(item).map(name_key).collect()
}

/// A word without its plural ending. The result need not be a real word, since both sides of a
/// comparison go through this: `axe` and `axes` are both `ax`.
pub(super) fn stem(word: &str) -> Cow<'_, str> {
    for (plural, singular) in
        [("staves", "staff"), ("knives", "knif"), ("feet", "foot"), ("ies", "y")]
    {
        if let Some(start) = word.strip_suffix(plural) {
            return format!("{start}{singular}").into();
        }
    }
    let ending = word.bytes().rev().take_while(|byte| b"se".contains(byte)).count();
    if word.len() < 3 { word.into() } else { word[..word.len() - ending].into() }
}

/// A key without spaces or plurals: `long swords` becomes `longsword`.
pub(super) fn without_spaces_or_plurals(key: &str) -> String {
    let mut joined = String::with_capacity(key.len());
    joined.extend(key.split(' ').map(stem));
    joined
}

/// A form that is the same for names that differ only in letter case, spaces and plurals.
pub fn spelling(name: &str) -> String {
    without_spaces_or_plurals(&name_key(name))
}

/// A key with its words sorted, small words dropped and numbers written one way:
/// `minor potion of healing` becomes `healing minor potion`.
fn in_any_order(key: &str) -> String {
    fn canonical(word: &str) -> Option<Cow<'_, str>> {
        Some(match word {
            "of" | "the" | "a" | "an" | "type" | "spell" => return None,
            "level" | "lvl" => "rank".into(),
            "armour" => "armor".into(),
            "mod" => stem("moderate"),
            "ampoule" | "ampoules" => "amp".into(),
            "tools" | "kit" | "kits" => "toolkit".into(),
            "ten" => "10".into(),
            _ => number(word).map_or_else(|| stem(word), |number| number.to_string().into()),
        })
    }
    let mut words: Vec<_> = key.split(' ').filter_map(canonical).collect();
    words.sort();
    words.join(" ")
}

/// Two forms of a key: one that ignores spaces and plurals, and one that ignores the order of
/// words.
pub(super) fn spellings_of(key: &str) -> [String; 2] {
    [without_spaces_or_plurals(key), in_any_order(key)]
}

/// Reads `2`, `2nd` or `ii`.
pub(super) fn number(word: &str) -> Option<u32> {
    word.bytes().next().filter(|first| first.is_ascii_digit() || b"iv".contains(first))?;
    let roman = ["i", "ii", "iii", "iv", "v"].iter().position(|numeral| *numeral == word);
    let digits =
        ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    roman.map(|index| index as u32 + 1).or_else(|| digits.parse().ok())
}

/// Splits off a leading count of pieces: `3 dagger`, `2x longsword`, `1,200gp`.
pub fn split_count(text: &str) -> (Option<u128>, &str) {
    let text = text.trim();
    let end =
        text.find(|c: char| !c.is_ascii_digit() && !matches!(c, ',' | ' ' | '\u{a0}' | '\u{202f}'));
    let digits = text[..end.unwrap_or(text.len())].trim_end();
    // In `2 10 foot poles` only the first number counts.
    let digits =
        if parse_whole(digits).is_some() { digits } else { digits.split(' ').next().unwrap_or("") };
    let rest = &text[digits.len()..];
    let after_times = rest.trim_start().strip_prefix(['x', 'X', '×', '*']);
    let name = match after_times {
        Some(name)
            if name.is_empty()
                || name.starts_with(' ')
                || rest.trim_start().starts_with(['×', '*']) =>
        {
            name
        }
        _ if rest.is_empty() || rest.starts_with(char::is_whitespace) => rest,
        _ if Coin::named(rest).is_some() => rest,
        _ => return (None, text),
    };
    parse_whole(digits).map_or((None, text), |count| (Some(count), name.trim()))
}
