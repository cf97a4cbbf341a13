//! Pathbuilder 2e's JSON export in all its shapes, and Hephaistos's imitation of it.

use super::arrival::add_or_update;
use super::features::{apply_ancestry, on_body};
use super::json::JsonNode;
use crate::catalog::{Features, RuneKind};
use crate::import::intake::nest::{FlatStack, Host};
use crate::import::intake::{Intake, SourceItem};
use crate::model::{
    Capacity, Carry, Category, Creature, Game, Grade, HardLimit, Holder, HolderKind, Investment,
    Load, Refusal, Role, SheetTool, Size, Stack,
};
use crate::text::name::name_key;
use strum::VariantArray;

const NATURAL_ATTACKS: [&str; 16] = [
    "fist", "bite", "jaws", "claw", "claws", "fangs", "tail", "horn", "horns", "talon", "talons",
    "beak", "hoof", "tusks", "unarmed", "seedpod",
];

pub fn read(build: &JsonNode<'_>, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let name = build.get("name").name()?;
    intake.class_is(build.get("class").text(), name);
    let modifier = |ability: &str| {
        build.get("abilities").get(ability).small_number().map(Creature::modifier_of_score)
    };
    let score = build.get("abilities.str");
    score.number()?.ok_or_else(|| score.blame("the Strength score is missing".to_owned()))?;
    let size = build.get("size");
    let index = size.whole::<usize>(HardLimit::Number("size"))?.unwrap_or(2);
    let size = *Size::VARIANTS
        .get(index)
        .ok_or_else(|| size.blame(format!("{index} is not a size from 0 to 5")))?;

    let mut features: Vec<&str> =
        build.get("specials").list()?.iter().filter_map(JsonNode::text).collect();
    for feat in build.get("feats").list()? {
        features.extend(
            feat.text().or(feat.list().unwrap_or_default().first().and_then(JsonNode::text)),
        );
    }
    let speed = build.get("attributes.speed").whole(HardLimit::Number("Speed"))?.unwrap_or(25);
    features.extend(["class", "heritage"].iter().filter_map(|key| build.get(key).text()));
    let mut creature = Creature {
        level: build.get("level").level(),
        size,
        strength: HardLimit::Strength
            .validate(modifier("str")?)
            .map_err(|refusal| score.blame(refusal))?,
        speed: (speed + build.get("attributes.speedBonus").small_number()?).max(0).unsigned_abs(),
        ..Creature::new(Role::Member)
    };
    apply_ancestry(&mut creature, build.get("ancestry").text(), intake.game());
    Features::new(features, modifier("con")?, modifier("cha")?).apply_to(&mut creature);

    let arms = arms(build, intake)?;
    let is_bulky = |row: &JsonNode<'_>| {
        row.get("worn").flag() == Some(true)
            && (row.get("prof").is("heavy") || row.get("prof").is("medium"))
    };
    let is_unlisted_armor = |&(stack, carry): &(&Stack, Carry)| {
        (stack.item.category, carry) == (Category::Armor, Carry::Worn)
            && intake.is_invented(&stack.item.id)
    };
    let unlisted = on_body(&arms).find(is_unlisted_armor);
    if let Some((armor, _)) = unlisted
        && build.get("armor").list()?.iter().any(is_bulky)
    {
        intake.remark(format!(
            "what {} takes off Speed is not known: check {name}'s",
            armor.plain_name()
        ));
    }
    let mut gear = equipment(build, &arms, intake)?;
    gear.extend(arms);
    gear.iter_mut()
        .filter(|row| row.stack.size == Size::Medium)
        .for_each(|row| row.stack.make_for(size.gear_size_in(intake.game())));
    for (coin, count) in build.get("money").coins()? {
        gear.extend(intake.coins(coin, count)?.into_iter().map(FlatStack::from));
    }
    if let Some(qty) = build.get("money.upb").whole(HardLimit::Quantity)?.filter(|&qty| qty > 0) {
        gear.push(intake.stack(&SourceItem::new("UPB", qty))?.into());
    }
    add_or_update(
        intake,
        Holder::new(name, HolderKind::Creature(creature)),
        gear,
        SheetTool::Pathbuilder,
    )?;
    for pet in build.get("pets").list()?.iter().chain(&build.get("familiars").list()?) {
        companion(pet, name, intake)?;
    }
    Ok(())
}

