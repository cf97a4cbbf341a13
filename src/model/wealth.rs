//! The party's wealth, compared with the treasure that the rulebooks expect.

use crate::model::finds::TreasurePart;
use crate::model::identity::{Owner, OwnerName};
use crate::model::ledger::{Entry, Night};
use crate::model::load::Loads;
use crate::model::party::{Holder, Party};
use crate::model::secrets::{Audience, Secrets};
use crate::model::units::{Level, Money};
use crate::model::worth::Worth;

/// What one owner has. `money`, `consumables` and `permanent` add up to `worth`.
#[derive(Clone, Debug)]
pub struct OwnerWealth {
    pub owner: OwnerName,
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
    /// The treasure found since the party reached its level, less what it left behind.
    pub found: Option<Money>,
    pub budget: Option<Money>,
    pub owners: Vec<OwnerWealth>,
    /// The worth of all owners together at the end of each night.
    pub nights: Vec<(Night, Money)>,
}

impl Wealth {
    /// `loads` must be the loads of `party`.
    pub fn of(party: &Party, loads: &Loads, audience: Audience) -> Self {
        if audience == Audience::Players {
            let seen = audience.view(party);
            return Self::of(&seen, &Loads::of(&seen), Audience::GameMaster);
        }
        let worth = Worth::of(party, loads);
        let level = party.level();
        let secrets = Secrets::of(&party.ledger);
        let mut found = 0;
        let mut total = 0;
        let mut previous_level = None;
        let mut nights = Vec::new();
        for (line, entry) in
            party.ledger.lines().enumerate().filter(|(_, entry)| !entry.kind.is_silent())
        {
            if previous_level < level && entry.level >= level {
                found = 0;
            }
            found += treasure(entry, secrets.erased_worth(line, entry));
            total += entry.net().worth;
            previous_level = entry.level.or(previous_level);
            nights.pop_if(|(night, _)| *night == entry.night);
            nights.push((entry.night, at_least_nothing(total)));
        }
        Self {
            level,
            found: level.map(|_| at_least_nothing(found)),
            budget: level.map(|level| level.budget(party.members().count(), party.game)),
            owners: party.owners().map(|owner| OwnerWealth::of(owner, &worth, party)).collect(),
            nights,
        }
    }
}

fn at_least_nothing(amount: i128) -> Money {
    Money(amount.max(0).unsigned_abs())
}

/// What the entry adds to the treasure found. `erased` is the part of it that was hidden again
/// before the party touched it.
fn treasure(entry: &Entry, erased: i128) -> i128 {
    match TreasurePart::of(entry) {
        Some(TreasurePart::All) => entry.net().worth - erased,
        Some(TreasurePart::NewLoot) => entry.change_for(Owner::Loot).worth - erased,
        Some(TreasurePart::NewlyInReach) => {
            let found = entry.mentions().into_iter().filter(|mention| mention.from.is_none());
            found.map(|mention| mention.value.rounded_down().signed()).sum()
        }
        // Scripts rely on this figure, which counts no hand edit.
        Some(TreasurePart::HandEditedPlaces) | None => 0,
    }
}

impl OwnerWealth {
    fn of(owner: Owner, worth: &Worth, party: &Party) -> Self {
        let assets = worth.get(owner);
        let worth = assets.value.rounded_down();
        let consumables = assets.consumables.rounded_down();
        let level = party.member(owner).and_then(Holder::level);
        Self {
            owner: party.owner_name(owner),
            worth,
            money: assets.money,
            consumables,
            permanent: worth.saturating_sub(assets.money + consumables),
            ahead: party.ahead(owner),
            level,
            expected: level.map(|level| level.lump_sum(party.game)),
        }
    }
}
