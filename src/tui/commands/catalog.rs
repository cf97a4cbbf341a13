//! Searching the catalog, and adding things from it.

use strum::VariantArray;

use super::{commit, drag, has_holder, items, new_holders, require, trade};
use crate::catalog::{Filter, Listing, Order};
use crate::model::{Edit, Goods, HardLimit, ProblemCode, Refusal, Shop, Size, Spot};
use crate::tui::state::Context::{Browse, Search};
use crate::tui::state::{App, CatalogRow, Command, Layer, OnPick, Pane, Tone};
use crate::tui::widgets::{Candidate, Key};

const SEARCHING: Command = Command { contexts: &[Search], ..Command::USUAL };

pub static SEARCH: Command = Command {
    name: "search",
    keys: "/",
    hint: "search",
    help: "Search the catalog, or type loot as it is said: 3 knives and 2 rations",
    words: "add item gear equipment",
    run: search,
    ..Command::USUAL
};

pub fn search(app: &mut App) {
    app.focus_on(Pane::Catalog);
    app.browser.start_typing();
    if !app.layers.is_searching() {
        app.open(Layer::Search);
    }
}

/// Clears the query after something was added, ready for the next.
pub fn search_afresh(app: &mut App) {
    if app.layers.is_searching() {
        app.browser.clear();
    }
}

/// Goes back to the gear. If the query is already empty, the filter and the order are reset too.
pub fn leave(app: &mut App) {
    if !app.layers.is_searching() && app.browser.is_blank() {
        app.browser.set_filter(Filter::default());
        app.browser.set_order(Order::default());
    }
    app.browser.clear();
    app.focus_on(Pane::Gear);
}

pub static STOP_TYPING: Command = Command {
    name: "next",
    keys: "Tab",
    hint: "list",
    help: "Stop typing and keep the results, to grab from them",
    run: |app| app.layers.end_search(),
    ..SEARCHING
};

/// Handles the grab key during a search, where it cannot be part of a name. With nothing typed it
/// grabs what was just added, and after the arrow keys it grabs the chosen listing.
pub fn grab_from_search(app: &mut App, key: Key) -> bool {
    let is_grab =
        app.layers.is_searching() && app.settings().keymap.keys(&drag::GRAB).contains(&key);
    let is_blank = app.browser.is_blank() && key.character().is_none_or(char::is_whitespace);
    if !is_grab || !(is_blank || app.browser.has_chosen()) {
        return false;
    }
    app.layers.end_search();
    if !app.browser.has_chosen() {
        app.focus_on(Pane::Gear);
    }
    super::run(app, &drag::GRAB);
    true
}

pub fn has_listing(app: &App) -> Result<(), String> {
    match app.browser.row(app.browser.cursor()) {
        Some(CatalogRow::Hidden(_)) => Err("The filter hides that".into()),
        offer => {
            require(matches!(offer, Some(CatalogRow::Listed(_))), "That is not in the catalog yet")
        }
    }
    .and(has_holder(app))
}

fn destination(app: &App) -> Option<Spot> {
    app.holder().map(|holder| app.browser.destination(holder))
}

/// The selected listing as goods, and where they go. Goods that do not fit the chosen container go
/// beside it.
pub fn selected_goods(app: &App) -> Result<(Goods, Option<Spot>), Refusal> {
    let listing =
        app.browser.listing().ok_or_else(|| Refusal::new("nothing in the catalog is chosen"))?;
    let goods =
        listing.goods(app.browser.count(), app.browser.size_for(app.holder()), app.party())?;
    let spot = destination(app);
    if spot.is_none() && !listing.is_holder() {
        let add = app.key(&new_holders::ADD);
        return Err(format!(
            "there is nobody to take it yet. Press Esc, then {add}, to add a member"
        )
        .into());
    }
    let spoils = |code| matches!(code, ProblemCode::OverCapacity | ProblemCode::NestedSpace);
    let trial = app.campaign.preview(&Edit::Add(goods.clone(), spot));
    let is_too_much =
        trial.is_ok_and(|trial| trial.worsened.iter().any(|problem| spoils(problem.code)));
    Ok((goods, spot.map(|spot| if is_too_much { Spot::on(spot.holder) } else { spot })))
}

