//! Moving the cursors, changing panes, and backing out.

use std::rc::Rc;

use super::{catalog, fields, gear, has_holder};
use crate::model::{Holder, HolderId};
use crate::report::meter::status_word;
use crate::tui::state::Context::{
    self, Browse, Changes, Days, Drag, Find, Form, Import, Ledger, List, Path, Phones, Plan, Roll,
    Search, Share, Treasure, Wealth,
};
use crate::tui::state::{
    App, Areas, Command, Layer, OnPick, Pane, Section, Tone, all_holders, numbered_holders,
};
use crate::tui::widgets::{Candidate, Motion, Picker};

pub const EVERYWHERE: &[Context] = &[
    Browse, Drag, Search, Plan, Share, Days, Ledger, Wealth, Treasure, Changes, Phones, Roll,
    Import, Find, Form, List, Path,
];

const STEERING: Command = Command { is_in_palette: false, ..Command::USUAL };
const IN_LISTS: Command = Command {
    contexts: &[
        Browse, Drag, Search, Plan, Share, Ledger, Wealth, Treasure, Changes, Phones, Roll, Import,
        Find, List, Path,
    ],
    ..STEERING
};

pub static UP: Command = Command {
    name: "up",
    keys: "Up k",
    hint: "up",
    help: "Move up",
    contexts: EVERYWHERE,
    run: |app| steer(app, Motion::Up),
    ..STEERING
};

pub static DOWN: Command = Command {
    name: "down",
    keys: "Down j",
    hint: "move",
    help: "Move down",
    contexts: EVERYWHERE,
    run: |app| steer(app, Motion::Down),
    ..STEERING
};

pub static FIRST: Command = Command {
    name: "first",
    keys: "Home g",
    hint: "first",
    help: "Go to the first row",
    run: |app| steer(app, Motion::First),
    ..IN_LISTS
};

pub static LAST: Command = Command {
    name: "last",
    keys: "End G",
    hint: "last",
    help: "Go to the last row",
    run: |app| steer(app, Motion::Last),
    ..IN_LISTS
};

pub static PAGE_UP: Command = Command {
    name: "page_up",
    keys: "PgUp",
    hint: "page up",
    help: "Move up a page",
    run: |app| steer(app, Motion::PageUp(page(app))),
    ..IN_LISTS
};

pub static PAGE_DOWN: Command = Command {
    name: "page_down",
    keys: "PgDn",
    hint: "page down",
    help: "Move down a page",
    run: |app| steer(app, Motion::PageDown(page(app))),
    ..IN_LISTS
};

fn page(app: &App) -> usize {
    usize::from(app.size().height / 2).max(1)
}

/// Moves the cursor of the top layer, or of the focused pane.
fn steer(app: &mut App, motion: Motion) {
    let body = Areas::of(app).body;
    let hosts = app.hosts();
    match app.layers.top_mut() {
        None | Some(Layer::Search) => app.steer(app.panes.focus(), motion),
        Some(Layer::Drag(drag)) => match hosts.iter().position(|&host| Some(host) == drag.host()) {
            Some(index) => drag.enter(motion.row_reached(&hosts, index)),
            None => app.steer(Pane::Creatures, motion),
        },
        Some(Layer::Plan(plan_preview)) => plan_preview.steer(motion),
        Some(Layer::Share(share_preview)) => share_preview.steer(motion),
        Some(Layer::Days(days)) => days.step(if motion == Motion::Up { 1 } else { -1 }),
        Some(Layer::Ledger(ledger_view)) => ledger_view.steer(motion),
        Some(Layer::Import(import_preview)) => import_preview.review.steer(motion),
        Some(Layer::Wealth(wealth, first)) => *first = motion.step(*first, wealth.owners.len()),
        Some(Layer::Treasure(view)) => view.steer(motion),
        Some(Layer::Roll(preview)) => preview.steer(motion),
        Some(Layer::Changes(view)) => view.steer(motion, app.campaign.party(), &app.sheet_lists),
        Some(Layer::Phones(row)) => {
            *row = motion.step(*row, app.campaign.party().members().count())
        }
        Some(Layer::Form(form)) => form.move_focus(if motion == Motion::Up { -1 } else { 1 }),
        Some(Layer::Menu(menu)) => menu.steer(motion, body),
        Some(Layer::Commands(menu)) => menu.steer(motion),
        Some(Layer::Picker(picker)) => picker.steer(motion),
        Some(Layer::Finder(picker)) => picker.steer(motion),
        Some(Layer::Path(picker, _)) => picker.steer(motion),
        Some(Layer::Page(page)) => page.steer(motion, body),
        Some(Layer::Wait(_)) => {}
    }
}

