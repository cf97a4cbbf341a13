//! What the headings over a line say about it.

use crate::import::intake::delivery::Destination;
use crate::phrase::{Grammar, Topic};

#[derive(Clone, Default)]
pub struct Scope {
    pub to: Destination,
    pub topic: Topic,
    /// The heading that gave the topic.
    pub heading: String,
    /// The kind of thing, for names that leave it out: `scroll`.
    pub kind: Option<&'static str>,
    /// A heading further up says that this is loot, but the nearest heading does not.
    pub is_near_loot: bool,
    pub is_in_room: bool,
    /// The block that starts its night or its room. A thing that is mentioned twice within that is
    /// a repeat.
    pub section: Option<usize>,
    pub night: Option<u128>,
}

impl Scope {
    pub fn grammar<'a>(&self, grammar: Grammar<'a>) -> Grammar<'a> {
        grammar.under(self.kind, self.topic == Topic::Loot)
    }

    /// Why nothing here is the party's, if that is so.
    pub fn objection(&self) -> Option<String> {
        matches!(self.topic, Topic::Elsewhere | Topic::Total)
            .then(|| format!("it is under \"{}\"", self.heading))
    }
}
