//! Offering a plan, striking moves out of it, and applying it.

use super::{commit, fields, has_holder, require, wait};
use crate::balance::{self, Aim, Terms};
use crate::model::Money;
use crate::tui::state::{App, Command, Context, Layer, Planner, Tone};
use crate::tui::widgets::{Fields, Form, Page};

/// Of the things that are left behind, the details name this many.
const MOST_NAMED: usize = 300;

const PLANNING: Command = Command { contexts: &[Context::Plan], ..Command::USUAL };

pub static BALANCE: Command = Command {
    name: "balance",
    keys: "B",
    hint: "balance",
    help: "Balance the party; on a place or a stranded cart, take the best of it",
    applies: has_holder,
    run: |app| {
        let figures = app.panes.holder().and_then(|holder| app.loads().get(holder));
        let aim = match figures {
            Some(own) if own.holder().is_place() => Aim::Take(own.holder().id),
            Some(own) if own.is_stranded() => Aim::Salvage(own.holder().id),
            _ => Aim::Balance,
        };
        plan(app, aim);
    },
    ..Command::USUAL
};

pub fn plan(app: &mut App, aim: Aim) {
    offer(app, aim.into(), None);
}

/// In place of the plan that is on offer, which stays if this is cancelled. Then it says `news`.
fn offer(app: &mut App, terms: Terms, news: Option<String>) {
    let asked = terms.clone();
    wait::for_work(
        app,
        "Planning",
        move |party, loads, progress| balance::plans(party, loads, &asked, progress),
        move |app, plans| match plans {
            Ok(plans) => {
                let planner = Planner::new(terms, plans, app.layers.planner());
                match app.layers.planner_mut() {
                    Some(old) => *old = planner,
                    None => app.open(Layer::Plan(planner)),
                }
                if let Some(news) = news {
                    app.say(Tone::Plain, news);
                }
            }
            Err(refusal) => app.say(Tone::Bad, refusal),
        },
    );
}

/// Plans again on other terms. `change` gives what there is to say of them.
fn amend(app: &mut App, change: impl FnOnce(&mut Terms) -> Option<String>) {
    if let Some(mut terms) = app.layers.planner().map(|planner| planner.terms().clone()) {
        let news = change(&mut terms);
        offer(app, terms, news);
    }
}

fn requires(app: &App, holds: fn(&Planner) -> bool, reason: &str) -> Result<(), String> {
    require(app.layers.planner().is_some_and(holds), reason)
}

pub static APPLY: Command = Command {
    name: "confirm",
    keys: "Enter",
    hint: "apply",
    help: "Apply the plan",
    run: |app| {
        if let Some(Layer::Plan(planner)) = app.layers.pop()
            && let Some(plan) = planner.plan().filter(|plan| !plan.moves.is_empty())
        {
            commit::attempt(app, plan.edit.clone());
        }
    },
    ..PLANNING
};

pub static STRIKE: Command = Command {
    name: "delete",
    keys: "d Delete",
    hint: "strike out",
    help: "Strike out a move, and plan the rest again",
    applies: |app| requires(app, |planner| !planner.moves().is_empty(), "There are no moves"),
    run: strike,
    ..PLANNING
};

pub static DROP: Command = Command { name: "drop", keys: "x", ..STRIKE };

fn strike(app: &mut App) {
    if let Some(struck) = app.layers.planner().and_then(Planner::selected).cloned() {
        amend(app, |terms| {
            terms.struck.push(struck.pick.stack);
            Some(format!("{} stays with {}; planned again", struck.label, struck.source))
        });
    }
}

pub static UNSTRIKE: Command = Command {
    name: "undo",
    keys: "u",
    hint: "unstrike",
    help: "Bring back the last move struck out",
    applies: |app| {
        requires(app, |own| !own.terms().struck.is_empty(), "No move has been struck out")
    },
    run: |app| {
        amend(app, |terms| {
            terms.struck.pop();
            None
        })
    },
    ..PLANNING
};

pub static FLOOR: Command = Command {
    name: "floor",
    keys: "f",
    hint: "price floor",
    help: "Set a floor: take nothing that sells for less than so much a Bulk",
    applies: |app| requires(app, |own| own.terms().aim != Aim::Balance, "Only a haul has a floor"),
    run: ask_floor,
    ..PLANNING
};

/// It opens on the usual one, or on none if there is a floor already.
fn ask_floor(app: &mut App) {
    let (game, mut fields) = (app.party().game, Fields::default());
    let has_floor = app.layers.planner().is_some_and(|own| own.terms().floor > Money::ZERO);
    let usual = if has_floor { Money::ZERO } else { balance::usual_floor(game) };
    let floor = fields.add(fields::money("A Bulk must sell for", Some(usual), game));
    let form =
        Form::new("Leave what is not worth its weight", fields, move |fields, app: &mut App| {
            let floor = fields.get(&floor)?.unwrap_or_default();
            amend(app, |terms| {
                terms.floor = floor;
                None
            });
            Ok(())
        });
    app.open(form.inline());
}

pub static SWITCH: Command = Command {
    name: "next",
    keys: "Tab",
    hint: "other plan",
    help: "Switch to the plan that accepts being encumbered",
    applies: |app| {
        requires(app, |own| own.other_plan().is_some(), "There is no second plan that does better")
    },
    run: |app| _ = app.layers.planner_mut().map(Planner::switch),
    ..PLANNING
};

pub static DETAILS: Command = Command {
    name: "explain",
    keys: "i",
    hint: "details",
    help: "Read the advice and what is left behind, in full",
    run: |app| {
        if let Some(plan) = app.layers.planner().and_then(Planner::plan) {
            app.open(Page::plain(plan.headline(), plan.remarks(app.loads(), MOST_NAMED)));
        }
    },
    ..PLANNING
};
