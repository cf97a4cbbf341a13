//! Each owner's purse, worth, share and debts, as far as a report's audience may know them.

use super::PartyReport;
use crate::model::{Debt, Edit, Loads, Money, Owner, Party, ShareOut, Worth};

pub(super) struct OwnerBalances {
    known: Party,
    worth: Worth,
    /// What a share-out of the loot's coins would pay now.
    shares: Vec<(Owner, Money)>,
}

impl OwnerBalances {
    /// The sums are made from the report's gear, so they tell no more than that does.
    pub fn of(report: &PartyReport) -> Self {
        let known = &report.party;
        let loads = Loads::of(known);
        let outcome = known.apply(&loads, &Edit::ShareOut(ShareOut::default()));
        let shares = outcome
            .ok()
            .and_then(|outcome| Some(outcome.share_out()?.shares.clone()))
            .unwrap_or_default();
        Self { known: known.clone(), worth: Worth::of(known, &loads), shares }
    }

    pub fn purse(&self, owner: Owner) -> Money {
        self.worth.money(owner)
    }

    pub fn worth(&self, owner: Owner) -> Money {
        self.worth.value(owner)
    }

    pub fn share(&self, owner: Owner) -> Option<Money> {
        self.shares.iter().find(|share| share.0 == owner).map(|share| share.1)
    }

    pub fn ahead(&self, owner: Owner) -> Money {
        self.known.ahead(owner)
    }

    /// The debts that the owner owes or is owed.
    pub fn debts(&self, owner: Owner) -> Vec<Debt> {
        let mut debts = Debt::summed(&self.known.debts);
        debts.retain(|debt| debt.concerns(owner));
        debts
    }
}
