//! The preview of a trip: how far it goes and what runs out. The creatures pane beside it shows the
//! bars.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use crate::model::{Journey, Outcome, Terrain};
use crate::report::journey::{headline, remarks, warnings};
use crate::text::capitalised;
use crate::tui::commands::days;
use crate::tui::state::{App, Context, TripPreview, inside};
use crate::tui::widgets::Border;
use crate::tui::widgets::line::{self, span, spread, wrapped};
use crate::tui::widgets::style::{ACCENT, BAD, GOOD, MUTED, PLAIN, STRONG, WARNING};

const PROMPT: &str = " › ";

/// The line with the typed number and its unit, and the column of the text cursor.
fn prompt_line(trip_preview: &TripPreview, width: usize) -> (Line<'static>, usize) {
    let (number, column) = trip_preview.input().span("", true, width / 3);
    let unit = if trip_preview.is_in_miles() { "mile" } else { "day" };
    let plural = if trip_preview.input().value() == "1" { "" } else { "s" };
    let ground = match trip_preview.terrain() {
        Some(Terrain::Greater) => "in greater difficult terrain".into(),
        Some(terrain) => format!("in {terrain} terrain"),
        None => "of rest".into(),
    };
    let words = span(format!(" {unit}{plural} {ground}"), PLAIN);
    (spread(vec![span(PROMPT, ACCENT), number, words], Vec::new(), width), column + 3)
}

/// A cell for each day, or for several days on a long trip. Cells are full while everyone can eat.
fn calendar(journey: &Journey, width: usize) -> Line<'static> {
    let days = journey.days as usize;
    let first = journey.hungry.iter().map(|hungry| hungry.1).min();
    let fed = first.map_or(days, |day| day as usize - 1);
    let cells = days.min(width.saturating_sub(7));
    let full = cells * fed / days.max(1);
    let empty = span("○".repeat(cells - full), BAD);
    let full = span("●".repeat(full), GOOD);
    vec![span(" Food ", MUTED), full, empty].into()
}

fn forecast(app: &App, outcome: &Outcome, journey: &Journey, width: usize) -> Vec<Line<'static>> {
    let paragraph = |text: String, style| wrapped(&format!(" {text}"), style, width);
    let mut lines = paragraph(headline(journey), STRONG);
    lines.extend((app.loads().daily_rations() > 0).then(|| calendar(journey, width)));
    let warnings = warnings(journey, app.loads(), app.party());
    lines.extend(warnings.into_iter().flat_map(|text| paragraph(text, WARNING)));
    if !(journey.hungry.is_empty() && journey.short.is_empty()) {
        let key = app.key(&days::PROVISION);
        lines
            .extend(paragraph(format!("Press {key} to buy what is lacking, and pack it."), ACCENT));
    }
    lines.push(Line::default());
    let remarks = remarks(journey, app.loads(), outcome);
    lines.extend(remarks.into_iter().flat_map(|text| paragraph(text, PLAIN)));
    lines
}

/// Returns the position of the text cursor.
pub fn draw(
    frame: &mut Frame<'_>,
    app: &App,
    trip_preview: &TripPreview,
    area: Rect,
) -> Option<Position> {
    let inner = inside(area);
    let width = usize::from(inner.width).saturating_sub(1);
    Border::new("Days", true, area).draw(frame);
    let (prompt, column) = prompt_line(trip_preview, width);
    let body = match (trip_preview.outcome()?, trip_preview.journey()) {
        (Ok(outcome), Some(journey)) => forecast(app, outcome, journey, width),
        (Ok(_), None) => Vec::new(),
        (Err(refusal), _) => {
            wrapped(&format!(" {}.", capitalised(refusal.to_string())), BAD, width)
        }
    };
    line::draw(frame, inner, [prompt, Line::default()].into_iter().chain(body));
    let cursor = Position::new(inner.x.saturating_add(column as u16), inner.y);
    (app.layers.context() == Context::Days && inner.contains(cursor)).then_some(cursor)
}
