//! A backup from the start of each night, and going back to one.

use packmule::report::comparison;
use packmule::store::{Occasion, PartyFile, to_ron};
use packmule::tui::Start;

use crate::support::clock::minutes_pass;
use crate::support::{ByName, Home, Ui, assert_has, assert_lacks, party, solo};

const WEEK: i64 = 7 * 24 * 60;

/// A has 1 gp, and on each night gets 1 gp twice, with a save after each.
fn after_nights(nights: u32) -> Home {
    let home = Home::with("p.ron", &to_ron(&solo("", r#"(item: "gp")"#)));
    for _ in 0..nights {
        Ui::at(&home).keys("$ r 1 Enter Ctrl-s $ r 1 Enter Ctrl-s");
        minutes_pass(WEEK);
    }
    home
}

/// The newest first, each with A's gear.
fn backups(home: &Home) -> Vec<(Occasion, String)> {
    let file = PartyFile::new(&home.path("p.ron"), home.environment().state.as_ref());
    file.backups()
        .iter()
        .map(|backup| (backup.occasion, backup.read().unwrap().gear("A")))
        .collect()
}

fn start(night: u32, gear: &str) -> (Occasion, String) {
    (Occasion::Start(packmule::model::Night(night)), gear.into())
}

#[test]
fn the_start_of_each_of_the_last_twenty_nights_is_kept_and_the_last_save() {
    let starts = (4..=23).rev().map(|night| start(night, &format!("gp×{}", 2 * night - 1)));
    let kept: Vec<_> = [(Occasion::LastSave, "gp×47".into())].into_iter().chain(starts).collect();
    assert_eq!(backups(&after_nights(23)), kept);
}

#[test]
fn a_night_with_no_entry_has_its_backup_too() {
    let home = Home::with("p.ron", &to_ron(&solo("", r#"(item: "dagger")"#)));
    for _ in 0..4 {
        Ui::at(&home).keys("r Ctrl-s w Ctrl-s");
        minutes_pass(WEEK);
    }
    assert_eq!(backups(&home).len(), 4 + 1);
}

#[test]
fn the_command_lists_previews_and_restores_and_that_can_be_taken_back() {
    let home = after_nights(2);
    let at_the_end = home.read("p.ron");
    let list = home.run(&["restore", "p.ron"]).1;
    let rows: Vec<&str> = list.lines().take(3).map(|row| &row[22..]).collect();
    assert_eq!(rows, ["The last save", "The start of night 2", "The start of night 1"]);

    let preview = home.run(&["restore", "p.ron", "2"]).1;
    for part in
        ["worth 3 gp then, and is worth 5 gp now", "loses 2 entries of night 2", "A loses 2 gp."]
    {
        assert_has(&preview, part);
    }
    for wrong in ["0", "4"] {
        assert_eq!(home.run(&["restore", "p.ron", wrong, "--write"]).0, 2);
    }
    assert_eq!(home.read("p.ron"), at_the_end);

    assert_eq!(home.run(&["restore", "p.ron", "2", "--write"]).0, 0);
    assert_eq!(Ui::at(&home).party().gear("A"), "gp×3");
    assert_eq!(home.run(&["restore", "p.ron", "4", "--write"]).0, 0);
    assert_eq!(home.read("p.ron"), to_ron(&solo("", r#"(item: "gp")"#)));
    assert_eq!(backups(&home)[2], (Occasion::SetAside, "gp×5".into()));
    assert_has(home.run(&["restore", "p.ron", "3", "--write"]).1, "gets back 5 entries");
    assert_eq!(home.read("p.ron"), at_the_end);
}

#[test]
fn the_screen_previews_and_restores_as_one_undo_step() {
    let home = after_nights(2);
    let mut ui = Ui::at(&home);
    ui.keys("Ctrl-u").shows("The start of night 1").shows("2026-03-14 19:00");
    ui.keys("Down Down Enter").shows("A loses 4 gp").keys("b Down Enter").shows("A loses 2 gp");
    assert_eq!(ui.keys("r").shows("as of the start of night 2").party().gear("A"), "gp×3");
    assert_eq!(ui.keys("u").party().gear("A"), "gp×5");
    assert_eq!(ui.keys("U Ctrl-s").entries().len(), 2);
    assert!(backups(&home).contains(&(Occasion::SetAside, "gp×5".into())));
}

#[test]
fn a_preview_names_what_each_holder_gets_back_and_loses() {
    let now = party(
        r#"creatures: [(name: "A", items: [(item: "sp", qty: 15), (item: "torch")])], places: [(name: "Camp", items: [(item: "rope")])]"#,
    );
    let then = party(
        r#"creatures: [(name: "A", items: [(item: "sack", contents: [(item: "torch", qty: 3)])]), (name: "B")]"#,
    );
    let lines = [
        "The gear was worth 4 cp then, and is worth 2 gp 1 cp now.",
        "A gets back Sack and Torch ×2; loses 1 gp 5 sp.",
        "B comes back.",
        "Camp goes, with Rope.",
    ];
    assert_eq!(comparison(Some(&now), &then), lines);
    assert_eq!(comparison(Some(&now), &now)[1], "Everyone has the same things as now.");
}

#[test]
fn a_file_that_no_longer_opens_says_that_it_has_backups() {
    for broken in [Some(""), Some("Party(creatures: ["), None] {
        let home = after_nights(1);
        let whole = home.read("p.ron");
        match broken {
            Some(text) => home.write("p.ron", text),
            None => std::fs::remove_file(home.path("p.ron")).unwrap(),
        }
        for command in [&["report", "p.ron"][..], &["share", "p.ron", "--write"]] {
            let (code, _, errors) = home.run(command);
            assert_has(errors, "it has 2 backups: see `packmule restore p.ron`");
            assert_eq!(code, 2);
        }
        match broken {
            Some(_) => assert_has(home.run(&["p.ron"]).2, "it has 2 backups"),
            None => _ = Ui::start(Start::Last, home.environment()).shows("has 2 backups"),
        }
        assert_eq!(home.run(&["restore", "p.ron", "1", "--write"]).0, 0);
        assert_eq!(home.read("p.ron"), whole);
    }
    assert_lacks(Home::with("p.ron", "Party(").run(&["report", "p.ron"]).2, "backup");
}

#[test]
fn a_new_party_in_a_lost_ones_place_does_not_push_out_its_last_save() {
    let home = after_nights(1);
    std::fs::remove_file(home.path("p.ron")).unwrap();
    Ui::at(&home).keys("a m A Enter Ctrl-s / g p Enter Ctrl-s");
    assert!(backups(&home).contains(&(Occasion::SetAside, "gp×3".into())));
}

#[test]
fn a_file_that_is_lost_while_open_is_backed_up_though_it_was_never_saved() {
    let home = after_nights(0);
    let mut ui = Ui::at(&home);
    home.write("p.ron", "");
    ui.keys("q d");
    assert_eq!(backups(&home), [(Occasion::SetAside, "gp".into())]);
}

#[test]
fn a_backup_that_cannot_be_kept_is_a_warning_and_the_party_is_saved() {
    let home = after_nights(0);
    home.write("state/packmule/backups", "in the way");
    home.write("loot.txt", "5 gp");
    let (code, _, errors) = home.run(&["import", "loot.txt", "--into", "p.ron"]);
    assert_has(errors, "warning: no backup could be kept");
    assert_eq!((code, Ui::at(&home).party().gear("Loot")), (0, "gp×5".into()));
}
