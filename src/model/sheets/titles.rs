//! What to call a thing, so that a player can find it in their own tool.

use std::sync::Arc;

use super::belongings::Belonging;
use crate::model::party::{Item, SheetTool, Stack};
use crate::model::units::Size;
use crate::text::name::{name_key, unbracketed};

/// The items that Pathbuilder spells differently from the catalog, by id. Those that the remaster
/// renamed are not here, since Pathbuilder has their new names too.
pub const PATHBUILDER_NAMES: [(&str, &str); 13] = [
    ("bracelet-of-dashing", "Bracelets of Dashing"),
    ("chain-10-feet", "Chain"),
    ("clothing-cold-weather", "Clothing (Winter)"),
    ("corrective-lenses", "Basic Corrective Lenses"),
    ("energy-robe-of-acid", "Energy Robe (Acid)"),
    ("energy-robe-of-cold", "Energy Robe (Cold)"),
    ("energy-robe-of-electricity", "Energy Robe (Electricity)"),
    ("energy-robe-of-fire", "Energy Robe (Fire)"),
    ("fingerprint-kit", "Fingerprinting Kit"),
    ("hide-armor", "Hide"),
    ("ladder-10-foot", "Ladder"),
    ("oil-1-pint", "Oil"),
    ("standard-astrolabe", "Astrolabe (Standard)"),
];

impl SheetTool {
    fn name_for(self, item: &Item) -> Option<&'static str> {
        let names = if self == Self::Pathbuilder { &PATHBUILDER_NAMES[..] } else { &[] };
        names.iter().find(|(id, _)| *id == &*item.id).map(|&(_, name)| name)
    }
}

impl Belonging {
    /// Its title with another name for its item, if one is given. A sheet's gear is all of its
    /// character's size, so the title leaves that out.
    pub fn title_with(&self, item_name: Option<&str>) -> String {
        title(&self.seen, item_name)
    }

    /// Its title for someone who must find it in a list of items. A name that the party gave it is
    /// followed by what it is: `Tollkeeper (+1 Warhammer)`.
    pub fn title_to_add(&self, tool: SheetTool) -> String {
        let seen = &self.seen;
        let item_name = tool.name_for(&seen.item);
        let Some(name) = &seen.name else { return title(seen, item_name) };
        let what = title(&Stack { name: None, ..seen.clone() }, item_name);
        let is_evident =
            seen.is_told_by_name() || name_key(name).contains(&name_key(unbracketed(&what)));
        if is_evident { name.clone() } else { format!("{name} ({what})") }
    }
}

fn title(stack: &Stack, item_name: Option<&str>) -> String {
    let item = match item_name {
        Some(name) => Arc::new(Item { name: name.into(), ..Item::clone(&stack.item) }),
        None => stack.item.clone(),
    };
    let stack = Stack { item, size: Size::Medium, ..stack.clone() };
    if stack.name.is_some() {
        return stack.title();
    }
    let grade = stack.material.as_ref().map(|material| format!(" ({}-Grade)", material.grade));
    stack.title() + &grade.unwrap_or_default() + &stack.unmentioned_attachments()
}
