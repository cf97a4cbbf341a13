//! Changing and destroying stacks where they are.

use std::collections::HashSet;

use super::draft::Draft;
use super::owners::check_tag;
use super::{Landing, Pick, Spot, StackChange, disguises};
use crate::model::events::{Event, Lot};
use crate::model::identity::{HolderId, Owner};
use crate::model::party::{Carry, Located, OwnerTag, Stack, StackId, UseCount};
use crate::model::refusal::{Refusal, ensure};

/// Takes the picks out of the party for good. Returns each with its owner.
fn take_out(draft: &mut Draft<'_>, picks: &[Pick]) -> Result<Vec<(Owner, Lot)>, Refusal> {
    let mut lots = Vec::new();
    for pick in Pick::outermost(picks, &draft.party) {
        let owner = draft.party.owner_of(draft.find(pick.stack)?.tag());
        lots.push((owner, Lot::of(&draft.take(pick)?, draft.party.game)));
    }
    Ok(lots)
}

/// Removes these stacks from the holder. Their other attachments and contents take their place.
pub fn remove_but_not_children(
    draft: &mut Draft<'_>,
    holder: HolderId,
    gone: &HashSet<StackId>,
) -> Result<(), Refusal> {
    let holder = draft.party.holder_mut(holder)?;
    let home = OwnerTag::default_for(holder);
    holder.stacks = without(std::mem::take(&mut holder.stacks), home, home, gone);
    Ok(())
}

fn without(
    stacks: Vec<Stack>,
    inherited_tag: OwnerTag,
    home: OwnerTag,
    gone: &HashSet<StackId>,
) -> Vec<Stack> {
    let mut kept = Vec::new();
    for mut stack in stacks {
        let tag = stack.owner.unwrap_or(inherited_tag);
        let qty = stack.qty;
        stack.contents = without(stack.contents, tag, home, gone);
        stack.attached.retain(|rune| !gone.contains(&rune.id));
        if !gone.contains(&stack.id) {
            kept.push(stack);
            continue;
        }
        let on_each = |rune: Stack| Stack { qty, used: rune.used.saturating_mul(qty), ..rune };
        for mut spilled in stack.attached.into_iter().map(on_each).chain(stack.contents) {
            let item = &spilled.item;
            let is_put_on =
                item.slot().is_some() || item.bulk_carried.is_some() || item.is_augmentation();
            spilled.carry = if is_put_on { Carry::Carried } else { Carry::Worn };
            spilled.owner = spilled.owner.or(Some(tag));
            spilled.drop_needless_tags(inherited_tag, home);
            kept.push(spilled);
        }
    }
    kept
}

pub fn remove(draft: &mut Draft<'_>, picks: &[Pick]) -> Result<(), Refusal> {
    let lots = take_out(draft, picks)?;
    draft.record(Event::Removed(lots))
}

pub fn set_quantity(draft: &mut Draft<'_>, id: StackId, has: u32) -> Result<(), Refusal> {
    let located = draft.find(id)?;
    let title = located.stack.title();
    let had = located.stack.qty;
    ensure(has > 0 || located.stack.contents.is_empty(), || {
        format!("{title} has things in it: empty or delete it")
    })?;
    if has < had && located.stack.item.is_consumable() {
        draft.record(Event::Used)?;
    }
    if has == 0 {
        return remove(draft, &[Pick { stack: id, qty: had }]);
    }
    set_count(draft, id, has)?;
    let stack = draft.stack_mut(id)?;
    // Forget the spent uses of units that have gone, so that they are not charged to units that are
    // added later.
    stack.used = UseCount::of(stack).map_or(stack.used, |use_count| use_count.spent() as u32);
    draft.record(Event::QuantitySet { title, had, has })
}

/// Sets the quantity. Units that are added to a claimed stack were not part of the claim, so they
/// become a new stack.
fn set_count(draft: &mut Draft<'_>, id: StackId, qty: u32) -> Result<(), Refusal> {
    let located = draft.find(id)?;
    let stack = located.stack;
    if stack.claimed.is_none()
        || qty <= stack.qty
        || located.is_attached()
        || !stack.contents.is_empty()
    {
        return draft.stack_mut(id).map(|stack| stack.qty = qty);
    }
    let mut more = Stack { used: 0, ..stack.copy(qty - stack.qty) };
    more.visit_mut(&mut |stack| stack.claimed = None);
    let landing =
        located.ancestors.last().map_or(Landing::Natural, |host| Landing::Inside(host.id));
    draft.put(more, Spot { holder: located.holder.id, landing })
}

pub fn change(draft: &mut Draft<'_>, changes: &[(StackId, StackChange)]) -> Result<(), Refusal> {
    let mut lots = Vec::new();
    let mut recounts = Vec::new();
    for &(id, ref change) in changes {
        change.owner.flatten().map_or(Ok(()), |tag| check_tag(&draft.party, tag))?;
        recounts.extend(disguises::change_and_recount(draft, id, |stack| {
            StackChange { qty: None, ..change.clone() }.apply(stack);
            stack.invested &= change.carry.is_none();
            if change.owner.is_some() {
                stack.former_place = None;
            }
            if change.unidentified == Some(None) && change.looks_like.is_none() {
                stack.looks_like = None;
            } else if stack.looks_like.is_some() {
                stack.unidentified.get_or_insert_default();
            }
        })?);
        if change.owner.is_some() && draft.party.owner_of(draft.find(id)?.tag()).member().is_none()
        {
            draft.stack_mut(id)?.claimed = None;
        }
        draft.landed.push(id);
        change.qty.map_or(Ok(()), |qty| set_count(draft, id, qty))?;
        lots.push(draft.lot(id)?);
    }
    let event = match changes {
        [(id, change)] if change.is_only_a_disguise() => {
            let disguise = draft.find(*id)?.stack.disguise().unwrap_or_default();
            Event::Disguised(lots.into_iter().map(|lot| (lot, disguise.clone())).collect())
        }
        _ => Event::StacksChanged(lots),
    };
    [event].into_iter().chain(recounts).try_for_each(|event| draft.record(event))
}

pub fn pin(draft: &mut Draft<'_>, ids: &[StackId], pinned: bool) -> Result<(), Refusal> {
    let mut lots = Vec::new();
    for &id in ids {
        draft.stack_mut(id)?.pinned = pinned;
        lots.push(draft.lot(id)?);
    }
    draft.record(Event::Pinned { lots, pinned })
}

pub fn keep(draft: &mut Draft<'_>, ids: &[StackId], keep: bool) -> Result<(), Refusal> {
    let mut lots = Vec::new();
    for &id in ids {
        let stack = draft.stack_mut(id)?;
        ensure(stack.item.coin.is_none(), || "money is never sold, and so is not kept".into())?;
        stack.keep = keep;
        // A kept rune keeps the weapon that it is on.
        stack.attached.iter_mut().for_each(|attachment| attachment.keep &= keep);
        lots.push(draft.lot(id)?);
    }
    draft.record(Event::Kept { lots, keep })
}

pub fn invest(draft: &mut Draft<'_>, ids: &[StackId], invested: bool) -> Result<(), Refusal> {
    let mut lots = Vec::new();
    for &id in ids {
        let Located { holder, stack, .. } = draft.find(id)?;
        ensure(!invested || holder.creature().is_some(), || {
            format!("a {} invests nothing", holder.kind_word())
        })?;
        ensure(!invested || stack.item.coin.is_none(), || "money is not invested here".into())?;
        draft.stack_mut(id)?.invested = invested;
        lots.push(draft.lot(id)?);
    }
    draft.record(Event::Invested { lots, invested })
}
