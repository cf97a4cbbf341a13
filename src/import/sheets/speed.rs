//! What worn armor takes off the Speed that a sheet gives.

use crate::catalog::SpeedPenalty;
use crate::import::intake::Intake;
use crate::import::intake::nest::{FlatStack, Host};
use crate::model::{Carry, Category, Creature, Stack};
use crate::text::name::name_key;

/// A creature's feats that affect its armor's Speed penalty.
#[derive(Clone, Copy, Default)]
pub struct ArmorFeats {
    /// Unburdened Iron ignores the penalty.
    is_unburdened: bool,
    /// With Walking Armory, Constitution can meet the armor's Strength requirement.
    constitution: Option<i32>,
}

impl ArmorFeats {
    pub fn of<'a>(feats: impl Iterator<Item = &'a str>, constitution: i32) -> Self {
        let feats: Vec<String> = feats.map(name_key).collect();
        let has = |name: &str| feats.iter().any(|feat| feat == name);
        Self {
            is_unburdened: has("unburdened iron"),
            constitution: has("walking armory").then_some(constitution),
        }
    }
}

pub fn worn_armor(gear: &[FlatStack]) -> Option<&Stack> {
    let is_worn = |row: &&FlatStack| {
        row.stack.item.category == Category::Armor
            && row.host == Host::None
            && row.stack.former_place.is_none()
            && matches!(row.carry, None | Some(Carry::Worn))
    };
    gear.iter().find(is_worn).map(|row| &row.stack)
}

/// Reduces the creature's Speed for its armor. `stated` is the penalty that the sheet gives, if it
/// gives one.
pub fn apply_armor_penalty(
    creature: &mut Creature,
    armor: &Stack,
    stated: Option<SpeedPenalty>,
    armor_feats: ArmorFeats,
    intake: &mut Intake<'_>,
) {
    let listed = || intake.catalog.speed_penalty(&armor.item);
    let Some(SpeedPenalty { feet, strength }) =
        stated.or_else(listed).filter(|_| !armor_feats.is_unburdened)
    else {
        return;
    };
    // Dawnsilver and duskwood need 1 less Strength, and slow by 5 feet less.
    let lightness = i32::from(armor.is_lightened());
    let might = creature.strength.max(armor_feats.constitution.unwrap_or(i32::MIN));
    let is_met = strength.is_some_and(|needed| might >= needed - lightness);
    let feet = feet.saturating_sub(5 * (u32::from(is_met) + u32::from(armor.is_lightened())));
    let speed = creature.speed.saturating_sub(feet).max(creature.speed.min(5));
    if speed < creature.speed {
        intake.remark(format!(
            "{} slows its wearer from {} feet to {speed}",
            armor.plain_name(),
            creature.speed
        ));
    }
    creature.speed = speed;
}
