//! Shops: their stock, and buying and selling by dragging.

use packmule::balance::{Aim, Progress, plans};
use packmule::import::{ImportOptions, import};
use packmule::model::{
    Audience, Edit, Game, Loads, Located, Owner, Party, Pick, SalePrice, ShareOut, Shop, Terrain,
    Trip, Worth,
};
use packmule::report::Format;
use packmule::store::{parse, to_ron};

use crate::support::arbitrary::{self, one_of};
use crate::support::loot::{Account, alone, into};
use crate::support::players::as_players_see;
use crate::support::{
    ByName, Home, Successes, Ui, assert_has, assert_lacks, assert_same_party, for_seeds, party,
    report, source,
};

const TOWN: &str = r#"version: 3, creatures: [
        (name: "Ann", strength: 4, items: [(item: "greatsword"), (item: "amethyst", price: "8 gp"), (item: "gp", qty: 50)]),
        (name: "Bo", items: [(item: "gp", qty: 1)])],
    places: [(name: "Smithy", shop: (level: 1, sells_at: 120, buys_at: 40), items: [
        (item: "full-plate", qty: 2), (item: "arrows", qty: 100), (item: "flail", hidden: true)])]"#;

#[test]
fn dragging_out_of_a_shop_buys_one_at_its_price() {
    let mut ui = Ui::of(TOWN);
    // 30 gp at 120%.
    ui.keys("3 Home")
        .keys("Space 1")
        .shows("2 → 6 / 9")
        .shows("Ann pays 36 gp and has 14 gp")
        .keys("Space");
    assert_eq!(ui.party().purse("Ann"), 1400);
    assert_eq!(ui.party().gear("Smithy"), "full-plate arrows×100 flail");
    assert_eq!(ui.entries(), ["bought: Ann bought Full Plate for 36 gp"]);
    // Ten arrows are 1 sp.
    ui.keys("3 Home Down").keys("Space 2 Space");
    assert_eq!((ui.party().purse("Bo"), ui.party().stack("Bo", "arrows").qty), (88, 10));
}

#[test]
fn what_the_purse_cannot_pay_for_stays_in_the_shop() {
    let mut ui = Ui::of(TOWN);
    let before = ui.ron();
    ui.keys("3 Home").keys("Space 2").shows("36 gp").keys("Space ! Esc Esc");
    assert_eq!(ui.ron(), before);
}

#[test]
fn dragging_into_a_shop_sells_and_gems_bring_their_full_price() {
    let mut ui = Ui::of(TOWN);
    // 2 gp at 40%.
    ui.find("greatsword").keys("Space 3").shows("8 sp").keys("Space");
    ui.find("amethyst").keys("Space 3 Space");
    assert_eq!(ui.party().purse("Ann"), 5000 + 80 + 800);
    assert!(ui.party().found("Smithy", "greatsword").is_stock());
    assert_eq!(ui.entries()[0], "sold: Ann sold Greatsword for 8 sp");
}

#[test]
fn a_price_can_be_haggled() {
    let mut ui = Ui::of(TOWN);
    ui.keys("3 Home").keys("Space 1 $").types("25").keys("Enter");
    ui.find("greatsword").keys("Space 3 $").types("3").keys("Enter");
    assert_eq!(ui.party().purse("Ann"), 5000 - 2500 + 300);
}

#[test]
fn a_shop_with_a_level_offers_the_catalogs_common_things_up_to_it() {
    let mut ui = Ui::of(TOWN);
    assert_lacks(ui.keys("3 b").types("healing potion").shows("Minor").screen(), "Lesser");
    ui.keys("Enter 1 Space");
    // 4 gp at 120%.
    assert_eq!(ui.party().purse("Ann"), 5000 - 480);
    assert_has(ui.party().gear("Ann"), "healing-potion-minor");
    assert_lacks(ui.keys("3 b").types("katana").screen(), "Katana");
}

#[test]
fn stock_is_nobodys_and_cannot_be_had_for_nothing() {
    let town = party(TOWN);
    let plate = || town.pick("Smithy", "full-plate");
    for edit in [
        Edit::Move(plate(), town.on("Ann")),
        Edit::Lend(plate(), town.on("Ann")),
        Edit::DropToGround(plate()),
        Edit::Sell { picks: plate(), price: SalePrice::Percent(50), paid_to: None },
        Edit::Use(vec![town.stack("Smithy", "arrows").id], None),
    ] {
        assert_has(town.refusal(edit), "is for sale at Smithy");
    }
    let json = Home::with("p.ron", &to_ron(&town)).json("report p.ron");
    assert_eq!(json["holders"][2]["items"][0]["belongs"], "shop");
}

#[test]
fn players_see_an_open_shops_stock_and_prices() {
    let page = report(&party(TOWN), Audience::Players, Format::Html);
    for part in ["Smithy", "Full Plate", "36 gp"] {
        assert_has(&page, part);
    }
    assert_lacks(as_players_see(&party(TOWN)), "Flail");
    let closed = party(&TOWN.replace("shop:", "hidden: true, shop:"));
    assert_lacks(as_players_see(&closed), "Smithy");
}

