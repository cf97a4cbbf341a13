//! Picking one thing for a hoard at random: an item of some kind and level, a gem or a piece of art.

use std::sync::Arc;

use fastrand::Rng;

use super::arms::{Arms, Improvement, waiting};
use super::budget::{ItemKind, Slot};
use crate::catalog::Catalog;
use crate::model::{Bulk, Category, Game, Item, Money, Party, Rarity, Stack};

/// Things with these traits are made for one wearer or one kind of character, or are traps.
const UNFIT_TRAITS: [&str; 10] = [
    "companion",
    "barding",
    "eidolon",
    "tattoo",
    "graft",
    "structure",
    "cursed",
    "solarian",
    "infused",
    "snare",
];
/// Nothing bulkier is rolled, since a hoard is there to be carried off.
const BULKIEST: Bulk = Bulk::Whole(4);
const MOST_GEMS: u128 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Valuable {
    Gems,
    Art,
}

impl Valuable {
    /// A gem has a name of one word, as in `Ruby, large`, and a piece of art has a description.
    pub fn of(item: &Item) -> Self {
        let name = item.name.split(',').next().unwrap_or_default();
        if name.contains(' ') { Self::Art } else { Self::Gems }
    }
}

#[derive(Clone)]
pub(super) struct Dice {
    rng: Rng,
    party: Party,
    catalog: Catalog,
    rarest: Rarity,
    /// The catalog's gems and art objects. Starfinder's has none, so it borrows Pathfinder's.
    valuables: Vec<Arc<Item>>,
}

/// Whether it is from one of the rulebooks that every table has.
fn is_core(source: &str) -> bool {
    ["GM Core", "Player Core", "Player Core 2"].iter().any(|book| source.ends_with(book))
}

impl Dice {
    pub fn new(seed: u64, allows_uncommon: bool, party: &Party, catalog: &Catalog) -> Self {
        let rarest = if allows_uncommon { Rarity::Uncommon } else { Rarity::Common };
        let in_this_game = |item: &Arc<Item>| match catalog.by_id(&item.id) {
            Some(known) => (known.category == Category::Treasure && known.price_per == 1)
                .then(|| known.clone()),
            None => {
                // Ten credits are a gp, and so a hundred cp.
                let price = item.price.map(|price| Money(price.0 / 10));
                Some(Arc::new(Item { price, ..Item::clone(item) }))
            }
        };
        let pathfinder = Catalog::new(Game::Pathfinder);
        let is_valuable = |item: &&Arc<Item>| {
            item.category == Category::Treasure && item.bulk <= BULKIEST && is_core(&item.source)
        };
        let valuables = pathfinder.items().filter(is_valuable).filter_map(in_this_game).collect();
        Self {
            rng: Rng::with_seed(seed),
            party: party.clone(),
            catalog: catalog.clone(),
            rarest,
            valuables,
        }
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        self.rng.shuffle(things);
    }

    /// Whether no catalog of the party's has this item yet.
    pub fn is_borrowed(&self, item: &Item) -> bool {
        self.catalog.by_id(&item.id).is_none()
    }

    fn is_fit(&self, item: &Item) -> bool {
        // A special wand needs a spell of its own choosing, which no table here lists.
        let lacks_its_spell =
            (item.has_trait("wand") || item.has_trait("scroll") || item.id.contains("-rank-"))
                && self.catalog.spell_rank_of(item).is_none();
        item.rarity <= self.rarest
            && item.price.is_some_and(|price| price > Money::ZERO)
            && !matches!(item.category, Category::Money | Category::Treasure | Category::Material)
            && (item.size.is_none() && item.bulk <= BULKIEST)
            && (item.reprinted_in.is_empty() && !item.is_formula() && !lacks_its_spell)
            && !UNFIT_TRAITS.iter().any(|name| item.has_trait(name))
            && !self.catalog.is_own(item)
    }

