//! Whose things are (`docs/books.md`).

use super::{Holder, HolderId, Kind};
use crate::model::units::Money;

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
}

/// Whose a stack is said to be. A mount's name means the party, and where the thing goes back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tag {
    Name(HolderId),
    Party,
    Loot,
}

impl Tag {
    /// That of the holder's things that have none.
    pub fn of(holder: &Holder) -> Self {
        match holder.kind {
            Kind::Creature(_) => Self::Name(holder.id),
            Kind::Vehicle(_) => Self::Party,
            Kind::Place { .. } => Self::Loot,
        }
    }

    pub fn creature(self) -> Option<HolderId> {
        if let Self::Name(id) = self { Some(id) } else { None }
    }
}

impl From<Owner> for Tag {
    fn from(owner: Owner) -> Self {
        match owner {
            Owner::Member(id) => Self::Name(id),
            Owner::Party => Self::Party,
            Owner::Loot => Self::Loot,
        }
    }
}

/// What a member has had beyond the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ahead {
    pub all: Money,
    /// Without the claims whose value would tell players what an unidentified thing is.
    pub seen: Money,
}

impl Ahead {
    pub fn open(amount: Money) -> Self {
        Self { all: amount, seen: amount }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { all: self.all + other.all, seen: self.seen + other.seen }
    }

    /// Down to 0.
    pub fn less(self, other: Self) -> Self {
        Self { all: self.all.less(other.all), seen: self.seen.less(other.seen) }
    }
}
