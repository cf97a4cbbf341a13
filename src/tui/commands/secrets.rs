//! Keeping things from the players: what a thing is, or that it is there at all.

use super::commit::attempt;
use super::gear::{are_all, chosen_ids};
use super::{has_gear, require};
use crate::model::{Edit, Holder, HolderChange, HolderKind, StackChange};
use crate::text::joined_with_and;
use crate::tui::state::{App, Command, Tone};

pub static IDENTIFY: Command = Command {
    name: "identify",
    keys: "n",
    hint: "identify",
    help: "Identify it, or disguise it from the players",
    words: "hide mystify secret unidentified reveal curse",
    run: |app| {
        let edit = if are_all(app, |stack| stack.unidentified.is_none()) {
            Edit::Disguise
        } else {
            Edit::Identify
        };
        attempt(app, edit(chosen_ids(app)))
    },
    applies: has_gear,
    ..Command::USUAL
};

pub static HIDE: Command = Command {
    name: "hide",
    hint: "hide",
    help: "Hide a place, or a thing in one, from the players; or reveal it",
    words: "secret conceal unhide show",
    applies: |app| {
        let is_in_place = match &app.chosen()[..] {
            [] => app.holder().is_some_and(Holder::is_place),
            chosen => chosen.iter().all(|located| located.holder.is_place()),
        };
        require(is_in_place, "Only a place, or a thing in one, can be hidden")
    },
    run: hide,
    ..Command::USUAL
};

fn hide(app: &mut App) {
    let Some(place) = app.holder() else { return };
    let (what, hidden, edit) = match &app.chosen()[..] {
        [] => {
            let hidden = !place.is_hidden();
            let changed = Holder { kind: HolderKind::Place { hidden }, ..place.clone() };
            let change = HolderChange::between(place, &changed);
            (place.name.clone(), hidden, Edit::ChangeHolder(place.id, Box::new(change)))
        }
        chosen => {
            let hidden = !are_all(app, |stack| stack.hidden);
            let change = StackChange { hidden: Some(hidden), ..StackChange::default() };
            let changes = chosen.iter().map(|located| (located.stack.id, change.clone()));
            let labels = joined_with_and(chosen.iter().map(|located| located.stack.label()));
            (labels, hidden, Edit::ChangeStacks(changes.collect()))
        }
    };
    attempt(app, edit);
    if app.status.tone() == Tone::Good {
        let done = if hidden { format!("Hid {what} from") } else { format!("Revealed {what} to") };
        app.say(Tone::Good, format!("{done} the players"));
    }
}
