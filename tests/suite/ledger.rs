//! The ledger: which edits write what, its nights, its screen, and `packmule ledger`.

use packmule::store::parse;
use packmule::tui::Effect;
use serde_json::json;

use crate::support::{
    ByName, Home, Ui, assert_has, assert_lacks, clock, data, in_project, read, without_ids,
};

const COMPANY: &str = r#"creatures: [
        (name: "Ann", level: 1, strength: 4, items: [(item: "full-plate"), (item: "gp", qty: 10),
            (item: "arrows", qty: 30), (item: "dagger")]),
        (name: "Bo", level: 1, items: [(item: "gp", qty: 50)]), (name: "Horse", role: Mount, size: Large)],
    places: [(name: "Hoard", items: [(item: "greatsword"), (item: "rope")])]"#;

fn sample() -> Home {
    Home::with("p.ron", &read(in_project("assets/sample.ron")))
}

#[test]
fn each_way_of_changing_what_is_owned_writes_its_kind() {
    for (keys, entry) in [
        ("s Enter", "sold: Ann sold Full Plate for 15 gp"),
        ("s 6 0 % Tab h i Enter", "sold: Ann sold Full Plate for 18 gp (hi)"),
        ("/ r o p e Ctrl-b Enter", "bought: Ann bought Rope for 5 sp"),
        ("/ r o p e Enter", "found: Ann found Rope, worth 5 sp"),
        ("4 / 5 Space g p Enter", "found: The party found 5 gp in Hoard"),
        ("4 d", "left: The party left Greatsword in Hoard, worth 2 gp"),
        ("4 A", "left: The party left Greatsword and Rope in Hoard, worth 2 gp 5 sp"),
        ("d", "lost: Ann lost Full Plate, worth 30 gp"),
        ("End Space 2 Space", "gave: Ann gave Dagger to Bo"),
        ("4 Space 2 Space", "claimed: Bo claimed Greatsword, at 1 gp"),
        ("$ p 3 Enter", "paid: Ann paid 3 gp"),
        ("$ e 3 Enter", "paid: Ann and Bo paid 6 gp in all"),
        ("3 $ r 7 Enter", "received: The fund received 7 gp"),
        ("$ g 4 Enter", "gave: Ann gave 4 gp to the party"),
        ("$ b 9 Enter", "lent: Ann borrowed 9 gp from Bo"),
        ("Down Down - - -", "used: Ann used Arrows ×3"),
        ("Left e Tab Tab Tab Tab 2 Enter", "levelled: The party reached level 2"),
    ] {
        let mut ui = Ui::of(COMPANY);
        assert_eq!(ui.keys(keys).entries(), [entry], "{keys}");
        assert_eq!(ui.keys("Esc u u u").entries(), [""; 0], "{keys}");
    }
}

#[test]
fn drawing_stowing_lending_and_plans_write_nothing() {
    for keys in ["End r", "w", "Space 3 Space", "End x", "4 Space 2 Tab Space", "4 B Enter", "p"] {
        let mut ui = Ui::of(COMPANY);
        assert!(ui.keys(keys).runtime.app.is_modified(), "{keys}");
        assert_eq!(ui.entries(), [""; 0], "{keys}");
    }
}

#[test]
fn six_hours_without_an_entry_start_a_night() {
    let mut ui = Ui::of(COMPANY);
    for minutes in [359, 359, 360, 1, 100_000] {
        clock::minutes_pass(minutes);
        ui.keys("$ p 1 Enter");
    }
    let nights: Vec<u32> = ui.party().ledger.entries().map(|entry| entry.night.0).collect();
    assert_eq!(nights, [1, 1, 1, 2, 2, 3]);
}

#[test]
fn entries_and_debts_follow_a_new_name_and_outlive_a_member() {
    let mut ui = Ui::of(COMPANY);
    ui.keys("$ b 9 Enter 2 Left e").types("Bodil").keys("Enter");
    assert_eq!(ui.entries(), ["lent: Ann borrowed 9 gp from Bodil"]);
    ui.keys("d o D O").shows("Ann owes Bodil 9 gp").keys("Esc L").types("bodil");
    ui.shows("Bodil's purse").shows("Bodil lost 41 gp").shows("3 of 3");
}

#[test]
fn typing_filters_by_person_thing_kind_and_note() {
    for (typed, count, shown) in [
        ("wick", 6, "Wick's purse"),
        ("wi", 6, "Wick's purse"),
        ("Wick paid", 3, "lost at cards"),
        ("potion", 4, "Maren used"),
        ("bought", 2, "Tent (Pavilion)"),
        ("bribe", 1, "Wick paid 20 gp"),
        ("fund", 4, "the fund's purse"),
        ("market", 6, "Night 2"),
        ("zzz", 0, "No entry matches"),
    ] {
        Ui::demo().keys("L").types(typed).shows(&format!(" {count} of 15")).shows(shown);
    }
}

