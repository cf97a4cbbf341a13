//! One entry: what an edit did, with the things and values as they were then.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use strum::{Display, IntoStaticStr};

use super::{Account, Change, Debt, Name, Sums};
use crate::model::units::{Coin, Level, Limit, Money, Refusal};

/// A game night's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "i128")]
pub struct Night(pub u32);

impl Night {
    pub const LIMIT: Limit = Limit::Number("a night");

    /// Whether a new one has begun by `now`, if nothing has happened since `last`.
    pub fn is_over(last: Timestamp, now: Timestamp) -> bool {
        now.duration_since(last) >= SignedDuration::from_hours(6)
    }

    /// The last that a file can hold goes on for ever.
    pub(super) fn next(self) -> Self {
        Self::try_from(i128::from(self.0) + 1).unwrap_or(self)
    }
}

impl TryFrom<i128> for Night {
    type Error = Refusal;

    fn try_from(number: i128) -> Result<Self, Refusal> {
        Self::LIMIT.admit(number).map(Self)
    }
}

impl std::fmt::Display for Night {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum EntryKind {
    Opening,
    Found,
    Left,
    Bought,
    Sold,
    Paid,
    Received,
    Gave,
    Claimed,
    Shared,
    Lent,
    Repaid,
    Used,
    Lost,
    Levelled,
    #[default]
    Corrected,
}

impl EntryKind {
    /// Whether its sentence is made of where things went.
    pub(in crate::model) fn is_about_things(self) -> bool {
        use EntryKind::{Claimed, Found, Gave, Left, Lost, Used};
        matches!(self, Found | Left | Gave | Claimed | Used | Lost)
    }
}

/// What players see of a thing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guise {
    Open,
    /// This name, and no Price.
    As(Arc<str>),
    Hidden,
}

/// Units that came, went or changed hands. If `from` is `to`, it is their guise that changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    /// The item's id. Coins are one thing, of the standard coin; an animal or a vehicle has none.
    pub item: Arc<str>,
    pub name: Arc<str>,
    pub qty: u64,
    /// Those that were spent, of a thing that is not simply used up a unit at a time.
    pub uses: u64,
    /// Of all the units, at full Price.
    pub value: Money,
    /// `None` is the world outside.
    pub from: Option<Account>,
    pub to: Option<Account>,
    pub guise: Guise,
}

impl Thing {
    pub fn is_money(&self) -> bool {
        [Coin::Gp, Coin::Credit].iter().any(|coin| coin.id() == &*self.item)
    }

    pub(in crate::model) fn is_between(&self, other: &Self) -> bool {
        (&self.from, &self.to) == (&other.from, &other.to)
    }

    /// Whether the two could be told as one.
    pub(in crate::model) fn is_alike(&self, other: &Self) -> bool {
        (&self.item, &self.name, &self.guise) == (&other.item, &other.name, &other.guise)
            && (self.uses == 0) == (other.uses == 0)
            && self.is_between(other)
    }

    /// The same things, whoever's they were, with those that are alike as one.
    pub fn pooled(things: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut pooled: Vec<Self> = Vec::new();
        for thing in things.into_iter().map(|thing| Self { from: None, ..thing }) {
            match pooled.iter_mut().find(|own| own.is_alike(&thing)) {
                Some(own) => own.absorb(&thing),
                None => pooled.push(thing),
            }
        }
        pooled
    }

    pub(in crate::model) fn absorb(&mut self, other: &Self) {
        self.qty = self.qty.saturating_add(other.qty);
        self.uses = self.uses.saturating_add(other.uses);
        self.value += other.value;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub time: Timestamp,
    pub night: Night,
    pub kind: EntryKind,
    /// Who paid, was paid or joined, if that is not just all whose worth changed.
    pub by: Vec<Account>,
    /// The place where things were found or left.
    pub at: Option<Name>,
    /// What was paid or received, or what things were sold for.
    pub amount: Option<Money>,
    /// The days that passed, and the whole miles that were covered in them.
    pub days: u32,
    pub miles: u64,
    /// The party's, if it changed.
    pub level: Option<Level>,
    /// The entry that this one puts right.
    pub corrects: Option<(Night, EntryKind)>,
    pub things: Vec<Thing>,
    pub lent: Vec<Debt>,
    /// Or forgiven, if the kind is `Gave`.
    pub repaid: Vec<Debt>,
    pub changes: Vec<Change>,
    pub note: String,
}

impl Entry {
    pub fn change(&self, who: &Account) -> Sums {
        self.changes.iter().find(|change| change.who == *who).map_or(Sums::ZERO, |own| own.all)
    }

    /// For all owners together.
    pub fn net(&self) -> Sums {
        self.changes.iter().fold(Sums::ZERO, |net, change| net + change.all)
    }

    pub fn accounts(&self) -> impl Iterator<Item = &Account> {
        let traded = self.things.iter().flat_map(|thing| thing.from.iter().chain(&thing.to));
        self.changes.iter().map(|change| &change.who).chain(&self.by).chain(traded)
    }

    pub fn debts(&self) -> impl Iterator<Item = &Debt> {
        self.lent.iter().chain(&self.repaid)
    }

    pub fn concerns(&self, who: &Account) -> bool {
        self.accounts().any(|account| account == who)
            || self.debts().any(|debt| debt.from.is(who) || debt.to.is(who))
    }

    pub(in crate::model) fn is_nothing(&self) -> bool {
        self.changes.is_empty()
            && self.things.is_empty()
            && (self.level.is_none() && self.days == 0)
            && self.debts().next().is_none()
    }

    /// `None` if it does not have the name.
    pub(super) fn renamed(&self, old: &Name, new: &Name) -> Option<Self> {
        (self.concerns(&Account::Member(old.clone())) || self.at.as_ref() == Some(old)).then(|| {
            let mut entry = self.clone();
            let Self { by, at, things, lent, repaid, changes, .. } = &mut entry;
            let traded = things.iter_mut().flat_map(|own| own.from.iter_mut().chain(&mut own.to));
            let accounts = changes.iter_mut().map(|change| &mut change.who).chain(by).chain(traded);
            let members = accounts.filter_map(|account| match account {
                Account::Member(name) => Some(name),
                _ => None,
            });
            let names =
                members.chain(at).chain(lent.iter_mut().chain(repaid).flat_map(Debt::names_mut));
            names.filter(|name| *name == old).for_each(|name| *name = new.clone());
            entry
        })
    }
}
