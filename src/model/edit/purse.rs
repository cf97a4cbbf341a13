//! Paying, receiving, splitting and changing money (section 7). Each touches only the purses that
//! it names, and none creates or loses value but the amount paid or received.

use super::draft::Draft;
use super::owners::check_owner;
use super::{Landing, Pick, Spot};
use crate::model::books::{Event, Payment};
use crate::model::party::{Former, Found, HolderId, Item, Purse, Stack, StackId};
use crate::model::units::{Coin, Limit, Money, Refusal, ensure};
use crate::text::joined_with_and;

/// Money that changes hands, and the purse that it leaves or enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coinage {
    pub purse: Purse,
    pub amount: Money,
}

/// One stack of money.
struct Pile {
    id: StackId,
    coin: Coin,
    count: u128,
    stash: Stash,
}

/// Where money is kept, and what a stack there says of its owner.
#[derive(Clone)]
struct Stash {
    spot: Spot,
    owner: Option<HolderId>,
    was: Option<Former>,
}

/// The most valuable coins first.
fn piles(draft: &Draft<'_>, purse: Purse) -> Result<Vec<Pile>, Refusal> {
    let pile = |Found { stack, around, .. }: Found<'_>| {
        let coin = stack.item.coin?;
        let landing = around.last().map_or(Landing::Natural, |host| Landing::Inside(host.id));
        let spot = Spot { holder: purse.holder, landing };
        let stash = Stash { spot, owner: stack.owner, was: stack.was.clone() };
        Some(Pile { id: stack.id, coin, count: stack.qty.into(), stash })
    };
    let stacks = Found::all(draft.party.require(purse.holder)?).into_iter();
    let mut piles: Vec<Pile> =
        stacks.filter(|found| found.owner() == purse.owner).filter_map(pile).collect();
    piles.sort_by_key(|pile| std::cmp::Reverse(pile.coin.worth()));
    Ok(piles)
}

/// Where the purse's money is kept already, or else loose on its holder.
fn usual_stash(draft: &Draft<'_>, purse: Purse) -> Result<Stash, Refusal> {
    let owner = (!purse.is_own()).then_some(purse.owner);
    owner.map_or(Ok(()), |owner| check_owner(&draft.party, owner))?;
    let loose = Stash { spot: Spot::on(purse.holder), owner, was: None };
    Ok(piles(draft, purse)?.into_iter().next().map_or(loose, |pile| pile.stash))
}

fn put_coins(draft: &mut Draft<'_>, coins: &[(Coin, u128)], stash: &Stash) -> Result<(), Refusal> {
    for &(coin, count) in coins.iter().filter(|(_, count)| *count > 0) {
        let stack = Stack::new(Item::money(coin), Limit::Quantity.admit(count)?);
        draft.put(Stack { owner: stash.owner, was: stash.was.clone(), ..stack }, stash.spot)?;
    }
    Ok(())
}

fn put_money(draft: &mut Draft<'_>, amount: Money, stash: &Stash) -> Result<(), Refusal> {
    let game = draft.party.game;
    put_coins(draft, &amount.in_coins(game, game.standard_coin()), stash)
}

fn take_coins(draft: &mut Draft<'_>, pile: &Pile, count: u128) -> Result<(), Refusal> {
    if count > 0 {
        draft.take(Pick { stack: pile.id, qty: Limit::Quantity.admit(count)? })?;
    }
    Ok(())
}

fn check_funds(draft: &Draft<'_>, Coinage { purse, amount }: Coinage) -> Result<(), Refusal> {
    let (party, holder) = (&draft.party, draft.party.require(purse.holder)?);
    let has = purse.money(party);
    ensure(has >= amount, || {
        let [has, short, amount] =
            [has, Money(amount.0 - has.0), amount].map(|m| m.show(party.game));
        let (who, there) = (party.name_of(purse.owner), purse.whereabouts(party));
        let others = Purse::all_on(holder).into_iter();
        let others = others.filter(|&(other, money)| other != purse && money > Money::ZERO);
        let others = joined_with_and(others.map(|(o, _)| format!("{}'s", party.name_of(o.owner))));
        let others = (!others.is_empty()).then(|| format!("; the other money there is {others}"));
        let others = others.unwrap_or_default();
        format!("{who} has {has}{there}, which is {short} short of {amount}{others}")
    })
}

