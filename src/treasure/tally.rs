//! Each level's budget, with what has been found and what is placed against it.

use std::cmp::Reverse;
use std::ops::Add;

use super::budget::{Slot, item_budget};
use super::things::{Appraiser, Thing};
use crate::catalog::Catalog;
use crate::model::{Game, Level, Party, Stack, Value};

/// A count of items, or an amount in cp or credits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub budget: u128,
    pub found: u128,
    pub placed: u128,
}

impl Figures {
    fn of_budget(budget: u128) -> Self {
        Self { budget, ..Self::default() }
    }

    /// How much is neither found nor placed.
    pub fn short(self) -> u128 {
        self.budget.saturating_sub(self.found + self.placed)
    }

    pub fn over(self) -> u128 {
        (self.found + self.placed).saturating_sub(self.budget)
    }

    fn count(&mut self, items: u128, standing: Standing<'_>) {
        match standing {
            Standing::Found => self.found += items,
            // What is left behind may have been found at an earlier level.
            Standing::LeftBehind => self.found = self.found.saturating_sub(items),
            Standing::PlacedIn(_) => self.placed += items,
        }
    }
}

impl Add for Figures {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            budget: self.budget + other.budget,
            found: self.found + other.found,
            placed: self.placed + other.placed,
        }
    }
}

/// Amounts with their fractions of a coin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct ExactSums {
    found: Value,
    placed: Value,
}

impl ExactSums {
    fn add(&mut self, amount: Value, standing: Standing<'_>) {
        match standing {
            Standing::Found => self.found += amount,
            Standing::LeftBehind => self.found = self.found.saturating_sub(amount),
            Standing::PlacedIn(_) => self.placed += amount,
        }
    }

    /// The total is rounded once, so that no coin comes or goes when something is revealed.
    fn rounded(self, budget: u128) -> Figures {
        let found = self.found.rounded_down().0;
        Figures { budget, found, placed: (self.found + self.placed).rounded_down().0 - found }
    }
}

