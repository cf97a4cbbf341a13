//! The terminal UI.
//!
//! ```text
//! key -> Command -> Edit -> Party::apply -> Loads -> view
//! ```
//!
//! `App` is the state, `update` changes it and does no I/O, and `view` only draws it. `Session`
//! carries out the effects that need files, and `terminal` those that need the terminal.

mod app;
mod browser;
mod command;
mod dialog;
mod drag;
mod form;
mod forms;
mod history;
mod keymap;
mod layout;
mod paths;
mod rows;
mod session;
mod settings;
mod terminal;
mod update;
mod view;

pub use app::{App, Effect};
pub use keymap::{Key, Keymap};
pub use session::{Environment, Session, Start};
pub use settings::Settings;
pub use terminal::run;
pub use view::draw;
