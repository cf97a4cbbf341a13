//! Levels, and the treasure that the rulebooks expect at each (GM Core, pp. 59 and 61).

use std::fmt;

use super::{Game, Money};
use crate::model::hard_limit::HardLimit;
use crate::model::refusal::Refusal;

/// For each level, in gp: what a party of four finds during it, and a new character's lump sum.
#[rustfmt::skip]
const TREASURE: [(u32, u32); 20] = [
    (175, 15), (300, 30), (500, 75), (850, 140), (1_350, 270),
    (2_000, 450), (2_900, 720), (4_000, 1_100), (5_700, 1_600), (8_000, 2_300),
    (11_500, 3_200), (16_500, 4_500), (25_000, 6_400), (36_500, 9_300), (54_500, 13_500),
    (82_500, 20_000), (128_000, 30_000), (208_000, 45_000), (355_000, 69_000), (490_000, 112_000),
];

/// A character level, from 1 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub fn number(self) -> u8 {
        self.0
    }

    /// The mean level, rounded to the nearest, with a half rounded up.
    pub fn mean(levels: impl Iterator<Item = Self>) -> Option<Self> {
        let (sum, count) =
            levels.fold((0, 0), |(sum, count), level| (sum + usize::from(level.0), count + 1));
        Some(Self((2 * sum + count).checked_div(2 * count)? as u8))
    }

    /// The treasure that this many members should find during the level.
    pub fn budget(self, members: usize, game: Game) -> Money {
        Money(game.from_gp(TREASURE[usize::from(self.0) - 1].0.into()).0 * members as u128 / 4)
    }

    pub fn lump_sum(self, game: Game) -> Money {
        game.from_gp(TREASURE[usize::from(self.0) - 1].1.into())
    }
}

impl TryFrom<i128> for Level {
    type Error = Refusal;

    fn try_from(number: i128) -> Result<Self, Refusal> {
        HardLimit::Level.validate(number).map(Self)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
