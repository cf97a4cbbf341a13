//! Clicks and the wheel. Nothing needs them; they do what the keys do.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use crate::tui::app::{App, Message, Mode, Pane};
use crate::tui::command::Command;
use crate::tui::layout::inside;
use crate::tui::view;

fn row_at(area: Rect, at: Position) -> Option<usize> {
    area.contains(at).then(|| usize::from(at.y - area.y))
}

impl App {
    pub(super) fn mouse(&mut self, event: MouseEvent) {
        let at = Position::new(event.column, event.row);
        let wheel = match event.kind {
            MouseEventKind::ScrollUp => Some(Command::Up),
            MouseEventKind::ScrollDown => Some(Command::Down),
            MouseEventKind::Down(MouseButton::Left) => None,
            _ => return,
        };
        (self.refused, self.copying, self.message) = (None, None, Message::default());
        let screen = self.screen();
        let panes = [
            (Pane::Catalog, screen.catalog),
            (Pane::Gear, screen.gear),
            (Pane::Creatures, screen.creatures),
        ];
        let pane = panes.into_iter().find(|(_, area)| area.contains(at)).map(|(pane, _)| pane);
        match (&self.mode, wheel, pane) {
            (Mode::Browse | Mode::Search, Some(command), Some(pane)) => self.move_in(pane, command),
            (Mode::Browse | Mode::Search | Mode::Drag(_), None, Some(pane)) => self.click(pane, at),
            (Mode::Browse | Mode::Search, ..) => {}
            (Mode::Menu(_), Some(command), _) => {
                self.run(if command == Command::Up { Command::PageUp } else { Command::PageDown })
            }
            (_, Some(command), _) => self.run(command),
            (_, None, _) => self.click_dialog(at),
        }
    }

    /// A click selects. In a drag it aims, and a second click on the same place drops.
    fn click(&mut self, pane: Pane, at: Position) {
        let screen = self.screen();
        let aim = |app: &Self| app.drag().map(|drag| (drag.target, drag.host));
        let aimed = aim(self);
        match pane {
            Pane::Creatures => {
                let area = inside(screen.creatures);
                let lines = self.roster_lines(area.height.into());
                let holder = row_at(area, at)
                    .and_then(|row| lines.get(self.scroll.creatures + row)?.holder());
                match holder.map(|holder| holder.id) {
                    Some(holder) if aimed == Some((holder, None)) => return self.drop_cargo(false),
                    holder => holder.into_iter().for_each(|holder| self.select(holder)),
                }
            }
            Pane::Gear => {
                let rows = self.gear_rows();
                let stack = row_at(screen.gear_parts()[1], at)
                    .and_then(|row| Some(rows.get(self.scroll.gear + row)?.found()?.stack.id));
                let host = stack.filter(|stack| self.hosts().contains(stack));
                match &mut self.mode {
                    Mode::Drag(drag) if host.is_some() && drag.host == host => {
                        return self.drop_cargo(false);
                    }
                    Mode::Drag(drag) => drag.host = host,
                    _ => self.cursor.stack = stack.or(self.cursor.stack),
                }
            }
            Pane::Catalog if aimed.is_none() => {
                let [search, list, _] = screen.catalog_parts();
                let row = row_at(list, at)
                    .map(|row| self.scroll.catalog + row)
                    .filter(|&row| row < self.browser.len());
                if let Some(row) = row {
                    (self.browser.cursor, self.browser.has_chosen) = (row, true);
                } else if search.contains(at) {
                    self.search();
                }
            }
            Pane::Catalog => {}
        }
        if aimed.is_none() {
            self.focus_on(pane);
        }
    }

    fn click_dialog(&mut self, at: Position) {
        let Some(row) = view::row_under(self, at) else { return };
        match &mut self.mode {
            Mode::Form(form) => form.focus = row,
            Mode::Plan(planner) => planner.cursor = row,
            Mode::Menu(menu) => {
                menu.cursor = row;
                self.run(Command::Confirm);
            }
            Mode::Picker(picker) => {
                picker.cursor = Some(row);
                self.run(Command::Confirm);
            }
            _ => {}
        }
    }
}
