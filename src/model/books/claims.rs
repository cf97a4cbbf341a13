//! What a claim counts as, and settling it when the thing is identified or disguised.
//!
//! A claim counts what the thing appears to be worth, so that no share tells players what it is.

use super::secrets::part_of;
use super::stock::states;
use super::trail::Trails;
use crate::model::ledger::{Entry, EntryKind, HolderId, Look, Owner, State, Thing};
use crate::model::party::{
    Claimed, ClaimsAt, Found, Party, Possession, Stack, StackId, Tag, seen, seen_outside,
};
use crate::model::units::{Money, Value};

/// What players see of these units and all on and in them that has the same owner, by the house rule.
/// Money always counts.
fn value_as_seen(stack: &Stack, units: u32, tag: Tag, party: &Party) -> Value {
    let mut total = Value::ZERO;
    let mut count = |thing: Possession<'_>| {
        total += match party.rules.claims_at {
            _ if thing.tag != tag => Value::ZERO,
            ClaimsAt::Price => thing.value(party.game),
            ClaimsAt::Free if thing.stack.item.coin.is_none() => Value::ZERO,
            ClaimsAt::Sale | ClaimsAt::Free => thing.sale_value(party.game),
        };
    };
    let whole =
        Stack { contents: seen(&stack.contents, false), owner: None, ..seen_outside(stack, false) };
    Possession::visit(&whole, units, tag, &mut count);
    total
}

/// What claiming so many units of the stack puts a member ahead by.
pub(in crate::model) fn claim_value(found: &Found<'_>, units: u32, party: &Party) -> Money {
    value_as_seen(found.stack, units, found.tag(), party).rounded_down()
}

/// The part of a claim that is for this stack alone, as it appears or as it would once identified. A
/// rune's is what it adds to the thing that it is on.
fn own_part(found: &Found<'_>, units: u32, is_identified: bool, party: &Party) -> Money {
    let identified =
        |stack: &Stack| Stack { unidentified: None, looks_like: None, ..stack.clone() };
    let value = |stack: &Stack| {
        value_as_seen(&Stack { contents: Vec::new(), ..stack.clone() }, units, found.tag(), party)
    };
    let stack = if is_identified { identified(found.stack) } else { found.stack.clone() };
    let Some(host) = found.host() else { return value(&stack).rounded_down() };
    let mut host = if is_identified { identified(host) } else { host.clone() };
    host.attached.retain(|other| other.id != stack.id);
    let without = value(&host);
    host.attached.push(stack);
    value(&host).less(without).rounded_down()
}

/// What each stack among some claimed units is to remember: an unidentified one its claim,
/// or that it has none now. They are in the order of `Stack::walk`, since units that are split off get new ids.
pub(in crate::model) struct Claims(Vec<Option<Option<Claimed>>>);

impl Claims {
    /// `extra` is by how much a typed value differs from the usual one, and is put on the first.
    pub fn on(found: &Found<'_>, units: u32, heir: Owner, mut extra: i128, party: &Party) -> Self {
        let claim = |stack: &Stack| {
            stack.unidentified.as_ref()?;
            let inner =
                Found::within(found.holder, stack.id).filter(|inner| inner.tag() == found.tag())?;
            let is_picked = inner.host().unwrap_or(stack).id == found.stack.id;
            let qty = if is_picked { units } else { inner.units() };
            let at = own_part(&inner, qty, false, party).signed() + std::mem::take(&mut extra);
            let at = Money(at.max(0).unsigned_abs());
            Some(heir.member().map(|by| Claimed { by, at, worth: None, qty }.in_lowest_terms()))
        };
        Self(Stack::walk(std::slice::from_ref(found.stack)).map(claim).collect())
    }

    pub fn note_on(self, stack: &mut Stack) {
        let mut claims = self.0.into_iter();
        stack.visit_mut(&mut |stack| {
            if let Some(claim) = claims.next().flatten() {
                stack.claimed = claim.map(Box::new);
            }
        });
    }
}

/// The member who claims the thing by this entry, if one does.
pub(super) fn claimant(entry: &Entry, thing: &Thing) -> Option<HolderId> {
    let (from, to) = thing.route();
    let is_claim = match (entry.kind, from) {
        (_, Some(Owner::Member(_))) => false,
        (EntryKind::Claimed, _) | (EntryKind::Shared, Some(_)) => true,
        (EntryKind::Gave, Some(_)) => entry.change(to?).ahead > 0,
        _ => false,
    };
    to?.member().filter(|_| is_claim)
}

