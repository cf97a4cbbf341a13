//! What a document is made of, whether it came as Markdown, as a spreadsheet or as plain lines.

use csv::StringRecord;

use super::titles::Title;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// A heading with its level. A workbook's sheets are at level 0.
    Heading(u8),
    /// The title of a whole document, which is never a holder's name.
    Title,
    /// The title of a box, such as `> [!note] Treasure`.
    Callout,
    Bullet,
    Plain,
    /// A field of the front matter, whose key speaks of loot.
    Field,
    /// Not part of the text, for the reason given.
    Aside(&'static str),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    /// The text without its markup, and without what is struck out.
    pub text: String,
    pub struck: Vec<String>,
    pub kind: LineKind,
    pub indent: usize,
    pub is_bold: bool,
}

impl Line {
    pub fn new(number: u64, text: &str, mark: LineKind) -> Self {
        Self {
            number,
            text: text.into(),
            struck: Vec::new(),
            kind: mark,
            indent: 0,
            is_bold: false,
        }
    }
}

/// One row of a table.
#[derive(Clone, Debug, Default)]
pub struct TableRow {
    pub number: u64,
    pub cells: StringRecord,
    pub struck: Vec<String>,
    /// The row is hidden in its workbook.
    pub is_hidden: bool,
    /// What is wrong with the row, such as having more cells than the header.
    pub fault: Option<String>,
}

impl TableRow {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn text(&self) -> String {
        self.filled().collect::<Vec<_>>().join(" · ")
    }

    /// Why the row should not be read: it is hidden or struck out.
    pub fn why_unseen(&self) -> Option<&'static str> {
        let is_struck = !self.struck.is_empty() && self.filled().next().is_none();
        self.is_hidden.then_some("the row is hidden").or(is_struck.then_some("it is struck out"))
    }

    pub fn has_figures(&self) -> bool {
        self.filled().any(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// The titles among the first cells, which are enough to recognise a header.
    fn first_titles(&self) -> impl Iterator<Item = Title> {
        self.filled().take(50).filter_map(Title::read)
    }

    /// How many of its cells are the titles of columns.
    pub fn titles(&self) -> usize {
        self.first_titles().count()
    }

    pub fn names_items(&self) -> bool {
        self.first_titles().any(Title::is_of_items)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub header: Option<TableRow>,
    pub rows: Vec<TableRow>,
    pub indent: usize,
    /// In a spreadsheet a cell that cannot be read stops the import. In notes it is passed over.
    pub is_strict: bool,
}

#[derive(Clone, Debug)]
pub enum Block {
    Line(Line),
    Table(Table),
}

impl Block {
    /// How many rows it has in the summary.
    pub fn rows(&self) -> usize {
        match self {
            Self::Line(_) => 1,
            Self::Table(table) => table.rows.len() + usize::from(table.header.is_some()),
        }
    }

    pub fn line(&self) -> Option<&Line> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }
}

/// Whether the row is a header that starts a table. Inside another table, more evidence is needed.
fn is_header(
    row: &TableRow,
    is_under_header: bool,
    is_apart: bool,
    next: Option<&TableRow>,
) -> bool {
    let filled = row.filled().count();
    let titles = if row.has_figures() || row.is_hidden { 0 } else { row.titles() };
    let tops_figures = titles * 2 >= filled && next.is_some_and(TableRow::has_figures);
    match (is_under_header, filled) {
        (true, _) => filled > 1 && (titles == filled || (is_apart && tops_figures)),
        (false, 1) => {
            titles == 1
                && row.names_items()
                && next.is_some_and(|next| next.titles() < 2 && next.cells.len() <= row.cells.len())
        }
        (false, _) => titles > 1 || (titles == 1 && (row.names_items() || tops_figures)),
    }
}

/// Splits a grid into its tables and the titles over them.
pub fn split_into_tables(rows: Vec<TableRow>, is_strict: bool) -> Vec<Block> {
    let is_apart = |index: usize| index == 0 || rows[index].number > rows[index - 1].number + 1;
    let starts = |index: usize, is_under| {
        rows.get(index)
            .is_some_and(|row| is_header(row, is_under, is_apart(index), rows.get(index + 1)))
    };
    let mut blocks = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let table =
            if let Some(Block::Table(table)) = blocks.last_mut() { Some(table) } else { None };
        let header = table.as_ref().and_then(|table| table.header.as_ref());
        if header.is_some_and(|header| header.cells == row.cells) || starts(index, header.is_some())
        {
            blocks.push(Block::Table(Table {
                header: Some(row.clone()),
                is_strict,
                ..Table::default()
            }));
            continue;
        }
        let is_over_table = starts(index + 1, header.is_some());
        let is_alone = row.filled().count() == 1 && row.struck.is_empty() && !row.is_hidden;
        match table {
            Some(table) if !(is_alone && is_apart(index) && is_over_table) => {
                table.rows.push(row.clone())
            }
            _ if is_alone
                && (is_over_table
                    || (index..rows.len()).take(50).any(|index| starts(index, false))) =>
            {
                let mark = if is_over_table { LineKind::Heading(1) } else { LineKind::Title };
                blocks.push(Block::Line(Line::new(row.number, &row.text(), mark)));
            }
            _ => blocks.push(Block::Table(Table { rows: vec![row.clone()], ..Table::default() })),
        }
    }
    blocks
}
