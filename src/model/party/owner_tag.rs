//! The mark on a stack that says who owns it (`docs/books.md`).

use super::{Holder, HolderKind};
use crate::model::identity::{HolderId, Owner};
use crate::model::ledger::Reach;

/// Who a stack is marked as belonging to. It differs from `Owner` in that it can name a mount. The
/// ledger counts a mount's things as the party's, and the tag says which mount they go back to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum OwnerTag {
    Creature(HolderId),
    Party,
    Loot,
}

impl OwnerTag {
    /// The tag that the holder's stacks have if they have none of their own.
    pub fn default_for(holder: &Holder) -> Self {
        match holder.kind {
            HolderKind::Creature(_) => Self::Creature(holder.id),
            HolderKind::Vehicle(_) => Self::Party,
            HolderKind::Place(_) => Self::Loot,
        }
    }

    /// Whether a stack with this tag counts in anyone's worth. Loot that is out of reach is
    /// nobody's yet.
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
