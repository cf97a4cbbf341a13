//! At a shop: finding what it sells, and changing the terms of a deal. The buying and selling
//! themselves are done by dragging.

use std::rc::Rc;

use super::bills::{HOW_TO_HAGGLE, bill_form};
use super::commit::submit;
use super::{catalog, drag, fields, require};
use crate::campaign::Payers;
use crate::catalog::{Bounds, Filter, Listing};
use crate::model::{Edit, Holder, Located, Money, Party, Purse, Rarity, Shop, Size, Value, ensure};
use crate::text::name::phrase_key;
use crate::tui::state::{App, Command, Context, Layer, OnPick, Pane, Tone};
use crate::tui::widgets::{Candidate, Fields, Form, Picker};

/// The selected holder's terms, if it is a shop that the players know.
pub fn open_shop(app: &App) -> Option<Shop> {
    app.holder().filter(|holder| !holder.is_hidden()).and_then(Holder::shop)
}

/// The selected shop, if it sells this listing without having it in stock.
pub fn seller_of(listing: &Listing, app: &App) -> Option<Shop> {
    open_shop(app).filter(|&shop| sells(shop, listing, app.party()))
}

fn sells(shop: Shop, listing: &Listing, party: &Party) -> bool {
    let is_gear = listing.item().is_some_and(|item| item.coin.is_none())
        || matches!(listing, Listing::Kit(_));
    let is_priced = listing.price(Size::Medium, party.game).is_some();
    is_gear && is_priced && shop.offers(listing.level(), listing.rarity())
}

/// Starts a purchase at the selected shop: of the catalog's row if the cursor is on one, and
/// otherwise of what the user then chooses.
pub fn buy(app: &mut App) {
    let Some(shop) = app.holder() else { return };
    if let Err(refusal) = shop.check_revealed() {
        return app.say(Tone::Warning, refusal);
    }
    let name = shop.name.clone();
    match app.browser.listing().filter(|_| app.panes.focus() == Pane::Catalog) {
        None => browse(app),
        Some(listing) if seller_of(&listing, app).is_some() => {
            app.layers.end_search();
            super::run(app, &drag::GRAB);
        }
        Some(listing) => {
            app.say(
                Tone::Warning,
                format!("{name} sells {} only if it is in stock", listing.name()),
            );
        }
    }
}

/// Lists what the selected shop has in stock and then what else it sells. Choosing one grabs it.
fn browse(app: &mut App) {
    let (Some(shop), Some(holder)) = (open_shop(app), app.holder().cloned()) else { return };
    let party = app.party().clone();
    let game = party.game;
    let ordering = move |listing: Listing| {
        sells(shop, &listing, &party).then(|| {
            Rc::new(move |app: &mut App| drag::grab_listing(app, listing.clone(), None)) as OnPick
        })
    };
    let filter = Filter {
        level: Bounds(None, shop.level),
        rarity: Bounds(None, Some(Rarity::Common)),
        ..Filter::default()
    };
    let from_catalog = catalog::candidates(app, filter, Some(shop), ordering);
    let title = format!("Buy at {}", holder.name);
    let search = move |text: &str| {
        let query = phrase_key(text);
        let in_stock = |located: Located<'_>| {
            let stack = located.stack;
            let title = phrase_key(&stack.title());
            let is_for_sale =
                !located.is_hidden() && !located.is_attached() && stack.item.coin.is_none();
            let price = located.asking_price(game)?;
            let id = stack.id;
            let grab = move |app: &mut App| {
                app.panes.unmark_all();
                app.reveal(id);
                super::run(app, &drag::GRAB);
            };
            (is_for_sale && query.split(' ').all(|word| title.contains(word))).then(|| Candidate {
                label: stack.title(),
                detail: format!("{} in stock {:>12}", stack.qty, price.show_briefly(game)),
                value: Rc::new(grab) as OnPick,
            })
        };
        let stock = Located::all(&holder).into_iter().filter_map(in_stock);
        stock.chain(shop.level.map(|_| from_catalog(text)).unwrap_or_default()).collect()
    };
    app.open(Layer::Picker(Picker::searching(&title, search)));
}

pub static HAGGLE: Command = Command {
    name: "money",
    keys: "$",
    hint: "price",
    help: "At a shop, change the price or who pays",
    words: "haggle discount borrow",
    contexts: &[Context::Drag],
    applies: |app| require(planned_deal(app).is_some(), "Nothing is being bought or sold"),
    run: haggle,
    ..Command::USUAL
};

/// The edit that a drop would make, if it is a deal with a shop.
pub fn planned_deal(app: &App) -> Option<Edit> {
    let edit = app.layers.drag()?.planned(app.party(), app.loads())?;
    matches!(edit, Edit::Buy { .. } | Edit::BuyStock { .. } | Edit::SellToShop { .. })
        .then_some(edit)
}

fn haggle(app: &mut App) {
    let (Some(edit), Some(drag)) = (planned_deal(app), app.layers.drag()) else { return };
    let label = drag.label(app.party());
    let form = match &edit {
        Edit::Buy { dues, .. } | Edit::BuyStock { dues, .. } => {
            let Some(&due) = dues.first() else { return };
            let make_edits = move |payers: &Payers, total: Money, _: &Party| {
                ensure(!matches!(payers, Payers::Each(_)), || {
                    "to buy one each, drag one to each".into()
                })?;
                let mut edit = edit.clone();
                if let Edit::Buy { dues, .. } | Edit::BuyStock { dues, .. } = &mut edit {
                    *dues = payers.dues(total);
                }
                Ok(vec![edit])
            };
            let title = format!("Buy {label}{HOW_TO_HAGGLE}");
            let payer = Payers::One(Purse { near: app.panes.holder(), ..due.purse });
            bill_form(title, app, payer, Some(due.amount), Rc::new(make_edits))
        }
        Edit::SellToShop { picks, shop, total } => {
            let (picks, shop) = (picks.clone(), *shop);
            let mut fields = Fields::default();
            let total = fields::add_total(
                &mut fields,
                Some(*total),
                None,
                Value::rounded_down,
                app.party().game,
            );
            let form = Form::new(format!("Sell {label}"), fields, move |fields, app: &mut App| {
                Ok(submit(
                    app,
                    Edit::SellToShop { picks: picks.clone(), shop, total: fields.get(&total)? },
                )?)
            });
            form.inline()
        }
        _ => return,
    };
    app.layers.pop();
    app.open(form);
}
