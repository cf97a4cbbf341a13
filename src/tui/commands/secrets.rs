//! Keeping things from the players: what a thing is, or that it is there at all.

use super::commit::attempt;
use super::gear::{are_all, chosen_ids};
use super::{has_gear, require};
use crate::model::{Edit, Holder, HolderChange, HolderKind, StackChange};
use crate::text::joined_with_and;
use crate::tui::state::{App, Command, Tone};

/// It goes both ways, so the words for each way are in the menu's labels and not here. Otherwise
/// *hide* would find it on an unidentified thing, and tell the secret.
pub static IDENTIFY: Command = Command {
    name: "identify",
    keys: "n",
    hint: "identify",
    help: "Identify it, or keep what it is from the players",
    words: "curse",
    run: |app| {
        let edit = if are_all_identified(app) { Edit::Disguise } else { Edit::Identify };
        attempt(app, edit(chosen_ids(app)))
    },
    applies: has_gear,
    ..Command::USUAL
};

pub fn are_all_identified(app: &App) -> bool {
    are_all(app, |stack| stack.unidentified.is_none())
}

pub static HIDE: Command = Command {
    name: "hide",
    hint: "hide",
    help: "Hide a place, or a thing in one, from the players",
    words: "secret conceal",
    applies: |app| {
        let is_in_place = match &app.chosen()[..] {
            [] => app.holder().is_some_and(Holder::is_place),
            chosen => chosen.iter().all(|located| located.holder.is_place()),
        };
        require(is_in_place, "Only a place, or a thing in one, can be hidden")?;
        require(hidden_marks(app).contains(&false), "It is hidden already")
    },
    run: |app| set_hidden(app, true),
    ..Command::USUAL
};

pub static REVEAL: Command = Command {
    name: "reveal",
    hint: "reveal",
    help: "Reveal a place, or a thing in one, to the players",
    words: "unhide show",
    applies: |app| {
        require(hidden_marks(app).contains(&true), "Only what is marked hidden can be revealed")
    },
    run: |app| set_hidden(app, false),
    ..Command::USUAL
};

/// Whether each chosen thing is marked hidden, or else whether the holder is.
fn hidden_marks(app: &App) -> Vec<bool> {
    match &app.chosen()[..] {
        [] => app.holder().map(Holder::is_hidden).into_iter().collect(),
        chosen => chosen.iter().map(|located| located.stack.hidden).collect(),
    }
}

fn set_hidden(app: &mut App, hidden: bool) {
    let Some(place) = app.holder() else { return };
    let (what, edit) = match &app.chosen()[..] {
        [] => {
            let changed = Holder { kind: HolderKind::Place { hidden }, ..place.clone() };
            let change = HolderChange::between(place, &changed);
            (place.name.clone(), Edit::ChangeHolder(place.id, Box::new(change)))
        }
        chosen => {
            let change = StackChange { hidden: Some(hidden), ..StackChange::default() };
            let changes = chosen.iter().map(|located| (located.stack.id, change.clone()));
            let labels = joined_with_and(chosen.iter().map(|located| located.stack.label()));
            (labels, Edit::ChangeStacks(changes.collect()))
        }
    };
    attempt(app, edit);
    if app.status.tone() == Tone::Good {
        let done = if hidden { format!("Hid {what} from") } else { format!("Revealed {what} to") };
        app.say(Tone::Good, format!("{done} the players"));
    }
}
