//! What the menu offers for a thing, a holder, a listing and the party, the likeliest first.

use super::uses::Question;
use super::{
    actions, catalog, catalog_filter, chat, claims, commit, condition, days, drag, explain, files,
    find, gear, help, holders, money, navigate, new_holders, overview, party, plans, screens,
    secrets, sets, share, trade, uses, wants,
};
use crate::catalog::Listing;
use crate::model::{Category, Edit, Holder, LoadStatus, Located, RangedWeapon, UseCount};
use crate::tui::state::{App, Command, Pane, Screen};

pub struct Offer {
    pub command: &'static Command,
    pub label: String,
    /// Its cost in actions.
    pub cost: Option<String>,
}

impl Offer {
    pub fn new(command: &'static Command, label: &str) -> Self {
        Self { command, label: label.into(), cost: None }
    }
}

/// A list of offers that takes only those that can be done now.
struct Offers<'a> {
    app: &'a App,
    list: Vec<Offer>,
}

impl<'a> Offers<'a> {
    fn new(app: &'a App) -> Self {
        Self { app, list: Vec::new() }
    }

    fn add(&mut self, command: &'static Command, label: &str) {
        self.add_if(true, command, label);
    }

    fn add_if(&mut self, is_wanted: bool, command: &'static Command, label: &str) {
        if is_wanted && (command.applies)(self.app).is_ok() {
            self.list.push(Offer::new(command, label));
        }
    }

    /// Adds a command with its cost, if the edit that it makes is possible.
    fn add_tried(&mut self, command: &'static Command, label: &str, edit: &Edit) {
        if let Ok(outcome) = self.app.campaign.preview(edit) {
            self.list.push(Offer { cost: outcome.cost.total(), ..Offer::new(command, label) });
        }
    }
}

pub fn for_cursor(app: &App) -> Vec<Offer> {
    let mut offers = Offers::new(app);
    match (app.panes.focus(), app.holder(), app.chosen().first()) {
        (Pane::Catalog, ..) => for_listing(&mut offers),
        (Pane::Gear, _, Some(first)) => for_gear(&mut offers, first),
        (_, Some(holder), _) => for_holder(&mut offers, holder),
        (_, None, _) => {
            offers.add(&new_holders::ADD_MEMBER, "Add a member");
            offers.add(&files::OPEN, "Import a character sheet, or open a party");
        }
    }
    offers.list
}

/// The first is always harmless, since Enter may be pressed twice by accident.
fn for_gear(offers: &mut Offers<'_>, first: &Located<'_>) {
    let app = offers.app;
    let stack = first.stack;
    let is_money = stack.item.coin.is_some();
    let is_folded = app.panes.is_folded(stack);
    let is_identified = secrets::are_all_identified(app);
    let is_fixed = first.is_implanted();
    offers.add_if(is_fixed, &explain::EXPLAIN, "Explain its Bulk and Price");
    let moving = if first.is_stock() {
        "Buy it: take it to the buyer"
    } else {
        "Move it, or give it to someone"
    };
    offers.add_if(!is_fixed, &drag::GRAB, moving);
    offers.add(
        &gear::FOLD,
        match (is_folded, stack.item.is_container()) {
            (true, true) => "Unfold its contents",
            (true, false) => "Unfold what is on it",
            (false, true) => "Fold its contents away",
            (false, false) => "Fold away what is on it",
        },
    );
    offers.add_if(
        !stack.wanted_by.is_empty(),
        &wants::GRANT,
        "Grant it to the player who wants it",
    );
    offers.add_if(first.is_unclaimed(), &claims::CLAIM, "Claim it");
    offers.add_if(!is_identified, &secrets::IDENTIFY, "Identify it: reveal what it is");
    let revealing = if first.holder.is_hidden() {
        "Reveal this whole place to the players"
    } else {
        "Reveal it to the players"
    };
    offers.add_if(secrets::has_secret(app), &secrets::REVEAL, revealing);
    offers.add_if(is_money, &money::MONEY, "Pay, give or split money");
    if !is_money && !first.is_attached() {
        for_handling(offers, first);
    }
    offers.add_if(
        first.is_attached() && condition::can_block(first),
        &condition::BLOCK,
        "Block with it",
    );
    let is_thrown = stack.item.traits.contains("thrown");
    let dropping = if is_thrown { "Throw it, or drop it" } else { "Drop it on the ground" };
    if !first.holder.is_place() {
        offers.add_tried(&gear::DROP, dropping, &Edit::DropToGround(app.picks()));
    }
    offers.add_if(
        !is_money && !is_fixed && first.check_obtained().is_ok(),
        &trade::SELL,
        "Sell it",
    );
    offers.add(&gear::COUNT, "Change how many there are");
    offers.add_if(!is_fixed, &explain::EXPLAIN, "Explain its Bulk and Price");
    offers.add(&party::EDIT, "Edit its name, note and more");
    offers.add_if(!first.is_unclaimed() && !first.is_stock(), &claims::CLAIM, "Change whose it is");
    offers.add(&gear::MARK, "Mark it, to act on several at once");
    offers.add(&gear::PIN, if stack.pinned { "Unpin it" } else { "Pin it, so no plan moves it" });
    let keeping =
        if stack.keep { "Let a share-out sell it" } else { "Keep it, so no share-out sells it" };
    offers.add_if(stack.keep || (!is_money && first.is_unclaimed()), &share::KEEP, keeping);
    let hiding = if first.holder.is_hidden() {
        "Hide it even once the place is found"
    } else {
        "Hide it from the players"
    };
    offers.add(&secrets::HIDE, hiding);
    offers.add_if(
        first.holder.is_place() || !is_identified,
        &secrets::DISGUISE,
        "Make it look like another item",
    );
    let disguising = "Hide what it is: disguise it as unidentified";
    offers.add_if(is_identified && !is_money, &secrets::IDENTIFY, disguising);
    offers.add(&party::DELETE, "Delete it");
}

