//! The table of all commands, in the order of the help, and the choice of commands for the footer.

use super::{
    catalog, catalog_filter, chat, claims, commit, days, debts, dialogs, drag, explain, export,
    files, find, gear, help, holders, importing, ledger, money, navigate, overview, party, plans,
    restore, screens, sets, share, trade, uses, wait,
};
use crate::model::{Investment, RangedWeapon, UseCount, WhenSpent};
use crate::tui::state::{App, Command, Context, Group, Keymap, Layer, Pane, Screen};

#[rustfmt::skip]
static TABLE: &[Group] = &[
    ("Moving around", &[
        &navigate::UP, &navigate::DOWN, &navigate::LEFT, &navigate::RIGHT, &navigate::NEXT,
        &navigate::PREVIOUS, &navigate::FIRST, &navigate::LAST, &navigate::PAGE_UP,
        &navigate::PAGE_DOWN, &navigate::JUMP, &navigate::JUMP_NAME, &navigate::JUMP_GROUND,
        &find::FIND,
    ]),
    ("Screens", &screens::TABS),
    ("In the overview", &[&overview::LEFT, &overview::RIGHT, &overview::UP, &overview::DOWN]),
    ("Dragging", &[
        &drag::GRAB, &drag::DROP, &drag::CONFIRM, &drag::BY_NAME, &drag::INTO, &drag::OUT,
        &drag::NEXT_LANDING, &drag::MORE, &drag::FEWER, &drag::COUNT, &drag::FORCE, &drag::PUT_BACK,
    ]),
    ("Gear", &[
        &gear::MARK, &gear::FOLD, &gear::MORE, &gear::FEWER, &gear::COUNT, &gear::WEAR,
        &gear::READY, &sets::SETS, &sets::SWITCH_HANDS, &gear::DROP, &gear::GIVE_BACK, &gear::PIN,
        &gear::INVEST, &gear::IDENTIFY, &explain::EXPLAIN, &explain::EXPLAIN_HOLDER, &commit::FORCE,
    ]),
    ("Using things up", &[
        &uses::USE, &uses::USE_SEVERAL, &uses::RELOAD, &uses::MORNING, &days::DAYS,
    ]),
    ("The party", &[
        &holders::ADD, &party::EDIT, &party::DELETE, &holders::AWAY, &party::RULES, &plans::BALANCE,
        &chat::COPY, &chat::COPY_PARTY,
    ]),
    ("Money and the books", &[
        &money::MONEY, &trade::SELL, &claims::CLAIM, &claims::UNCLAIMED, &share::SHARE,
        &debts::DEBTS,
    ]),
    ("The catalog", &[
        &catalog::SEARCH, &catalog::TAKE, &catalog::STOP_TYPING, &navigate::ENTER, &trade::BUY,
        &catalog::RESIZE, &catalog_filter::FILTER, &catalog_filter::SORT, &catalog_filter::LINK, &catalog::NEW_ITEM,
    ]),
    ("Plans", &[
        &plans::APPLY, &plans::STRIKE, &plans::DROP, &plans::UNSTRIKE, &plans::SWITCH,
        &plans::FLOOR, &plans::DETAILS, &wait::CANCEL,
    ]),
    ("In a share-out", &[
        &share::APPLY, &share::LEAVE_OUT, &share::STRIKE, &share::DROP, &share::CLAIM, &share::SELL,
        &share::REPAY,
    ]),
    ("Planning days", &[
        &days::GO, &days::MORE, &days::FEWER, &days::TERRAIN, &days::MILES, &days::PROVISION,
    ]),
    ("In the ledger", &[
        &ledger::OPEN, &ledger::NEXT_PERSON, &ledger::PREVIOUS_PERSON, &ledger::NAME_NIGHT,
        &ledger::RECAP,
    ]),
    ("In the preview of an import", &[
        &importing::ACCEPT, &importing::CORRECT, &importing::LEAVE_OUT, &importing::NEXT_DOUBT,
        &importing::REDIRECT, &importing::SWITCH, &importing::ADD_GEAR, &importing::REPLACE_GEAR,
        &importing::HIDE, &importing::UNFOLD,
    ]),
    ("Forms and menus", &[
        &dialogs::ACCEPT, &dialogs::NEXT_FIELD, &dialogs::PREVIOUS_FIELD, &dialogs::NEXT_CHOICE,
        &dialogs::PREVIOUS_CHOICE, &files::COMPLETE,
    ]),
    ("Files and the rest", &[
        &commit::UNDO, &commit::REDO, &files::SAVE, &files::SAVE_AS, &files::OPEN, &files::NEW,
        &export::EXPORT, &restore::RESTORE, &help::PALETTE, &help::HELP, &navigate::BACK,
        &files::SUSPEND, &files::QUIT,
    ]),
];

