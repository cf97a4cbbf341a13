//! The preview of an import, which the user checks and corrects.

use crate::import::{
    self, ImportOptions, Imported, Preview, PreviewEntry, PreviewMark, Source, SummaryRow,
};
use crate::model::{Loads, Party, Refusal};
use crate::text::number::counted;
use crate::tui::widgets::style::{ACCENT, BAD, GOOD, MUTED, PLAIN, WARNING};
use crate::tui::widgets::{Remark, Review, ReviewRow};

pub struct ImportPreview {
    pub sources: Vec<Source>,
    pub options: ImportOptions,
    pub imported: Imported,
    preview: Preview,
    pub review: Review,
    /// For each row of the review, the index of the summary row that it shows.
    shown: Vec<Option<usize>>,
    is_unfolded: bool,
}

fn row(PreviewEntry { number, text, marks: findings, row }: &PreviewEntry) -> ReviewRow {
    let remark = |(finding, words, figure): &(PreviewMark, String, String)| {
        let style = match finding {
            PreviewMark::Added => GOOD,
            PreviewMark::Heading => ACCENT,
            PreviewMark::Kept => PLAIN,
            PreviewMark::Doubt | PreviewMark::Guess | PreviewMark::Removed => WARNING,
            PreviewMark::PassedOver => MUTED,
            PreviewMark::Fault => BAD,
        };
        Remark { sign: finding.sign(), words: words.clone(), figure: figure.clone(), style }
    };
    ReviewRow {
        number: number.clone(),
        text: text.clone(),
        remarks: findings.iter().map(remark).collect(),
        is_heading: row.is_none(),
    }
}

/// What to call the sources in a title.
pub fn name_of(sources: &[Source]) -> String {
    match sources {
        [only] => only.name.clone(),
        _ => counted(sources.len(), "file"),
    }
}

/// Builds the review, and for each of its rows the index of the summary row that it shows.
fn lay_out(
    sources: &[Source],
    options: &ImportOptions,
    preview: &Preview,
    is_unfolded: bool,
) -> (Review, Vec<Option<usize>>) {
    let Preview { opening, entries, passed_over, closing } = preview;
    let plain = |text| {
        (None, ReviewRow { number: String::new(), text, remarks: Vec::new(), is_heading: false })
    };
    let entry = |entry: &PreviewEntry| (entry.row, row(entry));
    let arrow = if is_unfolded { '▾' } else { '▸' };
    let fold_line = format!("{arrow} {} passed over", counted(passed_over.len(), "line"));
    let (shown, rows) = entries
        .iter()
        .map(entry)
        .chain((!passed_over.is_empty()).then(|| plain(fold_line)))
        .chain(passed_over.iter().filter(|_| is_unfolded).map(entry))
        .chain(closing.iter().cloned().map(plain))
        .unzip();
    let secrecy = if options.is_hidden { ", hidden from the players" } else { "" };
    (Review::new(format!("Import {}{secrecy}", name_of(sources)), opening.clone(), rows), shown)
}

impl ImportPreview {
    pub fn new(
        sources: Vec<Source>,
        options: ImportOptions,
        party: &Party,
        loads: &Loads,
    ) -> Result<Self, Refusal> {
        let imported = import::dry_run(party, &sources, &options)?;
        let preview = Preview::of(&imported.summary, &imported.outcome, loads);
        let (review, shown) = lay_out(&sources, &options, &preview, false);
        Ok(Self { sources, options, imported, preview, review, shown, is_unfolded: false })
    }

    /// Shows or hides the lines that were passed over, and puts the cursor on the line that folds
    /// them.
    pub fn toggle_fold(&mut self) {
        self.is_unfolded = !self.is_unfolded;
        (self.review, self.shown) =
            lay_out(&self.sources, &self.options, &self.preview, self.is_unfolded);
        self.review.select(self.fold().unwrap_or(0));
    }

    /// The position of the line that folds the passed-over lines, if there are any.
    fn fold(&self) -> Option<usize> {
        (!self.preview.passed_over.is_empty()).then_some(self.preview.entries.len())
    }

    pub fn rows(&self) -> &[SummaryRow] {
        &self.imported.summary.rows
    }

    /// The index of the summary row under the cursor.
    pub fn index(&self) -> Option<usize> {
        *self.shown.get(self.review.cursor())?
    }

    pub fn row(&self) -> Option<&SummaryRow> {
        self.rows().get(self.index()?)
    }

    pub fn has_fold(&self) -> bool {
        self.fold().is_some()
    }

    pub fn is_on_fold(&self) -> bool {
        self.fold() == Some(self.review.cursor())
    }

    /// The position of the next wanted row after the cursor, wrapping round to the top.
    pub fn next(&self, is_wanted: impl Fn(&SummaryRow) -> bool) -> Option<usize> {
        let after = self.review.cursor() + 1;
        (after..self.shown.len()).chain(0..after).find(|&index| self.shows(index, &is_wanted))
    }

    /// Puts the cursor on the first wanted row. Returns whether there is one.
    pub fn go_to(&mut self, is_wanted: impl Fn(&SummaryRow) -> bool) -> bool {
        (0..self.shown.len())
            .find(|&index| self.shows(index, &is_wanted))
            .map(|index| self.review.select(index))
            .is_some()
    }

    fn shows(&self, position: usize, is_wanted: impl Fn(&SummaryRow) -> bool) -> bool {
        self.shown
            .get(position)
            .copied()
            .flatten()
            .is_some_and(|index| is_wanted(&self.rows()[index]))
    }

    /// Copies the fold and the cursor from an earlier preview of the same source.
    pub fn keep_position_of(&mut self, earlier: &Self) {
        if earlier.is_unfolded {
            self.toggle_fold();
        }
        let same_row = earlier
            .index()
            .and_then(|index| self.shown.iter().position(|&shown| shown == Some(index)));
        self.review.select(same_row.unwrap_or(earlier.review.cursor()));
    }
}
