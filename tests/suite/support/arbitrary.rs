//! Random parties and edits, from items that between them touch every rule.

use fastrand::Rng;
use packmule::model::{
    Carry, Claim, Coin, Debt, DebtFate, DebtSide, Edit, Game, GearFate, Goods, Holder, HolderKind,
    Landing, Level, Loads, Located, Money, Outsider, Owner, Party, Pick, Purse, PurseAmount,
    SalePrice, ShareOut, Shop, Spot, Terrain, Trip, UseCount, Worth,
};

use super::{changing, changing_holder};

const ITEMS: [&str; 17] = [
    "longsword",
    "greatsword",
    "dagger",
    "chalk",
    "arrows",
    "gp",
    "sp",
    "pp",
    "cp",
    "full-plate",
    "leather-armor",
    "lifting-belt",
    "striking",
    "alchemists-lab",
    "steel-shield",
    "longbow",
    "rations",
];
const CONTAINERS: [&str; 5] = ["backpack", "sack", "saddlebags", "chest", "spacious-pouch-type-i"];
const SIZES: [&str; 8] =
    ["Medium", "Medium", "Small", "Tiny", "Large", "Large", "Huge", "Gargantuan"];
const TEXTS: [&str; 7] =
    ["Oath", "=1+1", "a \\\"b\\\", c; d", "大剣", "two\\nlines", "it's | *so*", "'-x"];

pub fn one_of<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn stack(rng: &mut Rng, depth: usize, creatures: usize) -> String {
    let is_container = depth < 3 && rng.u8(..4) == 0;
    let item = if is_container { one_of(rng, &CONTAINERS) } else { one_of(rng, &ITEMS) };
    let is_coin = item.len() == 2;
    let mut fields = vec![format!("item: \"{item}\"")];
    if is_container && rng.u8(..4) > 0 {
        fields.push(format!("contents: [{}]", stacks(rng, depth + 1, creatures)));
    } else {
        let most = if is_coin { 2500 } else { one_of(rng, &[1, 1, 3, 25]) };
        fields.push(format!("qty: {}", rng.u32(1..=most)));
    }
    let mut sometimes = |odds: u8, field: &dyn Fn(&mut Rng) -> String| {
        if rng.u8(..odds) == 0 {
            fields.push(field(rng));
        }
    };
    if depth == 0 {
        let ways = ["Held(1)", "Held(2)", "Carried", "Dragged"];
        sometimes(5, &|rng| format!("carry: {}", one_of(rng, &ways)));
    }
    sometimes(6, &|rng| match rng.u8(..3) {
        0 => format!("belongs: {}", one_of(rng, &["Party", "Loot"])),
        _ => format!("owner: \"C{}\"", rng.usize(..creatures)),
    });
    sometimes(12, &|rng| format!("note: \"{}\"", one_of(rng, &TEXTS)));
    if !is_coin {
        sometimes(6, &|rng| format!("size: {}", one_of(rng, &SIZES)));
        sometimes(9, &|_| "material: (\"dawnsilver\", Standard)".into());
        sometimes(12, &|_| "keep: true".into());
        sometimes(9, &|_| "attached: [(item: \"weapon-potency-1\")]".into());
        sometimes(12, &|rng| format!("bulk: {}", one_of(rng, &["0", "\"L\"", "3"])));
        sometimes(12, &|rng| format!("price: \"{} cp\"", rng.u32(..5000)));
        sometimes(if item == "rations" { 2 } else { 40 }, &|rng| format!("used: {}", rng.u8(1..7)));
        let conditions = ["damage: 12", "broken: true", "shoddy: true", "temporary: true"];
        sometimes(12, &|rng| one_of(rng, &conditions).into());
        sometimes(30, &|_| "uses: 8, when_spent: Daily, invested: true".into());
        sometimes(12, &|rng| format!("name: \"{}\"", one_of(rng, &TEXTS)));
    }
    format!("({})", fields.join(", "))
}

fn stacks(rng: &mut Rng, depth: usize, creatures: usize) -> String {
    let count = rng.usize(..7 - depth);
    (0..count).map(|_| stack(rng, depth, creatures)).collect::<Vec<_>>().join(", ")
}

