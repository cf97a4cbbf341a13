//! The ledger and the debts, as data. They know owners by name, and so outlive any holder.

mod account;
mod debt;
mod entry;
mod wording;

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;
use rpds::VectorSync;

pub use account::{Account, Change, Name, Sums};
pub use debt::{Debt, Side};
pub use entry::{Entry, EntryKind, Guise, Night, Thing};

use crate::model::units::Level;

/// A copy shares all that has not changed, so undo costs no more in the fifth year than the first.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    entries: VectorSync<Entry>,
    names: Arc<BTreeMap<Night, String>>,
    /// Each account's changes, added up.
    totals: Arc<BTreeMap<Account, Change>>,
    /// The last that an entry gave.
    level: Option<Level>,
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

    /// The oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator {
        self.entries.iter()
    }

    pub fn totals(&self) -> impl Iterator<Item = &Change> {
        self.totals.values()
    }

    pub fn level(&self) -> Option<Level> {
        self.level
    }

    /// The night that an entry made at this time is of.
    pub fn night_at(&self, time: Timestamp) -> Night {
        let is_over = |last: &Entry| Night::is_over(last.time, time);
        self.last()
            .map_or(Night(1), |last| if is_over(last) { last.night.next() } else { last.night })
    }

    pub fn night_names(&self) -> &BTreeMap<Night, String> {
        &self.names
    }

    /// An empty name takes the name away.
    pub fn name_night(&mut self, night: Night, name: &str) {
        let names = Arc::make_mut(&mut self.names);
        names.insert(night, name.into());
        names.retain(|_, name| !name.is_empty());
    }

    /// `Night 3`, or `Night 3: The Drowned Keep`.
    pub fn title(&self, night: Night) -> String {
        let name = self.names.get(&night).map(|name| format!(": {name}"));
        format!("Night {night}{}", name.unwrap_or_default())
    }

    fn tally(&mut self, changes: impl Iterator<Item = Change>) {
        let totals = Arc::make_mut(&mut self.totals);
        changes.for_each(|change| change.add_to(totals));
    }

    pub fn push(&mut self, entry: Entry) {
        self.tally(entry.changes.iter().cloned());
        self.level = entry.level.or(self.level);
        self.entries.push_back_mut(entry);
    }

    pub(super) fn revise(&mut self, index: usize, change: impl FnOnce(&mut Entry)) -> Option<()> {
        let mut entry = self.get(index)?.clone();
        self.tally(entry.changes.iter().map(Change::reversed));
        change(&mut entry);
        self.tally(entry.changes.iter().cloned());
        self.entries.set_mut(index, entry).then_some(())
    }

    pub(super) fn replace_last(&mut self, entry: Entry) {
        self.level = entry.level.or(self.level);
        self.revise(self.len().saturating_sub(1), |last| *last = entry);
    }

    pub(super) fn rename(&mut self, old: &Name, new: &Name) {
        for index in 0..self.len() {
            let renamed = self.get(index).and_then(|entry| entry.renamed(old, new));
            renamed.and_then(|renamed| self.revise(index, |entry| *entry = renamed));
        }
    }
}
