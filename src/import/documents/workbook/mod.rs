//! Reading an Excel or OpenDocument workbook as it appears on the screen.

mod archive;
mod grid;
mod ods;
mod xlsx;

use super::outline::{Block, Line, LineKind};
use crate::model::Refusal;
use archive::Archive;
use grid::WorkbookCells;

/// The first bytes of an old `.xls` file, and of a workbook with a password.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(COMPOUND)
}

/// Each sheet's tables, under its name as a heading if there are several.
pub fn read(bytes: &[u8], most_rows: usize) -> Result<Vec<Block>, Refusal> {
    if bytes.starts_with(COMPOUND) {
        return Err(Refusal::new(
            "this is an old Office file, or has a password: save it as .xlsx or .ods, without one",
        ));
    }
    let archive = Archive::open(bytes)?;
    let mut grids = WorkbookCells::default();
    if archive.has(ods::CONTENT) {
        ods::read(&archive, &mut grids)
    } else {
        xlsx::read(bytes, &archive, &mut grids)
    }?;
    grids.all.retain(|grid| grid.is_hidden || !grid.is_empty());
    let has_several = grids.all.len() > 1;
    let mut blocks = Vec::new();
    for grid in grids.all {
        let mark = if grid.is_hidden {
            LineKind::Aside("the sheet is hidden")
        } else {
            LineKind::Heading(0)
        };
        blocks.extend(
            (has_several || grid.is_hidden).then(|| Block::Line(Line::new(0, &grid.name, mark))),
        );
        blocks.extend(grid.into_blocks(most_rows));
    }
    Ok(blocks)
}
