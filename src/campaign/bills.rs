//! Who pays, and who can lend to whoever is short.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Request;
use crate::model::{
    Debt, DebtSide, Edit, Fee, HolderId, Loads, Money, Owner, OwnerTag, Party, Purse, PurseAmount,
    Worth,
};

#[derive(Clone, PartialEq, Eq)]
pub enum Payers {
    One(Purse),
    Evenly(Vec<Owner>),
    /// Each of them pays the whole amount.
    Each(Vec<Owner>),
}

impl Payers {
    pub fn dues(&self, amount: Money) -> Vec<PurseAmount> {
        match self {
            Self::One(purse) => vec![PurseAmount::new(*purse, amount)],
            Self::Evenly(payers) => PurseAmount::evenly(amount, payers),
            Self::Each(payers) => {
                payers.iter().map(|&payer| PurseAmount::new(payer, amount)).collect()
            }
        }
    }
}

pub fn present_members(party: &Party) -> Vec<Owner> {
    party.present_members().map(|member| Owner::Member(member.id)).collect()
}

/// The purse at a holder: a member's own, the fund on a mount or a vehicle, and the loot in a
/// place.
pub fn purse_at(near: Option<HolderId>, party: &Party) -> Purse {
    let holder = near.and_then(|id| party.holder(id));
    Purse {
        owner: holder.map_or(Owner::Party, |holder| party.owner_of(OwnerTag::default_for(holder))),
        near,
    }
}

/// Who pays a shared expense: the fund if it has enough, and otherwise the richest member.
pub fn common_payer(price: Money, party: &Party, worth: &Worth) -> Owner {
    let richest = present_members(party).into_iter().max_by_key(|&member| worth.money(member));
    richest.filter(|_| worth.money(Owner::Party) < price.max(Money(1))).unwrap_or(Owner::Party)
}

/// Who pays for what this holder gets. A member pays for their own.
pub fn payer_at(near: Option<HolderId>, price: Money, party: &Party, worth: &Worth) -> Purse {
    let purse = purse_at(near, party);
    if purse.owner.member().is_some() {
        purse
    } else {
        Purse { owner: common_payer(price, party, worth), near }
    }
}

/// Who pays a fee. A member pays for work on their own things.
pub fn fee_payer(fee: &Fee, near: Option<HolderId>, party: &Party, worth: &Worth) -> Purse {
    if fee.owner.member().is_some() {
        Purse { owner: fee.owner, near }
    } else {
        payer_at(near, fee.price, party, worth)
    }
}

/// The loans that would let a bill be paid.
#[derive(Clone, Debug)]
pub struct Loans {
    /// Who cannot pay, and by how much.
    pub short: Vec<(Owner, Money)>,
    /// Who could lend all of that, with what they have to spare. The fund comes first, and then the
    /// richest.
    pub lenders: Vec<(Owner, Money)>,
}

impl Loans {
    /// Returns `None` unless someone is short and someone else can lend all that is lacking.
    pub(super) fn for_edit(edit: &Edit, party: &Party, loads: &Loads) -> Option<Self> {
        let worth = Worth::of(party, loads);
        let mut left: BTreeMap<_, _> =
            party.owners().map(|owner| (owner, worth.money(owner).signed())).collect();
        for step in edit.steps() {
            if let Edit::CashUpbs(cashed) = step {
                *left.entry(cashed.purse.owner).or_default() += cashed.amount.signed();
            }
            if let Edit::Pay(dues) | Edit::Buy { dues, .. } | Edit::BuyStock { dues, .. } = step {
                dues.iter().for_each(|due| {
                    *left.entry(due.purse.owner).or_default() -= due.amount.signed()
                });
            }
        }
        let with_amount = |owner: Owner| (owner, Money(left[&owner].unsigned_abs()));
        let short: Vec<_> =
            party.owners().filter(|owner| left[owner] < 0).map(with_amount).collect();
        let lacking: Money = short.iter().map(|&(_, amount)| amount).sum();
        let lenders = present_members(party).into_iter().chain([Owner::Party]);
        let mut lenders: Vec<_> =
            lenders.filter(|lender| left[lender] >= lacking.signed()).map(with_amount).collect();
        lenders.sort_by_key(|&(lender, spare)| (lender != Owner::Party, Reverse(spare)));
        (!short.is_empty() && left[&Owner::Loot] >= 0 && !lenders.is_empty())
            .then_some(Self { short, lenders })
    }

    /// The same request, preceded by loans from this lender. The debts get the request's note.
    pub fn borrowed_from(&self, lender: Owner, request: &Request) -> Request {
        let note =
            |step: &&Edit| if let Edit::Note(note) = step { Some(note.clone()) } else { None };
        let note = request.edit.steps().iter().rev().find_map(note).unwrap_or_default();
        let loan = |&(debtor, amount): &(Owner, Money)| {
            Edit::Borrow(Debt {
                from: DebtSide::Owner(debtor),
                to: DebtSide::Owner(lender),
                amount,
                note: note.clone(),
            })
        };
        let mut request = request.clone();
        request.edit = Edit::Batch(self.short.iter().map(loan).chain([request.edit]).collect());
        request
    }
}
