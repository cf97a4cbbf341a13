//! What the arrows do in the overview, where the holders are side by side.

use crate::tui::state::Context::{Browse, Drag};
use crate::tui::state::{App, Areas, Command, Grid, Pane, Screen, roster};
use crate::tui::widgets::Motion;

const ARROW: Command = Command {
    contexts: &[Browse, Drag],
    screen: Some(Screen::Overview),
    is_in_palette: false,
    ..Command::USUAL
};

pub static LEFT: Command = Command {
    name: "left",
    keys: "Left h",
    help: "Go to the holder on the left, also during a drag",
    run: |app| sideways(app, -1),
    ..ARROW
};

pub static RIGHT: Command = Command {
    name: "right",
    keys: "Right l",
    hint: "holder",
    help: "Go to the holder on the right, also during a drag",
    run: |app| sideways(app, 1),
    ..ARROW
};

pub static UP: Command = Command {
    name: "up",
    keys: "Up k",
    help: "Go up the column, to the holder itself, and on to the one above",
    run: |app| move_in_column(app, Motion::Up),
    ..ARROW
};

pub static DOWN: Command = Command {
    name: "down",
    keys: "Down j",
    hint: "into",
    help: "Go down the column; in a drag, into its containers",
    run: |app| move_in_column(app, Motion::Down),
    ..ARROW
};

fn is_in_catalog(app: &App) -> bool {
    app.layers.drag().is_none() && app.panes.focus() == Pane::Catalog
}

fn sideways(app: &mut App, by: isize) {
    if is_in_catalog(app) {
        return app.focus_on(if by < 0 { Pane::Gear } else { Pane::Catalog });
    }
    let row = app.panes.row();
    if go_to_holder(app, |index, _| index.checked_add_signed(by)) && app.layers.drag().is_none() {
        app.panes.select_row(row);
    }
}

/// Selects the holder at the index that `to` returns, given the current index and the last one.
/// Returns whether there is such a holder.
fn go_to_holder(app: &mut App, to: impl FnOnce(usize, usize) -> Option<usize>) -> bool {
    let holders = roster(app);
    let shown = app.shown_holder().map(|holder| holder.id);
    let index = holders.iter().position(|holder| Some(holder.id) == shown);
    let next = index.and_then(|index| holders.get(to(index, holders.len() - 1)?));
    next.map(|holder| holder.id).map(|holder| app.select(holder)).is_some()
}

/// Goes to the band above or below. The last band may have fewer columns.
fn go_to_band(app: &mut App, motion: Motion) -> bool {
    let across = Grid::of(app, Areas::of(app).grid).across;
    go_to_holder(app, |index, last| match motion {
        Motion::Up => index.checked_sub(across),
        _ => (index / across < last / across).then(|| last.min(index + across)),
    })
}

fn move_in_column(app: &mut App, motion: Motion) {
    if app.layers.drag().is_some() {
        return move_through_hosts(app, motion);
    }
    let row = app.panes.row();
    let rows = app.stack_ids().len();
    match (app.panes.focus(), motion) {
        (Pane::Creatures, Motion::Down) if rows > 0 => {
            app.panes.select_row(0);
            app.focus_on(Pane::Gear);
        }
        (Pane::Creatures, _) => _ = go_to_band(app, motion),
        (Pane::Gear, Motion::Up) if row == 0 => app.focus_on(Pane::Creatures),
        (Pane::Gear, Motion::Down) if row + 1 >= rows => _ = go_to_band(app, motion),
        (pane, _) => app.steer(pane, motion),
    }
}

/// In a drag, moves from the target through its containers and weapons, and then on to the next
/// band.
fn move_through_hosts(app: &mut App, motion: Motion) {
    let stops: Vec<_> = [None].into_iter().chain(app.hosts().into_iter().map(Some)).collect();
    let Some(drag) = app.layers.drag_mut() else { return };
    let index = stops.iter().position(|&stop| stop == drag.host()).unwrap_or(0);
    match motion.step(index, stops.len()) {
        next if next == index => _ = go_to_band(app, motion),
        next => drag.enter(stops[next]),
    }
}
