//! One open party, and all who write to it: what is allowed, fees, loans, who pays, undo, turns, saving,
//! recovery, merging and the players' page.
//!
//! ```text
//! key or command -> Request -> Campaign -> Party::apply -> Outcome -> commit -> view
//! ```
//!
//! The terminal UI and the commands are fronts on this. It needs no terminal.

mod bills;
mod history;
mod players;
mod recovery;
mod request;
mod restoring;
mod safeguard;
mod saving;
mod stale;

use std::path::Path;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

pub use bills::{Loans, Payers, common_payer, fee_payer, payer_at, present_members, purse_at};
pub use history::{Revision, Undo};
pub use recovery::Recoverable;
pub use request::{Asker, Declined, Done, Request};
pub use restoring::BackedUpFile;
pub use saving::{Conflict, FileNews, IfChanged, NotSaved, Saved};

use crate::model::{
    Edit, Loads, Outcome, OwnerChange, Party, Refusal, Story, Worth, describe_changes,
};
use crate::store::{PartyFile, SavedParty, StateFolder, WriteLock};
use history::History;
use safeguard::RecoveryWriter;

/// How long a command waits for other writers.
const COMMAND_WAIT: Duration = Duration::from_secs(60);

/// What a campaign needs of the world outside.
#[derive(Clone)]
pub struct Environment {
    /// Where backups and unsaved edits are kept. With `None` they are not.
    pub state: Option<StateFolder>,
    pub now: fn() -> Timestamp,
    /// Where the dates on the players' page are for.
    pub zone: fn() -> TimeZone,
}

impl Environment {
    pub fn of_user() -> Self {
        Self { state: StateFolder::of_user(), now: Timestamp::now, zone: TimeZone::system }
    }
}

/// `B` is a bookmark: whatever says where the user is, for undo to take them back there.
pub struct Campaign<B = ()> {
    history: History<B>,
    file: Option<PartyFile>,
    /// A command's, which it has from before it reads until it ends.
    lock: Option<WriteLock>,
    /// Something else has changed or lost the file since it was read.
    is_file_changed: bool,
    /// What the ledger lacked to add up to the gear, when the file was last read.
    corrections: Vec<OwnerChange>,
    recovery_writer: RecoveryWriter,
    environment: Environment,
}

impl<B> Campaign<B> {
    /// The ledger is brought up to date as of `time`, which alone leaves nothing to save.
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
        let safeguard = RecoveryWriter::new(environment.state.clone());
        Self {
            history,
            file,
            lock: None,
            is_file_changed: false,
            corrections,
            recovery_writer: safeguard,
            environment: environment.clone(),
        }
    }

    /// A party that has no file.
    pub fn new(party: Party, environment: &Environment) -> Self {
        Self::start(party, None, (environment.now)(), environment)
    }

    /// A party whose file is not there yet.
    pub fn new_at(path: &Path, party: Party, environment: &Environment) -> Self {
        let file = PartyFile::new(path, environment.state.as_ref());
        Self::start(party, Some(file), (environment.now)(), environment)
    }

    pub fn open(path: &Path, environment: &Environment) -> Result<Self, Refusal> {
        let (file, party) = PartyFile::open(path, environment.state.as_ref())?;
        Ok(Self::start(party, Some(file), (environment.now)(), environment))
    }

    /// Only to be read. What its ledger lacks is dated as the file is, so that reading twice gives the same.
    pub fn read(path: &Path, environment: &Environment) -> Result<Self, Refusal> {
        let (file, party) = PartyFile::open(path, environment.state.as_ref())?;
        let time = file.modified().and_then(|time| Timestamp::try_from(time).ok());
        Ok(Self::start(party, Some(file), time.unwrap_or_else(environment.now), environment))
    }

    /// Waits for its turn among the file's writers, and only then calls `open`, so that it starts from all
    /// that the last of them did. It keeps the turn until it is dropped.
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

    /// `None` while the party has no file.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(PartyFile::path)
    }

    /// Whether it has edits of its own that are not saved.
    pub fn has_edits(&self) -> bool {
        self.history.has_edits()
    }

    /// Whether its file lacks it, for its own edits or for someone else's.
    pub fn is_modified(&self) -> bool {
        self.has_edits() || self.is_file_changed
    }

    /// Says whose gear did not match the ledger when the file was read, and by how much. A hand edit does
    /// that, and so does a merge that kept only one of two changes.
    pub fn describe_corrections(&self) -> Option<String> {
        let changes = Some(describe_changes(&self.corrections, self.party()))
            .filter(|text| !text.is_empty())?;
        Some(format!("the file's gear does not match its ledger, which is corrected by: {changes}"))
    }

    /// What the edit would do, whoever may or may not ask for it. Nothing changes.
    pub fn preview(&self, edit: &Edit) -> Result<Outcome, Refusal> {
        self.party().apply(self.loads(), edit)
    }

    /// The only way that an edit changes the party.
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

    /// A request from whoever keeps the books, who has seen the party as it is now.
    pub fn request(&self, edit: Edit) -> Request {
        Request::new(Asker::Keeper, self.revision(), edit)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Takes back the last edit that was made here, and keeps what other writers have done since. It
    /// restores the bookmark too, and tells what was undone.
    pub fn undo(&mut self, bookmark: &mut B) -> Result<String, Refusal> {
        let story = self.history.undo(bookmark, (self.environment.now)()).map(Story::past_tense);
        self.follow_base();
        story
    }

    pub fn redo(&mut self, bookmark: &mut B) -> Result<String, Refusal> {
        let story = self.history.redo(bookmark, (self.environment.now)()).map(Story::past_tense);
        self.follow_base();
        story
    }

    /// If the party now follows from another content of the file, a save must not replace this one unasked.
    fn follow_base(&mut self) {
        let digest = self.history.base().digest;
        if let Some(file) = self.file.as_mut().filter(|file| file.digest() != digest) {
            file.expect_digest(digest);
            self.is_file_changed = !file.is_unchanged();
        }
    }
}
