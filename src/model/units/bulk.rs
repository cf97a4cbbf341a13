//! The three measures of Bulk: of one item, of a sum, and of the room in a container.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul};
use std::str::FromStr;

use crate::model::hard_limit::HardLimit;
use crate::model::refusal::Refusal;
use crate::text::number::{Decimal, parse_whole, with_separators};

/// The Bulk of one item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bulk {
    #[default]
    Negligible,
    Light,
    /// A whole number of Bulk, which is at least 1.
    Whole(u32),
}

impl Bulk {
    pub fn whole(bulk: u32) -> Self {
        if bulk == 0 { Self::Negligible } else { Self::Whole(bulk) }
    }

    pub fn load(self) -> Load {
        match self {
            Self::Negligible => Load::ZERO,
            Self::Light => Load(1),
            Self::Whole(bulk) => Load::of_whole(bulk.into()),
        }
    }

    /// The Bulk of the same item in a light material such as dawnsilver (`docs/rules.md`, section
    /// 2).
    pub fn lightened(self) -> Self {
        match self {
            Self::Whole(1) => Self::Light,
            Self::Whole(bulk) => Self::whole(bulk.saturating_sub(1)),
            lighter => lighter,
        }
    }

    /// Reads a Bulk, or estimates one from a weight such as `7 lb` or `3 kg` (`docs/rules.md`,
    /// section 2).
    pub fn from_bulk_or_weight(text: &str) -> Result<Self, Refusal> {
        const POUND: u128 = 453_592_370;
        let lower = text.trim().to_lowercase();
        let (amount, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(0));
        let micrograms = match unit.trim_end_matches(['.', 's']) {
            "lb" | "pound" => POUND,
            "oz" | "ounce" => POUND.div_ceil(16),
            "kg" | "kilo" | "kilogram" => 1_000_000_000,
            "g" | "gram" => 1_000_000,
            _ => return text.parse(),
        };
        // Sixteen rounded ounces overshoot a pound by a few micrograms, which must not add a Bulk.
        let weight = Decimal::parse(amount)?.times(micrograms);
        Ok(match weight {
            _ if weight < POUND / 4 => Self::Negligible,
            _ if weight < 5 * POUND => Self::Light,
            _ => {
                let tens = (weight - weight / 10_000_000).div_ceil(10 * POUND);
                Self::Whole(HardLimit::Number("Bulk").validate(tens)?)
            }
        })
    }
}

impl FromStr for Bulk {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let lower = text.trim().to_lowercase();
        let word = lower.strip_suffix("bulk").unwrap_or(&lower).trim();
        let tenths = match word {
            "-" | "—" | "–" | "−" | "negligible" => Some(0),
            "l" | "1l" | "light" => Some(1),
            number => Decimal::parse(number).ok().and_then(|number| number.times_exactly(10)),
        };
        match tenths {
            Some(1) => Ok(Self::Light),
            Some(tenths) if tenths % 10 == 0 || tenths == u128::MAX => {
                Ok(Self::whole(HardLimit::Number("Bulk").validate(tenths / 10)?))
            }
            _ => Err(format!("\"{text}\" is not a Bulk: write a whole number, L or -").into()),
        }
    }
}

impl fmt::Display for Bulk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Negligible => f.pad("-"),
            Self::Light => f.pad("L"),
            Self::Whole(bulk) => bulk.fmt(f),
        }
    }
}

/// A sum of Bulk, counted in whole L.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Load(u128);

impl Load {
    pub const ZERO: Self = Self(0);

    pub fn of_light(light: u128) -> Self {
        Self(light)
    }

    pub fn of_whole(bulk: u128) -> Self {
        Self(bulk * 10)
    }

    /// The heaviest load that still rounds down to `bulk`.
    pub fn heaviest_within(bulk: u128) -> Self {
        Self(bulk * 10 + 9)
    }

    pub fn in_light(self) -> u128 {
        self.0
    }

