//! Reading an OpenDocument workbook. The crates for this format allocate every cell up to the
//! farthest, filled or not, so the XML is read directly.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::archive::{Archive, XmlNode, XmlTag};
use super::grid::{Cell, SheetCells, WorkbookCells, figure};
use crate::import::documents::limits::MOST_COLUMNS;
use crate::model::Refusal;

pub const CONTENT: &str = "content.xml";

/// The rows or columns that an element stands for, which follow `last`.
fn after(last: &Range<u32>, tag: &XmlTag<'_>, repeats: &str) -> Range<u32> {
    last.end..last.end.saturating_add(tag.number(repeats).unwrap_or(1))
}

pub fn read(archive: &Archive, grids: &mut WorkbookCells) -> Result<(), Refusal> {
    // The styles that strike a cell out or hide a sheet, and the one that is being defined.
    let mut unshown = HashSet::new();
    let mut style = String::new();
    let mut rows = 0..0;
    let mut columns = 0..0;
    let mut is_row_hidden = false;
    let mut cell = Cell::default();
    let mut number = None;
    let mut is_in_comment = false;
    let mut merged = Vec::new();
    let mut struck_columns = HashMap::new();
    archive.walk(CONTENT, |node| {
        let is_hidden = |tag: &XmlTag<'_>| tag.is("visibility", &["collapse", "filter"]);
        let is_unshown = |tag: &XmlTag<'_>, key| tag.get(key).map(|style| unshown.contains(&style));
        match node {
            XmlNode::Open("style", tag) => style = tag.get("name").unwrap_or_default(),
            XmlNode::Open("text-properties" | "table-properties", tag) => {
                let is_struck =
                    tag.get("text-line-through-style").is_some_and(|line| line != "none");
                unshown.extend((is_struck || tag.is("display", &["false"])).then(|| style.clone()));
            }
            XmlNode::Open("table", tag) => {
                let mut grid = SheetCells::named(tag.get("name").unwrap_or_default());
                grid.is_hidden = is_unshown(tag, "style-name") == Some(true);
                grids.start(grid)?;
                rows = 0..0;
                columns = 0..0;
                struck_columns = HashMap::new();
            }
            XmlNode::Open("table-column", tag) => {
                columns = after(&columns, tag, "number-columns-repeated");
                let near = columns.start..columns.end.min(MOST_COLUMNS as u32);
                struck_columns.extend(
                    near.clone().map(|column| (column, is_unshown(tag, "default-cell-style-name"))),
                );
                if is_hidden(tag)
                    && let Some(grid) = grids.all.last_mut()
                {
                    grid.hidden_columns.extend(near);
                }
            }
            XmlNode::Open("table-row", tag) => {
                rows = after(&rows, tag, "number-rows-repeated");
                columns = 0..0;
                is_row_hidden = is_hidden(tag);
            }
            XmlNode::Open("table-cell" | "covered-table-cell", tag) => {
                columns = after(&columns, tag, "number-columns-repeated");
                let is_struck = is_unshown(tag, "style-name")
                    .or_else(|| *struck_columns.get(&columns.start)?);
                cell = Cell { text: String::new(), is_struck: is_struck == Some(true) };
                number = tag.get("value").and_then(|value| value.parse::<f64>().ok());
                merged.extend(
                    tag.number("number-rows-spanned")
                        .map(|span| (rows.start..rows.start.saturating_add(span), columns.start)),
                );
            }
            XmlNode::Open("annotation", _) => is_in_comment = true,
            XmlNode::Close("annotation") => is_in_comment = false,
            XmlNode::Open("p" | "s" | "tab" | "line-break", _) if !is_in_comment => {
                cell.text.push(' ')
            }
            XmlNode::Text(text) if !is_in_comment => cell.text += text,
            XmlNode::Close("table-cell") => {
                let shown = cell.text.trim();
                cell.text = number
                    .filter(|_| !shown.starts_with('#'))
                    .map_or(shown.into(), |number| figure(number, shown));
                let is_filled = !cell.text.is_empty()
                    && !columns.is_empty()
                    && grids.all.last().is_some_and(|grid| !grid.is_hidden);
                for row in rows.clone().take_while(|_| is_filled) {
                    columns.clone().try_for_each(|column| grids.fill(row, column, cell.clone()))?;
                    if is_row_hidden && let Some(grid) = grids.all.last_mut() {
                        grid.hidden_rows.insert(row);
                    }
                }
            }
            XmlNode::Close("table") => {
                merged.drain(..).try_for_each(|(rows, column)| grids.merge(rows, column))?
            }
            _ => {}
        }
        Ok(())
    })
}
