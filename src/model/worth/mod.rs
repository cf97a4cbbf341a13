//! What each owner's things are worth, and the arithmetic of selling and sharing them.

mod owners;
mod sale;
mod shares;

pub use owners::Worth;
pub use sale::{SalePrice, Wares};
pub use shares::Division;
