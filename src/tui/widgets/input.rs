//! One line of text that is being typed.

use crossterm::event::{Event, KeyCode};
use ratatui::text::Span;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};
use unicode_truncate::UnicodeTruncateStr;

use super::Key;
use super::line::span;
use super::style::{MUTED, PLAIN, SELECTED};
use crate::text::{clip, printable};

/// The most that can be typed. It is longer than any name or note, and short enough that a stray
/// paste does no harm.
const LONGEST: usize = 2000;

#[derive(Clone, Copy)]
pub enum Typed<'a> {
    Key(Key),
    Paste(&'a str),
}

#[derive(Clone, Default)]
pub struct TextInput {
    input: Input,
    /// Its text is a suggestion, which typing replaces.
    is_suggestion: bool,
}

impl TextInput {
    pub fn suggesting(text: impl ToString) -> Self {
        Self { input: Input::new(text.to_string()), is_suggestion: true }
    }

    /// An input that behaves as if `text` had been typed.
    pub fn having(text: &str) -> Self {
        Self { input: Input::new(text.into()), is_suggestion: false }
    }

    pub fn value(&self) -> &str {
        self.input.value()
    }

    pub fn is_suggestion(&self) -> bool {
        self.is_suggestion
    }

    /// Handles a key or a paste. Returns whether the text has changed.
    pub fn take(&mut self, typed: Typed<'_>) -> bool {
        let before = self.value().to_owned();
        match typed {
            Typed::Key(key) => {
                let replaces = key.character().is_some() || key.code() == KeyCode::Delete;
                if let Some(request) = to_input_request(&Event::Key(key.event())) {
                    self.handle(request, replaces);
                }
            }
            Typed::Paste(text) => {
                for c in printable(text.trim()).chars().take(LONGEST) {
                    self.handle(InputRequest::InsertChar(c), true);
                }
            }
        }
        self.value() != before
    }

    fn handle(&mut self, request: InputRequest, replaces: bool) {
        if std::mem::take(&mut self.is_suggestion) && replaces {
            self.input.reset();
        }
        if !matches!(request, InputRequest::InsertChar(_)) || self.value().len() < LONGEST {
            self.input.handle(request);
        }
    }

    /// The text in at most `room` columns, scrolled to the cursor, and the cursor's column. An
    /// empty input shows `hint`.
    pub fn span(&self, hint: &str, is_focused: bool, room: usize) -> (Span<'static>, usize) {
        let text = printable(self.value());
        if text.is_empty() {
            return (span(clip(hint, room), MUTED), 0);
        }
        if !is_focused {
            return (span(clip(&text, room), PLAIN), 0);
        }
        let cursor =
            text.char_indices().nth(self.input.cursor()).map_or(text.len(), |(index, _)| index);
        let (before, after) = text.split_at(cursor);
        let (before, column) = before.unicode_truncate_start(room.saturating_sub(1));
        let style = if self.is_suggestion { SELECTED } else { PLAIN };
        (span(clip(&format!("{before}{after}"), room), style), column)
    }
}
