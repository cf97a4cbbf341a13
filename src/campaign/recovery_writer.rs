//! Writing unsaved edits to a recovery file in the background, and finding those that an earlier
//! launch left.

use std::io;
use std::path::Path;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Revision;
use super::history::History;
use crate::model::Party;
use crate::store::{self, RecoveryFile, SavedParty, StateFolder, UnsavedEdits};

/// How long after an edit the recovery file is written. Any edits in between share that write.
const DELAY: Duration = Duration::from_millis(250);

pub struct RecoveryWriter {
    state: Option<StateFolder>,
    recovery: Option<RecoveryFile>,
    /// The thread that is writing, which holds the recovery file until it is done. A long ledger
    /// takes longer to write than a key press may wait.
    thread: Option<JoinHandle<(RecoveryFile, io::Result<()>)>>,
    /// The revision that the recovery file has, and when it is next to be written.
    written: Option<Revision>,
    due: Option<Instant>,
    /// An earlier launch's unsaved edits, while the user decides what to do with them.
    leftover: Option<UnsavedEdits>,
}

impl RecoveryWriter {
    pub fn new(state: Option<StateFolder>) -> Self {
        Self { state, recovery: None, thread: None, written: None, due: None, leftover: None }
    }

    /// Finds unsaved edits to this file that differ from `saved`, and holds them until they are
    /// adopted or discarded.
    pub fn find_leftover(
        &mut self,
        file: Option<&Path>,
        saved: Option<&Party>,
    ) -> Option<&UnsavedEdits> {
        let leftover = UnsavedEdits::find(self.state.as_ref()?, file)?;
        if saved.is_some_and(|saved| store::to_ron(saved) == store::to_ron(&leftover.party)) {
            leftover.recovery.discard();
            return None;
        }
        Some(self.leftover.insert(leftover))
    }

    pub fn discard_leftover(&mut self) {
        self.leftover.take().into_iter().for_each(|leftover| leftover.recovery.discard());
    }

    /// Takes over the recovery file that was found. Returns its party, and the saved party that it
    /// was edited from.
    pub fn adopt_leftover(&mut self) -> Option<(Party, Option<SavedParty>)> {
        let UnsavedEdits { party, base, recovery } = self.leftover.take()?;
        self.discard();
        self.recovery = Some(recovery);
        Some((party, base))
    }

    /// Removes the recovery file, because nothing is unsaved or the user does not want it.
    pub fn discard(&mut self) {
        let _ = self.finish();
        self.written = None;
        self.due = None;
        self.recovery.take().into_iter().for_each(RecoveryFile::discard);
    }

    /// Schedules a write, because this revision is unsaved.
    pub fn schedule(&mut self, revision: Revision) {
        if self.state.is_some() && self.written != Some(revision) {
            self.due.get_or_insert_with(|| Instant::now() + DELAY);
        }
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Starts a write if one is due at `now`. Returns the error of any earlier write that failed.
    pub fn write_if_due<B: Clone>(
        &mut self,
        now: Instant,
        file: Option<&Path>,
        history: &History<B>,
    ) -> io::Result<()> {
        let is_due = self.due.is_some_and(|due| due <= now);
        if self.thread.as_ref().is_some_and(|writer| !writer.is_finished()) {
            self.due = self.due.map(|due| if is_due { now + DELAY } else { due });
            return Ok(());
        }
        self.finish().and(if is_due { self.write(file, history) } else { Ok(()) })
    }

    /// Starts to write the party, if it has edits that the recovery file lacks.
    pub fn write<B: Clone>(&mut self, file: Option<&Path>, history: &History<B>) -> io::Result<()> {
        let last = self.finish();
        let (Some(state), Some(_)) = (&self.state, self.due.take()) else { return last };
        self.written = Some(history.current().revision);
        let recovery = self.recovery.take().map_or_else(|| RecoveryFile::begin(state, file), Ok)?;
        let party = history.current().party.clone();
        let digest = history.base().digest;
        let base = history.base().party.clone().map(|party| SavedParty { party, digest });
        self.thread = Some(std::thread::Builder::new().spawn(move || {
            let written = recovery.write(&party, base.as_ref());
            (recovery, written)
        })?);
        Ok(())
    }

    /// Waits for the write that is under way.
    pub fn finish(&mut self) -> io::Result<()> {
        let Some(Ok((recovery, written))) = self.thread.take().map(JoinHandle::join) else {
            return Ok(());
        };
        self.recovery = Some(recovery);
        written
    }
}

impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
