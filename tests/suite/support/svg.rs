//! A drawn screen as a picture, for the README.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const WIDTH: usize = 9;
const HEIGHT: usize = 18;
const MARGIN: usize = 10;
const BACKGROUND: &str = "#14161a";

/// Of one of the 216 colours that terminals mix from six levels of each.
pub fn rgb(color: Color) -> Option<[u8; 3]> {
    let Color::Indexed(index @ 16..232) = color else { return None };
    let level = |of: u8| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / of % 6)];
    Some([36, 6, 1].map(level))
}

fn ink(cell: &Cell) -> String {
    match rgb(cell.fg) {
        _ if cell.modifier.contains(Modifier::DIM) => "#7d8590".into(),
        Some([red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}"),
        None => "#d7dae0".into(),
    }
}

/// Cells that look alike. Blocks are drawn as rectangles, since fonts leave gaps between them.
fn run(cells: &[Cell], column: usize, row: usize) -> String {
    let first = &cells[0];
    let x = MARGIN + column * WIDTH;
    let y = MARGIN + row * HEIGHT;
    let rectangle = |inset: usize, opacity: &str| {
        let y = y + inset;
        let width = cells.len() * WIDTH;
        let height = HEIGHT - 2 * inset;
        let fill = ink(first);
        format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" opacity="{opacity}"/>"#
        )
    };
    let (behind, fill) = match first.symbol() {
        "█" => return rectangle(2, "1"),
        "▒" => return rectangle(2, ".4"),
        _ if first.modifier.contains(Modifier::REVERSED) => (rectangle(0, "1"), BACKGROUND.into()),
        _ => (String::new(), ink(first)),
    };
    let text: String = cells.iter().map(Cell::symbol).collect();
    if text.trim().is_empty() {
        return behind;
    }
    let weight =
        if first.modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    let y = y + 14;
    let length = cells.len() * WIDTH;
    format!(
        r#"{behind}<text x="{x}" y="{y}" textLength="{length}" fill="{fill}"{weight}>{text}</text>"#
    )
}

pub fn of(buffer: &Buffer) -> String {
    let columns = usize::from(buffer.area.width);
    let width = columns * WIDTH + 2 * MARGIN;
    let height = usize::from(buffer.area.height) * HEIGHT + 2 * MARGIN;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" font-size=\"15\" \
         font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{BACKGROUND}\"/>\n"
    );
    // Each word is placed by itself, so that any font keeps to the grid.
    let look = |cell: &Cell| (cell.style(), ["█", "▒", " "].map(|symbol| cell.symbol() == symbol));
    for (row, cells) in buffer.content.chunks(columns).enumerate() {
        let mut column = 0;
        for cells in cells.chunk_by(|a, b| look(a) == look(b)) {
            svg += &run(cells, column, row);
            column += cells.len();
        }
        svg.push('\n');
    }
    svg + "</svg>\n"
}
