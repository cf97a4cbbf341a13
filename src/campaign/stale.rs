//! Whether an edit that was meant for an earlier state of the party still means the same.
//!
//! It does if nothing that it would change, then or now, has been changed in between. That is found by
//! comparing parties, so it holds for every kind of edit.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::model::{Edit, Holder, HolderId, Loads, Located, Outcome, Party, Stack, StackId};

/// A part of a party that can change independently of the rest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PartyPart {
    Stack(StackId),
    /// A holder, apart from its gear.
    Holder(HolderId),
    Settings,
    Debts,
    /// The nights' names, and the entries that both ledgers have.
    OldEntries,
}

/// Whether the edit, which was asked for in `seen`, means the same in `now`. `outcome` is its
/// result in `now`, if it succeeds there.
pub fn means_the_same(edit: &Edit, seen: &Party, now: &Party, outcome: Option<&Outcome>) -> bool {
    let Ok(meant) = seen.apply(&Loads::of(seen), edit) else {
        // An edit that would have been refused then is not made now just because it has become
        // possible.
        return outcome.is_none();
    };
    let mut touched = changed_parts(seen, &meant.party);
    touched.extend(outcome.into_iter().flat_map(|outcome| changed_parts(now, &outcome.party)));
    touched.extend(depends_on(edit));
    !depends_on_whole_party(edit) && touched.is_disjoint(&changed_parts(seen, now))
}

/// An import was compared with the whole party, so any change makes it stale. The same goes for
/// replacing the party.
fn depends_on_whole_party(edit: &Edit) -> bool {
    edit.steps().into_iter().any(|step| matches!(step, Edit::Replace(..) | Edit::Import { .. }))
}

/// A part that the edit relies on without changing it. A correction names an entry by its index in
/// the ledger.
fn depends_on(edit: &Edit) -> Option<PartyPart> {
    edit.steps()
        .into_iter()
        .any(|step| matches!(step, Edit::Correct { .. }))
        .then_some(PartyPart::OldEntries)
}

fn changed_parts(before: &Party, after: &Party) -> HashSet<PartyPart> {
    let mut parts = HashSet::new();
    let [old, new] = [(before, after), (after, before)].map(|(party, other)| {
        let differs =
            |holder: &&Arc<Holder>| !other.holders.iter().any(|same| Arc::ptr_eq(holder, same));
        party.holders.iter().filter(differs).map(|holder| &**holder).collect::<Vec<_>>()
    });
    let facts = |holder: &Holder| {
        let Holder { id, name, kind, away, property, note, sheet, stacks: _, comments: _ } = holder;
        (*id, (name.clone(), kind.clone(), *away, *property, note.clone(), sheet.clone()))
    };
    parts.extend(
        differing([&old, &new].map(|holders| holders.iter().map(|holder| facts(holder)).collect()))
            .map(PartyPart::Holder),
    );
    let placed = |located: Located<'_>| {
        // A want changes no edit's meaning.
        let alone = Stack {
            wanted_by: Vec::new(),
            attached: Vec::new(),
            contents: Vec::new(),
            ..located.stack.clone()
        };
        (alone.id, (located.holder.id, located.ancestors.last().map(|host| host.id), alone))
    };
    parts.extend(
        differing([&old, &new].map(|holders| {
            holders.iter().flat_map(|holder| Located::all(holder)).map(placed).collect()
        }))
        .map(PartyPart::Stack),
    );

    let settings = |party: &Party| {
        let Party {
            name,
            rules,
            needs,
            note,
            page,
            own_items,
            // These are other parts, or are never changed by an edit.
            holders: _,
            debts: _,
            ledger: _,
            departed: _,
            game: _,
            comments: _,
        } = party;
        (name.clone(), *rules, needs.clone(), note.clone(), page.clone(), own_items.clone())
    };
    let has_same_entries = before.ledger.night_names() == after.ledger.night_names()
        && before
            .ledger
            .entries()
            .zip(after.ledger.entries())
            .all(|(a, b)| (a.kind, a.night, &a.note) == (b.kind, b.night, &b.note));
    parts.extend((settings(before) != settings(after)).then_some(PartyPart::Settings));
    parts.extend((before.debts != after.debts).then_some(PartyPart::Debts));
    parts.extend((!has_same_entries).then_some(PartyPart::OldEntries));
    parts
}

/// The keys that only one of the two has, or that they have different values for.
fn differing<K: Copy + Eq + std::hash::Hash, V: PartialEq>(
    [old, new]: [HashMap<K, V>; 2],
) -> impl Iterator<Item = K> {
    let keys = old.keys().chain(new.keys()).copied();
    keys.filter(|key| old.get(key) != new.get(key)).collect::<Vec<_>>().into_iter()
}
