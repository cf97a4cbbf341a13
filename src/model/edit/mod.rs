//! Every way that a party changes. Applying an edit leaves the party as it is and returns an
//! outcome, so a preview and a drop are one call.

mod hands;
mod holders;
mod owners;
mod purse;
mod stacks;
mod tree;

use std::collections::HashSet;
use std::sync::Arc;

use super::{
    Borne, Carry, Coin, Cost, Found, Holder, HolderId, Item, Limit, Loads, Money, Party, Problem,
    Refusal, Rules, Stack, StackId,
};

/// Some units of a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick {
    pub stack: StackId,
    pub qty: u32,
}

impl Pick {
    pub fn all(stack: &Stack) -> Self {
        Self { stack: stack.id, qty: stack.qty }
    }
}

/// Where something is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub holder: HolderId,
    pub landing: Landing,
}

impl Spot {
    pub fn on(holder: HolderId) -> Self {
        Self { holder, landing: Landing::Natural }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// Worn if it can be, and otherwise carried.
    Natural,
    As(Carry),
    Inside(StackId),
    AttachedTo(StackId),
}

impl Landing {
    pub fn carry(self) -> Option<Carry> {
        if let Self::As(carry) = self { Some(carry) } else { None }
    }

    pub fn host(self) -> Option<StackId> {
        if let Self::Inside(host) | Self::AttachedTo(host) = self { Some(host) } else { None }
    }
}

/// What becomes of the gear of a holder that is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Dropped,
    GivenTo(HolderId),
    Destroyed,
}

/// Money that changes hands, and whose purse it leaves or enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coinage {
    pub purse: HolderId,
    pub amount: Money,
}

#[derive(Clone, Debug)]
pub enum Edit {
    /// What goes from one member to another is a gift.
    Move(Vec<Pick>, Spot),
    /// As `Move`, but it stays its owner's wherever it goes.
    Lend(Vec<Pick>, Spot),
    Add(Vec<Stack>, Spot),
    Remove(Vec<Pick>),
    /// At 0 the stack goes.
    SetQuantity(StackId, u32),
    /// Splits one unit off a stack, and gives it the second id.
    Separate(StackId, StackId),
    /// Replaces the stack of the same id.
    Revise(Box<Stack>),
    Pin(Vec<StackId>),
    /// Puts on, or takes off if it is worn.
    Wear(Vec<StackId>),
    /// Takes in hand, swapping if the hands are full, or changes the grip of what is held.
    Ready(StackId),
    DropToGround(Vec<Pick>),
    /// Returns to their owners the things that are, or are in, these stacks.
    GiveBack(Vec<StackId>),
    AddHolder(Box<Holder>),
    /// Replaces all but the gear of the holder of the same id.
    ReviseHolder(Box<Holder>),
    RemoveHolder(HolderId, Fate),
    /// With `None` the creature stands on its own feet, and pulls nothing.
    Bear(HolderId, Option<Borne>),
    Hitch {
        creature: HolderId,
        vehicle: HolderId,
    },
    /// Adds or replaces an item of the party's own.
    Define(Arc<Item>),
    /// Removes an item of the party's own. Its stacks, if it has any, become the second.
    Undefine(Arc<str>, Option<Arc<Item>>),
    Configure {
        name: String,
        rules: Rules,
        note: String,
    },
    Pay(Coinage),
    Receive(Coinage),
    Sell(Vec<Pick>, Coinage),
    /// Among the members who are present.
    Split(Coinage),
    /// Into the fewest coins, none above this one.
    ChangeUp(HolderId, Coin),
    Batch(Vec<Edit>),
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub party: Party,
    pub loads: Loads,
    pub cost: Cost,
    /// The problems that it makes appear or grow. A user may force it all the same.
    pub worsened: Vec<Problem>,
    /// What it did, a sentence for each part.
    pub said: Vec<String>,
    /// The stacks that things ended up in.
    pub landed: Vec<StackId>,
}

/// A party in the middle of an edit.
struct Draft<'a> {
    party: Party,
    before: &'a Loads,
    cost: Cost,
    said: Vec<String>,
    landed: Vec<StackId>,
    /// The holder that the last stack was found on, which is where the next one tends to be.
    hint: std::cell::Cell<usize>,
}

