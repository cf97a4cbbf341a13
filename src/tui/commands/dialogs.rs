//! Typing in, and accepting, forms, menus and pickers.

use super::{files, require};
use crate::tui::state::Context::{Find, Form, List, Path};
use crate::tui::state::{App, ChangesView, Command, Effect, Layer};
use crate::tui::widgets::{self, Typed};

const IN_FORMS: Command = Command { contexts: &[Form], ..Command::USUAL };

pub static ACCEPT: Command = Command {
    name: "confirm",
    keys: "Enter",
    hint: "accept",
    help: "Accept",
    contexts: &[Form, Find, List, Path],
    run: accept,
    ..Command::USUAL
};

/// Closes the dialog first, because acting on its answer may open another.
pub fn accept(app: &mut App) {
    match app.layers.pop() {
        Some(Layer::Form(form)) => {
            let depth = app.layers.all().len();
            if let Some(refused) = form.submit(app) {
                app.layers.put_back(depth, refused.into());
            }
        }
        Some(Layer::Menu(menu)) => menu.choose(app),
        Some(Layer::Commands(menu)) => match menu.selected() {
            Some(command) => super::run(app, command),
            None => app.open(Layer::Commands(menu)),
        },
        Some(Layer::Picker(picker)) => match picker.selected() {
            Some(candidate) => (candidate.value)(app),
            None => app.open(Layer::Picker(picker)),
        },
        Some(Layer::Finder(finder)) => match finder.selected() {
            Some(found) => app.reveal(found.value),
            None => app.open(Layer::Finder(finder)),
        },
        Some(Layer::Path(picker, purpose)) => files::accept_path(app, picker, purpose),
        _ => {}
    }
}

pub static NEXT_FIELD: Command = Command {
    name: "next",
    keys: "Tab",
    hint: "next field",
    help: "Go to the next field",
    run: |app| in_form(app, |form| form.move_focus(1)),
    ..IN_FORMS
};

pub static PREVIOUS_FIELD: Command = Command {
    name: "previous",
    keys: "Shift-Tab",
    hint: "previous",
    help: "Go to the previous field",
    run: |app| in_form(app, |form| form.move_focus(-1)),
    ..IN_FORMS
};

pub static NEXT_CHOICE: Command = Command {
    name: "right",
    keys: "Right",
    hint: "change",
    help: "Next choice; typing its name picks one too",
    applies: |app| {
        require(matches!(app.layers.top(), Some(Layer::Form(f)) if f.is_at_choice()), "")
    },
    run: |app| in_form(app, |form| form.cycle(1)),
    ..IN_FORMS
};

/// The field takes the digit itself, so this is here for the footer, the help and a click.
pub static PICK_HOLDER: Command = Command {
    name: "pick_holder",
    keys: "1 2 3 4 5 6 7 8 9",
    hint: "holder",
    help: "Choose that holder, or their purse",
    applies: |app| {
        require(matches!(app.layers.top(), Some(Layer::Form(f)) if f.is_at_numbered_choice()), "")
    },
    is_numbered: true,
    ..NEXT_CHOICE
};

pub static PREVIOUS_CHOICE: Command = Command {
    name: "left",
    keys: "Left",
    hint: "change",
    help: "Previous choice",
    run: |app| in_form(app, |form| form.cycle(-1)),
    ..IN_FORMS
};

fn in_form(app: &mut App, change: fn(&mut widgets::Form<App>)) {
    if let Some(Layer::Form(form)) = app.layers.top_mut() {
        change(form);
    }
}

/// Passes typed text to the top layer, if it takes text.
pub fn type_in(app: &mut App, typed: Typed<'_>) {
    match app.layers.top_mut() {
        Some(Layer::Search) => app.browser.type_in(typed),
        Some(Layer::Ledger(ledger_view)) => ledger_view.type_in(typed),
        Some(Layer::Form(form)) => form.take(typed),
        Some(Layer::Days(days)) => days.type_in(typed),
        Some(Layer::Page(page)) => page.type_in(typed),
        Some(Layer::Commands(menu)) => menu.type_in(typed),
        Some(Layer::Picker(picker)) => _ = picker.type_in(typed),
        Some(Layer::Finder(picker)) => _ = picker.type_in(typed),
        Some(Layer::Path(picker, _)) => {
            if let Some(text) = picker.type_in(typed).then(|| picker.text().into()) {
                app.queue_effect(Effect::Complete(text));
            }
        }
        _ => {}
    }
}

/// Selects a field or a row. In a menu or a picker, also accepts it.
pub fn choose_row(app: &mut App, row: usize) {
    match app.layers.top_mut() {
        Some(Layer::Form(form)) => return form.focus_on(row),
        Some(Layer::Plan(plan_preview)) => return plan_preview.select(row),
        Some(Layer::Share(share_preview)) => return share_preview.select(row),
        Some(Layer::Roll(preview)) => return preview.select(row),
        Some(Layer::Changes(view)) => return *view = ChangesView::at(row),
        Some(Layer::Phones(shown)) => return *shown = row,
        Some(Layer::Ledger(ledger_view)) => return ledger_view.select(row),
        Some(Layer::Import(import_preview)) => return import_preview.review.select(row),
        Some(Layer::Menu(menu)) => menu.select(row),
        Some(Layer::Commands(menu)) => menu.select(row),
        Some(Layer::Picker(picker)) => picker.select(row),
        Some(Layer::Finder(picker)) => picker.select(row),
        Some(Layer::Path(picker, _)) => picker.select(row),
        _ => return,
    }
    accept(app);
}
