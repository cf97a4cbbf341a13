//! The treasure that the party has found at each level, and what is still hidden for it, in the
//! ledger's terms. Both are described alike, so revealing a thing cannot change what it counts as.

use std::sync::Arc;

use crate::model::identity::Owner;
use crate::model::ledger::{Description, Entry, EntryKind, Movement, Reach};
use crate::model::party::{Holder, OwnerTag, Party, Possession, Stack};
use crate::model::secrets::Secrets;
use crate::model::tracing::states;
use crate::model::units::Level;

/// Things that came together or lie together, each with its number of units.
pub type Units = Vec<(Arc<Description>, u128)>;

/// What one ledger entry did to the party's treasure.
pub struct Find {
    /// The party's level at the time.
    pub level: Option<Level>,
    pub found: Units,
    pub left_behind: Units,
}

impl Party {
    /// The entries that brought treasure or left it behind, the oldest first. What was hidden again
    /// before the party touched it was never found.
    pub fn finds(&self) -> Vec<Find> {
        let secrets = Secrets::of(&self.ledger);
        let mut level = None;
        let mut finds = Vec::new();
        for (line, entry) in self.ledger.lines().enumerate() {
            level = entry.level.or(level);
            let Some(part) = TreasurePart::of(entry) else { continue };
            let mut find = Find { level, found: Vec::new(), left_behind: Vec::new() };
            let movements = secrets.movements(line, entry).into_iter();
            for movement in movements.filter(|movement| part.includes(movement)) {
                let (list, state) = match movement.route() {
                    (None, Some(_)) => (&mut find.found, movement.to),
                    (Some(_), None) => (&mut find.left_behind, movement.from),
                    _ => continue,
                };
                list.extend(state.map(|state| (state.description, movement.qty)));
            }
            finds.push(find);
        }
        finds
    }

    /// The treasure that is hidden in this holder. A shop's stock is not treasure.
    pub fn hidden_treasure(&self, holder: &Holder) -> Units {
        let mut units = Units::new();
        if holder.is_place() && !holder.is_shop() {
            Possession::visit_all(holder, |possession| {
                if possession.tag == OwnerTag::Loot
                    && possession.reach(holder) == Reach::Hidden
                    && !possession.stack.condition.temporary
                {
                    let states = states(possession, holder, self);
                    units
                        .extend(states.map(|(state, qty)| (state.description, qty.unsigned_abs())));
                }
            });
        }
        units
    }

    /// What these stacks would add to the treasure of a hidden place.
    pub fn as_treasure(&self, stacks: Vec<Stack>) -> Units {
        self.hidden_treasure(&Holder { stacks, ..Holder::hidden_place("") })
    }
}

/// Which part of a ledger entry is treasure.
#[derive(Clone, Copy)]
pub(super) enum TreasurePart {
    All,
    /// Members who join in the same import bring their own gear, which is not treasure.
    NewLoot,
    /// A claim is a find if it takes straight from a place that was hidden or away.
    NewlyInReach,
    /// A room can be revealed, or hidden again, by editing the file.
    HandEditedPlaces,
}

impl TreasurePart {
    /// `None` if the entry can have no treasure in it.
    pub(super) fn of(entry: &Entry) -> Option<Self> {
        match entry.corrects.map_or(entry.kind, |(_, kind)| kind) {
            _ if entry.downtime.is_some() => None,
            EntryKind::Found if !entry.by.is_empty() => Some(Self::NewLoot),
            EntryKind::Found | EntryKind::Received | EntryKind::Left => Some(Self::All),
            EntryKind::Claimed => Some(Self::NewlyInReach),
            EntryKind::Corrected => Some(Self::HandEditedPlaces),
            EntryKind::Opening
            | EntryKind::Bought
            | EntryKind::Sold
            | EntryKind::Paid
            | EntryKind::Gave
            | EntryKind::Shared
            | EntryKind::Lent
            | EntryKind::Repaid
            | EntryKind::Used
            | EntryKind::Lost
            | EntryKind::Levelled
            | EntryKind::Moved
            | EntryKind::Counted => None,
        }
    }

    fn includes(self, movement: &Movement) -> bool {
        match self {
            Self::All => true,
            Self::NewLoot => movement.route().1 == Some(Owner::Loot),
            Self::NewlyInReach => movement.route().0.is_none(),
            Self::HandEditedPlaces => movement.states().all(|state| state.place.is_some()),
        }
    }
}
