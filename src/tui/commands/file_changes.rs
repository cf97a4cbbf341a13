//! Telling the user about changes that another program made to the party's file, and about unsaved
//! edits from an earlier launch.

use super::files::save_as;
use crate::campaign::{Conflict, IfChanged, Recoverable};
use crate::model::Refusal;
use crate::text::as_sentence_start;
use crate::tui::state::{App, Context, Effect, Layer, Leave, Tone};
use crate::tui::widgets::Menu;

/// Whether the user is in the middle of nothing, so that a changed file can be loaded without
/// disturbing them.
pub fn is_idle(app: &App) -> bool {
    let is_in_panes = app.layers.top().is_none() && app.recent.word.is_none();
    is_in_panes
        || (app.layers.is_searching() && app.browser.is_blank())
        || app.layers.context() == Context::Phones
}

/// `then` is what the user was doing when the save failed, such as quitting.
pub fn ask_about_conflict(app: &mut App, conflict: &Conflict, then: Option<Leave>) {
    let name = app.file_name().unwrap_or_default();
    let mut text = vec![format!("{name} was changed by something else, and lacks your edits.")];
    let save = |if_changed| {
        let effect = Effect::Save { path: None, if_changed, then: then.clone() };
        |app: &mut App| app.queue_effect(effect)
    };
    text.extend(match conflict {
        Conflict::Joinable => None,
        Conflict::Clashes(refusal) => Some(format!("They cannot be joined: {refusal}.")),
        Conflict::DoesNotOpen(refusal) => Some(format!("It no longer opens: {refusal}")),
    });
    let mut menu = Menu::new("Changed on disk", text);
    if let Conflict::Joinable = conflict {
        menu =
            menu.choice('b', "Keep both: save their changes and mine", save(IfChanged::KeepBoth));
    }
    menu = menu.choice('k', "Keep mine for now; saving will ask", |_| {});
    if !matches!(conflict, Conflict::DoesNotOpen(_)) {
        menu = menu.choice('r', "Reload theirs; undo brings mine back", |app| {
            app.queue_effect(Effect::Reload)
        });
    }
    menu =
        menu.choice('o', "Overwrite it with mine; theirs is backed up", save(IfChanged::Overwrite));
    app.open(menu.choice('a', "Save mine as another file", |app| save_as(app, then)));
}

/// Says that the file is gone or no longer opens, and why.
pub fn report_lost_file(app: &mut App, refusal: &Refusal) {
    let save = app.key(&super::files::SAVE);
    let still = format!("The party is still here. Press {save} to save it");
    app.say(Tone::Bad, format!("The file changed, and was not reloaded: {refusal}. {still}"));
}

/// Resets the UI after the whole party was replaced. `selected` is the name of the holder that the
/// cursor was on, since its id may differ in a file that was typed by hand.
pub fn after_party_replaced(app: &mut App, selected: Option<&str>) {
    if app.holder().is_none() {
        app.panes.follow_holder(
            selected.and_then(|name| app.party().holder_named(name)).map(|holder| holder.id),
        );
    }
    app.dismiss_all();
}

pub fn reloaded(app: &mut App, selected: Option<&str>) {
    let kept = app.layers.pop().filter(|top| matches!(top, Layer::Search | Layer::Phones(_)));
    after_party_replaced(app, selected);
    kept.into_iter().for_each(|layer| app.open(layer));
    let name = app.file_name().unwrap_or_default();
    let kept = if app.campaign.has_edits() { ", and kept the unsaved edits" } else { "" };
    app.say(Tone::Good, format!("Reloaded {name}, which changed on disk{kept}"));
    report_corrections(app);
}

/// If reading the file added corrections to the ledger, says so after the current status.
pub fn report_corrections(app: &mut App) {
    if let Some(difference) = app.campaign.describe_corrections().map(as_sentence_start) {
        let text = format!("{}. {difference}", app.status.text());
        app.say(Tone::Warning, text.trim_start_matches(['.', ' ']));
    }
}

pub fn offer_recovery(app: &mut App, how: Recoverable) {
    let name = if let Recoverable::OtherParty(name) = &how { name } else { &app.party().name };
    let name = if name.is_empty() { "this party" } else { name };
    let mut text = vec![format!("Packmule stopped with unsaved edits to {name}.")];
    text.extend(match how {
        Recoverable::Joinable => Some("The file has changed since. Recovering keeps those changes too.".into()),
        Recoverable::Clashes => Some("The file has changed since, and the two cannot be joined. Saving will ask which to keep.".into()),
        Recoverable::Plain | Recoverable::OtherParty(_) => None,
    });
    let menu = Menu::new("Recover unsaved edits?", text)
        .choice('r', "Recover them", |app: &mut App| app.queue_effect(Effect::Recover(how)))
        .choice('l', "Leave them for the next launch", |_| {})
        .choice('D', "Discard them", |app| app.queue_effect(Effect::DiscardRecoverable));
    app.open(menu);
}
