//! Narrowing the catalog by category, level and Price.

use super::Listing;
use crate::model::{Game, Money, Size};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// As `Listing::kind` words it.
    pub kind: Option<String>,
    pub level: Ends<u32>,
    pub price: Ends<Money>,
}

impl Filter {
    pub(super) fn admits(&self, listing: &Listing, game: Game) -> bool {
        self.kind.as_ref().is_none_or(|kind| kind == listing.kind())
            && self.level.admit(|| Some(listing.level()))
            && self.price.admit(|| listing.price(Size::Medium, game))
    }
}

/// The least and the most that are wanted, where there is one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ends<T>(pub Option<T>, pub Option<T>);

impl<T: Copy + PartialOrd> Ends<T> {
    fn admit(self, value: impl Fn() -> Option<T>) -> bool {
        self.0.is_none_or(|least| value().is_some_and(|value| value >= least))
            && self.1.is_none_or(|most| value().is_some_and(|value| value <= most))
    }

    /// `2-5`, `2+` or `up to 5`.
    pub fn describe(self, show: impl Fn(T) -> String) -> Option<String> {
        match (self.0.map(&show), self.1.map(&show)) {
            (Some(least), Some(most)) => Some(format!("{least}-{most}")),
            (Some(least), None) => Some(format!("{least}+")),
            (None, most) => most.map(|most| format!("up to {most}")),
        }
    }
}
