//! The menu of actions, the palette, the footer and the help.

use packmule::tui::Keymap;

use crate::support::players::as_players_see;
use crate::support::{ByName, Ui, assert_has, assert_lacks};

const FIGHTER: &str = r#"creatures: [(name: "A", items: [
    (item: "longsword", carry: Held(1)), (item: "steel-shield", carry: Held(1)),
    (item: "javelin", qty: 3), (item: "healing-potion-minor"),
    (item: "backpack", contents: [(item: "rope")])])]"#;

#[test]
fn the_menu_lists_what_can_be_done_with_its_key_and_its_cost() {
    let mut ui = Ui::of(FIGHTER);
    let screen = ui.find("potion").keys("Enter").screen();
    let drinking = screen.lines().find(|line| line.contains("z  Drink it")).unwrap();
    assert_has(drinking, "2 actions");
    assert_lacks(&screen, "Reload");
    assert_lacks(ui.keys("Esc").find("longsword").keys("Enter").screen(), "Drink it");
    assert_has(ui.keys("x Enter").party().gear("Ground"), "longsword");
}

#[test]
fn enter_pressed_again_and_again_changes_nothing() {
    for start in ["", "Left", "8", "8 Left", "2 Down Down Down Down"] {
        let mut ui = Ui::demo();
        assert!(!ui.keys(start).keys(&"Enter ".repeat(9)).runtime.app.is_modified(), "{start}");
    }
}

#[test]
fn a_container_is_folded_from_the_menu() {
    let mut ui = Ui::of(FIGHTER);
    assert_lacks(ui.find("backpack").keys("Enter Down Enter").screen(), "Rope");
    ui.command("unfold").shows("Rope");
}

#[test]
fn a_right_click_opens_the_menu_and_a_click_chooses_or_closes() {
    let mut ui = Ui::demo();
    ui.resize(120, 32).right_click("Greataxe").click("Drop it on the ground");
    assert_eq!(ui.party().gear("Ground"), "greataxe");
    ui.right_click("5 Thistle").shows("Sell Thistle").click("Creatures");
    assert_lacks(ui.screen(), "Sell Thistle");
}

#[test]
fn the_footers_hints_can_be_clicked() {
    let mut ui = Ui::demo();
    ui.click("Space grab").click("1-9 holder").click("6 Button").click("Space drop");
    assert_has(ui.party().gear("Button"), "warhammer");
    assert!(!ui.click("u undo").runtime.app.is_modified());
}

#[test]
fn commands_are_found_under_the_words_that_people_try() {
    for (start, words, result) in [
        ("8", "hide", "Hid Platinum Pieces ×5 from the players"),
        ("8 Left", "hide", "Hid Hoard from the players"),
        ("", "hide", "Players see +1 Striking Warhammer as"),
        ("", "throw", "Dropped +1 Striking Warhammer"),
        ("", "throw away", "Removed Hadrik's"),
        ("", "sell horse", "Sell which?"),
        ("", "sell warhammer", "Sell Hadrik's"),
        ("", "give", "Holding"),
        ("", "pay", "Hadrik has 140 gp"),
        ("Left", "rename", "Edit Hadrik"),
        ("", "add pony", "Add a mount"),
        ("", "new party", "Game"),
        ("", "import", "Open a party"),
        ("", "history", "The Dragon's Cave"),
        ("", "rest", "Days"),
    ] {
        Ui::demo().keys(start).command(words).shows(result);
        Ui::demo().keys(start).keys(":").types(words).keys("Enter").shows(result);
    }
}

#[test]
fn a_word_for_hiding_never_reveals() {
    // A thing that can only be disguised, a thing in a place, and a place.
    for start in ["", "8", "8 Left"] {
        let mut ui = Ui::demo();
        let seen = as_players_see(ui.party());
        let hidden = as_players_see(ui.keys(start).command("hide").party());
        assert_ne!(hidden, seen, "{start}");
        for word in ["hide", "secret", "conceal", "disguise", "mystify", "unidentified"] {
            let mut ui = Ui::demo();
            ui.keys(start).command("hide").command(word).keys("Esc Esc");
            assert_eq!(as_players_see(ui.party()), hidden, "{start}: {word}");
        }
        assert_eq!(ui.command("reveal").party().gear("Hoard"), Ui::demo().party().gear("Hoard"));
        assert_ne!(as_players_see(ui.party()), hidden, "{start}");
    }
}

#[test]
fn the_menu_does_not_offer_to_disguise_marked_things_when_it_would_identify_one() {
    let mut ui = Ui::of(FIGHTER);
    ui.find("potion").keys("n v").find("javelin").keys("v Enter");
    assert_lacks(ui.shows("2 marked things").shows("Identify it").screen(), "Hide what it is");
}

