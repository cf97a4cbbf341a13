//! A page to read.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::line::{span, spread, wrapped};
use super::style::{ACCENT, MUTED, PLAIN, STRONG};
use super::{Motion, Window};
use crate::text::fit;

const KEYS_WIDTH: usize = 13;
const AMOUNT_WIDTH: usize = 11;

pub enum Passage {
    Text(String, Style),
    /// Keys, and what they do.
    Keys(String, &'static str),
    /// A line of a sum, with its amount at the right.
    Amount(String, String, Style),
    Rule,
    Gap,
}

impl Passage {
    fn lines(&self, width: usize) -> Vec<Line<'static>> {
        match self {
            Self::Text(text, style) => wrapped(text, *style, width),
            Self::Keys(keys, help) => {
                let keys = span(format!("  {} ", fit(keys, KEYS_WIDTH)), ACCENT.patch(STRONG));
                vec![spread(vec![keys, span(*help, PLAIN)], Vec::new(), width)]
            }
            Self::Amount(text, amount, style) => {
                let mut lines = wrapped(text, *style, width.saturating_sub(AMOUNT_WIDTH));
                let last = lines.pop().unwrap_or_default();
                lines.push(spread(last.spans, vec![span(amount, *style)], width));
                lines
            }
            Self::Rule => vec![span("─".repeat(width), MUTED).into()],
            Self::Gap => vec![Line::default()],
        }
    }
}

pub struct Page {
    title: String,
    passages: Vec<Passage>,
    scroll: usize,
}

impl Page {
    pub fn new(title: impl Into<String>, passages: Vec<Passage>) -> Self {
        Self { title: title.into(), passages, scroll: 0 }
    }

    pub fn plain(title: impl Into<String>, paragraphs: impl IntoIterator<Item = String>) -> Self {
        Self::new(title, paragraphs.into_iter().map(|text| Passage::Text(text, PLAIN)).collect())
    }

    pub fn steer(&mut self, motion: Motion, body: Rect) {
        let (scroll, most) = self.window(body).scroll();
        self.scroll = motion.step(scroll, most + 1);
    }

    pub fn window(&self, body: Rect) -> Window {
        let mut window = Window::new(&self.title, body, 84);
        let text = self.passages.iter().flat_map(|passage| passage.lines(window.width())).collect();
        window.push_text(text, self.scroll, window.most_lines());
        window
    }
}
