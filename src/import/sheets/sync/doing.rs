//! One thing that a player may have done on their sheet, and the readings that such things make up.

use crate::model::{DeedKind, GearChange, Inventory, ThingKind};

/// Why a doing is not taken unless the user says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Unsure {
    #[strum(to_string = "the sheet's money did not pay for it")]
    Unpaid,
    #[strum(to_string = "it is gone, and no money came for it")]
    Unsold,
    #[strum(to_string = "the sheet's money does not add up")]
    Money,
    #[strum(to_string = "the sheet lacks it, but has the money that it sells for")]
    SoldUnseen,
    #[strum(to_string = "it is disguised, and players will not see a change to it")]
    Disguised,
    #[strum(to_string = "the sheet has what it really is")]
    Unmasked,
    #[strum(to_string = "it was not taken from the last sheet either")]
    LeftBefore,
}

#[derive(Clone)]
pub struct Doing {
    /// What it was done with: `Torch ×5`, or `Longsword → +1 Longsword`.
    pub label: String,
    /// It is `None` for a difference in money alone.
    pub change: Option<GearChange>,
    pub kind: DeedKind,
    /// What it adds to the purse.
    pub money: i128,
    pub doubt: Option<Unsure>,
    /// What it put on the sheet, and what it took off.
    pub put_on: Option<(ThingKind, u64)>,
    pub taken_off: Option<(ThingKind, String, u64)>,
}

impl Doing {
    pub fn is_loss(&self) -> bool {
        matches!(self.change, Some(GearChange::Lose { .. }))
    }

    pub fn is_new_container(&self) -> bool {
        matches!(&self.change, Some(GearChange::Gain { new, .. }) if new.stack.item.is_container())
    }

    /// The same change in gear for this much money. With none, nothing explains it.
    pub fn for_money(&self, money: i128) -> Self {
        let (kind, doubt) = match money {
            1.. => (DeedKind::Sold, self.doubt),
            ..0 => (DeedKind::Bought, self.doubt),
            0 if self.is_loss() || self.money > 0 => (DeedKind::Corrected, Some(Unsure::Unsold)),
            0 => (DeedKind::Corrected, Some(Unsure::Unpaid)),
        };
        Self { kind, money, doubt, ..self.clone() }
    }

    /// Makes the sheet as it would be if this had not been done.
    pub fn take_back(&self, sheet: &mut Inventory) {
        self.put_on.iter().for_each(|(kind, qty)| sheet.remove(kind, *qty));
        self.taken_off.iter().for_each(|(kind, title, qty)| sheet.add(kind, title, *qty));
    }
}

/// One way to explain what the sheet now has of a kind of thing.
#[derive(Clone, Default)]
pub struct Reading {
    /// How many of the units that the party added the sheet has too. It is negative for units that
    /// both have removed.
    pub copied: i128,
    /// How many are only what the member carries for others.
    pub carried: i128,
    pub doings: Vec<Doing>,
}

impl Reading {
    pub fn money(&self) -> i128 {
        self.doings.iter().map(|doing| doing.money).sum()
    }
}

/// A kind of thing that the player or the party has changed.
pub struct Question {
    /// The kind as the sheet has it.
    pub kind: ThingKind,
    pub title: String,
    /// How many more the party has for the member than the last sheet had.
    pub party_change: i128,
    /// The plain reading comes first. The others each differ from it in their money.
    pub readings: Vec<Reading>,
}

impl Question {
    pub fn new(kind: &ThingKind, title: &str, party_change: i128, all: Vec<Reading>) -> Self {
        let mut readings: Vec<Reading> = Vec::new();
        for reading in all {
            if readings.iter().all(|earlier| earlier.money() != reading.money()) {
                readings.push(reading);
            }
        }
        Self { kind: kind.clone(), title: title.into(), party_change, readings }
    }
}
