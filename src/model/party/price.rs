//! The Price of a stack (`docs/rules.md`, section 7).

use std::sync::Arc;

use super::{Category, Item, Stack, UseCount, WhenSpent};
use crate::model::units::{Bulk, Game, Money, Value};

/// Which rule a Price came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PriceBasis {
    Temporary,
    Own,
    Material,
    Listed,
    Sized(u32),
}

impl Stack {
    /// The Price of one unit, without its attachments, grade or contents.
    pub(in crate::model) fn base_price(&self, game: Game) -> (Value, PriceBasis) {
        if self.condition.temporary {
            return (Value::ZERO, PriceBasis::Temporary);
        } else if let Some(price) = self.price {
            return (price.into(), PriceBasis::Own);
        }
        let (price, basis) = self.price_when_well_made(game);
        (if self.condition.shoddy { price.halved() } else { price }, basis)
    }

    fn price_when_well_made(&self, game: Game) -> (Value, PriceBasis) {
        let item = &self.item;
        let price = item.price.unwrap_or_default();
        let listed = Value::per_unit(price, item.price_per);
        if let Some(precious) = self.material_price(game).filter(|&precious| precious >= listed) {
            return (precious, PriceBasis::Material);
        }
        let factor = self.size_to_scale_by().price_factor(game);
        let is_wondrous = || {
            ["magical", "tech", "magitech"].iter().any(|name| item.has_trait(name))
                && item.level >= 2
                && price > game.from_gp(10)
        };
        if factor == 1 || is_wondrous() {
            (listed, PriceBasis::Listed)
        } else {
            (listed * factor, PriceBasis::Sized(factor))
        }
    }

    fn material_price(&self, game: Game) -> Option<Value> {
        let prices = self.material.as_ref()?.prices()?;
        let bulk = self
            .bulk
            .unwrap_or_else(|| self.size_to_scale_by().resized_bulk(self.listed_bulk(false)));
        let bulk = bulk.load().whole().max(1);
        let gold = |gp: u32, times: u128| game.from_gp(u128::from(gp) * times);
        Some(match self.item.category {
            Category::Shield => {
                let figure = match self.item.bulk {
                    Bulk::Negligible | Bulk::Light => prices.buckler,
                    Bulk::Whole(4..) => prices.tower_shield.or(prices.shield),
                    Bulk::Whole(_) => prices.shield,
                };
                gold(figure?, 1).into()
            }
            Category::Weapon => Value::per_unit(gold(prices.weapon?, 10 + bulk), 10),
            Category::Armor => Value::per_unit(gold(prices.armor?, 10 + bulk), 10),
            Category::Ammunition => Value::per_unit(gold(prices.weapon?, 1), 10),
            _ if self.item.has_trait("grenade") => Value::per_unit(gold(prices.weapon?, 3), 10),
            _ => Value::per_unit(gold(prices.per_bulk?, bulk), self.item.bulk_per),
        })
    }

    /// The base Price as a shop quotes it. For an item sold in packs that is the Price of a pack,
    /// unless the stack has its own Price.
    pub fn quoted_price(&self, game: Game) -> Money {
        let per = if self.price.is_some() { 1 } else { self.item.price_per };
        (self.base_price(game).0 * per).rounded_down()
    }

    /// What its grade adds to the listed Price, which includes the grade that it is listed at.
    pub(in crate::model) fn grade_premium(&self, game: Game) -> Money {
        if game != Game::Starfinder || self.condition.temporary {
            return Money::ZERO;
        }
        let listed = self.item.listed_grade.unwrap_or_default().premium(self.item.category);
        self.grade.premium(self.item.category).saturating_sub(listed)
    }

    /// How much of the base Price its runes already pay for. A rune that is built in is part of the
    /// base Price, and any rune covers the listed Price of a mundane weapon or armor.
    pub(in crate::model) fn price_covered_by_runes(&self, game: Game) -> Value {
        let item = &self.item;
        if self.runes().next().is_none() {
            return Value::ZERO;
        }
        let is_mundane = matches!(item.category, Category::Weapon | Category::Armor)
            && (item.runes.is_empty() && !item.has_trait("magical"))
            && (self.price.is_none() && self.material.is_none());
        let paid_twice = |built_in: &Arc<Item>| {
            let etched = self.runes().filter(|rune| rune.item.is_same_family(built_in));
            let etched = etched.map(|rune| rune.value(game)).max().unwrap_or_default();
            etched.min(built_in.price.unwrap_or_default().into())
        };
        let covered: Value = match is_mundane {
            true => self.runes().map(|rune| rune.value(game)).sum(),
            false => item.runes.iter().map(paid_twice).sum(),
        };
        covered.min(self.base_price(game).0)
    }

    /// The Price of one unit without its attachments and contents. A rune keeps its whole Price
    /// wherever it is, so the part that it covers is taken off the host here.
    pub(in crate::model) fn bare_value(&self, game: Game) -> Value {
        self.base_price(game).0.saturating_sub(self.price_covered_by_runes(game))
            + self.grade_premium(game).into()
    }

    /// Whether it sells for its full Price, as money, treasure and materials do.
    pub fn sells_in_full(&self) -> bool {
        matches!(self.item.category, Category::Money | Category::Treasure | Category::Material)
    }

    /// What one unit sells for without its attachments and contents: half its Price, unless it
    /// sells in full or is shoddy.
    pub(in crate::model) fn bare_sale_value(&self, game: Game) -> Value {
        match self.bare_value(game) {
            _ if self.condition.shoddy => Value::ZERO,
            value if self.sells_in_full() => value,
            value => value.halved(),
        }
    }

    /// The value of the `qty` least used units, less the uses that are spent. An unused unit is
    /// worth `each`.
    pub(in crate::model) fn remaining_value(&self, qty: u32, each: Value) -> Value {
        let use_count = (self.used > 0).then(|| UseCount::of(self)).flatten();
        match use_count.filter(|use_count| use_count.when_spent == WhenSpent::Gone) {
            Some(use_count) => (each * qty).saturating_sub(
                each.times_fraction(use_count.spent_of_last(qty), use_count.per_unit),
            ),
            None => each * qty,
        }
    }

    /// Adds up `qty` units and everything on and in them. `bare` gives the value of one unit of a
    /// stack by itself.
    pub(super) fn total_value(&self, qty: u32, bare: &impl Fn(&Stack) -> Value) -> Value {
        let children: Value = self.children().map(|child| child.total_value(child.qty, bare)).sum();
        self.remaining_value(qty, bare(self)) + children * qty
    }

    /// The Price of `qty` units, attachments and contents included.
    pub fn value_of(&self, qty: u32, game: Game) -> Value {
        self.total_value(qty, &|stack| stack.bare_value(game))
    }

    pub fn value(&self, game: Game) -> Value {
        self.value_of(self.qty, game)
    }

    /// Applies `value` to the stack with its attachments but without its contents.
    fn when_empty(&self, value: impl Fn(&Stack) -> Value) -> Value {
        value(self).saturating_sub(self.contents.iter().map(&value).sum())
    }

    pub fn value_when_empty(&self, game: Game) -> Value {
        self.when_empty(|stack| stack.value(game))
    }

    pub fn sale_value_when_empty(&self, game: Game) -> Value {
        self.when_empty(|stack| stack.sale_value_of(stack.qty, game))
    }

    /// What `qty` units sell for, attachments and contents included.
    pub fn sale_value_of(&self, qty: u32, game: Game) -> Value {
        self.total_value(qty, &|stack| stack.bare_sale_value(game))
    }
}
