//! Character sheets: a reader for each tool, and what the readers share.

mod arrival;
mod compare;
mod features;
mod formula;
mod foundry;
mod foundry_stats;
mod json;
mod owner;
mod pathbuilder;
mod sent;
mod stand_ins;
mod sync;
mod wanderers_guide;

use super::Source;
use crate::import::intake::Intake;
use crate::model::Refusal;
use json::JsonNode;

/// Parsed JSON takes many times the memory of its text, so this limits it. A long sheet has a tenth
/// as many.
const MOST_LISTS_AND_OBJECTS: usize = 400_000;

/// Reads a sheet. Other JSON is refused, unless it only happens to be in a folder of sheets.
pub fn read(text: &str, source: &Source, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    if text.matches(['{', '[']).count() > MOST_LISTS_AND_OBJECTS {
        return Err(Refusal::new("the limit for a sheet is 400,000 lists and objects"));
    }
    let value =
        serde_json::from_str(text).map_err(|error| format!("this is not valid JSON: {error}"))?;
    let root = &JsonNode::root(&value);
    let has = |key: &str| root.get(key).exists();
    let refuse = |reason: &str| Err(Refusal::new(reason));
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
    } else if source.is_from_folder {
        Ok(())
    } else {
        refuse(
            "this JSON is not from Pathbuilder (key \"build\"), Foundry (\"system\") or Wanderer's Guide (\"content\")",
        )
    }
}