impl Party {
    /// `loads` are this party's.
    pub fn apply(&self, loads: &Loads, edit: &Edit) -> Result<Outcome, Refusal> {
        let (cost, said, landed, hint) = Default::default();
        let mut draft = Draft { party: self.clone(), before: loads, cost, said, landed, hint };
        draft.apply(edit)?;
        let outcome = self.succeeded_by(loads, draft.party)?;
        Ok(Outcome { cost: draft.cost, said: draft.said, landed: draft.landed, ..outcome })
    }

    /// The outcome of replacing this party with `party`, if that is a possible one.
    pub fn succeeded_by(&self, loads: &Loads, party: Party) -> Result<Outcome, Refusal> {
        let unchanged: HashSet<_> = self.holders.iter().map(Arc::as_ptr).collect();
        for holder in party.holders.iter().filter(|&h| !unchanged.contains(&Arc::as_ptr(h))) {
            holder.check()?;
        }
        party.check_ties().map_err(|(_, refusal)| refusal)?;
        Limit::OwnItems.check(party.catalog.len())?;
        let after = loads.after(&party);
        Limit::Stacks.check(after.stacks())?;
        let (worsened, cost) = (after.worsened_since(loads), Cost::default());
        Ok(Outcome { party, loads: after, cost, worsened, said: Vec::new(), landed: Vec::new() })
    }
}

impl Draft<'_> {
    fn apply(&mut self, edit: &Edit) -> Result<(), Refusal> {
        match edit {
            Edit::Move(picks, to) => self.transfer(picks, *to, owners::Terms::Gift),
            Edit::Lend(picks, to) => self.transfer(picks, *to, owners::Terms::Loan),
            Edit::Add(stacks, to) => self.add(stacks, *to),
            Edit::Remove(picks) => self.remove(picks),
            Edit::SetQuantity(stack, qty) => self.set_quantity(*stack, *qty),
            Edit::Separate(stack, id) => self.separate(*stack, *id),
            Edit::Revise(stack) => self.revise(stack),
            Edit::Pin(stacks) => self.pin(stacks),
            Edit::Wear(stacks) => stacks.iter().try_for_each(|&stack| self.wear(stack)),
            Edit::Ready(stack) => self.ready(*stack),
            Edit::DropToGround(picks) => self.drop_to_ground(picks),
            Edit::GiveBack(stacks) => self.give_back(stacks),
            Edit::AddHolder(holder) => {
                self.add_holder(holder);
                Ok(())
            }
            Edit::ReviseHolder(holder) => self.revise_holder(holder),
            Edit::RemoveHolder(holder, fate) => self.remove_holder(*holder, *fate),
            Edit::Bear(creature, borne) => self.bear(*creature, *borne),
            Edit::Hitch { creature, vehicle } => self.hitch(*creature, *vehicle),
            Edit::Define(item) => self.define(item),
            Edit::Undefine(id, heir) => self.undefine(id, heir.as_ref()),
            Edit::Configure { name, rules, note } => {
                (self.party.name, self.party.rules, self.party.note) =
                    (name.clone(), *rules, note.clone());
                self.say("Changed the party's name and house rules".into())
            }
            Edit::Pay(coinage) => self.pay(*coinage),
            Edit::Receive(coinage) => self.receive(*coinage),
            Edit::Sell(picks, coinage) => self.sell(picks, *coinage),
            Edit::Split(coinage) => self.split(*coinage),
            Edit::ChangeUp(holder, top) => self.change_up(*holder, *top),
            Edit::Batch(edits) => edits.iter().try_for_each(|edit| self.apply(edit)),
        }
    }

    /// Ends a step by telling what it did.
    fn say(&mut self, sentence: String) -> Result<(), Refusal> {
        self.said.push(sentence);
        Ok(())
    }

    fn find(&self, id: StackId) -> Result<Found<'_>, Refusal> {
        let holders = self.party.holders().enumerate().cycle().skip(self.hint.get());
        let found = |(index, holder)| Some((index, Found::within(holder, id)?));
        let (index, found) =
            holders.take(self.party.holders.len()).find_map(found).ok_or_else(Refusal::gone)?;
        self.hint.set(index);
        Ok(found)
    }
}

/// `Rope`, `Rope and Torch ×5`, or `7 things`.
pub(super) fn listed(labels: &[String]) -> String {
    match labels {
        [one] => one.clone(),
        [first, second] => format!("{first} and {second}"),
        many => format!("{} things", many.len()),
    }
}
