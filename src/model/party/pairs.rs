//! Starfinder's pairs of hands: of several, only the active one wields (section 6).

use std::collections::HashMap;

use super::{Hands, Holder, Stack, StackId};
use crate::model::units::Game;

/// What each of a creature's pairs of hands holds. They are numbered from 1.
#[derive(Clone, Debug)]
pub struct HandPairs {
    pub count: u32,
    pub active: u32,
    hands: u32,
    /// The pair of each held stack that has room in one.
    held: HashMap<StackId, u32>,
    /// The hands that are taken in each pair.
    busy: HashMap<u32, u64>,
}

impl HandPairs {
    /// `None` unless it is a Starfinder creature with more than two hands. A thing is in the pair
    /// that it names if there is room, and otherwise in the first that has some.
    pub fn of(holder: &Holder, game: Game) -> Option<Self> {
        let creature =
            holder.creature().filter(|creature| game == Game::Starfinder && creature.hands > 2)?;
        let hands = creature.hands;
        let count = creature.hands.div_ceil(2);
        let active = creature.active_pair.min(count);
        let mut pairs =
            Self { count, active, hands, held: HashMap::default(), busy: HashMap::default() };
        for stack in holder.stacks.iter().filter(|stack| stack.carry.hands() > 0) {
            let hands_needed = u64::from(stack.carry.hands()) * u64::from(stack.qty);
            let mut wanted =
                std::iter::once(stack.pair).chain(1..=count).take_while(|_| hands_needed <= 2);
            if let Some(pair) = wanted.find(|&pair| pairs.free_in(pair) >= hands_needed) {
                pairs.held.insert(stack.id, pair);
                *pairs.busy.entry(pair).or_default() += hands_needed;
            }
        }
        Some(pairs)
    }

    /// Has each held thing name the pair that it is in, so that it stays there when others go.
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

    /// The pair that it is in, if that is not the active one.
    pub fn inactive_pair_of(&self, stack: StackId) -> Option<u32> {
        self.pair_of(stack).filter(|&pair| pair != self.active)
    }

    /// Whether it is in the active pair, with the other hand free if it needs that.
    pub fn can_wield(&self, stack: &Stack) -> bool {
        let needs_other = stack.item.hands == Some(Hands::OnePlus) && stack.carry.hands() == 1;
        self.pair_of(stack.id) == Some(self.active)
            && (!needs_other || self.free_in(self.active) > 0)
    }
}
