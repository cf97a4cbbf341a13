//! The game. Each folder uses only those before it: `units`, `ledger`, `party`, `load`, `books`, `edit`.
//!
//! Pure: nothing here touches a terminal, a file or a clock. Section numbers refer to `docs/rules.md`.

mod books;
mod edit;
mod ledger;
mod load;
mod party;
mod units;

pub use books::*;
pub use edit::*;
pub use ledger::*;
pub use load::*;
pub use party::*;
pub use units::*;
