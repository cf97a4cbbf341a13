//! Drawing, with one file for each pane. Nothing here changes the app.

mod badges;
mod bar;
mod catalog;
mod catalog_table;
mod changes;
mod clicks;
mod creatures;
mod days;
mod details;
mod fallbacks;
mod footer;
mod gear;
mod gear_table;
mod header;
mod holder;
mod ledger;
mod overview;
mod phones;
mod plan;
mod roll;
mod share;
mod status;
mod tabs;
mod treasure;
mod wealth;

use ratatui::Frame;
use ratatui::layout::Position;

pub use clicks::{Clicked, clicked_at};

use super::state::{App, Areas, Layer, Screen};
use super::widgets::style::BEHIND;

/// Returns the position of the text cursor, if something is being typed.
pub fn draw(frame: &mut Frame<'_>, app: &App) -> Option<Position> {
    if frame.area().as_size() != app.size() {
        return None;
    }
    let areas = Areas::of(app);
    let mut cursor = None;
    header::draw(frame, app, areas.header);
    tabs::draw(frame, app, areas.tabs);
    match app.layers.all().first() {
        Some(Layer::Ledger(ledger_view)) => cursor = ledger::draw(frame, app, ledger_view, &areas),
        Some(Layer::Wealth(wealth, first)) => wealth::draw(frame, app, wealth, *first, areas.body),
        Some(Layer::Treasure(view)) => treasure::draw(frame, app, view, areas.body),
        Some(Layer::Roll(preview)) => roll::draw(frame, app, preview, areas.body),
        Some(Layer::Changes(view)) => changes::draw(frame, app, view, areas.body),
        Some(Layer::Phones(row)) => phones::draw(frame, app, *row, areas.body),
        lowest => {
            match app.panes.screen() {
                Screen::Overview => overview::draw(frame, app, areas.grid),
                Screen::Loadout => creatures::draw(frame, app, areas.creatures),
            }
            details::draw(frame, app, &areas);
            match lowest {
                Some(Layer::Plan(plan_preview)) => plan::draw(frame, app, plan_preview, areas.plan),
                Some(Layer::Share(share_preview)) => {
                    share::draw(frame, app, share_preview, areas.plan)
                }
                Some(Layer::Days(days)) => cursor = days::draw(frame, app, days, areas.plan),
                _ => {
                    gear::draw(frame, app, &areas);
                    cursor = catalog::draw(frame, app, &areas);
                }
            }
        }
    }
    if app.layers.inline_form().is_some() {
        cursor = None;
    }
    cursor = status::draw(frame, app, areas.status).or(cursor);
    let layers = app.layers.all();
    for (index, layer) in layers.iter().enumerate() {
        if let Some(window) = layer.window(areas.body) {
            frame.buffer_mut().set_style(areas.body, BEHIND);
            cursor = window.draw(frame, index + 1 == layers.len());
        }
    }
    footer::draw(frame, app, areas.footer);
    fallbacks::apply(frame.buffer_mut(), app.settings());
    cursor
}