/// The row's name, if it has one. Pathbuilder also exports rows that were added and never filled
/// in.
fn named<'a>(name: &JsonNode<'a>, intake: &mut Intake<'_>) -> Option<&'a str> {
    name.text().or_else(|| {
        intake.remark("a row with no name is passed over".into());
        None
    })
}

/// Reads a Starfinder grade, which is exported as the runes that would give the same bonuses.
fn grade(row: &JsonNode<'_>) -> Result<Option<Grade>, Refusal> {
    let second = row.get("str").text().or(row.get("res").text()).map(name_key).unwrap_or_default();
    let second = ["striking", "resilient"].iter().any(|rune| second.contains(rune)).then(|| {
        1 + ["greater", "major"]
            .iter()
            .position(|degree| second.contains(degree))
            .map_or(0, |nth| nth + 1)
    });
    let steps = row.get("pot").small_number()?.max(0).unsigned_abs() as usize + second.unwrap_or(0);
    Ok(Grade::VARIANTS.get(steps).copied().filter(|_| steps > 0))
}

/// Weapons, armor and shields, without the attacks and the phantom armor that are listed among
/// them.
fn arms(build: &JsonNode<'_>, intake: &mut Intake<'_>) -> Result<Vec<FlatStack>, Refusal> {
    let mut rows = Vec::new();
    let mut unpaired_modes: Vec<(&str, &str)> = Vec::new();
    for (list, category) in [("weapons", Category::Weapon), ("armor", Category::Armor)] {
        for row in build.get(list).list()? {
            let Some(mut name) = named(&row.get("name"), intake) else { continue };
            let qty = row.get("qty").quantity()?;
            let is_gear = intake
                .catalog
                .by_spelling(name)
                .is_some_and(|item| item.is_weapon_armor_or_shield());
            let is_natural = row.get("prof").is("unarmed")
                || name_key(name).split(' ').any(|word| NATURAL_ATTACKS.contains(&word));
            let is_phantom = row.get("display").is("Unarmored") || name_key(name) == "unarmored";
            if qty == 0 || is_phantom || (category == Category::Weapon && is_natural && !is_gear) {
                if !is_phantom && !row.get("prof").is("unarmed") && qty > 0 {
                    intake.remark(format!(
                        "{name} is taken for an unarmed attack, which is not gear"
                    ));
                }
                continue;
            }
            // A combination weapon has a row for each way that it attacks.
            if let Some((weapon, mode @ ("Melee" | "Ranged"))) = name.rsplit_once(" - ") {
                name = weapon;
                if let Some(twin) = unpaired_modes.iter().position(|&(other_weapon, other_mode)| {
                    other_weapon == weapon && other_mode != mode
                }) {
                    unpaired_modes.remove(twin);
                    continue;
                }
                unpaired_modes.push((weapon, mode));
            }
            let category = if row.get("prof").is("shield") { Category::Shield } else { category };
            let mut stack = intake
                .stack(&SourceItem { category: Some(category), ..SourceItem::new(name, qty) })?;
            if intake.game() == Game::Starfinder && !stack.item.has_trait("archaic") {
                stack.set_grade(grade(&row)?.unwrap_or(stack.grade));
            } else {
                for (field, kind) in [
                    ("pot", RuneKind::Potency),
                    ("str", RuneKind::Striking),
                    ("res", RuneKind::Resilient),
                ] {
                    intake.attach_fundamental_rune(&mut stack, kind, &row.get(field))?;
                }
            }
            let shown = row.get("display").text().and_then(|display| display.split_once(' '));
            if let Some(size) = shown
                .filter(|(size, _)| !name.starts_with(size))
                .and_then(|(size, _)| size.parse().ok())
            {
                stack.make_for(size);
            }
            for rune in row.get("runes").list()?.iter().filter_map(JsonNode::text) {
                intake.attach_rune(&mut stack, rune)?;
            }
            if let Some(material) = row.get("mat").text() {
                intake.set_material(&mut stack, material);
            }
            if let Some(grade) = row.get("grade").text().and_then(|grade| grade.parse().ok()) {
                stack.set_grade(grade);
            }
            let is_off = category == Category::Armor && row.get("worn").flag() != Some(true);
            stack.invested = !is_off && Investment::of(&stack) == Investment::ByWearing;
            rows.push(FlatStack { carry: is_off.then_some(Carry::Carried), ..stack.into() });
        }
    }
    Ok(rows)
}

