//! What a command wants done outside the state. The runtime does it.

use std::path::PathBuf;

use crate::model::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// To this path as typed, or else to the party's own file. `then` follows if that works.
    Save {
        path: Option<String>,
        overwrite: bool,
        then: Option<Leave>,
    },
    /// Find out whether this is a party to open or something to import.
    Inspect(String),
    Open(PathBuf),
    /// The party has been replaced by one that has no file.
    Detach,
    Reload,
    /// List the paths that start with this.
    Complete(String),
    DiscardLeftover,
    AdoptLeftover,
    Copy(String),
    Suspend,
    Quit,
}

/// A way out of the party in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leave {
    Quit,
    /// For a new party of this name.
    New(String, Game),
    Open(PathBuf),
}