#[test]
fn an_old_entry_gets_a_note_or_a_correction_and_keeps_its_figures() {
    let mut ui = Ui::of(COMPANY);
    ui.keys("$ p 8 Enter L Enter n").types("a toll").keys("Enter Enter c").shows("-8 gp");
    ui.keys("5 Enter").shows("Ann has 5 gp");
    assert_eq!(
        ui.entries(),
        ["paid: Ann paid 8 gp (a toll)", "corrected: Corrected (paid, night 1): Ann +3 gp"]
    );
}

#[test]
fn a_night_is_named_and_its_recap_copied() {
    let mut ui = Ui::of(COMPANY);
    ui.keys("$ p 8 Tab")
        .types("a bribe")
        .keys("Enter L Ctrl-n")
        .types("The Gate")
        .keys("Enter Ctrl-y");
    let [Effect::CopyThroughTerminal(text)] = &ui.effects[..] else { panic!("{:?}", ui.effects) };
    assert_has(text, "Night 1: The Gate · 2026-03-07\n");
    assert_has(text, "- Ann paid 8 gp\n");
}

#[test]
fn a_long_recap_goes_on_from_the_message_that_the_entrys_menu_copied() {
    let mut ui = Ui::of(COMPANY);
    // 150 lines of 17 characters are more than one message of 2,000, and less than two.
    ui.keys(&"$ p 1 c p Enter ".repeat(150));
    ui.keys("L Enter y").shows("message 1 of 2").keys("Ctrl-y").shows("message 2 of 2");
}

#[test]
fn a_thing_tells_who_has_had_it() {
    let mut ui = Ui::of(COMPANY);
    ui.keys("4").loot(&["halberd"]).find("halberd").keys("Space 1 Space");
    clock::minutes_pass(600);
    ui.find("halberd").keys("Space 2 Space").find("halberd").keys("i");
    ui.shows("Night 1 · The party found Halberd in Hoard").shows("Night 1 · Ann claimed Halberd");
    ui.shows("Night 2 · Ann gave Halberd to Bo");
}

#[test]
fn the_command_prints_the_contracts_json_and_filters() {
    let home = Home::with("p.ron", &format!("Party({COMPANY})"));
    Ui::at(&home).keys("s Enter Ctrl-s");
    let sale = json!({"night": 1, "time": "2026-03-07T19:00:00Z", "kind": "sold",
        "text": "Ann sold Full Plate for 15 gp", "note": null,
        "changes": [{"who": "Ann", "belongs": "member", "worth": -1500, "money": 1500}]});
    assert_eq!(home.json("ledger p.ron --item PLATE"), json!({"entries": [sale]}));
    let loot = json!({"who": null, "belongs": "loot", "worth": 250, "money": 0});
    assert_eq!(home.json("ledger p.ron --who bo")["entries"][0]["changes"][2], loot);
    for (filter, count) in
        [("--who wick", 6), ("--who party", 4), ("--night 3", 3), ("--night 9", 0)]
    {
        let entries = sample().json(&format!("ledger p.ron {filter}"));
        assert_eq!(entries["entries"].as_array().unwrap().len(), count, "{filter}");
    }
    let (code, _, error) = home.run(&["ledger", "p.ron", "--who", "Anm"]);
    assert_eq!((code, error.contains("did you mean \"Ann\"")), (2, true), "{error}");
}

#[test]
fn a_note_stays_text_in_every_format() {
    let home = Home::with("p.ron", &format!("Party({COMPANY})"));
    Ui::at(&home).keys("$ p 1 Tab").types("=1+1 | *x*").keys("Enter Ctrl-s");
    home.write("p.ron", &home.read("p.ron").replace("*x*", "*x*\\u{1b}[2J"));
    let printed = |format| home.run(&["ledger", "p.ron", "--format", format]).1;
    assert_has(printed("csv"), ",'=1+1 | *x*");
    assert_has(printed("markdown"), r"1 \| \*x\*");
    ["text", "markdown", "json"]
        .into_iter()
        .for_each(|format| assert_lacks(printed(format), "\x1b"));
}

#[test]
fn a_hand_edit_is_made_up_for_and_reading_writes_nothing() {
    let home = sample();
    assert_lacks(home.run(&["ledger", "p.ron"]).1, "orrected");
    let edited = home.read("p.ron").replace("(item: \"gp\", qty: 62)", "(item: \"gp\", qty: 60)");
    home.write("p.ron", &edited);
    let entries = home.json("ledger p.ron --night 4");
    assert_eq!(entries["entries"][0]["kind"], "corrected");
    let change = json!([{"who": "Maren", "belongs": "member", "worth": -200, "money": -200}]);
    assert_eq!(entries["entries"][0]["changes"], change);
    assert_eq!(home.read("p.ron"), edited);
    assert!(!Ui::at(&home).runtime.app.is_modified());
}

