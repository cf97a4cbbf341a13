//! Rolling a hoard, changing it in its preview, and hiding it.

use std::rc::Rc;

use strum::VariantArray;

use super::{catalog, commit, require, treasure};
use crate::catalog::{Filter, Listing};
use crate::model::{Refusal, Size};
use crate::text::name::phrase_key;
use crate::treasure::{Hoard, Roll, Scope};
use crate::tui::state::{App, Command, Context, Layer, OnPick, RollPreview, Tone};
use crate::tui::widgets::{Candidate, Picker};

const ROLLING: Command = Command { contexts: &[Context::Roll], ..Command::USUAL };
const ON_ROW: Command = Command {
    applies: |app| {
        let Some(preview) = app.layers.roll_preview() else { return Err(String::new()) };
        let row = preview.hoard().changeable_row(preview.cursor());
        row.map(drop).map_err(|refusal| crate::text::capitalised(refusal.to_string()))
    },
    ..ROLLING
};

pub static ROLL: Command = Command {
    name: "roll",
    keys: "r",
    hint: "roll",
    help: "On the treasure screen, roll what the level lacks, or an encounter's hoard",
    words: "random generate",
    contexts: &[Context::Treasure],
    applies: |app| require(app.party().members().next().is_some(), "The party has no members"),
    run: |app| {
        let Some(before) = app.layers.treasure_view().map(|view| view.treasure().clone()) else {
            return;
        };
        let roll = Roll {
            scope: Scope::Level,
            seed: (app.settings().clock.seed)(),
            allows_uncommon: false,
        };
        let preview = RollPreview::new(roll, before, app.party(), app.browser.catalog());
        app.layers.pop();
        app.open(Layer::Roll(Box::new(preview)));
    },
    ..Command::USUAL
};

/// Closes the preview, and goes back to the treasure screen.
fn close(app: &mut App) {
    let level = app.layers.roll_preview().map(|preview| preview.hoard().level);
    app.layers.pop();
    treasure::open(app, level);
}

pub static APPLY: Command = Command {
    name: "confirm",
    keys: "Enter",
    hint: "hide it",
    help: "Hide the hoard in its place",
    run: |app| {
        let Some(preview) = app.layers.roll_preview() else { return };
        let edit = preview.hoard().edit(&preview.place(app.party()), app.party());
        match edit.and_then(|edit| commit::submit(app, edit)) {
            Ok(()) => close(app),
            Err(refusal) => app.say(Tone::Bad, refusal),
        }
    },
    ..ROLLING
};

pub static CANCEL: Command = Command {
    name: "back",
    keys: "Esc",
    hint: "back",
    help: "Throw the hoard away",
    run: close,
    ..ROLLING
};

fn amend(app: &mut App, change: impl FnOnce(&mut Hoard, usize) -> Result<(), Refusal>) {
    let Some(preview) = app.layers.roll_preview_mut() else { return };
    if let Err(refusal) = preview.amend(app.campaign.party(), app.browser.catalog(), change) {
        app.say(Tone::Bad, refusal);
    }
}

fn roll_afresh(app: &mut App, change: impl FnOnce(&mut Roll)) {
    let Some(preview) = app.layers.roll_preview_mut() else { return };
    let mut roll = preview.hoard().roll;
    change(&mut roll);
    preview.roll(roll, app.campaign.party(), app.browser.catalog());
}

pub static AGAIN: Command = Command {
    name: "roll",
    keys: "r",
    hint: "again",
    help: "Roll this row again",
    run: |app| amend(app, Hoard::roll_again),
    ..ON_ROW
};

pub static ALL_AGAIN: Command = Command {
    name: "roll_all",
    keys: "R",
    hint: "all again",
    help: "Roll the whole hoard again",
    run: |app| roll_afresh(app, |roll| roll.seed += 1),
    ..ROLLING
};

pub static STRIKE: Command = Command {
    name: "delete",
    keys: "d Delete",
    hint: "strike",
    help: "Strike this row out, or bring it back",
    run: |app| {
        amend(app, |hoard, row| {
            hoard.strike(row);
            Ok(())
        });
    },
    ..ROLLING
};

pub static DROP: Command = Command { name: "drop", keys: "x", ..STRIKE };

pub static REPLACE: Command = Command {
    name: "search",
    keys: "/",
    hint: "replace",
    help: "Search the catalog for something to take this row's place",
    run: replace,
    ..ON_ROW
};

fn replace(app: &mut App) {
    let Some(preview) = app.layers.roll_preview() else { return };
    let Ok(row) = preview.hoard().changeable_row(preview.cursor()) else { return };
    let title = format!("In place of {}", row.label(app.party().game));
    let party = app.party().clone();
    let replacing = move |listing: Listing| {
        listing.item().filter(|item| item.coin.is_none())?;
        let stack = listing.goods(None, Size::Medium, &party).ok()?.stacks.pop()?;
        Some(Rc::new(move |app: &mut App| {
            amend(app, |hoard, row| hoard.replace(row, stack.clone()))
        }) as OnPick)
    };
    let search = catalog::candidates(app, Filter::default(), None, replacing);
    app.open(Layer::Picker(Picker::searching(&title, search)));
}

pub static UNCOMMON: Command = Command {
    name: "allow_uncommon",
    keys: "a",
    hint: "uncommon",
    help: "Roll again with uncommon items allowed, or without",
    run: |app| roll_afresh(app, |roll| roll.allows_uncommon = !roll.allows_uncommon),
    ..ROLLING
};

pub static SCOPE: Command = Command {
    name: "next",
    keys: "Tab",
    hint: "encounter",
    help: "Roll for a low, moderate, severe or extreme encounter, or for the level again",
    run: |app| {
        roll_afresh(app, |roll| {
            roll.scope = Scope::VARIANTS[(roll.scope as usize + 1) % Scope::VARIANTS.len()]
        });
    },
    ..ROLLING
};

pub static PLACE: Command = Command {
    name: "choose_place",
    keys: "p",
    hint: "place",
    help: "Choose the hidden room that it goes in, or name a new one",
    run: choose_place,
    ..ROLLING
};

fn choose_place(app: &mut App) {
    let Some(hoard) = app.layers.roll_preview().map(RollPreview::hoard) else { return };
    let party = app.party().clone();
    let rooms = party.holders().filter(|holder| hoard.check_place(holder, &party).is_ok());
    let rooms: Vec<String> = rooms.map(|room| room.name.clone()).collect();
    let usual = hoard.usual_place(&party);
    let search = move |text: &str| {
        let query = phrase_key(text);
        let known = rooms.iter().filter(|room| phrase_key(room).contains(&query));
        let new = Some(text.trim()).filter(|name| !name.is_empty()).unwrap_or(&usual);
        let new = party.holder_named(new).is_none().then_some((new, "a new hidden room"));
        let candidate = |(name, detail): (&str, &str)| {
            let chosen = name.to_owned();
            let choose = move |app: &mut App| {
                app.layers
                    .roll_preview_mut()
                    .into_iter()
                    .for_each(|preview| preview.choose_place(chosen.clone()));
            };
            Candidate {
                label: name.into(),
                detail: detail.into(),
                value: Rc::new(choose) as OnPick,
            }
        };
        known.map(|room| (room.as_str(), "")).chain(new).map(candidate).collect()
    };
    app.open(Layer::Picker(Picker::searching("Hide the hoard in", search)));
}
