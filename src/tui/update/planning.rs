//! Offering a plan, striking moves out of it, and applying it.

use super::navigate::step;
use crate::balance;
use crate::tui::app::{App, Mode, Tone};
use crate::tui::command::Command;
use crate::tui::dialog::{Planner, Reading};

impl App {
    pub(super) fn plan(&mut self) {
        let hoard = self.holder().filter(|holder| holder.is_place()).map(|holder| holder.id);
        self.mode = Mode::Plan(Box::new(Planner {
            hoard,
            struck: Vec::new(),
            plans: Vec::new(),
            which: 0,
            cursor: 0,
        }));
        self.replan();
    }

    fn replan(&mut self) {
        let Mode::Plan(planner) = &mut self.mode else { return };
        let (party, loads) = (&self.history.now.party, &self.history.now.loads);
        let plans = match planner.hoard {
            Some(place) => balance::take(party, loads, place, &planner.struck),
            None => balance::balance(party, loads, &planner.struck).map(|plan| vec![plan]),
        };
        match plans {
            Ok(plans) => {
                planner.which = planner.which.min(plans.len() - 1);
                planner.cursor =
                    planner.cursor.min(plans[planner.which].moves.len().saturating_sub(1));
                planner.plans = plans;
            }
            Err(refusal) => {
                self.mode = Mode::Browse;
                self.say(Tone::Bad, refusal);
            }
        }
    }

    pub(super) fn steer_plan(&mut self, command: Command) {
        let page = self.page();
        let Mode::Plan(planner) = &mut self.mode else { return };
        let Some(plan) = planner.plans.get(planner.which) else { return };
        match command {
            Command::Confirm if !plan.moves.is_empty() => {
                let outcome = plan.outcome.clone();
                self.mode = Mode::Browse;
                self.commit(outcome);
            }
            Command::Back | Command::Confirm => self.mode = Mode::Browse,
            Command::Next => {
                (planner.which, planner.cursor) = ((planner.which + 1) % planner.plans.len(), 0)
            }
            Command::Explain => {
                let reading = Reading::Text(plan.headline(), plan.remarks(&self.history.now.loads));
                self.read(reading);
            }
            Command::Delete => {
                let Some(struck) = plan.moves.get(planner.cursor).cloned() else { return };
                planner.struck.push(struck.pick.stack);
                self.say(
                    Tone::Plain,
                    format!("{} stays with {}; planned again", struck.label, struck.source),
                );
                self.replan();
            }
            Command::Undo => {
                planner.struck.pop();
                self.replan();
            }
            _ => {
                planner.cursor =
                    step(command, planner.cursor, plan.moves.len(), page).unwrap_or(planner.cursor)
            }
        }
    }
}
