//! The shape of the ledger's entries in a party file. Unlike the rest of the file, each entry is
//! converted as it is parsed, and the parser reports where a wrong value is. Keeping them as slices
//! of the source takes over twice as long.

use std::borrow::Cow;
use std::collections::LinkedList;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use jiff::Timestamp;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::raw::{Counted, Debt, ENTRIES, Raw};
use crate::model::{
    self, Amounts, Appearance, Description, Downtime, EntryKind, HolderId, Money, Night, Owner,
    Reach, UnitState, Value,
};
use crate::text::clip;

#[derive(Default)]
pub struct Lines<'a> {
    /// This is a linked list so that two halves join without a copy, and each line is freed as it
    /// becomes an entry.
    pub lines: LinkedList<Line<'a>>,
    /// Each name that the entries use. Until the holders have been read, its id is the hash of the
    /// name.
    pub names: Vec<(Cow<'a, str>, HolderId)>,
}

/// An entry, and the parts of it that are read like the rest of the file.
pub struct Line<'a> {
    pub entry: model::Entry,
    pub level: Option<Raw<'a>>,
    pub lent: Vec<Debt<'a>>,
    pub repaid: Vec<Debt<'a>>,
    /// Version 2's figures for players, where they differ from a change's own.
    pub seen: Vec<model::OwnerChange>,
    pub at: Option<HolderId>,
}

impl<'de: 'a, 'a> Deserialize<'de> for Lines<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Reader::default())
    }
}

/// Converts entries as they are parsed. The same few names and descriptions fill a ledger, so each
/// is stored once.
#[derive(Default)]
struct Reader<'a> {
    ids: HashMap<Cow<'a, str>, HolderId>,
    descriptions: HashMap<(Text<'a>, Text<'a>, Value, Option<Text<'a>>), Arc<Description>>,
    read: Lines<'a>,
}

impl<'de: 'a, 'a> Visitor<'de> for Reader<'a> {
    type Value = Lines<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of entries")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Lines<'a>, A::Error> {
        while let Some(Counted::<_, ENTRIES>(entry)) = list.next_element()? {
            let line = self.line(entry);
            self.read.lines.push_back(line);
        }
        Ok(self.read)
    }
}

impl<'a> Reader<'a> {
    fn id(&mut self, Text(name): &Text<'a>) -> HolderId {
        *self.ids.entry(name.clone()).or_insert_with(|| {
            let id = HolderId::of_name(name);
            self.read.names.push((name.clone(), id));
            id
        })
    }

    fn owner(&mut self, raw: &Account<'a>) -> Owner {
        match raw {
            Account::Member(name) => Owner::Member(self.id(name)),
            Account::Party => Owner::Party,
            Account::Loot => Owner::Loot,
        }
    }

    /// Describes one unit. `raw` gives the value of `qty` units.
    fn description(&mut self, raw: &Thing<'a>, qty: u64) -> Arc<Description> {
        let (over, under) = raw.fraction.unwrap_or((0, 1));
        let each = Value::with_fraction(raw.value.0, over, under).shared_by(qty);
        let describe = || {
            let mut description = Description {
                item: raw.item.0.as_ref().into(),
                name: raw.name.0.as_ref().into(),
                unit_value: each,
                etched_on: raw.on.as_ref().map(|host| host.0.as_ref().into()),
            };
            if description.is_by_the_coin() {
                description.unit_value = Money(1).into();
            }
            Arc::new(description)
        };
        let key = (raw.item.clone(), raw.name.clone(), each, raw.on.clone());
        self.descriptions.entry(key).or_insert_with(describe).clone()
    }

    fn appearance(&mut self, raw: &Thing<'a>, qty: u64) -> (Arc<Description>, Appearance) {
        let appearance = match (&raw.looks_like, &raw.unidentified) {
            _ if raw.unseen => Appearance::Unseen,
            (Some(appearance), _) => Appearance::DisguisedAs(self.description(appearance, qty)),
            (None, Some(name)) => Appearance::DisguisedAs(Description::named(&name.0)),
            (None, None) => Appearance::Undisguised,
        };
        (self.description(raw, qty), appearance)
    }

    /// `at` is the entry's place, which applies to loot that names no place of its own.
    fn state(
        &mut self,
        (description, appearance): (Arc<Description>, Appearance),
        end: &End<'a>,
        place: &Option<Text<'a>>,
        at: Option<HolderId>,
    ) -> UnitState {
        let (owner, reach) = match end {
            End::Member(name) => (Owner::Member(self.id(name)), Reach::AtHand),
            End::Party => (Owner::Party, Reach::AtHand),
            End::Loot => (Owner::Loot, Reach::AtHand),
            End::Away => (Owner::Loot, Reach::Away),
            End::Hidden(owner) => (self.owner(owner), Reach::Hidden),
        };
        let place =
            place.as_ref().map(|place| self.id(place)).or(at.filter(|_| owner == Owner::Loot));
        UnitState { description, appearance, owner, place, reach }
    }

    fn movement(&mut self, raw: &Thing<'a>, at: Option<HolderId>) -> model::Movement {
        let qty = raw.qty.unwrap_or(1);
        let now = self.appearance(raw, qty);
        let before = raw.was.as_ref().map_or_else(|| now.clone(), |was| self.appearance(was, qty));
        model::Movement {
            qty: if now.0.is_by_the_coin() { raw.value.0.0 } else { qty.into() },
            from: raw.from.as_ref().map(|from| self.state(before, from, &raw.from_place, at)),
            to: raw.to.as_ref().map(|to| self.state(now, to, &raw.to_place, at)),
            uses: raw.uses,
            recounted: raw.recounted.0,
            is_unlisted: raw.unlisted,
        }
    }

