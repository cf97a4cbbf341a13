//! Days on the road, for people and for programs.

use serde::Serialize;
use serde_json::Number;

use super::json;
use crate::model::{Journey, Loads, Mention, Outcome, Party, SpentUses};
use crate::text::joined_with_and;
use crate::text::number::counted;

/// The first line: `240 miles in 12 days.`
pub fn headline(journey: &Journey) -> String {
    let days = counted(journey.days as usize, "day");
    match journey.miles.hundredths() {
        0 => format!("{days} in one place."),
        _ => format!("{} miles in {days}.", journey.miles),
    }
}

/// What goes wrong: who is left behind or holds up the party, and what runs out on which day.
pub fn warnings(journey: &Journey, before: &Loads, party: &Party) -> Vec<String> {
    let is_moving = journey.miles.hundredths() > 0;
    let stranded = before.all().iter().filter(|stats| stats.is_stranded());
    let stranded = stranded.map(|stats| {
        let fate = if is_moving { ", and stays behind with all that is in it" } else { "" };
        format!("{} is stranded{fate}", stats.holder().name)
    });
    stranded.chain(journey.shortages(party)).map(|sentence| sentence + ".").collect()
}

/// The pace, what is used, and how long the food that is left will last.
pub fn remarks(journey: &Journey, before: &Loads, outcome: &Outcome) -> Vec<String> {
    let pace = outcome.loads.pace_since(before).filter(|_| journey.miles.hundredths() > 0);
    let used = Mention::pooled(journey.spent.iter().filter_map(SpentUses::mention));
    let used = used.iter().map(|mention| mention.label(outcome.party.game));
    let used = Some(joined_with_and(used)).filter(|used| !used.is_empty());
    let food = outcome.loads.food_days().filter(|_| journey.hungry.is_empty()).map(|days| {
        let last = u64::from(journey.days) + days;
        format!("Food lasts through day {last}, with {} to spare.", counted(days as usize, "day"))
    });
    [pace, used.map(|used| format!("Uses {used}.")), food].into_iter().flatten().collect()
}

#[derive(Serialize)]
struct Report<'a> {
    days: u32,
    miles: Option<Number>,
    eaten: u64,
    hungry: Vec<Hungry<'a>>,
    short: Vec<Short<'a>>,
}

#[derive(Serialize)]
struct Hungry<'a> {
    name: &'a str,
    from_day: u32,
}

#[derive(Serialize)]
struct Short<'a> {
    item: &'a str,
    from_day: u32,
}

pub fn json(journey: &Journey, party: &Party) -> std::io::Result<String> {
    let hungry = |&(id, from_day): &_| Hungry { name: party.name_of(id), from_day };
    let short = |&(need, from_day): &(usize, u32)| {
        Some(Short { item: &party.needs.get(need)?.item.id, from_day })
    };
    json::write(&Report {
        days: journey.days,
        miles: match journey.miles.hundredths() {
            whole if whole % 100 == 0 => Some((whole / 100).into()),
            hundredths => Number::from_f64(hundredths as f64 / 100.0),
        },
        eaten: journey.eaten,
        hungry: journey.hungry.iter().map(hungry).collect(),
        short: journey.short.iter().filter_map(short).collect(),
    })
}
