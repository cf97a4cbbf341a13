//! A plan's moves. There may be thousands, so each list of stacks is gone through once for all.

use std::collections::HashMap;

use super::draft::Draft;
use super::owners::Terms;
use super::{Pick, Spot};
use crate::model::books::{Event, Lot};
use crate::model::party::{Found, HolderId, Stack, StackId};
use crate::model::units::{Refusal, Value, ensure};

/// For each stack, the index and the quantity of each move that takes from it.
type Wanted = HashMap<StackId, Vec<(usize, u32)>>;

/// Takes out what is wanted, each part into the place of its move. A part that is not there is `None`.
fn lift(stacks: &mut Vec<Stack>, wanted: &Wanted, parts: &mut [Option<Stack>]) {
    stacks.retain_mut(|stack| {
        lift(&mut stack.contents, wanted, parts);
        for &(index, qty) in wanted.get(&stack.id).into_iter().flatten() {
            if qty == stack.qty {
                parts[index] = Some(stack.clone());
                return false;
            }
            parts[index] = (1..stack.qty).contains(&qty).then(|| stack.split_off(qty));
        }
        true
    });
    stacks.shrink_to_fit();
}

/// Nothing changes its owner, and it costs no actions. A plan moves nothing that is attached.
pub fn pack(
    draft: &mut Draft<'_>,
    moves: &[(Pick, Spot)],
    hoard: Option<HolderId>,
) -> Result<(), Refusal> {
    let (before, mut wanted) = (draft.party.clone(), Wanted::new());
    for (index, (pick, _)) in moves.iter().enumerate() {
        wanted.entry(pick.stack).or_default().push((index, pick.qty));
    }
    let (mut sources, mut parts) = (HashMap::new(), vec![None; moves.len()]);
    let is_wanted = |stack: &Stack| wanted.contains_key(&stack.id);
    for holder in before.holders().filter(|holder| holder.stacks().any(is_wanted)) {
        let found = Found::all(holder).into_iter().filter(|found| is_wanted(found.stack));
        sources.extend(found.map(|found| (found.stack.id, found)));
        lift(&mut draft.party.holder_mut(holder.id)?.items, &wanted, &mut parts);
    }

    let (mut lots, mut taken) = (Vec::new(), Value::ZERO);
    let mut deliveries: Vec<(Spot, Vec<Stack>)> = Vec::new();
    for (&(pick, to), part) in moves.iter().zip(parts) {
        let (found, part) = sources.get(&pick.stack).zip(part).ok_or_else(Refusal::gone)?;
        ensure(part.contents.is_empty(), || "a plan moves no container".into())?;
        let (tag, was) = Terms::Loan.ownership(found, before.require(to.holder)?, None, &before);
        let mut stack = Stack { owner: Some(tag), was, ..part };
        stack.visit_mut(&mut |stack| stack.invested &= found.holder.id == to.holder);
        taken += stack.sale_value_of(stack.qty, before.game);
        lots.push(Lot::of(&stack, before.game));
        match deliveries.iter_mut().find(|own| own.0 == to) {
            Some((_, stacks)) => stacks.push(stack),
            None => deliveries.push((to, vec![stack])),
        }
    }
    deliveries.into_iter().try_for_each(|(to, stacks)| draft.put_all(stacks, to))?;
    draft.record(Event::Packed { lots, haul: hoard.map(|hoard| (hoard, taken)) })
}
