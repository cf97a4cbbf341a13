//! Undo and redo, as snapshots that share every holder that did not change.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::app::Cursor;
use crate::model::{Loads, Party};

/// The oldest steps are forgotten once the snapshots hold this many stacks and holders of their own.
const MOST_REMEMBERED: usize = 400_000;

pub struct Snapshot {
    pub party: Party,
    pub loads: Loads,
    /// Tells one state from every other, so that undoing back to the saved one is "not modified".
    pub revision: u64,
}

struct Step {
    /// The state on the other side of the step.
    other: Snapshot,
    /// Where the cursor was there.
    cursor: Cursor,
    said: String,
    weight: usize,
}

pub struct History {
    pub now: Snapshot,
    past: VecDeque<Step>,
    future: Vec<Step>,
    revisions: u64,
    saved: Option<u64>,
}

impl History {
    pub fn new(party: Party) -> Self {
        let now = Snapshot { loads: Loads::of(&party), party, revision: 0 };
        Self { now, past: VecDeque::new(), future: Vec::new(), revisions: 0, saved: Some(0) }
    }

    pub fn is_modified(&self) -> bool {
        self.saved != Some(self.now.revision)
    }

    pub fn mark_saved(&mut self) {
        self.saved = Some(self.now.revision);
    }

    /// No state here is what the file has any more.
    pub fn forget_saved(&mut self) {
        self.saved = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// Changes the party as part of the last step, and returns the state that it replaces.
    pub fn amend(&mut self, party: Party, loads: Loads) -> Snapshot {
        self.revisions += 1;
        self.future.clear();
        std::mem::replace(&mut self.now, Snapshot { party, loads, revision: self.revisions })
    }

    pub fn push(&mut self, party: Party, loads: Loads, cursor: Cursor, said: String) {
        let other = self.amend(party, loads);
        let shared: HashSet<_> = self.now.party.holders.iter().map(Arc::as_ptr).collect();
        let own =
            other.party.holders.iter().filter(|&holder| !shared.contains(&Arc::as_ptr(holder)));
        let weight = shared.len() + 1 + own.map(|holder| holder.stacks().count()).sum::<usize>();
        self.past.push_back(Step { other, cursor, said, weight });
        let mut remembered: usize = self.past.iter().map(|step| step.weight).sum();
        while remembered > MOST_REMEMBERED && self.past.len() > 1 {
            remembered -= self.past.pop_front().map_or(0, |step| step.weight);
        }
    }

    fn cross(&mut self, mut step: Step, cursor: &mut Cursor) -> Step {
        std::mem::swap(&mut self.now, &mut step.other);
        std::mem::swap(cursor, &mut step.cursor);
        step
    }

    /// Restores the cursor too, and returns what the step had said.
    pub fn undo(&mut self, cursor: &mut Cursor) -> Option<&str> {
        let step = self.past.pop_back()?;
        let step = self.cross(step, cursor);
        self.future.push(step);
        self.future.last().map(|step| step.said.as_str())
    }

    pub fn redo(&mut self, cursor: &mut Cursor) -> Option<&str> {
        let step = self.future.pop()?;
        let step = self.cross(step, cursor);
        self.past.push_back(step);
        self.past.back().map(|step| step.said.as_str())
    }
}
