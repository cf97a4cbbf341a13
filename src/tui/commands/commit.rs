//! Committing an edit or refusing it, saying what happened, and taking it back.

use super::{explain, require};
use crate::document::Undo;
use crate::model::{Edit, Figures, Loads, Origin, Outcome, Party, StackId, Story};
use crate::text::number::counted;
use crate::tui::state::Context::{Browse, Search};
use crate::tui::state::{App, Command, Tone};

pub static FORCE: Command = Command {
    name: "force",
    keys: "!",
    hint: "problems",
    help: "Force what was just refused; otherwise list problems",
    contexts: &[Browse, Search],
    // With something to force, the key is answered before it gets here.
    run: explain::list_problems,
    ..Command::USUAL
};

pub static UNDO: Command = Command {
    name: "undo",
    keys: "u",
    hint: "undo",
    help: "Undo",
    applies: |app| require(app.document.can_undo(), "There is nothing to undo"),
    run: |app| cross(app, true),
    ..Command::USUAL
};

pub static REDO: Command = Command {
    name: "redo",
    keys: "U Ctrl-r",
    hint: "redo",
    help: "Redo",
    run: |app| cross(app, false),
    ..Command::USUAL
};

fn cross(app: &mut App, backwards: bool) {
    let (mut cursor, document) = (app.panes.cursor(), &mut app.document);
    let (verb, story) = match backwards {
        true => ("Undid", document.undo(&mut cursor)),
        false => ("Redid", document.redo(&mut cursor)),
    };
    match story.map(Story::told) {
        Some(story) => app.say(Tone::Plain, format!("{verb}: {story}")),
        None => app.say(Tone::Warning, "There is nothing to redo"),
    }
    app.panes.restore(cursor);
    app.panes.unmark_all();
}

/// Does it, unless it makes a problem appear or grow.
pub fn attempt(app: &mut App, edit: &Edit) {
    match app.document.preview(edit) {
        Ok(outcome) => offer(app, outcome),
        Err(refusal) => app.say(Tone::Bad, refusal),
    }
}

/// The game master's word: does it, and points out any problems that follow.
pub fn decree(app: &mut App, edit: &Edit) {
    match app.document.preview(edit) {
        Ok(outcome) => commit(app, outcome),
        Err(refusal) => app.say(Tone::Bad, refusal),
    }
}

/// The edit, with a note for its entry in the ledger.
pub fn noted(edit: Edit, note: String) -> Edit {
    if note.is_empty() { edit } else { Edit::Batch(vec![edit, Edit::Note(note)]) }
}

/// Commits it, or else keeps it for the next key to force.
pub fn offer(app: &mut App, outcome: Outcome) {
    match refusal(app, &outcome) {
        Some(refusal) => {
            app.say(Tone::Bad, refusal);
            app.recent.refuse(outcome);
        }
        None => commit(app, outcome),
    }
}

pub fn refusal(app: &App, outcome: &Outcome) -> Option<String> {
    problems(outcome).map(|why| format!("Refused, since then {why}. {} forces it", app.key(&FORCE)))
}

pub fn commit(app: &mut App, outcome: Outcome) {
    let mut text = outcome.story(app.party()).told() + &cost(&outcome);
    text.extend(status_changes(app.loads(), &outcome.loads));
    text.extend(road_changes(app, &outcome));
    let problems = problems(&outcome);
    text.extend(problems.as_ref().map(|problems| format!(" · {problems}")));
    app.say(if problems.is_some() { Tone::Warning } else { Tone::Good }, text);

    // A ground that is only made to drop something on does not take the cursor.
    let is_ground = |id| outcome.party.ground().is_some_and(|ground| ground.id == id);
    let is_new = |id| app.party().holder(id).is_none();
    let is_welcome = |&id: &_| is_new(id) && (outcome.landed.is_empty() || !is_ground(id));
    let newcomer = outcome.party.holders().map(|holder| holder.id).find(is_welcome);
    let stack = followed(app, &outcome);

    app.commit(outcome, Undo::Alone(app.panes.cursor()));
    app.panes.unmark_all();
    match (newcomer, stack) {
        (Some(holder), _) => app.select(holder),
        (None, Some(stack)) => app.panes.select_stack(stack),
        (None, None) => {}
    }
}

/// Commits it as part of the last undo step.
pub fn amend(app: &mut App, outcome: Outcome) {
    app.say(Tone::Good, outcome.story(app.party()).told());
    app.commit(outcome, Undo::WithLast);
}

/// Takes a whole party from outside as one undo step, and keeps the cursor on the same name.
/// Gives whether it was taken.
pub fn adopt(app: &mut App, party: Party, origin: Origin) -> bool {
    let same = app.holder().and_then(|holder| party.named(&holder.name)).map(|holder| holder.id);
    match app.document.preview(&Edit::Replace(party, origin)) {
        Ok(outcome) => {
            app.say(Tone::Good, outcome.story(app.party()).told());
            app.commit(outcome, Undo::Alone(app.panes.cursor()));
            app.panes.follow_holder(same);
            app.dismiss_all();
            true
        }
        Err(refusal) => {
            app.say(Tone::Bad, refusal);
            false
        }
    }
}

/// The cursor follows what stays with this holder, and otherwise keeps its place in the list.
fn followed(app: &App, outcome: &Outcome) -> Option<StackId> {
    let (here, landed) = (outcome.party.holder(app.panes.holder()?)?, &outcome.landed);
    let is_here = |&id: &StackId| {
        here.stacks().any(|own| own.id == id && (own.item.coin.is_none() || landed.len() == 1))
    };
    let stays = app.panes.stack().filter(|id| landed.contains(id) && is_here(id));
    stays
        .or_else(|| landed.iter().copied().take(8).find(is_here).filter(|_| app.panes.marks() == 0))
}

/// What it costs in a fight, to follow its story.
pub fn cost(outcome: &Outcome) -> String {
    if outcome.cost.is_nothing() { String::new() } else { format!(" · {}", outcome.cost) }
}

/// The first of the problems, and how many more there are.
fn problems(outcome: &Outcome) -> Option<String> {
    Some(match outcome.worsened.split_first()? {
        (first, []) => first.message.clone(),
        (first, rest) => format!("{} (and {} more)", first.message, rest.len()),
    })
}

fn status_changes(before: &Loads, after: &Loads) -> Vec<String> {
    let after = after.all().iter();
    let changed =
        after.filter(|is| before.get(is.holder().id).is_some_and(|was| was.status != is.status));
    changed.take(3).map(|is| format!(" · {} is now {}", is.holder().name, is.status)).collect()
}

/// A vehicle that is newly stranded, and food that has fallen by more than a day's eating.
fn road_changes(app: &App, outcome: &Outcome) -> Vec<String> {
    let (before, after) = (app.loads(), &outcome.loads);
    let is_new = |is: &&Figures| before.get(is.holder().id).is_some_and(|was| !was.is_stranded());
    let stranded = after.all().iter().filter(|is| is.is_stranded()).find(is_new);
    let stranded = stranded.map(|is| format!(" · {} is stranded", is.holder().name));
    let has_fallen = |&is: &u64| before.food_days().is_some_and(|was| is + 1 < was);
    let food = after.food_days().filter(has_fallen);
    let food = food.map(|days| format!(" · food for {}", counted(days as usize, "day")));
    stranded.into_iter().chain(food).collect()
}
