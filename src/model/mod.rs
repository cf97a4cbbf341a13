//! The game. Each folder uses only those before it: `units`, `party`, `load`, `books`, `edit`.
//!
//! Pure: nothing here touches a terminal, a file or a clock. Section numbers refer to `docs/rules.md`.

mod books;
mod edit;
mod load;
mod party;
mod units;

pub use books::*;
pub use edit::*;
pub use load::*;
pub use party::*;
pub use units::*;
