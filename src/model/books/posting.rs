//! Writing an edit's entry, and making up for what changed behind the ledger's back.

use jiff::Timestamp;

use super::passage::{changed, passages};
use super::secrets::veil;
use super::{Event, Expense, Journey, Origin, Payment, Worth};
use crate::model::ledger::{Account, Entry, EntryKind, Guise, Ledger, Name, Thing};
use crate::model::load::Loads;
use crate::model::party::{Holder, Owner, Party};
use crate::model::units::Money;

fn blank(kind: EntryKind, time: Timestamp, party: &Party) -> Entry {
    let level = party.level().filter(|&level| Some(level) != party.ledger.level());
    // To the second, and never before the last: a clock may be wrong.
    let time = Timestamp::from_second(time.as_second()).unwrap_or(time);
    let time = party.ledger.last().map_or(time, |last| time.max(last.time));
    Entry { time, night: party.ledger.night_at(time), kind, level, ..Entry::default() }
}

fn has_levelled(party: &Party) -> bool {
    party.level() > party.ledger.level()
}

/// Opens the books of a party that has none, and corrects those that do not add up to its gear.
pub fn reconcile(party: &mut Party, loads: &Loads, time: Timestamp) {
    let worth = Worth::of(party, loads);
    veil(party, &worth);
    let changes = worth.unposted(party);
    if party.ledger.is_empty() {
        return party.ledger.push(Entry { changes, ..blank(EntryKind::Opening, time, party) });
    }
    if !changes.is_empty() {
        let entry = blank(EntryKind::Corrected, time, party);
        party.ledger.push(Entry { changes, level: None, ..entry });
    }
    let kind = if has_levelled(party) { EntryKind::Levelled } else { EntryKind::Corrected };
    let entry = blank(kind, time, party);
    if entry.level.is_some() {
        party.ledger.push(entry);
    }
}

/// Enters in `after` the edit that led to it, if that changed what anyone owns, owes or has had.
pub fn post(before: &Party, after: &mut Party, loads: &Loads, events: &[Event], time: Timestamp) {
    // Any other party from outside brings its own ledger.
    let is_whole = |origin: &Origin| !matches!(origin, Origin::Import(_));
    if events.iter().any(|event| matches!(event, Event::Replaced(origin) if is_whole(origin))) {
        return reconcile(after, loads, time);
    }
    let (worth, mut things) = (Worth::of(after, loads), passages(before, after));
    let hides = changed(after, before).into_iter().any(Holder::is_hidden);
    if hides || things.iter().any(|thing| thing.guise != Guise::Open) {
        veil(after, &worth);
    }
    things = spent(events).unwrap_or(things);
    things.retain(|thing| thing.from.is_some() || thing.to.is_some());
    let changes = worth.unposted(after);
    let mut entry = Entry { things, changes, ..blank(EntryKind::Corrected, time, after) };
    entry.kind = match events.iter().filter_map(|event| take_in(event, &mut entry, after)).last() {
        Some(kind) => {
            // The amount says it better.
            let is_traded = !matches!(kind, EntryKind::Claimed | EntryKind::Gave | EntryKind::Used);
            entry.things.retain(|thing| !(is_traded && thing.is_money()));
            kind
        }
        None => classify(&mut entry, before, after),
    };
    if matches!(entry.kind, EntryKind::Found | EntryKind::Left) {
        entry.at = place(before, after);
    }
    if entry.is_nothing() {
        return;
    }
    let is_trade = entry.amount.is_some();
    if is_trade && entry.by.iter().eq(entry.changes.iter().map(|change| &change.who)) {
        entry.by.clear();
    }
    enter(&mut after.ledger, entry);
}

/// What an edit used, if that is what it did.
fn spent(events: &[Event]) -> Option<Vec<Thing>> {
    let mut all = None;
    for event in events {
        if let Event::Spent { expenses, .. } | Event::Travelled(Journey { expenses, .. }) = event {
            let all = all.get_or_insert_default();
            expenses.iter().for_each(|expense| expense.clone().add_to(all));
        }
    }
    Some(all?.iter().map(Expense::thing).collect())
}

