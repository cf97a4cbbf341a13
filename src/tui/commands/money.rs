//! The menu of what is done with money alone. Each line shows whose purse it is, and how much.

use std::rc::Rc;

use super::bills::bill;
use super::commit::{attempt, submit_noted};
use super::{debts, fields, has_holder};
use crate::campaign::{Payers, present_members, purse_at};
use crate::model::{Coin, Coinage, Edit, Game, Money, Owner, Purse};
use crate::text::number::counted;
use crate::text::{joined_with_and, opening};
use crate::tui::state::{App, Command};
use crate::tui::widgets::{Field, Fields, Form, Menu};

pub static MONEY: Command = Command {
    name: "money",
    keys: "$",
    hint: "money",
    help: "Pay, receive, give, borrow, split or change money",
    applies: has_holder,
    run: money,
    ..Command::USUAL
};

/// The selected holder's.
pub fn at_hand(app: &App) -> Purse {
    purse_at(app.panes.holder(), app.party())
}

fn money(app: &mut App) {
    let (party, Some(id)) = (app.party(), app.panes.holder()) else { return };
    let opens = |form: Form<App>| |app: &mut App| app.open(form);
    let pay = |title: &str, payers| {
        let deal =
            Rc::new(|payers: &Payers, amount, _: &_| Ok(vec![Edit::Pay(payers.dues(amount))]));
        opens(bill(title.into(), app, payers, None, deal))
    };
    let all = present_members(party);
    let mut menu = Menu::new("Money", vec![standing(app)]);
    menu = menu.or('p', "Pay", pay("Pay", Payers::One(at_hand(app))));
    if all.len() > 1 {
        let (evenly, each) = ("Pay one bill evenly between all", "Pay the same sum each");
        menu = menu.or('a', evenly, pay(evenly, Payers::Evenly(all.clone())));
        menu = menu.or('e', each, pay(each, Payers::Each(all.clone())));
    }
    let title = format!("Split among {}", counted(all.len(), "member"));
    menu = menu
        .or('r', "Receive", opens(line("Receive", app, false, Edit::Receive)))
        .or('g', "Give to a member or the fund", opens(gift(app)))
        .or('b', "Borrow", opens(debts::loan(app)))
        .or('s', &title, opens(line(&title, app, true, Edit::Split)));
    if party.game == Game::Pathfinder {
        let change = |top| move |app: &mut App| attempt(app, Edit::ChangeUp(id, top));
        menu = menu.or('c', "Change coins up to gold", change(Coin::Gp));
        menu = menu.or('C', "Change coins up to platinum", change(Coin::Pp));
    }
    app.open(menu);
}

/// What is in the purse at hand, and in the fund and the loot if they have any.
fn standing(app: &App) -> String {
    let (party, worth, own) = (app.party(), app.worth(), at_hand(app).owner);
    let has_any = |&owner: &Owner| owner != own && worth.money(owner) > Money::ZERO;
    let owners = [own].into_iter().chain([Owner::Party, Owner::Loot].into_iter().filter(has_any));
    let has = |owner| {
        format!("{} has {}", party.account(owner).as_purse(), worth.money(owner).show(party.game))
    };
    opening(joined_with_and(owners.map(has)) + ".")
}

/// With `is_everything` the total starts as all that is in the purse, whichever is chosen.
fn line(title: &str, app: &App, is_everything: bool, edit: fn(Coinage) -> Edit) -> Form<App> {
    let (Purse { owner: usual, near }, worth) = (at_hand(app), app.worth());
    let (game, mut fields) = (app.party().game, Fields::default());
    let owner = fields.add(Field::choice("Purse", fields::purses(app), |&own| own == usual));
    let total =
        fields::add_amount(&mut fields, "Total", is_everything.then(|| worth.money(usual)), game);
    let note = fields.add(fields::note(""));
    let follow = {
        let (owner, total) = (owner.clone(), total.clone());
        move |fields: &mut Fields| {
            if let (true, Ok(owner)) = (is_everything, fields.get(&owner)) {
                fields.suggest(&total, &worth.money(owner).show(game));
            }
        }
    };
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        let coinage = Coinage::new(Purse { owner: fields.get(&owner)?, near }, fields.get(&total)?);
        submit_noted(app, edit(coinage), fields.get(&note)?)?;
        Ok(())
    });
    form.inline().deriving(follow)
}

fn gift(app: &App) -> Form<App> {
    let (Purse { owner: usual, near }, mut fields) = (at_hand(app), Fields::default());
    let from = fields.add(Field::choice("From", fields::purses(app), |&own| own == usual));
    let total = fields::add_amount(&mut fields, "Total", None, app.party().game);
    let is_usual = |&own: &Owner| own == Owner::Party && usual != own;
    let to = fields.add(Field::choice("To", fields::purses(app), is_usual));
    let note = fields.add(fields::note(""));
    let form = Form::new("Give", fields, move |fields, app: &mut App| {
        let coinage = Coinage::new(Purse { owner: fields.get(&from)?, near }, fields.get(&total)?);
        submit_noted(app, Edit::Hand(coinage, fields.get(&to)?), fields.get(&note)?)?;
        Ok(())
    });
    form.inline()
}
