//! Buying, selling and money: one line that shows whose purse and how much, both open to haggling.

use std::rc::Rc;

use super::money;
use crate::model::number::counted;
use crate::model::{
    Coin, Coinage, Edit, Found, Game, Holder, HolderId, Limit, Money, Party, Pick, Value,
};
use crate::tui::dialog::{Action, Menu};
use crate::tui::form::{Fault, Field, Form};

fn line(
    title: String,
    party: &Party,
    purse: HolderId,
    total: Option<Money>,
    edit: impl Fn(&Form, Coinage) -> Result<Edit, Fault> + 'static,
) -> Form {
    let game = party.game;
    let describe = |holder: &Holder| format!("{} ({})", holder.name, holder.purse().brief(game));
    let fields = vec![
        Field::choice(
            "Purse",
            party.holders().map(describe).collect(),
            party.position(purse).unwrap_or(0),
        ),
        Field::optional("Total", total.map(|total| total.show(game)), game.standard_coin().id()),
    ];
    let ids: Vec<HolderId> = party.holders().map(|holder| holder.id).collect();
    let form = Form::new(title, fields, move |form, _| {
        let purse = ids.get(form.index("Purse")).copied().unwrap_or(purse);
        Ok(Action::Attempt(edit(
            form,
            Coinage { purse, amount: form.require("Total", money(game))? },
        )?))
    });
    form.inline().starting_at("Total")
}

/// A member pays for their own; for a mount or a place, the richest member does.
pub fn buy(
    label: &str,
    price: Option<Money>,
    arrival: Edit,
    buyer: &Holder,
    party: &Party,
) -> Form {
    let richest = party.present_members().max_by_key(|member| member.purse());
    let purse = if buyer.is_member() { buyer } else { richest.unwrap_or(buyer) };
    line(format!("Buy {label}"), party, purse.id, price, move |_, coinage| {
        Ok(Edit::Batch(vec![arrival.clone(), Edit::Pay(coinage)]))
    })
}

/// The money goes to the owner of the first thing, or else to whoever has it.
pub fn sell(goods: &[Found<'_>], party: &Party) -> Option<Form> {
    let (first, game) = (goods.first()?, party.game);
    let picks =
        party.outermost(&goods.iter().map(|found| Pick::all(found.stack)).collect::<Vec<_>>());
    let is_sold = |found: &&Found<'_>| picks.iter().any(|pick| pick.stack == found.stack.id);
    let total: Value = goods
        .iter()
        .filter(is_sold)
        .map(|found| found.stack.sale_value_of(found.stack.qty, game))
        .sum();
    let what = if picks.len() == 1 { first.stack.title() } else { counted(picks.len(), "thing") };
    let has_contents = goods.iter().any(|found| !found.stack.contents.is_empty());
    let title = format!("Sell {what}{}", if has_contents { " with contents" } else { "" });
    let is_divisible = picks.len() == 1 && first.stack.qty > 1;
    let purse = first.owner().unwrap_or(first.holder.id);
    let mut form = line(title, party, purse, Some(total.rounded_down()), move |form, coinage| {
        let qty = form.number("How many", Limit::Quantity)?;
        let picks =
            picks.iter().map(|&pick| Pick { qty: qty.unwrap_or(pick.qty), ..pick }).collect();
        Ok(Edit::Sell(picks, coinage))
    });
    if is_divisible {
        let stack = first.stack.clone();
        form.fields.push(Field::text("How many", stack.qty));
        form.derive = Some(Rc::new(move |form: &mut Form| {
            let qty = form.number("How many", Limit::Quantity).ok().flatten().unwrap_or(stack.qty);
            let total = stack.sale_value_of(qty, game).rounded_down().show(game);
            form.fields
                .iter_mut()
                .filter(|field| field.label == "Total" && field.is_fresh)
                .for_each(|field| field.set(&total));
        }));
    }
    Some(form)
}

pub fn money_menu(holder: &Holder, party: &Party) -> Menu {
    let form = |title: &str, total, edit: fn(Coinage) -> Edit| {
        Action::Form(line(title.into(), party, holder.id, total, move |_, coinage| {
            Ok(edit(coinage))
        }))
    };
    let split = format!("Split among {}", counted(party.present_members().count(), "member"));
    let menu = Menu::new(
        "Money",
        vec![format!("{} has {}.", holder.name, holder.purse().show(party.game))],
    )
    .or('p', "Pay", form("Pay", None, Edit::Pay))
    .or('r', "Receive", form("Receive", None, Edit::Receive))
    .or('s', &split, form(&split, Some(holder.purse()), Edit::Split));
    let change = |top| Action::Attempt(Edit::ChangeUp(holder.id, top));
    match party.game {
        Game::Starfinder => menu,
        Game::Pathfinder => menu.or('c', "Change coins up to gold", change(Coin::Gp)).or(
            'C',
            "Change coins up to platinum",
            change(Coin::Pp),
        ),
    }
}
