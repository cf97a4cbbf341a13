//! What a player has done on their own sheet, done in the party too. A deed names things by their
//! kind, as a sheet does, and takes whichever of the member's stacks appear to be of that kind.

use std::collections::HashSet;
use std::sync::Arc;

use super::Edit;
use super::draft::Draft;
use super::purse::{self, PurseAmount};
use super::spot::{Landing, Pick, Spot};
use super::stacks::remove_but_not_children;
use super::trade::{IncomingStack, deliver_all};
use crate::model::events::Event;
use crate::model::identity::{HolderId, Owner};
use crate::model::party::{
    Holder, Located, OwnerTag, Party, Sheet, Stack, StackId, ThingKind, UseCount, WhenSpent,
};
use crate::model::refusal::{Refusal, ensure};
use crate::model::sheets::{Belonging, SheetChanges};
use crate::model::units::Money;

/// What a deed is entered in the ledger as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum DeedKind {
    Sold,
    Used,
    /// The sheet is taken at its word, although it does not say what happened.
    Corrected,
    Bought,
}

#[derive(Clone, Debug)]
pub enum GearChange {
    /// `container` is the item id of what it goes in, if the member has such a thing.
    Gain {
        new: Box<IncomingStack>,
        container: Option<Arc<str>>,
    },
    Lose {
        kind: ThingKind,
        qty: u64,
    },
    /// Gives the units the runes, upgrades, material and grade that `like` has.
    Refit {
        kind: ThingKind,
        qty: u64,
        like: Box<Stack>,
    },
}

#[derive(Clone, Debug)]
pub struct Deed {
    pub member: HolderId,
    pub kind: DeedKind,
    pub changes: Vec<GearChange>,
    /// What it adds to the member's purse. It is negative for a purchase.
    pub money: i128,
}

pub fn apply(draft: &mut Draft<'_>, deed: &Deed) -> Result<(), Refusal> {
    let member = deed.member;
    for change in &deed.changes {
        match change {
            GearChange::Gain { new, container } => gain(draft, member, new, container.as_ref())?,
            GearChange::Lose { kind, qty } => {
                for_units(draft, member, kind, *qty, |draft, row, qty| {
                    lose(draft, row, qty, deed.kind == DeedKind::Used)
                })?
            }
            GearChange::Refit { kind, qty, like } => {
                for_units(draft, member, kind, *qty, |draft, row, qty| {
                    refit(draft, row, qty, like)
                })?
            }
        }
    }

    let owner = Owner::Member(member);
    let amount = PurseAmount::new(owner, Money(deed.money.unsigned_abs()));
    let payments = match deed.money < 0 {
        true => purse::pay(draft, &[amount])?,
        false => vec![purse::receive(draft, amount)?],
    };
    draft.record(match deed.kind {
        DeedKind::Sold => Event::Sold { lots: Vec::new(), payments },
        DeedKind::Used => Event::Used,
        DeedKind::Corrected => Event::PurseSet(owner, purse::balance(&draft.party, owner)),
        DeedKind::Bought => {
            Event::Bought { lots: Vec::new(), holders: Vec::new(), kit: None, to: None, payments }
        }
    })
}

fn gain(
    draft: &mut Draft<'_>,
    member: HolderId,
    new: &IncomingStack,
    container: Option<&Arc<str>>,
) -> Result<(), Refusal> {
    let is_meant = |located: &Located<'_>| {
        let stack = located.stack;
        Some(&stack.item_or_disguise().id) == container && stack.item.is_container()
    };
    let host = Located::all(draft.party.require(member)?).into_iter().find(is_meant);
    let landing = host.map_or(Landing::Natural, |host| Landing::Inside(host.stack.id));
    let stack = Stack { owner: Some(OwnerTag::Creature(member)), ..new.stack.clone() };
    deliver_all(draft, &[IncomingStack { stack, ..*new }], Spot { holder: member, landing })
}

/// Acts on `qty` of the member's units of this kind, one stack at a time.
fn for_units(
    draft: &mut Draft<'_>,
    member: HolderId,
    kind: &ThingKind,
    qty: u64,
    act: impl Fn(&mut Draft<'_>, &Belonging, u32) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let rows = Belonging::owned_like(kind, member, &draft.party);
    let Some(taken) = Belonging::first_to_go(&rows, kind, qty, member) else {
        let name = draft.party.name_of(member);
        return Err(Refusal::new(format!("{name} has too few of {}", kind.item)));
    };
    taken.into_iter().try_for_each(|(row, units)| act(draft, row, units))
}

/// Removes units with their fittings. Whatever has a row of its own stays, and so does a borrowed
/// rune.
fn lose(draft: &mut Draft<'_>, row: &Belonging, qty: u32, is_used: bool) -> Result<(), Refusal> {
    let id = row.stack.id;
    let located = draft.find(id)?;
    if let Some(host) = located.host() {
        let host = draft.set_apart(Pick { stack: host.id, qty })?;
        host.attached.retain(|attachment| attachment.id != id);
        return Ok(());
    }

    let is_part =
        |part: &&Stack| row.includes(part) && part.owner.is_none_or(|tag| tag == located.tag());
    let parts = located.stack.attached.iter().filter(is_part);
    let gone: HashSet<StackId> = parts.map(|part| part.id).chain([id]).collect();
    let is_opened_first = is_used
        && UseCount::of(located.stack).is_some_and(|count| count.when_spent == WhenSpent::Gone);
    if is_opened_first {
        draft.stack_mut(id)?.used = 0;
    }
    draft.set_apart(Pick { stack: id, qty })?;
    remove_but_not_children(draft, row.holder, &gone)
}

/// Changes only what players can see to differ, so that no secret is undone.
fn refit(draft: &mut Draft<'_>, row: &Belonging, qty: u32, like: &Stack) -> Result<(), Refusal> {
    let stack = draft.set_apart(Pick { stack: row.stack.id, qty })?;
    let mut added: Vec<&Stack> = like.attached.iter().collect();
    for old in &row.seen.attached {
        match added.iter().position(|new| new.item.id == old.item.id) {
            Some(kept) => _ = added.remove(kept),
            None => stack.attached.retain(|attachment| attachment.id != old.id),
        }
    }
    stack.attached.extend(added.into_iter().map(|fitting| fitting.copy(1)));
    if like.material != row.seen.material {
        stack.material.clone_from(&like.material);
    }
    if like.grade != row.seen.grade {
        stack.set_grade(like.grade);
    }
    Ok(())
}

impl Edit {
    /// The edit that says that these members' sheets now match the party. It is `None` if the party
    /// already has them so.
    pub fn tick_off(members: &[&Holder], party: &Party) -> Option<Self> {
        let is_behind =
            |member: &&&Holder| member.sheet.is_none() || SheetChanges::of(member, party).is_some();
        let behind = members.iter().filter(is_behind);
        let sheets: Vec<_> =
            behind.map(|member| (member.id, Sheet::in_step(member, party))).collect();
        (!sheets.is_empty()).then_some(Self::RememberSheets(sheets))
    }
}

pub fn remember(draft: &mut Draft<'_>, sheets: &[(HolderId, Arc<Sheet>)]) -> Result<(), Refusal> {
    for (member, sheet) in sheets {
        let holder = draft.party.holder_mut(*member)?;
        ensure(holder.is_member(), || {
            format!("{} is not a member, and has no sheet", holder.name)
        })?;
        holder.sheet = Some(sheet.clone());
    }
    draft.record(Event::SheetsRemembered(sheets.iter().map(|&(member, _)| member).collect()))
}
