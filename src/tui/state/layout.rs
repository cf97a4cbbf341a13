//! Where each pane is. Drawing and the mouse both ask here.

use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};

use super::{App, Pane};

/// From this width the catalog has a column of its own.
const THREE_PANES: u16 = 112;
/// Under this width only the pane in focus is shown.
const TWO_PANES: u16 = 56;

pub struct Areas {
    pub header: Rect,
    /// All of the panes together.
    pub body: Rect,
    pub creatures: Rect,
    pub gear: Rect,
    /// Empty while it is out of view.
    pub catalog: Rect,
    pub plan: Rect,
    pub status: Rect,
    pub footer: Rect,
}

pub fn inside(pane: Rect) -> Rect {
    pane.inner(Margin::new(1, 1))
}

impl Areas {
    pub fn of(app: &App) -> Self {
        use Constraint::{Fill, Length};
        let area = Rect::new(0, 0, app.size().width, app.size().height);
        let status = match app.layers.inline_form() {
            Some(form) => form.inline_height(area.width),
            None => app.status.lines(area.width).len().max(1) as u16,
        };
        let [header, body, status, footer] =
            Layout::vertical([Length(1), Fill(1), Length(status), Length(1)]).areas(area);
        let hidden = Rect::new(body.x, body.y, 0, 0);
        let (is_browsing, wants_bars) = (app.is_lit(Pane::Catalog), app.is_lit(Pane::Creatures));
        let [creatures, rest] = match area.width {
            width @ THREE_PANES.. => {
                Layout::horizontal([Length((width / 3 + 2).min(56)), Fill(1)]).areas(body)
            }
            width @ TWO_PANES.. => {
                Layout::horizontal([Length((width / 2 - 2).min(44)), Fill(1)]).areas(body)
            }
            _ if wants_bars => [body, hidden],
            _ => [hidden, body],
        };
        let [gear, catalog] = match area.width {
            THREE_PANES.. if is_browsing => {
                Layout::horizontal([Fill(1), Length((rest.width * 4 / 7).min(64))]).areas(rest)
            }
            width @ THREE_PANES.. => {
                Layout::horizontal([Fill(1), Length((width * 4 / 15).min(52))]).areas(rest)
            }
            _ if is_browsing => Layout::vertical([Fill(1), Fill(2)]).areas(rest),
            _ => [rest, hidden],
        };
        Self { header, body, creatures, gear, catalog, plan: rest, status, footer }
    }

    pub fn pane_at(&self, at: Position) -> Option<Pane> {
        let panes = [
            (Pane::Catalog, self.catalog),
            (Pane::Gear, self.gear),
            (Pane::Creatures, self.creatures),
        ];
        panes.into_iter().find(|(_, area)| area.contains(at)).map(|(pane, _)| pane)
    }

    /// The line of facts about the holder, and the rows under it.
    pub fn gear_parts(&self) -> [Rect; 2] {
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inside(self.gear))
    }

    /// The line that is typed in, the entries, and the selected one in full.
    pub fn ledger_parts(&self) -> [Rect; 3] {
        let area = inside(self.body);
        let details = (area.height / 4).min(6);
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(details)])
            .areas(area)
    }

    /// The search line, the list, and the facts about the selected listing.
    pub fn catalog_parts(&self) -> [Rect; 3] {
        let area = inside(self.catalog);
        let facts = (area.height / 3).min(6);
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(facts)])
            .areas(area)
    }
}
