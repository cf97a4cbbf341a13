//! The ledger as data: entries, their movements, and debts. It refers to holders by id, so it
//! outlives them. `posting/` writes to it.

mod change;
mod debt;
mod entry;
mod mention;
mod movement;

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use rpds::VectorSync;

pub use change::{Amounts, OwnerChange};
pub use debt::{Debt, DebtSide};
pub use entry::{Downtime, Entry, EntryKind, Night};
pub use mention::Mention;
pub use movement::{Appearance, Description, Movement, OwnerEffect, Reach, UnitState};

use crate::model::identity::{HolderId, Owner};
use crate::model::units::Level;

/// The list of entries, with running totals. A copy shares all that has not changed, so undo costs
/// no more in the fifth year than in the first.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    entries: VectorSync<Entry>,
    /// The silent lines, each with the number of entries that come before it.
    silent: VectorSync<(usize, Entry)>,
    night_names: Arc<BTreeMap<Night, String>>,
    /// Each owner's changes, added up.
    totals: Arc<BTreeMap<Owner, Amounts>>,
    /// The party's level, as of the last entry that gave one.
    level: Option<Level>,
    /// An entry since the last stocktake does not list all of its movements.
    needs_stocktake: bool,
}

impl Ledger {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn get(&self, index: usize) -> Option<&Entry> {
        self.entries.get(index)
    }

    pub fn last(&self) -> Option<&Entry> {
        self.entries.last()
    }