/// A search of the catalog for a picker. `choose` says what picking a listing does, or `None` to
/// leave it out. With a `shop`, the Prices are that shop's.
pub fn candidates<Choose: Fn(Listing) -> Option<OnPick>>(
    app: &App,
    filter: Filter,
    shop: Option<Shop>,
    choose: Choose,
) -> impl Fn(&str) -> Vec<Candidate<OnPick>> + use<Choose> {
    const MOST_LISTED: usize = 200;
    let catalog = app.browser.catalog().clone();
    move |text| {
        let game = catalog.game();
        let candidate = |listing: Listing| {
            let price = listing.price(Size::Medium, game);
            let price = price.map(|price| shop.map_or(price, |shop| shop.asks(price.into())));
            let price = price.map(|price| price.show_briefly(game)).unwrap_or_default();
            let detail = format!("level {:<2} {price:>12}", listing.level());
            Some(Candidate { label: listing.name(), detail, value: choose(listing)? })
        };
        let hits = catalog.search(text, &filter);
        let listings = (0..hits.count()).filter_map(|index| hits.get(index, &catalog));
        listings.filter_map(candidate).take(MOST_LISTED).collect()
    }
}

pub static TAKE: Command = Command {
    name: "confirm",
    keys: "Enter",
    hint: "add",
    help: "Add it, and stay in the search",
    run: add_selected,
    ..SEARCHING
};

pub static ADD_LISTING: Command = Command {
    name: "add_listing",
    hint: "add",
    help: "Add the catalog's row that is under the cursor",
    applies: |app| require(app.panes.focus() == Pane::Catalog, "Choose a row of the catalog first"),
    run: add_selected,
    ..Command::USUAL
};

fn add_selected(app: &mut App) {
    if app.layers.is_searching() && app.browser.query().1.is_empty() && !app.browser.has_chosen() {
        return leave(app);
    }
    match app.browser.row(app.browser.cursor()) {
        Some(CatalogRow::Listed(Listing::Service(..))) => return super::run(app, &trade::BUY),
        Some(CatalogRow::Listed(_)) => {}
        Some(CatalogRow::Hidden(_)) => {
            app.browser.set_filter(Filter::default());
            return app.say(Tone::Plain, "The filter is off");
        }
        Some(CatalogRow::New(_)) | None => return make_own_item(app),
    }
    match selected_goods(app).and_then(|(goods, spot)| commit::submit(app, Edit::Add(goods, spot)))
    {
        Ok(()) => search_afresh(app),
        Err(refusal) => app.say(Tone::Bad, refusal),
    }
}

pub static NEW_ITEM: Command = Command {
    name: "new_item",
    keys: "Ctrl-e",
    hint: "new item",
    help: "Make what is typed an item of your own",
    run: make_own_item,
    ..SEARCHING
};

fn make_own_item(app: &mut App) {
    let (count, name) = app.browser.query();
    match HardLimit::Quantity.validate(count.unwrap_or(1)) {
        Ok(qty) => app.open(items::create(name, qty, destination(app), app.party().game)),
        Err(refusal) => app.say(Tone::Bad, refusal),
    }
}

pub static RESIZE: Command = Command {
    name: "resize",
    keys: "t Ctrl-t",
    hint: "size",
    help: "Change the size that gear is offered in",
    words: "large tiny",
    contexts: &[Browse, Search],
    run: resize,
    ..Command::USUAL
};

fn resize(app: &mut App) {
    let offered = app.browser.size_for(app.holder());
    let sizes = Size::VARIANTS.iter().copied().filter(|&size| size == size.gear_size()).cycle();
    // The first press gives Medium, the likeliest other size. From Medium it gives Large.
    let size = if app.browser.size().is_none() && offered != Size::Medium {
        Size::Medium
    } else {
        sizes.skip_while(|&size| size != offered).nth(1).unwrap_or_default()
    };
    app.browser.resize(size);
    app.say(Tone::Plain, format!("Gear is offered in the size {size}"));
}
