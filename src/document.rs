//! The party in hand, the one commit that every change to it goes through, and undo.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use jiff::Timestamp;

use crate::model::{Edit, Event, Loads, Outcome, Party, Refusal, Story, post, reconcile};

/// The oldest changes are forgotten once the snapshots hold this many stacks and holders of their own.
const MOST_REMEMBERED: usize = 400_000;

/// It shares with its neighbours every holder that did not change.
struct Snapshot {
    party: Party,
    loads: Loads,
    revision: u64,
}

struct Change<B> {
    /// The state on the other side of the change, and where the user was there.
    other: Snapshot,
    bookmark: B,
    events: Vec<Event>,
    weight: usize,
}

/// How a commit is taken back.
pub enum Undo<B> {
    /// By itself, returning the user to this bookmark.
    Alone(B),
    /// Together with the commit before it.
    WithLast,
}

/// `B` is a bookmark: whatever says where the user is.
pub struct Document<B = ()> {
    now: Snapshot,
    past: VecDeque<Change<B>>,
    future: Vec<Change<B>>,
    revisions: u64,
    /// What was last read from the party's file or written to it, and its revision if it has one here.
    filed: (Party, Option<u64>),
    /// The file has since been changed or lost.
    is_stale: bool,
}

impl<B> Document<B> {
    /// The ledger is brought up to date as of `time`, which alone leaves nothing to save.
    pub fn new(mut party: Party, time: Timestamp) -> Self {
        let loads = Loads::of(&party);
        reconcile(&mut party, &loads, time);
        let (filed, (past, future)) = ((party.clone(), Some(0)), Default::default());
        let now = Snapshot { party, loads, revision: 0 };
        Self { now, past, future, revisions: 0, filed, is_stale: false }
    }

    pub fn party(&self) -> &Party {
        &self.now.party
    }

    pub fn loads(&self) -> &Loads {
        &self.now.loads
    }

    /// What the edit would do. Nothing changes until that is committed.
    pub fn preview(&self, edit: &Edit) -> Result<Outcome, Refusal> {
        self.party().apply(self.loads(), edit)
    }

    /// The only way that the party changes, and so where the ledger is written. `outcome` is of an
    /// edit to the party as it is now.
    pub fn commit(&mut self, outcome: Outcome, undo: Undo<B>, time: Timestamp) {
        let Outcome { mut party, loads, events, .. } = outcome;
        match (&undo, self.past.back()) {
            // One undo step has one entry, so the last is written again.
            (Undo::WithLast, Some(Change { other, events, .. })) => {
                party.ledger = other.party.ledger.clone();
                post(&other.party, &mut party, &loads, events, time);
            }
            _ => post(self.party(), &mut party, &loads, &events, time),
        }
        self.revisions += 1;
        self.future.clear();
        let now = Snapshot { party, loads, revision: self.revisions };
        let other = std::mem::replace(&mut self.now, now);
        if let Undo::Alone(bookmark) = undo {
            self.remember(other, bookmark, events);
        }
    }

    fn remember(&mut self, other: Snapshot, bookmark: B, events: Vec<Event>) {
        let shared: HashSet<_> = self.party().holders.iter().map(Arc::as_ptr).collect();
        let own = other.party.holders.iter().filter(|&h| !shared.contains(&Arc::as_ptr(h)));
        let weight = shared.len() + 1 + own.map(|holder| holder.stacks().count()).sum::<usize>();
        self.past.push_back(Change { other, bookmark, events, weight });
        let mut remembered: usize = self.past.iter().map(|change| change.weight).sum();
        while remembered > MOST_REMEMBERED && self.past.len() > 1 {
            remembered -= self.past.pop_front().map_or(0, |change| change.weight);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    fn cross(&mut self, mut change: Change<B>, bookmark: &mut B) -> Change<B> {
        std::mem::swap(&mut self.now, &mut change.other);
        std::mem::swap(bookmark, &mut change.bookmark);
        change
    }

    /// Restores the bookmark too, and gives the story of what was undone.
    pub fn undo(&mut self, bookmark: &mut B) -> Option<Story<'_>> {
        let change = self.past.pop_back()?;
        let change = self.cross(change, bookmark);
        self.future.push(change);
        let Change { other, events, .. } = self.future.last()?;
        Some(Story { events, before: self.party(), after: &other.party })
    }

    pub fn redo(&mut self, bookmark: &mut B) -> Option<Story<'_>> {
        let change = self.future.pop()?;
        let change = self.cross(change, bookmark);
        self.past.push_back(change);
        let Change { other, events, .. } = self.past.back()?;
        Some(Story { events, before: &other.party, after: self.party() })
    }

    /// Tells one state from every other, so that undoing back to the saved one is "not modified".
    pub fn revision(&self) -> u64 {
        self.now.revision
    }

    pub fn has_edits(&self) -> bool {
        self.filed.1 != Some(self.revision())
    }

    /// Whether its file lacks it, for its own edits or for someone else's.
    pub fn is_modified(&self) -> bool {
        self.has_edits() || self.is_stale
    }

    /// The party as it was last read or saved.
    pub fn filed(&self) -> &Party {
        &self.filed.0
    }

    pub fn mark_saved(&mut self) {
        (self.filed, self.is_stale) = ((self.party().clone(), Some(self.revision())), false);
    }

    /// The file has been read again, and has this, which is none of the states here.
    pub fn mark_filed(&mut self, party: Party) {
        (self.filed, self.is_stale) = ((party, None), false);
    }

    /// Gives whether it was.
    pub fn mark_stale(&mut self, is_stale: bool) -> bool {
        std::mem::replace(&mut self.is_stale, is_stale)
    }
}