    /// The entries, the oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator {
        self.entries.iter()
    }

    /// The entries and the silent lines, in the order that they were written.
    pub fn lines(&self) -> impl Iterator<Item = &Entry> {
        let mut silent = self.silent.iter().peekable();
        let mut entries = self.entries.iter();
        std::iter::from_fn(move || {
            let given = self.len() - entries.len();
            silent
                .next_if(|(after, _)| *after <= given)
                .map(|(_, line)| line)
                .or_else(|| entries.next())
        })
    }

    pub fn count_lines(&self) -> usize {
        self.len() + self.silent.len()
    }

    pub fn totals(&self) -> impl Iterator<Item = OwnerChange> {
        self.totals.iter().map(|(&owner, &amounts)| OwnerChange { owner, amounts })
    }

    pub fn total(&self, owner: Owner) -> Amounts {
        self.totals.get(&owner).copied().unwrap_or_default()
    }

    pub fn level(&self) -> Option<Level> {
        self.level
    }

    pub fn needs_stocktake(&self) -> bool {
        self.needs_stocktake
    }

    /// Marks the ledger as needing a stocktake, because its entries do not say where things were.
    pub fn require_stocktake(&mut self) {
        self.needs_stocktake = !self.is_empty();
    }

    /// The night that an entry made at this time belongs to.
    pub fn night_at(&self, time: Timestamp) -> Night {
        let is_over = |last: &Entry| Night::is_over(last.time, time);
        self.last()
            .map_or(Night(1), |last| if is_over(last) { last.night.next() } else { last.night })
    }

    pub fn night_names(&self) -> &BTreeMap<Night, String> {
        &self.night_names
    }

    /// Names a night. An empty name removes its name.
    pub fn name_night(&mut self, night: Night, name: &str) {
        let names = Arc::make_mut(&mut self.night_names);
        names.insert(night, name.into());
        names.retain(|_, name| !name.is_empty());
    }

    /// A heading such as `Night 3`, or `Night 3: The Drowned Keep`.
    pub fn night_title(&self, night: Night) -> String {
        let name = self.night_names.get(&night).map(|name| format!(": {name}"));
        format!("Night {night}{}", name.unwrap_or_default())
    }

    fn add_to_totals(&mut self, entry: &Entry) {
        let totals = Arc::make_mut(&mut self.totals);
        for change in &entry.changes {
            let total = totals.entry(change.owner).or_default();
            *total = *total + change.amounts;
        }
        self.level = entry.level.or(self.level);
    }

    pub fn push(&mut self, entry: Entry) {
        self.add_to_totals(&entry);
        let is_vague = |movement: &Movement| {
            movement.is_unlisted
                && movement.states().any(|state| state.appearance == Appearance::Undisguised)
        };
        self.needs_stocktake |= entry.movements.iter().any(is_vague);
        self.needs_stocktake &= entry.kind != EntryKind::Counted;
        if entry.kind.is_silent() {
            self.silent.push_back_mut((self.len(), entry));
        } else {
            self.entries.push_back_mut(entry);
        }
    }

    /// Adds the entry, or joins it to the last entry if it continues that one.
    pub(super) fn push_or_join(&mut self, entry: Entry) {
        let Some(mut joined) = self.last().filter(|last| self.continues(last, &entry)).cloned()
        else {
            return self.push(entry);
        };
        self.add_to_totals(&entry);
        joined.time = entry.time;
        joined.by = entry.by;
        joined.level = entry.level.or(joined.level);
        entry.changes.into_iter().for_each(|change| change.add_to(&mut joined.changes));
        for movement in entry.movements {
            match joined
                .movements
                .last_mut()
                .filter(|last| (&last.from, &last.to) == (&movement.from, &movement.to))
            {
                // A wand that is used twice is still one wand.
                Some(last) if last.from == last.to => last.uses += movement.uses,
                Some(last) if (last.uses == 0) == (movement.uses == 0) => {
                    last.qty += movement.qty;
                    last.uses += movement.uses;
                }
                _ => joined.movements.push(movement),
            }
        }
        self.entries.set_mut(self.len() - 1, joined);
    }

    /// Whether `entry` should be joined to `last`. The first members are joined to an empty opening
    /// entry, and one owner's uses of one item in a row are joined together.
    fn continues(&self, last: &Entry, entry: &Entry) -> bool {
        if last.kind != entry.kind || last.note != entry.note || last.phone != entry.phone {
            return false;
        }
        // Joining would put this entry's movements before any silent lines that follow `last`.
        let since = self.silent.iter().rev().take_while(|(after, _)| *after == self.len());
        let item = |movement: &Movement| Some(movement.latest_state()?.description.item.clone());
        let is_overtaken = |line: &Entry| {
            line.kind == EntryKind::Counted
                || line.movements.iter().any(|moved| {
                    entry.movements.iter().any(|movement| item(movement) == item(moved))
                })
        };
        let is_one = match entry.kind {
            EntryKind::Opening => self.len() == 1 && last.changes.is_empty(),
            EntryKind::Used if (last.night, last.days, entry.days) == (entry.night, 0, 0) => {
                let mut changes = last.changes.iter().chain(&entry.changes);
                matches!((&last.mentions()[..], &entry.mentions()[..]), ([old], [new])
                    if old.is_alike(new) && (old.uses == 0) == (new.uses == 0)
                        && changes.all(|change| Some(change.owner) == new.from))
            }
            _ => false,
        };
        is_one && !since.into_iter().any(|(_, line)| is_overtaken(line))
    }

    /// Shares the lines that it starts with, as far as the other ledger has the same. A ledger that is
    /// read again or merged would otherwise be in memory twice for as long as undo remembers it.
    pub fn share_memory_with(&mut self, other: &Self) {
        share_start(&mut self.entries, &other.entries);
        share_start(&mut self.silent, &other.silent);
    }

    /// Forgets all but the last few nights' entries, and keeps the totals. It must have no silent lines.
    pub(super) fn keep_last_nights(&mut self, nights: u32) {
        let last = self.last().map(|entry| entry.night).unwrap_or_default();
        self.entries = self
            .entries()
            .filter(|entry| entry.night.is_among_last(nights, last))
            .cloned()
            .collect();
    }

    /// Changes an entry's note, which is the only part of an entry that can change.
    pub(super) fn set_note(&mut self, index: usize, note: &str) -> Option<()> {
        self.entries.get_mut(index).map(|entry| entry.note = note.into())
    }

    pub(super) fn change_ids(&mut self, change: impl Fn(&mut HolderId)) {
        let mut changed = Self { night_names: self.night_names.clone(), ..Self::default() };
        for mut line in self.lines().cloned() {
            line.change_ids(&change);
            changed.push(line);
        }
        *self = Self { needs_stocktake: self.needs_stocktake, ..changed };
    }
}

fn share_start<T: Clone + PartialEq>(own: &mut VectorSync<T>, other: &VectorSync<T>) {
    let same = own.iter().zip(other).take_while(|(a, b)| a == b).count();
    let mut shared = other.clone();
    while shared.len() > same {
        shared.drop_last_mut();
    }
    shared.extend(own.iter().skip(same).cloned());
    *own = shared;
}
