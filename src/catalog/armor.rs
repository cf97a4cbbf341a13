//! The table of Pathfinder armor that slows its wearer.

use serde::Deserialize;

use super::builtin::rows;

#[derive(Clone, Copy, Debug)]
pub struct SpeedPenalty {
    pub feet: u32,
    /// The Strength modifier that reduces the penalty by 5 feet.
    pub strength: Option<i32>,
}

pub(super) fn speed_penalty(id: &str) -> Option<SpeedPenalty> {
    #[derive(Deserialize)]
    struct Row {
        id: String,
        speed_penalty: u32,
        strength: Option<i32>,
    }
    let row = rows::<Row>(include_str!("../../assets/armor-speed.csv")).find(|row| row.id == id)?;
    Some(SpeedPenalty { feet: row.speed_penalty, strength: row.strength })
}
