//! Puts lines and borders into a frame. Ratatui's `Line` and `Block` widgets are too slow for
//! this: they restyle their whole area and look up each character several times.

use std::borrow::Borrow;

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};

use super::parts::{ACCENT, MUTED, STRONG, span, width};
use crate::text::{clip, simple_width};

/// One to a row, cut off where the area ends.
pub fn lines<'a>(
    frame: &mut Frame<'_>,
    area: Rect,
    lines: impl IntoIterator<Item = impl Borrow<Line<'a>>>,
) {
    for (row, line) in area.intersection(frame.area()).rows().zip(lines) {
        write(frame.buffer_mut(), row, &line.borrow().spans);
    }
}

/// `row` lies within the buffer.
fn write(buffer: &mut Buffer, row: Rect, spans: &[Span<'_>]) {
    let mut x = row.x;
    for span in spans {
        let room = row.right().saturating_sub(x);
        if room == 0 {
            break;
        }
        let Some(length) = simple_width(&span.content) else {
            (x, _) = buffer.set_span(x, row.y, span, room);
            continue;
        };
        let (start, length) = (buffer.index_of(x, row.y), length.min(room.into()));
        for (cell, c) in buffer.content[start..start + length].iter_mut().zip(span.content.chars())
        {
            cell.set_char(c).set_style(span.style);
        }
        x += length as u16;
    }
}

/// The line around a pane or a window, and the words in it.
pub struct Border {
    area: Rect,
    is_focused: bool,
    title: Span<'static>,
    /// At the bottom, left and right.
    note: Span<'static>,
    more: Span<'static>,
}

impl Border {
    pub fn new(title: &str, is_focused: bool, area: Rect) -> Self {
        let title = format!(" {} ", clip(title, usize::from(area.width).saturating_sub(4)));
        let (note, more) = Default::default();
        Self { area, is_focused, title: span(title, STRONG), note, more }
    }

    pub fn with_note(self, note: Option<String>, style: Style) -> Self {
        Self { note: note.map(|note| span(format!(" {note} "), style)).unwrap_or_default(), ..self }
    }

    /// Tells how many of `rows` are out of view.
    pub fn with_more(self, offset: usize, rows: usize, height: u16) -> Self {
        let below = rows.saturating_sub(offset + usize::from(height));
        let counts = [("↑", offset), ("↓", below)].into_iter().filter(|&(_, count)| count > 0);
        let more: String = counts.map(|(arrow, count)| format!(" {arrow}{count} ")).collect();
        Self { more: Span::raw(more), ..self }
    }

    pub fn draw(self, frame: &mut Frame<'_>) {
        let area = self.area.intersection(frame.area());
        if area.width < 2 || area.height < 2 {
            return;
        }
        let (set, style) =
            if self.is_focused { (border::THICK, ACCENT) } else { (border::ROUNDED, MUTED) };
        let (buffer, inner) = (frame.buffer_mut(), usize::from(area.width - 2));
        for y in area.top()..area.bottom() {
            let (left, right) = match y {
                _ if y == area.top() => (set.top_left, set.top_right),
                _ if y == area.bottom() - 1 => (set.bottom_left, set.bottom_right),
                _ => (set.vertical_left, set.vertical_right),
            };
            buffer[(area.left(), y)].set_symbol(left).set_style(style);
            buffer[(area.right() - 1, y)].set_symbol(right).set_style(style);
        }
        let mut edge = |y: u16, left: Span<'_>, right: Span<'_>| {
            let lit = style.remove_modifier(Modifier::DIM).patch(left.style);
            let ends = [left.style(lit), right.style(style)];
            let rule = set.horizontal_top.repeat(inner.saturating_sub(width(&ends)));
            let [left, right] = ends;
            let row = Rect::new(area.x + 1, y, area.width - 2, 1);
            write(buffer, row, &[left, Span::styled(rule, style), right]);
        };
        edge(area.top(), self.title, Span::default());
        edge(area.bottom() - 1, self.note, self.more);
    }
}
