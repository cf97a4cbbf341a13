//! A campaign and its file: saving, backups, and what other writers do to it.
//!
//! Whether the file has changed is judged by its content, and never by its time.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::history::Base;
use super::{COMMAND_WAIT, Campaign, Done, Environment, Undo};
use crate::model::{Audience, Edit, Party, Refusal, Replacement};
use crate::report::page;
use crate::store::{Backup, PartyFile, SaveError, SaveOptions, SavedParty, SideResult, WriteLock};

/// How long a save waits for another writer. It is short, since a user is waiting for the save.
const SAVE_WAIT: Duration = Duration::from_secs(5);

/// What a save does about a file that something else has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfChanged {
    Ask,
    Overwrite,
    KeepBoth,
}

#[derive(Debug)]
pub struct Saved {
    pub path: PathBuf,
    /// The side tasks that failed: writing the players' page, or keeping a backup.
    pub warnings: Vec<String>,
    /// Another writer's changes were merged into the party.
    pub kept_both: bool,
}

/// Whether a changed file can be merged with the unsaved edits.
#[derive(Debug)]
pub enum Conflict {
    Joinable,
    Clashes(Refusal),
    DoesNotOpen(Refusal),
}

#[derive(Debug, thiserror::Error)]
pub enum NotSaved {
    #[error("{} has changed on disk since it was read", .0.display())]
    Changed(PathBuf, Conflict),
    #[error(transparent)]
    Failed(SaveError),
    #[error("the party has no file yet")]
    NoFile,
}

/// What has been done to the file from outside.
pub enum FileNews {
    /// The party has taken in its changes, and has kept any unsaved edits.
    Reloaded,
    Conflict(Conflict),
    /// The file is gone, or no longer opens. What it had is now among the backups.
    Lost(Refusal),
    /// The file is back as it was last read or saved.
    Back,
}

/// Writes the players' page, if the party has one.
pub(super) fn write_page(party: &Party, file: &PartyFile, environment: &Environment) -> SideResult {
    let Some(name) = &party.page else { return Ok(()) };
    let text = page::render(party, Audience::Players, None, (environment.zone)());
    file.write_beside(name, &text, page::SIGNATURE)
        .map_err(|error| format!("the players' page {name} was not written: {error}"))
}

/// Whether the later party lacks entries of the earlier, as an old copy from a sync service would.
fn has_lost_entries(earlier: &Party, later: &Party) -> bool {
    later.ledger.len() < earlier.ledger.len()
        || earlier.ledger.entries().zip(later.ledger.entries()).any(|(a, b)| a.kind != b.kind)
}

