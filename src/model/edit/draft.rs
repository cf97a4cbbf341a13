//! A party in the middle of an edit, with the operations that take stacks out of a holder and put
//! them in. A finished draft is an `Outcome`.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashSet;
use std::sync::Arc;

use super::{ActionCost, Landing, Pick, Spot, wants};
use crate::model::events::{Event, Journey, Lot, ShareOutResult, Story};
use crate::model::hard_limit::HardLimit;
use crate::model::identity::Owner;
use crate::model::load::{Loads, Problem};
use crate::model::party::{
    Carry, HandPairs, Investment, Located, OwnerTag, Party, RangedWeapon, Stack, StackId,
};
use crate::model::refusal::{Refusal, ensure};
use crate::model::units::Money;

#[derive(Clone, Debug)]
pub struct Outcome {
    pub party: Party,
    pub loads: Loads,
    pub cost: ActionCost,
    /// The problems that the edit creates or makes worse. A user may force it all the same.
    pub worsened: Vec<Problem>,
    pub events: Vec<Event>,
    /// The stacks that things ended up in.
    pub landed: Vec<StackId>,
}

impl Outcome {
    /// The edit's events, ready to be put in words. `before` is the party that it was applied to.
    pub fn story<'a>(&'a self, before: &'a Party) -> Story<'a> {
        Story { events: &self.events, before, after: &self.party }
    }

    /// What the share-out came to, if the edit was one and had money to share.
    pub fn share_out(&self) -> Option<&ShareOutResult> {
        self.events.iter().find_map(|event| match event {
            Event::SharedOut(result) => Some(result),
            _ => None,
        })
    }

    /// The journey, if the edit made days pass.
    pub fn journey(&self) -> Option<&Journey> {
        self.events.iter().rev().find_map(|event| match event {
            Event::Travelled(journey) => Some(journey),
            _ => None,
        })
    }
}

pub(super) struct Draft<'a> {
    pub party: Party,
    /// The loads that free hands are judged by. They are from before the edit, until a step calls
    /// `update_loads`.
    pub loads: Cow<'a, Loads>,
    pub cost: ActionCost,
    pub landed: Vec<StackId>,
    /// Who has claimed loot by the moves so far, and at what value.
    pub claim: Option<(Owner, Money)>,
    pub events: Vec<Event>,
    /// What a step has caused on the way, which is told after the step itself.
    consequences: Vec<Event>,
    /// The index of the holder that the last stack was found on. The next search starts there.
    last_holder: Cell<usize>,
}

/// The list that has the stack, and its index there.
fn locate(stacks: &mut Vec<Stack>, id: StackId) -> Option<(&mut Vec<Stack>, usize)> {
    match stacks.iter().position(|stack| stack.id == id) {
        Some(index) => Some((stacks, index)),
        None => stacks.iter_mut().find_map(|stack| {
            locate(&mut stack.attached, id).or_else(|| locate(&mut stack.contents, id))
        }),
    }
}

impl<'a> Draft<'a> {
    pub fn new(party: &Party, loads: &'a Loads) -> Self {
        Self {
            party: party.clone(),
            loads: Cow::Borrowed(loads),
            cost: ActionCost::default(),
            landed: Vec::new(),
            claim: None,
            events: Vec::new(),
            consequences: Vec::new(),
            last_holder: Cell::default(),
        }
    }

    /// Checks that the edited party is valid, and works out its loads.
    pub fn finish(self, before: &Party, loads: &Loads) -> Result<Outcome, Refusal> {
        let Self { mut party, cost, landed, events, .. } = self;
        let mut changed = Vec::new();
        let unchanged: HashSet<_> = before.holders.iter().map(Arc::as_ptr).collect();
        for holder in
            party.holders.iter().filter(|&holder| !unchanged.contains(&Arc::as_ptr(holder)))
        {
            holder.check()?;
            changed.push(holder.id);
        }
        wants::forget_needless(&mut party, &changed);
        party.check_relations().map_err(|(_, refusal)| refusal)?;
        party.check_debts()?;
        HardLimit::OwnItems.check(party.own_items.len())?;
        HardLimit::Entries.check(party.ledger.count_lines() + 1)?;
        let after = loads.updated_for(&party);
        HardLimit::Stacks.check(after.stack_count())?;
        Ok(Outcome {
            party,
            worsened: after.worsened_since(loads),
            loads: after,
            cost,
            events,
            landed,
        })
    }

