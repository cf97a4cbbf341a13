//! Every holder side by side: getting around, dragging by key and by mouse, and plans.

use insta::assert_snapshot;

use crate::support::{ByName, Ui, assert_has, assert_lacks};

fn overview() -> Ui {
    let mut ui = Ui::demo();
    ui.resize(120, 32).keys("o");
    ui
}

/// Thirty members, `Hero A` and so on, of whom the first has a rope.
fn crowd() -> Ui {
    let member = |letter| format!(r#"(name: "Hero {letter}"),"#);
    let others: String = ('B'..='Y').chain('Б'..='Д').map(member).collect();
    Ui::of(&format!(
        r#"creatures: [(name: "Hero A", items: [(item: "rope")]), {others} (name: "Zanzibar")]"#
    ))
}

#[test]
fn the_sample_party_in_the_middle_of_a_drag() {
    assert_snapshot!(overview().find("greataxe").keys("Space 5 Down").screen());
}

#[test]
fn a_plan_in_the_columns() {
    assert_snapshot!(overview().keys("B").screen());
}

#[test]
fn space_right_space_gives_a_thing_to_the_neighbour_as_the_loadout_would() {
    let mut ui = overview();
    let mut loadout = Ui::demo();
    ui.find("greataxe").keys("Space Right").shows("10+5L → 8+5L / 9").shows("2+4L → 4+4L / 5");
    ui.shows("would encumber").keys("Space").shows("Moved Greataxe from Hadrik to Maren");
    assert_eq!(ui.ron(), loadout.find("greataxe").keys("Space 2 Space").ron());
}

#[test]
fn down_goes_into_containers_and_on_to_the_band_below() {
    let mut ui = overview();
    ui.find("greataxe").keys("Space Right Down").shows("to Maren's Spacious Pouch");
    ui.keys("Down").shows("to Maren's Backpack").keys("Down").shows("to Button");
    ui.keys("Left Down Space");
    assert_has(ui.party().gear("Thistle"), "spear×2 greataxe]");
}

#[test]
fn the_arrows_reach_every_column_its_rows_and_its_head() {
    let mut ui = overview();
    ui.keys("Down Right Space").shows("Holding Explorer's Clothing").keys("Esc");
    ui.keys("Right Right Right Space").shows("Holding Saddlebags").keys("Esc");
    ui.keys("Up Up Up").keys("e").shows("Edit Hadrik").keys("Esc");
    ui.keys("Right Right Right Space Left").shows("Wick rides Oswin");
}

#[test]
fn every_command_does_there_what_it_does_in_the_loadout() {
    let edits = [
        "B Enter",
        "2 Down x X u u",
        "5 Down Down + - z",
        "3 / r o p e Enter Esc",
        "4 / t o r c h Ctrl-b Enter Esc",
        "1 v v s Enter",
        "8 c Enter D Enter",
        "1 $ p 5 Enter",
        "T 3 Enter",
        "a h Enter Enter A",
    ];
    let mut ui = overview();
    let mut loadout = Ui::demo();
    for keys in edits {
        let before = ui.ron();
        assert_eq!(ui.keys(keys).ron(), loadout.keys(keys).ron(), "{keys}");
        assert_eq!(ui.ron() == before, keys.ends_with("u u"), "{keys}");
        ui.shows("Tiny Rapier");
    }
}

#[test]
fn a_plans_moves_show_in_both_columns_and_can_be_struck_out_there() {
    let mut ui = overview();
    ui.keys("B").shows("- Cookware → Thistle").shows("+ Cookware in Saddlebags").keys("d");
    assert_lacks(ui.screen(), "+ Cookware");
    ui.keys("u E").shows("Hadrik's Backpack → Thistle's Saddlebags").keys("o Enter");
    assert_has(ui.party().gear("Thistle"), "cookware");
}

#[test]
fn the_mouse_drags_a_thing_to_a_holder_or_into_a_container() {
    let mut ui = overview();
    ui.pull("Greataxe", &["Studded", "Button"]).shows("Moving Greataxe from Hadrik to Button");
    assert_eq!(ui.release("Button ").party().gear("Button"), "tack greataxe");
    ui.pull("Halberd", &["Oil (1 pint)"]).shows("Chest · 2 → 18 / 8").shows("Refused");
    ui.release("Oil (1 pint)").keys("# 2 Enter Space");
    assert_has(ui.party().gear("Cart"), "halberd×2]");

    ui.keys("E 1").pull("Crossbow", &["Maren"]).release("Maren");
    assert_has(ui.party().gear("Maren"), "crossbow");
}

#[test]
fn a_click_moves_nothing_and_nor_does_letting_go_over_nothing_or_the_thing_itself() {
    let mut ui = overview();
    ui.click("Cookware").release("Cookware");
    ui.pull("Cookware", &["Maren"]).release("Lantern Company");
    ui.pull("Cookware", &["Maren", "Cookware"]).release("Cookware").shows("Space grab");
    assert!(!ui.runtime.app.is_modified());
}

#[test]
fn a_holder_past_the_ninth_is_reached_by_name_and_scrolls_into_view() {
    for screen in ["E", "o"] {
        let mut ui = crowd();
        assert_lacks(ui.keys(screen).screen(), "▶Zanzibar");
        ui.keys("Space").shows("/ by name").keys("/").types("zan").keys("Enter");
        ui.shows("▶Zanzibar").shows("Moving Rope from Hero A to Zanzibar").keys("Space");
        assert_eq!(ui.party().gear("Zanzibar"), "rope");
        ui.keys("@").types("zanz").keys("Enter").shows("▶Zanzibar");
    }
}

#[test]
fn those_out_of_view_are_named_under_the_columns_and_a_click_goes_there() {
    let mut ui = Ui::demo();
    assert_lacks(ui.keys("o").screen(), "Platinum");
    ui.click("8 Hoard").shows("Platinum").shows("↑ 1 Hadrik");
}

#[test]
fn the_tabs_name_the_keys_that_work_and_can_be_clicked() {
    let mut ui = Ui::demo();
    ui.shows("E Loadout  o Overview  L Ledger  W Wealth").keys("W L").shows("15 of 15");
    ui.shows("F3 Overview").keys("F3").shows("Tiny Rapier").keys("o").shows("Creatures");
    ui.click("Wealth").shows("Worth by night").click("Overview").shows("Tiny Rapier");
}
