//! Narrowing the catalog, and putting it in order.

use super::Listing;
use crate::model::{Game, Money, Rarity, Size};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// A kind of listing, as `Listing::kind` gives it.
    pub kind: Option<String>,
    pub level: Bounds<u32>,
    pub price: Bounds<Money>,
    pub rarity: Bounds<Rarity>,
    pub budget: Option<Budget>,
}

/// What a buyer has to spend, and the size that they buy gear in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Budget {
    pub money: Money,
    pub size: Size,
}

impl Filter {
    pub(super) fn matches(&self, listing: &Listing, game: Game) -> bool {
        self.kind.as_ref().is_none_or(|kind| kind == listing.kind())
            && self.level.contains(|| Some(listing.level()))
            && self.price.contains(|| listing.price(Size::Medium, game))
            && self.rarity.contains(|| Some(listing.rarity()))
            && self.budget.is_none_or(|Budget { money, size }| {
                listing.price(size, game).is_some_and(|price| price <= money)
            })
    }
}

/// The least and the most that are wanted. Either may be left open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds<T>(pub Option<T>, pub Option<T>);

impl<T: Copy + PartialOrd> Bounds<T> {
    fn contains(self, value: impl Fn() -> Option<T>) -> bool {
        self.0.is_none_or(|least| value().is_some_and(|value| value >= least))
            && self.1.is_none_or(|most| value().is_some_and(|value| value <= most))
    }

    /// The range in words: `2-5`, `2+` or `up to 5`.
    pub fn describe(self, show: impl Fn(T) -> String) -> Option<String> {
        match (self.0.map(&show), self.1.map(&show)) {
            (Some(least), Some(most)) => Some(format!("{least}-{most}")),
            (Some(least), None) => Some(format!("{least}+")),
            (None, most) => most.map(|most| format!("up to {most}")),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum Order {
    #[default]
    #[strum(serialize = "best match first")]
    Best,
    #[strum(serialize = "cheapest first")]
    Cheapest,
    #[strum(serialize = "dearest first")]
    Dearest,
    #[strum(serialize = "lowest level first")]
    LowestLevel,
    #[strum(serialize = "highest level first")]
    HighestLevel,
}

impl Order {
    /// The sort key, where less comes first. A listing with no Price comes last in both Price
    /// orders.
    pub(super) fn key(self, listing: &Listing, size: Size, game: Game) -> i128 {
        let price = || listing.price(size, game).map(Money::signed);
        match self {
            Self::Best => 0,
            Self::Cheapest => price().unwrap_or(i128::MAX),
            Self::Dearest => price().map_or(i128::MAX, |price| -price),
            Self::LowestLevel => listing.level().into(),
            Self::HighestLevel => -i128::from(listing.level()),
        }
    }
}
