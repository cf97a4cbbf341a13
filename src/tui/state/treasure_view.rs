//! The state of the treasure screen: which level it shows, and that level's figures.

use super::Cursor;
use crate::campaign::{Campaign, Revision};
use crate::catalog::Catalog;
use crate::model::{Level, Party};
use crate::treasure::{Advice, LevelTreasure, Treasury, advice};
use crate::tui::widgets::Motion;

pub struct TreasureView {
    treasury: Treasury,
    level: Level,
    advice: Vec<Advice>,
    /// The revision of the party that the figures are for.
    revision: Revision,
    scroll: usize,
}

impl TreasureView {
    pub fn new(level: Level, campaign: &Campaign<Cursor>, catalog: &Catalog) -> Self {
        let treasury = Treasury::of(campaign.party(), catalog, level);
        let advice = advice(treasury.at(level), campaign.party(), catalog);
        Self { treasury, level, advice, revision: campaign.revision(), scroll: 0 }
    }

    /// Works the figures out again if the party has changed.
    pub fn catch_up(&mut self, campaign: &Campaign<Cursor>, catalog: &Catalog) {
        if self.revision != campaign.revision() {
            *self = Self::new(self.level, campaign, catalog);
        }
    }

    pub fn show(&mut self, level: Level, party: &Party, catalog: &Catalog) {
        // A party with no levels is taken to be at the level in view.
        if party.level().is_none() {
            self.treasury = Treasury::of(party, catalog, level);
        }
        self.advice = advice(self.treasury.at(level), party, catalog);
        self.level = level;
        self.scroll = 0;
    }

    pub fn treasury(&self) -> &Treasury {
        &self.treasury
    }

    pub fn treasure(&self) -> &LevelTreasure {
        self.treasury.at(self.level)
    }

    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    pub fn scroll(&self) -> usize {
        self.scroll
    }

    pub fn steer(&mut self, motion: Motion) {
        let lines =
            self.treasure().rows.len() + self.advice.len() + usize::from(self.level.number());
        self.scroll = motion.step(self.scroll, lines);
    }
}
