//! Borrowing, repaying and forgiving. Outsiders have no purse, so coins from them appear and coins
//! to them vanish.

use std::sync::Arc;

use super::draft::Draft;
use super::{PurseAmount, purse};
use crate::model::events::Event;
use crate::model::hard_limit::HardLimit;
use crate::model::identity::{HolderId, Outsider, Owner};
use crate::model::ledger::{Debt, DebtSide};
use crate::model::refusal::{Refusal, ensure};
use crate::model::units::Money;

/// What becomes of what a departing member owes and is owed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebtFate {
    Repaid,
    Forgiven,
    /// The fund takes the member's side of each debt.
    ToFund,
    /// The member becomes an outsider, and the debts stand.
    Outside,
}

fn transfer_money(
    draft: &mut Draft<'_>,
    from: &DebtSide,
    to: &DebtSide,
    amount: Money,
) -> Result<(), Refusal> {
    let [from, to] = [from, to].map(DebtSide::owner);
    from.map_or(Ok(()), |from| purse::withdraw(draft, PurseAmount::new(from, amount)))?;
    to.map_or(Ok(()), |to| purse::deposit(draft, PurseAmount::new(to, amount)))
}

fn is_same_debt(debt: &Debt, other: &Debt) -> bool {
    (&debt.from, &debt.to, &debt.note) == (&other.from, &other.to, &other.note)
}

/// Adds a debt. If `is_paid_out` is false, the debt is only recorded and no money moves.
pub fn borrow(draft: &mut Draft<'_>, debt: &Debt, is_paid_out: bool) -> Result<(), Refusal> {
    ensure(debt.from != debt.to, || {
        format!("{} cannot be on both sides", draft.party.side_name(&debt.from))
    })?;
    ensure(!debt.concerns(Owner::Loot), || "the loot neither lends nor borrows".into())?;
    ensure(debt.sides().iter().any(|side| side.owner().is_some()), || {
        "one side must be of the party".into()
    })?;
    ensure(debt.amount > Money::ZERO, || "a debt needs an amount".into())?;
    if is_paid_out {
        transfer_money(draft, &debt.to, &debt.from, debt.amount)?;
    }
    add_debt(draft, debt)?;
    draft.record(Event::Lent(debt.clone()))
}

fn add_debt(draft: &mut Draft<'_>, debt: &Debt) -> Result<(), Refusal> {
    let debts = Arc::make_mut(&mut draft.party.debts);
    match debts.iter_mut().find(|old| is_same_debt(old, debt)) {
        Some(old) => old.amount += debt.amount,
        None => debts.push(debt.clone()),
    }
    debts.iter().try_for_each(|debt| HardLimit::Price.check(debt.amount.0))
}

/// Takes the amount off the debt, and returns the part that was taken off.
fn reduce_debt(draft: &mut Draft<'_>, debt: &Debt, amount: Money) -> Result<Debt, Refusal> {
    let game = draft.party.game;
    let debts = Arc::make_mut(&mut draft.party.debts);
    let index = debts.iter().position(|other| other == debt).ok_or_else(Refusal::gone)?;
    ensure(amount <= debt.amount, || format!("the debt is only {}", debt.amount.show(game)))?;
    debts[index].amount = debt.amount.saturating_sub(amount);
    if amount == debt.amount {
        debts.remove(index);
    }
    Ok(Debt { amount, ..debt.clone() })
}

pub fn pay_off(draft: &mut Draft<'_>, debt: &Debt, amount: Money) -> Result<Debt, Refusal> {
    let part = reduce_debt(draft, debt, amount)?;
    transfer_money(draft, &debt.from, &debt.to, amount).map(|()| part)
}

pub fn repay(draft: &mut Draft<'_>, debt: &Debt, amount: Money) -> Result<(), Refusal> {
    ensure(amount > Money::ZERO, || "a repayment needs an amount".into())?;
    pay_off(draft, debt, amount).and_then(|part| draft.record(Event::Repaid(part)))
}

pub fn forgive(draft: &mut Draft<'_>, debt: &Debt) -> Result<(), Refusal> {
    reduce_debt(draft, debt, debt.amount).and_then(|part| draft.record(Event::Forgave(part)))
}

pub fn resolve_debts_of(
    draft: &mut Draft<'_>,
    member: HolderId,
    fate: Option<DebtFate>,
) -> Result<(), Refusal> {
    let owner = Owner::Member(member);
    let name = draft.party.name_of(member).to_owned();
    let mut debts: Vec<Debt> =
        draft.party.debts.iter().filter(|debt| debt.concerns(owner)).cloned().collect();
    // The member collects what they are owed before paying what they owe.
    debts.sort_by_key(|debt| debt.from.is(owner));
    for old in debts {
        let heir = match fate
            .ok_or_else(|| format!("{name} owes or is owed money: say what becomes of that"))?
        {
            DebtFate::Repaid => {
                repay(draft, &old, old.amount)?;
                continue;
            }
            DebtFate::Forgiven => None,
            DebtFate::ToFund => Some(DebtSide::FUND),
            DebtFate::Outside => Some(DebtSide::Outsider(Outsider::new(&name))),
        };
        let passed = |heir: DebtSide| {
            let [from, to] =
                old.sides().map(|side| if side.is(owner) { heir.clone() } else { side.clone() });
            Debt { from, to, ..old.clone() }
        };
        let is_debt = |new: &Debt| {
            new.from != new.to && new.sides().iter().any(|side| side.owner().is_some())
        };
        match heir.map(passed).filter(is_debt) {
            Some(new) => {
                reduce_debt(draft, &old, old.amount)?;
                add_debt(draft, &new)?;
                draft.record(Event::DebtPassed { old, new })?;
            }
            None => forgive(draft, &old)?,
        }
    }
    Ok(())
}
