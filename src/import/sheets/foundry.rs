//! A Foundry VTT actor and its gear, for either game.

use std::collections::HashMap;

use super::arrival::{add_or_update, add_or_update_stash};
use super::features::{count_uses, durability, on_body, speed_penalty};
use super::foundry_stats::{Actor, size};
use super::json::JsonNode;
use crate::catalog::VehicleType;
use crate::import::intake::nest::{FlatStack, Host};
use crate::import::intake::{Intake, SourceItem};
use crate::model::{
    Bulk, Carry, Category, ConditionWord, FormerPlace, Game, HardLimit, Holder, HolderKind, Money,
    Place, Refusal, SheetTool, Shop, Size, Stack, UseCount, Uses, Vehicle,
};
use crate::text::name::name_key;
use crate::text::number::parse_whole;

/// Foundry gives every merchant level 0 until someone sets another, so that is no level.
fn merchant(root: &JsonNode<'_>) -> Place {
    let level = root.get("system.details.level.value").level().map(|level| level.number().into());
    Place { shop: Some(Shop { level, ..Shop::default() }), ..Place::default() }
}

pub fn read(root: &JsonNode<'_>, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let name = root.get("name").name()?;
    let items = root.get("items").list()?;
    let actor = Actor::new(root, &items)?;
    if root.get("_stats.systemId").is("sf2e") {
        intake.source_is_for(Game::Starfinder, name);
    } else {
        intake.class_is(actor.item("class").and_then(|class| class.get("name").text()), name);
    }
    let is_ours = intake.party().holder_named(name).is_some_and(|known| known.creature().is_some());
    let kind = match root.get("type").name()? {
        "character" | "familiar" => HolderKind::Creature(actor.creature(intake)?),
        "npc"
            if is_ours
                || actor.is_animal()? && !root.get("system.details.alliance").is("opposition") =>
        {
            HolderKind::Creature(actor.creature(intake)?)
        }
        "loot" if root.get("system.lootSheetType").is("Merchant") => {
            HolderKind::Place(merchant(root))
        }
        "npc" | "loot" | "party" => HolderKind::Place(Place::default()),
        "vehicle" => {
            let known = intake
                .catalog
                .vehicles()
                .iter()
                .find(|vehicle| name_key(&vehicle.name) == name_key(name));
            let known = known.map(VehicleType::vehicle).unwrap_or_default();
            let speed = root.get("system.details.speed").text().and_then(feet);
            HolderKind::Vehicle(Vehicle { speed: speed.or(known.speed), ..known })
        }
        other => {
            let reason = format!(
                "a Foundry \"{other}\" is not read: export a character, NPC, familiar, party, loot or vehicle"
            );
            return Err(root.get("type").blame(reason));
        }
    };
    let mut holder = Holder::new(name, kind);

    let mut gear = Vec::new();
    let mut positions = HashMap::new();
    let mut containers = Vec::new();
    for item in &items {
        let id = item.get("_id").text();
        let equipped = item.get("system.equipped");
        let lies = equipped.get("carryType").is("dropped")
            && holder.creature().is_some()
            && !item.get("system.containerId").exists();
        for mut stack in stacks(item, holder.gear_size(intake.game()), intake)? {
            let carry = carry(&equipped, &stack)?;
            stack.former_place = lies.then_some(FormerPlace::On(Carry::Worn));
            let container = item.get("system.containerId").text();
            // Only one of several daggers is in hand.
            if matches!(carry, Some(Carry::Held(_))) && stack.qty > 1 {
                containers.push(container);
                gear.push(stack.split_off(stack.qty - 1).into());
            }
            positions.insert(id, gear.len());
            containers.push(container);
            gear.push(FlatStack { carry, ..stack.into() });
        }
    }
    for (row, container) in gear.iter_mut().zip(containers) {
        row.host = container
            .and_then(|_| positions.get(&container))
            .map_or(Host::None, |&index| Host::In(index));
    }
    for item in &items {
        let position = |key| Some(*positions.get(&Some(item.get(key).text()?))?);
        if let Some((weapon, cell)) = position("_id").zip(position("system.selectedAmmoId")) {
            let spares = load_weapon(&mut gear, weapon, cell);
            gear.extend(spares);
        }
    }
    // An NPC's Speed is given with its armor on.
    if let Some(creature) = holder.creature_mut().filter(|_| root.get("type").is("npc")) {
        let is_armor = |stack: &Stack| stack.item.category == Category::Armor;
        for row in gear.iter_mut().filter(|row| is_armor(&row.stack)) {
            row.carry.get_or_insert(Carry::Worn);
        }
        creature.restore_speed_before_armor(on_body(&gear).filter(|(stack, _)| is_armor(stack)));
    }
    if root.get("type").is("party") {
        add_or_update_stash(intake, gear)
    } else {
        add_or_update(intake, holder, gear, SheetTool::Other)
    }
}

