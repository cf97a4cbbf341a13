//! What holds of the books after anything at all. `docs/books.md` has the rules.

use std::collections::BTreeMap;

use fastrand::Rng;

use packmule::model::{
    Audience, Coin, Edit, EntryKind, Event, Holder, Landing, Loads, Located, Money, Owner,
    OwnerTag, Party, PurseAmount, Stack, Value,
};
use packmule::store::{parse, to_ron};

use crate::support::arbitrary::{self, one_of};
use crate::support::{
    ByName, Successes, assert_same_party, clock, for_seeds, in_parts, make, opened,
};

/// What each owner has. An owner with nothing is left out.
#[derive(Clone, Debug, Default, PartialEq)]
struct Books(BTreeMap<Owner, Value>);

/// The owner who is named nearest to it. `None` for loot that is out of reach.
fn owner(
    party: &Party,
    Located { holder, ancestors: around, stack }: &Located<'_>,
) -> Option<Owner> {
    let named = around.iter().chain([stack]).rev().find_map(|stack| stack.owner);
    let owner = match named.unwrap_or(OwnerTag::Creature(holder.id)) {
        OwnerTag::Creature(id) => match party.holder(id).unwrap().kind_word() {
            "member" => Owner::Member(id),
            "place" => Owner::Loot,
            _ => Owner::Party,
        },
        OwnerTag::Party => Owner::Party,
        OwnerTag::Loot => Owner::Loot,
    };
    let is_hidden = holder.is_hidden() || around.iter().chain([stack]).any(|stack| stack.hidden);
    let is_out_of_reach = holder.is_place() && (holder.away || holder.is_shop() || is_hidden);
    (owner != Owner::Loot || !is_out_of_reach).then_some(owner)
}

impl Books {
    /// Stack by stack, each by what it adds to those of the things on it.
    fn counting(party: &Party, value: impl Fn(&Stack) -> Value) -> Self {
        let mut books = Self::default();
        for located in party.holders().flat_map(Located::all) {
            let empty = Stack { contents: Vec::new(), ..located.stack.clone() };
            let attached =
                empty.attached.iter().map(|attachment| value(attachment) * empty.qty).sum();
            let hosts = located.ancestors.iter().map(|host| host.qty).product();
            if let Some(owner) = owner(party, &located) {
                books.add(owner, value(&empty).saturating_sub(attached) * hosts);
            }
        }
        books
    }

    /// As if every rune were loose, and so covered no Price.
    fn apart(party: &Party, value: impl Fn(&Stack) -> Value) -> Self {
        Self::counting(party, |stack| in_parts(stack, &value))
    }

    fn of(party: &Party) -> Self {
        Self::counting(party, |stack| stack.value(party.game))
    }

    fn coins(party: &Party) -> Self {
        Self::counting(party, |stack| stack.money().unwrap_or_default().into())
    }

    fn add(&mut self, owner: Owner, value: impl Into<Value>) {
        *self.0.entry(owner).or_default() += value.into();
        self.0.retain(|_, value| *value != Value::ZERO);
    }

    fn get(&self, owner: Owner) -> Money {
        self.0.get(&owner).map_or(Money::ZERO, |value| value.rounded_down())
    }

    fn total(&self) -> Value {
        self.0.values().copied().sum()
    }

    fn members(mut self) -> Self {
        self.0.retain(|owner, _| matches!(owner, Owner::Member(_)));
        self
    }
}

