//! Sharing out the loot, and splitting a sum.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Draft;
use super::owners::{self, Claim, change_ahead};
use super::{Pick, Purse, PurseAmount, debts, purse, stacks};
use crate::model::events::{Event, ShareOutResult};
use crate::model::hard_limit::HardLimit;
use crate::model::identity::{HolderId, Owner};
use crate::model::ledger::Debt;
use crate::model::party::{Located, OwnerTag, Party, Stack, StackId};
use crate::model::refusal::{Refusal, ensure};
use crate::model::units::{Game, Money, Value};
use crate::model::worth::Division;

#[derive(Clone, Debug, Default)]
pub struct ShareOut {
    /// Sell the rest of the loot first, and have the coins changed while in town.
    pub sell: bool,
    /// Members who get nothing, besides those who are away.
    pub without: Vec<HolderId>,
    /// Loot that is not sold, each stack with the owner that it goes to, which may be the loot. Its
    /// contents are treated separately.
    pub kept: Vec<(StackId, Owner)>,
    /// Holders none of whose loot is sold. The coins in such a place were never carried out, and
    /// are not shared either.
    pub left: Vec<HolderId>,
    /// The unidentified stacks that the user agreed to sell. They are otherwise kept, because their
    /// price would reveal them.
    pub sell_unidentified: Vec<StackId>,
    /// Each pays their debts out of their share, as far as it goes.
    pub repay: bool,
}

impl ShareOut {
    /// The loot that can be sold, which is all of it but money and implants.
    pub fn wares(party: &Party) -> Vec<Located<'_>> {
        let is_ware = |located: &Located<'_>| {
            located.is_listed_loot() && located.stack.item.coin.is_none() && !located.is_implanted()
        };
        party.holders().flat_map(Located::all).filter(is_ware).collect()
    }

    /// Whether players do not know what it is, or what is on it. It is then sold only on request.
    pub fn is_secret(ware: &Located<'_>) -> bool {
        let stack = ware.stack;
        stack.unidentified.is_some()
            || stack
                .attached
                .iter()
                .any(|attachment| attachment.unidentified.is_some() || attachment.hidden)
    }

    /// Whether it, or something on it, is marked as never to be sold.
    pub fn is_marked_keep(ware: &Located<'_>) -> bool {
        ware.stack.keep || ware.stack.attached.iter().any(|attachment| attachment.keep)
    }

    /// Whether this share-out sells the stack, provided that it has a Price.
    pub fn sells(&self, ware: &Located<'_>) -> bool {
        let id = ware.stack.id;
        self.sell
            && !Self::is_marked_keep(ware)
            && !self.left.contains(&ware.holder.id)
            && self.kept.iter().all(|&(kept, _)| kept != id)
            && (!Self::is_secret(ware) || self.sell_unidentified.contains(&id))
    }

    /// What it sells for with its runes, and without its contents. `None` if it has no Price or is
    /// shoddy, and so is never sold.
    pub fn sale_value(ware: &Located<'_>, game: Game) -> Option<Value> {
        let mut sold = Stack { contents: Vec::new(), ..ware.stack.clone() };
        sold.attached.retain(is_sold_with_host);
        let hosts = ware.host().map_or(1, |host| host.qty);
        let value = sold.sale_value_of(sold.qty, game) * hosts;
        (value > Value::ZERO && !sold.condition.shoddy).then_some(value)
    }
}

fn is_sold_with_host(attachment: &Stack) -> bool {
    attachment.owner.is_none_or(|tag| tag == OwnerTag::Loot) && !attachment.hidden
}

/// Sells the loot. Returns how many stacks were sold, and for how much.
fn sell(draft: &mut Draft<'_>, share_out: &ShareOut) -> Result<(usize, Money), Refusal> {
    let party = draft.party.clone();
    let mut proceeds = Value::ZERO;
    let mut sold = HashSet::new();
    let mut count = 0;
    let mut sellers = Vec::new();
    for ware in ShareOut::wares(&party) {
        if let Some(value) =
            ShareOut::sale_value(&ware, party.game).filter(|_| share_out.sells(&ware))
        {
            proceeds += value;
            count += 1;
            let runes = ware.stack.attached.iter().filter(|rune| is_sold_with_host(rune));
            sold.extend(runes.chain([ware.stack]).map(|stack| stack.id));
            sellers.push(ware.holder.id);
        }
    }
    sellers.dedup();
    for &id in &sellers {
        stacks::remove_but_not_children(draft, id, &sold)?;
    }
    Ok((count, proceeds.rounded_down()))
}

fn claim_alone(draft: &mut Draft<'_>, id: StackId, to: Owner) -> Result<(), Refusal> {
    let stack = draft.stack_mut(id)?;
    let picks = vec![Pick::all(stack)];
    let contents = std::mem::take(&mut stack.contents);
    owners::claim(draft, &Claim { picks, to, value: None })?;
    let as_it_was = |inner: Stack| Stack { owner: inner.owner.or(Some(OwnerTag::Loot)), ..inner };
    draft.stack_mut(id)?.contents = contents.into_iter().map(as_it_was).collect();
    Ok(())
}

