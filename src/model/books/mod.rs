//! The party's books (`docs/books.md`): what each owner has, what happens to it, and its entry in
//! the ledger.

mod belongings;
mod claims;
mod event;
mod expense;
mod history;
mod journey;
mod players;
mod players_ledger;
mod posting;
mod reconcile;
mod sale;
mod secrets;
mod shares;
mod stock;
mod story;
mod trail;
mod wealth;
mod wording;
mod worth;

pub use belongings::describe_belongings;
pub(super) use claims::{Claims, claim_value, recount, state_of};
pub use claims::{Recount, value_once_identified};
pub use event::{
    Event, Handling, Lot, Payment, Replacement, SetChange, ShareOutResult, Whereabouts,
};
pub use expense::SpentUses;
pub use history::stack_history;
pub use journey::Journey;
pub use players::{Audience, gear_as_seen, stacks_as_seen, without_hidden};
pub use players_ledger::PlayersLedger;
pub use posting::post;
pub use reconcile::reconcile;
pub use sale::{SalePrice, Wares};

pub use shares::Division;
pub use story::Story;
pub use wealth::{OwnerWealth, Wealth};
pub use wording::describe_changes;
pub use worth::Worth;
