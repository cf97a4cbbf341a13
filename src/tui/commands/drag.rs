//! Grabbing, steering and dropping.

use std::sync::Arc;

use super::{catalog, commit, fields, has_gear, has_holder, navigate, require, shops};
use crate::catalog::Listing;
use crate::model::{Edit, Fee, HardLimit, HolderId, Item, Located, OwnerTag};
use crate::tui::state::{App, Cargo, Command, Context, Drag, Layer, Pane, Tone};
use crate::tui::widgets::{Fields, Form};

const DRAGGING: Command = Command { contexts: &[Context::Drag], ..Command::USUAL };

pub static GRAB: Command = Command {
    name: "grab",
    keys: "Space",
    hint: "grab",
    help: "Grab gear, a catalog item or a creature",
    words: "move give pass hand transfer take pick up carry stow store pack put ride mount dismount hitch load",
    applies: can_grab,
    run: grab,
    ..Command::USUAL
};

fn can_grab(app: &App) -> Result<(), String> {
    match app.panes.focus() {
        Pane::Creatures => has_holder(app).and(require(
            app.holder().is_some_and(|holder| holder.creature().is_some()),
            "Only a creature can be picked up",
        )),
        Pane::Gear => has_holder(app).and(has_gear(app)),
        Pane::Catalog => catalog::has_listing(app).and(match app.browser.listing() {
            Some(Listing::Service(..)) => Err("That is paid for, not carried".into()),
            listing => require(
                listing.is_some_and(|listing| !listing.is_holder()),
                "An animal or a vehicle is added or bought, not dragged",
            ),
        }),
    }
}

fn grab(app: &mut App) {
    match (app.panes.focus(), app.browser.listing(), app.panes.holder()) {
        (_, _, None) => {}
        (Pane::Creatures, _, Some(holder)) => start(app, Cargo::Creature(holder), Vec::new()),
        (Pane::Catalog, Some(listing), _) => grab_listing(app, listing, app.browser.count()),
        (_, _, Some(holder)) => grab_gear(app, holder),
    }
}

fn start(app: &mut App, cargo: Cargo, items: Vec<Arc<Item>>) {
    if let Some(holder) = app.panes.holder() {
        app.open(Layer::Drag(Box::new(Drag::new(cargo, items, holder, app.party()))));
    }
}

/// Grabs this many of the listing, or else one pack.
pub fn grab_listing(app: &mut App, listing: Listing, count: Option<u128>) {
    let items: Vec<_> = listing.item().into_iter().cloned().collect();
    let pack = listing.item().map_or(1, |item| item.price_per);
    let count = count.map_or(pack, |count| count.clamp(1, HardLimit::Quantity.max().into()) as u32);
    let shop = shops::seller_of(&listing, app);
    start(app, Cargo::New { listing, count, size: app.browser.size(), shop }, items);
}

fn grab_gear(app: &mut App, holder: HolderId) {
    let chosen = app.chosen();
    let mut picks = app.picks();
    let is_loose_here =
        |located: &Located<'_>| located.holder.id == holder && located.ancestors.is_empty();
    let loose_on = chosen.iter().all(is_loose_here).then_some(holder);
    let most = picks.first().map_or(1, |pick| pick.qty);
    // Nobody means to buy a shop's whole stock.
    for stock in chosen.iter().filter(|located| located.is_stock()) {
        let picked = picks.iter_mut().filter(|pick| pick.stack == stock.stack.id);
        picked.for_each(|pick| pick.qty = pick.qty.min(stock.stack.item.price_per));
    }
    let items = chosen.iter().map(|located| located.stack.item.clone()).collect();
    let loot =
        chosen.iter().filter(|located| located.tag() == OwnerTag::Loot && !located.is_stock());
    let loot_on = loot.map(|located| located.holder.id).collect();
    start(app, Cargo::Gear { picks, most, loose_on, loot_on }, items);
}

pub static DROP: Command = Command {
    name: "grab",
    keys: "Space",
    hint: "drop",
    help: "Drop it",
    run: |app| drop_cargo(app, false),
    ..DRAGGING
};

pub static CONFIRM: Command = Command { name: "confirm", keys: "Enter", ..DROP };

pub static FORCE: Command = Command {
    name: "force",
    keys: "!",
    hint: "force",
    help: "Drop it though the rules refuse",
    applies: |app| {
        require(app.preview().is_some_and(|o| !o.worsened.is_empty()), "There is nothing to force")
    },
    run: |app| drop_cargo(app, true),
    ..DRAGGING
};

fn drop_cargo(app: &mut App, forced: bool) {
    let Some(drag) = app.layers.drag() else { return };
    let target = drag.target();
    let is_new = matches!(drag.cargo(), Cargo::New { shop: None, .. });
    // The status line already gives the reason, and the drag goes on.
    if drag.preview().is_some_and(|preview| {
        !preview.as_ref().is_ok_and(|outcome| forced || outcome.worsened.is_empty())
    }) {
        return;
    }
    let request = drag.planned(app.party(), app.loads()).map(|edit| app.request(edit));
    app.layers.pop();
    let Some(request) = request else { return };
    if is_new && app.party().holder(target).is_some() {
        app.select(target);
    }
    commit::attempt_request(app, if forced { request.forced() } else { request });
}

pub static PUT_BACK: Command = Command {
    name: "back",
    keys: "Esc",
    hint: "put back",
    help: "Put it back",
    run: |app| drop(app.layers.pop()),
    ..DRAGGING
};

pub static BY_NAME: Command = Command {
    name: "search",
    keys: "/",
    help: "Choose where it goes by name",
    is_in_palette: false,
    contexts: &[Context::Drag],
    ..navigate::JUMP_NAME
};

