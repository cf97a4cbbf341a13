//! Restoring a backup without opening the party's file, which may be damaged or missing.

use std::path::Path;

use super::saving::write_page;
use super::{COMMAND_WAIT, Environment};
use crate::model::{Loads, Party, Refusal, reconcile};
use crate::store::{Backup, PartyFile, SaveError, SaveOptions, WriteLock};

pub struct BackedUpFile {
    file: PartyFile,
    lock: Option<WriteLock>,
    environment: Environment,
}

impl BackedUpFile {
    pub fn at(path: &Path, environment: &Environment) -> Self {
        Self {
            file: PartyFile::new(path, environment.state.as_ref()),
            lock: None,
            environment: environment.clone(),
        }
    }

    /// Takes the write lock, so that no other writer changes the file or its backups while one is
    /// being chosen.
    pub fn wait_for_lock(&mut self) -> Result<(), SaveError> {
        self.lock = Some(WriteLock::wait(self.file.path(), COMMAND_WAIT)?);
        Ok(())
    }

    /// The file's backups, the newest first.
    pub fn backups(&self) -> Vec<Backup> {
        self.file.backups()
    }

    pub fn party(&mut self) -> Result<Party, Refusal> {
        self.file.read()
    }

    /// Replaces the file with the backup. `party` is the party in that backup. Returns a warning
    /// for each side task that failed.
    pub fn restore(mut self, backup: &Backup, mut party: Party) -> Result<Vec<String>, SaveError> {
        let lock = &self
            .lock
            .take()
            .map_or_else(|| WriteLock::wait(self.file.path(), COMMAND_WAIT), Ok)?;
        let now = (self.environment.now)();
        let backed_up = self.file.restore(backup, SaveOptions { lock, now, overwrite: true })?;
        let loads = Loads::of(&party);
        reconcile(&mut party, &loads, now);
        Ok([backed_up, write_page(&party, &self.file, &self.environment)]
            .into_iter()
            .filter_map(Result::err)
            .collect())
    }
}
