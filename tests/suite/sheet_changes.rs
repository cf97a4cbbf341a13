//! What to change on a sheet: the command, the page, the screen and the party file.

use packmule::catalog::Catalog;
use packmule::model::{Audience, Game, PATHBUILDER_NAMES, Versions, merge};
use packmule::report::Format;
use packmule::store::{parse, to_ron};
use packmule::tui::Effect;
use serde_json::json;

use crate::support::clock::now;
use crate::support::sheets::{PlayerSheet, list_of, send, syncing};
use crate::support::{ByName, Home, Ui, assert_has, assert_lacks, opened, party, report};

/// Ansa's sheet had a longsword, a rope, 20 arrows and 20 gp. Bo's is in step, and Cy has none.
const BEHIND: &str = r#"version: 3, creatures: [
    (name: "Ansa", items: [(item: "longsword", attached: [(item: "weapon-potency-1")]),
        (item: "arrows", qty: 13), (item: "gp", qty: 60), (item: "spyglass", belongs: Party),
        (item: "acid-flask-lesser", temporary: true)]),
    (name: "Bo", items: [(item: "rope")]),
    (name: "Cy", items: [(item: "rope")]),
    (name: "Mule", role: Mount, items: [(item: "dagger", owner: "Ansa"), (item: "pp", owner: "Ansa")])],
    sheets: [
        (member: "Ansa", money: 2000, gear: [(id: "longsword"), (id: "rope"), (id: "arrows", qty: 20)]),
        (member: "Bo", gear: [(id: "rope")])]"#;

const LIST: &str = "\
Ansa: change this on your sheet
  Add     Dagger
  Remove  Rope
  Change  Arrows: 20 → 13
  Change  Longsword → +1 Longsword
  Coins   +50 gp, making 70 gp (1 pp, 60 gp)
";

fn home() -> Home {
    Home::with("p.ron", &format!("Party({BEHIND})"))
}

#[test]
fn the_command_lists_what_is_to_be_done_and_nothing_else() {
    let home = home();
    assert_eq!(home.run(&["changes", "p.ron"]), (0, LIST.into(), String::new()));
    assert_eq!(home.run(&["changes", "p.ron", "--who", "bo"]), (0, String::new(), String::new()));
    assert_eq!(
        home.json("changes p.ron"),
        json!({"members": [{"name": "Ansa", "money": 5000,
            "add": [{"item": "dagger", "title": "Dagger", "qty": 1},
                {"item": "longsword", "title": "+1 Longsword", "qty": 1}],
            "remove": [{"item": "rope", "title": "Rope", "qty": 1},
                {"item": "arrows", "title": "Arrows", "qty": 7},
                {"item": "longsword", "title": "Longsword", "qty": 1}]}]})
    );
    for (name, reason) in [("Mule", "Mule is not a member"), ("Anza", "Ansa")] {
        let (code, _, errors) = home.run(&["changes", "p.ron", "--who", name]);
        assert_eq!(code, 2);
        assert_has(errors, reason);
    }
}

