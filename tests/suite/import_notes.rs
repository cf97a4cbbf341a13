//! Campaign notes, read by their structure, and the account of every line.

use crossterm::event::Event;
use packmule::import::RowResult;

use crate::support::loot::{Account, alone, into};
use crate::support::{ByName, Home, Ui, assert_has, assert_lacks, data, party, read};

#[test]
fn notes_with_every_kind_of_block_come_in_whole() {
    let imported = alone(&read(data("import/notes.md")));
    assert_eq!(
        imported.gear(),
        "Loot: gp×768 sp×40 rapier javelin×4 jade-idol; \
         Tamsin: dagger×2 backpack[rope torch×3]"
    );
    let things = 200 + 4 * 10 + 25_000 + 2 * 20 + 10 + 50 + 3;
    assert_eq!(imported.worth(), 76_800 + 400 + things);
    for line in [
        "Coming in: 772 gp in money and things worth 253 gp 4 sp 3 cp, 1,025 gp 4 sp 3 cp in all.",
        "+1 Warhammer? Someone else has it",
        "\"Longsword\": it is struck out",
        "\"We paid the ferryman 5 gp.\": it is paid, offered or not there",
        "\"Spyglass\": it is under \"Sold\"",
    ] {
        assert_has(imported.told(), line);
    }
}

#[test]
fn every_line_with_words_in_it_has_a_row_that_says_what_became_of_it() {
    let text = read(data("import/notes.md"));
    let rows = alone(&text).summary.rows;
    let worded = text.lines().zip(1..).filter(|(line, _)| line.contains(char::is_alphanumeric));
    let numbers: Vec<u64> = rows.iter().map(|row| row.number).collect();
    assert_eq!(numbers, worded.map(|(_, number)| number).collect::<Vec<u64>>());
    for row in rows {
        assert!(
            !matches!(row.result, RowResult::PassedOver)
                || row.passed_over.len() + row.doubts.len() > 0,
            "{}",
            row.text
        );
    }
}

#[test]
fn a_heading_or_a_parent_names_a_holder_or_a_container() {
    let ours = party(
        r#"creatures: [(name: "Tamsin Reed"), (name: "Clover", role: Mount)],
           vehicles: [(name: "Cart", items: [(item: "chest")])]"#,
    );
    for (text, gear) in [
        ("# Tamsin\n- rope", "Tamsin Reed: rope; Cart: chest"),
        ("**Clover**\n- rope", "Clover: rope; Cart: chest"),
        ("## On the cart\n### Chest\n- 5 gp\n## Weapons\n- club", "Cart: chest[gp×5]; Loot: club"),
        (
            "- Tamsin's backpack\n  - rope\n- club",
            "Tamsin Reed: backpack[rope]; Cart: chest; Loot: club",
        ),
        ("- Sack\n  - Pouch\n    - 5 gp\n  - club", "Cart: chest; Loot: sack[pouch[gp×5] club]"),
        ("- rope (carried by Clover)", "Clover: rope; Cart: chest"),
    ] {
        assert_eq!(into(&ours, text).gear(), gear, "{text}");
    }
}

#[test]
fn a_title_or_a_kind_of_loot_is_not_a_holder() {
    for heading in ["# Ashenvale", "## Magic Items", "## Night 12", "Goblin cave:", "**Weapons**"] {
        assert_eq!(alone(&format!("{heading}\n- rope")).gear(), "Loot: rope", "{heading}");
    }
}

#[test]
fn what_stands_under_a_thing_describes_it() {
    let imported = alone("- Jade Idol\n  - Price: 250 gp\n  - Bulk: 3\n  - stolen from a shrine");
    let idol = imported.party().stack("Loot", "jade-idol");
    assert_eq!((imported.worth(), &*idol.note), (25_000, "stolen from a shrine"));
    assert_eq!((&*imported.gear(), &*imported.party().load("Loot")), ("Loot: jade-idol", "3"));
}

#[test]
fn a_quotation_after_a_list_is_not_part_of_its_last_thing() {
    let imported = alone("- rope\n\n> [!note] Owed\n> Wrin owes us 30 gp\n\nclub");
    assert_eq!(imported.gear(), "Loot: rope club");
    assert_eq!(imported.party().stack("Loot", "rope").note, "");
    assert_has(imported.told(), "line 4");
}

#[test]
fn tables_with_no_empty_line_between_them_keep_their_own_headers() {
    let text = "| Coin | Qty |\n|---|---|\n| gp | 9 |\n| Price | Item |\n|---|---|\n| 5 | Idol |";
    assert_eq!((&*alone(text).gear(), alone(text).worth()), ("Loot: gp×9 idol", 1400));
}

#[test]
fn line_ends_and_a_fence_make_no_difference() {
    let text = read(data("import/notes.md"));
    for variant in [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("```markdown\n{text}```\n").replace('\n', "\r"),
    ] {
        assert_eq!(alone(&variant).gear(), alone(&text).gear());
    }
    let mut ui = Ui::of(r#"creatures: [(name: "A")]"#);
    ui.send(Event::Paste("```\r2 daggers\r5 gp\r```\r".into())).keys("Enter");
    assert_eq!(ui.party().gear("Loot"), "dagger×2 gp×5");
}

#[test]
fn a_dry_run_saves_nothing_and_prints_what_the_ui_shows() {
    let text = "2 daggers\n~~a rope~~\n5 pearls worth 500 gp\n40 sp";
    let home = Home::with("loot.md", text);
    let (code, out, _) = home.run(&["import", "loot.md", "--into", "p.ron", "--dry-run"]);
    assert_eq!((code, home.path("p.ron").exists()), (0, false));
    let mut ui = Ui::at(&home);
    let screen = ui.resize(120, 32).send(Event::Paste(text.into())).keys("p").screen();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(&out, "4 gp in money and things worth 500 gp 4 sp");
    out.lines().skip(1).for_each(|line| assert_has(words(&screen), &words(line)));
}

#[test]
fn a_dry_run_fails_as_the_import_would_and_shows_the_other_rows() {
    let home = Home::with("loot.txt", "rope\n1.200 gp");
    let (code, out, errors) = home.run(&["import", "loot.txt", "--into", "p.ron", "--dry-run"]);
    assert_eq!(code, 2);
    assert_has(out, "+ Rope");
    assert_has(errors, "line 2");
}

#[test]
fn a_wrong_row_is_corrected_or_left_out_before_it_is_accepted() {
    let mut ui = Ui::of(r#"creatures: [(name: "A")]"#);
    ui.send(Event::Paste("Longswort\n1.200 gp\nchalk".into()));
    ui.keys("Enter").shows("Nothing was imported");
    ui.keys("e Ctrl-u").types("1,200 gp").keys("Enter Down x").shows("left out by hand");
    ui.keys("n e Ctrl-u").types("2 longswords").keys("Enter").shows("1,202 gp in all");
    assert_eq!(ui.keys("Enter").party().gear("Loot"), "longsword×2 gp×1200");
    assert_lacks(ui.keys("u").gear_ron(), "Loot");
}

#[test]
fn a_heading_is_corrected_to_name_a_member() {
    let mut ui = Ui::of(r#"creatures: [(name: "A")]"#);
    ui.send(Event::Paste("Tamsin:\n- rope".into())).shows("for Tamsin, a new place");
    ui.keys("e").types("m").keys("Enter").shows("for Tamsin, a new member").keys("Enter");
    assert!(ui.party().who("Tamsin").is_member());
    assert_eq!(ui.party().gear("Tamsin"), "rope");
}
