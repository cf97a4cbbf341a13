//! The forms that edit one stack, or several at once.

use std::sync::Arc;

use super::commit::submit;
use super::fields;
use crate::catalog::{Catalog, materials};
use crate::model::{
    Carry, Condition, Edit, Game, HardLimit, Located, Material, OwnerTag, Party, PreciousMaterial,
    Stack, StackChange, UseCount, WhenSpent,
};
use crate::text::number::counted;
use crate::tui::state::App;
use crate::tui::widgets::{Field, Fields, Form, Objection, variants, with_none};

/// Applies some of a form's fields to a stack.
type Apply = Box<dyn Fn(&Fields, &mut Stack) -> Result<(), Objection>>;

/// The choices of material: this game's, and the stack's own if it is from the other game.
fn made_of(
    game: Game,
    old: Option<&PreciousMaterial>,
) -> impl Iterator<Item = (String, Option<Arc<Material>>)> {
    let is_offered = move |material: &&Arc<Material>| {
        material.is_in(game) || old.is_some_and(|old| old.material == **material)
    };
    let precious = materials()
        .iter()
        .filter(is_offered)
        .map(|material| (material.name.clone(), Some(material.clone())));
    [("ordinary".into(), None)].into_iter().chain(precious)
}

fn owners(party: &Party) -> impl Iterator<Item = (String, Option<OwnerTag>)> {
    let creatures = party.holders().filter(|holder| holder.creature().is_some());
    let creatures = creatures.map(|owner| (owner.name.clone(), Some(OwnerTag::Creature(owner.id))));
    let common = [("party".into(), Some(OwnerTag::Party)), ("loot".into(), Some(OwnerTag::Loot))];
    [("whoever has it".into(), None)].into_iter().chain(creatures).chain(common)
}

fn owner_digit(app: &App) -> impl Fn(&Option<OwnerTag>) -> Option<char> + use<> {
    let digit = fields::holder_digits(app);
    move |&tag| digit(tag?.creature()?)
}

/// The edit holds only the fields that the user changed.
fn form(title: String, fields: Fields, old: Vec<Stack>, apply: Apply) -> Form<App> {
    Form::new(title, fields, move |fields, app: &mut App| {
        let change = |old: &Stack| {
            let mut new = old.clone();
            apply(fields, &mut new).map(|()| (old.id, StackChange::between(old, &new)))
        };
        Ok(submit(app, Edit::ChangeStacks(old.iter().map(change).collect::<Result<_, _>>()?))?)
    })
}

pub fn edit_one(located: &Located<'_>, app: &App) -> Form<App> {
    let old = located.stack;
    let party = app.party();
    let mut fields = Fields::default();
    let name = fields.add(fields::words("Name", old.name.as_deref()).hint(&old.item.name));
    let qty = fields.add(fields::number("Quantity", Some(old.qty), HardLimit::Quantity));
    let making =
        old.item.coin.is_none().then(|| making_fields(&mut fields, old, app.browser.catalog()));
    let owner =
        Field::numbered("Owner", owners(party), |&owner| owner == old.owner, owner_digit(app));
    let owner = fields.add(owner);
    let pinned = fields.add(Field::flag("Pinned", old.pinned).hint("no plan moves it"));
    let note = fields.add(Field::text("Note", &old.note));
    let keep = Field::flag("Keep", old.keep).hint("no share-out sells it");
    let keep = old.item.coin.is_none().then(|| fields.add(keep));
    let condition = old.item.coin.is_none().then(|| condition_fields(&mut fields, located));
    let uses = old.item.coin.is_none().then(|| uses_fields(&mut fields, old));
    let hidden = Field::flag("Hidden", old.hidden).hint("players do not know that it is there");
    let hidden = located.holder.is_place().then(|| fields.add(hidden));

    let apply: Apply = Box::new(move |fields, stack| {
        stack.name = fields.get(&name)?;
        stack.qty = fields.get(&qty)?.unwrap_or(stack.qty);
        stack.owner = fields.get(&owner)?;
        stack.hidden = fields.get_or(&hidden, stack.hidden)?;
        stack.keep = fields.get_or(&keep, stack.keep)?;
        (stack.pinned, stack.note) = (fields.get(&pinned)?, fields.get(&note)?);
        making.iter().chain(&uses).chain(&condition).try_for_each(|apply| apply(fields, stack))
    });
    form(format!("Edit {}", old.title()), fields, vec![old.clone()], apply)
}

