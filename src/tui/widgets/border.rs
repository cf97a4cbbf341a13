//! The line around a pane or a window, and the words in it.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::line::span;
use super::style::{ACCENT, MUTED, STRONG};
use crate::text::clip;

pub struct Border {
    block: Block<'static>,
    area: Rect,
}

/// Words stay bright in a border that is dim.
fn label(text: &str, style: Style) -> Line<'static> {
    span(format!(" {text} "), Style::new().remove_modifier(Modifier::DIM).patch(style)).into()
}

impl Border {
    pub fn new(title: &str, is_focused: bool, area: Rect) -> Self {
        let (kind, style) =
            if is_focused { (BorderType::Thick, ACCENT) } else { (BorderType::Rounded, MUTED) };
        let title = label(&clip(title, usize::from(area.width).saturating_sub(4)), STRONG);
        Self { block: Block::bordered().border_type(kind).border_style(style).title(title), area }
    }

    /// At the bottom left.
    pub fn with_note(self, note: Option<String>, style: Style) -> Self {
        let Some(note) = note else { return self };
        Self { block: self.block.title_bottom(label(&note, style)), ..self }
    }

    /// Tells, at the bottom right, how many of `rows` are out of view.
    pub fn with_more(self, offset: usize, rows: usize, height: u16) -> Self {
        let below = rows.saturating_sub(offset + usize::from(height));
        let counts = [("↑", offset), ("↓", below)].into_iter().filter(|&(_, count)| count > 0);
        let more: String = counts.map(|(arrow, count)| format!(" {arrow}{count} ")).collect();
        Self { block: self.block.title_bottom(Line::from(more).right_aligned()), ..self }
    }

    pub fn draw(self, frame: &mut Frame<'_>) {
        frame.render_widget(self.block, self.area);
    }
}
