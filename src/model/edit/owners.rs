//! Whose a thing is once it has moved (section 7).

use super::Landing;
use crate::model::party::{Carry, Former, Found, Holder, HolderId, Party, Stack};
use crate::model::units::{Game, Refusal, Value, ensure};

/// What it means when a thing reaches a member who does not own it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terms {
    Gift,
    Loan,
}

impl Terms {
    /// The stack's `owner` and `was` once it is on `target`. With no owner, it is the target's.
    pub fn ownership(
        self,
        found: &Found<'_>,
        target: &Holder,
        party: &Party,
    ) -> (Option<HolderId>, Option<Former>) {
        let (source, stack) = (found.holder, found.stack);
        let owner = found.named_owner();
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

/// Refuses an owner whose name a stack cannot bear.
pub(super) fn check_owner(party: &Party, owner: HolderId) -> Result<(), Refusal> {
    let is_creature = party.holder(owner).is_some_and(|owner| owner.creature().is_some());
    ensure(is_creature, || "only a creature can own things".into())
}

/// Takes the holder's name off what is the holder's without saying. In a container of someone
/// else's, which `around` tells, it must still be said.
pub(super) fn come_home(stack: &mut Stack, holder: HolderId, around: HolderId) {
    if stack.owner == Some(holder) && around == holder {
        (stack.owner, stack.was) = (None, None);
    }
    let around = stack.owner.unwrap_or(around);
    for child in stack.attached.iter_mut().chain(&mut stack.contents) {
        come_home(child, holder, around);
    }
}

/// The Price of what changes hands with the stack: all on and in it that names no owner.
pub(super) fn value_given(stack: &Stack, game: Game) -> Value {
    let follows = stack.children().filter(|child| child.owner.is_none());
    (stack.bare_value(game) + follows.map(|child| value_given(child, game)).sum()) * stack.qty
}

/// How the owner had it, as far as hands and slots now allow.
pub(super) fn as_before(stack: &Stack, owner: &Holder) -> Landing {
    let hands = owner.creature().map_or(0, |creature| creature.hands.into());
    match stack.was.clone().unwrap_or(Former::On(stack.carry)) {
        Former::In(item) => {
            let is_meant = |own: &Found<'_>| {
                own.stack.item.id == item
                    && own.stack.item.is_container()
                    && own.owner() == owner.id
            };
            let container = Found::all(owner).into_iter().find(is_meant);
            container.map_or(Landing::Natural, |container| Landing::Inside(container.stack.id))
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
