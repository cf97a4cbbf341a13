//! Following units of gear through the ledger: how many are in each state, where each came from, and
//! what a claim on them counts as.

mod claims;
mod history;
mod trail;
mod unit_counts;

pub(super) use claims::{Claims, claim_value, claimant, recount, state_of};
pub use claims::{Recount, value_once_identified};
pub use history::stack_history;
pub(super) use trail::{EntryPart, Trails, Treatment, part_of};
pub use unit_counts::changed_holders;
pub(super) use unit_counts::{UnitCounts, states};
