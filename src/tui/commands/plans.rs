//! Previewing a plan, striking moves out of it, and applying it.

use super::{commit, fields, has_holder, require, wait};
use crate::balance::{self, Aim, Plan, PlanRequest};
use crate::model::Money;
use crate::tui::state::{App, Command, Context, Layer, PlanPreview, Tone};
use crate::tui::widgets::{Fields, Form, Page};

/// The details page names at most this many of the things left behind.
const MOST_NAMED: usize = 300;

const PLANNING: Command = Command { contexts: &[Context::Plan], ..Command::USUAL };

pub static BALANCE: Command = Command {
    name: "balance",
    keys: "B",
    hint: "balance",
    help: "Balance the party; on a place or a stranded cart, take the best of it",
    words: "encumbered redistribute optimise optimize plan loot haul",
    applies: has_holder,
    run: |app| plan(app, aim(app)),
    ..Command::USUAL
};

/// What a plan would be for, going by the selected holder.
fn aim(app: &App) -> Aim {
    match app.panes.holder().and_then(|holder| app.loads().get(holder)) {
        Some(stats) if stats.holder().is_place() && !stats.holder().is_shop() => {
            Aim::Take(stats.holder().id)
        }
        Some(stats) if stats.is_stranded() => Aim::Salvage(stats.holder().id),
        _ => Aim::Balance,
    }
}

pub fn label(app: &App) -> &'static str {
    match aim(app) {
        Aim::Balance => "Balance the party's loads",
        Aim::Take(_) | Aim::Salvage(_) => "Plan how to take the best of what is here",
    }
}

pub fn plan(app: &mut App, aim: Aim) {
    offer(app, aim.into(), None);
}

fn work_out(app: &mut App, request: PlanRequest, then: impl FnOnce(&mut App, Vec<Plan>) + 'static) {
    wait::run_in_background(
        app,
        "Planning",
        move |party, loads, progress| balance::plans(party, loads, &request, progress),
        move |app, plans| match plans {
            Ok(plans) => {
                app.mark_party_seen();
                then(app, plans);
            }
            Err(refusal) => app.say(Tone::Bad, refusal),
        },
    );
}

/// Makes a plan and previews it, then shows `message`. If the user cancels, any earlier plan stays.
fn offer(app: &mut App, request: PlanRequest, message: Option<String>) {
    work_out(app, request.clone(), move |app, plans| {
        let plan_preview = PlanPreview::new(request, plans, app.layers.plan_preview());
        match app.layers.plan_preview_mut() {
            Some(old) => *old = plan_preview,
            None => app.open(Layer::Plan(plan_preview)),
        }
        if let Some(message) = message {
            app.say(Tone::Plain, message);
        }
    });
}

/// Plans again for a party that has changed. The old plan is closed first, since it must not be
/// applied even if the user gives up waiting.
pub fn plan_afresh(app: &mut App) {
    if let Some(Layer::Plan(old)) = app.layers.pop() {
        let request = old.request().clone();
        work_out(app, request.clone(), move |app, plans| {
            app.open(Layer::Plan(PlanPreview::new(request, plans, Some(&old))))
        });
    }
}

/// Changes the request and plans again. `change` returns a message about the change, if it has one.
fn plan_again(app: &mut App, change: impl FnOnce(&mut PlanRequest) -> Option<String>) {
    if let Some(mut request) =
        app.layers.plan_preview().map(|plan_preview| plan_preview.request().clone())
    {
        let message = change(&mut request);
        offer(app, request, message);
    }
}

fn requires(app: &App, holds: fn(&PlanPreview) -> bool, reason: &str) -> Result<(), String> {
    require(app.layers.plan_preview().is_some_and(holds), reason)
}

pub static APPLY: Command = Command {
    name: "confirm",
    keys: "Enter",
    hint: "apply",
    help: "Apply the plan",
    run: |app| {
        if let Some(Layer::Plan(plan_preview)) = app.layers.pop()
            && let Some(plan) = plan_preview.plan().filter(|plan| !plan.moves.is_empty())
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
    applies: |app| {
        requires(app, |plan_preview| !plan_preview.moves().is_empty(), "There are no moves")
    },
    run: strike,
    ..PLANNING
};

pub static DROP: Command = Command { name: "drop", keys: "x", ..STRIKE };

fn strike(app: &mut App) {
    if let Some(struck) = app.layers.plan_preview().and_then(PlanPreview::selected).cloned() {
        plan_again(app, |request| {
            request.struck_out.push(struck.pick.stack);
            Some(format!("{} stays with {}; planned again", struck.label, struck.source))
        });
    }
}

pub static UNSTRIKE: Command = Command {
    name: "undo",
    keys: "u Ctrl-z",
    hint: "unstrike",
    help: "Bring back the last move struck out",
    applies: |app| {
        requires(
            app,
            |preview| !preview.request().struck_out.is_empty(),
            "No move has been struck out",
        )
    },
    run: |app| {
        plan_again(app, |request| {
            request.struck_out.pop();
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
    applies: |app| {
        requires(app, |preview| preview.request().aim != Aim::Balance, "Only a haul has a floor")
    },
    run: ask_floor,
    ..PLANNING
};

/// The form suggests the usual floor, or no floor if one is set already.
fn ask_floor(app: &mut App) {
    let game = app.party().game;
    let mut fields = Fields::default();
    let has_floor =
        app.layers.plan_preview().is_some_and(|preview| preview.request().floor > Money::ZERO);
    let usual = if has_floor { Money::ZERO } else { balance::usual_floor(game) };
    let floor = fields.add(fields::money("A Bulk must sell for", Some(usual), game));
    let form =
        Form::new("Leave what is not worth its weight", fields, move |fields, app: &mut App| {
            let floor = fields.get(&floor)?.unwrap_or_default();
            plan_again(app, |request| {
                request.floor = floor;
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
        requires(
            app,
            |preview| preview.other_plan().is_some(),
            "There is no second plan that does better",
        )
    },
    run: |app| _ = app.layers.plan_preview_mut().map(PlanPreview::switch),
    ..PLANNING
};

pub static DETAILS: Command = Command {
    name: "explain",
    keys: "i",
    hint: "details",
    help: "Read the advice and what is left behind, in full",
    run: |app| {
        if let Some(plan) = app.layers.plan_preview().and_then(PlanPreview::plan) {
            app.open(Page::plain(plan.headline(), plan.remarks(app.loads(), MOST_NAMED)));
        }
    },
    ..PLANNING
};
