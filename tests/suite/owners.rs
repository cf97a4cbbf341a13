//! Section 7: a member's things and coins stay theirs, whoever carries them.

use packmule::model::{Edit, Money, Owner, OwnerTag, Party, SalePrice};

use crate::support::{ByName, Ui, party};

/// On the cart, Ann's backpack has 10 gp in silver and Bob's 90.
const SHARED_CART: &str = r#"creatures: [(name: "Ann"), (name: "Bob")],
    vehicles: [(name: "Cart", items: [
        (item: "backpack", owner: "Ann", contents: [(item: "sp", qty: 100)]),
        (item: "backpack", owner: "Bob", contents: [(item: "sp", qty: 900)])])]"#;

fn at_the_cart() -> Ui {
    let mut ui = Ui::of(SHARED_CART);
    ui.keys("3");
    ui
}

#[test]
fn changing_coins_up_keeps_each_owners_apart() {
    let mut ui = at_the_cart();
    ui.keys("$ c");
    ui.shows("Cart's 1,000 coins are now 100, worth the same to Ann and Bob");
    assert_eq!(ui.party().gear("Cart"), "backpack[gp×10] backpack[gp×90]");
}

#[test]
fn paying_and_splitting_leave_lent_coins_alone() {
    for keys in ["$ p 5 Enter", "$ s 5 Enter"] {
        let mut ui = at_the_cart();
        let before = ui.ron();
        ui.keys(keys).shows("The fund has 0 gp, which is 5 gp short");
        assert_eq!(ui.ron(), before);
    }
}

#[test]
fn lent_coins_are_spent_by_choosing_their_owners_purse() {
    let mut ui = at_the_cart();
    ui.keys("$ p 5 Shift-Tab a").shows("Ann (10 gp)").keys("Enter");
    ui.shows("Ann paid 5 gp and has 5 gp");
    ui.keys("$ s Shift-Tab b").shows("Total 90 gp").keys("Enter");
    ui.shows("45 gp each to 2 members, from Bob");
    assert_eq!(ui.party().gear("Cart"), "backpack[sp×50] backpack[sp×450]");
    assert_eq!((ui.party().gear("Ann"), ui.party().gear("Bob")), ("sp×450".into(), "".into()));
}

#[test]
fn money_received_does_not_land_in_someones_pack() {
    let mut ui = at_the_cart();
    ui.keys("$ r 7 Enter").shows("The fund received 7 gp and has 7 gp");
    assert_eq!(ui.party().gear("Cart"), "backpack[sp×100] backpack[sp×900] gp×7");
}

#[test]
fn a_mounts_purchase_falls_to_the_fund_and_then_to_the_member_with_the_most_of_their_own() {
    let mut ui = Ui::of(
        r#"creatures: [
            (name: "Ann", items: [(item: "gp", qty: 5)]),
            (name: "Bob", items: [(item: "gp"), (item: "gp", qty: 50, owner: "Ann")]),
            (name: "Horse", role: Mount, items: [(item: "sp", qty: 6)])]"#,
    );
    ui.keys("3 /").types("rope").keys("Ctrl-b Enter Esc").shows("Rope");
    assert_eq!(ui.party().purse("party"), 10);
    ui.keys("3 /").types("rope").keys("Ctrl-b Enter").shows("Ann paid 5 sp and has 54 gp 5 sp");
}

/// Ann's full plate sells for 15 gp, Bob's sack for nothing and the greatsword in it for 1 gp, and
/// the cart's own longsword for 5 sp.
const WARES: &str = r#"creatures: [(name: "Ann"), (name: "Bob")],
    vehicles: [(name: "Cart", items: [
        (item: "full-plate", owner: "Ann"),
        (item: "sack", price: "0", owner: "Bob", contents: [(item: "greatsword")]),
        (item: "longsword")])]"#;

fn money(party: &Party) -> [u128; 3] {
    ["Ann", "Bob", "party"].map(|name| party.purse(name))
}

#[test]
fn a_sale_pays_each_things_owner() {
    let mut ui = Ui::of(WARES);
    ui.keys("3 v v v v s")
        .shows("Sell Ann's Full Plate; Bob's Sack with its contents; the party's Longsword")
        .shows("Total 16 gp 5 sp")
        .keys("Enter");
    ui.shows("Ann received 15 gp").shows("Bob received 1 gp");
    assert_eq!(money(ui.party()), [1500, 100, 50]);
}

#[test]
fn a_haggled_total_is_shared_by_sale_value_to_the_last_coin() {
    let party = party(WARES);
    let picks = ["full-plate", "sack", "longsword"].map(|item| party.pick("Cart", item)).concat();
    let sell = |cp, to| {
        money(&party.after(Edit::Sell {
            picks: picks.clone(),
            price: SalePrice::Total(Money(cp)),
            paid_to: to,
        }))
    };
    assert_eq!(sell(3300, None), [3000, 200, 100]);
    // 909.09, 60.6 and 30.3: the odd coin goes to the largest fraction.
    assert_eq!(sell(1000, None), [909, 61, 30]);
    assert_eq!(sell(1000, Some(Owner::Party)), [0, 0, 1000]);
}

#[test]
fn selling_a_container_pays_the_owners_of_what_is_in_it() {
    let party = party(
        r#"creatures: [(name: "Ann", items: [(item: "backpack", contents: [(item: "gp", qty: 9, owner: "Bob")])]),
            (name: "Bob")], vehicles: [(name: "Cart")]"#,
    );
    assert_eq!(
        money(&party.after(Edit::Sell {
            picks: party.pick("Ann", "backpack"),
            price: SalePrice::Total(Money(905)),
            paid_to: None
        })),
        [5, 900, 0]
    );
}

#[test]
fn a_thing_does_not_become_theirs_whose_pack_it_is_in() {
    let party = party(
        r#"creatures: [(name: "Ann", items: [(item: "rope"), (item: "sack", owner: "Bob")]), (name: "Bob")],
        vehicles: [(name: "Cart", items: [
            (item: "backpack", owner: "Bob", contents: [(item: "gp", qty: 9, owner: "Ann")])])]"#,
    );
    let stowed = party.after(Edit::Move(party.pick("Ann", "rope"), party.inside("Ann", "sack")));
    assert_eq!(stowed.found("Ann", "rope").tag(), OwnerTag::Creature(party.id("Ann")));
    let lent = party.after(Edit::Lend(party.pick("Cart", "backpack"), party.on("Ann")));
    assert_eq!(lent.found("Ann", "gp").tag(), OwnerTag::Creature(party.id("Ann")));
}
