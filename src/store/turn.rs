//! Writers of one party take turns, by a lock on a file beside it.
//!
//! The party's own file will not do for that: a save replaces it, and on Windows a lock stops readers.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::SaveError;
use super::bytes::{hidden_name, once_let_go, resolve};

const BETWEEN_TRIES: Duration = Duration::from_millis(10);

/// No other Packmule writes the party while this is held. The system ends it if its holder is killed.
pub struct Turn {
    /// `None` where no lock is to be had. A save then still refuses a file that has changed.
    lock: Option<(PathBuf, Handle)>,
}

impl Turn {
    pub fn wait(party: &Path, patience: Duration) -> Result<Self, SaveError> {
        let (target, start) = (resolve(party), Instant::now());
        let path = target.with_file_name(hidden_name(&target, "lock"));
        loop {
            if let Some(turn) = Self::take(&path) {
                return Ok(turn);
            } else if start.elapsed() >= patience {
                let why = "another Packmule is writing it, and has not finished";
                return Err(SaveError::Failed(party.into(), why.into()));
            }
            std::thread::sleep(BETWEEN_TRIES);
        }
    }

    /// `None` while it is someone else's.
    fn take(path: &Path) -> Option<Self> {
        let open = || {
            let own = File::options().read(true).append(true).create(true).open(path);
            // Another user's can be locked without being written.
            own.or_else(|error| File::open(path).map_err(|_| error))
        };
        let Ok(handle) = once_let_go(open).and_then(Handle::from_file) else {
            return Some(Self { lock: None });
        };
        if let Err(TryLockError::WouldBlock) = handle.as_file().try_lock() {
            return None;
        }
        // Whoever had it last may have removed the file since it was opened here.
        let is_current = Handle::from_path(path).is_ok_and(|current| current == handle);
        is_current.then(|| Self { lock: Some((path.into(), handle)) })
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some((path, _still_locked)) = &self.lock {
            _ = fs::remove_file(path);
        }
    }
}
