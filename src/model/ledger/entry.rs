//! A ledger entry: what one edit did, with the names and values as they were at the time.

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use strum::{Display, IntoStaticStr};

use super::{
    Amounts, Appearance, Debt, Description, Movement, OwnerChange, OwnerEffect, UnitState,
};
use crate::model::hard_limit::HardLimit;
use crate::model::identity::{HolderId, Owner};
use crate::model::refusal::Refusal;
use crate::model::units::{Game, Level, Money};

/// A game night's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "i128")]
pub struct Night(pub u32);

impl Night {
    pub const LIMIT: HardLimit = HardLimit::Number("a night");

    /// Whether a new night has begun by `now`, if the last entry was at `last`. A `last` in the
    /// future means that a clock was wrong, and also starts a new night, so that nights do not
    /// stall until that date.
    pub fn is_over(last: Timestamp, now: Timestamp) -> bool {
        now.duration_since(last).abs() >= SignedDuration::from_hours(6)
    }

    /// Whether it is one of this many nights that end with `last`.
    pub fn is_among_last(self, nights: u32, last: Self) -> bool {
        self.0 + nights > last.0
    }

    /// The next night. At the largest number that a file can hold, it stays the same.
    pub(in crate::model) fn next(self) -> Self {
        Self::try_from(i128::from(self.0) + 1).unwrap_or(self)
    }
}

impl TryFrom<i128> for Night {
    type Error = Refusal;

    fn try_from(number: i128) -> Result<Self, Refusal> {
        Self::LIMIT.validate(number).map(Self)
    }
}

impl std::fmt::Display for Night {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum EntryKind {
    Opening,
    Found,
    Left,
    Bought,
    Sold,
    Paid,
    Received,
    Gave,
    Claimed,
    Shared,
    Lent,
    Repaid,
    Used,
    Lost,
    Levelled,
    #[default]
    Corrected,
    /// No owner gained or lost anything, but loot moved to another place or something was renamed.
    Moved,
    /// A stocktake: everything that the party had at that point. It follows entries that did not
    /// list all their movements.
    Counted,
}

impl EntryKind {
    /// Whether such a line is kept only so that units can be traced. No view of the ledger shows
    /// it.
    pub fn is_silent(self) -> bool {
        matches!(self, Self::Moved | Self::Counted)
    }

    /// Whether its sentence gives an amount of money, rather than listing coins like other things.
    pub fn tells_an_amount(self) -> bool {
        match self {
            Self::Bought | Self::Sold | Self::Paid | Self::Received | Self::Shared => true,
            Self::Lent | Self::Repaid | Self::Corrected | Self::Levelled | Self::Opening => true,
            Self::Found | Self::Left | Self::Gave | Self::Claimed | Self::Used | Self::Lost => {
                false
            }
            Self::Moved | Self::Counted => false,
        }
    }
}

/// Work between adventures, which explains a payment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Display)]
pub enum Downtime {
    /// What was bought was made by its buyer, who paid for the materials.
    Crafted,
    /// The money that was received was earned, and so is not treasure.
    Wages,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub time: Timestamp,
    pub night: Night,
    pub kind: EntryKind,
    /// Who paid, was paid or joined. It is empty if that is simply everyone whose worth changed.
    pub by: Vec<Owner>,
    /// What was paid or received, or what things were sold for.
    pub amount: Option<Money>,
    pub downtime: Option<Downtime>,
    /// The days that passed, and the whole miles that were covered in them.
    pub days: u32,
    pub miles: u64,
    /// The party's new level, if it changed.
    pub level: Option<Level>,
    /// The entry that this one puts right.
    pub corrects: Option<(Night, EntryKind)>,
    /// The places that were hidden.
    pub places_hidden: Vec<HolderId>,
    /// The units that moved. They account for the changes in worth and money, to within a coin.
    pub movements: Vec<Movement>,
    pub lent: Vec<Debt>,
    /// The debts that were repaid, or forgiven if the kind is `Gave`.
    pub repaid: Vec<Debt>,
    pub changes: Vec<OwnerChange>,
    /// The member whose player made it, from their phone.
    pub phone: Option<HolderId>,
    pub note: String,
}

impl Entry {
    pub fn change_for(&self, owner: Owner) -> Amounts {
        self.changes
            .iter()
            .find(|change| change.owner == owner)
            .map_or(Amounts::ZERO, |change| change.amounts)
    }

    /// The changes of all owners, added together.
    pub fn net(&self) -> Amounts {
        self.changes.iter().fold(Amounts::ZERO, |net, change| net + change.amounts)
    }

