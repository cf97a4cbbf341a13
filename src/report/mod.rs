//! A party written out for people and programs: one file for each format.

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
mod sheet;
pub mod spreadsheet;
mod standing;
mod text;
pub mod wealth;

pub use chat::messages;
pub use comparison::comparison;
pub use export::{Export, FileKind, for_excel};
pub use sheet::PartyReport;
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
