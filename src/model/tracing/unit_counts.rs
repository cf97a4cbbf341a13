//! The party's gear as the ledger counts it: a number of units in each state. An entry's movements
//! are the difference between two such counts, so no way of making a change can be missed.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use crate::model::identity::Owner;
use crate::model::ledger::{Appearance, Description, EntryKind, Ledger, Movement, UnitState};
use crate::model::party::{
    Holder, Party, Possession, Stack, UNIDENTIFIED, UseCount, WhenSpent, as_seen_without_contents,
};
use crate::model::units::{Game, Value};

/// Describes one unit of the stack that has lost `spent` uses for good.
fn describe(stack: &Stack, host: Option<&Stack>, spent: u64, game: Game) -> Arc<Description> {
    if stack.item.coin.is_some() {
        return Description::of_money(game);
    } else if &*stack.item.id == UNIDENTIFIED {
        return Description::named(&stack.item.name);
    }
    let whole = stack.bare_value(game);
    let each = if spent > 0 && stack.used > 0 {
        whole
            .saturating_sub(whole.times_fraction(spent, UseCount::of_or_single_use(stack).per_unit))
    } else {
        whole
    };
    let etched_on = host.filter(|_| stack.is_named_in_title()).map(|host| host.item.id.clone());
    Arc::new(Description {
        item: stack.item.id.clone(),
        name: stack.title().into(),
        unit_value: each,
        etched_on,
    })
}

fn appearance_of(possession: Possession<'_>, spent: u64, game: Game) -> Appearance {
    let stack = possession.stack;
    let is_secret = |stack: &Stack| stack.unidentified.is_some() || stack.hidden;
    if possession.host.is_some_and(|host| host.unidentified.is_some()) {
        Appearance::Unseen
    } else if stack.item.coin.is_none()
        && (stack.unidentified.is_some() || stack.attached.iter().any(is_secret))
    {
        Appearance::DisguisedAs(describe(
            &as_seen_without_contents(stack, false),
            possession.host,
            spent,
            game,
        ))
    } else {
        Appearance::Undisguised
    }
}

/// Splits the stack into unused, used up and partly used units. Each group has its size and the
/// uses that one of its units has lost for good.
fn units_by_uses_lost(possession: Possession<'_>) -> [(i128, u64); 3] {
    let stack = possession.stack;
    let units = stack.money().map_or(possession.units.into(), |money| money.signed());
    let use_count = (stack.used > 0).then(|| UseCount::of(stack)).flatten();
    let Some(use_count) = use_count.filter(|use_count| use_count.when_spent == WhenSpent::Gone)
    else {
        return [(units, 0), (0, 0), (0, 0)];
    };
    let each = u64::from(use_count.per_unit);
    // An attachment has the same uses spent on every unit of its host.
    let copies = units / i128::from(stack.qty);
    let empty = copies * i128::from(use_count.spent() / each);
    let opened = copies * i128::from(use_count.spent() % each > 0);
    [(units - empty - opened, 0), (empty, each), (opened, use_count.spent() % each)]
}

/// The states of the stack's units, with how many units are in each.
pub(in crate::model) fn states(
    possession: Possession<'_>,
    holder: &Holder,
    party: &Party,
) -> impl Iterator<Item = (UnitState, i128)> {
    let stack = possession.stack;
    let game = party.game;
    let owner = party.owner_of(possession.tag);
    let place = (owner == Owner::Loot && holder.is_place()).then_some(holder.id);
    // Players cannot count coins that they do not know for coins.
    let is_strange_money = stack.item.coin.is_some() && stack.unidentified.is_some();
    let reach = possession.reach(holder);
    units_by_uses_lost(possession).into_iter().filter(|&(units, _)| units > 0).map(
        move |(units, spent)| {
            let appearance = if is_strange_money {
                Appearance::Unseen
            } else {
                appearance_of(possession, spent, game)
            };
            (
                UnitState {
                    description: describe(stack, possession.host, spent, game),
                    appearance,
                    owner,
                    place,
                    reach,
                },
                units,
            )
        },
    )
}

/// Temporary things come and go each day and are worth nothing, so the ledger leaves them out. That
/// would give away one that players do not know for what it is.
fn is_in_the_books(possession: Possession<'_>) -> bool {
    let is_secret = |stack: &Stack| stack.unidentified.is_some();
    !possession.stack.condition.temporary
        || is_secret(possession.stack)
        || possession.host.is_some_and(is_secret)
}

/// The state of a mount or a vehicle that is worth something.
fn state_as_property(holder: &Holder, party: &Party) -> Option<UnitState> {
    let unit_value = Some(holder.property.value()).filter(|&value| value > Value::ZERO)?;
    let name = holder.name.as_str().into();
    let description = Description { name, unit_value, ..Description::default() };
    Some(UnitState::carried(description.into(), party.owner_of(holder.property.tag())))
}

/// The holders of `party` that are missing or different in `other`. If the members differ, it
/// returns all holders, since any of them may have stacks tagged with a member.
pub fn changed_holders<'a>(party: &'a Party, other: &Party) -> Vec<&'a Holder> {
    let has_same_members = party.owners().eq(other.owners());
    let same: HashSet<_> = other.holders.iter().map(Arc::as_ptr).collect();
    let differs = |holder: &&Arc<Holder>| !has_same_members || !same.contains(&Arc::as_ptr(holder));
    party.holders.iter().filter(differs).map(|holder| &**holder).collect()
}

/// How many units are in each state. In a difference, a count can be negative.
#[derive(Default)]
pub(in crate::model) struct UnitCounts(HashMap<UnitState, i128>);

impl UnitCounts {
    pub fn of_gear(party: &Party) -> Self {
        let mut counts = Self::default();
        counts.add_gear(party.holders(), party, 1);
        counts
    }

