//! Telling the user what has been done to the party's file from outside, and of edits that an earlier
//! launch left.

use super::files::save_as;
use crate::campaign::{Conflict, IfChanged, Recoverable};
use crate::model::Refusal;
use crate::text::opening;
use crate::tui::state::{App, Effect, Layer, Leave, Tone};
use crate::tui::widgets::Menu;

/// Whether news of the file can be taken now without pulling something from under the user.
pub fn is_at_rest(app: &App) -> bool {
    app.layers.top().is_none() || (app.layers.is_searching() && app.browser.is_blank())
}

/// `then` is where the user was on the way to.
pub fn ask_whose(app: &mut App, conflict: &Conflict, then: Option<Leave>) {
    let name = app.file_name().unwrap_or_default();
    let mut text = vec![format!("{name} was changed by something else, and lacks your edits.")];
    let save = |if_changed| {
        let effect = Effect::Save { path: None, if_changed, then: then.clone() };
        |app: &mut App| app.ask(effect)
    };
    text.extend(match conflict {
        Conflict::Joinable => None,
        Conflict::Clashes(why) => Some(format!("They cannot be joined: {why}.")),
        Conflict::DoesNotOpen(why) => Some(format!("It no longer opens: {why}")),
    });
    let mut menu = Menu::new("Changed on disk", text);
    if let Conflict::Joinable = conflict {
        menu = menu.or('b', "Keep both: save their changes and mine", save(IfChanged::KeepBoth));
    }
    menu = menu.or('k', "Keep mine for now; saving will ask", |_| {});
    if !matches!(conflict, Conflict::DoesNotOpen(_)) {
        menu = menu.or('r', "Reload theirs; undo brings mine back", |app| app.ask(Effect::Reload));
    }
    menu = menu.or('o', "Overwrite it with mine; theirs is backed up", save(IfChanged::Overwrite));
    app.open(menu.or('a', "Save mine as another file", |app| save_as(app, then)));
}

/// The file is gone or no longer opens, for this reason.
pub fn lost(app: &mut App, why: &Refusal) {
    let save = app.key(&super::files::SAVE);
    let still = format!("The party is still here, and {save} saves it");
    app.say(Tone::Bad, format!("The file changed, and was not reloaded: {why}. {still}"));
}

/// A whole party has taken the place of the one in hand. `selected` is the name that the cursor was on,
/// which a file typed afresh has under another id.
pub fn follow(app: &mut App, selected: Option<&str>) {
    if app.holder().is_none() {
        app.panes.follow_holder(
            selected.and_then(|name| app.party().named(name)).map(|holder| holder.id),
        );
    }
    app.dismiss_all();
}

pub fn reloaded(app: &mut App, selected: Option<&str>) {
    let was_searching = app.layers.is_searching();
    follow(app, selected);
    if was_searching {
        app.open(Layer::Search);
    }
    app.say(
        Tone::Good,
        format!("Reloaded {}, which changed on disk", app.file_name().unwrap_or_default()),
    );
    tell_difference(app);
}

/// Adds to the status line what was made up when the file was read, if anything was.
pub fn tell_difference(app: &mut App) {
    if let Some(difference) = app.campaign.difference_made_up().map(opening) {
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
        .or('r', "Recover them", |app: &mut App| app.ask(Effect::Recover(how)))
        .or('l', "Leave them for the next launch", |_| {})
        .or('D', "Discard them", |app| app.ask(Effect::DiscardRecoverable));
    app.open(menu);
}
