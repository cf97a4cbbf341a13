//! The keys of the screen that shows what to change on the players' sheets.

use super::commit::attempt;
use super::navigate::with_numbered_holder;
use super::{chat, require};
use crate::model::{Edit, Holder, HolderId, SheetChanges};
use crate::report::changes::messages;
use crate::tui::state::{App, ChangesView, Command, Context, Layer};

const ON_SCREEN: Command = Command { contexts: &[Context::Changes], ..Command::USUAL };

/// Opens the screen at the selected member, unless only others have something to change.
pub fn open(app: &mut App) {
    let selected = app.panes.holder();
    let list = selected.and_then(|id| app.sheet_lists.of(id)).or(app.sheet_lists.all().first());
    let member = list.map(|list| list.member).or(selected);
    app.open(Layer::Changes(ChangesView::default()));
    if let Some(member) = member {
        show(app, member);
    }
}

fn show(app: &mut App, member: HolderId) {
    let index = app.party().members().position(|other| other.id == member);
    if let (Some(index), Some(Layer::Changes(view))) = (index, app.layers.top_mut()) {
        *view = ChangesView::at(index);
    }
}

fn member(app: &App) -> Option<&Holder> {
    app.layers.changes_view()?.member(app.party())
}

fn list(app: &App) -> Option<&SheetChanges> {
    app.sheet_lists.of(member(app)?.id)
}

fn has_any_list(app: &App) -> Result<(), String> {
    require(!app.sheet_lists.all().is_empty(), "Nobody has anything to change")
}

pub static JUMP: Command = Command {
    name: "jump",
    keys: "1 2 3 4 5 6 7 8 9",
    hint: "member",
    help: "Show that member's list",
    run: |app| with_numbered_holder(app, &JUMP, show),
    is_numbered: true,
    is_in_palette: false,
    ..ON_SCREEN
};

pub static COPY: Command = Command {
    name: "copy",
    keys: "y",
    hint: "copy",
    help: "Copy this member's list for chat",
    applies: |app| require(list(app).is_some(), "There is nothing to change on this sheet"),
    run: |app| {
        let Some(list) = list(app).cloned() else { return };
        let what = format!("{}'s list", list.name);
        chat::copy_messages(app, messages(&[list], app.party().game), &what, &COPY, None);
    },
    ..ON_SCREEN
};

pub static COPY_ALL: Command = Command {
    name: "copy_party",
    keys: "Y",
    hint: "copy all",
    help: "Copy everyone's lists for chat",
    applies: has_any_list,
    run: |app| {
        let messages = messages(app.sheet_lists.all(), app.party().game);
        chat::copy_messages(app, messages, "everyone's lists", &COPY_ALL, None);
    },
    ..ON_SCREEN
};

fn ticking_off(app: &App) -> Option<Edit> {
    Edit::tick_off(&[member(app)?], app.party())
}

pub static TICK_OFF: Command = Command {
    name: "tick_off",
    keys: "Space",
    hint: "tick off",
    help: "Say that this member's sheet now matches the party",
    applies: |app| {
        let is_behind =
            member(app).is_some_and(|member| member.sheet.is_none()) || list(app).is_some();
        require(is_behind, "This sheet already matches the party")
    },
    run: |app| ticking_off(app).into_iter().for_each(|edit| attempt(app, edit)),
    ..ON_SCREEN
};

pub static TICK_OFF_ALL: Command = Command {
    name: "tick_off_all",
    keys: "A",
    hint: "tick off all",
    help: "Tick off everyone's lists",
    applies: has_any_list,
    run: |app| {
        let party = app.party();
        let known: Vec<_> = party.members().filter(|member| member.sheet.is_some()).collect();
        if let Some(edit) = Edit::tick_off(&known, party) {
            attempt(app, edit);
        }
    },
    ..ON_SCREEN
};
