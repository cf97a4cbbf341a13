//! A plan on offer.

use crate::balance::{Move, Plan, Terms};
use crate::tui::widgets::Motion;

pub struct Planner {
    terms: Terms,
    /// The second, if there is one, accepts being encumbered.
    plans: Vec<Plan>,
    which: usize,
    cursor: usize,
}

impl Planner {
    /// As near as can be to the plan and the move that `old` was at.
    pub fn new(terms: Terms, plans: Vec<Plan>, old: Option<&Self>) -> Self {
        let (which, cursor) = old.map_or((0, 0), |old| (old.which, old.cursor));
        let which = which.min(plans.len().saturating_sub(1));
        let moves = plans.get(which).map_or(0, |plan| plan.moves.len());
        Self { terms, plans, which, cursor: cursor.min(moves.saturating_sub(1)) }
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plans.get(self.which)
    }

    pub fn moves(&self) -> &[Move] {
        self.plan().map_or(&[], |plan| &plan.moves)
    }

    pub fn other_plan(&self) -> Option<&Plan> {
        self.plans.get(usize::from(self.which == 0))
    }

    pub fn accepts_being_encumbered(&self) -> bool {
        self.which > 0
    }

    pub fn switch(&mut self) {
        (self.which, self.cursor) = ((self.which + 1) % self.plans.len().max(1), 0);
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn select(&mut self, row: usize) {
        self.cursor = row;
    }

    pub fn steer(&mut self, motion: Motion) {
        self.cursor = motion.step(self.cursor, self.moves().len());
    }

    /// The move under the cursor.
    pub fn selected(&self) -> Option<&Move> {
        self.moves().get(self.cursor)
    }
}
