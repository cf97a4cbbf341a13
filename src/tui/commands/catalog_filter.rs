//! Browsing the catalog: its filter, its order, and looking a thing up.

use strum::VariantArray;

use super::{fields, require, trade};
use crate::catalog::{Bounds, Budget, Filter, Listing, Order};
use crate::model::{Category, HardLimit, Money, Rarity};
use crate::tui::state::Context::{Browse, Search};
use crate::tui::state::{App, Command, CopiedText, Effect, Pane};
use crate::tui::widgets::{Field, Fields, Form};

pub static FILTER: Command = Command {
    name: "filter",
    keys: "F Ctrl-f",
    hint: "filter",
    help: "Filter by category, level, Price, rarity and what the purse affords",
    contexts: &[Browse, Search],
    run: filter,
    ..Command::USUAL
};

fn filter(app: &mut App) {
    let old = app.browser.filter();
    let game = app.party().game;
    let mut fields = Fields::default();
    let categories = Category::VARIANTS.iter().map(|&category| <&str>::from(category));
    let kinds = categories
        .chain(["Kit", "Animal", "Vehicle", "Service"])
        .map(|kind| (kind.into(), kind.into()));
    let level = |label, level: Option<u32>| {
        fields::number(label, level, HardLimit::Number("level")).hint("any")
    };
    let price = |label, price| fields::money(label, price, game).hint("any");
    let kind = fields.add(Field::none_or("Category", "any", kinds, old.kind.clone()));
    let highest = fields.add(level("Highest level", old.level.1));
    let dearest = fields.add(price("Highest Price", old.price.1));
    let only =
        |&rarity: &Rarity| (rarity.to_string().to_lowercase(), Bounds(Some(rarity), Some(rarity)));
    let up_to = [
        ("any".into(), Bounds(None, None)),
        only(&Rarity::Common),
        ("common or uncommon".into(), Bounds(None, Some(Rarity::Uncommon))),
    ];
    let rarities = up_to.into_iter().chain(Rarity::VARIANTS[1..].iter().map(only));
    let rarity = fields.add(Field::choice("Rarity", rarities, |&bounds| bounds == old.rarity));
    let affords = Field::flag("Affordable", old.budget.is_some());
    let affords = fields.add(affords.hint("only what the buyer's purse can pay for"));
    let lowest = fields.add(level("Lowest level", old.level.0));
    let cheapest = fields.add(price("Lowest Price", old.price.0));
    app.open(Form::new("Filter the catalog", fields, move |fields, app: &mut App| {
        app.browser.set_filter(Filter {
            kind: fields.get(&kind)?,
            level: Bounds(fields.get(&lowest)?, fields.get(&highest)?),
            price: Bounds(fields.get(&cheapest)?, fields.get(&dearest)?),
            rarity: fields.get(&rarity)?,
            budget: fields.get(&affords)?.then(Budget::default),
        });
        app.focus_on(Pane::Catalog);
        Ok(())
    }));
}

/// Updates the catalog for the selected holder's size, and for what they can afford.
pub fn update_buyer(app: &mut App) {
    let size = app.browser.size_for(app.holder());
    let money = app.browser.filter().budget.map(|_| {
        // The richer of the purses that would pay for something cheap and for something dear.
        let payers = [Money::ZERO, Money(u128::MAX)].map(|price| trade::usual_payer(app, price));
        payers.map(|purse| app.worth().money(purse.owner)).into_iter().max().unwrap_or_default()
    });
    app.browser.set_buyer(size, money);
}

pub static SORT: Command = Command {
    name: "sort",
    keys: "> Ctrl-l",
    hint: "order",
    help: "Order by Price or by level, up or down",
    words: "sort cheapest",
    contexts: &[Browse, Search],
    run: |app| {
        let mut orders = Order::VARIANTS.iter().copied().cycle();
        let order = orders.find(|&order| order == app.browser.order()).and(orders.next());
        app.browser.set_order(order.unwrap_or_default());
        app.focus_on(Pane::Catalog);
    },
    ..Command::USUAL
};

pub static LINK: Command = Command {
    name: "link",
    keys: "N Ctrl-y",
    hint: "link",
    help: "Copy a link to a search for it on Archives of Nethys",
    words: "aon url rules",
    contexts: &[Browse, Search],
    applies: |app| require(looked_up(app).is_some(), "Choose some gear or a catalog item first"),
    run: |app| {
        if let Some(link) = looked_up(app).map(|listing| listing.link(app.party().game)) {
            app.queue_effect(Effect::CopyToClipboard(CopiedText {
                text: link.clone(),
                what: link,
                more: String::new(),
            }));
        }
    },
    ..Command::USUAL
};

fn looked_up(app: &App) -> Option<Listing> {
    if app.panes.focus() == Pane::Catalog {
        return app.browser.listing();
    }
    let stack = app.hovered()?.stack;
    let spell = stack.name.as_ref().and_then(|name| app.browser.catalog().recognise(name)?.spell);
    Some(Listing::Described(stack.copy(1).into(), spell))
}
