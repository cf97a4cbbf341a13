//! Who owes what to whom.

use crate::model::identity::{Outsider, Owner};
use crate::model::units::Money;

/// One side of a debt. The loot neither lends nor borrows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DebtSide {
    Owner(Owner),
    Outsider(Outsider),
}

impl DebtSide {
    pub const FUND: Self = Self::Owner(Owner::Party);

    /// Returns `None` for the loot.
    pub fn of(owner: Owner) -> Option<Self> {
        (owner != Owner::Loot).then_some(Self::Owner(owner))
    }

    /// Returns `None` for an outsider.
    pub fn owner(&self) -> Option<Owner> {
        if let Self::Owner(owner) = self { Some(*owner) } else { None }
    }

    pub fn is(&self, owner: Owner) -> bool {
        self.owner() == Some(owner)
    }
}

/// A debt: `from` owes `amount` to `to`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Debt {
    pub from: DebtSide,
    pub to: DebtSide,
    pub amount: Money,
    pub note: String,
}

impl Debt {
    pub fn sides(&self) -> [&DebtSide; 2] {
        [&self.from, &self.to]
    }

    pub fn concerns(&self, owner: Owner) -> bool {
        self.from.is(owner) || self.to.is(owner)
    }

    pub(in crate::model) fn has_sides_of(&self, other: &Self) -> bool {
        self.sides() == other.sides()
    }

    pub(in crate::model) fn without_note(&self) -> Self {
        Self { note: String::new(), ..self.clone() }
    }

    /// Adds up the debts between each debtor and creditor, dropping the notes.
    pub fn summed(debts: &[Self]) -> Vec<Self> {
        let mut sums: Vec<Self> = Vec::new();
        for debt in debts {
            match sums.iter_mut().find(|sum| sum.has_sides_of(debt)) {
                Some(sum) => sum.amount += debt.amount,
                None => sums.push(debt.without_note()),
            }
        }
        sums
    }

    pub(in crate::model) fn owners_mut(&mut self) -> impl Iterator<Item = &mut Owner> {
        let sides = [&mut self.from, &mut self.to].into_iter();
        sides.filter_map(|side| if let DebtSide::Owner(owner) = side { Some(owner) } else { None })
    }
}
