//! What is taken from a page of notes, what is a doubt, and what is passed over.

use crossterm::event::Event;
use packmule::import::ImportOptions;
use packmule::model::{Game, Party};

use crate::support::loot::{Account, alone, rehearsed};
use crate::support::{ByName, Home, Ui, assert_has, assert_lacks};

/// What comes into a new party, and the doubts.
fn fate(text: &str) -> (String, String) {
    let imported = rehearsed(&Party::default(), text, &ImportOptions::default());
    let doubts = imported.summary.rows.iter().flat_map(|row| row.open_doubts());
    let doubts: Vec<&str> = doubts.map(|(label, _)| label.as_str()).collect();
    (imported.gear().trim_start_matches("Loot: ").into(), doubts.join(", "))
}

#[track_caller]
fn assert_fates(cases: &[(&str, &str, &str)]) {
    let is_wrong = |(text, gear, doubts): &&(&str, &str, &str)| {
        fate(text) != (gear.to_string(), doubts.to_string())
    };
    let wrong: Vec<_> =
        cases.iter().filter(is_wrong).map(|(text, ..)| (text, fate(text))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_sentence_gives_what_is_found_lies_somewhere_or_is_given_to_the_party() {
    assert_fates(&[
        ("We found a longsword, 3 daggers and 50 gp in the chest.", "longsword dagger×3 gp×50", ""),
        ("There are 310 cp, 44 sp, and 27 gp in this great heap.", "cp×310 sp×44 gp×27", ""),
        ("The mayor gives the party a rope and the sum of 35 gold coins.", "rope gp×35", ""),
        ("The strongbox contains 6 bags with 50 gold each, and a dagger.", "gp×300 dagger", ""),
        ("On the table lie two daggers.", "dagger×2", ""),
        ("A +1 rapier hangs on the wall.", "rapier{weapon-potency-1}", ""),
        ("A wayfinder can be found beneath the floorboards.", "wayfinder", ""),
        ("If the PCs search the room, they find 12 gp.", "gp×12", ""),
        ("We were paid 40 gp for the escort.", "gp×40", ""),
        ("We paid the guard 2 gp and he gave us a crowbar.", "crowbar", ""),
        ("Inside the sarcophagus is a gold crown worth 150 gp.", "gold-crown", ""),
        (
            "- The shop is shut\n    - We grab an antiplague and two torches",
            "antiplague-lesser torch×2",
            "",
        ),
        ("We find 20 gp in our tent.", "gp×20", ""),
        ("We told the mayor, and he gave us 5 gp.", "gp×5", ""),
        ("We got 9 gp after the fight.", "gp×9", ""),
    ]);
}

#[test]
fn story_gives_nothing() {
    for text in [
        "The hall holds four guards in the middle of the floor, ready to strike.",
        "**Carvings:** The two carvings by the door show a devil, winged and grim.",
        "A devil, winged and grim",
        "The owl was returning to its nest.",
        "- Katana and Orla talk about the harvest",
        "If they hand the goblin 5 gp, he shows the way.",
        "The dragon took 200 gp from us.",
        "We never found the 50 gp.",
        "Ann gave 30 gp to the beggar.",
        "The thief stole 40 gp.",
        "The mayor promised us a +1 longsword.",
        "A longsword costs 1 gp.",
        "The innkeeper charges 5 sp per night.",
        "He speaks an arcane word at a gate.",
        "**Lighting:** The cellar is dark.\n\n**Floor:** The floor here is slick with moss.",
        "## Shared treasure\n\n- Empty",
        "- [x] Severe (120 XP)\n- +40 XP\n- 30 XP and some renown",
        "## What happened\n- Reach the old mill\n- Trouble at the docks\n- The twins run off",
        "## History\n- 4701 AR (301 AG), age 9: Leaves the station.",
        "## Goods and services\n- Rope\n- Longsword (1 gp)",
        "## Chest\nIt is empty.",
        "## Items\n- Aura: faint\n- Slot: none",
        "It was late.\n- **Secrets she discovers:** Trust is lost.",
        "It was late.\n## Clues found\n- Muddy footprints",
        "## The Specimen Jar\n| Option | Outcome |\n|---|---|\n| Keep it | It grows |",
        "We looted the bodies.",
        "## Reward not yet paid\n- 40 gp",
        "Here is code:\n```json\n{\n```",
    ] {
        assert_eq!(fate(text), (String::new(), String::new()), "{text}");
    }
}

#[test]
fn what_may_be_loot_is_a_doubt() {
    assert_fates(&[
        ("Reward: 100 gp (not yet paid)", "", "100 gp"),
        ("The baron will pay us 500 gp.", "", "500 gp"),
        ("Legend says the tomb contains 900 gp.", "", "900 gp"),
        ("We each got 25 gp.", "", "25 gp"),
        ("Loot:\n- 25 gp each", "", "25 gp"),
        ("The guard holds a halberd.", "", "Halberd"),
        ("We bought a longsword for 1 gp.", "", "Longsword"),
        ("We sold a longsword for 5 sp.", "", "5 sp"),
        (
            "Orla hands Bram a Jade Cat and an Onyx Panther as presents.",
            "",
            "Jade Cat, Onyx Panther",
        ),
        ("We find a dagger and an odd key.", "dagger", "odd key"),
        ("- 2 alch fires (lesser)", "", "Alchemist's Fire (Lesser) ×2"),
        (
            "---\nawarded_gp: 85\nawarded_items:\n  - name: Holy Water x3\n    ilvl: 1\n---\n# Crypt",
            "",
            "85 gp, Holy Water ×3",
        ),
        ("We looted a glowing mushroom from the druid.", "", "glowing mushroom"),
        ("It was late.\n- Acquired wax owl from the priest", "", "wax owl"),
        ("## Loot not found\n- Wayfinder", "", "Wayfinder"),
        ("## Items left behind\n- Wayfinder", "", "Wayfinder"),
        ("## To sell\n- Wayfinder", "wayfinder", ""),
        ("## Unsold\n- Wayfinder", "wayfinder", ""),
        ("## Gems to sell\n- Wayfinder", "wayfinder", ""),
        ("## Loot not yet sold\n- Wayfinder", "wayfinder", ""),
        (
            "## Items not in our hands\n| Item | Where |\n|---|---|\n| Dagger | Crypt |",
            "",
            "Dagger",
        ),
        (
            "## Loot\n> Old trophies, oddments, and curios.\n### Weapons\n- Dagger",
            "dagger",
            "Old trophies, oddments, curios",
        ),
        ("## Money\n| Source | Amount |\n|---|---|\n| Escort job | 40 gp |", "", "40 gp"),
        ("We heard there is 500 gp in the old mill.", "", "500 gp"),
        ("We find a note saying the vault holds 900 gp.", "", "900 gp"),
        ("We get 68 gp after we return the idol.", "", "68 gp"),
        ("We almost got 62 gp.", "", "62 gp"),
        ("We found 74 gp and spent it on ale.", "", "74 gp"),
        ("We found a dagger, but left it there.", "", "Dagger"),
        ("## Rumours\n- Wayfinder\n- Dagger", "", "Wayfinder, Dagger"),
        ("It is a siege.\n## Ram\n300 gp", "", "300 gp"),
        ("The smith offers us his stock.\n- Longsword\n- Dagger", "", "Longsword, Dagger"),
    ]);
}

#[test]
fn an_unknown_name_is_an_item_only_in_a_list_of_loot() {
    assert_fates(&[
        ("Loot:\n- A dagger, magical and engraved.", "dagger", ""),
        ("- Odd Whistle\n- Tin Duck", "odd-whistle tin-duck", ""),
        ("It was late.\n## Loot\n- Tin Duck", "tin-duck", ""),
        ("It was late.\n\nGear: Tin Duck", "tin-duck", ""),
        ("It was late.\n## Night 3\n- Tin Duck\n- 5 gp", "tin-duck gp×5", ""),
        ("It was late.\n## Night 3\n- Tin Duck\n- Harbour", "", ""),
        ("It was late.\n## Loot\n### Odds and ends\n- Tin Duck", "", "Tin Duck"),
        ("Loot:\n- Tin Duck\n\nThen we went home.\n- Supper\n- Early start", "tin-duck", ""),
    ]);
    let ours = crate::support::party(r#"creatures: [(name: "Orla")]"#);
    assert_eq!(
        rehearsed(&ours, "It was late.\n## Orla\n- Tin Duck", &ImportOptions::default()).gear(),
        "Orla: tin-duck"
    );
}

#[test]
fn a_list_is_taken_and_its_repeat_is_a_doubt() {
    assert_fates(&[
        (
            "> In the niche is a Wayfinder.\n> - [x] permanent::[[wayfinder|Wayfinder]] [ilvl::2]",
            "wayfinder",
            "Wayfinder",
        ),
        (
            "We find:\n1. +1 Maul\n2. 3 gp\n\n### Summary\n- Found a +1 Maul",
            "maul{weapon-potency-1} gp×3",
            "+1 Maul",
        ),
        ("We found 12 gp.\n- 5 gp\n- 7 gp", "gp×12", "12 gp"),
        ("## Loot\n- Dagger\n## Summary\n- Dagger", "dagger", "Dagger"),
        ("- Dagger\n- Dagger", "dagger×2", ""),
        ("## Night 1\n- Dagger\n## Night 2\nWe found a dagger.", "dagger×2", ""),
    ]);
}

#[test]
fn names_as_people_write_them() {
    assert_fates(&[
        ("- Religious Symbol", "religious-symbol-wooden", ""),
        ("- Bullets (10 Rounds) x3", "rounds-flintlock-pistol×30", ""),
        ("- 1 sling with 10 bullets", "sling sling-bullets×10", ""),
        ("| Stuff | Wt |\n|---|---|\n| Greatsword | 2 |", "greatsword", ""),
        ("| Stuff | Page |\n|---|---|\n| Greatsword | 2 |", "greatsword", ""),
        ("## The ford\n```encounter\ncreatures:\n  - 3: Goblin\n```\n\n- Dagger", "dagger", ""),
        ("Loot:\n- Formula - 2 Antidote", "formula", ""),
        ("Loot:\n- Bag of Holding (2500 gp)", "spacious-pouch-type-i", ""),
    ]);
    assert_eq!(
        alone("- Adventurer's Kit (torches, soap, bedroll)").gear(),
        alone("Adventurer's Pack").gear()
    );
    assert_has(alone("wizard kit and 9 gp").gear(), "staff writing-set backpack[");
    assert_eq!(alone("Handwraps of Mighty Blows (+1 striking)").worth(), 10_000);
    // High-grade cold iron is 4,500 gp for each Bulk.
    assert_eq!(alone("- high-grade cold iron idol (6 Bulk)").worth(), 6 * 450_000);
    let amp = rehearsed(
        &Party::new("P", Game::Starfinder),
        "- Resist Energy Spell Ampoule, Tactical",
        &ImportOptions::default(),
    );
    assert_eq!(amp.gear(), "Loot: resist-energy-spell-amp-tactical");
}

#[test]
fn a_spellbook_keeps_what_is_said_of_its_spells() {
    for text in [
        "spellbook (spells: blur, haste)",
        "a spellbook containing blur, haste",
        "spellbook with 2 spells: blur, haste",
    ] {
        let imported = alone(text);
        assert_eq!(imported.gear(), "Loot: spellbook-blank", "{text}");
        assert_has(&imported.party().stack("Loot", "spellbook-blank").note, "blur, haste");
    }
}

#[test]
fn an_animal_or_a_vehicle_in_a_list_joins_the_party() {
    let imported = alone("- riding horse\n- wagon");
    let kinds: Vec<_> =
        imported.party().holders().map(|holder| (&*holder.name, holder.kind_word())).collect();
    assert_eq!(kinds, [("Riding Horse", "mount"), ("Wagon", "vehicle")]);
}

const NIGHT: &str = "It rained.\nThe ogre carries a greatclub.\nReward: 100 gp\nWe found 3 gp.";

#[test]
fn the_command_lists_doubts_and_adds_them_only_when_asked() {
    let home = Home::with("night.md", NIGHT);
    let (code, out, _) = home.run(&["import", "night.md", "--into", "p.ron"]);
    assert_eq!((code, &*Ui::at(&home).party().gear("Loot")), (0, "gp×3"));
    for line in ["line 2: Greatclub?", "line 3: 100 gp?", "--accept-doubts"] {
        assert_has(&out, line);
    }
    assert_lacks(&out, "It rained");

    let home = Home::with("night.md", NIGHT);
    home.run(&["import", "night.md", "--into", "p.ron", "--accept-doubts"]);
    assert_eq!(Ui::at(&home).party().gear("Loot"), "greatclub gp×103");
}

#[test]
fn a_source_with_only_doubts_changes_nothing_and_shows_them() {
    let home = Home::with("night.md", "Reward: 100 gp");
    let (code, out, errors) = home.run(&["import", "night.md", "--into", "p.ron"]);
    assert_eq!((code, home.path("p.ron").exists()), (2, false));
    assert_has(out, "100 gp?");
    assert_has(errors, "only 1 doubt");
}

#[test]
fn the_preview_starts_on_its_doubts_and_one_key_accepts_each() {
    let mut ui = Ui::of(r#"creatures: [(name: "A")]"#);
    ui.send(Event::Paste(NIGHT.into())).shows("1 line passed over");
    assert_lacks(ui.screen(), "It rained");
    ui.keys("Space Enter");
    assert_eq!(ui.party().gear("Loot"), "greatclub gp×3");

    ui.keys("u").send(Event::Paste(NIGHT.into())).keys("p").shows("It rained").keys("a Enter");
    assert_eq!(ui.party().gear("Loot"), "greatclub gp×103");
}

#[test]
fn what_is_left_of_a_count_replaces_it() {
    assert_fates(&[
        ("- 5 torches (3 left)", "torch×3", ""),
        ("- Torches (3 remaining)", "torch×3", ""),
        ("- 2 bundles of arrows (13 left)", "arrows×13", ""),
        ("- 5 torches (0 left)\n- Dagger", "dagger", ""),
    ]);
}
