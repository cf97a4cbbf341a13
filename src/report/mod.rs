//! A party written out for people and programs. The gear has a file for each format. The ledger,
//! wealth, treasure, a journey and the changes to sheets each have one file with all their formats.

mod balances;
pub mod changes;
mod chat;
mod comparison;
mod csv;
mod export;
mod format;
pub mod journey;
mod json;
pub mod ledger;
mod markdown;
pub mod meter;
pub mod page;
pub mod page_parts;
mod party_report;
pub mod spreadsheet;
mod text;
pub mod treasure;
pub mod wealth;

pub use chat::messages;
pub use comparison::comparison;
pub use export::{Export, for_excel};
pub use format::{Format, gear_report, ledger_report};
pub use party_report::PartyReport;
pub use text::problems_and_warnings;
