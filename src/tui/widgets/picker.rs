//! A line to type in, above a list. The list narrows to what is typed, or has the results of a
//! search for it, or offers completions for it.

use std::cmp::Reverse;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::line::{highlighted, span, spread};
use super::style::{ACCENT, MUTED, PLAIN, SELECTED, STRONG};
use super::{Motion, TextInput, Typed, Window, scroll_to_show};
use crate::text::clip;
use crate::text::name::phrase_key;

const ROWS: usize = 14;

pub struct Candidate<T> {
    pub label: String,
    pub detail: String,
    pub value: T,
}

pub struct Picker<T> {
    title: String,
    input: TextInput,
    candidates: Vec<Candidate<T>>,
    /// Each candidate's label and detail, normalised for matching. `None` for completions, which
    /// the caller supplies already filtered.
    search_keys: Option<Vec<(String, String)>>,
    search: Option<Search<T>>,
    /// Indices of the candidates that match.
    shown: Vec<usize>,
    /// `None` while no candidate is chosen, so that the text is taken as typed.
    cursor: Option<usize>,
    /// How many of the first candidates are ranked above other label matches.
    favoured: usize,
    /// Whether the last candidate is offered whatever is typed.
    keeps_last: bool,
    total: Option<Total>,
    /// The result of `total` for the current matches.
    summary: String,
}

/// Finds the candidates for what is typed, the best first.
type Search<T> = Box<dyn Fn(&str) -> Vec<Candidate<T>>>;

/// Sums up the candidates at these indices.
type Total = Box<dyn Fn(&[usize]) -> String>;

impl<T> Picker<T> {
    pub fn narrowing(title: &str, candidates: Vec<Candidate<T>>) -> Self {
        let search_keys = Some(
            candidates
                .iter()
                .map(|candidate| (phrase_key(&candidate.label), phrase_key(&candidate.detail)))
                .collect(),
        );
        let mut picker = Self { candidates, search_keys, ..Self::completing(title, "") };
        picker.narrow();
        picker
    }

    pub fn searching(title: &str, search: impl Fn(&str) -> Vec<Candidate<T>> + 'static) -> Self {
        let mut picker = Self { search: Some(Box::new(search)), ..Self::completing(title, "") };
        picker.narrow();
        picker
    }

    pub fn completing(title: &str, suggestion: &str) -> Self {
        Self {
            title: title.into(),
            input: TextInput::suggesting(suggestion),
            candidates: Vec::new(),
            search_keys: None,
            search: None,
            shown: Vec::new(),
            cursor: None,
            favoured: 0,
            keeps_last: false,
            total: None,
            summary: String::new(),
        }
    }

    pub fn favouring(self, first: usize) -> Self {
        Self { favoured: first, ..self }
    }

    pub fn always_offering_last(self) -> Self {
        Self { keeps_last: true, ..self }
    }

    /// Adds a last line that sums up the matches, once something is typed.
    pub fn totalling(self, total: impl Fn(&[usize]) -> String + 'static) -> Self {
        Self { total: Some(Box::new(total)), ..self }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn set_text(&mut self, text: &str) {
        self.input = TextInput::having(text);
    }

    /// Returns whether the text has changed.
    pub fn type_in(&mut self, typed: Typed<'_>) -> bool {
        let has_changed = self.input.take(typed);
        if has_changed {
            self.narrow();
        }
        has_changed
    }

    /// Keeps the candidates that contain every word typed, and ranks them: matches in the label
    /// first, then favoured candidates, then whole words, then matches at the label's start.
    fn narrow(&mut self) {
        if let Some(found) = self.search.as_ref().map(|search| search(self.text())) {
            self.complete_with(found);
            return self.select(0);
        }
        let Some(search_keys) = &self.search_keys else { return };
        let query = phrase_key(self.text());
        let has_all = |text: &str| query.split(' ').all(|word| text.contains(word));
        let rank = |(index, (label, detail)): (usize, &(String, String))| {
            let is_named = has_all(label);
            let is_whole =
                query.split(' ').all(|word| label.split(' ').any(|label_word| label_word == word));
            // A label may start with its number, which is not part of its name.
            let name = label.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start();
            let starts_so = label.starts_with(&query) || name.starts_with(&query);
            let is_favoured = index < self.favoured;
            let merits = [is_named, is_favoured, is_whole, starts_so];
            (is_named || has_all(&format!("{label} {detail}"))).then_some((Reverse(merits), index))
        };
        let mut ranked: Vec<_> = search_keys.iter().enumerate().filter_map(rank).collect();
        ranked.sort_unstable();
        // Only the best kind of match is summed up, so that `rope` does not count all that a Roper
        // carries.
        let kind = |(Reverse(merits), _): &(Reverse<[bool; 4]>, usize)| merits[0];
        let best = ranked.chunk_by(|a, b| kind(a) == kind(b)).next().map_or(0, <[_]>::len);
        self.shown = ranked.into_iter().map(|(_, index)| index).collect();
        let last = self.candidates.len().checked_sub(1).filter(|_| self.keeps_last);
        self.shown.extend(last.filter(|last| !self.shown.contains(last)));
        let total = self.total.as_ref().filter(|_| best > 0 && !query.is_empty());
        self.summary = total.map(|total| total(&self.shown[..best])).unwrap_or_default();
        self.cursor = Some(0);
    }

    pub fn candidates(&self) -> &[Candidate<T>] {
        &self.candidates
    }

    /// Shows these completions, with none of them chosen.
    pub fn complete_with(&mut self, candidates: Vec<Candidate<T>>) {
        self.shown = (0..candidates.len()).collect();
        self.cursor = None;
        self.candidates = candidates;
    }

    pub fn select(&mut self, row: usize) {
        self.cursor = Some(row);
    }

    pub fn steer(&mut self, motion: Motion) {
        self.cursor = Some(self.cursor.map_or(0, |row| motion.step(row, self.shown.len())));
    }

    pub fn selected(&self) -> Option<&Candidate<T>> {
        self.candidates.get(*self.shown.get(self.cursor?)?)
    }

    pub fn window(&self, body: Rect) -> Window {
        let mut window = Window::new(&self.title, body, 72);
        let others = 1 + usize::from(self.total.is_some());
        let width = window.width();
        let height = window.most_lines().saturating_sub(others).min(ROWS);
        window.push_prompt(&self.input, "");

        let cursor = self.cursor.unwrap_or(0);
        let scroll = scroll_to_show(0, cursor, cursor, self.shown.len(), height as u16);
        window.scrolled(scroll, self.shown.len().saturating_sub(height));
        // A fixed height keeps the typing line from moving as the results change.
        for row in scroll..scroll + height {
            match self.shown.get(row).map(|&index| &self.candidates[index]) {
                Some(Candidate { label, detail, .. }) => {
                    let detail = span(clip(detail, width / 2), ACCENT);
                    let line = spread(vec![span(format!("  {label}"), PLAIN)], vec![detail], width);
                    let style = if Some(row) == self.cursor { SELECTED } else { PLAIN };
                    window.push(highlighted(line, style), Some(row));
                }
                None if row == 0 && (self.search_keys.is_some() || self.search.is_some()) => {
                    window.push(span("  Nothing matches", MUTED).into(), None);
                }
                None => window.push(Line::default(), None),
            }
        }
        if self.total.is_some() {
            let summary = span(format!("  {}", self.summary), STRONG);
            window.push(spread(vec![summary], Vec::new(), width), None);
        }
        window
    }
}
