//! Checks for states that are never allowed, whether they come from an edit or from a file
//! (`docs/rules.md`, section 8).

use std::collections::{HashMap, HashSet};

use strum::VariantArray;

use super::{
    Bearing, Carry, Category, Condition, Grade, Holder, HolderKind, Item, Party, Property, Shop,
    Stack,
};
use crate::model::hard_limit::HardLimit;
use crate::model::ledger::Debt;
use crate::model::refusal::{Refusal, ensure};
use crate::model::units::{Coin, Size};
use crate::text::name::comparable_name;

impl Item {
    /// Checks an item of the party's own.
    pub fn check(&self) -> Result<(), Refusal> {
        ensure(!self.id.trim().is_empty() && !self.name.trim().is_empty(), || {
            "an item needs an id and a name".into()
        })?;
        let is_coin = Coin::VARIANTS.iter().any(|coin| coin.id() == &*self.id);
        ensure(!is_coin && self.category != Category::Money, || {
            format!("money cannot be redefined: give {} another id or category", self.name)
        })?;
        ensure(self.price_per > 0 && self.bulk_per > 0, || {
            "price_per and bulk_per are divisors, and must be at least 1".into()
        })?;
        HardLimit::Price.check(self.price.unwrap_or_default().0)?;
        let bulk = self.bulk.max(self.bulk_carried.unwrap_or_default());
        let room = self.capacity.unwrap_or_default().max(self.ignored_bulk);
        HardLimit::Number("Bulk").check(bulk.load().whole())?;
        HardLimit::Number("a capacity").check(room.load().in_light().div_ceil(10))?;
        HardLimit::Number("level").check(self.level)?;
        HardLimit::Number("price_per").check(self.price_per)?;
        HardLimit::Number("bulk_per").check(self.bulk_per)
    }
}

impl Stack {
    /// Checks this stack but not its children. `depth` is 1 for a stack that is directly on a
    /// holder.
    pub fn check(&self, depth: usize) -> Result<(), Refusal> {
        let name = self.plain_name();
        ensure(self.qty > 0, || format!("{name} cannot have a quantity of 0"))?;
        ensure(self.carry != Carry::Held(0), || format!("{name} cannot be held in 0 hands"))?;
        HardLimit::Nesting.check(depth)?;
        HardLimit::Quantity.check(self.qty)?;
        HardLimit::Price.check(self.price.unwrap_or_default().0)?;
        HardLimit::Number("hands").check(self.carry.hands())?;
        HardLimit::Number("Bulk").check(self.bulk.unwrap_or_default().load().whole())?;
        ensure(self.uses != Some(0), || format!("{name} cannot have 0 uses"))?;
        ensure(self.pair > 0, || "pairs of hands are numbered from 1".into())?;
        HardLimit::Number("uses").check(self.used.max(self.fired).max(self.uses.unwrap_or(0)))?;
        HardLimit::Number("damage").check(self.condition.damage)?;
        if let Some(item) = &self.looks_like {
            ensure(self.item.coin.is_none() && item.coin.is_none(), || {
                "money passes for nothing else, nor anything for money".into()
            })?;
        }
        if let Some(claim) = &self.claimed {
            HardLimit::Price
                .check(claim.counted_at.max(claim.typed_worth.unwrap_or_default()).0)?;
        }
        if !self.contents.is_empty() {
            ensure(self.item.is_container(), || format!("{name} is not a container"))?;
            ensure(self.qty == 1, || format!("{name} has contents, so its quantity must be 1"))?;
        }
        let is_plain = (self.size, self.grade) == (Size::Medium, Grade::Commercial)
            && (self.bulk, self.price) == (None, None)
            && (self.uses.is_none() && self.material.is_none())
            && (self.attached.is_empty() && self.condition == Condition::default());
        ensure(self.item.coin.is_none() || is_plain, || {
            "money takes no size, material, grade, Bulk, Price, uses, condition or attachment of its own"
                .into()
        })?;
        self.attached.iter().try_for_each(|attachment| {
            let name = attachment.plain_name();
            ensure(attachment.item.coin.is_none(), || "money cannot be attached".into())?;
            ensure(attachment.qty == 1 && attachment.children().next().is_none(), || {
                format!("{name} is attached, so it has quantity 1 and nothing in or on it")
            })
        })
    }

    fn check_tree(&self, depth: usize) -> Result<(), Refusal> {
        self.check(depth)?;
        self.children().try_for_each(|child| child.check_tree(depth + 1))
    }
}

