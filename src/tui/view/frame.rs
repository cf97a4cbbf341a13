//! The lines below the panes: status and footer.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::tui::commands;
use crate::tui::state::{App, Tone};
use crate::tui::widgets::line::{self, span, width};
use crate::tui::widgets::style::{ACCENT, BAD, GOOD, MUTED, PLAIN, STRONG, WARNING};

pub fn status(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let style = match app.status.tone() {
        Tone::Plain => PLAIN,
        Tone::Good => GOOD,
        Tone::Warning => WARNING,
        Tone::Bad => BAD,
    };
    line::draw(
        frame,
        area.inner(Margin::new(1, 0)),
        app.status.lines(area.width).into_iter().map(|line| Line::from(span(line, style))),
    );
}

/// Draws as many hints as fit. The last one, which is help or the way out, is always kept.
pub fn footer(frame: &mut Frame<'_>, app: &App, area: Rect) {
    let hint = |(key, words): (String, &str)| {
        [span(format!(" {key}"), ACCENT.patch(STRONG)), span(format!(" {words} "), MUTED)]
    };
    let mut hints: Vec<_> = commands::footer(app).into_iter().map(hint).collect();
    while hints.len() > 1 && hints.iter().map(|hint| width(hint)).sum::<usize>() > area.width.into()
    {
        hints.remove(hints.len() - 2);
    }
    line::draw(frame, area, [hints.into_iter().flatten().collect::<Line<'_>>()]);
}
