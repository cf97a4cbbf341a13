//! Editing one stack.

use super::money;
use crate::catalog::materials;
use crate::model::{Bulk, Edit, Found, Game, Limit, MaterialGrade, Party, Precious, Stack};
use crate::tui::dialog::Action;
use crate::tui::form::{Field, Form};
use strum::VariantArray;

/// The first option is "none", and each of `values` follows.
fn none_or(
    label: &'static str,
    none: &str,
    values: impl Iterator<Item = String>,
    index: Option<usize>,
) -> Field {
    Field::choice(
        label,
        [none.into()].into_iter().chain(values).collect(),
        index.map_or(0, |index| index + 1),
    )
}

fn making_fields(stack: &Stack, game: Game) -> Vec<Field> {
    let bare = Stack { bulk: None, price: None, ..stack.clone() };
    let made = stack.material.as_ref();
    let material =
        made.and_then(|made| materials().iter().position(|known| *known == made.material));
    let grades = MaterialGrade::VARIANTS.iter().map(MaterialGrade::to_string);
    let mut fields = vec![
        Field::word("Size", stack.size),
        none_or(
            "Material",
            "ordinary",
            materials().iter().map(|material| material.name.clone()),
            material,
        ),
        none_or("Material grade", "the lowest made", grades, made.map(|made| made.grade as usize)),
    ];
    fields.extend(
        (game == Game::Starfinder && stack.item.is_arms())
            .then(|| Field::word("Grade", stack.grade)),
    );
    fields.extend([
        Field::optional("Bulk", stack.bulk, format!("{} by the rules", bare.unit_bulk(true))),
        Field::optional(
            "Price",
            stack.price.map(|price| price.show(game)),
            format!("{} by the rules", bare.quoted_price(game).show(game)),
        ),
        Field::flag("Unidentified", stack.unidentified.is_some()),
        Field::optional("Players see", stack.unidentified.as_ref(), stack.item.disguise()),
    ]);
    fields
}

pub fn form(found: &Found<'_>, party: &Party) -> Form {
    let (old, game) = (found.stack.clone(), party.game);
    let owners: Vec<_> = party.holders().filter(|holder| holder.creature().is_some()).collect();
    let owner = owners.iter().position(|owner| Some(owner.id) == old.owner);
    let mut fields = vec![
        Field::optional("Name", old.name.as_ref(), &old.item.name),
        Field::text("Quantity", old.qty),
    ];
    if old.item.coin.is_none() {
        fields.extend(making_fields(&old, game));
    }
    fields.extend([
        none_or("Owner", "whoever has it", owners.iter().map(|owner| owner.name.clone()), owner),
        Field::flag("Pinned", old.pinned).hint("no plan moves it"),
        Field::text("Note", &old.note),
    ]);
    let owners: Vec<_> = owners.iter().map(|owner| owner.id).collect();
    Form::new(format!("Edit {}", old.title()), fields, move |form, _| {
        let text = |label| Some(form.text(label).to_owned()).filter(|text| !text.is_empty());
        let picked = |label| form.index(label).checked_sub(1);
        let mut stack = Stack {
            name: text("Name"),
            qty: form.number("Quantity", Limit::Quantity)?.unwrap_or(old.qty),
            owner: picked("Owner").map(|index| owners[index]),
            pinned: form.flag("Pinned"),
            note: form.text("Note").into(),
            ..old.clone()
        };
        stack.was = stack.was.filter(|_| stack.owner == old.owner);
        if old.item.coin.is_none() {
            let grade = picked("Material grade").map(|index| MaterialGrade::VARIANTS[index]);
            let is_secret = form.flag("Unidentified")
                || (old.unidentified.is_none() && text("Players see").is_some());
            stack.size = form.word("Size");
            stack.material =
                picked("Material").map(|index| Precious::new(materials()[index].clone(), grade));
            stack.grade =
                if form.text("Grade").is_empty() { old.grade } else { form.word("Grade") };
            stack.bulk = form.read("Bulk", Bulk::from_bulk_or_weight)?;
            stack.price = form.read("Price", money(game))?;
            stack.unidentified =
                is_secret.then(|| text("Players see").unwrap_or_else(|| old.item.disguise()));
        }
        Ok(Action::Decree(Edit::Revise(Box::new(stack))))
    })
}

/// Asks for a quantity on one line.
pub fn count(title: String, qty: u32, then: impl Fn(u32) -> Action + 'static) -> Form {
    let submit = move |form: &Form, _: &Party| {
        Ok(then(form.number("How many", Limit::Quantity)?.unwrap_or(qty)))
    };
    Form::new(title, vec![Field::text("How many", qty)], submit).inline()
}
