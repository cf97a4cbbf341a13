//! A party's file on disk: never overwritten after someone else has changed it, and backed up as it is
//! saved.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::Timestamp;

use super::backups::{Backups, Occasion};
use super::bytes::{check_writable, clear_temporary_files, replace, resolve};
use super::{Backup, StateFolder, WriteLock, parse, read_limited, to_ron};
use crate::model::{HardLimit, Night, PageName, Party, Refusal};
use crate::text::{self, number::counted};

fn parse_bytes(bytes: &[u8], path: &Path) -> Result<Party, Refusal> {
    let origin = path.display().to_string();
    if is_blank(bytes) {
        return Err(Refusal::new("the file is empty").at(origin));
    }
    parse(&text::decode(bytes).map_err(|reason| Refusal::new(reason).at(&origin))?, &origin)
}

pub(super) fn read_party(path: &Path) -> Result<Party, Refusal> {
    parse_bytes(&read_limited(path)?, path)
}

fn is_blank(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().is_empty()
}

/// Tells one content of a file from another. A file's time never does: a service that syncs folders sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(pub(super) u64);

fn digest(bytes: &[u8]) -> Digest {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    Digest(hasher.finish())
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

/// How something went that goes with a save, and that does not fail it. What went wrong is a sentence.
pub type SideResult = Result<(), String>;

/// What a save is made under.
#[derive(Clone, Copy)]
pub struct SaveOptions<'a> {
    pub lock: &'a WriteLock,
    pub now: Timestamp,
    /// Even over what someone else has written.
    pub overwrite: bool,
}

/// What changes when a file is written, even if its time and size are made to look the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FileStamp {
    modified: SystemTime,
    size: u64,
    created: Option<SystemTime>,
    #[cfg(unix)]
    changed: (i64, i64),
}