    /// The item as it is found: a scroll has a spell, and a rune is on a runestone.
    fn as_found(&mut self, item: &Arc<Item>) -> Option<Stack> {
        if let Some(rank) = self.catalog.spell_rank_of(item) {
            let spells = self.catalog.spells().iter();
            let spells = spells.filter(|spell| spell.rank == rank && !spell.is_cantrip);
            let spells =
                spells.filter(|spell| spell.rarity <= self.rarest && is_core(&spell.source));
            let spell = self.rng.choice(spells.collect::<Vec<_>>())?;
            return self.catalog.with_spell(item, spell);
        }
        let stack = Stack::new(item.clone(), item.price_per);
        match self.catalog.by_id("runestone").filter(|_| item.category == Category::Rune) {
            Some(runestone) => {
                Some(Stack { attached: vec![stack], ..Stack::new(runestone.clone(), 1) })
            }
            None => Some(stack),
        }
    }

    /// The improvement on arms like the member's, or now and then on a runestone.
    fn carrying(&mut self, arms: &Arms<'_>, improvement: &Improvement) -> Option<Stack> {
        let improved = arms.improved(improvement.level(), self.party.game);
        match improvement {
            Improvement::Rune(rune) if improved.is_none() || self.rng.u8(..3) == 0 => {
                self.as_found(rune)
            }
            _ => improved,
        }
    }

    /// A thing for each member who lacks the rune or grade of this level, less those that are
    /// waiting for them already.
    pub fn due(&mut self, level: u32) -> Vec<Stack> {
        let party = self.party.clone();
        let mut all = Arms::all(&party, &self.catalog);
        self.rng.shuffle(&mut all);
        let mut wanted: Vec<&Improvement> = Vec::new();
        let mut stacks = Vec::new();
        for arms in &all {
            for improvement in arms.lacking_at(level).filter(|step| step.level() == level) {
                wanted.push(improvement);
                if wanted.iter().filter(|&&other| other == improvement).count()
                    > waiting(improvement, &party)
                {
                    stacks.extend(self.carrying(arms, improvement));
                }
            }
        }
        stacks
    }

    /// Some member's kind of weapon or armor, with what is new for it at this level.
    fn arms(&mut self, level: u32) -> Option<Stack> {
        let party = self.party.clone();
        let all = Arms::all(&party, &self.catalog);
        let choices: Vec<_> =
            all.iter().filter_map(|arms| Some((arms, arms.new_at(level)?))).collect();
        let (arms, improvement) = self.rng.choice(choices)?;
        self.carrying(arms, improvement)
    }

    /// An item for this slot that `suits`. Scrolls, wands, potions and the core books' items come
    /// more often than their share of the catalog.
    pub fn item(&mut self, slot: Slot, suits: impl Fn(&Stack) -> bool) -> Option<Stack> {
        let is_meant = |item: &&Arc<Item>| {
            item.level == slot.level && ItemKind::of(item) == slot.kind && self.is_fit(item)
        };
        let mut items: Vec<Arc<Item>> = self.catalog.items().filter(is_meant).cloned().collect();
        self.rng.shuffle(&mut items);
        let die = self.rng.u8(1..=6);
        if die == 1
            && slot.kind == ItemKind::Permanent
            && let Some(arms) = self.arms(slot.level).filter(&suits)
        {
            return Some(arms);
        }
        items.sort_by_cached_key(|item| {
            let is_favoured = match die {
                1 => item.has_trait("healing"),
                2 => self.catalog.spell_rank_of(item).is_some(),
                3 => item.has_trait("potion") || item.category == Category::Rune,
                _ => false,
            };
            (!is_favoured, die < 6 && !is_core(&item.source))
        });
        items.iter().filter_map(|item| self.as_found(item)).find(suits)
    }

    /// Some gems of one kind, or a piece of art, worth up to this much. None is of these items.
    pub fn valuable(&mut self, kind: Valuable, most: Money, taken: &[Arc<str>]) -> Option<Stack> {
        let price = |item: &Item| item.price.unwrap_or_default().0;
        let mut choices: Vec<&Arc<Item>> =
            self.valuables.iter().filter(|item| Valuable::of(item) == kind).collect();
        choices.retain(|item| (1..=most.0).contains(&price(item)) && !taken.contains(&item.id));
        let dearest = choices.iter().map(|item| price(item)).max()?;
        choices.retain(|item| price(item) * 5 >= dearest);
        let item = self.rng.choice(choices)?;
        let fit = (most.0 / price(item)).min(MOST_GEMS);
        let qty = if kind == Valuable::Gems { self.rng.u128(fit.div_ceil(2)..=fit) } else { 1 };
        Some(Stack::new(item.clone(), qty as u32))
    }
}
