//! Paying, receiving, splitting and changing money (section 7). None of it creates or loses value
//! but the amount paid or received.

use super::{Coinage, Draft, Landing, Pick, Spot};
use crate::model::number::{counted, grouped};
use crate::model::validate::ensure;
use crate::model::{Coin, Found, HolderId, Item, Limit, Money, Refusal, Stack, StackId};

/// One stack of money.
#[derive(Clone, Copy)]
struct Pile {
    id: StackId,
    coin: Coin,
    count: u128,
    pocket: Pocket,
}

/// Where money is kept, and whose it is there.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pocket {
    spot: Spot,
    owner: Option<HolderId>,
}

impl Draft<'_> {
    /// The holder's own money first, and within that the most valuable coins first.
    fn piles(&self, holder: HolderId) -> Result<Vec<Pile>, Refusal> {
        let pile = |found: Found<'_>| {
            let landing =
                found.around.last().map_or(Landing::Natural, |host| Landing::Inside(host.id));
            let pocket = Pocket { spot: Spot { holder, landing }, owner: found.stack.owner };
            Some(Pile {
                id: found.stack.id,
                coin: found.stack.item.coin?,
                count: found.stack.qty.into(),
                pocket,
            })
        };
        let mut piles: Vec<Pile> =
            Found::all(self.party.require(holder)?).into_iter().filter_map(pile).collect();
        piles.sort_by_key(|pile| {
            (pile.pocket.owner.is_some(), std::cmp::Reverse(pile.coin.worth()))
        });
        Ok(piles)
    }

    /// Where the holder keeps its own money, or else loose.
    fn usual_pocket(&self, holder: HolderId) -> Result<Pocket, Refusal> {
        let own = self
            .piles(holder)?
            .into_iter()
            .map(|pile| pile.pocket)
            .find(|pocket| pocket.owner.is_none());
        Ok(own.unwrap_or(Pocket { spot: Spot::on(holder), owner: None }))
    }

    fn put_coins(&mut self, coins: &[(Coin, u128)], pocket: Pocket) -> Result<(), Refusal> {
        for &(coin, count) in coins.iter().filter(|(_, count)| *count > 0) {
            let stack = Stack::new(Item::money(coin), Limit::Quantity.admit(count)?);
            self.put(Stack { owner: pocket.owner, ..stack }, pocket.spot)?;
        }
        Ok(())
    }

    fn put_money(&mut self, amount: u128, pocket: Pocket) -> Result<(), Refusal> {
        let game = self.party.game;
        self.put_coins(&Money(amount).in_coins(game, game.standard_coin()), pocket)
    }

    fn take_coins(&mut self, pile: Pile, count: u128) -> Result<(), Refusal> {
        if count > 0 {
            self.take(Pick { stack: pile.id, qty: Limit::Quantity.admit(count)? })?;
        }
        Ok(())
    }

    fn check_funds(&self, Coinage { purse, amount }: Coinage) -> Result<(), Refusal> {
        let (holder, game) = (self.party.require(purse)?, self.party.game);
        let has = holder.purse();
        ensure(has >= amount, || {
            let short = Money(amount.0 - has.0).show(game);
            format!(
                "{} has {}, which is {short} short of {}",
                holder.name,
                has.show(game),
                amount.show(game)
            )
        })
    }

    /// Pays in whole coins as far as they go, and then breaks the smallest coin left.
    fn withdraw(&mut self, purse: HolderId, mut owed: u128) -> Result<(), Refusal> {
        let piles = self.piles(purse)?;
        let is_own = |pile: &&Pile| pile.pocket.owner.is_none();
        let own: u128 =
            piles.iter().filter(is_own).map(|pile| pile.coin.worth() * pile.count).sum();
        let own_is_enough = own >= owed;
        let mut left = Vec::new();
        for &pile in piles.iter().filter(|pile| is_own(pile) || !own_is_enough) {
            let count = pile.count.min(owed / pile.coin.worth());
            self.take_coins(pile, count)?;
            owed -= count * pile.coin.worth();
            left.extend(Some(pile).filter(|pile| count < pile.count));
        }
        match left.into_iter().min_by_key(|pile| pile.coin.worth()) {
            Some(pile) if owed > 0 => {
                self.take_coins(pile, 1)?;
                self.put_money(pile.coin.worth() - owed, pile.pocket)
            }
            _ => Ok(()),
        }
    }

    fn report(&mut self, Coinage { purse, amount }: Coinage, verb: &str) -> Result<(), Refusal> {
        let (holder, game) = (self.party.require(purse)?, self.party.game);
        self.say(format!(
            "{} {verb} {} and has {}",
            holder.name,
            amount.show(game),
            holder.purse().show(game)
        ))
    }

    pub(super) fn pay(&mut self, coinage: Coinage) -> Result<(), Refusal> {
        self.check_funds(coinage)?;
        self.withdraw(coinage.purse, coinage.amount.0)?;
        self.report(coinage, "paid")
    }

    pub(super) fn receive(&mut self, coinage: Coinage) -> Result<(), Refusal> {
        self.put_money(coinage.amount.0, self.usual_pocket(coinage.purse)?)?;
        self.report(coinage, "received")
    }

    pub(super) fn sell(&mut self, picks: &[Pick], coinage: Coinage) -> Result<(), Refusal> {
        let (what, _) = self.part_with(picks)?;
        self.say(format!("Sold {what}"))?;
        self.receive(coinage)
    }

    /// Deals out the coins themselves as far as they divide, and makes change for the rest.
    pub(super) fn split(&mut self, coinage: Coinage) -> Result<(), Refusal> {
        self.check_funds(coinage)?;
        let (giver, game) = (coinage.purse, self.party.game);
        let members: Vec<HolderId> = self.party.present_members().map(|member| member.id).collect();
        ensure(!members.is_empty(), || "no member is present to take a share".into())?;
        let heads = members.len() as u128;
        let share = coinage.amount.0 / heads;
        ensure(share > 0, || {
            format!("{} does not divide among {heads}", coinage.amount.show(game))
        })?;
        let others: Vec<HolderId> =
            members.iter().copied().filter(|&member| member != giver).collect();
        let (mut due, mut dealt) = (share, Vec::new());
        for pile in self.piles(giver)?.into_iter().filter(|pile| pile.pocket.owner.is_none()) {
            let each = (pile.count / heads).min(due / pile.coin.worth());
            self.take_coins(pile, each * others.len() as u128)?;
            due -= each * pile.coin.worth();
            dealt.push((pile.coin, each));
        }
        self.withdraw(giver, due * others.len() as u128)?;
        dealt.extend(Money(due).in_coins(game, game.standard_coin()));
        for member in others {
            self.put_coins(&dealt, self.usual_pocket(member)?)?;
        }
        let mut sentence =
            format!("{} each to {}", Money(share).show(game), counted(members.len(), "member"));
        let rest = Money(coinage.amount.0 % heads);
        if rest > Money::ZERO {
            sentence += &format!("; {} stays with {}", rest.show(game), self.party.name_of(giver));
        }
        self.say(sentence)
    }

    pub(super) fn change_up(&mut self, holder: HolderId, top: Coin) -> Result<(), Refusal> {
        let coins = |draft: &Self| {
            Ok::<u128, Refusal>(draft.piles(holder)?.iter().map(|pile| pile.count).sum())
        };
        let had = coins(self)?;
        let mut by_owner: Vec<(Pocket, Money)> = Vec::new();
        for pile in self.piles(holder)?.into_iter().filter(|pile| pile.coin.worth() < top.worth()) {
            self.take_coins(pile, pile.count)?;
            let worth = Money(pile.count * pile.coin.worth());
            match by_owner.iter_mut().find(|(pocket, _)| pocket.owner == pile.pocket.owner) {
                Some((_, sum)) => *sum += worth,
                None => by_owner.push((pile.pocket, worth)),
            }
        }
        for (pocket, sum) in by_owner {
            self.put_coins(&sum.in_coins(self.party.game, top), pocket)?;
        }
        let (has, name) = (coins(self)?, self.party.name_of(holder));
        ensure(has < had, || format!("{name}'s money cannot be changed into fewer coins"))?;
        self.say(format!(
            "{name}'s {} coins are now {}, worth the same",
            grouped(had),
            grouped(has)
        ))
    }
}
