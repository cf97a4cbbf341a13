//! A keyed dungeon: hiding it, playing it room by room, and sharing out what was carried away.

use jiff::tz::TimeZone;
use packmule::model::{Audience, Game};
use packmule::report::page::render;
use packmule::treasure::Figures;

use crate::support::loot::{Account, alone};
use crate::support::players::as_players_see;
use crate::support::treasure::{band, column, found, placed, treasure_at};
use crate::support::{ByName, Ui, assert_has, assert_lacks, data, moves, party, taken};

fn go_to<'a>(ui: &'a mut Ui, holder: &str) -> &'a mut Ui {
    ui.keys("@").types(holder).keys("Enter")
}

fn players_page(ui: &Ui) -> String {
    render(ui.party(), Audience::Players, None, TimeZone::UTC)
}

#[test]
fn a_dungeon_is_keyed_budgeted_played_and_sold() {
    let smithy = r#"(name: "Smithy", shop: (), items: [(item: "steel-shield", qty: 3)])"#;
    let mut ui = Ui::on(band(Game::Pathfinder, 4, 4, smithy));
    let unprepared = as_players_see(ui.party());
    ui.keys("Ctrl-o").types(data("import/dungeon.md").to_str().unwrap());
    assert!(ui.counting(|ui| ui.keys("Enter h Enter Esc")) < 10);
    assert_eq!(ui.party().holders().filter(|holder| holder.is_hidden()).count(), 10);

    ui.keys("%").shows("to go").shows("Too high for level 4");
    ui.keys("r Enter Esc");
    assert_eq!(column(&treasure_at(ui.party(), 4), Figures::short), "$0");
    assert_eq!(as_players_see(ui.party()), unprepared);

    // The gatehouse has a lesser healing potion, and 14 gp and 60 sp.
    go_to(&mut ui, "gatehouse").keys("*");
    assert_eq!(found(ui.party(), 4), "C3×1 $2000");
    go_to(&mut ui, "armory").keys("*");
    go_to(&mut ui, "pit trap").keys("Home").command("hide").keys("*");
    for room in ["gatehouse", "armory", "pit trap"] {
        go_to(&mut ui, room).keys("B Enter");
    }
    assert_eq!(ui.party().gear("C5. Pit Trap"), "ring-of-sigils");
    assert_lacks(ui.keys("1").screen(), "Gatehouse");

    // The loot has 29 gp. A +1 striking warhammer sells for 50 gp, and a steel shield costs 2 gp.
    ui.find("warhammer").keys("Space");
    go_to(&mut ui, "smithy").keys("Space D s Enter");
    assert_eq!(ui.party().purse("M0"), 7900 / 4);
    go_to(&mut ui, "smithy").keys("Home Space 1 Space");
    assert_eq!(ui.party().purse("M0"), 7900 / 4 - 200);

    let at_level_4 = [found(ui.party(), 4), placed(ui.party(), 4)];
    ui.keys("^ %").shows("Level 5 · 4 members");
    assert_eq!([found(ui.party(), 5), placed(ui.party(), 5)], ["$0", "$0"]);
    assert_eq!([found(ui.party(), 4), placed(ui.party(), 4)], at_level_4);
    for seen in ["Warhammer", "Potency Crystal", "Smithy"] {
        assert_has(players_page(&ui), seen);
    }
    for secret in ["Sigils", "Ogre", "Vault", "Weasels", "Bravo", "hoard", "Barracks"] {
        assert_lacks(as_players_see(ui.party()), secret);
    }
}

#[test]
fn two_hundred_rooms_are_one_row_that_says_secret_and_take_no_digit() {
    let room = |number| format!(r#"(name: "Room {number}", hidden: true, items: [(item: "gp")]),"#);
    let rooms = (0..200).map(room).collect::<String>() + r#"(name: "Camp")"#;
    let mut ui = Ui::on(band(Game::Pathfinder, 4, 2, &rooms));
    for (width, height) in [(80, 24), (120, 32), (200, 50)] {
        assert_lacks(ui.resize(width, height).shows("▸ Secret places").screen(), "Room 1");
    }
    ui.find("longsword").keys("Space 3 Space");
    assert_eq!(ui.party().gear("Camp"), "longsword");
    go_to(&mut ui, "room 117").shows("Room 116").shows("Hidden · worth 1 gp");
}

const HALL: &str = r#"version: 3, creatures: [(name: "Ann")], places: [
    (name: "Hall", hidden: true, items: [(item: "rope"), (item: "bag-of-weasels"), (item: "dagger", hidden: true)])]"#;

