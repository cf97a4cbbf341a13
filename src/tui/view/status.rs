//! The lines under the panes: the latest message, or a form that takes one line.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::Line;

use crate::model::Game;
use crate::tui::commands::{actions, drag};
use crate::tui::state::{App, Context, Tone};
use crate::tui::widgets::line::{self, span, spread};
use crate::tui::widgets::style::{BAD, GOOD, HEADING, MUTED, PLAIN, WARNING};

/// Returns the position of the text cursor.
pub fn draw(frame: &mut Frame<'_>, app: &App, area: Rect) -> Option<Position> {
    let inner = area.inner(Margin::new(1, 0));
    let last_change = || last_change(app, inner.width.into());
    if let Some(form) = app.layers.inline_form() {
        let height = Constraint::Length(form.inline_height(area.width));
        let [_, form_area] = Layout::vertical([Constraint::Fill(1), height]).areas(area);
        line::draw(frame, inner, last_change().filter(|_| form_area.y > area.y));
        return form
            .draw_inline(frame, form_area)
            .filter(|_| app.layers.context() == Context::Form);
    }
    if app.status.text().is_empty() {
        line::draw(frame, inner, last_change().or_else(|| welcome(app)));
        return None;
    }
    let style = match app.status.tone() {
        Tone::Plain => PLAIN,
        Tone::Good => GOOD,
        Tone::News => HEADING,
        Tone::Warning => WARNING,
        Tone::Bad => BAD,
    };
    let lines = app.status.lines(area.width).into_iter();
    line::draw(frame, inner, lines.map(|line| Line::from(span(line, style))));
    None
}

fn last_change(app: &App, width: usize) -> Option<Line<'static>> {
    let change = span(format!("Last change: {}", app.last_change()?), MUTED);
    Some(spread(vec![change], Vec::new(), width))
}

fn welcome(app: &App) -> Option<Line<'static>> {
    (app.is_sample() && app.layers.top().is_none()).then(|| {
        let grab = app.key(&drag::GRAB);
        let menu = app.key(&actions::ACTIONS);
        let bearer = if app.party().game == Game::Pathfinder { "horse" } else { "drone" };
        let how = format!("Press {grab} 5 {grab} to load the {bearer}, or {menu} for a menu.");
        span(format!("This is a sample. {how}"), PLAIN).into()
    })
}
