//! An import row by row, as the UI shows it and `--dry-run` prints it.

use super::Imported;
use super::rows::{Fate, Row};
use crate::model::{Figures, Game, Loads, Value};
use crate::phrase::amounts_in;
use crate::text::{self, fit};

/// What one line of the preview tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Added,
    Removed,
    Heading,
    Guess,
    PassedOver,
    Fault,
    /// A difference that is left as the party has it.
    Kept,
}

impl Finding {
    pub fn sign(self) -> char {
        match self {
            Self::Added => '+',
            Self::Removed | Self::PassedOver => '-',
            Self::Heading => '#',
            Self::Guess => '?',
            Self::Fault => '!',
            Self::Kept => '=',
        }
    }
}

/// One row of the source, and what becomes of it.
pub struct PreviewEntry {
    pub number: String,
    pub text: String,
    /// Each with its words and its worth.
    pub findings: Vec<(Finding, String, String)>,
}

pub struct Preview {
    pub opening: Vec<String>,
    /// One for each of the summary's rows.
    pub entries: Vec<PreviewEntry>,
    pub closing: Vec<String>,
}

impl PreviewEntry {
    fn of(row: &Row, game: Game) -> Self {
        let bare = |finding, words: String| (finding, words, String::new());
        let mut findings = match &row.fate {
            Fate::Things(things) => {
                let added = things.iter().map(|own| {
                    let (indent, new) =
                        ("  ".repeat(own.depth), if own.is_new { " (new item)" } else { "" });
                    let worth =
                        (own.worth > Value::ZERO).then(|| own.worth.rounded_down().show(game));
                    (
                        Finding::Added,
                        format!("{indent}{}{new}", own.label),
                        worth.unwrap_or_default(),
                    )
                });
                added.collect()
            }
            Fate::Heading(meaning) => vec![bare(Finding::Heading, meaning.clone())],
            Fate::Fault(fault) => vec![bare(Finding::Fault, fault.to_string())],
            Fate::Differs(difference) => {
                let taken =
                    if difference.sheet.is_empty() { Finding::Removed } else { Finding::Added };
                vec![bare(
                    if difference.is_taken { taken } else { Finding::Kept },
                    difference.told(),
                )]
            }
            Fate::PassedOver => Vec::new(),
        };
        findings.extend(row.guesses.iter().map(|guess| bare(Finding::Guess, guess.clone())));
        findings.extend(row.passed.iter().map(|own| {
            // The row's own text stands beside this, and only its money is said again.
            let is_whole = row.passed.len() == 1 && matches!(row.fate, Fate::PassedOver);
            let what = if is_whole { amounts_in(&own.text) } else { vec![own.text.clone()] };
            let what: Vec<String> = what.iter().map(|text| format!(" \"{text}\"")).collect();
            let what = what.join(",");
            bare(Finding::PassedOver, format!("passed over{what}: {}", own.reason))
        }));
        let number = if row.number > 0 { row.number.to_string() } else { String::new() };
        Self { number, text: row.text.clone(), findings }
    }
}

impl Preview {
    /// `before` is the party's loads without the import.
    pub fn of(Imported { outcome, summary, .. }: &Imported, before: &Loads) -> Self {
        let game = outcome.party.game;
        let is_changed =
            |is: &&Figures| before.get(is.holder().id).is_none_or(|was| was.load != is.load);
        let standing = |is: &Figures| {
            let (name, limit) = (&is.holder().name, is.limits?.limit);
            Some(format!("{name} would carry {} of {limit}: {}.", is.load, is.status))
        };
        let standings = outcome.loads.all().iter().filter(is_changed).filter_map(standing);
        let problems =
            outcome.worsened.iter().map(|problem| format!("Problem: {}.", problem.message));
        let mut opening = summary.opening(game);
        let mut done: Vec<String> = opening.drain(..summary.done.len()).chain(standings).collect();
        // Of many holders, only the sums stay above the rows.
        if done.len() <= 4 {
            opening.splice(..0, done.drain(..));
        }
        let entries = summary.rows.iter().map(|row| PreviewEntry::of(row, game)).collect();
        Self {
            opening,
            entries,
            closing: done.into_iter().chain(problems).chain(summary.closing(game)).collect(),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        const WIDEST: usize = 40;
        let widest = |width: &dyn Fn(&PreviewEntry) -> usize| {
            self.entries.iter().map(width).max().unwrap_or(0)
        };
        let (numbers, texts) =
            (widest(&|own| own.number.len()), widest(&|own| text::width(&own.text)).min(WIDEST));
        let rows = self.entries.iter().flat_map(|entry| {
            entry.findings.iter().enumerate().map(move |(nth, (finding, words, worth))| {
                let (number, text) =
                    if nth == 0 { (&*entry.number, &*entry.text) } else { ("", "") };
                let gap = " ".repeat(WIDEST.saturating_sub(text::width(words)));
                format!(
                    "{number:>numbers$}  {}  {} {words}{gap}  {worth:>14}",
                    fit(text, texts),
                    finding.sign()
                )
            })
        });
        let parts = [self.opening.clone(), rows.collect(), self.closing.clone()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&String::new())
    }
}
