//! The layout of the panes. Drawing and the mouse both use it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};

use super::{App, Pane, Screen, Section};

/// From this width the catalog has a column of its own.
const THREE_PANES: u16 = 112;
/// From this width the details have a column of their own.
const FOUR_PANES: u16 = 176;
/// The gear pane is never wider than this, so that a name stays near its figures.
const WIDEST_GEAR: u16 = 66;
/// The least height for a pane under the creatures.
const LOWEST_DETAILS: u16 = 11;
/// Under this width only the pane in focus is shown.
const TWO_PANES: u16 = 56;
/// Under this height the line of tabs is left out.
const WITH_TABS: u16 = 16;

pub struct Areas {
    pub header: Rect,
    pub tabs: Rect,
    /// All of the panes together.
    pub body: Rect,
    pub creatures: Rect,
    pub gear: Rect,
    /// Empty while the catalog is out of view.
    pub catalog: Rect,
    /// Explains what is under the cursor. It is empty if there is no room.
    pub details: Rect,
    /// Explains the selected holder's load. It is empty unless there is room beside `details`.
    pub load: Rect,
    /// For the preview of a plan, a share-out or a trip.
    pub plan: Rect,
    /// The overview's columns. On that screen `creatures` and `gear` are empty.
    pub grid: Rect,
    pub status: Rect,
    pub footer: Rect,
    /// Whether the catalog pane ends with the facts of its selected listing.
    has_catalog_facts: bool,
}

pub fn inside(pane: Rect) -> Rect {
    pane.inner(Margin::new(1, 1))
}

impl Areas {
    pub fn of(app: &App) -> Self {
        let area = Rect::new(0, 0, app.size().width, app.size().height);
        let status = match app.layers.inline_form() {
            Some(form) => {
                let has_last_change = app.campaign.unsaved_changes().count() > 0;
                form.inline_height(area.width) + u16::from(has_last_change)
            }
            None => app.status.lines(area.width).len().max(1) as u16,
        };
        let tabs = Length((area.height >= WITH_TABS).into());
        let [header, tabs, body, status, footer] =
            Layout::vertical([Length(1), tabs, Fill(1), Length(status), Length(1)]).areas(area);
        let hidden = Rect::new(body.x, body.y, 0, 0);
        let [creatures, gear, catalog, details, load, plan, grid] = [hidden; 7];
        let areas = Self {
            header,
            tabs,
            body,
            creatures,
            gear,
            catalog,
            details,
            load,
            plan,
            grid,
            status,
            footer,
            has_catalog_facts: app.is_focused(Pane::Catalog),
        };
        match app.panes.screen() {
            Screen::Loadout => areas.with_panes(app),
            Screen::Overview => areas.with_grid(app),
        }
    }

    /// A plan goes below the columns, because they show its moves. Anything else goes beside them.
    fn with_grid(self, app: &App) -> Self {
        let beside = |least: u16| {
            let width = if self.body.width < TWO_PANES {
                TWO_PANES
            } else {
                least.max(self.body.width / 4)
            };
            Layout::horizontal([Fill(1), Length(width)]).areas(self.body)
        };
        if app.layers.plan_preview().is_some() {
            let height = Length((self.body.height / 4).clamp(8, 12));
            let [grid, plan] = Layout::vertical([Fill(1), height]).areas(self.body);
            Self { grid, plan, ..self }
        } else if app.layers.hides_gear() {
            let [grid, plan] = beside(42);
            Self { grid, plan, ..self }
        } else if app.panes.focus() == Pane::Catalog {
            let [grid, catalog] = beside(42);
            Self { grid, catalog, ..self }
        } else if self.body.width >= FOUR_PANES {
            let [grid, details] = beside(42);
            Self { grid, details, ..self }
        } else {
            Self { grid: self.body, ..self }
        }
    }

