//! Searching the catalog, and the order of what is found.

use packmule::catalog::{Bounds, Catalog, Filter, Listing};
use packmule::model::{Game, Money, Size};

use crate::support::{for_seeds, party};

fn names(query: &str, game: Game) -> Vec<String> {
    Catalog::new(game).find(query, &Filter::default()).iter().map(Listing::name).collect()
}

fn first(query: &str) -> String {
    names(query, Game::Pathfinder).swap_remove(0)
}

/// Whatever has been typed of it finds something, and in the end it is first.
#[track_caller]
fn assert_found_all_along(typed: &str, name: &str, game: Game) {
    let catalog = Catalog::new(game);
    for (end, _) in typed.char_indices().skip(1) {
        let hits = catalog.search(&typed[..end], &Filter::default());
        assert!(hits.count() > 0, "nothing for {:?}", &typed[..end]);
    }
    assert_eq!(names(typed, game)[0], name);
}

#[test]
fn every_listing_is_found_by_its_own_name() {
    for catalog in [Game::Pathfinder, Game::Starfinder].map(Catalog::new) {
        for listing in catalog.find("", &Filter::default()) {
            let hits = catalog.search(&listing.name(), &Filter::default());
            let mut first = (0..3).filter_map(|index| hits.get(index, &catalog));
            assert!(first.any(|hit| hit.id() == listing.id()), "{}", listing.name());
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
        ("horse", "Riding Horse"),
        ("mule", "Mule"),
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
        level: Bounds(None, Some(0)),
        price: Bounds(Some(Money(100)), Some(Money(200))),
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
fn every_prefix_of_a_phrase_finds_something() {
    use Game::{Pathfinder, Starfinder};
    for (game, typed, name) in [
        (Pathfinder, "+1 striking longsword", "+1 Striking Longsword"),
        (Pathfinder, "+2 greater resilient full plate", "+2 Greater Resilient Full Plate"),
        (Pathfinder, "large cold iron greatsword", "Large Cold Iron Greatsword"),
        (Pathfinder, "longsword +1", "+1 Longsword"),
        (Pathfinder, "3rd-rank scroll of fear", "Scroll of Fear (3rd-Rank)"),
        (Pathfinder, "wand of heal (2nd)", "Wand of Heal (2nd-Rank)"),
        (Pathfinder, "bag of holding type ii", "Spacious Pouch (Type II)"),
        (Starfinder, "tactical laser pistol", "Laser Pistol (Tactical)"),
        (Starfinder, "invisibility spell gem", "Spell Gem of Invisibility"),
    ] {
        assert_found_all_along(typed, name, game);
    }
    assert_eq!(first("+1 striking longs"), "+1 Striking Longsword");
    assert_eq!(first("scroll of fireb"), "Scroll of Fireball");
}

#[test]
fn every_prefix_of_a_name_finds_its_item() {
    let catalog = Catalog::new(Game::Pathfinder);
    let items: Vec<_> = catalog.items().collect();
    for_seeds(25, |rng| {
        let item = items[rng.usize(..items.len())];
        for (end, _) in item.name.char_indices().skip(1) {
            let typed = &item.name[..end];
            let is_it = |hit: &Listing| hit.id() == &*item.id;
            assert!(catalog.find(typed, &Filter::default()).iter().any(is_it), "{typed}");
        }
    });
}

#[test]
fn a_whole_word_comes_before_part_of_a_longer_one() {
    for (word, whole, part) in
        [("ram", "Ring of the Ram", "Rampart Shield"), ("pot", "Nostalgic Pot", "Potency Crystal")]
    {
        let found = names(word, Game::Pathfinder);
        let at = |name| found.iter().position(|listed| listed == name).expect(name);
        assert!(at(whole) < at(part), "{word}");
    }
}

#[test]
fn a_reprint_comes_before_the_old_item() {
    for (old, reprint) in [
        ("Basic Chair", "Wheelchair"),
        ("Dragonscale Staff", "Dragonscale Bo Staff"),
        ("Astrolabe of Falling Stars", "Astrolabe of the Falling Stars"),
        ("Inspiring Spotlight", "Inspiring Spotlight (Portable)"),
        ("Handwraps of Mighty Blows (+1)", "Handwraps of Mighty Blows"),
        ("Potion of Fire Resistance (Moderate)", "Potion of Resistance (Moderate)"),
    ] {
        let found = names(old, Game::Pathfinder);
        assert_eq!(found[0], reprint);
        assert!(found.contains(&old.into()), "{old}");
    }
}

#[test]
fn a_word_that_a_name_can_do_without_is_passed_over_while_it_is_typed() {
    let party = party(r#"catalog: [(id: "bear", name: "Plush Bear", bulk: "L")]"#);
    for (typed, name) in [("plush bear ki", "Plush Bear"), ("+1 full plate armo", "+1 Full Plate")]
    {
        let found = Catalog::of(&party).find(typed, &Filter::default());
        assert_eq!(found.first().map(Listing::name).as_deref(), Some(name), "{typed}");
    }
}
