//! Wanderer's Guide's version 4 export.

use super::arrival::add_or_update;
use super::features::{
    OTHER_BONUS, apply_ancestry, count_uses, durability, on_body, speed_penalty,
};
use super::json::JsonNode;
use crate::catalog::Features;
use crate::import::intake::nest::{FlatStack, Host};
use crate::import::intake::{Intake, SourceItem};
use crate::model::{
    Bonus, Carry, Category, Creature, HardLimit, Holder, HolderKind, Refusal, Role, SheetTool, Size,
};
use crate::text;

fn size(node: &JsonNode<'_>) -> Result<Option<Size>, Refusal> {
    node.text()
        .map(|text| text::parse_enum_word("size", text).map_err(|reason| node.blame(reason)))
        .transpose()
}

pub fn read(root: &JsonNode<'_>, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let character = root.get("character");
    let content = root.get("content");
    let name = character.get("name").name()?;
    intake.class_is(character.get("details.class.name").text(), name);
    let mut features = Vec::new();
    for (_, group) in content.get("feats_features").entries() {
        features.extend(group.list()?.iter().filter_map(|feat| feat.get("name").text()));
    }
    let speeds = content.get("speeds").list()?;
    let land = speeds.iter().find(|speed| speed.get("name").is("SPEED"));
    let feet = |key| land.map_or(Ok(None), |land| land.get(key).whole(HardLimit::Number("Speed")));
    let speed = feet("value.total")?.filter(|&speed| speed > 0);
    let base = feet("value.value")?;
    let modifier =
        |name: &str| content.get(&format!("attributes.ATTRIBUTE_{name}.value")).small_number();
    features.extend(character.get("details.class.name").text());
    let usual = Creature::new(Role::Member);
    let mut creature = Creature {
        level: character.get("level").level(),
        size: size(&content.get("size"))?.unwrap_or(usual.size),
        strength: content
            .get("attributes.ATTRIBUTE_STR.value")
            .whole(HardLimit::Strength)?
            .unwrap_or(0),
        speed: speed.unwrap_or(usual.speed),
        ..usual
    };
    apply_ancestry(&mut creature, character.get("details.ancestry.name").text(), intake.game());
    Features::new(features, modifier("CON")?, modifier("CHA")?).apply_to(&mut creature);
    let gear = inventory(&character, creature.size.gear_size_in(intake.game()), intake)?;
    // The total already includes the armor's penalty if the sheet was open when it was exported.
    if speed.is_some() && speed != base {
        creature.restore_speed_before_armor(on_body(&gear));
    }
    // The sheet's total includes the feats and gear that are already counted by name.
    let worn =
        gear.iter().filter(|row| row.stack.invested).map(|row| row.stack.item.limit_bonus.limit);
    let counted: i32 =
        creature.bonuses.iter().map(|bonus| bonus.limit_bonus.limit).chain(worn).sum();
    let other =
        content.get("raw_data_dump.variables.BULK_LIMIT_BONUS.value").small_number()? - counted;
    creature.bonuses.extend((other > 0).then(|| Bonus::new(OTHER_BONUS, other, other)));
    add_or_update(
        intake,
        Holder::new(name, HolderKind::Creature(creature)),
        gear,
        SheetTool::Other,
    )?;

    for companion in character.get("companions.list").list()? {
        let name = companion.get("name").name()?;
        let known = intake.party().holder_named(name).and_then(Holder::creature).cloned();
        if known.is_none() {
            intake
                .remark(format!("the size and Strength of {name} are not in the file: check them"));
        }
        let creature = known.unwrap_or_else(|| Creature::new(Role::Mount));
        let holder = Holder::new(name, HolderKind::Creature(creature));
        let gear = inventory(&companion, holder.gear_size(intake.game()), intake)?;
        add_or_update(intake, holder, gear, SheetTool::Other)?;
    }
    Ok(())
}

fn inventory(
    entity: &JsonNode<'_>,
    size: Size,
    intake: &mut Intake<'_>,
) -> Result<Vec<FlatStack>, Refusal> {
    let mut gear = Vec::new();
    for row in entity.get("inventory.items").list()? {
        add(&row, Host::None, size, &mut gear, intake)?;
    }
    for (coin, count) in entity.get("inventory.coins").coins()? {
        gear.extend(intake.coins(coin, count)?.into_iter().map(FlatStack::from));
    }
    Ok(gear)
}

