//! Everything that a key can do, in one file for each family of commands. A command is defined
//! beside its form, and `command_table` lists them all. Nothing here does I/O: commands queue effects
//! instead.

pub mod actions;
mod bills;
pub mod catalog;
mod catalog_filter;
pub mod changes;
pub mod chat;
pub mod claims;
mod command_table;
pub mod commit;
mod condition;
mod creature_fields;
pub mod days;
mod debts;
pub mod dialogs;
pub mod drag;
pub mod explain;
pub mod export;
mod fees;
mod fields;
pub mod file_changes;
pub mod files;
mod find;
pub mod gear;
pub mod guesses;
pub mod help;
mod hints;
mod holder_forms;
mod holders;
pub mod importing;
mod items;
pub mod ledger;
mod money;
mod morning;
pub mod navigate;
pub mod new_holders;
mod offers;
mod overview;
pub mod party;
pub mod phones;
pub mod plans;
pub mod players_edits;
pub mod restore;
pub mod rolling;
pub mod screens;
pub mod secrets;
mod sets;
pub mod share;
mod shops;
mod stacks;
pub mod trade;
pub mod treasure;
mod uses;
pub mod wait;
pub mod wants;

pub use hints::{footer_word, most_useful, ways_out};

use super::state::{App, Command, Context, Effect, Tone};

/// Runs the command, or says why it does not apply.
pub fn run(app: &mut App, command: &'static Command) {
    app.recent.begin(command);
    if app.layers.top().is_none() {
        app.mark_party_seen();
    }
    match (command.applies)(app) {
        Ok(()) => (command.run)(app),
        Err(reason) => app.say(Tone::Warning, reason),
    }
}

/// Runs after every change of state: updates the cursors and the preview, and returns the queued
/// effects.
pub fn finish_update(app: &mut App) -> Vec<Effect> {
    players_edits::catch_up(app);
    app.place_cursors();
    catalog_filter::update_buyer(app);
    if let Some(trip_preview) = app.layers.trip_preview_mut() {
        trip_preview.catch_up(&app.campaign);
    }
    if let Some(view) = app.layers.treasure_view_mut() {
        view.catch_up(&app.campaign, app.browser.catalog());
    }
    if app.layers.context() == Context::Drag {
        // Scroll first, because the forecasts are for the holders in view. Scroll again after,
        // because the status line may grow.
        app.scroll_roster();
        drag::update_preview(app);
    }
    app.scroll_panes();
    app.take_effects()
}

fn require(holds: bool, reason: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(reason.into()) }
}

fn has_holder(app: &App) -> Result<(), String> {
    let nobody = || {
        format!("There is nobody here yet. Press {} to add a member", app.key(&new_holders::ADD))
    };
    app.holder().map(drop).ok_or_else(nobody)
}

fn has_gear(app: &App) -> Result<(), String> {
    require(app.panes.marks() > 0 || app.hovered().is_some(), "Choose some gear first")
}
