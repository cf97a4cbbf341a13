//! The catalog pane: browsing, buying what is not gear, kits, and the party's guesses.

use packmule::catalog::{Catalog, Filter, Listing, Order};
use packmule::model::{Edit, Game, Size};
use packmule::tui::Effect;

use crate::support::{ByName, Home, Ui, assert_has, assert_lacks, party, solo, units};

/// A creature with 10 gp.
fn shopper() -> Ui {
    Ui::of(r#"creatures: [(name: "A", items: [(item: "gp", qty: 10)])]"#)
}

#[test]
fn the_list_starts_with_what_the_party_uses_and_then_common_gear() {
    let items = r#"(item: "katana"), (item: "antidote-lesser"), (item: "amethyst"),
        (item: "potion-of-flying-standard", unidentified: "A potion")"#;
    let party = solo("", items);
    let mut catalog = Catalog::of(&party);
    catalog.set_favourites(&party);
    let all = catalog.find("", &Filter::default());
    let ids: Vec<&str> = all.iter().map(Listing::id).collect();
    assert_eq!(ids[..4], ["antidote-lesser", "katana", "healing-potion-minor", "rations"]);
    assert_eq!(ids.len(), Catalog::new(party.game).find("", &Filter::default()).len());

    let starfinder = Catalog::new(Game::Starfinder).find("", &Filter::default());
    let ids: Vec<&str> = starfinder.iter().map(Listing::id).collect();
    assert_eq!([ids[0], ids[16]], ["medpatch-commercial", "second-skin"]);
}

#[test]
fn a_list_is_put_in_order_of_price_or_level() {
    let catalog = Catalog::new(Game::Pathfinder);
    let sorted = |order| {
        let mut hits = catalog.search("", &Filter::default());
        hits.sort(order, Size::Medium, &catalog);
        (0..hits.count()).map(|index| hits.get(index, &catalog).unwrap()).collect::<Vec<_>>()
    };
    let price = |listing: &Listing| listing.price(Size::Medium, Game::Pathfinder);
    assert!(
        sorted(Order::Cheapest)
            .is_sorted_by_key(|listing| (price(listing).is_none(), price(listing)))
    );
    assert!(sorted(Order::Dearest).iter().rev().is_sorted_by_key(price));
    assert!(sorted(Order::LowestLevel).is_sorted_by_key(Listing::level));
    assert!(sorted(Order::HighestLevel).iter().rev().is_sorted_by_key(Listing::level));

    let mut ui = shopper();
    ui.keys("/").types("healing potion").keys("Ctrl-l Ctrl-l").shows("dearest first");
    assert_has(ui.keys("Enter").party().gear("A"), "healing-potion-major");
}

#[test]
fn the_filter_knows_rarity_and_what_the_purse_affords() {
    // A katana is uncommon, and a lesser healing potion 12 gp.
    let mut ui = shopper();
    ui.keys("F")
        .click("Rarity")
        .keys("Right Enter /")
        .types("katana")
        .shows("hidden by the filter");
    let mut ui = shopper();
    ui.keys("F").click("Affordable").keys("Space Enter /").types("healing potion");
    assert_lacks(ui.shows("(Minor)").screen(), "(Lesser)");
}

#[test]
fn a_match_that_the_filter_hides_is_told_of_and_not_offered_as_new() {
    let mut ui = shopper();
    ui.keys("F Tab 0 Enter /").types("bag of holding type ii").shows("hidden by the filter");
    ui.keys("Enter Enter");
    assert_eq!(ui.party().gear("A"), "gp×10 spacious-pouch-type-ii");
    assert!(ui.party().own_items.is_empty());
}

#[test]
fn a_long_name_is_cut_before_its_bulk_and_price_are() {
    let mut ui = shopper();
    let screen = ui.keys("/").types("previously lost volume").screen();
    let row = screen.lines().find(|line| line.contains("Previously")).unwrap();
    assert_has(row, "…");
    assert_has(row, " gp");
}

#[test]
fn the_facts_have_traits_hands_uses_and_the_book() {
    let facts = |name| Catalog::new(Game::Pathfinder).find(name, &Filter::default())[0].facts();
    for (name, parts) in [
        ("katana", &["Uncommon weapon", "deadly-d8", "hands 1", "Player Core"][..]),
        ("rations", &["7 uses"]),
        ("wand of heal", &["level 3", "1 a day"]),
        ("mule", &["Large", "a ruling: statistics of a Riding Horse"]),
    ] {
        parts.iter().for_each(|part| assert_has(facts(name), part));
    }
}

#[test]
fn a_key_copies_a_link_to_archives_of_nethys() {
    for (game, typed, link) in [
        (Game::Pathfinder, "minor healing potion", "2e.aonprd.com/Search.aspx?q=Healing%20Potion"),
        (Game::Pathfinder, "scroll of fireball", "2e.aonprd.com/Search.aspx?q=Fireball"),
        (Game::Starfinder, "laser pistol", "2e.aonsrd.com/search?q=Laser%20Pistol"),
    ] {
        let mut ui = Ui::empty(game);
        ui.keys("/").types(typed).keys("Ctrl-y");
        let link = format!("https://{link}");
        assert!(
            matches!(&ui.effects[..], [Effect::CopyThroughTerminal(copied)] if *copied == link),
            "{typed}"
        );
    }
}

#[test]
fn pack_animals_cost_2_gp_and_have_a_ponys_or_a_horses_statistics() {
    for (name, size, strength, speed) in [
        ("Mule", Size::Large, 4, 40),
        ("Pack Horse", Size::Large, 4, 40),
        ("Donkey", Size::Medium, 3, 35),
    ] {
        let mut ui = shopper();
        ui.keys("/").types(name).keys("Ctrl-b Enter");
        let animal = ui.party().who(name).creature().unwrap();
        assert_eq!((animal.size, animal.strength, animal.speed), (size, strength, speed));
        assert_eq!(ui.party().purse("A"), 800);
    }
}

#[test]
fn a_service_is_paid_for_and_not_carried() {
    for (typed, cp, note) in [
        ("3 square meal", 9, "Meal (Square)"),
        ("private room", 80, "Lodging (Private Room"),
        ("10 stabling", 20, "Stabling"),
        ("2 skilled hireling", 100, "Hireling (Skilled)"),
        ("cost of living comfortable month", 400, "Cost of Living"),
    ] {
        let mut ui = shopper();
        ui.keys("/").types(typed).keys("Enter Enter");
        assert_eq!(ui.party().purse("A"), 1000 - cp, "{typed}");
        assert!(ui.party().who("A").all_stacks().all(|stack| stack.money().is_some()));
        assert_has(&ui.party().ledger.last().unwrap().note, note);
    }
}

#[test]
fn every_kit_arrives_whole_and_overfills_nothing_at_any_size() {
    for size in [Size::Tiny, Size::Medium, Size::Large, Size::Huge, Size::Gargantuan] {
        let party = solo(&format!("size: {size}, strength: 10"), "");
        for kit in Catalog::new(party.game).kits() {
            let goods = Listing::Kit(kit).goods(None, size, &party).unwrap();
            let mut whole = party.clone();
            std::sync::Arc::make_mut(&mut whole.holders[0]).stacks.clone_from(&kit.stacks);
            let after = party.after(Edit::Add(goods, Some(party.on("A"))));
            assert_eq!(units(&after), units(&whole), "{size} {}", kit.name);
            assert_eq!(after.stats("A").problems().count(), 0, "{size} {}", kit.name);
        }
    }
}

#[test]
fn find_looks_at_the_selected_holder_first_knows_runes_and_gives_a_total() {
    let mut ui = Ui::demo();
    // Hadrik and Maren have 2 each, Thistle 8 and the cart 20, at 4 sp.
    ui.keys("5 f").types("rations").shows("32 in all, with 4 holders · worth 12 gp 8 sp");
    ui.keys("Enter Space").shows("from Thistle").keys("Esc");
    ui.keys("f").types("+1 striking longsword").shows("1 in all, with 1 holder · worth 144 gp");
    ui.keys("Enter Space").shows("Holding +1 Striking Cold Iron Longsword");
}

const GUESSED: &str = r#"Party(
    creatures: [(name: "A", items: [(item: "deck", qty: 2, note: "marked"), (item: "feed"), (item: "gourd")])],
    catalog: [
        (id: "deck", name: "Cantrip Deck (5-pack)", bulk: 1, guessed: true),
        (id: "feed", name: "Feed", bulk: 2, guessed: true),
        (id: "gourd", name: "Drinking Gourd", bulk: "L", guessed: true),
        (id: "bone-specimen", name: "Bone Specimen", bulk: 3),
    ],
)"#;

#[test]
fn a_guess_that_the_catalog_now_knows_is_offered_once() {
    for (answer, gear) in [
        ("y", "cantrip-deck-5-pack×2 feed-standard gourd"),
        ("n", "deck×2 feed gourd"),
        ("c Tab Space Enter", "cantrip-deck-5-pack×2 feed gourd"),
    ] {
        let home = Home::with("p.ron", GUESSED);
        let mut ui = Ui::at(&home);
        assert_lacks(ui.shows("Feed: guessed 2").screen(), "Bone Specimen:");
        ui.keys(answer).keys("Ctrl-s");
        assert_eq!(ui.party().gear("A"), gear);
        assert_eq!(ui.party().who("A").stacks[0].note, "marked");
        drop(ui);
        assert_lacks(Ui::at(&home).screen(), "Take the catalog's");
    }
}

#[test]
fn the_partys_own_item_outranks_a_new_built_in_one() {
    let party = party(&GUESSED["Party(".len()..GUESSED.len() - 1]);
    assert_eq!(Catalog::of(&party).item("bone specimen").unwrap().bulk.to_string(), "3");
}
