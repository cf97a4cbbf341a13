//! Writing the ledger entry for an edit.

use std::sync::Arc;

use jiff::Timestamp;

use crate::model::events::{Event, Journey, Payment, Stage};
use crate::model::identity::Owner;
use crate::model::ledger::{Appearance, Description, Entry, EntryKind, Movement, UnitState};
use crate::model::load::Loads;
use crate::model::party::{Party, Property};
use crate::model::tracing::{UnitCounts, changed_holders};
use crate::model::units::{Level, Value};
use crate::model::worth::Worth;

/// An empty entry. It has the party's level if the ledger does not know that level yet.
pub(super) fn blank_entry(kind: EntryKind, time: Timestamp, party: &Party) -> Entry {
    let level = party.level().filter(|&level| Some(level) != party.ledger.level());
    let time = Timestamp::from_second(time.as_second()).unwrap_or(time);
    Entry { time, night: party.ledger.night_at(time), kind, level, ..Entry::default() }
}

/// Writes in the ledger of `after` the entry for the edit that led from `before`, if it changed
/// what anyone owns, owes or is ahead. An edit that only moved loot or renamed something gets a
/// silent line, and an import may get several entries.
pub fn post(before: &Party, after: &mut Party, loads: &Loads, events: &[Event], time: Timestamp) {
    let mut staged = None;
    for event in events {
        let Event::Imported { stages, .. } = event else { continue };
        for Stage { holders, events } in stages {
            let mut party = Party { holders: holders.clone(), ..after.clone() };
            let its_loads = loads.updated_for(&party);
            post_one(staged.as_ref().unwrap_or(before), &mut party, &its_loads, events, time);
            after.ledger = party.ledger.clone();
            staged = Some(party);
        }
    }
    post_one(staged.as_ref().unwrap_or(before), after, loads, events, time);
    forget_unmentioned(before, after);
}

fn post_one(before: &Party, after: &mut Party, loads: &Loads, events: &[Event], time: Timestamp) {
    let was_open = |id| before.holder(id).is_some_and(|place| !place.is_hidden());
    let hidden = changed_holders(after, before).into_iter().filter(|place| place.is_hidden());
    let mut entry = Entry {
        movements: UnitCounts::between(before, after).into_movements(true),
        changes: Worth::of(after, loads).unposted(after),
        places_hidden: hidden.map(|place| place.id).filter(|&id| was_open(id)).collect(),
        ..blank_entry(EntryKind::Corrected, time, after)
    };
    entry.places_hidden.retain(|&id| {
        !entry.movements.is_empty() || after.ledger.lines().any(|line| line.has_holder(id))
    });
    match events.iter().filter_map(|event| record_event(event, &mut entry, after)).last() {
        Some(kind) => {
            entry.kind = kind;
            if kind.tells_an_amount() {
                split_coin_movements(&mut entry.movements);
            }
        }
        None => {
            let joined = after
                .members()
                .filter(|member| before.holder(member.id).is_none() && !member.stacks.is_empty());
            entry.by = joined.map(|member| Owner::Member(member.id)).collect();
            entry.kind = classify(&entry, after.ledger.level());
        }
    }
    if entry.amount.is_some()
        && entry.by.iter().eq(entry.changes.iter().map(|change| &change.owner))
    {
        entry.by.clear();
    }
    append_entry(after, entry);
}

/// Adds the entry to the ledger. It becomes a silent line if it has no news, and is dropped if it
/// is empty.
pub(super) fn append_entry(party: &mut Party, mut entry: Entry) {
    if !entry.is_news() {
        let Entry { time, night, movements, places_hidden, .. } = entry;
        entry = Entry {
            time,
            night,
            movements,
            places_hidden,
            kind: EntryKind::Moved,
            ..Entry::default()
        };
        if entry.movements.is_empty() && entry.places_hidden.is_empty() {
            return;
        }
    }
    entry.account_for_changes(&Appearance::Unseen, party.game);
    party.ledger.push_or_join(entry);
}

