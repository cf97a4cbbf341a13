//! The menu of what can be done with the thing under the cursor, and the palette of all commands.
//! They list different commands, but typing in either finds any.

use super::offers::{self, Offer};
use crate::text::number::counted;
use crate::tui::state::Context::{
    self, Browse, Changes, Days, Drag, Import, Phones, Plan, Roll, Share, Treasure, Wealth,
};
use crate::tui::state::{App, Command, Layer, Pane};
use crate::tui::widgets::{CommandMenu, MenuEntry};

pub static ACTIONS: Command = Command {
    name: "actions",
    keys: "Enter",
    hint: "menu",
    help: "List what can be done with the thing or the holder under the cursor",
    words: "right click",
    run: open_menu,
    is_in_palette: false,
    ..Command::USUAL
};

fn open_menu(app: &mut App) {
    // With no gear to point at, the cursor is on the holder.
    if app.panes.focus() == Pane::Gear && app.chosen().is_empty() && app.holder().is_some() {
        app.focus_on(Pane::Creatures);
    }
    let entries = entries(app, false);
    app.open(Layer::Commands(CommandMenu::new(subject(app), entries)));
}

pub static PALETTE: Command = Command {
    name: "palette",
    keys: ":",
    hint: "commands",
    help: "List every command, and find one by name",
    contexts: &[Browse, Drag, Plan, Share, Days, Import, Wealth, Treasure, Changes, Phones, Roll],
    run: open_palette,
    is_in_palette: false,
    ..Command::USUAL
};

pub fn open_palette(app: &mut App) {
    let title = match app.layers.top() {
        None => format!("Commands · {}", subject(app)),
        Some(_) => "Commands".into(),
    };
    let entries = entries(app, true);
    app.open(Layer::Commands(CommandMenu::new(title, entries)));
}

/// What a command would act on.
pub fn subject(app: &App) -> String {
    let subject = match (app.panes.focus(), &app.chosen()[..]) {
        (Pane::Catalog, _) => app.browser.listing().map(|listing| listing.name()),
        (Pane::Creatures, _) | (Pane::Gear, []) => app.holder().map(|holder| holder.name.clone()),
        (Pane::Gear, [one]) => Some(one.stack.label()),
        (Pane::Gear, several) => Some(counted(several.len(), "marked thing")),
    };
    subject.unwrap_or_else(|| "The party".into())
}

/// The commands that can be found by name in this context, whether or not they apply.
fn findable(app: &App, context: Context) -> impl Iterator<Item = &'static Command> {
    let commands = app.settings().keymap.bindings().iter().map(|binding| binding.command);
    commands.filter(move |command| command.is_in_palette && command.contexts.contains(&context))
}

pub fn is_name_of_command(text: &str, app: &App) -> bool {
    let mut names = findable(app, Browse).flat_map(|command| [command.name, command.hint]);
    names.any(|name| name.eq_ignore_ascii_case(text))
}

/// What is offered for the cursor and for the party, and then every other command.
fn entries(app: &App, lists_all: bool) -> Vec<MenuEntry<&'static Command>> {
    let sections = match app.layers.top() {
        None => [("", offers::for_cursor(app)), ("The party", offers::for_party(app))],
        Some(_) => Default::default(),
    };
    let offered = sections
        .into_iter()
        .flat_map(|(section, offers)| offers.into_iter().map(move |offer| (Some(section), offer)));
    let section = if app.layers.top().is_none() { "Other commands" } else { "" };
    let others = findable(app, app.layers.context()).map(|command| {
        let is_listed = lists_all && (command.applies)(app).is_ok();
        (is_listed.then_some(section), Offer::new(command, command.help))
    });
    let mut entries: Vec<MenuEntry<&'static Command>> = Vec::new();
    for (section, offer) in offered.chain(others) {
        let is_same = |entry: &MenuEntry<&Command>| entry.value.help == offer.command.help;
        let is_this_list = lists_all && offer.command.is(&PALETTE);
        if !is_this_list && !entries.iter().any(is_same) {
            entries.push(entry(app, section, offer));
        }
    }
    entries
}

fn entry(app: &App, section: Option<&'static str>, offer: Offer) -> MenuEntry<&'static Command> {
    let Offer { command, label, cost } = offer;
    let Command { name, hint, help, words, .. } = command;
    MenuEntry {
        label,
        note: cost.unwrap_or_default(),
        key: app.settings().keymap.hint(app.layers.context(), command).unwrap_or_default(),
        words: format!("{name} {hint} {help} {words}"),
        section,
        is_available: (command.applies)(app).is_ok(),
        value: command,
    }
}
