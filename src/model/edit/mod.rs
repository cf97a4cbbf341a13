//! Every way that a party changes. Applying an edit returns an outcome and leaves the party as it
//! is, so a preview and the real change come from the same call.

mod action_cost;
mod changes;
mod damage;
mod days;
mod debts;
mod deeds;
mod disguises;
mod draft;
mod fees;
mod firing;
mod hand_sets;
mod hands;
mod hiding;
mod holders;
mod items;
mod ledger_edits;
mod merge;
mod morning;
mod moves;
mod owners;
mod packing;
mod purse;
mod runes;
mod sharing;
mod shopping;
mod spot;
mod stacks;
mod trade;
mod upbs;
mod uses;
mod wants;

use std::sync::Arc;

pub use action_cost::{Action, ActionCost};
pub use changes::{
    CreatureChange, HolderChange, PartyChange, PlaceChange, PropertyChange, RulesChange,
    StackChange, VehicleChange,
};
pub use days::Trip;
pub use debts::DebtFate;
pub use deeds::{Deed, DeedKind, GearChange};
pub use draft::Outcome;
pub use fees::Fee;
pub use holders::GearFate;
pub use merge::{Versions, merge};
pub use owners::Claim;
pub use purse::{Purse, PurseAmount};
pub use sharing::ShareOut;
pub use shopping::Deal;
pub use spot::{Landing, Pick, Spot};
pub use trade::{Goods, IncomingStack};

use super::events::Stage;
use super::party::Sheet;
use crate::model::events::{Event, Replacement};
use crate::model::hard_limit::HardLimit;
use crate::model::identity::{HolderId, Owner};
use crate::model::ledger::{Debt, Downtime, Night};
use crate::model::load::Loads;
use crate::model::party::{Borne, HandSet, Holder, Item, Need, Party, Stack, StackId};
use crate::model::refusal::Refusal;
use crate::model::units::{Coin, Level, Money};
use crate::model::worth::SalePrice;
use draft::Draft;
use owners::TransferKind;

