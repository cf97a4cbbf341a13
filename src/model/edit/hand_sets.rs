//! Saving what a creature holds as a hand set, and taking a set up again (`docs/rules.md`, section
//! 6).

use super::draft::Draft;
use super::moves::move_pick;
use super::owners::TransferKind;
use super::{Landing, Pick, Spot, hands};
use crate::model::events::{Event, SetChange};
use crate::model::identity::HolderId;
use crate::model::party::{Carry, Grip, HandSet, StackId};
use crate::model::refusal::{Refusal, ensure};
use crate::text::name::comparable_name;

/// A creature can have one set for each digit key.
const MOST_SETS: usize = 9;

fn sets_of<'a>(draft: &'a mut Draft<'_>, who: HolderId) -> Result<&'a mut Vec<HandSet>, Refusal> {
    let holder = draft.party.holder_mut(who)?;
    let refusal = format!("a {} has no hands", holder.kind_word());
    Ok(&mut holder.creature_mut().ok_or(refusal)?.sets)
}

/// Saves what the creature holds, replacing any set with the same name.
pub fn save(draft: &mut Draft<'_>, who: HolderId, name: &str) -> Result<(), Refusal> {
    let set = HandSet::in_hand(name, draft.party.require(who)?, draft.party.game);
    let sets = sets_of(draft, who)?;
    let is_full = sets.len() >= MOST_SETS;
    match sets.iter_mut().find(|set| comparable_name(&set.name) == comparable_name(name)) {
        Some(old) => *old = set,
        None if is_full => return Err(format!("{MOST_SETS} sets is the most: forget one").into()),
        None => sets.push(set),
    }
    draft.record(Event::HandSetChanged { who, name: name.into(), change: SetChange::Saved })
}

pub fn forget(draft: &mut Draft<'_>, who: HolderId, name: &str) -> Result<(), Refusal> {
    sets_of(draft, who)?.retain(|set| set.name != name);
    draft.record(Event::HandSetChanged { who, name: name.into(), change: SetChange::Forgotten })
}

fn find(
    draft: &Draft<'_>,
    who: HolderId,
    grip: &Grip,
    taken: &[StackId],
) -> Result<(StackId, u32), Refusal> {
    let holder = draft.party.require(who)?;
    let located = grip.find(holder, &draft.party, taken);
    let located = located.ok_or_else(|| format!("{} no longer has {}", holder.name, grip.title))?;
    Ok((located.stack.id, if located.is_in_hand() { located.stack.carry.hands() } else { 0 }))
}

/// Puts away what is not in the set, and takes the rest in hand.
pub fn take_up(draft: &mut Draft<'_>, who: HolderId, set: &HandSet) -> Result<(), Refusal> {
    // First find the parts of the set that are already held, so that they are not put away.
    let mut in_hand: Vec<Option<(StackId, u32)>> = Vec::new();
    for grip in &set.grips {
        let taken: Vec<StackId> = in_hand.iter().flatten().map(|held| held.0).collect();
        in_hand.push(Some(find(draft, who, grip, &taken)?).filter(|&(_, hands)| hands > 0));
    }
    let mut taken: Vec<StackId> = in_hand.iter().flatten().map(|held| held.0).collect();
    let held = draft.party.require(who)?.held();
    let spare: Vec<Pick> = held.filter(|stack| !taken.contains(&stack.id)).map(Pick::all).collect();
    for pick in spare {
        move_pick(draft, pick, Spot::on(who), TransferKind::Loan)?;
    }
    let mut first = None;
    for (grip, held) in set.grips.iter().zip(in_hand) {
        let (mut stack, hands) = held.map_or_else(|| find(draft, who, grip, &taken), Ok)?;
        if hands != grip.hands {
            draft.update_loads();
            let to = Spot { holder: who, landing: Landing::As(Carry::Held(grip.hands)) };
            move_pick(draft, Pick { stack, qty: 1 }, to, TransferKind::Loan)?;
            draft.cost.fold_swap();
            stack = draft.landed.last().copied().unwrap_or(stack);
        }
        taken.push(stack);
        first = first.or(Some(stack));
    }
    first.map_or(Ok(()), |stack| hands::make_active(draft, stack).map(drop))?;
    ensure(!draft.cost.is_nothing(), || {
        format!("{} has {} in hand already", draft.party.name_of(who), set.name)
    })?;
    // The cursor should not follow any of the stacks, and hands were freed as they were needed.
    draft.landed = Vec::new();
    draft.cost.short_of_hands = None;
    draft.record(Event::HandSetChanged { who, name: set.name.clone(), change: SetChange::TakenUp })
}