impl Holder {
    /// Checks the holder and all its gear.
    pub fn check(&self) -> Result<(), Refusal> {
        ensure(!self.name.trim().is_empty(), || format!("a {} needs a name", self.kind_word()))?;
        HardLimit::Price.check(self.property.price.unwrap_or_default().0)?;
        self.shop().map_or(Ok(()), Shop::check)?;
        ensure(self.is_mount_or_vehicle() || self.property == Property::default(), || {
            format!("{} is a {}, and so has no Price or owner", self.name, self.kind_word())
        })?;
        if let HolderKind::Creature(creature) = &self.kind {
            HardLimit::Strength.check(creature.strength)?;
            HardLimit::Price.check(creature.ahead.0)?;
            HardLimit::Number("Speed").check(creature.speed)?;
            HardLimit::Number("hands").check(creature.hands)?;
            ensure(creature.active_pair > 0, || "pairs of hands are numbered from 1".into())?;
            for set in &creature.sets {
                ensure(!set.name.trim().is_empty(), || "a set needs a name".into())?;
            }
            for bonus in &creature.bonuses {
                HardLimit::Number("a bonus").check(bonus.limit_bonus.limit)?;
                HardLimit::Number("a bonus").check(bonus.limit_bonus.max)?;
            }
        }
        if let Some(hidden) = self.all_stacks().find(|stack| stack.hidden && !self.is_place()) {
            return Err(format!(
                "{} cannot be hidden: only a thing in a place can",
                hidden.plain_name()
            )
            .into());
        }
        self.stacks.iter().try_for_each(|stack| stack.check_tree(1))
    }
}

impl Party {
    /// Only members can owe or be owed, since anyone else would have to pay with coins from
    /// nowhere.
    pub fn check_debts(&self) -> Result<(), Refusal> {
        let sides = self.debts.iter().flat_map(Debt::sides);
        sides.filter_map(|side| side.owner()?.member()).try_for_each(|id| {
            ensure(self.holder(id).is_some_and(Holder::is_member), || {
                format!("{} owes or is owed money, which only a member can", self.name_of(id))
            })
        })
    }

    /// Checks names, owners, riders and teams across all holders. An error includes the index of
    /// the holder at fault.
    pub fn check_relations(&self) -> Result<(), (usize, Refusal)> {
        let by_id: HashMap<_, _> = self.holders().map(|holder| (holder.id, holder)).collect();
        let mut names = HashSet::with_capacity(by_id.len());
        let mut pullers = HashSet::new();
        let mut check = |index: usize, holder: &Holder| {
            let name = &holder.name;
            let other = |id| by_id.get(&id).copied().ok_or_else(Refusal::gone);
            HardLimit::Holders.check(index + 1)?;
            ensure(names.insert(comparable_name(name)), || {
                format!("two holders cannot both be named {name}")
            })?;
            if let Some(owner) = holder.property.owner {
                let owner = other(owner)?;
                ensure(owner.is_member(), || {
                    format!("{} owns {name}, which only a member can", owner.name)
                })?;
            }
            if let Some(borne) = holder.borne() {
                let bearer = other(borne.by)?;
                let can_bear = !bearer.is_place()
                    && (borne.how != Bearing::Dragged || bearer.creature().is_some());
                ensure(can_bear, || {
                    format!(
                        "{} is a {}, and cannot bear {name} so",
                        bearer.name,
                        bearer.kind_word()
                    )
                })?;
                let chain = std::iter::successors(Some(bearer), |at| other(at.borne()?.by).ok());
                ensure(chain.take(by_id.len()).all(|bearer| bearer.id != holder.id), || {
                    format!("{name} would be in a ring of bearers, with nobody on the ground")
                })?;
            }
            for &id in holder.vehicle().map_or(&[][..], |vehicle| &vehicle.team) {
                let puller = other(id)?;
                let puller_name = &puller.name;
                ensure(puller.creature().is_some(), || {
                    format!("{puller_name} is no creature to pull {name}")
                })?;
                ensure(puller.borne().is_none(), || {
                    format!("{puller_name} cannot pull {name} while borne")
                })?;
                ensure(pullers.insert(id), || {
                    format!("{puller_name} can pull at most one vehicle, once")
                })?;
            }
            Ok(())
        };
        self.holders().enumerate().try_for_each(|(index, holder)| {
            check(index, holder).map_err(|refusal| (index, refusal))
        })
    }
}
