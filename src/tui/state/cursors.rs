//! Moving the cursors and the focus, and keeping them on rows that exist and are in view.

use super::{
    App, Areas, GearRow, Grid, Layer, Pane, Screen, inside, roster, roster_lines, shown_rows,
};
use crate::model::{Holder, HolderId, StackId};
use crate::tui::widgets::{Motion, scroll_to_show};

impl App {
    fn holder_ids(&self) -> Vec<HolderId> {
        roster(self).iter().map(|holder| holder.id).collect()
    }

    pub(in crate::tui) fn stack_ids(&self) -> Vec<StackId> {
        shown_rows(self).iter().filter_map(|row| Some(row.located()?.stack.id)).collect()
    }

    /// The containers and weapons of a drag's target that the cargo can go into or onto.
    pub(in crate::tui) fn hosts(&self) -> Vec<StackId> {
        let Some(drag) = self.layers.drag() else { return Vec::new() };
        let rows = shown_rows(self);
        let hosts =
            rows.iter().filter_map(GearRow::located).filter(|located| drag.fits_in_or_on(located));
        hosts.map(|located| located.stack.id).collect()
    }

    /// Whether this pane has the focus, or had it before a dialog opened on top.
    pub(in crate::tui) fn is_focused(&self, pane: Pane) -> bool {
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
            self.browser.set_host(None);
        }
    }

    pub(in crate::tui) fn reveal(&mut self, stack: StackId) {
        let Some(located) = self.campaign.party().find(stack) else { return };
        self.panes.unfold_around(&located);
        self.select(located.holder.id);
        self.panes.select_stack(stack);
        self.focus_on(Pane::Gear);
    }

    pub(in crate::tui) fn focus_on(&mut self, pane: Pane) {
        if pane != Pane::Catalog {
            self.layers.end_search();
        } else if self.panes.focus() != pane {
            self.browser.set_host(self.hovered().map(|located| located.stack.id));
        }
        self.panes.set_focus(pane);
    }

    /// Moves the cursor of one pane.
    pub(in crate::tui) fn steer(&mut self, pane: Pane, motion: Motion) {
        match pane {
            Pane::Creatures => {
                let holders = self.holder_ids();
                let shown = self.shown_holder().map(|holder| holder.id);
                let index = holders.iter().position(|&id| Some(id) == shown).unwrap_or(0);
                if let Some(holder) = motion.row_reached(&holders, index) {
                    self.select(holder);
                }
            }
            Pane::Gear => self.panes.steer_gear(motion, &self.stack_ids()),
            Pane::Catalog => self.browser.steer(motion),
        }
    }

    /// Moves any cursor whose holder or stack no longer exists.
    pub(in crate::tui) fn place_cursors(&mut self) {
        self.sheet_lists.catch_up(&self.campaign);
        self.browser.catch_up(self.campaign.party(), self.panes.focus() == Pane::Catalog);
        // If a phone takes away the thing that a dialog is about, the dialog must not get the next one.
        let is_in_dialog =
            matches!(self.layers.top(), Some(Layer::Form(_) | Layer::Menu(_) | Layer::Commands(_)));
        if self.layers.drag().is_none() && !(is_in_dialog && self.has_unseen_changes()) {
            self.panes.keep_holder_valid(&self.holder_ids());
            self.panes.keep_stack_valid(&self.stack_ids());
        }
    }

    /// Scrolls to the selected holder, or to the target of a drag or of the plan's selected move.
    pub(in crate::tui) fn scroll_roster(&mut self) {
        let areas = Areas::of(self);
        let shown = self.shown_holder().map(|holder| holder.id);
        if self.panes.screen() == Screen::Overview {
            let target =
                self.layers.plan_preview().and_then(|preview| Some(preview.selected()?.to.holder));
            let holders = self.holder_ids();
            let Grid { across, bands, .. } = Grid::of(self, areas.grid);
            let band =
                holders.iter().position(|&id| Some(id) == target.or(shown)).unwrap_or(0) / across;
            let offered = usize::from(self.layers.offers_ground());
            let all = (holders.len() - offered).div_ceil(across).max(band + 1);
            self.panes.scroll_bands(scroll_to_show(
                self.panes.band_scroll(),
                band,
                band,
                all,
                bands as u16,
            ));
        } else {
            let height = inside(areas.creatures).height;
            let lines = roster_lines(self, height);
            let line = lines.iter().position(|line| line.holder().map(|holder| holder.id) == shown);
            self.panes.reveal_roster_line(line.unwrap_or(0), lines.len(), height);
        }
    }

    /// The holders whose bars are in view, and a few on each side.
    pub(in crate::tui) fn holders_in_view(&self) -> Vec<&Holder> {
        let areas = Areas::of(self);
        if self.panes.screen() == Screen::Overview {
            return Grid::of(self, areas.grid).columns.iter().map(|column| column.holder).collect();
        }
        let height = inside(areas.creatures).height;
        let lines = roster_lines(self, height).into_iter();
        let near =
            lines.skip(self.panes.roster_scroll().saturating_sub(3)).take(usize::from(height) + 6);
        near.filter_map(|line| line.holder()).collect()
    }

    /// Scrolls to the gear cursor, and to the rows next to it if there is room.
    fn scroll_gear(&mut self, areas: &Areas) {
        let Some(holder) = self.shown_holder().map(|holder| holder.id) else { return };
        let height = match self.panes.screen() {
            Screen::Loadout => areas.gear_parts()[1].height,
            Screen::Overview => Grid::of(self, areas.grid)
                .column(holder)
                .map_or(0, |column| column.parts()[1].height),
        };
        let rows = shown_rows(self);
        let wanted = self.layers.drag().and_then(|drag| drag.host()).or(self.panes.stack());
        let is_wanted = |row: &GearRow<'_>| {
            row.located().is_some_and(|located| Some(located.stack.id) == wanted)
        };
        let Some(row) = rows.iter().position(is_wanted) else { return };
        // The cursor cannot reach the borne creatures listed after the last stack, so they scroll
        // into view with it.
        let is_last = rows.iter().skip(row + 1).all(|row| row.located().is_none());
        let last = if is_last { rows.len().min(row + 4) } else { row + 1 };
        let first = self.panes.gear_scroll(holder);
        // After a click, the row must stay under the mouse pointer.
        let (above, below) =
            if self.recent.key().is_some() { (row.saturating_sub(1), last) } else { (row, row) };
        let roomy = scroll_to_show(first, above, below, rows.len(), height);
        self.panes.scroll_gear(holder, scroll_to_show(roomy, row, row, rows.len(), height));
    }

    /// Scrolls every pane's cursor into view.
    pub(in crate::tui) fn scroll_panes(&mut self) {
        self.scroll_roster();
        let areas = Areas::of(self);
        self.scroll_gear(&areas);
        self.browser.reveal_cursor(areas.catalog_parts()[1].height.max(1));
        if let Some(ledger_view) = self.layers.ledger_view_mut() {
            ledger_view.catch_up(&self.campaign);
            ledger_view.reveal_cursor(areas.ledger_parts()[1].height.max(1));
        }
    }
}
