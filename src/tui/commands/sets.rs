//! A creature's saved sets of things in hand, and its pairs of hands.

use super::commit::{attempt, submit};
use super::{fields, require};
use crate::model::{Edit, HandPairs, HandSet, Holder, HolderId};
use crate::text::joined_with_and;
use crate::text::number::counted;
use crate::tui::state::{App, Command};
use crate::tui::widgets::{Fields, Form, Menu};

pub static SETS: Command = Command {
    name: "sets",
    keys: "H",
    hint: "sets",
    help: "Go back to a saved set of things in hand, or name this one",
    words: "weapon swap favourite",
    applies: |app| {
        require(app.holder().is_some_and(Holder::has_hands), "Choose someone with hands")
    },
    run: sets,
    ..Command::USUAL
};

fn contents(set: &HandSet) -> String {
    let held = joined_with_and(set.grips.iter().map(|grip| &grip.title));
    if held.is_empty() { "empty hands".into() } else { held }
}

/// If no set is saved yet, goes straight to naming one.
fn sets(app: &mut App) {
    let Some((holder, creature)) =
        app.holder().and_then(|holder| Some((holder, holder.creature()?)))
    else {
        return;
    };
    let who = holder.id;
    let now = HandSet::in_hand("", holder, app.party().game);
    let naming = naming_form(who, &contents(&now));
    if creature.sets.is_empty() {
        return app.open(naming);
    }
    let mut menu = Menu::new(format!("{}'s sets", holder.name), Vec::new());
    let mut forgetting = Menu::new("Forget a set", Vec::new());
    for (set, key) in creature.sets.iter().zip('1'..='9') {
        let take_up = Edit::TakeUp(who, set.clone());
        let forget = Edit::ForgetSet(who, set.name.clone());
        let cost = match app.campaign.preview(&take_up) {
            Ok(outcome) if outcome.cost.action_count() == 0 => "free".into(),
            Ok(outcome) => counted(outcome.cost.action_count(), "action"),
            Err(_) if set.grips == now.grips => "in hand".into(),
            Err(refusal) => refusal.to_string(),
        };
        menu =
            menu.choice(key, &format!("{} · {cost}", set.name), move |app| attempt(app, take_up));
        let label = format!("{} · {}", set.name, contents(set));
        forgetting = forgetting.choice(key, &label, move |app| attempt(app, forget));
    }
    let menu = menu.choice('n', "Name what is in hand now…", |app| app.open(naming));
    app.open(menu.choice('d', "Forget a set…", |app| app.open(forgetting.with_cancel())));
}

fn naming_form(who: HolderId, held: &str) -> Form<App> {
    let mut fields = Fields::default();
    let name = fields.add(fields::name(held));
    let form = Form::new(format!("Save {held} as a set"), fields, move |fields, app: &mut App| {
        submit(app, Edit::SaveSet(who, fields.get(&name)?))?;
        Ok(())
    });
    form.inline()
}

pub static SWITCH_HANDS: Command = Command {
    name: "switch_hands",
    keys: "P",
    hint: "switch hands",
    help: "Make another pair of hands the active one (Starfinder)",
    applies: |app| {
        let pairs = app.holder().and_then(|holder| HandPairs::of(holder, app.party().game));
        require(pairs.is_some(), "Only a Starfinder creature with more than two hands has pairs")
    },
    run: |app| {
        if let Some((who, pairs)) = app
            .holder()
            .and_then(|holder| Some((holder.id, HandPairs::of(holder, app.party().game)?)))
        {
            attempt(app, Edit::SwitchHands { creature: who, pair: pairs.active % pairs.count + 1 });
        }
    },
    ..Command::USUAL
};
