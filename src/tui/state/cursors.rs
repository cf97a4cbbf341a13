//! Moving the cursors and the focus, and keeping them on things that exist and are in view.

use super::{App, Areas, GearRow, Pane, gear_rows, inside, roster, roster_lines};
use crate::model::{HolderId, StackId};
use crate::tui::widgets::Motion;

impl App {
    fn holder_ids(&self) -> Vec<HolderId> {
        roster(self).iter().map(|holder| holder.id).collect()
    }

    fn stack_ids(&self) -> Vec<StackId> {
        gear_rows(self).iter().filter_map(|row| Some(row.found()?.stack.id)).collect()
    }

    /// The containers and weapons of a drag's target that its cargo can go in or on.
    pub(in crate::tui) fn hosts(&self) -> Vec<StackId> {
        let Some(drag) = self.layers.drag() else { return Vec::new() };
        let rows = gear_rows(self);
        let hosts = rows.iter().filter_map(GearRow::found).filter(|found| drag.suits(found));
        hosts.map(|found| found.stack.id).collect()
    }

    /// Whether the keys steer this pane, or did before a dialog opened over it.
    pub(in crate::tui) fn is_lit(&self, pane: Pane) -> bool {
        match self.layers.drag() {
            Some(drag) => pane == if drag.host().is_some() { Pane::Gear } else { Pane::Creatures },
            None => !self.layers.hides_gear() && pane == self.panes.focus(),
        }
    }

    /// Selects a holder, or makes it the target of the drag.
    pub(in crate::tui) fn select(&mut self, holder: HolderId) {
        if let Some(drag) = self.layers.drag_mut() {
            drag.aim(holder);
        } else if self.panes.holder() != Some(holder) {
            self.panes.select_holder(holder);
            self.browser.aim(None);
        }
    }

    pub(in crate::tui) fn reveal(&mut self, stack: StackId) {
        let Some(found) = self.document.party().find(stack) else { return };
        self.panes.unfold_around(&found);
        self.select(found.holder.id);
        self.panes.select_stack(stack);
        self.focus_on(Pane::Gear);
    }

    pub(in crate::tui) fn focus_on(&mut self, pane: Pane) {
        if pane != Pane::Catalog {
            self.layers.end_search();
        } else if self.panes.focus() != pane {
            self.browser.aim(self.hovered().map(|found| found.stack.id));
        }
        self.panes.set_focus(pane);
    }

    /// Moves the cursor of one pane.
    pub(in crate::tui) fn steer(&mut self, pane: Pane, motion: Motion) {
        match pane {
            Pane::Creatures => {
                let (holders, shown) = (self.holder_ids(), self.shown().map(|holder| holder.id));
                let index = holders.iter().position(|&id| Some(id) == shown).unwrap_or(0);
                if let Some(holder) = motion.reach(&holders, index) {
                    self.select(holder);
                }
            }
            Pane::Gear => self.panes.steer_gear(motion, &self.stack_ids()),
            Pane::Catalog => self.browser.steer(motion),
        }
    }

    /// Points the cursors at things that exist.
    pub(in crate::tui) fn place_cursors(&mut self) {
        self.browser.follow(self.document.party(), self.panes.focus() == Pane::Catalog);
        if self.layers.drag().is_none() {
            self.panes.settle_holder(&self.holder_ids());
            self.panes.settle_stack(&self.stack_ids());
        }
    }

    pub(in crate::tui) fn scroll_roster(&mut self) {
        let height = inside(Areas::of(self).creatures).height;
        let (lines, shown) = (roster_lines(self, height), self.shown().map(|holder| holder.id));
        let line = lines.iter().position(|line| line.holder().map(|holder| holder.id) == shown);
        self.panes.reveal_roster_line(line.unwrap_or(0), lines.len(), height);
    }

    /// Scrolls every pane's cursor into view.
    pub(in crate::tui) fn scroll_panes(&mut self) {
        self.scroll_roster();
        let (areas, rows) = (Areas::of(self), gear_rows(self));
        let wanted = self.layers.drag().and_then(|drag| drag.host()).or(self.panes.stack());
        let is_wanted = |row: &GearRow<'_>| row.found().is_some_and(|f| Some(f.stack.id) == wanted);
        let row = rows.iter().position(is_wanted).unwrap_or(0);
        // No cursor reaches the burdens under the last stack, so they come into view with it.
        let is_last = rows.iter().skip(row + 1).all(|row| row.found().is_none());
        let last = if is_last { rows.len().min(row + 4) } else { row + 1 };
        self.panes.reveal_gear_row(row, last, rows.len(), areas.gear_parts()[1].height);
        self.browser.reveal_cursor(areas.catalog_parts()[1].height.max(1));
        if let Some(reader) = self.layers.reader_mut() {
            reader.follow(&self.document);
            reader.reveal_cursor(areas.ledger_parts()[1].height.max(1));
        }
    }
}
