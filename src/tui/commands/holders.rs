//! Leaving a holder behind, selling it, and deleting it.

use std::rc::Rc;

use super::commit::{attempt, submit, submit_noted};
use super::{fields, has_holder, plans, require};
use crate::balance::Aim;
use crate::model::{
    DebtFate, Edit, GearFate, Holder, HolderChange, HolderId, HolderStats, Located, Owner,
    PurseAmount, Value, describe_belongings,
};
use crate::text::as_sentence_start;
use crate::tui::state::{App, Command, Layer, OnPick, roster};
use crate::tui::widgets::{Candidate, Field, Fields, Form, Menu, Picker};

pub static AWAY: Command = Command {
    name: "away",
    keys: "A",
    hint: "away",
    help: "Mark the holder away (absent, left behind), or back",
    words: "absent stable leave return",
    applies: has_holder,
    run: |app| {
        if let Some(holder) = app.holder() {
            let change = HolderChange { away: Some(!holder.away), ..HolderChange::default() };
            attempt(app, Edit::ChangeHolder(holder.id, Box::new(change)));
        }
    },
    ..Command::USUAL
};

pub static SELL: Command = Command {
    name: "sell_mount",
    hint: "sell mount",
    help: "Sell an animal or a vehicle",
    words: "horse pony mule donkey animal cart wagon boat mount drone companion ship",
    applies: |app| {
        let has_any = app.party().holders().any(Holder::is_mount_or_vehicle);
        require(has_any, "The party has no animal or vehicle to sell")
    },
    run: sell,
    ..Command::USUAL
};

/// Sells the selected holder if it can be sold, and otherwise asks which one.
fn sell(app: &mut App) {
    if let Some(holder) = app.holder().filter(|holder| holder.is_mount_or_vehicle()) {
        return app.open(sale_form(holder, app));
    }
    let numbered_name = fields::numbered_names(app);
    let candidate = |holder: &Holder| {
        let sold = holder.clone();
        Candidate {
            label: numbered_name(holder),
            detail: holder.kind_name(app.party().game).into(),
            value: Rc::new(move |app: &mut App| app.open(sale_form(&sold, app))) as OnPick,
        }
    };
    let for_sale = roster(app).into_iter().filter(|holder| holder.is_mount_or_vehicle());
    app.open(Layer::Picker(Picker::narrowing("Sell which?", for_sale.map(candidate).collect())));
}

fn sale_form(holder: &Holder, app: &App) -> Form<App> {
    let id = holder.id;
    let mut fields = Fields::default();
    let owner = app.party().owner_of(holder.property.tag());
    let purse = fields.add(fields::owner("Purse", fields::purses(app), owner, app));
    let price = holder.property.price;
    let half = price.map(|price| Value::from(price).halved().rounded_down());
    let total = fields::add_total(&mut fields, half, price, Value::rounded_down, app.party().game);
    let note = fields.add(fields::note(""));
    let gear = if holder.stacks.is_empty() { "" } else { ", and leave its gear on the ground" };
    let title = format!("Sell {}{gear}", holder.name);
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        let proceeds = PurseAmount::new(fields.get(&purse)?, fields.get(&total)?);
        Ok(submit_noted(app, Edit::SellHolder { holder: id, proceeds }, fields.get(&note)?)?)
    });
    form.inline()
}

/// Asks what becomes of the holder's debts, and then of its gear, if it has either.
pub fn delete(app: &mut App) {
    let party = app.party();
    let Some(holder) = app.holder() else { return };
    let id = holder.id;
    let debts = party.debts.iter().filter(|debt| debt.concerns(Owner::Member(id)));
    let debts: Vec<String> =
        debts.map(|debt| as_sentence_start(party.describe_debt(debt)) + ".").collect();
    if debts.is_empty() {
        return ask_about_gear(app, id, None);
    }
    let then = |fate| move |app: &mut App| ask_about_gear(app, id, Some(fate));
    let repaying =
        Edit::RemoveHolder { holder: id, gear: GearFate::Dropped, debts: Some(DebtFate::Repaid) };
    let mut menu = Menu::new(format!("Delete {}: what becomes of the debts?", holder.name), debts);
    if app.campaign.preview(&repaying).is_ok() {
        menu = menu.choice('r', "Repay them first", then(DebtFate::Repaid));
    }
    let outside = format!("Keep them, with {} as an outsider", holder.name);
    let menu = menu
        .choice('t', "The fund takes them over", then(DebtFate::ToFund))
        .choice('f', "Forgive them", then(DebtFate::Forgiven))
        .choice('o', &outside, then(DebtFate::Outside));
    app.open(menu.with_cancel());
}

fn ask_about_gear(app: &mut App, id: HolderId, debts: Option<DebtFate>) {
    let party = app.party();
    let Some(holder) = app.party().holder(id) else { return };
    let title = format!("Delete {}", holder.name);
    let removal = move |gear| Edit::RemoveHolder { holder: id, gear, debts };
    if holder.stacks.is_empty() {
        return attempt(app, removal(GearFate::Dropped));
    }
    let worth = app.loads().get(id).map_or(Value::ZERO, HolderStats::value);
    let mut things = Located::all(holder);
    things.retain(|located| !located.is_attached());
    things.sort_by_cached_key(|located| std::cmp::Reverse(located.stack.value(party.game)));
    let things =
        things.iter().map(|located| (party.owner_of(located.tag()), located.stack.label()));
    let things = describe_belongings(things, party);
    let worth = worth.rounded_down().show(party.game);
    let text = format!("With {}, worth {worth} in all: {things}.", holder.name);
    let removes = move |fate| move |app: &mut App| attempt(app, removal(fate));
    let mut menu = Menu::new(&title, vec![text]);
    if holder.is_shop() {
        return app.open(menu.with_cancel().choice(
            'D',
            "Delete it with its stock",
            removes(GearFate::Destroyed),
        ));
    }
    if party.ground().is_none_or(|ground| ground.id != id) {
        menu = menu.choice('g', "Leave the gear on the ground", removes(GearFate::Dropped));
    }
    if !holder.is_place() && party.holders().any(|other| other.id != id && !other.is_place()) {
        menu = menu.choice('s', "Save what the others can carry, food first", move |app| {
            removes(GearFate::Dropped)(app);
            if let Some(ground) = app.party().ground().filter(|_| app.party().holder(id).is_none())
            {
                plans::plan(app, Aim::Salvage(ground.id));
            }
        });
    }
    if party.holders.len() > 1 {
        let heirs =
            party.holders().filter(|heir| heir.id != id).map(|heir| (heir.name.clone(), heir.id));
        let mut fields = Fields::default();
        let digit = fields::holder_digits(app);
        let heir = fields.add(Field::numbered("Gear goes to", heirs, |_| true, |&id| digit(id)));
        let form = Form::new(title, fields, move |fields, app: &mut App| {
            let edit = removal(GearFate::GivenTo(fields.get(&heir)?));
            submit(app, edit)?;
            Ok(())
        });
        menu = menu.choice('t', "Give the gear to…", |app| app.open(form.inline()));
    }
    app.open(menu.with_cancel().choice('D', "Destroy the gear too", removes(GearFate::Destroyed)));
}