/// Notes in the entry what only the event knows, and gives the kind if the event decides that.
fn take_in(event: &Event, entry: &mut Entry, party: &Party) -> Option<EntryKind> {
    let mut traded = |payments: &[Payment], kind| {
        for payment in payments {
            let account = party.account(payment.owner);
            entry.by.extend((!entry.by.contains(&account)).then_some(account));
            *entry.amount.get_or_insert_default() += payment.amount;
        }
        Some(kind)
    };
    match event {
        Event::Bought { payments, holders, .. } => {
            traded(payments, EntryKind::Bought);
            entry.things.extend(holders.iter().map(|&id| Thing {
                item: "".into(),
                name: party.name_of(id).into(),
                qty: 1,
                uses: 0,
                value: Money::ZERO,
                from: None,
                to: Some(Account::Party),
                guise: Guise::Open,
            }));
            Some(EntryKind::Bought)
        }
        Event::Sold { payments, .. } => traded(payments, EntryKind::Sold),
        Event::Paid(payments) => traded(payments, EntryKind::Paid),
        Event::Received(payment) => traded(&[*payment], EntryKind::Received),
        Event::Split { from: Payment { owner: Owner::Member(_), .. }, .. }
        | Event::Handed { .. } => Some(EntryKind::Gave),
        Event::Split { .. } => Some(EntryKind::Shared),
        Event::SharedOut(dealt) => {
            entry.amount = dealt.sold.map(|(_, proceeds)| proceeds);
            entry.repaid.clone_from(&dealt.repaid);
            Some(EntryKind::Shared)
        }
        Event::Claimed { was_loot: true, .. } => Some(EntryKind::Claimed),
        Event::Lent(debt) => {
            entry.lent.push(debt.clone());
            entry.note.clone_from(&debt.note);
            Some(EntryKind::Lent)
        }
        Event::Repaid(debt) | Event::Forgave(debt) => {
            entry.repaid.push(debt.clone());
            Some(if matches!(event, Event::Repaid(_)) {
                EntryKind::Repaid
            } else {
                EntryKind::Gave
            })
        }
        Event::Corrected { of, .. } => {
            entry.corrects = Some(*of);
            Some(EntryKind::Corrected)
        }
        Event::Used if entry.things.iter().all(|thing| thing.to.is_none()) => Some(EntryKind::Used),
        Event::Spent { .. } => Some(EntryKind::Used),
        Event::Travelled(journey) => {
            (entry.days, entry.miles) = (journey.days, journey.miles.rounded());
            Some(EntryKind::Used)
        }
        Event::Noted(note) => {
            entry.note.clone_from(note);
            None
        }
        _ => None,
    }
}

/// The kind of an entry that is known only by where things went.
fn classify(entry: &mut Entry, before: &Party, after: &Party) -> EntryKind {
    let is_new = |id| before.holder(id).is_none();
    let joined = after.members().filter(|member| is_new(member.id) && !member.items.is_empty());
    entry.by = joined.map(|member| after.account(Owner::Member(member.id))).collect();
    if !entry.by.is_empty() {
        // What they and their animals bring is not treasure.
        entry.things.retain(|thing| thing.to == Some(Account::Loot));
        return if entry.things.is_empty() { EntryKind::Opening } else { EntryKind::Found };
    }
    let all = |holds: fn(&Thing) -> bool| entry.things.iter().all(holds);
    match () {
        () if has_levelled(after) => EntryKind::Levelled,
        () if all(|thing| thing.from == thing.to) => EntryKind::Corrected,
        () if all(|thing| thing.from.is_none()) => EntryKind::Found,
        () if all(|thing| thing.to.is_none() && thing.from == Some(Account::Loot)) => {
            EntryKind::Left
        }
        () if all(|thing| thing.to.is_none()) => EntryKind::Lost,
        () if all(|thing| thing.to.is_some() && thing.from == Some(Account::Loot)) => {
            EntryKind::Claimed
        }
        () if all(|thing| thing.from.is_some()) => EntryKind::Gave,
        () => EntryKind::Corrected,
    }
}

/// The place, if it is the only holder that changed.
fn place(before: &Party, after: &Party) -> Option<Name> {
    let mut holders = [changed(after, before), changed(before, after)].concat();
    holders.dedup_by_key(|holder| holder.id);
    let [holder] = holders[..] else { return None };
    holder.is_place().then(|| Name::new(&holder.name))
}

/// Adds the entry, or joins it to the last where the two are one.
fn enter(ledger: &mut Ledger, mut entry: Entry) {
    let Some(last) = ledger.last() else { return ledger.push(entry) };
    let is_first = ledger.len() == 1 && last.changes.is_empty() && last.note.is_empty();
    let is_same_use = match (&last.things[..], &entry.things[..]) {
        ([old], [new]) => {
            (last.kind, last.night, &last.note) == (EntryKind::Used, entry.night, &entry.note)
                && (last.days, entry.days) == (0, 0)
                && old.is_alike(new)
                && last
                    .changes
                    .iter()
                    .chain(&entry.changes)
                    .all(|own| Some(&own.who) == new.from.as_ref())
        }
        _ => false,
    };
    match entry.kind {
        EntryKind::Opening if is_first && last.kind == EntryKind::Opening => {
            (entry.night, entry.level) = (last.night, entry.level.or(last.level));
        }
        EntryKind::Used if is_same_use => {
            entry.things[0].absorb(&last.things[0]);
            let mut sums = Default::default();
            last.changes.iter().chain(&entry.changes).for_each(|own| own.clone().add_to(&mut sums));
            entry.changes = sums.into_values().collect();
        }
        _ => return ledger.push(entry),
    }
    ledger.replace_last(entry);
}
