//! An import row by row, as the UI shows it and `--dry-run` prints it.

use super::rows::{Arrival, LEFT_OUT, RowResult, SummaryRow, SyncGroup, SyncRow};
use super::totals::Summary;
use crate::model::{Game, HolderStats, Loads, Money, Outcome};
use crate::phrase::amounts_in;
use crate::text::{self, capitalised, clip_and_pad};

/// What kind of line this is in the preview, which decides its sign and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PreviewMark {
    Added,
    Removed,
    Heading,
    Doubt,
    Guess,
    PassedOver,
    Fault,
    /// A balance, or a difference that is left as the party has it.
    Kept,
}

impl PreviewMark {
    pub fn sign(self) -> char {
        match self {
            Self::Added => '+',
            Self::Removed | Self::PassedOver => '-',
            Self::Heading => '#',
            Self::Doubt => '?',
            Self::Guess => '~',
            Self::Fault => '!',
            Self::Kept => '=',
        }
    }
}

/// One row of the source, and what becomes of it.
pub struct PreviewEntry {
    /// Its index among the summary's rows. The heading of a group has none, and no marks.
    pub row: Option<usize>,
    pub number: String,
    pub text: String,
    /// Its lines, each with its text and its worth.
    pub marks: Vec<(PreviewMark, String, String)>,
}

pub struct Preview {
    pub opening: Vec<String>,
    /// The rows with doubts, followed by the other rows that change something.
    pub entries: Vec<PreviewEntry>,
    pub passed_over: Vec<PreviewEntry>,
    pub closing: Vec<String>,
}

impl PreviewEntry {
    fn of(index: usize, row: &SummaryRow, game: Game) -> Self {
        let bare = |mark, words: String| (mark, words, String::new());
        let added = |arrival: &Arrival| {
            let new = if arrival.is_new { " (new item)" } else { "" };
            let worth = Some(arrival.worth.rounded_down())
                .filter(|&worth| worth > Money::ZERO)
                .map(|worth| worth.show(game));
            (
                PreviewMark::Added,
                format!("{}{}{new}", "  ".repeat(arrival.depth), arrival.label),
                worth.unwrap_or_default(),
            )
        };
        let mut marks = match &row.result {
            RowResult::Things(arrivals) => arrivals.iter().map(added).collect(),
            RowResult::Balance(balance) => vec![bare(PreviewMark::Kept, balance.clone())],
            RowResult::Heading(meaning) => vec![bare(PreviewMark::Heading, meaning.clone())],
            RowResult::Fault(fault) => vec![bare(PreviewMark::Fault, fault.to_string())],
            RowResult::Differs(difference) => {
                let taken = if difference.sheet.is_empty() {
                    PreviewMark::Removed
                } else {
                    PreviewMark::Added
                };
                vec![bare(
                    if difference.is_taken { taken } else { PreviewMark::Kept },
                    difference.describe(),
                )]
            }
            RowResult::Synced(synced) => {
                let mark = match synced.group {
                    _ if !row.open_doubts().is_empty() => PreviewMark::Doubt,
                    _ if !synced.is_taken => PreviewMark::PassedOver,
                    SyncGroup::Both | SyncGroup::Party => PreviewMark::Kept,
                    _ if synced.is_loss => PreviewMark::Removed,
                    SyncGroup::Doubt | SyncGroup::Player => PreviewMark::Added,
                };
                vec![bare(mark, synced.describe(row))]
            }
            RowResult::PassedOver => Vec::new(),
        };
        let doubts = if row.synced().is_none() { row.open_doubts() } else { &[] };
        for doubts in doubts.chunk_by(|(_, a), (_, b)| a == b) {
            let labels: Vec<&str> = doubts.iter().map(|(label, _)| label.as_str()).collect();
            marks.push(bare(
                PreviewMark::Doubt,
                format!("{}? {}", labels.join(", "), capitalised(doubts[0].1.clone())),
            ));
        }
        marks.extend(row.guesses.iter().map(|guess| bare(PreviewMark::Guess, guess.clone())));
        marks.extend(row.passed_over.iter().map(|passed| {
            // The row's own text is shown beside this, so repeat only its money.
            let is_whole =
                row.passed_over.len() == 1 && matches!(row.result, RowResult::PassedOver);
            let what = if is_whole { amounts_in(&passed.text) } else { vec![passed.text.clone()] };
            let what: Vec<String> = what.iter().map(|text| format!(" \"{text}\"")).collect();
            let what = what.join(",");
            bare(PreviewMark::PassedOver, format!("passed over{what}: {}", passed.reason))
        }));
        let number = if row.number > 0 { row.number.to_string() } else { String::new() };
        Self { row: Some(index), number, text: row.text.clone(), marks }
    }
}

