//! What the title of a column says that it holds.

use crate::model::Coin;
use crate::report::spreadsheet::Heading;
use crate::text::name::name_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Title {
    Plain(Heading),
    /// The Bulk or Price of the whole row.
    Total(Heading),
    /// A count of this coin. It is the row's Price if the row has an item, and otherwise money.
    Coins(Coin),
    Identified,
    Sold,
}

impl Title {
    pub fn read(cell: &str) -> Option<Self> {
        /// No title is longer than this.
        const LONGEST: usize = 40;
        let words = name_key(Some(cell).filter(|cell| cell.len() <= LONGEST)?);
        let is_total =
            |word: &&str| matches!(*word, "total" | "totals" | "sum" | "subtotal" | "line");
        if words.split(' ').any(|word| is_total(&word)) {
            let rest: Vec<&str> = words
                .split(' ')
                .filter(|word| {
                    !is_total(word)
                        && Coin::named(word).is_none()
                        && !matches!(*word, "lb" | "lbs" | "kg" | "in")
                })
                .collect();
            return match Heading::read(&rest.join(" ")) {
                _ if rest.is_empty() && words != "line" => Some(Self::Total(Heading::Price)),
                Some(heading @ (Heading::Price | Heading::Bulk)) => Some(Self::Total(heading)),
                heading => heading.filter(|&heading| heading == Heading::Qty).map(Self::Plain),
            };
        }
        let other = match words.trim_end_matches('?') {
            "identified" | "idd" => Some(Self::Identified),
            "sold" => Some(Self::Sold),
            _ => Coin::named(&words).map(Self::Coins),
        };
        Heading::read(cell).map(Self::Plain).or(other)
    }

    pub fn is_of_items(self) -> bool {
        matches!(self, Self::Plain(Heading::Item | Heading::Name))
    }
}