/// The fields that coins do not have: size, material, grade, Bulk, Price and disguise.
fn making_fields(fields: &mut Fields, old: &Stack, catalog: &Catalog) -> Apply {
    let game = catalog.game();
    let catalog = catalog.clone();
    let made = old.material.as_ref();
    let bare = Stack { bulk: None, price: None, ..old.clone() };
    let size = fields.add(Field::word("Size", old.size));
    let is_made_of = |material: &Option<Arc<Material>>| {
        material.as_ref() == made.map(|precious| &precious.material)
    };
    let material = fields.add(Field::choice("Material", made_of(game, made), is_made_of));
    let quality =
        Field::none_or("Material grade", "the lowest made", variants(), made.map(|m| m.grade));
    let quality = fields.add(quality);
    let has_grade = game == Game::Starfinder && old.item.is_weapon_armor_or_shield();
    let grade = has_grade.then(|| fields.add(Field::word("Grade", old.effective_grade())));
    let by_the_rules = |figure: String| figure + " by the rules";
    let bulk = fields::bulk("Bulk", old.bulk).hint(by_the_rules(bare.unit_bulk(true).to_string()));
    let price = fields::money("Price", old.price, game)
        .hint(by_the_rules(bare.quoted_price(game).show(game)));
    let bulk = fields.add(bulk);
    let price = fields.add(price);
    let is_secret = fields.add(Field::flag("Unidentified", old.unidentified.is_some()));
    let shown = old.looks_like.as_ref().map(|item| item.name.clone()).or(old.unidentified.clone());
    let hint = format!("{}; or a catalog item's name", old.item.default_disguise());
    let disguise = fields.add(fields::words("Players see", shown.as_deref()).hint(hint));
    Box::new(move |fields, stack| {
        let quality = fields.get(&quality)?;
        let disguise = fields.get(&disguise)?;
        stack.size = fields.get(&size)?;
        stack.material =
            fields.get(&material)?.map(|material| PreciousMaterial::new(material, quality));
        let grade = fields.get_or(&grade, stack.effective_grade())?;
        if grade != stack.effective_grade() {
            stack.set_grade(grade);
        }
        (stack.bulk, stack.price) = (fields.get(&bulk)?, fields.get(&price)?);
        // Typing what players see makes the stack unidentified, even if that flag was not changed.
        let is_secret =
            fields.get(&is_secret)? || (stack.unidentified.is_none() && disguise.is_some());
        if !is_secret {
            stack.unidentified = None;
            stack.looks_like = None;
        } else if disguise != shown || stack.unidentified.is_none() {
            let item = disguise
                .as_deref()
                .and_then(|name| catalog.item(name))
                .filter(|item| item.coin.is_none());
            stack.looks_like = item.cloned();
            let name = disguise.filter(|_| item.is_none()).or(item.map(|_| String::new()));
            stack.unidentified = Some(name.unwrap_or_else(|| stack.item.default_disguise()));
        }
        Ok(())
    })
}

fn condition_fields(fields: &mut Fields, located: &Located<'_>) -> Apply {
    let old = located.stack.condition;
    let damage = fields::number(
        "Damage",
        Some(old.damage).filter(|&lost| lost > 0),
        HardLimit::Number("damage"),
    );
    let damage = located
        .stack
        .hit_points()
        .map(|points| fields.add(damage.hint(format!("of its {} Hit Points", points.full))));
    let broken = fields.add(Field::flag("Broken", old.broken));
    let shoddy =
        fields.add(Field::flag("Shoddy", old.shoddy).hint("half the Price, and never sold"));
    let temporary = fields.add(Field::flag("Temporary", old.temporary).hint("gone in the morning"));
    let was_implanted = located.is_implanted();
    let implanted = Field::flag("Implanted", true).hint("no, if that was a mistake");
    let implanted = was_implanted.then(|| fields.add(implanted));
    Box::new(move |fields, stack| {
        stack.condition = Condition {
            damage: fields.get_or(&damage, Some(old.damage))?.unwrap_or(0),
            broken: fields.get(&broken)?,
            shoddy: fields.get(&shoddy)?,
            temporary: fields.get(&temporary)?,
        };
        if !fields.get_or(&implanted, true)? {
            stack.carry = Carry::Carried;
        }
        Ok(())
    })
}

