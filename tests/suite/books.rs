//! Value is conserved for each owner, and an edit's events account for every change in it.

use std::collections::BTreeMap;

use packmule::model::{
    Coin, Coinage, Edit, Event, Found, Holder, HolderId, Landing, Loads, Lot, Money, Owner, Party,
    Payment, Stack, Value,
};

use crate::support::arbitrary::{self, one_of};
use crate::support::{Successes, for_seeds};

/// What each owner has. An owner with nothing is left out.
#[derive(Clone, Debug, Default, PartialEq)]
struct Books(BTreeMap<Owner, Value>);

fn owner(party: &Party, id: HolderId) -> Owner {
    match party.holder(id).unwrap().kind_word() {
        "member" => Owner::Member(id),
        "place" => Owner::Loot,
        _ => Owner::Party,
    }
}

impl Books {
    /// Stack by stack, by the rule that each is the owner's who is named nearest to it.
    fn of(party: &Party) -> Self {
        let mut books = Self::default();
        for Found { holder, around, stack } in party.holders().flat_map(Found::all) {
            let named = around.iter().chain([&stack]).rev().find_map(|stack| stack.owner);
            let alone = Stack { attached: Vec::new(), contents: Vec::new(), ..stack.clone() };
            let hosts = around.iter().map(|host| host.qty).product();
            books.add(owner(party, named.unwrap_or(holder.id)), alone.value(party.game) * hosts);
        }
        books
    }

    fn add(&mut self, owner: Owner, value: impl Into<Value>) {
        *self.0.entry(owner).or_default() += value.into();
        self.0.retain(|_, value| *value != Value::ZERO);
    }

    fn add_lots(&mut self, lots: &[Lot]) {
        for worth in lots.iter().map(|lot| &lot.worth) {
            worth.owners().for_each(|owner| self.add(owner, worth.get(owner)));
        }
    }

    fn add_payment(&mut self, payment: &Payment) {
        self.add(payment.owner, payment.amount);
    }

    fn members(mut self) -> Self {
        self.0.retain(|owner, _| matches!(owner, Owner::Member(_)));
        self
    }
}

/// The money on `holder` that is `owner`'s.
fn coins(holder: &Holder, owner: HolderId) -> Money {
    let theirs = Found::all(holder).into_iter().filter(|found| found.owner() == owner);
    theirs.filter_map(|found| found.stack.money()).sum()
}

#[test]
fn money_changes_only_the_worth_of_those_who_pay_or_are_paid() {
    let mut successes = Successes::default();
    for_seeds(1500, |rng| {
        let party = arbitrary::party(rng);
        let coinage @ Coinage { purse, amount } = arbitrary::coinage(rng, &party);
        let (payer, holder) = (owner(&party, purse.owner), party.holder(purse.holder).unwrap());
        let can_pay = amount <= coins(holder, purse.owner);
        let members: Vec<_> =
            party.present_members().map(|member| Owner::Member(member.id)).collect();
        let share = amount.0 / members.len() as u128;
        let shares: Vec<_> = members.iter().map(|&member| (member, Money(share))).collect();
        let dealt = Money(share * members.len() as u128);
        let top = one_of(rng, &[Coin::Gp, Coin::Pp]);
        for (edit, is_possible, paid, received) in [
            (Edit::Pay(coinage), Some(can_pay), amount, vec![]),
            (Edit::Receive(coinage), Some(true), Money::ZERO, vec![(payer, amount)]),
            (Edit::Split(coinage), Some(can_pay && share > 0), dealt, shares),
            (Edit::ChangeUp(holder.id, top), None, Money::ZERO, vec![]),
        ] {
            let outcome = party.apply(&Loads::of(&party), &edit);
            assert!(is_possible.is_none_or(|is| is == outcome.is_ok()), "{edit:?}");
            let Ok(outcome) = outcome else { continue };
            let (mut before, mut after) = (Books::of(&party), Books::of(&outcome.party));
            after.add(payer, paid);
            received.into_iter().for_each(|(owner, amount)| before.add(owner, amount));
            assert_eq!(after, before, "{edit:?}");
            if !purse.is_own() {
                successes.count_edit(&edit);
            }
            successes.count("in_all");
        }
    });
    successes.assert_at_least(50, "Pay Receive Split ChangeUp");
    successes.assert_at_least(3000, "in_all");
}

