//! How an unidentified stack appears to players, and the claim that waits for it to be identified.

use std::sync::Arc;

use num_integer::Integer;

use super::{Carry, Category, Hands, Investment, Item, Stack, UseCount};
use crate::model::identity::HolderId;
use crate::model::units::{Bulk, Money, Value};

/// The item id that players see for a stack whose disguise is only a name.
pub const UNIDENTIFIED: &str = "unidentified";

/// A member's claim on an unidentified stack. Its final value is worked out when the stack is
/// identified.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingClaim {
    pub by: HolderId,
    /// How far the claim has put the member ahead so far.
    pub counted_at: Money,
    /// A value that the user typed, which the claim will count as in place of the house rule's.
    pub typed_worth: Option<Money>,
    /// How many units those amounts are for, since the stack may be split or joined.
    pub qty: u32,
}

impl PendingClaim {
    /// Reduces the amounts and the quantity by their common factor. Equal claims on stacks of
    /// different sizes then compare equal, so those stacks can merge.
    pub fn in_lowest_terms(self) -> Self {
        let common = self
            .counted_at
            .0
            .gcd(&self.typed_worth.unwrap_or_default().0)
            .gcd(&self.qty.into())
            .max(1);
        let part = |amount: Money| Money(amount.0 / common);
        Self {
            by: self.by,
            counted_at: part(self.counted_at),
            typed_worth: self.typed_worth.map(part),
            qty: self.qty / common as u32,
        }
    }

    pub fn for_units(self, qty: u32) -> Self {
        let part =
            |amount: Money| Value::from(amount).times_fraction(qty.into(), self.qty).rounded_down();
        Self {
            by: self.by,
            counted_at: part(self.counted_at),
            typed_worth: self.typed_worth.map(part),
            qty,
        }
    }
}

/// The stack as players see it, without its contents. `is_worn` says whether a creature wears it.
/// An unidentified stack keeps only what anyone could tell by lifting it.
pub fn as_seen_without_contents(stack: &Stack, is_worn: bool) -> Stack {
    match stack.disguise() {
        None => without_secrets(stack),
        Some(name) => disguised(stack, &name, is_worn),
    }
}

/// An identified stack as players see it. Every field is named here, so that a new one does not
/// reach players until someone has decided that it may.
fn without_secrets(stack: &Stack) -> Stack {
    let attached = stack.attached.iter().filter(|attachment| !attachment.hidden);
    let mut seen = Stack {
        note: String::new(),
        claimed: None,
        contents: Vec::new(),
        attached: attached.map(|attachment| as_seen_without_contents(attachment, false)).collect(),

        id: stack.id,
        item: stack.item.clone(),
        qty: stack.qty,
        name: stack.name.clone(),
        carry: stack.carry,
        size: stack.size,
        material: stack.material.clone(),
        grade: stack.grade,
        bulk: stack.bulk,
        price: stack.price,
        owner: stack.owner,
        former_place: stack.former_place.clone(),
        unidentified: stack.unidentified.clone(),
        looks_like: stack.looks_like.clone(),
        hidden: stack.hidden,
        used: stack.used,
        uses: stack.uses,
        when_spent: stack.when_spent,
        fired: stack.fired,
        condition: stack.condition,
        invested: stack.invested,
        pair: stack.pair,
        pinned: stack.pinned,
        keep: stack.keep,
        wanted_by: stack.wanted_by.clone(),
        comments: stack.comments.clone(),
    };
    // Armor that is invested only for a secret rune would give that away.
    seen.invested &= Investment::of(&seen) == Investment::of(stack);
    seen
}

/// An unidentified stack as players see it. It starts as a new stack, so a field that is not copied
/// here stays secret.
fn disguised(stack: &Stack, name: &str, is_worn: bool) -> Stack {
    let bulk = stack.unit_bulk(is_worn);
    let seen = match &stack.looks_like {
        Some(item) => {
            let mut seen = Stack {
                pinned: stack.pinned,
                pair: stack.pair,
                former_place: stack.former_place.clone(),
                ..Stack::new(item.clone(), stack.qty)
            };
            seen.make_for(stack.size);
            // Hide the investment if the disguise would not be invested: an invested rope would
            // give the secret away.
            seen.invested = stack.invested && Investment::of(&seen) == Investment::of(stack);
            let way_of_use = |stack: &Stack| {
                UseCount::of(stack).map(|use_count| (use_count.per_unit, use_count.when_spent))
            };
            // Show spent uses only if the disguise is used up in the same way as the real item.
            seen.used = if way_of_use(&seen) == way_of_use(stack) { stack.used } else { 0 };
            seen.bulk = Some(bulk).filter(|&bulk| bulk != seen.unit_bulk(is_worn));
            seen
        }
        None => {
            let category =
                if stack.contents.is_empty() { Category::Gear } else { Category::Container };
            let bulk_per = if bulk == Bulk::Negligible { 1 } else { stack.item.bulk_per };
            let hands = stack.item.leaves_hand_free().then_some(Hands::Strapped);
            let item = Item { category, bulk_per, hands, ..Item::new(UNIDENTIFIED, name, bulk) };
            Stack::new(Arc::new(item), stack.qty)
        }
    };
    Stack {
        id: stack.id,
        carry: stack.carry,
        owner: stack.owner,
        keep: stack.keep,
        wanted_by: stack.wanted_by.clone(),
        ..seen
    }
}

/// The stacks as players see them, with all their contents. `is_on_body` says whether they are
/// directly on a creature.
pub fn as_seen_with_contents(stacks: &[Stack], is_on_body: bool) -> Vec<Stack> {
    let whole = |stack: &Stack| Stack {
        contents: as_seen_with_contents(&stack.contents, false),
        ..as_seen_without_contents(stack, is_on_body && stack.carry == Carry::Worn)
    };
    stacks.iter().filter(|stack| !stack.hidden).map(whole).collect()
}
