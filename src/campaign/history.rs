//! The current party, the commit that every change to it goes through, and undo.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use jiff::Timestamp;

use super::UnsavedChanges;
use crate::model::{
    Event, Loads, Outcome, OwnerChange, Party, Refusal, Replacement, Story, Versions, merge, post,
    reconcile,
};
use crate::store::{Digest, SavedParty};

/// The oldest undo steps are forgotten once the snapshots hold this many stacks and holders that
/// they do not share.
const MOST_REMEMBERED: usize = 400_000;
/// An undo step is forgotten once players have made this many edits since.
const MOST_PLAYERS_STEPS: usize = 50;
/// An undo step is forgotten once other writers have saved this many times since it was made.
const MOST_MISSED: usize = 20;

/// Identifies one state of the party, so that undoing back to the saved state counts as "not
/// modified".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

/// One state of the party. It shares every unchanged holder with the snapshots before and after it.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub party: Party,
    pub loads: Loads,
    pub revision: Revision,
}

/// The content of the file that the current party was edited from.
#[derive(Clone)]
pub(super) struct Base {
    /// The party in the file. It is `None` if that is not known, as for some recovered edits.
    pub party: Option<Party>,
    /// The file's digest, or `None` if there was no file.
    pub digest: Option<Digest>,
    /// The revision that equals the file, if there is one.
    revision: Option<Revision>,
}

impl Base {
    pub const UNKNOWN: Self = Self { party: None, digest: None, revision: None };
}

/// What another writer did to the file.
struct OutsideChange {
    before: Party,
    after: Party,
}

#[derive(Clone)]
struct UndoStep<B> {
    /// The state on the other side of the step, and where the user was there.
    other: Snapshot,
    bookmark: B,
    /// The base of that state, if it differs from the base on this side of the step.
    base: Option<Base>,
    /// What other writers have done since, which that state lacks.
    missed: Vec<Arc<OutsideChange>>,
    events: Vec<Event>,
    weight: usize,
}

impl<B> UndoStep<B> {
    fn is_a_players(&self) -> bool {
        Event::phone_of(&self.events).is_some()
    }
}

/// The nearest step is last. Steps are shared, so that a checkpoint is cheap.
type UndoSteps<B> = VecDeque<Arc<UndoStep<B>>>;

/// A campaign's party and undo history at one moment. Going back to it leaves no trace of what was
/// done since, not even something to redo.
pub struct Checkpoint<B> {
    current: Snapshot,
    base: Base,
    past: UndoSteps<B>,
    future: UndoSteps<B>,
    unsaved: UnsavedChanges,
}

impl<B> Checkpoint<B> {
    pub fn revision(&self) -> Revision {
        self.current.revision
    }
}

/// How a commit is undone.
pub enum Undo<B> {
    /// By itself, returning the user to this bookmark.
    Alone(B),
    /// Together with the commit before it.
    WithLast,
    /// Never, because nobody is there to ask for it. Earlier steps are forgotten too.
    Never,
}

pub(super) struct History<B> {
    current: Snapshot,
    base: Base,
    past: UndoSteps<B>,
    future: UndoSteps<B>,
    unsaved: UnsavedChanges,
    revisions: u64,
}

/// Corrects the ledger to match the gear. Returns the loads and the corrections.
fn reconciled_loads(party: &mut Party, time: Timestamp) -> (Loads, Vec<OwnerChange>) {
    let loads = Loads::of(party);
    let corrections = reconcile(party, &loads, time);
    (loads.updated_for(party), corrections)
}

impl<B: Clone> History<B> {
    pub fn new(
        SavedParty { mut party, digest }: SavedParty,
        time: Timestamp,
    ) -> (Self, Vec<OwnerChange>) {
        let (loads, corrections) = reconciled_loads(&mut party, time);
        let base = Base { party: Some(party.clone()), digest, revision: Some(Revision(0)) };
        let now = Snapshot { party, loads, revision: Revision(0) };
        (
            Self {
                current: now,
                base,
                past: VecDeque::new(),
                future: VecDeque::new(),
                unsaved: UnsavedChanges::default(),
                revisions: 0,
            },
            corrections,
        )
    }

    pub fn current(&self) -> &Snapshot {
        &self.current
    }

    pub fn base(&self) -> &Base {
        &self.base
    }

    fn snapshot(&mut self, party: Party, loads: Loads) -> Snapshot {
        self.revisions += 1;
        Snapshot { party, loads, revision: Revision(self.revisions) }
    }

