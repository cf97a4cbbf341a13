//! The preview of a rolled hoard.

use crate::catalog::Catalog;
use crate::model::Party;
use crate::treasure::{Advice, Hoard, LevelTreasure, Roll, advice};
use crate::tui::widgets::Motion;

pub struct RollPreview {
    hoard: Hoard,
    /// The level's treasure without the hoard, and with it.
    before: LevelTreasure,
    after: LevelTreasure,
    advice: Vec<Advice>,
    /// The name of the place that the user chose for it.
    chosen_place: Option<String>,
    cursor: usize,
}

impl RollPreview {
    pub fn new(roll: Roll, before: LevelTreasure, party: &Party, catalog: &Catalog) -> Self {
        let hoard = Hoard::roll(roll, &before, party, catalog);
        let mut preview = Self {
            hoard,
            after: before.clone(),
            before,
            advice: Vec::new(),
            chosen_place: None,
            cursor: 0,
        };
        preview.amend(party, catalog, |_, _| ());
        preview
    }

    /// Rolls the whole hoard afresh.
    pub fn roll(&mut self, roll: Roll, party: &Party, catalog: &Catalog) {
        let chosen_place = self.chosen_place.take();
        *self = Self { chosen_place, ..Self::new(roll, self.before.clone(), party, catalog) };
    }

    /// Changes the hoard, given the row under the cursor, and counts it again.
    pub fn amend<T>(
        &mut self,
        party: &Party,
        catalog: &Catalog,
        change: impl FnOnce(&mut Hoard, usize) -> T,
    ) -> T {
        let result = change(&mut self.hoard, self.cursor);
        self.after = self.before.with(self.hoard.stacks(), "this hoard", party, catalog);
        self.advice = advice(&self.after, party, catalog);
        // What is still to go is always told, and the rest only if the hoard changes it.
        let old = advice(&self.before, party, catalog);
        self.advice.retain(|new| matches!(new, Advice::Short(_)) || !old.contains(new));
        self.cursor = self.cursor.min(self.hoard.rows().len().saturating_sub(1));
        result
    }

    pub fn hoard(&self) -> &Hoard {
        &self.hoard
    }

    /// The level's treasure as it would be with the hoard.
    pub fn after(&self) -> &LevelTreasure {
        &self.after
    }

    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    pub fn place(&self, party: &Party) -> String {
        self.chosen_place.clone().unwrap_or_else(|| self.hoard.usual_place(party))
    }

    pub fn choose_place(&mut self, name: String) {
        self.chosen_place = Some(name);
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn select(&mut self, row: usize) {
        self.cursor = row;
    }

    pub fn steer(&mut self, motion: Motion) {
        self.cursor = motion.step(self.cursor, self.hoard.rows().len());
    }
}
