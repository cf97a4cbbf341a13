//! The report for a terminal, with bars.

use super::Sheet;
use super::sheet::Page;
use crate::meter::{self, Meter};
use crate::model::{Found, Money};
use crate::text::{fit, printable};

const NAME_WIDTH: usize = 54;

pub(super) fn render(sheet: &Sheet) -> String {
    let mut lines = vec![format!("{} · {}", sheet.title(), sheet.summary())];
    for page in &sheet.pages {
        lines.extend([String::new(), format!("{} ({})", page.holder.name, sheet.about(page))]);
        lines.push(format!(
            "  {} · worth {}",
            standing(page, 30),
            page.value.show(sheet.party.game)
        ));
        for found in Found::all(&page.holder) {
            let price = Some(found.stack.value(sheet.party.game).rounded_down())
                .filter(|&price| price > Money::ZERO);
            let price = price.map(|price| price.brief(sheet.party.game)).unwrap_or_default();
            let name = format!("  {}", row(sheet, page, &found));
            let name = fit(
                &name,
                NAME_WIDTH.max(unicode_width::UnicodeWidthStr::width(&*printable(&name))),
            );
            lines.push(format!("{name} {:>6} {price:>12}", found.bulk(sheet.party.rules).own));
        }
    }
    let findings = findings(sheet);
    let lines = lines.iter().map(|line| printable(line.trim_end()).into_owned() + "\n");
    lines.collect::<String>() + if findings.is_empty() { "" } else { "\n" } + &findings
}

/// The bar, the figures and the status.
pub(super) fn standing(page: &Page, width: usize) -> String {
    let (figures, load) = (&page.figures, page.load());
    match figures.limits {
        Some(limits) => {
            let bar = Meter::of_limits(limits, width).text(figures.load, figures.load);
            format!("{bar} {load} {}", meter::word(figures.status))
        }
        None => load,
    }
}

/// A stack's label and remarks, indented by how deep it is.
pub(super) fn row(sheet: &Sheet, page: &Page, found: &Found<'_>) -> String {
    let remarks = sheet.remarks(page, found);
    let remarks =
        if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
    format!("{}{}{remarks}", "  ".repeat(found.around.len()), found.stack.label())
}

/// A line for each problem and each note.
pub fn findings(sheet: &Sheet) -> String {
    let problems = sheet.pages.iter().flat_map(|page| &page.problems);
    let problems =
        problems.map(|problem| format!("problem: {} [{}]", problem.message, problem.code));
    let notes = sheet
        .pages
        .iter()
        .flat_map(|page| &page.notes)
        .map(|note| format!("note: {}", note.message));
    problems.chain(notes).map(|line| printable(&line).into_owned() + "\n").collect()
}
