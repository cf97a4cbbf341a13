//! What the user asks of an import.

use std::collections::BTreeMap;

use crate::model::HolderKind;

#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// The holder that takes loot with no holder of its own; otherwise a place named Loot.
    pub to: Option<String>,
    pub resent_sheet: ResentSheet,
    pub accepts_doubts: bool,
    /// Loot goes only to places that the players do not know of.
    pub is_hidden: bool,
    /// By the row's place in the account, which no correction changes.
    pub corrections: BTreeMap<usize, Correction>,
}

impl ImportOptions {
    /// What the user says that the row is, in place of how it reads. Accepting its doubts says no such thing.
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
    /// What is only on the sheet is added.
    Add,
    Replace,
}

/// The user's word on one row.
#[derive(Clone, Debug)]
pub enum Correction {
    /// It is the things in this phrase.
    Loot(String),
    Heading,
    /// The rows under it are on this holder.
    Holder(String, HolderKind),
    LeftOut,
    /// Its doubts are accepted, or the sheet's side of its difference.
    Taken,
}
