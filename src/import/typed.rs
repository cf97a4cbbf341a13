//! A phrase of loot that is typed into the search line.

use std::sync::Arc;

use super::intake::Intake;
use super::rows::describe;
use super::{Options, pieces};
use crate::catalog::{Catalog, Lot};
use crate::model::{Party, Stack};
use crate::phrase::{Grammar, Piece, Setting};
use crate::text::joined_with_and;

/// What the text comes to, if it says more than a count and a name that is still to be searched for.
pub fn typed(text: &str, catalog: &Catalog, party: &Party) -> Option<Lot> {
    let reading = Grammar::new(catalog, party).read(text, Setting::Notes);
    let says_more =
        |piece: &Piece| piece.price.is_some() || piece.bulk.is_some() || !piece.contents.is_empty();
    let is_settled = match &reading.pieces[..] {
        [piece] => piece.known.is_some() || says_more(piece),
        _ => reading.is_evident(),
    };
    if !is_settled || reading.fault.is_some() {
        return None;
    }
    let options = Options::default();
    let mut intake = Intake::new(party, &options);
    intake.rows.open(0, "", text);
    let all = pieces::account(reading, &mut intake).ok()?.into_iter();
    let stacks = all.map(|piece| pieces::stacks(piece, false, &mut intake).ok());
    let stacks: Vec<Stack> = stacks.collect::<Option<Vec<_>>>()?.concat();
    let mut new_items: Vec<Arc<_>> = Vec::new();
    for stack in Stack::walk(&stacks).filter(|stack| intake.is_invented(stack)) {
        new_items.extend((!new_items.contains(&stack.item)).then(|| stack.item.clone()));
    }
    let row = intake.rows.all.pop()?;
    let new = new_items.iter().map(|item| format!("{} is a new item", item.name));
    let passed =
        row.passed.iter().map(|own| format!("\"{}\" is passed over: {}", own.text, own.reason));
    let label = |stack: &Stack| match &stack.contents[..] {
        [] => describe(stack),
        contents => {
            format!("{} with {}", describe(stack), joined_with_and(contents.iter().map(describe)))
        }
    };
    let label = stacks.iter().map(label).collect::<Vec<_>>().join(", ");
    let remarks = passed.chain(row.guesses).chain(new).collect();
    Some(Lot { label, remarks, stacks, new_items }).filter(|lot| !lot.stacks.is_empty())
}
