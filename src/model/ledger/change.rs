//! How an entry changes what one owner has.

use std::ops::{Add, Sub};

use crate::model::identity::Owner;

/// An owner's worth, money and amount ahead, in cp or credits. They are either totals or changes in
/// totals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amounts {
    pub worth: i128,
    pub money: i128,
    pub ahead: i128,
}

impl Amounts {
    pub const ZERO: Self = Self { worth: 0, money: 0, ahead: 0 };

    fn combine(self, other: Self, by: fn(i128, i128) -> i128) -> Self {
        Self {
            worth: by(self.worth, other.worth),
            money: by(self.money, other.money),
            ahead: by(self.ahead, other.ahead),
        }
    }
}

impl Add for Amounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i128::saturating_add)
    }
}

impl Sub for Amounts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i128::saturating_sub)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnerChange {
    pub owner: Owner,
    pub amounts: Amounts,
}

impl OwnerChange {
    /// Adds this to the same owner's change in the list, or appends it if there is none.
    pub fn add_to(self, changes: &mut Vec<Self>) {
        match changes.iter_mut().find(|change| change.owner == self.owner) {
            Some(change) => change.amounts = change.amounts + self.amounts,
            None => changes.push(self),
        }
    }
}