#[test]
fn no_member_loses_by_a_move_that_is_not_a_gift() {
    let mut successes = Successes::default();
    for_seeds(300, |rng| {
        let mut party = arbitrary::party(rng);
        for _ in 0..25 {
            let edit = arbitrary::shuffle(rng, &party);
            let Ok(outcome) = party.apply(&Loads::of(&party), &edit) else { continue };
            let (before, after) =
                (Books::of(&party).members(), Books::of(&outcome.party).members());
            // A rune belongs with its weapon, and what is nobody's becomes theirs who takes it.
            let may_give = match &edit {
                Edit::Move(_, to) | Edit::Lend(_, to)
                    if matches!(to.landing, Landing::AttachedTo(_)) =>
                {
                    true
                }
                Edit::Move(_, to) => party.holder(to.holder).unwrap().is_member(),
                _ => false,
            };
            if !may_give {
                assert!(
                    before.0.iter().all(|(member, had)| after.0.get(member) >= Some(had)),
                    "{edit:?}"
                );
                successes.count_edit(&edit);
            }
            party = outcome.party;
        }
    });
    successes.assert_at_least(200, "Move Lend Wear Ready DropToGround GiveBack");
}

/// Adds what the event says was gained to `before`, and what was lost to `after`.
fn post(event: &Event, before: &mut Books, after: &mut Books) {
    match event {
        Event::Added { lots, .. } => before.add_lots(lots),
        Event::Removed(lots) => after.add_lots(lots),
        Event::Counted { had, has, lot, .. } => {
            if has > had { before } else { after }.add_lots(std::slice::from_ref(lot));
        }
        Event::Gave { from, to, value, .. } => {
            after.add(*from, *value);
            before.add(*to, *value);
        }
        Event::Revalued { owner, was, is } => {
            after.add(*owner, *was);
            before.add(*owner, *is);
        }
        Event::Bought { lots, payment, .. } => {
            before.add_lots(lots);
            after.add_payment(payment);
        }
        Event::Sold { lots, payments } => {
            after.add_lots(lots);
            payments.iter().for_each(|payment| before.add_payment(payment));
        }
        Event::Paid(payment) => after.add_payment(payment),
        Event::Received(payment) => before.add_payment(payment),
        Event::Split { from, among, share, .. } => {
            after.add_payment(from);
            among.iter().for_each(|&member| before.add(Owner::Member(member), *share));
        }
        _ => {}
    }
}

#[test]
fn the_events_account_for_every_change_in_each_owners_worth() {
    let mut successes = Successes::default();
    for_seeds(400, |rng| {
        let mut party = arbitrary::party(rng);
        for _ in 0..25 {
            let edit =
                if rng.bool() { arbitrary::shuffle } else { arbitrary::dealing }(rng, &party);
            let Ok(outcome) = party.apply(&Loads::of(&party), &edit) else { continue };
            let (mut before, mut after) = (Books::of(&party), Books::of(&outcome.party));
            outcome.events.iter().for_each(|event| post(event, &mut before, &mut after));
            assert_eq!(after, before, "{edit:?}\n{:#?}", outcome.events);
            if let (Edit::Sell(_, total, _), [Event::Sold { payments, .. }]) =
                (&edit, &outcome.events[..])
            {
                assert_eq!(payments.iter().map(|payment| payment.amount).sum::<Money>(), *total);
            }
            successes.count_edit(&edit);
            party = outcome.party;
        }
    });
    let moves = "Move Lend Wear Ready DropToGround GiveBack";
    let dealings = "Pay Receive Split ChangeUp Sell Buy Add Remove SetQuantity Revise RemoveHolder";
    successes.assert_at_least(100, &format!("{moves} {dealings}"));
}
