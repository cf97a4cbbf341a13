//! The game and the party's books. `docs/architecture.md` lists the parts in order; each uses only
//! those before it.
//!
//! The model is pure: nothing here touches a terminal, a file or a clock.

mod edit;
mod events;
mod finds;
mod hard_limit;
mod identity;
mod ledger;
mod load;
mod party;
mod posting;
mod rations;
mod refusal;
mod secrets;
mod sheets;
mod tracing;
mod units;
mod wealth;
mod worth;

pub use edit::*;
pub use events::*;
pub use finds::*;
pub use hard_limit::*;
pub use identity::*;
pub use ledger::*;
pub use load::*;
pub use party::*;
pub use posting::*;
pub use rations::*;
pub use refusal::*;
pub use secrets::*;
pub use sheets::*;
pub use tracing::*;
pub use units::*;
pub use wealth::*;
pub use worth::*;
