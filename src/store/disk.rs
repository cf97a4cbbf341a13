//! A party's file on disk: read within limits, replaced whole or not at all, and never
//! overwritten after someone else has changed it.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

use super::{parse, to_ron};
use crate::model::{Limit, PageName, Party, Refusal};
use crate::text;

/// A file's bytes, unless it is past the size limit.
pub fn read_limited(path: &Path) -> Result<Vec<u8>, Refusal> {
    let failed = |error: io::Error| Refusal::new(error.to_string()).at(path.display());
    let within =
        |size: u64| Limit::FileSize.check(size).map_err(|refusal| refusal.at(path.display()));
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    within(size)?;
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(Limit::FileSize.most() + 1).read_to_end(&mut bytes).map_err(failed)?;
    within(bytes.len() as u64)?;
    Ok(bytes)
}

pub(super) fn parse_bytes(bytes: &[u8], path: &Path) -> Result<Party, Refusal> {
    let origin = path.display().to_string();
    parse(&text::decode(bytes).map_err(|why| Refusal::new(why).at(&origin))?, &origin)
}

pub(super) fn replace(
    path: &Path,
    bytes: &[u8],
    permissions: Option<fs::Permissions>,
) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    file.commit()
}

/// Where a write to `path` should go: through its symlinks, even to a file that is not there yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let end =
        std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default();
    let end = std::path::absolute(&end).unwrap_or(end);
    let in_real_folder = || Some(fs::canonicalize(end.parent()?).ok()?.join(end.file_name()?));
    in_real_folder().unwrap_or(end)
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} has changed on disk since it was read", .0.display())]
    Changed(PathBuf),
    #[error("{} already exists", .0.display())]
    Exists(PathBuf),
    #[error("could not save {}: {}", .0.display(), .1)]
    Failed(PathBuf, String),
}

#[derive(Clone, Debug)]
pub struct PartyFile {
    path: PathBuf,
    /// Of the bytes last read or written; `None` while there is no file.
    digest: Option<u64>,
    /// Time and size when last looked at, which spares reading it to see that nothing happened.
    stamp: Option<(SystemTime, u64)>,
    backed_up: bool,
}

impl PartyFile {
    /// A file that is expected not to exist yet.
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), digest: None, stamp: None, backed_up: false }
    }

    pub fn open(path: &Path) -> Result<(Self, Party), Refusal> {
        let mut file = Self::new(path);
        file.stamp = file.stamp_now();
        let bytes = read_limited(path)?;
        file.digest = Some(digest(&bytes));
        Ok((file, parse_bytes(&bytes, path)?))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// When the file that was opened had last been written.
    pub fn modified(&self) -> Option<SystemTime> {
        self.stamp.map(|(time, _)| time)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        resolve(&self.path) == resolve(path)
    }

    fn stamp_now(&self) -> Option<(SystemTime, u64)> {
        let metadata = fs::metadata(&self.path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    /// Whether someone else has written something new since the last time that this was asked.
    pub fn has_news(&mut self) -> bool {
        let stamp = self.stamp_now();
        std::mem::replace(&mut self.stamp, stamp) != stamp
            && read_limited(&self.path).is_ok_and(|bytes| Some(digest(&bytes)) != self.digest)
    }

    /// Writes a file beside this one, unless something is there that does not start with `signature`.
    pub fn write_beside(&self, name: &PageName, text: &str, signature: &str) -> io::Result<()> {
        let path = self.path.with_file_name(name.to_string());
        let is_ours = |metadata: fs::Metadata| {
            let mut start = vec![0; signature.len()];
            // A link is never followed, and a pipe never opened.
            metadata.is_file()
                && File::open(&path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == signature.as_bytes()
        };
        match fs::symlink_metadata(&path).map(is_ours) {
            Ok(false) => {
                Err(io::Error::other("a file of that name is there, which Packmule did not write"))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => replace(&path, text.as_bytes(), None),
        }
    }

    /// The first save over a file, and any over someone else's changes, keeps the old one as `FILE.bak`.
    pub fn save(&mut self, party: &Party, overwrite: bool) -> Result<(), SaveError> {
        let failed =
            |why: &dyn std::fmt::Display| SaveError::Failed(self.path.clone(), why.to_string());
        // Boxing gives back spare room, before the old file is read in beside it.
        let text = to_ron(party).into_boxed_str();
        Limit::FileSize.check(text.len()).map_err(|why| failed(&why))?;
        Limit::Entries.check(party.ledger.len()).map_err(|why| failed(&why))?;
        let target = resolve(&self.path);
        if let Ok(metadata) = fs::metadata(&target) {
            if !metadata.is_file() || metadata.permissions().readonly() {
                return Err(failed(&if metadata.is_file() {
                    "it is read-only"
                } else {
                    "it is not a file"
                }));
            }
            let old = read_limited(&target).map_err(|why| failed(&why))?;
            let is_foreign = Some(digest(&old)) != self.digest;
            if is_foreign && !overwrite {
                let error =
                    if self.digest.is_some() { SaveError::Changed } else { SaveError::Exists };
                return Err(error(self.path.clone()));
            }
            if (is_foreign || !self.backed_up) && old != text.as_bytes() {
                let mut backup = self.path.clone().into_os_string();
                backup.push(".bak");
                replace(Path::new(&backup), &old, Some(metadata.permissions()))
                    .map_err(|why| failed(&why))?;
                self.backed_up = true;
            }
        } else {
            self.backed_up = true;
        }
        replace(&target, text.as_bytes(), None).map_err(|why| failed(&why))?;
        // With no stamp, the next look compares contents, so a write just after this one is seen.
        (self.digest, self.stamp) = (Some(digest(text.as_bytes())), None);
        Ok(())
    }
}
