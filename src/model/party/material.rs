//! What an item is made of, and how well.

use std::sync::Arc;

use strum::{Display, EnumString, VariantArray};

use super::Category;
use crate::model::units::{Game, Money};

#[derive(Debug, PartialEq)]
pub struct Material {
    pub id: String,
    pub name: String,
    pub aliases: Vec<String>,
    pub lightens: bool,
    /// The only game that has this material, or `None` if both have it.
    pub only_in: Option<Game>,
    /// The grades that it is made in, lowest first.
    pub prices: Vec<MaterialPrices>,
}

impl Material {
    pub fn is_in(&self, game: Game) -> bool {
        self.only_in.is_none_or(|only| only == game)
    }
}

/// A material's Prices at one grade, in gp, and the levels of arms that are made of it. A figure is
/// `None` where it is not made in that form.
#[derive(Debug, PartialEq)]
pub struct MaterialPrices {
    pub grade: MaterialGrade,
    pub weapon: Option<u32>,
    pub armor: Option<u32>,
    pub buckler: Option<u32>,
    pub shield: Option<u32>,
    pub tower_shield: Option<u32>,
    pub per_bulk: Option<u32>,
    pub weapon_level: Option<u32>,
    pub armor_level: Option<u32>,
    pub shield_level: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum MaterialGrade {
    Low,
    Standard,
    High,
}

/// A precious material at one grade.
#[derive(Clone, Debug, PartialEq)]
pub struct PreciousMaterial {
    pub material: Arc<Material>,
    pub grade: MaterialGrade,
}

impl PreciousMaterial {
    /// Uses `grade` if it is given, and otherwise the lowest grade that the material is made in.
    pub fn new(material: Arc<Material>, grade: Option<MaterialGrade>) -> Self {
        let lowest = material.prices.first().map(|prices| prices.grade);
        Self { material, grade: grade.or(lowest).unwrap_or(MaterialGrade::Standard) }
    }

    /// The level of a weapon, armor or shield that is made of it.
    pub(super) fn level(&self, category: Category) -> Option<u32> {
        let figures = self.prices()?;
        match category {
            Category::Weapon => figures.weapon_level,
            Category::Armor => figures.armor_level,
            Category::Shield => figures.shield_level,
            _ => None,
        }
    }

    pub fn prices(&self) -> Option<&MaterialPrices> {
        self.material.prices.iter().find(|prices| prices.grade == self.grade)
    }
}

/// The grade of a Starfinder weapon, armor or shield.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Grade {
    #[default]
    Commercial,
    Tactical,
    Advanced,
    Superior,
    Elite,
    Ultimate,
    Paragon,
}

impl Grade {
    /// What it adds to the commercial Price, in credits (Starfinder Player Core).
    pub fn premium(self, category: Category) -> Money {
        let by_grade = match category {
            Category::Weapon => [0, 350, 1_000, 10_000, 20_000, 100_000, 400_000],
            Category::Armor => [0, 1_600, 5_000, 14_000, 45_000, 240_000, 700_000],
            Category::Shield => [0, 750, 3_000, 9_000, 25_000, 80_000, 320_000],
            _ => return Money::ZERO,
        };
        Money(by_grade[self as usize])
    }

    /// The level of a weapon, armor or shield of this grade.
    pub fn level(self, category: Category) -> u32 {
        match category {
            Category::Weapon => [0, 2, 4, 10, 12, 16, 19][self as usize],
            Category::Armor | Category::Shield => [0, 5, 8, 11, 14, 18, 20][self as usize],
            _ => 0,
        }
    }

    /// How many upgrade slots it adds to those of a commercial weapon or suit of armor.
    pub(super) fn added_slots(self, category: Category) -> u32 {
        match category {
            Category::Weapon => [0, 0, 1, 1, 2, 2, 3][self as usize],
            Category::Armor => [0, 1, 1, 2, 2, 3, 3][self as usize],
            _ => 0,
        }
    }
}