/// Forgets the names of deleted holders that the ledger does not mention.
fn forget_unmentioned(before: &Party, after: &mut Party) {
    if !Arc::ptr_eq(&before.departed, &after.departed) {
        let is_mentioned = |id| {
            before.departed.contains_key(&id)
                || after.ledger.lines().any(|line| line.has_holder(id))
        };
        Arc::make_mut(&mut after.departed).retain(|&id, _| is_mentioned(id));
    }
}

/// Splits coins that went from one owner to another into coins leaving and coins arriving. With
/// several payers, recording whose coins went to whom would only fill the file.
fn split_coin_movements(movements: &mut Vec<Movement>) {
    let changes_hands = |movement: &mut Movement| {
        movement.is_money() && matches!(movement.route(), (Some(from), Some(to)) if from != to)
    };
    for Movement { qty, from, to, .. } in
        movements.extract_if(.., changes_hands).collect::<Vec<_>>()
    {
        for part in [Movement::new(qty, from, None), Movement::new(qty, None, to)] {
            match movements
                .iter_mut()
                .find(|movement| (&movement.from, &movement.to) == (&part.from, &part.to))
            {
                Some(movement) => movement.qty += qty,
                None => movements.push(part),
            }
        }
    }
}

/// The movement that names a mount or a vehicle with no Price, which no count of the gear has.
fn priceless_holder(name: &str, property: Property, count: i128) -> Option<Movement> {
    let state = UnitState::carried(Description::named(name), Owner::Party);
    (property.value() == Value::ZERO).then(|| Movement::arriving(count, state))
}

