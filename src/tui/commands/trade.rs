//! Buying, selling and money: one line that shows whose purse and how much, both open to haggling.

use super::commit::{attempt, offer};
use super::{catalog, fields, has_gear, has_holder};
use crate::model::{
    Coin, Coinage, Edit, Found, Game, Money, Party, Pick, Purse, Size, Value, proceeds,
};
use crate::text::joined_with_and;
use crate::text::number::counted;
use crate::tui::state::Context::{Browse, Search};
use crate::tui::state::{App, Command, Pane, Tone};
use crate::tui::widgets::{Field, FieldId, Fields, Form, Menu};

/// Every holder's own purse, each followed by those that it carries for others.
fn purses(party: &Party) -> impl Iterator<Item = (String, Purse)> {
    party.holders().flat_map(Purse::all_on).map(|(purse, money)| {
        let whose = party.name_of(purse.owner).to_owned() + if purse.is_own() { "" } else { "'s" };
        (format!("{whose}{} ({})", purse.whereabouts(party), money.brief(party.game)), purse)
    })
}

/// The cursor starts there.
fn add_total(fields: &mut Fields, amount: Option<Money>, game: Game) -> FieldId<Money> {
    let total = fields::money("Total", amount, game).hint(game.standard_coin().id());
    let total = fields.add(total.required());
    fields.start_at(&total);
    total
}

/// What the total starts as.
enum Asking {
    Typed(Option<Money>),
    /// All that is in the purse, whichever is chosen.
    Everything,
}

fn line(
    title: &str,
    party: &Party,
    usual: Purse,
    asking: Asking,
    edit: impl Fn(Coinage) -> Edit + 'static,
) -> Form<App> {
    let (game, mut fields) = (party.game, Fields::default());
    let purse = fields.add(Field::choice("Purse", purses(party), |&purse| purse == usual));
    let amount = if let Asking::Typed(amount) = asking { amount } else { Some(usual.money(party)) };
    let total = add_total(&mut fields, amount, game);
    let follow = {
        let (purse, total, party) = (purse.clone(), total.clone(), party.clone());
        move |fields: &mut Fields| {
            if let (Asking::Everything, Ok(purse)) = (&asking, fields.get(&purse)) {
                fields.suggest(&total, &purse.money(&party).show(game));
            }
        }
    };
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        let coinage = Coinage { purse: fields.get(&purse)?, amount: fields.get(&total)? };
        offer(app, app.document.preview(&edit(coinage))?);
        catalog::search_afresh(app);
        Ok(())
    });
    form.inline().deriving(follow)
}

pub static BUY: Command = Command {
    name: "buy",
    keys: "b Ctrl-b",
    hint: "buy",
    help: "Buy it",
    contexts: &[Browse, Search],
    applies: |app| {
        if app.panes.focus() == Pane::Catalog { catalog::has_listing(app) } else { Ok(()) }
    },
    run: buy,
    ..Command::USUAL
};

/// A member pays for their own; for a mount or a place, the richest member does.
fn buy(app: &mut App) {
    if app.panes.focus() != Pane::Catalog {
        catalog::search(app);
        let key = app.settings().keymap.hint(Search, &BUY).unwrap_or_default();
        return app.say(Tone::Plain, format!("Type what to buy, then {key}"));
    }
    let (goods, spot) = match catalog::order(app) {
        Ok(order) => order,
        Err(refusal) => return app.say(Tone::Bad, refusal),
    };
    let (party, Some(buyer)) = (app.party(), app.holder()) else { return };
    let richest = party.present_members().max_by_key(|member| Purse::own(member.id).money(party));
    let payer = richest.filter(|_| !buyer.is_member()).unwrap_or(buyer);
    let listed = app.browser.listing().and_then(|listing| listing.price(Size::Medium, party.game));
    let price = Some(goods.price).filter(|&price| listed.is_some() || price > Money::ZERO);
    let title = format!("Buy {}", goods.label);
    let edit = move |coinage| Edit::Buy(goods.clone(), spot, coinage);
    app.open(line(&title, party, Purse::own(payer.id), Asking::Typed(price), edit));
}

pub static SELL: Command = Command {
    name: "sell",
    keys: "s",
    hint: "sell",
    help: "Sell",
    applies: has_gear,
    run: |app| match sale(&app.chosen(), app.party()) {
        Some(form) => app.open(form),
        None => {
            let key = app.key(&MONEY);
            app.say(Tone::Warning, format!("Money is not sold: {key} pays, splits and changes it"));
        }
    },
    ..Command::USUAL
};

