//! One open party, and all who write to it: what is allowed, fees, loans, who pays, undo, turns, saving,
//! recovery, merging and the players' page.
//!
//! ```text
//! key, command or phone -> Request -> Campaign -> Party::apply -> Outcome -> commit -> view
//! ```
//!
//! The terminal UI, the commands and the phones are fronts on this. It needs no terminal.

mod bills;
mod history;
mod players;
mod recovery;
mod recovery_writer;
mod request;
mod restoring;
mod saving;
mod stale;
mod unsaved;

use std::path::Path;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

pub use bills::{Loans, Payers, common_payer, fee_payer, payer_at, present_members, purse_at};
pub use history::{Checkpoint, Revision, Undo};
pub use players::PlayersGear;
pub use recovery::Recoverable;
pub use request::{Asker, Declined, Done, Request, SeenParty};
pub use restoring::BackedUpFile;
pub use saving::{Conflict, FileNews, IfChanged, NotSaved, Saved};
pub use unsaved::UnsavedChanges;

use crate::model::{Edit, Loads, Outcome, OwnerChange, Party, Refusal, Worth, describe_changes};
use crate::store::{PartyFile, SavedParty, StateFolder, WriteLock};
use history::History;
use recovery_writer::RecoveryWriter;

/// How long a command waits for other writers.
const COMMAND_WAIT: Duration = Duration::from_secs(60);

/// What a campaign needs of the world outside.
#[derive(Clone)]
pub struct Environment {
    /// Where backups and unsaved edits are kept. With `None` they are not.
    pub state: Option<StateFolder>,
    pub now: fn() -> Timestamp,
    /// The time zone for the dates on the players' page.
    pub zone: fn() -> TimeZone,
}

impl Environment {
    pub fn of_user() -> Self {
        Self { state: StateFolder::of_user(), now: Timestamp::now, zone: TimeZone::system }
    }
}

/// An open party. `B` is a bookmark: whatever says where the user is, so that undo can take them
/// back there.
pub struct Campaign<B = ()> {
    history: History<B>,
    file: Option<PartyFile>,
    /// The write lock, if a command holds it. It is taken before the file is read and kept until
    /// the command ends.
    lock: Option<WriteLock>,
    /// Something else has changed or deleted the file since it was read.
    is_file_changed: bool,
    /// The corrections that the ledger needed when the file was last read.
    corrections: Vec<OwnerChange>,
    recovery_writer: RecoveryWriter,
    environment: Environment,
}

impl<B: Clone> Campaign<B> {
    /// Corrects the ledger as of `time`. That alone does not count as an unsaved edit.
    fn start(
        party: Party,
        file: Option<PartyFile>,
        time: Timestamp,
        environment: &Environment,
    ) -> Self {
        let (history, corrections) = History::new(
            SavedParty { party, digest: file.as_ref().and_then(PartyFile::digest) },
            time,
        );
        let recovery_writer = RecoveryWriter::new(environment.state.clone());
        Self {
            history,
            file,
            lock: None,
            is_file_changed: false,
            corrections,
            recovery_writer,
            environment: environment.clone(),
        }
    }

    /// Opens a party that has no file.
    pub fn new(party: Party, environment: &Environment) -> Self {
        Self::start(party, None, (environment.now)(), environment)
    }

    /// Opens a new party whose file will be at `path`.
    pub fn new_at(path: &Path, party: Party, environment: &Environment) -> Self {
        let file = PartyFile::new(path, environment.state.as_ref());
        Self::start(party, Some(file), (environment.now)(), environment)
    }

    pub fn open(path: &Path, environment: &Environment) -> Result<Self, Refusal> {
        let (file, party) = PartyFile::open(path, environment.state.as_ref())?;
        Ok(Self::start(party, Some(file), (environment.now)(), environment))
    }

    /// Opens a file only to read it. Any correction is dated as the file is, so that reading twice
    /// gives the same result.
    pub fn read(path: &Path, environment: &Environment) -> Result<Self, Refusal> {
        let (file, party) = PartyFile::open(path, environment.state.as_ref())?;
        let time = file.modified().and_then(|time| Timestamp::try_from(time).ok());
        Ok(Self::start(party, Some(file), time.unwrap_or_else(environment.now), environment))
    }

