//! Borrowing, repaying and forgiving. An outsider's coins come from nowhere, and go there.

use std::sync::Arc;

use super::draft::Draft;
use super::{Coinage, purse};
use crate::model::books::Event;
use crate::model::ledger::{Debt, Side};
use crate::model::units::{Limit, Money, Refusal, ensure};

fn hand(draft: &mut Draft<'_>, from: &Side, to: &Side, amount: Money) -> Result<(), Refusal> {
    let [from, to] = [from, to].map(|side| draft.party.owner_on(side));
    from.map_or(Ok(()), |from| purse::withdraw(draft, Coinage::new(from, amount)))?;
    to.map_or(Ok(()), |to| purse::deposit(draft, Coinage::new(to, amount)))
}

fn is_like(debt: &Debt, other: &Debt) -> bool {
    (&debt.from, &debt.to, &debt.note) == (&other.from, &other.to, &other.note)
}

/// `is_paid_out` is false for a debt that is only written down.
pub fn borrow(draft: &mut Draft<'_>, debt: &Debt, is_paid_out: bool) -> Result<(), Refusal> {
    ensure(debt.from != debt.to, || format!("{} cannot be on both sides", debt.from))?;
    ensure(debt.amount > Money::ZERO, || "a debt needs an amount".into())?;
    if is_paid_out {
        hand(draft, &debt.to, &debt.from, debt.amount)?;
    }
    let debts = Arc::make_mut(&mut draft.party.debts);
    match debts.iter_mut().find(|old| is_like(old, debt)) {
        Some(old) => old.amount += debt.amount,
        None => debts.push(debt.clone()),
    }
    debts.iter().try_for_each(|debt| Limit::Price.check(debt.amount.0))?;
    draft.record(Event::Lent(debt.clone()))
}

/// Takes the amount off the debt, and gives the part that was taken off.
fn write_off(draft: &mut Draft<'_>, debt: &Debt, amount: Money) -> Result<Debt, Refusal> {
    let (game, debts) = (draft.party.game, Arc::make_mut(&mut draft.party.debts));
    let index = debts.iter().position(|own| own == debt).ok_or_else(Refusal::gone)?;
    ensure(amount <= debt.amount, || format!("the debt is only {}", debt.amount.show(game)))?;
    debts[index].amount = debt.amount.less(amount);
    if amount == debt.amount {
        debts.remove(index);
    }
    Ok(Debt { amount, ..debt.clone() })
}

pub fn pay_off(draft: &mut Draft<'_>, debt: &Debt, amount: Money) -> Result<Debt, Refusal> {
    let part = write_off(draft, debt, amount)?;
    hand(draft, &debt.from, &debt.to, amount).map(|()| part)
}

pub fn repay(draft: &mut Draft<'_>, debt: &Debt, amount: Money) -> Result<(), Refusal> {
    ensure(amount > Money::ZERO, || "a repayment needs an amount".into())?;
    pay_off(draft, debt, amount).and_then(|part| draft.record(Event::Repaid(part)))
}

pub fn forgive(draft: &mut Draft<'_>, debt: &Debt) -> Result<(), Refusal> {
    write_off(draft, debt, debt.amount).and_then(|part| draft.record(Event::Forgave(part)))
}
