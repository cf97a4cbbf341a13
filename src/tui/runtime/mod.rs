//! The UI's contact with the outside: keys and clicks, files, and the terminal.

mod clipboard;
mod effects;
mod files;
mod input;
mod keyboard;
mod launch;
mod mouse;
mod paths;
mod phones;
mod settings;
mod terminal;
mod words;

pub use effects::Runtime;
pub use input::update;
pub use keyboard::{Keyboard, UserInput};
pub use launch::{LaunchOptions, Start};
pub use terminal::run;
