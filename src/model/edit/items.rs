//! Changing the party's own catalog.

use std::sync::Arc;

use super::draft::Draft;
use crate::model::events::Event;
use crate::model::party::{Holder, Item, Stack};
use crate::model::refusal::Refusal;

pub fn define(draft: &mut Draft<'_>, items: &[Arc<Item>]) -> Result<(), Refusal> {
    items.iter().try_for_each(|item| item.check())?;
    draft.party.define_items(items.to_vec());
    items.iter().try_for_each(|item| draft.record(Event::ItemDefined(item.name.clone())))
}

pub fn undefine(
    draft: &mut Draft<'_>,
    id: &str,
    replacement: Option<&Arc<Item>>,
) -> Result<(), Refusal> {
    let party = &mut draft.party;
    party.replace_items(|item_id| replacement.filter(|_| item_id == id));
    for holder in &mut party.holders {
        if let Some((sheet, new)) = holder.sheet.as_ref().zip(replacement) {
            let sheet = sheet.with_item_replaced(id, &new.id);
            Arc::make_mut(holder).sheet = Some(Arc::new(sheet));
        }
    }
    let index =
        party.own_items.iter().position(|item| &*item.id == id).ok_or_else(Refusal::gone)?;
    let name = Arc::make_mut(&mut party.own_items).remove(index).name.clone();
    // The replacement may be the built-in item with the same id.
    let is_user =
        |holder: &&Holder| holder.all_stacks().flat_map(Stack::items).any(|item| &*item.id == id);
    if let Some(user) = party.holders().find(is_user).filter(|_| replacement.is_none()) {
        return Err(format!("{} still has {name}", user.name).into());
    }
    Arc::make_mut(&mut party.needs).retain(|need| replacement.is_some() || &*need.item.id != id);
    draft.record(Event::ItemRemoved {
        name,
        heir: replacement.map(|replacement| replacement.name.clone()),
    })
}
