//! What is drawn where, for the mouse.

use ratatui::layout::{Position, Rect};

use super::{plan, share, tabs};
use crate::model::{Holder, HolderId, StackId};
use crate::tui::state::{
    App, Areas, Command, GearRow, Grid, Layer, Pane, column_rows, first_row, inside, roster_lines,
    shown_rows,
};

#[derive(Clone, Copy)]
pub enum Clicked {
    Screen(&'static Command),
    /// Its name or its bar.
    Holder(HolderId),
    /// Among its things, and on this one.
    Gear(HolderId, Option<StackId>),
    /// A row of the catalog.
    Offer(usize),
    SearchLine,
    /// A field, an answer or a row of what is open over the panes.
    Row(usize),
}

pub fn clicked_at(app: &App, at: Position) -> Option<Clicked> {
    let areas = Areas::of(app);
    if let Some(screen) = tabs::tab_at(app, areas.tabs, at) {
        return Some(Clicked::Screen(screen));
    }
    match app.layers.top() {
        None | Some(Layer::Search | Layer::Drag(_)) if areas.grid.contains(at) => {
            in_grid(app, &areas, at)
        }
        Some(Layer::Plan(_)) if areas.grid.contains(at) => {
            in_grid(app, &areas, at).filter(|clicked| matches!(clicked, Clicked::Row(_)))
        }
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

fn in_gear(app: &App, holder: &Holder, rows: &[GearRow<'_>], list: Rect, at: Position) -> Clicked {
    let first = first_row(app, holder, rows, list.height);
    match list.contains(at).then(|| rows.get(first + usize::from(at.y - list.y))).flatten() {
        Some(GearRow::Move(index, _)) => Clicked::Row(*index),
        row => Clicked::Gear(holder.id, row.and_then(GearRow::found).map(|found| found.stack.id)),
    }
}

fn in_grid(app: &App, areas: &Areas, at: Position) -> Option<Clicked> {
    let grid = Grid::of(app, areas.grid);
    let column = grid.column_at(at)?;
    let (holder, [_, list]) = (column.holder, column.parts());
    Some(match at.y < column.area.y + 2 {
        true => Clicked::Holder(holder.id),
        false => in_gear(app, holder, &column_rows(app, holder), list, at),
    })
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
        Pane::Gear => Some(in_gear(app, app.shown()?, &shown_rows(app), areas.gear_parts()[1], at)),
        Pane::Catalog => {
            let [search, list, _] = areas.catalog_parts();
            let offer = row(list, app.browser.scroll()).filter(|&row| row < app.browser.len());
            offer.map(Clicked::Offer).or(search.contains(at).then_some(Clicked::SearchLine))
        }
    }
}
