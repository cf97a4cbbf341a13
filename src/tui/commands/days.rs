//! Previewing days of travel or rest, buying provisions for them, and passing them.

use std::rc::Rc;

use super::bills::bill_form;
use super::commit::{attempt, submit};
use super::has_holder;
use crate::balance::ShoppingList;
use crate::campaign::{Payers, common_payer};
use crate::model::{Edit, Money, Party, Purse};
use crate::text::number::counted;
use crate::tui::state::{App, Command, Context, Layer, Tone, TripPreview};

const PLANNING: Command = Command { contexts: &[Context::Days], ..Command::USUAL };

pub static DAYS: Command = Command {
    name: "days",
    keys: "T",
    hint: "travel",
    help: "Travel or rest for some days, after a preview; buy provisions",
    words: "journey trip camp sleep march rations food miles",
    applies: has_holder,
    run: |app| app.open(Layer::Days(Box::default())),
    ..Command::USUAL
};

fn change_trip(app: &mut App, change: impl FnOnce(&mut TripPreview)) {
    app.layers.trip_preview_mut().map(change);
}

pub static GO: Command = Command {
    name: "confirm",
    keys: "Enter",
    hint: "go",
    help: "Pass the days",
    run: |app| {
        let Some(trip) = app.layers.trip_preview().map(TripPreview::trip) else { return };
        match trip.and_then(|trip| submit(app, Edit::Travel(trip))) {
            Ok(()) => drop(app.layers.pop()),
            Err(refusal) => app.say(Tone::Bad, refusal),
        }
    },
    ..PLANNING
};

pub static MORE: Command = Command {
    name: "more",
    keys: "+ =",
    hint: "more",
    help: "One more; digits type the number",
    run: |app| change_trip(app, |trip| trip.step(1)),
    ..PLANNING
};

pub static FEWER: Command = Command {
    name: "fewer",
    keys: "-",
    hint: "fewer",
    help: "One fewer",
    run: |app| change_trip(app, |trip| trip.step(-1)),
    ..PLANNING
};

pub static TERRAIN: Command = Command {
    name: "next",
    keys: "Tab",
    hint: "terrain or rest",
    help: "Go through the terrains, and resting in place",
    run: |app| change_trip(app, TripPreview::next_terrain),
    ..PLANNING
};

pub static MILES: Command = Command {
    name: "miles",
    keys: "m",
    hint: "days or miles",
    help: "Count in miles, or in days again",
    run: |app| change_trip(app, TripPreview::switch_unit),
    ..PLANNING
};

pub static PROVISION: Command = Command {
    name: "provision",
    keys: "p",
    hint: "provision",
    help: "Buy what these days lack, and pack it",
    run: provision,
    ..PLANNING
};

fn provision(app: &mut App) {
    let Some(days) =
        app.layers.trip_preview().and_then(TripPreview::journey).map(|journey| journey.days)
    else {
        return;
    };
    let provisions = match ShoppingList::for_days(days, app.party(), app.loads()) {
        Ok(provisions) => provisions,
        Err(refusal) => return app.say(Tone::Bad, refusal),
    };
    if provisions.label.is_empty() {
        return attempt(app, Edit::Batch(provisions.paid(Vec::new())));
    }
    let title =
        format!("Provision for {}: buy {}", counted(days as usize, "day"), provisions.label);
    let price = provisions.price;
    let owner = common_payer(provisions.price, app.party(), &app.worth());
    let deal =
        move |payers: &Payers, total: Money, _: &Party| Ok(provisions.paid(payers.dues(total)));
    app.open(bill_form(
        title,
        app,
        Payers::One(Purse { owner, near: app.panes.holder() }),
        Some(price),
        Rc::new(deal),
    ));
}
