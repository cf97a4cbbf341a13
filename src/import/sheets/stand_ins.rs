//! Making a sheet's gear fit to be compared with the party's true stacks. A sheet lists a disguised
//! thing as what it appears to be, and lists what others carry for its character.

use std::cell::RefCell;
use std::collections::HashSet;

use crate::import::intake::Intake;
use crate::model::{Belonging, IncomingStack, Stack, ThingKind};
use crate::text::name::name_key;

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
pub fn change_units(
    sheet: Vec<IncomingStack>,
    mut qty: u32,
    matches: impl Fn(&Stack) -> bool,
    change: impl Fn(Stack) -> Vec<Stack>,
) -> Vec<IncomingStack> {
    let mut changed = Vec::new();
    for IncomingStack { stack, mut carry, invested } in sheet {
        for stack in change_in(stack, &mut qty, &matches, &change) {
            changed.push(IncomingStack { stack, carry: carry.take(), invested });
        }
    }
    changed
}

/// Puts each of the character's disguised things in the place of the row that it passes for, so that
/// taking the sheet's side undoes no secret. `secrets` has each with the stack that it is on, if any.
pub fn with_secrets(
    mut sheet: Vec<IncomingStack>,
    secrets: &[(Belonging, Option<&Stack>)],
    intake: &Intake<'_>,
) -> Vec<IncomingStack> {
    // The true stacks that are in the sheet already, none of which may stand in for another.
    let placed = RefCell::new(HashSet::new());
    let place = |stack: Stack| {
        placed.borrow_mut().insert(stack.id);
        stack
    };
    for (secret, host) in secrets {
        let name = secret.seen.plain_name();
        let as_read = intake.catalog.recognise(name).map(|read| read.stack.item);
        let stands_for_it = |stack: &Stack| match &stack.unidentified {
            _ if placed.borrow().contains(&stack.id) => false,
            Some(_) => stack.item.id == secret.stack.item.id,
            None => {
                ThingKind::of(stack).is_same_base(&secret.kind)
                    || name_key(stack.plain_name()) == name_key(name)
                    || (secret.stack.looks_like.is_none() && as_read.as_ref() == Some(&stack.item))
            }
        };
        let qty = secret.seen.qty;
        let Some(host) = host else {
            sheet = change_units(sheet, qty, stands_for_it, |row| {
                let truth = place(Stack { former_place: None, ..secret.stack.copy(row.qty) });
                match truth.item.is_container() {
                    true => vec![Stack { contents: row.contents, ..truth }],
                    false => [truth].into_iter().chain(row.contents).collect(),
                }
            });
            continue;
        };
        sheet = change_units(sheet, qty, stands_for_it, |row| row.contents);
        let is_host = |stack: &Stack| stack.item.id == host.item.id;
        sheet = change_units(sheet, qty, is_host, |mut host| {
            host.attached.retain(|attachment| !stands_for_it(attachment));
            host.attached.push(place(secret.stack.copy(1)));
            vec![host]
        });
    }
    sheet
}
