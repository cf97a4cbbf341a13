//! The party's gear as the ledger counts it: so many units in each state. An entry's things are the
//! difference between two such counts, so no way of making a change can be missed.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use crate::model::ledger::{Description, EntryKind, Ledger, Look, Owner, State, Thing};
use crate::model::party::{
    Holder, Party, Possession, Stack, Supply, UNIDENTIFIED, WhenSpent, seen_outside,
};
use crate::model::units::{Game, Value};

/// One unit of the stack, of which so many uses are gone for good.
fn describe(stack: &Stack, host: Option<&Stack>, spent: u64, game: Game) -> Arc<Description> {
    if stack.item.coin.is_some() {
        return Description::of_money(game);
    } else if &*stack.item.id == UNIDENTIFIED {
        return Description::named(&stack.item.name);
    }
    let whole = stack.bare_value(game);
    let each = if spent > 0 && stack.used > 0 {
        whole.less(whole.part(spent, Supply::of_any(stack).each))
    } else {
        whole
    };
    let etched_on = host.filter(|_| stack.is_etching()).map(|host| host.item.id.clone());
    Arc::new(Description {
        item: stack.item.id.clone(),
        name: stack.title().into(),
        each,
        etched_on,
    })
}

fn look(thing: Possession<'_>, spent: u64, game: Game) -> Look {
    let stack = thing.stack;
    let is_secret = |stack: &Stack| stack.unidentified.is_some() || stack.hidden;
    if thing.host.is_some_and(|host| host.unidentified.is_some()) {
        Look::Unseen
    } else if stack.item.coin.is_none()
        && (stack.unidentified.is_some() || stack.attached.iter().any(is_secret))
    {
        Look::As(describe(&seen_outside(stack, false), thing.host, spent, game))
    } else {
        Look::AsItIs
    }
}

/// How many units are whole, how many wholly used up and how many partly, each with the uses that one
/// of them has lost for good.
fn by_wear(thing: Possession<'_>) -> [(i128, u64); 3] {
    let stack = thing.stack;
    let units = stack.money().map_or(thing.units.into(), |money| money.signed());
    let supply = (stack.used > 0).then(|| Supply::of(stack)).flatten();
    let Some(supply) = supply.filter(|supply| supply.when_spent == WhenSpent::Gone) else {
        return [(units, 0), (0, 0), (0, 0)];
    };
    let each = u64::from(supply.each);
    // An attachment is as worn on every unit of its host.
    let copies = units / i128::from(stack.qty);
    let empty = copies * i128::from(supply.spent() / each);
    let opened = copies * i128::from(supply.spent() % each > 0);
    [(units - empty - opened, 0), (empty, each), (opened, supply.spent() % each)]
}

/// The states of its units, with how many are in each.
pub(super) fn states(
    thing: Possession<'_>,
    holder: &Holder,
    party: &Party,
) -> impl Iterator<Item = (State, i128)> {
    let (stack, game) = (thing.stack, party.game);
    let owner = party.owner(thing.tag);
    let place = (owner == Owner::Loot && holder.is_place()).then_some(holder.id);
    // Players cannot count coins that they do not know for coins.
    let is_strange_money = stack.item.coin.is_some() && stack.unidentified.is_some();
    let reach = thing.reach(holder);
    by_wear(thing).into_iter().filter(|&(units, _)| units > 0).map(move |(units, spent)| {
        let look = if is_strange_money { Look::Unseen } else { look(thing, spent, game) };
        (State { is: describe(stack, thing.host, spent, game), look, owner, place, reach }, units)
    })
}

/// The holders of one party that the other lacks as they are. If the members differ, that is all of
/// them, since things that name a member may be anywhere.
pub(super) fn changed_holders<'a>(party: &'a Party, other: &Party) -> Vec<&'a Holder> {
    let has_same_members = party.owners().eq(other.owners());
    let same: HashSet<_> = other.holders.iter().map(Arc::as_ptr).collect();
    let differs = |holder: &&Arc<Holder>| !has_same_members || !same.contains(&Arc::as_ptr(holder));
    party.holders.iter().filter(differs).map(|holder| &**holder).collect()
}

/// How many units are in each state. In a difference, a count can be negative.
#[derive(Default)]
pub(super) struct Stock(HashMap<State, i128>);

impl Stock {
    pub fn of_gear(party: &Party) -> Self {
        let mut stock = Self::default();
        stock.add_gear(party.holders(), party, 1);
        stock
    }

