//! Whether a command applies now. The footer, the palette and dispatch all ask this one question.

use crate::tui::app::{App, Mode, Pane};
use crate::tui::command::{Command, Context};
use crate::tui::drag::Cargo;

impl App {
    /// Why the command would do nothing, if it would.
    pub(in crate::tui) fn obstacle(&self, command: Command) -> Option<String> {
        use Command as C;
        let unless = |applies: bool, reason: &str| (!applies).then(|| reason.to_owned());
        let has_gear = || !self.marks.is_empty() || self.hovered().is_some();
        match (&self.mode, command) {
            (Mode::Drag(drag), C::More | C::Fewer | C::Count) => {
                unless(drag.has_count(), "There is no count to change here")
            }
            (Mode::Drag(drag), C::Right) => unless(
                drag.host.is_none() && !self.hosts().is_empty(),
                "There is nothing there for this to go into",
            ),
            (Mode::Drag(drag), C::Left) => unless(drag.host.is_some(), ""),
            (Mode::Drag(drag), C::Force) => unless(
                matches!(&drag.preview, Some(Ok(outcome)) if !outcome.worsened.is_empty()),
                "There is nothing to force",
            ),
            (Mode::Drag(drag), C::Next) => {
                let is_creature = matches!(drag.cargo, Cargo::Creature(_));
                let has_ways = self.shown().is_some_and(|target| {
                    target.creature().is_some() || (is_creature && !target.is_place())
                });
                unless(has_ways && drag.host.is_none(), "It lands only one way there")
            }
            (Mode::Plan(planner), C::Next) => {
                unless(planner.plans.len() > 1, "There is no second plan that does better")
            }
            (Mode::Plan(planner), C::Undo) => {
                unless(!planner.struck.is_empty(), "No move has been struck out")
            }
            (Mode::Plan(planner), C::Delete) => unless(
                planner.plan().is_some_and(|plan| !plan.moves.is_empty()),
                "There are no moves",
            ),
            (Mode::Form(form), C::Right) => {
                unless(form.fields.get(form.focus).is_some_and(|field| field.is_choice()), "")
            }
            (Mode::Browse | Mode::Search, _) => match command {
                C::Undo => unless(self.history.can_undo(), "There is nothing to undo"),
                C::Buy if self.focus != Pane::Catalog => None,
                C::Grab | C::Buy
                    if self.focus == Pane::Catalog && self.browser.entry().is_none() =>
                {
                    Some("That is not in the catalog yet".into())
                }
                C::Edit | C::Delete if self.focus == Pane::Catalog => unless(
                    self.browser.own_item().is_some(),
                    "Only the party's own items can be changed here",
                ),
                C::Grab
                | C::Buy
                | C::Edit
                | C::Delete
                | C::Money
                | C::Explain
                | C::ExplainHolder
                | C::Balance
                | C::Copy
                | C::Away
                    if self.holder().is_none() =>
                {
                    Some(format!("There is nobody here yet: {} adds a member", self.key(C::Add)))
                }
                C::Grab if self.focus == Pane::Creatures => unless(
                    self.holder().is_some_and(|holder| holder.creature().is_some()),
                    "Only a creature can be picked up",
                ),
                C::Grab if self.focus == Pane::Catalog => unless(
                    self.browser.entry().is_some_and(|entry| !entry.is_holder()),
                    "An animal or a vehicle is added or bought, not dragged",
                ),
                C::Grab | C::Wear | C::Drop | C::Pin | C::Sell | C::More | C::Fewer => {
                    unless(has_gear(), "Choose some gear first")
                }
                C::Delete if self.focus == Pane::Gear => {
                    unless(has_gear(), "Choose some gear first")
                }
                C::Mark | C::Ready | C::Count => {
                    unless(self.hovered().is_some(), "Choose some gear first")
                }
                C::Away => unless(
                    self.holder().is_some_and(|holder| !holder.is_place()),
                    "A place is never away",
                ),
                C::GiveBack => unless(
                    !self.returnable().is_empty(),
                    "Nothing here or on the ground belongs to anyone else",
                ),
                _ => None,
            },
            _ => None,
        }
    }

    /// The keys and words for the footer, the most useful first, for the commands that apply.
    pub(in crate::tui) fn hints(&self) -> Vec<(String, &'static str)> {
        use Command as C;
        let context = self.context();
        let commands: &[Command] = match (context, self.focus) {
            (Context::Browse, _) if self.holder().is_none() => {
                &[C::Add, C::Open, C::Search, C::Undo, C::Quit, C::Help]
            }
            (Context::Browse, Pane::Creatures) => &[
                C::Grab,
                C::Right,
                C::Add,
                C::Edit,
                C::Explain,
                C::Balance,
                C::Money,
                C::Undo,
                C::Delete,
                C::Away,
                C::Copy,
                C::Save,
                C::Palette,
                C::Help,
            ],
            (Context::Browse, Pane::Gear) => &[
                C::Grab,
                C::Jump,
                C::Search,
                C::GiveBack,
                C::Undo,
                C::Add,
                C::Balance,
                C::Explain,
                C::Ready,
                C::Drop,
                C::Mark,
                C::Save,
                C::Edit,
                C::Sell,
                C::Money,
                C::Find,
                C::Palette,
                C::Help,
            ],
            (Context::Browse, Pane::Catalog) => &[
                C::Confirm,
                C::Grab,
                C::Buy,
                C::Search,
                C::Filter,
                C::Resize,
                C::Edit,
                C::Delete,
                C::Back,
                C::Help,
            ],
            (Context::Search, _) => {
                &[C::Confirm, C::Down, C::Buy, C::Next, C::Resize, C::Filter, C::NewItem, C::Back]
            }
            (Context::Drag, _) => &[
                C::Grab,
                C::Force,
                C::Jump,
                C::Right,
                C::Left,
                C::Next,
                C::Count,
                C::Down,
                C::Fewer,
                C::More,
                C::Back,
            ],
            (Context::Plan, _) => {
                &[C::Confirm, C::Delete, C::Next, C::Undo, C::Explain, C::Down, C::Back]
            }
            (Context::Form, _) => &[C::Confirm, C::Next, C::Right, C::Back],
            (Context::Path, _) => &[C::Confirm, C::Next, C::Down, C::Back],
            (Context::List, _) if matches!(self.mode, Mode::Page(_)) => {
                &[C::Down, C::PageDown, C::Back]
            }
            (Context::List, _) => &[C::Confirm, C::Down, C::Back],
        };
        let applying = commands.iter().filter(|&&command| self.obstacle(command).is_none());
        applying.filter_map(|&command| self.settings.keymap.hint(context, command)).collect()
    }
}
