//! The embedded tables, their notices, and matching names against them.

use std::collections::HashMap;

use packmule::catalog::{Catalog, materials};
use packmule::model::{Game, Stack, Value};
use packmule::text::name::name_key;

use crate::support::{Home, assert_has, in_project, read};

const GAMES: [Game; 2] = [Game::Pathfinder, Game::Starfinder];

fn table(name: &str) -> Vec<HashMap<String, String>> {
    let table = csv::Reader::from_path(in_project("assets").join(name)).unwrap();
    table.into_deserialize().map(Result::unwrap).collect()
}

#[test]
fn no_row_of_the_tables_is_left_out() {
    let catalogs = GAMES.map(Catalog::new);
    let rows = |name: &str| table(name).len();
    let in_both = |count: fn(&Catalog) -> usize| catalogs.iter().map(count).sum::<usize>();
    assert_eq!(catalogs[0].items().count(), rows("items-pf2e.csv") + 4);
    assert_eq!(catalogs[1].items().count(), rows("items-sf2e.csv") + 1);
    assert_eq!(in_both(|catalog| catalog.animals().len()), rows("creatures.csv"));
    assert_eq!(in_both(|catalog| catalog.vehicles().len()), rows("vehicles.csv"));
    assert_eq!(in_both(|catalog| catalog.services().len()), rows("services.csv"));
    assert_eq!(in_both(|catalog| catalog.spells().len()), rows("spells.csv"));
    let in_kits =
        |catalog: &Catalog| catalog.kits().iter().map(|kit| Stack::walk(&kit.stacks).count()).sum();
    assert_eq!(in_both(in_kits), rows("kits.csv"));
    assert_eq!(
        materials().iter().map(|made| made.prices.len()).sum::<usize>(),
        rows("materials.csv")
    );
}

#[test]
fn no_id_that_has_shipped_is_removed() {
    for line in read(crate::support::data("shipped-ids.txt")).lines() {
        let (game, ids) = line.split_once(' ').unwrap();
        let catalog = Catalog::new(game.parse().unwrap());
        let gone: Vec<&str> = ids.split(' ').filter(|id| catalog.by_id(id).is_none()).collect();
        assert_eq!(gone, Vec::<&str>::new());
    }
}

