//! The layout of the overview's columns. Drawing, the cursor and the mouse all use it.

use ratatui::layout::{Constraint, Layout, Position, Rect};

use super::{App, inside, roster};
use crate::model::{Holder, HolderId};
use crate::text;

const NARROWEST: u16 = 26;
const WIDEST: u16 = 64;
const LOWEST: u16 = 8;
/// The widest that a name can be in the line of holders that are out of view.
pub const LONGEST_NAME: usize = 14;

pub struct Column<'a> {
    /// The holder's index in the roster.
    pub index: usize,
    pub holder: &'a Holder,
    pub area: Rect,
}

impl Column<'_> {
    /// The bar, and the rows under it.
    pub fn parts(&self) -> [Rect; 2] {
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inside(self.area))
    }
}

/// Columns side by side. Those that do not fit wrap into further rows, called bands.
pub struct Grid<'a> {
    /// How many columns a band has, and how many bands are in view.
    pub across: usize,
    pub bands: usize,
    pub columns: Vec<Column<'a>>,
    /// The bottom line for holders that are out of view, those named in it, and how many did not
    /// fit.
    pub margin: Rect,
    pub others: Vec<Column<'a>>,
    pub unnamed: usize,
}

/// The `index`th of `parts` equal parts of a length, as its start and its length.
fn part(length: u16, index: usize, parts: usize) -> (u16, u16) {
    let edge = |index: usize| (usize::from(length) * index / parts) as u16;
    (edge(index), edge(index + 1) - edge(index))
}

impl<'a> Grid<'a> {
    /// The ground that a drag offers is not counted here, so that starting a drag moves no column.
    pub fn of(app: &'a App, area: Rect) -> Self {
        let count = app.party().holders.len().max(1);
        let most = (area.width / NARROWEST).max(1);
        let needed = count.div_ceil(most.into());
        let room = usize::from(area.height / LOWEST).max(1);
        let (across, bands) = match needed <= room {
            true => (count.div_ceil(needed), needed),
            false => (most.into(), usize::from(area.height.saturating_sub(1) / LOWEST).max(1)),
        };
        let first = app.panes.band_scroll() * across;
        let (in_view, others): (Vec<_>, Vec<_>) = roster(app)
            .into_iter()
            .enumerate()
            .partition(|(index, _)| (first..first + across * bands).contains(index));
        let mut others: Vec<_> = others.into_iter().filter(|&(index, _)| index < count).collect();
        let margin = Constraint::Length((!others.is_empty()).into());
        let [area, margin] = Layout::vertical([Constraint::Fill(1), margin]).areas(area);
        let width = area.width.min(WIDEST.saturating_mul(across as u16));
        let column = |(index, holder): (usize, &'a Holder)| {
            let (x, width) = part(width, index % across, across);
            let (y, height) = part(area.height, (index - first) / across, bands);
            Column { index, holder, area: Rect::new(area.x + x, area.y + y, width, height) }
        };
        let columns = in_view.into_iter().map(column).collect();

        // The holders that come after those in view are named first.
        others.sort_by_key(|&(index, _)| index < first);
        let mut x = margin.x;
        let end = margin.right().saturating_sub(9);
        let label = |&(index, holder): &(usize, &'a Holder)| {
            let width = 6 + text::width(&text::clip(&holder.name, LONGEST_NAME)) as u16;
            let area = Rect { x, width, ..margin };
            x = x.saturating_add(width);
            (x <= end).then_some(Column { index, holder, area })
        };
        let named: Vec<_> = others.iter().map_while(label).collect();
        Self { across, bands, columns, margin, unnamed: others.len() - named.len(), others: named }
    }

    pub fn column(&self, holder: HolderId) -> Option<&Column<'a>> {
        self.columns.iter().find(|column| column.holder.id == holder)
    }

    pub fn column_at(&self, position: Position) -> Option<&Column<'a>> {
        self.columns.iter().chain(&self.others).find(|column| column.area.contains(position))
    }
}
