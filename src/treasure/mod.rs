//! The game master's side of treasure: a level's budget, what has been found and placed against it,
//! and rolling a hoard of what is missing (`docs/preparing.md`).

mod advice;
mod arms;
mod budget;
mod dice;
mod hoard;
mod tally;
mod things;

pub use advice::{Advice, above_level, advice};
pub use budget::{ItemKind, Scope, Slot};
pub use hoard::{Hoard, HoardRow, Roll};
pub use tally::{Figures, ItemRow, LevelTreasure, Treasury};