    pub fn whole(self) -> u128 {
        self.0 / 10
    }

    /// The L left over after the whole Bulk: 0 to 9.
    pub fn light(self) -> u8 {
        (self.0 % 10) as u8
    }

    pub fn halved(self) -> Self {
        Self(self.0 / 2)
    }

    /// Subtracts, stopping at 0.
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Add for Load {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Load {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Mul<u64> for Load {
    type Output = Self;

    fn mul(self, count: u64) -> Self {
        Self(self.0 * u128::from(count))
    }
}

impl Sum for Load {
    fn sum<I: Iterator<Item = Self>>(loads: I) -> Self {
        loads.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (self.whole(), self.light()) {
            (whole, 0) => with_separators(whole),
            (0, 1) => "L".into(),
            (0, light) => format!("{light}L"),
            (whole, light) => format!("{}+{light}L", with_separators(whole)),
        })
    }
}

/// How much a container or vehicle takes, or how much of its contents a container ignores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Capacity(Load);

impl Capacity {
    pub fn of(load: Load) -> Self {
        Self(load)
    }

    pub fn load(self) -> Load {
        self.0
    }

    /// The heaviest fill that fits (`docs/rules.md`, section 5). Only whole Bulk is compared,
    /// unless the capacity is under 1 Bulk.
    pub fn heaviest_fill(self) -> Load {
        match self.0.whole() {
            0 => self.0,
            whole => Load::heaviest_within(whole),
        }
    }
}

impl FromStr for Capacity {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let light = match text.trim().strip_suffix(['L', 'l']) {
            Some("") => Some(1),
            Some(count) => parse_whole(count),
            None => Decimal::parse(text).ok().and_then(|number| number.times_exactly(10)),
        };
        let light = light.ok_or_else(|| {
            format!("\"{text}\" is not a capacity: write a number, or light items such as \"4L\"")
        })?;
        HardLimit::Number("a capacity").check(light.div_ceil(10))?;
        Ok(Self(Load(light)))
    }
}

impl fmt::Display for Capacity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.light() {
            0 => self.0.whole().fmt(f),
            _ => f.pad(&format!("{}L", self.0.in_light())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_gives_an_estimate() {
        for (weight, bulk) in [
            ("3 oz", "-"),
            ("4 oz", "L"),
            ("4.9 lb", "L"),
            ("5 lb", "1"),
            ("7 lbs", "1"),
            ("10 lb", "1"),
            ("160 oz", "1"),
            ("11 Pounds", "2"),
            ("2 kg", "L"),
            ("3 kg", "1"),
            ("100 g", "-"),
            ("light", "L"),
            ("—", "-"),
            ("3", "3"),
        ] {
            assert_eq!(Bulk::from_bulk_or_weight(weight).unwrap().to_string(), bulk, "{weight}");
        }
        assert!(Bulk::from_bulk_or_weight("heavy").is_err());
    }

    #[test]
    fn ten_light_are_one_bulk_and_the_rest_is_shown_beside_it() {
        for (light, shown) in [(0, "0"), (1, "L"), (9, "9L"), (10, "1"), (49, "4+9L")] {
            assert_eq!(Load::of_light(light).to_string(), shown);
        }
    }

    #[test]
    fn a_light_material_takes_one_off_down_to_light() {
        for (bulk, lightened) in [("4", "3"), ("1", "L"), ("L", "L"), ("-", "-")] {
            assert_eq!(bulk.parse::<Bulk>().unwrap().lightened().to_string(), lightened);
        }
    }

    #[test]
    fn a_container_holds_up_to_nine_light_over_unless_it_holds_less_than_one_bulk() {
        let heaviest = |capacity: &str| capacity.parse::<Capacity>().unwrap().heaviest_fill();
        assert_eq!(heaviest("4"), Load::of_light(49));
        assert_eq!(heaviest("4L"), Load::of_light(4));
    }
}
