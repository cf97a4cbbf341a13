//! One entry: what an edit did, with the things and values as they were then.

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use strum::{Display, IntoStaticStr};

use super::{
    Amounts, Appearance, Debt, Description, HolderId, Movement, Owner, OwnerChange, OwnerEffect,
    UnitState,
};
use crate::model::units::{Game, HardLimit, Level, Money, Refusal};

/// A game night's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "i128")]
pub struct Night(pub u32);

impl Night {
    pub const LIMIT: HardLimit = HardLimit::Number("a night");

    /// Whether a new one has begun by `now`, if nothing has happened since `last`. If `last` is in
    /// the future, one of the clocks was wrong, and that must not hold up the nights until then.
    pub fn is_over(last: Timestamp, now: Timestamp) -> bool {
        now.duration_since(last).abs() >= SignedDuration::from_hours(6)
    }

    /// The last that a file can hold goes on for ever.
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
    /// Nothing is anyone's that was not, but loot is somewhere else, or a thing has a new name.
    Moved,
    /// All that the party had at that point, after entries that did not list all their things.
    Counted,
}

impl EntryKind {
    /// Such a line is kept only so that things can be followed. No view of the ledger shows it.
    pub fn is_silent(self) -> bool {
        matches!(self, Self::Moved | Self::Counted)
    }

    /// Whether its sentence gives sums of money, rather than naming coins among its things.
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub time: Timestamp,
    pub night: Night,
    pub kind: EntryKind,
    /// Who paid, was paid or joined, if that is not just all whose worth changed.
    pub by: Vec<Owner>,
    /// What was paid or received, or what things were sold for.
    pub amount: Option<Money>,
    /// The days that passed, and the whole miles that were covered in them.
    pub days: u32,
    pub miles: u64,
    /// The party's, if it changed.
    pub level: Option<Level>,
    /// The entry that this one puts right.
    pub corrects: Option<(Night, EntryKind)>,
    /// The places that were hidden.
    pub places_hidden: Vec<HolderId>,
    /// These account for the changes in worth and money, to less than a coin.
    pub movements: Vec<Movement>,
    pub lent: Vec<Debt>,
    /// Or forgiven, if the kind is `Gave`.
    pub repaid: Vec<Debt>,
    pub changes: Vec<OwnerChange>,
    pub note: String,
}

impl Entry {
    pub fn change_for(&self, owner: Owner) -> Amounts {
        self.changes
            .iter()
            .find(|change| change.owner == owner)
            .map_or(Amounts::ZERO, |change| change.amounts)
    }

    /// For all owners together.
    pub fn net(&self) -> Amounts {
        self.changes.iter().fold(Amounts::ZERO, |net, change| net + change.amounts)
    }

    /// Those whom it tells of, some of them more than once.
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

    /// Whether the holder is anywhere in it, told or not.
    pub fn has_holder(&self, id: HolderId) -> bool {
        let is_its =
            |state: &UnitState| state.place == Some(id) || state.owner == Owner::Member(id);
        self.concerns(Owner::Member(id))
            || self.places_hidden.contains(&id)
            || self.movements.iter().flat_map(Movement::states).any(is_its)
    }

    pub fn change_ids(&mut self, change: impl Fn(&mut HolderId)) {
        let changed = self.changes.iter_mut().map(|change| &mut change.owner);
        let debts = self.lent.iter_mut().chain(&mut self.repaid).flat_map(Debt::owners_mut);
        let owners = changed.chain(&mut self.by).chain(debts);
        owners.filter_map(Owner::id_mut).chain(&mut self.places_hidden).for_each(&change);
        for state in self
            .movements
            .iter_mut()
            .flat_map(|movement| movement.from.iter_mut().chain(&mut movement.to))
        {
            state.owner.id_mut().into_iter().chain(&mut state.place).for_each(&change);
        }
    }

    /// Adds unlisted things with this look, for whatever of `sums` the `effect` leaves unexplained.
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

    /// Makes its things account for its changes. Coins that go without saying come last, as when they
    /// are read from a file, which leaves them out. Unexplained gear has the given look.
    pub fn account_for_changes(&mut self, unexplained: &Appearance, game: Game) {
        if self.kind.is_silent() {
            return;
        }
        self.movements.retain(|movement| !movement.is_implied_by_changes());
        let mut coins = Vec::new();
        for index in 0..self.changes.len() {
            let change = self.changes[index];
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
