//! Recovery files, which keep unsaved edits for the next launch.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::bytes::{clear_temporary_files, paths_in, replace};
use super::disk::read_party;
use super::state::make_private;
use super::{Digest, StateFolder, parse, to_ron};
use crate::model::Party;

const FOLDER: &str = "recovery";

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end == extension)
}

/// A recovery file starts with this, followed by the digest of the file that was being edited.
const BASE_LINE: &str = "// These edits follow from ";

/// A party as it was read from its file or written to it.
#[derive(Clone)]
pub struct SavedParty {
    pub party: Party,
    /// The file's digest, or `None` if there was no file yet.
    pub digest: Option<Digest>,
}

pub struct UnsavedEdits {
    pub party: Party,
    /// The saved party that the edits were made to, if that is known.
    pub base: Option<SavedParty>,
    pub recovery: RecoveryFile,
}

impl UnsavedEdits {
    /// Finds the newest unsaved edits to this party from a Packmule that is no longer running.
    pub fn find(state: &StateFolder, file: Option<&Path>) -> Option<Self> {
        let modified = |path: &Path| fs::metadata(path).ok()?.modified().ok();
        let paths = paths_in(&state.folder_for(FOLDER, file)).filter(|path| ends_in(path, "ron"));
        let mut dated: Vec<_> = paths.filter_map(|path| Some((modified(&path)?, path))).collect();
        dated.sort();
        dated.into_iter().rev().find_map(|(_, path)| Self::read(RecoveryFile::claim(path).ok()?))
    }

    fn read(recovery: RecoveryFile) -> Option<Self> {
        let text = fs::read_to_string(&recovery.path).ok()?;
        let (name, text) = text
            .strip_prefix(BASE_LINE)
            .and_then(|rest| rest.split_once('\n'))
            .unwrap_or(("", &text));
        let digest = u64::from_str_radix(name, 16).ok().map(Digest);
        let base = digest.and_then(|digest| {
            Some(SavedParty {
                party: read_party(&recovery.base_path(digest)).ok()?,
                digest: Some(digest),
            })
        });
        Some(Self { party: parse(text, "recovery").ok()?, base, recovery })
    }
}

/// A file with a copy of a party that has unsaved edits. A lock beside it shows that its writer is
/// still running.
pub struct RecoveryFile {
    path: PathBuf,
    lock: File,
}

impl RecoveryFile {
    /// Starts a new recovery file for this party, which no other running Packmule will offer or
    /// touch.
    pub fn begin(state: &StateFolder, file: Option<&Path>) -> io::Result<Self> {
        let folder = state.folder_for(FOLDER, file);
        make_private(&folder)?;
        // Remove the locks of writers that were killed before they wrote anything.
        let begun = paths_in(&folder).filter(|path| ends_in(path, "lock"));
        let unwritten = begun.map(|lock| lock.with_extension("ron")).filter(|path| !path.exists());
        let abandoned = unwritten.flat_map(Self::claim).filter(|recovery| !recovery.path.exists());
        abandoned.for_each(Self::discard);
        let moment = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        Self::claim(folder.join(format!("{moment}-{}.ron", std::process::id())))
    }

    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // A file system without locks can still keep the edits.
            Ok(()) | Err(fs::TryLockError::Error(_)) => Ok(Self { path, lock }),
        }
    }

    fn base_path(&self, Digest(digest): Digest) -> PathBuf {
        self.path.with_extension(format!("{digest:x}.base"))
    }

    /// Removes its copies of the saved party, except `kept`.
    fn clear_bases(&self, kept: Option<&Path>) {
        let is_its_own = |path: &PathBuf| {
            ends_in(path, "base") && path.with_extension("").with_extension("ron") == self.path
        };
        let bases = self.path.parent().into_iter().flat_map(paths_in).filter(is_its_own);
        bases.filter(|path| Some(&**path) != kept).for_each(|path| _ = fs::remove_file(path));
    }

    /// Writes the party. `base` is written too, so that the edits can be merged with whatever is
    /// saved to the file meanwhile.
    pub fn write(&self, party: &Party, base: Option<&SavedParty>) -> io::Result<()> {
        let digest = base.and_then(|base| base.digest);
        let base_path = digest.map(|digest| self.base_path(digest));
        if let Some((path, base)) = base_path.as_ref().filter(|path| !path.exists()).zip(base) {
            replace(path, to_ron(&base.party).as_bytes(), path)?;
        }
        let mut text = to_ron(party);
        digest
            .iter()
            .for_each(|Digest(digest)| text.insert_str(0, &format!("{BASE_LINE}{digest:x}\n")));
        replace(&self.path, text.as_bytes(), &self.path)?;
        self.clear_bases(base_path.as_deref());
        Ok(())
    }

    /// Removes the recovery file. If that fails, the worst result is that it is offered once more.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
        self.clear_bases(None);
        clear_temporary_files(&self.path);
        drop(self.lock);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}