/// Using, holding, wearing and investing.
fn for_handling(offers: &mut Offers<'_>, first: &Located<'_>) {
    let app = offers.app;
    let item = &first.stack.item;
    let ids = gear::chosen_ids(app);
    let using = match item.food {
        _ if RangedWeapon::of(first).is_some() => "Fire it",
        _ if item.has_trait("potion") || item.has_trait("elixir") => "Drink it",
        true => "Eat some",
        false => "Use it",
    };
    let question = Question::for_using(first).filter(|_| ids.len() == 1);
    match question {
        Some(Question::Damage) => offers.add(&uses::USE, "Block with it"),
        Some(Question::Overcharge) => offers.add(&uses::USE, "Overcharge it"),
        _ => offers.add_tried(&uses::USE, using, &Edit::Use(ids.clone(), None)),
    }
    let blocks_too = question.is_none() && condition::can_block(first) && !first.stack.is_broken();
    offers.add_if(blocks_too, &condition::BLOCK, "Block with it");
    let is_gun = RangedWeapon::of(first).is_some() || UseCount::of(first.stack).is_none();
    let reloading = if is_gun { "Reload it" } else { "Fill it up" };
    match first.stack.is_damaged() && ids.len() == 1 {
        true => offers.add(&uses::RELOAD, "Repair it"),
        false => offers.add_tried(&uses::RELOAD, reloading, &Edit::Reload(ids)),
    }

    let holding = if first.is_in_hand() { "Change the grip" } else { "Ready it in hand" };
    let wearing = match first.is_worn() {
        _ if first.is_in_hand() => "Put it away",
        true => "Take it off",
        false if item.is_augmentation() => "Implant it",
        false => "Wear it",
    };
    let mut ways =
        [(&gear::READY, holding, gear::readying(app)), (&gear::WEAR, wearing, gear::wearing(app))];
    if first.is_in_hand() || item.category == Category::Armor || item.is_container() {
        ways.reverse();
    }
    for (command, label, edit) in &ways {
        offers.add_tried(command, label, edit);
    }
    let investing = if first.stack.invested { "End its investment" } else { "Invest it" };
    offers.add_if(gear::can_be_invested(first), &gear::INVEST, investing);
}

