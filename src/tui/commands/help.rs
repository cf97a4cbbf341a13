//! The table of commands as the user meets it: the help and the palette.

use std::rc::Rc;

use crate::tui::state::Context::{Browse, Days, Drag, Import, Plan, Share};
use crate::tui::state::{Action, App, Command, Layer};
use crate::tui::widgets::style::{HEADING, MUTED};
use crate::tui::widgets::{Candidate, Page, Passage, Picker};

const NOTICE: &str = "Packmule uses trademarks and/or copyrights owned by Paizo Inc., used under Paizo's Community Use \
Policy (paizo.com/licenses/communityuse). We are expressly prohibited from charging you to use or access this content. \
Packmule is not published, endorsed, or specifically approved by Paizo. For more information about Paizo Inc. and Paizo \
products, visit paizo.com.";

pub static HELP: Command = Command {
    name: "help",
    keys: "? F1",
    hint: "help",
    help: "Show the keys",
    contexts: &[Browse, Drag, Plan, Share, Days, Import],
    run: help,
    ..Command::USUAL
};

fn help(app: &mut App) {
    let mut passages = Vec::new();
    for (title, bindings) in app.settings().keymap.groups() {
        passages.push(Passage::Text(title.into(), HEADING));
        for alike in bindings.chunk_by(|a, b| a.command.help == b.command.help) {
            let keys: Vec<String> = alike.iter().flat_map(|binding| binding.key_names()).collect();
            passages.push(Passage::Keys(keys.join(" "), alike[0].command.help));
        }
        passages.push(Passage::Gap);
    }
    passages.push(Passage::Text(NOTICE.into(), MUTED));
    app.open(Page::new("Keys", passages));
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
            value: Rc::new(move |app: &mut App| super::run(app, command)) as Action,
        }
    });
    app.open(Layer::Picker(Picker::narrowing("Commands", candidates.collect())));
}
