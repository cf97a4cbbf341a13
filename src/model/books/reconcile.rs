//! Opening the books, and making up for what has changed behind the ledger's back.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;

use super::Worth;
use super::claims::{recount, state_of};
use super::posting::{blank, write};
use super::stock::Stock;
use crate::model::ledger::{
    Change, Effect, Entry, EntryKind, HolderId, Look, Owner, Reach, State, Sums, Thing,
};
use crate::model::load::Loads;
use crate::model::party::{Found, Party};
use crate::model::units::Value;

/// Opens the books of a party that has none, and corrects those that do not add up to its gear.
///
/// Returns the difference that was made up, for each owner who had one. It may change how far members
/// are ahead, which the loads do not depend on.
pub fn reconcile(party: &mut Party, loads: &Loads, time: Timestamp) -> Vec<Change> {
    let worth = Worth::of(party, loads);
    let difference = worth.unposted(party);
    if party.ledger.needs_count() {
        count(party, time);
    }
    let mut things = Stock::of_gear(party).less_recorded(&party.ledger).into_things(false);
    settle_claims(party, &mut things);
    let changes = worth.unposted(party);
    if party.ledger.is_empty() {
        let mut opening = Entry { things, changes, ..blank(EntryKind::Opening, time, party) };
        opening.account_for_changes(&Look::Unseen, party.game);
        party.ledger.push(opening);
        return Vec::new();
    }
    let places = things.iter().filter_map(|thing| thing.to.as_ref()?.place);
    let mut hid: Vec<HolderId> =
        places.filter(|&id| party.holder(id).is_some_and(|place| place.is_hidden())).collect();
    hid.sort_unstable();
    hid.dedup();
    write(
        party,
        Entry { things, changes, hid, level: None, ..blank(EntryKind::Corrected, time, party) },
    );
    let has_levelled = party.level() > party.ledger.level();
    write(
        party,
        blank(if has_levelled { EntryKind::Levelled } else { EntryKind::Corrected }, time, party),
    );
    difference
}

/// Settles the claims on things that were identified or disguised in the file.
fn settle_claims(party: &mut Party, things: &mut [Thing]) {
    let has_new_look = |thing: &&Thing| {
        thing.from.as_ref().zip(thing.to.as_ref()).is_some_and(|(from, to)| from.look != to.look)
    };
    let changed: Vec<&Thing> = things.iter().filter(has_new_look).collect();
    if changed.is_empty() {
        return;
    }
    let was = |found: Found<'_>| {
        let state = state_of(&found, party);
        Some((found.stack.id, changed.iter().find(|thing| thing.to == state)?.from.clone()?))
    };
    let stacks: Vec<_> = party.holders().flat_map(Found::all).filter_map(was).collect();
    for (id, was) in stacks {
        recount(party, id, &was).into_iter().for_each(|recount| recount.note_in(things));
    }
}

/// Writes down all that the party has, after entries that did not list their things, so that things can
/// be followed from here on.
///
/// The file may have been edited by hand since those entries. What seems to have been made a secret
/// since is counted as the ledger last knew it, and becomes one in the entry that follows.
fn count(party: &mut Party, time: Timestamp) {
    let counts = Stock::of_gear(party).into_counts().into_iter();
    let mut things: Vec<Thing> =
        counts.map(|(state, units)| Thing::arriving(units, state)).collect();
    reopen_places(&mut things, party);
    things.retain(|thing| !thing.states().any(State::is_hidden_loot));
    party.owners().for_each(|owner| undo_disguises(&mut things, owner, party));

    let mut changes = Vec::new();
    for who in party.owners() {
        let effect = Effect::of(&things, who);
        let ahead = party.ahead(who).signed();
        changes.push(Change {
            who,
            sums: Sums { worth: effect.worth.rounded_down(), money: effect.money, ahead },
        });
    }
    party
        .ledger
        .totals()
        .for_each(|total| Change { sums: Sums::ZERO - total.sums, ..total }.add_to(&mut changes));
    changes.retain(|change| change.sums != Sums::ZERO);
    // Players get their own correction from the count.
    let mut correction = Entry { level: None, ..blank(EntryKind::Corrected, time, party) };
    changes.iter().for_each(|&change| {
        correction.add_unlisted(change, Effect::default(), &Look::Unseen, party.game)
    });
    write(party, Entry { changes, ..correction });
    party.ledger.push(Entry { things, level: None, ..blank(EntryKind::Counted, time, party) });
}

/// Takes for open the hidden places that explain why the ledger has more loot than the party.
fn reopen_places(things: &mut [Thing], party: &Party) {
    let mut missing = party.ledger.total(Owner::Loot).worth
        - Effect::of(&*things, Owner::Loot).worth.rounded_down();
    let mut places: BTreeMap<Option<HolderId>, Vec<&mut Thing>> = BTreeMap::new();
    for thing in
        things.iter_mut().filter(|thing| missing > 0 && thing.states().any(State::is_hidden_loot))
    {
        places.entry(thing.latest().and_then(|state| state.place)).or_default().push(thing);
    }
    let value = |things: &[&mut Thing]| {
        let values =
            things.iter().filter_map(|thing| Some(thing.latest()?.is.each.times(thing.qty)));
        values.sum::<Value>().rounded_down().signed()
    };
    let mut places: Vec<_> = places.into_iter().collect();
    places.sort_by_key(|(_, things)| ((value(things) - missing).abs() > 1, Reverse(value(things))));
    for (place, things) in places {
        let is_told = |state: &State| state.place == place && state.look != Look::Unseen;
        let was_told = || {
            party
                .ledger
                .entries()
                .flat_map(|entry| &entry.things)
                .flat_map(Thing::states)
                .any(is_told)
        };
        let worth = value(&things);
        if missing > 0 && ((worth - missing).abs() <= 1 || (worth < missing && was_told())) {
            missing -= worth;
            things
                .into_iter()
                .flat_map(|thing| &mut thing.to)
                .for_each(|state| state.reach = Reach::AtHand);
        }
    }
}

/// Takes for plain the secrets that explain why players have been told of more than the owner shows.
fn undo_disguises(things: &mut [Thing], owner: Owner, party: &Party) {
    let seen = |things: &mut dyn Iterator<Item = &Thing>| {
        let mut effect = Effect::default();
        things.for_each(|thing| effect.add(&thing.with_states(State::as_seen), owner));
        effect.worth.rounded_down()
    };
    let is_theirs = |state: &State| state.counted_for() == Some(owner);
    let is_secret = |thing: &Thing| {
        thing.states().any(|state| is_theirs(state) && state.as_seen().as_ref() != Some(state))
    };
    if !things.iter().any(is_secret) {
        return;
    }
    let told = seen(
        &mut party
            .ledger
            .lines()
            .filter(|line| line.kind != EntryKind::Counted)
            .flat_map(|line| &line.things),
    );
    // What has gone altogether is no secret.
    let gone = party.ledger.total(owner).worth - Effect::of(&*things, owner).worth.rounded_down();
    let mut missing = told - seen(&mut things.iter()) - gone;
    for thing in things.iter_mut().filter(|thing| is_secret(thing)) {
        let plain = thing.with_states(|state| {
            Some(State { look: Look::AsItIs, reach: Reach::AtHand, ..state.clone() })
        });
        let loss = seen(&mut [&plain].into_iter()) - seen(&mut [&*thing].into_iter());
        if missing > 0 && loss > 0 && loss <= missing + 1 {
            (*thing, missing) = (plain, missing - loss);
        }
    }
}
