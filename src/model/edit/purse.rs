//! Taking coins out of an owner's purse and putting them in, wherever in the party they are kept.
//! Nothing here touches another owner's coins, and no value is made or lost beyond the amount asked
//! for.

use std::cmp::{Ordering, Reverse};

use super::draft::Draft;
use super::owners::check_tag;
use super::{Landing, Pick, Spot};
use crate::model::events::{Event, Payment};
use crate::model::hard_limit::HardLimit;
use crate::model::identity::{HolderId, Owner};
use crate::model::load::ProblemCode;
use crate::model::party::{FormerPlace, Holder, Item, Located, OwnerTag, Party, Stack, StackId};
use crate::model::refusal::{Refusal, ensure};
use crate::model::tracing::changed_holders;
use crate::model::units::{Coin, Money};
use crate::text::as_sentence_start;

/// All of one owner's money.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purse {
    pub owner: Owner,
    /// The holder where the payment is made. The fund's and the loot's coins on that holder are
    /// used first.
    pub near: Option<HolderId>,
}

impl From<Owner> for Purse {
    fn from(owner: Owner) -> Self {
        Self { owner, near: None }
    }
}

/// An amount of money, and the purse that it leaves or enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PurseAmount {
    pub purse: Purse,
    pub amount: Money,
}

impl PurseAmount {
    pub fn new(purse: impl Into<Purse>, amount: Money) -> Self {
        Self { purse: purse.into(), amount }
    }

    /// Divides a total evenly among payers. The first ones pay the coins that will not divide.
    pub fn evenly(total: Money, payers: &[Owner]) -> Vec<Self> {
        let heads = payers.len().max(1) as u128;
        let part = |index| Money(total.0 / heads + u128::from(index < total.0 % heads));
        payers.iter().zip(0..).map(|(&payer, index)| Self::new(payer, part(index))).collect()
    }
}

/// One stack of money.
struct Pile {
    id: StackId,
    coin: Coin,
    count: u128,
    place: CoinSpot,
    is_hidden: bool,
}

impl Pile {
    fn of(located: &Located<'_>) -> Option<Self> {
        let stack = located.stack;
        let coin = located.stack.item.coin?;
        let landing =
            located.ancestors.last().map_or(Landing::Natural, |host| Landing::Inside(host.id));
        let spot = Spot { holder: located.holder.id, landing };
        let place = CoinSpot {
            spot,
            owner: stack.owner,
            was: stack.former_place.clone(),
            hidden: stack.hidden,
        };
        Some(Self {
            id: stack.id,
            coin,
            count: stack.qty.into(),
            place,
            is_hidden: located.is_hidden(),
        })
    }

    fn money(&self) -> Money {
        Money(self.count * self.coin.worth())
    }
}

/// Where some coins are kept, and the tags that a stack of coins has there.
#[derive(Clone)]
struct CoinSpot {
    spot: Spot,
    owner: Option<OwnerTag>,
    was: Option<FormerPlace>,
    hidden: bool,
}

/// The owner's coins on one holder, the most valuable first.
fn piles_on(holder: &Holder, owner: Owner, party: &Party) -> Vec<Pile> {
    let coins =
        Located::all(holder).into_iter().filter(|located| located.stack.item.coin.is_some());
    // Hidden loot in a place that is not itself hidden cannot be spent.
    let is_there =
        |located: &Located<'_>| owner != Owner::Loot || holder.is_hidden() || !located.is_hidden();
    let theirs =
        coins.filter(|located| party.owner_of(located.tag()) == owner && is_there(located));
    let mut piles: Vec<Pile> = theirs.filter_map(|located| Pile::of(&located)).collect();
    piles.sort_by_key(|pile| Reverse(pile.coin.worth()));
    piles
}

