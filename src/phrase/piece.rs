//! One thing in a phrase, as it has been understood.

use super::words::{BOXES, PURSES};
use crate::catalog::{Catalog, RuneKind};
use crate::model::{Bulk, Category, Coin, Game, Item, Money, Stack};
use crate::text::name::{key, unbracketed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Price {
    Each(Money),
    /// Of the whole quantity.
    Total(Money),
}

impl Price {
    pub fn amount(self) -> Money {
        let (Self::Each(amount) | Self::Total(amount)) = self;
        amount
    }
}

#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// As it was written.
    pub name: String,
    /// One unit of what that is in the catalog.
    pub known: Option<Stack>,
    pub qty: u128,
    /// The uses that are spent of the first unit: 10 days of rations are two weeks less 4.
    pub used: u32,
    pub price: Option<Price>,
    pub bulk: Option<Bulk>,
    pub is_unidentified: bool,
    pub remarks: Vec<String>,
    pub contents: Vec<Piece>,
    /// What had to be assumed, which the user is told.
    pub guesses: Vec<String>,
    /// Whether a count or an article came with it.
    pub is_counted: bool,
    /// Of coins: "each" follows them.
    pub(super) is_each: bool,
    /// The places of the amounts that are in it, as coins or as its Price.
    pub(super) amounts: Vec<usize>,
}

impl Piece {
    pub fn coins(coin: Coin, qty: u128) -> Self {
        let known = Some(Stack::new(Item::money(coin), 1));
        Self { name: coin.id().into(), known, qty, is_counted: true, ..Self::default() }
    }

    /// An amount as a pile of its coin, and smaller ones for a fraction. Nothing is an empty pile.
    pub fn piles(amount: Money, top: Coin, game: Game) -> Vec<Self> {
        let none = (amount == Money::ZERO).then_some((top, 0));
        let piles = amount.in_coins(game, top).into_iter().chain(none);
        piles.map(|(coin, count)| Self::coins(coin, count)).collect()
    }

    pub fn item(&self) -> Option<&Item> {
        self.known.as_ref().map(|stack| &*stack.item)
    }

    pub fn coin(&self) -> Option<Coin> {
        self.item()?.coin
    }

    /// Whether it is loot wherever it stands: the catalog has it, or it has a Price or contents.
    pub fn is_evident(&self) -> bool {
        self.known.is_some() || self.price.is_some() || !self.contents.is_empty()
    }

    /// A gem or a metal, whose name is as often part of another: `a jade and silver idol`.
    pub(super) fn is_stuff(&self) -> bool {
        self.item()
            .is_none_or(|item| matches!(item.category, Category::Treasure | Category::Material))
    }

    /// The noun that the rest of its name describes: `pouch` in `leather pouch of gems`.
    pub(super) fn noun(&self) -> String {
        let name = key(unbracketed(&self.name));
        let head = name.split_once(" of ").map_or(name.as_str(), |(head, _)| head);
        head.rsplit(' ').next().unwrap_or("").into()
    }

    pub(super) fn is_purse(&self) -> bool {
        self.item().map_or_else(|| PURSES.has_noun(&self.noun()), Item::is_container)
    }

    pub fn can_hold(&self) -> bool {
        self.is_purse()
            || (self.item().is_none_or(|item| item.guessed) && BOXES.has_noun(&self.noun()))
    }

    /// It as a rune or a fitting on `host`, if it is one. `+1 rune` is whichever potency suits.
    pub fn as_part_of(&self, host: &Item, catalog: &Catalog) -> Option<Stack> {
        let part = self
            .known
            .as_ref()
            .filter(|part| self.qty == 1 && self.price.is_none() && part.attached.is_empty())?;
        let is_weapons =
            |&by: &u32| catalog.fundamental(RuneKind::Potency, by, &part.item) == Some(&part.item);
        let potency = (1..=3).find(is_weapons).filter(|_| !self.guesses.is_empty());
        let item = potency
            .and_then(|by| catalog.fundamental(RuneKind::Potency, by, host))
            .unwrap_or(&part.item);
        host.takes(item).then(|| Stack { item: item.clone(), ..part.clone() })
    }

    /// It and all that is in it.
    pub(super) fn walk(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.contents.iter().flat_map(Self::walk)).collect()
    }
}
