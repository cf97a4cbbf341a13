//! Every way that a party changes. Applying an edit leaves the party as it is and returns an
//! outcome, so a preview and a drop are one call.

mod cost;
mod days;
mod debts;
mod draft;
mod fees;
mod firing;
mod hands;
mod holders;
mod items;
mod merge;
mod moves;
mod owners;
mod packing;
mod purse;
mod records;
mod sets;
mod sharing;
mod spot;
mod stacks;
mod trade;
mod uses;

use std::sync::Arc;

pub use cost::{Cost, Step};
pub use days::Trip;
pub use draft::Outcome;
pub use fees::Fee;
pub use holders::Fate;
pub use merge::{Versions, merge};
pub use owners::Claim;
pub use purse::{Coinage, Purse};
pub use sharing::ShareOut;
pub use spot::{Landing, Pick, Spot};
pub use trade::Goods;

use crate::model::books::{Event, Origin, Rate};
use crate::model::ledger::{Debt, Night};
use crate::model::load::Loads;
use crate::model::party::{
    Borne, HandSet, Holder, HolderId, Item, Need, Owner, PageName, Party, Rules, Stack, StackId,
};
use crate::model::units::{Coin, Limit, Money, Refusal};
use draft::Draft;
use owners::Terms;

#[derive(Clone, Debug)]
pub enum Edit {
    /// What goes from one member to another is a gift, and loot that goes to one is claimed.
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
    /// Makes the creature's next pair of hands the active one.
    SwitchHands(HolderId),
    /// Gives what the creature has in hand this name.
    SaveSet(HolderId, String),
    ForgetSet(HolderId, String),
    TakeUp(HolderId, HandSet),

    /// Does what each thing is for: once, or so many times.
    Use(Vec<StackId>, Option<u32>),
    /// Reloads weapons, and recharges the rest.
    Reload(Vec<StackId>),
    /// Uses a day come back, and these staves have so many charges.
    Morning(Vec<(StackId, u32)>),
    Travel(Trip),
    /// Puts provisions where a plan found room for them, as the party's.
    Stock(Vec<(Stack, Spot)>),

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
    /// If all are invested, they no longer are.
    Invest(Vec<StackId>),
    /// If none is unidentified, all become so.
    Identify(Vec<StackId>),

    Claim(Claim),

    /// Each of these purses pays its part.
    Buy(Goods, Option<Spot>, Vec<Coinage>),
    /// The money goes to the things' owners, unless another is given.
    Sell(Vec<Pick>, Rate, Option<Owner>),
    Pay(Vec<Coinage>),
    Receive(Coinage),
    /// From one purse to another.
    Hand(Coinage, Owner),
    /// Among the members who are present.
    Split(Coinage),
    /// Each owner's coins on the holder into the fewest, none above this one.
    ChangeUp(HolderId, Coin),
    Share(ShareOut),

    /// The money is handed over.
    Borrow(Debt),
    /// The debt is only written down.
    Owe(Debt),
    Repay(Debt, Money),
    Forgive(Debt),

    /// Gives the entry of the batch that it is in a note.
    Note(String),
    /// Gives the entry at this index a note.
    Annotate(usize, String),
    NameNight(Night, String),
    /// Puts right the entry at this index, by adding this much to an owner's money.
    Correct(usize, Owner, i128),

    AddHolder(Box<Holder>),
    /// Replaces all but the gear and comments of the holder of the same id.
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
        needs: Vec<Need>,
        page: Option<PageName>,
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
        Edit::Pack(moves, hoard) => packing::pack(draft, moves, *hoard),
        Edit::DropToGround(picks) => moves::drop_to_ground(draft, picks),
        Edit::LayGround(id) => {
            draft.party.enlist(Holder { id: *id, ..draft.party.new_ground() });
            Ok(())
        }
        Edit::GiveBack(stacks) => moves::give_back(draft, stacks),
        Edit::Wear(stacks) => stacks.iter().try_for_each(|&stack| hands::wear(draft, stack)),
        Edit::Ready(stacks) => hands::ready(draft, stacks),
        Edit::SwitchHands(who) => hands::switch(draft, *who),
        Edit::SaveSet(who, name) => sets::save(draft, *who, name),
        Edit::ForgetSet(who, name) => sets::forget(draft, *who, name),
        Edit::TakeUp(who, set) => sets::take_up(draft, *who, set),

