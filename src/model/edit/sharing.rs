//! Sharing out the loot, and splitting a sum.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Draft;
use super::owners::{self, Claim, change_ahead};
use super::{Coinage, Pick, Purse, debts, purse};
use crate::model::books::{Dealt, Division, Event};
use crate::model::ledger::Debt;
use crate::model::party::{Carry, Found, HolderId, Owner, Party, Stack, StackId, Tag};
use crate::model::units::{Game, Limit, Money, Refusal, Value, ensure};

#[derive(Clone, Debug, Default)]
pub struct ShareOut {
    /// Sell the rest of the loot first, and have the coins changed while in town.
    pub sell: bool,
    /// Members who get nothing, besides those who are away.
    pub without: Vec<HolderId>,
    /// What is not sold: it stays loot, or goes to this owner. What is in it is dealt with apart.
    pub kept: Vec<(StackId, Owner)>,
    /// The unidentified things that are to be sold. What they fetch tells what they were.
    pub sell_unidentified: Vec<StackId>,
    /// Each pays their debts out of their share, as far as it goes.
    pub repay: bool,
}

impl ShareOut {
    /// The loot that can be sold, which money is not.
    pub fn wares(party: &Party) -> Vec<Found<'_>> {
        let is_ware = |found: &Found<'_>| found.is_listed_loot() && found.stack.item.coin.is_none();
        party.holders().flat_map(Found::all).filter(is_ware).collect()
    }

    /// Whether players do not know what it is, or what is on it. It is then sold only on request.
    pub fn is_secret(ware: &Found<'_>) -> bool {
        let stack = ware.stack;
        stack.unidentified.is_some()
            || stack.attached.iter().any(|on| on.unidentified.is_some() || on.hidden)
    }

    /// Whether these terms sell it, if it has a Price.
    pub fn sells(&self, ware: &Found<'_>) -> bool {
        let id = ware.stack.id;
        self.sell
            && self.kept.iter().all(|&(kept, _)| kept != id)
            && (!Self::is_secret(ware) || self.sell_unidentified.contains(&id))
    }

    /// What it sells for with its runes, and without its contents. `None` if it has no Price, and so
    /// is never sold.
    pub fn sale_value(ware: &Found<'_>, game: Game) -> Option<Value> {
        let mut sold = Stack { contents: Vec::new(), ..ware.stack.clone() };
        sold.attached.retain(|rune| is_loot(rune, Tag::Loot));
        let hosts = ware.host().map_or(1, |host| host.qty);
        Some(sold.sale_value_of(sold.qty, game) * hosts).filter(|&value| value > Value::ZERO)
    }
}

fn is_loot(stack: &Stack, around: Tag) -> bool {
    stack.owner.unwrap_or(around) == Tag::Loot
}

/// The stacks without those that are sold. What was on or in one of those, and is not, takes its place.
fn strip(stacks: Vec<Stack>, around: Tag, home: Tag, sold: &HashSet<StackId>) -> Vec<Stack> {
    let mut kept = Vec::new();
    for mut stack in stacks {
        let (tag, qty) = (stack.owner.unwrap_or(around), stack.qty);
        stack.contents = strip(stack.contents, tag, home, sold);
        stack.attached.retain(|rune| !sold.contains(&rune.id));
        if !sold.contains(&stack.id) {
            kept.push(stack);
            continue;
        }
        let runes = stack.attached.into_iter().filter(|rune| !is_loot(rune, tag));
        let on_each = |rune: Stack| Stack { qty, used: rune.used.saturating_mul(qty), ..rune };
        for mut spilled in runes.map(on_each).chain(stack.contents) {
            let is_bulky = spilled.item.slot().is_some() || spilled.item.bulk_carried.is_some();
            spilled.carry = if is_bulky { Carry::Carried } else { Carry::Worn };
            spilled.owner = spilled.owner.or(Some(tag));
            spilled.drop_needless_tags(around, home);
            kept.push(spilled);
        }
    }
    kept
}

/// Gives how many things were sold, and for what.
fn sell(draft: &mut Draft<'_>, terms: &ShareOut) -> Result<(usize, Money), Refusal> {
    let (party, mut proceeds) = (draft.party.clone(), Value::ZERO);
    let (mut sold, mut sellers) = (HashSet::new(), Vec::new());
    for ware in ShareOut::wares(&party) {
        if let Some(value) = ShareOut::sale_value(&ware, party.game).filter(|_| terms.sells(&ware))
        {
            proceeds += value;
            sold.insert(ware.stack.id);
            sellers.push(ware.holder.id);
        }
    }
    sellers.dedup();
    for &id in &sellers {
        let holder = draft.party.holder_mut(id)?;
        let home = Tag::of(holder);
        holder.items = strip(std::mem::take(&mut holder.items), home, home, &sold);
    }
    Ok((sold.len(), proceeds.rounded_down()))
}

fn claim_alone(draft: &mut Draft<'_>, id: StackId, to: Owner) -> Result<(), Refusal> {
    let stack = draft.stack_mut(id)?;
    let (picks, contents) = (vec![Pick::all(stack)], std::mem::take(&mut stack.contents));
    owners::claim(draft, &Claim { picks, to, value: None })?;
    let as_it_was = |inner: Stack| Stack { owner: inner.owner.or(Some(Tag::Loot)), ..inner };
    draft.stack_mut(id)?.contents = contents.into_iter().map(as_it_was).collect();
    Ok(())
}

