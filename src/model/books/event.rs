//! What an edit did, as data.

use super::{Journey, Recount, SpentUses};
use crate::model::ledger::{Debt, EntryKind, Night};
use crate::model::party::{Borne, Carry, Holder, HolderId, Located, Owner, Stack};
use crate::model::units::{Game, Money, Value};

/// Some units of a stack, with what is on and in them, as they were at the time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lot {
    /// With the quantity: `Torch ×5`.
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

    /// What leaves the party for good says that it takes its contents along.
    pub fn label_and_contents(&self) -> String {
        self.label.clone() + if self.has_contents { " with all that was in it" } else { "" }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    pub holder: HolderId,
    /// What the container or weapon was called.
    pub host: Option<String>,
    /// If one was asked for.
    pub carry: Option<Carry>,
}

impl Whereabouts {
    /// In or on `host`, or else loose on the holder.
    pub fn new(holder: HolderId, host: Option<&Stack>) -> Self {
        Self { holder, host: host.map(Stack::title), carry: None }
    }

    pub fn of(located: &Located<'_>) -> Self {
        Self::new(located.holder.id, located.ancestors.last().copied())
    }

    /// `Biscuit`, `Biscuit's Saddlebags` or `Pip (held in one hand)`, given the holder's name.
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
    /// Each sharer's, and then the fund's if it took any.
    pub shares: Vec<(Owner, Money)>,
    /// What would not divide, and stays loot.
    pub rest: Money,
    pub repaid: Vec<Debt>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Handling {
    Wore,
    TookOff,
    /// To free its slot for something else.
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

/// Where a whole party came from that took the place of the one in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replacement {
    /// The file of this name, which something else had changed.
    Disk(String),
    Recovery,

    /// A backup as of this occasion.
    Backup(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `kit` is the name that several lots came under.
    Added {
        lots: Vec<Lot>,
        kit: Option<String>,
        to: Whereabouts,
    },
    /// With whose each was.
    Removed(Vec<(Owner, Lot)>),
    QuantitySet {
        title: String,
        had: u32,
        has: u32,
    },
    /// The units that went were consumables.
    Used,
    StacksChanged(Vec<Lot>),
    Pinned {
        lots: Vec<Lot>,
        pinned: bool,
    },
    Invested {
        lots: Vec<Lot>,
        invested: bool,
    },
    /// With what each was known as, or is now.
    Identified(Vec<(Lot, String)>),
    Disguised(Vec<(Lot, String)>),

    Recounted(Recount),

    /// `left` is what the stack, or the weapon that fired it, has now.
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
    /// How many stacks had their uses back, and each staff's charges.
    Morning {
        renewed: usize,
        staves: Vec<(String, u32)>,
    },
    Travelled(Journey),
    /// What was packed for a journey, and on whom.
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
    /// With what the pair holds.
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
    /// A plan's moves, with the place that it took from and the sale value that it took.
    Packed {
        lots: Vec<Lot>,
        haul: Option<(HolderId, Value)>,
    },

    /// Things were given to an owner, and counted at `value`. A move that claims them has no lots.
    Claimed {
        lots: Vec<Lot>,
        to: Owner,
        value: Money,
        was_loot: bool,
    },

    /// Animals and vehicles are `holders`: they have no lots, and go nowhere.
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
    Paid(Vec<Payment>),
    Received(Payment),
    MoneyGiven {
        from: Payment,
        to: Owner,
    },
    SharedOut(ShareOutResult),
    Lent(Debt),
    /// With the amount that was repaid, or forgiven.
    Repaid(Debt),
    Forgave(Debt),
    /// A departing member's debt has another on their side.
    DebtPassed {
        old: Debt,
        new: Debt,
    },
    /// `from` paid each of `among` a share; `rest` would not divide, and stayed.
    Split {
        from: Payment,
        among: Vec<HolderId>,
        share: Money,
        rest: Money,
    },
    /// In coins, which were those of `owners`.
    CoinsExchanged {
        holder: HolderId,
        owners: Vec<Owner>,
        had: u128,
        has: u128,
    },

    /// For the edit's own entry.
    Noted(String),
    Annotated,
    NamedNight(Night),
    Corrected {
        of: (Night, EntryKind),
        payment: Payment,
        by: i128,
    },

    HolderAdded(HolderId),
    HolderChanged(HolderId),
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

    /// An item of the party's own, by name.
    ItemDefined(String),
    ItemRemoved {
        name: String,
        heir: Option<String>,
    },
    Configured,
    Replaced(Replacement),
    /// It was made to hold this much.
    PurseSet(Owner, Money),
    Imported {
        sources: Vec<String>,
        /// The holders with all but the sources' balances, if they had any.
        before_balances: Option<Vec<std::sync::Arc<Holder>>>,
    },
}