    /// Waits for the file's write lock and then calls `open`, so that the campaign starts from the
    /// last writer's work. The lock is held until the campaign is dropped.
    pub fn open_locked(
        path: &Path,
        open: impl FnOnce() -> Result<Self, Refusal>,
    ) -> Result<Self, Refusal> {
        let lock = WriteLock::wait(path, COMMAND_WAIT).map_err(|error| error.to_string())?;
        let mut campaign = open()?;
        campaign.lock = Some(lock);
        Ok(campaign)
    }

    pub fn party(&self) -> &Party {
        &self.history.current().party
    }

    pub fn loads(&self) -> &Loads {
        &self.history.current().loads
    }

    pub fn worth(&self) -> Worth {
        Worth::of(self.party(), self.loads())
    }

    pub fn revision(&self) -> Revision {
        self.history.current().revision
    }

    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    /// The party's file, or `None` if it has none yet.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(PartyFile::path)
    }

    /// Whether it has edits of its own that are not saved.
    pub fn has_edits(&self) -> bool {
        self.history.has_edits()
    }

    /// Whether the party differs from its file, because of its own edits or because the file has
    /// changed.
    pub fn is_modified(&self) -> bool {
        self.has_edits() || self.is_file_changed
    }

    /// Says whose gear did not match the ledger when the file was read, and by how much. A hand
    /// edit does that, and so does a merge that kept only one of two changes.
    pub fn describe_corrections(&self) -> Option<String> {
        let changes = Some(describe_changes(&self.corrections, self.party()))
            .filter(|text| !text.is_empty())?;
        Some(format!("the file's gear does not match its ledger, which is corrected by: {changes}"))
    }

    /// What the edit would do. It changes nothing, and does not check who may ask for it.
    pub fn preview(&self, edit: &Edit) -> Result<Outcome, Refusal> {
        self.party().apply(self.loads(), edit)
    }

    /// Checks a request and commits it. This is the only way that an edit changes the party.
    pub fn submit(&mut self, request: Request, undo: Undo<B>) -> Result<Done, Declined> {
        let outcome = request.review(&self.history)?;
        let before = self.history.current().clone();
        self.history.commit(&outcome, undo, (self.environment.now)());
        Ok(Done {
            before: before.party,
            loads_before: before.loads,
            after: self.party().clone(),
            outcome,
            edit: request.edit,
        })
    }

    /// A request from the keeper, who has seen the party as it is now.
    pub fn request(&self, edit: Edit) -> Request {
        Request::new(Asker::Keeper, self.seen_now(), edit)
    }

    pub fn seen_now(&self) -> SeenParty {
        SeenParty { revision: self.revision(), party: self.party().clone() }
    }

    /// Whether undo would take back a player's edit, which no edit of the keeper's may be joined to.
    pub fn was_last_edit_a_players(&self) -> bool {
        self.history.was_last_step_a_players()
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Undoes the last edit that was made here, keeping what other writers have done since. It
    /// restores the bookmark, and returns a sentence about what was undone.
    pub fn undo(&mut self, bookmark: &mut B) -> Result<String, Refusal> {
        let story = self.history.undo(bookmark, (self.environment.now)());
        self.follow_base();
        story
    }

    pub fn redo(&mut self, bookmark: &mut B) -> Result<String, Refusal> {
        let story = self.history.redo(bookmark, (self.environment.now)());
        self.follow_base();
        story
    }

    pub fn checkpoint(&self) -> Checkpoint<B> {
        self.history.checkpoint()
    }

    /// Goes back to the checkpoint, as if nothing had been done since.
    pub fn rewind(&mut self, checkpoint: &Checkpoint<B>) {
        self.history.rewind(checkpoint);
        self.follow_base();
    }

    pub fn unsaved_changes(&self) -> &UnsavedChanges {
        self.history.unsaved()
    }

    /// After undo or redo, the party may be based on an older content of the file. This makes the
    /// next save ask before it overwrites the newer one.
    fn follow_base(&mut self) {
        let digest = self.history.base().digest;
        if let Some(file) = self.file.as_mut().filter(|file| file.digest() != digest) {
            file.expect_digest(digest);
            self.is_file_changed = !file.is_unchanged();
        }
    }
}
