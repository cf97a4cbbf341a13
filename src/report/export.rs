//! A report as a file to hand on.

use jiff::tz::TimeZone;

use super::ledger::LedgerQuery;
use super::{Format, gear_report, ledger_report};
use crate::model::{Audience, Party};

/// Excel reads a CSV as UTF-8 only if it starts with a byte-order mark, and otherwise as
/// Windows-1252.
pub fn for_excel(csv: String) -> String {
    format!("\u{feff}{csv}")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    pub format: Format,
    /// Start a CSV file with the mark that Excel needs.
    pub is_for_excel: bool,
    pub audience: Audience,
    /// Export the ledger instead of the gear.
    pub is_of_ledger: bool,
}

impl Export {
    pub fn render(self, party: &Party, zone: fn() -> TimeZone) -> std::io::Result<String> {
        let text = match self.is_of_ledger {
            true => ledger_report(party, self.audience, &LedgerQuery::default(), self.format, zone),
            false => gear_report(party, self.audience, None, self.format, zone),
        };
        if self.is_for_excel { text.map(for_excel) } else { text }
    }
}
