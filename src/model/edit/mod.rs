//! Every way that a party changes. Applying an edit leaves the party as it is and returns an
//! outcome, so a preview and a drop are one call.

mod changes;
mod cost;
mod days;
mod debts;
mod disguises;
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

pub use changes::{
    CreatureChange, HolderChange, PartyChange, RulesChange, StackChange, VehicleChange,
};
pub use cost::{Action, ActionCost};
pub use days::Trip;
pub use debts::DebtFate;
pub use draft::Outcome;
pub use fees::Fee;
pub use holders::GearFate;
pub use merge::{Versions, merge};
pub use owners::Claim;
pub use purse::{Purse, PurseAmount};
pub use sharing::ShareOut;
pub use spot::{Landing, Pick, Spot};
pub use trade::{Goods, IncomingStack};

use crate::model::books::{Event, Replacement, SalePrice};
use crate::model::ledger::{Debt, Night};
use crate::model::load::Loads;
use crate::model::party::{
    Borne, HandSet, Holder, HolderId, Item, Need, Owner, Party, Stack, StackId,
};
use crate::model::units::{Coin, HardLimit, Money, Refusal};
use draft::Draft;
use owners::TransferKind;

/// Each says what is to be so, and never "the opposite of what is", so it means the same to everyone.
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
    CreateGround(HolderId),
    /// Returns to their owners the things that are, or are in, these stacks.
    GiveBack(Vec<StackId>),
    /// Puts on, or puts away if it is in hand.
    Wear(StackId),
    TakeOff(StackId),
    /// Takes in hand, swapping if the hands are full. What an idle pair of hands holds is switched to.
    Ready(Vec<StackId>),
    /// Holds it in so many hands.
    Grip(StackId, u32),
    /// Makes this pair of the creature's hands the active one.
    SwitchHands(HolderId, u32),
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
    Provision(Vec<(Stack, Spot)>),

    /// Only animals and vehicles can do without a spot.
    Add(Goods, Option<Spot>),
    /// As `Add`, for many stacks that come as a source describes them.
    Deliver(Vec<IncomingStack>, Spot),
    Remove(Vec<Pick>),
    /// At 0 the stack goes.
    SetQuantity(StackId, u32),
    /// Splits one unit off a stack, and gives it the second id.
    SplitOffUnit(StackId, StackId),
    ChangeStacks(Vec<(StackId, StackChange)>),
    SetPinned(Vec<StackId>, bool),
    SetInvested(Vec<StackId>, bool),
    Identify(Vec<StackId>),
    /// Makes them unidentified, each under its usual disguise.
    Disguise(Vec<StackId>),

    Claim(Claim),

    /// Each of these purses pays its part.
    Buy(Goods, Option<Spot>, Vec<PurseAmount>),
    /// The money goes to the things' owners, unless another is given.
    Sell(Vec<Pick>, SalePrice, Option<Owner>),
    Pay(Vec<PurseAmount>),
    Receive(PurseAmount),
    /// Makes the purse hold this much. It is a balance that was counted, and no income.
    SetPurse(PurseAmount),
    /// From one purse to another.
    GiveMoney(PurseAmount, Owner),
    /// Among the members who are present.
    SplitMoney(PurseAmount),
    /// Each owner's coins on the holder into the fewest, none above this one.
    ExchangeCoins(HolderId, Coin),
    ShareOut(ShareOut),

    /// The money is handed over.
    Borrow(Debt),
    /// The debt is only written down.
    RecordDebt(Debt),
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
    ChangeHolder(HolderId, Box<HolderChange>),
    /// A member who owes or is owed cannot go until it is said what becomes of that.
    RemoveHolder {
        holder: HolderId,
        gear: GearFate,
        debts: Option<DebtFate>,
    },
    /// With `None` the creature stands on its own feet, and pulls nothing.
    Bear(HolderId, Option<Borne>),
    Hitch {
        creature: HolderId,
        vehicle: HolderId,
    },

    /// Adds or replaces items of the party's own.
    DefineItems(Vec<Arc<Item>>),
    /// Removes an item of the party's own. Its stacks, if it has any, become the second.
    RemoveItem(Arc<str>, Option<Arc<Item>>),
    Configure(PartyChange, RulesChange),
    /// Takes a whole party in place of this one.
    Replace(Party, Replacement),
    Batch(Vec<Edit>),
    /// A batch that is told as one thing: taking in the sources of these names.
    Import(Vec<String>, Vec<Edit>),
}

impl Edit {
    /// Those that it is made of, in order: itself, unless it is a batch.
    pub fn steps(&self) -> Vec<&Self> {
        if let Self::Batch(edits) = self {
            edits.iter().flat_map(Self::steps).collect()
        } else {
            vec![self]
        }
    }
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
        Edit::Move(picks, to) => moves::transfer(draft, picks, *to, TransferKind::Gift),
        Edit::Lend(picks, to) => moves::transfer(draft, picks, *to, TransferKind::Loan),
        Edit::Pack(moves, hoard) => packing::pack(draft, moves, *hoard),
        Edit::DropToGround(picks) => moves::drop_to_ground(draft, picks),
        Edit::CreateGround(id) => {
            draft.party.add_holder(Holder { id: *id, ..draft.party.new_ground() });
            Ok(())
        }
        Edit::GiveBack(stacks) => moves::give_back(draft, stacks),
        Edit::Wear(stack) => hands::wear(draft, *stack),
        Edit::TakeOff(stack) => hands::take_off(draft, *stack),
        Edit::Grip(stack, count) => hands::grip(draft, *stack, *count),
        Edit::Ready(stacks) => hands::ready(draft, stacks),
        Edit::SwitchHands(who, pair) => hands::switch(draft, *who, *pair),
        Edit::SaveSet(who, name) => sets::save(draft, *who, name),
        Edit::ForgetSet(who, name) => sets::forget(draft, *who, name),
        Edit::TakeUp(who, set) => sets::take_up(draft, *who, set),

