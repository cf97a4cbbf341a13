//! What is drawn where, for the mouse.

use ratatui::layout::{Position, Rect};

use super::{plan, share};
use crate::model::{HolderId, StackId};
use crate::tui::state::{App, Areas, Layer, Pane, gear_rows, inside, roster_lines};

#[derive(Clone, Copy)]
pub enum Clicked {
    Holder(HolderId),
    Stack(StackId),
    /// A row of the catalog.
    Offer(usize),
    SearchLine,
    /// A field, an answer or a row of what is open over the panes.
    Row(usize),
}

pub fn clicked_at(app: &App, at: Position) -> Option<Clicked> {
    let areas = Areas::of(app);
    match app.layers.top() {
        None | Some(Layer::Search | Layer::Drag(_)) => in_panes(app, &areas, at),
        Some(Layer::Plan(planner)) => plan::move_at(app, planner, areas.plan, at).map(Clicked::Row),
        Some(Layer::Share(sharer)) => share::ware_at(app, sharer, areas.plan, at).map(Clicked::Row),
        Some(Layer::Ledger(reader)) => {
            let list = Some(areas.ledger_parts()[1]).filter(|list| list.contains(at))?;
            let row = reader.scroll() + usize::from(at.y - list.y);
            (row < reader.rows().len()).then_some(Clicked::Row(row))
        }
        Some(layer) => layer.window(areas.body)?.row_under(at).map(Clicked::Row),
    }
}

fn in_panes(app: &App, areas: &Areas, at: Position) -> Option<Clicked> {
    let row =
        |area: Rect, scroll: usize| area.contains(at).then(|| scroll + usize::from(at.y - area.y));
    match areas.pane_at(at)? {
        Pane::Creatures => {
            let area = inside(areas.creatures);
            let line =
                *roster_lines(app, area.height).get(row(area, app.panes.roster_scroll())?)?;
            Some(Clicked::Holder(line.holder()?.id))
        }
        Pane::Gear => {
            let row = row(areas.gear_parts()[1], app.panes.gear_scroll())?;
            Some(Clicked::Stack(gear_rows(app).get(row)?.found()?.stack.id))
        }
        Pane::Catalog => {
            let [search, list, _] = areas.catalog_parts();
            let offer = row(list, app.browser.scroll()).filter(|&row| row < app.browser.len());
            offer.map(Clicked::Offer).or(search.contains(at).then_some(Clicked::SearchLine))
        }
    }
}