#[test]
fn money_changes_only_the_worth_of_those_who_pay_or_are_paid() {
    let mut successes = Successes::default();
    for_seeds(800, |rng| {
        let party = arbitrary::party(rng);
        let purse_amount @ PurseAmount { purse, amount } = arbitrary::purse_amount(rng, &party);
        let can_pay = amount <= Books::coins(&party).get(purse.owner);
        let members: Vec<_> =
            party.present_members().map(|member| Owner::Member(member.id)).collect();
        let share = amount.0 / members.len() as u128;
        let shares: Vec<_> = members.iter().map(|&member| (member, Money(share))).collect();
        let dealt = Money(share * members.len() as u128);
        let top = one_of(rng, &[Coin::Gp, Coin::Pp]);
        let other = arbitrary::owner(rng, &party);
        let can_give = can_pay && other != purse.owner;
        for (edit, is_possible, paid, received) in [
            (Edit::Pay(vec![purse_amount]), Some(can_pay), amount, vec![]),
            (Edit::Receive(purse_amount), Some(true), Money::ZERO, vec![(purse.owner, amount)]),
            (Edit::GiveMoney(purse_amount, other), Some(can_give), amount, vec![(other, amount)]),
            (Edit::SplitMoney(purse_amount), Some(can_pay && share > 0), dealt, shares),
            (Edit::ExchangeCoins(purse.near.unwrap(), top), None, Money::ZERO, vec![]),
        ] {
            let outcome = party.apply(&Loads::of(&party), &edit);
            assert!(is_possible.is_none_or(|is| is == outcome.is_ok()), "{edit:?}");
            let Ok(outcome) = outcome else { continue };
            let (mut before, mut after) = (Books::of(&party), Books::of(&outcome.party));
            after.add(purse.owner, paid);
            received.into_iter().for_each(|(owner, amount)| before.add(owner, amount));
            assert_eq!(after, before, "{edit:?}");
            successes.count_edit(&edit);
        }
    });
    successes.assert_at_least(100, "Pay Receive GiveMoney SplitMoney ExchangeCoins");
}

#[test]
fn no_member_loses_by_a_move_that_is_not_a_gift() {
    let mut successes = Successes::default();
    for_seeds(300, |rng| {
        let mut party = arbitrary::party(rng);
        for _ in 0..25 {
            let edit = arbitrary::shuffle(rng, &party);
            let Ok(outcome) = party.apply(&Loads::of(&party), &edit) else { continue };
            let [before, after] = [&party, &outcome.party]
                .map(|party| Books::apart(party, |stack| stack.value(party.game)).members());
            let may_give = match &edit {
                Edit::Move(_, to) => {
                    matches!(to.landing, Landing::AttachedTo(_))
                        || party.holder(to.holder).unwrap().is_member()
                }
                _ => false,
            };
            if !may_give {
                assert_eq!(after, before, "{edit:?}");
                successes.count_edit(&edit);
            }
            party = outcome.party;
        }
    });
    successes.assert_at_least(200, "Move Lend Wear Ready DropToGround GiveBack");
}

/// Each owner's entries add up to what they have, and a departed member's to nothing.
fn assert_balanced(party: &Party) {
    let mut posted: BTreeMap<Owner, (i128, i128)> = BTreeMap::new();
    for change in party.ledger.entries().flat_map(|entry| &entry.changes) {
        let sums = posted.entry(change.owner).or_default();
        *sums = (sums.0 + change.amounts.worth, sums.1 + change.amounts.money);
    }
    let mut worth = Books::of(party);
    for Holder { property, .. } in party.holders() {
        worth.add(property.owner.map_or(Owner::Party, Owner::Member), property.value());
    }
    let coins = Books::coins(party);
    let has = |owner| (owner, (worth.get(owner).signed(), coins.get(owner).signed()));
    let has: BTreeMap<_, _> = party.owners().map(has).filter(|total| total.1 != (0, 0)).collect();
    posted.retain(|_, sums| *sums != (0, 0));
    assert_eq!(posted, has);
}

/// To the coin in money, and to less than a coin in worth, which is rounded down.
fn assert_things_account_for_changes(party: &Party) {
    for entry in party.ledger.lines().filter(|line| line.kind != EntryKind::Counted) {
        assert!(entry.movements.iter().all(|thing| !thing.is_unlisted), "{entry:?}");
        let states = entry.movements.iter().flat_map(|movement| movement.states());
        for owner in
            states.map(|state| state.owner).chain(entry.changes.iter().map(|change| change.owner))
        {
            let mut worth = 0.0;
            let mut money = 0.0;
            for movement in &entry.movements {
                for (state, sign) in [(&movement.from, -1.0), (&movement.to, 1.0)] {
                    let Some(state) =
                        state.as_ref().filter(|state| state.counted_for() == Some(owner))
                    else {
                        continue;
                    };
                    let value =
                        sign * state.description.unit_value.approximate() * movement.qty as f64;
                    worth += value;
                    money += if state.description.is_money() { value } else { 0.0 };
                }
            }
            let change = entry.change_for(owner);
            assert!(
                (change.worth as f64 - worth).abs() < 1.0 && change.money as f64 == money,
                "{entry:?}"
            );
        }
    }
}

fn any_edit(rng: &mut Rng, party: &Party) -> Edit {
    (if rng.u8(..3) == 0 { arbitrary::shuffle } else { arbitrary::dealing })(rng, party)
}

