//! A list of things to do, each with its key. Typing searches it, and finds more than it lists.

use std::cmp::Reverse;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::line::{highlighted, span, spread};
use super::style::{HEADING, MUTED, PLAIN, SELECTED};
use super::{Motion, TextInput, Typed, Window, scroll_to_show};
use crate::text;
use crate::text::name::name_key;

const NARROWEST: usize = 56;
const WIDEST: usize = 92;
const FEWEST_ROWS: usize = 8;
const MOST_ROWS: usize = 30;
const KEY_WIDTH: usize = 7;
/// These may be typed after a command, and change nothing.
const FILLER_WORDS: &str = "a an the my this it";

pub struct MenuEntry<T> {
    pub label: String,
    /// Shown at the right, such as what it costs.
    pub note: String,
    /// Its key, if it has one.
    pub key: String,
    /// Other words that find it.
    pub words: String,
    /// The heading that it is listed under, which may be empty. With `None`, only typing finds it.
    pub section: Option<&'static str>,
    pub is_available: bool,
    pub value: T,
}

/// How well an entry matches what is typed. Fields are compared in order, and more is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_its_key: bool,
    has_every_word: bool,
    are_words_whole: bool,
    is_available: bool,
    starts_its_label: bool,
    is_in_its_label: bool,
}

impl<T> MenuEntry<T> {
    /// `None` unless the first word matches. A later word may be in `subject` instead, as in
    /// `drop rope`. If it is in neither, the typist means some other thing.
    fn merit(&self, typed: &str, subject: &str) -> Option<Merit> {
        let query = name_key(typed);
        let label = format!(" {} ", name_key(&self.label));
        let all = format!("{label}{} ", name_key(&self.words));
        let words = || query.split(' ').map(|word| format!(" {word}"));
        let matching = || words().filter(|word| all.contains(word));
        let is_its_key = self.key == typed;
        let is_known = |word: String| all.contains(&word) || subject.contains(word.trim());
        let is_match = all.contains(&words().next()?) && words().all(is_known);
        (is_its_key || is_match).then(|| Merit {
            is_its_key,
            has_every_word: matching().eq(words()),
            starts_its_label: label.starts_with(&words().next().unwrap_or_default()),
            are_words_whole: matching().all(|word| all.contains(&(word + " "))),
            is_available: self.is_available,
            is_in_its_label: matching().all(|word| label.contains(&word)),
        })
    }

    fn line(&self, width: usize) -> Line<'static> {
        let [key, label] = if self.is_available { [HEADING, PLAIN] } else { [MUTED; 2] };
        let key = span(format!("{:>KEY_WIDTH$}  ", self.key), key);
        spread(vec![key, span(&self.label, label)], vec![span(&self.note, MUTED)], width)
    }
}

enum Row {
    Heading(&'static str),
    /// Holds its index among the entries that are shown.
    Entry(usize),
}

pub struct CommandMenu<T> {
    /// It names what the commands act on.
    title: String,
    input: TextInput,
    entries: Vec<MenuEntry<T>>,
    /// The indices of the entries that are shown, in order.
    shown: Vec<usize>,
    cursor: usize,
    /// How many rows it has with nothing typed. It keeps that height, so that the typing line does
    /// not move.
    height: usize,
}

impl<T> CommandMenu<T> {
    pub fn new(title: String, entries: Vec<MenuEntry<T>>) -> Self {
        let input = TextInput::default();
        let mut menu = Self { title, input, entries, shown: Vec::new(), cursor: 0, height: 0 };
        menu.narrow();
        menu.height = menu.rows().len().clamp(FEWEST_ROWS, MOST_ROWS);
        menu
    }

    fn typed(&self) -> &str {
        self.input.value().trim()
    }

    pub fn type_in(&mut self, typed: Typed<'_>) {
        if self.input.take(typed) {
            self.narrow();
        }
    }

    fn narrow(&mut self) {
        let entries = self.entries.iter().enumerate();
        self.cursor = 0;
        self.shown = if self.typed().is_empty() {
            entries.filter(|(_, entry)| entry.section.is_some()).map(|(index, _)| index).collect()
        } else {
            let subject = format!("{} {FILLER_WORDS}", name_key(&self.title));
            let rank = |(index, entry): (usize, &MenuEntry<T>)| {
                Some((Reverse(entry.merit(self.typed(), &subject)?), index))
            };
            let mut ranked: Vec<_> = entries.filter_map(rank).collect();
            ranked.sort_unstable();
            ranked.into_iter().map(|(_, index)| index).collect()
        };
    }

    pub fn select(&mut self, index: usize) {
        self.cursor = index;
    }

    pub fn steer(&mut self, motion: Motion) {
        self.cursor = motion.step(self.cursor, self.shown.len());
    }

    pub fn selected(&self) -> Option<&T> {
        Some(&self.entries[*self.shown.get(self.cursor)?].value)
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut heading = "";
        for (position, &index) in self.shown.iter().enumerate() {
            let section = self.entries[index].section.filter(|_| self.typed().is_empty());
            if let Some(section) = section.filter(|&section| section != heading) {
                heading = section;
                rows.push(Row::Heading(section));
            }
            rows.push(Row::Entry(position));
        }
        rows
    }

    pub fn window(&self, body: Rect) -> Window {
        let listed = self.entries.iter().filter(|entry| entry.section.is_some());
        let longest = listed.map(|entry| text::width(&entry.label)).max().unwrap_or(0);
        let wanted = (KEY_WIDTH + 2 + longest).clamp(NARROWEST, WIDEST);
        let mut window = Window::new(&self.title, body, wanted as u16);
        let width = window.width();
        let height = self.height.min(window.most_lines().saturating_sub(1));
        window.push_prompt(&self.input, "or type any command: sell, save, new party…");

        let rows = self.rows();
        let is_cursor = |row: &Row| matches!(row, Row::Entry(position) if *position == self.cursor);
        let cursor = rows.iter().position(is_cursor).unwrap_or(0);
        let scroll = scroll_to_show(0, cursor, cursor, rows.len(), height as u16);
        window.scrolled(scroll, rows.len().saturating_sub(height));
        for index in scroll..scroll + height {
            match rows.get(index) {
                Some(Row::Heading(heading)) => window.push(span(*heading, HEADING).into(), None),
                Some(&Row::Entry(position)) => {
                    let line = self.entries[self.shown[position]].line(width);
                    let style = if position == self.cursor { SELECTED } else { PLAIN };
                    window.push(highlighted(line, style), Some(position));
                }
                None if index == 0 => window.push(span("  Nothing matches", MUTED).into(), None),
                None => window.push(Line::default(), None),
            }
        }
        window
    }
}
