//! The report as chat messages: code blocks that each fit the usual limit.

use super::{PartyReport, text};
use crate::text::clip;

/// The most that a message may have, counted in UTF-16 units as chat services do.
const MESSAGE_LIMIT: usize = 2000;
const FENCE: &str = "```";
const LINE_WIDTH: usize = 400;

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn messages(report: &PartyReport) -> Vec<String> {
    let mut blocks = vec![Vec::new()];
    if report.holders.len() != 1 {
        blocks[0].push(format!("{} · {}", report.title(), report.summary()));
    }
    for section in &report.holders {
        let heading = format!("{} ({})", section.holder.name, report.about(section));
        let rows =
            section.rows().map(|located| format!("  {}", text::row(report, section, &located)));
        blocks.push([heading, text::load_line(section, 16)].into_iter().chain(rows).collect());
    }
    in_messages(blocks)
}

/// Packs blocks of lines into messages. A block is split only if it is too long for one message.
pub(super) fn in_messages(blocks: Vec<Vec<String>>) -> Vec<String> {
    let room = MESSAGE_LIMIT - 2 * FENCE.len() - 1;
    // A backtick in a name could close the code block, and zero-width marks could make a line too
    // long.
    let safe = |line: &String| {
        clip(line, LINE_WIDTH).replace('`', "'").chars().take(2 * LINE_WIDTH).collect::<String>()
            + "\n"
    };
    let mut bodies = Vec::new();
    let mut body = String::new();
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
