//! The account of an import: what became of each line or row, and the user's corrections to it.

use std::collections::BTreeMap;

use crate::model::{Game, Kind, Refusal, Stack, Value};
use crate::phrase::Passed;

/// The user's word on one row.
#[derive(Clone, Debug)]
pub enum Correction {
    /// It is the things in this phrase.
    Loot(String),
    Heading,
    /// The rows under it are on this holder.
    Holder(String, Kind),
    LeftOut,
    /// Of a difference between a sheet and the party: the sheet is right.
    Taken,
}

/// By the row's place in the account, which no correction changes.
pub type Corrections = BTreeMap<usize, Correction>;

/// A stack that comes in.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub label: String,
    /// Without its contents, which follow it.
    pub worth: Value,
    pub depth: usize,
    /// The catalog lacks it.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Side {
    #[strum(to_string = "only on the sheet")]
    Sheet,
    #[strum(to_string = "only in the party")]
    Party,
    #[strum(to_string = "different")]
    Both,
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub side: Side,
    pub sheet: String,
    pub party: String,
    /// The party is made as the sheet is.
    pub is_taken: bool,
}

#[derive(Clone, Debug)]
pub enum Fate {
    Things(Vec<Arrival>),
    /// With what it is taken to mean.
    Heading(String),
    PassedOver,
    /// It cannot be read, and nothing is imported until it is corrected or left out.
    Fault(Refusal),
    Differs(Difference),
}

#[derive(Clone, Debug)]
pub struct Row {
    /// Which of the sources it is in.
    pub source: usize,
    /// In its source, or 0 if that has no lines.
    pub number: u64,
    /// `line` or `row`.
    pub noun: &'static str,
    pub text: String,
    /// A phrase for a correction to start from.
    pub draft: String,
    /// A header, a sheet's name and a difference are not.
    pub is_open_to_correction: bool,
    pub fate: Fate,
    pub guesses: Vec<String>,
    pub passed: Vec<Passed>,
}

impl Row {
    pub fn is_in_doubt(&self) -> bool {
        let is_unsure = match &self.fate {
            Fate::Things(things) => things.iter().any(|own| own.is_new),
            fate => matches!(fate, Fate::Fault(_)),
        };
        is_unsure || !self.guesses.is_empty() || !self.passed.is_empty()
    }

    /// `line 4`.
    pub fn place(&self) -> Option<String> {
        (self.number > 0).then(|| format!("{} {}", self.noun, self.number))
    }
}

/// The account as it is written. Everything but `open` is about the last row.
pub struct Rows<'a> {
    pub all: Vec<Row>,
    pub source: usize,
    corrections: &'a Corrections,
}

impl<'a> Rows<'a> {
    pub fn new(corrections: &'a Corrections) -> Self {
        Self { all: Vec::new(), source: 0, corrections }
    }

    pub fn open(&mut self, number: u64, noun: &'static str, text: &str) -> Option<Correction> {
        let (source, fate, (guesses, passed)) = (self.source, Fate::PassedOver, Default::default());
        let (text, draft) = (text.to_owned(), text.to_owned());
        self.all.push(Row {
            source,
            number,
            noun,
            text,
            draft,
            is_open_to_correction: true,
            fate,
            guesses,
            passed,
        });
        self.corrections.get(&(self.all.len() - 1)).cloned()
    }

    /// Opens a row whose fate is not the user's to correct.
    pub fn enter(&mut self, number: u64, text: &str, fate: Fate) {
        self.open(number, "row", text);
        self.amend(|row| (row.fate, row.is_open_to_correction) = (fate, false));
    }

    /// Of the row that is opened next.
    pub fn next_correction(&self) -> Option<&Correction> {
        self.corrections.get(&self.all.len())
    }

    /// Whether the row so many after the last has a correction.
    pub fn is_corrected(&self, ahead: usize) -> bool {
        self.corrections.contains_key(&(self.all.len() + ahead - 1))
    }

    fn amend(&mut self, change: impl FnOnce(&mut Row)) {
        if let Some(row) = self.all.last_mut() {
            change(row);
        }
    }

    pub fn draft(&mut self, draft: String) {
        self.amend(|row| row.draft = draft);
    }

    pub fn settle(&mut self, fate: Fate) {
        self.amend(|row| row.fate = fate);
    }

    pub fn guess(&mut self, guess: String) {
        self.amend(|row| row.guesses.extend((!row.guesses.contains(&guess)).then_some(guess)));
    }

    pub fn pass_over(&mut self, text: &str, reason: impl Into<String>) {
        self.amend(|row| row.passed.push(Passed { text: text.into(), reason: reason.into() }));
    }

    /// Adds the stack, and what is in it.
    pub fn arrive(
        &mut self,
        stack: &Stack,
        depth: usize,
        game: Game,
        is_new: &dyn Fn(&Stack) -> bool,
    ) {
        let inside: Value = stack.contents.iter().map(|content| content.value(game)).sum();
        let unknown = if stack.unidentified.is_some() { ", unidentified" } else { "" };
        let (label, worth) = (describe(stack) + unknown, stack.value(game).less(inside));
        let arrival = Arrival { label, worth, depth, is_new: is_new(stack) };
        self.amend(|row| match &mut row.fate {
            Fate::Things(things) => things.push(arrival),
            Fate::Fault(_) => {}
            fate => *fate = Fate::Things(vec![arrival]),
        });
        stack.contents.iter().for_each(|content| self.arrive(content, depth + 1, game, is_new));
    }
}

/// Its label, with all that is on it.
pub fn describe(stack: &Stack) -> String {
    stack.label() + &stack.extras()
}
