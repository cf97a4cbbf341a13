//! An Excel or OpenDocument workbook.

use std::io::Cursor;

use calamine::{Data, Reader, SheetVisible};

use super::notes::outline::{Block, Cells, Line, Mark, divide};
use crate::model::{Limit, Refusal};

/// How the compound file of an old `.xls` starts, and that of a workbook with a password.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(COMPOUND)
}

fn text(cell: &Data) -> String {
    match cell {
        Data::Float(number) if number.fract() != 0.0 => {
            // Sums of tenths are not exact. Two decimals or four cannot be taken for thousands.
            let text = format!("{number:.4}");
            text.strip_suffix("00").unwrap_or(&text).into()
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string().trim().into(),
    }
}

/// Each sheet's tables, under its name as a heading if there are several.
pub fn read(bytes: &[u8], most_rows: usize) -> Result<Vec<Block>, Refusal> {
    if bytes.starts_with(COMPOUND) {
        return Err(Refusal::new(
            "this is an old Office file, or has a password: save it as .xlsx or .ods, without one",
        ));
    }
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| {
        Refusal::new(
            "this is an archive or a damaged workbook: save it again as .xlsx, .ods or CSV",
        )
    })?;
    let (mut sheets, mut count) = (Vec::new(), 0);
    for sheet in book.sheets_metadata().to_vec() {
        let range = book.worksheet_range(&sheet.name);
        let range =
            range.map_err(|why| format!("the sheet {} cannot be read: {why}", sheet.name))?;
        let first = u64::from(range.start().unwrap_or_default().0) + 1;
        let is_filled = |(row, _): &(&[Data], u64)| row.iter().any(|cell| *cell != Data::Empty);
        let rows = range.rows().zip(first..).filter(is_filled).map(|(row, number)| {
            let width =
                row.iter().rposition(|cell| *cell != Data::Empty).map_or(0, |last| last + 1);
            Cells { number, cells: row[..width].iter().map(text).collect(), ..Cells::default() }
        });
        let rows: Vec<Cells> =
            rows.filter(|row| row.filled().next().is_some()).take(most_rows).collect();
        count += rows.len();
        Limit::Stacks.check(count)?;
        sheets.extend((!rows.is_empty()).then_some((sheet, rows)));
    }
    let has_several = sheets.len() > 1;
    let blocks = sheets.into_iter().flat_map(|(sheet, rows)| {
        let name = |mark| Block::Line(Line::new(0, &sheet.name, mark));
        match sheet.visible {
            SheetVisible::Visible => has_several
                .then(|| name(Mark::Heading(0)))
                .into_iter()
                .chain(divide(rows, true))
                .collect(),
            _ => vec![name(Mark::Aside("the sheet is hidden"))],
        }
    });
    Ok(blocks.collect())
}
