//! Going back to a backup.

use std::rc::Rc;

use super::require;
use crate::campaign::Done;
use crate::model::Party;
use crate::report::comparison;
use crate::store::{Backup, SideResult};
use crate::text::capitalised;
use crate::tui::state::{App, Command, Effect, Layer, OnPick, Tone};
use crate::tui::widgets::{Candidate, Menu, Picker};

pub static RESTORE: Command = Command {
    name: "restore",
    keys: "Ctrl-u",
    hint: "backups",
    help: "List the backups from the start of each night, to preview and restore one",
    words: "recover revert",
    applies: |app| require(app.file_name().is_some(), "A party has backups once it is saved"),
    run: |app| app.queue_effect(Effect::ListBackups),
    ..Command::USUAL
};

pub fn list(app: &mut App, backups: Vec<Backup>) {
    if backups.is_empty() {
        return app.say(Tone::Warning, "This party has no backups yet: saving it makes them");
    }
    let zone = (app.settings().clock.zone)();
    let candidate = |backup: Backup| Candidate {
        label: capitalised(backup.occasion.to_string()),
        detail: backup.date(&zone),
        value: Rc::new(move |app: &mut App| app.queue_effect(Effect::ReadBackup(backup.clone())))
            as OnPick,
    };
    let candidates = backups.into_iter().map(candidate).collect();
    app.open(Layer::Picker(Picker::narrowing("Backups", candidates)));
}

/// `party` is the party in the backup.
pub fn preview(app: &mut App, backup: &Backup, party: &Party) {
    let occasion = backup.occasion.to_string();
    let date = backup.date(&(app.settings().clock.zone)());
    let menu = Menu::new(format!("As of {occasion}, {date}"), comparison(Some(app.party()), party));
    let restore = Effect::Restore(backup.clone());
    let menu = menu
        .choice('r', "Restore it; undo takes that back", |app: &mut App| app.queue_effect(restore));
    app.open(menu.choice('b', "Back to the list", |app| app.queue_effect(Effect::ListBackups)));
}

pub fn restored(app: &mut App, done: &Done, set_aside: SideResult) {
    let story = done.outcome.story(&done.before).past_tense();
    let text = format!("{story}. Press {} to save it", app.key(&super::files::SAVE));
    match set_aside {
        Ok(()) => app.say(Tone::Good, text),
        Err(reason) => app.say(Tone::Warning, format!("{text}, but {reason}")),
    }
}
