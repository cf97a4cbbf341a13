//! Spending a thing's uses, and getting them back (`docs/rules.md`, section 9).

use super::draft::Draft;
use super::{Pick, firing};
use crate::model::events::{Event, SpentUses};
use crate::model::party::{RangedWeapon, Stack, StackId, UseCount, WhenSpent};
use crate::model::refusal::{Refusal, ensure};
use crate::text::number::with_separators;

/// Spends `uses` from the stack, and removes any units that this uses up.
pub fn spend(draft: &mut Draft<'_>, id: StackId, uses: u64) -> Result<SpentUses, Refusal> {
    let located = draft.find(id)?;
    let stack = located.stack;
    let use_count = UseCount::of_or_single_use(located.stack);
    ensure(uses <= use_count.left, || {
        match (stack.title(), use_count.left, use_count.when_spent) {
            (title, 0, WhenSpent::Daily) => format!("{title} is spent until the morning"),
            (title, 0, _) => format!("{title} is empty"),
            (title, left, _) => format!("{title} has only {} left", with_separators(left)),
        }
    })?;
    let used_up = SpentUses::of(&located, uses, &draft.party);
    let spent = use_count.spent() + uses;
    let (gone, used) = match use_count.when_spent {
        WhenSpent::Gone => {
            ((spent / u64::from(use_count.per_unit)) as u32, spent % u64::from(use_count.per_unit))
        }
        WhenSpent::Empty | WhenSpent::Daily => (0, spent),
    };
    if gone == stack.qty {
        ensure(stack.contents.is_empty(), || format!("{} has things in it", stack.title()))?;
        draft.take(Pick { stack: id, qty: gone })?;
    } else {
        let stack = draft.unit_mut(id)?;
        stack.qty -= gone;
        stack.used = used.try_into().unwrap_or(u32::MAX);
    }
    Ok(used_up)
}

/// Uses the stack `count` times. With no count, a weapon fires even if it also has uses of its own.
pub fn use_stack(draft: &mut Draft<'_>, id: StackId, count: Option<u32>) -> Result<(), Refusal> {
    ensure(count != Some(0), || "that uses nothing".into())?;
    let located = draft.find(id)?;
    let stack = located.stack;
    let who = located.holder.id;
    let use_count = UseCount::of(located.stack);
    if RangedWeapon::of(&located).is_some() && (count.is_none() || use_count.is_none()) {
        return firing::fire(draft, id, count.unwrap_or(1));
    }
    ensure(use_count.is_some(), || match stack.title() {
        title if stack.item.is_staff() => format!("{title} has no charges yet"),
        title => format!("{title} has no uses to count"),
    })?;
    if !stack.item.food {
        let mut cost = draft.cost.clone();
        cost.add_use(&located, &draft.loads);
        draft.cost = cost;
    }
    let spent_uses = vec![spend(draft, id, count.unwrap_or(1).into())?];
    let left = draft.find(id).ok().map(|located| {
        UseCount::of_or_single_use(located.stack)
            .text()
            .unwrap_or_else(|| with_separators(located.stack.qty))
    });
    let left = format!("{} left", left.as_deref().unwrap_or("none"));
    draft.record(Event::Spent { who, weapon: None, spent: spent_uses, left })
}

/// Reloads a weapon, and fills up anything else that is not used up for good.
pub fn reload(draft: &mut Draft<'_>, id: StackId) -> Result<(), Refusal> {
    let located = draft.find(id)?;
    if RangedWeapon::of(&located).is_some() {
        return firing::reload(draft, id);
    }
    let title = located.stack.title();
    let use_count =
        UseCount::of(located.stack).filter(|use_count| use_count.when_spent != WhenSpent::Gone);
    let use_count = use_count.ok_or_else(|| format!("{title} cannot be reloaded or recharged"))?;
    ensure(use_count.spent() > 0, || format!("{title} is full"))?;
    draft.unit_mut(id)?.used = 0;
    draft.record(Event::Recharged(draft.lot(id)?))
}

/// Restores the daily uses of every stack in the party. Returns how many stacks that changed.
pub fn renew_daily_uses(draft: &mut Draft<'_>) -> usize {
    let is_spent = |stack: &Stack| {
        stack.used > 0
            && UseCount::of(stack).is_some_and(|use_count| use_count.when_spent == WhenSpent::Daily)
    };
    let stacks = draft.party.holders().flat_map(|holder| holder.all_stacks());
    let renewed = stacks.filter(|stack| is_spent(stack)).count();
    draft.party.change_stacks(is_spent, |stack| stack.used = 0);
    renewed
}

pub fn morning(draft: &mut Draft<'_>, charges: &[(StackId, u32)]) -> Result<(), Refusal> {
    let mut staves = Vec::new();
    let mut is_news = false;
    for &(id, charges) in charges {
        let uses = (charges > 0).then_some(charges);
        let staff = draft.stack_mut(id)?;
        is_news |= (staff.uses, staff.used) != (uses, 0);
        staff.uses = uses;
        staff.used = 0;
        staves.extend(uses.map(|charges| (staff.title(), charges)));
    }
    let renewed = renew_daily_uses(draft);
    ensure(is_news || renewed > 0, || "nothing has been spent that a morning brings back".into())?;
    draft.record(Event::Morning { renewed, staves })
}