#[test]
fn one_key_reveals_a_room_but_not_what_is_hidden_in_it_and_then_that() {
    let mut ui = Ui::of(HALL);
    go_to(&mut ui, "hall").keys("Home *");
    assert_has(players_page(&ui), "Rope");
    assert_lacks(as_players_see(ui.party()), "Dagger");
    assert_has(players_page(ui.keys("End *")), "Dagger");
    assert!(ui.keys("Home *").party().stack("Hall", "rope").hidden);
}

#[test]
fn a_search_and_enter_disguise_a_thing_as_another() {
    let mut ui = Ui::of(HALL);
    go_to(&mut ui, "hall").keys("Home Down ~").types("spacious pouch").keys("Enter *");
    assert_has(players_page(&ui), "Spacious Pouch (Type I)");
    assert_lacks(as_players_see(ui.party()), "Weasels");
}

#[test]
fn notes_can_say_what_a_thing_looks_like() {
    for words in [
        "(looks like a spacious pouch)",
        "(cursed; looks like a spacious pouch type I)",
        "(Appears to be a bag of holding type I)",
        "disguised as a spacious pouch",
        "looks like a spacious pouch",
        "that appears to be a spacious pouch",
    ] {
        let imported = alone(&format!("- bag of weasels {words}"));
        let disguise = imported.party().stack("Loot", "bag-of-weasels").looks_like.clone();
        assert_eq!(
            disguise.map(|item| item.id.clone()).as_deref(),
            Some("spacious-pouch-type-i"),
            "{words}"
        );
        assert_lacks(as_players_see(imported.party()), "Weasels");
    }
}

const AFTER_THE_DUNGEON: &str = r#"version: 3, creatures: [(name: "Ann", items: [(item: "greatsword", belongs: Loot)])],
    places: [(name: "Crypt", items: [(item: "full-plate"), (item: "chain-mail"), (item: "gp", qty: 100)])]"#;

#[test]
fn one_key_strikes_a_room_that_was_never_carried_out() {
    let mut ui = Ui::of(AFTER_THE_DUNGEON);
    ui.keys("D").click("100 gp in coins").keys("d Enter");
    assert_eq!(ui.party().gear("Crypt"), "full-plate chain-mail gp×100");
    assert_eq!(ui.party().purse("Ann"), 100);
}

#[test]
fn what_is_kept_is_in_no_later_share_out() {
    let mut ui = Ui::of(AFTER_THE_DUNGEON);
    ui.keys("D").click("Full Plate").keys("K Enter D Enter");
    assert_eq!(ui.party().gear("Crypt"), "full-plate");
    // 100 gp, and half of 2 gp and of 6 gp.
    assert_eq!(ui.party().purse("Ann"), 10_400);
}

#[test]
fn take_takes_what_is_kept_before_anything_dearer() {
    // Ann has room for one of them.
    let hoard = party(
        r#"creatures: [(name: "Ann", items: [(item: "rope", bulk: 2)])],
        places: [(name: "Hoard", items: [(item: "greatsword", price: "90 gp"), (item: "maul", keep: true)])]"#,
    );
    assert_eq!(moves(&taken(&hoard)[0]), ["Maul → Ann"]);
}

#[test]
fn a_payment_says_what_it_drew_from_money_that_is_kept_elsewhere() {
    let mut ui = Ui::of(
        r#"version: 3, creatures: [(name: "Ann", items: [(item: "gp", qty: 3)])],
        places: [(name: "Inn", away: true, items: [(item: "gp", qty: 50, owner: "Ann")])]"#,
    );
    assert_lacks(ui.resize(140, 30).keys("$ p 1 Enter").screen(), "came from");
    ui.keys("$ p 9 Enter").shows("7 gp of it came from Inn, which is not with the party");
}