        Edit::Use(ids, count) => ids.iter().try_for_each(|&id| uses::employ(draft, id, *count)),
        Edit::Reload(ids) => ids.iter().try_for_each(|&id| uses::reload(draft, id)),
        Edit::Morning(charges) => uses::morning(draft, charges),
        Edit::Travel(trip) => days::travel(draft, *trip),
        Edit::Stock(deliveries) => trade::stock(draft, deliveries),

        Edit::Add(goods, to) => trade::add(draft, goods, *to),
        Edit::Remove(picks) => stacks::remove(draft, picks),
        Edit::SetQuantity(stack, qty) => stacks::set_quantity(draft, *stack, *qty),
        Edit::Separate(stack, id) => draft.separate(*stack, *id),
        Edit::Revise(stacks) => stacks::revise(draft, stacks),
        Edit::Pin(stacks) => stacks::pin(draft, stacks),
        Edit::Invest(stacks) => stacks::invest(draft, stacks),
        Edit::Identify(stacks) => stacks::identify(draft, stacks),

        Edit::Claim(claim) => owners::claim(draft, claim),

        Edit::Buy(goods, to, dues) => trade::buy(draft, goods, *to, dues),
        Edit::Sell(picks, rate, to) => trade::sell(draft, picks, *rate, *to),
        Edit::Pay(dues) => purse::pay(draft, dues).and_then(|paid| draft.record(Event::Paid(paid))),
        Edit::Receive(coinage) => {
            purse::receive(draft, *coinage).and_then(|p| draft.record(Event::Received(p)))
        }
        Edit::Hand(coinage, to) => sharing::hand_over(draft, *coinage, *to),
        Edit::Split(coinage) => sharing::split(draft, *coinage),
        Edit::ChangeUp(holder, top) => purse::change_up(draft, *holder, *top),
        Edit::Share(terms) => sharing::share_out(draft, terms),

        Edit::Borrow(debt) => debts::borrow(draft, debt, true),
        Edit::Owe(debt) => debts::borrow(draft, debt, false),
        Edit::Repay(debt, amount) => debts::repay(draft, debt, *amount),
        Edit::Forgive(debt) => debts::forgive(draft, debt),

        Edit::Note(note) => draft.record(Event::Noted(note.clone())),
        Edit::Annotate(entry, note) => records::annotate(draft, *entry, note),
        Edit::NameNight(night, name) => records::name_night(draft, *night, name),
        Edit::Correct(entry, owner, by) => records::correct(draft, *entry, *owner, *by),

        Edit::AddHolder(holder) => holders::add(draft, holder),
        Edit::ReviseHolder(holder) => holders::revise(draft, holder),
        Edit::RemoveHolder(holder, fate) => holders::remove(draft, *holder, *fate),
        Edit::Bear(creature, borne) => holders::bear(draft, *creature, *borne),
        Edit::Hitch { creature, vehicle } => holders::hitch(draft, *creature, *vehicle),

        Edit::Define(item) => items::define(draft, item),
        Edit::Undefine(id, heir) => items::undefine(draft, id, heir.as_ref()),
        Edit::Configure { name, rules, needs, page, note } => {
            Limit::FundPercent.check(rules.fund_percent)?;
            needs.iter().try_for_each(Need::check)?;
            let party = &mut draft.party;
            (party.name, party.rules, party.note) = (name.clone(), *rules, note.clone());
            (party.needs, party.page) = (Arc::new(needs.clone()), page.clone());
            draft.record(Event::Configured)
        }
        Edit::Replace(party, origin) => {
            draft.party = party.clone();
            draft.record(Event::Replaced(origin.clone()))
        }
        Edit::Batch(edits) => edits.iter().try_for_each(|edit| apply(draft, edit)),
    }
}
