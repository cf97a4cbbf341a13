//! A stack's history: how it came to the party, and who has owned it.

use crate::model::ledger::{Entry, EntryKind, Movement};
use crate::model::party::{Located, Party};

/// The entries that brought the stack to its owner, the oldest first, each cut down to this stack.
/// One dagger is like another, so for each owner it follows the last such item that they got.
pub fn stack_history(located: &Located<'_>, party: &Party) -> Vec<Entry> {
    let stack = located.stack;
    let title = located.stack.title();
    let mut owner = party.owner_of(located.tag());
    let mut entries = Vec::new();
    for entry in party.ledger.entries().rev().filter(|_| stack.item.coin.is_none()) {
        let arrivals = entry.told_movements().filter(|movement| movement.route().1 == Some(owner));
        let alike =
            arrivals.filter_map(|movement| Some((movement, &movement.to.as_ref()?.description)));
        let alike = alike.filter(|(_, description)| description.item == stack.item.id);
        let Some((movement, _)) = alike.min_by_key(|(_, description)| *description.name != title)
        else {
            continue;
        };
        let is_on_it = |other: &&Movement| {
            let host = other.latest_state().and_then(|state| state.description.etched_on.as_ref());
            host == Some(&stack.item.id)
                && other.route() == movement.route()
                && stack.runes().next().is_some()
        };
        let movements = [movement]
            .into_iter()
            .chain(entry.movements.iter().filter(is_on_it))
            .cloned()
            .collect();
        let mut step =
            Entry { movements, lent: Vec::new(), repaid: Vec::new(), level: None, ..entry.clone() };
        let giver = movement.route().0;
        // The entry's amounts cover other things too, and would be mistaken for this one's.
        if entry.mentions().len() > 1 || entry.kind == EntryKind::Shared {
            step.changes.clear();
            step.kind = if giver.is_some() { EntryKind::Gave } else { step.kind };
        }
        entries.push(if step.kind == EntryKind::Bought { entry.clone() } else { step });
        match giver {
            Some(giver) => owner = giver,
            None => break,
        }
    }
    entries.reverse();
    entries
}
