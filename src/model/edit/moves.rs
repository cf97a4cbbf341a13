//! Moving stacks: to a spot, to the ground, and back to their owners.

use std::collections::HashSet;

use super::draft::Draft;
use super::owners::{TransferKind, charge_claim, former_landing};
use super::runes::RuneWork;
use super::shopping::check_no_deal;
use super::{Landing, Pick, Spot};
use crate::model::events::{Event, Lot, Whereabouts};
use crate::model::identity::HolderId;
use crate::model::party::{Carry, FormerPlace, Located, OwnerTag, Stack, StackId};
use crate::model::refusal::{Refusal, ensure};

pub fn check_not_implanted(located: &Located<'_>) -> Result<(), Refusal> {
    ensure(!located.is_implanted(), || {
        format!(
            "{} is implanted in {}, and only deleting it takes it out",
            located.stack.title(),
            located.holder.name
        )
    })
}

/// Moves one pick, adding its action cost and changing its owner as needed. Returns the lot as it
/// was before the move.
pub fn move_pick(
    draft: &mut Draft<'_>,
    pick: Pick,
    to: Spot,
    transfer_kind: TransferKind,
) -> Result<Lot, Refusal> {
    let located = draft.find(pick.stack)?;
    let target = draft.party.require(to.holder)?;
    check_not_implanted(&located)?;
    check_no_deal(&located, target)?;
    let rune_work = RuneWork::for_move(draft, &located, to);
    if let Some(host) = to.landing.host() {
        let host = draft.find(host)?;
        let is_part = pick.qty < located.stack.qty && matches!(to.landing, Landing::Inside(_));
        let encloses = (host.stack.id == pick.stack && !is_part)
            || host.ancestors.iter().any(|outer| outer.id == pick.stack);
        ensure(!encloses, || format!("{} cannot go inside itself", located.stack.title()))?;
    }
    let host = matches!(to.landing, Landing::AttachedTo(_)).then_some(draft.tag_at(to)?);
    let (tag, former_place) = transfer_kind.ownership(&located, target, host, &draft.party);
    let is_claimed = located.tag() == OwnerTag::Loot && tag != OwnerTag::Loot;
    // Keep the source holder as it was, since the cost is worked out after the stack has left it.
    let source = draft.party.holders.iter().find(|holder| holder.id == located.holder.id).cloned();

    let pick = Pick { qty: to.landing.takes(pick.qty), ..pick };
    let claims =
        is_claimed.then(|| charge_claim(draft, pick, draft.party.owner_of(tag))).transpose()?;
    let mut stack = Stack { owner: Some(tag), former_place, ..draft.take(pick)? };
    claims.into_iter().for_each(|claims| claims.note_on(&mut stack));
    let lot = Lot::of(&stack, draft.party.game);

    let target = draft.party.require(to.holder)?;
    let landing = match to.landing {
        // Being handed an augmentation is not yet an operation.
        Landing::Natural if stack.item.is_augmentation() => Landing::As(Carry::Carried),
        Landing::Natural => Landing::As(target.natural_carry(&stack, draft.party.game)),
        landing => landing,
    };
    if let Some(located) = source.as_ref().and_then(|source| Located::within(source, pick.stack)) {
        let stays = located.holder.id == target.id;
        if !stays {
            stack.visit_mut(&mut |stack| stack.invested = false);
        }
        if !(stays && located.is_in_hand()) {
            stack.pair = target.creature().map_or(1, |creature| creature.active_pair);
        }
        draft.cost.add_move(&located, target, landing, &draft.loads);
    }
    draft.put(stack, Spot { landing, ..to })?;
    rune_work.finish(draft, transfer_kind)?;
    Ok(lot)
}

