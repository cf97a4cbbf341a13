//! What the rulebooks hand out in a level and in an encounter (GM Core, pp. 59 and 61).

use strum::{Display, VariantArray};

use crate::model::{Game, Item, Level, Money};
use crate::text::number::ordinal;

/// The tables are for a party of this many.
const USUAL_MEMBERS: usize = 4;

/// For each level, in gp: the treasure of a low, a moderate, a severe and an extreme encounter.
#[rustfmt::skip]
const BY_ENCOUNTER: [[u32; 4]; 20] = [
    [13, 18, 26, 35],
    [23, 30, 45, 60],
    [38, 50, 75, 100],
    [65, 85, 130, 170],
    [100, 135, 200, 270],
    [150, 200, 300, 400],
    [220, 290, 440, 580],
    [300, 400, 600, 800],
    [430, 570, 860, 1_140],
    [600, 800, 1_200, 1_600],
    [865, 1_150, 1_725, 2_300],
    [1_250, 1_650, 2_475, 3_300],
    [1_875, 2_500, 3_750, 5_000],
    [2_750, 3_650, 5_500, 7_300],
    [4_100, 5_450, 8_200, 10_900],
    [6_200, 8_250, 12_400, 16_500],
    [9_600, 12_800, 19_200, 25_600],
    [15_600, 20_800, 31_200, 41_600],
    [26_600, 35_500, 53_250, 71_000],
    [36_800, 49_000, 73_500, 98_000],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum ItemKind {
    Permanent,
    Consumable,
}

impl ItemKind {
    pub fn of(item: &Item) -> Self {
        if item.is_consumable() { Self::Consumable } else { Self::Permanent }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Permanent => "permanent item",
            Self::Consumable => "consumable",
        }
    }
}

/// A kind of item at one level, which is a row of a budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub kind: ItemKind,
    pub level: u32,
}

impl Slot {
    /// The row in words: `5th-level consumable`.
    pub fn describe(self) -> String {
        format!("{}-level {}", ordinal(self.level), self.kind.noun())
    }
}

/// How many items of each kind and level this many members should find during the level. Every row
/// of the table is there, even if a small party gets nothing in it.
pub(super) fn item_budget(level: Level, members: usize) -> Vec<(Slot, u64)> {
    let own = u32::from(level.number());
    let next = level.plus(1).unwrap_or(level).number().into();
    // Each is an item level with its count for four members. At level 20 the next level is 20 too.
    let permanent = vec![(own, 2), (next, 2)];
    let consumables = match own {
        1 => vec![(own, 3), (next, 2)],
        _ => vec![(own, 2), (next, 2), (own - 1, 2)],
    };
    let mut rows: Vec<(Slot, u64)> = Vec::new();
    for (kind, counts, per_member) in
        [(ItemKind::Permanent, permanent, 1), (ItemKind::Consumable, consumables, 2)]
    {
        for (level, count) in for_members(counts, per_member, members) {
            let slot = Slot { kind, level };
            match rows.iter_mut().find(|(other, _)| *other == slot) {
                Some((_, total)) => *total += count,
                None => rows.push((slot, count)),
            }
        }
    }
    rows
}

/// Each member past four adds one to each of the first `per_member` rows. Each member short of four
/// takes off as many, from the rows in turn.
fn for_members(mut counts: Vec<(u32, u64)>, per_member: usize, members: usize) -> Vec<(u32, u64)> {
    for (_, count) in counts.iter_mut().take(per_member) {
        *count += members.saturating_sub(USUAL_MEMBERS) as u64;
    }
    let mut fewer = USUAL_MEMBERS.saturating_sub(members) * per_member;
    while fewer > 0 && counts.iter().any(|&(_, count)| count > 0) {
        for (_, count) in counts.iter_mut().filter(|(_, count)| *count > 0).take(fewer) {
            *count -= 1;
            fewer -= 1;
        }
    }
    counts
}

/// What a hoard is rolled for: all that the level lacks, or one encounter of this threat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    #[default]
    Level,
    Low,
    Moderate,
    Severe,
    Extreme,
}

impl Scope {
    /// What the encounter's treasure is worth, unless this is a whole level. Starfinder has no such
    /// table, so by a ruling it uses Pathfinder's at ten credits to the gp.
    pub fn encounter_value(self, level: Level, members: usize, game: Game) -> Option<Money> {
        let column = (self as usize).checked_sub(1)?;
        let for_four = game.from_gp(BY_ENCOUNTER[usize::from(level.number()) - 1][column].into());
        Some(Money(for_four.0 * members as u128 / USUAL_MEMBERS as u128))
    }
}
