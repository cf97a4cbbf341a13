//! What is kept between launches: unsaved edits, and which file was used last.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use etcetera::BaseStrategy;

use super::disk::{parse_bytes, replace, resolve};
use super::{read_limited, to_ron};
use crate::model::Party;

/// Packmule's folder among the user's state files.
#[derive(Clone, Debug)]
pub struct StateFolder(pub PathBuf);

impl StateFolder {
    pub fn of_user() -> Option<Self> {
        let folders = etcetera::choose_base_strategy().ok()?;
        Some(Self(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("packmule")))
    }

    pub fn last_file(&self) -> Option<PathBuf> {
        fs::read_to_string(self.0.join("last-file")).ok().map(PathBuf::from)
    }

    pub fn remember(&self, file: &Path) -> io::Result<()> {
        let file = std::path::absolute(file)?;
        if self.last_file().as_ref() == Some(&file) {
            return Ok(());
        }
        fs::create_dir_all(&self.0)?;
        fs::write(self.0.join("last-file"), file.to_string_lossy().as_bytes())
    }

    /// Each party file has a folder of its own, and parties with no file yet share one.
    fn recovery_folder(&self, file: Option<&Path>) -> PathBuf {
        // FNV-1a: the standard hasher may change between releases, and would orphan these files.
        let fnv = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        let hash = |file: &Path| {
            resolve(file).as_os_str().as_encoded_bytes().iter().fold(0xcbf2_9ce4_8422_2325, fnv)
        };
        self.0
            .join("recovery")
            .join(file.map_or("unsaved".into(), |file| format!("{:016x}", hash(file))))
    }

    /// The newest edits to this party that a Packmule no longer running left unsaved.
    pub fn leftover(&self, file: Option<&Path>) -> Option<Leftover> {
        let entries = fs::read_dir(self.recovery_folder(file)).ok()?.flatten();
        let dated = entries
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())));
        let mut copies: Vec<_> =
            dated.filter(|(_, path)| path.extension().is_some_and(|end| end == "ron")).collect();
        copies.sort();
        copies.into_iter().rev().find_map(|(written, path)| {
            let recovery = Recovery::claim(path).ok()?;
            let party = parse_bytes(&read_limited(&recovery.path).ok()?, &recovery.path).ok()?;
            let saved = file.and_then(|file| fs::metadata(file).ok()?.modified().ok());
            Some(Leftover { party, is_stale: saved.is_some_and(|saved| saved > written), recovery })
        })
    }

    /// A new recovery file for this party, which no other running Packmule will offer or touch.
    pub fn begin(&self, file: Option<&Path>) -> io::Result<Recovery> {
        let folder = self.recovery_folder(file);
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder)?;
        let moment = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        Recovery::claim(folder.join(format!("{moment}-{}.ron", std::process::id())))
    }
}

pub struct Leftover {
    pub party: Party,
    /// The party's file was written after these edits.
    pub is_stale: bool,
    pub recovery: Recovery,
}

/// A copy of a party with unsaved edits. A lock beside it shows that its writer is still running.
pub struct Recovery {
    path: PathBuf,
    lock: File,
}

impl Recovery {
    fn claim(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // A file system without locks can still keep the edits.
            Ok(()) | Err(fs::TryLockError::Error(_)) => Ok(Self { path, lock }),
        }
    }

    pub fn write(&self, party: &Party) -> io::Result<()> {
        replace(&self.path, to_ron(party).as_bytes(), None)
    }

    /// What cannot be removed is at worst offered once more.
    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
        drop(self.lock);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}