    /// Makes `next` the current state, and returns the previous one.
    fn go_to(&mut self, next: Snapshot) -> Snapshot {
        std::mem::replace(&mut self.current, next)
    }

    /// Makes the outcome the current party, and writes its ledger entry. The outcome must come from
    /// an edit to the current party.
    pub fn commit(&mut self, outcome: &Outcome, undo: Undo<B>, time: Timestamp) {
        let mut party = outcome.party.clone();
        let mut loads = outcome.loads.clone();
        // A replacement party brings its own ledger.
        let is_whole = |event: &Event| matches!(event, Event::Replaced(_));
        match (&undo, self.past.back().map(Arc::as_ref)) {
            _ if outcome.events.iter().any(is_whole) => {
                loads = reconciled_loads(&mut party, time).0
            }
            // One undo step has one entry, so the last entry is written again to cover both
            // commits.
            (Undo::WithLast, Some(UndoStep { other, events, missed, .. })) if missed.is_empty() => {
                party.ledger = other.party.ledger.clone();
                post(&other.party, &mut party, &loads, events, time);
            }
            _ => post(&self.current.party, &mut party, &loads, &outcome.events, time),
        }
        let next = self.snapshot(party, loads);
        let other = self.go_to(next);
        self.future.clear();
        match undo {
            Undo::Alone(bookmark) => self.remember(other, bookmark, None, outcome.events.clone()),
            Undo::WithLast => {}
            Undo::Never => self.past.clear(),
        }
    }

    /// Replaces the current party and its base, as an undo step. Returns the corrections that its
    /// ledger needed.
    pub fn replace_party(
        &mut self,
        mut party: Party,
        base: Base,
        origin: Replacement,
        bookmark: B,
        time: Timestamp,
    ) -> Vec<OwnerChange> {
        let (loads, corrections) = reconciled_loads(&mut party, time);
        let next = self.snapshot(party, loads);
        let other = self.go_to(next);
        let old_base = std::mem::replace(&mut self.base, base);
        self.future.clear();
        self.remember(other, bookmark, Some(old_base), vec![Event::Replaced(origin)]);
        corrections
    }

    fn remember(&mut self, other: Snapshot, bookmark: B, base: Option<Base>, events: Vec<Event>) {
        let shared: HashSet<_> = self.current.party.holders.iter().map(Arc::as_ptr).collect();
        let unshared =
            other.party.holders.iter().filter(|&holder| !shared.contains(&Arc::as_ptr(holder)));
        let weight =
            shared.len() + 1 + unshared.map(|holder| holder.all_stacks().count()).sum::<usize>();
        let story = Story { events: &events, before: &other.party, after: &self.current.party };
        self.unsaved.made(story.past_tense());
        let step = UndoStep { other, bookmark, base, missed: Vec::new(), events, weight };
        self.past.push_back(Arc::new(step));
        let mut remembered: usize = self.past.iter().map(|step| step.weight).sum();
        while remembered > MOST_REMEMBERED && self.past.len() > 1 {
            remembered -= self.past.pop_front().map_or(0, |step| step.weight);
        }
        let players = self.past.iter().enumerate().rev().filter(|(_, step)| step.is_a_players());
        let too_old = players.map(|(index, _)| index).nth(MOST_PLAYERS_STEPS);
        self.past.drain(..too_old.map_or(0, |last| last + 1));
    }

    /// Merges the current party with `theirs`, which another writer has saved.
    pub fn joined_with(&self, theirs: &Party, time: Timestamp) -> Result<Party, Refusal> {
        let base = self
            .base
            .party
            .as_ref()
            .ok_or_else(|| Refusal::new("what your edits were made to is not known"))?;
        merge(Versions { base, mine: &self.current.party, theirs }, time)
    }

