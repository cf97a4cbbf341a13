//! Who an entry is about, and what it does to what they have.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Sub};
use std::sync::Arc;

use crate::text::name::folded;

/// A holder's or an outsider's name. It is kept as written, and compared in any letter case.
#[derive(Clone, Debug)]
pub struct Name(Arc<(String, String)>);

impl Name {
    pub fn new(name: &str) -> Self {
        Self(Arc::new((name.into(), folded(name))))
    }

    pub fn as_str(&self) -> &str {
        &self.0.0
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.1.cmp(&other.0.1)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.0.1 == other.0.1
    }
}

impl Eq for Name {}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// An owner, as the ledger names them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Account {
    Member(Name),
    Party,
    Loot,
}

impl Account {
    pub fn name(&self) -> Option<&str> {
        if let Self::Member(name) = self { Some(name.as_str()) } else { None }
    }

    /// `member`, `party` or `loot`.
    pub fn belongs(&self) -> &'static str {
        match self {
            Self::Member(_) => "member",
            Self::Party => "party",
            Self::Loot => "loot",
        }
    }

    /// As an owner of things: `Ann`, `the party` or `the loot`.
    pub fn as_owner(&self) -> &str {
        self.name().unwrap_or(if *self == Self::Party { "the party" } else { "the loot" })
    }

    /// In a list of purses: `Ann`, `fund` or `loot`.
    pub fn short_purse(&self) -> &str {
        self.name().unwrap_or(if *self == Self::Party { "fund" } else { "loot" })
    }

    /// As an owner of money: `Ann`, `the fund` or `the loot`.
    pub fn as_purse(&self) -> &str {
        if *self == Self::Party { "the fund" } else { self.as_owner() }
    }
}

/// In cp or credits: a balance, or a change in one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    pub worth: i128,
    pub money: i128,
    pub ahead: i128,
}

impl Sums {
    pub const ZERO: Self = Self { worth: 0, money: 0, ahead: 0 };

    fn combine(self, other: Self, by: fn(i128, i128) -> i128) -> Self {
        Self {
            worth: by(self.worth, other.worth),
            money: by(self.money, other.money),
            ahead: by(self.ahead, other.ahead),
        }
    }
}

impl Add for Sums {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i128::saturating_add)
    }
}

impl Sub for Sums {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i128::saturating_sub)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub who: Account,
    pub all: Sums,
    /// Without what is hidden or unidentified. The players' books balance by these.
    pub seen: Sums,
}

impl Change {
    pub fn is_nothing(&self) -> bool {
        (self.all, self.seen) == (Sums::ZERO, Sums::ZERO)
    }

    pub(in crate::model) fn reversed(&self) -> Self {
        Self { who: self.who.clone(), all: Sums::ZERO - self.all, seen: Sums::ZERO - self.seen }
    }

    pub(in crate::model) fn add_to(self, totals: &mut BTreeMap<Account, Self>) {
        match totals.get_mut(&self.who) {
            Some(total) => (total.all, total.seen) = (total.all + self.all, total.seen + self.seen),
            None => _ = totals.insert(self.who.clone(), self),
        }
    }
}
