//! A stack, seen with its holder and the stacks around it.

use super::{Carry, Holder, Stack, StackId, Tag};
use crate::model::ledger::Reach;

/// A stack and where it is.
#[derive(Clone)]
pub struct Found<'a> {
    pub holder: &'a Holder,
    /// What it is in or on, outermost first.
    pub around: Vec<&'a Stack>,
    pub stack: &'a Stack,
}

impl<'a> Found<'a> {
    pub fn within(holder: &'a Holder, id: StackId) -> Option<Self> {
        fn search(stack: &Stack, id: StackId) -> Option<(&Stack, Vec<&Stack>)> {
            if stack.id == id {
                return Some((stack, Vec::new()));
            }
            let (found, mut around) = stack.children().find_map(|child| search(child, id))?;
            around.insert(0, stack);
            Some((found, around))
        }
        let (stack, around) = holder.items.iter().find_map(|stack| search(stack, id))?;
        Some(Self { holder, around, stack })
    }

    /// Every stack of the holder, each before its children.
    pub fn all(holder: &'a Holder) -> Vec<Self> {
        let top = |stack| Self { holder, around: Vec::new(), stack };
        let mut pending: Vec<Self> = holder.items.iter().rev().map(top).collect();
        let mut all = Vec::new();
        while let Some(found) = pending.pop() {
            for stack in found.stack.children().rev() {
                let around = [&found.around[..], &[found.stack]].concat();
                pending.push(Self { holder, around, stack });
            }
            all.push(found);
        }
        all
    }

    pub fn is_attached(&self) -> bool {
        self.around.last().is_some_and(|host| host.attached.iter().any(|s| s.id == self.stack.id))
    }

    /// What it is attached to.
    pub fn host(&self) -> Option<&'a Stack> {
        self.around.last().copied().filter(|_| self.is_attached())
    }

    /// Directly on a creature: the only place where `carry` means anything.
    pub fn is_on_body(&self) -> bool {
        self.around.is_empty() && self.holder.creature().is_some()
    }

    pub fn is_worn(&self) -> bool {
        self.is_on_body() && self.stack.carry == Carry::Worn
    }

    pub fn is_in_hand(&self) -> bool {
        self.is_on_body() && self.stack.carry.hands() > 0
    }

    /// Whose what is around it is said to be, or else the holder's own things.
    pub fn tag_around(&self) -> Tag {
        self.around.iter().rev().find_map(|stack| stack.owner).unwrap_or(Tag::of(self.holder))
    }

    /// Whose it is said to be: with no tag of its own, it follows what it is in or on.
    pub fn tag(&self) -> Tag {
        self.stack.owner.unwrap_or_else(|| self.tag_around())
    }

    /// Whether it, something that it is in or on, or its place is hidden.
    pub fn is_hidden(&self) -> bool {
        self.holder.is_hidden() || self.stack.hidden || self.around.iter().any(|outer| outer.hidden)
    }

    pub fn reach(&self) -> Reach {
        if self.is_hidden() { Reach::Hidden } else { self.holder.reach(self.tag()) }
    }

    /// How many there are. An attachment is on every unit of its host.
    pub fn units(&self) -> u32 {
        self.host().unwrap_or(self.stack).qty
    }

    /// Found by the party, and not yet claimed.
    pub fn is_unclaimed(&self) -> bool {
        self.tag() == Tag::Loot && self.reach() == Reach::AtHand
    }

    /// Unclaimed in its own right, which a rune that goes with what it is on is not.
    pub fn is_listed_loot(&self) -> bool {
        self.is_unclaimed() && !(self.is_attached() && self.tag_around() == Tag::Loot)
    }
}