    fn line(&mut self, raw: Entry<'a>) -> Line<'a> {
        let at = raw.at.as_ref().map(|at| self.id(at));
        let sums = |(Amount(worth), Amount(money), Amount(ahead))| Amounts { worth, money, ahead };
        let mut changes = Vec::with_capacity(raw.changes.len());
        let mut seen = Vec::new();
        for Change(who, worth, money, ahead, for_players) in &raw.changes {
            let owner = self.owner(who);
            model::OwnerChange { owner, amounts: sums((*worth, *money, *ahead)) }
                .add_to(&mut changes);
            seen.extend(
                for_players.map(|figures| model::OwnerChange { owner, amounts: sums(figures) }),
            );
        }
        // Leave room for the movements of coins that the file leaves out.
        let purses = changes.iter().filter(|change| change.amounts.money != 0).count();
        let mut movements = Vec::with_capacity(raw.things.len() + purses);
        movements.extend(raw.things.iter().map(|raw| self.movement(raw, at)));
        let entry = model::Entry {
            time: raw.time.0,
            night: raw.night,
            kind: raw.kind,
            by: raw.by.iter().map(|raw| self.owner(raw)).collect(),
            amount: raw.amount.map(|amount| amount.0),
            downtime: raw.downtime,
            days: raw.days,
            miles: raw.miles,
            level: None,
            corrects: raw.corrects,
            places_hidden: raw.hid.iter().map(|place| self.id(place)).collect(),
            movements,
            lent: Vec::new(),
            repaid: Vec::new(),
            changes,
            phone: raw.phone.as_ref().map(|member| self.id(member)),
            note: raw.note,
        };
        Line { entry, level: raw.level, lent: raw.lent, repaid: raw.repaid, seen, at }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
struct Entry<'a> {
    time: Time,
    night: Night,
    kind: EntryKind,
    #[serde(default)]
    by: Vec<Account<'a>>,
    at: Option<Text<'a>>,
    amount: Option<Price>,
    downtime: Option<Downtime>,
    #[serde(default)]
    days: u32,
    #[serde(default)]
    miles: u64,
    level: Option<Raw<'a>>,
    corrects: Option<(Night, EntryKind)>,
    #[serde(default)]
    hid: Vec<Text<'a>>,
    #[serde(default)]
    things: Vec<Thing<'a>>,
    #[serde(default)]
    lent: Vec<Debt<'a>>,
    #[serde(default)]
    repaid: Vec<Debt<'a>>,
    #[serde(default)]
    changes: Vec<Change<'a>>,
    phone: Option<Text<'a>>,
    #[serde(default)]
    note: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "'de: 'a"))]
struct Thing<'a> {
    item: Text<'a>,
    name: Text<'a>,
    qty: Option<u64>,
    uses: u64,
    value: Price,
    fraction: Option<(u64, u64)>,
    on: Option<Text<'a>>,
    unidentified: Option<Text<'a>>,
    looks_like: Option<Box<Thing<'a>>>,
    /// Version 2 called this field `hidden`.
    #[serde(alias = "hidden")]
    unseen: bool,
    was: Option<Box<Thing<'a>>>,
    from: Option<End<'a>>,
    from_place: Option<Text<'a>>,
    to: Option<End<'a>>,
    to_place: Option<Text<'a>>,
    recounted: Amount,
    unlisted: bool,
}

/// Who owned a thing before or after an entry, and whether it was within reach.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
enum End<'a> {
    Member(Text<'a>),
    Party,
    Loot,
    Away,
    Hidden(Account<'a>),
}

/// An owner, their changes in worth, money and ahead, and in version 2 the same three for players.
/// They have no field names, which would be a third of all that the parser reads in a long
/// campaign.
#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"), expecting = "an owner, their worth and their money")]
struct Change<'a>(
    Account<'a>,
    Amount,
    Amount,
    #[serde(default)] Amount,
    #[serde(default)] Option<(Amount, Amount, Amount)>,
);

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
enum Account<'a> {
    Member(Text<'a>),
    Party,
    Loot,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Time(Timestamp);

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let example = "write it like \"2026-03-07T20:14:00Z\"";
        text.parse()
            .map(Self)
            .map_err(|_| format!("\"{}\" is not a time: {example}", clip(&text, 40)))
    }
}

/// An amount in cp or credits.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "i128")]
struct Amount(i128);

impl TryFrom<i128> for Amount {
    type Error = &'static str;

    /// The bound is more than the richest party that the other limits allow, and small enough to
    /// add up safely.
    fn try_from(amount: i128) -> Result<Self, Self::Error> {
        (amount.unsigned_abs() <= 10u128.pow(30))
            .then_some(Self(amount))
            .ok_or("this amount is too great")
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Amount")]
struct Price(Money);

impl TryFrom<Amount> for Price {
    type Error = &'static str;

    fn try_from(Amount(amount): Amount) -> Result<Self, Self::Error> {
        amount.try_into().map(|amount| Self(Money(amount))).map_err(|_| "this must not be negative")
    }
}
