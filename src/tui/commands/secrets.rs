//! Keeping things from the players: what a thing is, or that it is there at all.

use std::rc::Rc;

use super::commit::attempt;
use super::gear::{are_all, chosen_ids};
use super::{actions, catalog, has_gear, require};
use crate::catalog::{Filter, Listing};
use crate::model::{Edit, Holder, HolderChange, Located, StackChange};
use crate::tui::state::{App, Command, Layer, OnPick};
use crate::tui::widgets::Picker;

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

pub static DISGUISE: Command = Command {
    name: "disguise",
    keys: "~",
    hint: "disguise",
    help: "Make it look like another item to the players",
    words: "looks cursed passes",
    applies: |app| {
        has_gear(app)?;
        require(are_all(app, |stack| stack.item.coin.is_none()), "Money passes for nothing else")
    },
    run: ask_for_disguise,
    ..Command::USUAL
};

fn ask_for_disguise(app: &mut App) {
    let ids = chosen_ids(app);
    let title = format!("{} looks like", actions::subject(app));
    let disguising = move |listing: Listing| {
        let Listing::Item(item) = listing else { return None };
        let change = StackChange {
            unidentified: Some(Some(String::new())),
            looks_like: Some(Some(Some(item).filter(|item| item.coin.is_none())?)),
            ..StackChange::default()
        };
        let edit = Edit::ChangeStacks(ids.iter().map(|&id| (id, change.clone())).collect());
        Some(Rc::new(move |app: &mut App| attempt(app, edit.clone())) as OnPick)
    };
    let search = catalog::candidates(app, Filter::default(), None, disguising);
    app.open(Layer::Picker(Picker::searching(&title, search)));
}

pub static HIDE: Command = Command {
    name: "hide",
    hint: "hide",
    help: "Hide a place, or a thing in one, from the players",
    words: "secret conceal",
    applies: |app| {
        is_in_place(app)?;
        let is_hidden = match &app.chosen()[..] {
            [] => app.holder().is_some_and(Holder::is_hidden),
            chosen => chosen.iter().all(|located| located.stack.hidden),
        };
        require(!is_hidden, "It is hidden already")
    },
    run: hide,
    ..Command::USUAL
};

fn is_in_place(app: &App) -> Result<(), String> {
    let is_in_place = match &app.chosen()[..] {
        [] => app.holder().is_some_and(Holder::is_place),
        chosen => chosen.iter().all(|located| located.holder.is_place()),
    };
    require(is_in_place, "Only a place, or a thing in one, can be hidden or revealed")
}

fn hide(app: &mut App) {
    match (chosen_ids(app), app.holder()) {
        (ids, Some(place)) if ids.is_empty() => attempt(app, hiding_place(place, true)),
        (ids, _) => attempt(app, Edit::SetHidden(ids, true)),
    }
}

fn hiding_place(place: &Holder, hidden: bool) -> Edit {
    let mut change = HolderChange::default();
    change.place.hidden = Some(hidden);
    Edit::ChangeHolder(place.id, Box::new(change))
}

/// Its help has no word for hiding, so that typing one in the menu never tells a secret.
pub static REVEAL: Command = Command {
    name: "reveal",
    keys: "*",
    hint: "reveal",
    help: "Reveal the room, or else the thing, to the players; if they can see it, do the opposite",
    words: "unhide show",
    applies: |app| {
        if app.holder().is_some_and(Holder::is_hidden) { Ok(()) } else { is_in_place(app) }
    },
    run: reveal,
    ..Command::USUAL
};

/// Whether the key would reveal something, rather than hide it.
pub fn has_secret(app: &App) -> bool {
    app.holder().is_some_and(Holder::is_hidden) || app.chosen().iter().any(Located::is_hidden)
}

fn reveal(app: &mut App) {
    if let Some(place) = app.holder().filter(|holder| holder.is_hidden()) {
        return attempt(app, hiding_place(place, false));
    } else if !has_secret(app) {
        return hide(app);
    }
    // A thing in a hidden chest comes to light only with the chest.
    let chosen = app.chosen();
    let stacks = chosen.iter().flat_map(|located| located.ancestors.iter().chain([&located.stack]));
    let mut ids: Vec<_> = stacks.filter(|stack| stack.hidden).map(|stack| stack.id).collect();
    ids.sort_unstable();
    ids.dedup();
    attempt(app, Edit::SetHidden(ids, false));
}
