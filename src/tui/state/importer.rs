//! An import that is being looked through and corrected.

use crate::import::{self, Fate, Finding, Imported, Options, Preview, PreviewEntry, Row, Source};
use crate::model::{Loads, Party, Refusal};
use crate::tui::widgets::style::{ACCENT, BAD, GOOD, PLAIN, WARNING};
use crate::tui::widgets::{Remark, Review, ReviewRow};

pub struct Importer {
    pub source: Source,
    pub options: Options,
    pub imported: Imported,
    pub review: Review,
}

fn row(PreviewEntry { number, text, findings }: PreviewEntry) -> ReviewRow {
    let remark = |(finding, words, figure): (Finding, String, String)| {
        let style = match finding {
            Finding::Added => GOOD,
            Finding::Heading => ACCENT,
            Finding::Kept => PLAIN,
            Finding::Guess | Finding::PassedOver | Finding::Removed => WARNING,
            Finding::Fault => BAD,
        };
        Remark { sign: finding.sign(), words, figure, style }
    };
    ReviewRow { number, text, remarks: findings.into_iter().map(remark).collect() }
}

impl Importer {
    pub fn new(
        source: Source,
        options: Options,
        party: &Party,
        loads: &Loads,
    ) -> Result<Self, Refusal> {
        let imported = import::rehearse(party, std::slice::from_ref(&source), &options)?;
        let Preview { opening, entries, closing } = Preview::of(&imported, loads);
        let closing = closing.into_iter().map(|text| ReviewRow {
            number: String::new(),
            text,
            remarks: Vec::new(),
        });
        let rows = entries.into_iter().map(row).chain(closing).collect();
        let review = Review::new(format!("Import {}", source.name), opening, rows);
        Ok(Self { source, options, imported, review })
    }

    pub fn rows(&self) -> &[Row] {
        &self.imported.summary.rows
    }

    /// The one under the cursor.
    pub fn row(&self) -> Option<&Row> {
        self.rows().get(self.review.cursor())
    }

    /// The first row after the cursor, and then from the top, that the user should look at.
    pub fn next_doubt(&self) -> Option<usize> {
        let (rows, after) = (self.rows(), self.rows().len().min(self.review.cursor() + 1));
        (after..rows.len()).chain(0..after).find(|&index| rows[index].is_in_doubt())
    }

    pub fn first_fault(&self) -> Option<usize> {
        self.rows().iter().position(|row| matches!(row.fate, Fate::Fault(_)))
    }
}
