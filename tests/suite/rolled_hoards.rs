//! Rolling what a level lacks, or an encounter's treasure.

use insta::assert_snapshot;
use packmule::catalog::Catalog;
use packmule::model::{Category, Game, Located, Party, Rarity};
use packmule::store::{parse, to_ron};
use packmule::treasure::{Figures, Hoard, Roll, Scope};

use crate::support::arbitrary::one_of;
use crate::support::players::as_players_see;
use crate::support::treasure::{band, column, placed, treasure_at};
use crate::support::{
    ByName, Home, Successes, Ui, assert_has, assert_lacks, for_seeds, make, opened, units,
};

const GAMES: [Game; 2] = [Game::Pathfinder, Game::Starfinder];

fn rolled(party: &Party, scope: Scope, seed: u64) -> Hoard {
    let treasure = treasure_at(party, party.level().unwrap().number().into());
    Hoard::roll(Roll { scope, seed, allows_uncommon: false }, &treasure, party, &Catalog::of(party))
}

/// The party with the hoard hidden in a place named Vault, as its saved file opens.
fn with_hoard(party: &Party, hoard: &Hoard) -> Party {
    let mut campaign = opened(party.clone());
    let seen = as_players_see(campaign.party());
    make(&mut campaign, hoard.edit("Vault", party).unwrap()).unwrap();
    assert_eq!(as_players_see(campaign.party()), seen);
    parse(&to_ron(campaign.party()), "saved").unwrap()
}

#[test]
fn a_rolled_level_fills_its_budget_exactly_for_any_level_and_size() {
    for_seeds(4, |rng| {
        for (game, level) in
            GAMES.into_iter().flat_map(|game| (1..=20).map(move |level| (game, level)))
        {
            let members = rng.usize(1..=8);
            let mut party = band(game, level, members, "");
            // Some of the level may be placed already.
            let mut some = rolled(&party, Scope::Level, rng.u64(..));
            (0..some.rows().len()).filter(|_| rng.bool()).for_each(|row| some.strike(row));
            if rng.bool() && !some.stacks().is_empty() {
                party = with_hoard(&party, &some);
            }
            let rest = rolled(&party, Scope::Level, rng.u64(..));
            let previewed = treasure_at(&party, level).with(
                rest.stacks(),
                "Vault",
                &party,
                &Catalog::of(&party),
            );
            let filled = if rest.rows().is_empty() { party } else { with_hoard(&party, &rest) };
            assert_eq!(column(&previewed, |it| it.placed), placed(&filled, level));
            let budget = column(&treasure_at(&filled, level), |it| it.budget);
            assert_eq!(placed(&filled, level), budget, "{game}, {members} of level {level}");
        }
    });
}

#[test]
fn an_encounters_hoard_is_within_a_tenth_of_its_value_and_overfills_no_row() {
    // GM Core's Treasure by Encounter, in gp.
    let table = [
        (1, [13, 18, 26, 35]),
        (4, [65, 85, 130, 170]),
        (11, [865, 1150, 1725, 2300]),
        (20, [36_800, 49_000, 73_500, 98_000]),
    ];
    let threats = [Scope::Low, Scope::Moderate, Scope::Severe, Scope::Extreme];
    for_seeds(150, |rng| {
        let (game, members, threat) = (one_of(rng, &GAMES), rng.usize(1..=7), rng.usize(..4));
        let (level, values) = one_of(rng, &table);
        let per_gp = if game == Game::Pathfinder { 100 } else { 10 };
        let aim = values[threat] * per_gp * members as u128 / 4;
        let party = band(game, level, members, "");
        let hoard = rolled(&party, threats[threat], rng.u64(..));
        let treasure = treasure_at(&with_hoard(&party, &hoard), level);
        assert!(treasure.value.placed.abs_diff(aim) * 10 <= aim, "{:?} for {aim}", treasure.value);
        assert!(treasure.rows.iter().all(|row| row.figures.over() == 0));
    });
}

