//! Making a sheet's gear fit to be compared with the party's true stacks. A sheet lists a disguised
//! thing as what it appears to be, and lists what others carry for its character.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::owner::SheetOwner;
use crate::import::intake::Intake;
use crate::model::{Belonging, IncomingStack, Located, Money, Party, Stack, ThingKind};
use crate::text::name::name_key;

/// The key that stacks are grouped by. All money is one group, and each scroll's spell and each
/// formula is a group of its own.
pub fn group_key(stack: &Stack) -> String {
    match stack.item.coin {
        Some(_) => String::new(),
        None if stack.is_told_by_name() => {
            format!("{} {}", stack.item.id, stack.plain_name().to_lowercase())
        }
        None => stack.item.id.to_string(),
    }
}

/// The key that tells variants of an item apart. Names, notes, Prices and uses are left out, since
/// the party's record of those is kept.
pub fn variant_key(stack: &Stack) -> String {
    let fitted = stack.attached.iter().filter(|attachment| attachment.item.is_attachment());
    let mut parts: Vec<&str> = fitted.map(|attachment| &*attachment.item.id).collect();
    parts.sort_unstable();
    let material = stack.material.as_ref().map(|material| (&material.material.id, material.grade));
    let quality = (stack.effective_grade(), stack.condition.shoddy, stack.condition.temporary);
    format!("{} {parts:?} {material:?} {quality:?} {}", stack.item.id, stack.size)
}

/// Changes up to `left` units of the stacks that match, at any depth, and counts them off. `change`
/// is given those units, and returns the stacks that take their place.
fn change_in(
    stack: Stack,
    left: &mut u32,
    matches: &impl Fn(&Stack) -> bool,
    change: &impl Fn(Stack) -> Vec<Stack>,
) -> Vec<Stack> {
    let contents =
        stack.contents.into_iter().flat_map(|inner| change_in(inner, left, matches, change));
    let mut stack = Stack { contents: contents.collect(), ..stack };
    let units = if *left > 0 && matches(&stack) { stack.qty.min(*left) } else { 0 };
    *left -= units;
    match units {
        0 => vec![stack],
        _ if units == stack.qty => change(stack),
        _ => change(stack.split_off(units)).into_iter().chain([stack]).collect(),
    }
}

/// Like `change_in`, for a whole sheet.
fn change_units(
    sheet: Vec<IncomingStack>,
    left: &mut u32,
    matches: impl Fn(&Stack) -> bool,
    change: impl Fn(Stack) -> Vec<Stack>,
) -> Vec<IncomingStack> {
    let mut changed = Vec::new();
    for IncomingStack { stack, mut carry, invested } in sheet {
        for stack in change_in(stack, left, &matches, &change) {
            changed.push(IncomingStack { stack, carry: carry.take(), invested });
        }
    }
    changed
}

fn all_stacks(sheet: &[IncomingStack]) -> impl Iterator<Item = &Stack> {
    sheet.iter().flat_map(|new| Stack::walk(std::slice::from_ref(&new.stack)))
}

/// Puts each of the character's disguised things in the place of the row that stands for it, so that
/// taking the sheet's side undoes no secret.
pub fn with_secrets(
    mut sheet: Vec<IncomingStack>,
    owner: SheetOwner,
    intake: &Intake<'_>,
) -> Vec<IncomingStack> {
    let own =
        owner.stacks(intake.party()).filter(|(_, is_own)| *is_own).map(|(located, _)| located);
    let (secrets, known): (Vec<_>, Vec<_>) =
        own.partition(|located| located.stack.unidentified.is_some());
    // The true stacks that are in the sheet already, none of which may stand for another.
    let placed = RefCell::new(HashSet::new());
    let is_free = |stack: &Stack| !placed.borrow().contains(&stack.id);

    for located in secrets {
        let secret = located.stack;
        let host = located.host();
        let alone = Belonging::of(&Located { ancestors: Vec::new(), ..located.clone() });
        let Some(row) = alone.filter(|_| host.is_none_or(|host| host.unidentified.is_none()))
        else {
            continue;
        };
        let truth = |qty| {
            let stack = Stack { former_place: None, ..row.stack.copy(qty) };
            placed.borrow_mut().insert(stack.id);
            stack
        };
        let name = row.seen.plain_name();
        let as_read = intake.catalog.recognise(name).map(|read| read.stack.item);
        let is_the_item = |stack: &Stack| is_free(stack) && stack.item.id == secret.item.id;
        let passes_for_it = |stack: &Stack| match &stack.unidentified {
            Some(_) => is_the_item(stack),
            None => {
                ThingKind::of(stack).is_same_base(&row.kind)
                    || name_key(stack.plain_name()) == name_key(name)
                    || (secret.looks_like.is_none() && as_read.as_ref() == Some(&stack.item))
            }
        };

        let mut left = located.units();
        if let Some(host) = host {
            sheet = change_units(sheet, &mut left.clone(), passes_for_it, |row| row.contents);
            let is_host = |stack: &Stack| stack.item.id == host.item.id;
            sheet = change_units(sheet, &mut left, is_host, |mut host| {
                host.attached.retain(|part| !passes_for_it(part) && !is_the_item(part));
                host.attached.push(truth(1));
                vec![host]
            });
            continue;
        }
        let swap = |row: Stack| match secret.item.is_container() {
            true => vec![Stack { contents: row.contents, ..truth(row.qty) }],
            false => [truth(row.qty)].into_iter().chain(row.contents).collect(),
        };
        sheet = change_units(sheet, &mut left, passes_for_it, swap);
        // It may have been disguised only after the sheet had it under its true name.
        let units = |stack: &Stack| if is_the_item(stack) { u64::from(stack.qty) } else { 0 };
        let accounted_for = known.iter().map(|located| units(located.stack)).sum();
        let spare = all_stacks(&sheet).map(units).sum::<u64>().saturating_sub(accounted_for);
        sheet = change_units(sheet, &mut (spare.min(left.into()) as u32), is_the_item, swap);
    }
    sheet
}

/// The sheet without the character's things that others carry, as far as it has more than the
/// character does. Also returns how much of its money is such.
pub fn without_what_others_carry(
    mut sheet: Vec<IncomingStack>,
    owner: SheetOwner,
    party: &Party,
) -> (Vec<IncomingStack>, Money) {
    let own = owner.stacks(party).filter(|(located, is_own)| *is_own && !located.is_attached());
    let (here, elsewhere): (Vec<_>, Vec<_>) =
        own.map(|(located, _)| located).partition(|located| located.holder.id == owner.holder);
    let key =
        |stack: &Stack| (group_key(stack), stack.item.coin.is_none().then(|| variant_key(stack)));
    let units = |stack: &Stack| stack.money().map_or(stack.qty.into(), Money::signed);
    let mut surplus = HashMap::<_, i128>::new();
    for stack in all_stacks(&sheet) {
        *surplus.entry(key(stack)).or_default() += units(stack);
    }
    for Located { stack, .. } in here {
        *surplus.entry(key(stack)).or_default() -= units(stack);
    }

    let mut money = Money::ZERO;
    for Located { stack, .. } in elsewhere {
        let spare = surplus.entry(key(stack)).or_default();
        let count = (*spare).clamp(0, units(stack));
        *spare -= count;
        if stack.item.coin.is_some() {
            money += Money(count.unsigned_abs());
        } else if count > 0 {
            let is_alike = |row: &Stack| key(row) == key(stack);
            sheet = change_units(sheet, &mut (count as u32), is_alike, |row| row.contents);
        }
    }
    (sheet, money)
}
