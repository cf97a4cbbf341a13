//! What each owner has, wherever it is.

use std::collections::BTreeMap;

use crate::model::ledger::{Change, Sums};
use crate::model::load::{Figures, Loads};
use crate::model::party::{Assets, Holdings, Owner, Party, Tag};
use crate::model::units::Money;

#[derive(Clone, Debug, Default)]
pub struct Worth(BTreeMap<Owner, Holdings>);

impl Worth {
    /// `loads` are the party's.
    pub fn of(party: &Party, loads: &Loads) -> Self {
        let mut by_tag: BTreeMap<Tag, Holdings> = BTreeMap::new();
        for (tag, holdings) in loads.all().iter().flat_map(Figures::holdings) {
            *by_tag.entry(tag).or_default() += holdings;
        }
        let mut worth = Self::default();
        for (tag, holdings) in by_tag {
            *worth.0.entry(party.owner(tag)).or_default() += holdings;
        }
        worth
    }

    pub fn get(&self, owner: Owner) -> Holdings {
        self.0.get(&owner).copied().unwrap_or_default()
    }

    pub fn money(&self, owner: Owner) -> Money {
        self.get(owner).all.money
    }

    pub fn value(&self, owner: Owner) -> Money {
        self.get(owner).all.value.rounded_down()
    }

    /// What the owner's entries must add up to. Worth is rounded down here, and only here.
    pub(super) fn balance(&self, owner: Owner, party: &Party) -> Change {
        let (Holdings { all, seen }, ahead) = (self.get(owner), party.ahead(owner));
        let sums = |assets: Assets, ahead: Money| Sums {
            worth: assets.value.rounded_down().signed(),
            money: assets.money.signed(),
            ahead: ahead.signed(),
        };
        Change {
            who: party.account(owner),
            all: sums(all, ahead.all),
            seen: sums(seen, ahead.seen),
        }
    }

    /// What the ledger lacks to add up to this, in the order of the owners and then of the departed.
    pub(super) fn unposted(&self, party: &Party) -> Vec<Change> {
        let mut lacking = BTreeMap::new();
        party.ledger.totals().for_each(|total| total.reversed().add_to(&mut lacking));
        let mut changes = Vec::new();
        for balance in party.owners().map(|owner| self.balance(owner, party)) {
            let who = balance.who.clone();
            balance.add_to(&mut lacking);
            changes.extend(lacking.remove(&who));
        }
        changes.extend(lacking.into_values());
        changes.retain(|change| !change.is_nothing());
        changes
    }
}
