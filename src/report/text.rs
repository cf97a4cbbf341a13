//! The report for a terminal, with bars.

use super::Sheet;
use super::sheet::Inventory;
use crate::model::{Found, Money};
use crate::report::meter::{self, Meter};
use crate::text::{fit, printable, width};

const NAME_WIDTH: usize = 54;

pub(super) fn render(sheet: &Sheet) -> String {
    let mut lines = vec![format!("{} · {}", sheet.title(), sheet.summary())];
    for inventory in &sheet.inventories {
        lines.extend([
            String::new(),
            format!("{} ({})", inventory.holder.name, sheet.about(inventory)),
        ]);
        lines.push(format!(
            "  {} · worth {}",
            standing(inventory, 30),
            inventory.value.show(sheet.party.game)
        ));
        for found in inventory.rows() {
            let price = Some(found.stack.value(sheet.party.game).rounded_down())
                .filter(|&price| price > Money::ZERO);
            let price = price.map(|price| price.show(sheet.party.game)).unwrap_or_default();
            let name = format!("  {}", row(sheet, inventory, &found));
            let name = fit(&name, NAME_WIDTH.max(width(&printable(&name))));
            lines.push(format!("{name} {:>6} {price:>16}", found.bulk(sheet.party.rules).own));
        }
    }
    let findings = findings(sheet);
    let lines = lines.iter().map(|line| printable(line.trim_end()).into_owned() + "\n");
    lines.collect::<String>() + if findings.is_empty() { "" } else { "\n" } + &findings
}

/// The bar, the figures and the status.
pub(super) fn standing(inventory: &Inventory, width: usize) -> String {
    let (figures, load) = (&inventory.figures, inventory.load());
    match figures.limits {
        Some(limits) => {
            let bar = Meter::of_limits(limits, width).text(figures.load, figures.load);
            format!("{bar} {load} {}", meter::word(figures.status))
        }
        None => load,
    }
}

/// A stack's label and remarks, indented by how deep it is.
pub(super) fn row(sheet: &Sheet, inventory: &Inventory, found: &Found<'_>) -> String {
    let remarks = sheet.remarks(inventory, found);
    let remarks =
        if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
    format!("{}{}{remarks}", "  ".repeat(found.around.len()), found.stack.label())
}

/// A line for each problem and each note.
pub fn findings(sheet: &Sheet) -> String {
    let problems = sheet.inventories.iter().flat_map(|inventory| &inventory.problems);
    let problems =
        problems.map(|problem| format!("problem: {} [{}]", problem.message, problem.code));
    let notes = sheet
        .inventories
        .iter()
        .flat_map(|inventory| &inventory.notes)
        .map(|note| format!("note: {}", note.message));
    problems.chain(notes).map(|line| printable(&line).into_owned() + "\n").collect()
}
