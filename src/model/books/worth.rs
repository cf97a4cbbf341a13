//! What each owner has, wherever it is.

use std::collections::BTreeMap;

use crate::model::ledger::{Change, Owner, Sums};
use crate::model::load::{Figures, Loads};
use crate::model::party::{Assets, Party, Tag};
use crate::model::units::Money;

#[derive(Clone, Debug, Default)]
pub struct Worth(BTreeMap<Owner, Assets>);

impl Worth {
    /// `loads` are the party's.
    pub fn of(party: &Party, loads: &Loads) -> Self {
        let mut by_tag: BTreeMap<Tag, Assets> = BTreeMap::new();
        for (tag, assets) in loads.all().iter().flat_map(Figures::holdings) {
            *by_tag.entry(tag).or_default() += assets;
        }
        let mut worth = Self::default();
        for (tag, assets) in by_tag {
            *worth.0.entry(party.owner(tag)).or_default() += assets;
        }
        worth
    }

    pub fn get(&self, owner: Owner) -> Assets {
        self.0.get(&owner).copied().unwrap_or_default()
    }

    pub fn money(&self, owner: Owner) -> Money {
        self.get(owner).money
    }

    pub fn value(&self, owner: Owner) -> Money {
        self.get(owner).value.rounded_down()
    }

    /// What the ledger lacks to add up to this, in the order of the owners and then of the departed.
    /// Worth is rounded down here, and only here.
    pub(super) fn unposted(&self, party: &Party) -> Vec<Change> {
        let balance = |who| {
            let [worth, money, ahead] =
                [self.value(who), self.money(who), party.ahead(who)].map(Money::signed);
            Change { who, sums: Sums { worth, money, ahead } - party.ledger.total(who) }
        };
        let has_left = |total: &Change| {
            total
                .who
                .member()
                .is_some_and(|id| party.holder(id).is_none_or(|holder| !holder.is_member()))
        };
        let departed =
            party.ledger.totals().filter(|total| total.sums != Sums::ZERO).filter(has_left);
        let departed = departed.map(|total| Change { sums: Sums::ZERO - total.sums, ..total });
        party
            .owners()
            .map(balance)
            .filter(|change| change.sums != Sums::ZERO)
            .chain(departed)
            .collect()
    }
}