/// The holders that may have the purse's coins: the nearest first, then those that travel with the
/// party, then the rest.
fn holders_of_coins(purse: Purse, party: &Party) -> Vec<&Holder> {
    let tag = OwnerTag::from(purse.owner);
    let first = tag.creature().or(purse.near);
    let mut holders: Vec<&Holder> =
        party.holders().filter(|holder| tag.is_owned_at(holder.reach(tag))).collect();
    holders.sort_by_key(|holder| {
        (holder.is_hidden(), Some(holder.id) != first, holder.away, holder.is_place())
    });
    holders
}

fn piles(party: &Party, purse: Purse) -> Vec<Pile> {
    let keepers = holders_of_coins(purse, party).into_iter();
    let mut piles: Vec<Pile> =
        keepers.flat_map(|holder| piles_on(holder, purse.owner, party)).collect();
    piles.sort_by_key(|pile| pile.is_hidden);
    piles
}

pub(super) fn balance(party: &Party, owner: Owner) -> Money {
    piles(party, owner.into()).iter().map(Pile::money).sum()
}

/// Makes the purse hold this amount, by adding or removing the difference. For the loot, only the
/// coins on `purse.near` count.
pub(super) fn set(
    draft: &mut Draft<'_>,
    PurseAmount { purse, amount }: PurseAmount,
) -> Result<(), Refusal> {
    let is_counted =
        |pile: &&Pile| purse.owner != Owner::Loot || Some(pile.place.spot.holder) == purse.near;
    let has: Money = piles(&draft.party, purse).iter().filter(is_counted).map(Pile::money).sum();
    match amount.cmp(&has) {
        Ordering::Greater => {
            receive(draft, PurseAmount::new(purse, amount.saturating_sub(has))).map(drop)?
        }
        Ordering::Less => {
            pay(draft, &[PurseAmount::new(purse, has.saturating_sub(amount))]).map(drop)?
        }
        Ordering::Equal => {}
    }
    draft.record(Event::PurseSet(purse.owner, amount))
}

/// Where new coins go. A member's go to that member. Others join their owner's existing coins, or
/// else go on a mount or vehicle if there is one.
fn usual_place(party: &Party, purse: Purse) -> Result<CoinSpot, Refusal> {
    let tag = OwnerTag::from(purse.owner);
    check_tag(party, tag)?;
    let mut keepers = holders_of_coins(purse, party);
    let is_settled = |first: &&Holder| match purse.owner {
        Owner::Member(_) => true,
        Owner::Party => false,
        Owner::Loot => Some(first.id) == purse.near,
    };
    if keepers.first().is_some_and(is_settled) {
        keepers.truncate(1);
    }
    let piles = keepers.iter().flat_map(|holder| piles_on(holder, purse.owner, party));
    if let Some(pile) = piles.into_iter().find(|pile| !pile.is_hidden) {
        return Ok(pile.place);
    }
    let rank = |holder: &&Holder| {
        (
            holder.is_hidden() || holder.is_shop(),
            Some(holder.id) != purse.near,
            holder.away,
            holder.is_place(),
            holder.is_member(),
        )
    };
    let keeper = keepers
        .into_iter()
        .min_by_key(rank)
        .ok_or_else(|| Refusal::new("there is nobody to keep the money"))?;
    let owner = Some(tag).filter(|_| party.owner_of(OwnerTag::default_for(keeper)) != purse.owner);
    Ok(CoinSpot { spot: Spot::on(keeper.id), owner, was: None, hidden: false })
}

fn put_coins(
    draft: &mut Draft<'_>,
    coins: &[(Coin, u128)],
    place: &CoinSpot,
) -> Result<(), Refusal> {
    for &(coin, count) in coins.iter().filter(|(_, count)| *count > 0) {
        let stack = Stack::new(Item::money(coin), HardLimit::Quantity.validate(count)?);
        draft.put(
            Stack {
                owner: place.owner,
                former_place: place.was.clone(),
                hidden: place.hidden,
                ..stack
            },
            place.spot,
        )?;
    }
    Ok(())
}