pub static INTO: Command = Command {
    name: "right",
    keys: "Right l",
    hint: "into",
    help: "Go into the target's containers, or onto a weapon",
    applies: |app| {
        require(
            !is_inside(app) && !app.hosts().is_empty(),
            "There is nothing there for this to go into",
        )
    },
    run: |app| {
        let first = app.hosts().first().copied();
        change_drag(app, |drag| drag.enter(first));
    },
    ..DRAGGING
};

pub static OUT: Command = Command {
    name: "left",
    keys: "Left h",
    hint: "out",
    help: "Come back out of the containers",
    applies: |app| require(is_inside(app), ""),
    run: |app| change_drag(app, |drag| drag.enter(None)),
    ..DRAGGING
};

pub static NEXT_LANDING: Command = Command {
    name: "next",
    keys: "Tab",
    hint: "how",
    help: "How it lands: unclaimed, held, dragged; riding, pulling",
    applies: has_ways,
    run: |app| change_drag(app, Drag::next_landing),
    ..DRAGGING
};

fn has_ways(app: &App) -> Result<(), String> {
    let is_creature = matches!(app.layers.drag().map(Drag::cargo), Some(Cargo::Creature(_)));
    let has_ways = app
        .shown_holder()
        .is_some_and(|target| target.creature().is_some() || (is_creature && !target.is_place()));
    let claims =
        app.layers.drag().zip(app.shown_holder()).is_some_and(|(drag, to)| drag.claims(to));
    require(claims || (has_ways && !is_inside(app)), "It lands only one way there")
}

fn is_inside(app: &App) -> bool {
    app.layers.drag().and_then(Drag::host).is_some()
}

fn change_drag(app: &mut App, change: impl FnOnce(&mut Drag)) {
    app.layers.drag_mut().map(change);
}

const COUNTING: Command = Command {
    applies: |app| require(count(app).is_some(), "There is no count to change here"),
    ..DRAGGING
};

pub static MORE: Command = Command {
    name: "more",
    keys: "+ =",
    hint: "more",
    help: "Take one more",
    run: |app| change_drag(app, |drag| drag.recount(drag.count().unwrap_or(1) + 1)),
    ..COUNTING
};

pub static FEWER: Command = Command {
    name: "fewer",
    keys: "-",
    hint: "fewer",
    help: "Take one fewer",
    run: |app| change_drag(app, |drag| drag.recount(drag.count().unwrap_or(1) - 1)),
    ..COUNTING
};

pub static COUNT: Command = Command {
    name: "count",
    keys: "#",
    hint: "how many",
    help: "Type how many",
    run: ask_count,
    ..COUNTING
};

fn count(app: &App) -> Option<u32> {
    app.layers.drag()?.count()
}

fn ask_count(app: &mut App) {
    let mut fields = Fields::default();
    let wanted = fields.add(fields::how_many(count(app)));
    let form = Form::new("Take", fields, move |fields, app: &mut App| {
        if let Some(wanted) = fields.get(&wanted)? {
            change_drag(app, |drag| drag.recount(wanted));
        }
        Ok(())
    });
    app.open(form.inline());
}

/// Works out the preview, and describes it in the status line.
pub fn update_preview(app: &mut App) {
    let in_view = app.holders_in_view().into_iter().filter(|holder| !holder.is_place());
    let in_view: Vec<_> = in_view.map(|holder| holder.id).collect();
    if let Some(drag) = app.layers.drag_mut() {
        drag.update_preview(&in_view, app.campaign.party(), app.campaign.loads());
    }

    // A warning answers the key that was just pressed, and news has not been read yet.
    let is_kept = matches!(app.status.tone(), Tone::Warning | Tone::News);
    let Some(drag) = app.layers.drag().filter(|_| !is_kept) else {
        return;
    };
    let mut cost = None;
    let (tone, text) = match drag.preview() {
        None => (Tone::Plain, format!("Holding {}. Choose where it goes", drag.label(app.party()))),
        Some(Err(refusal)) => {
            let is_purchase =
                matches!(shops::planned_deal(app), Some(Edit::Buy { .. } | Edit::BuyStock { .. }));
            let way_out = is_purchase.then(|| {
                format!(". Press {} to change the price or who pays", app.key(&shops::HAGGLE))
            });
            (Tone::Bad, refusal.to_string() + &way_out.unwrap_or_default())
        }
        Some(Ok(outcome)) => match commit::refusal_message(app, &outcome.worsened) {
            Some(refusal) => (Tone::Bad, refusal),
            None => {
                let story = outcome.story(app.party()).present_tense();
                let fee = drag
                    .planned(app.party(), app.loads())
                    .and_then(|edit| Fee::of(&edit, app.party()));
                let fee = fee.map(|fee| format!(" · costs {}", fee.price.show(app.party().game)));
                cost = fee.is_none().then(|| outcome.cost.clone());
                (Tone::Plain, story + &fee.unwrap_or_default() + &claim_hint(app, drag))
            }
        },
    };
    app.say(tone, text);
    if let Some(cost) = cost {
        commit::mention_action_cost(app, &cost);
    }
}

/// If the drop claims loot or only carries it, a hint on how to do the other.
fn claim_hint(app: &App, drag: &Drag) -> String {
    match app.shown_holder().filter(|target| drag.claims(target)) {
        Some(target) if drag.is_only_carried(target) => ". It stays loot".into(),
        Some(_) => format!(". Press {} to only carry it", app.key(&NEXT_LANDING)),
        None => String::new(),
    }
}
