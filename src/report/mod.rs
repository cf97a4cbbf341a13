//! A party written out for people and programs: one file for each format.

mod balances;
mod chat;
mod comparison;
mod csv;
mod export;
pub mod journey;
mod json;
pub mod ledger;
mod markdown;
pub mod meter;
pub mod page;
mod party_report;
pub mod spreadsheet;
mod text;
pub mod wealth;

pub use chat::messages;
pub use comparison::comparison;
pub use export::{Export, FileKind, for_excel};
pub use party_report::PartyReport;
pub use text::problems_and_warnings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Markdown,
    Csv,
}

impl PartyReport {
    pub fn render(&self, format: Format) -> std::io::Result<String> {
        match format {
            Format::Text => Ok(text::render(self)),
            Format::Json => json::render(self),
            Format::Markdown => Ok(markdown::render(self)),
            Format::Csv => csv::render(self),
        }
    }
}