pub fn move_picks(
    draft: &mut Draft<'_>,
    picks: &[Pick],
    to: Spot,
    transfer_kind: TransferKind,
) -> Result<Vec<Lot>, Refusal> {
    ensure(!picks.is_empty(), || "there is nothing to move".into())?;
    let mut picks = Pick::outermost(picks, &draft.party);
    // Move stacks that are already on the target first. Otherwise an arrival could merge into one
    // of them and move twice.
    let is_there =
        |pick: &&Pick| draft.find(pick.stack).is_ok_and(|located| located.holder.id == to.holder);
    let already_there: HashSet<StackId> =
        picks.iter().filter(is_there).map(|pick| pick.stack).collect();
    picks.sort_by_key(|pick| !already_there.contains(&pick.stack));
    picks.iter().map(|&pick| move_pick(draft, pick, to, transfer_kind)).collect()
}

pub fn transfer(
    draft: &mut Draft<'_>,
    picks: &[Pick],
    to: Spot,
    transfer_kind: TransferKind,
) -> Result<(), Refusal> {
    let source = |pick: &Pick| draft.find(pick.stack).map(|located| Whereabouts::of(&located));
    let mut sources = picks.iter().map(source).collect::<Result<Vec<_>, _>>()?;
    sources.dedup();
    let from = sources.pop().filter(|_| sources.is_empty());
    let target = to.whereabouts(&draft.party);
    let lots = move_picks(draft, picks, to, transfer_kind)?;
    draft.record(match to.landing {
        Landing::AttachedTo(_) => Event::Attached { lots, to: target },
        _ => Event::Moved { lots, from, to: target },
    })?;
    draft.claim.take().map_or(Ok(()), |(to, value)| {
        draft.record(Event::Claimed { lots: Vec::new(), to, value, was_loot: true })
    })
}

/// The ground, which is made when it is first needed.
pub fn ground(draft: &mut Draft<'_>) -> HolderId {
    let ground = draft.party.ground().map(|ground| ground.id);
    ground.unwrap_or_else(|| draft.party.add_holder(draft.party.new_ground()))
}

pub fn drop_to_ground(draft: &mut Draft<'_>, picks: &[Pick]) -> Result<(), Refusal> {
    let ground = ground(draft);
    let lies = |pick: &Pick| {
        draft
            .find(pick.stack)
            .is_ok_and(|located| located.holder.id == ground && located.ancestors.is_empty())
    };
    ensure(!picks.iter().all(lies), || "that is on the ground already".into())?;
    let lots = move_picks(draft, picks, Spot::on(ground), TransferKind::Gift)?;
    draft.record(Event::Dropped(lots))
}

pub fn give_back(draft: &mut Draft<'_>, ids: &[StackId]) -> Result<(), Refusal> {
    let mut lent = Vec::new();
    for &id in ids {
        let located = draft.find(id)?;
        let stacks =
            draft.party.borrowed_stacks(located.holder, std::slice::from_ref(located.stack));
        // Containers go home first, so that what was in them has somewhere to return to.
        lent.extend(
            stacks
                .iter()
                .map(|stack| (matches!(stack.former_place, Some(FormerPlace::In(_))), stack.id)),
        );
    }
    ensure(!lent.is_empty(), || "nothing here belongs to anyone who is present".into())?;
    lent.sort_by_key(|&(was_stowed, _)| was_stowed);
    let mut lots = Vec::new();
    let mut owners = Vec::new();
    for (_, id) in lent {
        // A stack that was in its owner's own container has already gone home with it.
        let Ok(located) = draft.find(id) else { continue };
        let Some(owner) = located.stack.named_owner().and_then(|owner| draft.party.holder(owner))
        else {
            continue;
        };
        if !owners.contains(&owner.id) {
            owners.push(owner.id);
        }
        let to = Spot { holder: owner.id, landing: former_landing(located.stack, owner) };
        lots.push(move_pick(draft, Pick::all(located.stack), to, TransferKind::Loan)?);
    }
    draft.record(Event::GaveBack { lots, to: owners })
}