/// Pays in whole coins as far as they go, and then breaks the smallest coin left.
fn withdraw(draft: &mut Draft<'_>, purse: Purse, mut owed: u128) -> Result<(), Refusal> {
    let mut left = Vec::new();
    for pile in piles(draft, purse)? {
        let count = pile.count.min(owed / pile.coin.worth());
        take_coins(draft, &pile, count)?;
        owed -= count * pile.coin.worth();
        left.extend(Some(pile).filter(|pile| count < pile.count));
    }
    match left.into_iter().min_by_key(|pile| pile.coin.worth()) {
        Some(pile) if owed > 0 => {
            take_coins(draft, &pile, 1)?;
            put_money(draft, Money(pile.coin.worth() - owed), &pile.stash)
        }
        _ => Ok(()),
    }
}

fn payment(draft: &Draft<'_>, Coinage { purse, amount }: Coinage) -> Payment {
    let party = &draft.party;
    Payment { purse, owner: party.owner(purse.owner), amount, balance: purse.money(party) }
}

pub fn pay(draft: &mut Draft<'_>, coinage: Coinage) -> Result<Payment, Refusal> {
    check_funds(draft, coinage)?;
    withdraw(draft, coinage.purse, coinage.amount.0)?;
    Ok(payment(draft, coinage))
}

pub fn receive(draft: &mut Draft<'_>, coinage: Coinage) -> Result<Payment, Refusal> {
    put_money(draft, coinage.amount, &usual_stash(draft, coinage.purse)?)?;
    Ok(payment(draft, coinage))
}

/// Deals out the coins themselves as far as they divide, and makes change for the rest.
pub fn split(draft: &mut Draft<'_>, coinage: Coinage) -> Result<(), Refusal> {
    check_funds(draft, coinage)?;
    let (Coinage { purse, amount }, game) = (coinage, draft.party.game);
    let among: Vec<HolderId> = draft.party.present_members().map(|member| member.id).collect();
    ensure(!among.is_empty(), || "no member is present to take a share".into())?;
    let heads = among.len() as u128;
    let (share, rest) = (Money(amount.0 / heads), Money(amount.0 % heads));
    ensure(share > Money::ZERO, || format!("{} does not divide among {heads}", amount.show(game)))?;

    // The giver's own share stays where it is.
    let others: Vec<HolderId> = among.iter().copied().filter(|&id| id != purse.owner).collect();
    let (mut due, mut dealt) = (share.0, Vec::new());
    for pile in piles(draft, purse)? {
        let each = (pile.count / heads).min(due / pile.coin.worth());
        take_coins(draft, &pile, each * others.len() as u128)?;
        due -= each * pile.coin.worth();
        dealt.push((pile.coin, each));
    }
    withdraw(draft, purse, due * others.len() as u128)?;
    dealt.extend(Money(due).in_coins(game, game.standard_coin()));
    for member in others {
        put_coins(draft, &dealt, &usual_stash(draft, Purse::own(member))?)?;
    }
    let from = payment(draft, Coinage { purse, amount: Money(share.0 * heads) });
    draft.record(Event::Split { from, among, share, rest })
}

pub fn change_up(draft: &mut Draft<'_>, holder: HolderId, top: Coin) -> Result<(), Refusal> {
    let (mut had, mut has, mut owners) = (0, 0, Vec::new());
    for (purse, _) in Purse::all_on(draft.party.require(holder)?) {
        let (small, large): (Vec<_>, Vec<_>) =
            piles(draft, purse)?.into_iter().partition(|pile| pile.coin.worth() < top.worth());
        let count = |piles: &[Pile]| piles.iter().map(|pile| pile.count).sum::<u128>();
        let worth = Money(small.iter().map(|pile| pile.count * pile.coin.worth()).sum());
        let coins = worth.in_coins(draft.party.game, top);
        let fewest: u128 = coins.iter().map(|(_, count)| count).sum();
        (had, has) = (had + count(&large) + count(&small), has + count(&large) + fewest);
        if let Some(first) = small.first().filter(|_| fewest < count(&small)) {
            small.iter().try_for_each(|pile| take_coins(draft, pile, pile.count))?;
            put_coins(draft, &coins, &first.stash)?;
            owners.push(purse.owner);
        }
    }
    ensure(has < had, || {
        format!("{}'s money cannot be changed into fewer coins", draft.party.name_of(holder))
    })?;
    draft.record(Event::ChangedUp { holder, owners, had, has })
}
