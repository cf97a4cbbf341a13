//! Sending an edit to the campaign, reporting the result, and undoing it.

use super::{bills, explain, fees, require};
use crate::campaign::{Declined, Done, Request, Undo};
use crate::model::{
    ActionCost, Edit, Holder, HolderId, HolderStats, Loads, Outcome, Party, Problem, Refusal,
    StackId, changed_holders,
};
use crate::text::capitalised;
use crate::text::number::counted;
use crate::treasure::above_level;
use crate::tui::state::Context::{Browse, Changes, Ledger, Phones, Search, Treasure};
use crate::tui::state::{App, Command, Pane, Tone};

pub static FORCE: Command = Command {
    name: "force",
    keys: "!",
    hint: "problems",
    help: "Force what was just refused; otherwise list problems",
    words: "errors warnings check",
    contexts: &[Browse, Search],
    // If there is something to force, `input::run_key` handles the key before it gets here.
    run: explain::list_problems,
    ..Command::USUAL
};

pub static UNDO: Command = Command {
    name: "undo",
    keys: "u Ctrl-z",
    hint: "undo",
    help: "Undo",
    words: "oops revert mistake take back",
    contexts: &[Browse, Search, Ledger, Treasure, Changes, Phones],
    applies: |app| require(app.campaign.can_undo(), "There is nothing to undo"),
    run: |app| undo_or_redo(app, true),
    ..Command::USUAL
};

pub static REDO: Command = Command {
    name: "redo",
    keys: "U Ctrl-r",
    hint: "redo",
    help: "Redo",
    contexts: &[Browse, Search, Ledger, Treasure, Changes, Phones],
    run: |app| undo_or_redo(app, false),
    ..Command::USUAL
};

fn undo_or_redo(app: &mut App, backwards: bool) {
    let mut cursor = app.panes.cursor();
    let (verb, story) = match backwards {
        true => ("Undid", app.campaign.undo(&mut cursor)),
        false => ("Redid", app.campaign.redo(&mut cursor)),
    };
    match story {
        Ok(story) => app.say(Tone::Plain, format!("{verb}: {story}")),
        Err(refusal) => app.say(Tone::Warning, capitalised(refusal.to_string())),
    }
    app.mark_party_seen();
    app.panes.restore(cursor);
    app.panes.unmark_all();
}

/// Submits the edit, and shows the reason in the status line if it is refused.
pub fn attempt(app: &mut App, edit: Edit) {
    attempt_request(app, app.request(edit));
}

pub fn attempt_request(app: &mut App, request: Request) {
    if let Err(refusal) = send(app, request) {
        app.say(Tone::Bad, refusal);
    }
}

/// Like `attempt`, but returns the refusal, so that a form can stay open and show it.
pub fn submit(app: &mut App, edit: Edit) -> Result<(), Refusal> {
    send(app, app.request(edit))
}

/// Like `submit`, with a note for the ledger entry.
pub fn submit_noted(app: &mut App, edit: Edit, note: String) -> Result<(), Refusal> {
    send(app, app.request(edit).noted(note))
}

/// Submits the request. If the campaign needs a decision (to force, to pay a fee or to borrow),
/// asks the user.
pub fn send(app: &mut App, request: Request) -> Result<(), Refusal> {
    match app.campaign.submit(request.clone(), Undo::Alone(app.panes.cursor())) {
        Ok(done) => report_done(app, &done),
        Err(Declined::Problems(problems)) => {
            app.say(Tone::Bad, refusal_message(app, &problems).unwrap_or_default());
            app.recent.refuse(request);
        }
        Err(Declined::Fee(fee)) => app.open(fees::menu(app, fee, request)),
        Err(Declined::Short(refusal, loans)) => {
            app.open(bills::loan_menu(app, &loans, &request));
            return Err(refusal);
        }
        Err(Declined::Stale) => {
            // The user has now been told, so a form that is still open may be sent again.
            if app.layers.top().is_none() {
                app.mark_party_seen();
            }
            return Err(Refusal::new(
                "a player has changed that meanwhile, so nothing was done: check it, and try again",
            ));
        }
        Err(declined) => return Err(declined.to_string().into()),
    }
    Ok(())
}

pub fn refusal_message(app: &App, problems: &[Problem]) -> Option<String> {
    Problem::summary(problems).map(|reason| {
        format!("Refused, since then {reason}. Press {} to force it", app.key(&FORCE))
    })
}

/// Says what was done in the status line, and moves the cursor to it.
fn report_done(app: &mut App, Done { before, loads_before, outcome, .. }: &Done) {
    let mut text = outcome.story(before).past_tense();
    text.extend(status_changes(loads_before, &outcome.loads));
    text.extend(speed_change(loads_before, &outcome.loads));
    text.extend(road_changes(loads_before, &outcome.loads));
    text.extend(treasure_above_level(app, before));
    let problems = Problem::summary(&outcome.worsened);
    text.extend(problems.as_ref().map(|problems| format!(" · {problems}")));
    app.say(if problems.is_some() { Tone::Warning } else { Tone::Good }, text);
    mention_action_cost(app, &outcome.cost);

    // The cursor moves to a new holder, unless it is a ground that was only made to drop something
    // on.
    let is_ground = |id| outcome.party.ground().is_some_and(|ground| ground.id == id);
    let is_new = |id| before.holder(id).is_none();
    let is_welcome = |&id: &_| is_new(id) && (outcome.landed.is_empty() || !is_ground(id));
    let new_holder = outcome.party.holders().map(|holder| holder.id).find(is_welcome);
    let stack = stack_to_follow(app, before, outcome);
    app.mark_party_seen();
    app.panes.unmark_all();
    match (new_holder.or_else(|| holder_after_clearing(app, before, outcome)), stack) {
        (Some(holder), _) => app.select(holder),
        (None, Some(stack)) => app.panes.select_stack(stack),
        (None, None) => {}
    }
}

