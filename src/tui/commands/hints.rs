//! The choice of commands for the footer. It names only a few, since the menu lists the rest.

use super::{
    actions, catalog, catalog_filter, changes, claims, commit, condition, days, dialogs, drag,
    files, gear, help, importing, ledger, morning, navigate, new_holders, overview, phones, plans,
    rolling, screens, secrets, sets, share, shops, trade, treasure, uses, wait, wants,
};
use crate::import::ResentSheet;
use crate::model::{RangedWeapon, UseCount, WhenSpent};
use crate::tui::state::{App, Command, Context, Layer, Pane, Screen, Section};

/// The commands for this context and pane, the most useful first.
#[rustfmt::skip]
fn usual_commands(app: &App) -> Vec<&'static Command> {
    match (app.layers.context(), app.panes.focus()) {
        (Context::Browse, _) if app.holder().is_none() => vec![
            &new_holders::ADD, &actions::ACTIONS, &files::OPEN, &commit::UNDO,
        ],
        (Context::Browse, Pane::Creatures | Pane::Gear) => vec![
            &drag::GRAB, &actions::ACTIONS, &commit::UNDO, &catalog::SEARCH, &navigate::JUMP,
            &gear::GIVE_BACK, &files::SAVE, &new_holders::ADD, &plans::BALANCE,
        ],
        (Context::Browse, Pane::Catalog) => vec![
            &actions::ACTIONS, &drag::GRAB, &trade::BUY, &catalog::SEARCH, &navigate::BACK,
            &catalog_filter::FILTER, &catalog_filter::SORT,
        ],
        (Context::Search, _) => vec![
            &catalog::TAKE, &trade::BUY, &commit::UNDO, &catalog_filter::FILTER,
            &catalog_filter::SORT, &catalog::STOP_TYPING,
            &catalog::RESIZE, &catalog::NEW_ITEM, &catalog_filter::LINK, &navigate::DOWN,
        ],
        (Context::Drag, _) if app.panes.screen() == Screen::Overview => vec![
            &drag::DROP, &drag::FORCE, &overview::RIGHT, &shops::HAGGLE, &overview::DOWN,
            &drag::NEXT_LANDING, &drag::COUNT, &drag::BY_NAME, &drag::FEWER, &drag::MORE,
        ],
        (Context::Drag, _) => vec![
            &drag::DROP, &drag::FORCE, &navigate::JUMP, &shops::HAGGLE, &drag::INTO, &drag::OUT,
            &drag::NEXT_LANDING, &drag::COUNT, &navigate::DOWN, &drag::FEWER, &drag::MORE,
            &drag::BY_NAME,
        ],
        (Context::Plan, _) => vec![
            &plans::APPLY, &plans::STRIKE, &plans::SWITCH, &plans::UNSTRIKE, &plans::FLOOR,
            &plans::DETAILS, &navigate::DOWN,
        ],
        (Context::Wait, _) => Vec::new(),
        (Context::Share, _) => vec![
            &share::APPLY, &wants::GRANT, &share::LEAVE_OUT, &share::STRIKE, &share::CLAIM,
            &share::KEEP_WARE, &share::SELL, &share::REPAY, &navigate::DOWN,
        ],
        (Context::Days, _) => vec![
            &days::GO, &days::PROVISION, &days::TERRAIN, &days::MILES, &days::MORE, &days::FEWER,
        ],
        (Context::Import, _) => vec![
            &importing::ACCEPT, &importing::SWITCH, &importing::ADD_GEAR, &importing::REPLACE_GEAR,
            &importing::HIDE, &importing::CORRECT, &importing::LEAVE_OUT, &importing::UNFOLD,
            &importing::SYNC, &importing::NEXT_DOUBT, &importing::REDIRECT, &navigate::DOWN,
        ],
        (Context::Find, _) => vec![&dialogs::ACCEPT, &uses::USE, &navigate::DOWN],
        (Context::Ledger, _) => vec![
            &ledger::NEXT_PERSON, &ledger::OPEN, &ledger::RECAP, &ledger::NAME_NIGHT,
            &navigate::DOWN,
        ],
        (Context::Form, _) => vec![
            &dialogs::ACCEPT, &dialogs::NEXT_FIELD, &dialogs::NEXT_CHOICE, &dialogs::PICK_HOLDER,
        ],
        (Context::Path, _) => vec![
            &dialogs::ACCEPT, &files::COMPLETE, &navigate::DOWN,
        ],
        (Context::List, _) if matches!(app.layers.top(), Some(Layer::Page(_))) => vec![
            &navigate::DOWN, &navigate::PAGE_DOWN,
        ],
        (Context::Wealth, _) => vec![&navigate::DOWN],
        (Context::Treasure, _) => vec![
            &rolling::ROLL, &treasure::EARLIER, &treasure::LATER, &treasure::LEVEL_UP,
            &commit::UNDO,
        ],
        (Context::Changes, _) => vec![
            &changes::COPY, &changes::COPY_ALL, &changes::TICK_OFF, &files::OPEN, &navigate::DOWN,
            &changes::TICK_OFF_ALL, &commit::UNDO,
        ],
        (Context::Phones, _) => vec![
            &navigate::DOWN, &phones::COPY, &phones::RENEW, &phones::ADDRESS, &phones::STOP,
        ],
        (Context::Roll, _) => vec![
            &rolling::APPLY, &rolling::AGAIN, &rolling::STRIKE, &rolling::REPLACE, &rolling::PLACE,
            &rolling::ALL_AGAIN, &rolling::SCOPE, &rolling::UNCOMMON,
        ],
        (Context::List, _) => vec![&dialogs::ACCEPT, &navigate::DOWN],
    }
}

