//! Parties and campaigns of any size, the same for the same seed.
#![allow(dead_code)]

use fastrand::Rng;
use jiff::SignedDuration;
use packmule::catalog::Catalog;

use packmule::model::{
    Bulk, Category, Edit, Game, Goods, Item, Loads, Money, Owner, Pick, PurseAmount, SalePrice,
    ShareOut, Spot, Stack, StackChange, post, reconcile,
};
use packmule::store::{sample, to_ron};

/// The ids of the catalog's items that `is_wanted` accepts and that can lie loose in a pack.
fn ids(is_wanted: impl Fn(&Item) -> bool) -> Vec<String> {
    let is_plain = |item: &Item| {
        item.bulk_per == 1 && item.slot().is_none() && !item.is_container() && item.coin.is_none()
    };
    let catalog = Catalog::new(Game::Pathfinder);
    catalog
        .items()
        .filter(|item| is_plain(item) && is_wanted(item))
        .map(|item| item.id.to_string())
        .collect()
}

fn stacks(rng: &mut Rng, ids: &[String], count: usize, most: u32) -> String {
    let stack =
        |_| format!("(item: \"{}\", qty: {}),\n", ids[rng.usize(..ids.len())], rng.u32(1..=most));
    (0..count).map(stack).collect()
}

/// The text of a party file. Of each eight holders, five are members with a backpack, two are
/// horses with saddlebags and one is a cart; the first member also has a spacious pouch.
///
/// A holder has up to `most_heavy` things of 1 to 3 Bulk, and the rest of the `gear` stacks are
/// light or negligible. The `hoard` stacks are treasure and arms,
/// with 40,000 coins for each 150 of them.
pub fn party(seed: u64, holders: usize, gear: usize, most_heavy: usize, hoard: usize) -> String {
    let rng = &mut Rng::with_seed(seed);
    let heavy = ids(|item| (Bulk::Whole(1)..=Bulk::Whole(3)).contains(&item.bulk));
    let light = ids(|item| item.bulk == Bulk::Light);
    let trifles = ids(|item| item.bulk == Bulk::Negligible);
    let loot = ids(|item| {
        let is_loot = item.category == Category::Treasure || item.is_weapon_armor_or_shield();
        is_loot && item.level <= 8 && item.price.is_some() && item.bulk > Bulk::Negligible
    });
    let mut creatures = String::new();
    let mut vehicles = String::new();
    for index in 0..holders {
        let share = (gear * (index + 1) / holders - gear * index / holders).saturating_sub(1);
        let heavies = rng.usize(..=share.min(most_heavy));
        let lights = (share / 3).min(12);
        let lights = lights.min(share - heavies);
        let loose =
            stacks(rng, &heavy, heavies, 1) + &stacks(rng, &trifles, share - heavies - lights, 3);
        let packed = stacks(rng, &light, lights, 3);
        let inside =
            |container| format!("items: [{loose} (item: \"{container}\", contents: [{packed}]),");
        let pouch = if index == 0 { "(item: \"spacious-pouch-type-i\")" } else { "" };
        match index % 8 {
            0..5 => {
                let strength = rng.i32(-1..5);
                let items = inside("backpack");
                creatures += &format!(
                    "(name: \"Member {index}\", strength: {strength}, {items} {pouch}]),\n"
                );
            }
            5..7 => {
                let horse = "role: Mount, size: Large, strength: 4";
                creatures +=
                    &format!("(name: \"Horse {index}\", {horse}, {}]),\n", inside("saddlebags"));
            }
            _ => {
                vehicles += &format!(
                    "(name: \"Cart {index}\", capacity: 30, speed: 20, {}]),\n",
                    inside("chest")
                )
            }
        }
    }
    let coins = [("pp", 200), ("gp", 3800), ("sp", 14_000), ("cp", 22_000)];
    let pile = |(coin, qty)| format!("(item: \"{coin}\", qty: {}),", qty * hoard / 150);
    let hoard = match hoard {
        0 => String::new(),
        _ => coins.map(pile).concat() + &stacks(rng, &loot, hoard - coins.len(), 4),
    };
    format!(
        "Party(creatures: [{creatures}], vehicles: [{vehicles}], places: [(name: \"Hoard\", items: [{hoard}])])"
    )
}

