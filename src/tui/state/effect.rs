//! What a command wants done outside the state. The runtime does it.

use std::path::PathBuf;

use crate::campaign::{IfChanged, Recoverable};
use crate::model::Game;
use crate::report::Export;
use crate::store::Backup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// To this path as typed, or else to the party's own file. `then` follows if that works.
    Save {
        path: Option<String>,
        if_changed: IfChanged,
        then: Option<Leave>,
    },
    /// To this path as typed.
    Export {
        path: String,
        export: Export,
        overwrite: bool,
    },
    /// Find out whether this is a party to open or something to import.
    OpenOrImport(String),
    /// Find out whether the file still has the party, and then go on leaving it.
    Leave(Leave),
    Open(PathBuf),
    /// Start a party of this name, with no file.
    New(String, Game),
    Reload,
    /// List the paths that start with this.
    Complete(String),
    DiscardRecoverable,
    Recover(Recoverable),
    ListBackups,
    ReadBackup(Backup),
    Restore(Backup),
    /// Put it on the system's clipboard, or else leave that to the terminal.
    CopyToClipboard(CopiedText),
    /// Ask the terminal to copy this. It does not say whether it has.
    CopyThroughTerminal(String),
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CopiedText {
    pub text: String,
    /// What to call it, and what more to say once it has gone.
    pub what: String,
    pub more: String,
}
