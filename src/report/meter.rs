//! A load as a row of cells: the bars of the screen and of the text report.

use crate::model::{BulkLimits, Capacity, Load, LoadStatus};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarCell {
    Full,
    /// Full before a change or after it, but not both.
    Changing,
    Empty,
    /// Where encumbrance starts.
    Mark,
}

impl BarCell {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Full => "█",
            Self::Changing => "▒",
            Self::Empty => "·",
            Self::Mark => "┃",
        }
    }
}

/// A status as it is shown. Trouble is in capitals, so that it stands out without colour.
pub fn status_word(status: LoadStatus) -> &'static str {
    match status {
        LoadStatus::Fine => "fine",
        LoadStatus::Encumbered => "ENCUMBERED",
        LoadStatus::Overloaded => "OVERLOADED",
    }
}

/// Writes `5 → 7`, or just one figure if they are the same.
pub fn before_and_after<T: PartialEq + std::fmt::Display>(before: T, after: T) -> String {
    if before == after { after.to_string() } else { format!("{before} → {after}") }
}

pub struct Meter {
    /// The heaviest load before the mark, and the cells that it takes.
    fine: (Load, usize),
    /// The same for what comes after the mark, if there is one.
    encumbered: Option<(Load, usize)>,
}

impl Meter {
    pub fn of_limits(limits: BulkLimits, width: usize) -> Self {
        let heaviest = |status| limits.heaviest(status).unwrap_or_default();
        let fine = heaviest(LoadStatus::Fine);
        let most = heaviest(LoadStatus::Encumbered);
        if fine == most || width < 3 {
            return Self { fine: (fine, width), encumbered: None };
        }
        let before = (fine.in_light() * (width as u128 - 1) / most.in_light()) as usize;
        let before = before.clamp(1, width - 2);
        Self {
            fine: (fine, before),
            encumbered: Some((most.saturating_sub(fine), width - 1 - before)),
        }
    }

    pub fn of_capacity(capacity: Capacity, width: usize) -> Self {
        Self { fine: (capacity.heaviest_fill(), width), encumbered: None }
    }

    /// How many cells a load fills. Any load at all fills one, and a load passes the mark only when
    /// it is over the limit.
    fn filled(&self, load: Load) -> usize {
        let part = |load: Load, (span, cells): (Load, usize)| {
            (load.in_light() * cells as u128).div_ceil(span.in_light().max(1)).min(cells as u128)
                as usize
        };
        part(load, self.fine)
            + self.encumbered.map_or(0, |strained| part(load.saturating_sub(self.fine.0), strained))
    }

    pub fn text(&self, before: Load, after: Load) -> String {
        self.draw(before, after).into_iter().map(BarCell::symbol).collect()
    }

    pub fn draw(&self, before: Load, after: Load) -> Vec<BarCell> {
        let (low, high) = (self.filled(before.min(after)), self.filled(before.max(after)));
        let cell = |index| match index {
            _ if index < low => BarCell::Full,
            _ if index < high => BarCell::Changing,
            _ => BarCell::Empty,
        };
        let mut cells: Vec<BarCell> =
            (0..self.fine.1 + self.encumbered.map_or(0, |(_, cells)| cells)).map(cell).collect();
        if self.encumbered.is_some() {
            cells.insert(self.fine.1, BarCell::Mark);
        }
        cells
    }
}
