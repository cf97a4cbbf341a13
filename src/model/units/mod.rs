//! The game's measures: Bulk, money, size, level and miles.

mod bulk;
mod days;
mod level;
mod limit;
mod money;
mod refusal;
mod size;
mod value;

pub use bulk::{Bulk, Capacity, Load};
pub use days::{Miles, RATIONS, Terrain, is_named_as_rations};
pub use level::Level;
pub use limit::HardLimit;
pub use money::{Coin, Game, Money};
pub use refusal::Refusal;
pub use refusal::ensure;
pub use size::Size;
pub use value::{NetValue, Value};
