//! Reading an Excel workbook. calamine gives its cells, but not which rows and columns are hidden,
//! so that is read from the XML.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, Reader, SheetVisible, Xlsx};

use super::archive::{Archive, XmlNode, damaged};
use super::grid::{Cell, SheetCells, WorkbookCells, figure};
use crate::import::documents::limits::MOST_COLUMNS;
use crate::model::Refusal;

/// For each element of one name, maps the value of one attribute to that of another.
fn pairs(
    archive: &Archive,
    path: &str,
    [element, key, value]: [&str; 3],
) -> Result<HashMap<String, String>, Refusal> {
    let mut pairs = HashMap::new();
    archive.walk(path, |node| {
        if let XmlNode::Open(name, tag) = node
            && name == element
        {
            pairs.extend(tag.get(key).zip(tag.get(value)));
        }
        Ok(())
    })?;
    Ok(pairs)
}

fn find_hidden(archive: &Archive, path: &str, grid: &mut SheetCells) -> Result<(), Refusal> {
    let mut row = 0u32;
    archive.walk(path, |node| {
        let XmlNode::Open(name @ ("row" | "col"), tag) = node else { return Ok(()) };
        let is_hidden = tag.is("hidden", &["1", "true"]);
        if name == "row" {
            row = tag.number("r").unwrap_or(row.saturating_add(1));
            grid.hidden_rows.extend(row.checked_sub(1).filter(|_| is_hidden));
        } else if let (true, Some(first @ 1..), Some(last)) =
            (is_hidden, tag.number("min"), tag.number("max"))
        {
            grid.hidden_columns.extend(first - 1..last.min(MOST_COLUMNS as u32));
        }
        Ok(())
    })
}

pub fn read(bytes: &[u8], archive: &Archive, grids: &mut WorkbookCells) -> Result<(), Refusal> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let ids = pairs(archive, "xl/workbook.xml", ["sheet", "name", "id"])?;
    let mut paths = pairs(archive, "xl/_rels/workbook.xml.rels", ["Relationship", "Id", "Target"])?;
    for report in book.sheets_metadata().to_vec() {
        let path =
            ids.get(&report.name).and_then(|id| paths.remove(id)).ok_or_else(|| damaged(()))?;
        let mut grid = SheetCells::named(report.name.clone());
        grid.is_hidden = report.visible != SheetVisible::Visible;
        find_hidden(
            archive,
            &format!("xl/{}", path.trim_start_matches('/').trim_start_matches("xl/")),
            &mut grid,
        )?;
        grids.start(grid)?;
        if report.typ != calamine::SheetType::WorkSheet {
            continue;
        }
        let unreadable = |error| format!("the sheet {} cannot be read: {error}", report.name);
        let mut cells = book.worksheet_cells_reader(&report.name).map_err(unreadable)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let style = cells.styles().get(style);
            let format = style
                .and_then(|style| style.number_format.as_ref())
                .map_or("", |format| &format.format_code);
            let text = match Data::from(cell.get_value().clone()) {
                Data::Float(number) => figure(number, format),
                Data::Int(number) => figure(number as f64, format),
                Data::DateTime(date) => {
                    let (year, month, day, ..) = date.to_ymd_hms_milli();
                    format!("{year}-{month:02}-{day:02}")
                }
                other => other.to_string().trim().into(),
            };
            let is_struck = style
                .and_then(|style| style.font.as_ref())
                .is_some_and(|font| font.has_strikethrough());
            let (row, column) = cell.get_position();
            grids.fill(row, column, Cell { text, is_struck })?;
        }
        drop(cells);
        for merged in book.merge_cells_by_sheet_name(&report.name).map_err(unreadable)? {
            grids.merge(merged.start.0..merged.end.0.saturating_add(1), merged.start.1)?;
        }
    }
    Ok(())
}
