//! Parties of any level and size, and their treasure in short.

use packmule::catalog::Catalog;
use packmule::model::{Game, Level, Party};
use packmule::treasure::{Figures, ItemKind, LevelTreasure, Treasury};

/// Members `M0`, `M1`, ... with a weapon and armor each, and these places.
pub fn band(game: Game, level: u32, members: usize, places: &str) -> Party {
    let arms = match game {
        Game::Pathfinder => [("longsword", "chain-mail"), ("shortbow", "leather-armor")],
        Game::Starfinder => [("laser-pistol", "second-skin"), ("doshko", "second-skin")],
    };
    let member = |index: usize| {
        let (weapon, armor) = arms[index % 2];
        format!(
            r#"(name: "M{index}", level: {level}, strength: 3, items: [(item: "{weapon}"), (item: "{armor}")]),"#
        )
    };
    let members: String = (0..members).map(member).collect();
    super::party(&format!("version: 3, game: {game}, creatures: [{members}], places: [{places}]"))
}

pub fn treasure_at(party: &Party, level: u32) -> LevelTreasure {
    let level = Level::try_from(i128::from(level)).unwrap();
    Treasury::of(party, &Catalog::of(party), level).at(level).clone()
}

/// One figure of each row where it is not 0, and then of the currency: `P5×2 C3×1 $1500` is two
/// 5th-level permanent items, one 3rd-level consumable and 1,500 cp.
pub fn column(treasure: &LevelTreasure, figure: impl Fn(Figures) -> u128) -> String {
    let rows = treasure.rows.iter().filter(|row| figure(row.figures) > 0).map(|row| {
        let kind = if row.slot.kind == ItemKind::Permanent { 'P' } else { 'C' };
        format!("{kind}{}×{} ", row.slot.level, figure(row.figures))
    });
    format!("{}${}", rows.collect::<String>(), figure(treasure.currency))
}

pub fn found(party: &Party, level: u32) -> String {
    column(&treasure_at(party, level), |figures| figures.found)
}

pub fn placed(party: &Party, level: u32) -> String {
    column(&treasure_at(party, level), |figures| figures.placed)
}
