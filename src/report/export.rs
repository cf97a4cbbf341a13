//! A report as a file to hand on.

use jiff::tz::TimeZone;
use strum::{Display, VariantArray};

use super::ledger::{LedgerQuery, LedgerReport};
use super::{Format, PartyReport, page};
use crate::model::{Audience, Party};

/// Excel reads a CSV as UTF-8 only if it starts with a byte-order mark, and otherwise as
/// Windows-1252.
pub fn for_excel(csv: String) -> String {
    format!("\u{feff}{csv}")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum FileKind {
    #[strum(serialize = "Excel (CSV)")]
    Excel,
    #[strum(serialize = "CSV")]
    Csv,
    Markdown,
    #[strum(serialize = "HTML")]
    Html,
    Text,
    #[strum(serialize = "JSON")]
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    pub kind: FileKind,
    pub audience: Audience,
    /// Export the ledger instead of the gear. A web page always has both.
    pub is_of_ledger: bool,
}

impl Export {
    pub fn extension(self) -> &'static str {
        match self.kind {
            FileKind::Excel | FileKind::Csv => "csv",
            FileKind::Markdown => "md",
            FileKind::Html => "html",
            FileKind::Text => "txt",
            FileKind::Json => "json",
        }
    }

    pub fn render(self, party: &Party, zone: TimeZone) -> std::io::Result<String> {
        let format = match self.kind {
            FileKind::Html => return Ok(page::render(party, self.audience, None, zone)),
            FileKind::Excel | FileKind::Csv => Format::Csv,
            FileKind::Markdown => Format::Markdown,
            FileKind::Text => Format::Text,
            FileKind::Json => Format::Json,
        };
        let text = match self.is_of_ledger {
            true => LedgerReport::new(party, self.audience, &LedgerQuery::default(), zone)
                .render(format),
            false => PartyReport::new(party, self.audience, None).render(format),
        };
        if self.kind == FileKind::Excel { text.map(for_excel) } else { text }
    }
}
