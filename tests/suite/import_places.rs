//! Rooms and secrets, balances, and the rules that an import shares with a key.

use crossterm::event::Event;
use packmule::import::ImportOptions;
use packmule::model::{Audience, EntryKind, Loads, Money, Owner, Party, Wealth, Worth};

use crate::support::loot::{Account, alone, into, rehearsed};
use crate::support::players::as_players_see;
use crate::support::{ByName, Home, Ui, data, make, opened, party, read};

fn hidden() -> ImportOptions {
    ImportOptions { is_hidden: true, ..ImportOptions::default() }
}

#[test]
fn keyed_headings_are_places_all_alike() {
    let imported = alone(&read(data("import/headings.md")));
    assert_eq!(
        imported.gear(),
        "C1. Gatehouse: dagger; C2 Gatehouse: rope; C3 Shrine: torch; C4 Library: chalk; C8 Barracks: soap"
    );
    for (text, gear) in [
        ("## A1. Hall\n- rope\n## Odd Corner\n- club", "A1. Hall: rope; Odd Corner: club"),
        ("## Crypt\n- rope\n## Tower\n- club", "Crypt: rope; Tower: club"),
        ("## Night 1\n- rope\n## Interlude\n- club", "Loot: rope club"),
        ("## 1. Weapons\n- club\n## 2. Gear\n- rope", "Loot: club rope"),
        ("B2. Cellar\n- rope\n\nB3. Well: 5 gp", "B2. Cellar: rope; B3. Well: gp×5"),
    ] {
        assert_eq!(alone(text).gear(), gear, "{text}");
    }
}

#[test]
fn each_room_of_a_dungeon_has_its_own_things() {
    let imported = alone(&read(data("import/dungeon.md")));
    let party = imported.party();
    assert_eq!(party.holders().filter(|holder| holder.is_place()).count(), 10);
    assert_eq!(party.gear("C1. Gatehouse"), "gp×14 sp×60 healing-potion-lesser");
    assert_eq!(party.gear("C5. Pit Trap"), "ring-of-sigils potency-crystal gp×9");
    assert_eq!(party.who("C8. Barracks").money(), Money(1800));
    // The hobgoblins' five things.
    assert_eq!(imported.summary.open_doubts(), 5);
}

#[test]
fn nothing_that_comes_in_hidden_reaches_the_players() {
    let ours = || {
        party(
            r#"creatures: [(name: "Ann", items: [(item: "gp", qty: 5)])], places: [(name: "Loot"), (name: "C1. Gatehouse")]"#,
        )
    };
    let dungeon = read(data("import/dungeon.md"));
    let chest = r#"{"name": "Chest", "type": "loot", "system": {}, "items": [{"name": "Rope", "type": "equipment", "system": {}}]}"#;
    for (text, options) in [
        (&*dungeon, hidden()),
        (
            "- Tin Duck\n- riding horse\nAnn: a dagger\nAnn = 90 gp",
            ImportOptions { accepts_doubts: true, ..hidden() },
        ),
        ("item,holder\nrope,Ann\nclub,", ImportOptions { to: Some("Ann".into()), ..hidden() }),
        (chest, hidden()),
        ("# Crypt (hidden)\n- rope\n## C1. Gatehouse\nAnn: a dagger", ImportOptions::default()),
        (
            "## Vault (hidden)\n| Item | Holder |\n|---|---|\n| Rope | Ann |",
            ImportOptions::default(),
        ),
        ("C4. Library (hidden): a dagger", ImportOptions::default()),
    ] {
        let mut campaign = opened(ours());
        let before = as_players_see(campaign.party());
        let imported = rehearsed(campaign.party(), text, &options);
        assert!(imported.worth() > 500, "{text}");
        let done = make(&mut campaign, imported.edit).unwrap();
        assert_eq!(
            (as_players_see(campaign.party()), done.story(Audience::Players)),
            (before, None),
            "{text}"
        );
    }
}

#[test]
fn only_the_rooms_that_are_marked_are_hidden() {
    let imported =
        alone("## C1. Hall\n- rope\n### Niche (hidden)\n- club\n## C2. Vault (hidden)\n- 5 gp");
    let places: Vec<_> =
        imported.party().holders().map(|place| (&*place.name, place.is_hidden())).collect();
    assert_eq!(places, [("C1. Hall", false), ("C1. Hall (hidden)", true), ("C2. Vault", true)]);
}