    /// Brings `loads` up to date with the steps so far.
    pub fn update_loads(&mut self) {
        self.loads = Cow::Owned(self.loads.updated_for(&self.party));
    }

    /// Records what a step did. It returns `Ok`, so that a step can end with it.
    pub fn record(&mut self, event: Event) -> Result<(), Refusal> {
        self.events.push(event);
        self.events.append(&mut self.consequences);
        Ok(())
    }

    /// Records something that the step under way has caused, to follow the step's own event.
    pub fn record_after_next(&mut self, event: Event) {
        self.consequences.push(event);
    }

    pub fn find(&self, id: StackId) -> Result<Located<'_>, Refusal> {
        let holders = self.party.holders().enumerate().cycle().skip(self.last_holder.get());
        let found = |(index, holder)| Some((index, Located::within(holder, id)?));
        let (index, located) =
            holders.take(self.party.holders.len()).find_map(found).ok_or_else(Refusal::gone)?;
        self.last_holder.set(index);
        Ok(located)
    }

    /// A snapshot of the whole stack as it is now.
    pub fn lot(&self, id: StackId) -> Result<Lot, Refusal> {
        self.find(id).map(|located| Lot::of(located.stack, self.party.game))
    }

    /// The tag that a stack inherits at this spot.
    pub fn tag_at(&self, spot: Spot) -> Result<OwnerTag, Refusal> {
        match spot.landing.host() {
            Some(host) => Ok(self.find(host)?.tag()),
            None => Ok(OwnerTag::default_for(self.party.require(spot.holder)?)),
        }
    }

    fn list_of(&mut self, id: StackId) -> Result<(&mut Vec<Stack>, usize), Refusal> {
        let holder = self.find(id)?.holder.id;
        locate(&mut self.party.holder_mut(holder)?.stacks, id).ok_or_else(Refusal::gone)
    }

    pub fn stack_mut(&mut self, id: StackId) -> Result<&mut Stack, Refusal> {
        self.list_of(id).map(|(list, index)| &mut list[index])
    }

    /// The stack, for changing its spent uses. If it is attached to a stack of several units, one
    /// unit of the host is split off first, so that only one attachment changes.
    pub fn unit_mut(&mut self, id: StackId) -> Result<&mut Stack, Refusal> {
        if let Some(host) = self.find(id)?.host() {
            self.single_out(host.id)?;
        }
        self.stack_mut(id)
    }

    /// Splits the stack so that the picked units keep its id. The rest become a new stack.
    pub fn set_apart(&mut self, Pick { stack, qty }: Pick) -> Result<&mut Stack, Refusal> {
        let (list, index) = self.list_of(stack)?;
        if list[index].qty > qty {
            let mut rest = list[index].copy(list[index].qty);
            list[index].qty = qty;
            list[index].used = rest.split_off(qty).used;
            list.insert(index + 1, rest);
        }
        Ok(&mut list[index])
    }

    pub fn single_out(&mut self, stack: StackId) -> Result<&mut Stack, Refusal> {
        self.set_apart(Pick { stack, qty: 1 })
    }

    pub fn separate(&mut self, id: StackId, new: StackId) -> Result<(), Refusal> {
        let (list, index) = self.list_of(id)?;
        ensure(list[index].qty > 1, || format!("there is only one {}", list[index].title()))?;
        let unit = Stack { id: new, ..list[index].split_off(1) };
        list.insert(index + 1, unit);
        Ok(())
    }

    /// Takes units out of the party. A whole stack keeps its id, and a part gets a new one.
    pub fn take(&mut self, pick: Pick) -> Result<Stack, Refusal> {
        let located = self.find(pick.stack)?;
        let qty = located.stack.qty;
        ensure((1..=qty).contains(&pick.qty), || {
            format!("{} comes in 1 to {qty}, not {}", located.stack.title(), pick.qty)
        })?;
        let holder = located.holder.id;
        let game = self.party.game;
        // An attachment is on every unit of its host, and comes off only one of them.
        if let Some(host) = located.host() {
            self.single_out(host.id)?;
        } else if located.is_in_hand() {
            HandPairs::assign_pairs(self.party.holder_mut(holder)?, game);
        }
        let (list, index) = self.list_of(pick.stack)?;
        Ok(if pick.qty == qty { list.remove(index) } else { list[index].split_off(pick.qty) })
    }

    /// Sets the stacks' tags, `carry`, investment and visibility to suit the spot. `inherited_tag`
    /// is the tag that a stack inherits there.
    pub fn adapt_to_spot(
        &self,
        stacks: &mut [Stack],
        to: Spot,
        inherited_tag: OwnerTag,
    ) -> Result<(), Refusal> {
        let holder = self.party.require(to.holder)?;
        // A tag is not needed on the party's things on a mount, or on a rune that has its weapon's
        // owner.
        let is_needless = |tag| match to.landing {
            Landing::AttachedTo(_) => tag == inherited_tag,
            _ => tag == OwnerTag::Party && self.party.owner_of(inherited_tag) == Owner::Party,
        };
        for stack in stacks {
            stack.owner = stack.owner.filter(|&tag| !is_needless(tag));
            stack.drop_needless_tags(inherited_tag, OwnerTag::default_for(holder));
            if !holder.is_place() {
                stack.visit_mut(&mut |stack| stack.hidden = false);
            }
            let is_loose = to.landing.host().is_none();
            stack.carry = match to.landing.carry().filter(|_| holder.creature().is_some()) {
                None if is_loose => holder.natural_carry(stack, self.party.game),
                wanted => wanted.unwrap_or(Carry::Worn),
            };
            if Investment::of(stack) == Investment::ByWearing {
                let is_loot = stack.owner.unwrap_or(inherited_tag) == OwnerTag::Loot;
                stack.invested = is_loose && holder.invests_by_wearing(stack) && !is_loot;
            }
            stack.pair = if stack.carry.hands() > 0 { stack.pair } else { 1 };
        }
        Ok(())
    }

    /// Puts many stacks on a holder or in a container. None of them may be going into a hand.
    pub fn put_all(&mut self, mut stacks: Vec<Stack>, to: Spot) -> Result<(), Refusal> {
        self.adapt_to_spot(&mut stacks, to, self.tag_at(to)?)?;
        self.put_adapted(stacks, to)
    }

    /// Like `put_all`, for stacks that `adapt_to_spot` has already been called on.
    pub fn put_adapted(&mut self, stacks: Vec<Stack>, to: Spot) -> Result<(), Refusal> {
        let is_on_body = self.party.require(to.holder)?.creature().is_some();
        match to.landing.host() {
            Some(host) => Stack::merge_all(stacks, &mut self.single_out(host)?.contents, false),
            None => {
                Stack::merge_all(stacks, &mut self.party.holder_mut(to.holder)?.stacks, is_on_body)
            }
        }
        Ok(())
    }

    /// Puts a stack into the party, and notes in `landed` the stack that it is then part of.
    pub fn put(&mut self, mut stack: Stack, to: Spot) -> Result<(), Refusal> {
        let game = self.party.game;
        self.adapt_to_spot(std::slice::from_mut(&mut stack), to, self.tag_at(to)?)?;
        let id = match to.landing {
            Landing::Natural | Landing::As(_) => {
                let holder = self.party.holder_mut(to.holder)?;
                let is_on_body = holder.creature().is_some();
                let id = stack.merge_into(&mut holder.stacks, usize::MAX, is_on_body);
                HandPairs::assign_pairs(holder, game);
                id
            }
            Landing::Inside(host) => {
                stack.merge_into(&mut self.single_out(host)?.contents, usize::MAX, false)
            }
            Landing::AttachedTo(host) => {
                let id = stack.id;
                self.make_room_in(host, &stack, to)?;
                let attachment = Stack { former_place: None, ..stack };
                self.single_out(host)?.attached.push(attachment);
                id
            }
        };
        self.landed.push(id);
        Ok(())
    }

    /// Takes out the battery or magazine that a gun has, if `incoming` is another. A gun has room
    /// for only one.
    fn make_room_in(&mut self, gun: StackId, incoming: &Stack, to: Spot) -> Result<(), Refusal> {
        let located = self.find(gun)?;
        let is_cell = located.stack.item.ammo.takes_magazine(&incoming.item);
        let Some(old) = RangedWeapon::loaded_in(located.stack).filter(|_| is_cell) else {
            return Ok(());
        };
        let owner = old.owner.or(Some(located.tag()));
        let landed = self.landed.len();
        let old = Stack { owner, ..self.take(Pick::all(old))? };
        self.put(old, Spot::on(to.holder))?;
        self.landed.truncate(landed);
        Ok(())
    }
}
