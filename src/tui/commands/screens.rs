//! The screens, and going from one to another.

use super::{money, require};
use crate::model::{self, Audience};
use crate::tui::state::Context::{
    Browse, Changes, Days, Drag, Ledger, Phones, Plan, Search, Share, Treasure, Wealth,
};
use crate::tui::state::{App, Command, Effect, Layer, LedgerView, Screen};

/// The screens' commands, in the order of their tabs.
pub static TABS: [&Command; 7] =
    [&LOADOUT, &OVERVIEW, &LEDGER, &WEALTH, &TREASURE, &CHANGES, &PHONES];

/// For the loadout and the overview. A drag or a plan continues when switching between them.
const OF_HOLDERS: Command = Command {
    contexts: &[Browse, Drag, Search, Plan, Share, Days, Ledger, Wealth, Treasure, Changes, Phones],
    ..Command::USUAL
};
const OF_BOOKS: Command =
    Command { contexts: &[Browse, Ledger, Wealth, Treasure, Changes, Phones], ..Command::USUAL };

/// The command whose screen is in view.
pub fn current(app: &App) -> &'static Command {
    match (app.layers.all().first(), app.panes.screen()) {
        (Some(Layer::Ledger(_)), _) => &LEDGER,
        (Some(Layer::Wealth(..)), _) => &WEALTH,
        (Some(Layer::Treasure(_) | Layer::Roll(_)), _) => &TREASURE,
        (Some(Layer::Changes(_)), _) => &CHANGES,
        (Some(Layer::Phones(_)), _) => &PHONES,
        (_, Screen::Loadout) => &LOADOUT,
        (_, Screen::Overview) => &OVERVIEW,
    }
}

pub fn close_books(app: &mut App) {
    if matches!(app.layers.context(), Ledger | Wealth | Treasure | Changes | Phones) {
        app.layers.pop();
    }
}

fn show(app: &mut App, screen: Screen) {
    close_books(app);
    app.panes.show(screen);
}

pub static LOADOUT: Command = Command {
    name: "loadout",
    keys: "E F2",
    hint: "loadout",
    help: "Show the loadout: every bar, one holder's gear, and the catalog",
    words: "inventory main",
    run: |app| show(app, Screen::Loadout),
    ..OF_HOLDERS
};

pub static OVERVIEW: Command = Command {
    name: "overview",
    keys: "o F3",
    hint: "overview",
    help: "Show the overview: everyone's gear side by side; again goes back",
    words: "everyone all columns",
    run: |app| {
        let is_there = current(app).is(&OVERVIEW);
        show(app, if is_there { Screen::Loadout } else { Screen::Overview });
    },
    ..OF_HOLDERS
};

pub static LEDGER: Command = Command {
    name: "ledger",
    keys: "L F4",
    hint: "ledger",
    help: "Read the ledger; typing filters it",
    words: "history log books recap transactions",
    run: |app| {
        close_books(app);
        let first = app.holder().map(|_| money::selected_purse(app).owner);
        app.open(Layer::Ledger(LedgerView::new(app.party(), first)));
    },
    ..OF_BOOKS
};

pub static WEALTH: Command = Command {
    name: "wealth",
    keys: "W F5",
    hint: "wealth",
    help: "Show everyone's wealth against their level",
    words: "worth rich",
    run: |app| {
        close_books(app);
        let wealth = model::Wealth::of(app.party(), app.loads(), Audience::GameMaster);
        app.open(Layer::Wealth(wealth, 0));
    },
    ..OF_BOOKS
};

pub static TREASURE: Command = Command {
    name: "treasure",
    keys: "% F6",
    hint: "treasure",
    help: "Show the level's treasure against its budget, and roll what it lacks",
    words: "prepare random generate hoard",
    run: |app| {
        close_books(app);
        super::treasure::open(app, None);
    },
    ..OF_BOOKS
};

pub static CHANGES: Command = Command {
    name: "changes",
    keys: "J F7",
    hint: "sheets",
    help: "Show what each player must change on their own sheet",
    words: "pathbuilder foundry sync character list",
    applies: has_members,
    run: |app| {
        close_books(app);
        super::changes::open(app);
    },
    ..OF_BOOKS
};

pub static PHONES: Command = Command {
    name: "phones",
    keys: "Ctrl-p F8",
    hint: "phones",
    help: "Show a code for each player's phone to scan, and serve them their gear",
    words: "qr link web server network players mobile",
    applies: |app| if app.serving.is_some() { Ok(()) } else { has_members(app) },
    run: |app| match app.serving {
        Some(_) => super::phones::open(app),
        None => app.queue_effect(Effect::ListAddresses),
    },
    ..OF_BOOKS
};

fn has_members(app: &App) -> Result<(), String> {
    require(app.party().members().next().is_some(), "The party has no members")
}
