//! Hiding places and the things in them from the players, and revealing them.

use super::draft::Draft;
use crate::model::events::Event;
use crate::model::identity::HolderId;
use crate::model::party::{HolderKind, StackId};
use crate::model::refusal::Refusal;

pub fn hide_stacks(draft: &mut Draft<'_>, ids: &[StackId], hidden: bool) -> Result<(), Refusal> {
    let mut lots = Vec::new();
    let mut is_in_hidden_place = false;
    for &id in ids {
        is_in_hidden_place |= draft.find(id)?.holder.is_hidden();
        draft.stack_mut(id)?.hidden = hidden;
        lots.push(draft.lot(id)?);
    }
    draft.record(Event::StacksHidden { lots, hidden, is_in_hidden_place })
}

/// Notes that a place was just hidden or revealed. A place is prepared for the party's present
/// level, unless it has one of its own.
pub fn mark_place(draft: &mut Draft<'_>, id: HolderId) -> Result<(), Refusal> {
    let level = draft.party.level();
    if let HolderKind::Place(place) = &mut draft.party.holder_mut(id)?.kind {
        place.revealed = !place.hidden;
        if place.hidden && place.shop.is_none() {
            place.level = place.level.or(level);
        }
    }
    Ok(())
}
