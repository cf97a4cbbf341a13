//! Section 7: Prices, and paying.

use packmule::model::{Coin, Edit, Game, Money, Party, PurseAmount};

use crate::support::{ByName, assert_has, party, solo};

fn coinage(party: &Party, cp: u128) -> PurseAmount {
    PurseAmount::new(party.owner_named("A"), Money(cp))
}

#[test]
fn prices_as_people_write_them() {
    for (text, cp) in [
        ("3 gp 5 sp", 350),
        ("3gp, 5sp", 350),
        ("1 PP and 2 cp", 1002),
        ("1,200 gp", 120_000),
        ("1.5 gp", 150),
        ("2 gold pieces", 200),
        ("0", 0),
    ] {
        assert_eq!(Money::parse(text, Game::Pathfinder), Ok(Money(cp)), "{text}");
    }
    assert_eq!(Money::parse("1,200 credits", Game::Starfinder), Ok(Money(1200)));
    for (text, why) in [
        ("12", "not a Pathfinder Price"),
        ("5 credits", "not a Pathfinder Price"),
        ("-3 gp", "not a number"),
        ("1.200 gp", "could mean 1200"),
        ("0.5 cp", "finer than any coin"),
        ("10000000001 gp", "Price limit"),
    ] {
        assert_has(Money::parse(text, Game::Pathfinder).unwrap_err(), why);
    }
}

#[test]
fn what_things_cost_and_sell_for() {
    for (items, buy, sell) in [
        (r#"(item: "longsword")"#, 100, 50),
        (r#"(item: "longsword", size: Large)"#, 200, 100),
        (r#"(item: "longsword", size: Large, price: "7 sp")"#, 70, 35),
        (r#"(item: "amethyst", qty: 2)"#, 1000, 1000),
        // Ten pieces of chalk are 1 cp: up to buy, down to sell.
        (r#"(item: "chalk", qty: 25)"#, 3, 1),
        (r#"(item: "backpack", contents: [(item: "gp")])"#, 110, 105),
        // 40 gp × (1 + 2/10)
        (r#"(item: "greatsword", material: ("cold-iron", Low))"#, 4800, 2400),
        // A shield has a figure of its own, and so do a buckler and a duskwood tower shield.
        (r#"(item: "steel-shield", material: ("cold-iron", Low))"#, 3400, 1700),
        (r#"(item: "buckler", material: ("cold-iron", Low))"#, 3000, 1500),
        (r#"(item: "tower-shield", material: ("duskwood", Standard))"#, 56_000, 28_000),
        // A level 1 potion is under the bar for keeping its Price at any size.
        (r#"(item: "healing-potion-minor", size: Large)"#, 800, 400),
    ] {
        let party = solo("", items);
        let stack = &party.who("A").stacks[0];
        let sale = stack.sale_value_of(stack.qty, party.game).rounded_down();
        assert_eq!((stack.value(party.game).rounded_up().0, sale.0), (buy, sell), "{items}");
    }
}

#[test]
fn paying_makes_change_where_the_money_is_kept() {
    let party = solo("", r#"(item: "backpack", contents: [(item: "pp")])"#);
    assert_eq!(
        party.after(Edit::Pay(vec![coinage(&party, 123)])).gear("A"),
        "backpack[gp×8 sp×7 cp×7]"
    );
    assert_eq!(
        party.attempt(Edit::Pay(vec![coinage(&party, 1050)])).unwrap_err().to_string(),
        "A has 10 gp, which is 5 sp short of 10 gp 5 sp"
    );
}

#[test]
fn a_split_leaves_the_remainder_with_the_giver_and_out_those_away() {
    let party = party(
        r#"creatures: [(name: "A", items: [(item: "gp", qty: 10)]), (name: "B"), (name: "C"),
            (name: "D", away: true), (name: "Horse", role: Mount)]"#,
    );
    let after = party.after(Edit::SplitMoney(coinage(&party, 1000)));
    let purses: Vec<u128> = after.holders().map(|holder| holder.money().0).collect();
    assert_eq!(purses, [334, 333, 333, 0, 0]);
}

#[test]
fn changing_coins_up_sheds_bulk() {
    let party = solo("", r#"(item: "sp", qty: 4005), (item: "cp", qty: 3)"#);
    assert_eq!(party.load("A"), "4");
    let changed = party.after(Edit::ExchangeCoins(party.id("A"), Coin::Gp));
    assert_eq!((changed.gear("A"), changed.load("A")), ("gp×400 sp×5 cp×3".into(), "0".into()));
}

#[test]
fn starfinder_pays_in_credits() {
    let party = party(
        r#"game: Starfinder, creatures: [(name: "A", items: [(item: "credits", qty: 150)])]"#,
    );
    assert_eq!(party.after(Edit::Pay(vec![coinage(&party, 20)])).gear("A"), "credits×130");
    assert_eq!(party.after(Edit::Receive(coinage(&party, 20))).gear("A"), "credits×170");
}
