//! Identifying things and disguising them. Either may change what a claim on them counts as.

use super::draft::Draft;
use crate::model::events::Event;
use crate::model::party::{Stack, StackId};
use crate::model::refusal::{Refusal, ensure};
use crate::model::tracing::{recount, state_of};

/// Changes the stack. If players then take it for something else, any claim on it is counted again,
/// and the event for that is returned.
pub fn change_and_recount(
    draft: &mut Draft<'_>,
    id: StackId,
    change: impl FnOnce(&mut Stack),
) -> Result<Option<Event>, Refusal> {
    let apparent = |stack: &Stack| (stack.unidentified.is_some(), stack.looks_like.clone());
    let located = draft.find(id)?;
    let before = apparent(located.stack);
    let was = state_of(&located, &draft.party);
    let stack = draft.stack_mut(id)?;
    change(stack);
    let was = was.filter(|_| apparent(stack) != before);
    Ok(was.and_then(|was| recount(&mut draft.party, id, &was)).map(Event::Recounted))
}

/// The stacks that `is_meant` picks, each with its present disguise or else its item's default one.
fn with_disguises(
    draft: &Draft<'_>,
    ids: &[StackId],
    is_meant: fn(&Stack) -> bool,
) -> Result<Vec<(StackId, String)>, Refusal> {
    let stacks =
        ids.iter().map(|&id| Ok(draft.find(id)?.stack)).collect::<Result<Vec<_>, Refusal>>()?;
    let named = |stack: &Stack| {
        (stack.id, stack.disguise().unwrap_or_else(|| stack.item.default_disguise()))
    };
    Ok(stacks.into_iter().filter(|stack| is_meant(stack)).map(named).collect())
}

/// Identifies the stacks and their attachments.
pub fn identify(draft: &mut Draft<'_>, ids: &[StackId]) -> Result<(), Refusal> {
    let secrets = with_disguises(draft, ids, |stack| stack.unidentified.is_some())?;
    ensure(!secrets.is_empty(), || "that is identified already".into())?;
    let mut told = Vec::new();
    let mut recounts = Vec::new();
    for (id, disguise) in secrets {
        let attached: Vec<StackId> =
            draft.find(id)?.stack.attached.iter().map(|stack| stack.id).collect();
        for id in [id].into_iter().chain(attached) {
            recounts.extend(change_and_recount(draft, id, |stack| {
                stack.unidentified = None;
                stack.looks_like = None;
            })?);
        }
        told.push((draft.lot(id)?, disguise));
    }
    [Event::Identified(told)].into_iter().chain(recounts).try_for_each(|event| draft.record(event))
}

/// Disguises the stacks, skipping any that are money.
pub fn disguise(draft: &mut Draft<'_>, ids: &[StackId]) -> Result<(), Refusal> {
    let things = with_disguises(draft, ids, |stack| stack.item.coin.is_none())?;
    ensure(!things.is_empty(), || "everyone knows money when they see it".into())?;
    let mut told = Vec::new();
    let mut recounts = Vec::new();
    for (id, disguise) in things {
        recounts.extend(change_and_recount(draft, id, |stack| {
            _ = stack.unidentified.get_or_insert_with(|| disguise.clone())
        })?);
        told.push((draft.lot(id)?, disguise));
    }
    [Event::Disguised(told)].into_iter().chain(recounts).try_for_each(|event| draft.record(event))
}
