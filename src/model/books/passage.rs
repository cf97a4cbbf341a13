//! The things that came, went or changed hands between two states of a party. Looking at the
//! states, and not at the edit, means that no way of making a change can be missed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::model::ledger::{Account, Guise, Thing};
use crate::model::party::{Holder, Owner, Party, Possession, Stack, Tag};
use crate::model::units::{Game, Money, Value};

/// Whose units are, where `None` is nobody's yet, and what players see of them.
type Side = (Option<Owner>, Guise);

pub(super) fn guise(own: Possession<'_>, holder: &Holder) -> Guise {
    match own.stack.disguise() {
        _ if holder.is_hidden() || own.host.is_some_and(|host| host.unidentified.is_some()) => {
            Guise::Hidden
        }
        Some(_) if own.stack.item.coin.is_some() => Guise::Hidden,
        Some(disguise) => Guise::As(disguise.into()),
        None => Guise::Open,
    }
}

/// Some units as they were before, which count against, or as they are after.
struct Sighting<'a> {
    own: Possession<'a>,
    item: &'a str,
    side: Side,
    units: i128,
    /// It is one that is partly used up, and so worth less than its fellows.
    is_opened: bool,
}

/// The holders of either state that the other lacks as they are. If the members differ, that is
/// all of them, since things that name a member may be anywhere.
pub(super) fn changed<'a>(party: &'a Party, other: &Party) -> Vec<&'a Holder> {
    let has_same_members = party.owners().eq(other.owners());
    let same: HashSet<_> = other.holders.iter().map(Arc::as_ptr).collect();
    let differs = |holder: &&Arc<Holder>| !has_same_members || !same.contains(&Arc::as_ptr(holder));
    party.holders.iter().filter(differs).map(|holder| &**holder).collect()
}

fn sight<'a>(party: &'a Party, other: &Party, sign: i128, sightings: &mut Vec<Sighting<'a>>) {
    let mut owners: HashMap<Tag, Owner> = HashMap::new();
    for holder in changed(party, other) {
        Possession::visit_all(holder, |own| {
            let owner = *owners.entry(own.tag).or_insert_with(|| party.owner(own.tag));
            let side = (holder.counts(own.tag).then_some(owner), guise(own, holder));
            let (item, units) = match own.stack.money() {
                Some(money) => (party.game.standard_coin().id(), money.signed()),
                None => (&*own.stack.item.id, own.units.into()),
            };
            let opened =
                if own.host.is_some() { units } else { 1 } * i128::from(own.stack.used > 0);
            for (units, is_opened) in [(units - opened, false), (opened, true)] {
                let sighting =
                    || Sighting { own, item, side: side.clone(), units: units * sign, is_opened };
                sightings.extend((units > 0).then(sighting));
            }
        });
    }
}

/// The name and the value of one unit.
fn describe(own: Possession<'_>, is_opened: bool, game: Game) -> (String, Value) {
    if own.stack.item.coin.is_some() {
        return (String::new(), Money(1).into());
    }
    let runes = own.stack.attached.iter().filter(|rune| rune.is_etching());
    let (bare, qty) = (own.stack.bare_value_beside(game, Stack::is_etching), own.stack.qty);
    let value =
        if is_opened { own.stack.remainder(qty, bare).less(bare * (qty - 1)) } else { bare }
            + runes.map(|rune| rune.bare_value(game)).sum();
    (own.stack.title(), value)
}

/// Matches what some sides lost with what others gained, and the rest with the world outside.
fn pair(mut sides: Vec<(Side, i128)>) -> Vec<(Option<Side>, Option<Side>, u128)> {
    let (mut pairs, count) = (Vec::new(), sides.len());
    for must_stay in [true, false] {
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            let units = (-sides[from].1).min(sides[to].1);
            if units > 0 && (!must_stay || sides[from].0.0 == sides[to].0.0) {
                (sides[from].1, sides[to].1) = (sides[from].1 + units, sides[to].1 - units);
                let [from, to] = [from, to].map(|index| Some(sides[index].0.clone()));
                pairs.push((from, to, units.unsigned_abs()));
            }
        }
    }
    pairs.extend(sides.into_iter().filter(|&(_, units)| units != 0).map(|(side, units)| {
        let (from, to) = if units < 0 { (Some(side), None) } else { (None, Some(side)) };
        (from, to, units.unsigned_abs())
    }));
    pairs
}

pub(super) fn passages(before: &Party, after: &Party) -> Vec<Thing> {
    let mut sightings = Vec::new();
    sight(before, after, -1, &mut sightings);
    sight(after, before, 1, &mut sightings);

    // A new name, a new Price or a rune that has moved leaves everyone owning the same things.
    let mut counts: HashMap<(&str, Option<Owner>, bool), i128> = HashMap::new();
    for Sighting { item, side: (owner, guise), units, .. } in &sightings {
        *counts.entry((item, *owner, *guise == Guise::Open)).or_default() += units;
    }
    let items: HashSet<&str> =
        counts.into_iter().filter(|&(_, net)| net != 0).map(|((item, ..), _)| item).collect();

    let mut kinds: BTreeMap<_, BTreeMap<Side, i128>> = BTreeMap::new();
    for Sighting { own, item, side, units, is_opened } in sightings {
        let is_told = |host: &Stack| own.stack.is_etching() && items.contains(&*host.item.id);
        if items.contains(item) && !own.host.is_some_and(is_told) {
            let sides = kinds.entry((item, describe(own, is_opened, after.game))).or_default();
            *sides.entry(side).or_default() += units;
        }
    }

    let account = |side: &Option<Side>| -> Option<Account> {
        let owner = side.as_ref()?.0?;
        let is_gone = Tag::from(owner).creature().is_some_and(|id| after.holder(id).is_none());
        Some(if is_gone { before } else { after }.account(owner))
    };
    let mut things = Vec::new();
    for ((item, (name, each)), sides) in kinds {
        let sides = sides.into_iter().filter(|&(_, units)| units != 0).collect();
        for (from, to, units) in pair(sides) {
            let guise = to.as_ref().or(from.as_ref()).map_or(Guise::Open, |side| side.1.clone());
            let (from, to, value) =
                (account(&from), account(&to), each.times(units).rounded_down());
            let thing = Thing {
                item: item.into(),
                name: name.as_str().into(),
                qty: 1,
                uses: 0,
                value,
                from,
                to,
                guise,
            };
            let qty = if thing.is_money() { 1 } else { units.try_into().unwrap_or(u64::MAX) };
            things.push(Thing { qty, ..thing });
        }
    }
    things
}