/// A change to a party. Each variant states the result that is wanted and never toggles, so it
/// means the same whoever has changed the party in the meantime.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Moves stacks. A move from one member to another is a gift, and a move of loot to a member is
    /// a claim.
    Move(Vec<Pick>, Spot),
    /// Like `Move`, but the stacks keep their owners.
    Lend(Vec<Pick>, Spot),
    /// Makes a plan's moves, which cost no actions. `hoard` is the place that the plan takes from,
    /// if any.
    Pack {
        moves: Vec<(Pick, Spot)>,
        hoard: Option<HolderId>,
    },
    DropToGround(Vec<Pick>),
    /// Creates the ground with this id, so that a later edit in the same batch can refer to it.
    CreateGround(HolderId),
    /// Returns borrowed things to their owners: these stacks, and anything in them.
    GiveBack(Vec<StackId>),
    /// Puts the stack on, or puts it away if it is in hand.
    Wear(StackId),
    TakeOff(StackId),
    /// Takes the stacks in hand, putting others away if the hands are full. If an inactive pair of
    /// hands holds one, it switches to that pair.
    Ready(Vec<StackId>),
    /// Holds the stack in this many hands.
    Grip {
        stack: StackId,
        hands: u32,
    },
    /// Makes this pair of the creature's hands the active one.
    SwitchHands {
        creature: HolderId,
        pair: u32,
    },
    /// Saves what the creature holds as a hand set with this name.
    SaveSet(HolderId, String),
    ForgetSet(HolderId, String),
    TakeUp(HolderId, HandSet),

    /// Fires, drinks or otherwise uses each stack: once, or the given number of times.
    Use(Vec<StackId>, Option<u32>),
    /// Spends this many uses of a stack in the way that it appears to be used up, whatever it is.
    UseAsSeen(StackId, u64),
    /// Fires one grenade of this stack from a launcher.
    Launch {
        launcher: StackId,
        grenade: StackId,
    },
    /// Blocks this much damage with a shield.
    Block(StackId, u32),
    /// Gives a thing back this many Hit Points, or else all of them.
    Repair(StackId, Option<u32>),
    /// Casts from a spent wand once more, with this result of its flat check.
    Overcharge {
        wand: StackId,
        is_success: bool,
    },
    /// Reloads the weapons among these stacks, and recharges the others.
    Reload(Vec<StackId>),
    /// Brings a new day, and gives each of these staves its number of charges.
    Morning(Vec<(StackId, u32)>),
    Travel(Trip),
    /// Adds provisions where a plan found room for them. They belong to the party.
    Provision(Vec<(Stack, Spot)>),

    /// Adds things for free. The spot may be `None` only if they are all animals or vehicles.
    Add(Goods, Option<Spot>),
    /// Like `Add`, for many stacks that an import describes.
    Deliver(Vec<IncomingStack>, Spot),
    Remove(Vec<Pick>),
    /// Sets a stack's quantity. At 0 the stack is removed.
    SetQuantity(StackId, u32),
    /// Splits one unit off a stack, and gives it the id `new_id`.
    SplitOffUnit {
        stack: StackId,
        new_id: StackId,
    },
    ChangeStacks(Vec<(StackId, StackChange)>),
    SetPinned(Vec<StackId>, bool),
    SetKept(Vec<StackId>, bool),
    /// Hides stacks that lie in places, or reveals them.
    SetHidden(Vec<StackId>, bool),
    SetInvested(Vec<StackId>, bool),
    Identify(Vec<StackId>),
    /// Makes them unidentified, each under its usual disguise.
    Disguise(Vec<StackId>),

    Claim(Claim),
    /// Says whether this member's player wants a piece of the loot.
    SetWanted {
        stack: StackId,
        by: HolderId,
        is_wanted: bool,
    },

    /// Adds things and pays for them. Each of the purses pays its part.
    Buy {
        goods: Goods,
        to: Option<Spot>,
        dues: Vec<PurseAmount>,
    },
    /// Sells stacks. The money goes to their owners, unless `paid_to` names someone else.
    Sell {
        picks: Vec<Pick>,
        price: SalePrice,
        paid_to: Option<Owner>,
    },
    /// Buys some of a shop's stock.
    BuyStock {
        picks: Vec<Pick>,
        to: Spot,
        dues: Vec<PurseAmount>,
    },
    /// Sells stacks to a shop, whose stock they become. The money goes to their owners.
    SellToShop {
        picks: Vec<Pick>,
        shop: Spot,
        total: Money,
    },
    /// Sells a mount or a vehicle. Its gear is left on the ground.
    SellHolder {
        holder: HolderId,
        proceeds: PurseAmount,
    },
    /// Exchanges UPBs for credits, which a later step of the same batch pays with.
    CashUpbs(PurseAmount),
    Pay(Vec<PurseAmount>),
    Receive(PurseAmount),
    /// Makes the purse hold this much. It is recorded as a correction, not as income.
    SetPurse(PurseAmount),
    /// Moves money from one purse to another.
    GiveMoney(PurseAmount, Owner),
    /// Divides money evenly among the members who are present.
    SplitMoney(PurseAmount),
    /// Exchanges each owner's coins on the holder for the fewest coins, using none above this one.
    ExchangeCoins(HolderId, Coin),
    ShareOut(ShareOut),

    /// Adds a debt, and hands the money over.
    Borrow(Debt),
    /// Adds a debt without moving any money.
    RecordDebt(Debt),
    Repay(Debt, Money),
    Forgive(Debt),

    /// Adds a note to the ledger entry of the batch that this is in.
    Note(String),
    /// Marks the purchase or the receipt of the batch that this is in as the work of downtime.
    Downtime(Downtime),
    /// Gives the entry at this index a note.
    Annotate {
        entry: usize,
        note: String,
    },
    NameNight(Night, String),
    /// Corrects the ledger entry at this index, by adding an amount to an owner's money. The amount
    /// may be negative.
    Correct {
        entry: usize,
        owner: Owner,
        amount: i128,
    },

    AddHolder(Box<Holder>),
    ChangeHolder(HolderId, Box<HolderChange>),
    /// Gives each of these members their level.
    SetLevels(Vec<(HolderId, Level)>),
    /// Deletes a holder. For a member who owes or is owed money, `debts` must say what becomes of
    /// that.
    RemoveHolder {
        holder: HolderId,
        gear: GearFate,
        debts: Option<DebtFate>,
    },
    /// Sets who bears the creature. With `None` it stands on its own feet, and pulls nothing.
    Bear(HolderId, Option<Borne>),
    Hitch {
        creature: HolderId,
        vehicle: HolderId,
    },

    /// Adds or replaces items of the party's own.
    DefineItems(Vec<Arc<Item>>),
    /// Removes an item of the party's own. Any stacks of it become `replacement`.
    RemoveItem {
        id: Arc<str>,
        replacement: Option<Arc<Item>>,
    },
    Configure(PartyChange, RulesChange),
    /// Records what these members' sheets say.
    RememberSheets(Vec<(HolderId, Arc<Sheet>)>),
    /// Does what a player has done on their sheet. In an import, it gets a ledger entry of its own.
    Deed(Deed),
    /// Replaces the whole party.
    Replace(Party, Replacement),
    Batch(Vec<Edit>),
    /// A batch that is reported as one import. `sources` has the names of what was imported.
    Import {
        sources: Vec<String>,
        edits: Vec<Edit>,
    },
}

