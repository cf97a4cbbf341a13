//! The game's measures: Bulk, money, size, level and miles.

mod bulk;
mod level;
mod miles;
mod money;
mod size;
mod value;

pub use bulk::{Bulk, Capacity, Load};
pub use level::Level;
pub use miles::{Miles, Terrain};
pub use money::{Coin, Game, Money};
pub use size::Size;
pub use value::{NetValue, Value};
