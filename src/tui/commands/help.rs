//! The help page and the command palette.

use std::rc::Rc;

use super::command_table::most_useful;
use crate::tui::state::Context::{Browse, Days, Drag, Import, Ledger, Plan, Search, Share, Wealth};
use crate::tui::state::{App, Binding, Command, Layer, OnPick};
use crate::tui::widgets::style::MUTED;
use crate::tui::widgets::{Candidate, Page, PageBlock, Picker};

const NOTICE: &str = "Packmule uses trademarks and/or copyrights owned by Paizo Inc., used under Paizo's Community Use \
Policy (paizo.com/licenses/communityuse). We are expressly prohibited from charging you to use or access this content. \
Packmule is not published, endorsed, or specifically approved by Paizo. For more information about Paizo Inc. and Paizo \
products, visit paizo.com.";

pub static HELP: Command = Command {
    name: "help",
    keys: "? F1",
    hint: "help",
    help: "Show the keys; typing searches them",
    contexts: &[Browse, Drag, Plan, Share, Days, Import, Search, Ledger, Wealth],
    run: help,
    ..Command::USUAL
};

/// Lists the most useful commands first, and then the groups that have keys for the current
/// context.
fn help(app: &mut App) {
    let keymap = &app.settings().keymap;
    let context = app.layers.context();
    let now = most_useful(app);
    let binding =
        |command: &&Command| keymap.bindings().iter().find(|binding| binding.command.is(command));
    let is_told = |binding: &&Binding| now.iter().any(|command| command.is(binding.command));
    let mut groups: Vec<(&str, Vec<&Binding>)> = keymap
        .groups()
        .map(|(title, all)| (title, all.iter().filter(|binding| !is_told(binding)).collect()))
        .collect();
    let is_here = |binding: &&Binding| {
        binding.command.contexts.contains(&context)
            && binding.command.screen.is_none_or(|screen| screen == app.panes.screen())
    };
    groups.sort_by_key(|(_, bindings)| !bindings.iter().any(is_here));
    groups.insert(0, ("Now", now.iter().filter_map(binding).collect()));

    let mut passages = Vec::new();
    for (title, bindings) in groups.into_iter().filter(|(_, bindings)| !bindings.is_empty()) {
        passages.push(PageBlock::Heading(title));
        for alike in bindings.chunk_by(|a, b| a.command.help == b.command.help) {
            let keys: Vec<String> = alike.iter().flat_map(|binding| binding.key_names()).collect();
            passages.push(PageBlock::Keys(keys.join(" "), alike[0].command.help));
        }
        passages.push(PageBlock::Gap);
    }
    passages.push(PageBlock::Text(NOTICE.into(), MUTED));
    app.open(Page::new("Keys", passages).searchable());
}

pub static PALETTE: Command = Command {
    name: "palette",
    keys: ":",
    hint: "commands",
    help: "Find a command by name",
    run: palette,
    is_in_palette: false,
    ..Command::USUAL
};

fn palette(app: &mut App) {
    let is_offered = |command: &Command| {
        command.is_in_palette
            && command.contexts.contains(&Browse)
            && (command.applies)(app).is_ok()
    };
    let bindings = app.settings().keymap.bindings().iter();
    let candidates = bindings.filter(|binding| is_offered(binding.command)).map(|binding| {
        let command = binding.command;
        Candidate {
            label: command.help.into(),
            detail: binding.key_names().join(" "),
            value: Rc::new(move |app: &mut App| super::run(app, command)) as OnPick,
        }
    });
    app.open(Layer::Picker(Picker::narrowing("Commands", candidates.collect())));
}