#[test]
fn a_name_is_matched_in_any_spelling_and_never_to_a_near_miss() {
    let catalog = Catalog::new(Game::Pathfinder);
    let ids = |name| {
        let stack = catalog.recognise(name).map(|recognised| recognised.stack);
        Stack::walk(stack.as_slice())
            .map(|stack| stack.item.id.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    for (name, expected) in [
        ("Spacious Pouch II", "spacious-pouch-type-ii"),
        ("Bag of Holding (Type II)", "spacious-pouch-type-ii"),
        ("+1 Striking Longsword", "longsword weapon-potency-1 striking"),
        ("Scroll of Translate", "scroll-of-2nd-rank-spell"),
        ("minor potion of healing", "healing-potion-minor"),
        ("Alchemist’s Lab ", "alchemists-lab"),
        ("Torches", "torch"),
        ("Longsward", ""),
        ("Rope of the Sun King", ""),
        ("Silver Mirror", ""),
    ] {
        assert_eq!(ids(name), expected, "{name}");
    }
}

#[test]
fn a_class_kit_costs_a_silver_piece_less_than_its_parts() {
    for kit in
        Catalog::new(Game::Pathfinder).kits().iter().filter(|kit| kit.id != "cartographers-kit")
    {
        let parts: Value = kit.stacks.iter().map(|stack| stack.value(Game::Pathfinder)).sum();
        assert_eq!(parts.rounded_up().0, kit.price.0 + 10, "{}", kit.name);
    }
}

#[test]
fn the_item_tables_are_in_order_of_level_and_read_as_a_csv_reader_reads_them() {
    for (game, name) in GAMES.into_iter().zip(["items-pf2e.csv", "items-sf2e.csv"]) {
        let catalog = Catalog::new(game);
        let rows = table(name);
        assert!(rows.is_sorted_by_key(|row| row["level"].parse::<u32>().unwrap_or(0)));
        for row in rows {
            let item = catalog.by_id(&row["id"]).unwrap();
            let read = [&item.name, &item.source, &item.aliases.join("|"), &item.reprinted_in];
            assert_eq!(read, ["name", "source", "aliases", "reprinted_in"].map(|cell| &row[cell]));
            let runes = item.runes.iter().map(|rune| &*rune.id);
            assert_eq!(runes.collect::<Vec<_>>().join(" "), row["runes"], "{}", row["id"]);
        }
    }
}

#[test]
fn every_name_means_its_own_item_and_every_alias_an_item_that_has_it() {
    for catalog in GAMES.map(Catalog::new) {
        for item in catalog.items() {
            let meant = |name| catalog.recognise(name).unwrap().stack.item;
            assert_eq!(meant(&item.name).id, item.id);
            for alias in &item.aliases {
                let meant = meant(alias);
                assert!(meant.id == item.id || name_key(&meant.name) == name_key(alias), "{alias}");
            }
        }
    }
}

#[test]
fn every_book_is_in_the_notice_of_its_licence() {
    let [orc, ogl] =
        ["ORC", "OGL"].map(|name| name_key(&read(in_project(&format!("LICENSE-{name}.md")))));
    for name in ["items-pf2e", "items-sf2e", "creatures", "vehicles", "spells", "services"] {
        for row in table(&format!("{name}.csv")) {
            // A notice may give a book's line and number otherwise than a table does.
            let mut title = row["source"].rsplit(": ").next().unwrap();
            for line in ["Pathfinder ", "Starfinder ", "Lost Omens ", "The "] {
                title = title.strip_prefix(line).unwrap_or(title);
            }
            let notice = if row.get("licence").is_some_and(|licence| licence == "OGL") {
                &ogl
            } else {
                &orc
            };
            assert!(notice.contains(&name_key(title)), "{name}: {}", row["source"]);
            assert!(!title.contains("Blog"), "{name}: {}", row["source"]);
        }
    }
}

#[test]
fn the_program_prints_its_licences() {
    let (code, printed, _) = Home::new().run(&["--licenses"]);
    assert_eq!(code, 0);
    for name in ["LICENSE-ORC.md", "LICENSE-OGL.md"] {
        assert!(printed.contains(read(in_project(name)).trim()), "{name}");
    }
    assert_has(&printed, "15. COPYRIGHT NOTICE");
    assert_has(&printed, "Pathfinder Player Core © 2023");
}

#[test]
fn a_scroll_a_wand_or_a_gem_is_priced_by_its_spell() {
    use Game::{Pathfinder, Starfinder};
    for (game, written, name, price) in [
        (Pathfinder, "scroll of fireball", "Scroll of Fireball", 3000),
        (Pathfinder, "FIREBALL SCROLL", "Scroll of Fireball", 3000),
        (Pathfinder, "scroll of magic missile", "Scroll of Force Barrage", 400),
        (Pathfinder, "3rd-rank scroll of fear", "Scroll of Fear (3rd-Rank)", 3000),
        (Pathfinder, "Scroll of Fear (Level 3)", "Scroll of Fear (3rd-Rank)", 3000),
        (Pathfinder, "wand of heal", "Wand of Heal", 6000),
        (Pathfinder, "wand of heal (2nd)", "Wand of Heal (2nd-Rank)", 16_000),
        (Starfinder, "Invisibility Spell Gem (2nd-Rank)", "Spell Gem of Invisibility", 120),
        (Starfinder, "4th-rank spell gem of heal", "Spell Gem of Heal (4th-Rank)", 700),
    ] {
        let recognised = Catalog::new(game).recognise(written).unwrap();
        let told = (
            recognised.stack.plain_name(),
            recognised.stack.value(game).rounded_up().0,
            &recognised.assumed,
        );
        assert_eq!(told, (name, price, &None), "{written}");
    }
}

#[test]
fn a_rank_that_is_too_low_or_a_spell_that_is_not_known_is_said_to_be_assumed() {
    for (written, id, assumed) in [
        (
            "1st-rank scroll of fireball",
            "scroll-of-3rd-rank-spell",
            "rank 3, the lowest of Fireball",
        ),
        ("Scroll of Summon Soup", "scroll-of-1st-rank-spell", "has no spell of the catalog"),
    ] {
        let recognised = Catalog::new(Game::Pathfinder).recognise(written).unwrap();
        assert_eq!(&*recognised.stack.item.id, id);
        assert_has(recognised.assumed.unwrap(), assumed);
    }
}
