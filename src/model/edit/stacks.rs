//! Changing and destroying stacks where they are.

use super::Pick;
use super::draft::Draft;
use super::owners::check_tag;
use crate::model::books::{Event, Lot};
use crate::model::party::{Stack, StackId};
use crate::model::units::{Refusal, ensure};

/// Takes the picks out of the party for good.
pub fn part_with(draft: &mut Draft<'_>, picks: &[Pick]) -> Result<Vec<Lot>, Refusal> {
    let mut lots = Vec::new();
    for pick in Pick::outermost(picks, &draft.party) {
        lots.push(Lot::of(&draft.take(pick)?, draft.party.game));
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
    draft.stack_mut(id)?.qty = has;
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
