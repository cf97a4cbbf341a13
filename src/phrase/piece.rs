//! A piece: one thing in a phrase, as the grammar has understood it.

use super::words::{BOXES, COMMON, PURSES, VALUABLES};
use crate::catalog::{Catalog, RuneKind};
use crate::model::{Bulk, Category, Coin, Game, Item, Money, PreciousMaterial, Stack};
use crate::text::joined_with_and;
use crate::text::name::{name_key, unbracketed};
use crate::text::number::with_separators;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatedPrice {
    Each(Money),
    /// The Price of the whole quantity.
    Total(Money),
}

impl StatedPrice {
    pub fn amount(self) -> Money {
        let (Self::Each(amount) | Self::Total(amount)) = self;
        amount
    }
}

/// Why something that may be loot is not taken unless the user says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Doubt {
    #[strum(to_string = "it is only mentioned")]
    Mentioned,
    #[strum(to_string = "someone else has it")]
    Carried,
    #[strum(to_string = "the party may have it already")]
    Had,
    #[strum(to_string = "it may not have happened")]
    Conditional,
    #[strum(to_string = "the party may not have kept it")]
    Parted,
    #[strum(to_string = "each has this, and it would count once")]
    Each,
    #[strum(to_string = "it is one side of a trade")]
    Traded,
    #[strum(to_string = "it may be a price, a promise or a balance")]
    Purpose,
    #[strum(to_string = "the catalog lacks it")]
    Unknown,
    #[strum(to_string = "the name may be short for this")]
    Abbreviated,
    #[strum(to_string = "nothing says that it is loot")]
    Unlabelled,
    #[strum(to_string = "it may repeat line {0}")]
    Repeat(u64),
    #[strum(to_string = "the balance in line {0} may count it")]
    InBalance(u64),
}

#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// Its name as it was written.
    pub name: String,
    /// One unit of the catalog's item, if the catalog has it.
    pub known: Option<Stack>,
    pub qty: u128,
    /// The spent uses of the first unit. For example, 10 days of rations are two packs with 4 days
    /// spent.
    pub used: u32,
    pub price: Option<StatedPrice>,
    pub bulk: Option<Bulk>,
    /// The material of a thing that the catalog lacks.
    pub material: Option<PreciousMaterial>,
    pub is_unidentified: bool,
    pub remarks: Vec<String>,
    pub contents: Vec<Piece>,
    /// What had to be assumed, which the user is told.
    pub guesses: Vec<String>,
    pub doubt: Option<Doubt>,
    /// Whether a count or an article came with it.
    pub is_counted: bool,
    /// Its Price is stated as what it is worth, rather than as what it costs.
    pub(super) is_appraised: bool,
    /// It is coins, and "each" follows them.
    pub(super) is_each: bool,
    /// The positions in the line of the amounts that it accounts for, as coins or as its Price.
    pub(super) amount_positions: Vec<usize>,
}

impl Piece {
    pub fn coins(coin: Coin, qty: u128) -> Self {
        let known = Some(Stack::new(Item::money(coin), 1));
        Self { name: coin.id().into(), known, qty, is_counted: true, ..Self::default() }
    }

    /// An amount as a pile of its coin, with smaller coins for any fraction. An amount of 0 is one
    /// empty pile.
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

    /// What it is worth, if it is coins.
    pub fn money(&self) -> Option<Money> {
        Some(Money(self.coin()?.worth().saturating_mul(self.qty).min(u64::MAX.into())))
    }

    /// Whether there is evidence that it is a thing: the catalog has it, it has a Price or a
    /// material, or it contains such a thing.
    pub fn is_evident(&self) -> bool {
        self.known.is_some()
            || self.price.is_some()
            || self.material.is_some()
            || self.contents.iter().any(Self::is_evident)
    }

    /// Whether it is a one-word catalog name that more likely means something else: `ready`, `owl`.
    pub fn is_everyday_word(&self) -> bool {
        let Some(item) = self.item() else { return false };
        let is_adjective =
            matches!(item.category, Category::Rune | Category::Upgrade | Category::Material);
        let is_one_word = !self.name.contains(' ');
        is_one_word && (is_adjective || COMMON.has_noun(&self.noun()))
            || item.name.starts_with("The ") && self.name != item.name
    }

    /// Whether its name ends in a noun that names of things often end in.
    pub fn is_named_as_a_thing(&self, catalog: &Catalog) -> bool {
        VALUABLES.has_noun(&self.noun()) || catalog.has_noun(&self.noun())
    }

    /// Like `is_evident`, but a bare Price is not enough, since a meal or a line of a price list
    /// has one too.
    pub fn is_plainly_a_thing(&self) -> bool {
        let is_only_priced = self.known.is_none() && self.price.is_some() && !self.is_appraised;
        self.bulk.is_some()
            || self.is_evident() && (!is_only_priced || VALUABLES.has_noun(&self.noun()))
    }

    /// The piece in words: `Dagger ×2`, `50 gp`, `pouch with 50 gp`.
    pub fn label(&self, game: Game) -> String {
        let title = self.known.as_ref().map_or(self.name.clone(), Stack::title);
        let mut label = match self.money() {
            Some(money) => money.show(game),
            None if self.qty == 1 => title,
            None => format!("{title} ×{}", with_separators(self.qty)),
        };
        label.extend(self.price.map(|price| format!(" ({})", price.amount().show(game))));
        let contents = self.contents.iter().map(|content| content.label(game));
        if self.contents.is_empty() {
            label
        } else {
            format!("{label} with {}", joined_with_and(contents))
        }
    }

    /// Whether it is a gem, a material or an unknown name. Such words are often part of another
    /// name: `a jade and silver idol`.
    pub(super) fn is_gem_or_material(&self) -> bool {
        self.item()
            .is_none_or(|item| matches!(item.category, Category::Treasure | Category::Material))
    }

    /// The noun that the rest of its name describes: `pouch` in `leather pouch of gems`.
    pub fn noun(&self) -> String {
        let name = name_key(unbracketed(&self.name));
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

    /// The piece as an attachment for `host`, if it can be one. `+1 rune` becomes whichever potency
    /// rune suits the host.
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
        host.accepts_attachment(item).then(|| Stack { item: item.clone(), ..part.clone() })
    }

    /// This piece and all that is in it.
    pub fn walk(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.contents.iter().flat_map(Self::walk)).collect()
    }
}
