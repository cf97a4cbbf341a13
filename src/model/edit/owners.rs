//! Who owns a stack after it has been moved, added or claimed.

use super::draft::Draft;
use super::moves::check_not_implanted;
use super::{Landing, Pick, Spot, wants};
use crate::model::events::{Event, Lot};
use crate::model::identity::Owner;
use crate::model::party::{Carry, FormerPlace, Holder, Located, OwnerTag, Party, Stack};
use crate::model::refusal::{Refusal, ensure};
use crate::model::tracing::{Claims, claim_value};
use crate::model::units::Money;

/// What it means when a thing reaches a member who does not own it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TransferKind {
    /// Loot is claimed, and a member's stack is given away. The party's things stay the party's.
    Gift,
    Loan,
}

impl TransferKind {
    /// The stack's tag and former place after it moves to `target`. `host` is the tag of what it is
    /// attached to there, if anything.
    pub fn ownership(
        self,
        located: &Located<'_>,
        target: &Holder,
        host: Option<OwnerTag>,
        party: &Party,
    ) -> (OwnerTag, Option<FormerPlace>) {
        let source = located.holder;
        let stack = located.stack;
        let tag = located.tag();
        let is_member = |tag: &OwnerTag| matches!(party.owner_of(*tag), Owner::Member(_));
        let new_owner =
            host.or(Some(OwnerTag::default_for(target)).filter(|_| source.id != target.id));
        if let Some(new_owner) = new_owner.filter(is_member)
            && self == Self::Gift
            && party.owner_of(tag) != Owner::Party
        {
            return (new_owner, None);
        }
        let former_place = match located.ancestors.last() {
            _ if source.id == target.id || tag != OwnerTag::Creature(source.id) => {
                stack.former_place.clone()
            }
            Some(container) if !located.is_attached() => {
                Some(FormerPlace::In(container.item.id.clone()))
            }
            Some(_) => Some(FormerPlace::On(Carry::Worn)),
            None => Some(FormerPlace::On(stack.carry)),
        };
        match tag {
            // A mount's name stays on its things only while they lie in a place, so that they can
            // be given back to it.
            OwnerTag::Creature(_)
                if is_member(&tag) || target.is_place() || source.id == target.id =>
            {
                (tag, former_place)
            }
            OwnerTag::Creature(_) | OwnerTag::Party => (OwnerTag::Party, None),
            OwnerTag::Loot => (tag, None),
        }
    }
}

/// Refuses a tag that names a vehicle or a place.
pub(super) fn check_tag(party: &Party, tag: OwnerTag) -> Result<(), Refusal> {
    let is_creature = |id| party.holder(id).is_some_and(|owner| owner.creature().is_some());
    ensure(tag.creature().is_none_or(is_creature), || "only a creature can own things".into())
}

/// The tag for a new stack, or `None` if it should inherit one. `payers` are those who bought it,
/// if any did.
pub(super) fn tag_of_new_stack(
    draft: &Draft<'_>,
    stack: &Stack,
    to: Spot,
    inherited_tag: OwnerTag,
    payers: &[Owner],
) -> Result<Option<OwnerTag>, Refusal> {
    let holder = draft.party.require(to.holder)?;
    let is_worn = to.landing.host().is_none() && holder.is_fitted_with(stack, to.landing.carry());
    Ok(match (draft.party.owner_of(inherited_tag), payers) {
        _ if matches!(to.landing, Landing::AttachedTo(_)) => None,
        (Owner::Member(_), [] | [Owner::Member(_)]) => None,
        (_, [_, ..]) => Some(OwnerTag::Party),
        (Owner::Party, []) if is_worn || holder.is_member() => None,
        (_, []) => Some(OwnerTag::Loot),
    })
}

/// Things that are given to an owner where they are.
#[derive(Clone, Debug)]
pub struct Claim {
    pub picks: Vec<Pick>,
    pub to: Owner,
    /// A typed value, which is used in place of the house rule's.
    pub value: Option<Money>,
}

impl Claim {
    /// The stacks that change owners, each with its old owner and the value that it counts as. A
    /// gift from one member to another counts as nothing.
    fn parts<'a>(&self, party: &'a Party) -> Vec<(Located<'a>, Owner, Money)> {
        let part = |pick: Pick| {
            let located = party.find(pick.stack)?;
            let from = party.owner_of(located.tag());
            let value = match (from, self.to) {
                (Owner::Member(_), Owner::Member(_)) => Money::ZERO,
                (Owner::Member(_), _) | (_, Owner::Member(_)) => {
                    claim_value(&located, pick.qty, party)
                }
                _ => Money::ZERO,
            };
            (from != self.to).then_some((located, from, value))
        };
        Pick::outermost(&self.picks, party).into_iter().filter_map(part).collect()
    }

    /// What the claim counts as if no value is typed.
    pub fn usual_value(&self, party: &Party) -> Money {
        self.parts(party).into_iter().map(|(_, _, value)| value).sum()
    }
}

