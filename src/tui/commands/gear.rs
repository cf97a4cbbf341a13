//! One-key commands on the chosen gear.

use super::commit::{attempt, submit};
use super::{fields, has_gear, navigate, require};
use crate::model::{Edit, HandPairs, Holder, Located, Pick, Stack, StackId};
use crate::text::number::counted;
use crate::tui::state::{App, Command, Pane, Tone};
use crate::tui::widgets::{Fields, Form, Motion};

const ON_GEAR: Command = Command { applies: has_gear, ..Command::USUAL };

pub fn chosen_ids(app: &App) -> Vec<StackId> {
    app.chosen().iter().map(|located| located.stack.id).collect()
}

pub static MARK: Command = Command {
    name: "mark",
    keys: "v",
    hint: "mark",
    help: "Mark a row; commands then act on all the marked",
    applies: |app| require(app.hovered().is_some(), "Choose some gear first"),
    run: mark,
    ..Command::USUAL
};

fn mark(app: &mut App) {
    let Some(stack) = app.panes.stack() else { return };
    app.panes.toggle_mark(stack);
    app.steer(Pane::Gear, Motion::Down);
    let marks = app.panes.marks();
    let back = app.key(&navigate::BACK);
    app.say(Tone::Plain, format!("{marks} marked; {back} unmarks all"));
}

pub static FOLD: Command = Command {
    hint: "unfold",
    help: "Fold or unfold a container's contents, or a weapon's runes",
    ..navigate::ENTER
};

pub fn fold(app: &mut App) {
    if let Some(located) = app.hovered().filter(|located| located.stack.children().next().is_some())
    {
        let stack = located.stack.id;
        let is_folded = app.panes.is_folded(located.stack);
        app.panes.fold(stack, !is_folded);
    }
}

pub static MORE: Command = Command {
    name: "more",
    keys: "+ =",
    hint: "more",
    help: "Add one to the quantity",
    run: |app| attempt(app, recounted(&app.picks(), |qty| qty + 1)),
    ..ON_GEAR
};

pub static FEWER: Command = Command {
    name: "fewer",
    keys: "-",
    hint: "fewer",
    help: "Take one from the quantity; at 0 the stack goes",
    run: |app| attempt(app, recounted(&app.picks(), |qty| qty - 1)),
    ..ON_GEAR
};

pub static COUNT: Command = Command {
    name: "count",
    keys: "#",
    hint: "quantity",
    help: "Type the quantity",
    run: ask_count,
    ..ON_GEAR
};

fn recounted(picks: &[Pick], change: impl Fn(u32) -> u32) -> Edit {
    Edit::Batch(picks.iter().map(|pick| Edit::SetQuantity(pick.stack, change(pick.qty))).collect())
}

fn ask_count(app: &mut App) {
    let picks = app.picks();
    let Some(first) = picks.first().and_then(|pick| app.party().find(pick.stack)) else { return };
    let title = match picks.len() {
        1 => first.stack.title(),
        several => format!("Each of {}", counted(several, "marked thing")),
    };
    let shared = Some(first.stack.qty).filter(|&qty| picks.iter().all(|pick| pick.qty == qty));
    let mut fields = Fields::default();
    let wanted = fields.add(fields::how_many(shared));
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        if let Some(wanted) = fields.get(&wanted)? {
            submit(app, recounted(&picks, |_| wanted))?;
        }
        Ok(())
    });
    app.open(form.inline());
}

pub static WEAR: Command = Command {
    name: "wear",
    keys: "w",
    hint: "wear",
    help: "Wear, put away, or take off",
    run: |app| {
        let edit = |located: &Located<'_>| if located.is_worn() { Edit::TakeOff } else { Edit::Wear }(located.stack.id);
        attempt(app, Edit::Batch(app.chosen().iter().map(edit).collect()))
    },
    ..ON_GEAR
};

