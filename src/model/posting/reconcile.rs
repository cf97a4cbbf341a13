//! Starting a ledger, and correcting one when the gear was changed without it, as by a hand edit.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;

use super::entries::{append_entry, blank_entry};
use crate::model::identity::{HolderId, Owner};
use crate::model::ledger::{
    Amounts, Appearance, Entry, EntryKind, Movement, OwnerChange, OwnerEffect, Reach, UnitState,
};
use crate::model::load::Loads;
use crate::model::party::{Located, Party};
use crate::model::tracing::{UnitCounts, recount, state_of};
use crate::model::units::Value;
use crate::model::worth::Worth;

/// Writes the opening entry if the ledger is empty, and otherwise corrects it to match the gear.
/// Returns the correction for each owner who needed one. It may change how far members are ahead,
/// which `loads` do not depend on.
pub fn reconcile(party: &mut Party, loads: &Loads, time: Timestamp) -> Vec<OwnerChange> {
    let worth = Worth::of(party, loads);
    let difference = worth.unposted(party);
    if party.ledger.needs_stocktake() {
        take_stock(party, time);
    }
    let mut movements =
        UnitCounts::of_gear(party).less_recorded(&party.ledger).into_movements(false);
    recount_changed_claims(party, &mut movements);
    let changes = worth.unposted(party);
    if party.ledger.is_empty() {
        let mut opening =
            Entry { movements, changes, ..blank_entry(EntryKind::Opening, time, party) };
        opening.account_for_changes(&Appearance::Unseen, party.game);
        party.ledger.push(opening);
        return Vec::new();
    }
    let places = movements.iter().filter_map(|movement| movement.to.as_ref()?.place);
    let mut places_hidden: Vec<HolderId> =
        places.filter(|&id| party.holder(id).is_some_and(|place| place.is_hidden())).collect();
    places_hidden.sort_unstable();
    places_hidden.dedup();
    append_entry(
        party,
        Entry {
            movements,
            changes,
            places_hidden,
            level: None,
            ..blank_entry(EntryKind::Corrected, time, party)
        },
    );
    let has_levelled = party.level() > party.ledger.level();
    append_entry(
        party,
        blank_entry(
            if has_levelled { EntryKind::Levelled } else { EntryKind::Corrected },
            time,
            party,
        ),
    );
    difference
}

/// Counts again the claims on stacks that were identified or disguised by editing the file.
fn recount_changed_claims(party: &mut Party, movements: &mut [Movement]) {
    let has_new_look = |movement: &&Movement| {
        movement
            .from
            .as_ref()
            .zip(movement.to.as_ref())
            .is_some_and(|(from, to)| from.appearance != to.appearance)
    };
    let changed: Vec<&Movement> = movements.iter().filter(has_new_look).collect();
    if changed.is_empty() {
        return;
    }
    let was = |located: Located<'_>| {
        let state = state_of(&located, party);
        Some((
            located.stack.id,
            changed.iter().find(|movement| movement.to == state)?.from.clone()?,
        ))
    };
    let stacks: Vec<_> = party.holders().flat_map(Located::all).filter_map(was).collect();
    for (id, was) in stacks {
        recount(party, id, &was).into_iter().for_each(|recount| recount.note_in(movements));
    }
}

/// Records all that the party has, so that units can be traced from here on even though earlier
/// entries did not list their movements. The file may have been edited by hand since those entries.
/// Anything that seems to have become a secret since then is recorded as the ledger last knew it,
/// and becomes a secret in the next entry.
fn take_stock(party: &mut Party, time: Timestamp) {
    let counts = UnitCounts::of_gear(party).into_counts().into_iter();
    let mut movements: Vec<Movement> =
        counts.map(|(state, units)| Movement::arriving(units, state)).collect();
    reopen_places(&mut movements, party);
    movements.retain(|movement| !movement.states().any(UnitState::is_hidden_loot));
    party.owners().for_each(|owner| undo_disguises(&mut movements, owner, party));

    let mut changes = Vec::new();
    for owner in party.owners() {
        let effect = OwnerEffect::of(&movements, owner);
        let ahead = party.ahead(owner).signed();
        changes.push(OwnerChange {
            owner,
            amounts: Amounts { worth: effect.worth.rounded_down(), money: effect.money, ahead },
        });
    }
    party.ledger.totals().for_each(|total| {
        OwnerChange { amounts: Amounts::ZERO - total.amounts, ..total }.add_to(&mut changes)
    });
    changes.retain(|change| change.amounts != Amounts::ZERO);
    // Players get their own correction from the stocktake.
    let mut correction = Entry { level: None, ..blank_entry(EntryKind::Corrected, time, party) };
    changes.iter().for_each(|&change| {
        correction.add_unlisted(change, OwnerEffect::default(), &Appearance::Unseen, party.game)
    });
    append_entry(party, Entry { changes, ..correction });
    party.ledger.push(Entry {
        movements,
        level: None,
        ..blank_entry(EntryKind::Counted, time, party)
    });
}