pub(super) fn change_ahead(
    party: &mut Party,
    owner: Owner,
    change: impl FnOnce(Money) -> Money,
) -> Result<(), Refusal> {
    if let Owner::Member(id) = owner
        && let Some(creature) = party.holder_mut(id)?.creature_mut()
    {
        creature.ahead = change(creature.ahead);
    }
    Ok(())
}

/// Puts a member ahead for loot that a move makes theirs. Returns the pending claims to write on
/// the moved stack.
pub(super) fn charge_claim(
    draft: &mut Draft<'_>,
    pick: Pick,
    new_owner: Owner,
) -> Result<Claims, Refusal> {
    let located = draft.find(pick.stack)?;
    let value = claim_value(&located, pick.qty, &draft.party);
    let claims = Claims::on(&located, pick.qty, new_owner, 0, &draft.party);
    wants::satisfy(draft, pick.stack, new_owner)?;
    draft.claim.get_or_insert((new_owner, Money::ZERO)).1 += value;
    change_ahead(&mut draft.party, new_owner, |ahead| ahead + value).map(|()| claims)
}

pub(super) fn claim(draft: &mut Draft<'_>, claim: &Claim) -> Result<(), Refusal> {
    let party = draft.party.clone();
    let to = claim.to;
    check_tag(&party, to.into())?;
    let mut parts = claim.parts(&party);
    ensure(!parts.is_empty(), || format!("that is {} already", party.possessive(to.into())))?;
    for (located, ..) in parts.iter().filter(|(located, ..)| Owner::Member(located.holder.id) != to)
    {
        check_not_implanted(located)?;
    }
    let mut stock = parts.iter().filter(|(located, ..)| located.is_stock());
    stock.try_for_each(|(located, ..)| located.check_obtained())?;
    let usual = claim.usual_value(&party);
    let mut extra = 0;
    if let Some(typed) = claim.value.filter(|&typed| typed != usual) {
        extra = typed.signed() - usual.signed();
        let givers: Vec<Owner> = parts.iter().map(|part| part.1).collect();
        let is_member = |owner: &Owner| matches!(owner, Owner::Member(_));
        ensure(
            !givers.iter().any(is_member) || givers.iter().all(|owner| *owner == givers[0]),
            || "a value can be typed only for one owner's things at a time".into(),
        )?;
        parts.iter_mut().for_each(|part| part.2 = Money::ZERO);
        parts[0].2 = typed;
    }
    let mut lots = Vec::new();
    let mut total = Money::ZERO;
    let was_loot = parts.iter().all(|(_, from, _)| *from == Owner::Loot);
    for (located, from, value) in parts {
        change_ahead(&mut draft.party, from, |ahead| ahead.saturating_sub(value))?;
        change_ahead(&mut draft.party, to, |ahead| ahead + value)?;
        let id = located.stack.id;
        let home = OwnerTag::default_for(located.holder);
        let units = claim.picks.iter().find(|pick| pick.stack == id).map_or(0, |pick| pick.qty);
        wants::satisfy(draft, id, to)?;
        let stack = draft.set_apart(Pick { stack: id, qty: units })?;
        stack.owner = Some(to.into());
        stack.former_place = None;
        // A gift between members leaves the claim with whoever made it.
        if from.member().is_none() || to.member().is_none() {
            let has_secrets = Stack::walk(std::slice::from_ref(located.stack))
                .any(|stack| stack.unidentified.is_some());
            let extra = if has_secrets { std::mem::take(&mut extra) } else { 0 };
            Claims::on(&located, units, to, extra, &party).note_on(stack);
        }
        stack.drop_needless_tags(located.inherited_tag(), home);
        lots.push(Lot::of(stack, party.game));
        total += value;
    }
    draft.record(Event::Claimed { lots, to, value: total, was_loot })
}

/// Where a borrowed stack goes back to: where its owner had it, if hands and slots still allow
/// that.
pub(super) fn former_landing(stack: &Stack, owner: &Holder) -> Landing {
    let hands = owner.creature().map_or(0, |creature| creature.hands.into());
    match stack.former_place.clone().unwrap_or(FormerPlace::On(stack.carry)) {
        FormerPlace::In(item) => {
            let is_meant = |located: &Located<'_>| {
                located.stack.item.id == item
                    && located.stack.item.is_container()
                    && located.tag() == OwnerTag::Creature(owner.id)
            };
            let container = Located::all(owner).into_iter().find(is_meant);
            container.map_or(Landing::Natural, |container| Landing::Inside(container.stack.id))
        }
        FormerPlace::On(Carry::Held(held))
            if stack.qty > 1
                || owner.hands_holding() + stack.hands_taken_as(Carry::Held(held)) > hands =>
        {
            Landing::Natural
        }
        FormerPlace::On(Carry::Worn) => {
            let slot = stack.item.slot();
            let is_taken = slot.is_some() && owner.worn().any(|worn| worn.item.slot() == slot);
            if is_taken || stack.former_place.is_none() {
                Landing::Natural
            } else {
                Landing::As(Carry::Worn)
            }
        }
        FormerPlace::On(carry) => Landing::As(carry),
    }
}
