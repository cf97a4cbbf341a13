//! What a claim counts as, and counting it again when the stack is identified or disguised. A claim
//! counts what the stack appears to be worth, so that the shares do not tell players what it really
//! is.

use super::trail::{Trails, part_of};
use super::unit_counts::states;
use crate::model::identity::{HolderId, Owner};
use crate::model::ledger::{Appearance, Entry, EntryKind, Movement, UnitState};
use crate::model::party::{
    ClaimsAt, Located, OwnerTag, Party, PendingClaim, Possession, Stack, StackId,
    as_seen_with_contents, as_seen_without_contents,
};
use crate::model::units::{Money, Value};

/// The apparent value of these units under the house rule for claims. It includes attachments and
/// contents with the same owner. Money counts even if claims are free.
fn value_as_seen(stack: &Stack, units: u32, tag: OwnerTag, party: &Party) -> Value {
    let mut total = Value::ZERO;
    let mut count = |possession: Possession<'_>| {
        total += match party.rules.claims_at {
            _ if possession.tag != tag => Value::ZERO,
            ClaimsAt::Price => possession.value(party.game),
            ClaimsAt::Free if possession.stack.item.coin.is_none() => Value::ZERO,
            ClaimsAt::Sale | ClaimsAt::Free => possession.sale_value(party.game),
        };
    };
    let whole = Stack {
        contents: as_seen_with_contents(&stack.contents, false),
        owner: None,
        ..as_seen_without_contents(stack, false)
    };
    Possession::visit(&whole, units, tag, &mut count);
    total
}

/// How far ahead a member gets by claiming `units` of the stack.
pub(in crate::model) fn claim_value(located: &Located<'_>, units: u32, party: &Party) -> Money {
    value_as_seen(located.stack, units, located.tag(), party).rounded_down()
}

/// The part of a claim that is for this stack without its contents, either as it appears or as it
/// would once identified. For a rune, that is what it adds to the value of its host.
fn claim_on_stack_alone(
    located: &Located<'_>,
    units: u32,
    is_identified: bool,
    party: &Party,
) -> Money {
    let identified =
        |stack: &Stack| Stack { unidentified: None, looks_like: None, ..stack.clone() };
    let value = |stack: &Stack| {
        value_as_seen(&Stack { contents: Vec::new(), ..stack.clone() }, units, located.tag(), party)
    };
    let stack = if is_identified { identified(located.stack) } else { located.stack.clone() };
    let Some(host) = located.host() else { return value(&stack).rounded_down() };
    let mut host = if is_identified { identified(host) } else { host.clone() };
    host.attached.retain(|other| other.id != stack.id);
    let without = value(&host);
    host.attached.push(stack);
    value(&host).saturating_sub(without).rounded_down()
}

/// The pending claims to write on a claimed stack and its children. An unidentified stack gets a
/// claim or has its claim cleared, and an identified one is left alone. They are listed in the
/// order of `Stack::walk`, because units that are split off get new ids.
pub(in crate::model) struct Claims(Vec<Option<Option<PendingClaim>>>);

