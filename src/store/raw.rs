//! The shape of a party file. This reads every version: `version_2` says what the older ones meant.
//!
//! Plain values are kept as slices of the source, so that whatever is wrong with one later (an
//! unknown name, a number past a limit) can be reported at its line and column.

use std::cell::Cell;

use ron::value::RawValue;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::raw_ledger::Lines;
use super::sheets::RawSheet;
use super::stack::RawStack;
use crate::model::{HardLimit, Refusal};

pub type Raw<'a> = &'a RawValue;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Party<'a> {
    pub version: Option<Raw<'a>>,
    pub name: Option<Raw<'a>>,
    pub game: Option<Raw<'a>>,
    pub rules: Option<Rules<'a>>,
    pub page: Option<Raw<'a>>,
    #[serde(default)]
    pub creatures: Vec<Counted<Creature<'a>, HOLDERS>>,
    #[serde(default)]
    pub vehicles: Vec<Counted<Vehicle<'a>, HOLDERS>>,
    #[serde(default)]
    pub places: Vec<Counted<Place<'a>, HOLDERS>>,
    #[serde(default)]
    pub catalog: Vec<Counted<Item<'a>, ITEMS>>,
    #[serde(default)]
    pub debts: Vec<Debt<'a>>,
    #[serde(default)]
    pub nights: Vec<Night<'a>>,
    #[serde(default)]
    pub sheets: Vec<RawSheet<'a>>,
    #[serde(default)]
    pub names: Vec<Name<'a>>,
    #[serde(default)]
    pub ledger: Lines<'a>,
    pub note: Option<Raw<'a>>,
}

/// The second half of a file that is parsed in halves.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Rest<'a> {
    pub ledger: Lines<'a>,
}

/// Only the version of a file, which can be read even if it is from a later release.
#[derive(Deserialize)]
#[serde(rename = "Party")]
pub struct Version {
    pub version: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Rules<'a> {
    pub gravity: Option<Raw<'a>>,
    pub count_coins: Option<Raw<'a>>,
    pub count_riders: Option<Raw<'a>>,
    pub claims_at: Option<Raw<'a>>,
    pub fund_percent: Option<Raw<'a>>,
    #[serde(default)]
    pub needs: Vec<Need<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Need<'a> {
    pub item: Raw<'a>,
    pub amount: Option<Raw<'a>>,
    pub per: Option<Raw<'a>>,
}

