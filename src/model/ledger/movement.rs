//! Movements. Each is some units going from one state to another, so the whole ledger says where
//! every unit has been, who owned it, and how it appeared to players.

use std::sync::{Arc, LazyLock};

use crate::model::identity::{HolderId, Owner};
use crate::model::units::{Coin, Game, Money, NetValue, Value};

/// What one unit is, or appears to be.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Description {
    /// The item's id. It is empty for an animal, a vehicle, and a disguise that is only a name.
    pub item: Arc<str>,
    pub name: Arc<str>,
    /// The full Price of one unit, without its attachments and contents.
    pub unit_value: Value,
    /// For a rune that is part of its host's name: the id of the host's item.
    pub etched_on: Option<Arc<str>>,
}

impl Description {
    /// Describes money. All coins share one description, whose unit is a cp or a credit.
    pub fn of_money(game: Game) -> Arc<Self> {
        static MONEY: LazyLock<[Arc<Description>; 2]> = LazyLock::new(|| {
            [Coin::Gp, Coin::Credit].map(|coin| Description::by_the_coin(coin.id()))
        });
        MONEY[usize::from(game == Game::Starfinder)].clone()
    }

    /// Describes gear that an entry counts without listing. One unit is one cp's or credit's worth.
    pub fn of_unlisted_gear() -> Arc<Self> {
        Self::by_the_coin("")
    }

    fn by_the_coin(item: &str) -> Arc<Self> {
        Arc::new(Self { item: item.into(), unit_value: Money(1).into(), ..Self::default() })
    }

    /// Describes something that has a name, but no item or Price.
    pub fn named(name: &str) -> Arc<Self> {
        Arc::new(Self { name: name.into(), ..Self::default() })
    }

    /// Whether it describes a stack, or a mount or a vehicle that has a Price. The ledger knows how
    /// many of those the party has.
    pub fn is_counted(&self) -> bool {
        !self.item.is_empty() || (!self.name.is_empty() && self.unit_value != Value::ZERO)
    }

    /// Whether its units are cp or credits: it is money, or unlisted gear.
    pub fn is_by_the_coin(&self) -> bool {
        self.is_money()
            || (self.item.is_empty() && self.name.is_empty() && self.unit_value != Value::ZERO)
    }

    pub fn is_money(&self) -> bool {
        [Coin::Gp, Coin::Credit].iter().any(|coin| coin.id() == &*self.item)
    }
}

/// How a unit appears to players.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Appearance {
    Undisguised,
    DisguisedAs(Arc<Description>),
    /// They do not notice it, as with a rune on an unidentified sword.
    Unseen,
}

/// Whether the party can get at a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reach {
    AtHand,
    /// Loot in a place that has been left behind, or a shop's stock.
    Away,
    Hidden,
}

/// All that the ledger knows of a unit at one time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitState {
    pub description: Arc<Description>,
    pub appearance: Appearance,
    pub owner: Owner,
    /// The place where loot lies. It is `None` for loot that the party carries, and for everything
    /// that is not loot.
    pub place: Option<HolderId>,
    pub reach: Reach,
}

impl UnitState {
    /// The state of a unit that the party has with it, undisguised.
    pub fn carried(description: Arc<Description>, owner: Owner) -> Self {
        Self {
            description,
            appearance: Appearance::Undisguised,
            owner,
            place: None,
            reach: Reach::AtHand,
        }
    }

    /// The owner whose worth it counts in. Loot that is out of reach is nobody's yet.
    pub fn counted_for(&self) -> Option<Owner> {
        (self.owner != Owner::Loot || self.reach == Reach::AtHand).then_some(self.owner)
    }

    /// The ledger records that loot was hidden and then stops following it, because the game
    /// master's preparation is not part of the party's history.
    pub fn is_hidden_loot(&self) -> bool {
        (self.owner, self.reach) == (Owner::Loot, Reach::Hidden)
    }