    fn with_panes(self, app: &App) -> Self {
        if self.body.width >= THREE_PANES {
            return self.with_wide_panes(app);
        }
        let body = self.body;
        let hidden = self.grid;
        let [creatures, rest] = match body.width {
            width @ TWO_PANES.. => {
                Layout::horizontal([Length((width / 2 - 2).min(44)), Fill(1)]).areas(body)
            }
            _ if app.is_focused(Pane::Creatures) => [body, hidden],
            _ => [hidden, body],
        };
        let [gear, catalog] = match app.is_focused(Pane::Catalog) {
            true => Layout::vertical([Fill(1), Fill(2)]).areas(rest),
            false => [rest, hidden],
        };
        Self { creatures, gear, catalog, plan: rest, ..self }
    }

    fn with_wide_panes(self, app: &App) -> Self {
        let width = self.body.width;
        let hidden = self.grid;
        let roster_width = (23 + width / 8).clamp(38, 48);
        let [left, rest] = Layout::horizontal([Length(roster_width), Fill(1)]).areas(self.body);
        // Two lines for each holder, three headings, the ground that a drag offers, and the border.
        // The prepared places take one line, and one more each while they are unfolded.
        let sections = || app.party().holders().map(Section::of);
        let prepared = sections().filter(|&section| section == Section::Prepared).count();
        let is_unfolded = app.shown_holder().map(Section::of) == Some(Section::Prepared);
        let lines = 2 * sections().filter(|section| section.is_numbered()).count() + 6;
        let lines = lines + if is_unfolded { prepared + 1 } else { prepared.min(1) };
        let roster_height = u16::try_from(lines).unwrap_or(u16::MAX);
        let has_room_below = left.height.saturating_sub(roster_height) >= LOWEST_DETAILS;
        let [creatures, below] = match has_room_below && app.holder().is_some() {
            true => Layout::vertical([Length(roster_height), Fill(1)]).areas(left),
            false => [left, hidden],
        };
        if width >= FOUR_PANES && !app.layers.hides_gear() {
            let gear = Length((rest.width * 9 / 25).min(WIDEST_GEAR));
            let [gear, details, catalog] = Layout::horizontal([gear, Fill(1), Fill(1)]).areas(rest);
            let has_catalog_facts = false;
            return Self {
                creatures,
                gear,
                details,
                catalog,
                load: below,
                has_catalog_facts,
                ..self
            };
        }
        let share = if app.is_focused(Pane::Catalog) { 48 } else { 54 };
        let gear = Length((rest.width.min(200) * share / 100).min(WIDEST_GEAR));
        let [gear, catalog] = Layout::horizontal([gear, Fill(1)]).areas(rest);
        let has_catalog_facts = self.has_catalog_facts && below.is_empty();
        Self { creatures, gear, catalog, details: below, plan: rest, has_catalog_facts, ..self }
    }

    pub fn pane_at(&self, position: Position) -> Option<Pane> {
        let panes = [
            (Pane::Catalog, self.catalog),
            (Pane::Gear, self.gear),
            (Pane::Gear, self.grid),
            (Pane::Creatures, self.creatures),
        ];
        panes.into_iter().find(|(_, area)| area.contains(position)).map(|(pane, _)| pane)
    }

    /// The line of facts about the holder, and the rows under it.
    pub fn gear_parts(&self) -> [Rect; 2] {
        Layout::vertical([Length(1), Fill(1)]).areas(inside(self.gear))
    }

    /// The filter line, the list of entries, and the selected entry in full.
    pub fn ledger_parts(&self) -> [Rect; 3] {
        let area = inside(self.body);
        let details = (area.height / 4).min(6);
        Layout::vertical([Length(1), Fill(1), Length(details)]).areas(area)
    }

    /// The search line, the list, and the facts about the selected listing.
    pub fn catalog_parts(&self) -> [Rect; 3] {
        let area = inside(self.catalog);
        let facts = if self.has_catalog_facts { (area.height / 3).min(6) } else { 0 };
        Layout::vertical([Length(1), Fill(1), Length(facts)]).areas(area)
    }
}