impl<B: Clone> Campaign<B> {
    pub fn is_own_file(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_at(path))
    }

    pub fn file_name(&self) -> Option<String> {
        Some(self.path()?.file_name()?.to_string_lossy().into_owned())
    }

    /// Saves to the party's own file, or to `to`, which then becomes its file.
    pub fn save(&mut self, to: Option<&Path>, if_changed: IfChanged) -> Result<Saved, NotSaved> {
        let other = to.filter(|path| !self.is_own_file(path));
        let path = other.or(self.path()).ok_or(NotSaved::NoFile)?.to_owned();
        let held = self.lock.take_if(|_| other.is_none());
        let keeps_lock = held.is_some();
        let lock =
            held.map_or_else(|| WriteLock::wait(&path, SAVE_WAIT), Ok).map_err(NotSaved::Failed)?;
        let kept_both = other.is_none() && if_changed == IfChanged::KeepBoth && self.keep_both();
        let party_file = self.file.clone().filter(|_| other.is_none());
        let mut file =
            party_file.unwrap_or_else(|| PartyFile::new(&path, self.environment.state.as_ref()));
        let options = SaveOptions {
            lock: &lock,
            now: (self.environment.now)(),
            overwrite: if_changed == IfChanged::Overwrite,
        };
        let saved = file
            .save(self.party(), options)
            .map(|backed_up| [write_page(self.party(), &file, &self.environment), backed_up]);
        if keeps_lock {
            self.lock = Some(lock);
        }
        match saved {
            Ok(side_results) => {
                self.history.mark_saved(file.digest());
                self.file = Some(file);
                self.is_file_changed = false;
                self.recovery_writer.discard();
                Ok(Saved {
                    path,
                    warnings: side_results.into_iter().filter_map(Result::err).collect(),
                    kept_both,
                })
            }
            // Recovered edits may have no known base, and then the party's own file gives `Exists`.
            Err(SaveError::Changed(_) | SaveError::Exists(_)) if other.is_none() => {
                Err(NotSaved::Changed(path, self.conflict(file.read())))
            }
            Err(error) => Err(NotSaved::Failed(error)),
        }
    }

    /// Takes one turn as a writer: waits for the lock, takes in what others have saved, calls `work`,
    /// and saves. If the save fails, what `work` did is taken back. Also returns the save's warnings.
    pub fn take_turn<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<(T, Vec<String>), Refusal> {
        let path = self.path().ok_or_else(|| NotSaved::NoFile.to_string())?;
        let lock = WriteLock::wait(path, COMMAND_WAIT).map_err(|error| error.to_string())?;
        if let Some((file, theirs)) = self.read_again() {
            self.merge_file(file, theirs?)?;
        }
        let before = self.checkpoint();
        let result = work(self);
        if !self.has_edits() {
            return Ok((result, Vec::new()));
        }
        self.lock = Some(lock);
        let saved = self.save(None, IfChanged::Ask);
        self.lock = None;
        let saved =
            saved.inspect_err(|_| self.rewind(&before)).map_err(|error| error.to_string())?;
        Ok((result, saved.warnings))
    }

    /// Reads the file again if it has changed. Returns its new state and its party.
    fn read_again(&self) -> Option<(PartyFile, Result<Party, Refusal>)> {
        let mut file = self.file.clone().filter(|file| !file.is_unchanged())?;
        let party = file.read();
        Some((file, party))
    }

    fn conflict(&mut self, theirs: Result<Party, Refusal>) -> Conflict {
        self.is_file_changed = true;
        match theirs.map(|theirs| self.history.joined_with(&theirs, (self.environment.now)())) {
            Ok(Ok(_)) => Conflict::Joinable,
            Ok(Err(refusal)) => Conflict::Clashes(refusal),
            Err(refusal) => Conflict::DoesNotOpen(refusal),
        }
    }

    /// Merges in the file's changes. Returns whether it had any and they could be merged.
    fn keep_both(&mut self) -> bool {
        let Some((file, Ok(theirs))) = self.read_again() else { return false };
        self.merge_file(file, theirs).is_ok()
    }

    /// Merges in `theirs`, which is the party that `file` has now.
    fn merge_file(&mut self, file: PartyFile, theirs: Party) -> Result<(), Refusal> {
        let before = self.history.base().party.clone();
        self.corrections = self.history.merge_outside_change(
            SavedParty { party: theirs, digest: file.digest() },
            (self.environment.now)(),
        )?;
        if let Some((before, after)) = before.zip(self.history.base().party.as_ref())
            && has_lost_entries(&before, after)
        {
            _ = file.rescue(&before, (self.environment.now)());
        }
        self.file = Some(file);
        self.is_file_changed = false;
        Ok(())
    }

    fn back_up_base(&self, file: &PartyFile) {
        self.history
            .base()
            .party
            .iter()
            .for_each(|party| _ = file.rescue(party, (self.environment.now)()));
    }

    /// If the file is gone or no longer opens, keeps what it had as a backup and returns true. A
    /// recovery file is not enough, since that is offered only once the party opens.
    pub fn rescue_if_lost(&self) -> bool {
        let Some((file, Err(_))) = self.read_again() else { return false };
        self.back_up_base(&file);
        true
    }

    /// Checks whether the file has changed since the last check, and reloads it if nothing is
    /// unsaved. Otherwise its changes are merged in only if `may_join`.
    pub fn check_file(&mut self, may_join: bool) -> Option<FileNews> {
        self.file.as_mut()?.was_touched().then_some(())?;
        match self.read_again() {
            Some((file, Ok(theirs))) if self.has_edits() && may_join => {
                let joined = self.merge_file(file, theirs);
                self.is_file_changed = joined.is_err();
                Some(joined.map_or_else(
                    |refusal| FileNews::Conflict(Conflict::Clashes(refusal)),
                    |()| FileNews::Reloaded,
                ))
            }
            Some((_, Ok(theirs))) if self.has_edits() => {
                Some(FileNews::Conflict(self.conflict(Ok(theirs))))
            }
            Some((file, Ok(theirs))) => Some(
                self.merge_file(file, theirs).map_or_else(FileNews::Lost, |()| FileNews::Reloaded),
            ),
            Some((file, Err(refusal))) => {
                self.back_up_base(&file);
                self.is_file_changed = true;
                Some(FileNews::Lost(refusal))
            }
            None => std::mem::take(&mut self.is_file_changed).then_some(FileNews::Back),
        }
    }

    /// Replaces the party with the one in the file. Undo brings the old one back, and a save then
    /// asks before overwriting.
    pub fn reload(&mut self, bookmark: B) -> Result<(), Refusal> {
        let origin = Replacement::Disk(self.file_name().unwrap_or_default());
        let file = self.file.as_mut().ok_or_else(|| NotSaved::NoFile.to_string())?;
        let party = file.read().inspect_err(|_| self.is_file_changed = true)?;
        self.corrections = self.history.replace_party(
            party,
            Base::UNKNOWN,
            origin,
            bookmark,
            (self.environment.now)(),
        );
        self.history.mark_saved(file.digest());
        self.is_file_changed = false;
        Ok(())
    }

    /// The file's backups, the newest first.
    pub fn backups(&self) -> Vec<Backup> {
        self.file.iter().flat_map(PartyFile::backups).collect()
    }

    /// Replaces the party with a backup's, as an undo step, and keeps what the file has as another
    /// backup. Returns what was done, and whether that backup could be kept.
    pub fn restore(&mut self, backup: &Backup, bookmark: B) -> Result<(Done, SideResult), Refusal> {
        let request = self.request(Edit::Replace(
            backup.read()?,
            Replacement::Backup(backup.occasion.to_string()),
        ));
        let done =
            self.submit(request, Undo::Alone(bookmark)).map_err(|error| error.to_string())?;
        Ok((
            done,
            self.file.as_ref().map_or(Ok(()), |file| file.set_aside((self.environment.now)())),
        ))
    }

    /// Makes this party's file the one that opens when Packmule is started with no file. Failure is
    /// ignored, since the sample then opens.
    pub fn remember_file(&self) {
        let known = self.environment.state.as_ref().zip(self.path().filter(|path| path.exists()));
        known.into_iter().for_each(|(state, path)| _ = state.remember(path));
    }
}