/// Treasure keeps the Price and Bulk that it is given, even if the catalog has an item with that
/// name.
fn treasure(
    source_item: &SourceItem<'_>,
    is_priced: bool,
    intake: &mut Intake<'_>,
) -> Result<Stack, Refusal> {
    let game = intake.game();
    let Some(known) = intake.recognise(source_item) else {
        return intake.stack_of(None, source_item);
    };
    let mut stack = match known.sells_in_full() || !is_priced {
        true => intake.stack_of(Some(known), source_item)?,
        false => {
            // Under the bare name, the new item would hide the catalog's.
            let name = format!("{} (treasure)", source_item.name);
            let other = intake.catalog.item(&name).map(|item| Stack::new(item.clone(), 1));
            let stack = intake.stack_of(other, &SourceItem { name: &name, ..*source_item })?;
            Stack { name: Some(source_item.name.into()), ..stack }
        }
    };
    if stack.item.coin.is_none() && stack.item.bulk_per == 1 {
        stack.bulk = source_item.bulk.filter(|&bulk| bulk != stack.unit_bulk(false));
        let each = Money(
            source_item.price.unwrap_or_default().0
                / u128::from(source_item.price_per.unwrap_or(1)),
        );
        stack.price =
            Some(each).filter(|&each| is_priced && each != stack.value_of(1, game).rounded_down());
    }
    Ok(stack)
}

/// Reads the Speed in `40 feet (rowed)`. A pulled vehicle's text has no such number.
fn feet(text: &str) -> Option<u32> {
    let (number, _) = text.split_once(" f")?;
    HardLimit::Number("Speed").validate(parse_whole(number.rsplit(' ').next()?)?).ok()
}

/// Loads a weapon with the battery or magazine that it names, as older exports do. Returns any
/// spare units of that stack.
fn load_weapon(gear: &mut [FlatStack], weapon: usize, cell: usize) -> Option<FlatStack> {
    let stack = &mut gear.get_mut(cell)?.stack;
    let is_cell = stack.item.category == Category::Ammunition && UseCount::of(stack)?.per_unit > 1;
    if !is_cell || !gear[weapon].stack.item.ammo.is_needed() || gear[weapon].stack.qty > 1 {
        return None;
    }
    let row = gear.get_mut(cell).filter(|row| !matches!(row.host, Host::On(_)))?;
    let spares = (row.stack.qty > 1).then(|| row.stack.split_off(row.stack.qty - 1));
    let spares = spares.map(|stack| FlatStack { host: row.host, ..stack.into() });
    row.host = Host::On(weapon);
    spares
}

fn carry(equipped: &JsonNode<'_>, stack: &Stack) -> Result<Option<Carry>, Refusal> {
    let how = equipped.get("carryType");
    let hands = equipped.get("handsHeld").small_number()?;
    // Foundry gives a backpack its allowance whether or not it is in its slot.
    let needs_slot = stack.item.slot().is_some() && !stack.item.is_container();
    let is_off = needs_slot && equipped.get("inSlot").flag() != Some(true);
    Ok(match stack.item.coin {
        Some(_) => None,
        _ if how.is("held") => Some(Carry::Held(hands.max(1).unsigned_abs())),
        _ if stack.item.is_augmentation() && !how.is("stowed") => Some(Carry::Worn),
        _ if is_off || how.is("stowed") => Some(Carry::Carried),
        _ => None,
    })
}

/// Sets whether the stack is temporary, shoddy or damaged. Its runes must be on it already.
fn read_condition(stack: &mut Stack, system: &JsonNode<'_>) {
    let has = |list: &str, name| {
        system.get(list).list().unwrap_or_default().iter().any(|node| node.is(name))
    };
    if system.get("temporary").flag() == Some(true) || has("traits.value", "infused") {
        stack.mark_as(ConditionWord::Temporary);
    }
    stack.condition.shoddy |= has("traits.otherTags", "shoddy");
    let points = |key| system.get(key).whole::<u32>(HardLimit::Number("Hit Points")).ok().flatten();
    let Some((left, stored)) = points("hp.value").zip(points("hp.max").filter(|&full| full > 0))
    else {
        return;
    };
    match stack.hit_points() {
        // The stored maximum leaves out runes and grades, and a new item has exactly that many.
        Some(_) if left == stored => {}
        Some(known) => stack.condition.damage = known.full.saturating_sub(left),
        None => stack.condition.broken |= left <= stored / 2,
    }
}

