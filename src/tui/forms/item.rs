//! Items of the party's own: making one, editing one, and going through those that an import made.

use std::sync::Arc;

use strum::VariantArray;

use super::money;
use crate::catalog::Catalog;
use crate::model::{Bulk, Capacity, Category, Edit, Game, Item, Spot, Stack};
use crate::text::capitalised;
use crate::tui::dialog::Action;
use crate::tui::form::{Fault, Field, Form};

fn kinds() -> Vec<Category> {
    Category::VARIANTS
        .iter()
        .copied()
        .filter(|kind| !matches!(kind, Category::Treasure | Category::Money))
        .collect()
}

fn fields(item: &Item, game: Game) -> Vec<Field> {
    let kind = kinds().iter().position(|&kind| kind == item.category).unwrap_or(0);
    let bulk = Some(item.bulk).filter(|_| !item.guessed);
    vec![
        Field::text("Name", &item.name),
        Field::flag("Treasure?", item.category == Category::Treasure)
            .hint("treasure sells in full, the rest for half"),
        Field::optional(
            "Bulk or weight",
            bulk,
            format!("2, L, -, 7 lb, 3 kg; empty guesses {}", item.bulk),
        ),
        Field::optional(
            "Price",
            item.price.map(|price| price.show(game)),
            format!("in {}", game.standard_coin().id()),
        ),
        Field::choice("If not, it is", kinds().iter().map(Category::to_string).collect(), kind),
        Field::optional("Holds", item.capacity, "in Bulk, if it is a container"),
        Field::optional(
            "Ignores",
            Some(item.ignored).filter(|&ignored| ignored != Capacity::default()),
            "Bulk of its contents",
        ),
        Field::flag("Extradimensional", item.extradimensional),
    ]
}

fn read(form: &Form, old: &Item, game: Game) -> Result<Item, Fault> {
    let bulk = form.read("Bulk or weight", Bulk::from_bulk_or_weight)?;
    let kind = kinds()[form.index("If not, it is")];
    // Choosing another kind says "not treasure" as plainly as the question does.
    let is_treasure = form.flag("Treasure?") && (kind == Category::Gear || kind == old.category);
    Ok(Item {
        name: form.name()?,
        category: if is_treasure { Category::Treasure } else { kind },
        bulk: bulk.unwrap_or(old.bulk),
        guessed: bulk.is_none(),
        price: form.read("Price", money(game))?,
        capacity: form.read("Holds", str::parse)?,
        ignored: form.read("Ignores", str::parse)?.unwrap_or_default(),
        extradimensional: form.flag("Extradimensional"),
        ..old.clone()
    })
}

/// A new item, of which `qty` go to `spot` if there is one.
pub fn create(name: &str, qty: u32, spot: Option<Spot>, game: Game) -> Form {
    let name = capitalised(name.into());
    let category = if name.is_empty() { Category::Gear } else { Category::Treasure };
    let blank = Item { category, guessed: true, ..Item::new("", &name, Bulk::Light) };
    let form = Form::new("New item of your own", fields(&blank, game), move |form, party| {
        let item = read(form, &blank, game)?;
        let item = Arc::new(Item { id: Catalog::of(party).unused_id(&item.name).into(), ..item });
        let add = spot.map(|spot| Edit::Add(vec![Stack::new(item.clone(), qty)], spot));
        Ok(Action::Attempt(Edit::Batch([Edit::Define(item)].into_iter().chain(add).collect())))
    });
    form.starting_at(if name.is_empty() { "Name" } else { "Treasure?" })
}

pub fn edit(item: &Arc<Item>, game: Game) -> Form {
    let old = item.clone();
    Form::new(format!("Edit {}", item.name), fields(item, game), move |form, _| {
        Ok(Action::Decree(Edit::Define(Arc::new(read(form, &old, game)?))))
    })
}

/// The first of the imported items still to be looked at.
pub fn review(items: &[Arc<Item>], game: Game) -> Option<Form> {
    let (old, rest) = items.split_first().map(|(first, rest)| (first.clone(), rest.to_vec()))?;
    let mut fields = fields(&old, game);
    fields.insert(1, Field::text("It is really", "").hint("a catalog item's name, if it is one"));
    let more = if rest.is_empty() { "the last".into() } else { format!("{} more", rest.len()) };
    let title = format!("Not in the catalog: {} ({more})", old.name);
    let form = Form::new(title, fields, move |form, party| {
        let catalog = Catalog::of(party);
        let known = |name: &str| {
            let item = catalog
                .identify(name)
                .map(|found| found.stack.item)
                .filter(|item| item.id != old.id);
            item.ok_or_else(|| catalog.unknown(name))
        };
        let edit = match form.read("It is really", known)? {
            Some(known) => Edit::Undefine(old.id.clone(), Some(known)),
            None => Edit::Define(Arc::new(read(form, &old, game)?)),
        };
        Ok(Action::Review(edit, rest.clone()))
    });
    Some(form.starting_at("Bulk or weight"))
}
