//! Claims, share-outs, bills and debts.

use packmule::model::{Edit, OwnerTag, Party, ShareOut};

use crate::support::{ByName, Home, Ui, assert_has, party};

/// A striking rune is 65 gp, and sells for 32 gp 5 sp.
const PAIR: &str = r#"creatures: [(name: "Ann"), (name: "Bo"), (name: "Horse", role: Mount)],
    places: [(name: "Hoard", items: [(item: "striking"), (item: "gp", qty: 100)])]"#;

fn ahead(party: &Party, name: &str) -> u128 {
    party.ahead(party.owner_named(name)).0
}

fn purses(party: &Party) -> [u128; 4] {
    ["Ann", "Bo", "party", "loot"].map(|name| party.purse(name))
}

#[test]
fn loot_dragged_to_a_member_is_claimed_unless_tab_has_them_only_carry_it() {
    let mut ui = Ui::of(PAIR);
    ui.keys("4 Space 1").shows("Ann claims it at 32 gp 5 sp").shows("only carry it");
    ui.keys("Tab").shows("It stays loot").keys("Space 1").shows("Striking · loot");
    assert_eq!(ahead(ui.party(), "Ann"), 0);
    ui.keys("c").shows("‹ Ann ›").shows("32 gp 5 sp").keys("Enter D Enter");
    assert_eq!((purses(ui.party()), ahead(ui.party(), "Ann")), ([3375, 6625, 0, 0], 0));
}

#[test]
fn a_claim_counts_as_the_house_rule_says_or_as_typed_and_giving_back_takes_it_off() {
    for (rule, keys, value) in
        [("Sale", "", 3250), ("Price", "", 6500), ("Free", "", 0), ("Sale", "Tab 9", 900)]
    {
        let mut ui = Ui::of(&format!("rules: (claims_at: {rule}), {PAIR}"));
        ui.keys("4 c a").keys(keys).keys("Enter");
        assert_eq!(ahead(ui.party(), "Ann"), value, "{rule} {keys}");
        assert_eq!(ahead(ui.shows("Ann's").keys("c l Enter").party(), "Ann"), 0);
    }
}

#[test]
fn the_partys_things_stay_the_partys() {
    let mut ui = Ui::of(PAIR);
    ui.keys("4 c Enter Space 2 Space 2").shows("Striking · party's");
    assert_eq!(ahead(ui.party(), "Bo"), 0);
}

#[test]
fn what_is_added_to_a_mount_is_the_partys_if_bought_or_worn_and_otherwise_loot() {
    let mut ui = Ui::of(PAIR);
    ui.keys("1 $ r 5 Enter 3")
        .loot(&["tack", "halberd"])
        .keys("/")
        .types("rope")
        .keys("Ctrl-b Enter");
    let owner = |item| ui.party().owner_of(ui.party().found("Horse", item).tag()).word();
    assert_eq!(["tack", "halberd", "rope"].map(owner), ["party", "loot", "party"]);
}

#[test]
fn a_claim_too_big_for_one_hoard_evens_out_over_the_next() {
    let start = party(&PAIR.replace("\"Ann\"", "\"Ann\", ahead: \"150 gp\""));
    let once = start.after(Edit::ShareOut(ShareOut::default()));
    assert_eq!((purses(&once), ahead(&once, "Ann")), ([0, 10_000, 0, 0], 5000));
    let twice = once.after(Edit::ShareOut(ShareOut { sell: true, ..ShareOut::default() }));
    assert_eq!((purses(&twice), ahead(&twice, "Ann")), ([0, 13_250, 0, 0], 1750));
}

#[test]
fn in_the_preview_a_sale_is_struck_out_or_turned_into_a_claim() {
    for (keys, expected, tag) in [
        ("", [6625, 6625, 0, 0], None),
        ("d", [5000, 5000, 0, 0], Some("loot")),
        ("s", [5000, 5000, 0, 0], Some("loot")),
        ("c b Enter", [6625, 3375, 0, 0], Some("Bo's")),
        ("c p Enter", [5000, 5000, 0, 0], Some("party's")),
        ("1", [0, 13_250, 0, 0], None),
    ] {
        let mut ui = Ui::of(PAIR);
        assert!(!ui.keys("D").keys(keys).runtime.app.is_modified());
        let party = ui.keys("Enter").party().clone();
        let kept = party.who("Hoard").stacks.first();
        let kept = kept.map(|stack| party.possessive(stack.owner.unwrap_or(OwnerTag::Loot)));
        assert_eq!(
            (purses(&party), kept.as_deref(), ui.entries().len()),
            (expected, tag, 1),
            "{keys}"
        );
    }
}