impl Claims {
    /// `extra` is how much a typed value differs from the usual one. It is added to the first
    /// claim.
    pub fn on(
        located: &Located<'_>,
        units: u32,
        claimant: Owner,
        mut extra: i128,
        party: &Party,
    ) -> Self {
        let claim = |stack: &Stack| {
            stack.unidentified.as_ref()?;
            let inner = Located::within(located.holder, stack.id)
                .filter(|inner| inner.tag() == located.tag())?;
            let is_picked = inner.host().unwrap_or(stack).id == located.stack.id;
            let qty = if is_picked { units } else { inner.units() };
            let at = claim_on_stack_alone(&inner, qty, false, party).signed()
                + std::mem::take(&mut extra);
            let at = Money(at.max(0).unsigned_abs());
            Some(claimant.member().map(|by| {
                PendingClaim { by, counted_at: at, typed_worth: None, qty }.in_lowest_terms()
            }))
        };
        Self(Stack::walk(std::slice::from_ref(located.stack)).map(claim).collect())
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

/// The member who claims these units in this entry, if any does.
pub(in crate::model) fn claimant(entry: &Entry, movement: &Movement) -> Option<HolderId> {
    let (from, to) = movement.route();
    let is_claim = match (entry.kind, from) {
        (_, Some(Owner::Member(_))) => false,
        (EntryKind::Claimed, _) | (EntryKind::Shared, Some(_)) => true,
        (EntryKind::Gave, Some(_)) => entry.change_for(to?).ahead > 0,
        _ => false,
    };
    to?.member().filter(|_| is_claim)
}

/// Finds in the ledger the claim that was made on `units` units in this state. `usual` is what the
/// house rule would count them all as.
fn recorded_claim(
    state: &UnitState,
    units: u32,
    usual: Money,
    party: &Party,
) -> Option<PendingClaim> {
    let mut trails = Trails::follow(&party.ledger, |item| item == &*state.description.item);
    let mut claim: Option<(HolderId, i128)> = None;
    for batch in trails.take(state, units.into(), usize::MAX) {
        let mut recounted = 0;
        let steps = trails.steps_of(&batch).map(|step| trails.at(step));
        let steps = steps.filter_map(|(entry, movement)| Some((entry, movement?)));
        for (entry, movement) in steps.take_while(|(_, movement)| {
            movement.to.as_ref().is_some_and(|to| to.owner.member().is_some())
        }) {
            recounted += part_of(movement.recounted, batch.units, movement.qty);
            if let Some(member) = claimant(entry, movement) {
                let usual = part_of(usual.signed(), batch.units, units.into());
                let (by, at) = claim.get_or_insert((member, 0));
                *at += if *by == member {
                    counted_at(entry, movement, batch.units, usual, party) + recounted
                } else {
                    0
                };
                break;
            }
        }
    }
    let (by, at) = claim.filter(|&(by, _)| party.holder(by).is_some())?;
    let at = Money(at.max(0).unsigned_abs());
    Some(PendingClaim {
        by,
        counted_at: at,
        typed_worth: Some(at).filter(|&at| at != usual),
        qty: units,
    })
}

/// What some units of the movement counted as in the entry that claimed them. An entry with several
/// things records only their sum, so then the house rule's value is used: `usual`, or the
/// disguise's value if they were disguised.
fn counted_at(entry: &Entry, movement: &Movement, units: u128, usual: i128, party: &Party) -> i128 {
    let Some(to) = &movement.to else { return 0 };
    let ahead = entry.change_for(to.owner).ahead;
    let usual = match (&to.appearance, party.rules.claims_at) {
        (Appearance::Undisguised, _) => usual,
        (Appearance::DisguisedAs(appearance), ClaimsAt::Sale) => {
            appearance.unit_value.times(units).halved().rounded_down().signed()
        }
        (Appearance::DisguisedAs(appearance), ClaimsAt::Price) => {
            appearance.unit_value.times(units).rounded_down().signed()
        }
        (Appearance::DisguisedAs(_), ClaimsAt::Free) | (Appearance::Unseen, _) => 0,
    };
    match &entry.mentions()[..] {
        _ if entry.kind == EntryKind::Shared => usual,
        [only] if only.item == to.description.item => part_of(ahead, units, only.qty),
        _ => usual.min(ahead),
    }
}

/// A claim whose value has changed, because players now see the stack as something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recount {
    /// The stack's state after the change.
    pub state: UnitState,
    pub by: HolderId,
    pub amount: i128,
    /// How far ahead the member was before and after.
    pub was_ahead: Money,
    pub is_ahead: Money,
}

impl Recount {
    /// Records the amount on the movement that changed the stack's appearance.
    pub(in crate::model) fn note_in(&self, movements: &mut [Movement]) {
        let is_meant = |movement: &&mut Movement| {
            movement.from.is_some() && movement.to.as_ref() == Some(&self.state)
        };
        movements
            .iter_mut()
            .filter(is_meant)
            .take(1)
            .for_each(|movement| movement.recounted += self.amount);
    }
}

/// The stack's state in the ledger's terms. For a partly used stack, it is the state of the unused
/// units.
pub(in crate::model) fn state_of(located: &Located<'_>, party: &Party) -> Option<UnitState> {
    states(Possession::of(located), located.holder, party).next().map(|(state, _)| state)
}

/// Makes a claim on the stack count what the stack now appears to be worth. `was` is its state
/// before it was identified or disguised. A member's amount ahead never goes below 0, and whatever
/// could not be taken off for that reason is not charged again later.
pub(in crate::model) fn recount(
    party: &mut Party,
    id: StackId,
    was: &UnitState,
) -> Option<Recount> {
    let located = party.find(id)?;
    let is_disguised = located.stack.unidentified.is_some();
    let usual = value_once_identified(&located, party);
    let was_known = match &was.appearance {
        Appearance::Undisguised => true,
        // Only a rune on it was disguised.
        Appearance::DisguisedAs(appearance) => appearance.item == was.description.item,
        Appearance::Unseen => false,
    };
    let claim = match &located.stack.claimed {
        Some(claim) => claim.for_units(located.units()),
        None if is_disguised && was_known => recorded_claim(was, located.units(), usual, party)?,
        None => return None,
    };
    let due = if is_disguised {
        claim_on_stack_alone(&located, located.units(), false, party)
    } else {
        claim.typed_worth.unwrap_or(usual)
    };
    let state = state_of(&located, party)?;
    let was_ahead = party.ahead(Owner::Member(claim.by));
    let is_ahead = (was_ahead + due).saturating_sub(claim.counted_at);
    let waiting = is_disguised.then(|| {
        Box::new(
            PendingClaim {
                counted_at: (claim.counted_at + is_ahead).saturating_sub(was_ahead),
                ..claim
            }
            .in_lowest_terms(),
        )
    });
    party.change_stacks(|stack| stack.id == id, |stack| stack.claimed.clone_from(&waiting));
    party.holder_mut(claim.by).ok()?.creature_mut()?.ahead = is_ahead;
    Some(Recount {
        state,
        by: claim.by,
        amount: due.signed() - claim.counted_at.signed(),
        was_ahead,
        is_ahead,
    })
}

/// What a claim on the stack, without its contents, counts as by the house rule once it is
/// identified.
pub fn value_once_identified(located: &Located<'_>, party: &Party) -> Money {
    claim_on_stack_alone(located, located.units(), true, party)
}
