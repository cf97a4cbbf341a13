//! What an edit takes, and where it puts it.

use std::collections::HashSet;

use crate::model::events::Whereabouts;
use crate::model::identity::HolderId;
use crate::model::party::{Carry, Party, Stack, StackId};

/// Some units of a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    pub stack: StackId,
    pub qty: u32,
}

impl Pick {
    pub fn all(stack: &Stack) -> Self {
        Self { stack: stack.id, qty: stack.qty }
    }

    /// Leaves out each pick that is in or on another pick, since it moves with that one.
    pub fn outermost(picks: &[Self], party: &Party) -> Vec<Self> {
        if picks.len() < 2 {
            return picks.to_vec();
        }
        let mut unseen: HashSet<StackId> = picks.iter().map(|pick| pick.stack).collect();
        let stacks = party.holders().flat_map(|holder| holder.all_stacks());
        let picked: Vec<&Stack> = stacks.filter(|stack| unseen.contains(&stack.id)).collect();
        for stack in picked {
            for inner in Stack::walk(&stack.attached).chain(Stack::walk(&stack.contents)) {
                unseen.remove(&inner.id);
            }
        }
        picks.iter().filter(|pick| unseen.remove(&pick.stack)).copied().collect()
    }
}

/// Where something is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub holder: HolderId,
    pub landing: Landing,
}

impl Spot {
    pub fn on(holder: HolderId) -> Self {
        Self { holder, landing: Landing::Natural }
    }

    pub fn whereabouts(self, party: &Party) -> Whereabouts {
        let holder = party.holder(self.holder);
        let host =
            self.landing.host().and_then(|id| holder?.all_stacks().find(|host| host.id == id));
        let is_creature = holder.is_some_and(|holder| holder.creature().is_some());
        let carry = self.landing.carry().filter(|_| is_creature);
        Whereabouts { carry, ..Whereabouts::new(self.holder, host) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// Worn if it can be, and otherwise carried.
    Natural,
    As(Carry),
    Inside(StackId),
    AttachedTo(StackId),
}

impl Landing {
    pub fn carry(self) -> Option<Carry> {
        if let Self::As(carry) = self { Some(carry) } else { None }
    }

    pub fn host(self) -> Option<StackId> {
        if let Self::Inside(host) | Self::AttachedTo(host) = self { Some(host) } else { None }
    }

    /// How many of `qty` units this landing takes. A hand or an attachment takes only one.
    pub fn takes(self, qty: u32) -> u32 {
        if matches!(self, Self::As(Carry::Held(_)) | Self::AttachedTo(_)) {
            qty.min(1)
        } else {
            qty
        }
    }
}
