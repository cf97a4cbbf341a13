//! The rows of an import's summary: what became of each line or row of the source.

use crate::import::options::{Correction, ImportOptions};
use crate::model::{Game, Refusal, Stack, Value};
use crate::phrase::{Doubt, PassedOver};
use crate::text::capitalised;

pub const LEFT_OUT: &str = "it was left out by hand";
pub const HEADING: &str = "it is a heading";

/// A stack that comes in.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub label: String,
    /// Its value without its contents, which are listed after it.
    pub worth: Value,
    pub depth: usize,
    /// The catalog lacks it.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum DifferenceSide {
    #[strum(to_string = "only on the sheet")]
    Sheet,
    #[strum(to_string = "only in the party")]
    Party,
    #[strum(to_string = "different")]
    Both,
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub side: DifferenceSide,
    pub sheet: String,
    pub party: String,
    /// The party is changed to match the sheet.
    pub is_taken: bool,
}

impl Difference {
    /// The difference in words, such as `only on the sheet: skipped`.
    pub fn describe(&self) -> String {
        let Self { side, sheet, is_taken, .. } = self;
        match (side, is_taken) {
            (DifferenceSide::Sheet, true) => format!("{side}: added"),
            (DifferenceSide::Sheet, false) => format!("{side}: skipped"),
            (DifferenceSide::Party, true) => format!("{side}: removed"),
            (DifferenceSide::Party, false) => format!("{side}: kept"),
            (DifferenceSide::Both, true) => format!("{side}: the sheet's {sheet} replaces it"),
            (DifferenceSide::Both, false) => {
                format!("{side}: kept, and the sheet's {sheet} skipped")
            }
        }
    }
}

/// Whose doing a change is, when a sheet is compared three ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SyncGroup {
    Doubt,
    Player,
    Both,
    Party,
}

#[derive(Clone, Debug)]
pub struct SyncRow {
    pub member: String,
    pub group: SyncGroup,
    /// What becomes of it, such as `bought for 8 gp`.
    pub words: String,
    pub is_taken: bool,
    pub is_loss: bool,
    pub can_be_left_out: bool,
}

impl SyncRow {
    /// A row that there is nothing to decide about.
    pub fn new(member: &str, group: SyncGroup, words: &str) -> Self {
        Self {
            member: member.into(),
            group,
            words: words.into(),
            is_taken: true,
            is_loss: false,
            can_be_left_out: false,
        }
    }

    pub fn heading(&self) -> String {
        let member = &self.member;
        match self.group {
            SyncGroup::Doubt => format!("In doubt on {member}'s sheet"),
            SyncGroup::Player => format!("What {member} did"),
            SyncGroup::Both => format!("What {member} and the party both did"),
            SyncGroup::Party => format!("What the party did, and {member} has yet to copy"),
        }
    }