#[test]
fn things_are_common_scrolls_have_spells_and_runes_are_on_runestones_or_the_partys_arms() {
    let mut successes = Successes::default();
    for_seeds(120, |rng| {
        let party = band(one_of(rng, &GAMES), rng.u32(1..=8), 4, "");
        let catalog = Catalog::of(&party);
        let filled = with_hoard(&party, &rolled(&party, Scope::Level, rng.u64(..)));
        for located in Located::all(filled.who("Vault")) {
            let (item, title) = (&located.stack.item, located.stack.title());
            assert_eq!(item.rarity, Rarity::Common, "{title}");
            if let Some(rank) = catalog.spell_rank_of(item) {
                let name = title.split_once(" of ").unwrap().1;
                let spell = catalog.spells().iter().find(|spell| spell.name == name).unwrap();
                assert!(spell.rank == rank && !spell.is_cantrip, "{title}");
                successes.count("spell");
            }
            if item.category == Category::Rune {
                let host = &*located.ancestors.last().unwrap().item.id;
                assert_has("runestone longsword shortbow chain-mail leather-armor", host);
                successes.count(host);
            }
        }
    });
    successes.assert_at_least(10, "spell runestone longsword shortbow chain-mail");
}

#[test]
fn members_who_lack_a_striking_rune_at_level_4_get_the_levels_two() {
    let party = band(Game::Pathfinder, 4, 4, "");
    for_seeds(20, |rng| {
        let filled = with_hoard(&party, &rolled(&party, Scope::Level, rng.u64(..)));
        assert_eq!(units(&filled)["striking"], 2);
    });
}

#[test]
fn one_seed_gives_one_hoard_and_only_write_changes_the_file() {
    let text = to_ron(&band(Game::Pathfinder, 4, 4, r#"(name: "Inn")"#));
    let home = Home::with("p.ron", &text);
    let hoard =
        |seed: u32| home.json(&format!("treasure p.ron --roll level --seed {seed} --place Vault"));
    let first = hoard(7);
    assert_eq!(first, hoard(7));
    assert_ne!(first["hoard"]["items"], hoard(8)["hoard"]["items"]);
    let (code, _, errors) =
        home.run(&["treasure", "p.ron", "--roll", "low", "--place", "Inn", "--write"]);
    assert_ne!(code, 0);
    assert_has(errors, "Inn is not a hidden room");
    assert_eq!(home.read("p.ron"), text);

    assert_eq!(home.json("treasure p.ron --roll level --seed 7 --place Vault --write"), first);
    let saved = parse(&home.read("p.ron"), "saved").unwrap();
    assert!(saved.who("Vault").is_hidden());
    assert_eq!(placed(&saved, 4), "P5×2 P4×2 C5×2 C4×2 C3×2 $20000");
    assert_has(home.run(&["treasure", "p.ron", "--roll", "level"]).1, "Level 4 lacks nothing");
}

fn rolling() -> Ui {
    let mut ui = Ui::on(band(Game::Pathfinder, 4, 4, ""));
    ui.keys("% r");
    ui
}

#[test]
fn a_roll_is_a_preview_and_then_one_undo_step() {
    let mut ui = rolling();
    let before = ui.ron();
    assert_snapshot!(ui.screen());
    assert_eq!(ui.keys("Esc").ron(), before);
    assert_eq!(column(&treasure_at(ui.keys("r Enter").party(), 4), Figures::short), "$0");
    assert_eq!(ui.keys("u").ron(), before);
}

#[test]
fn a_row_is_rolled_again_struck_out_or_replaced() {
    let gear = |keys: &str| rolling().keys(keys).keys("Enter").party().gear("Level 4 hoard");
    let last_rows = |gear: String| gear.split_once(' ').unwrap().1.to_owned();
    assert_ne!(gear("Down r"), gear(""));
    assert_eq!(gear("d"), last_rows(gear("")));
    assert_eq!(gear("d d"), gear(""));
    let short = |ui: &mut Ui| column(&treasure_at(ui.keys("Enter").party(), 4), Figures::short);
    assert_eq!(short(rolling().keys("Down r r End Up r")), "$0");
    assert_eq!(short(rolling().keys("d").shows("One 5th-level permanent item to go")), "P5×1 $0");

    let mut ui = rolling();
    ui.keys("/").types("skeleton key").keys("Enter").shows("Skeleton Key");
    assert_eq!(short(&mut ui), "$0");
    assert_has(ui.party().gear("Level 4 hoard"), "skeleton-key");
    assert_lacks(gear(""), "skeleton-key");
}

#[test]
fn uncommon_things_come_once_they_are_allowed() {
    let has_uncommon = |keys: &str| {
        let mut ui = rolling();
        let hoard = ui.keys(keys).keys("Enter").party().who("Level 4 hoard");
        hoard.all_stacks().any(|stack| stack.item.rarity == Rarity::Uncommon)
    };
    assert!((0..8).any(|times| has_uncommon(&format!("a {}", "R ".repeat(times)))));
    assert!(!(0..8).any(|times| has_uncommon(&"R ".repeat(times))));
}
