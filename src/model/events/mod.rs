//! What an edit did, as data, and the sentences that tell it.

mod belongings;
mod event;
mod journey;
mod spent_uses;
mod story;

pub use belongings::describe_belongings;
pub use event::{
    Event, Handling, Lot, Payment, Replacement, SetChange, ShareOutResult, Stage, WandFate,
    Whereabouts,
};
pub use journey::Journey;
pub use spent_uses::SpentUses;
pub use story::Story;