    /// What becomes of it, with the reason if `row` has it in doubt.
    pub fn describe(&self, row: &SummaryRow) -> String {
        match row.open_doubts() {
            [(_, reason), ..] => format!("{}? {}", self.words, capitalised(reason.clone())),
            [] if self.is_taken => self.words.clone(),
            [] => format!("not {}: {LEFT_OUT}", self.words),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub enum RowResult {
    Things(Vec<Arrival>),
    /// A heading, with what it is taken to mean.
    Heading(String),
    /// A balance, with whose purse it sets and to what.
    Balance(String),
    #[default]
    PassedOver,
    /// It cannot be read, and nothing is imported until it is corrected or left out.
    Fault(Refusal),
    Differs(Difference),
    Synced(SyncRow),
}

#[derive(Clone, Debug, Default)]
pub struct SummaryRow {
    /// Which of the sources it is in.
    pub source: usize,
    /// Its line or row number, or 0 if the source has no lines.
    pub number: u64,
    /// What the source calls it: `line` or `row`.
    pub noun: &'static str,
    pub text: String,
    /// A phrase for a correction to start from.
    pub draft: String,
    /// False for a header, a sheet's name and a difference.
    pub is_open_to_correction: bool,
    pub result: RowResult,
    /// What else it might be, and why that is not sure.
    pub doubts: Vec<(String, String)>,
    pub are_doubts_accepted: bool,
    pub guesses: Vec<String>,
    pub passed_over: Vec<PassedOver>,
}

impl SummaryRow {
    pub fn needs_a_look(&self) -> bool {
        let is_unsure = match &self.result {
            RowResult::Things(arrivals) => {
                arrivals.iter().any(|arrival| arrival.is_new) || !self.passed_over.is_empty()
            }
            result => matches!(result, RowResult::Fault(_)),
        };
        is_unsure || !self.guesses.is_empty() || !self.open_doubts().is_empty()
    }

    pub fn difference(&self) -> Option<&Difference> {
        if let RowResult::Differs(difference) = &self.result { Some(difference) } else { None }
    }

    pub fn synced(&self) -> Option<&SyncRow> {
        if let RowResult::Synced(synced) = &self.result { Some(synced) } else { None }
    }

    /// The doubts that the user has not accepted.
    pub fn open_doubts(&self) -> &[(String, String)] {
        if self.are_doubts_accepted { &[] } else { &self.doubts }
    }

    /// Where it is in its source, such as `line 4`.
    pub fn position(&self) -> Option<String> {
        (self.number > 0).then(|| format!("{} {}", self.noun, self.number))
    }
}

/// The rows so far. `open` starts a new row, and the other methods change the last one.
pub struct SummaryRows<'a> {
    pub all: Vec<SummaryRow>,
    pub source: usize,
    options: &'a ImportOptions,
}

impl<'a> SummaryRows<'a> {
    pub fn new(options: &'a ImportOptions) -> Self {
        Self { all: Vec::new(), source: 0, options }
    }

    /// Starts the next row, and returns the user's correction of it.
    pub fn open(&mut self, number: u64, noun: &'static str, text: &str) -> Option<&'a Correction> {
        let correction = self.options.correction_of(self.all.len());
        self.all.push(SummaryRow {
            source: self.source,
            number,
            noun,
            text: text.into(),
            draft: text.into(),
            is_open_to_correction: true,
            are_doubts_accepted: self.options.accepts_doubts_of(self.all.len()),
            ..SummaryRow::default()
        });
        correction
    }

    /// Starts a row that the user cannot correct.
    pub fn open_fixed(&mut self, number: u64, text: &str, result: RowResult) {
        self.open(number, "row", text);
        self.change_last(|row| {
            row.result = result;
            row.is_open_to_correction = false;
        });
    }

    /// The user's correction of the row that will be opened next.
    pub fn next_correction(&self) -> Option<&'a Correction> {
        self.options.corrections.get(&self.all.len())
    }

    /// Records a doubt, and returns whether the user has accepted it.
    pub fn doubt(&mut self, label: String, doubt: Doubt) -> bool {
        self.change_last(|row| row.doubts.push((label, doubt.to_string())));
        self.all.last().is_some_and(|row| row.are_doubts_accepted)
    }

    /// Records a doubt that has already been accepted or not.
    pub fn decided_doubt(&mut self, label: String, reason: &str, is_accepted: bool) {
        self.change_last(|row| {
            row.doubts.push((label, reason.into()));
            row.are_doubts_accepted = is_accepted;
        });
    }

    fn change_last(&mut self, change: impl FnOnce(&mut SummaryRow)) {
        if let Some(row) = self.all.last_mut() {
            change(row);
        }
    }

    pub fn draft(&mut self, draft: String) {
        self.change_last(|row| row.draft = draft);
    }

    pub fn set_result(&mut self, result: RowResult) {
        self.change_last(|row| row.result = result);
    }

    pub fn guess(&mut self, guess: String) {
        self.change_last(|row| {
            row.guesses.extend((!row.guesses.contains(&guess)).then_some(guess))
        });
    }

    pub fn pass_over(&mut self, text: &str, reason: impl Into<String>) {
        self.change_last(|row| {
            row.passed_over.push(PassedOver { text: text.into(), reason: reason.into() })
        });
    }

    /// Adds the stack, and what is in it.
    pub fn add_arrival(
        &mut self,
        stack: &Stack,
        depth: usize,
        game: Game,
        is_new: &dyn Fn(&Stack) -> bool,
    ) {
        let inside: Value = stack.contents.iter().map(|content| content.value(game)).sum();
        let unknown = if stack.unidentified.is_some() { ", unidentified" } else { "" };
        let label = describe(stack) + unknown;
        let worth = stack.value(game).saturating_sub(inside);
        let arrival = Arrival { label, worth, depth, is_new: is_new(stack) };
        self.change_last(|row| match &mut row.result {
            RowResult::Things(arrivals) => arrivals.push(arrival),
            RowResult::Fault(_) => {}
            result => *result = RowResult::Things(vec![arrival]),
        });
        stack
            .contents
            .iter()
            .for_each(|content| self.add_arrival(content, depth + 1, game, is_new));
    }
}

/// A stack's label, with all its attachments.
pub fn describe(stack: &Stack) -> String {
    stack.label() + &stack.unmentioned_attachments()
}
