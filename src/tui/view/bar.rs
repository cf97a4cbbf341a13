//! Bars for loads and for sums of money, in their colours.

use ratatui::style::Style;
use ratatui::text::Span;

use crate::model::{Load, LoadStatus, Money};
use crate::report::meter::{BarCell, Meter};
use crate::tui::widgets::style::{BAD, GOOD, MUTED, PLAIN, STRONG, WARNING};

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

/// How many of `cells` stand for `part`, if all of them stand for `whole`.
pub fn scaled(part: Money, whole: Money, cells: usize) -> usize {
    ((part.min(whole).0 * 2 * cells as u128 + whole.0) / (2 * whole.0).max(1)) as usize
}

/// A bar of the parts end to end, with a mark at the expected amount.
pub fn gauge(
    parts: &[(Money, &'static str, Style)],
    mark: Option<Money>,
    whole: Money,
    cells: usize,
) -> Vec<Span<'static>> {
    let mut spans = Vec::new();
    let mut sum = Money::ZERO;
    for &(part, symbol, style) in parts {
        sum += part;
        spans.resize(scaled(sum, whole, cells).max(spans.len()), Span::styled(symbol, style));
    }
    spans.resize(cells, Span::styled("·", MUTED));
    if let Some(cell) =
        mark.and_then(|mark| spans.get_mut(scaled(mark, whole, cells).saturating_sub(1)))
    {
        *cell = Span::styled("│", STRONG);
    }
    spans
}