    /// Merges in what another writer has saved. This is not an undo step: each existing step gets
    /// the same merge when undo or redo reaches it. Returns the corrections that the other writer's
    /// ledger needed.
    pub fn merge_outside_change(
        &mut self,
        SavedParty { party: mut theirs, digest }: SavedParty,
        time: Timestamp,
    ) -> Result<Vec<OwnerChange>, Refusal> {
        if let Some(base) = &self.base.party {
            theirs.ledger.share_memory_with(&base.ledger);
        }
        let (loads, corrections) = reconciled_loads(&mut theirs, time);
        let has_edits = self.has_edits();
        let next = if has_edits {
            let mut both = self.joined_with(&theirs, time)?;
            let loads = reconciled_loads(&mut both, time).0;
            self.snapshot(both, loads)
        } else {
            self.snapshot(theirs.clone(), loads)
        };
        let base = Base {
            party: Some(theirs.clone()),
            digest,
            revision: (!has_edits).then_some(next.revision),
        };
        self.go_to(next);
        if let Some(before) = std::mem::replace(&mut self.base, base).party {
            let outside = Arc::new(OutsideChange { before, after: theirs });
            for steps in [&mut self.past, &mut self.future] {
                let on_this_base = steps.iter_mut().rev().take_while(|step| step.base.is_none());
                on_this_base.for_each(|step| Arc::make_mut(step).missed.push(outside.clone()));
                let too_old = steps.iter().rposition(|step| step.missed.len() > MOST_MISSED);
                steps.drain(..too_old.map_or(0, |last| last + 1));
            }
        }
        Ok(corrections)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn was_last_step_a_players(&self) -> bool {
        self.past.back().is_some_and(|step| step.is_a_players())
    }

    /// Merges into the step's state what other writers have done since.
    fn catch_up(&mut self, step: &mut UndoStep<B>, time: Timestamp) -> Result<(), Refusal> {
        if step.missed.is_empty() {
            return Ok(());
        }
        let mut party = step.other.party.clone();
        for outside in &step.missed {
            let parties = Versions { base: &outside.before, mine: &party, theirs: &outside.after };
            party = merge(parties, time).map_err(|refusal| {
                format!("that would undo another writer's work too: {refusal}")
            })?;
        }
        let loads = reconciled_loads(&mut party, time).0;
        step.other = self.snapshot(party, loads);
        step.missed.clear();
        Ok(())
    }

    fn steps(&mut self, is_past: bool) -> &mut UndoSteps<B> {
        if is_past { &mut self.past } else { &mut self.future }
    }

    /// Undoes or redoes the nearest step, and moves it to the opposite list.
    fn undo_or_redo(
        &mut self,
        is_undo: bool,
        bookmark: &mut B,
        time: Timestamp,
    ) -> Result<(), Refusal> {
        let nothing = || format!("there is nothing to {}", if is_undo { "undo" } else { "redo" });
        let mut step = Arc::unwrap_or_clone(self.steps(is_undo).pop_back().ok_or_else(nothing)?);
        let caught_up = self.catch_up(&mut step, time);
        if caught_up.is_ok() {
            step.other = self.go_to(step.other);
            std::mem::swap(bookmark, &mut step.bookmark);
            step.base.iter_mut().for_each(|base| std::mem::swap(base, &mut self.base));
        }
        self.steps(is_undo != caught_up.is_ok()).push_back(Arc::new(step));
        caught_up
    }

    /// Returns a sentence about what was undone.
    pub fn undo(&mut self, bookmark: &mut B, time: Timestamp) -> Result<String, Refusal> {
        self.undo_or_redo(true, bookmark, time)?;
        let UndoStep { other, events, .. } = &**self.future.back().ok_or_else(Refusal::gone)?;
        let story = Story { events, before: &self.current.party, after: &other.party }.past_tense();
        self.unsaved.undone(story.clone());
        Ok(story)
    }

    pub fn redo(&mut self, bookmark: &mut B, time: Timestamp) -> Result<String, Refusal> {
        self.undo_or_redo(false, bookmark, time)?;
        let UndoStep { other, events, .. } = &**self.past.back().ok_or_else(Refusal::gone)?;
        let story = Story { events, before: &other.party, after: &self.current.party }.past_tense();
        self.unsaved.redone(story.clone());
        Ok(story)
    }

    pub fn checkpoint(&self) -> Checkpoint<B> {
        Checkpoint {
            current: self.current.clone(),
            base: self.base.clone(),
            past: self.past.clone(),
            future: self.future.clone(),
            unsaved: self.unsaved.clone(),
        }
    }

    pub fn rewind(&mut self, Checkpoint { current, base, past, future, unsaved }: &Checkpoint<B>) {
        self.go_to(current.clone());
        self.base = base.clone();
        self.past = past.clone();
        self.future = future.clone();
        self.unsaved = unsaved.clone();
    }

    pub fn unsaved(&self) -> &UnsavedChanges {
        &self.unsaved
    }

    pub fn has_edits(&self) -> bool {
        self.base.revision != Some(self.current.revision)
    }

    /// Records that the current party has been saved, and that the file now has this digest.
    pub fn mark_saved(&mut self, digest: Option<Digest>) {
        self.base = Base {
            party: Some(self.current.party.clone()),
            digest,
            revision: Some(self.current.revision),
        };
        self.unsaved = UnsavedChanges::default();
    }
}
