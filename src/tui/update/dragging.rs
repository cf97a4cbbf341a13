//! Grabbing, steering and dropping.

use super::commit::story;
use super::navigate::step;
use crate::model::{Found, Limit, Outcome, StackId};
use crate::tui::app::{App, Mode, Pane, Tone};
use crate::tui::command::Command;
use crate::tui::dialog::Action;
use crate::tui::drag::{Cargo, Drag};
use crate::tui::forms;
use crate::tui::layout::inside;

impl App {
    pub(super) fn grab(&mut self) {
        let Some(holder) = self.cursor.holder else { return };
        let (cargo, items) = match (self.focus, self.browser.entry()) {
            (Pane::Creatures, _) => (Cargo::Creature(holder), Vec::new()),
            (Pane::Catalog, Some(entry)) => {
                let pack = entry.item().map_or(1, |item| item.price_per);
                let count = self
                    .browser
                    .query()
                    .0
                    .map_or(pack, |count| count.clamp(1, Limit::Quantity.most().into()) as u32);
                (
                    Cargo::New { entry: entry.clone(), count, size: self.browser.size },
                    entry.item().into_iter().cloned().collect(),
                )
            }
            _ => {
                let (chosen, picks) = (self.chosen(), self.party().outermost(&self.picks()));
                let is_loose_here =
                    |found: &Found<'_>| found.holder.id == holder && found.around.is_empty();
                let loose_on = chosen.iter().all(is_loose_here).then_some(holder);
                let most = picks.first().map_or(1, |pick| pick.qty);
                (
                    Cargo::Gear { picks, most, loose_on },
                    chosen.iter().map(|found| found.stack.item.clone()).collect(),
                )
            }
        };
        self.mode = Mode::Drag(Box::new(Drag::new(cargo, items, holder, self.party())));
    }

    /// The target's containers and weapons that the cargo can go in or on.
    pub(super) fn hosts(&self) -> Vec<StackId> {
        let Some(drag) = self.drag() else { return Vec::new() };
        self.gear_rows()
            .iter()
            .filter_map(|row| row.found())
            .filter(|found| drag.suits(found))
            .map(|found| found.stack.id)
            .collect()
    }

    pub(super) fn steer_drag(&mut self, command: Command) {
        let (hosts, page) = (self.hosts(), self.page());
        let Mode::Drag(drag) = &mut self.mode else { return };
        match command {
            Command::Grab => self.drop_cargo(false),
            Command::Force => self.drop_cargo(true),
            Command::Back => self.mode = Mode::Browse,
            Command::JumpGround => self.jump_to_ground(),
            Command::Right => drag.host = hosts.first().copied(),
            Command::Left => drag.host = None,
            Command::Next => drag.turns += 1,
            Command::More => self.recount_drag(|count| count.saturating_add(1)),
            Command::Fewer => self.recount_drag(|count| count - 1),
            Command::Count => {
                let count = drag.count().map_or(1, |(count, _)| *count);
                self.open(Mode::Form(forms::stack::count("Take".into(), count, Action::DragCount)));
            }
            _ => match hosts.iter().position(|&host| Some(host) == drag.host) {
                Some(index) => {
                    drag.host = step(command, index, hosts.len(), page)
                        .map(|index| hosts[index])
                        .or(drag.host)
                }
                None => self.move_in(Pane::Creatures, command),
            },
        }
    }

    pub(super) fn recount_drag(&mut self, change: impl FnOnce(u32) -> u32) {
        if let Mode::Drag(drag) = &mut self.mode
            && let Some((count, most)) = drag.count()
        {
            *count = change(*count).clamp(1, most);
            drag.verdicts.clear();
        }
    }

    /// Adopts the preview itself, so that a drop can never differ from what was shown.
    pub(super) fn drop_cargo(&mut self, forced: bool) {
        let Mode::Drag(drag) = &mut self.mode else { return };
        let allowed = |preview: &mut Result<Outcome, _>| {
            preview.as_ref().is_ok_and(|outcome| forced || outcome.worsened.is_empty())
        };
        if drag.preview.is_none() {
            self.mode = Mode::Browse;
        } else if let Some(Ok(outcome)) = drag.preview.take_if(allowed) {
            let target = drag.target;
            let is_new = matches!(drag.cargo, Cargo::New { .. });
            self.mode = Mode::Browse;
            if is_new && self.party().holder(target).is_some() {
                self.select(target);
            }
            self.commit(outcome);
        }
    }

    /// Works out the preview, and has the status line tell it.
    pub(super) fn assess_drag(&mut self) {
        if !matches!(self.mode, Mode::Drag(_)) {
            return;
        }
        let height = usize::from(inside(self.screen().creatures).height);
        let lines = self.roster_lines(height);
        let in_view = lines
            .iter()
            .skip(self.scroll.creatures.saturating_sub(3))
            .take(height + 6)
            .filter_map(|line| line.holder());
        let in_view: Vec<_> =
            in_view.filter(|holder| !holder.is_place()).map(|holder| holder.id).collect();
        let Mode::Drag(drag) = &mut self.mode else { return };
        drag.assess(&in_view, &self.history.now.party, &self.history.now.loads);

        let Some(drag) = self.drag() else { return };
        let (tone, text) = match &drag.preview {
            _ if self.message.tone == Tone::Warning => return,
            None => {
                (Tone::Plain, format!("Holding {}: choose where it goes", drag.label(self.party())))
            }
            Some(Err(refusal)) => (Tone::Bad, refusal.to_string()),
            Some(Ok(outcome)) => {
                let tense = |story: String, (past, present): (&str, &str)| {
                    story.strip_prefix(past).map(|rest| present.to_owned() + rest).unwrap_or(story)
                };
                let story = [("Moved", "Moving"), ("Added", "Adding"), ("Attached", "Attaching")]
                    .into_iter()
                    .fold(story(outcome), tense);
                self.refusal(outcome).map_or((Tone::Plain, story), |refusal| (Tone::Bad, refusal))
            }
        };
        self.say(tone, text);
    }
}
