//! The result of some days on the road.

use super::spent_uses::SpentUses;
use crate::model::identity::HolderId;
use crate::model::party::Party;
use crate::model::units::Miles;
use crate::text::joined_with_and;

/// What happened on a journey. Days are numbered from 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journey {
    pub days: u32,
    pub miles: Miles,
    /// The days of rations that were eaten.
    pub eaten: u64,
    /// Each creature that went without, in the party's order, with the first day that it did.
    pub hungry: Vec<(HolderId, u32)>,
    /// Each daily need that ran short, by its index in `Party::needs`, with the first day that it
    /// did.
    pub short: Vec<(usize, u32)>,
    pub spent: Vec<SpentUses>,
}

impl Journey {
    /// A sentence for each day on which something ran out: `Ann and Bo go hungry from day 10`.
    pub fn shortages(&self, party: &Party) -> Vec<String> {
        let mut hungry = self.hungry.clone();
        hungry.sort_by_key(|&(_, day)| day);
        let hungry = hungry.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            let names = joined_with_and(alike.iter().map(|&(id, _)| party.name_of(id)));
            let verb = if alike.len() == 1 { "goes" } else { "go" };
            format!("{names} {verb} hungry from day {}", alike[0].1)
        });
        let short = self.short.iter().filter_map(|&(need, day)| {
            Some(format!("{} runs short on day {day}", party.needs.get(need)?.item.name))
        });
        hungry.chain(short).collect()
    }
}
