//! Printing, spelling, names and numbers. Nothing here knows the game.

pub mod name;
pub mod number;
mod print;
mod spelling;

pub use print::{
    capitalised, clip, decode, fit, is_unprintable, joined_with_and, opening, printable, shortened,
    width,
};
pub use spelling::{nearest, unknown, word};