impl Default for Keymap {
    fn default() -> Self {
        Self::of(TABLE)
    }
}

/// The commands for this context and pane, the most useful first. The last is help or the way out.
#[rustfmt::skip]
fn usual_commands(app: &App) -> Vec<&'static Command> {
    match (app.layers.context(), app.panes.focus()) {
        (Context::Browse, _) if app.holder().is_none() => vec![
            &holders::ADD, &files::OPEN, &catalog::SEARCH, &commit::UNDO, &files::QUIT, &help::HELP,
        ],
        (Context::Browse, Pane::Creatures) => vec![
            &drag::GRAB, &navigate::RIGHT, &holders::ADD, &party::EDIT, &explain::EXPLAIN,
            &plans::BALANCE, &money::MONEY, &commit::UNDO, &days::DAYS,
            &party::DELETE, &holders::AWAY, &chat::COPY, &files::SAVE, &help::PALETTE, &help::HELP,
        ],
        (Context::Browse, Pane::Gear) if app.hovered().is_some_and(|located| located.is_unclaimed()) => vec![
            &drag::GRAB, &navigate::JUMP, &claims::CLAIM, &share::SHARE, &commit::UNDO,
            &plans::BALANCE, &catalog::SEARCH, &claims::UNCLAIMED, &trade::SELL, &gear::MARK,
            &explain::EXPLAIN, &files::SAVE, &help::PALETTE, &help::HELP,
        ],
        (Context::Browse, Pane::Gear) => vec![
            &drag::GRAB, &navigate::JUMP, &catalog::SEARCH, &gear::GIVE_BACK, &commit::UNDO,
            &holders::ADD, &plans::BALANCE, &money::MONEY, &explain::EXPLAIN,
            &files::SAVE, &party::EDIT, &gear::READY, &days::DAYS, &gear::DROP, &gear::MARK,
            &trade::SELL, &find::FIND, &help::PALETTE, &help::HELP,
        ],
        (Context::Browse, Pane::Catalog) => vec![
            &navigate::ENTER, &drag::GRAB, &trade::BUY, &catalog::SEARCH, &catalog_filter::FILTER,
            &catalog_filter::SORT, &catalog::RESIZE, &party::EDIT, &party::DELETE, &catalog_filter::LINK,
            &navigate::BACK, &help::HELP,
        ],
        (Context::Search, _) => vec![
            &catalog::TAKE, &trade::BUY, &catalog_filter::FILTER, &catalog_filter::SORT, &catalog::STOP_TYPING,
            &catalog::RESIZE, &catalog::NEW_ITEM, &catalog_filter::LINK, &navigate::DOWN, &navigate::BACK,
        ],
        (Context::Drag, _) if app.panes.screen() == Screen::Overview => vec![
            &drag::DROP, &drag::FORCE, &overview::RIGHT, &overview::DOWN, &drag::NEXT_LANDING, &drag::COUNT,
            &drag::BY_NAME, &drag::FEWER, &drag::MORE, &drag::PUT_BACK,
        ],
        (Context::Drag, _) => vec![
            &drag::DROP, &drag::FORCE, &navigate::JUMP, &drag::INTO, &drag::OUT, &drag::NEXT_LANDING,
            &drag::COUNT, &navigate::DOWN, &drag::FEWER, &drag::MORE, &drag::BY_NAME,
            &drag::PUT_BACK,
        ],
        (Context::Plan, _) => vec![
            &plans::APPLY, &plans::STRIKE, &plans::SWITCH, &plans::UNSTRIKE, &plans::FLOOR,
            &plans::DETAILS, &navigate::DOWN, &navigate::BACK,
        ],
        (Context::Wait, _) => vec![&wait::CANCEL],
        (Context::Share, _) => vec![
            &share::APPLY, &share::LEAVE_OUT, &share::STRIKE, &share::CLAIM, &share::SELL,
            &share::REPAY, &navigate::DOWN, &navigate::BACK,
        ],
        (Context::Days, _) => vec![
            &days::GO, &days::PROVISION, &days::TERRAIN, &days::MILES, &days::MORE, &days::FEWER,
            &navigate::BACK,
        ],
        (Context::Import, _) => vec![
            &importing::ACCEPT, &importing::SWITCH, &importing::ADD_GEAR, &importing::REPLACE_GEAR,
            &importing::HIDE, &importing::CORRECT, &importing::LEAVE_OUT, &importing::UNFOLD,
            &importing::NEXT_DOUBT, &importing::REDIRECT, &navigate::DOWN, &navigate::BACK,
        ],
        (Context::Find, _) => vec![&dialogs::ACCEPT, &uses::USE, &navigate::DOWN, &navigate::BACK],
        (Context::Ledger, _) => vec![
            &ledger::NEXT_PERSON, &ledger::OPEN, &ledger::RECAP, &ledger::NAME_NIGHT,
            &navigate::DOWN, &navigate::BACK,
        ],
        (Context::Form, _) => vec![
            &dialogs::ACCEPT, &dialogs::NEXT_FIELD, &dialogs::NEXT_CHOICE, &navigate::BACK,
        ],
        (Context::Path, _) => vec![
            &dialogs::ACCEPT, &files::COMPLETE, &navigate::DOWN, &navigate::BACK,
        ],
        (Context::List, _) if matches!(app.layers.top(), Some(Layer::Page(_))) => vec![
            &navigate::DOWN, &navigate::PAGE_DOWN, &navigate::BACK,
        ],
        (Context::Wealth, _) => vec![&navigate::DOWN, &navigate::BACK],
        (Context::List, _) => vec![&dialogs::ACCEPT, &navigate::DOWN, &navigate::BACK],
    }
}

