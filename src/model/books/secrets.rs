//! The ledger as players may see it. Each entry keeps what they saw beside what was so.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use super::Worth;
use super::passage::guise;
use crate::model::ledger::{Account, Change, Entry, EntryKind, Guise, Name, Sums, Thing};
use crate::model::party::{Ahead, Assets, Holder, Holdings, Owner, Party, Possession};
use crate::model::units::Money;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    GameMaster,
    /// No hidden places, no notes, and unidentified things as they appear.
    Players,
}

impl Audience {
    pub fn assets(self, holdings: Holdings) -> Assets {
        if self == Self::Players { holdings.seen } else { holdings.all }
    }

    pub fn ahead(self, ahead: Ahead) -> Money {
        if self == Self::Players { ahead.seen } else { ahead.all }
    }

    /// `None` if there is nothing in it for them.
    pub fn entry(self, entry: &Entry) -> Option<Cow<'_, Entry>> {
        if self == Self::GameMaster {
            return Some(Cow::Borrowed(entry));
        }
        let seen = |change: &Change| Change { all: change.seen, ..change.clone() };
        let mut entry = Entry {
            changes: entry.changes.iter().map(seen).filter(|own| !own.is_nothing()).collect(),
            things: masked(&entry.things),
            note: String::new(),
            ..entry.clone()
        };
        entry.lent.iter_mut().chain(&mut entry.repaid).for_each(|debt| debt.note.clear());
        if entry.things.is_empty() {
            entry.at = None;
            if entry.kind.is_about_things() && entry.days == 0 && entry.debts().next().is_none() {
                entry.kind = EntryKind::Corrected;
            }
        }
        (entry.kind == EntryKind::Opening || !entry.is_nothing()).then_some(Cow::Owned(entry))
    }
}

/// In an order, and in groups, that tell nothing of what the unidentified ones are.
fn masked(things: &[Thing]) -> Vec<Thing> {
    let mut open: Vec<Thing> =
        things.iter().filter(|own| own.guise == Guise::Open).cloned().collect();
    let mut disguised = BTreeMap::new();
    for thing in things.iter().filter(|thing| thing.from != thing.to) {
        if let Guise::As(name) = &thing.guise {
            *disguised.entry((name, &thing.from, &thing.to)).or_insert(0u64) += thing.qty.max(1);
        }
    }
    open.extend(disguised.into_iter().map(|((name, from, to), qty)| {
        let (name, from, to) = (name.clone(), from.clone(), to.clone());
        let (uses, value) = (0, Money::ZERO);
        Thing { item: "".into(), name, qty, uses, value, from, to, guise: Guise::Open }
    }));
    open
}

/// A hoard is often typed in first and hidden afterwards. This takes what is now a secret out of the
/// players' side of the entries that told of it, and leaves the game master's side as it is.
pub(super) fn veil(party: &mut Party, worth: &Worth) {
    if !party.ledger.is_empty() {
        for place in party.holders.clone().iter().filter(|holder| holder.is_hidden()) {
            veil_place(party, place, worth);
        }
        veil_things(party);
    }
}

/// Goes back only as far as accounts for what went out of sight: the place may have been used before.
fn veil_place(party: &mut Party, place: &Holder, worth: &Worth) {
    let at = Some(Name::new(&place.name));
    let items: HashSet<&str> = place.stacks().map(|stack| &*stack.item.id).collect();
    let is_there = |thing: &Thing| {
        items.contains(&*thing.item) || (thing.is_money() && place.money() > Money::ZERO)
    };
    let tells =
        |entry: &Entry| entry.at == at && entry.things.iter().any(|own| own.guise != Guise::Hidden);
    let there = party.ledger.entries().enumerate().filter(|(_, entry)| tells(entry));
    for index in there.map(|(index, _)| index).rev().collect::<Vec<_>>() {
        let posted = party.ledger.totals().find(|total| total.who == Account::Loot);
        let has_vanished = posted.map_or(0, |total| total.seen.worth)
            > worth.get(Owner::Loot).seen.value.rounded_down().signed();
        let is_meant = |entry: &Entry| {
            (has_vanished || entry.kind == EntryKind::Left) && entry.things.iter().any(is_there)
        };
        if !party.ledger.get(index).is_some_and(is_meant) {
            return;
        }
        party.ledger.revise(index, |entry| {
            entry.things.iter_mut().for_each(|thing| thing.guise = Guise::Hidden);
            let loot = entry.changes.iter_mut().filter(|change| change.who == Account::Loot);
            loot.for_each(|change| change.seen = Sums::ZERO);
        });
    }
}

