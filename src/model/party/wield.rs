//! What a creature can wield and wear (section 6).

use super::{Carry, Category, Creature, Holder, Role, Stack};
use crate::model::units::{Game, Size};

/// How many sizes too big the stack is for the creature, if it is a weapon.
pub fn oversize(stack: &Stack, creature: &Creature) -> i32 {
    let is_weapon = stack.item.category == Category::Weapon;
    if is_weapon { stack.made_for().steps_above(creature.size) } else { 0 }
}

/// False only for armor of a size that the creature cannot wear.
pub fn fits(stack: &Stack, creature: &Creature, game: Game) -> bool {
    let (made_for, wearer) = (stack.made_for().gear(), creature.size.gear());
    stack.item.category != Category::Armor
        || made_for == wearer
        || (game, wearer, made_for) == (Game::Starfinder, Size::Large, Size::Medium)
}

impl Holder {
    /// The hands that hold things; every unit of a held stack takes its own.
    pub(in crate::model) fn hands_holding(&self) -> u64 {
        self.items.iter().map(|stack| u64::from(stack.carry.hands()) * u64::from(stack.qty)).sum()
    }

    pub(in crate::model) fn worn(&self) -> impl Iterator<Item = &Stack> {
        self.items.iter().filter(|stack| stack.carry == Carry::Worn)
    }

    /// Whether it is gear that the holder wears as a mount does, or is told to wear.
    pub fn is_fitted_with(&self, stack: &Stack, carry: Option<Carry>) -> bool {
        self.creature().is_some()
            && carry.map_or(stack.item.is_for_animals(), |how| how == Carry::Worn)
    }

    /// How a stack lands when nobody says: worn if it can be worn here, and otherwise carried.
    pub fn natural_carry(&self, stack: &Stack, game: Game) -> Carry {
        let Some(creature) = self.creature() else { return Carry::Worn };
        let wearable = fits(stack, creature, game)
            && stack.item.slot().is_none_or(|slot| {
                stack.qty == 1
                    && stack.item.is_for_animals() == (creature.role == Role::Mount)
                    && self.worn().all(|worn| worn.item.slot() != Some(slot))
            });
        if wearable { Carry::Worn } else { Carry::Carried }
    }
}