/// Where the cursor goes if the edit took the last thing from the selected room, which then leaves
/// the list: to whoever got it.
fn holder_after_clearing(app: &App, before: &Party, outcome: &Outcome) -> Option<HolderId> {
    let room = app.holder().filter(|room| room.is_cleared())?;
    before
        .holder(room.id)
        .filter(|old| !old.is_cleared() && old.stacks.len() > room.stacks.len())?;
    let taker = outcome.landed.last().and_then(|&id| Some(outcome.party.find(id)?.holder));
    taker.or(outcome.party.holders().next()).map(|holder| holder.id)
}

/// A warning for the first thing that was just hidden for a level which it is too high for.
fn treasure_above_level(app: &App, before: &Party) -> Option<String> {
    let too_high = |room: &Holder| above_level(room, app.party(), app.browser.catalog());
    let changed = changed_holders(app.party(), before).into_iter();
    changed.filter(|holder| holder.is_hidden()).find_map(|room| {
        let told = before.holder(room.id).map(too_high).unwrap_or_default();
        let news = too_high(room).into_iter().find(|clause| !told.contains(clause))?;
        Some(format!(" · {news}"))
    })
}

/// Submits the edit as part of the last undo step, unless that is a player's.
pub fn submit_with_last_undo(app: &mut App, edit: Edit) -> Result<(), Declined> {
    let undo = match app.campaign.was_last_edit_a_players() {
        true => Undo::Alone(app.panes.cursor()),
        false => Undo::WithLast,
    };
    let done = app.campaign.submit(app.request(edit), undo)?;
    app.say(Tone::Good, done.outcome.story(&done.before).past_tense());
    app.mark_party_seen();
    Ok(())
}

/// The stack for the cursor to follow, if one stayed with the selected holder. An edit may move
/// other things out of the way, so what the cursor was on comes first, or a unit split from it.
fn stack_to_follow(app: &App, before: &Party, outcome: &Outcome) -> Option<StackId> {
    let here = outcome.party.holder(app.panes.holder()?)?;
    let landed = &outcome.landed;
    let if_here = |&id: &StackId| {
        here.all_stacks()
            .find(|stack| stack.id == id && (stack.item.coin.is_none() || landed.len() == 1))
    };
    let hovered = app.panes.stack();
    if let Some(same) = hovered.filter(|id| landed.contains(id) && if_here(id).is_some()) {
        return Some(same);
    }
    let arrivals: Vec<_> = landed.iter().take(8).filter_map(if_here).collect();
    let was = hovered.filter(|_| app.panes.focus() == Pane::Gear).and_then(|id| before.find(id));
    let split =
        was.and_then(|was| arrivals.iter().rfind(|stack| stack.item.id == was.stack.item.id));
    split.or(arrivals.first()).map(|stack| stack.id).filter(|_| app.panes.marks() == 0)
}

/// Adds the cost to the status line, as fully as there is room for.
pub fn mention_action_cost(app: &mut App, cost: &ActionCost) {
    if !cost.is_nothing() {
        app.status.set_asides([cost.to_string()].into_iter().chain(cost.total()).collect());
    }
}

pub fn status_changes(before: &Loads, after: &Loads) -> Vec<String> {
    let after = after.all().iter();
    let changed =
        after.filter(|new| before.get(new.holder().id).is_some_and(|old| old.status != new.status));
    changed.take(3).map(|new| format!(" · {} is now {}", new.holder().name, new.status)).collect()
}

/// A Speed that gear has changed. One that changed with the load goes without saying, and gravity
/// changes everyone's.
fn speed_change(before: &Loads, after: &Loads) -> Option<String> {
    after.all().iter().find_map(|new| {
        let old = before.get(new.holder().id)?;
        let (was, is) = old.speed.zip(new.speed).filter(|(was, is)| was != is)?;
        let is_by_gear = old.status == new.status && old.hindrances() != new.hindrances();
        is_by_gear.then(|| format!(" · Speed {was} → {is}"))
    })
}

/// Warnings for a vehicle that is newly stranded, and for food that has fallen by more than a day's
/// worth.
fn road_changes(before: &Loads, after: &Loads) -> Vec<String> {
    let is_new =
        |new: &&HolderStats| before.get(new.holder().id).is_some_and(|old| !old.is_stranded());
    let stranded = after.all().iter().filter(|new| new.is_stranded()).find(is_new);
    let stranded = stranded.map(|new| format!(" · {} is stranded", new.holder().name));
    let has_fallen = |&new: &u64| before.food_days().is_some_and(|old| new + 1 < old);
    let food = after.food_days().filter(has_fallen);
    let food = food.map(|days| format!(" · food for {}", counted(days as usize, "day")));
    stranded.into_iter().chain(food).collect()
}
