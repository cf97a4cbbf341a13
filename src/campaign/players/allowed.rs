//! What a player may ask for. Every check is made on the party as they see it.

use std::collections::BTreeMap;

use crate::model::{
    Edit, Fee, Holder, HolderId, Landing, Located, Owner, Party, Pick, RangedWeapon, Refusal,
    Sheet, Spot, Stack, StackId, UseCount, changed_holders, ensure,
};

fn keepers_work() -> Refusal {
    Refusal::new("only whoever keeps the books can do that")
}

/// The stacks that an edit handles, if it is of a kind that a player may ask for.
pub fn handled(step: &Edit) -> Option<Vec<StackId>> {
    let ids = |picks: &[Pick]| picks.iter().map(|pick| pick.stack).collect();
    match step {
        Edit::Move(picks, _) | Edit::Lend(picks, _) | Edit::DropToGround(picks) => Some(ids(picks)),
        Edit::Ready(stacks)
        | Edit::Use(stacks, _)
        | Edit::Reload(stacks)
        | Edit::GiveBack(stacks) => Some(stacks.clone()),
        Edit::Wear(stack) | Edit::TakeOff(stack) => Some(vec![*stack]),
        Edit::Pay(_) | Edit::Note(_) | Edit::SetWanted { .. } | Edit::RememberSheets(_) => {
            Some(Vec::new())
        }
        // Any other edit, including a new one, is closed to players until it is listed here.
        _ => None,
    }
}

/// A player handles only their own things, pays only from their own purse, and speaks only for their
/// own member.
pub fn check_request(member: HolderId, edit: &Edit, seen: &Party) -> Result<(), Refusal> {
    let member = seen.members().find(|holder| holder.id == member).ok_or_else(keepers_work)?;
    for step in edit.steps() {
        for id in handled(step).ok_or_else(keepers_work)? {
            let located = seen.find(id).ok_or_else(Refusal::gone)?;
            check_owns(member, &located, seen)?;
            check_reaches(member, located.holder)?;
            // Filling a wand or a battery again would make charges out of nothing.
            if matches!(step, Edit::Reload(_)) && RangedWeapon::of(&located).is_none() {
                return Err(keepers_work());
            }
            let is_fetching = match step {
                Edit::Move(_, to) | Edit::Lend(_, to) => to.holder == member.id,
                step => matches!(step, Edit::GiveBack(_)),
            };
            ensure(is_fetching || located.holder.id == member.id, || {
                format!("{} is with {}: fetch it first", located.stack.title(), located.holder.name)
            })?;
        }
        match step {
            Edit::Pay(dues)
                if dues.iter().any(|due| due.purse.owner != Owner::Member(member.id)) =>
            {
                return Err(Refusal::new("that is not your purse"));
            }
            Edit::Move(_, to) | Edit::Lend(_, to) => check_destination(member, *to, seen)?,
            Edit::SetWanted { by, .. } if *by != member.id => return Err(keepers_work()),
            Edit::RememberSheets(sheets)
                if *sheets != [(member.id, Sheet::in_step(member, seen))] =>
            {
                return Err(keepers_work());
            }
            _ => {}
        }
    }
    Fee::of(edit, seen).map_or(Ok(()), |_| Err(keepers_work()))
}

/// A thing is the member's only if all that is on it and in it is too.
fn check_owns(member: &Holder, located: &Located<'_>, seen: &Party) -> Result<(), Refusal> {
    let is_others = |tag| seen.owner_of(tag) != Owner::Member(member.id);
    let mut parts = Stack::walk(std::slice::from_ref(located.stack));
    let others = match is_others(located.tag()) {
        true => Some(located.stack),
        false => parts.find(|part| part.owner.is_some_and(is_others)),
    };
    others.map_or(Ok(()), |stack| Err(format!("{} is not yours", stack.title()).into()))
}

fn check_reaches(member: &Holder, holder: &Holder) -> Result<(), Refusal> {
    let absent = if member.away { member } else { holder };
    ensure(member.away == holder.away, || format!("{} is not with the party", absent.name))
}

fn check_destination(member: &Holder, to: Spot, seen: &Party) -> Result<(), Refusal> {
    let target = seen.holder(to.holder).ok_or_else(Refusal::gone)?;
    check_reaches(member, target)?;
    // Attaching could push out someone else's battery, or cost a fee.
    if target.is_place() || matches!(to.landing, Landing::AttachedTo(_)) {
        return Err(keepers_work());
    }
    Ok(())
}

/// Whether something has been implanted between the two parties, which is no work for a phone.
pub fn implants(before: &Party, after: &Party) -> bool {
    let count = |party: &Party| party.holders().flat_map(Holder::implants).count();
    count(after) > count(before)
}

/// Checks what only the result of an edit shows.
pub fn check_result(member: HolderId, before: &Party, after: &Party) -> Result<(), Refusal> {
    if implants(before, after) {
        return Err(keepers_work());
    }
    check_spends_no_others(member, before, after)
}

/// A member's own bow may not fire another member's arrows, or the loot's. The party's are there for
/// all to use.
fn check_spends_no_others(member: HolderId, before: &Party, after: &Party) -> Result<(), Refusal> {
    let uses_left = |party: &Party, other: &Party| {
        let mut left = BTreeMap::<_, u64>::new();
        for located in changed_holders(party, other).into_iter().flat_map(Located::all) {
            let owner = party.owner_of(located.tag());
            if ![Owner::Member(member), Owner::Party].contains(&owner) {
                *left.entry((located.stack.item.name.clone(), owner)).or_default() +=
                    UseCount::of_or_single_use(located.stack).left;
            }
        }
        left
    };
    let has = uses_left(after, before);
    uses_left(before, after).iter().try_for_each(|(thing, had)| {
        ensure(has.get(thing).unwrap_or(&0) >= had, || {
            format!("that would use {}, which is not yours", thing.0)
        })
    })
}
