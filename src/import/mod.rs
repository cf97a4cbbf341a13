//! Importing characters, loot and homebrew from other tools. Formats are told apart by their
//! content. `sheets` and `documents` read them, `intake` turns what they name into edits, and
//! `summary` says what became of each line. The edits are one step, so an import is all or nothing.

mod documents;
mod fence;
mod intake;
mod options;
mod sheets;
mod source;
mod summary;
mod typed;

pub use options::{Correction, ImportOptions, ResentSheet};
pub use source::Source;
pub use summary::preview::{Preview, PreviewEntry, PreviewMark};
pub use summary::rows::{Difference, DifferenceSide, RowResult, SummaryRow};
pub use summary::totals::Summary;
pub use typed::typed_loot;

use std::cmp::Reverse;

use crate::model::{Edit, Game, Loads, Outcome, Party, Refusal};
use crate::{store, text};
use intake::Intake;

/// Real exports are under 2 MiB.
const SOURCE_LIMIT: usize = 16 << 20;

/// This many rows of a document are enough to tell which game it is for.
const TRIAL_ROWS: usize = 300;

#[derive(Clone, Debug)]
pub struct Imported {
    pub edit: Edit,
    pub outcome: Outcome,
    pub summary: Summary,
}

pub fn import(
    party: &Party,
    sources: &[Source],
    options: &ImportOptions,
) -> Result<Imported, Refusal> {
    let imported = dry_run(party, sources, options)?;
    imported.summary.obstacle().map_or(Ok(imported), Err)
}

/// Like `import`, but it continues past a row that cannot be read, so that a preview can show that
/// row.
pub fn dry_run(
    party: &Party,
    sources: &[Source],
    options: &ImportOptions,
) -> Result<Imported, Refusal> {
    let (edits, summary) = read_all(party, sources, options, usize::MAX)?;
    let edit = Edit::Import { sources: summary.sources.clone(), edits };
    let outcome = party.apply(&Loads::of(party), &edit)?;
    Ok(Imported { edit, outcome, summary })
}

/// The game that a new party should be for, judged by how well the sources import into each.
pub fn game_of(sources: &[Source], options: &ImportOptions) -> Game {
    let attempt = |game| {
        read_all(&Party::new("", game), sources, options, TRIAL_ROWS).map(|(_, summary)| summary)
    };
    let misfit = |summary: &Summary| {
        (
            summary.other_game && !summary.names_this_game,
            summary.obstacle().is_some(),
            Reverse(summary.matched),
            Reverse(summary.open_doubts()),
        )
    };
    let is_settled = |summary: &Summary| {
        !summary.other_game
            && (summary.names_this_game
                || (summary.obstacle().is_none() && summary.unmatched.is_empty()))
    };
    let pathfinder = attempt(Game::Pathfinder);
    let is_starfinder = !pathfinder.as_ref().is_ok_and(is_settled)
        && attempt(Game::Starfinder).is_ok_and(|starfinder| match &pathfinder {
            Ok(pathfinder) => misfit(&starfinder) < misfit(pathfinder),
            Err(_) => starfinder.names_this_game,
        });
    if is_starfinder { Game::Starfinder } else { Game::Pathfinder }
}

fn read_all(
    party: &Party,
    sources: &[Source],
    options: &ImportOptions,
    most_rows: usize,
) -> Result<(Vec<Edit>, Summary), Refusal> {
    let mut intake = Intake::new(party, options);
    for (index, source) in sources.iter().enumerate() {
        let done = intake.summary.done.len();
        intake.rows.source = index;
        read(source, most_rows, &mut intake).map_err(|refusal| refusal.at(&source.name))?;
        intake.summary.sources.push(source.name.clone());
        if sources.len() > 1 && intake.summary.done.len() == done {
            intake.remark(format!("nothing is taken from {}", source.name));
        }
    }
    Ok(intake.finish())
}

fn read(source: &Source, most_rows: usize, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    if source.bytes.len() > SOURCE_LIMIT {
        return Err(Refusal::new("the size limit for an import is 16 MiB"));
    }
    if documents::is_workbook(&source.bytes) {
        return documents::read_workbook(&source.bytes, most_rows, intake);
    }
    let text = text::decode(&source.bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    let text = fence::remove(&text);
    let start = text.trim_start();
    let opens_list = start.strip_prefix('[').is_some_and(|rest| {
        rest.trim_start().starts_with(['{', '"'])
            || serde_json::from_str::<serde::de::IgnoredAny>(start).is_ok()
    });
    if start.starts_with('{') || opens_list || source.must_be_json() {
        return sheets::read(&text, source, intake);
    }
    if source.is_from_folder {
        return Ok(());
    }
    if store::is_party(&text) {
        return Err(Refusal::new(
            "this is a Packmule party: open it, or import its `report --format csv`",
        ));
    }
    let opening = text::clip(start, 12).to_lowercase();
    if ["<!doctype", "<html", "<?xml"].iter().any(|tag| opening.starts_with(tag)) {
        return Err(Refusal::new(
            "this is a web page or XML, not an export: save the JSON or CSV itself",
        ));
    }
    documents::read_text(first_rows(&text, most_rows), intake)
}

/// The first `most` rows of the text, or fewer if they are long. It never cuts inside a quote.
fn first_rows(text: &str, most: usize) -> &str {
    let mut is_quoted = false;
    let ends = text.match_indices(['\n', '"']).filter(|&(_, mark)| {
        is_quoted ^= mark == "\"";
        mark == "\n" && !is_quoted
    });
    let mut ends = ends.map(|(index, _)| index).enumerate();
    let end = ends.find(|&(row, index)| row == most || index / 200 > most);
    &text[..end.map_or(text.len(), |(_, index)| index)]
}
