//! A form, as a window or as one line at the foot of the screen.

use ratatui::Frame;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::text::{Line, Span};

use super::canvas;
use super::dialog::{Room, Window};
use super::parts::{self, ACCENT, BAD, MUTED, PLAIN, SELECTED, STRONG, span, spread, width};
use crate::text::{clip, fit};
use crate::tui::form::{Field, Form};
use crate::tui::layout::reveal;

/// A field's value, and the text cursor's column in it if it has one.
fn value(field: &Field, is_focused: bool, room: usize) -> (Span<'static>, Option<usize>) {
    if field.is_choice() {
        let option = clip(field.value(), room.saturating_sub(4));
        return (
            if is_focused {
                span(format!("‹ {option} ›"), SELECTED)
            } else {
                span(option, PLAIN)
            },
            None,
        );
    }
    let (text, column) = parts::input(field, is_focused, room);
    (text, is_focused.then_some(column))
}

fn label_style(is_focused: bool) -> ratatui::style::Style {
    if is_focused { ACCENT.patch(STRONG) } else { MUTED }
}

pub fn window(form: &Form, room: Room) -> Window {
    let error: Vec<_> = form
        .error
        .iter()
        .flat_map(|error| parts::wrapped(error, BAD, room.width))
        .take(3)
        .collect();
    let height = room.height.saturating_sub(error.len());
    let scroll = reveal(0, form.focus, form.focus, form.fields.len(), height as u16);
    let labels = form
        .fields
        .iter()
        .map(|field| field.label.len() + 2)
        .max()
        .unwrap_or(0)
        .min(room.width / 2);
    let mut window = Window {
        title: form.title.clone(),
        overflow: form.fields.len().saturating_sub(height),
        scroll,
        ..Window::default()
    };
    for (index, field) in form.fields.iter().enumerate().skip(scroll).take(height) {
        let is_focused = index == form.focus;
        let (text, column) = value(field, is_focused, room.width - labels);
        let shows_hint = !field.hint.is_empty()
            && (field.is_choice() || (is_focused && !field.value().is_empty()));
        let hint =
            span(if shows_hint { format!("  {}", field.hint) } else { String::new() }, MUTED);
        window.cursor = column.map(|column| (labels + column, index - scroll)).or(window.cursor);
        let spans = vec![span(fit(field.label, labels), label_style(is_focused)), text, hint];
        window.lines.push((spread(spans, Vec::new(), room.width), Some(index)));
    }
    window.lines.extend(error.into_iter().map(|line| (line, None)));
    window
}

/// The title, or what is wrong, and under it the fields side by side.
pub fn inline(frame: &mut Frame<'_>, form: &Form, area: Rect) -> Option<Position> {
    let area = area.inner(Margin::new(1, 0));
    let heading = form.error.as_ref().map_or(span(&form.title, STRONG), |error| span(error, BAD));
    let (mut spans, mut cursor) = (Vec::new(), None);
    for (index, field) in form.fields.iter().enumerate() {
        spans.push(span(format!("{} ", field.label), label_style(index == form.focus)));
        let (text, column) = value(field, index == form.focus, 28);
        cursor = column.map(|column| width(&spans) + column).or(cursor);
        spans.extend([text, span("   ", PLAIN)]);
    }
    canvas::lines(
        frame,
        area,
        [spread(vec![heading], Vec::new(), area.width.into()), Line::from(spans)],
    );
    let column = cursor.filter(|&column| column < area.width.into() && area.height > 1)?;
    Some(Position::new(area.x + column as u16, area.y + 1))
}
