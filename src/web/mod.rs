//! The players' phones: a web server that shows each player their member, and passes their taps to
//! the campaign. It knows no rule of its own.
//!
//! ```text
//! tap -> guard -> Phones -> Request -> Campaign -> Table -> every phone's page
//! ```
//!
//! The server has a thread of its own, which only ever reads a `Table`. The campaign stays with
//! whoever opened it, who answers the taps through `Phones`.

mod action;
mod addresses;
mod guard;
mod limits;
mod offers;
mod page;
mod past_actions;
mod phones;
mod routes;
mod server;
mod table;
mod thing_panel;
mod things;
mod visits;

pub use addresses::{Address, Listen, Network};
pub use phones::{Link, Phones};
pub use visits::Presence;
