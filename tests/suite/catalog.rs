//! The embedded tables, searching them, and matching names against them.

use packmule::catalog::{Catalog, Ends, Filter, materials};
use packmule::model::{Game, Money, Size, Stack, Value};

use crate::support::{assert_has, in_project, party, read};

fn first(query: &str) -> String {
    Catalog::new(Game::Pathfinder).find(query, &Filter::default())[0].name()
}

#[test]
fn no_row_of_the_tables_is_left_out() {
    let catalogs = [Game::Pathfinder, Game::Starfinder].map(Catalog::new);
    let rows = |table: &str| read(in_project("assets").join(table)).lines().count() - 1;
    let in_both = |count: fn(&Catalog) -> usize| catalogs.iter().map(count).sum::<usize>();
    assert_eq!(catalogs[0].items().count(), rows("items-pf2e.csv") + 4);
    assert_eq!(catalogs[1].items().count(), rows("items-sf2e.csv") + 1);
    assert_eq!(in_both(|catalog| catalog.animals().len()), rows("creatures.csv"));
    assert_eq!(in_both(|catalog| catalog.vehicles().len()), rows("vehicles.csv"));
    let in_kits =
        |catalog: &Catalog| catalog.kits().iter().map(|kit| Stack::walk(&kit.stacks).count()).sum();
    assert_eq!(in_both(in_kits), rows("kits.csv"));
    assert_eq!(
        materials().iter().map(|made| made.prices.len()).sum::<usize>(),
        rows("materials.csv")
    );
}

#[test]
fn the_whole_list_has_own_items_first_and_then_the_lowest_levels() {
    let party = party(r#"catalog: [(id: "rope", name: "Elven Rope", bulk: "L", level: 9)]"#);
    let all = Catalog::of(&party).find("", &Filter::default());
    let ropes: Vec<usize> = (0..all.len()).filter(|&index| all[index].id() == "rope").collect();
    assert_eq!(ropes, [0]);
    for game in [Game::Pathfinder, Game::Starfinder] {
        assert!(Catalog::new(game).items().is_sorted_by_key(|item| item.level));
    }
}

#[test]
fn every_listing_is_found_by_its_own_name() {
    for catalog in [Game::Pathfinder, Game::Starfinder].map(Catalog::new) {
        for listing in catalog.find("", &Filter::default()) {
            let found = catalog.find(&listing.name(), &Filter::default());
            assert!(found.iter().take(3).any(|hit| hit.id() == listing.id()), "{}", listing.name());
        }
    }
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
fn every_book_is_in_the_attribution_notice() {
    let notice = read(in_project("LICENSE-ORC.md"));
    for table in ["items-pf2e.csv", "items-sf2e.csv", "creatures.csv", "vehicles.csv"] {
        let mut table = csv::Reader::from_path(in_project("assets").join(table)).unwrap();
        let source = table.headers().unwrap().iter().position(|name| name == "source").unwrap();
        for row in table.records().map(Result::unwrap).filter(|row| !row[source].is_empty()) {
            assert_has(&notice, &format!("- {}\n", &row[source]));
        }
    }
}

#[test]
fn the_plain_item_comes_first() {
    for (query, name) in [
        ("rope", "Rope"),
        ("bag of holding", "Spacious Pouch (Type I)"),
        ("DAGGERS", "Dagger"),
        ("longswrod", "Longsword"),
        ("heal pot", "Healing Potion (Minor)"),
        ("thieves’ tools", "Thieves' Toolkit"),
        ("plate full", "Full Plate"),
        ("darts rope", "Rope Dart"),
        ("gp", "Gold Pieces"),
        ("pack horse", "Riding Horse"),
        ("fighter kit", "Fighter Kit"),
        ("large greatsword", "Large Greatsword"),
    ] {
        assert_eq!(first(query), name, "{query}");
    }
}

#[test]
fn scattered_letters_count_only_when_no_name_starts_with_the_query() {
    assert_eq!(first("lngswd"), "Longsword");
    let hits = Catalog::new(Game::Pathfinder).find("rope", &Filter::default());
    let has = |name| hits.iter().any(|listing| listing.name() == name);
    assert!(has("Rope Dart") && has("Splatrope Extruder"));
    assert!(!has("What Doors We Open"));
}

#[test]
fn a_filter_keeps_only_what_is_within_it() {
    let filter = Filter {
        kind: Some("Weapon".into()),
        level: Ends(None, Some(0)),
        price: Ends(Some(Money(100)), Some(Money(200))),
        ..Filter::default()
    };
    let hits = Catalog::new(Game::Pathfinder).find("sword", &filter);
    let has = |id| hits.iter().any(|listing| listing.id() == id);
    // A shortsword is 9 sp, and a bastard sword 4 gp.
    assert_eq!(
        ["longsword", "greatsword", "shortsword", "bastard-sword"].map(has),
        [true, true, false, false]
    );
}

#[test]
fn a_name_is_matched_in_any_spelling_and_never_to_a_near_miss() {
    let catalog = Catalog::new(Game::Pathfinder);
    let ids = |name| {
        let stack = catalog.identify(name).map(|found| found.stack);
        Stack::walk(stack.as_slice())
            .map(|stack| stack.item.id.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    for (name, expected) in [
        ("Spacious Pouch II", "spacious-pouch-type-ii"),
        ("Bag of Holding (Type II)", "spacious-pouch-type-ii"),
        ("+1 Striking Longsword", "longsword weapon-potency-1 striking"),
        ("Scroll of Translate", "scroll-of-1st-rank-spell"),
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
fn the_partys_own_item_comes_before_a_built_in_one_of_its_id() {
    let party = party(r#"catalog: [(id: "rope", name: "Rope", bulk: 3)]"#);
    let hits = Catalog::of(&party).find("rope", &Filter::default());
    let ropes: Vec<String> = hits
        .iter()
        .filter(|listing| listing.id() == "rope")
        .map(|listing| listing.bulk(Size::Medium))
        .collect();
    assert_eq!(ropes, ["3"]);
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
