//! Finding the table in a spreadsheet's export: its separator, its header and its rows.

use csv::StringRecord;

use crate::catalog::Columns;
use crate::model::{Limit, Refusal};
use crate::report::spreadsheet::Heading;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for.
const MOST_TITLE_ROWS: usize = 50;

pub struct Table {
    pub header: StringRecord,
    /// Those with anything in them, each with its line number.
    pub rows: Vec<(u64, StringRecord)>,
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let numbered = reader.into_records().flatten().map(|record| {
        // The reader counts the empty lines before a row as part of it.
        let (line, start) = record
            .position()
            .map_or((0, 0), |position| (position.line(), position.byte() as usize));
        let blank = text.bytes().skip(start).take_while(|byte| b"\r\n".contains(byte));
        (line + blank.filter(|&byte| byte == b'\n').count() as u64, record)
    });
    // A row of dashes is the rule under a Markdown table's header.
    numbered
        .filter(|(_, record)| record.iter().any(|cell| cell.contains(|c| !matches!(c, '-' | ':'))))
}

/// How many of a row's cells are headings, if one of them is the item's.
fn headings(record: &StringRecord) -> Option<usize> {
    let known: Vec<Heading> = record.iter().filter_map(Heading::read).collect();
    known
        .iter()
        .any(|heading| matches!(heading, Heading::Item | Heading::Name))
        .then_some(known.len())
}

impl Table {
    /// `None` if the text is a plain list.
    pub fn find(text: &str) -> Result<Option<Self>, Refusal> {
        let candidates = SEPARATORS.iter().flat_map(|&separator| {
            let rows = records(text, separator).take(MOST_TITLE_ROWS).enumerate();
            rows.filter_map(move |(index, (_, record))| {
                let known = headings(&record)?;
                let is_alone = known == 1 && record.len() == 1;
                (!is_alone || (index == 0 && !record[0].ends_with(':'))).then_some((
                    known,
                    record.len(),
                    index,
                    separator,
                ))
            })
        });
        let best = candidates
            .min_by_key(|&(known, cells, index, _)| (std::cmp::Reverse((known, cells > 1)), index));
        let Some((_, cells, index, separator)) = best else {
            return if has_columns(text) {
                Err(Refusal::new(
                    "this has columns, but no header row with a column named item or name: add one",
                ))
            } else {
                Ok(None)
            };
        };
        // One column under a heading is a list, where a comma separates nothing.
        if cells == 1 && !text.contains('"') {
            return Ok(None);
        }
        let mut rows = records(text, separator).skip(index);
        let header = rows.next().map(|(_, header)| header).unwrap_or_default();
        let rows: Vec<_> = rows
            .filter(|(_, row)| *row != header)
            .take(Limit::Stacks.most() as usize + 1)
            .collect();
        Limit::Stacks.check(rows.len())?;
        for (line, row) in &rows {
            if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                let why = format!(
                    "it has more cells than the header: put a cell that contains \"{}\" in quotes",
                    separator as char
                );
                return Err(Refusal::new(why).at(format_args!("row {line}")));
            }
        }
        if let Some((line, last)) = rows.last()
            && last
                .iter()
                .next_back()
                .is_some_and(|cell| cell.contains('\n') || last.len() < header.len())
            && text
                .lines()
                .skip(*line as usize - 1)
                .flat_map(str::bytes)
                .filter(|&byte| byte == b'"')
                .count()
                % 2
                == 1
        {
            return Err(Refusal::new("a quote opens here and is never closed")
                .at(format_args!("row {line}")));
        }
        Ok(Some(Self { header, rows }))
    }

    /// A catalog says what things are, and not how many there are or who has them.
    pub fn is_catalog(&self) -> bool {
        let is_of_loot = |cell| {
            matches!(Heading::read(cell), Some(Heading::Qty | Heading::Holder | Heading::Container))
        };
        Columns::of(&self.header).is_some() && !self.header.iter().any(is_of_loot)
    }
}

/// Whether every row divides alike, other than at the comma of a number or a sentence.
fn has_columns(text: &str) -> bool {
    let divides = |line: &str, separator: char| {
        let is_prose = |at: usize| {
            let (before, after) = (&line[..at], &line[at + 1..]);
            let is_grouping = before.ends_with(|c: char| c.is_ascii_digit())
                && after.bytes().take_while(u8::is_ascii_digit).count() == 3;
            separator == ',' && (is_grouping || after.starts_with(' '))
        };
        line.match_indices(separator).filter(|&(at, _)| !is_prose(at)).count()
    };
    let lines: Vec<&str> =
        text.lines().map(str::trim).filter(|line| !line.is_empty()).take(MOST_TITLE_ROWS).collect();
    let is_separator = |&separator: &u8| {
        let divided = lines.iter().filter(|line| divides(line, separator as char) > 0).count();
        divided >= 2 && divided * 4 >= lines.len() * 3
    };
    SEPARATORS.iter().any(is_separator)
}
