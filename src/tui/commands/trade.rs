//! Buying and selling. A one-line form shows whose purse is used and the total, and both can be
//! changed.

use std::rc::Rc;

use super::bills::{bill_form, purchase_form};
use super::commit::submit_noted;
use super::{catalog, fields, has_gear, money, shops};
use crate::campaign::{Payers, payer_at};
use crate::catalog::Listing;
use crate::model::{
    Edit, Fee, Holder, Located, Money, Owner, Party, Pick, Purse, PurseAmount, Refusal, Size, Spot,
    Wares, describe_belongings,
};
use crate::text::capitalised;
use crate::tui::state::Context::{Browse, Search};
use crate::tui::state::{App, Command, Pane, Tone};
use crate::tui::widgets::{Field, Fields, Form, with_none};

pub static BUY: Command = Command {
    name: "buy",
    keys: "b Ctrl-b",
    hint: "buy",
    help: "Buy it",
    words: "purchase shop",
    contexts: &[Browse, Search],
    applies: |app| {
        if app.panes.focus() == Pane::Catalog { catalog::has_listing(app) } else { Ok(()) }
    },
    run: buy,
    ..Command::USUAL
};

/// The purse that pays by default for something that the selected holder gets.
pub fn usual_payer(app: &App, price: Money) -> Purse {
    payer_at(app.panes.holder(), price, app.party(), &app.worth())
}

fn buy(app: &mut App) {
    if app.holder().is_some_and(Holder::is_shop) {
        return shops::buy(app);
    }
    if app.panes.focus() != Pane::Catalog {
        catalog::search(app);
        let key = app.settings().keymap.hint(Search, &BUY).unwrap_or_default();
        return app.say(Tone::Plain, format!("Type what to buy, then press {key}"));
    }
    let (goods, spot) = match catalog::selected_goods(app) {
        Ok(order) => order,
        Err(refusal) => return app.say(Tone::Bad, refusal),
    };
    let Some(listing) = app.browser.listing() else { return };
    let is_listed = listing.price(Size::Medium, app.party().game).is_some();
    let price = Some(goods.price).filter(|&price| is_listed || price > Money::ZERO);
    let title = format!("Buy {}", goods.label);
    let payer = usual_payer(app, goods.price);
    if let Listing::Service(..) = listing {
        let title = format!("Pay for {}", goods.label);
        let make_edits = move |payers: &Payers, total, _: &Party| {
            Ok(vec![Edit::Pay(payers.dues(total)), Edit::Note(goods.label.clone())])
        };
        return app.open(bill_form(title, app, Payers::One(payer), price, Rc::new(make_edits)));
    }
    let (title, price) = match Fee::of(&Edit::Add(goods.clone(), spot), app.party()) {
        Some(fee) => (capitalised(fee.work), Some(fee.price)),
        None => (title, price),
    };
    let count = app.browser.count();
    let size = app.browser.size();
    let make_edits = move |payers: &Payers, total: Money, party: &Party| {
        let Payers::Each(buyers) = payers else {
            return Ok(vec![Edit::Buy {
                goods: goods.clone(),
                to: spot,
                dues: payers.dues(total),
            }]);
        };
        // Each buyer gets their own goods, in their size and at that size's Price. Each animal gets
        // its own name.
        let mut grown = party.clone();
        let purchase = |&buyer: &Owner| {
            let member = party
                .member(buyer)
                .ok_or_else(|| Refusal::new("only members buy for themselves"))?;
            let goods =
                listing.goods(count, size.unwrap_or(member.gear_size(party.game)), &grown)?;
            goods.holders.iter().for_each(|holder| _ = grown.add_holder(holder.clone()));
            let due =
                PurseAmount::new(buyer, if Some(total) == price { goods.price } else { total });
            Ok(Edit::Buy { goods, to: Some(Spot::on(member.id)), dues: vec![due] })
        };
        buyers.iter().map(purchase).collect()
    };
    app.open(purchase_form(title, app, Payers::One(payer), price, Rc::new(make_edits)));
}

pub static SELL: Command = Command {
    name: "sell",
    keys: "s",
    hint: "sell",
    help: "Sell it, for a total or a percentage of the Price",
    words: "shop",
    applies: has_gear,
    run: |app| match sale_form(app) {
        Some(form) => app.open(form),
        None => {
            let key = app.key(&money::MONEY);
            app.say(
                Tone::Warning,
                format!("Money is not sold. Press {key} to pay, split or change it"),
            );
        }
    },
    ..Command::USUAL
};

fn wares<'a>(picks: &[Pick], party: &'a Party) -> Wares<'a> {
    Wares::new(picks.iter().filter_map(|pick| Some((party.find(pick.stack)?, pick.qty))), party)
}

/// The money goes to each thing's owner, unless the user chooses one purse.
fn sale_form(app: &App) -> Option<Form<App>> {
    let party = app.party();
    let game = app.party().game;
    let mut chosen = app.chosen();
    chosen.retain(|located| located.stack.item.coin.is_none());
    let pick = |located: &Located<'_>| Pick::all(located.stack);
    let picks = Pick::outermost(&chosen.iter().map(pick).collect::<Vec<_>>(), party);
    let first = party.find(picks.first()?.stack)?.stack;
    let wares = wares(&picks, party);

    let named = |pick: &Pick| {
        let located = party.find(pick.stack)?;
        let label = if picks.len() == 1 { located.stack.title() } else { located.stack.label() };
        let contents = if located.stack.contents.is_empty() { "" } else { " with its contents" };
        Some((party.owner_of(located.tag()), label + contents))
    };
    let title = format!("Sell {}", describe_belongings(picks.iter().filter_map(named), party));
    let mut fields = Fields::default();
    let owners = wares.owners();
    let only = owners.first().copied().filter(|_| owners.len() == 1);
    let purses = with_none("each owner's", fields::purses(app)).skip(only.is_some().into());
    let digit = fields::owner_digits(app);
    let purse = fields.add(Field::numbered(
        "Purse",
        purses,
        |&owner| owner == only,
        |&owner| digit(owner?),
    ));
    let usual = Some(wares.total(None).show(game));
    let rate = fields
        .add(Field::parsed("Total", usual, move |text| fields::parse_rate(text, game)).required());
    fields.start_at(&rate);
    let is_divisible = picks.len() == 1 && first.qty > 1;
    let qty = is_divisible.then(|| fields.add(fields::how_many(Some(first.qty))));
    let note = fields.add(fields::note(""));

    let reprice = {
        let qty = qty.clone();
        let rate = rate.clone();
        let first = first.clone();
        move |fields: &mut Fields| {
            if let Some(qty) = qty.as_ref().map(|qty| fields.get(qty).ok().flatten()) {
                let worth = first.sale_value_of(qty.unwrap_or(first.qty), game);
                fields.suggest(&rate, &worth.rounded_down().show(game));
            }
        }
    };
    let form = Form::new(title + ": a total, or like 60%", fields, move |fields, app: &mut App| {
        let qty = fields.get_or(&qty, None)?;
        let picks = picks.iter().map(|&pick| Pick { qty: qty.unwrap_or(pick.qty), ..pick });
        let edit = Edit::Sell {
            picks: picks.collect(),
            price: fields.get(&rate)?,
            paid_to: fields.get(&purse)?,
        };
        submit_noted(app, edit, fields.get(&note)?)?;
        Ok(())
    });
    Some(form.inline().deriving(reprice))
}
