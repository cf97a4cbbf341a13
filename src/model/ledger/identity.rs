//! Who is who. The books know holders by an identity, and look up their names only to show them.

use std::fmt;
use std::sync::Arc;

use crate::text::name::comparable_name;

/// A holder's identity. It is saved, and a rename does not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HolderId(u64);

impl HolderId {
    const HEX_DIGITS: usize = 10;
    const MASK: u64 = (1 << (4 * Self::HEX_DIGITS)) - 1;

    /// The id of a new holder, or of one whose file gives it none. Every writer finds the same one.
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

    /// Reads an id as it is displayed. Any other text, typed by hand, is an id too.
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

/// An owner as the books count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Member(HolderId),
    /// What they keep in common. Its money is the fund.
    Party,
    /// Found, and not yet claimed, sold or shared.
    Loot,
}

impl Owner {
    /// As reports say whose a stack is.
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

/// An owner by name, to be shown. `Party::account` makes one.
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

    /// `member`, `party` or `loot`.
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

/// Someone outside the party, who is known only by name. It is compared in any letter case.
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
