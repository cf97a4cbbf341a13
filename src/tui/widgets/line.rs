//! Building lines of a given width out of any text, including text that users typed.

use std::borrow::Cow;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::text::{self, clip, printable};

/// A span of this text, with control characters made safe for the terminal.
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

/// Cuts the spans to fit in `room` columns.
pub fn cut(mut spans: Vec<Span<'static>>, room: usize) -> Vec<Span<'static>> {
    let mut used = 0;
    let overflows = |part: &Span<'_>| {
        let after = used + text::width(&part.content);
        used = if after > room { used } else { after };
        after > room
    };
    if let Some(last) = spans.iter().position(overflows) {
        // A few letters of a later span would mean nothing, so it is left out.
        let stub = if room - used < 6 && used > 6 { 0 } else { room - used };
        spans.truncate(last + 1);
        spans[last].content = clip(&spans[last].content, stub).into();
    }
    spans
}

/// A line with `left` and `right` at its two ends. `left` is cut if they do not both fit.
pub fn spread(left: Vec<Span<'static>>, right: Vec<Span<'static>>, total: usize) -> Line<'static> {
    let kept = width(&right);
    let mut spans = cut(left, total.saturating_sub(kept + usize::from(kept > 0)));
    spans.push(Span::raw(" ".repeat(total.saturating_sub(width(&spans) + kept))));
    spans.extend(right);
    Line::from(spans)
}

/// Applies a style to the whole line, on top of the styles that it has.
pub fn highlighted(line: Line<'static>, style: Style) -> Line<'static> {
    line.spans.into_iter().map(|span| span.patch_style(style)).collect()
}

pub fn wrapped(text: &str, style: Style, width: usize) -> Vec<Line<'static>> {
    let text = printable(text);
    let indent = " ".repeat(text.len() - text.trim_start_matches(' ').len());
    let options = textwrap::Options::new(width.max(1)).subsequent_indent(&indent);
    textwrap::wrap(&text, options).into_iter().map(|line| span(line, style).into()).collect()
}

/// Draws one line in each row, cut off where the area ends.
pub fn draw<'a>(frame: &mut Frame<'_>, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
    let rows = area.intersection(frame.area()).rows();
    for (row, line) in rows.zip(lines) {
        frame.buffer_mut().set_line(row.x, row.y, &line, row.width);
    }
}
