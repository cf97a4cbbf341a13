//! Clicks, drags and the wheel. They only do what keys can do too.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::model::{HolderId, StackId};
use crate::tui::commands::{self, actions, catalog, dialogs, drag, navigate};
use crate::tui::state::{App, Areas, Context, Gesture, Layer, Pane};
use crate::tui::view::{self, Clicked};
use crate::tui::widgets::Motion;

pub fn handle(app: &mut App, event: MouseEvent) {
    let position = Position::new(event.column, event.row);
    let gesture = app.recent.gesture;
    // Clearing the status line can move the panes, so find what was clicked first.
    let pane = Areas::of(app).pane_at(position);
    let clicked = view::clicked_at(app, position);
    let begin = |app: &mut App| {
        app.recent = Default::default();
        app.status.clear();
    };
    match (event.kind, gesture) {
        (kind @ (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown), _) => {
            begin(app);
            wheel(app, pane, clicked, kind == MouseEventKind::ScrollUp);
            app.recent.gesture = gesture.filter(|&gesture| gesture == Gesture::Dragging);
        }
        (MouseEventKind::Down(MouseButton::Left), _) => {
            begin(app);
            press(app, pane, clicked, position);
        }
        (MouseEventKind::Down(MouseButton::Right), _) => {
            begin(app);
            open_actions(app, pane, clicked, position);
        }
        // A small slip along the row does not start a drag.
        (MouseEventKind::Drag(MouseButton::Left), Some(Gesture::Pressed(from)))
            if from.y != position.y || from.x.abs_diff(position.x) > 3 =>
        {
            app.layers.end_search();
            commands::run(app, &drag::GRAB);
            app.recent.gesture = app.layers.drag().map(|_| Gesture::Dragging);
            aim(app, clicked);
        }
        (MouseEventKind::Drag(MouseButton::Left), Some(Gesture::Dragging)) => _ = aim(app, clicked),
        (MouseEventKind::Up(MouseButton::Left), Some(Gesture::Dragging)) => {
            begin(app);
            release(app, clicked);
        }
        (MouseEventKind::Up(_), _) => app.recent.gesture = None,
        _ => {}
    }
}

/// Over the panes, the wheel moves the pane under the pointer. Otherwise it moves the top layer.
fn wheel(app: &mut App, pane: Option<Pane>, clicked: Option<Clicked>, is_up: bool) {
    let (motion, row, page) = match is_up {
        true => (Motion::Up, &navigate::UP, &navigate::PAGE_UP),
        false => (Motion::Down, &navigate::DOWN, &navigate::PAGE_DOWN),
    };
    match (app.layers.top(), pane, clicked) {
        (None | Some(Layer::Search), _, Some(Clicked::Holder(_))) => {
            app.steer(Pane::Creatures, motion)
        }
        (None | Some(Layer::Search), _, Some(Clicked::Gear(holder, _))) => {
            app.select(holder);
            app.steer(Pane::Gear, motion);
        }
        (None | Some(Layer::Search), Some(pane), _) => app.steer(pane, motion),
        (None | Some(Layer::Search), None, _) => {}
        (Some(Layer::Menu(_)), ..) => commands::run(app, page),
        _ => commands::run(app, row),
    }
}

fn press(app: &mut App, pane: Option<Pane>, clicked: Option<Clicked>, position: Position) {
    let context = app.layers.context();
    let (pane, can_be_grabbed) = match clicked {
        Some(Clicked::Command(command)) => {
            if command.contexts.contains(&context) {
                commands::run(app, command);
            }
            return;
        }
        Some(Clicked::OutsideMenu) => return drop(app.layers.pop()),
        Some(Clicked::Row(row)) => return dialogs::choose_row(app, row),
        // In a drag a click aims, and a second click on the same place drops.
        _ if context == Context::Drag => {
            if aim(app, clicked) == Some(false) {
                commands::run(app, &drag::DROP);
            }
            return;
        }
        Some(Clicked::Holder(holder)) => {
            app.select(holder);
            (Some(Pane::Creatures), app.holder().is_some_and(|holder| holder.creature().is_some()))
        }
        Some(Clicked::Gear(holder, stack)) => {
            app.select(holder);
            stack.into_iter().for_each(|stack| app.panes.select_stack(stack));
            (pane, stack.is_some())
        }
        Some(Clicked::CatalogRow(row)) => {
            app.browser.select(row);
            (pane, true)
        }
        Some(Clicked::SearchLine) => return catalog::search(app),
        None => (pane, false),
    };
    if let (Some(pane), Context::Browse | Context::Search) = (pane, context) {
        app.focus_on(pane);
        app.recent.gesture = can_be_grabbed.then_some(Gesture::Pressed(position));
    }
}

/// Selects what is under the pointer, and lists what can be done with it.
fn open_actions(app: &mut App, pane: Option<Pane>, clicked: Option<Clicked>, position: Position) {
    let is_in_panes = matches!(app.layers.context(), Context::Browse | Context::Search);
    match clicked {
        Some(Clicked::OutsideMenu) => drop(app.layers.pop()),
        Some(Clicked::Holder(_) | Clicked::Gear(..) | Clicked::CatalogRow(_)) if is_in_panes => {
            // The blank part of a holder's list stands for the holder.
            let clicked = match clicked {
                Some(Clicked::Gear(holder, None)) => Some(Clicked::Holder(holder)),
                other => other,
            };
            press(app, pane, clicked, position);
            app.recent.gesture = None;
            app.layers.end_search();
            commands::run(app, &actions::ACTIONS);
        }
        _ => {}
    }
}

/// The holder and the stack under the pointer.
fn spot(clicked: Option<Clicked>) -> Option<(HolderId, Option<StackId>)> {
    match clicked? {
        Clicked::Holder(holder) => Some((holder, None)),
        Clicked::Gear(holder, stack) => Some((holder, stack)),
        _ => None,
    }
}

/// Aims the drag at what is under the pointer, and returns whether that changed its aim. A row
/// inside a container means the container.
fn aim(app: &mut App, clicked: Option<Clicked>) -> Option<bool> {
    let (holder, stack) = spot(clicked)?;
    let drag = app.layers.drag()?;
    let was = (drag.target(), drag.host());
    if was.0 != holder {
        app.select(holder);
    }
    let hosts = app.hosts();
    let located = stack.and_then(|stack| app.party().find(stack));
    let outwards = located
        .iter()
        .flat_map(|located| [&located.stack].into_iter().chain(located.ancestors.iter().rev()));
    let host = outwards.map(|stack| stack.id).find(|stack| hosts.contains(stack));
    app.layers.drag_mut()?.enter(host);
    Some(was != (holder, host))
}

/// Letting go drops the cargo. Letting go over nothing, or over the cargo itself, puts it back.
fn release(app: &mut App, clicked: Option<Clicked>) {
    let Some(drag) = app.layers.drag() else { return };
    if spot(clicked).is_none_or(|(_, stack)| stack.is_some_and(|stack| drag.holds(stack))) {
        return commands::run(app, &drag::PUT_BACK);
    }
    aim(app, clicked);
    drag::update_preview(app);
    commands::run(app, &drag::DROP);
}
