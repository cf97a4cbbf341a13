//! The border around a pane or a window, and the words in it.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};

use super::line::{self, span};
use super::style::{ACCENT, MUTED, STRONG};
use crate::text::clip;
use crate::text::number::with_separators;

pub struct Border {
    block: Block<'static>,
    area: Rect,
}

/// A label in a border. Its words keep their own style, whatever the border's is.
fn label(words: Vec<Span<'static>>) -> Line<'static> {
    let reset = |word: Span<'static>| Span { style: Style::reset().patch(word.style), ..word };
    [Span::raw(" ")]
        .into_iter()
        .chain(words.into_iter().map(reset))
        .chain([Span::raw(" ")])
        .collect()
}

impl Border {
    fn bare(is_focused: bool, area: Rect) -> Self {
        let (kind, style) =
            if is_focused { (BorderType::Thick, ACCENT) } else { (BorderType::Rounded, MUTED) };
        Self { block: Block::bordered().border_type(kind).border_style(style), area }
    }

    pub fn new(title: &str, is_focused: bool, area: Rect) -> Self {
        let title = span(clip(title, usize::from(area.width).saturating_sub(4)), STRONG);
        let Self { block, area } = Self::bare(is_focused, area);
        Self { block: block.title(label(vec![title])), area }
    }

    /// A border with words at both ends of its top. The left ones are cut if there is too little
    /// room.
    pub fn with_ends(ends: [Vec<Span<'static>>; 2], is_focused: bool, area: Rect) -> Self {
        let [left, right] = ends;
        let Self { block, area } = Self::bare(is_focused, area);
        let room = usize::from(area.width).saturating_sub(6 + line::width(&right));
        let left = label(line::cut(left, room));
        Self { block: block.title(left).title(label(right).right_aligned()), area }
    }

    pub fn in_style(self, style: Style) -> Self {
        Self { block: self.block.border_style(style), ..self }
    }

    /// Adds a note at the bottom left, leaving room to its right for `with_more`.
    pub fn with_note(self, note: Option<String>, style: Style) -> Self {
        let Some(note) = note else { return self };
        let note = span(clip(&note, usize::from(self.area.width).saturating_sub(8)), style);
        Self { block: self.block.title_bottom(label(vec![note])), ..self }
    }

    /// Shows at the bottom right how many of `rows` are out of view.
    pub fn with_more(self, offset: usize, rows: usize, height: u16) -> Self {
        let below = rows.saturating_sub(offset + usize::from(height));
        let counts = [("↑", offset), ("↓", below)].into_iter().filter(|&(_, count)| count > 0);
        let more: String = counts
            .map(|(arrow, count)| format!(" {arrow}{} ", with_separators(count as u64)))
            .collect();
        Self { block: self.block.title_bottom(Line::from(more).right_aligned()), ..self }
    }

    pub fn draw(self, frame: &mut Frame<'_>) {
        frame.render_widget(self.block, self.area);
    }
}
