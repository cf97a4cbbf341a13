//! Whose things are (`docs/books.md`).

use super::{Holder, HolderKind};
use crate::model::ledger::{HolderId, Owner, Reach};

/// Whose a stack is said to be. A mount's name means the party, and where the thing goes back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OwnerTag {
    Creature(HolderId),
    Party,
    Loot,
}

impl OwnerTag {
    /// That of the holder's things that have none.
    pub fn default_for(holder: &Holder) -> Self {
        match holder.kind {
            HolderKind::Creature(_) => Self::Creature(holder.id),
            HolderKind::Vehicle(_) => Self::Party,
            HolderKind::Place { .. } => Self::Loot,
        }
    }

    /// Whether a thing with this tag is anyone's there. Loot that is out of reach is nobody's yet.
    pub fn is_owned_at(self, reach: Reach) -> bool {
        self != Self::Loot || reach == Reach::AtHand
    }

    pub fn creature(self) -> Option<HolderId> {
        if let Self::Creature(id) = self { Some(id) } else { None }
    }
}

impl From<Owner> for OwnerTag {
    fn from(owner: Owner) -> Self {
        match owner {
            Owner::Member(id) => Self::Creature(id),
            Owner::Party => Self::Party,
            Owner::Loot => Self::Loot,
        }
    }
}
