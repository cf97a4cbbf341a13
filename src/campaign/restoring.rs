//! A party's file and its backups, for when the file may not open at all.

use std::path::Path;

use super::saving::write_page;
use super::{COMMAND_PATIENCE, Surroundings};
use crate::model::{Loads, Party, Refusal, reconcile};
use crate::store::{Backup, PartyFile, SaveError, Terms, Turn};

pub struct BackedUpFile {
    file: PartyFile,
    turn: Option<Turn>,
    surroundings: Surroundings,
}

impl BackedUpFile {
    pub fn at(path: &Path, surroundings: &Surroundings) -> Self {
        Self {
            file: PartyFile::new(path, surroundings.state.as_ref()),
            turn: None,
            surroundings: surroundings.clone(),
        }
    }

    /// So that no other writer changes the file or its backups while one is chosen.
    pub fn wait_for_turn(&mut self) -> Result<(), SaveError> {
        self.turn = Some(Turn::wait(self.file.path(), COMMAND_PATIENCE)?);
        Ok(())
    }

    /// The newest first.
    pub fn backups(&self) -> Vec<Backup> {
        self.file.backups()
    }

    pub fn party(&mut self) -> Result<Party, Refusal> {
        self.file.read()
    }

    /// Puts the backup in the file's place. `party` is the backup's. Returns what failed beside that.
    pub fn restore(mut self, backup: &Backup, mut party: Party) -> Result<Vec<String>, SaveError> {
        let turn =
            &self.turn.take().map_or_else(|| Turn::wait(self.file.path(), COMMAND_PATIENCE), Ok)?;
        let now = (self.surroundings.now)();
        let kept = self.file.restore(backup, Terms { turn, now, overwrite: true })?;
        let loads = Loads::of(&party);
        reconcile(&mut party, &loads, now);
        Ok([kept, write_page(&party, &self.file, &self.surroundings)]
            .into_iter()
            .filter_map(Result::err)
            .collect())
    }
}
