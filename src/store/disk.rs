//! A party's file on disk. It is backed up as it is saved, and is not overwritten unasked after
//! someone else has changed it.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use jiff::Timestamp;

use super::backups::{Backups, Occasion};
use super::bytes::{check_writable, clear_temporary_files, replace, resolve};
use super::parse::parse_on_one_thread;
use super::{Backup, StateFolder, WriteLock, parse, read_limited, to_ron};
use crate::model::{HardLimit, Night, PageName, Party, Refusal};
use crate::text::{self, number::counted};

type Parser = fn(&str, &str) -> Result<Party, Refusal>;

fn parse_bytes(bytes: &[u8], path: &Path, parse: Parser) -> Result<Party, Refusal> {
    let origin = path.display().to_string();
    if is_blank(bytes) {
        return Err(Refusal::new("the file is empty").at(origin));
    }
    parse(&text::decode(bytes).map_err(|reason| Refusal::new(reason).at(&origin))?, &origin)
}

pub(super) fn read_party(path: &Path) -> Result<Party, Refusal> {
    parse_bytes(&read_limited(path)?, path, parse)
}

fn is_blank(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().is_empty()
}

/// A hash of a file's content. The modification time cannot be trusted to show a change, since
/// services that sync folders set it.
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

/// The result of a side task of a save, such as a backup. The save stands even if it fails. The
/// error is a sentence for the user.
pub type SideResult = Result<(), String>;

/// How to save. Requiring the lock here means that no writer can save without it.
#[derive(Clone, Copy)]
pub struct SaveOptions<'a> {
    pub lock: &'a WriteLock,
    pub now: Timestamp,
    /// Save even if someone else has changed the file.
    pub overwrite: bool,
}

/// The metadata that changes when a file is written, even if its time and size are made to look the
/// same.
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
    /// Where its backups are kept. With `None` it has no backups.
    state: Option<StateFolder>,
    /// The digest of the bytes last read or written. It is `None` while there is no file.
    digest: Option<Digest>,
    /// How many entries the ledger had then.
    entries: usize,
    /// The stamp from the last check, which saves reading the file to see that nothing has
    /// happened.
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

    /// Like `read`, but an error also mentions the file's backups.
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

    /// Reads the file. A later save may replace this content without asking.
    pub fn read(&mut self) -> Result<Party, Refusal> {
        let stamp = self.stamp_now();
        let bytes = read_limited(&self.path)?;
        let parser = if self.digest.is_some() { parse_on_one_thread } else { parse };
        let party = parse_bytes(&bytes, &self.path, parser)?;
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

    /// The digest of the content that a save may replace without asking.
    pub fn digest(&self) -> Option<Digest> {
        self.digest
    }

    /// Sets the content that the open party is based on. Any other content in the file is someone
    /// else's.
    pub fn expect_digest(&mut self, digest: Option<Digest>) {
        self.digest = digest;
    }

    /// Whether the file's stamp has changed since this was last called.
    pub fn was_touched(&mut self) -> bool {
        let stamp = Some(self.stamp_now());
        std::mem::replace(&mut self.stamp, stamp) != stamp
    }

    /// Whether the file is as it was last read or written, or is still missing.
    pub fn is_unchanged(&self) -> bool {
        read_limited(&self.path).ok().map(|bytes| digest(&bytes)) == self.digest
    }

    /// Writes a file beside this one. It refuses to replace a file that does not start with
    /// `signature`.
    pub fn write_beside(&self, name: &PageName, text: &str, signature: &str) -> io::Result<()> {
        let path = self.path.with_file_name(name.to_string());
        let is_ours = |metadata: fs::Metadata| {
            let mut start = vec![0; signature.len()];
            // Never follow a link or open a pipe.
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

    /// The file's backups, the newest first.
    pub fn backups(&self) -> Vec<Backup> {
        self.state.iter().flat_map(|state| Backups::of(state, &self.path).list()).collect()
    }

    fn back_up(&self, keep: impl FnOnce(&Backups) -> io::Result<()>) -> SideResult {
        let backed_up =
            self.state.as_ref().map_or(Ok(()), |state| keep(&Backups::of(state, &self.path)));
        backed_up.map_err(|error| format!("no backup could be kept: {error}"))
    }

    /// Keeps the last save and the file's content as backups, since the next save will not be based
    /// on them.
    pub fn set_aside(&self, now: Timestamp) -> SideResult {
        let old = read_limited(&self.path).ok().filter(|old| !is_blank(old));
        self.back_up(|backups| {
            backups.set_aside_last()?;
            old.map_or(Ok(()), |old| backups.set_aside(&old, now))
        })
    }

    /// Keeps as a backup the party that the file has lost.
    pub fn rescue(&self, party: &Party, now: Timestamp) -> SideResult {
        self.back_up(|backups| backups.set_aside(to_ron(party).as_bytes(), now))
    }

    /// Replaces the file with the backup, whatever the file now has.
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
        // Boxing frees the string's spare capacity before the old file is read into memory too.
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

    /// Writes the file. The first write, and any write over someone else's changes, keeps the old
    /// content as `FILE.bak`.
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
        // With no stamp, the next check compares contents, so it notices a write just after this
        // one.
        self.digest = Some(digest(new));
        self.stamp = None;
        Ok(backed_up.and(self.back_up(|backups| backups.add(Occasion::LastSave, new, options.now))))
    }
}
