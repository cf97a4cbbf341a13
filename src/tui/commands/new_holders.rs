//! Adding a member, a mount, a vehicle, a place or a shop.

use std::rc::Rc;

use super::{holder_forms, items};
use crate::catalog::{Animal, VehicleType};
use crate::model::{Creature, Game, Holder, HolderKind, Place, Role, Shop, Spot, Vehicle};
use crate::text::name::unbracketed;
use crate::tui::state::{App, Command, Layer, OnPick};
use crate::tui::widgets::{Candidate, Menu, Picker};

pub static ADD: Command = Command {
    name: "add",
    keys: "a",
    hint: "add",
    help: "Add a member, mount, vehicle, place, shop or item of your own",
    words: "create new homebrew custom",
    run: add,
    ..Command::USUAL
};

fn add(app: &mut App) {
    let item = items::create("", 1, app.panes.holder().map(Spot::on), app.party().game);
    let [mount, vehicle, place] = match app.party().game {
        Game::Pathfinder => [
            "Mount: a horse, or any animal or companion",
            "Vehicle",
            "Place: a hoard, a vault, a room at the inn",
        ],
        Game::Starfinder => [
            "Companion: a drone, or any animal",
            "Vehicle or ship",
            "Place: a wreck, a cache, a locker on the station",
        ],
    };
    let menu = Menu::new("Add", Vec::new())
        .choice('m', "Member", ADD_MEMBER.run)
        .choice('h', mount, ADD_MOUNT.run)
        .choice('v', vehicle, ADD_VEHICLE.run)
        .choice('p', place, ADD_PLACE.run)
        .choice('s', "Shop", ADD_SHOP.run)
        .choice('i', "Item of your own", |app| app.open(item));
    app.open(menu);
}

/// Opens the form for a new holder, with a name like this one that nobody has yet.
fn ask(app: &mut App, like: &Holder) {
    let name =
        if like.name.is_empty() { String::new() } else { app.party().unused_name(&like.name) };
    app.open(holder_forms::add(&like.named(&name), app));
}

pub static ADD_MEMBER: Command = Command {
    name: "add_member",
    hint: "add member",
    help: "Add a member",
    words: "new create character player hero pc",
    run: |app| ask(app, &Holder::new("", HolderKind::Creature(Creature::new(Role::Member)))),
    ..Command::USUAL
};

pub static ADD_PLACE: Command = Command {
    name: "add_place",
    hint: "add place",
    help: "Add a place, such as a hoard or a room",
    words: "new vault stash dungeon location",
    run: |app| ask(app, &Holder::place("Hoard")),
    ..Command::USUAL
};

pub static ADD_SHOP: Command = Command {
    name: "add_shop",
    hint: "add shop",
    help: "Add a shop, to buy from and sell to by dragging",
    words: "new merchant vendor market",
    run: |app| {
        let level = app.party().level().map(|level| level.number().into());
        let shop = Some(Shop { level, ..Shop::default() });
        ask(app, &Holder::new("Shop", HolderKind::Place(Place { shop, ..Place::default() })));
    },
    ..Command::USUAL
};

pub static ADD_MOUNT: Command = Command {
    name: "add_mount",
    hint: "add mount",
    help: "Add a mount or a companion, from the catalog's",
    words: "new horse pony mule donkey dog companion pet familiar drone",
    run: |app| {
        let offered = |animal: &'static Animal| {
            let is_common = animal.price.is_some() || animal.id == "drone";
            (is_common, candidate(&animal.name, animal.statistics(), animal.holder()))
        };
        let animals = app.browser.catalog().animals().iter().map(offered).collect();
        let other = HolderKind::Creature(Creature::new(Role::Mount));
        let title = format!("Add a {}", app.party().game.word_for_mount());
        offer(app, &title, animals, "Another animal…", other);
    },
    ..Command::USUAL
};

pub static ADD_VEHICLE: Command = Command {
    name: "add_vehicle",
    hint: "add vehicle",
    help: "Add a vehicle, from the catalog's",
    words: "new cart wagon boat ship starship",
    run: |app| {
        let offered = |vehicle: &'static VehicleType| {
            let is_common = !vehicle.pulled_by.is_empty() || vehicle.is_ship;
            (is_common, candidate(&vehicle.name, vehicle.statistics(), vehicle.holder()))
        };
        let mut vehicles: Vec<_> = app.browser.catalog().vehicles().iter().collect();
        vehicles.sort_by_key(|vehicle| (vehicle.price.is_none(), vehicle.price));
        let vehicles = vehicles.into_iter().map(offered).collect();
        let other = HolderKind::Vehicle(Vehicle::default());
        offer(app, "Add a vehicle", vehicles, "Another vehicle…", other);
    },
    ..Command::USUAL
};

fn candidate(label: &str, detail: String, listed: Holder) -> Candidate<OnPick> {
    let listed = listed.named(unbracketed(label).trim_start_matches("Riding "));
    let value = Rc::new(move |app: &mut App| ask(app, &listed)) as OnPick;
    Candidate { label: label.into(), detail, value }
}

/// Lists the catalog's holders, with those that are marked as common first, and then one that the
/// user describes.
fn offer(
    app: &mut App,
    title: &str,
    mut listed: Vec<(bool, Candidate<OnPick>)>,
    other_label: &str,
    other: HolderKind,
) {
    listed.sort_by_key(|&(is_common, _)| !is_common);
    let common = listed.iter().filter(|&&(is_common, _)| is_common).count();
    let value = Rc::new(move |app: &mut App| ask(app, &Holder::new("", other.clone()))) as OnPick;
    let other = Candidate { label: other_label.into(), detail: String::new(), value };
    let candidates = listed.into_iter().map(|(_, candidate)| candidate).chain([other]).collect();
    let picker = Picker::narrowing(title, candidates).favouring(common).always_offering_last();
    app.open(Layer::Picker(picker));
}