/// The rows of an `equipment` list, each with the id that follows its quantity.
fn rows<'a>(
    list: &JsonNode<'a>,
    intake: &mut Intake<'_>,
    arms: &[FlatStack],
) -> Result<Vec<(Stack, Option<&'a str>)>, Refusal> {
    // What is worn can be listed both as armor and as equipment.
    let worn = || {
        arms.iter().filter(|arm| arm.carry.is_none() && arm.stack.item.category != Category::Weapon)
    };
    let is_twin =
        |stack: &Stack| stack.qty == 1 && worn().any(|arm| arm.stack.item.id == stack.item.id);
    let is_marked = |row: &JsonNode<'_>| {
        row.list().is_ok_and(|cells| cells.iter().any(|cell| cell.is("Invested")))
    };
    let has_marks = list.list()?.iter().any(is_marked);
    let mut rows = Vec::new();
    for row in list.list()? {
        let cells = row.list()?;
        let Some(name) = named(cells.first().unwrap_or(&row), intake) else { continue };
        let qty = cells.get(1).map_or(Ok(1), JsonNode::quantity)?;
        if qty > 0 {
            let mut stack = match name_key(name).as_str() {
                "bullets 10 rounds" => rounds(qty, arms, intake)?,
                _ => intake.stack(&SourceItem::new(name, qty))?,
            };
            // "Invested" is on every row, even soap, so it counts only for what needs investing.
            // Older exports have no such mark, and there whatever is worn is invested.
            stack.invested = match (cells.get(2), Investment::of(&stack)) {
                (_, Investment::NotNeeded) => false,
                (Some(cell), _) => cell.is("Invested"),
                (None, investment) => !has_marks && investment == Investment::ByWearing && qty == 1,
            };
            rows.extend((!is_twin(&stack)).then(|| (stack, cells.get(2).and_then(JsonNode::text))));
        }
    }
    Ok(rows)
}

/// A stack of `tens` times ten rounds for the character's firearm.
fn rounds(tens: u32, arms: &[FlatStack], intake: &mut Intake<'_>) -> Result<Stack, Refusal> {
    let qty = HardLimit::Quantity.validate(u64::from(tens) * 10)?;
    let mut kinds = arms.iter().filter_map(|arm| intake.catalog.bullets_for(&arm.stack.item));
    let known = kinds.find(|kind| kind.id.starts_with("rounds")).map(|kind| kind.name.clone());
    intake.stack(&SourceItem::new(known.as_deref().unwrap_or("Bullets"), qty))
}

fn equipment(
    build: &JsonNode<'_>,
    arms: &[FlatStack],
    intake: &mut Intake<'_>,
) -> Result<Vec<FlatStack>, Refusal> {
    let (stacks, mut inside): (Vec<Stack>, Vec<_>) =
        rows(&build.get("equipment"), intake, arms)?.into_iter().unzip();
    let mut gear: Vec<FlatStack> = stacks.into_iter().map(FlatStack::from).collect();

    // A container is listed separately from its row of equipment, if it has one. Containers with
    // contents are matched to rows first.
    let mut containers = build.get("equipmentContainers").entries();
    if containers.len() > 200 {
        return Err(Refusal::new("the limit for a sheet is 200 containers"));
    }
    containers.sort_by_key(|(id, _)| !inside.contains(&Some(id)));
    let mut claimed = Vec::new();
    let mut names = Vec::new();
    for (id, container) in containers {
        let name = container.get("containerName").text().unwrap_or("Container");
        let is_extradimensional = container.get("bagOfHolding").flag() == Some(true);
        let is_pack = container.get("backpack").flag() == Some(true);
        let likeness = |index: usize| {
            let stack = &gear[index].stack;
            let wanted = name_key(name);
            let names = || {
                [&stack.item.name].into_iter().chain(&stack.item.aliases).map(|name| name_key(name))
            };
            let kind_fits = (is_extradimensional && stack.item.is_extradimensional_container())
                || (is_pack && stack.item.slot() == Some("backpack"));
            let named_alike = stack.item.is_container()
                && names().any(|name| name.contains(&wanted) || wanted.contains(&name));
            let rank = [names().any(|name| name == wanted), named_alike, kind_fits]
                .iter()
                .position(|&holds| holds)?;
            (!claimed.contains(&index) && inside[index] != Some(id)).then_some((rank, index))
        };
        let is_leftover = !inside.contains(&Some(id)) && names.contains(&name);
        let index = match (0..gear.len()).filter_map(likeness).min() {
            Some((_, index)) => index,
            None if is_leftover => continue,
            None => {
                gear.push(missing_container(name, is_extradimensional, is_pack, intake)?.into());
                inside.push(None);
                gear.len() - 1
            }
        };
        if gear[index].stack.qty > 1 {
            gear.push(FlatStack {
                host: gear[index].host,
                ..gear[index].stack.copy(gear[index].stack.qty - 1).into()
            });
            inside.push(inside[index]);
            gear[index].stack.qty = 1;
        }
        claimed.push(index);
        names.push(name);
        for (row, _) in gear.iter_mut().zip(&inside).filter(|(_, within)| **within == Some(id)) {
            row.host = Host::In(index);
        }
    }
    Ok(gear)
}