/// The stacks for one Foundry item. There are none if it is not gear, and several for odd change or
/// loose ammunition.
fn stacks(
    item: &JsonNode<'_>,
    usual_size: Size,
    intake: &mut Intake<'_>,
) -> Result<Vec<Stack>, Refusal> {
    let system = item.get("system");
    let category = match item.get("type").text().unwrap_or("") {
        "weapon" if system.get("category").is("unarmed") && !system.get("bulk.value").exists() => {
            return Ok(Vec::new());
        }
        "weapon" => Category::Weapon,
        "armor" => Category::Armor,
        "shield" => Category::Shield,
        "ammo" => Category::Ammunition,
        "consumable" if system.get("category").is("ammo") => Category::Ammunition,
        "consumable" => Category::Consumable,
        "treasure" => Category::Treasure,
        "backpack" => Category::Container,
        "equipment" | "book" => Category::Gear,
        _ => return Ok(Vec::new()),
    };
    let name = item.get("name").name()?;
    let qty = system.get("quantity").quantity()?;
    if qty == 0 {
        intake.remark(format!("{name} has a quantity of 0, and is left out"));
        return Ok(Vec::new());
    }
    let is_money = system.get("stackGroup").is("coins")
        || system.get("category").is("coin")
        || system.get("category").is("credstick");
    if is_money && !system.get("slug").is("upb") {
        let piles = system
            .get("price.value")
            .coins()?
            .into_iter()
            .map(|(coin, each)| intake.coins(coin, each * u128::from(qty)));
        return Ok(piles.collect::<Result<Vec<_>, _>>()?.concat());
    }

    let bulk = system.get("bulk.value").bulk()?;
    let per = Some(system.get("price.per").quantity()?).filter(|&per| per > 1);
    let armor_off = |worn: Bulk| Bulk::whole(worn.load().whole() as u32 + 1);
    let source_item = SourceItem {
        slug: system.get("slug").text(),
        category: Some(category),
        bulk,
        bulk_per: per.filter(|_| category == Category::Ammunition),
        bulk_carried: system
            .get("bulk.heldOrStowed")
            .bulk()?
            .or(bulk.filter(|_| category == Category::Armor).map(armor_off))
            .filter(|&off| Some(off) > bulk),
        price: system.get("price.value").price(intake.game())?,
        price_per: per,
        capacity: system.get("bulk.capacity").capacity()?,
        ignored: system.get("bulk.ignored").capacity()?.unwrap_or_default(),
        extradimensional: system
            .get("traits.value")
            .list()?
            .iter()
            .any(|name| name.is("extradimensional")),
        speed_penalty: speed_penalty(&system.get("speedPenalty"), &system.get("strength"))?,
        durability: durability(&system.get("hardness"), &system.get("hp.max"))
            .filter(|_| category == Category::Shield),
        ..SourceItem::new(name, qty)
    };
    let mut stack = match category {
        Category::Treasure => treasure(&source_item, system.get("price.value").exists(), intake)?,
        _ => intake.stack(&source_item)?,
    };
    if stack.item.coin.is_some() {
        return Ok(vec![stack]);
    }
    match size(&system.get("size"))? {
        Some(size) if stack.item.size.is_none() => stack.size = size.gear_size(),
        Some(_) => {}
        None => stack.make_for(usual_size),
    }
    if let Some(grade) = system.get("grade").text().and_then(|grade| grade.parse().ok()) {
        stack.set_grade(grade);
    }
    if system.get("identification.status").is("unidentified") {
        let disguise = system.get("identification.unidentified.name").text();
        stack.unidentified =
            Some(disguise.map_or_else(|| stack.item.default_disguise(), String::from));
    }
    stack.invested = system.get("equipped.invested").flag() == Some(true);
    let uses = |key| system.get(key).whole::<u32>(HardLimit::Number("uses")).ok().flatten();
    if let Some(most) = uses("uses.max").filter(|_| {
        stack.item.is_consumable() || stack.item.uses != Uses::default() || stack.item.is_staff()
    }) {
        count_uses(&mut stack, most, uses("uses.value").unwrap_or(most));
    }
    intake.apply_runes_and_material(&mut stack, &system)?;
    read_condition(&mut stack, &system);
    // A gun that keeps its ammunition inside it has none until a subitem says so.
    if system.get("ammo").exists()
        && system.get("subitems").exists()
        && stack.item.ammo.expend.is_some()
        && intake.catalog.by_id(&stack.item.ammo.fires).is_some()
    {
        stack.fired = stack.item.ammo.magazine.unwrap_or(0);
    }
    let mut loose = Vec::new();
    for subitem in system.get("subitems").list()? {
        for mut part in stacks(&subitem, Size::Medium, intake)? {
            if let Some(rounds) =
                stack.item.ammo.magazine.filter(|_| stack.item.ammo.expend.is_some())
                && (stack.item.ammo.is_fed_by(&part.item) && !stack.item.ammo.comes_in_magazines())
            {
                stack.fired = rounds.saturating_sub(part.qty);
                loose.push(part);
            } else if part.item.coin.is_some() || part.qty > 1 {
                loose.push(part);
            } else if part.unidentified.is_some() && !part.attached.is_empty() {
                // An attachment cannot have attachments, and on the host these runes would be
                // revealed, so they become part of its Price.
                let name = part.title();
                let price = part.value(intake.game());
                let name = Some(name);
                let price = Some(price.rounded_down());
                stack.attached.push(Stack { name, price, attached: Vec::new(), ..part });
            } else {
                let runes = std::mem::take(&mut part.attached);
                stack.attached.extend([part].into_iter().chain(runes));
            }
        }
    }
    // The host comes last, since that is the stack that its id stands for.
    Ok(loose.into_iter().chain([stack]).collect())
}
