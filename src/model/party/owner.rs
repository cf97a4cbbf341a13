//! Whose things are (`docs/books.md`).

use super::{Holder, Kind};
use crate::model::ledger::{HolderId, Owner, Reach};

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

    /// Whether a thing with this tag is anyone's there. Loot that is out of reach is nobody's yet.
    pub fn counts_at(self, reach: Reach) -> bool {
        self != Self::Loot || reach == Reach::AtHand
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
