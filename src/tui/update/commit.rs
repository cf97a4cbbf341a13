//! Making an edit part of the history, or refusing it, and saying what happened.

use crate::model::{Edit, Loads, Outcome, Party, Refusal};
use crate::tui::app::{App, Cursor, Tone};
use crate::tui::command::Command;
use crate::tui::history::History;

/// The first of the problems, and how many more there are.
fn problems(outcome: &Outcome) -> Option<String> {
    let (first, rest) = outcome.worsened.split_first()?;
    Some(
        first.message.clone()
            + &if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) },
    )
}

/// What an edit did, and what that costs in a fight.
pub(super) fn story(outcome: &Outcome) -> String {
    let cost =
        if outcome.cost.is_nothing() { String::new() } else { format!(" · {}", outcome.cost) };
    outcome.said.join(". ") + &cost
}

fn status_changes(before: &Loads, after: &Loads) -> Vec<String> {
    let changed = after
        .all()
        .iter()
        .filter(|is| before.get(is.holder().id).is_some_and(|was| was.status != is.status));
    changed.take(3).map(|is| format!(" · {} is now {}", is.holder().name, is.status)).collect()
}

impl App {
    pub(super) fn outcome(&self, edit: &Edit) -> Result<Outcome, Refusal> {
        self.party().apply(self.loads(), edit)
    }

    /// Does it, unless it makes a problem appear or grow.
    pub(super) fn attempt(&mut self, edit: &Edit) {
        match self.outcome(edit) {
            Ok(outcome) => self.offer(outcome),
            Err(refusal) => self.say(Tone::Bad, refusal),
        }
    }

    /// Does it, whatever problems follow.
    pub(super) fn decree(&mut self, edit: &Edit) {
        match self.outcome(edit) {
            Ok(outcome) => self.commit(outcome),
            Err(refusal) => self.say(Tone::Bad, refusal),
        }
    }

    pub(super) fn refusal(&self, outcome: &Outcome) -> Option<String> {
        problems(outcome)
            .map(|why| format!("Refused, since then {why}. {} forces it", self.key(Command::Force)))
    }

    pub(super) fn offer(&mut self, outcome: Outcome) {
        match self.refusal(&outcome) {
            Some(refusal) => {
                self.say(Tone::Bad, refusal);
                self.refused = Some(outcome);
            }
            None => self.commit(outcome),
        }
    }

    pub(super) fn commit(&mut self, outcome: Outcome) {
        let mut text = story(&outcome) + &status_changes(self.loads(), &outcome.loads).concat();
        let problems = problems(&outcome);
        text.extend(problems.as_ref().map(|problems| format!(" · {problems}")));
        self.say(if problems.is_some() { Tone::Warning } else { Tone::Good }, text);

        let is_new = |id| self.party().holder(id).is_none();
        let is_ground = |id| outcome.party.ground().is_some_and(|ground| ground.id == id);
        let newcomer = outcome
            .party
            .holders()
            .map(|holder| holder.id)
            .find(|&id| is_new(id) && (outcome.landed.is_empty() || !is_ground(id)));
        // The cursor follows what stays with this holder, and otherwise keeps its place in the list.
        let here = self.cursor.holder.and_then(|id| outcome.party.holder(id));
        let is_here = |&id: &_| {
            here.is_some_and(|holder| {
                holder
                    .stacks()
                    .any(|s| s.id == id && (s.item.coin.is_none() || outcome.landed.len() == 1))
            })
        };
        let landed =
            outcome.landed.iter().copied().take(8).find(is_here).filter(|_| self.marks.is_empty());
        let stays = self.cursor.stack.filter(|id| outcome.landed.contains(id) && is_here(id));
        self.history.push(outcome.party, outcome.loads, self.cursor, outcome.said.join(". "));
        self.marks.clear();
        match newcomer {
            Some(holder) => self.select(holder),
            None => self.cursor.stack = stays.or(landed).or(self.cursor.stack),
        }
    }

    /// Takes a whole party from outside as one undo step, and keeps the cursor on the same name.
    pub(super) fn adopt(&mut self, party: Party, said: &str) {
        let same =
            self.holder().and_then(|holder| party.named(&holder.name)).map(|holder| holder.id);
        let loads = Loads::of(&party);
        self.history.push(party, loads, self.cursor, said.into());
        self.cursor.holder = same;
        self.dismiss_all();
        self.say(Tone::Good, said);
    }

    pub(super) fn travel(
        &mut self,
        verb: &str,
        step: for<'a> fn(&'a mut History, &mut Cursor) -> Option<&'a str>,
    ) {
        self.marks.clear();
        match step(&mut self.history, &mut self.cursor).map(|said| format!("{verb}: {said}")) {
            Some(said) => self.say(Tone::Plain, said),
            None => self.say(Tone::Warning, "There is nothing to redo"),
        }
    }
}
