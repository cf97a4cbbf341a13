//! Whose a thing stays when it moves, and giving it back.

use super::{Draft, Landing, Pick, Spot, listed};
use crate::model::validate::ensure;
use crate::model::{Carry, Former, Found, Holder, HolderId, Party, Refusal, Stack, StackId};

/// What it means when a thing reaches a member who does not own it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terms {
    Gift,
    Loan,
}

impl Terms {
    /// The stack's `owner` and `was` once it is on `target`.
    pub fn ownership(
        self,
        found: &Found<'_>,
        target: &Holder,
        party: &Party,
    ) -> (Option<HolderId>, Option<Former>) {
        let (source, stack) = (found.holder, found.stack);
        let owner = found.owner();
        if source.id == target.id {
            return (owner, stack.was.clone());
        }
        if self == Self::Gift && target.is_member() {
            return (None, None);
        }
        // A mount owns things only while they lie in a place, so that they find their way back.
        let can_own = |holder: &Holder| {
            holder.is_member() || (holder.creature().is_some() && target.is_place())
        };
        match owner.filter(|&owner| owner != source.id) {
            Some(owner) if party.holder(owner).is_some_and(can_own) => {
                (Some(owner), stack.was.clone())
            }
            None if can_own(source) => {
                let was = match found.around.last() {
                    Some(container) if !found.is_attached() => {
                        Former::In(container.item.id.clone())
                    }
                    Some(_) => Former::On(Carry::Worn),
                    None => Former::On(stack.carry),
                };
                (Some(source.id), Some(was))
            }
            _ => (None, None),
        }
    }
}

impl Party {
    /// The things among `stacks`, or in them, that belong to a present creature other than `holder`.
    pub fn lent<'a>(&self, holder: &Holder, stacks: &'a [Stack]) -> Vec<&'a Stack> {
        let is_here = |id| id != holder.id && self.holder(id).is_some_and(|owner| !owner.away);
        Stack::walk(stacks).filter(|stack| stack.owner.is_some_and(is_here)).collect()
    }
}

impl Draft<'_> {
    pub(super) fn give_back(&mut self, ids: &[StackId]) -> Result<(), Refusal> {
        let mut lent = Vec::new();
        for &id in ids {
            let found = self.find(id)?;
            let stacks = self.party.lent(found.holder, std::slice::from_ref(found.stack));
            // Containers go home first, so that what was in them has somewhere to return to.
            lent.extend(
                stacks.iter().map(|stack| (matches!(stack.was, Some(Former::In(_))), stack.id)),
            );
        }
        ensure(!lent.is_empty(), || "nothing here belongs to anyone who is present".into())?;
        lent.sort_by_key(|&(was_stowed, _)| was_stowed);
        let (mut labels, mut owners) = (Vec::new(), Vec::new());
        for (_, id) in lent {
            // What was in its owner's own container has gone home with it.
            let Ok(found) = self.find(id) else { continue };
            let Some(owner) = found.stack.owner.and_then(|owner| self.party.holder(owner)) else {
                continue;
            };
            if !owners.contains(&owner.name) {
                owners.push(owner.name.clone());
            }
            let to = Spot { holder: owner.id, landing: self.as_before(found.stack, owner) };
            labels.push(self.shift(Pick::all(found.stack), to, Terms::Loan)?);
        }
        self.say(format!("Gave {} back to {}", listed(&labels), owners.join(", ")))
    }

    /// How the owner had it, as far as hands and slots now allow.
    fn as_before(&self, stack: &Stack, owner: &Holder) -> Landing {
        let hands = owner.creature().map_or(0, |creature| creature.hands.into());
        match stack.was.clone().unwrap_or(Former::On(stack.carry)) {
            Former::In(item) => {
                let mut containers =
                    owner.stacks().filter(|own| own.item.id == item && own.item.is_container());
                containers
                    .next()
                    .map_or(Landing::Natural, |container| Landing::Inside(container.id))
            }
            Former::On(Carry::Held(held))
                if stack.qty > 1 || owner.hands_holding() + u64::from(held) > hands =>
            {
                Landing::Natural
            }
            Former::On(Carry::Worn) => {
                let slot = stack.item.slot();
                let is_taken = slot.is_some() && owner.worn().any(|worn| worn.item.slot() == slot);
                if is_taken || stack.was.is_none() {
                    Landing::Natural
                } else {
                    Landing::As(Carry::Worn)
                }
            }
            Former::On(carry) => Landing::As(carry),
        }
    }
}