fn uses_fields(fields: &mut Fields, old: &Stack) -> Apply {
    let listed = UseCount::listed(&old.item).map_or("none".into(), |uses| uses.to_string());
    let uses = fields::number("Uses", old.uses, HardLimit::Number("uses"));
    let uses = fields.add(uses.hint(format!("in one unit; the catalog has {listed}")));
    let used = Some(old.used).filter(|&used| used > 0);
    let used =
        fields.add(fields::number::<u32>("Used", used, HardLimit::Number("uses")).hint("so far"));
    let ends = [
        ("it is gone", WhenSpent::Gone),
        ("it stays, empty", WhenSpent::Empty),
        ("they come back each morning", WhenSpent::Daily),
    ];
    let usual = WhenSpent::of(&old.item);
    let ends = ends.map(|(words, end)| (words.into(), Some(end).filter(|&end| end != usual)));
    let when_spent = fields.add(Field::choice("When spent", ends, |&end| {
        end.unwrap_or(usual) == old.when_spent.unwrap_or(usual)
    }));
    let was = old.used;
    Box::new(move |fields, stack| {
        (stack.uses, stack.when_spent) = (fields.get(&uses)?, fields.get(&when_spent)?);
        stack.used = fields.get(&used)?.unwrap_or(0);
        let most = UseCount::of(stack).map_or(0, |use_count| {
            use_count.full - u64::from(use_count.when_spent == WhenSpent::Gone)
        });
        match stack.used == was || u64::from(stack.used) <= most {
            true => Ok(()),
            false => Err(used.object(format!("at most {most} can be"))),
        }
    })
}

/// A field that is left alone changes none of the stacks.
pub fn edit_several(chosen: &[Located<'_>], app: &App) -> Form<App> {
    const KEPT: &str = "as they are";
    let party = app.party();
    let flag =
        |label| Field::none_or(label, KEPT, [("no".into(), false), ("yes".into(), true)], None);
    let mut fields = Fields::default();
    let size = fields.add(Field::none_or("Size", KEPT, variants(), None));
    let material = fields.add(Field::none_or("Material", KEPT, made_of(party.game, None), None));
    let bulk = fields.add(fields::bulk("Bulk", None).hint(KEPT));
    let price = fields.add(fields::money("Price", None, party.game).hint(KEPT));
    let is_secret = fields.add(flag("Unidentified"));
    let digit = owner_digit(app);
    let options = with_none(KEPT, owners(party));
    let owner =
        fields.add(Field::numbered("Owner", options, Option::is_none, |tag| digit(tag.as_ref()?)));
    let pinned = fields.add(flag("Pinned"));
    let note = fields.add(fields::words("Note", None).hint(KEPT));
    let hidden =
        chosen.iter().all(|located| located.holder.is_place()).then(|| fields.add(flag("Hidden")));
    let apply: Apply = Box::new(move |fields, stack| {
        stack.owner = fields.get(&owner)?.unwrap_or(stack.owner);
        stack.hidden = fields.get_or(&hidden, None)?.unwrap_or(stack.hidden);
        stack.pinned = fields.get(&pinned)?.unwrap_or(stack.pinned);
        stack.note = fields.get(&note)?.unwrap_or_else(|| stack.note.clone());
        if stack.item.coin.is_some() {
            return Ok(());
        }
        stack.size = fields.get(&size)?.unwrap_or(stack.size);
        let was = stack.material.as_ref().map(|material| material.material.clone());
        if let Some(material) = fields.get(&material)?.filter(|material| *material != was) {
            stack.material = material.map(|material| PreciousMaterial::new(material, None));
        }
        stack.bulk = fields.get(&bulk)?.or(stack.bulk);
        stack.price = fields.get(&price)?.or(stack.price);
        if let Some(is_secret) = fields.get(&is_secret)? {
            let disguise =
                stack.unidentified.take().unwrap_or_else(|| stack.item.default_disguise());
            stack.unidentified = is_secret.then_some(disguise);
        }
        Ok(())
    });

    let stacks = chosen.iter().map(|located| located.stack.clone()).collect();
    form(format!("Edit {}", counted(chosen.len(), "marked thing")), fields, stacks, apply)
}
