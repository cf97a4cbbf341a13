//! What has been done to the party's file from outside, and edits that an earlier launch left.

use super::commit::adopt;
use super::files::{abandon, save_as};
use crate::model::{Origin, Party, Refusal, Versions, merge};
use crate::tui::state::{App, Effect, IfChanged, Layer, Leave, Tone};
use crate::tui::widgets::Menu;

/// Whether news of the file can be taken now without pulling something from under the user.
pub fn is_at_rest(app: &App) -> bool {
    app.layers.top().is_none() || (app.layers.is_searching() && app.browser.is_blank())
}

fn merged(app: &App, theirs: &Party) -> Result<Party, Refusal> {
    let parties = Versions { base: app.document.filed(), mine: app.party(), theirs };
    merge(parties, (app.settings().clock.now)())
}

/// `theirs` is what the file has now, if that opens. `then` is where the user was on the way to.
pub fn ask_whose(app: &mut App, theirs: Result<Party, Refusal>, then: Option<Leave>) {
    app.document.mark_stale(true);
    let (name, opens) = (app.file_name().unwrap_or_default(), theirs.is_ok());
    let mut text = vec![format!("{name} was changed by something else, and lacks your edits.")];
    let both = match theirs {
        Ok(theirs) => merged(app, &theirs).map_err(|why| format!("They cannot be joined: {why}.")),
        Err(why) => Err(format!("It no longer opens: {why}")),
    };
    text.extend(both.as_ref().err().cloned());
    let save = |if_changed| {
        let effect = Effect::Save { path: None, if_changed, then: then.clone() };
        |app: &mut App| app.ask(effect)
    };
    let mut menu = Menu::new("Changed on disk", text);
    if both.is_ok() {
        menu = menu.or('b', "Keep both: save their changes and mine", save(IfChanged::KeepBoth));
    }
    menu = menu.or('k', "Keep mine for now; saving will ask", |_| {});
    if opens {
        menu = menu.or('r', "Reload theirs; undo brings mine back", |app| app.ask(Effect::Reload));
    }
    menu = menu.or('o', "Overwrite it with mine; theirs is backed up", save(IfChanged::Overwrite));
    app.open(menu.or('a', "Save mine as another file", |app| save_as(app, then)));
}

/// Takes in `theirs`, which the file has now, as one undo step. Gives whether that could be done.
pub fn keep_both(app: &mut App, theirs: &Party) -> bool {
    let origin = Origin::Merged(app.file_name().unwrap_or_default());
    let is_joined = merged(app, theirs).is_ok_and(|party| adopt(app, party, origin));
    if is_joined {
        app.document.mark_filed(theirs.clone());
    }
    is_joined
}

/// The file is gone or no longer opens, for this reason.
pub fn lost(app: &mut App, why: &Refusal) {
    app.document.mark_stale(true);
    let save = app.key(&super::files::SAVE);
    let still = format!("The party is still here, and {save} saves it");
    app.say(Tone::Bad, format!("The file changed, and was not reloaded: {why}. {still}"));
}

/// The file is as it was left. Gives whether that is news.
pub fn is_back(app: &mut App) -> bool {
    let was_stale = app.document.mark_stale(false);
    if was_stale {
        app.say(Tone::Plain, "The file is as it was again");
    }
    was_stale
}

pub fn reloaded(app: &mut App, party: Party) {
    let was_searching = app.layers.is_searching();
    adopt(app, party, Origin::Disk(app.file_name().unwrap_or_default()));
    app.document.mark_saved();
    if was_searching && !app.layers.is_searching() {
        app.open(Layer::Search);
    }
}

/// `is_other_party` is for edits to a party that never had a file, while one with a file is open.
pub fn offer_recovery(app: &mut App, party: Party, is_stale: bool, is_other_party: bool) {
    let name = if party.name.is_empty() { "this party" } else { &party.name };
    let mut text = vec![format!("Packmule stopped with unsaved edits to {name}.")];
    let stale =
        "The file has been saved since. Recovering shows the older edits, and undo returns.";
    text.extend(is_stale.then(|| stale.into()));
    let recover = move |app: &mut App| {
        if is_other_party {
            abandon(app, Leave::New(String::new(), Default::default()));
        }
        adopt(app, party, Origin::Recovery);
        app.ask(Effect::AdoptLeftover);
    };
    let menu = Menu::new("Recover unsaved edits?", text)
        .or('r', "Recover them", recover)
        .or('l', "Leave them for the next launch", |_| {})
        .or('D', "Discard them", |app| app.ask(Effect::DiscardLeftover));
    app.open(menu);
}
