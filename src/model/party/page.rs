//! The name of the players' page, which every save writes beside the party.

use std::fmt;
use std::str::FromStr;

use crate::model::refusal::{Refusal, ensure};
use crate::text::is_unprintable;

/// A plain file name that ends in `.html` and is valid on any system. It has no folder, because
/// party files are passed between people and must not write elsewhere on the disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageName(String);

/// Whether Windows treats a file with this stem as a device, whatever its extension.
fn is_device(stem: &str) -> bool {
    let word = stem.trim_end().to_lowercase();
    let port = word.strip_suffix(char::is_numeric).unwrap_or("");
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*word)
        || ["com", "lpt"].contains(&port)
}

impl FromStr for PageName {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name = text.trim();
        let stem = text.trim().split('.').next().unwrap_or("");
        let is_plain = !name.contains(|c| is_unprintable(c) || r#"/\:*?"<>|"#.contains(c))
            && !stem.is_empty()
            && !is_device(stem);
        ensure(is_plain && name.to_lowercase().ends_with(".html"), || {
            format!(
                "the page must be a plain file name with no folder, like \"party.html\", and not \"{text}\""
            )
        })?;
        Ok(Self(name.into()))
    }
}

impl fmt::Display for PageName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
