//! Saving, opening and leaving, and what the session reports back about files.

use std::path::PathBuf;

use crate::catalog::key;
use crate::model::Party;
use crate::store::SaveError;
use crate::text::capitalised;
use crate::tui::app::{App, Effect, Mode, Tone};
use crate::tui::command::Command;
use crate::tui::dialog::{Action, Candidate, Leave, Menu, PathFor, Picker};

impl App {
    pub(super) fn save(&mut self) {
        match self.path {
            Some(_) => self.effects.push(Effect::Save { path: None, overwrite: false }),
            None => self.ask_path(PathFor::Saving),
        }
    }

    pub(super) fn ask_path(&mut self, purpose: PathFor) {
        let slug = Some(key(&self.party().name).replace(' ', "-"))
            .filter(|slug| slug.starts_with(char::is_alphanumeric));
        let picker = match purpose {
            PathFor::Opening => {
                Picker::of_paths("Open a party, or import a sheet or loot", purpose, "")
            }
            PathFor::Saving => Picker::of_paths(
                "Save as",
                purpose,
                &format!("{}.ron", slug.as_deref().unwrap_or("party")),
            ),
        };
        self.open(Mode::Picker(picker));
        self.effects.push(Effect::Complete(String::new()));
    }

    pub(super) fn steer_path(&mut self, command: Command) {
        let Mode::Picker(picker) = &mut self.mode else { return };
        let selected = picker.selected().map(|candidate| candidate.label.clone());
        let typed = picker.field.value().trim().trim_matches(['"', '\'']).to_owned();
        let shared = |a: String, b: &Candidate| {
            a.chars().zip(b.label.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
        };
        let common = picker
            .candidates
            .first()
            .map(|first| picker.candidates.iter().fold(first.label.clone(), shared));
        let path = match (command, selected) {
            (_, Some(selected)) => selected,
            (Command::Next, None) => match common
                .filter(|common| common.len() > typed.len() || picker.candidates.len() == 1)
            {
                Some(common) => common,
                None => return picker.cursor = Some(0),
            },
            (_, None) => typed,
        };
        if command == Command::Next || path.is_empty() || path.ends_with(std::path::is_separator) {
            picker.field.set(&path);
            picker.field.is_fresh = false;
            self.effects.push(Effect::Complete(path));
        } else if picker.path == Some(PathFor::Opening) {
            self.effects.push(Effect::Inspect(path));
        } else {
            self.choose(Action::Effect(Effect::Save { path: Some(path), overwrite: false }));
        }
    }

    pub(in crate::tui) fn completed(&mut self, paths: Vec<String>) {
        if let Mode::Picker(picker) = &mut self.mode {
            picker.candidates = paths
                .into_iter()
                .map(|label| Candidate { label, detail: String::new(), action: Action::Close })
                .collect();
            (picker.shown, picker.cursor) = ((0..picker.candidates.len()).collect(), None);
        }
    }

    /// Leaves the party in hand, after a question if that would lose work.
    pub(in crate::tui) fn leave(&mut self, leave: Leave) {
        if !self.is_modified() {
            return self.abandon(leave);
        }
        let name = self.file_name().unwrap_or_else(|| "This party".into());
        let menu =
            Menu::new("Unsaved changes", vec![format!("{name} has changes that are not saved.")])
                .or('s', "Save them first", Action::SaveAnd(leave.clone()))
                .or('d', "Discard them", Action::Abandon(leave))
                .or('c', "Cancel", Action::Close);
        self.open(Mode::Menu(menu));
    }

    pub(super) fn abandon(&mut self, leave: Leave) {
        match leave {
            Leave::Quit => self.effects.push(Effect::Quit),
            Leave::Open(path) => self.effects.push(Effect::Open(path)),
            Leave::New(party) => {
                self.restart(party, None);
                self.effects.push(Effect::Detach);
            }
        }
    }

    /// Starts afresh with another party.
    pub(in crate::tui) fn restart(&mut self, party: Party, path: Option<PathBuf>) {
        *self = Self { size: self.size, ..Self::new(party, path, self.settings.clone()) };
    }

    pub(in crate::tui) fn saved(&mut self, path: PathBuf) {
        self.say(Tone::Good, format!("Saved {}", path.display()));
        self.path = Some(path);
        self.history.mark_saved();
        self.after_save.take().into_iter().for_each(|leave| self.abandon(leave));
    }

    pub(in crate::tui) fn save_failed(&mut self, error: &SaveError, path: Option<String>) {
        let overwrite = Action::Effect(Effect::Save { path, overwrite: true });
        let cause = match error {
            SaveError::Failed(..) => capitalised(format!("{error}.")),
            // These start with the path, whose letter case must stay.
            SaveError::Exists(_) | SaveError::Changed(_) => format!("{error}."),
        };
        let menu = |title: &str, more: &str| {
            Menu::new(title, vec![cause, more.into()]).or(
                'a',
                "Save as another file",
                Action::Run(Command::SaveAs),
            )
        };
        let menu = match error {
            SaveError::Failed(..) => {
                menu("Not saved", "Your edits are still here, and any old file is whole.")
            }
            SaveError::Exists(_) => menu(
                "Replace the file?",
                "Replacing it keeps the old one as a .bak file.",
            )
            .or('o', "Overwrite it", overwrite),
            SaveError::Changed(_) => {
                menu("Changed on disk", "Overwriting it keeps their version as a .bak file.")
                    .or('o', "Overwrite it with mine", overwrite)
                    .or('r', "Reload theirs; undo brings mine back", Action::Effect(Effect::Reload))
            }
        };
        self.dismiss_all_but_errand();
        self.open(Mode::Menu(menu.or('c', "Cancel", Action::Close)));
    }

    fn dismiss_all_but_errand(&mut self) {
        let errand = self.after_save.take();
        self.dismiss_all();
        self.after_save = errand;
    }

    /// Whether news of the file can be taken now without pulling something from under the user.
    pub(in crate::tui) fn is_at_rest(&self) -> bool {
        matches!(self.mode, Mode::Browse)
            || (matches!(self.mode, Mode::Search) && self.browser.field.value().is_empty())
    }

    pub(in crate::tui) fn changed_on_disk(&mut self) {
        if !self.is_modified() {
            return self.effects.push(Effect::Reload);
        }
        self.history.forget_saved();
        let name = self.file_name().unwrap_or_default();
        let menu = Menu::new(
            "Changed on disk",
            vec![format!("{name} was changed by something else, and you have unsaved edits.")],
        )
        .or('k', "Keep mine for now; saving will ask", Action::Close)
        .or('r', "Reload theirs; undo brings mine back", Action::Effect(Effect::Reload))
        .or('a', "Save mine as another file", Action::Run(Command::SaveAs));
        self.dismiss_all();
        self.open(Mode::Menu(menu));
    }

    pub(in crate::tui) fn reloaded(&mut self, party: Party) {
        let was_searching = matches!(self.mode, Mode::Search);
        self.adopt(
            party,
            &format!("Reloaded {}, which changed on disk", self.file_name().unwrap_or_default()),
        );
        self.history.mark_saved();
        if was_searching {
            self.mode = Mode::Search;
        }
    }

    pub(in crate::tui) fn offer_recovery(
        &mut self,
        party: Party,
        is_stale: bool,
        is_other_party: bool,
    ) {
        let name = if party.name.is_empty() { "this party" } else { &party.name };
        let mut text = vec![format!("Packmule stopped with unsaved edits to {name}.")];
        text.extend(is_stale.then(|| {
            "The file has been saved since. Recovering shows the older edits, and undo returns."
                .into()
        }));
        let menu = Menu::new("Recover unsaved edits?", text)
            .or('r', "Recover them", Action::Recover(party, is_other_party))
            .or('l', "Leave them for the next launch", Action::Close)
            .or('D', "Discard them", Action::Effect(Effect::DiscardLeftover));
        self.open(Mode::Menu(menu));
    }

    pub(super) fn recover(&mut self, party: Party, is_other_party: bool) {
        if is_other_party {
            self.abandon(Leave::New(Party::default()));
        }
        self.adopt(party, "Recovered the unsaved edits");
        self.effects.push(Effect::AdoptLeftover);
    }
}