/// Adds to the entry what only the event knows. Returns the entry's kind, if the event decides
/// that.
#[deny(clippy::wildcard_enum_match_arm, reason = "a new event about money must not be ignored")]
fn record_event(event: &Event, entry: &mut Entry, party: &Party) -> Option<EntryKind> {
    let mut traded = |payments: &[Payment], kind| {
        for payment in payments {
            entry.by.extend((!entry.by.contains(&payment.owner)).then_some(payment.owner));
            *entry.amount.get_or_insert_default() += payment.amount;
        }
        Some(kind)
    };
    match event {
        Event::Bought { payments, holders, .. } => {
            traded(payments, EntryKind::Bought);
            for holder in holders.iter().filter_map(|&id| party.holder(id)) {
                entry.movements.extend(priceless_holder(&holder.name, holder.property, 1));
            }
            Some(EntryKind::Bought)
        }
        Event::Sold { payments, .. } => traded(payments, EntryKind::Sold),
        Event::HolderSold { name, property, payment } => {
            traded(&[*payment], EntryKind::Sold);
            entry.movements.extend(priceless_holder(name, *property, -1));
            Some(EntryKind::Sold)
        }
        Event::Paid(payments) => traded(payments, EntryKind::Paid),
        Event::Received(payment) => traded(&[*payment], EntryKind::Received),
        Event::Split { from: Payment { owner: Owner::Member(_), .. }, .. }
        | Event::MoneyGiven { .. } => Some(EntryKind::Gave),
        Event::Split { .. } => Some(EntryKind::Shared),
        Event::SharedOut(result) => {
            entry.amount = result.sold.map(|(_, proceeds)| proceeds);
            entry.repaid.clone_from(&result.repaid);
            Some(EntryKind::Shared)
        }
        Event::Claimed { was_loot: true, .. } => Some(EntryKind::Claimed),
        Event::Recounted(recount) => {
            recount.note_in(&mut entry.movements);
            None
        }
        Event::Lent(debt) => {
            entry.lent.push(debt.clone());
            entry.note.clone_from(&debt.note);
            Some(EntryKind::Lent)
        }
        Event::Repaid(debt) => {
            entry.repaid.push(debt.clone());
            Some(EntryKind::Repaid)
        }
        Event::Forgave(debt) => {
            entry.repaid.push(debt.clone());
            Some(EntryKind::Gave)
        }
        Event::DebtPassed { old, new } => {
            entry.repaid.push(old.clone());
            entry.lent.push(new.clone());
            Some(EntryKind::Gave)
        }
        Event::Corrected { of, .. } => {
            entry.corrects = Some(*of);
            Some(EntryKind::Corrected)
        }
        Event::PurseSet(..) | Event::HolderRepriced => Some(EntryKind::Corrected),
        Event::RunestoneUsed => Some(EntryKind::Used),
        Event::Downtime(downtime) => {
            entry.downtime = Some(*downtime);
            None
        }
        Event::Used
            if entry
                .movements
                .iter()
                .all(|movement| !movement.is_told() || movement.to.is_none()) =>
        {
            Some(EntryKind::Used)
        }
        Event::Spent { spent: spent_uses, .. } => {
            spent_uses.iter().for_each(|spent| spent.note_in(&mut entry.movements));
            Some(EntryKind::Used)
        }
        Event::Travelled(Journey { days, miles, spent: spent_uses, .. }) => {
            entry.days = *days;
            entry.miles = miles.rounded();
            spent_uses.iter().for_each(|spent| spent.note_in(&mut entry.movements));
            Some(EntryKind::Used)
        }
        Event::SentFromPhone(member) => {
            entry.phone = Some(*member);
            None
        }
        Event::Noted(note) => {
            entry.note.clone_from(note);
            None
        }
        // The gear shows all that these did, so `classify` decides the entry's kind.
        Event::Added { .. }
        | Event::Removed(..)
        | Event::QuantitySet { .. }
        | Event::Used
        | Event::StacksChanged(..)
        | Event::Pinned { .. }
        | Event::Kept { .. }
        | Event::Wanted { .. }
        | Event::StacksHidden { .. }
        | Event::PlaceHidden { .. }
        | Event::DrewFromAfar { .. }
        | Event::Levelled
        | Event::Invested { .. }
        | Event::Identified(..)
        | Event::Disguised(..)
        | Event::Reloaded { .. }
        | Event::Recharged(..)
        | Event::Morning { .. }
        | Event::Expired(..)
        | Event::RanDown(..)
        | Event::Blocked { .. }
        | Event::Repaired { .. }
        | Event::Overcharged { .. }
        | Event::RuneDisplaced { .. }
        | Event::UpbsCashed(..)
        | Event::Provisioned { .. }
        | Event::Moved { .. }
        | Event::Attached { .. }
        | Event::Dropped(..)
        | Event::GaveBack { .. }
        | Event::Handled { .. }
        | Event::SwitchedHands { .. }
        | Event::HandSetChanged { .. }
        | Event::Packed { .. }
        | Event::Claimed { was_loot: false, .. }
        | Event::CoinsExchanged { .. }
        | Event::Annotated
        | Event::NamedNight(..)
        | Event::HolderAdded(..)
        | Event::HolderChanged(..)
        | Event::WentAway(..)
        | Event::CameBack(..)
        | Event::HolderDeleted(..)
        | Event::Inherited { .. }
        | Event::Borne { .. }
        | Event::Hitched { .. }
        | Event::ItemDefined(..)
        | Event::ItemRemoved { .. }
        | Event::Configured
        | Event::SheetsRemembered(..)
        | Event::Replaced(..)
        | Event::Imported { .. } => None,
    }
}

/// Works out an entry's kind from who joined and where things went. `level` is the party's level
/// before the entry.
pub(in crate::model) fn classify(entry: &Entry, level: Option<Level>) -> EntryKind {
    const LOOT: Option<Owner> = Some(Owner::Loot);
    let routes =
        || entry.movements.iter().filter(|movement| movement.is_told()).map(Movement::route);
    if !entry.by.is_empty() {
        // What new members and their animals bring is not treasure.
        return if routes().any(|(_, to)| to == LOOT) {
            EntryKind::Found
        } else {
            EntryKind::Opening
        };
    }
    match () {
        () if entry.level > level => EntryKind::Levelled,
        () if routes().all(|(from, to)| from == to) => EntryKind::Corrected,
        () if routes().all(|(from, _)| from.is_none()) => EntryKind::Found,
        () if routes().all(|(from, to)| from == LOOT && to.is_none()) => EntryKind::Left,
        () if routes().all(|(_, to)| to.is_none()) => EntryKind::Lost,
        () if routes().all(|(from, to)| from == LOOT && to.is_some()) => EntryKind::Claimed,
        () if routes().all(|(from, _)| from.is_some()) => EntryKind::Gave,
        () => EntryKind::Corrected,
    }
}
