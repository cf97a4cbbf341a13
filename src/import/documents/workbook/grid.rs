//! The filled cells of a workbook's sheets. Rows and columns count from 0.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::import::documents::limits::{
    self, MOST_CELLS, MOST_COLUMNS, TOO_MANY_CELLS, TOO_MANY_COLUMNS,
};
use crate::import::documents::outline::{Block, Line, LineKind, TableRow, split_into_tables};
use crate::model::{Coin, HardLimit, Refusal, ensure};

#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    pub is_struck: bool,
}

#[derive(Default)]
pub struct SheetCells {
    pub name: String,
    pub is_hidden: bool,
    pub hidden_rows: BTreeSet<u32>,
    pub hidden_columns: BTreeSet<u32>,
    rows: BTreeMap<u32, Vec<Cell>>,
}

#[derive(Default)]
pub struct WorkbookCells {
    pub all: Vec<SheetCells>,
    /// The cells and rows of all the sheets together. A long text counts as several cells.
    cells: usize,
    rows: usize,
}

/// Writes a number with the unit that its format shows: `50 sp`.
pub fn figure(number: f64, format: &str) -> String {
    // Round, since sums of tenths are not exact. Use two or four decimals, since three could be
    // read as thousands.
    let text = if number.fract() == 0.0 { number.to_string() } else { format!("{number:.4}") };
    let text = text.strip_suffix("00").filter(|_| number.fract() != 0.0).unwrap_or(&text);
    let format = format.replace('\\', "");
    let is_unit = |word: &&str| Coin::named(word).is_some() || ["lb", "lbs", "kg"].contains(word);
    format
        .split(|c: char| !c.is_alphabetic())
        .find(is_unit)
        .map_or(text.into(), |unit| format!("{text} {unit}"))
}

/// A column's letters: `A`, `Z`, `AA`.
fn letters(column: u32) -> String {
    let start = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{start}{}", char::from(b'A' + (column % 26) as u8))
}

impl WorkbookCells {
    pub fn start(&mut self, grid: SheetCells) -> Result<(), Refusal> {
        self.all.push(grid);
        ensure(self.all.len() <= 1_000, || "the limit is 1,000 sheets".into())
    }

    /// Fills a cell of the last sheet.
    pub fn fill(&mut self, row: u32, column: u32, cell: Cell) -> Result<(), Refusal> {
        let Some(grid) =
            self.all.last_mut().filter(|grid| !grid.is_hidden && !cell.text.is_empty())
        else {
            return Ok(());
        };
        let checks = limits::check_length(&cell.text)
            .and(ensure((column as usize) < MOST_COLUMNS, || TOO_MANY_COLUMNS.into()));
        checks.map_err(|refusal| {
            refusal.at(format_args!(
                "{}, cell {}{}",
                grid.name,
                letters(column),
                u64::from(row) + 1
            ))
        })?;
        let cells = grid.rows.entry(row).or_default();
        let width = column as usize + 1;
        self.rows += usize::from(cells.is_empty());
        self.cells += width.saturating_sub(cells.len()).max(1) + cell.text.len() / 8;
        cells.resize(width.max(cells.len()), Cell::default());
        cells[column as usize] = cell;
        HardLimit::Stacks
            .check(self.rows)
            .and(ensure(self.cells <= MOST_CELLS, || TOO_MANY_CELLS.into()))
    }

    /// Copies a merged cell into each of its rows that has anything else.
    pub fn merge(&mut self, rows: Range<u32>, column: u32) -> Result<(), Refusal> {
        let Some(grid) = self.all.last().filter(|_| rows.len() > 1) else { return Ok(()) };
        let Some(cell) = grid
            .rows
            .get(&rows.start)
            .and_then(|cells| cells.get(column as usize))
            .filter(|cell| !cell.text.is_empty())
            .cloned()
        else {
            return Ok(());
        };
        let below: Vec<u32> = grid.rows.range(rows).skip(1).map(|(&row, _)| row).collect();
        below.into_iter().try_for_each(|row| self.fill(row, column, cell.clone()))
    }
}

impl SheetCells {
    pub fn named(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn into_blocks(self, most_rows: usize) -> Vec<Block> {
        let mut rows = Vec::new();
        let mut unseen = BTreeSet::new();
        for (index, cells) in self.rows.into_iter().take(most_rows) {
            let mut row = TableRow {
                number: u64::from(index) + 1,
                is_hidden: self.hidden_rows.contains(&index),
                ..TableRow::default()
            };
            for (Cell { text, is_struck }, column) in cells.into_iter().zip(0..) {
                let is_shown = !self.hidden_columns.contains(&column);
                row.cells.push_field(if is_shown && !is_struck { &text } else { "" });
                unseen.extend((!is_shown && !text.is_empty()).then_some(column));
                row.struck.extend((is_shown && is_struck).then_some(text));
            }
            rows.extend((row.filled().next().is_some() || !row.struck.is_empty()).then_some(row));
        }
        let aside = |column| {
            Block::Line(Line::new(
                0,
                &format!("column {}", letters(column)),
                LineKind::Aside("the column is hidden"),
            ))
        };
        split_into_tables(rows, true).into_iter().chain(unseen.into_iter().map(aside)).collect()
    }
}
