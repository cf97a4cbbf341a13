//! Keeping a campaign's unsaved edits from a crash, and taking back those that an earlier launch left.

use std::io;
use std::time::Instant;

use jiff::Timestamp;

use super::history::Base;
use super::{Campaign, Undo};
use crate::model::{Edit, Party, Refusal, Replacement, Versions, merge};
use crate::store::{PartyFile, SavedParty};

/// How edits that an earlier launch did not save stand to the party's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recoverable {
    /// It is as it was when they were made.
    Plain,
    /// It has changed since, and both can be kept.
    Joinable,
    /// It has changed since, in a way that cannot be joined with them.
    Clashes,
    /// They are to a party of this name that never had a file.
    OtherParty(String),
}

/// The recovered party, with what has been saved since its edits were made.
fn joined(
    mine: &Party,
    base: Option<&SavedParty>,
    theirs: &Party,
    now: Timestamp,
) -> Option<Party> {
    let base = &base?.party;
    // A kill just after a save leaves edits that the file has already, and those must not count twice.
    let is_saved =
        |line| theirs.ledger.lines().skip(base.ledger.count_lines()).any(|other| other == line);
    let has_any_saved = mine.ledger.lines().skip(base.ledger.count_lines()).any(is_saved);
    merge(Versions { base, mine, theirs }, now).ok().filter(|_| !has_any_saved)
}

impl<B> Campaign<B> {
    /// Looks for edits to this party that a Packmule no longer running left, and keeps them on offer.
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

    /// The same for a party that never had a file, and so has no launch of its own to be offered at.
    pub fn find_other_recoverable(&mut self) -> Option<Recoverable> {
        Some(Recoverable::OtherParty(
            self.recovery_writer.find_leftover(None, None)?.party.name.clone(),
        ))
    }

    pub fn discard_recoverable(&mut self) {
        self.recovery_writer.discard_leftover();
    }

    /// Takes the edits that are on offer, as an undo step. If they clash with the file, a save will ask.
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

    /// Has the recovery file written soon if anything is unsaved, and removed if nothing is.
    pub fn schedule_recovery_file(&mut self) {
        if self.is_modified() {
            self.recovery_writer.schedule(self.revision())
        } else {
            self.remove_recovery_file()
        }
    }

    /// Nothing is unsaved, or the user does not want it.
    pub fn remove_recovery_file(&mut self) {
        self.recovery_writer.discard();
    }

    /// When `tend_recovery` next has something to do.
    pub fn recovery_due(&self) -> Option<Instant> {
        self.recovery_writer.due()
    }

    /// Starts to write the recovery file if that is due at `now`, and tells of a write that has failed.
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
