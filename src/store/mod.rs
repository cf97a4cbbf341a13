//! The party file: its RON format, and keeping it safe on disk.

mod backups;
mod bytes;
mod disk;
mod fields;
mod names;
mod outline;
mod parse;
mod raw;
mod raw_ledger;
mod read;
mod read_comments;
mod read_item;
mod read_ledger;
mod recovery;
mod sheets;
mod source;
mod stack;
mod state;
mod tokens;
mod version_2;
mod write;
mod write_comments;
mod write_ledger;
mod write_lock;

pub use backups::{Backup, Occasion};
pub use bytes::{export, read_limited};
pub use disk::{Digest, PartyFile, SaveError, SaveOptions, SideResult};
pub use parse::{parse, parse_item};
pub use recovery::{RecoveryFile, SavedParty, UnsavedEdits};
pub use source::{explain, is_party, options};
pub use state::StateFolder;
pub use tokens::{Token, Tokens};
pub use write::{item_to_ron, to_ron};
pub use write_lock::WriteLock;

use crate::model::{Game, Party, Refusal};

/// The newest format that this release reads, and the one that it writes.
pub const VERSION: u32 = 3;

/// A name for a new party, taken from the name of its file.
pub fn name_for(path: &std::path::Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A party to look around. A first launch shows Pathfinder's.
pub fn sample(game: Game) -> Result<Party, Refusal> {
    let text = match game {
        Game::Pathfinder => include_str!("../../assets/sample.ron"),
        Game::Starfinder => include_str!("../../assets/sample-starfinder.ron"),
    };
    parse(text, "the sample party")
}
