//! The forms for the party's own items: creating one, editing one, and checking those that an
//! import created.

use std::sync::Arc;

use strum::VariantArray;

use super::commit::{submit, submit_with_last_undo};
use super::{catalog, fields};
use crate::catalog::Catalog;
use crate::model::{Bulk, Capacity, Category, Edit, Game, Goods, Item, Money, Spot, Stack};
use crate::text::capitalised;
use crate::tui::state::App;
use crate::tui::widgets::{Field, FieldId, Fields, Form, Objection};

/// The fields of an item, apart from its name.
struct ItemFields {
    is_treasure: FieldId<bool>,
    bulk: FieldId<Option<Bulk>>,
    price: FieldId<Option<Money>>,
    kind: FieldId<Category>,
    capacity: FieldId<Option<Capacity>>,
    ignored: FieldId<Option<Capacity>>,
    extradimensional: FieldId<bool>,
    food: FieldId<bool>,
}

impl ItemFields {
    fn add(fields: &mut Fields, item: &Item, game: Game) -> Self {
        let is_kind = |kind: &&Category| !matches!(kind, Category::Treasure | Category::Money);
        let kinds = Category::VARIANTS.iter().filter(is_kind).map(|&kind| (kind.to_string(), kind));
        let is_treasure = Field::flag("Treasure?", item.category == Category::Treasure);
        let bulk = fields::bulk("Bulk or weight", Some(item.bulk).filter(|_| !item.guessed));
        let price = fields::money("Price", item.price, game);
        let capacity = fields::capacity("Holds", item.capacity);
        let ignored = Some(item.ignored_bulk).filter(|&ignored| ignored != Capacity::default());
        Self {
            is_treasure: fields.add(is_treasure.hint("treasure sells in full, the rest for half")),
            bulk: fields
                .add(bulk.hint(format!("2, L, -, 7 lb, 3 kg; empty guesses {}", item.bulk))),
            price: fields.add(price.hint(format!("in {}", game.standard_coin().id()))),
            kind: fields.add(Field::choice("If not, it is", kinds, |&kind| kind == item.category)),
            capacity: fields.add(capacity.hint("in Bulk, if it is a container")),
            ignored: fields.add(fields::capacity("Ignores", ignored).hint("Bulk of its contents")),
            extradimensional: fields.add(Field::flag("Extradimensional", item.extradimensional)),
            food: fields
                .add(Field::flag("Food", item.food).hint("one is a day's, unless it has uses")),
        }
    }

    fn read(&self, fields: &Fields, name: String, old: &Item) -> Result<Item, Objection> {
        let bulk = fields.get(&self.bulk)?;
        let kind = fields.get(&self.kind)?;
        // Choosing another kind means "not treasure", even if that flag was not changed.
        let is_treasure =
            fields.get(&self.is_treasure)? && (kind == Category::Gear || kind == old.category);
        Ok(Item {
            name,
            category: if is_treasure { Category::Treasure } else { kind },
            bulk: bulk.unwrap_or(old.bulk),
            guessed: bulk.is_none(),
            price: fields.get(&self.price)?,
            capacity: fields.get(&self.capacity)?,
            ignored_bulk: fields.get(&self.ignored)?.unwrap_or_default(),
            extradimensional: fields.get(&self.extradimensional)?,
            food: fields.get(&self.food)?,
            ..old.clone()
        })
    }
}

/// The form for a new item. If there is a `spot`, `qty` of it are added there.
pub fn create(typed: &str, qty: u32, spot: Option<Spot>, game: Game) -> Form<App> {
    let category = if typed.is_empty() { Category::Gear } else { Category::Treasure };
    let blank =
        Item { category, guessed: true, ..Item::new("", &capitalised(typed.into()), Bulk::Light) };
    let mut fields = Fields::default();
    let name = fields.add(fields::name(&blank.name));
    let item_fields = ItemFields::add(&mut fields, &blank, game);
    if !typed.is_empty() {
        fields.start_at(&item_fields.is_treasure);
    }
    Form::new("New item of your own", fields, move |fields, app: &mut App| {
        let item = item_fields.read(fields, fields.get(&name)?, &blank)?;
        let item = Arc::new(Item {
            id: app.browser.catalog().unused_id(&item.name, |_| false).into(),
            ..item
        });
        let add = spot.map(|spot| Edit::Add(Goods::of(Stack::new(item.clone(), qty)), Some(spot)));
        let edit = Edit::Batch([Edit::DefineItems(vec![item])].into_iter().chain(add).collect());
        submit(app, edit)?;
        catalog::search_afresh(app);
        Ok(())
    })
}

pub fn edit(old: Arc<Item>, game: Game) -> Form<App> {
    let mut fields = Fields::default();
    let name = fields.add(fields::name(&old.name));
    let item_fields = ItemFields::add(&mut fields, &old, game);
    Form::new(format!("Edit {}", old.name), fields, move |fields, app: &mut App| {
        let item = item_fields.read(fields, fields.get(&name)?, &old)?;
        submit(app, Edit::DefineItems(vec![Arc::new(item)]))?;
        Ok(())
    })
}

/// Asks about each of these imported items in turn. The answers are part of the import's undo step.
pub fn review(app: &mut App, items: &[Arc<Item>]) {
    let Some((old, rest)) = items.split_first() else { return };
    let old = old.clone();
    let rest = rest.to_vec();
    let mut fields = Fields::default();
    let name = fields.add(fields::name(&old.name));
    let really =
        fields.add(fields::words("It is really", None).hint("a catalog item's name, if it is one"));
    let item_fields = ItemFields::add(&mut fields, &old, app.party().game);
    fields.start_at(&item_fields.bulk);
    let more = if rest.is_empty() { "the last".into() } else { format!("{} more", rest.len()) };
    let title = format!("Not in the catalog: {} ({more})", old.name);
    app.open(Form::new(title, fields, move |fields, app: &mut App| {
        let edit = match fields.get(&really)? {
            Some(typed) => {
                let known = other_item(app.browser.catalog(), &typed, &old);
                Edit::RemoveItem {
                    id: old.id.clone(),
                    replacement: Some(known.map_err(|reason| really.object(reason))?),
                }
            }
            None => Edit::DefineItems(vec![Arc::new(item_fields.read(
                fields,
                fields.get(&name)?,
                &old,
            )?)]),
        };
        submit_with_last_undo(app, edit)?;
        review(app, &rest);
        Ok(())
    }));
}

fn other_item(catalog: &Catalog, name: &str, than: &Item) -> Result<Arc<Item>, String> {
    let item = catalog.recognise(name).map(|recognised| recognised.stack.item);
    item.filter(|item| item.id != than.id).ok_or_else(|| catalog.unknown_item_message(name))
}
