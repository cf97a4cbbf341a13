//! A file's bytes: read within the size limit, and replaced whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::model::{HardLimit, Refusal};

/// The ending of a temporary file's name. No user's file has it, so one that a killed process left
/// can be removed.
const TEMPORARY: &str = ".packmule-tmp";
const RANDOM_LETTERS: usize = 6;

/// Reads a file, unless it is over the size limit.
pub fn read_limited(path: &Path) -> Result<Vec<u8>, Refusal> {
    let failed = |error: io::Error| Refusal::new(error.to_string()).at(path.display());
    let within =
        |size: u64| HardLimit::FileSize.check(size).map_err(|refusal| refusal.at(path.display()));
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    within(size)?;
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(HardLimit::FileSize.max() + 1).read_to_end(&mut bytes).map_err(failed)?;
    within(bytes.len() as u64)?;
    Ok(bytes)
}

/// Where a write to `path` should go. It follows symlinks, even to a file that does not exist yet.
pub fn resolve(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let end =
        std::iter::successors(Some(path.to_owned()), follow).take(40).last().unwrap_or_default();
    let end = std::path::absolute(&end).unwrap_or(end);
    let in_real_folder = || Some(fs::canonicalize(end.parent()?).ok()?.join(end.file_name()?));
    in_real_folder().unwrap_or(end)
}

/// The name of a helper file beside `path`: `.party.ron.` followed by `end`.
pub(super) fn hidden_name(path: &Path, end: &str) -> OsString {
    let parts = [".".as_ref(), path.file_name().unwrap_or_default(), ".".as_ref(), end.as_ref()];
    parts.into_iter().collect()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(super) fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

pub(super) fn is_temporary(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(TEMPORARY.as_bytes())
}

/// Removes the temporary files that killed writers of `path` left. One that cannot be removed does
/// no harm.
pub(super) fn clear_temporary_files(path: &Path) {
    let start = hidden_name(path, "");
    let is_its_own = |other: &PathBuf| {
        let name = other.file_name().unwrap_or_default().as_encoded_bytes();
        let rest = name.strip_prefix(start.as_encoded_bytes());
        is_temporary(other) && rest.map(<[u8]>::len) == Some(RANDOM_LETTERS + TEMPORARY.len())
    };
    paths_in(folder_of(path)).filter(is_its_own).for_each(|other| _ = fs::remove_file(other));
}

/// Replaces the file at `path` in one step. The new file gets the permissions and owner of the file
/// at `like`, if there is one.
pub(super) fn replace(path: &Path, bytes: &[u8], like: &Path) -> io::Result<()> {
    clear_temporary_files(path);
    let (mut file, temporary) = tempfile::Builder::new()
        .prefix(&hidden_name(path, ""))
        .rand_bytes(RANDOM_LETTERS)
        .suffix(TEMPORARY)
        .make_in(folder_of(path), |path| File::create_new(path))?
        .into_parts();
    if let Ok(metadata) = fs::metadata(like) {
        // Only root can give a file away, and some file systems have no permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(&file, Some(metadata.uid()), None);
            _ = fchown(&file, None, Some(metadata.gid()));
        }
        _ = file.set_permissions(metadata.permissions());
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    drop(file);
    retry_while_busy(|| fs::rename(&temporary, path))?;
    // Syncing the folder makes the rename survive a power cut, on systems that can open a folder.
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Retries on Windows, which denies access to a file while a reader or a virus scanner has it open.
pub(super) fn retry_while_busy<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let retries = if cfg!(windows) { 50 } else { 0 };
    for _ in 0..retries {
        match attempt() {
            Err(error) if is_busy(&error) => std::thread::sleep(Duration::from_millis(20)),
            result => return result,
        }
    }
    attempt()
}

/// Writes a file that Packmule never reads, such as a report. It writes through a symlink, as a
/// shell's `>` does.
pub fn export(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = resolve(path);
    check_writable(&target)?;
    replace(&target, bytes, &target)
}

/// Fails if the path is read-only or is not a file. Returns whether a file exists there.
pub(super) fn check_writable(path: &Path) -> io::Result<bool> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a file")),
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::other("it is read-only"))
        }
        found => Ok(found.is_ok()),
    }
}
