//! The layout of the overview's columns. Drawing, the cursor and the mouse all use it.

use ratatui::layout::{Constraint, Layout, Position, Rect};

use super::{App, inside, roster};
use crate::model::{Holder, HolderId};
use crate::text;

const NARROWEST: u16 = 26;
const WIDEST: u16 = 64;
/// A band with gear in it is at least this high.
const LOWEST: u16 = 8;
/// The height of a column with no gear: its border, its bar, and a row for what a drag brings.
const EMPTY_HEIGHT: u16 = 4;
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

/// The height that each band needs to show all its gear, up to `most`.
fn needed_heights(app: &App, holders: &[&Holder], across: usize, most: u16) -> Vec<u16> {
    let needed = |holder: &&Holder| {
        // Any holder may gain many rows from a plan.
        if app.layers.plan_preview().is_some() {
            return most;
        }
        let is_borne = |other: &&Holder| other.borne().is_some_and(|borne| borne.by == holder.id);
        let rows = holder.all_stacks().take(most.into()).count()
            + app.party().holders().filter(is_borne).count();
        (rows + usize::from(EMPTY_HEIGHT)).min(most.into()) as u16
    };
    holders.chunks(across).map(|band| band.iter().map(needed).max().unwrap_or(0)).collect()
}

/// Divides a height among bands. Each gets an equal share unless it needs less, and what is left
/// over goes to the one that needs most.
fn shared_heights(needs: &[u16], mut height: u16) -> Vec<u16> {
    let mut least_first: Vec<usize> = (0..needs.len()).rev().collect();
    least_first.sort_by_key(|&band| needs[band]);
    let mut heights = vec![0; needs.len()];
    for (done, &band) in least_first.iter().enumerate() {
        let waiting = (needs.len() - done) as u16;
        heights[band] = if waiting == 1 { height } else { needs[band].min(height / waiting) };
        height -= heights[band];
    }
    heights
}

impl<'a> Grid<'a> {
    /// The ground that a drag offers is not counted here, so that starting a drag moves no column.
    pub fn of(app: &'a App, area: Rect) -> Self {
        let most = usize::from(area.width / NARROWEST).max(1);
        let holders = roster(app);
        let offered = usize::from(app.layers.offers_ground());
        let count = (holders.len() - offered).max(1);
        let settled = &holders[..count.min(holders.len())];
        let all_bands = count.div_ceil(most);
        // The members are kept in as few bands as they can be, apart from the mounts.
        let members = app.party().members().count();
        let even = count.div_ceil(all_bands).max(members.div_ceil(members.div_ceil(most).max(1)));
        let is_all_in_view = all_bands == 1
            || (all_bands <= usize::from(area.height / EMPTY_HEIGHT)
                && needed_heights(app, settled, even, LOWEST).iter().sum::<u16>() <= area.height);
        let (across, bands) = match is_all_in_view {
            true => (even, all_bands),
            false => (most, usize::from(area.height.saturating_sub(1) / LOWEST).max(1)),
        };
        let first = app.panes.band_scroll() * across;
        let (in_view, others): (Vec<_>, Vec<_>) = holders
            .iter()
            .copied()
            .enumerate()
            .partition(|(index, _)| (first..first + across * bands).contains(index));
        let mut others: Vec<_> = others.into_iter().filter(|&(index, _)| index < count).collect();
        let margin = Constraint::Length((!others.is_empty()).into());
        let [area, margin] = Layout::vertical([Constraint::Fill(1), margin]).areas(area);
        let width = area.width.min(WIDEST.saturating_mul(across as u16));
        let shown: Vec<&Holder> =
            settled.iter().copied().skip(first).take(across * bands).collect();
        let mut needs = needed_heights(app, &shown, across, area.height);
        needs.resize(bands, EMPTY_HEIGHT);
        let heights = shared_heights(&needs, area.height);
        let column = |(index, holder): (usize, &'a Holder)| {
            let (x, width) = part(width, index % across, across);
            let band = (index - first) / across;
            let y: u16 = heights[..band].iter().sum();
            let height = heights[band];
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