/// Puts coins in the purse's usual place. If they would overfill the container there, they go
/// beside it.
fn bring_coins(draft: &mut Draft<'_>, coins: &[(Coin, u128)], purse: Purse) -> Result<(), Refusal> {
    let place = usual_place(&draft.party, purse)?;
    let before = draft.party.clone();
    put_coins(draft, coins, &place)?;
    let overfills = || {
        let problems = draft.loads.updated_for(&draft.party).worsened_since(&draft.loads);
        problems.iter().any(|problem| problem.code == ProblemCode::OverCapacity)
    };
    if place.spot.landing.host().is_none() || !overfills() {
        return Ok(());
    }
    let owner = Some(place.owner.unwrap_or(draft.tag_at(place.spot)?));
    draft.party = before;
    put_coins(
        draft,
        coins,
        &CoinSpot { spot: Spot::on(place.spot.holder), owner, was: None, hidden: false },
    )
}

fn put_money(draft: &mut Draft<'_>, amount: Money, place: &CoinSpot) -> Result<(), Refusal> {
    let game = draft.party.game;
    put_coins(draft, &amount.in_coins(game, game.standard_coin()), place)
}

fn take_coins(draft: &mut Draft<'_>, pile: &Pile, count: u128) -> Result<(), Refusal> {
    if count > 0 {
        draft.take(Pick { stack: pile.id, qty: HardLimit::Quantity.validate(count)? })?;
    }
    Ok(())
}

pub(super) fn check_funds(
    party: &Party,
    PurseAmount { purse, amount }: PurseAmount,
) -> Result<(), Refusal> {
    let has = balance(party, purse.owner);
    ensure(has >= amount, || {
        let [has, short, amount] =
            [has, amount.saturating_sub(has), amount].map(|money| money.show(party.game));
        as_sentence_start(format!(
            "{} has {has}, which is {short} short of {amount}",
            party.owner_name(purse.owner).as_purse()
        ))
    })
}

/// Takes money out of a purse, emptying one holder before turning to the next. On each it pays with
/// whole coins as far as they go, and then gets change for the smallest coin left.
pub(super) fn withdraw(draft: &mut Draft<'_>, purse_amount: PurseAmount) -> Result<(), Refusal> {
    check_funds(&draft.party, purse_amount)?;
    let piles = piles(&draft.party, purse_amount.purse);
    let mut owed = purse_amount.amount.0;
    for piles in piles.chunk_by(|a, b| a.place.spot.holder == b.place.spot.holder) {
        let mut left = Vec::new();
        for pile in piles {
            let count = pile.count.min(owed / pile.coin.worth());
            take_coins(draft, pile, count)?;
            owed -= count * pile.coin.worth();
            left.extend(Some(pile).filter(|pile| count < pile.count));
        }
        if let Some(pile) =
            left.into_iter().min_by_key(|pile| pile.coin.worth()).filter(|_| owed > 0)
        {
            take_coins(draft, pile, 1)?;
            return put_money(draft, Money(pile.coin.worth() - owed), &pile.place);
        }
    }
    Ok(())
}

/// Tells of any payment that drew on money which is not with the party. `before` is the party as it
/// was before the edit.
pub(super) fn mention_money_from_afar(draft: &mut Draft<'_>, before: &Party) {
    if !draft.events.iter().any(Event::is_payment) {
        return;
    }
    let is_afar = |holder: &&Holder| holder.away || holder.is_place();
    for old in changed_holders(before, &draft.party).into_iter().filter(is_afar) {
        let Some(new) = draft.party.holder(old.id) else { continue };
        // Loot is paid from where it lies, and a member who is away has their own coins with them.
        let is_news = |&owner: &Owner| owner != Owner::Loot && owner != Owner::Member(old.id);
        for owner in before.owners().filter(is_news) {
            let kept =
                |holder| piles_on(holder, owner, before).iter().map(Pile::money).sum::<Money>();
            let amount = kept(old).saturating_sub(kept(new));
            if amount > Money::ZERO {
                draft.events.push(Event::DrewFromAfar { holder: old.id, amount });
            }
        }
    }
}

