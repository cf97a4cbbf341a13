//! Saving, opening and leaving.

use std::path::is_separator;

use super::navigate::EVERYWHERE;
use super::require;
use crate::campaign::{IfChanged, Saved};
use crate::store::SaveError;
use crate::text::name::name_key;
use crate::text::number::counted;
use crate::text::{capitalised, clip};
use crate::tui::state::Context::{Browse, Changes, Import, Path, Phones, Search};
use crate::tui::state::{App, Command, Effect, Layer, Leave, PathFor, Tone};
use crate::tui::widgets::{Candidate, Field, Fields, Form, Menu, Picker};

const UNSAVED: &str = "Unsaved changes";
const MOST_LISTED: usize = 8;

pub static SAVE: Command = Command {
    name: "save",
    keys: "Ctrl-s",
    hint: "save",
    help: "Save",
    words: "write",
    contexts: &[Browse, Search, Phones],
    run: |app| save(app, None),
    ..Command::USUAL
};

fn save(app: &mut App, then: Option<Leave>) {
    match app.file_name() {
        Some(_) => app.queue_effect(Effect::Save { path: None, if_changed: IfChanged::Ask, then }),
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

pub fn save_as(app: &mut App, then: Option<Leave>) {
    ask_path(app, "Save as", &format!("{}.ron", file_stem(app)), PathFor::Saving(then));
}

/// The party's name as a file name, without an extension.
pub(super) fn file_stem(app: &App) -> String {
    let slug = name_key(&app.party().name).replace(' ', "-");
    if slug.starts_with(char::is_alphanumeric) { slug } else { "party".into() }
}

/// Reports a save. If the players' page or a backup failed, does not go on to `then`, so that the
/// user can read why.
pub fn saved(app: &mut App, Saved { path, warnings, kept_both }: Saved, then: Option<Leave>) {
    let saved = format!(
        "Saved {}{}",
        path.display(),
        if kept_both { " with both sides' changes" } else { "" }
    );
    match (warnings.first(), &app.party().page) {
        (Some(reason), _) => return app.say(Tone::Warning, format!("{saved}, but {reason}")),
        (None, Some(page)) => app.say(Tone::Good, format!("{saved}, and the players' page {page}")),
        (None, None) => app.say(Tone::Good, saved),
    }
    if let Some(leave) = then {
        leave_now(app, leave);
    }
}

pub fn save_failed(app: &mut App, error: &SaveError, path: Option<String>, then: Option<Leave>) {
    let again = |if_changed| {
        let effect = Effect::Save { path, if_changed, then: then.clone() };
        |app: &mut App| app.queue_effect(effect)
    };
    let menu = |title: &str, cause: String, more: &str| {
        let menu = Menu::new(title, vec![cause + ".", more.into()]);
        let then = then.clone();
        menu.choice('a', "Save as another file", |app| save_as(app, then))
    };
    let menu = if let SaveError::Exists(_) = error {
        // This message starts with the path, so it must not be capitalised.
        menu(
            "Replace the file?",
            error.to_string(),
            "Replacing it keeps the old one as a .bak file.",
        )
        .choice('o', "Overwrite it", again(IfChanged::Overwrite))
    } else {
        let comfort = "Your edits are still here, and any old file is whole.";
        let menu = menu("Not saved", capitalised(error.to_string()), comfort);
        menu.choice('t', "Try again", again(IfChanged::Ask))
    };
    app.open(menu.with_cancel());
}

pub static OPEN: Command = Command {
    name: "open",
    keys: "Ctrl-o",
    hint: "open",
    help: "Open a party, or import loot, a sheet or a folder of sheets",
    words: "load file pathbuilder foundry character spreadsheet notes sync",
    contexts: &[Browse, Search, Import, Changes],
    run: |app| ask_path(app, OPEN.help, "", PathFor::Opening),
    ..Command::USUAL
};

pub(super) fn ask_path(app: &mut App, title: &str, suggestion: &str, purpose: PathFor) {
    app.open(Layer::Path(Picker::completing(title, suggestion), purpose));
    app.queue_effect(Effect::Complete(String::new()));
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

/// Completes to the chosen path, or else to the start that all completions share, or else selects
/// the first.
fn complete(app: &mut App) {
    let Some(Layer::Path(picker, _)) = app.layers.top_mut() else { return };
    let shared = |a: String, b: String| {
        a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    };
    let common = picker.candidates().iter().map(|candidate| candidate.label.clone()).reduce(shared);
    let is_progress =
        |common: &String| common.len() > typed(picker).len() || picker.candidates().len() == 1;
    match picker.selected().map(|candidate| candidate.label.clone()).or(common.filter(is_progress))
    {
        Some(path) => {
            picker.set_text(&path);
            app.queue_effect(Effect::Complete(path));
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

/// The prompt stays open until a file turns out to be readable. A folder that is chosen from the list
/// is gone into, and one that is typed is imported.
pub fn accept_path(app: &mut App, mut picker: Picker<()>, purpose: PathFor) {
    let path = picker.selected().map_or(typed(&picker), |candidate| &candidate.label).to_owned();
    let is_imported = purpose == PathFor::Opening && picker.selected().is_none();
    if path.is_empty() || (path.ends_with(is_separator) && !is_imported) {
        picker.set_text(&path);
        app.queue_effect(Effect::Complete(path));
    } else if let PathFor::Saving(then) = purpose {
        return app.queue_effect(Effect::Save {
            path: Some(path),
            if_changed: IfChanged::Ask,
            then,
        });
    } else if let PathFor::Exporting(export) = purpose {
        return app.queue_effect(Effect::Export { path, export, overwrite: false });
    } else {
        app.queue_effect(Effect::OpenOrImport(path));
    }
    app.open(Layer::Path(picker, purpose));
}

pub static NEW: Command = Command {
    name: "new",
    keys: "Ctrl-n",
    hint: "new party",
    help: "Start a new party",
    words: "create own campaign empty starfinder",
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
    hint: "suspend",
    help: "Suspend to the shell",
    words: "background",
    contexts: EVERYWHERE,
    applies: |_| require(cfg!(unix), "This system cannot suspend a program"),
    run: |app| app.queue_effect(Effect::Suspend),
    ..Command::USUAL
};

pub static QUIT: Command = Command {
    name: "quit",
    keys: "q Ctrl-c",
    hint: "quit",
    help: "Quit, asking if there is unsaved work",
    words: "exit close leave",
    contexts: EVERYWHERE,
    run: quit,
    ..Command::USUAL
};

/// On a page the key only closes the page, as in a pager. Pressing it again never stacks a second
/// question.
fn quit(app: &mut App) {
    match app.layers.top() {
        Some(
            Layer::Page(_)
            | Layer::Wealth(..)
            | Layer::Treasure(_)
            | Layer::Changes(_)
            | Layer::Phones(_),
        ) => {
            return drop(app.layers.pop());
        }
        Some(Layer::Menu(menu)) if menu.title() == UNSAVED => drop(app.layers.pop()),
        _ => {}
    }
    leave(app, Leave::Quit);
}

fn leave(app: &mut App, leave: Leave) {
    match app.file_name() {
        Some(_) => app.queue_effect(Effect::Leave(leave)),
        None => confirm_leaving(app, leave, false),
    }
}

/// Leaves the open party, asking first if that would lose work. `is_lost` means that its file is
/// gone or no longer opens.
pub fn confirm_leaving(app: &mut App, leave: Leave, is_lost: bool) {
    if !is_lost && !app.campaign.has_edits() {
        return leave_now(app, leave);
    }
    if let Leave::Open(_) = leave {
        // Closes the prompt for the path.
        app.layers.pop();
    }
    let name = app.file_name().unwrap_or_else(|| "This party".into());
    let then = Some(leave.clone());
    let (text, saving, discarding) = if is_lost {
        let text = format!("{name} is gone, or no longer opens. The party is still here.");
        (text, "Save it first", "Discard it")
    } else {
        (format!("{name} has changes that are not saved."), "Save them first", "Discard them")
    };
    let text = [text].into_iter().chain(unsaved_list(app)).collect();
    let menu = Menu::new(UNSAVED, text).choice('s', saving, |app| save(app, then)).choice(
        'd',
        discarding,
        |app| leave_now(app, leave),
    );
    app.open(menu.with_cancel());
}

/// A line for each of the latest changes that are not saved.
fn unsaved_list(app: &App) -> Vec<String> {
    let unsaved = app.campaign.unsaved_changes();
    let listed = unsaved.latest_first().take(MOST_LISTED);
    let more = unsaved.count().checked_sub(MOST_LISTED).filter(|&more| more > 0);
    let more = more.map(|more| format!("  and {}", counted(more, "earlier change")));
    listed.map(|change| format!("· {}", clip(&change, 74))).chain(more).collect()
}

pub(super) fn leave_now(app: &mut App, leave: Leave) {
    match leave {
        Leave::Quit => app.queue_effect(Effect::Quit),
        Leave::Open(path) => app.queue_effect(Effect::Open(path)),
        Leave::New(name, game) => app.queue_effect(Effect::New(name, game)),
    }
}
