//! Paying, splitting and exchanging coins (`docs/rules.md`, section 7).

use packmule::model::{Coin, Edit, Money, Party, PurseAmount};

use crate::support::{ByName, party, solo};

fn from_purse(party: &Party, cp: u128) -> PurseAmount {
    PurseAmount::new(party.owner_named("A"), Money(cp))
}

#[test]
fn paying_makes_change_where_the_money_is_kept() {
    let party = solo("", r#"(item: "backpack", contents: [(item: "pp")])"#);
    assert_eq!(
        party.after(Edit::Pay(vec![from_purse(&party, 123)])).gear("A"),
        "backpack[gp×8 sp×7 cp×7]"
    );
    assert_eq!(
        party.attempt(Edit::Pay(vec![from_purse(&party, 1050)])).unwrap_err().to_string(),
        "A has 10 gp, which is 5 sp short of 10 gp 5 sp"
    );
}

#[test]
fn a_split_leaves_the_remainder_with_the_giver_and_out_those_away() {
    let party = party(
        r#"creatures: [(name: "A", items: [(item: "gp", qty: 10)]), (name: "B"), (name: "C"),
            (name: "D", away: true), (name: "Horse", role: Mount)]"#,
    );
    let after = party.after(Edit::SplitMoney(from_purse(&party, 1000)));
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
    assert_eq!(party.after(Edit::Pay(vec![from_purse(&party, 20)])).gear("A"), "credits×130");
    assert_eq!(party.after(Edit::Receive(from_purse(&party, 20))).gear("A"), "credits×170");
}
