//! Distance travelled, and the terrain that slows it (`docs/rules.md`, section 10).

use std::fmt;
use std::ops::Add;

use strum::{Display, VariantArray};

use crate::text::number::with_separators;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Terrain {
    #[default]
    Normal,
    Difficult,
    Greater,
}

/// A distance, stored in thirtieths of a mile so that a half or a third of any day's march is
/// exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Miles(u64);

impl Miles {
    const PARTS: u64 = 30;

    pub fn whole(miles: u32) -> Self {
        Self(u64::from(miles) * Self::PARTS)
    }

    /// A day's march is 0.8 miles for each foot of Speed.
    pub fn in_a_day(speed: u32, terrain: Terrain) -> Self {
        let slowed_by = match terrain {
            Terrain::Normal => 1,
            Terrain::Difficult => 2,
            Terrain::Greater => 3,
        };
        Self(u64::from(speed) * Self::PARTS * 4 / 5 / slowed_by)
    }

    pub fn rounded(self) -> u64 {
        (self.0 + Self::PARTS / 2) / Self::PARTS
    }

    /// The distance in hundredths of a mile, rounded to the nearest.
    pub fn hundredths(self) -> u64 {
        (self.0 * 100 + Self::PARTS / 2) / Self::PARTS
    }
}

impl Add for Miles {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// Shows at most one decimal: `16`, or `6.7`.
impl fmt::Display for Miles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.0 * 10 + Self::PARTS / 2) / Self::PARTS;
        match (with_separators(tenths / 10), tenths % 10) {
            (miles, 0) => f.write_str(&miles),
            (miles, tenths) => write!(f, "{miles}.{tenths}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_four_fifths_of_a_mile_for_each_foot_of_speed_and_less_in_bad_terrain() {
        let hundredths = |terrain| Miles::in_a_day(25, terrain).hundredths();
        assert_eq!(
            [Terrain::Normal, Terrain::Difficult, Terrain::Greater].map(hundredths),
            [2000, 1000, 667]
        );
    }

    #[test]
    fn thirds_of_a_march_add_up_exactly() {
        let third = Miles::in_a_day(25, Terrain::Greater);
        assert_eq!(third + third + third, Miles::whole(20));
    }
}
