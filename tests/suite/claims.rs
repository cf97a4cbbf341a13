//! Unidentified things: how they appear, in old entries too, and what a claim on one counts as.

use packmule::model::{Edit, Party};
use packmule::store::{parse, to_ron};

use crate::support::players::{as_players_see, entries_seen};
use crate::support::{ByName, Home, Ui, assert_has, assert_lacks, data, opened, read};

/// A lesser healing potion is 12 gp, and a striking rune 65 gp. A claim counts half.
fn table(loot: &str) -> Ui {
    Ui::of(&format!(
        r#"creatures: [(name: "Ann"), (name: "Bo")], places: [(name: "Hoard", items: [{loot}])]"#
    ))
}

fn ahead(party: &Party, name: &str) -> u128 {
    party.ahead(party.owner_named(name)).0
}

#[test]
fn a_claim_on_an_unidentified_thing_counts_once_it_is_identified() {
    let mut ui = table(r#"(item: "striking", unidentified: "A mark")"#);
    assert_eq!(ahead(ui.keys("3 Space 1 Space").party(), "Ann"), 0);
    assert_has(ui.ron(), r#"claimed: (by: "Ann", at: "0 gp")"#);
    // It is still her claim when she has given it away.
    ui.keys("1 Space 2 Space 2 n").shows("Ann is now 32 gp 5 sp ahead");
    assert_eq!([ahead(ui.party(), "Ann"), ahead(ui.party(), "Bo")], [3250, 0]);
    assert_eq!(ahead(ui.keys("n").party(), "Ann"), 0);
    assert_eq!(ahead(ui.keys("n").party(), "Ann"), 3250);
}

#[test]
fn what_was_never_claimed_adds_nothing() {
    let mut ui = table(r#"(item: "striking", unidentified: "A mark")"#);
    // She claims one and is given one more, and Bo's was his all along.
    ui.keys("3 Space 1 Space 1 + Home v v n 2").loot(&["unidentified striking"]).keys("n");
    assert_eq!([ahead(ui.party(), "Ann"), ahead(ui.party(), "Bo")], [3250, 0]);
}

#[test]
fn disguising_a_claimed_thing_takes_its_value_out_of_the_old_claim() {
    for (claim, value) in [("3 Space 1 Space 1", 3250), ("3 c a Tab 9 Enter", 900)] {
        let mut ui = table(r#"(item: "striking")"#);
        assert_eq!(ahead(ui.keys(claim).party(), "Ann"), value);
        assert_eq!(ahead(ui.keys("n").party(), "Ann"), 0);
        assert_eq!(
            entries_seen(ui.party()),
            ["opening: The books opened with 0 gp", "claimed: Ann claimed Unidentified item"]
        );
        assert_eq!(ahead(ui.keys("n").party(), "Ann"), value);
    }
}

#[test]
fn a_claim_that_a_share_out_has_evened_is_not_charged_again() {
    let mut ui = table(r#"(item: "striking"), (item: "gp", qty: 100)"#);
    ui.keys("3 Space 1 Space D Enter").find("striking").keys("n n");
    assert_eq!((ahead(ui.party(), "Ann"), ui.party().purse("Ann")), (0, 3375));
}

#[test]
fn identifying_or_disguising_in_the_file_settles_the_claim_too() {
    let mut ui = table(r#"(item: "striking")"#);
    let plain = ui.keys("3 Space 1 Space").ron();
    let disguised =
        plain.replacen(r#"(item: "striking")"#, r#"(item: "striking", unidentified: "A mark")"#, 1);
    let disguised = opened(parse(&disguised, "p.ron").unwrap());
    assert_eq!(ahead(disguised.party(), "Ann"), 0);
    assert_lacks(as_players_see(disguised.party()), "32 gp");
    let identified = to_ron(disguised.party()).replacen(r#"unidentified: "A mark", "#, "", 1);
    assert_eq!(ahead(opened(parse(&identified, "p.ron").unwrap()).party(), "Ann"), 3250);
}

#[test]
fn disguising_one_of_five_found_potions_leaves_the_other_four() {
    let mut ui = table("");
    ui.keys("3").loot(&["5 lesser healing potion"]).keys("Space # 1 Enter 1 Space 1 n");
    let found = "found: The party found Healing Potion (Lesser) ×4 and Unidentified potion in Hoard, worth 48 gp";
    assert_eq!(entries_seen(ui.party())[1..], [found, "claimed: Ann claimed Unidentified potion"]);
}

#[test]
fn a_thing_that_looks_like_another_has_nothing_to_mark_it_out() {
    let play = |loot: &str| {
        as_players_see(table(loot).keys("3 Space 1 Space 1 Space 2 Space D Enter").party())
    };
    let real = play(r#"(item: "spacious-pouch-type-i"), (item: "gp", qty: 100)"#);
    assert_has(&real, "claimed Spacious Pouch (Type I), at 37 gp 5 sp");
    assert_eq!(
        play(
            r#"(item: "bag-of-weasels", looks_like: "spacious-pouch-type-i", note: "cursed"), (item: "gp", qty: 100)"#
        ),
        real
    );
    let potions = |other: &str| {
        as_players_see(table(&format!(r#"(item: "healing-potion-lesser"), {other}"#)).party())
    };
    assert_eq!(
        potions(r#"(item: "arsenic", looks_like: "healing-potion-lesser")"#),
        potions(r#"(item: "healing-potion-lesser")"#)
    );
}

#[test]
fn identifying_what_looked_dearer_takes_the_difference_off_down_to_nothing() {
    let mut ui = table(r#"(item: "dagger", looks_like: "striking"), (item: "gp", qty: 20)"#);
    assert_eq!(ahead(ui.keys("3 Space 1 Space").party(), "Ann"), 3250);
    assert_eq!(ahead(ui.keys("1 n").party(), "Ann"), 10);
    assert_eq!(ahead(ui.keys("u D Enter").party(), "Ann"), 1250);
    assert_eq!(ahead(ui.find("dagger").keys("n").party(), "Ann"), 0);
}

#[test]
fn a_catalog_items_name_in_the_form_makes_a_thing_pass_for_it() {
    let mut ui = table(r#"(item: "dagger")"#);
    ui.keys("3 e Tab Tab Tab Tab Tab Tab Tab Tab")
        .types("rope")
        .keys("Enter")
        .shows("looks like Rope");
    assert_has(ui.ron(), r#"(item: "dagger", looks_like: "rope")"#);
}

#[test]
fn a_share_out_sells_an_unidentified_thing_only_when_told_to() {
    const LOOT: &str = r#"(item: "striking", unidentified: "A mark"), (item: "gp", qty: 10),
        (item: "longsword", attached: [(item: "weapon-potency-1", unidentified: "A glyph")])"#;
    assert_eq!(
        table(LOOT).keys("D").shows("stays loot").keys("Enter").party().gear("Hoard"),
        "striking longsword{weapon-potency-1}"
    );
    assert_eq!(table(LOOT).keys("D d Enter").party().gear("Hoard"), "longsword{weapon-potency-1}");
    let home = Home::with("p.ron", &table(LOOT).ron());
    assert_has(
        home.run(&["share", "p.ron", "--sell", "--write"]).1,
        "2 unidentified things: --sell-unidentified",
    );
    assert_eq!(home.run(&["share", "p.ron", "--sell", "--sell-unidentified", "--write"]).0, 0);
    assert_eq!(Ui::at(&home).party().gear("Hoard"), "");
}

#[test]
fn a_version_2_claim_pays_what_the_page_promised_and_is_charged_once() {
    let home = Home::with("p.ron", &read(data("secrets/unidentified-claim.ron")));
    assert_eq!(home.run(&["share", "p.ron", "--write"]).0, 0);
    let party = Ui::at(&home).party().clone();
    // They had 2 gp 5 sp and 10 gp, and each gets 100 gp. The ring is 220 gp.
    assert_eq!(
        ([party.purse("Dogwood"), party.purse("Cedar")], ahead(&party, "Dogwood")),
        ([10_250, 11_000], 0)
    );
    let identified =
        party.after(Edit::Identify(vec![party.stack("Dogwood", "ring-of-the-ram").id]));
    assert_eq!(ahead(&identified, "Dogwood"), 11_000);
}

#[test]
fn no_odd_coin_of_a_claim_is_left_when_its_things_are_parted() {
    // Half the Price of both is 41 gp 1 cp, which two cannot share.
    let mut ui = table(r#"(item: "dagger", qty: 2, price: "41 gp 1 cp")"#);
    ui.keys("3 Space 1 Space 1 n Space # 1 Enter 2 Space");
    assert_eq!(ui.party().gear("Bo"), "dagger");
    assert_eq!(entries_seen(ui.party())[1], "claimed: Ann claimed Unidentified weapon ×2");
}

#[test]
fn a_thing_is_seen_to_be_invested_only_as_what_it_looks_like_would_be() {
    let worn = |loot: &str| as_players_see(table(loot).keys("3 Space 1 Space").party());
    let ring = worn(r#"(item: "ring-of-the-ram")"#);
    let chalk = worn(r#"(item: "chalk")"#);
    assert_has(&ring, "Ring of the Ram (invested)");
    assert_eq!(worn(r#"(item: "chalk", looks_like: "ring-of-the-ram")"#), ring);
    assert_eq!(worn(r#"(item: "ring-of-the-ram", looks_like: "chalk")"#), chalk);
}
