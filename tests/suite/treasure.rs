//! A level's budget, and what counts as found or placed against it.

use insta::assert_snapshot;
use packmule::model::{Edit, Game, HolderKind, Located, Party};
use packmule::store::{parse, to_ron};
use packmule::treasure::Figures;
use serde_json::json;

use crate::support::arbitrary::{self, one_of};
use crate::support::treasure::{band, column, found, placed, treasure_at};
use crate::support::{
    ByName, Home, Successes, Ui, assert_has, assert_lacks, changing_holder, for_seeds, make, opened,
};

/// Four members of level 4, and a hidden crypt with these things.
fn with_crypt(items: &str) -> Party {
    band(Game::Pathfinder, 4, 4, &format!(r#"(name: "Crypt", hidden: true, items: [{items}])"#))
}

#[test]
fn the_budget_is_the_table_adjusted_for_the_partys_size() {
    for (level, members, expected) in [
        (1, 4, "P2×2 P1×2 C2×2 C1×3 $4000"),
        (4, 4, "P5×2 P4×2 C5×2 C4×2 C3×2 $20000"),
        (4, 5, "P5×2 P4×3 C5×3 C4×3 C3×2 $25000"),
        (4, 6, "P5×2 P4×4 C5×4 C4×4 C3×2 $30000"),
        (4, 3, "P5×2 P4×1 C5×1 C4×1 C3×2 $15000"),
        (4, 2, "P5×1 P4×1 C5×1 C3×1 $10000"),
        (1, 1, "P2×1 $1000"),
        (20, 4, "P20×4 C20×4 C19×2 $14000000"),
        (20, 5, "P20×5 C20×6 C19×2 $17500000"),
    ] {
        let treasure = treasure_at(&band(Game::Pathfinder, level, members, ""), level);
        assert_eq!(column(&treasure, |it| it.budget), expected, "{members} of level {level}");
    }
    let crew = treasure_at(&band(Game::Starfinder, 4, 5, ""), 4);
    assert_eq!(column(&crew, |it| it.budget), "P5×2 P4×3 C5×3 C4×3 C3×2 $2500");
}

#[test]
fn each_kind_of_thing_counts_in_its_row_whether_hidden_or_found() {
    let runes = r#"attached: [(item: "weapon-potency-1"), (item: "striking")]"#;
    for (items, expected) in [
        (&*format!(r#"(item: "warhammer", {runes})"#), "P4×1 $0"),
        (&format!(r#"(item: "warhammer", name: "Oath", {runes})"#), "P4×1 $0"),
        // The plain one is 1 gp, at half.
        (&format!(r#"(item: "warhammer", {runes}), (item: "warhammer")"#), "P4×1 $50"),
        (r#"(item: "chain-mail", attached: [(item: "armor-potency-1")])"#, "P5×1 $0"),
        (r#"(item: "runestone", attached: [(item: "ghost-touch")])"#, "P4×1 $0"),
        // These two have one title.
        (
            r#"(item: "runestone", attached: [(item: "weapon-potency-2")]), (item: "runestone", attached: [(item: "armor-potency-2")])"#,
            "P11×1 P10×1 $0",
        ),
        (r#"(item: "chain-mail", material: ("cold-iron", Low))"#, "P5×1 $0"),
        (r#"(item: "healing-potion-lesser", qty: 3)"#, "C3×3 $0"),
        (r#"(item: "bravos-brew-moderate")"#, "C10×1 $0"),
        // Below the table: a 4 gp consumable in full, and half of 30 gp and of 35 gp.
        (r#"(item: "healing-potion-minor")"#, "$400"),
        (r#"(item: "full-plate")"#, "$1500"),
        (r#"(item: "dagger", attached: [(item: "weapon-potency-1")])"#, "$1750"),
        (r#"(item: "gp", qty: 7), (item: "amethyst", price: "50 gp")"#, "$5700"),
        (r#"(item: "sack", contents: [(item: "healing-potion-lesser")])"#, "C3×1 $0"),
        (
            r#"(item: "healing-potion-lesser", looks_like: "rope", unidentified: "A rope")"#,
            "C3×1 $0",
        ),
        (r#"(item: "healing-potion-lesser", temporary: true)"#, "$0"),
    ] {
        let mut ui = Ui::on(with_crypt(items));
        assert_eq!([placed(ui.party(), 4), found(ui.party(), 4)], [expected, "$0"], "{items}");
        ui.keys("Left End *");
        assert_eq!([placed(ui.party(), 4), found(ui.party(), 4)], ["$0", expected], "{items}");
    }
}

#[test]
fn a_thing_that_is_dragged_or_claimed_out_of_a_hidden_room_is_found() {
    for keys in ["Space 1 Space", "c Enter", "c 1 Enter"] {
        let mut ui = Ui::on(with_crypt(r#"(item: "healing-potion-lesser")"#));
        ui.keys("@").types("crypt").keys("Enter Home").keys(keys);
        assert_eq!([placed(ui.party(), 4), found(ui.party(), 4)], ["$0", "C3×1 $0"], "{keys}");
    }
}

#[test]
fn a_grade_gives_a_starfinder_weapon_its_level() {
    let hold = r#"(name: "Hold", hidden: true, items: [(item: "laser-pistol", grade: Advanced), (item: "credits", qty: 90)])"#;
    let mut ui = Ui::on(band(Game::Starfinder, 4, 4, hold));
    assert_eq!(placed(ui.party(), 4), "P4×1 $90");
    assert_eq!(found(ui.keys("Left End *").party(), 4), "P4×1 $90");
}

#[test]
fn sales_purchases_and_wages_are_not_treasure_and_a_reward_is() {
    let mut ui = Ui::on(band(Game::Pathfinder, 4, 4, ""));
    ui.find("chain").keys("s Enter");
    assert_eq!(ui.party().purse("M0"), 300);
    ui.keys("/").types("rope").keys("Ctrl-b Enter Esc");
    assert_eq!(ui.party().purse("M0"), 250);
    ui.keys("$ r 5 Tab Tab y Enter");
    assert_has(ui.entries().join(""), "earned 5 gp in wages");
    assert_eq!(found(ui.party(), 4), "$0");
    assert_eq!(found(ui.keys("$ r 9 Enter").party(), 4), "$900");
}

#[test]
fn a_place_is_for_its_own_level_or_else_the_partys_and_a_shop_is_for_none() {
    let places = r#"(name: "Now", hidden: true, items: [(item: "gp", qty: 1)]),
        (name: "Later", hidden: true, level: 6, items: [(item: "gp", qty: 20)]),
        (name: "Fence", hidden: true, shop: (), items: [(item: "gp", qty: 300)])"#;
    let mut ui = Ui::on(band(Game::Pathfinder, 4, 4, places));
    assert_eq!([4, 5, 6].map(|level| placed(ui.party(), level)), ["$100", "$0", "$2000"]);
    ui.keys("^");
    assert_eq!([4, 5, 6].map(|level| placed(ui.party(), level)), ["$0", "$100", "$2000"]);
    // What is found counts for the level that finds it.
    ui.keys("@").types("later").keys("Enter *");
    assert_eq!([4, 5, 6].map(|level| found(ui.party(), level)), ["$0", "$2000", "$0"]);
}

#[test]
fn a_room_that_is_hidden_keeps_the_level_that_the_party_then_has() {
    let mut ui = Ui::on(band(Game::Pathfinder, 4, 4, r#"(name: "Cave")"#));
    ui.keys("5 Left *").loot(&["30 gp"]).keys("^");
    assert_eq!([4, 5].map(|level| placed(ui.party(), level)), ["$3000", "$0"]);
}

#[test]
fn the_party_levels_up_in_one_step_and_a_newcomer_restarts_nothing() {
    let mut ui = Ui::on(band(Game::Pathfinder, 4, 4, ""));
    ui.keys("$ r 9 Enter");
    for level in [1, 3, 9] {
        let newcomer = format!(r#"creatures: [(name: "New", level: {level}),"#);
        let joined =
            opened(parse(&ui.ron().replacen("creatures: [", &newcomer, 1), "test").unwrap());
        assert_eq!(joined.party().level().map(|level| level.number()), Some(4));
        assert_eq!(found(joined.party(), 4), "$900");
    }
    let before = ui.ron();
    ui.keys("^ $ r 2 Enter");
    assert!(ui.party().members().all(|it| it.creature().unwrap().level.unwrap().number() == 5));
    assert_eq!([4, 5].map(|level| found(ui.party(), level)), ["$900", "$200"]);
    // Levels 4 and 5 are 850 and 1,350 gp.
    ui.keys("%").shows("Level 5 · 4 members").shows("2,189 gp short");
    ui.keys("Left").shows("Level 4 · the party is level 5").shows("841 gp short");
    assert_eq!(ui.keys("Esc u u").ron(), before);
}

#[test]
fn a_room_that_is_revealed_by_editing_the_file_is_found() {
    let saved = to_ron(opened(with_crypt(r#"(item: "gp", qty: 30)"#)).party());
    let edited = opened(parse(&saved.replace("hidden: true", "hidden: false"), "test").unwrap());
    assert_eq!([placed(edited.party(), 4), found(edited.party(), 4)], ["$0", "$3000"]);
}

const CRYPT: &str = r#"(item: "bravos-brew-moderate"), (item: "healing-potion-lesser", qty: 3),
    (item: "gp", qty: 90), (item: "runestone", attached: [(item: "ghost-touch")])"#;

#[test]
fn the_command_prints_the_contracts_json() {
    let home = Home::with("p.ron", &to_ron(&with_crypt(CRYPT)));
    let row = |level: u32, budget: u32, placed: u32| json!({"level": level, "budget": budget, "found": 0, "placed": placed});
    assert_eq!(
        home.json("treasure p.ron"),
        json!({"level": 4, "permanent": [row(5, 2, 0), row(4, 2, 1)],
            "consumables": [row(10, 0, 1), row(5, 2, 0), row(4, 2, 0), row(3, 2, 3)],
            "currency": {"budget": 20_000, "found": 0, "placed": 9000}})
    );
    assert_eq!(
        home.json("treasure p.ron --level 5")["currency"],
        json!({"budget": 32_000, "found": 0, "placed": 0})
    );
}

#[test]
fn a_party_with_no_levels_is_asked_for_one() {
    let home = Home::with(
        "p.ron",
        r#"Party(creatures: [(name: "A")], places: [(name: "B", hidden: true, items: [(item: "gp")])])"#,
    );
    let (code, _, errors) = home.run(&["treasure", "p.ron"]);
    assert_ne!(code, 0);
    assert_has(errors, "--level");
    assert_eq!(
        home.json("treasure p.ron --level 4")["currency"],
        json!({"budget": 5000, "found": 0, "placed": 100})
    );
}

#[test]
fn the_screen_says_what_is_short_what_is_over_and_who_lacks_a_rune() {
    let mut ui = Ui::on(with_crypt(CRYPT));
    assert_snapshot!(ui.keys("$ r 1 5 Enter %").screen());
    ui.resize(200, 40).shows("Two 5th-level permanent items, one 4th-level permanent item");
    ui.shows("M0, M1, M2 and M3 have no +1 weapon potency rune or striking rune.")
        .shows("Over by one 3rd-level consumable.");
    ui.shows("Too high for level 4: one 10th-level consumable (Bravo's Brew (Moderate) in Crypt).");
    assert_lacks(ui.keys("W").screen(), "850");
}

#[test]
fn a_thing_that_is_too_high_is_remarked_on_as_it_is_placed() {
    let mut ui = Ui::on(with_crypt(""));
    ui.resize(160, 30).keys("Left End /").types("moderate bravo's brew").keys("Enter");
    ui.shows("is level 10, too high for level 4");
}

#[test]
fn revealing_moves_figures_from_placed_to_found_and_changes_nothing_else() {
    let mut successes = Successes::default();
    for_seeds(300, |rng| {
        let level = rng.u32(1..6);
        let mut party = band(
            Game::Pathfinder,
            level,
            rng.usize(1..7),
            r#"(name: "Crypt", hidden: true), (name: "Cave")"#,
        );
        let random = arbitrary::party(rng);
        for (index, source) in [(1, "Hoard"), (2, "C0")] {
            let mut stacks = random.who(source).stacks.clone();
            for stack in &mut stacks {
                stack.visit_mut(&mut |part| part.owner = None);
                stack.carry = Default::default();
                stack.hidden = rng.u8(..3) == 0;
            }
            let index = party.holders.len() - index;
            std::sync::Arc::make_mut(&mut party.holders[index]).stacks = stacks;
        }
        let mut campaign = opened(parse(&to_ron(&party), "test").unwrap());
        for _ in 0..4 {
            let party = campaign.party().clone();
            let hidden = party.holders().flat_map(Located::all).filter(|it| it.stack.hidden);
            let stack = rng.choice(hidden.collect::<Vec<_>>()).filter(|_| rng.bool());
            let room = changing_holder(party.who("Crypt"), |crypt| {
                if let HolderKind::Place(place) = &mut crypt.kind {
                    place.hidden = false;
                }
            });
            let edit = stack.map_or(room, |it| Edit::SetHidden(vec![it.stack.id], false));
            _ = make(&mut campaign, edit);
            let [before, after] = [&party, campaign.party()].map(|it| treasure_at(it, level));
            let sum = |it: Figures| it.found + it.placed;
            assert_eq!(column(&after, sum), column(&before, sum));
            assert_eq!(column(&after, |it| it.budget), column(&before, |it| it.budget));
            assert!(after.value.found >= before.value.found);
            let other = one_of(rng, &[level + 1, 20]);
            assert_eq!(treasure_at(campaign.party(), other), treasure_at(&party, other));
            assert!(
                party.holders().all(|it| party.gear(&it.name) == campaign.party().gear(&it.name))
            );
            successes.count(if after == before { "same" } else { "moved" });
        }
    });
    successes.assert_at_least(300, "moved");
}
