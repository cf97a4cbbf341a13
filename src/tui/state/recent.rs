//! What the last key press or click leaves for the next one.

use ratatui::layout::Position;

use super::{Command, TypedWord};
use crate::campaign::Request;
use crate::tui::widgets::Key;

/// What the mouse is doing while its button is down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    /// The button went down here, on something that can be dragged.
    Pressed(Position),
    Dragging,
}

#[derive(Default)]
pub struct RecentInput {
    pub gesture: Option<Gesture>,
    pub word: Option<TypedWord>,
    key: Option<Key>,
    /// The last command, and how many times in a row it ran before that.
    run: Option<(&'static Command, usize)>,
    /// The request that the last key had refused. Only the very next key can force it.
    refused: Option<Request>,
}

impl RecentInput {
    pub fn press(&mut self, key: Key) {
        self.key = Some(key);
        self.gesture = None;
    }

    /// The key that is being handled.
    pub fn key(&self) -> Option<Key> {
        self.key
    }

    pub fn begin(&mut self, command: &'static Command) {
        let repeats = self.run.filter(|(last, _)| last.is(command)).map_or(0, |(_, n)| n + 1);
        self.run = Some((command, repeats));
    }

    /// How many times in a row the running command ran just before.
    pub fn repeats(&self) -> usize {
        self.run.map_or(0, |(_, repeats)| repeats)
    }

    pub fn refuse(&mut self, request: Request) {
        self.refused = Some(request);
    }

    pub fn take_refused(&mut self) -> Option<Request> {
        self.refused.take()
    }
}
