//! Bringing characters, loot and homebrew in from other tools: one file for each format.
//!
//! Formats are told apart by content. An import works on a copy of the party and ends as one edit,
//! so it is all or nothing.

mod arrival;
mod compare;
mod delimited;
mod delivery;
mod fence;
mod formula;
mod foundry;
mod foundry_stats;
mod homebrew;
mod intake;
mod json;
mod loot_table;
mod nest;
mod notes;
mod pathbuilder;
mod pieces;
mod preview;
mod rows;
mod sheet;
mod speed;
mod summary;
mod typed;
mod wanderers_guide;
mod workbook;

pub use preview::{Finding, Preview, PreviewEntry};
pub use rows::{Correction, Corrections, Difference, Fate, Row, Side};
pub use summary::Summary;
pub use typed::typed;

use std::cmp::Reverse;

use crate::model::{Edit, Game, Loads, Origin, Outcome, Party, Refusal};
use crate::store;
use crate::text;
use intake::Intake;
use json::Node;

/// Parsed JSON takes many times the memory of its text. Real exports are under 2 MiB.
const SOURCE_LIMIT: usize = 16 << 20;

/// So many rows of a document are enough to tell its game by.
const TRIAL_ROWS: usize = 300;

#[derive(Clone, Debug)]
pub struct Source {
    /// What to call it in messages.
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The holder that takes loot with no holder of its own; otherwise a place named Loot.
    pub to: Option<String>,
    pub resent: Resent,
    pub corrections: Corrections,
}

/// What becomes of the gear of a character who is in the party already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resent {
    #[default]
    Keep,
    /// What is only on the sheet is added.
    Add,
    Replace,
}

#[derive(Clone, Debug)]
pub struct Imported {
    pub edit: Edit,
    pub outcome: Outcome,
    pub summary: Summary,
}

impl Imported {
    /// Why it cannot be accepted as it is: a row that cannot be read, or nothing to import.
    pub fn obstacle(&self) -> Option<Refusal> {
        self.summary.obstacle()
    }
}

pub fn import(party: &Party, sources: &[Source], options: &Options) -> Result<Imported, Refusal> {
    let imported = rehearse(party, sources, options)?;
    imported.obstacle().map_or(Ok(imported), Err)
}

/// As `import`, but it goes on past a row that cannot be read, for a preview to show that row.
pub fn rehearse(party: &Party, sources: &[Source], options: &Options) -> Result<Imported, Refusal> {
    let (imported, summary) = take_in(party, sources, options, usize::MAX)?;
    let origin = Origin::Import(sources.iter().map(|source| source.name.clone()).collect());
    let edit = Edit::Replace(imported, origin);
    let outcome = party.apply(&Loads::of(party), &edit)?;
    Ok(Imported { edit, outcome, summary })
}

/// The game that a new party should be for, by how well each takes the sources in.
pub fn game_of(sources: &[Source], options: &Options) -> Game {
    let attempt = |game| {
        take_in(&Party::new("", game), sources, options, TRIAL_ROWS).map(|(_, summary)| summary)
    };
    let doubts = |own: &Summary| {
        (own.other_game && !own.names_this_game, own.obstacle().is_some(), Reverse(own.matched))
    };
    let is_settled = |own: &Summary| {
        !own.other_game
            && (own.names_this_game || (own.obstacle().is_none() && own.unmatched.is_empty()))
    };
    let pathfinder = attempt(Game::Pathfinder);
    let is_starfinder = !pathfinder.as_ref().is_ok_and(is_settled)
        && attempt(Game::Starfinder).is_ok_and(|starfinder| match &pathfinder {
            Ok(pathfinder) => doubts(&starfinder) < doubts(pathfinder),
            Err(_) => starfinder.names_this_game,
        });
    if is_starfinder { Game::Starfinder } else { Game::Pathfinder }
}

fn take_in(
    party: &Party,
    sources: &[Source],
    options: &Options,
    most_rows: usize,
) -> Result<(Party, Summary), Refusal> {
    let mut intake = Intake::new(party, options);
    for (index, source) in sources.iter().enumerate() {
        let done = intake.summary.done.len();
        intake.rows.source = index;
        read(source, most_rows, &mut intake).map_err(|refusal| refusal.at(&source.name))?;
        intake.summary.sources.push((source.name.clone(), intake.summary.done.len() > done));
    }
    Ok(intake.finish())
}

fn read(source: &Source, most_rows: usize, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    if source.bytes.len() > SOURCE_LIMIT {
        return Err(Refusal::new("the size limit for an import is 16 MiB"));
    }
    if workbook::is_one(&source.bytes) {
        return notes::read(&workbook::read(&source.bytes, most_rows)?, intake);
    }
    let text = text::decode(&source.bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    let text = fence::remove(&text);
    let start = text.trim_start();
    let opens_list = start.strip_prefix('[').is_some_and(|rest| {
        rest.trim_start().starts_with(['{', '"'])
            || serde_json::from_str::<serde::de::IgnoredAny>(start).is_ok()
    });
    if start.starts_with('{') || opens_list {
        let value = serde_json::from_str(&text)
            .map_err(|error| format!("this is not valid JSON: {error}"))?;
        return read_json(&Node::root(&value), intake);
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
    let text = first_rows(&text, most_rows);
    if let Some(blocks) = delimited::read(text, 0)? {
        return notes::read(&blocks, intake);
    }
    let opens_json = |line: &str| line.trim_end() == "{" || line.starts_with("{\"");
    if let Some(index) = text.lines().position(opens_json) {
        return Err(format!("JSON starts at line {}: remove the text above it", index + 1).into());
    }
    notes::read(&notes::markdown::read(&text::name::plain(text))?, intake)
}

/// So many lines, and those that it takes to close a quote.
fn first_rows(text: &str, most: usize) -> &str {
    let mut is_quoted = false;
    let ends = text.match_indices(['\n', '"']).filter(|&(_, mark)| {
        is_quoted ^= mark == "\"";
        mark == "\n" && !is_quoted
    });
    &text[..ends.map(|(at, _)| at).nth(most).unwrap_or(text.len())]
}

fn read_json(root: &Node<'_>, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let has = |key: &str| root.get(key).exists();
    let refuse = |why: &str| Err(Refusal::new(why));
    if has("invItems") {
        refuse(
            "this is a Wanderer's Guide v3 export, which is not read: export again from the current Wanderer's Guide (v4)",
        )
    } else if has("character") && has("content") {
        wanderers_guide::read(root, intake)
    } else if has("build") {
        pathbuilder::read(&root.get("build"), intake)
    } else if has("abilities") && has("equipment") {
        pathbuilder::read(root, intake)
    } else if has("system") && has("type") {
        foundry::read(root, intake)
    } else if has("data") && has("type") && has("items") {
        refuse(
            "this is a Foundry actor in the 2021 shape, which is not read: export again from a current Foundry",
        )
    } else if has("success") {
        refuse("this Pathbuilder export has no \"build\" key, so it failed: export again")
    } else {
        refuse(
            "this JSON is not from Pathbuilder (key \"build\"), Foundry (\"system\") or Wanderer's Guide (\"content\")",
        )
    }
}
