//! What each owner's things are worth, whoever carries them.

use std::collections::BTreeMap;

use crate::model::identity::Owner;
use crate::model::ledger::{Amounts, OwnerChange};
use crate::model::load::{HolderStats, Loads};
use crate::model::party::{Assets, OwnerTag, Party};
use crate::model::units::Money;

#[derive(Clone, Debug, Default)]
pub struct Worth(BTreeMap<Owner, Assets>);

impl Worth {
    /// `loads` must be the loads of `party`.
    pub fn of(party: &Party, loads: &Loads) -> Self {
        let mut by_tag: BTreeMap<OwnerTag, Assets> = BTreeMap::new();
        for (tag, assets) in loads.all().iter().flat_map(HolderStats::assets) {
            *by_tag.entry(tag).or_default() += assets;
        }
        let mut worth = Self::default();
        for (tag, assets) in by_tag {
            *worth.0.entry(party.owner_of(tag)).or_default() += assets;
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

    /// The changes that would make the ledger's totals equal this worth: first for the owners, then
    /// for members who have left. This is the only place where worth is rounded down for the
    /// ledger.
    pub(in crate::model) fn unposted(&self, party: &Party) -> Vec<OwnerChange> {
        let balance = |owner| {
            let [worth, money, ahead] =
                [self.value(owner), self.money(owner), party.ahead(owner)].map(Money::signed);
            OwnerChange {
                owner,
                amounts: Amounts { worth, money, ahead } - party.ledger.total(owner),
            }
        };
        let has_left = |total: &OwnerChange| {
            total
                .owner
                .member()
                .is_some_and(|id| party.holder(id).is_none_or(|holder| !holder.is_member()))
        };
        let departed =
            party.ledger.totals().filter(|total| total.amounts != Amounts::ZERO).filter(has_left);
        let departed =
            departed.map(|total| OwnerChange { amounts: Amounts::ZERO - total.amounts, ..total });
        party
            .owners()
            .map(balance)
            .filter(|change| change.amounts != Amounts::ZERO)
            .chain(departed)
            .collect()
    }
}
