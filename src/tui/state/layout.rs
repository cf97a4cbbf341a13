//! The layout of the panes. Drawing and the mouse both use it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};

use super::{App, Pane, Screen};

/// From this width the catalog has a column of its own.
const THREE_PANES: u16 = 112;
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
    /// For the preview of a plan, a share-out or a trip.
    pub plan: Rect,
    /// The overview's columns. On that screen `creatures` and `gear` are empty.
    pub grid: Rect,
    pub status: Rect,
    pub footer: Rect,
}

pub fn inside(pane: Rect) -> Rect {
    pane.inner(Margin::new(1, 1))
}

impl Areas {
    pub fn of(app: &App) -> Self {
        let area = Rect::new(0, 0, app.size().width, app.size().height);
        let status = match app.layers.inline_form() {
            Some(form) => form.inline_height(area.width),
            None => app.status.lines(area.width).len().max(1) as u16,
        };
        let tabs = Length((area.height >= WITH_TABS).into());
        let [header, tabs, body, status, footer] =
            Layout::vertical([Length(1), tabs, Fill(1), Length(status), Length(1)]).areas(area);
        let hidden = Rect::new(body.x, body.y, 0, 0);
        let [creatures, gear, catalog, plan, grid] = [hidden; 5];
        let areas =
            Self { header, tabs, body, creatures, gear, catalog, plan, grid, status, footer };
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
        } else {
            Self { grid: self.body, ..self }
        }
    }

    fn with_panes(self, app: &App) -> Self {
        let body = self.body;
        let hidden = self.grid;
        let is_browsing = app.is_focused(Pane::Catalog);
        let wants_bars = app.is_focused(Pane::Creatures);
        let [creatures, rest] = match body.width {
            width @ THREE_PANES.. => {
                Layout::horizontal([Length((width / 3 + 2).min(56)), Fill(1)]).areas(body)
            }
            width @ TWO_PANES.. => {
                Layout::horizontal([Length((width / 2 - 2).min(44)), Fill(1)]).areas(body)
            }
            _ if wants_bars => [body, hidden],
            _ => [hidden, body],
        };
        let [gear, catalog] = match body.width {
            THREE_PANES.. if is_browsing => {
                Layout::horizontal([Fill(1), Length((rest.width * 4 / 7).min(64))]).areas(rest)
            }
            width @ THREE_PANES.. => {
                Layout::horizontal([Fill(1), Length((width * 4 / 15).min(52))]).areas(rest)
            }
            _ if is_browsing => Layout::vertical([Fill(1), Fill(2)]).areas(rest),
            _ => [rest, hidden],
        };
        Self { creatures, gear, catalog, plan: rest, ..self }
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
        let facts = (area.height / 3).min(6);
        Layout::vertical([Length(1), Fill(1), Length(facts)]).areas(area)
    }
}
