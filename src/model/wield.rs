//! What a creature can wield and wear (section 6).

use super::{Carry, Category, Creature, Game, Hands, Holder, Role, Size, Stack};

impl Stack {
    /// Held in as many hands as it needs, by a creature with `free_hands` to spare.
    pub fn is_wielded(&self, free_hands: u64) -> bool {
        self.carry.hands() >= self.item.hands_to_wield()
            && (self.item.hands != Some(Hands::OnePlus) || self.carry.hands() > 1 || free_hands > 0)
    }

    /// How many sizes too big this is for the creature, if it is a weapon.
    pub(super) fn oversize(&self, creature: &Creature) -> i32 {
        let is_weapon = self.item.category == Category::Weapon;
        if is_weapon { self.made_for().steps_above(creature.size) } else { 0 }
    }

    /// False only for armor of a size that the creature cannot wear.
    pub(super) fn fits(&self, creature: &Creature, game: Game) -> bool {
        let (made_for, wearer) = (self.made_for().gear(), creature.size.gear());
        self.item.category != Category::Armor
            || made_for == wearer
            || (game, wearer, made_for) == (Game::Starfinder, Size::Large, Size::Medium)
    }
}

impl Holder {
    /// The hands that hold things; every unit of a held stack takes its own.
    pub(super) fn hands_holding(&self) -> u64 {
        self.items.iter().map(|stack| u64::from(stack.carry.hands()) * u64::from(stack.qty)).sum()
    }

    pub(super) fn worn(&self) -> impl Iterator<Item = &Stack> {
        self.items.iter().filter(|stack| stack.carry == Carry::Worn)
    }

    /// How a stack lands when nobody says: worn if it can be worn here, and otherwise carried.
    pub fn natural_carry(&self, stack: &Stack, game: Game) -> Carry {
        let Some(creature) = self.creature() else { return Carry::Worn };
        let is_for_animals = stack.item.has_trait("companion") || stack.item.has_trait("barding");
        let wearable = stack.fits(creature, game)
            && stack.item.slot().is_none_or(|slot| {
                stack.qty == 1
                    && is_for_animals == (creature.role == Role::Mount)
                    && self.worn().all(|worn| worn.item.slot() != Some(slot))
            });
        if wearable { Carry::Worn } else { Carry::Carried }
    }
}