fn add(
    row: &JsonNode<'_>,
    host: Host,
    usual_size: Size,
    gear: &mut Vec<FlatStack>,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    let item = row.get("item");
    let facts = row.get("item.meta_data");
    let name = item.get("name").name()?;
    let qty = facts.get("quantity").quantity()?;
    let contents = row.get("container_contents").list()?;
    if facts.get("category").is("unarmed_attack") || item.get("name").is("Improvised Weapon") {
        return Ok(());
    }
    if facts.get("unselectable").flag() == Some(true) && contents.is_empty() {
        intake.remark(format!("{name} stands for an attack or a spell, and is left out"));
        return Ok(());
    }
    if row.get("is_formula").flag() == Some(true) || (qty == 0 && contents.is_empty()) {
        intake.remark(format!(
            "{name} is {}, and is left out",
            if qty == 0 { "used up" } else { "only a formula" }
        ));
        return Ok(());
    }
    let capacity = facts.get("bulk.capacity").capacity()?;
    let is_by_the_piece =
        item.get("bulk").number().ok().flatten().is_some_and(|bulk| bulk > 0.0 && bulk < 0.1);
    let group = item
        .get("group")
        .text()
        .and_then(|group| group.parse().ok())
        .filter(|&group| group != Category::Money);
    let is_kit = item.get("group").is("KIT")
        || intake.catalog.packed_kit(name).is_some()
        || (name.contains("Kit") && intake.catalog.recognise(name).is_none());
    let mut stack = intake.stack(&SourceItem {
        // A kit's contents are listed and priced one by one, so all that is left of it is its
        // backpack.
        slug: (is_kit && !contents.is_empty()).then_some("backpack"),
        category: if contents.is_empty() { group } else { Some(Category::Container) },
        bulk: item.get("bulk").bulk()?,
        bulk_per: is_by_the_piece.then_some(10),
        bulk_carried: facts.get("bulk.held_or_stowed").bulk()?,
        price: item.get("price").price(intake.game())?,
        capacity,
        ignored: facts.get("bulk.ignored").capacity()?.unwrap_or_default(),
        speed_penalty: speed_penalty(&facts.get("speed_penalty"), &facts.get("strength"))?,
        durability: durability(&facts.get("hardness"), &facts.get("hp_max"))
            .filter(|_| group == Some(Category::Shield)),
        ..SourceItem::new(name, qty.max(1))
    })?;
    // Wanderer's Guide makes every item Medium until it is edited.
    if stack.size == Size::Medium {
        let stated = size(&item.get("size"))?.filter(|&size| size != Size::Medium);
        stack.make_for(stated.unwrap_or(usual_size));
    }
    intake.apply_runes_and_material(&mut stack, &facts)?;
    if let Some(grade) = facts.get("starfinder.grade").text().and_then(|grade| grade.parse().ok())
        && stack.item.is_weapon_armor_or_shield()
    {
        stack.set_grade(grade);
    }
    for slot in facts.get("starfinder.slots").list()? {
        slot.get("name")
            .text()
            .map_or(Ok(()), |upgrade| intake.attach_rune(&mut stack, upgrade))?;
    }
    stack.condition.shoddy |=
        stack.item.coin.is_none() && facts.get("is_shoddy").flag() == Some(true);
    // Wanderer's Guide leaves `hp` at 0 until a player keeps track of it.
    let left = facts.get("hp").whole::<u32>(HardLimit::Number("Hit Points")).ok().flatten();
    if let Some((left @ 1.., known)) = left.zip(stack.hit_points())
        && !facts.get("hp").is_same_as(&facts.get("hp_max"))
    {
        stack.condition.damage = known.full.saturating_sub(left);
    }
    stack.invested = row.get("is_invested").flag() == Some(true);
    // Wanderer's Guide gives charges only to wands and staves, and `current` counts those that are
    // spent.
    let charges = |key| facts.get(key).whole::<u32>(HardLimit::Number("charges")).ok().flatten();
    if let Some(most) = charges("charges.max")
        && (stack.item.is_staff() || stack.item.has_trait("wand"))
    {
        count_uses(&mut stack, most, most.saturating_sub(charges("charges.current").unwrap_or(0)));
    }
    // Every weapon that shows among the attacks is "equipped", so that flag means something only
    // for armor.
    let is_off =
        stack.item.category == Category::Armor && row.get("is_equipped").flag() != Some(true);
    gear.push(FlatStack { host, carry: is_off.then_some(Carry::Carried), ..stack.into() });
    let inside = Host::In(gear.len() - 1);
    contents.iter().try_for_each(|content| add(content, inside, usual_size, gear, intake))
}
