//! The report as Markdown, for a wiki or a notes app.

use super::Sheet;
use crate::model::Money;
use crate::text::printable;

/// Users' text with everything that Markdown or HTML would act on made literal.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

pub(super) fn render(sheet: &Sheet) -> String {
    let game = sheet.party.game;
    let mut out = format!("# {}\n\n{}\n", escaped(sheet.title()), escaped(&sheet.summary()));
    for inventory in &sheet.inventories {
        let status = inventory
            .figures
            .limits
            .map(|_| format!(", {}", inventory.figures.status))
            .unwrap_or_default();
        let (name, about) = (escaped(&inventory.holder.name), escaped(&sheet.about(inventory)));
        out += &format!(
            "\n## {name}\n\n**{}{status}** · {about} · worth {}\n",
            inventory.load(),
            inventory.value.show(game)
        );
        if !inventory.holder.items.is_empty() {
            out += "\n| Item | Qty | Bulk | Value | |\n|---|--:|--:|--:|---|\n";
        }
        for found in inventory.rows() {
            let stack = found.stack;
            let value = Some(stack.value(game).rounded_down()).filter(|&value| value > Money::ZERO);
            out += &format!(
                "| {}{} | {} | {} | {} | {} |\n",
                "↳ ".repeat(found.around.len()),
                escaped(&stack.title()),
                crate::text::number::grouped(stack.qty),
                found.bulk(sheet.party.rules).own,
                value.map(|value| value.show(game)).unwrap_or_default(),
                escaped(&sheet.remarks(inventory, &found).join(", ")),
            );
        }
        let problems = inventory.problems.iter().map(|problem| ("Problem", &problem.message));
        for (kind, message) in
            problems.chain(inventory.notes.iter().map(|note| ("Note", &note.message)))
        {
            out += &format!("\n**{kind}:** {}\n", escaped(message));
        }
    }
    out
}
