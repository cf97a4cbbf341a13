//! Listing things with their owners, for messages about what is leaving the party.

use crate::model::identity::Owner;
use crate::model::party::Party;
use crate::text::joined_with_and;

/// At most this many of one owner's things are named.
const MOST_NAMED: usize = 4;

/// Lists labels by owner: `Ann's Rope and Torch ×5; unclaimed Halberd`.
pub fn describe_belongings(
    things: impl IntoIterator<Item = (Owner, String)>,
    party: &Party,
) -> String {
    let mut owners: Vec<(Owner, Vec<String>)> = Vec::new();
    for (owner, label) in things {
        match owners.iter_mut().find(|group| group.0 == owner) {
            Some((_, labels)) => labels.push(label),
            None => owners.push((owner, vec![label])),
        }
    }
    let told = |(owner, mut labels): (Owner, Vec<String>)| {
        if labels.len() > MOST_NAMED {
            let more = labels.split_off(MOST_NAMED - 1).len();
            labels.push(format!("{more} more"));
        }
        match owner {
            Owner::Loot => format!("unclaimed {}", joined_with_and(labels)),
            _ => format!("{}'s {}", party.owner_name(owner).as_owner(), joined_with_and(labels)),
        }
    };
    owners.into_iter().map(told).collect::<Vec<_>>().join("; ")
}