/// If the ledger has more loot than the party, marks as not hidden those hidden places that explain
/// the difference.
fn reopen_places(movements: &mut [Movement], party: &Party) {
    let mut missing = party.ledger.total(Owner::Loot).worth
        - OwnerEffect::of(&*movements, Owner::Loot).worth.rounded_down();
    let mut places: BTreeMap<Option<HolderId>, Vec<&mut Movement>> = BTreeMap::new();
    for movement in movements
        .iter_mut()
        .filter(|movement| missing > 0 && movement.states().any(UnitState::is_hidden_loot))
    {
        places
            .entry(movement.latest_state().and_then(|state| state.place))
            .or_default()
            .push(movement);
    }
    let value = |movements: &[&mut Movement]| {
        let values = movements.iter().filter_map(|movement| {
            Some(movement.latest_state()?.description.unit_value.times(movement.qty))
        });
        values.sum::<Value>().rounded_down().signed()
    };
    let mut places: Vec<_> = places.into_iter().collect();
    places.sort_by_key(|(_, movements)| {
        ((value(movements) - missing).abs() > 1, Reverse(value(movements)))
    });
    for (place, movements) in places {
        let is_told =
            |state: &UnitState| state.place == place && state.appearance != Appearance::Unseen;
        let was_told = || {
            party
                .ledger
                .entries()
                .flat_map(|entry| &entry.movements)
                .flat_map(Movement::states)
                .any(is_told)
        };
        let worth = value(&movements);
        if missing > 0 && ((worth - missing).abs() <= 1 || (worth < missing && was_told())) {
            missing -= worth;
            movements
                .into_iter()
                .flat_map(|movement| &mut movement.to)
                .for_each(|state| state.reach = Reach::AtHand);
        }
    }
}

/// If players have been told of more value than the owner appears to have, marks as undisguised
/// those secrets that explain the difference.
fn undo_disguises(movements: &mut [Movement], owner: Owner, party: &Party) {
    let seen = |things: &mut dyn Iterator<Item = &Movement>| {
        let mut effect = OwnerEffect::default();
        things.for_each(|movement| effect.add(&movement.with_states(UnitState::as_seen), owner));
        effect.worth.rounded_down()
    };
    let is_theirs = |state: &UnitState| state.counted_for() == Some(owner);
    let is_secret = |movement: &Movement| {
        movement.states().any(|state| is_theirs(state) && state.as_seen().as_ref() != Some(state))
    };
    if !movements.iter().any(is_secret) {
        return;
    }
    let told = seen(
        &mut party
            .ledger
            .lines()
            .filter(|line| line.kind != EntryKind::Counted)
            .flat_map(|line| &line.movements),
    );
    // Something that is gone altogether is a loss, not a secret.
    let gone =
        party.ledger.total(owner).worth - OwnerEffect::of(&*movements, owner).worth.rounded_down();
    let mut missing = told - seen(&mut movements.iter()) - gone;
    for movement in movements.iter_mut().filter(|movement| is_secret(movement)) {
        let plain = movement.with_states(|state| {
            Some(UnitState {
                appearance: Appearance::Undisguised,
                reach: Reach::AtHand,
                ..state.clone()
            })
        });
        let loss = seen(&mut [&plain].into_iter()) - seen(&mut [&*movement].into_iter());
        if missing > 0 && loss > 0 && loss <= missing + 1 {
            *movement = plain;
            missing -= loss;
        }
    }
}
