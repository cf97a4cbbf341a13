//! Things that a command wants done outside the state, such as file access. The runtime does them.

use std::net::Ipv4Addr;
use std::path::PathBuf;

use crate::campaign::{IfChanged, Recoverable};
use crate::model::{Game, HolderId};
use crate::report::Export;
use crate::store::Backup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Save to this typed path, or else to the party's own file. `then` follows if the save works.
    Save {
        path: Option<String>,
        if_changed: IfChanged,
        then: Option<Leave>,
    },
    /// Export to this typed path.
    Export {
        path: String,
        export: Export,
        overwrite: bool,
    },
    /// Open this file if it is a party, and otherwise import it.
    OpenOrImport(String),
    /// Check that the file still holds the party, and then go on with leaving it.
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
    /// Ask which of this computer's addresses to serve the phones on.
    ListAddresses,
    Serve(Ipv4Addr),
    RenewLink(HolderId),
    /// Put text on the system's clipboard, or ask the terminal to if that fails.
    CopyToClipboard(CopiedText),
    /// Ask the terminal to copy this text. It does not report whether it has.
    CopyThroughTerminal(String),
    Suspend,
    Quit,
}

/// A way of leaving the open party.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leave {
    Quit,
    /// To start a new party of this name.
    New(String, Game),
    Open(PathBuf),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CopiedText {
    pub text: String,
    /// What to call the text in the status line, and what to say after that.
    pub what: String,
    pub more: String,
}
