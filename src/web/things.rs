//! How a page names things. A stack's id would tell how many secret stacks were made before it, and
//! changes when the file is read again. So a thing's key is made only from what players see of it.

use std::collections::HashMap;

use crate::campaign::PlayersGear;
use crate::model::{Loads, Located, Party, RangedWeapon, Stack, StackId};
use crate::text::stable_hash;

/// A short name for a text, which is the same whenever the text is.
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", stable_hash(text.as_bytes()))
}

/// The gear that players see, with a key for each thing.
pub struct Things {
    pub gear: PlayersGear,
    keys: HashMap<StackId, String>,
    ids: HashMap<String, StackId>,
}

impl Things {
    pub fn of(party: &Party, loads: &Loads) -> Self {
        let gear = PlayersGear::of(party, loads);
        let mut keys: HashMap<StackId, String> = HashMap::new();
        let mut earlier: HashMap<String, usize> = HashMap::new();
        for located in gear.seen().holders().flat_map(Located::all) {
            let stack = located.stack;
            let container = located.ancestors.last().and_then(|outer| keys.get(&outer.id));
            let place = format!(
                "{} {container:?} {} {:?}",
                located.holder.name,
                stack.carry,
                stack.title()
            );
            let twins = earlier.entry(place.clone()).or_default();
            *twins += 1;
            keys.insert(stack.id, fingerprint(&format!("{place} {twins}")));
        }
        let ids = keys.iter().map(|(&id, key)| (key.clone(), id)).collect();
        Self { gear, keys, ids }
    }

    pub fn party(&self) -> &Party {
        self.gear.seen()
    }

    /// It stays the same while the thing stays where it is.
    pub fn key(&self, stack: &Stack) -> &str {
        self.keys.get(&stack.id).map_or("", |key| key)
    }

    pub fn find(&self, key: &str) -> Option<Located<'_>> {
        self.party().find(*self.ids.get(key)?)
    }
}

/// What can change about a thing while its key stays the same: its count, its uses, its owner and
/// what is in it.
pub fn state_of(located: &Located<'_>) -> String {
    let parts = Stack::walk(std::slice::from_ref(located.stack));
    let parts: Vec<_> =
        parts.map(|part| (part.label(), part.used, part.condition, part.owner)).collect();
    format!("{parts:?} {:?}", RangedWeapon::of(located).map(|weapon| weapon.gauge()))
}
