//! Writers of one party take turns by locking a file beside it. The party's own file cannot be the
//! lock: a save replaces it, and on Windows a lock stops readers.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::SaveError;
use super::bytes::{hidden_name, resolve, retry_while_busy};

/// While this is held, no other Packmule writes the party. The system releases it if the process is
/// killed.
pub struct WriteLock {
    /// This is `None` on a file system without locks. A save then still refuses a file that has
    /// changed.
    lock: Option<(PathBuf, Handle)>,
}

impl WriteLock {
    /// How often a writer that is waiting tries again.
    pub const BETWEEN_TRIES: Duration = Duration::from_millis(10);
    pub fn wait(party: &Path, timeout: Duration) -> Result<Self, SaveError> {
        let target = resolve(party);
        let start = Instant::now();
        let path = target.with_file_name(hidden_name(&target, "lock"));
        loop {
            if let Some(lock) = Self::try_take(&path) {
                return Ok(lock);
            } else if start.elapsed() >= timeout {
                let reason = "another Packmule is writing it, and has not finished";
                return Err(SaveError::Failed(party.into(), reason.into()));
            }
            std::thread::sleep(Self::BETWEEN_TRIES);
        }
    }

    /// Returns `None` while another process has the lock.
    fn try_take(path: &Path) -> Option<Self> {
        let open = || {
            let opened = File::options().read(true).append(true).create(true).open(path);
            // Another user's lock file can be locked without being writable.
            opened.or_else(|error| File::open(path).map_err(|_| error))
        };
        let Ok(handle) = retry_while_busy(open).and_then(Handle::from_file) else {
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

impl Drop for WriteLock {
    fn drop(&mut self) {
        if let Some((path, _still_locked)) = &self.lock {
            _ = fs::remove_file(path);
        }
    }
}