#[test]
fn a_command_that_names_a_thing_leaves_every_other_thing_alone() {
    for words in ["delete rope", "drop the rope", "sell rope"] {
        let mut ui = Ui::of(FIGHTER);
        ui.find("longsword").keys("Enter").types(words).shows("Nothing matches");
        assert!(!ui.keys("Enter").runtime.app.is_modified(), "{words}");
    }
    for words in ["drop longsword", "drop my sword", "drop it"] {
        assert_eq!(Ui::of(FIGHTER).command(words).party().gear("Ground"), "longsword", "{words}");
    }
}

#[test]
fn every_command_of_the_panes_and_the_previews_is_found_by_its_name() {
    let page = Keymap::default().markdown();
    let starts = [
        ("Screens", ""),
        ("Gear", ""),
        ("Using things up", ""),
        ("The party", ""),
        ("Money and the books", ""),
        ("Files and the rest", ""),
        ("Plans", "8 B"),
        ("In a share-out", "D"),
        ("Planning days", "T"),
    ];
    for (heading, start) in starts {
        let section = page.split("\n## ").find(|part| part.starts_with(heading)).unwrap();
        // A second key for striking a row out is not listed again.
        let is_left_out = |row: &str| row.contains("`back`") || row.starts_with("| `x` | Strike");
        for row in section.lines().filter(|row| row.contains('`') && !is_left_out(row)) {
            let cells: Vec<&str> = row.split('|').map(str::trim).collect();
            let mut ui = Ui::demo();
            ui.keys(start).keys(":").types(cells[3].trim_matches('`'));
            let key = cells[1].split('`').nth(1).unwrap_or_default();
            assert_lacks(ui.shows(&format!(" {key}  ")).screen(), "Nothing matches");
        }
    }
}

#[test]
fn a_mount_is_sold_and_its_gear_stays() {
    let mut ui = Ui::demo();
    let before = ui.ron();
    ui.command("sell horse").types("thistle").keys("Enter").types("4").keys("Enter");
    assert!(ui.party().holder_named("Thistle").is_none());
    assert_has(ui.party().gear("Ground"), "saddlebags[");
    assert_eq!(ui.entries().last().unwrap(), "sold: The party sold Thistle for 4 gp");
    assert_eq!(ui.shows("Fund 38 gp 5 sp").keys("Ctrl-z").ron(), before);
}

#[test]
fn ctrl_z_undoes_in_the_search() {
    let mut ui = Ui::of(FIGHTER);
    ui.types("adventurer's pack").keys("Enter").shows("Added Adventurer's Pack to A");
    assert!(!ui.keys("Ctrl-z").runtime.app.is_modified());
    ui.types("adventurer's pack").keys("Enter").shows("Added Adventurer's Pack to A");
}

#[test]
fn the_cursor_follows_what_is_readied() {
    let mut ui = Ui::of(FIGHTER);
    ui.find("javelin").keys("r x");
    assert_eq!(ui.party().gear("Ground"), "javelin");
    assert_has(ui.party().gear("A"), "longsword");
}

#[test]
fn an_action_cost_is_shortened_or_left_out_before_what_happened() {
    let mut ui = Ui::of(FIGHTER);
    ui.find("javelin").keys("r").shows("A swaps Longsword for Javelin · 1 action (swap)");
    assert_lacks(ui.resize(44, 24).shows("for Javelin · 1 action").screen(), "(swap)");
    assert_lacks(ui.resize(34, 24).shows("A swaps Longsword for Javelin").screen(), "action");
}

#[test]
fn the_last_change_stays_under_menus_and_forms() {
    for keys in ["Down", "a", "a m", "Enter", "s", "?", "$ p"] {
        Ui::of(FIGHTER).keys("d").keys(keys).shows("Last change: Removed A's Longsword");
    }
}

#[test]
fn the_question_on_quitting_lists_what_is_unsaved() {
    let mut ui = Ui::of(FIGHTER);
    let screen = ui.keys("d x + u q").screen();
    assert_has(&screen, "· Removed A's Longsword");
    assert_has(&screen, "· Dropped Steel Shield");
    assert_lacks(&screen, "3 → 4");
    ui.keys("Esc").keys(&"+ ".repeat(9)).keys("q").shows("and 3 earlier changes");
}

#[test]
fn help_opens_short_and_finds_what_the_screen_means() {
    let mut ui = Ui::demo();
    ui.keys("?").shows("8 Bulk and 3 light things").shows("Quit");
    for (word, answer) in [
        ("light", "whole tens"),
        ("mouse", "right-click"),
        ("encumbered", "clumsy 1"),
        ("disguise", "Is unidentified"),
    ] {
        ui.keys("Ctrl-u").types(word).shows(answer);
    }
}