#[test]
fn the_books_balance_after_any_edits_undos_saves_and_reopenings() {
    let mut successes = Successes::default();
    for_seeds(260, |rng| {
        let mut campaign = opened(arbitrary::party(rng));
        for _ in 0..40 {
            clock::minutes_pass(rng.i64(0..400));
            let before = campaign.party().clone();
            let edit = any_edit(rng, campaign.party());
            match rng.u8(..12) {
                0 => _ = campaign.undo(&mut ()),
                1 => _ = campaign.redo(&mut ()),
                2 => {
                    campaign = opened(parse(&to_ron(&before), "saved").unwrap());
                    assert_same_party(campaign.party(), &before);
                }
                _ => {
                    let Ok(_) = make(&mut campaign, edit.clone()) else { continue };
                    let written = campaign.party().ledger.len() - before.ledger.len();
                    assert!(written <= 1, "{edit:?}");
                    successes.count_edit(&edit);
                }
            }
            assert_balanced(campaign.party());
            assert_things_account_for_changes(campaign.party());
            assert_balanced(&Audience::Players.view(campaign.party()));
        }
    });
    let moves = "Move Lend Wear Ready DropToGround GiveBack";
    let dealings =
        "Pay Receive SplitMoney Sell Buy Add Remove SetQuantity ChangeStacks RemoveHolder";
    let books = "Claim ShareOut GiveMoney Borrow Repay RecordDebt Forgive Correct ChangeHolder";
    successes.assert_at_least(20, &format!("{moves} {dealings} {books} BuyStock SellToShop"));
}

#[test]
fn a_share_out_makes_and_loses_nothing() {
    let mut successes = Successes::default();
    for_seeds(1000, |rng| {
        let mut party = arbitrary::party(rng);
        party.rules.fund_percent = one_of(rng, &[0, 0, 10, 33, 100]);
        for _ in 0..4 {
            let edit = arbitrary::dealing(rng, &party);
            party = party.attempt(edit).map_or(party, |outcome| outcome.party);
        }
        // A repayment to an outsider leaves the party.
        let share_out =
            packmule::model::ShareOut { repay: false, ..arbitrary::share_out(rng, &party) };
        let Ok(outcome) = party.attempt(Edit::ShareOut(share_out.clone())) else { return };
        let Some(Event::SharedOut(result)) = outcome.events.last() else { return };
        let sale = |stack: &Stack| stack.sale_value_of(stack.qty, party.game);
        // A sale is rounded down once, and so may lose part of a coin. A weapon that is parted from its
        // rune has its own Price again, and one that is sold with it has not.
        let [before, after] = [&party, &outcome.party].map(|it| Books::counting(it, sale).total());
        assert!(before < after + Money(1).into(), "{share_out:?}");
        let [before, after] = [&party, &outcome.party].map(|it| Books::apart(it, sale).total());
        // A hidden rune is out of reach as loot, and is counted once its weapon is someone's.
        let mut stacks = party.holders().flat_map(Located::all);
        let hides_a_rune = stacks.any(|it| it.stack.attached.iter().any(|rune| rune.hidden));
        assert!(hides_a_rune || after <= before, "{share_out:?}");
        assert!(share_out.sell || Books::of(&party).total() == Books::of(&outcome.party).total());

        let (had, has) = (Books::coins(&party), Books::coins(&outcome.party));
        let share = |owner| {
            result.shares.iter().find(|share| share.0 == owner).map_or(Money::ZERO, |share| share.1)
        };
        for owner in party.owners().filter(|&owner| owner != Owner::Loot) {
            assert_eq!(has.get(owner), had.get(owner) + share(owner), "{share_out:?}");
        }
        let sharers = party
            .present_members()
            .filter(|holder| !share_out.without.contains(&holder.id))
            .count();
        let left = share_out
            .left
            .iter()
            .filter_map(|&id| party.holder(id))
            .filter(|holder| holder.is_place());
        let left = left.flat_map(Located::all).filter(Located::is_unclaimed);
        let left: Money = left.filter_map(|located| located.stack.money()).sum();
        assert!(
            (left.0..left.0 + sharers as u128).contains(&has.get(Owner::Loot).0),
            "{share_out:?}"
        );
        successes.count(if result.sold.is_some() { "sold" } else { "coins" });
    });
    successes.assert_at_least(100, "sold coins");
}