        Edit::Use(ids, count) => ids.iter().try_for_each(|&id| uses::use_stack(draft, id, *count)),
        Edit::Reload(ids) => ids.iter().try_for_each(|&id| uses::reload(draft, id)),
        Edit::Morning(charges) => uses::morning(draft, charges),
        Edit::Travel(trip) => days::travel(draft, *trip),
        Edit::Provision(deliveries) => trade::provision(draft, deliveries),

        Edit::Add(goods, to) => trade::add(draft, goods, *to),
        Edit::Deliver(newcomers, to) => trade::deliver_all(draft, newcomers, *to),
        Edit::Remove(picks) => stacks::remove(draft, picks),
        Edit::SetQuantity(stack, qty) => stacks::set_quantity(draft, *stack, *qty),
        Edit::SplitOffUnit(stack, id) => draft.separate(*stack, *id),
        Edit::ChangeStacks(stacks) => stacks::change(draft, stacks),
        Edit::SetPinned(stacks, pinned) => stacks::pin(draft, stacks, *pinned),
        Edit::SetInvested(stacks, invested) => stacks::invest(draft, stacks, *invested),
        Edit::Identify(stacks) => disguises::identify(draft, stacks),
        Edit::Disguise(stacks) => disguises::disguise(draft, stacks),

        Edit::Claim(claim) => owners::claim(draft, claim),

        Edit::Buy(goods, to, dues) => trade::buy(draft, goods, *to, dues),
        Edit::Sell(picks, rate, to) => trade::sell(draft, picks, *rate, *to),
        Edit::Pay(dues) => purse::pay(draft, dues).and_then(|paid| draft.record(Event::Paid(paid))),
        Edit::Receive(purse_amount) => purse::receive(draft, *purse_amount)
            .and_then(|payment| draft.record(Event::Received(payment))),
        Edit::SetPurse(purse_amount) => purse::set(draft, *purse_amount),
        Edit::GiveMoney(purse_amount, to) => sharing::give_money(draft, *purse_amount, *to),
        Edit::SplitMoney(purse_amount) => sharing::split(draft, *purse_amount),
        Edit::ExchangeCoins(holder, top) => purse::exchange_coins(draft, *holder, *top),
        Edit::ShareOut(share_out) => sharing::share_out(draft, share_out),

        Edit::Borrow(debt) => debts::borrow(draft, debt, true),
        Edit::RecordDebt(debt) => debts::borrow(draft, debt, false),
        Edit::Repay(debt, amount) => debts::repay(draft, debt, *amount),
        Edit::Forgive(debt) => debts::forgive(draft, debt),

        Edit::Note(note) => draft.record(Event::Noted(note.clone())),
        Edit::Annotate(entry, note) => records::annotate(draft, *entry, note),
        Edit::NameNight(night, name) => records::name_night(draft, *night, name),
        Edit::Correct(entry, owner, by) => records::correct(draft, *entry, *owner, *by),

        Edit::AddHolder(holder) => holders::add(draft, holder).map(drop),
        Edit::ChangeHolder(holder, change) => holders::change(draft, *holder, change),
        Edit::RemoveHolder { holder, gear, debts } => {
            holders::remove(draft, *holder, *gear, *debts)
        }
        Edit::Bear(creature, borne) => holders::bear(draft, *creature, *borne),
        Edit::Hitch { creature, vehicle } => holders::hitch(draft, *creature, *vehicle),

        Edit::DefineItems(defined) => items::define(draft, defined),
        Edit::RemoveItem(id, heir) => items::undefine(draft, id, heir.as_ref()),
        Edit::Configure(change, rules) => {
            change.apply(&mut draft.party);
            rules.apply(&mut draft.party.rules);
            HardLimit::FundPercent.check(draft.party.rules.fund_percent)?;
            draft.party.needs.iter().try_for_each(Need::check)?;
            draft.record(Event::Configured)
        }
        Edit::Replace(party, origin) => {
            draft.party = party.clone();
            draft.record(Event::Replaced(origin.clone()))
        }
        Edit::Batch(edits) => edits.iter().try_for_each(|edit| apply(draft, edit)),
        Edit::Import(sources, edits) => import(draft, sources, edits),
    }
}

/// Balances come last among the edits, and the ledger enters them apart from what was found.
fn import(draft: &mut Draft<'_>, sources: &[String], edits: &[Edit]) -> Result<(), Refusal> {
    let start = draft.events.len();
    let mut before_balances = None;
    for edit in edits.iter().flat_map(Edit::steps) {
        if matches!(edit, Edit::SetPurse(_)) {
            before_balances.get_or_insert_with(|| draft.party.holders.clone());
        }
        apply(draft, edit)?;
    }
    let mut steps = draft.events.split_off(start);
    draft.events.extend(steps.extract_if(.., |event| matches!(event, Event::Recounted(_))));
    draft.record(Event::Imported { sources: sources.to_vec(), before_balances })?;
    draft.events.extend(steps.into_iter().filter(|event| matches!(event, Event::PurseSet(..))));
    draft.landed.clear();
    draft.cost = ActionCost::default();
    Ok(())
}