#[test]
fn writing_ticks_off_those_who_are_named_and_starts_a_memory() {
    let home = home();
    assert_eq!(home.run(&["changes", "p.ron", "--who", "Cy", "--write"]).0, 0);
    assert_has(home.read("p.ron"), r#"(member: "Cy", gear: [(id: "rope")]),"#);
    assert_eq!(home.run(&["changes", "p.ron", "--write"]).1, LIST);
    assert_eq!(home.json("changes p.ron"), json!({"members": []}));
}

#[test]
fn things_are_called_what_the_players_tool_calls_them() {
    let mut campaign = opened(party(""));
    let sheet = PlayerSheet::new("Ansa", 0, "Repair Kit, Bag of Holding (Type II), Lucky Pebble");
    send(&mut campaign, &sheet.as_pathbuilder(), &syncing(false));
    let text = to_ron(campaign.party())
        .replacen(r#"(item: "repair-toolkit")"#, r#"(item: "repair-toolkit", qty: 2)"#, 1)
        .replacen(
            r#"(item: "spacious-pouch-type-ii")"#,
            r#"(item: "hide-armor", name: "Old Bristles")"#,
            1,
        )
        .replacen(r#"(item: "lucky-pebble")"#, r#"(item: "dagger", material: ("silver", Low))"#, 1);
    assert_eq!(
        list_of(&parse(&text, "edited").unwrap(), "Ansa"),
        "Add Old Bristles (Hide); Add Silver Dagger (Low-Grade); Remove Bag of Holding (Type II); \
         Remove Lucky Pebble; Change Repair Kit: 1 → 2"
    );

    let catalog = Catalog::new(Game::Pathfinder);
    for (id, name) in PATHBUILDER_NAMES {
        assert_eq!(&*catalog.by_spelling(name).unwrap().id, id);
    }
}

#[test]
fn an_item_that_turns_out_to_be_the_catalogs_is_no_change() {
    let mut ui = Ui::empty(Game::Pathfinder);
    let sheet = PlayerSheet::new("Ansa", 0, "Stabber").as_pathbuilder();
    ui.paste(&sheet).keys("Enter").shows("Not in the catalog: Stabber");
    ui.keys("Up Up").types("dagger").keys("Enter");
    assert_eq!(list_of(ui.party(), "Ansa"), "");
    ui.paste(&sheet).shows("Synced Ansa: nothing to take").keys("Enter");
    assert_eq!(ui.party().gear("Ansa"), "dagger");
}

#[test]
fn the_page_has_the_list_and_users_text_stays_text() {
    let named = BEHIND.replace(r#"(item: "dagger","#, r#"(item: "dagger", name: "<b>`Fang","#);
    let page = report(&party(&named), Audience::Players, Format::Html);
    assert_eq!(page.matches("Change this on your sheet").count(), 1);
    assert_has(&page, "<li><b>Add</b><bdi>&lt;b&gt;`Fang (Dagger)</bdi></li>");

    let mut ui = Ui::of(&named);
    let [Effect::CopyThroughTerminal(text)] = &ui.keys("J y").effects[..] else { panic!() };
    assert_has(text, "<b>'Fang");
}

#[test]
fn the_row_shows_when_there_is_something_to_change_and_two_keys_copy_it() {
    let mut ui = Ui::of(BEHIND);
    ui.shows("Ansa ✎5").shows("J sheets");
    assert_lacks(ui.screen(), "Bo ✎");
    // The screen opens at someone who has a list.
    ui.keys("2 J y");
    assert_eq!(ui.effects, [Effect::CopyThroughTerminal(format!("```\n{LIST}```"))]);
    insta::assert_snapshot!(ui.screen());
    ui.keys("Space").shows("There is nothing to change").keys("Esc");
    assert_lacks(ui.screen(), "✎");
    ui.keys("u").shows("Ansa ✎5");
    ui.keys("J").click("Cy").shows("has not seen this sheet").keys("A Esc");
    assert_lacks(ui.screen(), "✎");
    assert!(ui.party().who("Cy").sheet.is_none());
}

#[test]
fn a_table_with_no_sheets_meets_none_of_this() {
    let mut ui = Ui::demo();
    assert_lacks(ui.resize(200, 50).screen().to_lowercase(), "sheets");
    assert_lacks(ui.ron(), "sheets");
}

#[test]
fn a_hand_edit_cannot_make_the_memory_stop_the_file_from_opening() {
    let text = to_ron(&party(BEHIND));
    assert_eq!(text.lines().filter(|line| line.contains("member:")).count(), 2);
    let renamed = parse(&text.replace(r#"(name: "Bo","#, r#"(name: "Bodil","#), "edited").unwrap();
    assert_eq!(renamed.who("Bodil").sheet.as_ref().unwrap().name, "Bo");

    let stale = r#"creatures: [(name: "A")], sheets: [(member: "Gone"), (member: "A", gear: [(id: "no-such")])]"#;
    assert_eq!(list_of(&party(stale), "A"), "Remove no-such");
}

#[test]
fn two_writers_cannot_both_take_one_sheets_purchases() {
    let mut campaign = opened(party(""));
    send(&mut campaign, &PlayerSheet::new("Ansa", 500, "").as_pathbuilder(), &syncing(false));
    let base = campaign.party().clone();
    let [mine, theirs] = [(); 2].map(|()| {
        let mut writer = opened(base.clone());
        send(&mut writer, &PlayerSheet::new("Ansa", 450, "Rope").as_pathbuilder(), &syncing(false));
        writer.party().clone()
    });
    let refusal = merge(Versions { base: &base, mine: &mine, theirs: &theirs }, now()).unwrap_err();
    assert_has(refusal, "both have changed Ansa");
    let merged = merge(Versions { base: &base, mine: &base, theirs: &theirs }, now()).unwrap();
    assert_eq!(merged.who("Ansa").sheet, theirs.who("Ansa").sheet);
}

#[test]
fn a_folder_gives_its_sheets_and_nothing_else() {
    let home = Home::new();
    let send =
        |flags: &[&str]| home.run(&[&["import", "in", "--into", "in/p.ron"], flags].concat());
    home.write("in/notes.md", "- spyglass");
    assert_has(send(&[]).2, "the folder has no character sheets");

    home.write("in/ansa.JSON", &PlayerSheet::new("Ansa", 500, "").as_pathbuilder());
    home.write("in/bo.txt", &PlayerSheet::new("Bo", 0, "Rope").as_foundry());
    home.write("in/loot.txt", "- spyglass");
    home.write("in/report.json", r#"{"holders": []}"#);
    let (code, out, _) = send(&[]);
    assert_eq!(code, 0);
    assert_has(&out, "report.json");
    assert_lacks(home.read("in/p.ron"), "spyglass");

    home.write("in/ansa.JSON", &PlayerSheet::new("Ansa", 450, "Rope").as_pathbuilder());
    assert_has(send(&["--dry-run"]).1, "--sync takes what the player has done");
    assert_has(send(&["--sync", "--dry-run"]).1, "What Ansa did");
    assert_has(send(&["--sync"]).1, "Synced Ansa: 1 change taken");
    assert_eq!(send(&["--sync", "--add-gear"]).0, 2);

    let before = home.read("in/p.ron");
    for damaged in [r#"{"build": {"#, "", "<html>"] {
        home.write("in/cut.json", damaged);
        assert_has(send(&["--sync"]).2, "cut.json: this is not valid JSON");
        assert_eq!(home.read("in/p.ron"), before);
    }
}
