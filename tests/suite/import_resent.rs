//! A sheet that is sent again, held against what the party has for its character.

use crossterm::event::Event;
use packmule::import::{Correction, ImportOptions, RowResult, import};
use packmule::model::Party;

use crate::support::arbitrary::one_of;
use crate::support::loot::{Account, alone, into};
use crate::support::{
    ByName, Home, Ui, assert_has, assert_lacks, data, for_seeds, party, read, source,
};

const PARTY: &str = r#"creatures: [(name: "Ana", level: 1, items: [
    (item: "longsword", note: "an heirloom"), (item: "torch", qty: 2), (item: "crowbar"),
    (item: "rope"), (item: "gp", qty: 5), (item: "spyglass", belongs: Party)])]"#;

const SHEET: &str = r#"{"build": {"name": "Ana", "level": 2, "abilities": {"str": 10},
    "equipment": [["Torch", 5], ["Rope", 1], ["Bedroll", 1]], "money": {"gp": 8},
    "weapons": [{"name": "Longsword", "qty": 1, "pot": 1}]}}"#;

/// Ana's gear, and what the command printed.
fn run(flags: &[&str]) -> (String, String) {
    let home = Home::with("p.ron", &format!("Party({PARTY})"));
    home.write("ana.json", SHEET);
    let (code, out, errors) =
        home.run(&[&["import", "ana.json", "--into", "p.ron"], flags].concat());
    assert_eq!(code, 0, "{errors}");
    let party = Ui::at(&home).party().clone();
    assert_eq!(party.who("Ana").creature().unwrap().level.unwrap().to_string(), "2");
    (party.gear("Ana"), out)
}

#[test]
fn the_partys_gear_is_kept_and_what_is_skipped_is_listed() {
    let (gear, out) = run(&[]);
    assert_eq!(gear, "longsword torch×2 crowbar rope gp×5 spyglass");
    for line in [
        "Bedroll: only on the sheet: skipped",
        "Crowbar: only in the party: kept",
        "5 gp: different: kept, and the sheet's 8 gp skipped",
        "the sheet's +1 Longsword skipped",
        "--add-gear",
    ] {
        assert_has(&out, line);
    }
    assert_lacks(&out, "Rope");
    assert_lacks(&out, "Spyglass");
}

#[test]
fn adding_takes_only_what_the_party_lacks() {
    let (gear, out) = run(&["--add-gear"]);
    assert_eq!(gear, "longsword torch×2 crowbar rope gp×5 spyglass bedroll");
    assert_has(out, "Bedroll: only on the sheet: added");
}

#[test]
fn replacing_lists_what_it_removes_and_leaves_what_is_carried_for_others() {
    let (gear, out) = run(&["--replace-gear"]);
    assert_eq!(gear, "spyglass torch×5 rope bedroll longsword{weapon-potency-1} gp×8");
    assert_has(&out, "Crowbar: only in the party: removed");
    assert_has(&out, "Going out: 5 gp in money");
}

#[test]
fn each_difference_has_its_own_choice() {
    let mut ui = Ui::of(PARTY);
    ui.send(Event::Paste(SHEET.into())).shows("only on the sheet: skipped");
    // The bedroll, the crowbar, the torches, the sword and the money.
    ui.keys("Space Down Space Space Enter");
    assert_eq!(
        ui.party().gear("Ana"),
        "longsword{weapon-potency-1} torch×5 crowbar rope gp×5 spyglass bedroll"
    );
    assert_eq!(ui.party().stack("Ana", "longsword").note, "an heirloom");
}

#[test]
fn what_a_mount_carries_for_the_character_is_not_missing() {
    let ours = party(
        r#"creatures: [(name: "Ana"), (name: "Mule", role: Mount, items: [(item: "bedroll", owner: "Ana")])]"#,
    );
    assert_lacks(into(&ours, SHEET).told(), "Bedroll");
}

#[test]
fn a_place_made_from_a_heading_becomes_the_member_whose_sheet_comes_later() {
    let imported = into(alone("Ana:\n- crowbar").party(), SHEET);
    assert!(imported.party().who("Ana").is_member());
    assert_eq!(imported.gear(), "Ana: crowbar");
}

const SHEETS: [&str; 6] = [
    "pathbuilder-v1.json",
    "pathbuilder-v2.json",
    "pathbuilder-v3.json",
    "pathbuilder-v4.json",
    "foundry-character.json",
    "wanderers-guide.json",
];

fn differences(party: &Party, sheet: &str) -> Vec<usize> {
    let rows = into(party, sheet).summary.rows;
    (0..rows.len()).filter(|&at| matches!(rows[at].result, RowResult::Differs(_))).collect()
}

#[test]
fn taking_any_differences_leaves_just_the_others_and_the_sums_add_up() {
    let named = |name: &str| {
        let text = read(data("import").join(name));
        let member = alone(&text).party().members().next().unwrap().name.clone();
        text.replace(&member, "Ana")
    };
    let sheets = SHEETS.map(named);
    let sheets: Vec<&str> = sheets.iter().map(String::as_str).collect();
    for_seeds(100, |rng| {
        let (old, new) = (one_of(rng, &sheets), one_of(rng, &sheets));
        let before = alone(old);
        let mut taken = differences(before.party(), new);
        let count = taken.len();
        assert_eq!(count == 0, old == new);
        taken.retain(|_| rng.bool());
        let corrections = taken.iter().map(|&row| (row, Correction::Taken)).collect();
        let options = ImportOptions { corrections, ..ImportOptions::default() };
        let after = import(before.party(), &[source(new)], &options).unwrap();
        assert_eq!(differences(after.party(), new).len(), count - taken.len());
        let worth = |party: &Party| packmule::model::Loads::of(party).value();
        assert_eq!(
            worth(before.party()) + after.summary.incoming.worth,
            worth(after.party()) + after.summary.outgoing.worth
        );
    });
}
