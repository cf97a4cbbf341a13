//! What an edit did, as data. Between them, an edit's events account for every change in what
//! any owner is worth.

use super::Worth;
use crate::model::party::{Borne, Carry, Found, HolderId, Owner, Party, Purse, Stack};
use crate::model::units::{Money, Value};

/// Some units of a stack, with what is on and in them, as they were at the time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lot {
    /// With the quantity: `Torch ×5`.
    pub label: String,
    pub has_contents: bool,
    pub worth: Worth,
}

impl Lot {
    /// `owner` is the holder whose it is if it names no owner.
    pub fn of(stack: &Stack, owner: HolderId, party: &Party) -> Self {
        Self {
            label: stack.label(),
            has_contents: !stack.contents.is_empty(),
            worth: Worth::of_stacks([(stack, owner)], party),
        }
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
        Self { holder, host: host.map(|host| host.called().into()), carry: None }
    }

    pub fn of(found: &Found<'_>) -> Self {
        Self::new(found.holder.id, found.around.last().copied())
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
    pub purse: Purse,
    pub owner: Owner,
    pub amount: Money,
    /// What the purse had afterwards.
    pub balance: Money,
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

/// Where a whole party came from that took the place of the one in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The party itself, after it took in the sources of these names.
    Import(Vec<String>),
    /// The file of this name, which something else had changed.
    Disk(String),
    Recovery,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `kit` is the name that several lots came under.
    Added {
        lots: Vec<Lot>,
        kit: Option<String>,
        to: Whereabouts,
    },
    Removed(Vec<Lot>),
    /// `lot` is the units that came or went.
    Counted {
        title: String,
        had: u32,
        has: u32,
        lot: Lot,
    },
    Revised(Vec<Lot>),
    Pinned {
        lots: Vec<Lot>,
        pinned: bool,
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
    /// A plan's moves, with the place that it took from and the sale value that it took.
    Packed {
        lots: Vec<Lot>,
        haul: Option<(HolderId, Value)>,
    },

    /// A move changed a thing's owner. `value` leaves out what is in it that stayed its owner's.
    Gave {
        lot: Lot,
        from: Owner,
        to: Owner,
        value: Value,
    },
    /// An owner's worth changed with no thing changing hands: by a new Price, say, or an import.
    Revalued {
        owner: Owner,
        was: Value,
        is: Value,
    },

    /// Animals and vehicles have no lots and go nowhere: they have `Joined`.
    Bought {
        lots: Vec<Lot>,
        kit: Option<String>,
        to: Option<Whereabouts>,
        payment: Payment,
    },
    Sold {
        lots: Vec<Lot>,
        payments: Vec<Payment>,
    },
    Paid(Payment),
    Received(Payment),
    /// `from` paid each of `among` a share; `rest` would not divide, and stayed.
    Split {
        from: Payment,
        among: Vec<HolderId>,
        share: Money,
        rest: Money,
    },
    /// In coins, which were those of `owners`.
    ChangedUp {
        holder: HolderId,
        owners: Vec<HolderId>,
        had: u128,
        has: u128,
    },

    Joined(HolderId),
    Altered(HolderId),
    WentAway(HolderId),
    CameBack(HolderId),
    Deleted(HolderId),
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
    Defined(String),
    Undefined {
        name: String,
        heir: Option<String>,
    },
    Configured,
    Replaced(Origin),
}