    /// The owners that the entry mentions. One may appear more than once.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        let routes = self.told_movements().map(Movement::route);
        let traders = routes.flat_map(|(from, to)| from.into_iter().chain(to));
        self.changes.iter().map(|change| change.owner).chain(self.by.iter().copied()).chain(traders)
    }

    pub fn debts(&self) -> impl Iterator<Item = &Debt> {
        self.lent.iter().chain(&self.repaid)
    }

    pub fn concerns(&self, whose: Owner) -> bool {
        self.owners().any(|owner| owner == whose) || self.debts().any(|debt| debt.concerns(whose))
    }

    /// Whether there is anything for a sentence to say.
    pub(in crate::model) fn is_news(&self) -> bool {
        !self.changes.is_empty()
            || self.movements.iter().any(Movement::is_told)
            || (self.level.is_some() || self.days > 0)
            || self.debts().next().is_some()
    }

    /// Whether the holder appears anywhere in the entry, even in a part that its sentence leaves
    /// out.
    pub fn has_holder(&self, id: HolderId) -> bool {
        let is_its =
            |state: &UnitState| state.place == Some(id) || state.owner == Owner::Member(id);
        self.concerns(Owner::Member(id))
            || self.places_hidden.contains(&id)
            || self.phone == Some(id)
            || self.movements.iter().flat_map(Movement::states).any(is_its)
    }

    pub fn change_ids(&mut self, change: impl Fn(&mut HolderId)) {
        let changed = self.changes.iter_mut().map(|change| &mut change.owner);
        let debts = self.lent.iter_mut().chain(&mut self.repaid).flat_map(Debt::owners_mut);
        let owners = changed.chain(&mut self.by).chain(debts);
        owners
            .filter_map(Owner::id_mut)
            .chain(&mut self.places_hidden)
            .chain(&mut self.phone)
            .for_each(&change);
        for state in self
            .movements
            .iter_mut()
            .flat_map(|movement| movement.from.iter_mut().chain(&mut movement.to))
        {
            state.owner.id_mut().into_iter().chain(&mut state.place).for_each(&change);
        }
    }

    /// Adds unlisted movements with this appearance, to cover the part of the change that `effect`
    /// does not explain.
    pub fn add_unlisted(
        &mut self,
        OwnerChange { owner, amounts }: OwnerChange,
        effect: OwnerEffect,
        appearance: &Appearance,
        game: Game,
    ) {
        let coins = amounts.money - effect.money;
        // Worth is rounded down, so less than a coin needs no explaining.
        let gear = amounts.worth - coins;
        let gear = gear - gear.clamp(effect.worth.rounded_down(), effect.worth.rounded_up());
        let mut add = |count, description| {
            let state = UnitState {
                appearance: appearance.clone(),
                ..UnitState::carried(description, owner)
            };
            self.movements.push(Movement { is_unlisted: true, ..Movement::arriving(count, state) });
        };
        if coins != 0 {
            add(coins, Description::of_money(game));
        }
        if gear != 0 {
            add(gear, Description::of_unlisted_gear());
        }
    }

    /// Adds the movements that are needed to explain the entry's changes. Coins that the changes
    /// imply go last, as they do when a file is read, since a file leaves them out. Unexplained
    /// gear gets the appearance `unexplained`.
    pub fn account_for_changes(&mut self, unexplained: &Appearance, game: Game) {
        if self.kind.is_silent() {
            return;
        }
        self.movements.retain(|movement| !movement.is_implied_by_changes());
        // An owner whose coins only changed place has no change, and both ends must still be there.
        let mut changes = self.changes.clone();
        let routes =
            self.movements.iter().filter(|movement| movement.is_money()).map(Movement::route);
        for owner in routes.flat_map(|(from, to)| [from, to]).flatten() {
            if changes.iter().all(|change| change.owner != owner) {
                changes.push(OwnerChange { owner, amounts: Amounts::default() });
            }
        }
        let mut coins = Vec::new();
        for change in changes {
            let mut effect = OwnerEffect::of(&self.movements, change.owner);
            if change.amounts.money != effect.money {
                let state = UnitState::carried(Description::of_money(game), change.owner);
                let movement = Movement::arriving(change.amounts.money - effect.money, state);
                effect.add(&movement, change.owner);
                coins.push(movement);
            }
            self.add_unlisted(change, effect, unexplained, game);
        }
        self.movements.append(&mut coins);
        self.movements.shrink_to_fit();
    }
}
