//! The report as chat messages: code blocks that each fit the usual limit.

use super::{Sheet, text};
use crate::text::clip;

/// Counted as chat services count: in UTF-16 units.
const MESSAGE_LIMIT: usize = 2000;
const FENCE: &str = "```";
const LINE_WIDTH: usize = 400;

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn messages(sheet: &Sheet) -> Vec<String> {
    let mut blocks = vec![Vec::new()];
    if sheet.inventories.len() != 1 {
        blocks[0].push(format!("{} · {}", sheet.title(), sheet.summary()));
    }
    for inventory in &sheet.inventories {
        let heading = format!("{} ({})", inventory.holder.name, sheet.about(inventory));
        let rows =
            inventory.rows().map(|found| format!("  {}", text::row(sheet, inventory, &found)));
        blocks.push([heading, text::standing(inventory, 16)].into_iter().chain(rows).collect());
    }
    in_messages(blocks)
}

/// A block of lines is split between messages only when it does not fit one by itself.
pub(super) fn in_messages(blocks: Vec<Vec<String>>) -> Vec<String> {
    let room = MESSAGE_LIMIT - 2 * FENCE.len() - 1;
    // A backtick in a name could close the block, and marks of no width could outgrow it.
    let safe = |line: &String| {
        clip(line, LINE_WIDTH).replace('`', "'").chars().take(2 * LINE_WIDTH).collect::<String>()
            + "\n"
    };
    let (mut bodies, mut body) = (Vec::new(), String::new());
    for block in blocks {
        let block: Vec<String> = block.iter().map(safe).collect();
        let size: usize = block.iter().map(|line| length(line)).sum();
        for (index, line) in block.iter().enumerate() {
            let needs = if index == 0 && size < room { size } else { length(line) };
            if !body.is_empty() && length(&body) + 1 + needs > room {
                bodies.push(std::mem::take(&mut body));
            }
            if index == 0 && !body.is_empty() {
                body.push('\n');
            }
            body += line;
        }
    }
    bodies.into_iter().chain([body]).map(|body| format!("{FENCE}\n{body}{FENCE}")).collect()
}
