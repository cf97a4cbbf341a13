//! Changing and destroying stacks where they are.

use super::Pick;
use super::draft::Draft;
use super::owners::check_tag;
use crate::model::books::{Event, Lot};
use crate::model::party::{Found, Owner, Stack, StackId, Supply};
use crate::model::units::{Refusal, ensure};

/// Takes the picks out of the party for good, and tells whose each was.
pub fn part_with(draft: &mut Draft<'_>, picks: &[Pick]) -> Result<Vec<(Owner, Lot)>, Refusal> {
    let mut lots = Vec::new();
    for pick in Pick::outermost(picks, &draft.party) {
        let owner = draft.party.owner(draft.find(pick.stack)?.tag());
        lots.push((owner, Lot::of(&draft.take(pick)?, draft.party.game)));
    }
    Ok(lots)
}

pub fn remove(draft: &mut Draft<'_>, picks: &[Pick]) -> Result<(), Refusal> {
    let lots = part_with(draft, picks)?;
    draft.record(Event::Removed(lots))
}

pub fn set_quantity(draft: &mut Draft<'_>, id: StackId, has: u32) -> Result<(), Refusal> {
    let found = draft.find(id)?;
    let (title, had) = (found.stack.title(), found.stack.qty);
    ensure(has > 0 || found.stack.contents.is_empty(), || {
        format!("{title} has things in it: empty or delete it")
    })?;
    if has < had && found.stack.item.is_consumable() {
        draft.record(Event::Used)?;
    }
    if has == 0 {
        return remove(draft, &[Pick { stack: id, qty: had }]);
    }
    let stack = draft.stack_mut(id)?;
    stack.qty = has;
    // Uses that were spent of units that have gone do not pass to the next that come.
    stack.used = Supply::of(stack).map_or(stack.used, |supply| supply.spent() as u32);
    draft.record(Event::Counted { title, had, has })
}

pub fn revise(draft: &mut Draft<'_>, stacks: &[Stack]) -> Result<(), Refusal> {
    let mut lots = Vec::new();
    for revised in stacks {
        revised.owner.map_or(Ok(()), |tag| check_tag(&draft.party, tag))?;
        *draft.stack_mut(revised.id)? = revised.clone();
        draft.landed.push(revised.id);
        lots.push(draft.lot(revised.id)?);
    }
    draft.record(Event::Revised(lots))
}

pub fn pin(draft: &mut Draft<'_>, ids: &[StackId]) -> Result<(), Refusal> {
    let pinned = !ids.iter().all(|&id| draft.find(id).is_ok_and(|found| found.stack.pinned));
    let mut lots = Vec::new();
    for &id in ids {
        draft.stack_mut(id)?.pinned = pinned;
        lots.push(draft.lot(id)?);
    }
    draft.record(Event::Pinned { lots, pinned })
}

pub fn invest(draft: &mut Draft<'_>, ids: &[StackId]) -> Result<(), Refusal> {
    let invested = !ids.iter().all(|&id| draft.find(id).is_ok_and(|found| found.stack.invested));
    let mut lots = Vec::new();
    for &id in ids {
        let Found { holder, stack, .. } = draft.find(id)?;
        ensure(!invested || holder.creature().is_some(), || {
            format!("a {} invests nothing", holder.kind_word())
        })?;
        ensure(!invested || stack.item.coin.is_none(), || "money is not invested here".into())?;
        draft.stack_mut(id)?.invested = invested;
        lots.push(draft.lot(id)?);
    }
    draft.record(Event::Invested { lots, invested })
}

/// Money among other things is passed over. What is on a thing comes to light with it.
pub fn identify(draft: &mut Draft<'_>, ids: &[StackId]) -> Result<(), Refusal> {
    let stacks = ids.iter().map(|&id| Ok(draft.find(id)?.stack));
    let mut stacks = stacks.collect::<Result<Vec<_>, Refusal>>()?;
    let reveals = stacks.iter().any(|stack| stack.unidentified.is_some());
    stacks.retain(|own| if reveals { own.unidentified.is_some() } else { own.item.coin.is_none() });
    ensure(!stacks.is_empty(), || "everyone knows money when they see it".into())?;
    let name = |stack: &Stack| stack.disguise().unwrap_or_else(|| stack.item.disguise());
    let names: Vec<_> = stacks.into_iter().map(|stack| (stack.id, name(stack))).collect();
    let mut told = Vec::new();
    for (id, name) in names {
        let stack = draft.stack_mut(id)?;
        stack.unidentified = (!reveals).then(|| name.clone());
        stack.attached.iter_mut().filter(|_| reveals).for_each(|on| on.unidentified = None);
        told.push((draft.lot(id)?, name));
    }
    draft.record(if reveals { Event::Identified(told) } else { Event::Disguised(told) })
}