#[test]
fn a_shop_a_rooms_level_and_keep_survive_the_file_and_a_spreadsheet() {
    let places =
        r#"places: [(name: "Den", hidden: true, level: 7, items: [(item: "rope", keep: true)]),"#;
    let town = party(&TOWN.replace("places: [", places));
    assert_same_party(&parse(&to_ron(&town), "saved").unwrap(), &town);
    let imported = alone(&report(&town, Audience::GameMaster, Format::Csv));
    for name in ["Den", "Smithy"] {
        assert_eq!(imported.party().who(name).as_place(), town.who(name).as_place());
    }
    assert!(imported.party().stack("Den", "rope").keep);
}

#[test]
fn a_spreadsheets_stock_never_becomes_loot() {
    let sheet = "item,holder,belongs\nrope,Smithy,shop";
    assert!(alone(sheet).party().found("Smithy", "rope").is_stock());
    assert!(into(&party(TOWN), sheet).party().found("Smithy", "rope").is_stock());
    let plain = party(r#"places: [(name: "Smithy")]"#);
    for (sheet, cause) in
        [(sheet, "Smithy is not a shop"), ("item,belongs\nrope,shop", "needs a holder")]
    {
        let refusal = import(&plain, &[source(sheet)], &ImportOptions::default()).err().unwrap();
        assert_has(refusal, cause);
    }
}

#[test]
fn a_foundry_merchant_is_a_shop() {
    let imported = alone(
        r#"{"name": "Stall", "type": "loot", "system": {"lootSheetType": "Merchant", "details": {"level": {"value": 3}}},
            "items": [{"name": "Rope", "type": "equipment", "system": {"quantity": 4}}]}"#,
    );
    let party = imported.party();
    assert_eq!(party.who("Stall").shop(), Some(Shop { level: Some(3), ..Shop::default() }));
    assert!(party.found("Stall", "rope").is_stock());
}

/// The party less all that is hidden or for sale, and those things in short.
fn less_out_of_reach(party: &Party) -> (Party, Vec<String>) {
    let mut rest = party.clone();
    let mut apart = Vec::new();
    for holder in &mut rest.holders {
        let is_out = |located: &Located<'_>| located.is_stock() || located.is_hidden();
        let out: Vec<_> = Located::all(holder).into_iter().filter(is_out).collect();
        // A temporary thing expires wherever it is.
        apart.extend(
            out.iter()
                .filter(|it| !it.stack.condition.temporary)
                .map(|it| format!("{} {} {:?}", holder.name, it.stack.label(), it.stack.uses)),
        );
        // A container in a shop may hold something that is a member's.
        let bare = out.iter().filter(|located| located.stack.contents.is_empty());
        let ids: Vec<_> = bare.map(|located| located.stack.id).collect();
        std::sync::Arc::make_mut(holder).stacks.retain(|stack| !ids.contains(&stack.id));
    }
    (rest, apart)
}

#[test]
fn nothing_hidden_or_in_a_shop_is_sold_eaten_planned_or_counted() {
    let mut successes = Successes::default();
    for_seeds(150, |rng| {
        let goods = r#"(item: "rations", qty: 5), (item: "gp", qty: 700), (item: "full-plate"), (item: "arrows", qty: 30)"#;
        let hidden = goods.replace(')', ", hidden: true)");
        let places = format!(
            r#"places: [(name: "Den", hidden: true, items: [{goods}]), (name: "Stall", shop: (), items: [{goods}]),
            (name: "Hall", items: [{hidden}, (item: "club"), (item: "pp")]),"#
        );
        let start = if rng.bool() {
            arbitrary::party(rng)
        } else {
            arbitrary::supplied(rng, Game::Pathfinder)
        };
        let party = parse(&to_ron(&start).replacen("places: [", &places, 1), "test").unwrap();
        let loads = Loads::of(&party);
        let (rest, apart) = less_out_of_reach(&party);
        let worths = |party: &Party| {
            let worth = Worth::of(party, &Loads::of(party));
            party
                .owners()
                .map(|owner: Owner| (worth.value(owner), worth.money(owner)))
                .collect::<Vec<_>>()
        };
        assert_eq!(worths(&party), worths(&rest));

        let any = one_of(rng, &party.holders().flat_map(Located::all).collect::<Vec<_>>()).stack;
        let edits = [
            Edit::ShareOut(ShareOut { sell: true, ..ShareOut::default() }),
            Edit::Travel(Trip::Days(rng.u32(1..40), Terrain::Normal)),
            Edit::Pay(vec![arbitrary::purse_amount(rng, &party)]),
            Edit::Sell {
                picks: vec![Pick::all(any)],
                price: SalePrice::Percent(50),
                paid_to: None,
            },
            arbitrary::using(rng, &party),
        ];
        for edit in edits {
            let Ok(outcome) = party.apply(&loads, &edit) else { continue };
            assert_eq!(less_out_of_reach(&outcome.party).1, apart, "{edit:?}");
            successes.count_edit(&edit);
        }
        let place = party.id(one_of(rng, &["Den", "Stall", "Hall"]));
        let aim = if rng.bool() { Aim::Balance } else { Aim::Take(place) };
        for plan in plans(&party, &loads, &aim.into(), &Progress::default()).unwrap_or_default() {
            assert_eq!(less_out_of_reach(&plan.outcome.party).1, apart);
            successes.count("Plan");
        }
    });
    successes.assert_at_least(10, "ShareOut Travel Pay Sell Use Plan");
}
