//! The party and the ledger as players may know them.

mod players_ledger;
mod players_party;
mod secret_parts;

pub use players_ledger::PlayersLedger;
pub use players_party::{Audience, gear_as_seen, look_alikes, without_hidden};
pub(super) use secret_parts::Secrets;