    fn add_gear<'a>(
        &mut self,
        holders: impl IntoIterator<Item = &'a Holder>,
        party: &Party,
        sign: i128,
    ) {
        for holder in holders {
            Possession::visit_all(holder, |thing| {
                states(thing, holder, party)
                    .for_each(|(state, units)| self.add(state, sign * units));
            });
        }
    }

    pub fn add(&mut self, state: State, units: i128) {
        *self.0.entry(state).or_default() += units;
    }

    /// What `after` has more of than `before`.
    pub fn between(before: &Party, after: &Party) -> Self {
        let mut stock = Self::default();
        stock.add_gear(changed_holders(before, after), before, -1);
        stock.add_gear(changed_holders(after, before), after, 1);
        stock
    }

    /// Takes off what the ledger says that the party has.
    pub fn less_recorded(mut self, ledger: &Ledger) -> Self {
        let lines: Vec<_> = ledger.lines().collect();
        let counted = lines.iter().rposition(|line| line.kind == EntryKind::Counted).unwrap_or(0);
        // A ledger shares its descriptions, so adding up by their addresses first saves reading every name.
        let address = |state: &State| {
            let appearance =
                if let Look::As(seen) = &state.look { Some(Arc::as_ptr(seen)) } else { None };
            let look = (std::mem::discriminant(&state.look), appearance);
            (Arc::as_ptr(&state.is), look, state.owner, state.place, state.reach)
        };
        let mut recorded: HashMap<_, (&State, i128)> = HashMap::default();
        for thing in lines[counted..].iter().flat_map(|line| &line.things) {
            let units = thing.qty.try_into().unwrap_or(i128::MAX);
            for (state, units) in [(&thing.from, -units), (&thing.to, units)] {
                if let Some(state) = state {
                    recorded.entry(address(state)).or_insert((state, 0)).1 += units;
                }
            }
        }
        for (state, units) in recorded.into_values().filter(|&(_, units)| units != 0) {
            // An animal is a holder, and unlisted gear is no stack.
            if !state.is.item.is_empty() && !state.is_hidden_loot() {
                self.add(state.clone(), -units);
            }
        }
        self
    }

    /// In an order that is always the same.
    pub fn into_counts(self) -> Vec<(State, i128)> {
        let mut counts: Vec<_> = self.0.into_iter().filter(|&(_, units)| units != 0).collect();
        counts.sort();
        counts
    }

    /// The things that explain a difference. Units that have left one state are matched with like ones
    /// that have come to another, the likeliest first, and the rest with the world outside.
    ///
    /// `is_whole` is false where hidden loot is counted on one side only. It may then be where loot has
    /// gone from a place, but says nothing of any other unit.
    pub fn into_things(self, is_whole: bool) -> Vec<Thing> {
        let mut matching = Matching { counts: self.into_counts(), things: Vec::new(), is_whole };
        let price = |state: &State| -> (Arc<str>, Value) { (state.is.name.clone(), state.is.each) };
        matching.pair(|state| (state.is.clone(), state.owner, state.place));
        matching.pair(|state| (state.is.clone(), state.look.clone()));
        matching.pair(|state| {
            (state.owner, state.place, state.reach, state.look.clone(), state.is.etched_on.clone())
        });
        matching.pair(|state| (state.owner, state.place));
        matching.pair(price);
        matching.pair(|state| state.owner);
        let rest = matching.counts.into_iter().filter(|&(_, units)| units != 0);
        let mut things = matching.things;
        things.extend(rest.map(|(state, units)| Thing::arriving(units, state)));
        things.retain_mut(|thing| {
            thing.from.take_if(|state| state.is_hidden_loot());
            thing.from.is_some() || thing.to.as_ref().is_some_and(|state| !state.is_hidden_loot())
        });
        things
    }
}

struct Matching {
    counts: Vec<(State, i128)>,
    things: Vec<Thing>,
    is_whole: bool,
}

impl Matching {
    /// Matches units of one item that have the same `key`.
    fn pair<K: Eq + Hash>(&mut self, key: impl Fn(&State) -> K) {
        let key = |state: &State| (state.is.item.clone(), key(state));
        let mut arrivals: HashMap<_, Vec<usize>> = HashMap::default();
        for (index, (state, _)) in
            self.counts.iter().enumerate().rev().filter(|(_, count)| count.1 > 0)
        {
            arrivals.entry(key(state)).or_default().push(index);
        }
        for from in 0..self.counts.len() {
            let (state, ..0) = self.counts[from].clone() else { continue };
            let Some(candidates) = arrivals.get_mut(&key(&state)) else { continue };
            let may_be_hidden = self.is_whole || state.place.is_some();
            while self.counts[from].1 < 0
                && let Some(at) = candidates
                    .iter()
                    .rposition(|&to| may_be_hidden || !self.counts[to].0.is_hidden_loot())
            {
                let to = candidates[at];
                let units = self.counts[to].1.min(-self.counts[from].1);
                self.counts[from].1 += units;
                self.counts[to].1 -= units;
                self.things.push(Thing::new(
                    units.unsigned_abs(),
                    Some(state.clone()),
                    Some(self.counts[to].0.clone()),
                ));
                if self.counts[to].1 == 0 {
                    candidates.remove(at);
                }
            }
        }
    }
}
