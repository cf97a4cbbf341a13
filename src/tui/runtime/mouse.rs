//! Clicks and the wheel. Nothing needs them; they do what the keys do.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::tui::commands::{self, catalog, dialogs, drag, navigate};
use crate::tui::state::{App, Areas, Context, Layer, Pane};
use crate::tui::view::{self, Clicked};
use crate::tui::widgets::Motion;

pub fn handle(app: &mut App, event: MouseEvent) {
    let at = Position::new(event.column, event.row);
    let is_up = match event.kind {
        MouseEventKind::ScrollUp => Some(true),
        MouseEventKind::ScrollDown => Some(false),
        MouseEventKind::Down(MouseButton::Left) => None,
        _ => return,
    };
    // The status line takes room, so what is where must be asked before it is cleared.
    let (pane, clicked) = (Areas::of(app).pane_at(at), view::clicked_at(app, at));
    app.recent = Default::default();
    app.status.clear();
    match (is_up, pane) {
        (Some(is_up), _) => wheel(app, pane, is_up),
        (None, Some(pane)) if app.layers.context() == Context::Drag => aim(app, pane, clicked),
        (None, _) => click(app, pane, clicked),
    }
}

/// Over the panes it moves the one that it is on, and otherwise whatever is on top.
fn wheel(app: &mut App, pane: Option<Pane>, is_up: bool) {
    let (motion, row, page) = match is_up {
        true => (Motion::Up, &navigate::UP, &navigate::PAGE_UP),
        false => (Motion::Down, &navigate::DOWN, &navigate::PAGE_DOWN),
    };
    match (app.layers.top(), pane) {
        (None | Some(Layer::Search), Some(pane)) => app.steer(pane, motion),
        (None | Some(Layer::Search), None) => {}
        (Some(Layer::Menu(_)), _) => commands::run(app, page),
        _ => commands::run(app, row),
    }
}

fn click(app: &mut App, pane: Option<Pane>, clicked: Option<Clicked>) {
    match clicked {
        Some(Clicked::Row(row)) => return dialogs::choose_row(app, row),
        Some(Clicked::Holder(holder)) => app.select(holder),
        Some(Clicked::Stack(stack)) => app.panes.select_stack(stack),
        Some(Clicked::Offer(row)) => app.browser.select(row),
        Some(Clicked::SearchLine) => catalog::search(app),
        None => {}
    }
    if let (Some(pane), Context::Browse | Context::Search) = (pane, app.layers.context()) {
        app.focus_on(pane);
    }
}

/// In a drag a click aims, and a second click on the same place drops.
fn aim(app: &mut App, pane: Pane, clicked: Option<Clicked>) {
    let hosts = app.hosts();
    let Some(drag) = app.layers.drag_mut() else { return };
    match clicked {
        Some(Clicked::Holder(id)) if (drag.target(), drag.host()) != (id, None) => app.select(id),
        Some(Clicked::Holder(_)) => commands::run(app, &drag::DROP),
        Some(Clicked::Stack(id)) if drag.host() == Some(id) => commands::run(app, &drag::DROP),
        Some(Clicked::Stack(id)) if hosts.contains(&id) => drag.enter(Some(id)),
        _ if pane == Pane::Gear => drag.enter(None),
        _ => {}
    }
}
