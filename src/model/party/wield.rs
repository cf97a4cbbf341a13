//! What a creature can wield, wear and invest (`docs/rules.md`, sections 6 and 9).

use super::{Carry, Category, Creature, Holder, Item, LimitBonus, Role, Stack, Usage};
use crate::model::units::{Game, Size};

/// How many sizes too big the stack is for the creature, if it is a weapon.
pub fn sizes_too_large(stack: &Stack, creature: &Creature) -> i32 {
    let is_weapon = stack.item.category == Category::Weapon;
    if is_weapon { stack.made_for().steps_above(creature.size) } else { 0 }
}

/// Whether the creature can wear the stack. Only armor of the wrong size does not fit.
pub fn armor_fits(stack: &Stack, creature: &Creature, game: Game) -> bool {
    let made_for = stack.made_for().gear_size();
    let wearer = creature.size.gear_size();
    stack.item.category != Category::Armor
        || made_for == wearer
        || (game, wearer, made_for) == (Game::Starfinder, Size::Large, Size::Medium)
}

/// What has to be done for a thing to be invested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Investment {
    NotNeeded,
    /// It is not worn, so it is invested only when the user says so.
    ByChoice,
    ByWearing,
}

impl Investment {
    /// A character also invests a stack that is only disguised as something that needs investing.
    pub fn of(stack: &Stack) -> Self {
        let apparent = stack.looks_like.as_ref().map(|item| Self::of_item(item, false));
        Self::of_item(&stack.item, stack.runes().next().is_some())
            .max(apparent.unwrap_or(Self::NotNeeded))
    }

    /// Armor with runes needs investing even if the armor has no such trait.
    fn of_item(item: &Item, has_runes: bool) -> Self {
        let is_armor = item.category == Category::Armor;
        let is_worn = is_armor || matches!(item.usage, Some(Usage::Worn(_) | Usage::Implanted));
        match item.has_trait("invested") || (is_armor && has_runes) {
            true if is_worn => Self::ByWearing,
            true => Self::ByChoice,
            false => Self::NotNeeded,
        }
    }
}

impl Stack {
    /// Whether it needs investing, and so does not work yet. A disguise has no say in that.
    pub fn awaits_investment(&self) -> bool {
        !self.invested
            && Investment::of_item(&self.item, self.runes().next().is_some())
                != Investment::NotNeeded
    }

    /// What it adds to its wearer's limits, with the runes and upgrades on it if it is armor.
    /// Nothing that is broken or awaits investment adds anything.
    pub fn limit_bonuses(&self) -> impl Iterator<Item = LimitBonus> {
        let on_armor = self.attached.iter().filter(|_| self.item.category == Category::Armor);
        let itself = Some(self).filter(|stack| !stack.item.is_attachment());
        let works =
            |stack: &&Stack| !self.is_broken() && !stack.is_broken() && !self.awaits_investment();
        let parts = itself.into_iter().chain(on_armor);
        let raising = parts.filter(|stack| stack.item.limit_bonus != LimitBonus::default());
        raising.filter(works).map(|stack| stack.item.limit_bonus)
    }
}

impl Holder {
    /// How many things it has invested.
    pub fn invested_count(&self) -> u64 {
        self.all_stacks().filter(|stack| stack.invested).map(|stack| u64::from(stack.qty)).sum()
    }

    /// Whether wearing the stack invests it. A horse does not invest a ring that it carries.
    pub fn invests_by_wearing(&self, stack: &Stack) -> bool {
        stack.carry == Carry::Worn
            && (self.is_member() || (self.creature().is_some() && stack.item.is_for_animals()))
            && Investment::of(stack) == Investment::ByWearing
    }

    /// How many hands are holding things. Each unit of a held stack needs its own hands.
    pub(in crate::model) fn hands_holding(&self) -> u64 {
        self.stacks.iter().map(Stack::hands_taken).sum()
    }

    pub fn worn(&self) -> impl Iterator<Item = &Stack> {
        self.stacks.iter().filter(|stack| stack.carry == Carry::Worn)
    }

    /// The stacks that are in its hands.
    pub fn held(&self) -> impl Iterator<Item = &Stack> {
        self.stacks.iter().filter(|stack| stack.carry.hands() > 0)
    }

    /// Whether the holder wears the stack: because `carry` says so, or else because it is animal
    /// gear such as tack.
    pub fn is_fitted_with(&self, stack: &Stack, carry: Option<Carry>) -> bool {
        self.creature().is_some()
            && carry.map_or(stack.item.is_for_animals(), |how| how == Carry::Worn)
    }

    /// How a stack is carried by default: worn if this creature can wear it, and otherwise carried.
    /// To wear an augmentation is to implant it, which is done only with a member's own.
    pub fn natural_carry(&self, stack: &Stack, game: Game) -> Carry {
        let Some(creature) = self.creature() else { return Carry::Worn };
        let is_own = stack.owner.is_none_or(|tag| tag.creature() == Some(self.id));
        let wearable = armor_fits(stack, creature, game)
            && (!stack.item.is_augmentation() || (self.is_member() && is_own && stack.qty == 1))
            && stack.item.slot().is_none_or(|slot| {
                stack.qty == 1
                    && stack.item.is_for_animals() == (creature.role == Role::Mount)
                    && self.worn().all(|worn| worn.item.slot() != Some(slot))
            });
        if wearable { Carry::Worn } else { Carry::Carried }
    }
}