impl FileStamp {
    fn of(metadata: &fs::Metadata) -> io::Result<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Ok(Self {
            modified: metadata.modified()?,
            size: metadata.len(),
            created: metadata.created().ok(),
            #[cfg(unix)]
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}

#[derive(Clone, Debug)]
pub struct PartyFile {
    path: PathBuf,
    /// Where its backups are. With `None` it has none.
    state: Option<StateFolder>,
    /// Of the bytes last read or written; `None` while there is no file.
    digest: Option<Digest>,
    /// How long the ledger was then.
    entries: usize,
    /// From when it was last looked at, which spares reading it to see that nothing happened.
    stamp: Option<Result<FileStamp, io::ErrorKind>>,
    has_bak: bool,
}

impl PartyFile {
    /// A file that is expected not to exist yet.
    pub fn new(path: &Path, state: Option<&StateFolder>) -> Self {
        Self {
            path: path.into(),
            state: state.cloned(),
            digest: None,
            entries: 0,
            stamp: None,
            has_bak: false,
        }
    }

    pub fn open(path: &Path, state: Option<&StateFolder>) -> Result<(Self, Party), Refusal> {
        let mut file = Self::new(path, state);
        file.read_or_advise().map(|party| (file, party))
    }

    /// As `read`, with a refusal that tells of the file's backups.
    pub fn read_or_advise(&mut self) -> Result<Party, Refusal> {
        self.read().map_err(|refusal| match self.backups().len() {
            0 => refusal,
            count => {
                let backups = counted(count, "backup");
                let path = self.path.display();
                format!("{refusal} (it has {backups}: see `packmule restore {path}`)").into()
            }
        })
    }

    /// What the file has now, which a save may then replace.
    pub fn read(&mut self) -> Result<Party, Refusal> {
        let stamp = self.stamp_now();
        let bytes = read_limited(&self.path)?;
        let party = parse_bytes(&bytes, &self.path)?;
        self.stamp = Some(stamp);
        self.digest = Some(digest(&bytes));
        self.entries = party.ledger.len();
        self.has_bak = false;
        Ok(party)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// When the file that was opened had last been written.
    pub fn modified(&self) -> Option<SystemTime> {
        self.stamp?.ok().map(|stamp| stamp.modified)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        resolve(&self.path) == resolve(path)
            || same_file::is_same_file(&self.path, path).unwrap_or(false)
    }

    fn stamp_now(&self) -> Result<FileStamp, io::ErrorKind> {
        fs::metadata(&self.path)
            .and_then(|metadata| FileStamp::of(&metadata))
            .map_err(|error| error.kind())
    }

    /// Of the content that a save may replace unasked.
    pub fn digest(&self) -> Option<Digest> {
        self.digest
    }

    /// The party in hand now follows from this content. Any other is someone else's.
    pub fn expect_digest(&mut self, digest: Option<Digest>) {
        self.digest = digest;
    }

    /// Whether anything has been done to it since the last time that this was asked.
    pub fn was_touched(&mut self) -> bool {
        let stamp = Some(self.stamp_now());
        std::mem::replace(&mut self.stamp, stamp) != stamp
    }

    /// Whether it is as it was last read or written, or else still not there.
    pub fn is_unchanged(&self) -> bool {
        read_limited(&self.path).ok().map(|bytes| digest(&bytes)) == self.digest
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
            _ => replace(&path, text.as_bytes(), &path),
        }
    }

    /// The newest first.
    pub fn backups(&self) -> Vec<Backup> {
        self.state.iter().flat_map(|state| Backups::of(state, &self.path).list()).collect()
    }

    fn back_up(&self, keep: impl FnOnce(&Backups) -> io::Result<()>) -> SideResult {
        let backed_up =
            self.state.as_ref().map_or(Ok(()), |state| keep(&Backups::of(state, &self.path)));
        backed_up.map_err(|error| format!("no backup could be kept: {error}"))
    }

    /// Keeps the last save and what the file has, since what is saved next will not follow from them.
    pub fn set_aside(&self, now: Timestamp) -> SideResult {
        let old = read_limited(&self.path).ok().filter(|old| !is_blank(old));
        self.back_up(|backups| {
            backups.set_aside_last()?;
            old.map_or(Ok(()), |old| backups.set_aside(&old, now))
        })
    }

    /// Keeps the party that the file had, now that it has it no more.
    pub fn rescue(&self, party: &Party, now: Timestamp) -> SideResult {
        self.back_up(|backups| backups.set_aside(to_ron(party).as_bytes(), now))
    }

    /// Puts the backup's bytes in the file's place, whatever that has.
    pub fn restore(
        &mut self,
        backup: &Backup,
        options: SaveOptions<'_>,
    ) -> Result<SideResult, SaveError> {
        let bytes = read_limited(&backup.path).map_err(|refusal| self.failed(refusal))?;
        self.digest = None;
        self.write(&bytes, Night(1), SaveOptions { overwrite: true, ..options })
    }

    pub fn save(
        &mut self,
        party: &Party,
        options: SaveOptions<'_>,
    ) -> Result<SideResult, SaveError> {
        // Boxing gives back spare room, before the old file is read in beside it.
        let text = to_ron(party).into_boxed_str();
        let ledger = &party.ledger;
        HardLimit::FileSize.check(text.len()).map_err(|refusal| self.failed(refusal))?;
        HardLimit::Entries.check(ledger.count_lines()).map_err(|refusal| self.failed(refusal))?;
        let night = ledger.get(self.entries).map_or(ledger.night_at(options.now), |new| new.night);
        let backed_up = self.write(text.as_bytes(), night, options)?;
        self.entries = ledger.len();
        Ok(backed_up)
    }

    fn failed(&self, reason: impl ToString) -> SaveError {
        SaveError::Failed(self.path.clone(), reason.to_string())
    }

    /// The first write over a file, and any over someone else's changes, keeps the old one as `FILE.bak`.
    fn write(
        &mut self,
        new: &[u8],
        night: Night,
        options: SaveOptions<'_>,
    ) -> Result<SideResult, SaveError> {
        let target = resolve(&self.path);
        let mut bak = self.path.clone().into_os_string();
        bak.push(".bak");
        clear_temporary_files(bak.as_ref());
        let exists = check_writable(&target).map_err(|error| self.failed(error))?;
        let old = exists.then(|| read_limited(&target)).transpose();
        let old = old.map_err(|refusal| self.failed(refusal))?.filter(|old| !is_blank(old));
        let is_foreign = old.as_ref().is_some_and(|old| Some(digest(old)) != self.digest);
        if is_foreign && !options.overwrite {
            let error = if self.digest.is_some() { SaveError::Changed } else { SaveError::Exists };
            return Err(error(self.path.clone()));
        }
        let backed_up = match old.as_ref().filter(|_| !is_foreign) {
            Some(old) => self.back_up(|backups| backups.start_night(old, night, options.now)),
            None => self.set_aside(options.now),
        };
        match old {
            Some(old) if old == new => {}
            Some(old) if is_foreign || !self.has_bak => {
                replace(bak.as_ref(), &old, &target).map_err(|error| self.failed(error))?;
                self.has_bak = true;
            }
            _ => self.has_bak = true,
        }
        replace(&target, new, &target).map_err(|error| self.failed(error))?;
        // With no stamp, the next look compares contents, so a write just after this one is seen.
        self.digest = Some(digest(new));
        self.stamp = None;
        Ok(backed_up.and(self.back_up(|backups| backups.add(Occasion::LastSave, new, options.now))))
    }
}