#[derive(Clone, Copy)]
enum Standing<'a> {
    Found,
    LeftBehind,
    /// It is hidden in the place of this name.
    PlacedIn(&'a str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemRow {
    pub slot: Slot,
    pub figures: Figures,
    /// False for a row above the table's levels.
    pub is_in_table: bool,
    /// The names of what is counted here, each with the place where it is hidden, if it is.
    pub things: Vec<(String, Option<String>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelTreasure {
    pub level: Level,
    /// Permanent items and then consumables, the highest level first.
    pub rows: Vec<ItemRow>,
    pub currency: Figures,
    /// All of the level's treasure, at full Price.
    pub value: Figures,
    exact_currency: ExactSums,
    exact_value: ExactSums,
}

impl LevelTreasure {
    fn new(level: Level, members: usize, game: Game) -> Self {
        let row = |(slot, budget): (Slot, u64)| ItemRow {
            slot,
            figures: Figures::of_budget(budget.into()),
            is_in_table: true,
            things: Vec::new(),
        };
        let mut treasure = Self {
            level,
            rows: item_budget(level, members).into_iter().map(row).collect(),
            currency: Figures::of_budget(level.currency(members, game).0),
            value: Figures::of_budget(level.budget(members, game).0),
            exact_currency: ExactSums::default(),
            exact_value: ExactSums::default(),
        };
        treasure.sort_rows();
        treasure
    }

    fn sort_rows(&mut self) {
        self.rows.sort_by_key(|row| (row.slot.kind, Reverse(row.slot.level)));
    }

    /// The row that an item of this slot counts in. There is none below the table's levels.
    fn row_for(&mut self, slot: Slot) -> Option<&mut ItemRow> {
        let lowest = self.rows.iter().rfind(|row| row.slot.kind == slot.kind)?.slot.level;
        if slot.level > lowest && self.rows.iter().all(|row| row.slot != slot) {
            let figures = Figures::default();
            self.rows.push(ItemRow { slot, figures, is_in_table: false, things: Vec::new() });
            self.sort_rows();
        }
        self.rows.iter_mut().find(|row| row.slot == slot)
    }

    fn count(&mut self, things: Vec<Thing>, standing: Standing<'_>) {
        for thing in things {
            self.exact_value.add(thing.value, standing);
            let Some(row) = thing.slot.and_then(|slot| self.row_for(slot)) else {
                self.exact_currency.add(thing.as_currency(), standing);
                continue;
            };
            row.figures.count(thing.count.into(), standing);
            let found = (thing.name.to_string(), None);
            match standing {
                Standing::Found => row.things.push(found),
                Standing::PlacedIn(place) => row.things.push((found.0, Some(place.into()))),
                Standing::LeftBehind => {
                    let index = row.things.iter().rposition(|other| *other == found);
                    index.map(|index| row.things.remove(index));
                }
            }
        }
        self.rows.retain(|row| row.is_in_table || row.figures != Figures::default());
        self.currency = self.exact_currency.rounded(self.currency.budget);
        self.value = self.exact_value.rounded(self.value.budget);
    }

    /// The level as it would be with these stacks hidden in a place of this name.
    pub fn with(&self, stacks: Vec<Stack>, place: &str, party: &Party, catalog: &Catalog) -> Self {
        let things = Appraiser::new(catalog, &stacks).things(&party.as_treasure(stacks.clone()));
        let mut treasure = self.clone();
        treasure.count(things, Standing::PlacedIn(place));
        treasure
    }

    /// The level with nothing counted but these stacks.
    pub(super) fn of_only(
        level: Level,
        stacks: Vec<Stack>,
        place: &str,
        party: &Party,
        catalog: &Catalog,
    ) -> Self {
        Self::new(level, party.members().count(), party.game).with(stacks, place, party, catalog)
    }
}

/// The treasure of every level.
#[derive(Clone, Debug)]
pub struct Treasury {
    levels: Vec<LevelTreasure>,
    /// The lowest level that the party has been, or that anything is placed for.
    first: Level,
}

impl Treasury {
    /// `assumed` stands in for the party's level if no member has one.
    pub fn of(party: &Party, catalog: &Catalog, assumed: Level) -> Self {
        let members = party.members().count();
        let levels = Level::all().map(|level| LevelTreasure::new(level, members, party.game));
        let current = party.level().unwrap_or(assumed);
        let mut treasury = Self { levels: levels.collect(), first: current };
        let appraiser = Appraiser::new(catalog, &[]);
        for find in party.finds() {
            // What came before anyone had a level is the gear that the party started with.
            let Some(level) = find.level.or(party.level().is_none().then_some(assumed)) else {
                continue;
            };
            let treasure = treasury.reach(level);
            treasure.count(appraiser.things(&find.found), Standing::Found);
            treasure.count(appraiser.things(&find.left_behind), Standing::LeftBehind);
        }
        for holder in party.holders() {
            let things = appraiser.things(&party.hidden_treasure(holder));
            if !things.is_empty() {
                let level = holder.as_place().and_then(|place| place.level).unwrap_or(current);
                treasury.reach(level).count(things, Standing::PlacedIn(&holder.name));
            }
        }
        treasury
    }

    fn reach(&mut self, level: Level) -> &mut LevelTreasure {
        self.first = self.first.min(level);
        &mut self.levels[usize::from(level.number()) - 1]
    }

    pub fn at(&self, level: Level) -> &LevelTreasure {
        &self.levels[usize::from(level.number()) - 1]
    }

    /// The campaign's levels up to this one, each with the value of its own and all earlier
    /// treasure.
    pub fn running_totals(&self, last: Level) -> Vec<(&LevelTreasure, Figures)> {
        let played = self
            .levels
            .iter()
            .filter(|treasure| (self.first.min(last)..=last).contains(&treasure.level));
        let mut total = Figures::default();
        played
            .map(|treasure| {
                total = total + treasure.value;
                (treasure, total)
            })
            .collect()
    }
}