#[test]
fn a_share_goes_beside_a_pack_that_it_would_overfill() {
    let start = party(
        r#"creatures: [(name: "Ann", strength: 4, items: [(item: "backpack", contents: [(item: "gp")])])],
        places: [(name: "Hoard", items: [(item: "gp", qty: 6000)])]"#,
    );
    assert_eq!(
        start.after(Edit::ShareOut(ShareOut::default())).gear("Ann"),
        "backpack[gp] gp×6000"
    );
}

#[test]
fn the_command_previews_and_with_write_shares() {
    let source = format!(
        r#"Party(rules: (fund_percent: 10), debts: [(from: "Ann", amount: "5 gp")], {PAIR})"#
    );
    let shared = |flags: &[&str]| {
        let home = Home::with("p.ron", &source);
        assert_has(home.run(&[&["share", "p.ron"], flags].concat()).1, "--write");
        assert_eq!(home.read("p.ron"), source);
        assert_eq!(home.run(&[&["share", "p.ron", "--write"], flags].concat()).0, 0);
        purses(Ui::at(&home).party())
    };
    assert_eq!(shared(&[]), [4500, 4500, 1000, 0]);
    // 13,250 less a tenth is 11,925, which does not halve.
    assert_eq!(shared(&["--sell"]), [5962, 5962, 1325, 1]);
    assert_eq!(shared(&["--without", "bo"]), [9000, 0, 1000, 0]);
    assert_eq!(shared(&["--repay"]), [4000, 4500, 1500, 0]);
    for nobody in [&["Horse"][..], &["Zed"], &["Ann", "--without", "Bo"]] {
        let args = [&["share", "p.ron", "--without"], nobody].concat();
        assert_eq!(Home::with("p.ron", &source).run(&args).0, 2, "{nobody:?}");
    }
}

const TRIO: &str = r#"creatures: [(name: "Ann", items: [(item: "gp", qty: 2)]),
    (name: "Bo", items: [(item: "gp", qty: 50)]), (name: "Cy", size: Large, items: [(item: "gp", qty: 9)])]"#;

fn trio(ui: &Ui) -> [u128; 3] {
    ["Ann", "Bo", "Cy"].map(|name| ui.party().purse(name))
}

#[test]
fn a_bill_is_paid_evenly_by_each_or_by_some() {
    for (keys, left) in [
        ("$ a 1 Enter", [166, 4967, 867]),
        ("$ e 1 Enter", [100, 4900, 800]),
        ("$ p 3 Shift-Tab s Enter Tab n Enter", [200, 4850, 750]),
        ("$ p 3 Shift-Tab s Enter b Tab n Enter", [200, 4700, 600]),
        // Each buys their own, and a Large longsword costs double.
        ("/ l o n g s w o r d Ctrl-b Shift-Tab e e Enter", [100, 4900, 700]),
    ] {
        assert_eq!(trio(Ui::of(TRIO).keys(keys)), left, "{keys}");
    }
}

#[test]
fn whoever_is_short_borrows_on_the_spot() {
    let mut ui = Ui::of(TRIO);
    ui.keys("$ e 1 0 Enter").shows("Ann is 8 gp short and Cy is 1 gp short");
    assert!(!ui.keys("Esc").shows("Total 10").runtime.app.is_modified());
    ui.keys("Enter Enter O").shows("Ann owes Bo 8 gp").shows("Cy owes Bo 1 gp");
    assert_eq!((trio(&ui), ui.entries().len()), ([0, 3100, 0], 1));
}

#[test]
fn two_loans_from_one_lender_are_summed_and_each_payment_is_its_payers_alone() {
    // Ann has 2 gp, so she borrows 8 and then 10.
    let mut ui = Ui::of(TRIO);
    ui.keys("$ p 1 0 Enter Enter $ p 1 0 Enter Enter W").shows("Ann owes Bo 18 gp.");
    assert_eq!(ui.entries()[1], "paid: Ann paid 10 gp; Ann borrowed 10 gp from Bo");
}

#[test]
fn a_debt_is_repaid_in_part_or_forgiven() {
    let mut ui = Ui::of(TRIO);
    ui.keys("$ b 2 0 Enter O Enter r 5 Enter O").shows("Ann owes Bo 15 gp").keys("Enter f");
    assert_eq!((trio(&ui), ui.party().debts.len()), ([1700, 3500, 900], 0));
    ui.keys("$ b 3 Tab Tab").types("The guild").keys("Enter").shows("Ann owes The guild 3 gp");
    assert_eq!(trio(ui.keys("O Enter r Enter")), [1700, 3500, 900]);
}

#[test]
fn a_share_out_offers_to_repay_debts() {
    let mut ui = Ui::of(&format!(r#"debts: [(from: "Ann", to: "Bo", amount: "20 gp")], {PAIR}"#));
    ui.keys("D s").shows("Ann owes Bo 20 gp. Press r to").keys("r Enter");
    assert_eq!((purses(ui.party()), ui.party().debts.len()), ([3000, 7000, 0, 0], 0));
}
