//! A thing's story: how it came to the party, and who has had it.

use crate::model::ledger::{Entry, EntryKind, Thing};
use crate::model::party::{Found, Party};

/// The entries that brought the stack to its owner, the oldest first, each cut down to this thing.
///
/// One dagger is like another, so from each owner it follows the last such thing that they got.
pub fn history(found: &Found<'_>, party: &Party) -> Vec<Entry> {
    let (stack, title) = (found.stack, found.stack.title());
    let (mut owner, mut entries) = (party.account(party.owner(found.tag())), Vec::new());
    for entry in party.ledger.entries().rev().filter(|_| stack.item.coin.is_none()) {
        let came =
            |thing: &&Thing| thing.item == stack.item.id && thing.to.as_ref() == Some(&owner);
        let alike = entry.things.iter().filter(came);
        let Some(thing) = alike.min_by_key(|thing| *thing.name != title) else { continue };
        let (things, lent, repaid) = (vec![thing.clone()], Vec::new(), Vec::new());
        let mut step = Entry { things, lent, repaid, level: None, ..entry.clone() };
        // What it says of the others would be taken for this one's.
        if entry.things.len() > 1 || entry.kind == EntryKind::Shared {
            step.changes.clear();
            step.kind = if thing.from.is_some() { EntryKind::Gave } else { step.kind };
        }
        entries.push(if step.kind == EntryKind::Bought { entry.clone() } else { step });
        match &thing.from {
            Some(giver) => owner = giver.clone(),
            None => break,
        }
    }
    entries.reverse();
    entries
}
