//! Every way that a party changes. Applying an edit leaves the party as it is and returns an
//! outcome, so a preview and a drop are one call.

mod cost;
mod draft;
mod hands;
mod holders;
mod items;
mod moves;
mod owners;
mod purse;
mod spot;
mod stacks;
mod trade;

use std::sync::Arc;

pub use cost::{Cost, Step};
pub use draft::Outcome;
pub use holders::Fate;
pub use purse::Coinage;
pub use spot::{Landing, Pick, Spot};
pub use trade::Goods;

use crate::model::books::{Event, Origin};
use crate::model::load::Loads;
use crate::model::party::{Borne, Holder, HolderId, Item, Party, Purse, Rules, Stack, StackId};
use crate::model::units::{Coin, Money, Refusal};
use draft::Draft;
use owners::Terms;

#[derive(Clone, Debug)]
pub enum Edit {
    /// What goes from one member to another is a gift.
    Move(Vec<Pick>, Spot),
    /// As `Move`, but it stays its owner's wherever it goes.
    Lend(Vec<Pick>, Spot),
    /// A plan's moves, made at leisure, with the place that it takes from if there is one.
    Pack(Vec<(Pick, Spot)>, Option<HolderId>),
    DropToGround(Vec<Pick>),
    /// Makes the ground with this id, so that a later edit of a batch can name it.
    LayGround(HolderId),
    /// Returns to their owners the things that are, or are in, these stacks.
    GiveBack(Vec<StackId>),
    /// Puts on, or takes off if it is worn.
    Wear(Vec<StackId>),
    /// Takes in hand, swapping if the hands are full. If all are held, changes the grip.
    Ready(Vec<StackId>),

    /// Only animals and vehicles can do without a spot.
    Add(Goods, Option<Spot>),
    Remove(Vec<Pick>),
    /// At 0 the stack goes.
    SetQuantity(StackId, u32),
    /// Splits one unit off a stack, and gives it the second id.
    Separate(StackId, StackId),
    /// Replaces the stacks of the same ids, in this order.
    Revise(Vec<Stack>),
    Pin(Vec<StackId>),

    Buy(Goods, Option<Spot>, Coinage),
    /// For this total, which goes to the things' owners unless a purse is given.
    Sell(Vec<Pick>, Money, Option<Purse>),
    Pay(Coinage),
    Receive(Coinage),
    /// Among the members who are present.
    Split(Coinage),
    /// Each purse on the holder into the fewest coins, none above this one.
    ChangeUp(HolderId, Coin),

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
    /// Takes a whole party in place of this one.
    Replace(Party, Origin),
    Batch(Vec<Edit>),
}

impl Party {
    /// `loads` are this party's.
    pub fn apply(&self, loads: &Loads, edit: &Edit) -> Result<Outcome, Refusal> {
        let mut draft = Draft::new(self, loads);
        apply(&mut draft, edit)?;
        draft.finish(self, loads)
    }
}

fn apply(draft: &mut Draft<'_>, edit: &Edit) -> Result<(), Refusal> {
    match edit {
        Edit::Move(picks, to) => moves::transfer(draft, picks, *to, Terms::Gift),
        Edit::Lend(picks, to) => moves::transfer(draft, picks, *to, Terms::Loan),
        Edit::Pack(moves, hoard) => moves::pack(draft, moves, *hoard),
        Edit::DropToGround(picks) => moves::drop_to_ground(draft, picks),
        Edit::LayGround(id) => {
            draft.party.enlist(Holder { id: *id, ..draft.party.new_ground() });
            Ok(())
        }
        Edit::GiveBack(stacks) => moves::give_back(draft, stacks),
        Edit::Wear(stacks) => stacks.iter().try_for_each(|&stack| hands::wear(draft, stack)),
        Edit::Ready(stacks) => hands::ready(draft, stacks),

        Edit::Add(goods, to) => trade::add(draft, goods, *to),
        Edit::Remove(picks) => stacks::remove(draft, picks),
        Edit::SetQuantity(stack, qty) => stacks::set_quantity(draft, *stack, *qty),
        Edit::Separate(stack, id) => draft.separate(*stack, *id),
        Edit::Revise(stacks) => draft.revaluing(|draft| stacks::revise(draft, stacks)),
        Edit::Pin(stacks) => stacks::pin(draft, stacks),

        Edit::Buy(goods, to, coinage) => trade::buy(draft, goods, *to, *coinage),
        Edit::Sell(picks, total, to) => trade::sell(draft, picks, *total, *to),
        Edit::Pay(coinage) => {
            purse::pay(draft, *coinage).and_then(|p| draft.record(Event::Paid(p)))
        }
        Edit::Receive(coinage) => {
            purse::receive(draft, *coinage).and_then(|p| draft.record(Event::Received(p)))
        }
        Edit::Split(coinage) => purse::split(draft, *coinage),
        Edit::ChangeUp(holder, top) => purse::change_up(draft, *holder, *top),

        Edit::AddHolder(holder) => draft.revaluing(|draft| holders::add(draft, holder)),
        Edit::ReviseHolder(holder) => draft.revaluing(|draft| holders::revise(draft, holder)),
        Edit::RemoveHolder(holder, fate) => holders::remove(draft, *holder, *fate),
        Edit::Bear(creature, borne) => holders::bear(draft, *creature, *borne),
        Edit::Hitch { creature, vehicle } => holders::hitch(draft, *creature, *vehicle),

        Edit::Define(item) => draft.revaluing(|draft| items::define(draft, item)),
        Edit::Undefine(id, heir) => {
            draft.revaluing(|draft| items::undefine(draft, id, heir.as_ref()))
        }
        Edit::Configure { name, rules, note } => {
            let party = &mut draft.party;
            (party.name, party.rules, party.note) = (name.clone(), *rules, note.clone());
            draft.record(Event::Configured)
        }
        Edit::Replace(party, origin) => draft.revaluing(|draft| {
            draft.party = party.clone();
            draft.record(Event::Replaced(origin.clone()))
        }),
        Edit::Batch(edits) => edits.iter().try_for_each(|edit| apply(draft, edit)),
    }
}
