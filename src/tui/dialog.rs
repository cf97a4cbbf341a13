//! What opens over the panes, other than forms, and what choosing something in it does.

use std::path::PathBuf;
use std::sync::Arc;

use super::app::Effect;
use super::command::Command;
use super::form::{Field, Form};
use crate::balance::Plan;
use crate::catalog::{Filter, key};
use crate::import::{Imported, Options, Source};
use crate::model::{Edit, Explanation, HolderId, Item, Party, StackId};

#[derive(Clone)]
pub enum Action {
    Close,
    Run(Command),
    /// Refused if it makes a problem appear or grow.
    Attempt(Edit),
    /// The game master's word: done, with any new problems pointed out.
    Decree(Edit),
    Form(Form),
    Effect(Effect),
    /// Asks first, if there is unsaved work.
    Leave(Leave),
    SaveAnd(Leave),
    Abandon(Leave),
    Reveal(StackId),
    Filter(Filter),
    DragCount(u32),
    Preview(Source, Options),
    Import(Box<Imported>),
    /// Settles one imported item as part of the import, and goes on to the rest.
    Review(Edit, Vec<Arc<Item>>),
    /// With whether it is another party than the one that is open.
    Recover(Party, bool),
}

/// A way out of the party in hand.
#[derive(Clone)]
pub enum Leave {
    Quit,
    New(Party),
    Open(PathBuf),
}

pub struct Choice {
    pub key: char,
    pub label: String,
    pub action: Action,
}

/// A question, with a key for each answer. Enter gives the one under the cursor.
pub struct Menu {
    pub title: String,
    pub text: Vec<String>,
    pub choices: Vec<Choice>,
    pub cursor: usize,
    pub scroll: usize,
}

impl Menu {
    pub fn new(title: impl Into<String>, text: Vec<String>) -> Self {
        Self { title: title.into(), text, choices: Vec::new(), cursor: 0, scroll: 0 }
    }

    pub fn or(mut self, key: char, label: impl Into<String>, action: Action) -> Self {
        self.choices.push(Choice { key, label: label.into(), action });
        self
    }
}

pub struct Candidate {
    pub label: String,
    pub detail: String,
    pub action: Action,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathFor {
    Opening,
    Saving,
}

/// A list that narrows as the user types: the palette, find, and paths.
pub struct Picker {
    pub title: String,
    pub field: Field,
    pub candidates: Vec<Candidate>,
    /// Indices of the candidates that match.
    pub shown: Vec<usize>,
    /// `None` while a path is to be taken as typed.
    pub cursor: Option<usize>,
    /// Set when the candidates are completions, which come from outside.
    pub path: Option<PathFor>,
    keys: Vec<(String, String)>,
}

impl Picker {
    pub fn new(title: &str, candidates: Vec<Candidate>) -> Self {
        let keys = candidates
            .iter()
            .map(|candidate| (key(&candidate.label), key(&candidate.detail)))
            .collect();
        let mut picker = Self {
            title: title.into(),
            field: Field::text("", ""),
            candidates,
            shown: Vec::new(),
            cursor: None,
            path: None,
            keys,
        };
        picker.narrow();
        picker
    }

    pub fn of_paths(title: &str, path: PathFor, suggestion: &str) -> Self {
        Self {
            field: Field::text("", suggestion),
            cursor: None,
            path: Some(path),
            ..Self::new(title, Vec::new())
        }
    }

    /// Keeps the candidates that have every word typed: first those that start so, then by label.
    pub fn narrow(&mut self) {
        let query = key(self.field.value());
        let has_all = |text: &str| query.split(' ').all(|word| text.contains(word));
        let rank = |(label, detail): &(String, String)| {
            [label.starts_with(&query), has_all(label), has_all(&format!("{label} {detail}"))]
                .iter()
                .position(|&holds| holds)
        };
        let mut ranked: Vec<_> = self
            .keys
            .iter()
            .enumerate()
            .filter_map(|(index, keys)| Some((rank(keys)?, index)))
            .collect();
        ranked.sort_unstable();
        self.shown = ranked.into_iter().map(|(_, index)| index).collect();
        self.cursor = Some(0);
    }

    pub fn selected(&self) -> Option<&Candidate> {
        self.candidates.get(*self.shown.get(self.cursor?)?)
    }
}

pub enum Reading {
    Help,
    Explanation(Explanation),
    Text(String, Vec<String>),
}

pub struct Page {
    pub reading: Reading,
    pub scroll: usize,
}

/// A plan on offer.
pub struct Planner {
    /// The place to take from; `None` to balance.
    pub hoard: Option<HolderId>,
    pub struck: Vec<StackId>,
    pub plans: Vec<Plan>,
    pub which: usize,
    pub cursor: usize,
}

impl Planner {
    pub fn plan(&self) -> Option<&Plan> {
        self.plans.get(self.which)
    }
}
