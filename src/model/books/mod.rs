//! The party's books: what each owner has, what happens to it, and that in words.

mod event;
mod story;
mod worth;

pub use event::{Event, Handling, Lot, Origin, Payment, Whereabouts};
pub use story::Story;
pub use worth::{Worth, proceeds};
