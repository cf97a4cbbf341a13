//! The preview of a plan from the load balancer.

use crate::balance::{Move, Plan, PlanRequest};
use crate::tui::widgets::Motion;

pub struct PlanPreview {
    request: PlanRequest,
    /// The second plan, if there is one, allows members to become encumbered.
    plans: Vec<Plan>,
    plan_index: usize,
    cursor: usize,
}

impl PlanPreview {
    /// Keeps the selected plan and move of `old`, as far as possible.
    pub fn new(request: PlanRequest, plans: Vec<Plan>, old: Option<&Self>) -> Self {
        let (plan_index, cursor) = old.map_or((0, 0), |old| (old.plan_index, old.cursor));
        let plan_index = plan_index.min(plans.len().saturating_sub(1));
        let moves = plans.get(plan_index).map_or(0, |plan| plan.moves.len());
        Self { request, plans, plan_index, cursor: cursor.min(moves.saturating_sub(1)) }
    }

    pub fn request(&self) -> &PlanRequest {
        &self.request
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plans.get(self.plan_index)
    }

    pub fn moves(&self) -> &[Move] {
        self.plan().map_or(&[], |plan| &plan.moves)
    }

    pub fn other_plan(&self) -> Option<&Plan> {
        self.plans.get(usize::from(self.plan_index == 0))
    }

    pub fn accepts_being_encumbered(&self) -> bool {
        self.plan_index > 0
    }

    pub fn switch(&mut self) {
        self.plan_index = (self.plan_index + 1) % self.plans.len().max(1);
        self.cursor = 0;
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
