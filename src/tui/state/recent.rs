//! What one key press leaves for the next.

use super::Command;
use crate::model::Outcome;
use crate::tui::widgets::Key;

#[derive(Default)]
pub struct Recent {
    key: Option<Key>,
    /// The last command, and how many times it ran in a row before.
    run: Option<(&'static Command, usize)>,
    /// What the last key would have done, which only the next can force.
    refused: Option<Outcome>,
}

impl Recent {
    pub fn press(&mut self, key: Key) {
        self.key = Some(key);
    }

    /// The key that is being handled.
    pub fn key(&self) -> Option<Key> {
        self.key
    }

    pub fn begin(&mut self, command: &'static Command) {
        let repeats = self.run.filter(|(last, _)| last.is(command)).map_or(0, |(_, n)| n + 1);
        self.run = Some((command, repeats));
    }

    /// How many times the running command ran just before.
    pub fn repeats(&self) -> usize {
        self.run.map_or(0, |(_, repeats)| repeats)
    }

    pub fn refuse(&mut self, outcome: Outcome) {
        self.refused = Some(outcome);
    }

    pub fn take_refused(&mut self) -> Option<Outcome> {
        self.refused.take()
    }
}
