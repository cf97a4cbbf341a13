//! Who owes what to whom.

use std::fmt;

use super::{Account, Name};
use crate::model::units::{Game, Money};

/// One side of a debt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Side {
    Party,
    /// A member, or else an outsider.
    Named(Name),
}

impl Side {
    pub fn is(&self, account: &Account) -> bool {
        match (self, account) {
            (Self::Named(name), Account::Member(member)) => name == member,
            (side, account) => (side, account) == (&Self::Party, &Account::Party),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Self::Named(name) = self { name.as_str() } else { "the fund" })
    }
}

/// `from` owes it `to`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Debt {
    pub from: Side,
    pub to: Side,
    pub amount: Money,
    pub note: String,
}

impl Debt {
    /// `Ann owes Bo 20 gp`.
    pub fn describe(&self, game: Game) -> String {
        format!("{} owes {} {}", self.from, self.to, self.amount.show(game))
    }

    pub(in crate::model) fn has_sides_of(&self, other: &Self) -> bool {
        (&self.from, &self.to) == (&other.from, &other.to)
    }

    /// One for each debtor and creditor, without the notes.
    pub fn summed(debts: &[Self]) -> Vec<Self> {
        let mut sums: Vec<Self> = Vec::new();
        for debt in debts {
            match sums.iter_mut().find(|sum| sum.has_sides_of(debt)) {
                Some(sum) => sum.amount += debt.amount,
                None => sums.push(Self { note: String::new(), ..debt.clone() }),
            }
        }
        sums
    }

    pub(in crate::model) fn names_mut(&mut self) -> impl Iterator<Item = &mut Name> {
        [&mut self.from, &mut self.to]
            .into_iter()
            .filter_map(|side| if let Side::Named(name) = side { Some(name) } else { None })
    }
}
