//! Drawing, with one file for each pane. Nothing here changes the app.

mod canvas;
mod catalog;
mod creatures;
mod dialog;
mod finish;
mod form;
mod frame;
mod gear;
mod memo;
mod page;
mod parts;
mod plan;

use ratatui::Frame;
use ratatui::layout::Position;

pub(super) use self::catalog::CatalogLines;
use super::app::{App, Mode};

/// Gives the place of the text cursor, if something is being typed.
pub fn draw(frame: &mut Frame<'_>, app: &App) -> Option<Position> {
    let screen = app.screen();
    if frame.area().as_size() != app.size {
        return None;
    }
    let mut cursor = None;
    frame::header(frame, app, screen.header);
    creatures::draw(frame, app, screen.creatures);
    match app.base() {
        Mode::Plan(planner) => plan::draw(frame, app, planner, screen.plan),
        _ => {
            gear::draw(frame, app, &screen);
            cursor = catalog::draw(frame, app, &screen);
        }
    }
    match &app.mode {
        Mode::Form(form) if form.is_inline => cursor = form::inline(frame, form, screen.status),
        _ => frame::status(frame, app, screen.status),
    }
    if let Some(window) = dialog::window(app) {
        cursor = window.draw(frame);
    }
    frame::footer(frame, app, screen.footer);
    finish::apply(frame.buffer_mut(), &app.settings);
    cursor
}

/// How many lines of the open dialog's text do not fit in its window.
pub(super) fn overflow(app: &App) -> usize {
    dialog::window(app).map_or(0, |window| window.overflow)
}

/// The field, choice or move that is drawn at this position.
pub(super) fn row_under(app: &App, at: Position) -> Option<usize> {
    match &app.mode {
        Mode::Plan(planner) => plan::row_under(app, planner, at),
        _ => dialog::window(app)?.row_under(at),
    }
}
