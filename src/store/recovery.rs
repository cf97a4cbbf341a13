//! Unsaved edits, kept for the next launch.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::bytes::{clear_leftovers, paths_in, replace};
use super::disk::read_party;
use super::state::make_private;
use super::{StateFolder, to_ron};
use crate::model::Party;

const FOLDER: &str = "recovery";

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|end| end == extension)
}

pub struct Leftover {
    pub party: Party,
    /// The party's file was written after these edits.
    pub is_stale: bool,
    pub recovery: Recovery,
}

impl Leftover {
    /// The newest edits to this party that a Packmule no longer running left unsaved.
    pub fn find(state: &StateFolder, file: Option<&Path>) -> Option<Self> {
        let modified = |path: &Path| fs::metadata(path).ok()?.modified().ok();
        let paths = paths_in(&state.folder_for(FOLDER, file)).filter(|path| ends_in(path, "ron"));
        let mut dated: Vec<_> = paths.filter_map(|path| Some((modified(&path)?, path))).collect();
        dated.sort();
        dated.into_iter().rev().find_map(|(written, path)| {
            let recovery = Recovery::claim(path).ok()?;
            let party = read_party(&recovery.path).ok()?;
            let is_stale = file.and_then(modified).is_some_and(|saved| saved > written);
            Some(Self { party, is_stale, recovery })
        })
    }
}

/// A copy of a party with unsaved edits. A lock beside it shows that its writer is still running.
pub struct Recovery {
    path: PathBuf,
    lock: File,
}

impl Recovery {
    /// A new recovery file for this party, which no other running Packmule will offer or touch.
    pub fn begin(state: &StateFolder, file: Option<&Path>) -> io::Result<Self> {
        let folder = state.folder_for(FOLDER, file);
        make_private(&folder)?;
        // Those whose writers were killed before they had written anything.
        let begun = paths_in(&folder).filter(|path| ends_in(path, "lock"));
        let unwritten = begun.map(|lock| lock.with_extension("ron")).filter(|path| !path.exists());
        let abandoned = unwritten.flat_map(Self::claim).filter(|own| !own.path.exists());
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

    pub fn write(&self, party: &Party) -> io::Result<()> {
        replace(&self.path, to_ron(party).as_bytes(), &self.path)
    }

    /// What cannot be removed is at worst offered once more.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
        clear_leftovers(&self.path);
        drop(self.lock);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}
