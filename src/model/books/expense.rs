//! Uses that are spent. The ledger cannot find these by comparing gear, since a wand stays a wand.

use super::stock::states;
use crate::model::ledger::{Mention, State, Thing};
use crate::model::party::{Found, Party, Possession, Supply, WhenSpent};

#[derive(Clone, Debug, PartialEq)]
pub struct Expense {
    /// Of the unit that they were spent from.
    state: Option<State>,
    /// The units that are used up.
    gone: u64,
    /// None are counted of what goes a unit at a time.
    uses: u64,
}

impl Expense {
    /// Of `uses` from the stack, which has that many left.
    pub(in crate::model) fn of(found: &Found<'_>, uses: u64, party: &Party) -> Self {
        let supply = Supply::of_any(found.stack);
        let is_gone = supply.when_spent == WhenSpent::Gone;
        Self {
            state: states(Possession::of(found), found.holder, party)
                .last()
                .map(|(state, _)| state),
            gone: if is_gone { (supply.spent() + uses) / u64::from(supply.each) } else { 0 },
            uses: if supply.is_by_the_unit() { 0 } else { uses },
        }
    }

    /// Whether the state is of the same thing, however much of it is left.
    fn is_of(&self, other: Option<&State>) -> bool {
        let key = |state: &State| {
            (state.is.item.clone(), state.is.name.clone(), state.owner, state.place, state.reach)
        };
        let seen_name = |state: &State| Some(state.as_seen()?.is.name.clone());
        self.state
            .as_ref()
            .zip(other)
            .is_some_and(|(a, b)| key(a) == key(b) && seen_name(a) == seen_name(b))
    }

    /// Adds it to a list, in which one owner's uses of an item are one.
    pub(in crate::model) fn add_to(self, list: &mut Vec<Self>) {
        match list.iter_mut().find(|other| self.is_of(other.state.as_ref())) {
            Some(other) => {
                (other.gone, other.uses) = (other.gone + self.gone, other.uses + self.uses)
            }
            None => list.push(self),
        }
    }

    /// Notes the uses on the thing that they left worth less, or else adds a thing for them.
    pub(super) fn note_in(&self, things: &mut Vec<Thing>) {
        if self.uses == 0 || self.state.as_ref().is_none_or(State::is_hidden_loot) {
            return;
        }
        match things.iter_mut().find(|thing| {
            self.is_of(thing.from.as_ref())
                && thing.route().1.is_none_or(|_| self.is_of(thing.to.as_ref()))
        }) {
            Some(thing) => thing.uses += self.uses,
            None => things.push(Thing {
                uses: self.uses,
                ..Thing::new(1, self.state.clone(), self.state.clone())
            }),
        }
    }

    pub fn mention(&self) -> Option<Mention> {
        Mention::of(&Thing {
            uses: self.uses,
            ..Thing::new(self.gone.into(), self.state.clone(), None)
        })
    }
}
