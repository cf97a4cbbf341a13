//! The folder where Packmule keeps things between launches.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::bytes::resolve;
use crate::text::stable_hash;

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

    /// The folder for one party's files of one purpose. Parties that have no file share a folder.
    pub(super) fn folder_for(&self, purpose: &str, file: Option<&Path>) -> PathBuf {
        let hash = |file: &Path| {
            let mut path = resolve(file).into_os_string();
            if cfg!(any(windows, target_os = "macos")) {
                // On these systems `Party.ron` and `party.ron` are the same file.
                path.make_ascii_lowercase();
            }
            stable_hash(path.as_encoded_bytes())
        };
        self.0
            .join(purpose)
            .join(file.map_or("unsaved".into(), |path| format!("{:016x}", hash(path))))
    }
}

/// Creates a folder that other users cannot read, since parties have secrets.
pub(super) fn make_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