pub(super) fn share_out(draft: &mut Draft<'_>, terms: &ShareOut) -> Result<(), Refusal> {
    let sharers = draft.party.present_members().map(|member| member.id);
    let sharers: Vec<HolderId> = sharers.filter(|id| !terms.without.contains(id)).collect();
    ensure(!sharers.is_empty(), || "no member is there to take a share".into())?;
    let mut claims = terms.kept.iter().filter(|&&(_, to)| to != Owner::Loot);
    claims.try_for_each(|&(id, to)| claim_alone(draft, id, to))?;

    let is_loot = |found: &Found<'_>| found.is_unclaimed();
    let near =
        draft.party.holders().flat_map(Found::all).find(is_loot).map(|found| found.holder.id);
    let loot = Purse { owner: Owner::Loot, near };
    let sold = terms.sell.then(|| sell(draft, terms)).transpose()?.filter(|sold| sold.0 > 0);
    let (coins, proceeds) = (purse::balance(&draft.party, Owner::Loot), sold.unwrap_or_default().1);
    let pot = coins + proceeds;
    Limit::Price.check(pot.0)?;
    if pot == Money::ZERO && sold.is_none() {
        return Ok(());
    }

    let ahead = |&id: &HolderId| draft.party.holder(id).map_or(Money::ZERO, |own| own.ahead());
    let aheads: Vec<Money> = sharers.iter().map(ahead).collect();
    let Division { fund, level } = Division::of(pot, draft.party.rules.fund_percent, &aheads);
    let mut shares = Vec::new();
    for (id, ahead) in sharers.into_iter().zip(aheads) {
        shares.push((Owner::Member(id), level.less(ahead)));
        change_ahead(&mut draft.party, Owner::Member(id), |ahead| ahead.less(level))?;
    }
    shares.extend((fund > Money::ZERO).then_some((Owner::Party, fund)));
    let dues: Vec<Coinage> =
        shares.iter().map(|&(owner, share)| Coinage::new(owner, share)).collect();
    let rest = pot.less(dues.iter().map(|due| due.amount).sum());
    if terms.sell {
        purse::withdraw(draft, Coinage::new(loot, coins))?;
        dues.into_iter()
            .chain([Coinage::new(loot, rest)])
            .try_for_each(|due| purse::deposit(draft, due))?;
    } else {
        purse::deal(draft, loot, &dues)?;
    }
    let repaid = if terms.repay { repay(draft, shares.clone())? } else { Vec::new() };
    draft.landed.clear();
    draft.record(Event::SharedOut(Dealt { sold, shares, rest, repaid }))
}

/// The oldest debts first.
fn repay(draft: &mut Draft<'_>, mut shares: Vec<(Owner, Money)>) -> Result<Vec<Debt>, Refusal> {
    let (mut repaid, owed) = (Vec::new(), Arc::clone(&draft.party.debts));
    for debt in owed.iter() {
        let debtor = debt.from.owner();
        let Some((_, share)) = shares.iter_mut().find(|(owner, _)| Some(*owner) == debtor) else {
            continue;
        };
        let amount = debt.amount.min(*share);
        if amount > Money::ZERO {
            *share = share.less(amount);
            repaid.push(debts::pay_off(draft, debt, amount)?);
        }
    }
    Ok(repaid)
}

/// Evenly among the members who are present, whoever is ahead.
pub(super) fn split(
    draft: &mut Draft<'_>,
    Coinage { purse, amount }: Coinage,
) -> Result<(), Refusal> {
    purse::check_funds(&draft.party, Coinage { purse, amount })?;
    let among: Vec<HolderId> = draft.party.present_members().map(|member| member.id).collect();
    ensure(!among.is_empty(), || "no member is present to take a share".into())?;
    let (heads, game) = (among.len() as u128, draft.party.game);
    let (share, rest) = (Money(amount.0 / heads), Money(amount.0 % heads));
    ensure(share > Money::ZERO, || format!("{} does not divide among {heads}", amount.show(game)))?;
    let shares: Vec<_> = among.iter().map(|&id| Coinage::new(Owner::Member(id), share)).collect();
    purse::deal(draft, purse, &shares)?;
    let from = purse::payment(&draft.party, Coinage { purse, amount: amount.less(rest) });
    draft.record(Event::Split { from, among, share, rest })
}

/// Money that goes from the loot to a member is claimed, and money that goes back is given back.
pub(super) fn hand_over(draft: &mut Draft<'_>, coinage: Coinage, to: Owner) -> Result<(), Refusal> {
    let (from, amount) = (coinage.purse.owner, coinage.amount);
    ensure(from != to, || "that is the same purse".into())?;
    purse::deal(draft, coinage.purse, &[Coinage::new(to, amount)])?;
    if from == Owner::Loot {
        change_ahead(&mut draft.party, to, |ahead| ahead + amount)?;
    } else if to == Owner::Loot {
        change_ahead(&mut draft.party, from, |ahead| ahead.less(amount))?;
    }
    draft.record(Event::Handed { from: purse::payment(&draft.party, coinage), to })
}
