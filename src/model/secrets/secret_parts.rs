//! Which parts of each ledger entry must be erased or disguised for players, worked out from the
//! trails.

use std::collections::HashSet;

use foldhash::HashMap;

use crate::model::identity::Owner;
use crate::model::ledger::{Appearance, Entry, Ledger, Movement, OwnerEffect, UnitState};
use crate::model::tracing::{EntryPart, Trails, Treatment, claimant, part_of};

/// The secrets in a ledger. A line is identified by its index in `Ledger::lines`.
#[derive(Default)]
pub(in crate::model) struct Secrets {
    /// For each line and movement: how many of its units are erased or disguised, and how.
    listed: HashMap<(usize, usize), Vec<(u128, Treatment)>>,
    /// The same for units among a line's unlisted gear.
    unlisted: HashMap<usize, Vec<(Movement, Treatment)>>,
    /// What to add to a line's claim so that it counts what its things now appear to be worth.
    recounts: HashMap<(usize, Owner), i128>,
    /// The lines whose changes in `ahead` would tell what a disguised thing is worth.
    untold_aheads: HashSet<usize>,
}

impl Secrets {
    pub fn of(ledger: &Ledger) -> Self {
        let trails = Trails::of_secrets(ledger);
        let mut secrets = Self::default();
        for (steps, units, treatment) in trails.secrets() {
            // How much later recounts have added. It is applied to the next claim that this
            // backward walk meets.
            let mut recounted = None;
            for step in steps {
                // The movement's units that other batches have accounted for.
                let mut earlier = 0;
                match &step.part {
                    EntryPart::Listed(index) => {
                        let parts = secrets.listed.entry((step.line, *index)).or_default();
                        earlier = parts.iter().map(|(units, _)| units).sum();
                        parts.push((units, treatment.clone()));
                    }

                    EntryPart::Unlisted(state) => {
                        let movement = Movement::new(units, None, Some(state.clone()));
                        secrets
                            .unlisted
                            .entry(step.line)
                            .or_default()
                            .push((movement, treatment.clone()));
                    }
                }
                let (entry, Some(movement)) = trails.at(step) else { continue };
                if movement.recounted != 0 {
                    // Round the running total, because rounding each batch separately could leave
                    // one coin of the true claim.
                    let up_to = |units| part_of(movement.recounted, units, movement.qty);
                    *recounted.get_or_insert(0) += up_to(earlier + units) - up_to(earlier);
                    secrets.untold_aheads.insert(step.line);
                } else if let Some(member) = claimant(entry, movement) {
                    let is_as_seen = movement
                        .to
                        .as_ref()
                        .is_some_and(|to| Treatment::Shown(to.appearance.clone()) == *treatment);
                    match recounted.take() {
                        Some(by) => {
                            *secrets
                                .recounts
                                .entry((step.line, Owner::Member(member)))
                                .or_default() += by
                        }
                        None if is_as_seen => {}
                        None => _ = secrets.untold_aheads.insert(step.line),
                    }
                }
            }
        }
        secrets
    }

    /// The line's movements without the erased units, and with each disguise applied from the
    /// start.
    pub fn movements(&self, line: usize, entry: &Entry) -> Vec<Movement> {
        let mut movements = Vec::with_capacity(entry.movements.len());
        let shown = |movement: &Movement, treatment: &Treatment| {
            let Treatment::Shown(appearance) = treatment else { return None };
            let look = |old: &Appearance| {
                if *old == Appearance::Unseen { old } else { appearance }.clone()
            };
            Some(movement.with_states(|state| {
                Some(UnitState { appearance: look(&state.appearance), ..state.clone() })
            }))
        };
        for (index, movement) in entry.movements.iter().enumerate() {
            let mut rest = movement.clone();
            for (qty, treatment) in self.listed.get(&(line, index)).into_iter().flatten() {
                let qty = rest.qty.min(*qty);
                movements.extend(shown(&Movement { qty, ..rest.clone() }, treatment));
                rest.qty -= qty;
                rest.uses = 0;
            }
            movements.extend((rest.qty > 0).then_some(rest));
        }
        for (movement, treatment) in self.unlisted.get(&line).into_iter().flatten() {
            let taken_back = Movement::new(movement.qty, movement.to.clone(), None);
            let both = [taken_back].into_iter().chain(shown(movement, treatment));
            movements.extend(both.map(|movement| Movement { is_unlisted: true, ..movement }));
        }
        movements
    }

    /// How far the line put the owner ahead, as far as players may know.
    pub fn ahead(&self, line: usize, entry: &Entry, owner: Owner) -> i128 {
        let ahead = entry.change_for(owner).ahead;
        match self.recounts.get(&(line, owner)) {
            _ if self.untold_aheads.contains(&line) => 0,
            Some(by) => (ahead + by).max(0),
            None => ahead,
        }
    }

    /// How much of the line's change in worth is of loot that was hidden before the party touched
    /// it.
    pub fn erased_worth(&self, line: usize, entry: &Entry) -> i128 {
        let mut effect = OwnerEffect::default();
        for (index, movement) in entry.movements.iter().enumerate() {
            let parts = self.listed.get(&(line, index)).into_iter().flatten();
            for (qty, _) in parts.filter(|(_, treatment)| *treatment == Treatment::Erased) {
                effect.add(&Movement { qty: *qty, ..movement.clone() }, Owner::Loot);
            }
        }
        effect.worth.rounded_down()
    }
}