    fn add_gear<'a>(
        &mut self,
        holders: impl IntoIterator<Item = &'a Holder>,
        party: &Party,
        sign: i128,
    ) {
        for holder in holders {
            Possession::visit_all(holder, |possession| {
                if is_in_the_books(possession) && !holder.stocks(possession.tag) {
                    states(possession, holder, party)
                        .for_each(|(state, units)| self.add(state, sign * units));
                }
            });
            state_as_property(holder, party).into_iter().for_each(|state| self.add(state, sign));
        }
    }

    pub fn add(&mut self, state: UnitState, units: i128) {
        *self.0.entry(state).or_default() += units;
    }

    /// The counts of `after` less those of `before`.
    pub fn between(before: &Party, after: &Party) -> Self {
        let mut counts = Self::default();
        counts.add_gear(changed_holders(before, after), before, -1);
        counts.add_gear(changed_holders(after, before), after, 1);
        counts
    }

    /// Subtracts what the ledger says that the party has.
    pub fn less_recorded(mut self, ledger: &Ledger) -> Self {
        let lines: Vec<_> = ledger.lines().collect();
        let counted = lines.iter().rposition(|line| line.kind == EntryKind::Counted).unwrap_or(0);
        // A ledger shares its descriptions, so grouping by their addresses first avoids hashing
        // every name.
        let address = |state: &UnitState| {
            let appearance = if let Appearance::DisguisedAs(seen) = &state.appearance {
                Some(Arc::as_ptr(seen))
            } else {
                None
            };
            let look = (std::mem::discriminant(&state.appearance), appearance);
            (Arc::as_ptr(&state.description), look, state.owner, state.place, state.reach)
        };
        let mut recorded: HashMap<_, (&UnitState, i128)> = HashMap::default();
        for movement in lines[counted..].iter().flat_map(|line| &line.movements) {
            let units = movement.qty.try_into().unwrap_or(i128::MAX);
            for (state, units) in [(&movement.from, -units), (&movement.to, units)] {
                if let Some(state) = state {
                    recorded.entry(address(state)).or_insert((state, 0)).1 += units;
                }
            }
        }
        for (state, units) in recorded.into_values().filter(|&(_, units)| units != 0) {
            if state.description.is_counted() && !state.is_hidden_loot() {
                self.add(state.clone(), -units);
            }
        }
        self
    }

    /// The counts that are not 0, in a fixed order.
    pub fn into_counts(self) -> Vec<(UnitState, i128)> {
        let mut counts: Vec<_> = self.0.into_iter().filter(|&(_, units)| units != 0).collect();
        counts.sort();
        counts
    }

    /// The movements that explain a difference. Units that left one state are matched with units of
    /// the same item that reached another, the likeliest matches first. The rest come from or go to
    /// the world outside. `counts_hidden_loot` is false if only one side of the difference includes
    /// hidden loot. Hidden loot is then matched only with loot that has gone from a place.
    pub fn into_movements(self, counts_hidden_loot: bool) -> Vec<Movement> {
        let mut matching =
            Matching { counts: self.into_counts(), movements: Vec::new(), counts_hidden_loot };
        let price = |state: &UnitState| -> (Arc<str>, Value) {
            (state.description.name.clone(), state.description.unit_value)
        };
        matching.match_by(|state| (state.description.clone(), state.owner, state.place));
        matching.match_by(|state| (state.description.clone(), state.appearance.clone()));
        matching.match_by(|state| {
            (
                state.owner,
                state.place,
                state.reach,
                state.appearance.clone(),
                state.description.etched_on.clone(),
            )
        });
        matching.match_by(|state| (state.owner, state.place));
        matching.match_by(price);
        matching.match_by(|state| state.owner);
        let rest = matching.counts.into_iter().filter(|&(_, units)| units != 0);
        let mut movements = matching.movements;
        movements.extend(rest.map(|(state, units)| Movement::arriving(units, state)));
        movements.retain_mut(|movement| {
            movement.from.take_if(|state| state.is_hidden_loot());
            movement.from.is_some()
                || movement.to.as_ref().is_some_and(|state| !state.is_hidden_loot())
        });
        movements
    }
}

struct Matching {
    counts: Vec<(UnitState, i128)>,
    movements: Vec<Movement>,
    counts_hidden_loot: bool,
}

impl Matching {
    /// Matches units of one item that have the same `key`.
    fn match_by<K: Eq + Hash>(&mut self, key: impl Fn(&UnitState) -> K) {
        let key = |state: &UnitState| (state.description.item.clone(), key(state));
        let mut arrivals: HashMap<_, Vec<usize>> = HashMap::default();
        for (index, (state, _)) in
            self.counts.iter().enumerate().rev().filter(|(_, count)| count.1 > 0)
        {
            arrivals.entry(key(state)).or_default().push(index);
        }
        for from in 0..self.counts.len() {
            let (state, ..0) = self.counts[from].clone() else { continue };
            let Some(candidates) = arrivals.get_mut(&key(&state)) else { continue };
            let may_be_hidden = self.counts_hidden_loot || state.place.is_some();
            while self.counts[from].1 < 0
                && let Some(index) = candidates
                    .iter()
                    .rposition(|&to| may_be_hidden || !self.counts[to].0.is_hidden_loot())
            {
                let to = candidates[index];
                let units = self.counts[to].1.min(-self.counts[from].1);
                self.counts[from].1 += units;
                self.counts[to].1 -= units;
                self.movements.push(Movement::new(
                    units.unsigned_abs(),
                    Some(state.clone()),
                    Some(self.counts[to].0.clone()),
                ));
                if self.counts[to].1 == 0 {
                    candidates.remove(index);
                }
            }
        }
    }
}
