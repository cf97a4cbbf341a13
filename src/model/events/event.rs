//! Events: what an edit did, as data.

use std::sync::Arc;

use super::journey::Journey;
use super::spent_uses::SpentUses;
use crate::model::identity::{HolderId, Owner};
use crate::model::ledger::{Debt, Downtime, EntryKind, Night};
use crate::model::party::{Borne, Carry, HitPoints, Holder, Located, Property, Stack};
use crate::model::tracing::Recount;
use crate::model::units::{Game, Money, Value};

/// A snapshot of some units of a stack, taken for an event.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lot {
    /// The title with the quantity: `Torch ×5`.
    pub label: String,
    pub has_contents: bool,
    pub value: Value,
}

impl Lot {
    pub fn of(stack: &Stack, game: Game) -> Self {
        Self {
            label: stack.label(),
            has_contents: !stack.contents.is_empty(),
            value: stack.value(game),
        }
    }

    /// The label for something that leaves the party for good, which says if its contents go too.
    pub fn label_and_contents(&self) -> String {
        self.label.clone() + if self.has_contents { " with all that was in it" } else { "" }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    pub holder: HolderId,
    /// What the container or weapon was called.
    pub host: Option<String>,
    /// How it is carried, if the user chose that.
    pub carry: Option<Carry>,
}

impl Whereabouts {
    /// In or on `host`, or directly on the holder if there is no host.
    pub fn new(holder: HolderId, host: Option<&Stack>) -> Self {
        Self { holder, host: host.map(Stack::title), carry: None }
    }

    pub fn of(located: &Located<'_>) -> Self {
        Self::new(located.holder.id, located.ancestors.last().copied())
    }

    /// Given the holder's name, writes `Biscuit`, `Biscuit's Saddlebags` or
    /// `Pip (held in one hand)`.
    pub fn describe(&self, holder: &str) -> String {
        match (&self.host, self.carry) {
            (Some(host), _) => format!("{holder}'s {host}"),
            (None, Some(carry)) => format!("{holder} ({carry})"),
            (None, None) => holder.into(),
        }
    }
}

/// Money that left or entered a purse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Payment {
    pub owner: Owner,
    pub amount: Money,
    /// What the purse had afterwards.
    pub balance: Money,
}

/// What a share-out came to.
#[derive(Clone, Debug, PartialEq)]
pub struct ShareOutResult {
    /// How many things were sold, and for what.
    pub sold: Option<(usize, Money)>,
    /// Each member's share, and then the fund's if it took any.
    pub shares: Vec<(Owner, Money)>,
    /// The coins that would not divide evenly. They stay loot.
    pub rest: Money,
    pub repaid: Vec<Debt>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Handling {
    Wore,
    Implanted,
    TookOff,
    /// It was taken off to free its slot for something else.
    MadeRoom,
    PutAway,
    Readied,
    Gripped(Carry),
    SwappedFor(Vec<Lot>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetChange {
    Saved,
    Forgotten,
    TakenUp,
}

/// What an overcharge did to a wand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WandFate {
    Broken,
    Destroyed,
    /// It had been overcharged already that day, and so cast nothing.
    DestroyedInVain,
}

/// Where a party came from that replaced the open one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replacement {
    /// The file of this name, which something else had changed.
    Disk(String),
    Recovery,

    /// A backup. The text says when it is from.
    Backup(String),
}

/// A part of an edit that has a ledger entry of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// The holders as it left them.
    pub holders: Vec<Arc<Holder>>,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `kit` is the name of the kit, if the lots came as one.
    Added {
        lots: Vec<Lot>,
        kit: Option<String>,
        to: Whereabouts,
    },
    /// Each lot comes with its owner.
    Removed(Vec<(Owner, Lot)>),
    QuantitySet {
        title: String,
        had: u32,
        has: u32,
    },
    /// Marks the units that this edit removes as used up rather than lost.
    Used,
    StacksChanged(Vec<Lot>),
    Pinned {
        lots: Vec<Lot>,
        pinned: bool,
    },
    Kept {
        lots: Vec<Lot>,
        keep: bool,
    },
    Wanted {
        title: String,
        by: HolderId,
        is_wanted: bool,
    },
    StacksHidden {
        lots: Vec<Lot>,
        hidden: bool,
        is_in_hidden_place: bool,
    },
    PlaceHidden {
        place: HolderId,
        hidden: bool,
    },
    Invested {
        lots: Vec<Lot>,
        invested: bool,
    },
    /// Each lot comes with its disguise.
    Identified(Vec<(Lot, String)>),
    Disguised(Vec<(Lot, String)>),

    Recounted(Recount),

    /// `left` says in words what the stack, or the weapon that fired it, has left.
    Spent {
        who: HolderId,
        weapon: Option<String>,
        spent: Vec<SpentUses>,
        left: String,
    },
    Reloaded {
        who: HolderId,
        weapon: String,
        has: String,
    },
    Recharged(Lot),
    /// `renewed` is how many stacks got their uses back, and `staves` has each staff's charges.
    Morning {
        renewed: usize,
        staves: Vec<(String, u32)>,
    },
    /// Temporary things that went in the morning.
    Expired(Vec<Lot>),
    /// Powered weapons that spent their last charge.
    RanDown(Vec<Lot>),
    /// `taken` is the damage that was not stopped, and `points` is what the shield has left.
    Blocked {
        who: HolderId,
        shield: String,
        taken: u32,
        points: HitPoints,
    },
    Repaired {
        title: String,
        points: Option<HitPoints>,
    },
    Overcharged {
        who: HolderId,
        wand: String,
        fate: WandFate,
    },
    Travelled(Journey),
    /// What was packed for a journey, and which holders carry it.
    Provisioned {
        lots: Vec<Lot>,
        on: Vec<HolderId>,
    },

