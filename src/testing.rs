//! Helpers for the unit tests.

use crate::model::{Party, Stack};
use crate::store;

/// A party from the fields between `Party(` and `)`.
pub fn party(fields: &str) -> Party {
    store::parse(&format!("Party({fields})"), "test").unwrap()
}

/// A party of one creature named A, with these fields and items.
pub fn solo(fields: &str, items: &str) -> Party {
    party(&format!(r#"creatures: [(name: "A", items: [{items}], {fields})]"#))
}

/// A Pathfinder stack, from how it is written in a party file.
pub fn stack(written: &str) -> Stack {
    party(&format!(r#"places: [(name: "A", items: [{written}])]"#)).holders[0].stacks[0].clone()
}
