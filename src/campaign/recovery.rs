//! Protecting unsaved edits from a crash, and recovering those that an earlier launch left.

use std::io;
use std::time::Instant;

use jiff::Timestamp;

use super::history::Base;
use super::{Campaign, Undo};
use crate::model::{Edit, Party, Refusal, Replacement, Versions, merge};
use crate::store::{PartyFile, SavedParty};

/// Whether the unsaved edits of an earlier launch still fit the party's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recoverable {
    /// The file has not changed since they were made.
    Plain,
    /// The file has changed, and both sets of changes can be kept.
    Joinable,
    /// The file has changed in a way that conflicts with them.
    Clashes,
    /// They belong to a party with this name that never had a file.
    OtherParty(String),
}

/// The recovered party, merged with what has been saved since its edits were made.
fn joined(
    mine: &Party,
    base: Option<&SavedParty>,
    theirs: &Party,
    now: Timestamp,
) -> Option<Party> {
    let base = &base?.party;
    // A kill just after a save leaves edits that the file has already, and those must not count
    // twice.
    let is_saved =
        |line| theirs.ledger.lines().skip(base.ledger.count_lines()).any(|other| other == line);
    let has_any_saved = mine.ledger.lines().skip(base.ledger.count_lines()).any(is_saved);
    merge(Versions { base, mine, theirs }, now).ok().filter(|_| !has_any_saved)
}

impl<B: Clone> Campaign<B> {
    /// Looks for unsaved edits to this party from a Packmule that is no longer running, and holds
    /// them ready for `recover`.
    pub fn find_recoverable(&mut self) -> Option<Recoverable> {
        let party = &self.history.current().party;
        let digest = self.history.base().digest;
        let leftover = self
            .recovery_writer
            .find_leftover(self.file.as_ref().map(PartyFile::path), Some(party))?;
        Some(match leftover.base.as_ref() {
            base if digest.is_none() || base.is_some_and(|base| base.digest == digest) => {
                Recoverable::Plain
            }
            base if joined(&leftover.party, base, party, (self.environment.now)()).is_some() => {
                Recoverable::Joinable
            }
            _ => Recoverable::Clashes,
        })
    }

    /// Like `find_recoverable`, for a party that never had a file and so cannot be opened by name.
    pub fn find_other_recoverable(&mut self) -> Option<Recoverable> {
        Some(Recoverable::OtherParty(
            self.recovery_writer.find_leftover(None, None)?.party.name.clone(),
        ))
    }

    pub fn discard_recoverable(&mut self) {
        self.recovery_writer.discard_leftover();
    }

    /// Applies the edits that were found, as an undo step. If they conflict with the file, the next
    /// save asks what to do.
    pub fn recover(&mut self, how: &Recoverable, bookmark: B) -> Result<(), Refusal> {
        let (party, base) = self.recovery_writer.adopt_leftover().ok_or_else(Refusal::gone)?;
        let now = (self.environment.now)();
        let party = match how {
            Recoverable::Plain => party,
            Recoverable::Joinable => {
                joined(&party, base.as_ref(), self.party(), now).ok_or_else(Refusal::gone)?
            }
            Recoverable::Clashes => {
                // With no base to join them by, no later save can count them twice.
                self.history.replace_party(
                    party,
                    Base::UNKNOWN,
                    Replacement::Recovery,
                    bookmark,
                    now,
                );
                self.follow_base();
                return Ok(());
            }
            Recoverable::OtherParty(_) => {
                let blank = Self::new(Party::default(), &self.environment);
                self.history = blank.history;
                self.file = None;
                self.corrections = Vec::new();
                party
            }
        };
        let request = self.request(Edit::Replace(party, Replacement::Recovery));
        self.submit(request, Undo::Alone(bookmark))
            .map(drop)
            .map_err(|error| error.to_string().into())
    }

    /// Schedules a write of the recovery file if anything is unsaved, and otherwise removes it.
    pub fn schedule_recovery_file(&mut self) {
        if self.is_modified() {
            self.recovery_writer.schedule(self.revision())
        } else {
            self.remove_recovery_file()
        }
    }

    /// Removes the recovery file, because nothing is unsaved or the user does not want it.
    pub fn remove_recovery_file(&mut self) {
        self.recovery_writer.discard();
    }

    /// When `write_recovery_if_due` next has something to do.
    pub fn recovery_due(&self) -> Option<Instant> {
        self.recovery_writer.due()
    }

    /// Starts writing the recovery file if that is due at `now`. Returns the error of any earlier
    /// write that failed.
    pub fn write_recovery_if_due(&mut self, now: Instant) -> io::Result<()> {
        self.recovery_writer.write_if_due(
            now,
            self.file.as_ref().map(PartyFile::path),
            &self.history,
        )
    }

    /// Writes any edits that the recovery file lacks, and waits until they are on the disk.
    pub fn write_recovery(&mut self) -> io::Result<()> {
        self.recovery_writer.write(self.file.as_ref().map(PartyFile::path), &self.history)?;
        self.recovery_writer.finish()
    }
}
