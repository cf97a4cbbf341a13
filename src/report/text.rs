//! The report for a terminal, with bars.

use super::PartyReport;
use super::party_report::HolderReport;
use crate::model::{Located, Money};
use crate::report::meter::{self, Meter};
use crate::text::{clip_and_pad, printable, width};

const NAME_WIDTH: usize = 54;

pub(super) fn render(report: &PartyReport) -> String {
    let mut lines = vec![format!("{} · {}", report.title(), report.summary())];
    for section in &report.holders {
        lines.extend([
            String::new(),
            format!("{} ({})", section.holder.name, report.about(section)),
        ]);
        lines.push(format!(
            "  {} · worth {}",
            load_line(section, 30),
            section.value.show(report.party.game)
        ));
        for located in section.rows() {
            let price = Some(located.stack.value(report.party.game).rounded_down())
                .filter(|&price| price > Money::ZERO);
            let price = price.map(|price| price.show(report.party.game)).unwrap_or_default();
            let name = format!("  {}", row(report, section, &located));
            let name = clip_and_pad(&name, NAME_WIDTH.max(width(&printable(&name))));
            lines
                .push(format!("{name} {:>6} {price:>16}", located.bulk(report.party.rules).listed));
        }
    }
    let findings = problems_and_warnings(report);
    let lines = lines.iter().map(|line| printable(line.trim_end()).into_owned() + "\n");
    lines.collect::<String>() + if findings.is_empty() { "" } else { "\n" } + &findings
}

/// The bar, the figures and the status.
pub(super) fn load_line(section: &HolderReport, width: usize) -> String {
    let stats = &section.stats;
    let load = section.load();
    match stats.limits {
        Some(limits) => {
            let bar = Meter::of_limits(limits, width).text(stats.load, stats.load);
            format!("{bar} {load} {}", meter::status_word(stats.status))
        }
        None => load,
    }
}

/// A stack's label and remarks, indented by how deep it is.
pub(super) fn row(report: &PartyReport, section: &HolderReport, located: &Located<'_>) -> String {
    let remarks = report.remarks(section, located);
    let remarks =
        if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
    format!("{}{}{remarks}", "  ".repeat(located.ancestors.len()), located.stack.label())
}

/// A line for each problem and each note.
pub fn problems_and_warnings(report: &PartyReport) -> String {
    let problems = report.holders.iter().flat_map(|section| &section.problems);
    let problems =
        problems.map(|problem| format!("problem: {} [{}]", problem.message, problem.code));
    let notes = report
        .holders
        .iter()
        .flat_map(|section| &section.warnings)
        .map(|warning| format!("note: {}", warning.message));
    problems.chain(notes).map(|line| printable(&line).into_owned() + "\n").collect()
}
