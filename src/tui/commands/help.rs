//! The help: a short legend and the keys that matter, with a search of all the rest.

use super::{
    actions, catalog, commit, drag, explain, files, most_useful, navigate, new_holders, plans,
    ways_out,
};
use crate::tui::state::Context::{
    Browse, Changes, Days, Drag, Import, Ledger, Phones, Plan, Roll, Search, Share, Treasure,
    Wealth,
};
use crate::tui::state::{App, Binding, Command};
use crate::tui::widgets::style::MUTED;
use crate::tui::widgets::{Page, PageBlock};

/// What is on the screen, what it means, and other words that find it.
type Term = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const LEGEND: [Term; 3] = [
    ("8+3L / 9", "Carries 8 Bulk and 3 light things (L), of a limit of 9", "load weight"),
    ("9+5L / 9", "Is still fine: light things count only in whole tens", "bulk rounds down"),
    ("████┃█··", "Is encumbered past the mark, and overloaded past the end", "bar"),
];

#[rustfmt::skip]
const OTHER_TERMS: [Term; 10] = [
    ("ENCUMBERED", "Is over the limit: clumsy 1, and 10 feet slower", "speed encumbrance"),
    ("OVERLOADED", "Is over the maximum: more than can be carried", "encumbrance"),
    ("-", "Negligible Bulk, which counts as nothing", "light"),
    ("Adds", "What a thing counts as for its carrier. To a Large one, 1 Bulk is light", "size"),
    ("▸", "The row has contents or runes folded under it. The menu unfolds it", "arrow"),
    ("?", "Is unidentified: the players see only its disguise", "secret mystify"),
    ("✎3", "The player has 3 things to change on their own sheet", "pencil mark"),
    ("U R Q", "An uncommon, a rare and a unique item of the catalog", "rarity"),
    ("Mouse", "Click to select, drag to move, and right-click for the menu. Tabs and the keys in \
        the last line can be clicked too", "wheel scroll"),
    ("Typing", "A thing's name that is typed in a pane goes to the search", "word"),
];

#[rustfmt::skip]
static FIRST_KEYS: [(&Command, &str); 11] = [
    (&actions::ACTIONS, "List what can be done with this thing or holder"),
    (&drag::GRAB, "Grab a thing; choose a holder, and press again to drop it"),
    (&navigate::JUMP, "Go to that holder"),
    (&catalog::SEARCH, "Add gear from the catalog. Typing its name does this too"),
    (&new_holders::ADD, "Add a member or a mount"),
    (&explain::EXPLAIN, "Explain this number"),
    (&plans::BALANCE, "Balance the party's loads"),
    (&commit::UNDO, "Undo"),
    (&files::SAVE, "Save"),
    (&files::NEW, "Start a new party"),
    (&files::QUIT, "Quit"),
];

const NOTICE: &str = "Packmule uses trademarks and/or copyrights owned by Paizo Inc., used under Paizo's Community Use \
Policy (paizo.com/licenses/communityuse). We are expressly prohibited from charging you to use or access this content. \
Packmule is not published, endorsed, or specifically approved by Paizo. For more information about Paizo Inc. and Paizo \
products, visit paizo.com.";

pub static HELP: Command = Command {
    name: "help",
    keys: "? F1",
    hint: "help",
    help: "Show the help; typing searches it",
    words: "keys shortcuts legend manual",
    contexts: &[
        Browse, Drag, Plan, Share, Days, Import, Search, Ledger, Wealth, Treasure, Changes, Phones,
        Roll,
    ],
    run: help,
    ..Command::USUAL
};

/// In the panes it opens with the legend. Over anything else, it opens with the keys for that.
fn help(app: &mut App) {
    let mut opening = if app.layers.top().is_none() { first_page(app) } else { keys_now(app) };
    opening.extend([PageBlock::Gap, PageBlock::Text(NOTICE.into(), MUTED)]);
    let index = index(app);
    app.open(Page::new("Help", opening).searching(index));
}

fn term((term, help, words): Term) -> PageBlock {
    PageBlock::Keys { keys: term.into(), help, words }
}

fn keys_of(command: &Command, help: &'static str, app: &App) -> PageBlock {
    let bindings = app.settings().keymap.bindings().iter();
    let alike = bindings.filter(|binding| binding.command.is(command));
    let keys = alike.flat_map(Binding::key_names).collect::<Vec<_>>().join(" ");
    PageBlock::Keys { keys, help, words: command.words }
}

fn first_page(app: &App) -> Vec<PageBlock> {
    let arrows = term(("↑ ↓ ← →", "Move the cursor, and go from pane to pane", ""));
    let keys = FIRST_KEYS.iter().map(|&(command, help)| keys_of(command, help, app));
    LEGEND.map(term).into_iter().chain([PageBlock::Gap, arrows]).chain(keys).collect()
}

fn keys_now(app: &App) -> Vec<PageBlock> {
    let commands = most_useful(app).into_iter().chain(ways_out(app));
    let keys = commands.map(|command| keys_of(command, command.help, app));
    [PageBlock::Heading("Now")].into_iter().chain(keys).collect()
}

/// Every term and every command. The groups that have keys for the current context come first.
fn index(app: &App) -> Vec<PageBlock> {
    let mut groups: Vec<_> = app.settings().keymap.groups().collect();
    let is_here = |binding: &Binding| {
        binding.command.contexts.contains(&app.layers.context())
            && binding.command.screen.is_none_or(|screen| screen == app.panes.screen())
    };
    groups.sort_by_key(|(_, bindings)| !bindings.iter().any(is_here));
    let mut blocks = vec![PageBlock::Heading("On the screen")];
    blocks.extend(LEGEND.into_iter().chain(OTHER_TERMS).map(term));
    for (title, bindings) in groups {
        blocks.push(PageBlock::Heading(title));
        for alike in bindings.chunk_by(|a, b| a.command.help == b.command.help) {
            let Command { help, words, .. } = alike[0].command;
            let keys = alike.iter().flat_map(Binding::key_names).collect::<Vec<_>>().join(" ");
            let keys = if keys.is_empty() { "in the menu".into() } else { keys };
            blocks.push(PageBlock::Keys { keys, help, words });
        }
    }
    blocks
}