#[test]
fn a_flag_and_a_key_both_hide() {
    let home = Home::with("rooms.md", "## C1. Hall\n- rope");
    home.run(&["import", "rooms.md", "--into", "p.ron", "--hidden"]);
    assert!(Ui::at(&home).party().who("C1. Hall").is_hidden());
    let mut ui = Ui::of(r#"creatures: [(name: "A")]"#);
    ui.send(Event::Paste("## C1. Hall\n- rope".into())).keys("h").shows("a new hidden place");
    assert!(ui.keys("Enter").party().who("C1. Hall").is_hidden());
}

#[test]
fn a_balance_is_a_purse_and_a_later_one_replaces_it() {
    for (text, gear) in [
        ("- Orla = 412 GP.\n- Bram = 97.5 GP.", "Orla: gp×412; Bram: gp×97 sp×5"),
        ("Orla = 4 gp, Bram = 9 gp", "Orla: gp×4; Bram: gp×9"),
        ("## Night 4\n- Party fund = 120 gp\n## Night 9\n- Party fund = 300 gp", "Loot: gp×300"),
        ("## Night 9\n- Party fund: 300 gp\n## Night 4\n- Party fund: 120 gp", "Loot: gp×300"),
        ("## Party funds\n- 8 gp\n- 5 sp", "Loot: gp×8 sp×5"),
        ("We found 50 gp.\nParty fund = 120 + 50 = 170 gp", "Loot: gp×170"),
        ("Orla = 10 gp\nOrla: 5 gp", "Orla: gp×15"),
        ("## Night 1\nOrla: 40 gp\n## Night 2\nOrla: 55 gp", "Orla: gp×40"),
    ] {
        assert_eq!(alone(text).gear(), gear, "{text}");
    }
}

#[test]
fn a_balance_sets_a_purse_and_is_no_treasure() {
    let mut campaign = opened(party(
        r#"creatures: [(name: "Orla", level: 1, items: [(item: "gp", qty: 30)]), (name: "Bram", level: 1, items: [(item: "gp", qty: 30)])]"#,
    ));
    let imported =
        into(campaign.party(), "Orla = 412 gp\nBram = 7 gp\nParty fund = 50 gp\n## Loot\n- Dagger");
    make(&mut campaign, imported.edit).unwrap();
    let party = campaign.party();
    let loads = Loads::of(party);
    let member = |name| Owner::Member(party.id(name));
    let money = [member("Orla"), member("Bram"), Owner::Party]
        .map(|owner| Worth::of(party, &loads).get(owner).money);
    assert_eq!(money, [41_200, 700, 5000].map(Money));
    assert_eq!(Wealth::of(party, &loads, Audience::GameMaster).found, Some(Money(20)));
    let kinds: Vec<_> = party.ledger.entries().map(|entry| entry.kind).collect();
    assert_eq!(kinds, [EntryKind::Opening, EntryKind::Found, EntryKind::Corrected]);
}

#[test]
fn what_a_mount_is_said_to_have_is_not_the_whole_fund() {
    let ours = party(
        r#"vehicles: [(name: "Cart", items: [(item: "gp", qty: 90)])], creatures: [(name: "Mule", role: Mount)]"#,
    );
    let imported = rehearsed(&ours, "Mule = 5 gp", &ImportOptions::default());
    assert_eq!((imported.worth(), imported.summary.open_doubts()), (9000, 1));
}

#[test]
fn what_is_imported_lands_as_what_is_typed_does() {
    let ours = r#"creatures: [(name: "Ann"), (name: "Mule", role: Mount)]"#;
    let things =
        ["lifting belt", "lifting belt", "leather armor", "chain mail", "saddlebags", "rope"];
    let mut ui = Ui::of(ours);
    ui.loot(&things);
    let imported = into(&party(ours), &format!("Ann:\n- {}", things.join("\n- ")));
    let state = |party: &Party| {
        party
            .who("Ann")
            .stacks
            .iter()
            .map(|stack| (stack.label(), stack.carry, stack.invested, stack.owner))
            .collect::<Vec<_>>()
    };
    assert_eq!(state(imported.party()), state(ui.party()));
    assert_eq!(imported.party().who("Ann").invested_count(), 1);
}

#[test]
fn food_is_a_fact_of_an_item() {
    let is_food = |party: &Party| party.own_items.iter().map(|item| item.food).collect::<Vec<_>>();
    assert_eq!(is_food(alone("poisoned rations").party()), [false]);
    assert_eq!(is_food(alone("id,name,bulk,food\nhardtack,Hardtack,L,yes").party()), [true]);
    let file = |version| {
        format!(
            r#"version: {version}, catalog: [(id: "elven-rations", name: "E", bulk: "L"), (id: "idol", name: "I", bulk: 1)]"#
        )
    };
    assert_eq!(is_food(&party(&file(2))), [true, false]);
    assert_eq!(is_food(&party(&file(3))), [false, false]);
    let saved = packmule::store::to_ron(&party(&file(2)));
    assert_eq!(is_food(&packmule::store::parse(&saved, "saved").unwrap()), [true, false]);
}