/// The claim that stands on so many units in this state, by the ledger. `usual` is what the house rule
/// makes of them all.
fn recorded_claim(state: &State, units: u32, usual: Money, party: &Party) -> Option<Claimed> {
    let mut trails = Trails::follow(&party.ledger, |item| item == &*state.is.item);
    let mut claim: Option<(HolderId, i128)> = None;
    for batch in trails.take(state, units.into(), usize::MAX) {
        let mut recounted = 0;
        let steps = trails.steps_of(&batch).map(|step| trails.at(step));
        let steps = steps.filter_map(|(entry, thing)| Some((entry, thing?)));
        for (entry, thing) in steps.take_while(|(_, thing)| {
            thing.to.as_ref().is_some_and(|to| to.owner.member().is_some())
        }) {
            recounted += part_of(thing.recounted, batch.units, thing.qty);
            if let Some(member) = claimant(entry, thing) {
                let usual = part_of(usual.signed(), batch.units, units.into());
                let (by, at) = claim.get_or_insert((member, 0));
                *at += if *by == member {
                    counted_at(entry, thing, batch.units, usual, party) + recounted
                } else {
                    0
                };
                break;
            }
        }
    }
    let (by, at) = claim.filter(|&(by, _)| party.holder(by).is_some())?;
    let at = Money(at.max(0).unsigned_abs());
    Some(Claimed { by, at, worth: Some(at).filter(|&at| at != usual), qty: units })
}

/// What some units of the thing counted as in the entry that claimed them. An entry of several things
/// has only their sum, so then it is what the house rule makes of them: `usual`, unless disguised.
fn counted_at(entry: &Entry, thing: &Thing, units: u128, usual: i128, party: &Party) -> i128 {
    let Some(to) = &thing.to else { return 0 };
    let ahead = entry.change(to.owner).ahead;
    let usual = match (&to.look, party.rules.claims_at) {
        (Look::AsItIs, _) => usual,
        (Look::As(appearance), ClaimsAt::Sale) => {
            appearance.each.times(units).halved().rounded_down().signed()
        }
        (Look::As(appearance), ClaimsAt::Price) => {
            appearance.each.times(units).rounded_down().signed()
        }
        (Look::As(_), ClaimsAt::Free) | (Look::Unseen, _) => 0,
    };
    match &entry.mentions()[..] {
        _ if entry.kind == EntryKind::Shared => usual,
        [only] if only.item == to.is.item => part_of(ahead, units, only.qty),
        _ => usual.min(ahead),
    }
}

/// A claim that counts for more or less, now that players see the thing otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recount {
    /// The thing's state, now.
    pub state: State,
    pub by: HolderId,
    pub amount: i128,
    /// How far ahead the member was, and is.
    pub was_ahead: Money,
    pub is_ahead: Money,
}

impl Recount {
    /// Notes it on the thing whose look has changed.
    pub(super) fn note_in(&self, things: &mut [Thing]) {
        let is_meant =
            |thing: &&mut Thing| thing.from.is_some() && thing.to.as_ref() == Some(&self.state);
        things.iter_mut().filter(is_meant).take(1).for_each(|thing| thing.recounted += self.amount);
    }
}

/// The ledger's state of the stack's units. Of a partly used stack, it is that of the whole ones.
pub(in crate::model) fn state_of(found: &Found<'_>, party: &Party) -> Option<State> {
    states(Possession::of(found), found.holder, party).next().map(|(state, _)| state)
}

/// Makes a claim on the stack count what it now appears to be worth. `was` is its state before it was
/// identified or disguised. Nobody falls below 0 ahead, and what could not be taken off for that reason
/// is not charged again.
pub(in crate::model) fn recount(party: &mut Party, id: StackId, was: &State) -> Option<Recount> {
    let found = party.find(id)?;
    let (is_disguised, usual) =
        (found.stack.unidentified.is_some(), value_once_identified(&found, party));
    let was_known = match &was.look {
        Look::AsItIs => true,
        // Only a rune on it was disguised.
        Look::As(appearance) => appearance.item == was.is.item,
        Look::Unseen => false,
    };
    let claim = match &found.stack.claimed {
        Some(claimed) => claimed.for_units(found.units()),
        None if is_disguised && was_known => recorded_claim(was, found.units(), usual, party)?,
        None => return None,
    };
    let due = if is_disguised {
        own_part(&found, found.units(), false, party)
    } else {
        claim.worth.unwrap_or(usual)
    };
    let (state, was_ahead) = (state_of(&found, party)?, party.ahead(Owner::Member(claim.by)));
    let is_ahead = (was_ahead + due).less(claim.at);
    let waiting = is_disguised.then(|| {
        Box::new(Claimed { at: (claim.at + is_ahead).less(was_ahead), ..claim }.in_lowest_terms())
    });
    party.change_stacks(|stack| stack.id == id, |stack| stack.claimed.clone_from(&waiting));
    party.holder_mut(claim.by).ok()?.creature_mut()?.ahead = is_ahead;
    Some(Recount {
        state,
        by: claim.by,
        amount: due.signed() - claim.at.signed(),
        was_ahead,
        is_ahead,
    })
}

/// What a claim on the stack, without its contents, counts as by the house rule once it is identified.
pub fn value_once_identified(found: &Found<'_>, party: &Party) -> Money {
    own_part(found, found.units(), true, party)
}