pub static READY: Command = Command {
    name: "ready",
    keys: "r",
    hint: "ready",
    help: "Ready in hand, change grip, or swap",
    run: |app| attempt(app, readying(app)),
    ..ON_GEAR
};

/// The edit for the ready key. If everything chosen is already in hand, it changes the grip.
fn readying(app: &App) -> Edit {
    let chosen = app.chosen();
    let game = app.party().game;
    let regrip = |located: &Located<'_>| {
        let id = located.stack.id;
        let is_idle = HandPairs::of(located.holder, game)
            .is_some_and(|pairs| pairs.inactive_pair_of(located.stack.id).is_some());
        if is_idle {
            Edit::Ready(vec![id])
        } else {
            Edit::Grip { stack: id, hands: if located.stack.carry.hands() == 1 { 2 } else { 1 } }
        }
    };
    if chosen.iter().all(Located::is_in_hand) {
        Edit::Batch(chosen.iter().map(regrip).collect())
    } else {
        Edit::Ready(chosen_ids(app))
    }
}

fn are_all(app: &App, holds: fn(&Stack) -> bool) -> bool {
    app.chosen().iter().all(|located| holds(located.stack))
}

pub static DROP: Command = Command {
    name: "drop",
    keys: "x",
    hint: "to ground",
    help: "Drop to the ground",
    run: |app| attempt(app, Edit::DropToGround(app.picks())),
    ..ON_GEAR
};

pub static PIN: Command = Command {
    name: "pin",
    keys: "p",
    hint: "pin",
    help: "Pin, so that no plan moves it",
    run: |app| attempt(app, Edit::SetPinned(chosen_ids(app), !are_all(app, |stack| stack.pinned))),
    ..ON_GEAR
};

pub static INVEST: Command = Command {
    name: "invest",
    keys: "V",
    hint: "invest",
    help: "Invest it, or end that; wearing invests by itself",
    run: |app| {
        attempt(app, Edit::SetInvested(chosen_ids(app), !are_all(app, |stack| stack.invested)))
    },
    ..ON_GEAR
};

pub static IDENTIFY: Command = Command {
    name: "identify",
    keys: "n",
    hint: "identify",
    help: "Identify it, or disguise it from the players",
    run: |app| {
        let edit = if are_all(app, |stack| stack.unidentified.is_none()) {
            Edit::Disguise
        } else {
            Edit::Identify
        };
        attempt(app, edit(chosen_ids(app)))
    },
    ..ON_GEAR
};

pub static GIVE_BACK: Command = Command {
    name: "give_back",
    keys: "X",
    hint: "give back",
    help: "Give things back to their owners",
    applies: |app| {
        require(!returnable(app).is_empty(), "Nothing here or on the ground belongs to anyone else")
    },
    run: |app| attempt(app, Edit::GiveBack(returnable(app))),
    ..Command::USUAL
};

/// The stacks to give back. These are the first that exist of: the marked stacks; those on the
/// selected mount, vehicle or place; those on the ground; those that the selected member carries
/// for others; and those that others carry for that member.
fn returnable(app: &App) -> Vec<StackId> {
    if app.panes.marks() > 0 {
        return chosen_ids(app);
    }
    let party = app.party();
    let selected = app.holder();
    let lent = |holder: &Holder| {
        party
            .borrowed_stacks(holder, &holder.stacks)
            .iter()
            .map(|stack| stack.id)
            .collect::<Vec<_>>()
    };
    let near = [selected.filter(|holder| !holder.is_member()), party.ground(), selected];
    near.into_iter().flatten().map(lent).find(|lent| !lent.is_empty()).unwrap_or_else(|| {
        let present = party.holders().filter(|holder| !holder.away && !holder.is_place());
        let lent = present.flat_map(|holder| party.borrowed_stacks(holder, &holder.stacks));
        lent.filter(|stack| stack.named_owner() == app.panes.holder())
            .map(|stack| stack.id)
            .collect()
    })
}
