//! Turning a player's edit, which is about the party as they see it, into an edit of the true party.

use crate::model::{
    Carry, Edit, Landing, Located, Outcome, Party, Pick, Spot, Stack, StackId, UseCount,
    look_alikes,
};

/// The same edit, naming true stacks. Players see stacks that look alike as one row.
pub fn on_true_stacks(edit: &Edit, party: &Party) -> Edit {
    let row = |id: StackId| party.find(id).map(|located| look_alikes(&located)).unwrap_or_default();
    // The last stack of a row goes first, so that the row keeps its place in the list.
    let last = |&id: &StackId| row(id).last().map_or(id, |stack| stack.id);
    let opened = |id: &StackId| {
        row(*id).iter().find(|stack| stack.used > 0).map_or_else(|| last(id), |stack| stack.id)
    };
    let picks = |picks: &[Pick]| {
        picks.iter().flat_map(|&pick| units_of_row(pick, row(pick.stack))).collect()
    };
    match edit {
        Edit::Batch(edits) => {
            Edit::Batch(edits.iter().map(|edit| on_true_stacks(edit, party)).collect())
        }
        Edit::Move(picked, to) => Edit::Move(picks(picked), *to),
        Edit::Lend(picked, to) => Edit::Lend(picks(picked), *to),
        Edit::DropToGround(picked) => Edit::DropToGround(picks(picked)),
        Edit::Use(ids, count) => Edit::Use(ids.iter().map(opened).collect(), *count),
        Edit::UseAsSeen(id, uses) => Edit::UseAsSeen(opened(id), *uses),
        Edit::Ready(ids) => Edit::Ready(ids.iter().map(last).collect()),
        &Edit::SetWanted { stack, by, is_wanted: false } => {
            let wanted = row(stack).into_iter().filter(|stack| stack.wanted_by.contains(&by));
            Edit::Batch(
                wanted
                    .map(|stack| Edit::SetWanted { stack: stack.id, by, is_wanted: false })
                    .collect(),
            )
        }
        edit => edit.clone(),
    }
}

/// Spreads a pick over the stacks of its row. As in one stack, an opened unit is the last to go.
fn units_of_row(pick: Pick, mut row: Vec<Stack>) -> Vec<Pick> {
    row.reverse();
    row.sort_by_key(|stack| stack.used > 0);
    let mut wanted = pick.qty;
    let mut take = |stack: &Stack| {
        let qty = stack.qty.min(wanted);
        wanted -= qty;
        (qty > 0).then_some(Pick { stack: stack.id, qty })
    };
    row.iter().filter_map(&mut take).collect()
}

/// What the edit appeared to do, as steps whose result does not depend on what things really are.
pub fn spelled_out(edit: &Edit, seen: &Party, apparent: &Outcome) -> Option<Edit> {
    let subject = seen.find(*super::allowed::handled(edit)?.first()?)?;
    let steps = match edit {
        Edit::Use(..) => uses_spent(&subject, &apparent.party),
        Edit::Move(..) => moves_made(&subject, Edit::Move, apparent)?,
        Edit::Lend(..) | Edit::GiveBack(_) | Edit::Ready(_) | Edit::Wear(_) | Edit::TakeOff(_) => {
            moves_made(&subject, Edit::Lend, apparent)?
        }
        _ => return None,
    };
    Some(Edit::Batch(steps))
}

fn uses_spent(subject: &Located<'_>, after: &Party) -> Vec<Edit> {
    let left = |stack: &Stack| UseCount::of_or_single_use(stack).left;
    let spent = |stack: &Stack| {
        let uses =
            left(stack).saturating_sub(after.find(stack.id).map_or(0, |now| left(now.stack)));
        (uses > 0).then_some(Edit::UseAsSeen(stack.id, uses))
    };
    subject.holder.all_stacks().filter_map(spent).collect()
}

/// The moves of whatever was put away or taken off to make room, and then the subject's own.
fn moves_made(
    subject: &Located<'_>,
    transfer: fn(Vec<Pick>, Spot) -> Edit,
    apparent: &Outcome,
) -> Option<Vec<Edit>> {
    let after = &apparent.party;
    let on_subjects_holder =
        |carry| Spot { holder: subject.holder.id, landing: Landing::As(carry) };
    let making_room = |stack: &Stack| {
        // A stack that is gone has joined one that is not in hand.
        let joined = if stack.carry == Carry::Worn { Carry::Carried } else { Carry::Worn };
        let carry = after.find(stack.id).map_or(joined, |now| now.stack.carry);
        (stack.id != subject.stack.id && carry != stack.carry)
            .then(|| Edit::Lend(vec![Pick::all(stack)], on_subjects_holder(carry)))
    };
    let mut steps: Vec<Edit> = subject.holder.stacks.iter().filter_map(making_room).collect();

    let landed = after.find(*apparent.landed.last()?)?;
    let landing = match landed.ancestors.last() {
        Some(container) => Landing::Inside(container.id),
        None => Landing::As(landed.stack.carry),
    };
    let rest = after.find(subject.stack.id).filter(|rest| rest.stack.id != landed.stack.id);
    let qty = subject.stack.qty.saturating_sub(rest.map_or(0, |rest| rest.stack.qty));
    let pick = Pick { stack: subject.stack.id, qty };
    steps.push(transfer(vec![pick], Spot { holder: landed.holder.id, landing }));
    Some(steps)
}