fn missing_container(
    name: &str,
    is_extradimensional: bool,
    is_pack: bool,
    intake: &mut Intake<'_>,
) -> Result<Stack, Refusal> {
    let bulk = |bulk| Capacity::of(Load::of_whole(bulk));
    intake.stack(&SourceItem {
        slug: (is_pack && intake.catalog.recognise(name).is_none()).then_some("backpack"),
        category: Some(Category::Container),
        capacity: is_extradimensional.then(|| bulk(25)),
        extradimensional: is_extradimensional,
        ..SourceItem::new(name, 1)
    })
}

/// Imports a companion. The export gives its kind and age but no figures, so those come from the
/// catalog.
fn companion(pet: &JsonNode<'_>, master: &str, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let kind = pet.get("animal").text().or(pet.get("type").text()).unwrap_or("companion");
    let young =
        intake.catalog.animals().iter().find(|animal| {
            name_key(&animal.name).starts_with(&format!("{} young", name_key(kind)))
        });
    let mut creature = young.map_or(Creature::new(Role::Mount), |animal| animal.creature());
    let name = match pet.get("name").text() {
        Some(name) if name != kind => name.to_owned(),
        _ => format!("{master}'s {kind}"),
    };
    if pet.get("type").is("Familiar") {
        creature.size = Size::Tiny;
    } else if young.is_none() {
        intake.remark(format!(
            "the size and Strength of {name} are not in the file or the catalog: check them"
        ));
    }
    let mut grow = |strength: i32, bigger: bool| {
        creature.strength += strength;
        if bigger && creature.size <= Size::Medium {
            creature.size = Size::VARIANTS[creature.size as usize + 1];
        }
    };
    if pet.get("mature").flag() == Some(true) {
        grow(1, true);
    }
    if pet.get("incredible").flag() == Some(true) {
        let kind = pet.get("incredibleType");
        grow(if kind.is("Savage") { 2 } else { 1 }, !kind.is("Nimble"));
    }
    let mut gear: Vec<FlatStack> = rows(&pet.get("equipment"), intake, &[])?
        .into_iter()
        .map(|(stack, _)| stack.into())
        .collect();
    if let Some(armor) = pet.get("armor").text().filter(|armor| name_key(armor) != "unarmored") {
        let weight = if name_key(armor).contains("heavy") { "heavy" } else { "light" };
        let made_for = if creature.size == Size::Large { "large" } else { "small-or-medium" };
        let slug =
            name_key(armor).contains("barding").then(|| format!("{weight}-barding-{made_for}"));
        let name = slug.as_deref().unwrap_or(armor);
        let mut barding = intake.stack(&SourceItem::new(name, 1))?;
        barding.size =
            if creature.size == Size::Large { Size::Medium } else { creature.size.gear_size() };
        gear.push(barding.into());
    }
    // After a level-up, "Slate - Young Bear" comes back as "Slate - Mature Bear".
    let given = |name: &str| name.split_once(" - ").map(|(given, _)| name_key(given));
    let known = intake.party().holders().find(|holder| {
        holder.kind_word() == "mount"
            && given(&name).is_some()
            && given(&holder.name) == given(&name)
    });
    let name = known.map_or(name.clone(), |known| known.name.clone());
    add_or_update(
        intake,
        Holder::new(&name, HolderKind::Creature(creature)),
        gear,
        SheetTool::Pathbuilder,
    )
}
