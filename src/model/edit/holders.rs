//! Adding, changing and deleting holders, and putting one on another.

use std::sync::Arc;

use super::draft::Draft;
use super::owners::TransferKind;
use super::{ActionCost, DebtFate, HolderChange, Pick, Spot, debts, hiding, moves, stacks};
use crate::model::events::Event;
use crate::model::identity::{Departed, HolderId};
use crate::model::party::{Borne, Holder, HolderKind, OwnerTag, Party};
use crate::model::refusal::{Refusal, ensure};
use crate::model::units::Level;

/// What becomes of the gear of a holder that is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GearFate {
    Dropped,
    GivenTo(HolderId),
    Destroyed,
}

pub fn add(draft: &mut Draft<'_>, holder: &Holder) -> Result<HolderId, Refusal> {
    let id = draft.party.add_holder(holder.clone());
    if holder.is_hidden() {
        hiding::mark_place(draft, id)?;
    }
    draft.record(Event::HolderAdded(id)).map(|()| id)
}

pub fn change(draft: &mut Draft<'_>, id: HolderId, change: &HolderChange) -> Result<(), Refusal> {
    let holder = draft.party.holder_mut(id)?;
    let was_away = holder.away;
    let was_hidden = holder.is_hidden();
    change.apply(holder);
    let away = holder.away;
    let hidden = holder.is_hidden();
    if hidden != was_hidden {
        hiding::mark_place(draft, id)?;
        draft.record(Event::PlaceHidden { place: id, hidden })?;
    }
    if change.property.price.is_some() {
        draft.record(Event::HolderRepriced)?;
    }
    match (was_away, away) {
        (false, true) => {
            draft.record(Event::WentAway(id))?;
            let stays =
                |rider: &&Holder| !rider.away && rider.borne().is_some_and(|borne| borne.by == id);
            let riders: Vec<_> =
                draft.party.holders().filter(stays).map(|rider| rider.id).collect();
            riders.into_iter().try_for_each(|rider| bear(draft, rider, None))
        }
        (true, false) => draft.record(Event::CameBack(id)),
        _ if hidden != was_hidden => Ok(()),
        _ => draft.record(Event::HolderChanged(id)),
    }
}

pub fn set_levels(draft: &mut Draft<'_>, levels: &[(HolderId, Level)]) -> Result<(), Refusal> {
    for &(id, level) in levels {
        draft.party.holder_mut(id)?.creature_mut().ok_or_else(Refusal::gone)?.level = Some(level);
    }
    draft.record(Event::Levelled)
}

pub fn remove(
    draft: &mut Draft<'_>,
    id: HolderId,
    fate: GearFate,
    debts: Option<DebtFate>,
) -> Result<(), Refusal> {
    draft.record(Event::HolderDeleted(id))?;
    debts::resolve_debts_of(draft, id, debts)?;
    take_out(draft, id, fate)
}

/// Takes the holder out of the party, after dealing with its gear.
pub fn take_out(draft: &mut Draft<'_>, id: HolderId, fate: GearFate) -> Result<(), Refusal> {
    // Nobody can take implants from a body.
    let implants: Vec<Pick> = draft.party.require(id)?.implants().map(Pick::all).collect();
    if !implants.is_empty() && fate != GearFate::Destroyed {
        stacks::remove(draft, &implants)?;
    }
    let holder = draft.party.require(id)?;
    let name = holder.name.clone();
    let picks: Vec<Pick> = holder.stacks.iter().map(Pick::all).collect();
    let heir = match fate {
        _ if picks.is_empty() => None,
        GearFate::Dropped => Some(moves::ground(draft)),
        GearFate::GivenTo(heir) => Some(heir),
        GearFate::Destroyed => None,
    };
    ensure(heir != Some(id), || format!("the gear cannot stay with {name}"))?;
    if let Some(heir) = heir {
        let lots = moves::move_picks(draft, &picks, Spot::on(heir), TransferKind::Loan)?;
        draft.cost = ActionCost::default();
        draft.record(Event::Inherited { heir, lots })?;
    } else if !picks.is_empty() {
        stacks::remove(draft, &picks)?;
    }
    forget(&mut draft.party, id);
    Ok(())
}

/// Removes the holder and every mention of it, except those in the ledger.
fn forget(party: &mut Party, id: HolderId) {
    // A member's things go to whoever has them, and a mount's stay the party's.
    let heir = party.holder(id).filter(|gone| !gone.is_member()).map(|_| OwnerTag::Party);
    let departed = party
        .holder(id)
        .map(|gone| Departed { name: gone.name.clone(), was_hidden: gone.is_hidden() });
    Arc::make_mut(&mut party.departed).extend(departed.map(|departed| (id, departed)));
    party.holders.retain(|holder| holder.id != id);
    party.change_stacks(
        |stack| stack.claimed.as_ref().is_some_and(|claim| claim.by == id),
        |stack| stack.claimed = None,
    );
    party.change_stacks(|stack| stack.wanted_by.contains(&id), |stack| stack.set_wanted(id, false));
    unhitch(party, id);
    for holder in &mut party.holders {
        if holder.property.owner == Some(id) {
            Arc::make_mut(holder).property.owner = None;
        }
        if holder.borne().is_some_and(|borne| borne.by == id)
            && let Some(creature) = Arc::make_mut(holder).creature_mut()
        {
            creature.borne = None;
        }
    }
    party.change_stacks(
        |stack| stack.named_owner() == Some(id),
        |stack| {
            stack.owner = heir;
            stack.former_place = None;
        },
    );
}

fn unhitch(party: &mut Party, creature: HolderId) {
    if let Some(vehicle) = party.pulled_by(creature).map(|vehicle| vehicle.id)
        && let Ok(Holder { kind: HolderKind::Vehicle(vehicle), .. }) = party.holder_mut(vehicle)
    {
        vehicle.team.retain(|&id| id != creature);
    }
}

/// Takes the creature off whatever it was on or pulling, and then sets its `borne`.
fn place_creature(party: &mut Party, id: HolderId, borne: Option<Borne>) -> Result<(), Refusal> {
    unhitch(party, id);
    let holder = party.holder_mut(id)?;
    let refusal = format!("{} is a {}, not a creature", holder.name, holder.kind_word());
    holder.creature_mut().ok_or(refusal)?.borne = borne;
    Ok(())
}

pub fn bear(
    draft: &mut Draft<'_>,
    creature: HolderId,
    borne: Option<Borne>,
) -> Result<(), Refusal> {
    place_creature(&mut draft.party, creature, borne)?;
    draft.record(Event::Borne { creature, borne })
}

pub fn hitch(draft: &mut Draft<'_>, creature: HolderId, vehicle: HolderId) -> Result<(), Refusal> {
    place_creature(&mut draft.party, creature, None)?;
    match draft.party.holder_mut(vehicle)? {
        Holder { kind: HolderKind::Vehicle(vehicle), .. } => vehicle.team.push(creature),
        other => return Err(format!("{} is not a vehicle", other.name).into()),
    }
    draft.record(Event::Hitched { creature, vehicle })
}
