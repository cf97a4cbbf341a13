//! A place: a hoard, a room that the game master has prepared, or a shop.

use std::fmt;

use super::{Holder, HolderKind, Located, OwnerTag, Rarity, Stack, as_seen_with_contents};
use crate::model::hard_limit::HardLimit;
use crate::model::refusal::{Refusal, ensure};
use crate::model::units::{Game, Level, Money, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The players do not know of it.
    pub hidden: bool,
    /// It was hidden, and the party has found it.
    pub revealed: bool,
    /// The level whose treasure is hidden here. With `None` it is the party's, whatever that is.
    pub level: Option<Level>,
    pub shop: Option<Shop>,
}

impl Place {
    pub fn hidden(hidden: bool) -> Self {
        Self { hidden, ..Self::default() }
    }
}

/// The terms that a place trades on. What would be loot in another place is a shop's *stock*, which
/// is nobody's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shop {
    /// It also sells the catalog's common items up to this level.
    pub level: Option<u32>,
    /// What it asks and what it pays, as percentages of the Price.
    pub sells_at: u32,
    pub buys_at: u32,
}

impl Default for Shop {
    fn default() -> Self {
        Self { level: None, sells_at: 100, buys_at: 50 }
    }
}

impl Shop {
    pub const LEVEL_LIMIT: HardLimit = HardLimit::Number("a shop's level");
    pub const RATE_LIMIT: HardLimit = HardLimit::Number("a percentage");

    pub(super) fn check(self) -> Result<(), Refusal> {
        Self::LEVEL_LIMIT.check(self.level.unwrap_or(0))?;
        Self::RATE_LIMIT.check(self.sells_at.max(self.buys_at))
    }

    /// Whether it sells the catalog's things of this level and rarity without having them in stock.
    pub fn offers(self, level: u32, rarity: Rarity) -> bool {
        rarity == Rarity::Common && Some(level) <= self.level
    }

    /// What it asks for things that have this Price.
    pub fn asks(self, price: Value) -> Money {
        price.percent(self.sells_at).rounded_up()
    }

    /// What it asks for `qty` units of the stack, with all that is on and in them.
    pub fn asks_for(self, stack: &Stack, qty: u32, game: Game) -> Money {
        let haggled = |part: &Stack| part.item.coin.is_none();
        Self::at_rate(stack, qty, self.sells_at, haggled, game).rounded_up()
    }

    /// What it pays for `qty` units of the stack. Gems and art bring their full Price, as they do
    /// anywhere.
    pub fn pays_for(self, stack: &Stack, qty: u32, game: Game) -> Value {
        Self::at_rate(stack, qty, self.buys_at, |part| !part.sells_in_full(), game)
    }

    /// The Price of some units, with the parts that are `haggled` at `percent`. A shop takes a thing
    /// for what it appears to be, so that no sum gives a disguise away. A thing that appears to have
    /// no Price has its true one.
    fn at_rate(
        stack: &Stack,
        qty: u32,
        percent: u32,
        haggled: impl Fn(&Stack) -> bool,
        game: Game,
    ) -> Value {
        let seen = as_seen_with_contents(std::slice::from_ref(stack), false);
        let priced = seen.first().filter(|seen| seen.value(game) > Value::ZERO).unwrap_or(stack);
        priced.total_value(qty, &|part| match part.bare_value(game) {
            value if haggled(part) => value.percent(percent),
            value => value,
        })
    }
}

impl fmt::Display for Shop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sells at {}%, buys at {}%", self.sells_at, self.buys_at)
    }
}

fn still_hidden(name: &str) -> String {
    format!("{name} is hidden, and must be revealed first")
}

impl Holder {
    pub fn as_place(&self) -> Option<Place> {
        if let HolderKind::Place(place) = self.kind { Some(place) } else { None }
    }

    pub fn shop(&self) -> Option<Shop> {
        self.as_place()?.shop
    }

    pub fn is_shop(&self) -> bool {
        self.shop().is_some()
    }

    /// Refuses to trade with a place, or to take from it, while the party has not found it.
    pub fn check_revealed(&self) -> Result<(), Refusal> {
        ensure(!self.is_hidden(), || still_hidden(&self.name))
    }

    /// Whether its stacks with this tag are for sale.
    pub fn stocks(&self, tag: OwnerTag) -> bool {
        self.is_shop() && tag == OwnerTag::Loot
    }

    /// Whether it is a room that was revealed, and in which the party sees nothing more.
    pub fn is_cleared(&self) -> bool {
        self.as_place().is_some_and(|place| place.revealed && place.shop.is_none())
            && self.stacks.iter().all(|stack| stack.hidden)
    }
}

impl Located<'_> {
    /// Whether it is for sale in a shop.
    pub fn is_stock(&self) -> bool {
        self.holder.stocks(self.tag())
    }

    /// If it is for sale: what the shop asks for one of it, or for one pack, with all that is on and
    /// in it.
    pub fn asking_price(&self, game: Game) -> Option<Money> {
        let shop = self.holder.shop().filter(|_| self.is_stock())?;
        Some(shop.asks_for(self.stack, self.stack.qty.min(self.stack.item.price_per), game))
    }

    /// Refuses a thing that the party has not found.
    pub fn check_revealed(&self) -> Result<(), Refusal> {
        ensure(!self.is_hidden(), || still_hidden(&self.stack.title()))
    }

    /// Refuses a thing that the party has not found or has not bought.
    pub fn check_obtained(&self) -> Result<(), Refusal> {
        ensure(!self.is_stock(), || {
            format!(
                "{} is for sale at {}, and must be bought first",
                self.stack.title(),
                self.holder.name
            )
        })?;
        self.check_revealed()
    }
}
