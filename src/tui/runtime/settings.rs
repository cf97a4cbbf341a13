//! The user's settings file.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Deserialize;

use crate::model::Refusal;
use crate::treasure::Roll;
use crate::tui::state::{Clock, Keymap, Settings};
use crate::{store, text};

impl Default for Clock {
    fn default() -> Self {
        Self {
            now: Timestamp::now,
            zone: TimeZone::system,
            seed: Roll::random_seed,
            progress_delay: Some(Duration::from_millis(90)),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ascii: false,
            mouse: true,
            color: true,
            keymap: Keymap::default(),
            clock: Clock::default(),
        }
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

pub fn read(path: &Path) -> Result<Settings, Refusal> {
    let bytes = store::read_limited(path)?;
    let usual = Settings::default();
    let origin = path.display().to_string();
    let here = |reason: String| Refusal::new(reason).at(&origin);
    let source = text::decode(&bytes).map_err(here)?;
    if source.trim().is_empty() {
        return Ok(usual);
    }
    let file: File =
        store::options().from_str(&source).map_err(|error| store::explain(&error, &origin))?;
    let listed = |(name, keys)| match keys {
        Keys::One(key) => (name, vec![key]),
        Keys::Several(keys) => (name, keys),
    };
    Ok(Settings {
        ascii: file.ascii.unwrap_or(usual.ascii),
        mouse: file.mouse.unwrap_or(usual.mouse),
        keymap: usual.keymap.rebound(&file.keys.into_iter().map(listed).collect()).map_err(here)?,
        ..usual
    })
}
