//! What everyone carries: counting Bulk, riders, limits, problems, and explanations of each number.

mod burden;
mod explain;
mod gear;
mod loads;
mod pace;
mod pocket;
mod problem;
mod row_bulk;
mod tally;
#[cfg(test)]
mod tests;

pub use burden::Burdens;
pub use explain::{Explanation, ExplanationLine};
pub use loads::{BulkLimits, HolderStats, LoadStatus, Loads};
pub use pace::{Gait, Pace};
pub use pocket::{COINS_PER_BULK, Pocket, Pockets, Section};
pub use problem::{Problem, ProblemCode, Warning};
