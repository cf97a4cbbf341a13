//! Wants: players asking for pieces of the loot.

use super::{Holder, Located, Party, Stack};
use crate::model::identity::HolderId;
use crate::text::joined_with_and;

/// A piece of loot, and one member who has asked for it.
#[derive(Clone)]
pub struct Want<'a> {
    pub loot: Located<'a>,
    pub by: HolderId,
}

impl Stack {
    pub(in crate::model) fn set_wanted(&mut self, by: HolderId, is_wanted: bool) {
        if !is_wanted {
            self.wanted_by.retain(|&member| member != by);
        } else if !self.wanted_by.contains(&by) {
            self.wanted_by.push(by);
        }
    }
}

impl Holder {
    pub(in crate::model) fn has_wanted_stacks(&self) -> bool {
        self.all_stacks().any(|stack| !stack.wanted_by.is_empty())
    }
}

impl Located<'_> {
    /// Money is shared out, and so is not asked for.
    pub fn can_be_wanted(&self) -> bool {
        self.is_listed_loot() && self.stack.item.coin.is_none()
    }
}

impl Party {
    /// Every want that could be granted now.
    pub fn wants(&self) -> Vec<Want<'_>> {
        let holders = self.holders().filter(|holder| holder.has_wanted_stacks());
        let mut wants = Vec::new();
        for loot in holders.flat_map(Located::all).filter(Located::can_be_wanted) {
            wants.extend(loot.stack.wanted_by.iter().map(|&by| Want { loot: loot.clone(), by }));
        }
        wants
    }

    /// Who wants the stack, in words: `Ann and Bo want it`.
    pub fn describe_wants(&self, stack: &Stack) -> Option<String> {
        let verb = match stack.wanted_by.len() {
            0 => return None,
            1 => "wants",
            _ => "want",
        };
        let names = joined_with_and(stack.wanted_by.iter().map(|&member| self.name_of(member)));
        Some(format!("{names} {verb} it"))
    }
}