fn for_holder(offers: &mut Offers<'_>, holder: &Holder) {
    let app = offers.app;
    let has_gear = !holder.stacks.is_empty();
    let is_slowed =
        app.loads().get(holder.id).is_some_and(|stats| stats.status != LoadStatus::Fine);
    let to_gear = match app.panes.screen() {
        Screen::Loadout => &navigate::RIGHT,
        Screen::Overview => &overview::DOWN,
    };
    offers.add_if(has_gear, to_gear, "Go to the gear");
    offers.add(&catalog::SEARCH, "Add gear from the catalog");
    offers.add_if(holder.is_hidden(), &secrets::REVEAL, "Reveal it to the players");
    offers.add_if(holder.is_shop() && !holder.is_hidden(), &trade::BUY, "Buy something here");
    offers.add_if(
        is_slowed || (has_gear && holder.is_open_place()),
        &plans::BALANCE,
        plans::label(app),
    );
    offers.add_if(has_gear, &explain::EXPLAIN, "Explain the load");
    offers.add(&money::MONEY, "Pay, receive or give money");
    offers.add(
        &party::EDIT,
        if holder.creature().is_some() {
            "Edit the name, Strength and more"
        } else {
            "Edit the name and more"
        },
    );
    offers.add(&drag::GRAB, "Ride, pull a vehicle, be carried, or get down");
    offers.add(&sets::SWITCH_HANDS, "Switch to another pair of hands");
    offers.add(&sets::SETS, "Choose a set of things to hold");
    offers
        .add(&holders::AWAY, if holder.away { "Bring back to the party" } else { "Leave behind" });
    offers.add(&secrets::HIDE, "Hide it from the players");
    offers.add_if(
        app.sheet_lists.of(holder.id).is_some(),
        &screens::CHANGES,
        "Show what to change on the sheet",
    );
    offers.add(&chat::COPY, "Copy the gear for chat");
    offers.add_if(holder.is_mount_or_vehicle(), &holders::SELL, &format!("Sell {}", holder.name));
    offers.add(&party::DELETE, &format!("Delete {}", holder.name));
}

fn for_listing(offers: &mut Offers<'_>) {
    let listing = offers.app.browser.listing();
    let adding = match (&listing, offers.app.holder()) {
        (None, _) => "Choose this row".into(),
        (Some(Listing::Service(..)), _) => "Pay for it".into(),
        (Some(listing), Some(holder)) if !listing.is_holder() => {
            format!("Add it to {}, free", holder.name)
        }
        (Some(_), _) => "Add it, free".into(),
    };
    offers.add(&catalog::ADD_LISTING, &adding);
    offers.add_if(!matches!(listing, Some(Listing::Service(..))), &trade::BUY, "Buy it");
    offers.add(&drag::GRAB, "Give it to someone else");
    offers.add(&explain::EXPLAIN, "Read about it");
    offers.add(&catalog_filter::LINK, "Copy a link to it");
    offers.add(&party::EDIT, "Edit it");
    offers.add(&party::DELETE, "Delete it from the party's catalog");
    offers.add(&catalog::SEARCH, "Search the catalog");
    offers.add(&catalog_filter::FILTER, "Filter the catalog");
    offers.add(&catalog_filter::SORT, "Order it by Price or level");
    offers.add(&catalog::RESIZE, "Change the size of the gear offered");
}

pub fn for_party(app: &App) -> Vec<Offer> {
    let mut offers = Offers::new(app);
    offers.add(&commit::UNDO, "Undo the last change");
    offers.add_if(app.is_sample(), &files::NEW, "Start a new party of your own");
    offers.add(&catalog::SEARCH, "Add gear from the catalog");
    offers.add(&new_holders::ADD_MEMBER, "Add a member");
    offers.add(&new_holders::ADD_MOUNT, &format!("Add a {}", app.party().game.word_for_mount()));
    offers.add(&gear::GIVE_BACK, "Return things to their owners");
    offers.add(&plans::BALANCE, plans::label(app));
    offers.add_if(app.holder().is_some(), &find::FIND, "Find a thing in the party");
    offers.add(&money::MONEY, "Pay, receive or give money");
    offers.add(&share::SHARE, "Share out the loot");
    offers.add(&days::DAYS, "Travel or rest");
    offers.add(&files::SAVE, "Save");
    offers.add(&actions::PALETTE, "List every command");
    offers.add(&help::HELP, "Help");
    offers.add(&files::QUIT, "Quit");
    offers.list
}
