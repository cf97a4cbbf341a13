//! Cursors, focus and scrolling.

use crate::model::{HolderId, StackId};
use crate::tui::app::{App, Cursor, Mode, Pane, Tone};
use crate::tui::command::Command;
use crate::tui::layout::{inside, reveal};

/// Where a command takes a cursor in a list of `length` rows; `None` if it is not one that moves.
pub(super) fn step(command: Command, index: usize, length: usize, page: usize) -> Option<usize> {
    let index = match command {
        Command::Up => index.saturating_sub(1),
        Command::Down => index + 1,
        Command::PageUp => index.saturating_sub(page),
        Command::PageDown => index + page,
        Command::First => 0,
        Command::Last => length,
        _ => return None,
    };
    Some(index.min(length.saturating_sub(1)))
}

impl App {
    pub(super) fn page(&self) -> usize {
        usize::from(self.size.height / 2).max(1)
    }

    fn stack_ids(&self) -> Vec<StackId> {
        self.gear_rows().iter().filter_map(|row| Some(row.found()?.stack.id)).collect()
    }

    pub(super) fn roster_ids(&self) -> Vec<HolderId> {
        self.roster().iter().map(|holder| holder.id).collect()
    }

    /// Selects a holder, or makes it the target of the drag.
    pub(super) fn select(&mut self, holder: HolderId) {
        if let Mode::Drag(drag) = &mut self.mode {
            (drag.target, drag.host, drag.turns) = (holder, None, 0);
        } else if self.cursor.holder != Some(holder) {
            self.cursor = Cursor { holder: Some(holder), ..Cursor::default() };
            self.browser.host = None;
        }
    }

    pub(super) fn jump(&mut self, index: usize) {
        match self.roster_ids().get(index) {
            Some(&holder) => self.select(holder),
            None => self.say(Tone::Warning, format!("There is no holder {}", index + 1)),
        }
    }

    pub(super) fn jump_to_ground(&mut self) {
        match self.party().ground().or(self.drag().and_then(|drag| drag.new_ground.as_ref())) {
            Some(ground) => self.select(ground.id),
            None => self.say(
                Tone::Warning,
                format!("Nothing is on the ground: {} drops things there", self.key(Command::Drop)),
            ),
        }
    }

    pub(super) fn reveal_stack(&mut self, stack: StackId) {
        let Some(found) = self.party().find(stack) else { return };
        let (holder, around): (_, Vec<StackId>) =
            (found.holder.id, found.around.iter().map(|outer| outer.id).collect());
        self.folded.retain(|id| !around.contains(id));
        self.select(holder);
        (self.focus, self.cursor.stack) = (Pane::Gear, Some(stack));
    }

    pub(super) fn focus_on(&mut self, pane: Pane) {
        if pane == Pane::Catalog && self.focus != pane {
            self.browser.host = self.hovered().map(|found| found.stack.id);
        }
        if pane != Pane::Catalog && matches!(self.mode, Mode::Search) {
            self.mode = Mode::Browse;
        }
        self.focus = pane;
    }

    /// Moves the cursor of one pane.
    pub(super) fn move_in(&mut self, pane: Pane, command: Command) {
        let page = self.page();
        match pane {
            Pane::Creatures => {
                let roster = self.roster_ids();
                let now = roster
                    .iter()
                    .position(|&id| Some(id) == self.shown().map(|holder| holder.id))
                    .unwrap_or(0);
                if let Some(&holder) =
                    step(command, now, roster.len(), page).and_then(|index| roster.get(index))
                {
                    self.select(holder);
                }
            }
            Pane::Gear => {
                let stacks = self.stack_ids();
                let index = step(command, self.cursor.stack_index, stacks.len(), page);
                self.cursor.stack =
                    index.and_then(|index| stacks.get(index).copied()).or(self.cursor.stack);
            }
            Pane::Catalog => {
                let browser = &mut self.browser;
                browser.cursor =
                    step(command, browser.cursor, browser.len(), page).unwrap_or(browser.cursor);
                browser.has_chosen = true;
            }
        }
    }

    /// After any change: points the cursors at things that exist, and scrolls them into view.
    pub(in crate::tui) fn settle(&mut self) {
        fn settled<T: Copy + PartialEq>(
            ids: &[T],
            id: Option<T>,
            index: usize,
        ) -> (Option<T>, usize) {
            let index = ids
                .iter()
                .position(|&own| Some(own) == id)
                .unwrap_or(index.min(ids.len().saturating_sub(1)));
            (ids.get(index).copied(), index)
        }
        self.browser.follow(&self.history.now.party);
        if self.drag().is_none() {
            (self.cursor.holder, self.cursor.holder_index) =
                settled(&self.roster_ids(), self.cursor.holder, self.cursor.holder_index);
            (self.cursor.stack, self.cursor.stack_index) =
                settled(&self.stack_ids(), self.cursor.stack, self.cursor.stack_index);
        }
        self.scroll_roster();
        self.assess_drag();
        self.scroll_roster();
        self.bound_dialog_scroll();

        let screen = self.screen();
        let rows = self.gear_rows();
        let wanted = self.drag().map_or(self.cursor.stack, |drag| drag.host.or(self.cursor.stack));
        let row = rows
            .iter()
            .position(|row| row.found().is_some_and(|found| Some(found.stack.id) == wanted))
            .unwrap_or(0);
        let below = if rows[row.min(rows.len())..].iter().skip(1).any(|row| row.found().is_some()) {
            row + 1
        } else {
            rows.len().min(row + 4)
        };
        let height = screen.gear_parts()[1].height;
        let roomy = reveal(self.scroll.gear, row.saturating_sub(1), below, rows.len(), height);
        self.scroll.gear = reveal(roomy, row, row, rows.len(), height);
        let (cursor, height) = (self.browser.cursor, screen.catalog_parts()[1].height.max(1));
        self.scroll.catalog =
            reveal(self.scroll.catalog, cursor, cursor, self.browser.len(), height);
    }

    fn scroll_roster(&mut self) {
        let height = inside(self.screen().creatures).height;
        let lines = self.roster_lines(height.into());
        let shown = self.shown().map(|holder| holder.id);
        let line = lines
            .iter()
            .position(|line| line.holder().map(|holder| holder.id) == shown)
            .unwrap_or(0);
        self.scroll.creatures = reveal(self.scroll.creatures, line, line, lines.len(), height);
    }
}
