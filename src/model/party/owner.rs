//! Whose things are, and whose money is where (section 7).

use super::{Found, Holder, HolderId, Kind, Party};
use crate::model::units::Money;

/// An owner as the books count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Member(HolderId),
    /// What mounts and vehicles have that is no member's.
    Party,
    /// What lies in a place and is nobody's.
    Loot,
}

impl Owner {
    /// The owner of the holder's own things.
    pub fn of(holder: &Holder) -> Self {
        match holder.kind {
            Kind::Creature(_) if holder.is_member() => Self::Member(holder.id),
            Kind::Creature(_) | Kind::Vehicle(_) => Self::Party,
            Kind::Place { .. } => Self::Loot,
        }
    }
}

/// The money on one holder that is one owner's. Ann's coins on the cart are not the cart's purse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purse {
    pub holder: HolderId,
    pub owner: HolderId,
}

impl Purse {
    pub fn own(holder: HolderId) -> Self {
        Self { holder, owner: holder }
    }

    pub fn is_own(self) -> bool {
        self.holder == self.owner
    }

    /// The holder's own purse, even if it is empty, and then those that it carries for others.
    pub fn all_on(holder: &Holder) -> Vec<(Self, Money)> {
        let mut purses = vec![(Self::own(holder.id), Money::ZERO)];
        for found in Found::all(holder) {
            let Some(money) = found.stack.money() else { continue };
            let purse = Self { holder: holder.id, owner: found.owner() };
            match purses.iter_mut().find(|(known, _)| *known == purse) {
                Some((_, sum)) => *sum += money,
                None => purses.push((purse, money)),
            }
        }
        purses
    }

    pub fn money(self, party: &Party) -> Money {
        let purses = party.holder(self.holder).map(Self::all_on).unwrap_or_default();
        purses.into_iter().filter(|&(purse, _)| purse == self).map(|(_, money)| money).sum()
    }

    /// ` on Cart`, to follow its owner or its amount; nothing for a holder's own.
    pub fn whereabouts(self, party: &Party) -> String {
        if self.is_own() { String::new() } else { format!(" on {}", party.name_of(self.holder)) }
    }
}
