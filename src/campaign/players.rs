//! What a player may ask for, and how they are answered. Their edit is also tried on the party as
//! they see it. Every answer comes from that attempt, so it cannot tell a secret.

use crate::model::{
    Audience, Edit, Fee, HolderId, Landing, Loads, Located, Outcome, Owner, Party, Pick, Problem,
    ProblemCode, Refusal, StackId, stacks_as_seen,
};

/// The stacks that an edit handles, if it is of a kind that a player may ask for.
fn handled(step: &Edit) -> Option<Vec<StackId>> {
    let ids = |picks: &[Pick]| picks.iter().map(|pick| pick.stack).collect();
    match step {
        Edit::Move(picks, _) | Edit::Lend(picks, _) | Edit::DropToGround(picks) => Some(ids(picks)),
        Edit::Ready(stacks)
        | Edit::Use(stacks, _)
        | Edit::Reload(stacks)
        | Edit::GiveBack(stacks) => Some(stacks.clone()),
        Edit::Wear(stack) | Edit::TakeOff(stack) | Edit::Grip { stack, .. } => Some(vec![*stack]),
        Edit::Pay(_) | Edit::Note(_) => Some(Vec::new()),
        // Any other edit, including a new one, is closed to players until it is listed here.
        _ => None,
    }
}

/// A player handles only their own things, with all that is on and in them, and pays only from
/// their own purse.
fn check_allowed(member: HolderId, edit: &Edit, seen: &Party) -> Result<(), Refusal> {
    let owner = Owner::Member(member);
    let keepers_work = || Refusal::new("only whoever keeps the books can do that");
    seen.members().find(|holder| holder.id == member).ok_or_else(keepers_work)?;
    for step in edit.steps() {
        for id in handled(step).ok_or_else(keepers_work)? {
            let located = seen.find(id).ok_or_else(Refusal::gone)?;
            let is_part = |other: &Located<'_>| {
                other.stack.id == id || other.ancestors.iter().any(|outer| outer.id == id)
            };
            if let Some(other) = Located::all(located.holder)
                .into_iter()
                .filter(is_part)
                .find(|part| seen.owner_of(part.tag()) != owner)
            {
                return Err(format!("{} is not yours", other.stack.title()).into());
            }
        }
        match step {
            Edit::Pay(dues) if dues.iter().any(|due| due.purse.owner != owner) => {
                return Err(Refusal::new("that is not your purse"));
            }
            // Attaching could push out someone else's battery, or cost a fee.
            Edit::Move(_, to) | Edit::Lend(_, to)
                if matches!(to.landing, Landing::AttachedTo(_)) =>
            {
                return Err(keepers_work());
            }
            _ => {}
        }
    }
    Fee::of(edit, seen).map_or(Ok(()), |_| Err(keepers_work()))
}

/// Decides a player's request. `outcome` is the result of the edit on the true party.
pub fn review(
    member: HolderId,
    edit: &Edit,
    party: &Party,
    outcome: Result<Outcome, Refusal>,
) -> Result<Outcome, Refusal> {
    let seen = stacks_as_seen(party);
    check_allowed(member, edit, &seen)?;
    let apparent = seen.apply(&Loads::of(&seen), edit)?;
    let unexplained = || Refusal::new("that cannot be done: ask whoever keeps the books");
    let outcome =
        outcome.ok().filter(|_| Fee::of(edit, party).is_none()).ok_or_else(unexplained)?;
    if outcome.worsened.is_empty() {
        return Ok(outcome);
    }
    // A character feels the true load, so being overloaded is no secret.
    let mut problems = outcome.worsened;
    problems.retain(|problem| problem.code == ProblemCode::Overloaded);
    problems.extend(
        apparent.worsened.into_iter().filter(|problem| problem.code != ProblemCode::Overloaded),
    );
    Err(Problem::summary(&problems)
        .map_or_else(unexplained, |reason| format!("then {reason}").into()))
}

/// What players are told about an edit. Handling gear is described as it appears to them. Any other
/// edit is described by what it adds to the players' ledger.
pub fn sentence_for_players(edit: &Edit, before: &Party, after: &Party) -> Option<String> {
    let seen = stacks_as_seen(before);
    let is_handling = edit.steps().into_iter().all(|step| handled(step).is_some());
    if is_handling && let Ok(outcome) = seen.apply(&Loads::of(&seen), edit) {
        return Some(outcome.story(&seen).past_tense());
    }
    let [before, after] = [before, after].map(|party| Audience::Players.view(party));
    let is_new = after.ledger.len() > before.ledger.len();
    after.ledger.last().filter(|_| is_new).map(|entry| entry.sentence(&after))
}
