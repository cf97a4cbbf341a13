//! The party's books (`docs/books.md`): what each owner has, what happens to it, and its entry in
//! the ledger.

mod belongings;
mod event;
mod expense;
mod history;
mod journey;
mod passage;
mod posting;
mod sale;
mod secrets;
mod shares;
mod story;
mod wealth;
mod worth;

pub use belongings::belongings;
pub use event::{Dealt, Event, Handling, Lot, Origin, Payment, SetChange, Whereabouts};
pub use expense::Expense;
pub use history::history;
pub use journey::Journey;
pub use posting::{post, reconcile};
pub use sale::{Rate, Wares};
pub use secrets::Audience;
pub use shares::Division;
pub use story::Story;
pub use wealth::{Fortune, Wealth};
pub use worth::Worth;
