//! The status line.

use crate::text::{self, capitalised, clip};

const MOST_LINES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    /// What a player has done.
    News,
    Warning,
    Bad,
}

#[derive(Default)]
pub struct StatusLine {
    text: String,
    tone: Tone,
    /// Ways to say something more, the fullest first. One is added only if the last line has room.
    asides: Vec<String>,
}

impl StatusLine {
    pub fn say(&mut self, tone: Tone, text: String) {
        // Refusals are written in lower case to follow a colon, but here they start the line.
        let text = if tone == Tone::Bad { capitalised(text) } else { text };
        *self = Self { text, tone, asides: Vec::new() };
    }

    pub fn set_asides(&mut self, asides: Vec<String>) {
        self.asides = asides;
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn tone(&self) -> Tone {
        self.tone
    }

    /// The text, wrapped for a screen of this width.
    pub fn lines(&self, width: u16) -> Vec<String> {
        let text = clip(&self.text, 600);
        let room = usize::from(width).saturating_sub(2).max(1);
        let lines = textwrap::wrap(&text, room).into_iter().take(MOST_LINES);
        let mut lines: Vec<String> = lines.map(Into::into).collect();
        if let Some(last) = lines.last_mut() {
            let mut longer = self.asides.iter().map(|aside| format!("{last} · {aside}"));
            if let Some(longer) = longer.find(|longer| text::width(longer) <= room) {
                *last = longer;
            }
        }
        lines
    }
}
