//! The user's settings file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Keymap;
use crate::model::Refusal;
use crate::store;

#[derive(Clone)]
pub struct Settings {
    /// Draw with ASCII characters only.
    pub ascii: bool,
    pub mouse: bool,
    /// Not from the file: false under `NO_COLOR`.
    pub color: bool,
    pub keymap: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self { ascii: false, mouse: true, color: true, keymap: Keymap::default() }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Settings", deny_unknown_fields)]
struct File {
    ascii: Option<bool>,
    mouse: Option<bool>,
    #[serde(default)]
    keys: BTreeMap<String, Keys>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a key in quotes, or a list of them")]
enum Keys {
    One(String),
    Several(Vec<String>),
}

impl Settings {
    /// `origin` names the text in messages.
    pub fn parse(source: &str, origin: &str) -> Result<Self, Refusal> {
        let usual = Self::default();
        if source.trim().is_empty() {
            return Ok(usual);
        }
        let file: File =
            store::options().from_str(source).map_err(|error| store::explain(&error, origin))?;
        let listed = |(name, keys)| match keys {
            Keys::One(key) => (name, vec![key]),
            Keys::Several(keys) => (name, keys),
        };
        let keymap = Keymap::with(&file.keys.into_iter().map(listed).collect())
            .map_err(|why| Refusal::new(why).at(origin))?;
        Ok(Self {
            ascii: file.ascii.unwrap_or(usual.ascii),
            mouse: file.mouse.unwrap_or(usual.mouse),
            keymap,
            ..usual
        })
    }
}