/// Creatures `C0`, `C1`, ..., a `Cart`, a `Hoard` and a `Shop`. It may well have problems.
pub fn party(rng: &mut Rng) -> Party {
    let count = rng.usize(2..6);
    let creature = |index: usize| {
        let borne = match rng.u8(..8) {
            0 => "borne: Riding(\"Cart\"),".into(),
            how @ 1..=3 if index + 1 < count => {
                let how = ["Riding", "Carried", "Dragged"][usize::from(how - 1)];
                format!("borne: {how}(\"C{}\"),", rng.usize(index + 1..count))
            }
            _ => String::new(),
        };
        let role = if index > 0 && rng.u8(..3) == 0 { "Mount" } else { "Member" };
        let property = one_of(rng, &["", "price: \"8 gp\",", "price: \"3 cp\", owner: \"C0\","]);
        let property = if role == "Mount" { property } else { "" };
        let size = one_of(rng, &SIZES);
        let strength = rng.i32(-1..6);
        let items = stacks(rng, 0, count);
        format!(
            "(name: \"C{index}\", role: {role}, size: {size}, strength: {strength}, {property} {borne} items: [{items}])"
        )
    };
    let creatures = (0..count).map(creature).collect::<Vec<_>>().join(", ");
    super::party(&format!(
        r#"rules: (gravity: {}, count_coins: {}, count_riders: {}), creatures: [{creatures}],
        vehicles: [(name: "Cart", capacity: 40, items: [{}])], places: [(name: "Hoard", items: [{}]),
        (name: "Shop", shop: (level: 3, sells_at: 120), items: [{}])]"#,
        one_of(rng, &["Normal", "Normal", "High", "Low", "Zero"]),
        rng.u8(..5) > 0,
        rng.u8(..5) > 0,
        stacks(rng, 1, count),
        stacks(rng, 1, count),
        stacks(rng, 2, count),
    ))
}

/// A party with much to use up: two members, a mule, one who may be away, a cart and a camp.
pub fn supplied(rng: &mut Rng, game: Game) -> Party {
    let stock = match game {
        Game::Pathfinder => {
            "rations rations torch waterskin magic-wand-1st-rank-spell arrows longbow longsword \
             repeating-crossbow repeating-crossbow-magazine"
        }
        Game::Starfinder => {
            "rations battery-commercial battery-tactical laser-pistol semi-auto-pistol projectile-ammo"
        }
    };
    let stock: Vec<&str> = stock.split_whitespace().collect();
    let mut items = || {
        let stack = |_| {
            let item = one_of(rng, &stock);
            let qty = rng.u8(1..4);
            let used = if item == "rations" { rng.u8(..7) } else { 0 };
            let whose = one_of(rng, &["", "", "belongs: Loot", "belongs: Party", "owner: \"C1\""]);
            format!("(item: \"{item}\", qty: {qty}, used: {used}, {whose})")
        };
        format!("items: [{}]", (0..5).map(stack).collect::<Vec<_>>().join(", "))
    };
    let [a, b, c, mule, cart, camp] = [(); 6].map(|()| items());
    let needs = r#"(item: "torch", amount: 2), (item: "waterskin", per: Member)"#;
    let needs = if game == Game::Pathfinder && rng.bool() { needs } else { "" };
    let away = rng.bool();
    let eats = rng.u8(..3);
    let team = one_of(rng, &["", "\"Mule\""]);
    super::party(&format!(
        r#"game: {game}, rules: (needs: [{needs}]),
        creatures: [(name: "C0", hands: 4, {a}), (name: "C1", strength: -1, {b}), (name: "C2", away: {away}, {c}),
            (name: "Mule", role: Mount, size: Large, eats: {eats}, {mule})],
        vehicles: [(name: "Cart", pulled_by: [{team}], {cart})], places: [(name: "Camp", {camp})]"#
    ))
}

/// An edit that spends uses or brings them back. It may be refused.
pub fn using(rng: &mut Rng, party: &Party) -> Edit {
    let stacks = party.holders().flat_map(|holder| holder.all_stacks());
    let stacks =
        stacks.filter(|stack| UseCount::of(stack).is_some() || stack.item.ammo.is_needed());
    let ids: Vec<_> =
        rng.choice(stacks.collect::<Vec<_>>()).map(|stack| stack.id).into_iter().collect();
    match rng.u8(..10) {
        0 => Edit::Morning(Vec::new()),
        1 => Edit::Travel(Trip::Days(rng.u32(1..9), Terrain::Normal)),
        2 | 3 => Edit::Reload(ids),
        _ => Edit::Use(ids, rng.bool().then(|| rng.u32(1..9))),
    }
}

fn wear_or_take_off(located: &Located<'_>) -> Edit {
    (if located.is_worn() { Edit::TakeOff } else { Edit::Wear })(located.stack.id)
}

