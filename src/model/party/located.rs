//! Finding a stack, together with its holder and the stacks that it is in or on.

use super::{Carry, Holder, OwnerTag, Stack, StackId};
use crate::model::ledger::Reach;

/// A stack and where it is.
#[derive(Clone)]
pub struct Located<'a> {
    pub holder: &'a Holder,
    /// The stacks that it is in or on, the outermost first.
    pub ancestors: Vec<&'a Stack>,
    pub stack: &'a Stack,
}

impl<'a> Located<'a> {
    pub fn within(holder: &'a Holder, id: StackId) -> Option<Self> {
        fn search(stack: &Stack, id: StackId) -> Option<(&Stack, Vec<&Stack>)> {
            if stack.id == id {
                return Some((stack, Vec::new()));
            }
            let (found, mut around) = stack.children().find_map(|child| search(child, id))?;
            around.insert(0, stack);
            Some((found, around))
        }
        let (stack, around) = holder.stacks.iter().find_map(|stack| search(stack, id))?;
        Some(Self { holder, ancestors: around, stack })
    }

    /// Every stack of the holder, each before its children.
    pub fn all(holder: &'a Holder) -> Vec<Self> {
        let top = |stack| Self { holder, ancestors: Vec::new(), stack };
        let mut pending: Vec<Self> = holder.stacks.iter().rev().map(top).collect();
        let mut all = Vec::new();
        while let Some(located) = pending.pop() {
            for stack in located.stack.children().rev() {
                let around = [&located.ancestors[..], &[located.stack]].concat();
                pending.push(Self { holder, ancestors: around, stack });
            }
            all.push(located);
        }
        all
    }

    pub fn is_attached(&self) -> bool {
        self.ancestors
            .last()
            .is_some_and(|host| host.attached.iter().any(|s| s.id == self.stack.id))
    }

    /// The stack that it is attached to.
    pub fn host(&self) -> Option<&'a Stack> {
        self.ancestors.last().copied().filter(|_| self.is_attached())
    }

    /// Whether it is directly on a creature, which is the only place where `carry` means anything.
    pub fn is_on_body(&self) -> bool {
        self.ancestors.is_empty() && self.holder.creature().is_some()
    }

    pub fn is_worn(&self) -> bool {
        self.is_on_body() && self.stack.carry == Carry::Worn
    }

    pub fn is_in_hand(&self) -> bool {
        self.is_on_body() && self.stack.carry.hands() > 0
    }

    /// The tag that it has if it has none of its own: that of the nearest stack around it, or else
    /// its holder's.
    pub fn inherited_tag(&self) -> OwnerTag {
        self.ancestors
            .iter()
            .rev()
            .find_map(|stack| stack.owner)
            .unwrap_or(OwnerTag::default_for(self.holder))
    }

    /// Its own tag, or else the one that it inherits.
    pub fn tag(&self) -> OwnerTag {
        self.stack.owner.unwrap_or_else(|| self.inherited_tag())
    }

    /// Whether it, something that it is in or on, or its place is hidden.
    pub fn is_hidden(&self) -> bool {
        self.holder.is_hidden()
            || self.stack.hidden
            || self.ancestors.iter().any(|outer| outer.hidden)
    }

    pub fn reach(&self) -> Reach {
        if self.is_hidden() { Reach::Hidden } else { self.holder.reach(self.tag()) }
    }

    /// How many there are. An attachment counts once for each unit of its host.
    pub fn units(&self) -> u32 {
        self.host().unwrap_or(self.stack).qty
    }

    /// Whether it is loot that the party has found and nobody has claimed.
    pub fn is_unclaimed(&self) -> bool {
        self.tag() == OwnerTag::Loot && self.reach() == Reach::AtHand
    }

    /// Whether it gets its own row in a list of loot. A rune on an unclaimed weapon does not.
    pub fn is_listed_loot(&self) -> bool {
        self.is_unclaimed() && !(self.is_attached() && self.inherited_tag() == OwnerTag::Loot)
    }
}