pub(super) fn share_out(draft: &mut Draft<'_>, share_out: &ShareOut) -> Result<(), Refusal> {
    let sharers = draft.party.present_members().map(|member| member.id);
    let sharers: Vec<HolderId> = sharers.filter(|id| !share_out.without.contains(id)).collect();
    ensure(!sharers.is_empty(), || "no member is there to take a share".into())?;
    let mut claims = share_out.kept.iter().filter(|&&(_, to)| to != Owner::Loot);
    claims.try_for_each(|&(id, to)| claim_alone(draft, id, to))?;
    // A place that is away is out of every total and every purse, so those that are left are away
    // for as long as the share-out lasts.
    let is_here = |&&id: &&HolderId| {
        draft.party.holder(id).is_some_and(|place| place.is_place() && !place.away)
    };
    let left: Vec<HolderId> = share_out.left.iter().filter(is_here).copied().collect();
    let set_away = |party: &mut Party, away| {
        left.iter().try_for_each(|&id| party.holder_mut(id).map(|place| place.away = away))
    };
    set_away(&mut draft.party, true)?;
    sell_and_deal(draft, share_out, sharers)?;
    set_away(&mut draft.party, false)
}

fn sell_and_deal(
    draft: &mut Draft<'_>,
    share_out: &ShareOut,
    sharers: Vec<HolderId>,
) -> Result<(), Refusal> {
    let is_loot = |located: &Located<'_>| located.is_unclaimed();
    let near =
        draft.party.holders().flat_map(Located::all).find(is_loot).map(|located| located.holder.id);
    let loot = Purse { owner: Owner::Loot, near };
    let sold =
        share_out.sell.then(|| sell(draft, share_out)).transpose()?.filter(|sold| sold.0 > 0);
    let coins = purse::balance(&draft.party, Owner::Loot);
    let proceeds = sold.unwrap_or_default().1;
    let pot = coins + proceeds;
    HardLimit::Price.check(pot.0)?;
    if pot == Money::ZERO && sold.is_none() {
        return Ok(());
    }

    let ahead =
        |&id: &HolderId| draft.party.holder(id).map_or(Money::ZERO, |holder| holder.ahead());
    let aheads: Vec<Money> = sharers.iter().map(ahead).collect();
    let Division { fund, target: level } =
        Division::of(pot, draft.party.rules.fund_percent, &aheads);
    let mut shares = Vec::new();
    for (id, ahead) in sharers.into_iter().zip(aheads) {
        shares.push((Owner::Member(id), level.saturating_sub(ahead)));
        change_ahead(&mut draft.party, Owner::Member(id), |ahead| ahead.saturating_sub(level))?;
    }
    shares.extend((fund > Money::ZERO).then_some((Owner::Party, fund)));
    let dues: Vec<PurseAmount> =
        shares.iter().map(|&(owner, share)| PurseAmount::new(owner, share)).collect();
    let rest = pot.saturating_sub(dues.iter().map(|due| due.amount).sum());
    if share_out.sell {
        purse::withdraw(draft, PurseAmount::new(loot, coins))?;
        dues.into_iter()
            .chain([PurseAmount::new(loot, rest)])
            .try_for_each(|due| purse::deposit(draft, due))?;
    } else {
        purse::deal(draft, loot, &dues)?;
    }
    let repaid = if share_out.repay { repay(draft, shares.clone())? } else { Vec::new() };
    draft.landed.clear();
    draft.record(Event::SharedOut(ShareOutResult { sold, shares, rest, repaid }))
}

/// Pays debts out of the debtors' shares, the oldest debts first.
fn repay(draft: &mut Draft<'_>, mut shares: Vec<(Owner, Money)>) -> Result<Vec<Debt>, Refusal> {
    let mut repaid = Vec::new();
    let owed = Arc::clone(&draft.party.debts);
    for debt in owed.iter() {
        let debtor = debt.from.owner();
        let Some((_, share)) = shares.iter_mut().find(|(owner, _)| Some(*owner) == debtor) else {
            continue;
        };
        let amount = debt.amount.min(*share);
        if amount > Money::ZERO {
            *share = share.saturating_sub(amount);
            repaid.push(debts::pay_off(draft, debt, amount)?);
        }
    }
    Ok(repaid)
}

/// Divides money evenly among the members who are present, ignoring who is ahead.
pub(super) fn split(
    draft: &mut Draft<'_>,
    PurseAmount { purse, amount }: PurseAmount,
) -> Result<(), Refusal> {
    purse::check_funds(&draft.party, PurseAmount { purse, amount })?;
    let among: Vec<HolderId> = draft.party.present_members().map(|member| member.id).collect();
    ensure(!among.is_empty(), || "no member is present to take a share".into())?;
    let heads = among.len() as u128;
    let game = draft.party.game;
    let share = Money(amount.0 / heads);
    let rest = Money(amount.0 % heads);
    ensure(share > Money::ZERO, || format!("{} does not divide among {heads}", amount.show(game)))?;
    let shares: Vec<_> =
        among.iter().map(|&id| PurseAmount::new(Owner::Member(id), share)).collect();
    purse::deal(draft, purse, &shares)?;
    let from =
        purse::payment(&draft.party, PurseAmount { purse, amount: amount.saturating_sub(rest) });
    draft.record(Event::Split { from, among, share, rest })
}

/// Moves money between purses. Money from the loot puts a member ahead, and money given to the loot
/// takes that back.
pub(super) fn give_money(
    draft: &mut Draft<'_>,
    purse_amount: PurseAmount,
    to: Owner,
) -> Result<(), Refusal> {
    let from = purse_amount.purse.owner;
    let amount = purse_amount.amount;
    ensure(from != to, || "that is the same purse".into())?;
    purse::deal(draft, purse_amount.purse, &[PurseAmount::new(to, amount)])?;
    if from == Owner::Loot {
        change_ahead(&mut draft.party, to, |ahead| ahead + amount)?;
    } else if to == Owner::Loot {
        change_ahead(&mut draft.party, from, |ahead| ahead.saturating_sub(amount))?;
    }
    draft.record(Event::MoneyGiven { from: purse::payment(&draft.party, purse_amount), to })
}