pub(super) fn deposit(draft: &mut Draft<'_>, purse_amount: PurseAmount) -> Result<(), Refusal> {
    let game = draft.party.game;
    bring_coins(
        draft,
        &purse_amount.amount.in_coins(game, game.standard_coin()),
        purse_amount.purse,
    )
}

pub(super) fn payment(party: &Party, PurseAmount { purse, amount }: PurseAmount) -> Payment {
    Payment { owner: purse.owner, amount, balance: balance(party, purse.owner) }
}

pub(super) fn pay(draft: &mut Draft<'_>, dues: &[PurseAmount]) -> Result<Vec<Payment>, Refusal> {
    ensure(!dues.is_empty(), || "there is nobody to pay".into())?;
    dues.iter().map(|&due| withdraw(draft, due).map(|()| payment(&draft.party, due))).collect()
}

pub(super) fn receive(
    draft: &mut Draft<'_>,
    purse_amount: PurseAmount,
) -> Result<Payment, Refusal> {
    deposit(draft, purse_amount).map(|()| payment(&draft.party, purse_amount))
}

/// Deals out the coins themselves as far as they divide, and makes change for the rest. The giver's
/// own share stays where it is.
pub(super) fn deal(
    draft: &mut Draft<'_>,
    from: Purse,
    shares: &[PurseAmount],
) -> Result<(), Refusal> {
    let total: Money = shares.iter().map(|share| share.amount).sum();
    HardLimit::Price.check(total.0)?;
    check_funds(&draft.party, PurseAmount::new(from, total))?;
    let mut deals: Vec<_> = (shares.iter().filter(|share| share.purse.owner != from.owner))
        .map(|share| (share, share.amount.0, Vec::new()))
        .collect();
    for pile in piles(&draft.party, from) {
        let mut taken = 0;
        for (share, due, coins) in &mut deals {
            let count =
                (pile.count * share.amount.0 / total.0.max(1)).min(*due / pile.coin.worth());
            *due -= count * pile.coin.worth();
            taken += count;
            coins.push((pile.coin, count));
        }
        take_coins(draft, &pile, taken)?;
    }
    withdraw(draft, PurseAmount::new(from, Money(deals.iter().map(|(_, due, _)| due).sum())))?;
    for (share, due, mut coins) in deals {
        coins.extend(Money(due).in_coins(draft.party.game, draft.party.game.standard_coin()));
        bring_coins(draft, &coins, share.purse)?;
    }
    Ok(())
}

/// Exchanges the coins on a holder for fewer. Each owner's coins are exchanged separately.
pub(super) fn exchange_coins(
    draft: &mut Draft<'_>,
    holder: HolderId,
    top: Coin,
) -> Result<(), Refusal> {
    let party = draft.party.clone();
    let mut had = 0;
    let mut has = 0;
    let mut owners = Vec::new();
    let is_hidden = party.require(holder)?.is_hidden();
    for owner in party.owners() {
        let (small, large): (Vec<_>, Vec<_>) = piles_on(party.require(holder)?, owner, &party)
            .into_iter()
            .filter(|pile| pile.is_hidden == is_hidden)
            .partition(|pile| pile.coin.worth() < top.worth());
        let count = |piles: &[Pile]| piles.iter().map(|pile| pile.count).sum::<u128>();
        let coins = small.iter().map(Pile::money).sum::<Money>().in_coins(party.game, top);
        let fewest: u128 = coins.iter().map(|(_, count)| count).sum();
        had = had + count(&large) + count(&small);
        has = has + count(&large) + fewest;
        if let Some(first) = small.first().filter(|_| fewest < count(&small)) {
            small.iter().try_for_each(|pile| take_coins(draft, pile, pile.count))?;
            put_coins(draft, &coins, &first.place)?;
            owners.push(owner);
        }
    }
    ensure(has < had, || {
        format!("{}'s money cannot be changed into fewer coins", party.name_of(holder))
    })?;
    draft.record(Event::CoinsExchanged { holder, owners, had, has })
}
