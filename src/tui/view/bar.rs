//! A load's bar and status, in their colours.

use ratatui::style::Style;
use ratatui::text::Span;

use crate::model::{Load, LoadStatus};
use crate::report::meter::{BarCell, Meter};
use crate::tui::widgets::style::{BAD, GOOD, MUTED, PLAIN, WARNING};

pub fn of_status(status: LoadStatus) -> Style {
    match status {
        LoadStatus::Fine => GOOD,
        LoadStatus::Encumbered => WARNING,
        LoadStatus::Overloaded => BAD,
    }
}

pub fn bar(meter: &Meter, before: Load, after: Load, style: Style) -> Vec<Span<'static>> {
    let cells = meter.draw(before, after);
    let run = |run: &[BarCell]| {
        let style = match run[0] {
            BarCell::Full | BarCell::Changing => style,
            BarCell::Empty => MUTED,
            BarCell::Mark => PLAIN,
        };
        Span::styled(run[0].symbol().repeat(run.len()), style)
    };
    cells.chunk_by(|a, b| a == b).map(run).collect()
}
