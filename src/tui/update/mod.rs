//! From an event to the next state. Nothing here does I/O: it asks for effects instead.

mod applies;
mod browse;
mod catalog;
mod commit;
mod dialogs;
mod dragging;
mod files;
mod importing;
mod mouse;
mod navigate;
mod planning;

use crossterm::event::{Event, KeyEventKind};
use ratatui::layout::Size;

use super::Key;
use super::app::{App, Effect, Message, Mode, Pane, Tone};
use super::command::Command;
use super::dialog::{Action, Leave, Reading};
use super::form::Field;
use crate::import::{Options, Source};

impl App {
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key.into()),
            Event::Mouse(mouse) if self.settings.mouse => self.mouse(mouse),
            Event::Paste(text) => self.paste(text),
            Event::Resize(width, height) => self.size = Size::new(width, height),
            _ => {}
        }
        self.take_effects()
    }

    /// Ends a change of state: puts the cursors in order, and hands over what it wants done.
    pub(super) fn take_effects(&mut self) -> Vec<Effect> {
        self.settle();
        std::mem::take(&mut self.effects)
    }

    /// The field that keys are typed into, if there is one.
    fn field(&mut self) -> Option<&mut Field> {
        match &mut self.mode {
            Mode::Search => Some(&mut self.browser.field),
            Mode::Form(form) => form.field(),
            Mode::Picker(picker) => Some(&mut picker.field),
            _ => None,
        }
    }

    fn press(&mut self, key: Key) {
        let command = self.settings.keymap.command(self.context(), key);
        if let Some(outcome) = self
            .refused
            .take()
            .filter(|_| command.is_some_and(|(command, _)| command == Command::Force))
        {
            return self.commit(outcome);
        }
        if !matches!(self.mode, Mode::Search | Mode::Drag(_)) || command.is_some() {
            self.message = Message::default();
        }
        if self.answer_menu(key) || self.grab_from_search(key) {
            return;
        }
        let is_typed = self.field().is_some_and(|field| {
            key.character().is_some() || (key.is_for_typing() && !field.is_choice())
        });
        match command {
            Some((Command::Jump, index)) => self.jump(index),
            Some((command, _)) if !is_typed => self.run(command),
            _ => self.typed(|field| field.press(key)),
        }
    }

    fn typed(&mut self, change: impl FnOnce(&mut Field)) {
        let Some(field) = self.field() else { return };
        let before = field.value().to_owned();
        change(field);
        if field.value() == before {
            return;
        }
        match &mut self.mode {
            Mode::Search => self.browser.refresh(),
            Mode::Form(form) => {
                form.error = None;
                form.derive.clone().into_iter().for_each(|derive| derive(form));
            }
            Mode::Picker(picker) if picker.path.is_some() => {
                self.effects.push(Effect::Complete(picker.field.value().into()))
            }
            Mode::Picker(picker) => picker.narrow(),
            _ => {}
        }
    }

    fn paste(&mut self, text: String) {
        self.refused = None;
        let is_list = text.trim().contains(['\n', '\r']);
        if matches!(self.mode, Mode::Browse) || (is_list && matches!(self.mode, Mode::Search)) {
            self.preview_import(
                Source { name: "the pasted text".into(), bytes: text.into_bytes() },
                Options::default(),
            );
        } else {
            self.typed(|field| field.paste(&text));
        }
    }

    fn run(&mut self, command: Command) {
        self.copying = self.copying.filter(|&(copying, _)| copying == command);
        if let Some(reason) = self.obstacle(command) {
            return self.say(Tone::Warning, reason);
        }
        match (command, &self.mode) {
            (Command::Quit, Mode::Page(_)) => self.close(),
            (Command::Quit, _) => self.leave(Leave::Quit),
            (Command::Suspend, _) => self.effects.push(Effect::Suspend),
            (Command::Help, _) => self.read(Reading::Help),
            (_, Mode::Browse | Mode::Search) => self.browse(command),
            (_, Mode::Drag(_)) => self.steer_drag(command),
            (_, Mode::Plan(_)) => self.steer_plan(command),
            (_, Mode::Form(_) | Mode::Menu(_) | Mode::Picker(_) | Mode::Page(_)) => {
                self.steer_dialog(command)
            }
        }
    }

    /// Carries out what was chosen in a dialog, which has been closed.
    fn act(&mut self, action: Action) {
        match action {
            Action::Close => self.after_save = None,
            Action::Run(command) => self.run(command),
            Action::Attempt(edit) => self.attempt(&edit),
            Action::Decree(edit) => self.decree(&edit),
            Action::Form(form) => self.open(Mode::Form(form)),
            Action::Effect(effect) => self.effects.push(effect),
            Action::Leave(leave) => self.leave(leave),
            Action::SaveAnd(leave) => {
                self.after_save = Some(leave);
                self.save();
            }
            Action::Abandon(leave) => self.abandon(leave),
            Action::Reveal(stack) => self.reveal_stack(stack),
            Action::Filter(filter) => {
                self.browser.filter = filter;
                self.browser.refresh();
                self.focus_on(Pane::Catalog);
            }
            Action::DragCount(count) => self.recount_drag(|_| count),
            Action::Preview(source, options) => self.preview_import(source, options),
            Action::Import(imported) => self.import(*imported),
            Action::Review(edit, rest) => self.review(&edit, &rest),
            Action::Recover(party, is_other_party) => self.recover(party, is_other_party),
        }
    }
}
