//! Whoever or whatever has gear: a creature, a vehicle or a place.

use std::sync::Arc;

use strum::{Display, EnumString, VariantArray};

use super::sheet::Sheet;
use super::{Comments, HandSet, LimitBonus, OwnerTag, Place, Stack};
use crate::model::identity::HolderId;
use crate::model::ledger::Reach;
use crate::model::units::{Bulk, Capacity, Game, Level, Money, Size, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Holder {
    pub id: HolderId,
    pub name: String,
    pub kind: HolderKind,
    /// It is not travelling with the party: it is stabled, at the inn, or left behind.
    pub away: bool,
    /// Only a mount or a vehicle has a Price or an owner.
    pub property: Property,
    pub note: String,
    pub stacks: Vec<Stack>,
    /// What a member's character sheet last said, if the party has seen it.
    pub sheet: Option<Arc<Sheet>>,
    pub comments: Comments,
}

/// A mount or a vehicle as a thing that is owned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Property {
    pub price: Option<Money>,
    /// With `None`, it is the party's.
    pub owner: Option<HolderId>,
}

impl Property {
    pub fn tag(self) -> OwnerTag {
        self.owner.map_or(OwnerTag::Party, OwnerTag::Creature)
    }

    pub fn value(self) -> Value {
        self.price.unwrap_or_default().into()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum HolderKind {
    Creature(Creature),
    Vehicle(Vehicle),
    Place(Place),
}

impl Holder {
    /// The name of the place that things are dropped to.
    pub const GROUND: &str = "Ground";

    pub fn new(name: &str, kind: HolderKind) -> Self {
        Self {
            id: HolderId::of_name(name),
            name: name.into(),
            kind,
            away: false,
            property: Property::default(),
            note: String::new(),
            stacks: Vec::new(),
            sheet: None,
            comments: Comments::default(),
        }
    }

    pub fn priced(name: &str, kind: HolderKind, price: Option<Money>) -> Self {
        Self { property: Property { price, owner: None }, ..Self::new(name, kind) }
    }

    /// A new holder like this one, under another name.
    pub fn named(&self, name: &str) -> Self {
        Self { property: self.property, ..Self::new(name, self.kind.clone()) }
    }

    pub fn place(name: &str) -> Self {
        Self::new(name, HolderKind::Place(Place::default()))
    }

    pub fn hidden_place(name: &str) -> Self {
        Self::new(name, HolderKind::Place(Place::hidden(true)))
    }

    pub fn creature(&self) -> Option<&Creature> {
        if let HolderKind::Creature(creature) = &self.kind { Some(creature) } else { None }
    }

    pub fn creature_mut(&mut self) -> Option<&mut Creature> {
        if let HolderKind::Creature(creature) = &mut self.kind { Some(creature) } else { None }
    }

    pub fn vehicle(&self) -> Option<&Vehicle> {
        if let HolderKind::Vehicle(vehicle) = &self.kind { Some(vehicle) } else { None }
    }

    pub fn is_member(&self) -> bool {
        self.creature().is_some_and(|creature| creature.role == Role::Member)
    }

    /// Any Tiny creature that is not a member is taken for a familiar, since no pack animal is
    /// Tiny.
    pub fn is_familiar(&self) -> bool {
        !self.is_member() && self.size() == Size::Tiny
    }

    pub fn has_hands(&self) -> bool {
        self.creature().is_some_and(|creature| creature.hands > 0)
    }

    pub fn is_mount_or_vehicle(&self) -> bool {
        !self.is_member() && !self.is_place()
    }

    pub fn is_place(&self) -> bool {
        matches!(self.kind, HolderKind::Place(_))
    }

    pub fn is_hidden(&self) -> bool {
        self.as_place().is_some_and(|place| place.hidden)
    }

    /// Whether it is a place that the players know, and that is not a shop.
    pub fn is_open_place(&self) -> bool {
        self.is_place() && !self.is_hidden() && !self.is_shop()
    }

    /// Whether the party can get at this holder's stacks that have this tag. A stack can also be
    /// hidden by itself.
    pub fn reach(&self, tag: OwnerTag) -> Reach {
        match tag {
            _ if self.is_hidden() => Reach::Hidden,
            OwnerTag::Loot if self.is_shop() || (self.is_place() && self.away) => Reach::Away,
            _ => Reach::AtHand,
        }
    }

    pub fn level(&self) -> Option<Level> {
        self.creature()?.level
    }

    pub fn ahead(&self) -> Money {
        self.creature().map(|creature| creature.ahead).unwrap_or_default()
    }

    pub fn borne(&self) -> Option<Borne> {
        self.creature()?.borne
    }

    /// The size at which it counts Bulk. Vehicles and places count as Medium.
    pub fn size(&self) -> Size {
        self.creature().map_or(Size::Medium, |creature| creature.size)
    }

    /// The size that new gear is offered in.
    pub fn gear_size(&self, game: Game) -> Size {
        if self.is_member() { self.size().gear_size_in(game) } else { Size::Medium }
    }

    /// What the game calls its kind. In Starfinder a mount is a companion.
    pub fn kind_name(&self, game: Game) -> &'static str {
        match &self.kind {
            HolderKind::Creature(_) if !self.is_member() => game.word_for_mount(),
            HolderKind::Vehicle(vehicle) if vehicle.is_ship => "ship",
            HolderKind::Place(_) if self.is_shop() => "shop",
            _ => self.kind_word(),
        }
    }

    pub fn kind_word(&self) -> &'static str {
        match &self.kind {
            HolderKind::Creature(_) if self.is_member() => "member",
            HolderKind::Creature(_) => "mount",
            HolderKind::Vehicle(_) => "vehicle",
            HolderKind::Place(_) => "place",
        }
    }

