//! Finding what is drawn at a position, for the mouse.

use ratatui::layout::{Position, Rect};

use super::{changes, footer, phones, plan, roll, share, tabs};
use crate::model::{Holder, HolderId, StackId};
use crate::tui::state::{
    App, Areas, Command, GearRow, Grid, Layer, Pane, RosterLine, column_rows, first_row, inside,
    roster_lines, shown_rows,
};

#[derive(Clone, Copy)]
pub enum Clicked {
    /// A tab, or a hint in the footer.
    Command(&'static Command),
    /// Anywhere outside the open menu of commands.
    OutsideMenu,
    /// A holder's name or bar.
    Holder(HolderId),
    /// A holder's gear list, and the stack under the pointer if there is one.
    Gear(HolderId, Option<StackId>),
    /// A row of the catalog.
    CatalogRow(usize),
    SearchLine,
    /// A field, a choice or a row of the top layer.
    Row(usize),
}

pub fn clicked_at(app: &App, position: Position) -> Option<Clicked> {
    let areas = Areas::of(app);
    let tab = tabs::tab_at(app, areas.tabs, position);
    if let Some(command) = tab.or_else(|| footer::command_at(app, areas.footer, position)) {
        return Some(Clicked::Command(command));
    }
    match app.layers.top() {
        None | Some(Layer::Search | Layer::Drag(_)) if areas.grid.contains(position) => {
            in_grid(app, &areas, position)
        }
        Some(Layer::Plan(_)) if areas.grid.contains(position) => {
            in_grid(app, &areas, position).filter(|clicked| matches!(clicked, Clicked::Row(_)))
        }
        None | Some(Layer::Search | Layer::Drag(_)) => in_panes(app, &areas, position),
        Some(Layer::Plan(plan_preview)) => {
            plan::move_at(app, plan_preview, areas.plan, position).map(Clicked::Row)
        }
        Some(Layer::Share(share_preview)) => {
            share::row_at(app, share_preview, areas.plan, position).map(Clicked::Row)
        }
        Some(Layer::Roll(preview)) => {
            roll::row_at(app, preview, areas.body, position).map(Clicked::Row)
        }
        Some(Layer::Changes(view)) => {
            changes::row_at(app, view, areas.body, position).map(Clicked::Row)
        }
        Some(Layer::Phones(row)) => {
            phones::row_at(app, *row, areas.body, position).map(Clicked::Row)
        }
        Some(Layer::Ledger(ledger_view)) => {
            let list = Some(areas.ledger_parts()[1]).filter(|list| list.contains(position))?;
            let row = ledger_view.scroll() + usize::from(position.y - list.y);
            (row < ledger_view.rows().len()).then_some(Clicked::Row(row))
        }
        Some(Layer::Commands(menu)) if !menu.window(areas.body).covers(position) => {
            Some(Clicked::OutsideMenu)
        }
        Some(layer) => layer.window(areas.body)?.row_under(position).map(Clicked::Row),
    }
}

fn in_gear(
    app: &App,
    holder: &Holder,
    rows: &[GearRow<'_>],
    list: Rect,
    position: Position,
) -> Clicked {
    let first = first_row(app, holder, rows, list.height);
    match list
        .contains(position)
        .then(|| rows.get(first + usize::from(position.y - list.y)))
        .flatten()
    {
        Some(GearRow::Move(index, _)) => Clicked::Row(*index),
        row => {
            Clicked::Gear(holder.id, row.and_then(GearRow::located).map(|located| located.stack.id))
        }
    }
}

fn in_grid(app: &App, areas: &Areas, position: Position) -> Option<Clicked> {
    let grid = Grid::of(app, areas.grid);
    let column = grid.column_at(position)?;
    let holder = column.holder;
    let [_, list] = column.parts();
    Some(match position.y < column.area.y + 2 {
        true => Clicked::Holder(holder.id),
        false => in_gear(app, holder, &column_rows(app, holder), list, position),
    })
}

fn in_panes(app: &App, areas: &Areas, position: Position) -> Option<Clicked> {
    let row = |area: Rect, scroll: usize| {
        area.contains(position).then(|| scroll + usize::from(position.y - area.y))
    };
    match areas.pane_at(position)? {
        Pane::Creatures => {
            let area = inside(areas.creatures);
            let line =
                *roster_lines(app, area.height).get(row(area, app.panes.roster_scroll())?)?;
            let holder =
                if let RosterLine::Prepared { first, .. } = line { first } else { line.holder()? };
            Some(Clicked::Holder(holder.id))
        }
        Pane::Gear => Some(in_gear(
            app,
            app.shown_holder()?,
            &shown_rows(app),
            areas.gear_parts()[1],
            position,
        )),
        Pane::Catalog => {
            let [search, list, _] = areas.catalog_parts();
            let offer = row(list, app.browser.scroll()).filter(|&row| row < app.browser.len());
            offer
                .map(Clicked::CatalogRow)
                .or(search.contains(position).then_some(Clicked::SearchLine))
        }
    }
}
