//! Levels, and the treasure that the rulebooks expect at each (GM Core, pp. 59 and 61).

use std::fmt;

use super::{Game, Money};
use crate::model::hard_limit::HardLimit;
use crate::model::refusal::Refusal;

/// One row of Party Treasure by Level and of Character Wealth, in gp.
#[derive(Clone, Copy)]
struct Figures {
    /// All that a party of four finds during the level, and the part of it that is currency.
    total: u32,
    currency: u32,
    /// The currency for each member past four.
    extra_currency: u32,
    lump_sum: u32,
}

#[rustfmt::skip]
const FIGURES: [[u32; 4]; 20] = [
    [175, 40, 10, 15],
    [300, 70, 18, 30],
    [500, 120, 30, 75],
    [850, 200, 50, 140],
    [1_350, 320, 80, 270],
    [2_000, 500, 125, 450],
    [2_900, 720, 180, 720],
    [4_000, 1_000, 250, 1_100],
    [5_700, 1_400, 350, 1_600],
    [8_000, 2_000, 500, 2_300],
    [11_500, 2_800, 700, 3_200],
    [16_500, 4_000, 1_000, 4_500],
    [25_000, 6_000, 1_500, 6_400],
    [36_500, 9_000, 2_250, 9_300],
    [54_500, 13_000, 3_250, 13_500],
    [82_500, 20_000, 5_000, 20_000],
    [128_000, 30_000, 7_500, 30_000],
    [208_000, 48_000, 12_000, 45_000],
    [355_000, 80_000, 20_000, 69_000],
    [490_000, 140_000, 35_000, 112_000],
];

/// A character level, from 1 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const FIRST: Self = Self(1);

    pub fn number(self) -> u8 {
        self.0
    }

    /// Every level, the lowest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=FIGURES.len() as u8).map(Self)
    }

    /// The level that is this many higher or lower, if there is one.
    pub fn plus(self, levels: i8) -> Option<Self> {
        Self::try_from(i128::from(self.0) + i128::from(levels)).ok()
    }

    /// The level of a party whose members have these: the mean of those within a level of the
    /// middle one, so that a newcomer who is far behind or ahead does not move it. A half rounds up.
    pub fn of_party(mut levels: Vec<Self>) -> Option<Self> {
        levels.sort_unstable();
        let middle = [levels.len().checked_sub(1)? / 2, levels.len() / 2];
        let [lower, upper] = middle.map(|index| levels[index].0);
        let is_near = |level: &Self| (2 * level.0).abs_diff(lower + upper) <= 2;
        if levels.iter().any(is_near) {
            levels.retain(is_near);
        }
        let sum: usize = levels.iter().map(|level| usize::from(level.0)).sum();
        Some(Self(((2 * sum + levels.len()) / (2 * levels.len())) as u8))
    }

    fn figures(self) -> Figures {
        let [total, currency, extra_currency, lump_sum] = FIGURES[usize::from(self.0) - 1];
        Figures { total, currency, extra_currency, lump_sum }
    }

    /// The treasure that this many members should find during the level.
    pub fn budget(self, members: usize, game: Game) -> Money {
        Money(game.from_gp(self.figures().total.into()).0 * members as u128 / 4)
    }

    /// The currency that this many members should find during the level.
    pub fn currency(self, members: usize, game: Game) -> Money {
        let Figures { currency, extra_currency, .. } = self.figures();
        let extra = u128::from(extra_currency);
        game.from_gp((u128::from(currency) + extra * members as u128).saturating_sub(extra * 4))
    }

    pub fn lump_sum(self, game: Game) -> Money {
        game.from_gp(self.figures().lump_sum.into())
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

#[cfg(test)]
mod tests {
    use super::Level;

    #[test]
    fn a_member_far_from_the_others_does_not_move_the_partys_level() {
        let cases: [(&[u8], u8); 9] = [
            (&[4, 4, 4, 4, 1], 4),
            (&[4, 4, 4, 4, 9], 4),
            (&[4, 4, 4, 1, 1], 4),
            (&[4, 4, 1], 4),
            (&[3, 4, 4, 5, 1], 4),
            (&[4, 4, 5, 5, 1], 5),
            (&[4, 5], 5),
            (&[5, 7], 6),
            (&[1, 20], 11),
        ];
        for (levels, expected) in cases {
            let party = Level::of_party(levels.iter().copied().map(Level).collect());
            assert_eq!(party, Some(Level(expected)), "{levels:?}");
        }
        assert_eq!(Level::of_party(Vec::new()), None);
    }
}