#[test]
fn a_version_1_file_opens_its_books_and_is_kept_by_the_first_save() {
    let old = read(data("version-1.ron"));
    let home = Home::with("p.ron", &old);
    let mut ui = Ui::at(&home);
    assert_eq!(ui.keys("Ctrl-s").party().ledger.len(), 1);
    assert_eq!(home.read("p.ron.bak"), old);
    assert_has(home.read("p.ron"), "night: 1, kind: Opening");
    assert_eq!(without_ids(&ui.gear_ron()), old.replace("version: 1,", "version: 3,"));
}

#[test]
fn a_damaged_line_is_reported_with_its_place() {
    let source = read(in_project("assets/sample.ron"));
    let line = source.lines().position(|line| line.contains("lost at cards")).unwrap() + 1;
    for (good, bad, why) in [
        ("kind: Paid, amount: 3100", "kind: Piad, amount: 3100", "did you mean \"Paid\""),
        ("20:31:00Z", "25:31:00Z", "is not a time"),
        ("-3100, -3100", "-31.5, -3100", "Expected comma"),
        ("20:31:00Z\", night: 2", "20:31:00Z\", night: 1000001", "1,000,000"),
        ("-3100, -3100", "-3100", "their worth and their money"),
        ("amount: 3100", "amuont: 3100", "did you mean \"amount\""),
        ("amount: 3100", "amount: -3100", "must not be negative"),
        ("Member(\"Wick\"), -3100", "Wick, -3100", "Member, Party, Loot"),
        ("-3100)]", "-3100]", ""),
    ] {
        let mistake = parse(&source.replace(good, bad), "p.ron").unwrap_err().to_string();
        assert_has(&mistake, &format!("p.ron:{line}:"));
        assert_has(&mistake, why);
    }
}

#[test]
fn a_later_versions_ledger_asks_for_an_upgrade() {
    let source = "Party(version: 4, ledger: [(time: \"dusk\", night: 1, kind: Paid)])";
    assert_has(parse(source, "p.ron").unwrap_err().to_string(), "upgrade");
}

#[test]
fn the_night_after_the_last_that_a_file_can_hold_is_still_that_one() {
    let entry = "(time: \"2020-01-01T00:00:00Z\", night: 1000000, kind: Paid)";
    let party = parse(&format!("Party(ledger: [{entry}])"), "p.ron").unwrap();
    assert_eq!(party.ledger.night_at(jiff::Timestamp::MAX).0, 1_000_000);
}

#[test]
fn a_long_ledger_reads_as_a_short_one_does() {
    let line = |n| {
        format!("        (time: \"2026-03-07T20:14:00Z\", night: 1, kind: Paid, amount: {n}),\n")
    };
    let lines = |range: std::ops::Range<u128>| range.map(line).collect::<String>();
    let file = |middle: &str, end: &str| {
        format!(
            "Party(\n    ledger: [\n{}{middle}{}    ],\n{end})\n",
            lines(0..1000),
            lines(1000..2000)
        )
    };
    let struck_out = format!("/*\n{}*/\n", lines(5000..5100));
    for (middle, end, note) in [("", "", ""), (&struck_out, "", ""), ("", "note: \"last\"", "last")]
    {
        let party = parse(&file(middle, end), "p.ron").unwrap();
        assert!(party.ledger.entries().map(|entry| entry.amount.unwrap().0).eq(0..2000));
        assert_eq!(party.note, note);
    }
    // Two lines come before the first entry, and lines count from 1.
    for damaged in [10, 1990] {
        let source = file("", "").replace(&format!("amount: {damaged})"), "amount: -1)");
        let mistake = parse(&source, "p.ron").unwrap_err().to_string();
        assert_has(&mistake, &format!("p.ron:{}:", damaged + 3));
    }
}

#[test]
fn commands_that_write_make_entries_too() {
    let home = sample();
    home.write("loot.txt", "25 gp");
    assert_eq!(home.run(&["import", "loot.txt", "--into", "p.ron"]).0, 0);
    let party = Ui::at(&home).party().clone();
    assert_eq!((party.ledger.len(), party.purse("loot")), (16, 44_500));
}

#[test]
fn an_entry_dated_in_the_future_dates_no_other_and_holds_up_no_night() {
    let entry = r#"(time: "2036-01-01T00:00:00Z", night: 4, kind: Opening)"#;
    let mut ui = Ui::of(&format!(r#"creatures: [(name: "A")], ledger: [{entry}]"#));
    for minutes in [0, 5, 600] {
        clock::minutes_pass(minutes);
        assert_eq!(ui.keys("$ r 1 Enter").party().ledger.last().unwrap().time, clock::now());
    }
    assert_eq!(
        ui.party().ledger.entries().map(|entry| entry.night.0).collect::<Vec<_>>(),
        [4, 5, 5, 6]
    );
}