/// As `party` with a hoard of 150 stacks, and trinkets to make up this many. Each is light and has a
/// name and a Price of its own, so a horse takes every one and no two merge.
pub fn with_trinkets(seed: u64, stacks: usize) -> String {
    let rng = &mut Rng::with_seed(seed);
    let hoard = "(name: \"Hoard\", items: [";
    let trinket = |number| {
        let price = rng.u32(1..5000);
        format!(
            "(item: \"amethyst\", name: \"Trinket {number}\", bulk: \"L\", price: \"{price} cp\"),\n"
        )
    };
    let trinkets: String = (150..stacks).map(trinket).collect();
    party(seed, 8, 150, 8, 150).replace(hoard, &format!("{hoard}{trinkets}"))
}

/// The text of the sample party, after play has brought its ledger to this many entries.
///
/// A night has 40 of them, a week apart: finds, claims, sales, purchases, bills and share-outs. Now and
/// then a thing is hidden or disguised after it was found.
pub fn campaign(entries: usize) -> String {
    let rng = &mut Rng::with_seed(1);
    let catalog = Catalog::new(Game::Pathfinder);
    let ids = ids(|item| item.level <= 6 && item.price.is_some() && item.bulk <= Bulk::Light);
    let mut start = sample(Game::Pathfinder).unwrap();
    start.rules.count_coins = false;
    let mut time = start.ledger.last().unwrap().time;
    let members: Vec<_> = start.members().map(|member| member.id).collect();
    let (all, hoard): (Vec<_>, _) =
        (start.owners().take(members.len()).collect(), start.holder_named("Hoard").unwrap().id);
    let mut loads = Loads::of(&start);
    reconcile(&mut start, &loads, time);
    let mut current = start;
    while current.ledger.len() < entries {
        let party = &current;
        let member = members[rng.usize(..members.len())];
        let stack =
            Stack::new(catalog.by_id(&ids[rng.usize(..ids.len())]).unwrap().clone(), rng.u32(1..4));
        let gear = &party.holder(member).unwrap().stacks;
        let newest = gear.iter().skip(7).rfind(|stack| stack.item.coin.is_none()).map(Pick::all);
        let owner = Owner::Member(member);
        let amount = Money(rng.u128(1..900));
        let noted =
            |edit| Edit::Batch(vec![edit, Edit::Note(format!("for the ferry at {}", amount.0))]);
        let loot =
            party.holder(hoard).unwrap().stacks.iter().rfind(|stack| !stack.hidden).map(Pick::all);
        let edit = match (rng.u8(..20), loot, newest) {
            (0, Some(pick), _) if party.ledger.len().is_multiple_of(10) => Edit::ChangeStacks(
                vec![(pick.stack, StackChange { hidden: Some(true), ..StackChange::default() })],
            ),
            (1, _, Some(pick)) if party.ledger.len().is_multiple_of(2) => {
                Edit::Disguise(vec![pick.stack])
            }
            (0..5, ..) => Edit::Add(Goods::of(stack), Some(Spot::on(hoard))),
            (5..8, Some(pick), None) => Edit::Move(vec![pick], Spot::on(member)),
            (5..16, _, Some(pick)) => {
                Edit::Sell { picks: vec![pick], price: SalePrice::Percent(50), paid_to: None }
            }
            (8..16, ..) => Edit::Buy {
                goods: Goods::of(stack),
                to: Some(Spot::on(member)),
                dues: vec![PurseAmount::new(owner, amount)],
            },
            (16, ..) => noted(Edit::Pay(PurseAmount::evenly(amount, &all))),
            (17, ..) => Edit::ShareOut(ShareOut { sell: true, ..ShareOut::default() }),
            _ => noted(Edit::Pay(vec![PurseAmount::new(owner, amount)])),
        };
        let night_is_over = party.ledger.len().is_multiple_of(40);
        if let Ok(mut outcome) = party.apply(&loads, &edit) {
            time += SignedDuration::from_mins(if night_is_over { 7 * 24 * 60 } else { 5 });
            post(party, &mut outcome.party, &outcome.loads, &outcome.events, time);
            current = outcome.party;
            loads = outcome.loads;
        }
    }
    to_ron(&current)
}

/// The text of a party file with this many hidden rooms added, each with ten things.
pub fn with_rooms(party: &str, rooms: usize) -> String {
    let rng = &mut Rng::with_seed(1);
    let ids = ids(|item| item.level <= 6 && item.price.is_some());
    let room = |number| {
        format!("(name: \"Room {number}\", hidden: true, items: [{}]),\n", stacks(rng, &ids, 10, 3))
    };
    party.replacen(
        "places: [",
        &format!("places: [{}", (0..rooms).map(room).collect::<String>()),
        1,
    )
}
