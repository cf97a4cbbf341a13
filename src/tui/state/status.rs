//! The status line.

use crate::text::{capitalised, clip};

const MOST_LINES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Warning,
    Bad,
}

#[derive(Default)]
pub struct StatusLine {
    text: String,
    tone: Tone,
}

impl StatusLine {
    pub fn say(&mut self, tone: Tone, text: String) {
        // Refusals are written in lower case to follow a colon, but here they start the line.
        *self = Self { text: if tone == Tone::Bad { capitalised(text) } else { text }, tone };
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
        let lines = textwrap::wrap(&text, usize::from(width).saturating_sub(2).max(1));
        lines.into_iter().take(MOST_LINES).map(Into::into).collect()
    }
}