/// The money goes to each thing's owner, unless the user names one purse.
fn sale(chosen: &[Found<'_>], party: &Party) -> Option<Form<App>> {
    let wares = chosen.iter().filter(|found| found.stack.item.coin.is_none());
    let picks: Vec<Pick> = wares.clone().map(|found| Pick::all(found.stack)).collect();
    let (picks, game) = (Pick::outermost(&picks, party), party.game);
    let is_sold = |found: &&Found<'_>| picks.contains(&Pick::all(found.stack));
    let goods: Vec<_> =
        wares.filter(is_sold).map(|found| (found.clone(), found.stack.qty)).collect();
    let first = goods.first()?.0.stack.clone();
    let owners: Vec<_> =
        proceeds(&goods, Money::ZERO, party).ok()?.into_iter().map(|(id, _)| id).collect();

    let what = if goods.len() == 1 { first.title() } else { counted(goods.len(), "thing") };
    let has_contents = goods.iter().any(|(found, _)| !found.stack.contents.is_empty());
    let mut title = format!("Sell {what}{}", if has_contents { " with contents" } else { "" });
    let mut fields = Fields::default();
    let purse = fields.add(if let [owner] = owners[..] {
        let purses = purses(party).map(|(words, purse)| (words, Some(purse)));
        Field::choice("Purse", purses, |&purse| purse == Some(Purse::own(owner)))
    } else {
        title += &format!(" for {}", joined_with_and(owners.iter().map(|&id| party.name_of(id))));
        Field::none_or("Purse", "each owner's", purses(party), None)
    });
    let worth: Value = goods.iter().map(|(found, qty)| found.stack.sale_value_of(*qty, game)).sum();
    let total = add_total(&mut fields, Some(worth.rounded_down()), game);
    let is_divisible = goods.len() == 1 && first.qty > 1;
    let qty = is_divisible.then(|| fields.add(fields::how_many(Some(first.qty))));

    let reprice = {
        let (qty, total) = (qty.clone(), total.clone());
        move |fields: &mut Fields| {
            if let Some(qty) = qty.as_ref().map(|qty| fields.get(qty).ok().flatten()) {
                let worth = first.sale_value_of(qty.unwrap_or(first.qty), game);
                fields.suggest(&total, &worth.rounded_down().show(game));
            }
        }
    };
    let form = Form::new(title, fields, move |fields, app: &mut App| {
        let (total, qty) = (fields.get(&total)?, fields.get_or(&qty, None)?);
        let picks =
            picks.iter().map(|&pick| Pick { qty: qty.unwrap_or(pick.qty), ..pick }).collect();
        offer(app, app.document.preview(&Edit::Sell(picks, total, fields.get(&purse)?))?);
        Ok(())
    });
    Some(form.inline().deriving(reprice))
}

pub static MONEY: Command = Command {
    name: "money",
    keys: "$",
    hint: "money",
    help: "Pay, receive, split or change money",
    applies: has_holder,
    run: money,
    ..Command::USUAL
};

fn money(app: &mut App) {
    let (party, Some(holder)) = (app.party(), app.holder()) else { return };
    let (id, own) = (holder.id, Purse::own(holder.id));
    let mut text = vec![format!("{} has {}.", holder.name, own.money(party).show(party.game))];
    let others = Purse::all_on(holder).into_iter().filter(|&(purse, _)| purse != own);
    let others = joined_with_and(others.map(|(purse, money)| {
        format!("{}'s {}", party.name_of(purse.owner), money.show(party.game))
    }));
    text.extend((!others.is_empty()).then(|| format!("Kept here for others: {others}.")));

    let ask = |title: &str, asking, edit: fn(Coinage) -> Edit| {
        let form = line(title, party, own, asking, edit);
        |app: &mut App| app.open(form)
    };
    let split = format!("Split among {}", counted(party.present_members().count(), "member"));
    let mut menu = Menu::new("Money", text)
        .or('p', "Pay", ask("Pay", Asking::Typed(None), Edit::Pay))
        .or('r', "Receive", ask("Receive", Asking::Typed(None), Edit::Receive))
        .or('s', &split, ask(&split, Asking::Everything, Edit::Split));
    if party.game == Game::Pathfinder {
        let change = |top| move |app: &mut App| attempt(app, &Edit::ChangeUp(id, top));
        menu = menu.or('c', "Change coins up to gold", change(Coin::Gp));
        menu = menu.or('C', "Change coins up to platinum", change(Coin::Pp));
    }
    app.open(menu);
}