/// The rows' entries, with a heading before each group of a synced sheet.
fn with_headings(rows: Vec<(usize, &SummaryRow)>, game: Game) -> Vec<PreviewEntry> {
    let mut entries = Vec::new();
    let mut last_heading = None;
    for (index, row) in rows {
        let heading = row.synced().map(SyncRow::heading);
        if let Some(text) = heading.clone().filter(|_| heading != last_heading) {
            entries.push(PreviewEntry {
                row: None,
                number: String::new(),
                text,
                marks: Vec::new(),
            });
        }
        last_heading = heading;
        let mut entry = PreviewEntry::of(index, row, game);
        if last_heading.is_some() {
            entry.text.insert_str(0, "  ");
        }
        entries.push(entry);
    }
    entries
}

impl Preview {
    /// `before` is the party's loads without the import.
    pub fn of(summary: &Summary, outcome: &Outcome, before: &Loads) -> Self {
        let game = outcome.party.game;
        let is_changed = |stats: &&HolderStats| {
            before.get(stats.holder().id).is_none_or(|old_stats| old_stats.load != stats.load)
        };
        let load_line = |stats: &HolderStats| {
            let name = &stats.holder().name;
            let limit = stats.limits?.limit;
            Some(format!("{name} would carry {} of {limit}: {}.", stats.load, stats.status))
        };
        let load_lines = outcome.loads.all().iter().filter(is_changed).filter_map(load_line);
        let problems =
            outcome.worsened.iter().map(|problem| format!("Problem: {}.", problem.message));
        let mut opening = summary.opening(game);
        let mut done: Vec<String> = opening.drain(..summary.done.len()).chain(load_lines).collect();
        // With many holders, only the totals go above the rows.
        if done.len() <= 4 {
            opening.splice(..0, done.drain(..));
        }
        let mut rows: Vec<(usize, &SummaryRow)> = summary.rows.iter().enumerate().collect();
        rows.sort_by_key(|(_, row)| {
            (row.doubts.is_empty(), row.synced().map_or(SyncGroup::Player, |synced| synced.group))
        });
        let is_passed_over = |(_, row): &(usize, &SummaryRow)| {
            matches!(row.result, RowResult::PassedOver)
                && row.doubts.is_empty()
                && row.passed_over.iter().all(|passed| passed.reason != LEFT_OUT)
        };
        let (passed_over, others): (Vec<_>, Vec<_>) = rows.into_iter().partition(is_passed_over);
        let [entries, passed_over] = [others, passed_over].map(|rows| with_headings(rows, game));
        let closing = done.into_iter().chain(problems).chain(summary.closing(game)).collect();
        Self { opening, entries, passed_over, closing }
    }

    pub fn lines(&self) -> Vec<String> {
        const WIDEST: usize = 40;
        let entries = || self.entries.iter().chain(&self.passed_over);
        let widest =
            |width: &dyn Fn(&PreviewEntry) -> usize| entries().map(width).max().unwrap_or(0);
        let numbers = widest(&|entry| entry.number.len());
        let texts = widest(&|entry| entry.row.map_or(0, |_| text::width(&entry.text))).min(WIDEST);
        let rows = entries().flat_map(|entry| {
            let heading = entry.row.is_none().then(|| format!("  {}", entry.text));
            let marks = entry.marks.iter().enumerate().map(move |(nth, (mark, words, worth))| {
                let (number, text) =
                    if nth == 0 { (&*entry.number, &*entry.text) } else { ("", "") };
                let gap = " ".repeat(WIDEST.saturating_sub(text::width(words)));
                format!(
                    "{number:>numbers$}  {}  {} {words}{gap}  {worth:>14}",
                    clip_and_pad(text, texts),
                    mark.sign()
                )
            });
            heading.into_iter().chain(marks)
        });
        let parts = [self.opening.clone(), rows.collect(), self.closing.clone()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&String::new())
    }
}
