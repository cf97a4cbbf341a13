//! Writing ledger entries: one for each edit, and corrections when the gear and the ledger disagree.

mod entries;
mod reconcile;
mod wording;

pub(super) use entries::classify;
pub use entries::post;
pub use reconcile::reconcile;
pub use wording::describe_changes;