/// For each owner's item: how many units the entries tell of that have become a secret, and its guise.
type Told = BTreeMap<(String, Account), (i128, Guise)>;

/// The units that the ledger openly gives an owner, beyond those that they openly have.
fn told_too_much(party: &Party) -> Told {
    let (mut secrets, mut open) = (Told::new(), Vec::new());
    for holder in party.holders() {
        Possession::visit_all(holder, |own| match guise(own, holder) {
            _ if own.stack.item.coin.is_some() => {}
            Guise::Open if holder.counts(own.tag) => open.push(own),
            Guise::Open => {}
            guise => {
                let key = (own.stack.item.id.to_string(), party.account(party.owner(own.tag)));
                secrets.entry(key).or_insert((0, guise)).0 += i128::from(own.units);
            }
        });
    }
    let items: HashSet<String> = secrets.keys().map(|(item, _)| item.clone()).collect();
    let mut told: BTreeMap<(&str, Account), i128> = BTreeMap::new();
    for own in open.into_iter().filter(|own| items.contains(&*own.stack.item.id)) {
        let owner = party.account(party.owner(own.tag));
        *told.entry((&own.stack.item.id, owner)).or_default() -= i128::from(own.units);
    }
    let entries = party.ledger.entries().take(if items.is_empty() { 0 } else { usize::MAX });
    let things = entries.flat_map(|entry| &entry.things);
    for thing in things.filter(|thing| thing.guise == Guise::Open && items.contains(&*thing.item)) {
        let giver = thing.from.iter().filter(|_| thing.from != thing.to).map(|from| (from, -1));
        for (owner, sign) in giver.chain(thing.to.iter().map(|to| (to, 1))) {
            *told.entry((&thing.item, owner.clone())).or_default() += sign * i128::from(thing.qty);
        }
    }
    secrets.retain(|(item, owner), (units, _)| {
        *units = told.get(&(item, owner.clone())).map_or(0, |&told| told.min(*units));
        *units > 0
    });
    secrets
}

/// Follows each such thing back from owner to owner.
fn veil_things(party: &mut Party) {
    let mut wanted = told_too_much(party);
    let key = |thing: &Thing| {
        Some((thing.item.to_string(), thing.to.clone().filter(|_| thing.guise == Guise::Open)?))
    };
    for index in (0..party.ledger.len()).rev() {
        let is_wanted = |thing: &Thing| key(thing).is_some_and(|key| wanted.contains_key(&key));
        if wanted.is_empty() {
            return;
        } else if !party.ledger.get(index).is_some_and(|entry| entry.things.iter().any(is_wanted)) {
            continue;
        }
        party.ledger.revise(index, |Entry { things, changes, .. }| {
            for thing in things {
                let Some((key, (units, guise))) =
                    key(thing).and_then(|key| wanted.remove_entry(&key))
                else {
                    continue;
                };
                let (qty, giver) =
                    (i128::from(thing.qty), thing.from.clone().filter(|from| *from != key.1));
                for change in changes.iter_mut() {
                    let sign = i128::from(Some(&change.who) == giver.as_ref())
                        - i128::from(change.who == key.1);
                    change.seen.worth += sign * thing.value.signed();
                }
                if let Some(giver) = giver {
                    wanted.entry((key.0.clone(), giver)).or_insert((0, guise.clone())).0 +=
                        units.min(qty);
                }
                wanted.extend((units > qty).then(|| (key, (units - qty, guise.clone()))));
                thing.guise = guise;
            }
        });
    }
}
