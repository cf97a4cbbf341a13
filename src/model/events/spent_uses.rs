//! Uses that an edit spent. The ledger cannot find these by comparing gear, since a used wand is
//! still a wand.

use crate::model::ledger::{Mention, Movement, UnitState};
use crate::model::party::{Located, Party, Possession, UseCount, WhenSpent};
use crate::model::tracing::states;

#[derive(Clone, Debug, PartialEq)]
pub struct SpentUses {
    /// The state of the unit that they were spent from.
    state: Option<UnitState>,
    /// The units that are used up.
    units_gone: u64,
    /// The uses that were spent. It is 0 for an item with one use in each unit.
    uses: u64,
}

impl SpentUses {
    /// Describes spending `uses` from the stack, which must have that many left.
    pub(in crate::model) fn of(located: &Located<'_>, uses: u64, party: &Party) -> Self {
        let use_count = UseCount::of_or_single_use(located.stack);
        let is_gone = use_count.when_spent == WhenSpent::Gone;
        Self {
            state: states(Possession::of(located), located.holder, party)
                .last()
                .map(|(state, _)| state),
            units_gone: if is_gone {
                (use_count.spent() + uses) / u64::from(use_count.per_unit)
            } else {
                0
            },
            uses: if use_count.is_by_the_unit() { 0 } else { uses },
        }
    }

    /// Whether `other` is a state of the same thing, ignoring how much of it is left.
    fn is_of(&self, other: Option<&UnitState>) -> bool {
        let key = |state: &UnitState| {
            (
                state.description.item.clone(),
                state.description.name.clone(),
                state.owner,
                state.place,
                state.reach,
            )
        };
        let seen_name = |state: &UnitState| Some(state.as_seen()?.description.name.clone());
        self.state
            .as_ref()
            .zip(other)
            .is_some_and(|(a, b)| key(a) == key(b) && seen_name(a) == seen_name(b))
    }

    /// Adds this to a list, joining it to any other uses of the same item by the same owner.
    pub(in crate::model) fn add_to(self, list: &mut Vec<Self>) {
        match list.iter_mut().find(|other| self.is_of(other.state.as_ref())) {
            Some(other) => {
                other.units_gone += self.units_gone;
                other.uses += self.uses;
            }
            None => list.push(self),
        }
    }

    /// Records the uses on the movement that shows the loss in value, or adds a movement if there
    /// is none.
    pub(in crate::model) fn note_in(&self, movements: &mut Vec<Movement>) {
        if self.uses == 0 || self.state.as_ref().is_none_or(UnitState::is_hidden_loot) {
            return;
        }
        match movements.iter_mut().find(|movement| {
            self.is_of(movement.from.as_ref())
                && movement.route().1.is_none_or(|_| self.is_of(movement.to.as_ref()))
        }) {
            Some(movement) => movement.uses += self.uses,
            None => movements.push(Movement {
                uses: self.uses,
                ..Movement::new(1, self.state.clone(), self.state.clone())
            }),
        }
    }

    pub fn mention(&self) -> Option<Mention> {
        Mention::of(&Movement {
            uses: self.uses,
            ..Movement::new(self.units_gone.into(), self.state.clone(), None)
        })
    }
}
