//! What the user asks of an import.

use std::collections::BTreeMap;

use crate::model::HolderKind;

#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// The holder for loot that names no holder. With `None` that is a place named Loot.
    pub to: Option<String>,
    pub resent_sheet: ResentSheet,
    pub accepts_doubts: bool,
    /// Loot goes only to places that the players do not know of.
    pub is_hidden: bool,
    /// The user's corrections, keyed by the row's index in the summary. No correction changes those
    /// indexes.
    pub corrections: BTreeMap<usize, Correction>,
}

impl ImportOptions {
    /// The user's correction of what the row means. Merely accepting its doubts does not count as
    /// one.
    pub fn correction_of(&self, row: usize) -> Option<&Correction> {
        self.corrections.get(&row).filter(|correction| !matches!(correction, Correction::Taken))
    }

    pub fn accepts_doubts_of(&self, row: usize) -> bool {
        self.accepts_doubts || matches!(self.corrections.get(&row), Some(Correction::Taken))
    }
}

/// What becomes of the gear of a character who is in the party already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ResentSheet {
    #[default]
    Keep,
    /// What the player has done since the last sheet is taken, and what the party has done is kept.
    /// If no sheet is remembered, this is the same as `Keep`.
    Sync,
    /// What is only on the sheet is added.
    Add,
    Replace,
}

impl ResentSheet {
    /// Whether a comparison takes the sheet's side of any difference without being asked to.
    pub fn takes_differences(self) -> bool {
        matches!(self, Self::Add | Self::Replace)
    }
}

/// The user's correction of one row.
#[derive(Clone, Debug)]
pub enum Correction {
    /// It is the things in this phrase.
    Loot(String),
    Heading,
    /// The rows under it are on this holder.
    Holder(String, HolderKind),
    LeftOut,
    /// Its doubts are accepted, or the sheet's side of its difference is taken.
    Taken,
}