pub type Stacks<'a> = Vec<Counted<RawStack<'a>, STACKS>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Creature<'a> {
    pub name: Raw<'a>,
    pub id: Option<Raw<'a>>,
    pub role: Option<Raw<'a>>,
    pub level: Option<Raw<'a>>,
    pub ahead: Option<Raw<'a>>,
    /// Only version 2 has this field.
    pub ahead_seen: Option<Raw<'a>>,
    pub size: Option<Raw<'a>>,
    pub strength: Option<Raw<'a>>,
    pub speed: Option<Raw<'a>>,
    pub hands: Option<Raw<'a>>,
    pub active_pair: Option<Raw<'a>>,
    #[serde(default)]
    pub sets: Vec<Set<'a>>,
    pub investments: Option<Raw<'a>>,
    pub implants: Option<Raw<'a>>,
    pub eats: Option<Raw<'a>>,
    pub body_bulk: Option<Raw<'a>>,
    #[serde(default)]
    pub bonuses: Vec<Bonus<'a>>,
    pub borne: Option<Raw<'a>>,
    pub price: Option<Raw<'a>>,
    pub owner: Option<Raw<'a>>,
    pub away: Option<Raw<'a>>,
    #[serde(default)]
    pub items: Stacks<'a>,
    pub note: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Set<'a> {
    pub name: Raw<'a>,
    #[serde(default)]
    pub held: Vec<Grip<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Grip<'a> {
    pub item: Raw<'a>,
    pub title: Option<Raw<'a>>,
    pub hands: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Bonus<'a> {
    pub name: Option<Raw<'a>>,
    pub limit: Option<Raw<'a>>,
    pub max: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Vehicle<'a> {
    pub name: Raw<'a>,
    pub id: Option<Raw<'a>>,
    pub capacity: Option<Raw<'a>>,
    #[serde(default)]
    pub pulled_by: Vec<Raw<'a>>,
    pub speed: Option<Raw<'a>>,
    pub ship: Option<Raw<'a>>,
    pub price: Option<Raw<'a>>,
    pub owner: Option<Raw<'a>>,
    pub away: Option<Raw<'a>>,
    #[serde(default)]
    pub items: Stacks<'a>,
    pub note: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Place<'a> {
    pub name: Raw<'a>,
    pub id: Option<Raw<'a>>,
    pub hidden: Option<Raw<'a>>,
    pub revealed: Option<Raw<'a>>,
    pub level: Option<Raw<'a>>,
    pub shop: Option<Shop<'a>>,
    pub away: Option<Raw<'a>>,
    #[serde(default)]
    pub items: Stacks<'a>,
    pub note: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Shop<'a> {
    pub level: Option<Raw<'a>>,
    pub sells_at: Option<Raw<'a>>,
    pub buys_at: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Item<'a> {
    pub id: Raw<'a>,
    pub name: Raw<'a>,
    pub bulk: Raw<'a>,
    pub category: Option<Raw<'a>>,
    pub level: Option<Raw<'a>>,
    pub price: Option<Raw<'a>>,
    pub price_per: Option<Raw<'a>>,
    pub bulk_per: Option<Raw<'a>>,
    pub bulk_carried: Option<Raw<'a>>,
    pub hands: Option<Raw<'a>>,
    pub usage: Option<Raw<'a>>,
    pub size: Option<Raw<'a>>,
    pub capacity: Option<Raw<'a>>,
    pub ignored: Option<Raw<'a>>,
    pub extradimensional: Option<Raw<'a>>,
    pub traits: Option<Raw<'a>>,
    pub aliases: Option<Raw<'a>>,
    pub raises_limit: Option<Raw<'a>>,
    pub raises_max: Option<Raw<'a>>,
    pub rarity: Option<Raw<'a>>,
    pub goes_on: Option<Raw<'a>>,
    pub runes: Option<Raw<'a>>,
    pub uses_max: Option<Raw<'a>>,
    pub destroyed_when_spent: Option<Raw<'a>>,
    pub uses_per_day: Option<Raw<'a>>,
    pub ammo_fires: Option<Raw<'a>>,
    pub ammo_is: Option<Raw<'a>>,
    pub reload: Option<Raw<'a>>,
    pub magazine: Option<Raw<'a>>,
    pub expend: Option<Raw<'a>>,
    pub charges_per_day: Option<Raw<'a>>,
    pub listed_grade: Option<Raw<'a>>,
    pub upgrade_slots: Option<Raw<'a>>,
    pub speed_penalty: Option<Raw<'a>>,
    pub armor_strength: Option<Raw<'a>>,
    pub hardness: Option<Raw<'a>>,
    pub hit_points: Option<Raw<'a>>,
    pub counts_as_implant: Option<Raw<'a>>,
    pub source: Option<Raw<'a>>,
    pub reprinted_in: Option<Raw<'a>>,
    pub food: Option<Raw<'a>>,
    pub guessed: Option<Raw<'a>>,
    pub kept: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Debt<'a> {
    pub from: Option<Raw<'a>>,
    pub to: Option<Raw<'a>>,
    pub amount: Raw<'a>,
    pub note: Option<Raw<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Night<'a> {
    pub night: Raw<'a>,
    pub name: Raw<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Name<'a> {
    pub name: Raw<'a>,
    pub id: Option<Raw<'a>>,
    pub written: Option<Raw<'a>>,
    pub hidden: Option<Raw<'a>>,
}

const HOLDERS: usize = 0;
const STACKS: usize = 1;
const ITEMS: usize = 2;
pub const ENTRIES: usize = 3;
const LIMITS: [HardLimit; 4] =
    [HardLimit::Holders, HardLimit::Stacks, HardLimit::OwnItems, HardLimit::Entries];

thread_local! {
    /// For each kind of value: how many have been read, and how many are open now. Serde has no
    /// other way to pass this through derived code, and counting afterwards would use up the memory
    /// first.
    static COUNTS: Cell<[(u64, u64); 4]> = Cell::default();
}

pub fn start_counting() {
    COUNTS.take();
}

fn check(kind: usize) -> Result<(), Refusal> {
    let (read, open) = COUNTS.get()[kind];
    LIMITS[kind].check(read).and(HardLimit::Nesting.check(open))
}

/// Whether the parser stopped because a limit was passed.
pub fn is_past_limit() -> bool {
    (0..LIMITS.len()).any(|kind| check(kind).is_err())
}

/// A value that stops the parser as soon as there are too many of its kind, or they are nested too
/// deeply.
pub struct Counted<T, const KIND: usize>(pub T);

impl<'de, T: Deserialize<'de>, const KIND: usize> Deserialize<'de> for Counted<T, KIND> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let adjust = |change: fn((u64, u64)) -> (u64, u64)| {
            let mut counts = COUNTS.get();
            counts[KIND] = change(counts[KIND]);
            COUNTS.set(counts);
        };
        adjust(|(read, open)| (read + 1, open + 1));
        check(KIND).map_err(D::Error::custom)?;
        let value = T::deserialize(deserializer)?;
        adjust(|(read, open)| (read, open - 1));
        Ok(Self(value))
    }
}
