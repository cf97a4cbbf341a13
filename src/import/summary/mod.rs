//! What became of each line or row, as the command prints it and the preview shows it.

pub mod preview;
pub mod rows;
pub mod totals;