    /// The state as players would describe it, or `None` if they do not know that the unit is
    /// there.
    pub fn as_seen(&self) -> Option<Self> {
        let description = match &self.appearance {
            _ if self.reach != Reach::AtHand => return None,
            Appearance::Unseen => return None,
            Appearance::Undisguised => &self.description,
            Appearance::DisguisedAs(appearance) => appearance,
        };
        Some(Self {
            description: description.clone(),
            appearance: Appearance::Undisguised,
            ..*self
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movement {
    pub qty: u128,
    /// The states before and after. `None` is the world outside.
    pub from: Option<UnitState>,
    pub to: Option<UnitState>,
    /// The days or charges that were spent, for a thing that has several in each unit.
    pub uses: u64,
    /// How much more a claim on it counts for, now that its appearance has changed.
    pub recounted: i128,
    /// It is there only to make the entry add up, and no sentence names it.
    pub is_unlisted: bool,
}

impl Movement {
    pub fn new(qty: u128, from: Option<UnitState>, to: Option<UnitState>) -> Self {
        Self { qty, from, to, uses: 0, recounted: 0, is_unlisted: false }
    }

    /// A movement from the world outside into `state`, or the other way if `count` is negative.
    pub fn arriving(count: i128, state: UnitState) -> Self {
        let (from, to) = if count < 0 { (Some(state), None) } else { (None, Some(state)) };
        Self::new(count.unsigned_abs(), from, to)
    }

    pub fn states(&self) -> impl Iterator<Item = &UnitState> {
        self.from.iter().chain(&self.to)
    }

    /// The state after the movement, or before it if the units left the party.
    pub fn latest_state(&self) -> Option<&UnitState> {
        self.to.as_ref().or(self.from.as_ref())
    }

    pub fn is_money(&self) -> bool {
        self.latest_state().is_some_and(|state| state.description.is_money())
    }

    /// The owners before and after, as a sentence tells them. Spent uses go to nobody.
    pub fn route(&self) -> (Option<Owner>, Option<Owner>) {
        let to = self.to.as_ref().filter(|_| self.uses == 0);
        (self.from.as_ref().and_then(UnitState::counted_for), to.and_then(UnitState::counted_for))
    }

    /// Whether the entry's sentence names it. A new owner or a change in secrecy is named, but a
    /// new place, name or Price is not.
    pub fn is_told(&self) -> bool {
        let (giver, taker) = self.route();
        let secrecy = |state: &UnitState| (state.reach, std::mem::discriminant(&state.appearance));
        let has_new_secrecy = || self.from.as_ref().map(secrecy) != self.to.as_ref().map(secrecy);
        !self.is_unlisted && (giver != taker || (giver.is_some() && has_new_secrecy()))
    }

    /// Whether it is ordinary coins entering or leaving the party, which the owner's change in
    /// money already describes.
    pub fn is_implied_by_changes(&self) -> bool {
        let ((Some(state), None) | (None, Some(state))) = (&self.from, &self.to) else {
            return false;
        };
        state.description.is_money()
            && !self.is_unlisted
            && (&state.appearance, state.place, state.reach)
                == (&Appearance::Undisguised, None, Reach::AtHand)
    }

    /// A copy with `change` applied to both states. A state is removed where `change` returns
    /// `None`.
    pub fn with_states(&self, change: impl Fn(&UnitState) -> Option<UnitState>) -> Self {
        let [from, to] = [&self.from, &self.to].map(|state| state.as_ref().and_then(&change));
        Self { from, to, ..*self }
    }
}

/// The exact effect of some movements on one owner.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnerEffect {
    pub worth: NetValue,
    pub money: i128,
}

impl OwnerEffect {
    pub fn of<'a>(things: impl IntoIterator<Item = &'a Movement>, owner: Owner) -> Self {
        let mut effect = Self::default();
        things.into_iter().for_each(|movement| effect.add(movement, owner));
        effect
    }

    pub fn add(&mut self, movement: &Movement, owner: Owner) {
        let is_theirs = |state: &&UnitState| state.counted_for() == Some(owner);
        let coins = |state: &UnitState| {
            if state.description.is_money() { Money(movement.qty).signed() } else { 0 }
        };
        if let Some(state) = movement.from.as_ref().filter(is_theirs) {
            self.worth.lost += state.description.unit_value.times(movement.qty);
            self.money -= coins(state);
        }
        if let Some(state) = movement.to.as_ref().filter(is_theirs) {
            self.worth.gained += state.description.unit_value.times(movement.qty);
            self.money += coins(state);
        }
    }
}