/// Commands that suit the row under the cursor, such as reloading a gun. The footer offers them
/// second.
fn suggested_by_row(app: &App) -> Vec<&'static Command> {
    let Some(located) = app.hovered().filter(|_| app.layers.top().is_none()) else {
        return Vec::new();
    };
    let stack = located.stack;
    let use_count = UseCount::of(located.stack);
    let weapon = RangedWeapon::of(&located);
    let is_spent =
        |end| use_count.is_some_and(|other| other.when_spent == end && other.spent() > 0);
    let is_reloaded = weapon.is_some_and(RangedWeapon::is_reloaded_by_hand);
    let has_sets = located.holder.creature().is_some_and(|creature| !creature.sets.is_empty());
    let calls = [
        (&gear::IDENTIFY, stack.unidentified.is_some()),
        (&uses::USE, (use_count.is_some() || weapon.is_some()) && !located.holder.is_place()),
        (&uses::RELOAD, is_reloaded || is_spent(WhenSpent::Empty)),
        (
            &uses::MORNING,
            is_spent(WhenSpent::Daily) || (stack.item.is_staff() && use_count.is_none()),
        ),
        (
            &gear::INVEST,
            !stack.invested
                && located.is_on_body()
                && Investment::of(stack) != Investment::NotNeeded,
        ),
        (&gear::FOLD, app.panes.is_folded(stack)),
        (&sets::SETS, has_sets),
        (&sets::SWITCH_HANDS, located.is_in_hand()),
    ];
    calls.into_iter().filter(|&(_, is_called)| is_called).map(|(command, _)| command).collect()
}

/// The commands that are most useful now, best first.
pub fn most_useful(app: &App) -> Vec<&'static Command> {
    let mut offered = usual_commands(app);
    if (app.layers.context(), app.panes.screen()) == (Context::Browse, Screen::Overview) {
        for command in offered
            .iter_mut()
            .filter(|command| command.is(&navigate::JUMP) || command.is(&navigate::RIGHT))
        {
            *command = &overview::RIGHT;
        }
    }
    offered.splice(1..1, suggested_by_row(app));
    // The digit keys reach only nine holders, so choosing by name comes early.
    if app.party().holders.len() > 9 && app.layers.context() == Context::Drag {
        offered.sort_by_key(|command| !(command.is(&drag::DROP) || command.is(&drag::BY_NAME)));
    }
    offered.retain(|command| (command.applies)(app).is_ok());
    offered
}

/// The keys and words for the footer.
pub fn footer(app: &App) -> Vec<(String, &'static str)> {
    let keymap = &app.settings().keymap;
    let context = app.layers.context();
    let hint = |command: &Command| Some((keymap.hint(context, command)?, command.hint));
    most_useful(app).into_iter().filter_map(hint).collect()
}
