//! How the party stands against the treasure that the books expect.

use super::{Audience, Worth};
use crate::model::ledger::{Account, Entry, EntryKind, Night};
use crate::model::load::Loads;
use crate::model::party::{Holder, Owner, Party};
use crate::model::units::{Level, Money};

/// What one owner has. Its three parts add up to its worth.
#[derive(Clone, Debug)]
pub struct Fortune {
    pub who: Account,
    pub worth: Money,
    pub money: Money,
    pub consumables: Money,
    pub permanent: Money,
    pub ahead: Money,
    pub level: Option<Level>,
    /// The lump sum of a new character of that level.
    pub expected: Option<Money>,
}

#[derive(Clone, Debug)]
pub struct Wealth {
    pub level: Option<Level>,
    /// Since the party reached its level, less what it left.
    pub found: Option<Money>,
    pub budget: Option<Money>,
    pub owners: Vec<Fortune>,
    /// What all had together at the end of each night.
    pub nights: Vec<(Night, Money)>,
}

impl Wealth {
    pub fn of(party: &Party, loads: &Loads, audience: Audience) -> Self {
        let (worth, level) = (Worth::of(party, loads), party.level());
        let (mut found, mut total, mut was, mut nights) = (0, 0, None, Vec::new());
        for entry in party.ledger.entries().filter_map(|entry| audience.entry(entry)) {
            if was < level && entry.level >= level {
                found = 0;
            }
            (found, total, was) =
                (found + treasure(&entry), total + entry.net().worth, entry.level.or(was));
            nights.pop_if(|(night, _)| *night == entry.night);
            nights.push((entry.night, at_least_nothing(total)));
        }
        Self {
            level,
            found: level.map(|_| at_least_nothing(found)),
            budget: level.map(|level| level.budget(party.members().count(), party.game)),
            owners: party
                .owners()
                .map(|owner| Fortune::of(owner, &worth, party, audience))
                .collect(),
            nights,
        }
    }
}

fn at_least_nothing(amount: i128) -> Money {
    Money(amount.max(0).unsigned_abs())
}

/// What the entry adds to the treasure found.
fn treasure(entry: &Entry) -> i128 {
    match entry.corrects.map_or(entry.kind, |(_, kind)| kind) {
        // Members who join in the same import bring their own.
        EntryKind::Found if !entry.by.is_empty() => entry.change(&Account::Loot).worth,
        EntryKind::Found | EntryKind::Received | EntryKind::Left => entry.net().worth,
        // Straight out of a place that was hidden or away.
        EntryKind::Claimed => {
            entry.things.iter().filter(|own| own.from.is_none()).map(|own| own.value.signed()).sum()
        }
        _ => 0,
    }
}

impl Fortune {
    fn of(owner: Owner, worth: &Worth, party: &Party, audience: Audience) -> Self {
        let (assets, ahead) = (audience.assets(worth.get(owner)), party.ahead(owner));
        let (worth, consumables) = (assets.value.rounded_down(), assets.consumables.rounded_down());
        let level = party.member(owner).and_then(Holder::level);
        Self {
            who: party.account(owner),
            worth,
            money: assets.money,
            consumables,
            permanent: worth.less(assets.money + consumables),
            ahead: audience.ahead(ahead),
            level,
            expected: level.map(|level| level.lump_sum(party.game)),
        }
    }
}