pub static LEFT: Command = Command {
    name: "left",
    keys: "Left h",
    hint: "creatures",
    help: "Go to the pane on the left",
    run: |app| change_pane(app, |index| index.saturating_sub(1)),
    ..STEERING
};

pub static RIGHT: Command = Command {
    name: "right",
    keys: "Right l",
    hint: "gear",
    help: "Go to the pane on the right",
    run: |app| change_pane(app, |index| (index + 1).min(2)),
    ..STEERING
};

pub static NEXT: Command = Command {
    name: "next",
    keys: "Tab",
    hint: "pane",
    help: "Go to the next pane",
    run: |app| change_pane(app, |index| index + 1),
    ..STEERING
};

pub static PREVIOUS: Command = Command {
    name: "previous",
    keys: "Shift-Tab",
    hint: "pane",
    help: "Go to the previous pane",
    run: |app| change_pane(app, |index| index + 2),
    ..STEERING
};

fn change_pane(app: &mut App, to: fn(usize) -> usize) {
    let panes = [Pane::Creatures, Pane::Gear, Pane::Catalog];
    app.focus_on(panes[to(app.panes.focus() as usize) % panes.len()]);
}

pub static BACK: Command = Command {
    name: "back",
    keys: "Esc",
    hint: "back",
    help: "Back out one layer, never losing work",
    contexts: &[
        Browse, Search, Plan, Share, Days, Ledger, Wealth, Treasure, Changes, Phones, Import, Find,
        Form, List, Path,
    ],
    run: |app| match app.layers.context() {
        Browse | Search if app.panes.focus() == Pane::Catalog => catalog::leave(app),
        Browse => app.panes.unmark_all(),
        _ => drop(app.layers.pop()),
    },
    ..STEERING
};

pub static JUMP: Command = Command {
    name: "jump",
    keys: "1 2 3 4 5 6 7 8 9",
    hint: "holder",
    help: "Jump to that holder, also during a drag",
    contexts: &[Browse, Drag],
    run: |app| with_numbered_holder(app, &JUMP, App::select),
    is_numbered: true,
    ..STEERING
};

/// Acts on the holder whose number was just pressed, going by the key's position among this
/// command's keys. If the command was clicked or chosen by name, asks for the holder.
pub fn with_numbered_holder(app: &mut App, command: &Command, act: fn(&mut App, HolderId)) {
    let keys = app.settings().keymap.keys(command);
    let Some(index) = keys.iter().position(|&key| Some(key) == app.recent.key()) else {
        return ask_for_holder(app, act);
    };
    match numbered_holders(app).get(index).map(|holder| holder.id) {
        Some(holder) => act(app, holder),
        None => app.say(Tone::Warning, format!("There is no holder {}", index + 1)),
    }
}

pub static JUMP_NAME: Command = Command {
    name: "jump_name",
    keys: "@",
    hint: "by name",
    help: "Jump to a holder by its name, also during a drag",
    contexts: &[Browse, Drag],
    applies: has_holder,
    run: |app| ask_for_holder(app, App::select),
    ..Command::USUAL
};

fn ask_for_holder(app: &mut App, act: fn(&mut App, HolderId)) {
    let numbered_name = fields::numbered_names(app);
    let candidate = |holder: &Holder| {
        let id = holder.id;
        let stats = app.loads().get(holder.id);
        let standing = stats.and_then(|other| {
            Some(format!("{} / {} {}", other.load, other.limits?.limit, status_word(other.status)))
        });
        Candidate {
            label: numbered_name(holder),
            detail: standing.unwrap_or_else(|| match Section::of(holder) {
                Section::Prepared => "secret".into(),
                Section::Emptied => "emptied".into(),
                _ => holder.kind_name(app.party().game).into(),
            }),
            value: Rc::new(move |app: &mut App| act(app, id)) as OnPick,
        }
    };
    let title = app.layers.drag().map(|drag| format!("Take {} to", drag.label(app.party())));
    let candidates = all_holders(app).into_iter().map(candidate).collect();
    app.open(Layer::Picker(Picker::narrowing(
        title.as_deref().unwrap_or("Choose a holder"),
        candidates,
    )));
}

pub static JUMP_GROUND: Command = Command {
    name: "jump_ground",
    keys: "0",
    hint: "ground",
    help: "Jump to the ground, also during a drag",
    contexts: &[Browse, Drag],
    run: jump_to_ground,
    ..Command::USUAL
};

fn jump_to_ground(app: &mut App) {
    match app.party().ground().or(app.layers.drag().and_then(|drag| drag.new_ground())) {
        Some(ground) => app.select(ground.id),
        None => {
            let key = app.key(&gear::DROP);
            app.say(
                Tone::Warning,
                format!("Nothing is on the ground. Press {key} to drop something"),
            );
        }
    }
}
