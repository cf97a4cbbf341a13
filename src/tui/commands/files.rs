//! Saving, opening and leaving, and what the runtime reports back about files.

use std::path::{PathBuf, is_separator};

use super::commit::adopt;
use super::navigate::EVERYWHERE;
use crate::model::{Origin, Party};
use crate::store::SaveError;
use crate::text::capitalised;
use crate::text::name::key;
use crate::tui::state::Context::{Browse, Path, Search};
use crate::tui::state::{App, Command, Effect, Layer, Leave, PathFor, Tone};
use crate::tui::widgets::{Candidate, Field, Fields, Form, Menu, Picker};

const UNSAVED: &str = "Unsaved changes";
const RELOAD: &str = "Reload theirs; undo brings mine back";

fn asks(effect: Effect) -> impl FnOnce(&mut App) {
    |app| app.ask(effect)
}

pub static SAVE: Command = Command {
    name: "save",
    keys: "Ctrl-s",
    hint: "save",
    help: "Save",
    contexts: &[Browse, Search],
    run: |app| save(app, None),
    ..Command::USUAL
};

fn save(app: &mut App, then: Option<Leave>) {
    match app.file_name() {
        Some(_) => app.ask(Effect::Save { path: None, overwrite: false, then }),
        None => save_as(app, then),
    }
}

pub static SAVE_AS: Command = Command {
    name: "save_as",
    keys: "S",
    hint: "save as",
    help: "Save as",
    run: |app| save_as(app, None),
    ..Command::USUAL
};

fn save_as(app: &mut App, then: Option<Leave>) {
    let slug = key(&app.party().name).replace(' ', "-");
    let name = if slug.starts_with(char::is_alphanumeric) { &slug } else { "party" };
    ask_path(app, "Save as", &format!("{name}.ron"), PathFor::Saving(then));
}

/// `page` is how writing the players' page went. If it failed, the user stays to read that.
pub fn saved(app: &mut App, path: PathBuf, page: Result<(), String>, then: Option<Leave>) {
    let saved = format!("Saved {}", path.display());
    app.saved_as(path);
    match (page, &app.party().page) {
        (Err(why), _) => return app.say(Tone::Warning, format!("{saved}, but {why}")),
        (Ok(()), Some(page)) => {
            app.say(Tone::Good, format!("{saved}, and the players' page {page}"))
        }
        (Ok(()), None) => app.say(Tone::Good, saved),
    }
    if let Some(leave) = then {
        abandon(app, leave);
    }
}

pub fn save_failed(app: &mut App, error: &SaveError, path: Option<String>, then: Option<Leave>) {
    let overwrite = asks(Effect::Save { path, overwrite: true, then: then.clone() });
    let menu = |title: &str, cause: String, more: &str| {
        let menu = Menu::new(title, vec![cause + ".", more.into()]);
        menu.or('a', "Save as another file", |app| save_as(app, then))
    };
    // The first two start with the path, whose letter case must stay.
    let cause = error.to_string();
    let menu =
        match error {
            SaveError::Exists(_) => {
                menu("Replace the file?", cause, "Replacing it keeps the old one as a .bak file.")
                    .or('o', "Overwrite it", overwrite)
            }
            SaveError::Changed(_) => {
                menu("Changed on disk", cause, "Overwriting it keeps their version as a .bak file.")
                    .or('o', "Overwrite it with mine", overwrite)
                    .or('r', RELOAD, asks(Effect::Reload))
            }
            SaveError::Failed(..) => menu(
                "Not saved",
                capitalised(cause),
                "Your edits are still here, and any old file is whole.",
            ),
        };
    app.open(menu.or_cancel());
}

pub static OPEN: Command = Command {
    name: "open",
    keys: "Ctrl-o",
    hint: "open",
    help: "Open a party, or import a sheet or loot",
    contexts: &[Browse, Search],
    run: |app| ask_path(app, OPEN.help, "", PathFor::Opening),
    ..Command::USUAL
};

fn ask_path(app: &mut App, title: &str, suggestion: &str, purpose: PathFor) {
    app.open(Layer::Path(Picker::completing(title, suggestion), purpose));
    app.ask(Effect::Complete(String::new()));
}

pub static COMPLETE: Command = Command {
    name: "next",
    keys: "Tab",
    hint: "complete",
    help: "Complete a path",
    contexts: &[Path],
    run: complete,
    ..Command::USUAL
};

fn typed(picker: &Picker<()>) -> &str {
    picker.text().trim().trim_matches(['"', '\''])
}

/// Takes the chosen path, or else as much as all the completions share, or else goes to the first.
fn complete(app: &mut App) {
    let Some(Layer::Path(picker, _)) = app.layers.top_mut() else { return };
    let shared = |a: String, b: String| {
        a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    };
    let common = picker.candidates().iter().map(|own| own.label.clone()).reduce(shared);
    let is_progress =
        |common: &String| common.len() > typed(picker).len() || picker.candidates().len() == 1;
    match picker.selected().map(|own| own.label.clone()).or(common.filter(is_progress)) {
        Some(path) => {
            picker.set_text(&path);
            app.ask(Effect::Complete(path));
        }
        None => picker.select(0),
    }
}

pub fn completed(app: &mut App, paths: Vec<String>) {
    if let Some(Layer::Path(picker, _)) = app.layers.top_mut() {
        let candidate = |label| Candidate { label, detail: String::new(), value: () };
        picker.complete_with(paths.into_iter().map(candidate).collect());
    }
}

