//! The report as Markdown, for a wiki or a notes app.

use super::PartyReport;
use crate::model::Money;
use crate::text::printable;

/// Escapes everything in users' text that Markdown or HTML would act on.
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

pub(super) fn render(report: &PartyReport) -> String {
    let game = report.party.game;
    let mut out = format!("# {}\n\n{}\n", escaped(report.title()), escaped(&report.summary()));
    for section in &report.holders {
        let status =
            section.stats.limits.map(|_| format!(", {}", section.stats.status)).unwrap_or_default();
        let name = escaped(&section.holder.name);
        let about = escaped(&report.about(section));
        out += &format!(
            "\n## {name}\n\n**{}{status}** · {about} · worth {}\n",
            section.load(),
            section.value.show(game)
        );
        if !section.holder.stacks.is_empty() {
            out += "\n| Item | Qty | Bulk | Value | |\n|---|--:|--:|--:|---|\n";
        }
        for located in section.rows() {
            let stack = located.stack;
            let value = Some(stack.value(game).rounded_down()).filter(|&value| value > Money::ZERO);
            out += &format!(
                "| {}{} | {} | {} | {} | {} |\n",
                "↳ ".repeat(located.ancestors.len()),
                escaped(&stack.title()),
                crate::text::number::with_separators(stack.qty),
                located.bulk(report.party.rules).listed,
                value.map(|value| value.show(game)).unwrap_or_default(),
                escaped(&report.remarks(section, &located).join(", ")),
            );
        }
        let problems = section.problems.iter().map(|problem| ("Problem", &problem.message));
        for (kind, message) in
            problems.chain(section.warnings.iter().map(|warning| ("Note", &warning.message)))
        {
            out += &format!("\n**{kind}:** {}\n", escaped(message));
        }
    }
    out
}
