//! Asking for loot, granting that, and forgetting wants that no longer mean anything.

use std::collections::HashSet;

use super::draft::Draft;
use super::{Claim, Edit, Pick, Spot};
use crate::model::events::Event;
use crate::model::identity::{HolderId, Owner};
use crate::model::party::{Located, OwnerTag, Party, StackId, Want, as_seen_without_contents};
use crate::model::refusal::{Refusal, ensure};

pub fn set(
    draft: &mut Draft<'_>,
    id: StackId,
    by: HolderId,
    is_wanted: bool,
) -> Result<(), Refusal> {
    let loot = draft.find(id)?;
    ensure(loot.can_be_wanted(), || format!("{} is not loot to ask for", loot.stack.title()))?;
    ensure(draft.party.require(by)?.is_member(), || "only a member can want loot".into())?;
    let title = loot.stack.title();
    draft.stack_mut(id)?.set_wanted(by, is_wanted);
    draft.record(Event::Wanted { title, by, is_wanted })
}

/// Ends the new owner's want, since they are getting some of the stack.
pub fn satisfy(draft: &mut Draft<'_>, id: StackId, new_owner: Owner) -> Result<(), Refusal> {
    if let Owner::Member(member) = new_owner {
        draft.stack_mut(id)?.set_wanted(member, false);
    }
    Ok(())
}

/// Forgets the wants of things that are no longer loot. Only the `changed` holders can have any.
pub fn forget_needless(party: &mut Party, changed: &[HolderId]) {
    let changed = changed
        .iter()
        .filter_map(|&id| party.holder(id))
        .filter(|holder| holder.has_wanted_stacks());
    let owned: HashSet<StackId> = changed
        .flat_map(Located::all)
        .filter(|located| !located.stack.wanted_by.is_empty() && located.tag() != OwnerTag::Loot)
        .map(|located| located.stack.id)
        .collect();
    if !owned.is_empty() {
        party.change_stacks(|stack| owned.contains(&stack.id), |stack| stack.wanted_by.clear());
    }
}

impl Edit {
    /// The edit that gives a member what they want, as a claim. Of several units they get one, or
    /// one bundle.
    pub fn grant(Want { loot, by }: &Want<'_>) -> Self {
        let stack = loot.stack;
        let bundle = as_seen_without_contents(stack, false).item.price_per;
        let picks = vec![Pick { stack: stack.id, qty: stack.qty.min(bundle) }];
        if loot.holder.id == *by {
            Self::Claim(Claim { picks, to: Owner::Member(*by), value: None })
        } else {
            Self::Move(picks, Spot::on(*by))
        }
    }
}
