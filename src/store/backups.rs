//! Earlier versions of a party's file, kept in the state folder. Each is itself a party file. Its
//! name has all that is needed to list it: `000041-1772910000-night-12.ron`.

use std::fmt;
use std::fs;
use std::io;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::StateFolder;
use super::bytes::{is_temporary, paths_in, replace};
use super::disk::read_party;
use super::state::make_private;
use crate::model::{Night, Party, Refusal};

/// Why a backup was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// The file as it was before the first save of this night.
    Start(Night),
    LastSave,
    /// The file was about to be restored or overwritten, or had been lost.
    SetAside,
}

impl Occasion {
    fn most_kept(self) -> usize {
        match self {
            Self::Start(_) => 20,
            Self::LastSave => 1,
            Self::SetAside => 10,
        }
    }

    fn word(self) -> String {
        match self {
            Self::Start(night) => format!("night-{night}"),
            Self::LastSave => "last".into(),
            Self::SetAside => "aside".into(),
        }
    }

    fn of_word(word: &str) -> Option<Self> {
        let night = word.strip_prefix("night-").and_then(|number| number.parse().ok());
        let all = [Self::LastSave, Self::SetAside, Self::Start(Night(night.unwrap_or(1)))];
        all.into_iter().find(|occasion| occasion.word() == word)
    }
}

impl fmt::Display for Occasion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(night) => write!(f, "the start of night {night}"),
            Self::LastSave => f.write_str("the last save"),
            Self::SetAside => f.write_str("before it was replaced"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    /// Backups are ordered by this number, since a clock may be wrong.
    serial: u64,
    time: Timestamp,
    pub occasion: Occasion,
    pub path: PathBuf,
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let mut parts = path.file_name()?.to_str()?.strip_suffix(".ron")?.splitn(3, '-');
        let serial = parts.next()?.parse().ok()?;
        let time = Timestamp::from_second(parts.next()?.parse().ok()?).ok()?;
        Some(Self { serial, time, occasion: Occasion::of_word(parts.next()?)?, path })
    }

    /// When it was made: `2026-03-07 19:04`.
    pub fn date(&self, zone: &TimeZone) -> String {
        zone.to_datetime(self.time).strftime("%Y-%m-%d %H:%M").to_string()
    }

    pub fn read(&self) -> Result<Party, Refusal> {
        read_party(&self.path)
    }

    fn has_bytes(&self, bytes: &[u8]) -> bool {
        fs::metadata(&self.path).is_ok_and(|metadata| metadata.len() == bytes.len() as u64)
            && fs::read(&self.path).is_ok_and(|on_disk| on_disk == bytes)
    }
}

/// The folder with one party's backups. It is named after the path of the party's file.
pub struct Backups(PathBuf);

impl Backups {
    pub fn of(state: &StateFolder, file: &Path) -> Self {
        Self(state.folder_for("backups", Some(file)))
    }

    /// The backups, the newest first.
    pub fn list(&self) -> Vec<Backup> {
        let mut all: Vec<Backup> = paths_in(&self.0).filter_map(Backup::at).collect();
        all.sort_by_key(|backup| std::cmp::Reverse(backup.serial));
        all
    }

    /// Keeps the file that a save is about to replace, if that save is the first of the night. A
    /// night on which things only move has no ledger entry, so a long pause between saves also
    /// starts a night.
    pub(super) fn start_night(&self, old: &[u8], night: Night, now: Timestamp) -> io::Result<()> {
        let all = self.list();
        let latest = all.iter().find(|backup| matches!(backup.occasion, Occasion::Start(_)));
        let has_started = latest.is_some_and(|backup| backup.occasion == Occasion::Start(night))
            && all.first().is_some_and(|backup| !Night::is_over(backup.time, now));
        if has_started { Ok(()) } else { self.add(Occasion::Start(night), old, now) }
    }

    /// Keeps the backup of the last save from being replaced by the next save, which will not be
    /// based on it.
    pub(super) fn set_aside_last(&self) -> io::Result<()> {
        let Some(last) =
            self.list().into_iter().find(|backup| backup.occasion == Occasion::LastSave)
        else {
            return Ok(());
        };
        fs::rename(last.path, self.path(last.serial, last.time, Occasion::SetAside))
    }

    /// Keeps these bytes, unless a backup has them already.
    pub(super) fn set_aside(&self, bytes: &[u8], now: Timestamp) -> io::Result<()> {
        let is_kept = self.list().iter().any(|backup| backup.has_bytes(bytes));
        if is_kept { Ok(()) } else { self.add(Occasion::SetAside, bytes, now) }
    }

    fn path(&self, serial: u64, time: Timestamp, occasion: Occasion) -> PathBuf {
        self.0.join(format!("{serial:06}-{}-{}.ron", time.as_second().max(0), occasion.word()))
    }

    /// Adds a backup. The oldest of its kind are removed only after it is safely on the disk.
    pub(super) fn add(&self, occasion: Occasion, bytes: &[u8], now: Timestamp) -> io::Result<()> {
        make_private(&self.0)?;
        paths_in(&self.0).filter(|path| is_temporary(path)).try_for_each(fs::remove_file)?;
        let serial = self.list().first().map_or(0, |newest| newest.serial).saturating_add(1);
        let path = self.path(serial, now, occasion);
        replace(&path, bytes, &path)?;
        let mut all = self.list();
        while let Some(oldest) = all.pop() {
            let is_alike =
                |backup: &&Backup| discriminant(&backup.occasion) == discriminant(&oldest.occasion);
            if all.iter().filter(is_alike).count() >= oldest.occasion.most_kept() {
                fs::remove_file(oldest.path)?;
            }
        }
        Ok(())
    }
}
