//! Text whose rows are divided by commas, semicolons, tabs or bars, as spreadsheets save it.

use super::limits::{MOST_CELLS, MOST_COLUMNS, TOO_MANY_CELLS, TOO_MANY_COLUMNS};
use super::outline::{Block, TableRow, split_into_tables};
use crate::model::{HardLimit, Refusal, ensure};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for.
const MOST_TITLE_ROWS: usize = 50;

/// The rows that have anything in them. `above` is how many lines of the source come before the
/// text.
fn rows(text: &str, separator: u8, above: u64) -> impl Iterator<Item = TableRow> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let numbered = reader.into_records().flatten().map(move |cells| {
        // The reader counts the empty lines before a row as part of it.
        let (line, start) = cells.position().map_or((0, 0), |at| (at.line(), at.byte() as usize));
        let blank = text.bytes().skip(start).take_while(|&byte| byte == b'\n').count() as u64;
        TableRow { number: above + line + blank, cells, ..TableRow::default() }
    });
    numbered.filter(|row| row.filled().any(|cell| cell.contains(|c| !matches!(c, '-' | ':'))))
}

/// The separator with which some early row looks most like a header.
fn separator_by_header(text: &str) -> Option<u8> {
    let likeness = |separator: u8| {
        let top: Vec<TableRow> = rows(text, separator, 0).take(MOST_TITLE_ROWS).collect();
        let header = |(index, row): (usize, &TableRow)| {
            let titles = row.titles();
            let width = row.cells.len();
            let is_followed = top.get(index + 1).is_some_and(|next| next.cells.len() == width);
            // One column under a heading is a list, unless it is quoted as a spreadsheet's is.
            let is_table = match width {
                1 => index == 0 && !row.text().ends_with(':') && text.contains("\n\""),
                _ => titles > 1 || is_followed,
            };
            (is_table && !row.has_figures() && (row.names_items() || titles > 1))
                .then_some((titles, width > 1))
        };
        Some((top.iter().enumerate().filter_map(header).max()?, separator))
    };
    SEPARATORS
        .into_iter()
        .rev()
        .filter_map(likeness)
        .max_by_key(|&(best, _)| best)
        .map(|best| best.1)
}

/// The separator that divides most rows, not counting the commas of numbers and sentences.
fn separator_by_columns(text: &str) -> Option<u8> {
    let divides = |line: &str, separator: char| {
        let is_prose = |index: usize| {
            let (before, after) = (&line[..index], &line[index + 1..]);
            let is_grouping = before.ends_with(|c: char| c.is_ascii_digit())
                && after.bytes().take_while(u8::is_ascii_digit).count() == 3;
            after.is_empty()
                || (separator == ',' && is_grouping)
                || (separator != '\t' && after.starts_with(' '))
        };
        line.match_indices(separator).any(|(index, _)| !is_prose(index))
    };
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.take(MOST_TITLE_ROWS).collect();
    SEPARATORS.into_iter().find(|&separator| {
        let divided = lines.iter().filter(|line| divides(line, separator as char)).count();
        divided >= 2 && divided * 4 >= lines.len() * 3
    })
}

/// Whether it has Markdown's bullets, fences or bars, or a heading below its first table.
fn has_markup(rows: &[TableRow], separator: u8) -> bool {
    let header = rows.iter().position(|row| row.cells.len() > 1).unwrap_or(0);
    let is_marked = |(index, row): (usize, &TableRow)| {
        let first = row.cells.get(0).unwrap_or("");
        let marks: &[&str] =
            if index < header { &["- ", "* ", "```"] } else { &["- ", "* ", "```", "# ", "## "] };
        marks.iter().any(|mark| first.starts_with(mark)) || first.starts_with('|')
    };
    let is_walled = |row: &TableRow| {
        row.cells.len() > 2
            && row.cells.get(0) == Some("")
            && row.cells.iter().next_back() == Some("")
    };
    rows.iter().enumerate().any(is_marked)
        || (separator == b'|' && rows.get(header).is_some_and(is_walled))
}

/// Reads the text as tables, or returns `None` if it is not in columns.
pub fn read(text: &str, above: u64) -> Result<Option<Vec<Block>>, Refusal> {
    let Some(separator) = separator_by_header(text).or_else(|| separator_by_columns(text)) else {
        return Ok(None);
    };
    let is_rule = |line: &str| {
        line.contains("--") && line.contains('|') && !line.contains(char::is_alphanumeric)
    };
    ensure(text.matches(separator as char).count() <= MOST_CELLS, || TOO_MANY_CELLS.into())?;
    let all: Vec<TableRow> =
        rows(text, separator, above).take(HardLimit::Stacks.max() as usize + 2).collect();
    if has_markup(&all, separator) || text.lines().any(is_rule) {
        return Ok(None);
    }
    if let Some(last) = all.last().filter(|last| last.cells.iter().any(|cell| cell.contains('\n')))
    {
        let lines = text.lines().skip((last.number - above).saturating_sub(1) as usize);
        if lines.flat_map(str::bytes).filter(|&byte| byte == b'"').count() % 2 == 1 {
            let refusal = Refusal::new("a quote opens here and is never closed");
            return Err(refusal.at(format_args!("row {}", last.number)));
        }
    }
    if let Some(wide) =
        all.iter().find(|row| row.cells.iter().skip(MOST_COLUMNS).any(|cell| !cell.is_empty()))
    {
        return Err(format!("row {}: {TOO_MANY_COLUMNS}", wide.number).into());
    }
    let mut blocks = split_into_tables(all, true);
    for block in &mut blocks {
        let Block::Table(table) = block else { continue };
        let width = table.header.as_ref().map_or(usize::MAX, |header| header.cells.len());
        for row in &mut table.rows {
            row.fault = row.cells.iter().skip(width).any(|cell| !cell.is_empty()).then(|| {
                let separator = separator as char;
                format!("it has more cells than the header: put a cell that contains \"{separator}\" in quotes")
            });
        }
    }
    Ok(Some(blocks))
}
