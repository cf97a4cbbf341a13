//! A thing's story: how it came to the party, and who has had it.

use crate::model::ledger::{Entry, EntryKind, Thing};
use crate::model::party::{Found, Party};

/// The entries that brought the stack to its owner, the oldest first, each cut down to this thing.
///
/// One dagger is like another, so from each owner it follows the last such thing that they got.
pub fn history(found: &Found<'_>, party: &Party) -> Vec<Entry> {
    let (stack, title) = (found.stack, found.stack.title());
    let (mut owner, mut entries) = (party.owner(found.tag()), Vec::new());
    for entry in party.ledger.entries().rev().filter(|_| stack.item.coin.is_none()) {
        let arrivals = entry.told_things().filter(|thing| thing.route().1 == Some(owner));
        let alike = arrivals.filter_map(|thing| Some((thing, &thing.to.as_ref()?.is)));
        let alike = alike.filter(|(_, is)| is.item == stack.item.id);
        let Some((thing, _)) = alike.min_by_key(|(_, is)| *is.name != title) else { continue };
        let is_on_it = |other: &&Thing| {
            let host = other.latest().and_then(|state| state.is.etched_on.as_ref());
            host == Some(&stack.item.id)
                && other.route() == thing.route()
                && stack.runes().next().is_some()
        };
        let things =
            [thing].into_iter().chain(entry.things.iter().filter(is_on_it)).cloned().collect();
        let mut step =
            Entry { things, lent: Vec::new(), repaid: Vec::new(), level: None, ..entry.clone() };
        let giver = thing.route().0;
        // What it says of the others would be taken for this one's.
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
