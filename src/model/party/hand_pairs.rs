//! Starfinder's pairs of hands. A creature with several pairs wields only with the active one
//! (`docs/rules.md`, section 6).

use std::collections::HashMap;

use super::{Hands, Holder, Stack, StackId};
use crate::model::units::Game;

/// What each of a creature's pairs of hands holds. They are numbered from 1.
#[derive(Clone, Debug)]
pub struct HandPairs {
    pub count: u32,
    pub active: u32,
    hands: u32,
    /// Which pair holds each held stack. A stack that fits in no pair is left out.
    held: HashMap<StackId, u32>,
    /// The hands that are taken in each pair.
    busy: HashMap<u32, u64>,
}

impl HandPairs {
    /// Returns `None` unless the holder is a Starfinder creature with more than two hands. A stack
    /// goes in the pair that it names if there is room, and otherwise in the first pair with room.
    pub fn of(holder: &Holder, game: Game) -> Option<Self> {
        let creature =
            holder.creature().filter(|creature| game == Game::Starfinder && creature.hands > 2)?;
        let hands = creature.hands;
        let count = creature.hands.div_ceil(2);
        let active = creature.active_pair.min(count);
        let mut pairs =
            Self { count, active, hands, held: HashMap::default(), busy: HashMap::default() };
        for stack in holder.held() {
            let hands_needed = stack.hands_taken();
            let mut wanted =
                std::iter::once(stack.pair).chain(1..=count).take_while(|_| hands_needed <= 2);
            if let Some(pair) = wanted.find(|&pair| pairs.free_in(pair) >= hands_needed) {
                pairs.held.insert(stack.id, pair);
                *pairs.busy.entry(pair).or_default() += hands_needed;
            }
        }
        Some(pairs)
    }

    /// Writes on each held stack the pair that it is in, so that it stays there when another pair
    /// is emptied.
    pub(in crate::model) fn assign_pairs(holder: &mut Holder, game: Game) {
        if let Some(pairs) = Self::of(holder, game) {
            for stack in &mut holder.stacks {
                stack.pair = pairs.pair_of(stack.id).unwrap_or(1);
            }
        }
    }

    fn free_in(&self, pair: u32) -> u64 {
        let hands = self.hands.saturating_sub(pair.saturating_sub(1).saturating_mul(2)).min(2);
        u64::from(hands).saturating_sub(self.busy.get(&pair).copied().unwrap_or(0))
    }

    pub fn pair_of(&self, stack: StackId) -> Option<u32> {
        self.held.get(&stack).copied()
    }

    /// The pair that holds the stack, if that is not the active pair.
    pub fn inactive_pair_of(&self, stack: StackId) -> Option<u32> {
        self.pair_of(stack).filter(|&pair| pair != self.active)
    }

    /// Whether the stack is in the active pair, with the other hand free if it needs that.
    pub fn can_wield(&self, stack: &Stack) -> bool {
        let needs_other = stack.item.hands == Some(Hands::OnePlus) && stack.carry.hands() == 1;
        self.pair_of(stack.id) == Some(self.active)
            && (!needs_other || self.free_in(self.active) > 0)
    }
}