/// An edit that only moves things, and may well be refused.
pub fn shuffle(rng: &mut Rng, party: &Party) -> Edit {
    let all: Vec<Located<'_>> = party.holders().flat_map(Located::all).collect();
    if all.is_empty() {
        return Edit::Batch(Vec::new());
    }
    let pick = |_| {
        let stack = one_of(rng, &all).stack;
        Pick { stack: stack.id, qty: if rng.bool() { stack.qty } else { rng.u32(1..=stack.qty) } }
    };
    let picks: Vec<Pick> = (0..3).map(pick).collect();
    let picks = picks[..one_of(rng, &[1, 1, 1, 2, 3])].to_vec();
    let holder = one_of(rng, &party.holders).id;
    let host = one_of(rng, &all);
    let carry = one_of(rng, &[Carry::Worn, Carry::Held(1), Carry::Carried, Carry::Dragged]);
    let spot = match rng.u8(..6) {
        0 | 1 => Spot { holder: host.holder.id, landing: Landing::Inside(host.stack.id) },
        2 => Spot { holder: host.holder.id, landing: Landing::AttachedTo(host.stack.id) },
        3 => Spot { holder, landing: Landing::As(carry) },
        _ => Spot::on(holder),
    };
    match rng.u8(..9) {
        0 => wear_or_take_off(&party.find(picks[0].stack).unwrap()),
        1 => Edit::Ready(picks.iter().map(|pick| pick.stack).collect()),
        2 => Edit::DropToGround(picks),
        3 => Edit::GiveBack(host.holder.stacks.iter().map(|stack| stack.id).collect()),
        4 => Edit::Lend(picks, spot),
        _ => Edit::Move(picks, spot),
    }
}

pub fn owner(rng: &mut Rng, party: &Party) -> Owner {
    one_of(rng, &party.owners().collect::<Vec<_>>())
}

/// An amount for one of the purses, which it mostly has.
pub fn purse_amount(rng: &mut Rng, party: &Party) -> PurseAmount {
    let worth = Worth::of(party, &Loads::of(party));
    let near = Some(one_of(rng, &party.holders).id);
    let owners = [owner(rng, party), owner(rng, party)];
    let owner = owners.into_iter().max_by_key(|&owner| worth.money(owner)).unwrap();
    PurseAmount::new(Purse { owner, near }, Money(rng.u128(0..=worth.money(owner).0 * 5 / 4 + 10)))
}

pub fn share_out(rng: &mut Rng, party: &Party) -> ShareOut {
    let without = party.members().map(|member| member.id).filter(|_| rng.u8(..5) == 0).collect();
    let wares = ShareOut::wares(party).into_iter();
    let sell_unidentified =
        wares.clone().map(|ware| ware.stack.id).filter(|_| rng.bool()).collect();
    let kept =
        wares.filter_map(|ware| (rng.u8(..4) == 0).then(|| (ware.stack.id, owner(rng, party))));
    ShareOut {
        kept: kept.collect(),
        without,
        sell_unidentified,
        left: party.holders().map(|holder| holder.id).filter(|_| rng.u8(..6) == 0).collect(),
        sell: rng.bool(),
        repay: rng.bool(),
    }
}