impl Edit {
    /// The edits that this one is made of, in order. That is just itself, unless it is a batch.
    pub fn steps(&self) -> Vec<&Self> {
        if let Self::Batch(edits) = self {
            edits.iter().flat_map(Self::steps).collect()
        } else {
            vec![self]
        }
    }
}

impl Party {
    /// Works out what the edit would do. `loads` must be this party's loads.
    pub fn apply(&self, loads: &Loads, edit: &Edit) -> Result<Outcome, Refusal> {
        let mut draft = Draft::new(self, loads);
        apply(&mut draft, edit)?;
        purse::mention_money_from_afar(&mut draft, self);
        draft.finish(self, loads)
    }
}

fn apply(draft: &mut Draft<'_>, edit: &Edit) -> Result<(), Refusal> {
    match edit {
        Edit::Move(picks, to) => moves::transfer(draft, picks, *to, TransferKind::Gift),
        Edit::Lend(picks, to) => moves::transfer(draft, picks, *to, TransferKind::Loan),
        Edit::Pack { moves, hoard } => packing::pack(draft, moves, *hoard),
        Edit::DropToGround(picks) => moves::drop_to_ground(draft, picks),
        Edit::CreateGround(id) => {
            draft.party.add_holder(Holder { id: *id, ..draft.party.new_ground() });
            Ok(())
        }
        Edit::GiveBack(stacks) => moves::give_back(draft, stacks),
        Edit::Wear(stack) => hands::wear(draft, *stack),
        Edit::TakeOff(stack) => hands::take_off(draft, *stack),
        Edit::Grip { stack, hands: count } => hands::grip(draft, *stack, *count),
        Edit::Ready(stacks) => hands::ready(draft, stacks),
        Edit::SwitchHands { creature: who, pair } => hands::switch(draft, *who, *pair),
        Edit::SaveSet(who, name) => hand_sets::save(draft, *who, name),
        Edit::ForgetSet(who, name) => hand_sets::forget(draft, *who, name),
        Edit::TakeUp(who, set) => hand_sets::take_up(draft, *who, set),

        Edit::Use(ids, count) => ids.iter().try_for_each(|&id| uses::use_stack(draft, id, *count)),
        Edit::UseAsSeen(stack, count) => uses::use_as_seen(draft, *stack, *count),
        Edit::Reload(ids) => ids.iter().try_for_each(|&id| uses::reload(draft, id)),
        Edit::Launch { launcher, grenade } => firing::fire(draft, *launcher, 1, Some(*grenade)),
        Edit::Block(shield, damage) => damage::block(draft, *shield, *damage),
        Edit::Repair(stack, restored) => damage::repair(draft, *stack, *restored),
        Edit::Overcharge { wand, is_success } => damage::overcharge(draft, *wand, *is_success),
        Edit::Morning(charges) => morning::morning(draft, charges),
        Edit::Travel(trip) => days::travel(draft, *trip),
        Edit::Provision(deliveries) => trade::provision(draft, deliveries),

        Edit::Add(goods, to) => trade::add(draft, goods, *to),
        Edit::Deliver(newcomers, to) => trade::deliver_all(draft, newcomers, *to),
        Edit::Remove(picks) => stacks::remove(draft, picks),
        Edit::SetQuantity(stack, qty) => stacks::set_quantity(draft, *stack, *qty),
        Edit::SplitOffUnit { stack, new_id: id } => draft.separate(*stack, *id),
        Edit::ChangeStacks(stacks) => stacks::change(draft, stacks),
        Edit::SetPinned(stacks, pinned) => stacks::pin(draft, stacks, *pinned),
        Edit::SetKept(stacks, keep) => stacks::keep(draft, stacks, *keep),
        Edit::SetHidden(stacks, hidden) => hiding::hide_stacks(draft, stacks, *hidden),
        Edit::SetInvested(stacks, invested) => stacks::invest(draft, stacks, *invested),
        Edit::Identify(stacks) => disguises::identify(draft, stacks),
        Edit::Disguise(stacks) => disguises::disguise(draft, stacks),

        Edit::Claim(claim) => owners::claim(draft, claim),
        Edit::SetWanted { stack, by, is_wanted } => wants::set(draft, *stack, *by, *is_wanted),

        Edit::Buy { goods, to, dues } => trade::buy(draft, goods, *to, dues),
        Edit::Sell { picks, price: rate, paid_to: to } => {
            trade::sell(draft, picks, *rate, *to).map(drop)
        }
        Edit::BuyStock { picks, to, dues } => shopping::buy(draft, picks, *to, dues),
        Edit::SellToShop { picks, shop, total } => shopping::sell(draft, picks, *shop, *total),
        Edit::SellHolder { holder, proceeds } => trade::sell_holder(draft, *holder, *proceeds),
        Edit::CashUpbs(cashed) => upbs::cash(draft, *cashed),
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
        Edit::Downtime(downtime) => draft.record(Event::Downtime(*downtime)),
        Edit::Annotate { entry, note } => ledger_edits::annotate(draft, *entry, note),
        Edit::NameNight(night, name) => ledger_edits::name_night(draft, *night, name),
        Edit::Correct { entry, owner, amount: by } => {
            ledger_edits::correct(draft, *entry, *owner, *by)
        }

        Edit::AddHolder(holder) => holders::add(draft, holder).map(drop),
        Edit::ChangeHolder(holder, change) => holders::change(draft, *holder, change),
        Edit::SetLevels(levels) => holders::set_levels(draft, levels),
        Edit::RemoveHolder { holder, gear, debts } => {
            holders::remove(draft, *holder, *gear, *debts)
        }
        Edit::Bear(creature, borne) => holders::bear(draft, *creature, *borne),
        Edit::Hitch { creature, vehicle } => holders::hitch(draft, *creature, *vehicle),

        Edit::DefineItems(defined) => items::define(draft, defined),
        Edit::RemoveItem { id, replacement: heir } => items::undefine(draft, id, heir.as_ref()),
        Edit::Configure(change, rules) => {
            change.apply(&mut draft.party);
            rules.apply(&mut draft.party.rules);
            HardLimit::FundPercent.check(draft.party.rules.fund_percent)?;
            draft.party.needs.iter().try_for_each(Need::check)?;
            draft.record(Event::Configured)
        }
        Edit::RememberSheets(sheets) => deeds::remember(draft, sheets),
        Edit::Deed(deed) => deeds::apply(draft, deed),
        Edit::Replace(party, origin) => {
            draft.party = party.clone();
            draft.record(Event::Replaced(origin.clone()))
        }
        Edit::Batch(edits) => edits.iter().try_for_each(|edit| apply(draft, edit)),
        Edit::Import { sources, edits } => import(draft, sources, edits),
    }
}

