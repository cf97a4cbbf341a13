//! The shape of a ledger's entries in a party file.
//!
//! Unlike the rest of the file, their values are read as they are met, and the parser says where a
//! wrong one is. Keeping them as slices of the source takes over twice as long.

use std::borrow::Cow;

use jiff::Timestamp;
use serde::Deserialize;

use super::raw::{Debt, Raw};
use crate::model::{EntryKind, Money};
use crate::text::clip;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Entry<'a> {
    pub time: Time,
    pub night: u32,
    pub kind: EntryKind,
    #[serde(default)]
    pub by: Vec<Account<'a>>,
    pub at: Option<Text<'a>>,
    pub amount: Option<Price>,
    pub level: Option<Raw<'a>>,
    pub corrects: Option<(u32, EntryKind)>,
    #[serde(default)]
    pub things: Vec<Thing<'a>>,
    #[serde(default)]
    pub lent: Vec<Debt<'a>>,
    #[serde(default)]
    pub repaid: Vec<Debt<'a>>,
    #[serde(default)]
    pub changes: Vec<Change<'a>>,
    #[serde(default)]
    pub note: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Thing<'a> {
    pub item: Text<'a>,
    pub name: Text<'a>,
    pub qty: Option<u64>,
    pub value: Price,
    pub from: Option<Account<'a>>,
    pub to: Option<Account<'a>>,
    pub unidentified: Option<Text<'a>>,
    pub hidden: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct Change<'a> {
    pub who: Account<'a>,
    #[serde(default)]
    pub worth: Amount,
    #[serde(default)]
    pub money: Amount,
    #[serde(default)]
    pub ahead: Amount,
    pub seen: Option<Box<Sums>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sums {
    pub worth: Amount,
    pub money: Amount,
    pub ahead: Amount,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub enum Account<'a> {
    Member(Text<'a>),
    Party,
    Loot,
}

#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Time(pub Timestamp);

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let example = "write it like \"2026-03-07T20:14:00Z\"";
        text.parse()
            .map(Self)
            .map_err(|_| format!("\"{}\" is not a time: {example}", clip(&text, 40)))
    }
}

/// In cp or credits.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "i128")]
pub struct Amount(pub i128);

impl TryFrom<i128> for Amount {
    type Error = &'static str;

    /// More than the dearest party that the other limits allow, and little enough to add up.
    fn try_from(amount: i128) -> Result<Self, Self::Error> {
        (amount.unsigned_abs() <= 10u128.pow(30))
            .then_some(Self(amount))
            .ok_or("this amount is too great")
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Amount")]
pub struct Price(pub Money);

impl TryFrom<Amount> for Price {
    type Error = &'static str;

    fn try_from(Amount(amount): Amount) -> Result<Self, Self::Error> {
        amount.try_into().map(|amount| Self(Money(amount))).map_err(|_| "this must not be negative")
    }
}
