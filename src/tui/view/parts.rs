//! The styles and small pieces that the panes share. Colours are the terminal's own, so light and
//! dark themes both work, and nothing depends on them alone.

use std::borrow::Cow;

use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use unicode_truncate::UnicodeTruncateStr;

use crate::meter::{Cell, Meter};
use crate::model::{Load, Status};
use crate::text::{self, clip, printable};
use crate::tui::form::Field;

pub const PLAIN: Style = Style::new();
pub const MUTED: Style = Style::new().add_modifier(Modifier::DIM);
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const SELECTED: Style =
    Style::new().add_modifier(Modifier::REVERSED).remove_modifier(Modifier::DIM).fg(Color::Reset);
pub const ACCENT: Style = Style::new().fg(Color::Cyan);
pub const HEADING: Style = Style::new().fg(Color::Blue).add_modifier(Modifier::BOLD);
pub const MOVING: Style = Style::new().fg(Color::Magenta).add_modifier(Modifier::BOLD);
pub const GOOD: Style = Style::new().fg(Color::Green);
pub const WARNING: Style = Style::new().fg(Color::Yellow);
pub const BAD: Style = Style::new().fg(Color::Red).add_modifier(Modifier::BOLD);

pub fn of_status(status: Status) -> Style {
    match status {
        Status::Fine => GOOD,
        Status::Encumbered => WARNING,
        Status::Overloaded => BAD,
    }
}

/// Any text, made safe for the terminal.
pub fn span<'a>(text: impl Into<Cow<'a, str>>, style: Style) -> Span<'static> {
    let text = text.into();
    match printable(&text) {
        Cow::Owned(mended) => Span::styled(mended, style),
        Cow::Borrowed(_) => Span::styled(text.into_owned(), style),
    }
}

pub fn width(spans: &[Span<'_>]) -> usize {
    spans.iter().map(|span| text::width(&span.content)).sum()
}

/// `left` and `right` at the two ends of a line; `left` gives way when they do not both fit.
pub fn spread(
    mut left: Vec<Span<'static>>,
    right: Vec<Span<'static>>,
    total: usize,
) -> Line<'static> {
    let kept = width(&right);
    let (room, mut used) = (total.saturating_sub(kept + usize::from(kept > 0)), 0);
    let overflows = |part: &Span<'_>| {
        let after = used + text::width(&part.content);
        used = if after > room { used } else { after };
        after > room
    };
    if let Some(last) = left.iter().position(overflows) {
        // A stub of a later part says nothing.
        let stub = if room - used < 6 && used > 6 { 0 } else { room - used };
        left.truncate(last + 1);
        left[last].content = clip(&left[last].content, stub).into();
        used += width(&left[last..]);
    }
    left.push(Span::raw(" ".repeat(total.saturating_sub(used + kept))));
    left.extend(right);
    Line::from(left)
}

/// The whole line in one style over its own.
pub fn highlighted(line: Line<'static>, style: Style) -> Line<'static> {
    line.spans.into_iter().map(|span| span.patch_style(style)).collect()
}

pub fn wrapped(text: &str, style: Style, width: usize) -> Vec<Line<'static>> {
    let text = printable(text);
    let indent = " ".repeat(text.len() - text.trim_start_matches(' ').len());
    let options = textwrap::Options::new(width.max(1)).subsequent_indent(&indent);
    textwrap::wrap(&text, options).into_iter().map(|line| span(line, style).into()).collect()
}

pub fn bar(meter: &Meter, before: Load, after: Load, style: Style) -> Vec<Span<'static>> {
    let cells = meter.draw(before, after);
    let run = |run: &[Cell]| {
        let style = match run[0] {
            Cell::Full | Cell::Changing => style,
            Cell::Empty => MUTED,
            Cell::Mark => PLAIN,
        };
        Span::styled(run[0].symbol().repeat(run.len()), style)
    };
    cells.chunk_by(|a, b| a == b).map(run).collect()
}

/// A text field in at most `room` columns, scrolled to its cursor, and the cursor's column.
pub fn input(field: &Field, is_focused: bool, room: usize) -> (Span<'static>, usize) {
    let text = printable(field.input.value());
    if text.is_empty() {
        return (span(clip(&field.hint, room), MUTED), 0);
    }
    if !is_focused {
        return (span(clip(&text, room), PLAIN), 0);
    }
    let (before, after) = text
        .split_at(text.char_indices().nth(field.input.cursor()).map_or(text.len(), |(at, _)| at));
    let (before, column) = before.unicode_truncate_start(room.saturating_sub(1));
    (
        span(
            clip(&format!("{before}{after}"), room),
            if field.is_fresh { SELECTED } else { PLAIN },
        ),
        column,
    )
}
