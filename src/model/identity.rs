//! Holders' ids, and the owners that the ledger counts for. Names are looked up only to show them.

use std::fmt;
use std::sync::Arc;

use crate::text::name::comparable_name;

/// Identifies a holder. It is saved, and a rename does not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HolderId(u64);

impl HolderId {
    const HEX_DIGITS: usize = 10;
    const MASK: u64 = (1 << (4 * Self::HEX_DIGITS)) - 1;

    /// The id for a new holder, or for one that has none in the file. It is a hash of the name, so
    /// that all writers agree on it.
    pub fn of_name(name: &str) -> Self {
        let hash = crate::text::stable_hash(comparable_name(name).as_bytes());
        Self((hash ^ (hash >> 32)) & Self::MASK)
    }

    /// This id, or the next after it that is not taken.
    pub fn or_next(mut self, is_taken: impl Fn(Self) -> bool) -> Self {
        while is_taken(self) {
            self.0 = (self.0 + 1) & Self::MASK;
        }
        self
    }

    /// Reads an id as it is displayed. Any other text that was typed by hand is hashed like a name.
    pub fn of_text(text: &str) -> Self {
        let number = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == Self::HEX_DIGITS);
        number.map_or_else(|| Self::of_name(text), Self)
    }
}

impl fmt::Display for HolderId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0width$x}", self.0, width = Self::HEX_DIGITS)
    }
}

/// Who the ledger counts something for. A stack is marked with an `OwnerTag`, which maps to one of
/// these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Member(HolderId),
    /// The members' common property. Its money is called the fund.
    Party,
    /// What has been found, and not yet claimed, sold or shared.
    Loot,
}

impl Owner {
    /// The word that reports use for this kind of owner.
    pub fn word(self) -> &'static str {
        match self {
            Self::Member(_) => "member",
            Self::Party => "party",
            Self::Loot => "loot",
        }
    }

    pub fn member(self) -> Option<HolderId> {
        if let Self::Member(id) = self { Some(id) } else { None }
    }

    pub(in crate::model) fn id_mut(&mut self) -> Option<&mut HolderId> {
        if let Self::Member(id) = self { Some(id) } else { None }
    }
}

/// An `Owner` with the member's name looked up, ready to be shown. `Party::owner_name` makes one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OwnerName {
    Member(String),
    Party,
    Loot,
}

impl OwnerName {
    pub fn name(&self) -> Option<&str> {
        if let Self::Member(name) = self { Some(name) } else { None }
    }

    /// The kind of owner: `member`, `party` or `loot`.
    pub fn kind_word(&self) -> &'static str {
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
    pub fn as_purse_label(&self) -> &str {
        self.name().unwrap_or(if *self == Self::Party { "fund" } else { "loot" })
    }

    /// As an owner of money: `Ann`, `the fund` or `the loot`.
    pub fn as_purse(&self) -> &str {
        if *self == Self::Party { "the fund" } else { self.as_owner() }
    }
}

/// Someone outside the party, who is known only by name. Names are compared in any letter case.
#[derive(Clone, Debug)]
pub struct Outsider(Arc<str>);

impl Outsider {
    pub fn new(name: &str) -> Self {
        Self(name.into())
    }

    pub fn name(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Outsider {
    fn eq(&self, other: &Self) -> bool {
        comparable_name(&self.0) == comparable_name(&other.0)
    }
}

impl Eq for Outsider {}

/// A holder that has been deleted, and that the ledger still mentions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departed {
    pub name: String,
    /// It was a hidden place, so players are never told its name.
    pub was_hidden: bool,
}
