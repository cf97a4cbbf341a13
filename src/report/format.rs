//! The formats of a report, and the writer that each one goes to.

use std::io;

use jiff::tz::TimeZone;
use strum::{Display, VariantArray};

use super::ledger::{LedgerQuery, LedgerReport};
use super::{PartyReport, csv, json, markdown, page, text};
use crate::model::{Audience, HolderId, Party};

/// The command line and the export form both list these variants, so a new one only needs its
/// arms in this file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, clap::ValueEnum)]
pub enum Format {
    Text,
    #[strum(serialize = "JSON")]
    Json,
    Markdown,
    #[strum(serialize = "CSV")]
    Csv,
    #[strum(serialize = "HTML")]
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Json => "json",
            Self::Markdown => "md",
            Self::Csv => "csv",
            Self::Html => "html",
        }
    }

    /// Whether the ledger can be written by itself. A web page always has the gear too.
    pub fn has_ledger_alone(self) -> bool {
        self != Self::Html
    }
}

/// Writes the party's gear, or `only` one holder's. `zone` is called only for a format with dates.
pub fn gear_report(
    party: &Party,
    audience: Audience,
    only: Option<HolderId>,
    format: Format,
    zone: fn() -> TimeZone,
) -> io::Result<String> {
    let report = || PartyReport::new(party, audience, only);
    match format {
        Format::Text => Ok(text::render(&report())),
        Format::Json => json::render(&report()),
        Format::Markdown => Ok(markdown::render(&report())),
        Format::Csv => csv::render(&report()),
        Format::Html => Ok(page::render(party, audience, only, zone())),
    }
}

/// Writes the ledger's entries that match the query.
pub fn ledger_report(
    party: &Party,
    audience: Audience,
    query: &LedgerQuery,
    format: Format,
    zone: fn() -> TimeZone,
) -> io::Result<String> {
    let report = || LedgerReport::new(party, audience, query, zone());
    match format {
        Format::Text => Ok(report().text()),
        Format::Json => report().json(),
        Format::Markdown => Ok(report().markdown()),
        Format::Csv => report().csv(),
        Format::Html => Err(io::Error::other("a web page cannot hold the ledger alone")),
    }
}