/// An edit that brings something in, takes it out, reprices it or deals with money. It may be refused.
pub fn dealing(rng: &mut Rng, party: &Party) -> Edit {
    let all: Vec<Located<'_>> = party.holders().flat_map(Located::all).collect();
    if all.is_empty() {
        return Edit::Batch(Vec::new());
    }
    let purse_amount = purse_amount(rng, party);
    let holder = one_of(rng, &party.holders);
    let located = one_of(rng, &all);
    let picks = vec![Pick::all(located.stack), Pick::all(one_of(rng, &all).stack)];
    let inside = Spot { holder: located.holder.id, landing: Landing::Inside(located.stack.id) };
    let spot = Some(if located.stack.item.is_container() { inside } else { Spot::on(holder.id) });
    let goods = Goods::of(one_of(rng, &all).stack.clone());
    let other = owner(rng, party);
    let dues = one_of(
        rng,
        &[
            vec![purse_amount],
            PurseAmount::evenly(purse_amount.amount, &[purse_amount.purse.owner, other]),
        ],
    );
    let side =
        |owner| DebtSide::of(owner).unwrap_or(DebtSide::Outsider(Outsider::new("A stranger")));
    let debt = Debt {
        from: side(other),
        to: side(purse_amount.purse.owner),
        amount: purse_amount.amount,
        note: String::new(),
    };
    let owed = party.debts.first().unwrap_or(&debt).clone();
    let rate = one_of(rng, &[SalePrice::Total(purse_amount.amount), SalePrice::Percent(37)]);
    let fate = one_of(
        rng,
        &[GearFate::Dropped, GearFate::Destroyed, GearFate::GivenTo(located.holder.id)],
    );
    match rng.u8(..25) {
        0 => Edit::Pay(dues),
        1 => Edit::Receive(purse_amount),
        2 => Edit::SplitMoney(purse_amount),
        3 => Edit::ExchangeCoins(located.holder.id, one_of(rng, &[Coin::Gp, Coin::Pp])),
        4 => Edit::Sell { picks, price: rate, paid_to: rng.bool().then_some(other) },
        5 => Edit::Buy { goods, to: spot, dues },
        6 => Edit::Add(goods, spot),
        7 => Edit::Remove(picks),
        8 => Edit::SetQuantity(located.stack.id, rng.u32(..9)),
        9 => changing(located.stack, |stack| {
            stack.price = Some(purse_amount.amount);
            stack.owner = None;
        }),
        10 if holder.is_mount_or_vehicle() && fate == GearFate::Dropped => {
            Edit::SellHolder { holder: holder.id, proceeds: purse_amount }
        }
        10 => {
            let debts = one_of(
                rng,
                &[DebtFate::Repaid, DebtFate::Forgiven, DebtFate::ToFund, DebtFate::Outside],
            );
            Edit::RemoveHolder { holder: holder.id, gear: fate, debts: Some(debts) }
        }
        11 => Edit::Claim(Claim { picks, to: other, value: rng.bool().then_some(Money(77)) }),
        12 => Edit::ShareOut(share_out(rng, party)),
        13 => Edit::GiveMoney(purse_amount, other),
        14 => Edit::Borrow(debt),
        15 => Edit::Repay(owed.clone(), Money(rng.u128(..=owed.amount.0))),
        16 => one_of(rng, &[Edit::RecordDebt(debt), Edit::Forgive(owed)]),
        17 => Edit::Correct {
            entry: rng.usize(..=party.ledger.len()),
            owner: other,
            amount: rng.i128(-500..500),
        },
        18 => {
            let other = one_of(rng, &all).stack.item.clone();
            changing(located.stack, |stack| match rng.u8(..4) {
                0 => stack.looks_like = Some(other),
                1 if located.holder.is_place() => stack.hidden = !stack.hidden,
                _ => stack.unidentified = stack.unidentified.take().xor(Some("A riddle".into())),
            })
        }
        19 if rng.bool() => using(rng, party),
        19 => {
            let id = located.stack.id;
            let shield = all.iter().find(|located| located.stack.hit_points().is_some());
            let block = Edit::Block(shield.map_or(id, |shield| shield.stack.id), rng.u32(..30));
            one_of(rng, &[block, Edit::Repair(id, Some(5)), Edit::Morning(Vec::new())])
        }
        21 => {
            let stock =
                rng.choice(all.iter().filter(|located| located.is_stock()).collect::<Vec<_>>());
            Edit::BuyStock {
                picks: vec![Pick::all(stock.unwrap_or(&located).stack)],
                to: Spot::on(holder.id),
                dues,
            }
        }
        22 => {
            let shop = party.holders().find(|holder| holder.is_shop()).unwrap_or(&holder);
            Edit::SellToShop { picks, shop: Spot::on(shop.id), total: purse_amount.amount }
        }
        23 if rng.bool() => {
            let members: Vec<_> = party.members().collect();
            Edit::tick_off(&members, party).unwrap_or(Edit::RememberSheets(Vec::new()))
        }
        23 => Edit::SetKept(vec![located.stack.id], rng.bool()),
        20 => (if located.stack.unidentified.is_some() { Edit::Identify } else { Edit::Disguise })(
            picks.iter().map(|pick| pick.stack).collect(),
        ),
        _ => changing_holder(&holder, |holder| alter(rng, holder)),
    }
}

/// Renamed, away or back, hidden or found, a shop or not, or of another level or Price.
fn alter(rng: &mut Rng, holder: &mut Holder) {
    let is_property = holder.is_mount_or_vehicle();
    match (rng.u8(..3), &mut holder.kind) {
        (0, _) => holder.name += "x",
        (1, _) if is_property => holder.property.price = rng.bool().then(|| Money(rng.u128(..900))),
        (1, HolderKind::Place(place)) if rng.u8(..3) == 0 => {
            place.shop = place.shop.xor(Some(Shop::default()))
        }
        (1, HolderKind::Place(place)) => place.hidden = !place.hidden,
        (1, HolderKind::Creature(creature)) => {
            creature.level = Level::try_from(rng.i128(1..=20)).ok()
        }
        _ => holder.away = !holder.away,
    }
}
