//! The game: Bulk, sizes, items, money, holders, loads, problems and edits.
//!
//! Pure: nothing here touches a terminal or a file. Section numbers refer to `docs/rules.md`.

mod bulk;
mod burden;
mod cost;
mod edit;
mod explain;
mod gear;
mod holder;
mod item;
mod limit;
mod loads;
mod material;
mod money;
pub mod name;
pub mod number;
mod party;
mod pocket;
mod price;
mod problem;
mod shown;
mod size;
mod stack;
mod tally;
mod validate;
mod value;
mod wield;

pub use bulk::{Bulk, Capacity, Load};
pub use burden::Burdens;
pub use cost::{Cost, Step};
pub use edit::{Coinage, Edit, Fate, Landing, Outcome, Pick, Spot};
pub use explain::{Explanation, Line};
pub use holder::{Bearing, Bonus, Borne, Creature, Holder, HolderId, Kind, Role, Vehicle};
pub use item::{Category, Hands, Item, Raise, Usage};
pub use limit::Limit;
pub use loads::{Figures, Limits, Loads, Pace, Status};
pub use material::{Grade, Material, MaterialGrade, MaterialPrices, Precious};
pub use money::{Coin, Game, Money};
pub use party::{Found, Gravity, Party, Rules};
pub use pocket::{Pocket, Pockets, Section};
pub use problem::{Code, Note, Problem};
pub use size::Size;
pub use stack::{Carry, Former, Stack, StackId};
pub use validate::Refusal;
pub use value::Value;
