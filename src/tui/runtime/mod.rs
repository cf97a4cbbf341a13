//! Where the UI meets the world: keys and clicks, files, and the terminal.

mod files;
mod input;
mod mouse;
mod paths;
mod safeguard;
mod settings;
mod terminal;

pub use files::{Environment, Runtime, Start};
pub use input::update;
pub use terminal::run;
