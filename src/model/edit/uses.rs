//! Spending a thing's uses, and getting them back (`docs/rules.md`, section 9).

use super::draft::Draft;
use super::{Pick, damage, firing};
use crate::model::events::{Event, SpentUses};
use crate::model::party::{RangedWeapon, StackId, UseCount, WhenSpent, as_seen_without_contents};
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
    located.check_obtained()?;
    damage::check_whole(stack)?;
    let is_fired = stack.item.ammo.is_needed() && !stack.item.ammo.is_powered();
    if is_fired && (count.is_none() || use_count.is_none()) {
        return firing::fire(draft, id, count.unwrap_or(1), None);
    }
    ensure(!stack.item.is_runestone() || stack.attached.is_empty(), || {
        format!("{} is used by dragging its rune onto something", stack.title())
    })?;
    ensure(use_count.is_some(), || match stack.title() {
        title if stack.item.is_staff() => format!("{title} has no charges yet"),
        title if stack.item.ammo.is_powered() => {
            format!("{title} spends a charge each day, and none on an attack")
        }
        title => format!("{title} has no uses to count"),
    })?;
    let is_invested_with_host = located.host().is_some_and(|host| host.invested);
    ensure(!stack.awaits_investment() || is_invested_with_host, || {
        format!("{} works only while it is invested", stack.title())
    })?;
    if !stack.item.food {
        let mut cost = draft.cost.clone();
        cost.add_use(&located, &draft.loads);
        draft.cost = cost;
    }
    let spent_uses = vec![spend(draft, id, count.unwrap_or(1).into())?];
    let left = what_is_left(draft, id);
    draft.record(Event::Spent { who, weapon: None, spent: spent_uses, left })
}

/// Uses the stack as players take it to be used. A ring that passes for a potion is gone once it is
/// drunk, and one that passes for a wand is given a wand's uses to count.
pub fn use_as_seen(draft: &mut Draft<'_>, id: StackId, uses: u64) -> Result<(), Refusal> {
    let who = draft.find(id)?.holder.id;
    let stack = draft.stack_mut(id)?;
    let own = (stack.uses, stack.when_spent, stack.used);
    let seen = UseCount::of_or_single_use(&as_seen_without_contents(stack, false));
    let real = UseCount::of_or_single_use(stack);
    if (seen.per_unit, seen.when_spent) != (real.per_unit, real.when_spent) {
        (stack.uses, stack.when_spent, stack.used) =
            (Some(seen.per_unit), Some(seen.when_spent), 0);
    }
    let spent = vec![spend(draft, id, uses)?];
    if seen.is_by_the_unit()
        && let Ok(rest) = draft.stack_mut(id)
    {
        (rest.uses, rest.when_spent, rest.used) = own;
    }
    let left = what_is_left(draft, id);
    draft.record(Event::Spent { who, weapon: None, spent, left })
}

fn what_is_left(draft: &Draft<'_>, id: StackId) -> String {
    let left = draft.find(id).ok().map(|located| {
        UseCount::of_or_single_use(located.stack)
            .text()
            .unwrap_or_else(|| with_separators(located.stack.qty))
    });
    format!("{} left", left.as_deref().unwrap_or("none"))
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