/// Applies an import's edits. Each deed gets a ledger entry apart from what was found, and so do the
/// balances, which come last.
fn import(draft: &mut Draft<'_>, sources: &[String], edits: &[Edit]) -> Result<(), Refusal> {
    let earlier = std::mem::take(&mut draft.events);
    let mut stages = Vec::new();
    let mut recounts = Vec::new();
    let mut balances = Vec::new();
    let stage = |draft: &Draft<'_>, events| Stage { holders: draft.party.holders.clone(), events };
    for edit in edits.iter().flat_map(Edit::steps) {
        let is_deed = matches!(edit, Edit::Deed(_));
        let is_balance = matches!(edit, Edit::SetPurse(_));
        if is_deed || (is_balance && balances.is_empty()) {
            stages.push(stage(draft, std::mem::take(&mut recounts)));
        }
        apply(draft, edit)?;
        let mut events = std::mem::take(&mut draft.events);
        if is_deed {
            stages.push(stage(draft, events));
        } else if is_balance {
            balances.append(&mut events);
        } else {
            recounts
                .extend(events.into_iter().filter(|event| matches!(event, Event::Recounted(_))));
        }
    }
    draft.events = [earlier, recounts].concat();
    draft.record(Event::Imported { sources: sources.to_vec(), stages })?;
    draft.events.append(&mut balances);
    draft.landed.clear();
    draft.cost = ActionCost::default();
    Ok(())
}
