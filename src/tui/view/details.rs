//! The panes that explain what is under the cursor, where the screen has room for them.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};

use crate::tui::commands::explain;
use crate::tui::state::{App, Areas, Pane};
use crate::tui::widgets::line;
use crate::tui::widgets::style::MUTED;
use crate::tui::widgets::{Border, Page};

pub fn draw(frame: &mut Frame<'_>, app: &App, areas: &Areas) {
    let has_load_pane = !areas.load.is_empty();
    let key = |command| app.layers.top().is_none().then(|| app.key(command));
    if has_load_pane {
        pane(frame, explain::holder_page(app), areas.load, key(&explain::EXPLAIN_HOLDER));
    }
    if !areas.details.is_empty() {
        pane(frame, under_cursor(app, has_load_pane), areas.details, key(&explain::EXPLAIN));
    }
}

/// If the holder has a pane of its own, this one stays with the gear.
fn under_cursor(app: &App, has_load_pane: bool) -> Option<Page> {
    let stack = || app.party().find(app.panes.stack()?);
    let stack_page = || explain::stack_page(app, &stack()?);
    let holder_page = || explain::holder_page(app).filter(|_| !has_load_pane);
    let is_previewing = app.layers.drag().is_some() || app.layers.hides_gear();
    match app.panes.focus() {
        _ if is_previewing && !has_load_pane => holder_page(),
        Pane::Catalog => explain::listing_page(app).or_else(holder_page),
        Pane::Creatures => holder_page().or_else(stack_page),
        Pane::Gear => stack_page().or_else(holder_page),
    }
}

/// `key` opens the page in full, if any key does now.
fn pane(frame: &mut Frame<'_>, page: Option<Page>, area: Rect, key: Option<String>) {
    let Some(page) = page else { return Border::new("Details", false, area).draw(frame) };
    let inner = area.inner(Margin::new(2, 1));
    let height = usize::from(inner.height);
    let lines: Vec<_> = page.lines(inner.width.into()).take(height + 1).collect();
    let more = key.filter(|_| lines.len() > height).map(|key| format!("Press {key} for the rest"));
    Border::new(page.title(), false, area).with_note(more, MUTED).draw(frame);
    line::draw(frame, inner, lines);
}
