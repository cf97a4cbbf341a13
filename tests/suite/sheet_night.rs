//! Keeping sheets in step, played by the keys.

use std::collections::BTreeSet;

use packmule::store::parse;
use packmule::tui::Effect;

use crate::support::sheets::{PlayerSheet, list_of};
use crate::support::{ByName, Home, Ui, assert_has, assert_lacks, opened};

const POTION: &str = "Healing Potion (Minor)";

fn send(home: &Home, [ansa, bo, cy]: &[PlayerSheet; 3]) {
    home.write("sheets/ansa.json", &ansa.as_pathbuilder());
    home.write("sheets/bo.json", &bo.as_foundry());
    home.write("sheets/cy.json", &cy.as_wanderers_guide());
}

fn open<'a>(ui: &'a mut Ui, home: &Home, path: &str) -> &'a mut Ui {
    ui.keys("Ctrl-o").types(&home.path(path).display().to_string()).keys("Enter")
}

#[test]
fn a_night_ends_with_a_share_out_and_three_sheets_come_back_in_one_step() {
    let hoard =
        r#"(item: "gp", qty: 147), (item: "longsword"), (item: "warhammer"), (item: "battle-axe")"#;
    let home =
        Home::with("p.ron", &format!(r#"Party(places: [(name: "Hoard", items: [{hoard}])])"#));
    let mut sheets = ["Ansa", "Bo", "Cy"].map(|name| PlayerSheet::new(name, 2000, "Rope"));
    send(&home, &sheets);
    let mut ui = Ui::at(&home);
    open(ui.resize(120, 32), &home, "sheets").shows("Import 3 files").keys("Enter");

    // Each claims a weapon worth 1 gp, and the coins are shared out.
    let weapons = ["Longsword", "Warhammer", "Battle Axe"];
    for (weapon, member) in weapons.iter().zip(1..) {
        ui.find(weapon).keys(&format!("Space {member} Space"));
    }
    ui.keys("D Enter").shows("Ansa ✎2").shows("Bo ✎2").shows("Cy ✎2");
    ui.keys("1 J y Down y Down y");
    for ((sheet, weapon), effect) in sheets.iter().zip(weapons).zip(&ui.effects) {
        let list = format!("  Add     {weapon}\n  Coins   +49 gp, making 69 gp");
        let message = format!("```\n{}: change this on your sheet\n{list}\n```", sheet.name);
        assert_eq!(*effect, Effect::CopyThroughTerminal(message));
    }
    assert_eq!(ui.effects.len(), 3);

    // Ansa copies it all, and Bo none of it. Cy copies the axe, sells the rope and buys two potions.
    sheets[0] = PlayerSheet::new("Ansa", 6900, "Rope, Longsword");
    sheets[2] = PlayerSheet::new("Cy", 2000 + 25 - 800, &format!("Battle Axe, 2 {POTION}"));
    sheets[2].level = 2;
    send(&home, &sheets);
    let before = ui.ron();
    insta::assert_snapshot!(open(&mut ui, &home, "sheets/").screen());
    ui.keys("Enter");

    let party = ui.party();
    assert_eq!(["Ansa", "Bo", "Cy"].map(|name| party.purse(name)), [6900, 6900, 6900 + 25 - 800]);
    assert_eq!(party.gear("Ansa"), "rope gp×69 longsword");
    assert_eq!(party.gear("Bo"), "rope gp×69 warhammer");
    assert_lacks(party.gear("Cy"), "rope");
    assert_has(party.gear("Cy"), "healing-potion-minor×2");
    assert_eq!(party.who("Cy").level().unwrap().number(), 2);
    assert_eq!(list_of(party, "Ansa"), "");
    assert_has(list_of(party, "Bo"), "Add Warhammer; Coins +49 gp");
    assert!(list_of(party, "Cy").starts_with("Coins +49 gp, making 61 gp 2 sp 5 cp"));
    let entries = ui.entries();
    assert_has(&entries[entries.len() - 2], "Cy sold Rope for 2 sp 5 cp");
    assert_has(&entries[entries.len() - 1], "Cy bought Healing Potion (Minor) ×2 for 8 gp");
    assert_eq!(opened(parse(&ui.ron(), "saved").unwrap()).describe_corrections(), None);
    assert_eq!(ui.keys("u").ron(), before);
}

/// Ansa's sheet has come back with a potion that she has paid for, and a spyglass that she has not.
fn with_a_doubt() -> Ui {
    let mut ui = Ui::of("");
    ui.paste(&PlayerSheet::new("Ansa", 500, "").as_pathbuilder()).keys("Enter");
    let sheet = PlayerSheet::new("Ansa", 100, &format!("Spyglass, {POTION}"));
    ui.paste(&sheet.as_pathbuilder()).shows("In doubt on Ansa's sheet");
    ui
}

#[test]
fn in_the_preview_a_doubt_can_be_accepted_and_a_doing_left_out() {
    for (keys, gear) in [
        ("Enter", "gp healing-potion-minor"),
        ("Space Enter", "spyglass gp healing-potion-minor"),
        ("a Enter", "spyglass gp healing-potion-minor"),
        ("End x Enter", "gp×5"),
        ("s r Enter", "gp healing-potion-minor spyglass"),
        ("s s Enter", "gp healing-potion-minor"),
    ] {
        let sorted = |gear: &str| gear.split(' ').map(String::from).collect::<BTreeSet<_>>();
        assert_eq!(sorted(&with_a_doubt().keys(keys).party().gear("Ansa")), sorted(gear), "{keys}");
    }
}

#[test]
fn another_sheet_joins_the_preview_that_is_open() {
    let mut ui = with_a_doubt();
    ui.keys("Space").paste(&PlayerSheet::new("Bo", 0, "Rope").as_foundry());
    ui.shows("Import 2 files").keys("Enter");
    assert_eq!(ui.party().gear("Bo"), "rope");
    assert_has(ui.party().gear("Ansa"), "spyglass");
    assert_eq!(ui.keys("u").party().members().count(), 1);
}
