//! What a level is short of or over by, in words.

use super::arms::Arms;
use super::tally::{Figures, ItemRow, LevelTreasure};
use crate::catalog::Catalog;
use crate::model::{Holder, Money, Party};
use crate::text::number::in_words;
use crate::text::{capitalised, joined_with, joined_with_and};

/// More things than this are counted rather than named.
const MOST_NAMED: usize = 3;

/// One sentence about a level's treasure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    Short(String),
    Over(String),
    /// Some members have not got a rune or a grade that they are due.
    Due(String),
    Met(String),
}

impl Advice {
    pub fn text(&self) -> &str {
        let (Self::Short(text) | Self::Over(text) | Self::Due(text) | Self::Met(text)) = self;
        text
    }
}

/// Such as `two 5th-level permanent items`.
fn items(row: &ItemRow, count: u128) -> String {
    let words = in_words(count.try_into().unwrap_or(u64::MAX));
    format!("{words} {}{}", row.slot.describe(), if count == 1 { "" } else { "s" })
}

/// Such as `one 10th-level consumable (Bravo's Brew in Crypt)`.
fn above_table(row: &ItemRow) -> String {
    let named = |(name, place): &(String, Option<String>)| {
        place.as_ref().map_or(name.clone(), |place| format!("{name} in {place}"))
    };
    let rest = row.things.len().saturating_sub(MOST_NAMED);
    let rest = (rest > 0).then(|| format!("{rest} more"));
    let names = joined_with_and(row.things.iter().take(MOST_NAMED).map(named).chain(rest));
    format!("{} ({names})", items(row, row.figures.over()))
}

pub fn advice(treasure: &LevelTreasure, party: &Party, catalog: &Catalog) -> Vec<Advice> {
    let (table, above): (Vec<_>, Vec<_>) = treasure.rows.iter().partition(|row| row.is_in_table);
    let list = |figure: fn(Figures) -> u128| {
        let rows = table.iter().filter(|row| figure(row.figures) > 0);
        let currency = Some(Money(figure(treasure.currency))).filter(|&sum| sum > Money::ZERO);
        let currency = currency.map(|sum| format!("{} in currency", sum.show_briefly(party.game)));
        let list = joined_with_and(rows.map(|row| items(row, figure(row.figures))).chain(currency));
        Some(list).filter(|list| !list.is_empty())
    };
    let sentence = |text: String| capitalised(text) + ".";
    let mut advice = vec![match list(Figures::short) {
        Some(short) => Advice::Short(sentence(format!("{short} to go"))),
        None => Advice::Met("All of the level's budget is found or placed.".into()),
    }];
    // What members have now says nothing about an earlier level.
    if party.level().is_none_or(|current| treasure.level >= current) {
        advice.extend(due(treasure.level.number().into(), party, catalog));
    }

    advice.extend(list(Figures::over).map(|over| Advice::Over(format!("Over by {over}."))));
    if !above.is_empty() {
        let above = joined_with_and(above.into_iter().map(above_table));
        advice.push(Advice::Over(format!("Too high for level {}: {above}.", treasure.level)));
    }

    advice
}

/// Such as `Ansa and Hadrik have no striking rune; Pip has no +1 weapon potency rune.`
fn due(level: u32, party: &Party, catalog: &Catalog) -> Option<Advice> {
    let mut lacks: Vec<(String, Vec<&str>)> = Vec::new();
    for arms in Arms::all(party, catalog) {
        for what in arms.lacking_at(level).map(|improvement| improvement.describe()) {
            match lacks.iter_mut().find(|(other, _)| *other == what) {
                Some((_, names)) => names.push(&arms.member.name),
                None => lacks.push((what, vec![&arms.member.name])),
            }
        }
    }
    let clause = |same: &[(String, Vec<&str>)]| {
        let names = &same[0].1;
        let verb = if names.len() == 1 { "has" } else { "have" };
        let things = joined_with("or", same.iter().map(|(what, _)| what));
        format!("{} {verb} no {things}", joined_with_and(names))
    };
    let clauses: Vec<String> = lacks.chunk_by(|one, other| one.1 == other.1).map(clause).collect();
    (!clauses.is_empty()).then(|| Advice::Due(clauses.join("; ") + "."))
}

/// A clause for each thing in a hidden place that is too high for the level that it is prepared
/// for: `Bravo's Brew (Moderate) is level 10, too high for level 4`.
pub fn above_level(place: &Holder, party: &Party, catalog: &Catalog) -> Vec<String> {
    let terms = place.as_place().filter(|terms| terms.hidden && terms.shop.is_none());
    let Some(level) = terms.and_then(|terms| terms.level.or(party.level())) else {
        return Vec::new();
    };
    let treasure = LevelTreasure::of_only(level, place.stacks.clone(), &place.name, party, catalog);
    let clauses = treasure.rows.iter().filter(|row| !row.is_in_table).flat_map(|row| {
        let item_level = row.slot.level;
        row.things.iter().map(move |(name, _)| {
            format!("{name} is level {item_level}, too high for level {level}")
        })
    });
    clauses.collect()
}