/// The prompt stays open in a folder, and until a file has turned out to be readable.
pub fn accept_path(app: &mut App, mut picker: Picker<()>, purpose: PathFor) {
    let path = picker.selected().map_or(typed(&picker), |own| &own.label).to_owned();
    if path.is_empty() || path.ends_with(is_separator) {
        picker.set_text(&path);
        app.ask(Effect::Complete(path));
    } else if let PathFor::Saving(then) = purpose {
        return app.ask(Effect::Save { path: Some(path), overwrite: false, then });
    } else {
        app.ask(Effect::Inspect(path));
    }
    app.open(Layer::Path(picker, purpose));
}

/// The file that was asked for at the prompt is a party.
pub fn found_party(app: &mut App, path: PathBuf) {
    if app.is_modified() {
        app.layers.pop();
    }
    leave(app, Leave::Open(path));
}

pub static NEW: Command = Command {
    name: "new",
    keys: "Ctrl-n",
    hint: "new",
    help: "Start a new party",
    contexts: &[Browse, Search],
    run: new_party,
    ..Command::USUAL
};

fn new_party(app: &mut App) {
    let mut fields = Fields::default();
    let name = fields.add(Field::text("Name", "New party"));
    let game = fields.add(Field::word("Game", app.party().game));
    app.open(Form::new("New party", fields, move |fields, app: &mut App| {
        leave(app, Leave::New(fields.get(&name)?, fields.get(&game)?));
        Ok(())
    }));
}

pub static SUSPEND: Command = Command {
    name: "suspend",
    keys: "Ctrl-z",
    hint: "suspend",
    help: "Suspend to the shell",
    contexts: EVERYWHERE,
    run: |app| app.ask(Effect::Suspend),
    ..Command::USUAL
};

pub static QUIT: Command = Command {
    name: "quit",
    keys: "q Ctrl-c",
    hint: "quit",
    help: "Quit, asking if there is unsaved work",
    contexts: EVERYWHERE,
    run: quit,
    ..Command::USUAL
};

/// As in a pager, the key closes a page. And the question is asked once, however often it is pressed.
fn quit(app: &mut App) {
    match app.layers.top() {
        Some(Layer::Page(_) | Layer::Wealth(..)) => return drop(app.layers.pop()),
        Some(Layer::Menu(menu)) if menu.title() == UNSAVED => drop(app.layers.pop()),
        _ => {}
    }
    leave(app, Leave::Quit);
}

/// Leaves the party in hand, after a question if that would lose work.
fn leave(app: &mut App, leave: Leave) {
    if !app.is_modified() {
        return abandon(app, leave);
    }
    let (name, then) =
        (app.file_name().unwrap_or_else(|| "This party".into()), Some(leave.clone()));
    let menu = Menu::new(UNSAVED, vec![format!("{name} has changes that are not saved.")])
        .or('s', "Save them first", |app| save(app, then))
        .or('d', "Discard them", |app| abandon(app, leave));
    app.open(menu.or_cancel());
}

fn abandon(app: &mut App, leave: Leave) {
    match leave {
        Leave::Quit => app.ask(Effect::Quit),
        Leave::Open(path) => app.ask(Effect::Open(path)),
        Leave::New(name, game) => {
            app.restart(Party::new(&name, game), None);
            app.ask(Effect::Detach);
        }
    }
}

/// Whether news of the file can be taken now without pulling something from under the user.
pub fn is_at_rest(app: &App) -> bool {
    app.layers.top().is_none() || (app.layers.is_searching() && app.browser.is_blank())
}

pub fn changed_on_disk(app: &mut App) {
    if !app.is_modified() {
        return app.ask(Effect::Reload);
    }
    app.document.forget_saved();
    let name = app.file_name().unwrap_or_default();
    let text = format!("{name} was changed by something else, and you have unsaved edits.");
    let menu = Menu::new("Changed on disk", vec![text])
        .or('k', "Keep mine for now; saving will ask", |_| {})
        .or('r', RELOAD, asks(Effect::Reload))
        .or('a', "Save mine as another file", |app| save_as(app, None));
    app.dismiss_all();
    app.open(menu);
}

pub fn reloaded(app: &mut App, party: Party) {
    let was_searching = app.layers.is_searching();
    adopt(app, party, Origin::Disk(app.file_name().unwrap_or_default()));
    app.document.mark_saved();
    if was_searching && !app.layers.is_searching() {
        app.open(Layer::Search);
    }
}

/// `is_other_party` is for edits to a party that never had a file, while one with a file is open.
pub fn offer_recovery(app: &mut App, party: Party, is_stale: bool, is_other_party: bool) {
    let name = if party.name.is_empty() { "this party" } else { &party.name };
    let mut text = vec![format!("Packmule stopped with unsaved edits to {name}.")];
    let stale =
        "The file has been saved since. Recovering shows the older edits, and undo returns.";
    text.extend(is_stale.then(|| stale.into()));
    let recover = move |app: &mut App| {
        if is_other_party {
            abandon(app, Leave::New(String::new(), Default::default()));
        }
        adopt(app, party, Origin::Recovery);
        app.ask(Effect::AdoptLeftover);
    };
    let menu = Menu::new("Recover unsaved edits?", text)
        .or('r', "Recover them", recover)
        .or('l', "Leave them for the next launch", |_| {})
        .or('D', "Discard them", asks(Effect::DiscardLeftover));
    app.open(menu);
}
