//! Taking stacks out of a holder's tree and putting them in: splitting and merging.

use super::{Draft, Landing, Pick, Spot};
use crate::model::validate::ensure;
use crate::model::{Carry, Limit, Refusal, Stack, StackId};

/// The list that has the stack, and its index there.
fn locate(stacks: &mut Vec<Stack>, id: StackId) -> Option<(&mut Vec<Stack>, usize)> {
    match stacks.iter().position(|stack| stack.id == id) {
        Some(index) => Some((stacks, index)),
        None => stacks.iter_mut().find_map(|stack| {
            locate(&mut stack.attached, id).or_else(|| locate(&mut stack.contents, id))
        }),
    }
}

impl Stack {
    /// Joins a like stack in the list, or else goes in at `index`. Returns the id that it ends up
    /// with. `carried` is whether the list is directly on a creature, where `carry` tells stacks apart.
    pub fn merge_into(self, list: &mut Vec<Stack>, index: usize, carried: bool) -> StackId {
        let stays_apart = carried && matches!(self.carry, Carry::Held(_) | Carry::Dragged);
        let joins = |other: &&mut Stack| {
            !stays_apart
                && other.is_like(&self)
                && (!carried || other.carry == self.carry)
                && u64::from(other.qty) + u64::from(self.qty) <= Limit::Quantity.most()
        };
        if let Some(other) = list.iter_mut().find(joins) {
            other.qty += self.qty;
            return other.id;
        }
        let id = self.id;
        list.insert(index.min(list.len()), self);
        id
    }
}

impl Draft<'_> {
    pub(super) fn slot_of(&mut self, id: StackId) -> Result<(&mut Vec<Stack>, usize), Refusal> {
        let holder = self.find(id)?.holder.id;
        locate(&mut self.party.holder_mut(holder)?.items, id).ok_or_else(Refusal::gone)
    }

    pub(super) fn stack_mut(&mut self, id: StackId) -> Result<&mut Stack, Refusal> {
        self.slot_of(id).map(|(list, index)| &mut list[index])
    }

    /// Leaves the id on one unit of the stack; the rest become a stack of their own.
    fn single_out(&mut self, id: StackId) -> Result<&mut Stack, Refusal> {
        let (list, index) = self.slot_of(id)?;
        if list[index].qty > 1 {
            let rest = list[index].copy(list[index].qty - 1);
            list[index].qty = 1;
            list.insert(index + 1, rest);
        }
        Ok(&mut list[index])
    }

    pub(super) fn separate(&mut self, id: StackId, new: StackId) -> Result<(), Refusal> {
        let (list, index) = self.slot_of(id)?;
        ensure(list[index].qty > 1, || format!("there is only one {}", list[index].called()))?;
        list[index].qty -= 1;
        list.insert(index + 1, Stack { id: new, ..list[index].copy(1) });
        Ok(())
    }

    /// Takes units out of the party. A whole stack keeps its id, and a part gets a new one.
    pub(super) fn take(&mut self, pick: Pick) -> Result<Stack, Refusal> {
        let found = self.find(pick.stack)?;
        let (name, qty) = (found.stack.called(), found.stack.qty);
        ensure((1..=qty).contains(&pick.qty), || {
            format!("{name} comes in 1 to {qty}, not {}", pick.qty)
        })?;
        // An attachment is on every unit of its host, and comes off only one of them.
        if let Some(host) = found.around.last().filter(|_| found.is_attached()) {
            self.single_out(host.id)?;
        }
        let (list, index) = self.slot_of(pick.stack)?;
        if pick.qty == qty {
            return Ok(list.remove(index));
        }
        list[index].qty -= pick.qty;
        Ok(list[index].copy(pick.qty))
    }

    /// Puts a stack into the party, and returns the id of the stack that it is then part of.
    pub(super) fn put(&mut self, mut stack: Stack, to: Spot) -> Result<StackId, Refusal> {
        let game = self.party.game;
        let id = match to.landing {
            Landing::Natural | Landing::As(_) => {
                let holder = self.party.holder_mut(to.holder)?;
                let carried = holder.creature().is_some();
                let wanted = to.landing.carry().filter(|_| carried);
                stack.carry = wanted.unwrap_or_else(|| holder.natural_carry(&stack, game));
                stack.merge_into(&mut holder.items, usize::MAX, carried)
            }
            Landing::Inside(host) => {
                stack.carry = Carry::Worn;
                stack.merge_into(&mut self.single_out(host)?.contents, usize::MAX, false)
            }
            Landing::AttachedTo(host) => {
                let id = stack.id;
                let attachment = Stack { carry: Carry::Worn, owner: None, was: None, ..stack };
                self.single_out(host)?.attached.push(attachment);
                id
            }
        };
        self.landed.push(id);
        Ok(id)
    }
}
