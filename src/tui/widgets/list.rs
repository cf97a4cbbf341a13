//! Moving a cursor through a list, and keeping it in view.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Up,
    Down,
    /// By this many rows.
    PageUp(usize),
    PageDown(usize),
    First,
    Last,
}

impl Motion {
    /// The index that a cursor at `index` moves to, in a list of `length` rows.
    pub fn step(self, index: usize, length: usize) -> usize {
        let index = match self {
            Self::Up => index.saturating_sub(1),
            Self::Down => index.saturating_add(1),
            Self::PageUp(page) => index.saturating_sub(page),
            Self::PageDown(page) => index.saturating_add(page),
            Self::First => 0,
            Self::Last => length,
        };
        index.min(length.saturating_sub(1))
    }

    /// The row that a cursor at `index` moves to.
    pub fn row_reached<T: Copy>(self, rows: &[T], index: usize) -> Option<T> {
        rows.get(self.step(index, rows.len())).copied()
    }
}

/// The scroll offset nearest to `offset` that shows rows `first..=last` and leaves no blank rows at
/// the bottom.
pub fn scroll_to_show(offset: usize, first: usize, last: usize, rows: usize, height: u16) -> usize {
    let height = usize::from(height);
    offset.min(first).max((last + 1).saturating_sub(height)).min(rows.saturating_sub(height))
}
