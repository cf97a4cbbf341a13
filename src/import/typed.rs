//! A phrase of loot that is typed into the search line.

use super::intake::{Intake, pieces};
use super::options::ImportOptions;
use super::summary::rows::describe;
use crate::catalog::{Catalog, TypedLoot};
use crate::model::{Party, Stack};
use crate::phrase::{Grammar, HolderNames};
use crate::text::joined_with_and;

/// The loot that the text describes, if it says more than a count and a name to search for.
pub fn typed_loot(text: &str, catalog: &Catalog, party: &Party) -> Option<TypedLoot> {
    let reading = Grammar::new(catalog, &HolderNames::of(party)).under(None, true).read_line(text);
    let has_bulk = matches!(&reading.pieces[..], [piece] if piece.bulk.is_some());
    let is_sure = reading.pieces.iter().all(|piece| piece.doubt.is_none());
    if !(is_sure && (reading.is_evident() || has_bulk)) {
        return None;
    }
    let options = ImportOptions::default();
    let mut intake = Intake::new(party, &options);
    intake.rows.open(0, "", text);
    let pieces = pieces::record_reading(reading, &mut intake).ok()?;
    let stacks =
        pieces::all_stacks(pieces, &mut intake).ok().filter(|stacks| !stacks.is_empty())?;
    let mut new_items = Vec::new();
    for stack in Stack::walk(&stacks).filter(|stack| intake.is_invented(&stack.item.id)) {
        new_items.extend((!new_items.contains(&stack.item)).then(|| stack.item.clone()));
    }
    let row = intake.rows.all.pop()?;
    let new = new_items.iter().map(|item| format!("{} is a new item", item.name));
    let passed = row
        .passed_over
        .iter()
        .map(|passed| format!("\"{}\" is passed over: {}", passed.text, passed.reason));
    let label = |stack: &Stack| match &stack.contents[..] {
        [] => describe(stack),
        contents => {
            format!("{} with {}", describe(stack), joined_with_and(contents.iter().map(describe)))
        }
    };
    let label = stacks.iter().map(label).collect::<Vec<_>>().join(", ");
    Some(TypedLoot {
        label,
        remarks: passed.chain(row.guesses).chain(new).collect(),
        stacks,
        new_items,
    })
}