    pub fn all_stacks(&self) -> impl Iterator<Item = &Stack> {
        Stack::walk(&self.stacks)
    }

    /// All the money that it carries, whoever owns it, including coins in containers.
    pub fn money(&self) -> Money {
        self.all_stacks().filter_map(Stack::money).sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    pub role: Role,
    /// `level` and `ahead` matter only for a member.
    pub level: Option<Level>,
    /// How much more loot this member has had than the others. A share-out evens it out.
    pub ahead: Money,
    pub size: Size,
    pub strength: i32,
    /// Its Speed before armor or anything else slows it.
    pub speed: u32,
    pub hands: u32,
    /// Which pair of hands can wield, numbered from 1, for a creature with several pairs.
    pub active_pair: u32,
    pub sets: Vec<HandSet>,
    /// How many things it can have invested.
    pub investments: u32,
    /// How many implants it can have, of those that count.
    pub implants: u32,
    /// How many days' worth of rations it eats each day.
    pub eats: u32,
    pub body_bulk: Option<Bulk>,
    pub bonuses: Vec<Bonus>,
    pub borne: Option<Borne>,
}

impl Creature {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            level: None,
            ahead: Money::ZERO,
            size: Size::Medium,
            strength: 0,
            speed: 25,
            hands: if role == Role::Member { 2 } else { 0 },
            active_pair: 1,
            sets: Vec::new(),
            investments: if role == Role::Member { 10 } else { 2 },
            implants: 4,
            eats: (role == Role::Member).into(),
            body_bulk: None,
            bonuses: Vec::new(),
            borne: None,
        }
    }

    /// The modifier of an attribute score, as older editions and some sheets give it.
    pub fn modifier_of_score(score: i32) -> i32 {
        (score - 10).div_euclid(2)
    }

    pub fn effective_body_bulk(&self) -> Bulk {
        self.body_bulk.unwrap_or(self.size.body_bulk())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Role {
    Member,
    Mount,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bonus {
    pub name: String,
    pub limit_bonus: LimitBonus,
}

impl Bonus {
    pub fn new(name: &str, limit: i32, max: i32) -> Self {
        Self { name: name.into(), limit_bonus: LimitBonus { limit, max } }
    }

    /// The common ones, which a form offers by name.
    pub fn presets(game: Game) -> Vec<Self> {
        let other = match game {
            Game::Pathfinder => vec![
                Self::new("Robust", 2, 2),
                Self::new("Ant Haul", 3, 6),
                Self::new(Creature::UNBURDENED_IRON, 0, 0),
            ],
            Game::Starfinder => vec![Self::new("Ant Haul", 3, 6)],
        };
        [vec![Self::new("Hefty Hauler", 2, 2)], other].concat()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Borne {
    pub how: Bearing,
    pub by: HolderId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Bearing {
    Riding,
    Carried,
    Dragged,
}

impl Bearing {
    /// The words between the two names in `Ann rides Biscuit`.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Riding => "rides",
            Self::Carried => "is carried by",
            Self::Dragged => "is dragged by",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vehicle {
    pub capacity: Option<Capacity>,
    pub team: Vec<HolderId>,
    /// The Speed of a vehicle that needs no team.
    pub speed: Option<u32>,
    /// A ship moves by itself, and its capacity is the size of its hold.
    pub is_ship: bool,
}
