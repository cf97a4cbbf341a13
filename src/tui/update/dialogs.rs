//! Opening, steering and closing forms, menus, pickers and pages.

use super::navigate::step;
use crate::tui::app::{App, Mode};
use crate::tui::command::Command;
use crate::tui::dialog::{Action, Menu, Page, Reading};
use crate::tui::form::Fault;
use crate::tui::{Key, view};

impl App {
    pub(super) fn open(&mut self, dialog: Mode) {
        let replaced = std::mem::replace(&mut self.mode, dialog);
        if matches!(replaced, Mode::Search | Mode::Drag(_) | Mode::Plan(_)) {
            self.beneath = Some(replaced);
        }
    }

    pub(super) fn read(&mut self, reading: Reading) {
        self.open(Mode::Page(Page { reading, scroll: 0 }));
    }

    pub(super) fn close(&mut self) {
        self.mode = self.beneath.take().unwrap_or(Mode::Browse);
    }

    /// Closes all that was worked out for a party that has been replaced.
    pub(super) fn dismiss_all(&mut self) {
        (self.mode, self.beneath, self.refused, self.after_save) = (Mode::Browse, None, None, None);
        self.marks.clear();
    }

    pub(super) fn choose(&mut self, action: Action) {
        self.close();
        self.act(action);
    }

    /// A menu's own keys come before any command's.
    pub(super) fn answer_menu(&mut self, key: Key) -> bool {
        let Mode::Menu(menu) = &self.mode else { return false };
        let choice = menu.choices.iter().find(|choice| Some(choice.key) == key.character());
        choice.map(|choice| choice.action.clone()).map(|action| self.choose(action)).is_some()
    }

    pub(super) fn steer_dialog(&mut self, command: Command) {
        let page = self.page();
        match (command, &mut self.mode) {
            (Command::Back, _) | (Command::Confirm, Mode::Page(_)) => self.choose(Action::Close),
            (Command::Confirm, Mode::Form(_)) => self.submit(),
            (Command::Confirm | Command::Next, Mode::Picker(picker)) if picker.path.is_some() => {
                self.steer_path(command)
            }
            (Command::Confirm, Mode::Menu(menu)) => {
                let action = menu
                    .choices
                    .get(menu.cursor)
                    .map_or(Action::Close, |choice| choice.action.clone());
                self.choose(action);
            }
            (Command::Confirm, Mode::Picker(picker)) => {
                picker
                    .selected()
                    .map(|candidate| candidate.action.clone())
                    .into_iter()
                    .for_each(|action| self.choose(action));
            }
            (Command::Left, Mode::Form(_)) => self.typed(|field| field.cycle(-1)),
            (Command::Right, Mode::Form(_)) => self.typed(|field| field.cycle(1)),
            (Command::Next | Command::Down, Mode::Form(form)) => {
                form.focus = (form.focus + 1) % form.fields.len()
            }
            (Command::Previous | Command::Up, Mode::Form(form)) => {
                form.focus = (form.focus + form.fields.len() - 1) % form.fields.len()
            }
            (Command::Up | Command::Down, Mode::Menu(menu)) => {
                menu.cursor = step(command, menu.cursor, menu.choices.len(), page).unwrap_or(0);
            }
            (_, Mode::Menu(Menu { scroll, .. }) | Mode::Page(Page { scroll, .. })) => {
                *scroll = step(command, *scroll, usize::MAX / 2, page).unwrap_or(*scroll);
            }
            (_, Mode::Picker(picker)) => {
                picker.cursor = picker.cursor.map_or(Some(0), |cursor| {
                    step(command, cursor, picker.shown.len(), page).or(Some(cursor))
                });
            }
            _ => {}
        }
    }

    /// How far a text can scroll depends on how it wraps, which only the view knows.
    pub(super) fn bound_dialog_scroll(&mut self) {
        let most = view::overflow(self);
        if let Mode::Menu(Menu { scroll, .. }) | Mode::Page(Page { scroll, .. }) = &mut self.mode {
            *scroll = most.min(*scroll);
        }
    }

    /// A form that is refused stays open, with what was typed.
    fn submit(&mut self) {
        let Mode::Form(form) = &self.mode else { return };
        let checked = (form.submit)(form, self.party()).and_then(|action| match &action {
            Action::Attempt(edit) | Action::Decree(edit) | Action::Review(edit, _) => {
                Ok(self.outcome(edit).map(|_| action.clone())?)
            }
            _ => Ok(action),
        });
        match (checked, &mut self.mode) {
            (Ok(action), _) => {
                if matches!((&action, &self.beneath), (Action::Attempt(_), Some(Mode::Search))) {
                    self.browser.clear();
                }
                self.choose(action);
            }
            (Err(Fault(label, refusal)), Mode::Form(form)) => {
                label.into_iter().for_each(|label| form.focus_on(label));
                form.error =
                    Some(label.map_or(refusal.clone(), |label| refusal.at(label)).to_string());
            }
            _ => {}
        }
    }
}
