//! The players' ledger: the one that the party would have if nothing were hidden and things were
//! what they appear to be. Its figures are added up from the movements that players see. They are
//! never derived from the true figures, because even their rounding could reveal a secret.

use std::collections::{BTreeMap, HashSet};

use super::secret_parts::Secrets;
use crate::model::identity::{HolderId, Owner};
use crate::model::ledger::{
    Amounts, Appearance, Debt, Description, Entry, EntryKind, Ledger, Movement, Night, OwnerChange,
    OwnerEffect, Reach, UnitState,
};
use crate::model::party::Party;
use crate::model::posting::classify;
use crate::model::units::Money;

const LINES_BETWEEN_FORGETTING: usize = 500;

pub struct PlayersLedger {
    pub ledger: Ledger,
    /// For each night in the players' ledger, its number in the true ledger.
    pub true_nights: BTreeMap<Night, Night>,
}

impl PlayersLedger {
    pub fn of(party: &Party) -> Self {
        Self::written(party, None)
    }

    /// Like `of`, but it may lack the entries before this many nights. It takes far less memory.
    pub fn of_last_nights(party: &Party, nights: u32) -> Self {
        Self::written(party, Some(nights))
    }

    fn written(party: &Party, last_nights: Option<u32>) -> Self {
        let departed =
            party.departed.iter().filter(|(_, holder)| holder.was_hidden).map(|(&id, _)| id);
        let hidden = party.holders().filter(|holder| holder.is_hidden()).map(|holder| holder.id);
        let mut writer = PlayersLedgerBuilder {
            party,
            secrets: Secrets::of(&party.ledger),
            hidden_places: hidden.chain(departed).collect(),
            seen: Self { ledger: Ledger::default(), true_nights: BTreeMap::new() },
            running: BTreeMap::new(),
            last_shown: None,
        };
        for (line, entry) in party.ledger.lines().enumerate() {
            if let Some(nights) = last_nights
                && line.is_multiple_of(LINES_BETWEEN_FORGETTING)
            {
                writer.seen.ledger.keep_last_nights(nights);
            }
            writer.write(line, entry);
        }
        writer.seen
    }
}

struct PlayersLedgerBuilder<'a> {
    party: &'a Party,
    secrets: Secrets,
    hidden_places: HashSet<HolderId>,
    seen: PlayersLedger,
    /// What each owner has so far, exactly.
    running: BTreeMap<Owner, OwnerEffect>,
    /// The true night of the last true entry, if players were shown that entry.
    last_shown: Option<Night>,
}

