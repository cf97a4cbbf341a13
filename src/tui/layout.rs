//! Where each pane is. Drawing and the mouse both ask here.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::App;
use super::app::{Mode, Pane};
use crate::text;

/// From this width the catalog has a column of its own.
const THREE_PANES: u16 = 112;
/// Under this width only the pane in focus is shown.
const TWO_PANES: u16 = 56;
const MOST_STATUS_LINES: usize = 4;

pub struct Screen {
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

impl Screen {
    /// The line of facts about the holder, and the rows under it.
    pub fn gear_parts(&self) -> [Rect; 2] {
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inside(self.gear))
    }

    /// The search line, the list, and the facts about the selected entry.
    pub fn catalog_parts(&self) -> [Rect; 3] {
        let area = inside(self.catalog);
        let facts = (area.height / 4).min(6);
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(facts)])
            .areas(area)
    }
}

/// The offset nearest to `offset` that has rows `first..=last` in view, and no room wasted below.
pub fn reveal(offset: usize, first: usize, last: usize, rows: usize, height: u16) -> usize {
    let height = usize::from(height);
    offset.min(first).max((last + 1).saturating_sub(height)).min(rows.saturating_sub(height))
}

impl App {
    pub(super) fn status_lines(&self) -> Vec<String> {
        let text = text::clip(&self.message.text, 600);
        let lines = textwrap::wrap(&text, usize::from(self.size.width).saturating_sub(2).max(1));
        lines.into_iter().take(MOST_STATUS_LINES).map(Into::into).collect()
    }

    pub(super) fn screen(&self) -> Screen {
        use Constraint::{Fill, Length};
        let area = Rect::new(0, 0, self.size.width, self.size.height);
        let status = match &self.mode {
            Mode::Form(form) if form.is_inline => 2,
            _ => self.status_lines().len().max(1) as u16,
        };
        let [header, body, status, footer] =
            Layout::vertical([Length(1), Fill(1), Length(status), Length(1)]).areas(area);
        let hidden = Rect::new(body.x, body.y, 0, 0);
        let is_browsing = self.focus == Pane::Catalog && self.drag().is_none();
        let wants_bars = match self.base() {
            Mode::Drag(drag) => drag.host.is_none(),
            Mode::Plan(_) => false,
            _ => self.focus == Pane::Creatures,
        };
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
            width @ THREE_PANES.. => {
                Layout::horizontal([Fill(1), Length((width * 4 / 15).min(52))]).areas(rest)
            }
            _ if is_browsing => Layout::vertical([Fill(2), Fill(3)]).areas(rest),
            _ => [rest, hidden],
        };
        Screen { header, body, creatures, gear, catalog, plan: rest, status, footer }
    }
}
