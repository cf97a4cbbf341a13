//! A member's things as a character sheet would list them, and what their sheet has yet to say.

mod belongings;
mod changes;
mod titles;

pub use belongings::Belonging;
pub use changes::{ListedThing, SheetChanges, ThingChange};
pub use titles::PATHBUILDER_NAMES;
