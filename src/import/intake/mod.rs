//! From things that a source has named to the edits that bring them into the party.

pub mod delivery;
mod items;
pub mod nest;
pub mod pieces;
mod state;

pub use items::SourceItem;
pub use state::Intake;
