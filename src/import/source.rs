//! Something to import, and reading it from a file or a folder.

use std::path::{Path, PathBuf};

use crate::model::Refusal;
use crate::store;

/// A folder with more files that may be sheets than this was not meant.
const MOST_SHEETS: usize = 100;

#[derive(Clone, Debug)]
pub struct Source {
    /// What to call it in messages.
    pub name: String,
    pub bytes: Vec<u8>,
    /// It was not asked for by name, and is passed over unless it is a character sheet.
    pub is_from_folder: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), is_from_folder: false }
    }

    /// A folder's `.json` file that is not JSON may be a damaged sheet, and so is not passed over.
    pub(super) fn must_be_json(&self) -> bool {
        self.is_from_folder && self.name.to_lowercase().ends_with(".json")
    }

    /// The file at a path, or the sheets in a folder. `name` says what to call each.
    pub fn at(path: &Path, name: impl Fn(&Path) -> String) -> Result<Vec<Self>, Refusal> {
        match path.is_dir() {
            true => Self::all_in(path, name),
            false => Ok(vec![Self::new(name(path), store::read_limited(path)?)]),
        }
    }

    /// The files of a folder that may be character sheets, in order.
    fn all_in(folder: &Path, name: impl Fn(&Path) -> String) -> Result<Vec<Self>, Refusal> {
        let refuse = |reason: String| Refusal::new(reason).at(folder.display());
        let entries = std::fs::read_dir(folder).map_err(|error| refuse(error.to_string()))?;
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| may_be_sheet(path));
        paths.sort();
        if paths.is_empty() {
            return Err(refuse("the folder has no character sheets, which end in .json".into()));
        } else if paths.len() > MOST_SHEETS {
            return Err(refuse(format!("the limit for a folder is {MOST_SHEETS} sheets")));
        }
        let read = |path: &PathBuf| {
            Ok(Self { name: name(path), bytes: store::read_limited(path)?, is_from_folder: true })
        };
        paths.iter().map(read).collect()
    }
}

fn may_be_sheet(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    (ending == "json" || ending == "txt") && !is_hidden && path.is_file()
}
