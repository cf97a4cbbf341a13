//! Which holders ride on or are carried by which, and what that adds to a load (`docs/rules.md`,
//! section 3).

use crate::model::party::{Bearing, Party};
use crate::model::units::{Bulk, Load, Size};

/// Who bears whom. Holders are identified by their index in the party.
#[derive(Clone, Debug, Default)]
pub struct Burdens {
    borne: Vec<Vec<Burden>>,
    bearers: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Burden {
    pub index: usize,
    pub how: Bearing,
    pub body: Bulk,
}

impl Burdens {
    /// Leaves out riders when the house rules do not count them.
    pub fn of(party: &Party) -> Self {
        let count = party.holders.len();
        let mut burdens = Self { borne: vec![Vec::new(); count], bearers: vec![None; count] };
        for (index, holder) in party.holders().enumerate() {
            if let Some(creature) = holder.creature()
                && let Some(borne) = creature.borne
                && (borne.how != Bearing::Riding || party.rules.count_riders)
                && let Some(bearer) = party.position(borne.by)
            {
                burdens.borne[bearer].push(Burden {
                    index,
                    how: borne.how,
                    body: creature.effective_body_bulk(),
                });
                burdens.bearers[index] = Some(bearer);
            }
        }
        burdens
    }

    pub(super) fn on(&self, bearer: usize) -> &[Burden] {
        &self.borne[bearer]
    }

    /// This holder, then its bearer, then that one's bearer, and so on.
    pub fn with_bearers(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.bearers[index])
    }

    /// A holder's whole load as a carrier of `size` counts it. `gear` gives the load of any
    /// holder's own gear at a size.
    pub fn load(&self, index: usize, size: Size, gear: &impl Fn(usize, Size) -> Load) -> Load {
        gear(index, size)
            + self.borne[index].iter().map(|burden| self.weight(burden, size, gear)).sum()
    }

    pub(super) fn weight(
        &self,
        burden: &Burden,
        size: Size,
        gear: &impl Fn(usize, Size) -> Load,
    ) -> Load {
        let whole = size.counted_bulk(burden.body).load() + self.load(burden.index, size, gear);
        if burden.how == Bearing::Dragged { whole.halved() } else { whole }
    }
}
