//! Hidden places and things: what players see of loot that is hidden, however it got so.

use packmule::model::Party;
use packmule::store::parse;

use crate::support::clock::minutes_pass;
use crate::support::players::{as_players_see, entries_seen};
use crate::support::{ByName, Home, Ui, assert_has, assert_lacks, in_project, opened, read};

const HIDE_PLACE: &str = "Left e Tab y Enter";
const REVEAL_PLACE: &str = "*";
const TABLE: &str = r#"creatures: [(name: "Ann", level: 1, items: [(item: "rope")]), (name: "Horse", role: Mount)],
    places: [(name: "Hoard"), (name: "Vault", hidden: true)]"#;

fn seen_after_opening(party: &Party) -> Vec<String> {
    entries_seen(party).split_off(1)
}

#[test]
fn a_place_that_was_imported_with_another_and_then_hidden_was_never_found() {
    for is_by_hand in [false, true] {
        let home =
            Home::with("p.ron", r#"Party(page: "p.html", creatures: [(name: "Ann", level: 1)])"#);
        home.write("loot.csv", "holder,item,qty\nCrypt,gp,500\nVault,gp,7777\n");
        assert_eq!(home.run(&["import", "loot.csv", "--into", "p.ron"]).0, 0);
        if is_by_hand {
            home.write(
                "p.ron",
                &home
                    .read("p.ron")
                    .replace(r#"(name: "Vault","#, r#"(name: "Vault", hidden: true,"#),
            );
        }
        let mut ui = Ui::at(&home);
        ui.keys(if is_by_hand { "" } else { "3 Left e Tab y Enter" }).keys("Ctrl-s");
        assert_eq!(seen_after_opening(ui.party()), ["found: The party found 500 gp in Crypt"]);
        for secret in ["8,277", "7,777", "Vault", "orrected"] {
            assert_lacks(home.read("p.html") + &as_players_see(ui.party()), secret);
        }
        assert_eq!(home.json("wealth p.ron")["found"], 50_000);
    }
}

#[test]
fn a_place_in_the_opening_entry_that_is_hidden_is_in_no_total() {
    let mut ui = Ui::of(
        r#"creatures: [(name: "Ann", level: 1, items: [(item: "gp", qty: 3)])], places: [(name: "Lair", items: [(item: "gp", qty: 900)])]"#,
    );
    ui.keys("2").keys(HIDE_PLACE).keys("1 $ r 5 Enter %").shows("10 gp   5 gp  900 gp");
    assert_eq!(
        entries_seen(ui.party()),
        [
            "opening: The books opened with 3 gp; the party is level 1",
            "received: Ann received 5 gp"
        ]
    );
}

#[test]
fn loot_that_only_lay_in_places_is_erased_when_it_is_dragged_into_hiding() {
    let mut ui = Ui::of(TABLE);
    ui.keys("3").loot(&["100 gp"]).keys("Space # 3 0 Enter End Space");
    assert_eq!(seen_after_opening(ui.party()), ["found: The party found 70 gp in Hoard"]);
}

#[test]
fn what_the_party_once_carried_is_seen_to_go_but_not_where() {
    let mut ui = Ui::of(TABLE);
    ui.keys("3").loot(&["halberd"]).keys("Space 2 Space 2 Space 3 Space 3").keys(HIDE_PLACE);
    ui.keys("1 Right Space End Space");
    let seen = [
        "found: The party found Halberd, worth 2 gp",
        "left: The party left Halberd, worth 2 gp",
        "lost: Ann lost Rope, worth 5 sp",
    ];
    assert_eq!(seen_after_opening(ui.party()), seen);
}

#[test]
fn preparing_writes_no_entry_and_revealing_writes_found() {
    let mut ui = Ui::of(TABLE);
    let lines = ui.party().ledger.count_lines();
    assert_eq!(ui.keys("@ v Enter").loot(&["40 gp", "dagger"]).party().ledger.count_lines(), lines);
    assert_eq!(
        ui.keys(REVEAL_PLACE).entries(),
        ["found: The party found 40 gp and Dagger in Vault, worth 40 gp 2 sp"]
    );
}

#[test]
fn a_stack_in_a_place_can_be_hidden_by_itself() {
    let hoard = |more: &str| {
        format!(
            r#"creatures: [(name: "Ann", strength: 4)], places: [(name: "Hoard", items: [(item: "gp", qty: 8), {more}])]"#
        )
    };
    let mut ui =
        Ui::of(&hoard(r#"(item: "chest", hidden: true, contents: [(item: "gp", qty: 500)])"#));
    assert_eq!(as_players_see(ui.party()), as_players_see(Ui::of(&hoard("")).party()));
    // Neither a share-out nor a plan touches it.
    assert_eq!(ui.keys("D Enter 2 B Enter").party().gear("Hoard"), "chest[gp×500]");
    ui.keys("2 Home").shows("hidden").keys("e Up n Enter");
    assert_has(ui.entries().last().unwrap(), "found 500 gp and Chest in Hoard");
    let on_a_member = r#"Party(creatures: [(name: "A", items: [(item: "rope", hidden: true)])])"#;
    assert_has(parse(on_a_member, "p.ron").unwrap_err(), "only a thing in a place can be hidden");
}

#[test]
fn an_evening_of_preparing_is_no_night_of_theirs() {
    let mut ui = Ui::of(TABLE);
    minutes_pass(24 * 60);
    ui.keys("3").loot(&["halberd"]).keys(HIDE_PLACE);
    minutes_pass(24 * 60);
    ui.keys("1 $ r 5 Enter");
    let home = Home::with("p.ron", &ui.ron());
    let night = |flag: &str| {
        home.json(&format!("ledger p.ron --who ann{flag}"))["entries"][1]["night"].clone()
    };
    assert_eq!([night(""), night(" --players")], [3, 2]);
    assert_has(home.run(&["ledger", "p.ron", "--players", "--night", "2"]).1, "Ann received 5 gp");
}

#[test]
fn a_hoard_that_was_found_before_the_file_was_version_3_can_still_be_hidden() {
    let sample = opened(parse(&read(in_project("assets/sample.ron")), "sample").unwrap());
    let mut ui = Ui::demo();
    let mut seen = entries_seen(sample.party());
    assert_has(seen.pop().unwrap(), "in Hoard");
    assert_eq!(entries_seen(ui.keys("8").keys(HIDE_PLACE).party()), seen);
}

#[test]
fn finding_and_using_pass_over_what_is_hidden() {
    let mut ui = Ui::of(
        r#"creatures: [(name: "Ann", items: [(item: "torch")])], places: [(name: "Vault", hidden: true, items: [(item: "torch", qty: 9),
        (item: "healing-potion-minor")]), (name: "Hoard", items: [(item: "torch", qty: 4, hidden: true)])]"#,
    );
    ui.keys("f")
        .types("torch")
        .shows("1 in all, with 1 holder")
        .keys("Esc f")
        .types("healing")
        .keys("Ctrl-x");
    assert_eq!(ui.party().gear("Vault"), "torch×9 healing-potion-minor");
}

#[test]
fn a_trip_through_the_csv_keeps_a_stack_hidden_and_a_disguise_on() {
    let home = Home::with(
        "p.ron",
        r#"Party(places: [(name: "Hoard", items: [(item: "dagger", hidden: true), (item: "amethyst", looks_like: "chalk")])])"#,
    );
    home.write("all.csv", &home.run(&["report", "p.ron", "--format", "csv"]).1);
    assert_eq!(home.run(&["import", "all.csv", "--into", "q.ron"]).0, 0);
    let seen = home.json("report q.ron --players")["holders"][0]["items"].clone();
    assert_eq!((seen.as_array().unwrap().len(), &seen[0]["item"]), (1, &"chalk".into()));
}
