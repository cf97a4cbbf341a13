//! The grammar for a phrase of loot, which the search line, a paste and an import all use. A `line`
//! is cut into `tokens`, and is either a `list` of things or a `sentence`. Each `thing` is `coins`,
//! or a `name` with its `facts`. Everything that is read, including every amount of money, ends as
//! a `piece` that is sure or in doubt, or is passed over with a reason.

mod appraisal;
mod caption;
mod clause;
mod coins;
mod disguise;
mod facts;
mod grammar;
mod line;
mod list;
mod name;
mod parts;
mod piece;
mod quantity;
mod reading;
mod sentence;
#[cfg(test)]
mod tests;
mod thing;
mod tokens;
mod words;

pub use appraisal::price_in;
pub use caption::{Caption, Naming};
pub use coins::{amounts_in, names_money};
pub use facts::is_fact;
pub use grammar::{Grammar, HolderNames};
pub use line::{breaks_off, is_sentence};
pub use piece::{Doubt, Piece, StatedPrice};
pub use reading::{NO_LOOT, PassedOver, Reading, Topic};
