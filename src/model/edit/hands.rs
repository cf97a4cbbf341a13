//! Wearing, readying and gripping: the things that are done with one key in a fight.

use super::draft::Draft;
use super::moves::{move_pick, move_picks};
use super::owners::TransferKind;
use super::{Action, Landing, Pick, Spot};
use crate::model::events::{Event, Handling, Lot};
use crate::model::identity::HolderId;
use crate::model::party::{Carry, Category, HandPairs, Stack, StackId};
use crate::model::refusal::{Refusal, ensure};

fn handle(
    draft: &mut Draft<'_>,
    who: HolderId,
    pick: Pick,
    carry: Carry,
    how: Handling,
) -> Result<(), Refusal> {
    let lot = move_pick(
        draft,
        pick,
        Spot { holder: who, landing: Landing::As(carry) },
        TransferKind::Loan,
    )?;
    draft.record(Event::Handled { who, lot, how })
}

pub fn take_off(draft: &mut Draft<'_>, id: StackId) -> Result<(), Refusal> {
    let located = draft.find(id)?;
    ensure(located.is_worn(), || format!("{} is not worn", located.stack.title()))?;
    handle(draft, located.holder.id, Pick::all(located.stack), Carry::Carried, Handling::TookOff)
}

pub fn grip(draft: &mut Draft<'_>, id: StackId, hands: u32) -> Result<(), Refusal> {
    let located = draft.find(id)?;
    ensure(located.is_in_hand(), || format!("{} is not in hand", located.stack.title()))?;
    let who = located.holder.id;
    let carry = Carry::Held(hands);
    // An earlier step of the edit may have freed some hands.
    draft.update_loads();
    handle(draft, who, Pick { stack: id, qty: 1 }, carry, Handling::Gripped(carry))
}

pub fn wear(draft: &mut Draft<'_>, id: StackId) -> Result<(), Refusal> {
    let located = draft.find(id)?;
    let holder = located.holder;
    let stack = located.stack;
    let who = holder.id;
    let mut pick = Pick::all(stack);
    ensure(holder.creature().is_some(), || format!("nothing is worn on a {}", holder.kind_word()))?;
    let how = match Some(stack.carry).filter(|_| located.is_on_body()) {
        Some(Carry::Worn) => return Err(format!("{} is worn already", stack.title()).into()),
        _ if stack.item.is_augmentation() => Handling::Implanted,
        Some(Carry::Held(_)) => Handling::PutAway,
        _ => Handling::Wore,
    };
    if stack.item.is_augmentation() {
        pick.qty = 1;
    }
    if let Some(slot) = stack.item.slot() {
        pick.qty = 1;
        let rival = holder.worn().find(|worn| worn.item.slot() == Some(slot)).map(Pick::all);
        if let Some(rival) = rival {
            handle(draft, who, rival, Carry::Carried, Handling::MadeRoom)?;
        }
    }
    handle(draft, who, pick, Carry::Worn, how)?;
    // Loot is not invested when it merely lands on someone, but it is when they choose to wear it.
    let worn = draft.find(draft.landed.last().copied().unwrap_or(id))?;
    let id = worn.stack.id;
    let invests = worn.holder.invests_by_wearing(worn.stack);
    draft.stack_mut(id)?.invested |= invests;
    Ok(())
}

fn switch_to(draft: &mut Draft<'_>, who: HolderId, pair: u32) -> Result<(), Refusal> {
    let game = draft.party.game;
    let holder = draft.party.holder_mut(who)?;
    HandPairs::assign_pairs(holder, game);
    let held = holder.held().filter(|stack| stack.pair == pair);
    let lots = held.map(|stack| Lot::of(stack, game)).collect();
    holder.creature_mut().ok_or_else(Refusal::gone)?.active_pair = pair;
    draft.cost.actions.push(Action::SwitchHands);
    draft.record(Event::SwitchedHands { who, pair, lots })
}

pub fn switch(draft: &mut Draft<'_>, who: HolderId, pair: u32) -> Result<(), Refusal> {
    let holder = draft.party.require(who)?;
    let pairs = HandPairs::of(holder, draft.party.game)
        .ok_or_else(|| format!("{} has no other pair of hands to switch to", holder.name))?;
    ensure((1..=pairs.count).contains(&pair) && pair != pairs.active, || {
        format!("{} has no idle pair {pair}", holder.name)
    })?;
    switch_to(draft, who, pair)
}

/// Switches to the pair of hands that holds the stack. Returns whether a switch was needed.
pub fn make_active(draft: &mut Draft<'_>, id: StackId) -> Result<bool, Refusal> {
    let holder = draft.find(id)?.holder;
    let who = holder.id;
    let idle = HandPairs::of(holder, draft.party.game).and_then(|pairs| pairs.inactive_pair_of(id));
    idle.map_or(Ok(false), |pair| switch_to(draft, who, pair).map(|()| true))
}

pub fn ready(draft: &mut Draft<'_>, ids: &[StackId]) -> Result<(), Refusal> {
    let is_held = |id: &StackId| draft.find(*id).is_ok_and(|located| located.is_in_hand());
    let mut wanted: Vec<StackId> = ids.iter().copied().filter(|id| !is_held(id)).collect();
    if wanted.is_empty() {
        wanted = ids.to_vec();
    }
    let mut keep = ids.to_vec();
    for (step, id) in wanted.into_iter().enumerate() {
        // Each step needs the hands that the one before it left free.
        if step > 0 {
            draft.update_loads();
        }
        ready_one(draft, id, &keep)?;
        keep.extend(draft.landed.last());
    }
    Ok(())
}

/// Readies one stack, putting other things away to free hands. The stacks in `keep` are never put
/// away.
fn ready_one(draft: &mut Draft<'_>, id: StackId, keep: &[StackId]) -> Result<(), Refusal> {
    if make_active(draft, id)? {
        return Ok(());
    }
    let located = draft.find(id)?;
    let stack = located.stack;
    let pick = Pick { stack: id, qty: 1 };
    let owner = located.tag().creature().and_then(|owner| draft.party.holder(owner));
    let wielder = [located.holder].into_iter().chain(owner).find(|holder| holder.has_hands());
    let wielder = wielder.ok_or_else(|| {
        format!("nobody here has hands for {}: grab it and give it to someone", stack.title())
    })?;
    let who = wielder.id;
    ensure(!located.is_in_hand(), || format!("{} is in hand already", stack.title()))?;
    let needs = stack.item.hands_to_wield();
    let mut free = draft.loads.get(who).map_or(0, |stats| stats.free_hands);
    let must_stay = |held: &Stack| {
        keep.contains(&held.id) || located.ancestors.iter().any(|outer| outer.id == held.id)
    };
    let mut held: Vec<&Stack> =
        wielder.stacks.iter().filter(|held| held.hands_taken() > 0 && !must_stay(held)).collect();
    held.sort_by_key(|held| held.item.category == Category::Shield);
    let mut in_the_way = Vec::new();
    for held in held {
        if free < needs.into() && !stack.item.leaves_hand_free() {
            free += held.hands_taken();
            in_the_way.push(Pick::all(held));
        }
    }
    if in_the_way.is_empty() {
        return handle(draft, who, pick, Carry::Held(needs), Handling::Readied);
    }
    let put_away = move_picks(draft, &in_the_way, Spot::on(who), TransferKind::Loan)?;
    handle(draft, who, pick, Carry::Held(needs), Handling::SwappedFor(put_away))?;
    draft.cost.fold_swap();
    draft.cost.short_of_hands = None;
    Ok(())
}
