//! Who is who: ids that outlast a rename, outsiders, and the debts of a member who is deleted.

use packmule::model::{Edit, GearFate, Party, Role};
use packmule::store::{parse, to_ron};

use crate::support::{
    ByName, Home, Ui, assert_has, assert_lacks, changing_holder, party, without_ids,
};

const PAIR: &str = r#"Party(creatures: [(name: "Ann", items: [(item: "gp", qty: 100)]), (name: "Bob", items: [(item: "gp", qty: 100)])],
    places: [(name: "Temple")])"#;
const BORROW: &str = "1 $ b 5 0 Enter";

fn debts(party: &Party) -> Vec<String> {
    party.debts.iter().map(|debt| party.describe_debt(debt)).collect()
}

fn coins(party: &Party) -> u128 {
    party.holders().map(|holder| holder.money().0).sum()
}

#[test]
fn a_debt_follows_a_member_whom_another_writer_has_renamed() {
    let home = Home::with("p.ron", PAIR);
    let mut ui = Ui::at(&home);
    ui.keys("Left e").types("Anna").keys("Enter");
    Ui::at(&home).keys(BORROW).keys("Ctrl-s");
    ui.keys("Ctrl-s b");
    assert_eq!(debts(ui.party()), ["Anna owes Bob 50 gp"]);
    ui.keys("O Enter r Enter");
    assert_eq!([ui.party().purse("Anna"), ui.party().purse("Bob")], [10_000, 10_000]);
    assert_eq!(
        ui.entries(),
        ["lent: Anna borrowed 50 gp from Bob", "repaid: Anna repaid Bob 50 gp"]
    );
}

#[test]
fn a_holder_that_is_renamed_on_its_own_line_is_the_same_holder() {
    for renames in [0, 1] {
        let home = Home::with("p.ron", PAIR);
        let mut ui = Ui::at(&home);
        let name = ["Ann", "Anna"][renames];
        ui.keys(BORROW).keys("Left e").types(name).keys("Enter Ctrl-s");
        home.write(
            "p.ron",
            &home.read("p.ron").replacen(&format!("(name: \"{name}\""), "(name: \"Nan\"", 1),
        );
        assert_eq!(home.run(&["check", "p.ron"]).1, "No problems.\n");
        assert_eq!(debts(Ui::at(&home).party()), ["Nan owes Bob 50 gp"]);
    }
}

#[test]
fn a_line_that_is_copied_with_its_id_is_another_holder() {
    let home = Home::with("p.ron", PAIR);
    let saved = Ui::at(&home).keys(BORROW).ron();
    let line = saved.lines().find(|line| line.contains("(name: \"Ann\"")).unwrap();
    let party =
        parse(&saved.replace(line, &format!("{}]),\n{line}", line.replace("Ann", "Cy"))), "p.ron")
            .unwrap();
    assert_ne!(party.id("Cy"), party.id("Ann"));
    assert_eq!(debts(&party), ["Ann owes Bob 50 gp"]);
}

#[test]
fn a_new_member_does_not_inherit_the_entries_of_one_who_had_the_name() {
    let home = Home::with("p.ron", PAIR);
    Ui::at(&home).keys("$ p 7 Enter Left d g a m").types("Ann").keys("Enter $ r 2 Enter Ctrl-s");
    let entries = home.json("ledger p.ron --who ann")["entries"].clone();
    assert_eq!(
        (entries.as_array().unwrap().len(), &entries[0]["text"]),
        (1, &"Ann received 2 gp".into())
    );
    assert_has(home.run(&["ledger", "p.ron"]).1, "Ann paid 7 gp");
}

#[test]
fn renaming_a_place_leaves_an_outsider_of_that_name() {
    let home = Home::with(
        "p.ron",
        &PAIR
            .replace("places:", r#"debts: [(from: "Ann", to: "Temple", amount: "5 gp")], places:"#),
    );
    let mut ui = Ui::at(&home);
    ui.keys("3 Left e").types("Shrine").keys("Enter");
    assert_eq!(debts(ui.party()), ["Ann owes Temple 5 gp"]);
    assert_has(ui.ron(), r#"to: Outsider("Temple")"#);
}

#[test]
fn from_version_3_a_name_that_matches_no_member_is_a_mistake() {
    let file = |to: &str| {
        format!(
            r#"Party(version: 3, creatures: [(name: "Ann"), (name: "Bob")], debts: [(from: "Ann", to: {to}, amount: "5 gp")])"#
        )
    };
    let mistake = parse(&file(r#""Bobb""#), "p.ron").unwrap_err();
    assert_has(&mistake, r#"did you mean "Bob""#);
    assert_has(&mistake, r#"Outsider("Bobb")"#);
    assert_eq!(parse(&file(r#"Outsider("Bob")"#), "p.ron").unwrap().debts[0].to.owner(), None);
}

#[test]
fn deleting_a_debtor_asks_what_becomes_of_the_debt() {
    for (answer, left, bobs) in [
        ("r", None, 10_000),
        ("t", Some("the fund owes Bob 50 gp"), 5000),
        ("f", None, 5000),
        ("o", Some("Ann owes Bob 50 gp"), 5000),
    ] {
        let home = Home::with("p.ron", PAIR);
        let mut ui = Ui::at(&home);
        ui.keys(BORROW)
            .keys("Left d")
            .shows("what becomes of the debts?")
            .shows("Ann owes Bob 50 gp");
        let party = ui.keys(answer).keys("g").party();
        assert!(party.holder_named("Ann").is_none());
        assert_eq!(
            (debts(party).first().map(String::as_str), party.purse("Bob"), coins(party)),
            (left, bobs, 20_000)
        );
    }
}

#[test]
fn a_debtor_cannot_stop_being_a_member_unasked() {
    let party = party(
        r#"creatures: [(name: "Ann"), (name: "Bob")], debts: [(from: "Ann", to: "Bob", amount: "5 gp")]"#,
    );
    let deleted =
        Edit::RemoveHolder { holder: party.id("Bob"), gear: GearFate::Dropped, debts: None };
    let demoted =
        changing_holder(party.who("Ann"), |ann| ann.creature_mut().unwrap().role = Role::Mount);
    for edit in [deleted, demoted] {
        assert_has(party.attempt(edit).unwrap_err(), "owes or is owed");
    }
}

#[test]
fn party_means_the_party_even_if_a_member_is_named_so() {
    let home = Home::with(
        "p.ron",
        r#"Party(creatures: [(name: "Party", items: [(item: "gp", qty: 3), (item: "gp", qty: 40, belongs: Party)])])"#,
    );
    let purse = |who| home.run(&["ledger", "p.ron", "--who", who]).1;
    assert_has(purse("party"), "+40 gp");
    assert_has(purse("member:Party"), "+3 gp");
}

#[test]
fn a_saved_file_opens_the_same_with_all_its_ids_taken_out() {
    let saved = Ui::demo().ron();
    let bare = without_ids(&saved);
    assert_lacks(&bare, "\"61314d8e09\"");
    assert_eq!(to_ron(&parse(&bare, "bare").unwrap()), saved);
}
