//! Making a plan's moves. There may be thousands, so each list of stacks is walked only once for
//! all of them.

use std::collections::HashMap;

use super::draft::Draft;
use super::owners::TransferKind;
use super::{Pick, Spot};
use crate::model::events::{Event, Lot};
use crate::model::identity::HolderId;
use crate::model::party::{Located, Stack, StackId};
use crate::model::refusal::{Refusal, ensure};
use crate::model::units::Value;

/// For each stack, the index and the quantity of each move that takes from it.
type Wanted = HashMap<StackId, Vec<(usize, u32)>>;

/// Takes the wanted units out of `stacks`, and puts each part in `parts` at its move's index. A
/// part that is not found stays `None`.
fn take_wanted(stacks: &mut Vec<Stack>, wanted: &Wanted, parts: &mut [Option<Stack>]) {
    stacks.retain_mut(|stack| {
        take_wanted(&mut stack.contents, wanted, parts);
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

/// Makes the moves. They change no owner and cost no actions. A plan never moves an attachment by
/// itself.
pub fn pack(
    draft: &mut Draft<'_>,
    moves: &[(Pick, Spot)],
    hoard: Option<HolderId>,
) -> Result<(), Refusal> {
    let before = draft.party.clone();
    let mut wanted = Wanted::new();
    for (index, (pick, _)) in moves.iter().enumerate() {
        wanted.entry(pick.stack).or_default().push((index, pick.qty));
    }
    let mut sources = HashMap::new();
    let mut parts = vec![None; moves.len()];
    let is_wanted = |stack: &Stack| wanted.contains_key(&stack.id);
    for holder in before.holders().filter(|holder| holder.all_stacks().any(is_wanted)) {
        let found = Located::all(holder).into_iter().filter(|located| is_wanted(located.stack));
        sources.extend(found.map(|located| (located.stack.id, located)));
        take_wanted(&mut draft.party.holder_mut(holder.id)?.stacks, &wanted, &mut parts);
    }

    let mut lots = Vec::new();
    let mut taken = Value::ZERO;
    let mut deliveries: Vec<(Spot, Vec<Stack>)> = Vec::new();
    for (&(pick, to), part) in moves.iter().zip(parts) {
        let (located, part) = sources.get(&pick.stack).zip(part).ok_or_else(Refusal::gone)?;
        ensure(part.contents.is_empty(), || "a plan moves no container".into())?;
        located.check_obtained()?;
        let (tag, former_place) =
            TransferKind::Loan.ownership(located, before.require(to.holder)?, None, &before);
        let mut stack = Stack { owner: Some(tag), former_place, ..part };
        stack.visit_mut(&mut |stack| stack.invested &= located.holder.id == to.holder);
        taken += stack.sale_value_of(stack.qty, before.game);
        lots.push(Lot::of(&stack, before.game));
        match deliveries.iter_mut().find(|delivery| delivery.0 == to) {
            Some((_, stacks)) => stacks.push(stack),
            None => deliveries.push((to, vec![stack])),
        }
    }
    deliveries.into_iter().try_for_each(|(to, stacks)| draft.put_all(stacks, to))?;
    draft.record(Event::Packed { lots, haul: hoard.map(|hoard| (hoard, taken)) })
}
