//! The game's measures: Bulk, money and size, and the limits on any number.

mod bulk;
mod limit;
mod money;
mod refusal;
mod size;
mod value;

pub use bulk::{Bulk, Capacity, Load};
pub use limit::Limit;
pub use money::{Coin, Game, Money};
pub use refusal::Refusal;
pub(super) use refusal::ensure;
pub use size::Size;
pub use value::Value;