impl PlayersLedgerBuilder<'_> {
    fn state_as_seen(&self, state: &UnitState) -> Option<UnitState> {
        let seen = state.as_seen().filter(|seen| *seen.description != Description::default())?;
        Some(UnitState {
            place: seen.place.filter(|place| !self.hidden_places.contains(place)),
            ..seen
        })
    }

    /// The movement as players see it, or `None` if they see nothing happen.
    fn thing_as_seen(&self, movement: &Movement) -> Option<Movement> {
        let mut seen =
            Movement { recounted: 0, ..movement.with_states(|state| self.state_as_seen(state)) };
        if seen.from == seen.to && (seen.uses == 0 || seen.from.is_none()) {
            return None;
        }
        // Identifying something is news to players, so mark the earlier state as a disguise.
        if let (Some(from), Some(to), Some(_)) = (&movement.from, &movement.to, &seen.to)
            && (from.appearance != Appearance::Undisguised
                && to.appearance == Appearance::Undisguised)
            && (from.reach, from.owner) == (Reach::AtHand, to.owner)
        {
            let appearance =
                seen.from.take().map_or_else(|| Description::named(""), |from| from.description);
            seen.from = Some(UnitState {
                appearance: Appearance::DisguisedAs(appearance.clone()),
                ..UnitState::carried(appearance, to.owner)
            });
        }
        Some(seen)
    }

    /// A sort key: the members in the party's order, then those who have left, then the party and
    /// the loot.
    fn rank(&self, owner: Owner) -> (usize, impl Ord + use<>) {
        let position = owner.member().and_then(|id| self.party.position(id));
        (position.unwrap_or(usize::MAX), position.is_none().then(|| self.party.owner_name(owner)))
    }

    /// How the movements change each owner's totals since the last entry that players were shown.
    fn changes(&mut self, line: usize, entry: &Entry, movements: &[Movement]) -> Vec<OwnerChange> {
        let is_count = entry.kind == EntryKind::Counted;
        if is_count {
            self.running.values_mut().for_each(|effect| *effect = OwnerEffect::default());
        }
        let mut owners: Vec<Owner> =
            movements.iter().flat_map(Movement::states).map(|state| state.owner).collect();
        owners.extend(entry.changes.iter().map(|change| change.owner));
        owners.extend(self.running.keys().filter(|_| is_count));
        owners.sort_unstable();
        owners.dedup();
        owners.sort_by_cached_key(|&owner| self.rank(owner));
        let mut changes = Vec::new();
        for owner in owners {
            let running = self.running.entry(owner).or_default();
            let before = (running.worth.gained, running.worth.lost);
            movements.iter().for_each(|movement| running.add(movement, owner));
            let mut amounts =
                Amounts { worth: running.worth.rounded_down(), money: running.money, ahead: 0 }
                    - self.seen.ledger.total(owner);
            // Entries from before a stocktake were rounded one by one, which can leave one odd
            // coin. It is held back until the owner's next real change.
            let is_unchanged = running.worth.gained.saturating_sub(before.0)
                == running.worth.lost.saturating_sub(before.1);
            if amounts.worth.abs() == 1 && amounts.money == 0 && (is_count || is_unchanged) {
                amounts.worth = 0;
            }
            amounts.ahead = self.secrets.ahead(line, entry, owner);
            changes.extend((amounts != Amounts::ZERO).then_some(OwnerChange { owner, amounts }));
        }
        changes
    }

    fn write(&mut self, line: usize, entry: &Entry) {
        let movements = self.secrets.movements(line, entry);
        let mut movements: Vec<Movement> =
            movements.iter().filter_map(|movement| self.thing_as_seen(movement)).collect();
        let changes = self.changes(line, entry, &movements);
        if entry.kind == EntryKind::Counted {
            movements.clear();
        }

        let mut seen = Entry {
            by: entry.by.clone(),
            places_hidden: Vec::new(),
            movements,
            lent: entry.lent.iter().map(Debt::without_note).collect(),
            repaid: entry.repaid.iter().map(Debt::without_note).collect(),
            changes,
            note: String::new(),
            ..*entry
        };
        let is_opening = line == 0 && entry.kind == EntryKind::Opening;
        if !seen.is_news() && !is_opening {
            self.last_shown = self.last_shown.filter(|_| entry.kind.is_silent());
            return;
        }
        if seen.movements != entry.movements {
            self.reword(&mut seen, entry);
        }
        if seen.kind.is_silent() {
            seen.kind = EntryKind::Corrected;
        }
        self.number_night(&mut seen, entry);
        self.seen.ledger.push_or_join(seen);
    }

    /// Changes the entry's kind and amount to fit what players see happen.
    fn reword(&self, seen: &mut Entry, entry: &Entry) {
        use EntryKind::{Claimed, Corrected, Found, Gave, Left, Lost, Moved, Used};
        let mut routes =
            entry.movements.iter().filter(|movement| movement.is_told()).map(Movement::route);
        let is_about_nothing = !seen.movements.iter().any(Movement::is_told)
            && seen.days == 0
            && seen.debts().next().is_none();
        seen.kind = match entry.kind {
            Found | Left | Lost | Moved => classify(seen, self.seen.ledger.level()),
            Corrected if entry.corrects.is_none() && routes.all(|(from, to)| from == to) => {
                classify(seen, self.seen.ledger.level())
            }
            Claimed | Gave | Used if is_about_nothing => Corrected,
            kind => kind,
        };
        if let Some(amount) = &mut seen.amount {
            if seen.by.is_empty() && entry.kind != EntryKind::Shared {
                seen.by = entry.changes.iter().map(|change| change.owner).collect();
            }
            let coins = |changes: &[OwnerChange]| {
                changes.iter().map(|change| change.amounts.money).sum::<i128>()
            };
            *amount = amount.saturating_sub(Money(
                (coins(&entry.changes) - coins(&seen.changes)).unsigned_abs(),
            ));
        }
    }

    /// Numbers the players' nights by the entries that they see, so an evening of secret
    /// preparation leaves no gap.
    fn number_night(&mut self, seen: &mut Entry, entry: &Entry) {
        let PlayersLedger { ledger, true_nights } = &mut self.seen;
        seen.night = match (self.last_shown, ledger.last()) {
            // With nothing left out between two entries, the file's own numbering holds.
            (Some(true_night), Some(last)) if !entry.kind.is_silent() => {
                Night((last.night.0 + entry.night.0).saturating_sub(true_night.0))
            }
            (_, Some(_)) => ledger.night_at(entry.time),
            (_, None) => self.party.ledger.get(0).map_or(entry.night, |first| first.night),
        };
        self.last_shown = (!entry.kind.is_silent()).then_some(entry.night);
        if true_nights.insert(seen.night, entry.night) != Some(entry.night)
            && let Some(name) = self.party.ledger.night_names().get(&entry.night)
        {
            ledger.name_night(seen.night, name);
        }
        seen.corrects = entry.corrects.and_then(|(night, kind)| {
            Some((*true_nights.iter().find(|(_, true_night)| **true_night == night)?.0, kind))
        });
    }
}