    /// `from` is `None` if they came from several places.
    Moved {
        lots: Vec<Lot>,
        from: Option<Whereabouts>,
        to: Whereabouts,
    },
    Attached {
        lots: Vec<Lot>,
        to: Whereabouts,
    },
    /// A weaker rune or upgrade made way for a stronger one, and went here.
    RuneDisplaced {
        lot: Lot,
        to: Whereabouts,
    },
    RunestoneUsed,
    Dropped(Vec<Lot>),
    GaveBack {
        lots: Vec<Lot>,
        to: Vec<HolderId>,
    },
    Handled {
        who: HolderId,
        lot: Lot,
        how: Handling,
    },
    /// `lots` are what the newly active pair holds.
    SwitchedHands {
        who: HolderId,
        pair: u32,
        lots: Vec<Lot>,
    },
    HandSetChanged {
        who: HolderId,
        name: String,
        change: SetChange,
    },
    /// A plan's moves. `haul` has the place that they took from, and the sale value that they took.
    Packed {
        lots: Vec<Lot>,
        haul: Option<(HolderId, Value)>,
    },

    /// Things were given to an owner, and counted at `value`. If a move claimed them, `lots` is
    /// empty because the move's event lists them.
    Claimed {
        lots: Vec<Lot>,
        to: Owner,
        value: Money,
        was_loot: bool,
    },

    /// `holders` are the animals and vehicles that were bought. They are not in `lots`, and `to`
    /// does not apply to them.
    Bought {
        lots: Vec<Lot>,
        holders: Vec<HolderId>,
        kit: Option<String>,
        to: Option<Whereabouts>,
        payments: Vec<Payment>,
    },
    Sold {
        lots: Vec<Lot>,
        payments: Vec<Payment>,
    },
    HolderSold {
        name: String,
        property: Property,
        payment: Payment,
    },
    /// So many of the owner's UPBs stood in for credits.
    UpbsCashed(Owner, Money),
    Paid(Vec<Payment>),
    /// A payment took this much from a holder that is not with the party.
    DrewFromAfar {
        holder: HolderId,
        amount: Money,
    },
    Received(Payment),
    MoneyGiven {
        from: Payment,
        to: Owner,
    },
    SharedOut(ShareOutResult),
    Lent(Debt),
    /// The debt's amount is the part that was repaid. The same holds for `Forgave`.
    Repaid(Debt),
    Forgave(Debt),
    /// A member who is leaving was replaced by someone else on their side of a debt.
    DebtPassed {
        old: Debt,
        new: Debt,
    },
    /// `from` paid each of `among` one share. `rest` would not divide, and stayed with `from`.
    Split {
        from: Payment,
        among: Vec<HolderId>,
        share: Money,
        rest: Money,
    },
    /// `had` and `has` are numbers of coins. The coins belong to `owners`.
    CoinsExchanged {
        holder: HolderId,
        owners: Vec<Owner>,
        had: u128,
        has: u128,
    },

    /// A note for the ledger entry that this edit writes.
    Noted(String),
    /// This member's player made the edit, from their phone.
    SentFromPhone(HolderId),
    Downtime(Downtime),
    Annotated,
    NamedNight(Night),
    Corrected {
        of: (Night, EntryKind),
        payment: Payment,
        by: i128,
    },

    HolderAdded(HolderId),
    HolderChanged(HolderId),
    /// Members were given new levels together.
    Levelled,
    /// A mount or a vehicle was given another Price, which is no find and no loss.
    HolderRepriced,
    WentAway(HolderId),
    CameBack(HolderId),
    HolderDeleted(HolderId),
    Inherited {
        heir: HolderId,
        lots: Vec<Lot>,
    },
    Borne {
        creature: HolderId,
        borne: Option<Borne>,
    },
    Hitched {
        creature: HolderId,
        vehicle: HolderId,
    },

    /// An item of the party's own was added or changed. This is its name.
    ItemDefined(String),
    ItemRemoved {
        name: String,
        heir: Option<String>,
    },
    Configured,
    Replaced(Replacement),
    /// These members' sheets were recorded as they now are.
    SheetsRemembered(Vec<HolderId>),
    /// An owner's purse was set to this amount.
    PurseSet(Owner, Money),
    Imported {
        sources: Vec<String>,
        /// The parts of the import that have their own ledger entries. Whatever follows the last
        /// has one too.
        stages: Vec<Stage>,
    },
}

impl Event {
    /// The member whose phone made the edit that had these events, if a phone did.
    pub fn phone_of(events: &[Self]) -> Option<HolderId> {
        events.iter().find_map(|event| {
            if let Self::SentFromPhone(member) = event { Some(*member) } else { None }
        })
    }

    /// Whether it takes money out of a purse.
    pub(in crate::model) fn is_payment(&self) -> bool {
        matches!(
            self,
            Self::Bought { .. }
                | Self::Paid(_)
                | Self::MoneyGiven { .. }
                | Self::Split { .. }
                | Self::Lent(_)
                | Self::Repaid(_)
        )
    }
}