/// Commands that suit the row under the cursor, such as reloading a gun. The footer offers them
/// after the first three.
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
    let is_fired = weapon.is_some_and(|weapon| !weapon.ammo.is_powered());
    let is_usable = use_count.is_some() || is_fired || condition::can_block(&located);
    let calls = [
        (&claims::CLAIM, located.is_unclaimed()),
        (&share::SHARE, located.is_unclaimed()),
        (&secrets::IDENTIFY, stack.unidentified.is_some()),
        (&uses::USE, is_usable && !stack.is_broken() && !located.holder.is_place()),
        (&uses::RELOAD, is_reloaded || is_spent(WhenSpent::Empty) || stack.is_damaged()),
        (
            &morning::MORNING,
            is_spent(WhenSpent::Daily) || (stack.item.is_staff() && use_count.is_none()),
        ),
        (&gear::INVEST, !stack.invested && gear::can_be_invested(&located)),
        (&sets::SETS, has_sets),
        (&sets::SWITCH_HANDS, located.is_in_hand()),
    ];
    calls.into_iter().filter(|&(_, is_called)| is_called).map(|(command, _)| command).collect()
}

/// Commands for a player's want, and for a secret, a shop or a member that the cursor is on.
fn suggested_by_holder(app: &App) -> Vec<&'static Command> {
    let is_in_panes = app.layers.top().is_none() && app.panes.focus() != Pane::Catalog;
    let calls = [
        (
            &wants::GRANT,
            app.serving.is_some()
                || app.hovered().is_some_and(|located| !located.stack.wanted_by.is_empty()),
        ),
        (&secrets::REVEAL, secrets::has_secret(app)),
        (
            &screens::TREASURE,
            app.holder().is_some_and(|holder| holder.is_hidden() && !holder.is_shop()),
        ),
        (&trade::BUY, shops::open_shop(app).is_some()),
        (&screens::CHANGES, app.panes.holder().is_some_and(|id| app.sheet_lists.of(id).is_some())),
    ];
    calls
        .into_iter()
        .filter(|&(_, is_called)| is_called && is_in_panes)
        .map(|(command, _)| command)
        .collect()
}

/// The commands that are most useful now, best first.
pub fn most_useful(app: &App) -> Vec<&'static Command> {
    let mut offered = usual_commands(app);
    if (app.layers.context(), app.panes.screen()) == (Context::Browse, Screen::Overview) {
        for command in offered.iter_mut().filter(|command| command.is(&navigate::JUMP)) {
            *command = &overview::RIGHT;
        }
    }
    let after_first = offered.len().min(3);
    offered.splice(
        after_first..after_first,
        suggested_by_holder(app).into_iter().chain(suggested_by_row(app)),
    );
    // The digit keys reach only nine holders, so choosing by name comes early.
    let numbered = app.party().holders().filter(|holder| Section::of(holder).is_numbered());
    if numbered.count() > 9 && app.layers.context() == Context::Drag {
        offered.sort_by_key(|command| !(command.is(&drag::DROP) || command.is(&drag::BY_NAME)));
    }
    offered.retain(|command| (command.applies)(app).is_ok());
    offered
}

/// What the footer calls the command. A few do different things in different places.
pub fn footer_word(app: &App, command: &Command) -> &'static str {
    let is_damaged = app.hovered().is_some_and(|located| located.stack.is_damaged());
    let resent_sheet = app.layers.import_preview().map(|preview| preview.options.resent_sheet);
    match command {
        _ if command.is(&uses::RELOAD) && is_damaged => condition::REPAIR.hint,
        _ if command.is(&importing::SYNC) && resent_sheet == Some(ResentSheet::Sync) => {
            "only compare"
        }
        _ if command.is(&files::OPEN) && app.layers.context() == Context::Changes => "import",
        _ => command.hint,
    }
}

/// The commands that end the footer however narrow it is.
pub fn ways_out(app: &App) -> Vec<&'static Command> {
    match app.layers.context() {
        Context::Browse if app.is_sample() => vec![&files::NEW, &files::QUIT, &help::HELP],
        Context::Browse => vec![&files::QUIT, &help::HELP],
        Context::Drag => vec![&drag::PUT_BACK],
        Context::Wait => vec![&wait::CANCEL],
        Context::Roll => vec![&rolling::CANCEL],
        _ => vec![&navigate::BACK],
    }
}
