//! The terminal UI. Each part uses only those before it: `widgets`, `state`, `commands`, `view`,
//! `runtime`.
//!
//! ```text
//! key -> command -> Request -> Campaign -> view
//! ```

mod commands;
mod runtime;
mod state;
mod view;
mod widgets;

pub use runtime::{Keyboard, LaunchOptions, Runtime, Start, UserInput, run, update};
pub use state::{App, Clock, Effect, Keymap, Settings};
pub use view::draw;
pub use widgets::Key;
