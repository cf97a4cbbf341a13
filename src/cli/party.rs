//! How commands open a party, and how every one that changes it ends.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use color_eyre::eyre::{Result, eyre};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::document::{Document, Undo};
use crate::model::{Outcome, Party, Refusal};
use crate::report::page;
use crate::store::{Aftermath, Backup, PartyFile, SaveError, StateFolder, Terms, Turn};
use crate::text::printable;

/// How long a command waits for other writers.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn read(path: &Path) -> Result<Party, Refusal> {
    Ok(PartyFile::open(path, StateFolder::of_user().as_ref())?.1)
}

/// What its ledger lacks is dated as the file is, so that reading it twice gives the same.
pub fn read_with_books(path: &Path) -> Result<Document> {
    let (file, party) = PartyFile::open(path, StateFolder::of_user().as_ref())?;
    let time = file.modified().and_then(|time| Timestamp::try_from(time).ok());
    Ok(Document::new(party, time.unwrap_or_else(Timestamp::now)))
}

/// A party's file, for a command that may write it. One that will has its turn from before it reads,
/// so that it starts from all that the last writer did.
pub struct Desk {
    pub file: PartyFile,
    turn: Option<Turn>,
}

impl Desk {
    pub fn new(path: &Path, will_write: bool) -> Result<Self> {
        let turn = will_write.then(|| Turn::wait(path, PATIENCE)).transpose()?;
        Ok(Self { file: PartyFile::new(path, StateFolder::of_user().as_ref()), turn })
    }

    pub fn open(path: &Path, will_write: bool) -> Result<(Self, Document)> {
        let mut desk = Self::new(path, will_write)?;
        let party = desk.file.read_or_advise()?;
        Ok((desk, Document::new(party, Timestamp::now())))
    }

    pub fn commit(self, mut document: Document, outcome: Outcome) -> Result<()> {
        document.commit(outcome, Undo::Alone(()), Timestamp::now());
        self.write(document.party(), |file, terms| file.save(document.party(), terms))
    }

    /// `party` is the backup's.
    pub fn restore(self, backup: &Backup, party: &Party) -> Result<()> {
        self.write(party, |file, terms| file.restore(backup, terms))
    }

    fn write(
        mut self,
        party: &Party,
        write: impl FnOnce(&mut PartyFile, Terms<'_>) -> Result<Aftermath, SaveError>,
    ) -> Result<()> {
        let turn = self.turn.as_ref().ok_or_else(|| eyre!("the party was opened to be read"))?;
        let kept = write(&mut self.file, Terms { turn, now: Timestamp::now(), overwrite: false })?;
        let published = page::publish(party, &self.file, TimeZone::system());
        // The party is saved, so these are no failure of the command.
        for why in [kept, published].into_iter().filter_map(Result::err) {
            _ = writeln!(io::stderr(), "warning: {}", printable(&why));
        }
        Ok(())
    }
}
