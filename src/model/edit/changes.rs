//! Changes that name only the fields which they set, so that someone else's changes to other fields
//! are kept.

use std::sync::Arc;

use crate::model::identity::HolderId;
use crate::model::party::{
    Bonus, Carry, ClaimsAt, Condition, Creature, Grade, Gravity, Holder, HolderKind, Item, Need,
    OwnerTag, PageName, Party, Place, PreciousMaterial, Property, Role, Rules, Shop, Stack,
    Vehicle, WhenSpent,
};
use crate::model::units::{Bulk, Capacity, Level, Money, Size};

/// Defines a struct with an `Option` for each listed field of another type. `None` leaves that
/// field as it is. The type's other fields are listed after `except`, so that a new field must be
/// put in one list or the other.
macro_rules! change {
    ($name:ident of $whole:ident { $($field:ident: $kind:ty,)* } except { $($other:ident),* }) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name {
            $(pub $field: Option<$kind>,)*
        }

        impl $name {
            /// The fields that differ, as they are in `new`.
            pub fn between(old: &$whole, new: &$whole) -> Self {
                let $whole { $($field,)* $($other: _,)* } = new;
                Self { $($field: (old.$field != *$field).then(|| Clone::clone($field)),)* }
            }

            pub(super) fn apply(&self, whole: &mut $whole) {
                $(if let Some(value) = &self.$field {
                    whole.$field = Clone::clone(value);
                })*
            }
        }
    };
}

change!(StackChange of Stack {
    item: Arc<Item>,
    qty: u32,
    name: Option<String>,
    carry: Carry,
    size: Size,
    material: Option<PreciousMaterial>,
    grade: Grade,
    bulk: Option<Bulk>,
    price: Option<Money>,
    owner: Option<OwnerTag>,
    unidentified: Option<String>,
    looks_like: Option<Arc<Item>>,
    hidden: bool,
    used: u32,
    uses: Option<u32>,
    when_spent: Option<WhenSpent>,
    condition: Condition,
    pinned: bool,
keep: bool,
    note: String,
    attached: Vec<Stack>,
} except { id, former_place, claimed, fired, invested, pair, wanted_by, contents, comments });

impl StackChange {
    /// Whether all that it does is to make the stack pass for another item.
    pub(super) fn is_only_a_disguise(&self) -> bool {
        let rest = Self { unidentified: None, looks_like: None, ..self.clone() };
        matches!(self.looks_like, Some(Some(_))) && rest == Self::default()
    }
}

change!(CreatureChange of Creature {
    role: Role,
    level: Option<Level>,
    ahead: Money,
    size: Size,
    strength: i32,
    speed: u32,
    hands: u32,
    investments: u32,
    implants: u32,
    eats: u32,
    body_bulk: Option<Bulk>,
    bonuses: Vec<Bonus>,
} except { active_pair, sets, borne });

change!(VehicleChange of Vehicle {
    capacity: Option<Capacity>,
    speed: Option<u32>,
    is_ship: bool,
} except { team });

change!(PlaceChange of Place {
    hidden: bool,
    level: Option<Level>,
    shop: Option<Shop>,
} except { revealed });

change!(PropertyChange of Property {
    price: Option<Money>,
    owner: Option<HolderId>,
} except {});

change!(RulesChange of Rules {
    gravity: Gravity,
    count_coins: bool,
    count_riders: bool,
    claims_at: ClaimsAt,
    fund_percent: u32,
} except {});

change!(PartyChange of Party {
    name: String,
    needs: Arc<Vec<Need>>,
    page: Option<PageName>,
    note: String,
} except { game, rules, holders, own_items, debts, ledger, departed, comments });

/// A change to a holder. The parts for other kinds of holder are ignored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HolderChange {
    pub name: Option<String>,
    pub away: Option<bool>,
    pub note: Option<String>,
    pub property: PropertyChange,
    pub creature: CreatureChange,
    pub vehicle: VehicleChange,
    pub place: PlaceChange,
}

impl HolderChange {
    /// The fields that differ, as they are in `new`.
    pub fn between(old: &Holder, new: &Holder) -> Self {
        let Holder { name, away, property, note, id: _, kind: _, stacks: _, sheet: _, comments: _ } =
            new;
        let creatures = old.creature().zip(new.creature());
        let vehicles = old.vehicle().zip(new.vehicle());
        let places = old.as_place().zip(new.as_place());
        Self {
            name: (old.name != *name).then(|| name.clone()),
            away: (old.away != *away).then_some(*away),
            note: (old.note != *note).then(|| note.clone()),

            property: PropertyChange::between(&old.property, property),
            creature: creatures
                .map(|(old, new)| CreatureChange::between(old, new))
                .unwrap_or_default(),
            vehicle: vehicles
                .map(|(old, new)| VehicleChange::between(old, new))
                .unwrap_or_default(),
            place: places.map(|(old, new)| PlaceChange::between(&old, &new)).unwrap_or_default(),
        }
    }

    pub(super) fn apply(&self, holder: &mut Holder) {
        self.name.iter().for_each(|name| holder.name.clone_from(name));
        self.note.iter().for_each(|note| holder.note.clone_from(note));
        holder.away = self.away.unwrap_or(holder.away);
        self.property.apply(&mut holder.property);
        match &mut holder.kind {
            HolderKind::Creature(creature) => self.creature.apply(creature),
            HolderKind::Vehicle(vehicle) => self.vehicle.apply(vehicle),
            HolderKind::Place(place) => self.place.apply(place),
        }
    }
}
