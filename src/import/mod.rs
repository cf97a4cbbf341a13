//! Bringing characters, loot and homebrew in from other tools: one file for each format.
//!
//! Formats are told apart by content. An import works on a copy of the party and ends as one edit,
//! so it is all or nothing.

mod fence;
mod formula;
mod foundry;
mod foundry_stats;
mod homebrew;
mod intake;
mod json;
mod list;
mod loot_table;
mod nest;
mod pathbuilder;
mod sheet;
mod summary;
mod table;
mod wanderers_guide;

pub use summary::Summary;

use crate::model::{Edit, Game, Loads, Origin, Outcome, Party, Refusal};
use crate::store;
use crate::text;
use intake::Intake;
use json::Node;

/// Parsed JSON takes many times the memory of its text. Real exports are under 2 MiB.
const SOURCE_LIMIT: usize = 16 << 20;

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
    pub replace_gear: bool,
}

#[derive(Clone, Debug)]
pub struct Imported {
    pub outcome: Outcome,
    pub summary: Summary,
}

pub fn import(party: &Party, sources: &[Source], options: &Options) -> Result<Imported, Refusal> {
    let mut intake = Intake::new(party, options);
    for source in sources {
        read(source, &mut intake).map_err(|refusal| refusal.at(&source.name))?;
    }
    let (imported, summary) = intake.finish();
    let origin = Origin::Import(sources.iter().map(|source| source.name.clone()).collect());
    let outcome = party.apply(&Loads::of(party), &Edit::Replace(imported, origin))?;
    Ok(Imported { outcome, summary })
}

/// Imports into a new party, of whichever game the sources turn out to be for.
pub fn found_party(name: &str, sources: &[Source], options: &Options) -> Result<Imported, Refusal> {
    let attempt = |game| import(&Party::new(name, game), sources, options);
    let pathfinder = attempt(Game::Pathfinder);
    let doubts =
        |imported: &Imported| (imported.summary.other_game, imported.summary.unmatched.len());
    if pathfinder.as_ref().is_ok_and(|imported| doubts(imported) == (false, 0)) {
        return pathfinder;
    }
    match (pathfinder, attempt(Game::Starfinder)) {
        (Ok(pathfinder), Ok(starfinder)) if doubts(&starfinder) < doubts(&pathfinder) => {
            Ok(starfinder)
        }
        (Err(_), Ok(starfinder)) if starfinder.summary.names_this_game => Ok(starfinder),
        (pathfinder, _) => pathfinder,
    }
}

fn read(source: &Source, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    if source.bytes.len() > SOURCE_LIMIT {
        return Err(Refusal::new("the size limit for an import is 16 MiB"));
    }
    if source.bytes.starts_with(b"PK\x03\x04") {
        return Err(Refusal::new(
            "this is a workbook or an archive: save the sheet as CSV, and import that",
        ));
    }
    let text = fence::remove(&text::decode(&source.bytes)?);
    let start = text.trim_start();
    let opens_list = start.strip_prefix('[').is_some_and(|rest| {
        rest.trim_start().starts_with(['{', '"', '['])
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
    if start.starts_with('<') {
        return Err(Refusal::new(
            "this is a web page or XML, not an export: save the JSON or CSV itself",
        ));
    }
    let opens_json = |line: &str| line.trim_end() == "{" || line.starts_with("{\"");
    let table = table::Table::find(&text);
    if let (Some(index), Ok(None) | Err(_)) = (text.lines().position(opens_json), &table) {
        return Err(format!("JSON starts at line {}: remove the text above it", index + 1).into());
    }
    match table? {
        Some(table) if table.is_catalog() => homebrew::read(&table, intake),
        Some(table) => loot_table::read(&table, intake),
        None => list::read(&text, intake),
    }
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
