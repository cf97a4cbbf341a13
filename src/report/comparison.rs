//! What restoring a backup would change.

use std::collections::BTreeMap;

use crate::model::{Game, Holder, Loads, Money, Party};
use crate::text::joined_with_and;
use crate::text::number::{with_count, with_separators};

/// At most this many of a holder's things are named in one list.
const MOST_NAMED: usize = 8;

/// Describes the differences in paragraphs. `now` is `None` if the party's file does not open.
pub fn comparison(now: Option<&Party>, then: &Party) -> Vec<String> {
    let nothing = Party::default();
    let game = then.game;
    let worth = |party: &Party| Loads::of(party).value().rounded_down().show(game);
    let against = now.map(|now| format!(", and is worth {} now", worth(now))).unwrap_or_default();
    let now = now.unwrap_or(&nothing);
    let mut lines = vec![format!("The gear was worth {} then{against}.", worth(then))];
    let pairs = now.ledger.entries().zip(then.ledger.entries());
    let shared = pairs.take_while(|(a, b)| (a.time, a.kind) == (b.time, b.kind)).count();
    for (party, verb) in [(now, "loses"), (then, "gets back")] {
        if let Some((first, last)) = party.ledger.get(shared).zip(party.ledger.last()) {
            let nights = match (first.night, last.night) {
                (first, last) if first == last => format!("night {last}"),
                (first, last) => format!("nights {first} to {last}"),
            };
            let count = party.ledger.len() - shared;
            let entries = if count == 1 { "entry" } else { "entries" };
            lines.push(format!(
                "The ledger {verb} {} {entries} of {nights}.",
                with_separators(count as u64)
            ));
        }
    }
    let kept = then.holders().map(|holder| (counterpart(holder, now), Some(holder)));
    let gone = now.holders().filter(|holder| counterpart(holder, then).is_none());
    let holders = kept.chain(gone.map(|holder| (Some(holder), None)));
    lines.extend(holders.filter_map(|(now, then)| change(now, then, game)));
    lines.extend((lines.len() == 1).then(|| "Everyone has the same things as now.".into()));
    lines
}

/// The holder in the other party that has the same id, or else the same name.
fn counterpart<'a>(holder: &Holder, other: &'a Party) -> Option<&'a Holder> {
    other.holder(holder.id).or_else(|| other.holder_named(&holder.name))
}

fn change(now: Option<&Holder>, then: Option<&Holder>, game: Game) -> Option<String> {
    let mut counts: BTreeMap<String, i128> = BTreeMap::new();
    for (holder, sign) in [(now, -1), (then, 1)] {
        for stack in holder.into_iter().flat_map(Holder::all_stacks) {
            if stack.item.coin.is_none() && !stack.is_named_in_title() {
                *counts.entry(stack.title()).or_default() += sign * i128::from(stack.qty);
            }
        }
    }
    let [has, had] = [now, then].map(|holder| holder.map_or(0, |holder| holder.money().signed()));
    let coins = had - has;
    let side = |(sign, verb): (i128, &str)| {
        let money = (coins * sign > 0).then(|| Money(coins.unsigned_abs()).show(game));
        let things = counts.iter().filter(|&(_, count)| count * sign > 0);
        let things = things.map(|(title, count)| with_count(title, count.unsigned_abs()));
        let mut named: Vec<String> = money.into_iter().chain(things).collect();
        let more = named.split_off(MOST_NAMED.min(named.len())).len();
        named.extend((more > 0).then(|| format!("{more} more")));
        (!named.is_empty()).then(|| format!("{verb} {}", joined_with_and(named)))
    };
    let name = &then.or(now)?.name;
    let verb = if now.is_none() { "comes back" } else { "goes" };
    if now.is_none() || then.is_none() {
        let with = [(1, ", with"), (-1, ", with")].into_iter().find_map(side);
        return Some(format!("{name} {verb}{}.", with.unwrap_or_default()));
    }
    let sides: Vec<_> = [(1, "gets back"), (-1, "loses")].into_iter().filter_map(side).collect();
    (!sides.is_empty()).then(|| format!("{name} {}.", sides.join("; ")))
}
