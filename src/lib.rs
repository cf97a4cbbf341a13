//! The inside of the `packmule` program, exposed only for its binary, tests and benchmarks.
//!
//! Nothing here is a public interface, and all of it may change. What stays stable is the command
//! line, the party file and the JSON report.
#![doc(hidden)]

pub mod balance;
pub mod campaign;
pub mod catalog;
pub mod cli;
pub mod import;
pub mod model;
pub mod phrase;
pub mod report;
pub mod store;
#[cfg(test)]
mod testing;
pub mod text;
pub mod treasure;
pub mod tui;
pub mod web;
