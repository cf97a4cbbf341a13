//! Rations, the one item that the rules of travel know by name.

/// The id of the rations in the built-in catalog.
pub const RATIONS: &str = "rations";

/// Whether this item id names rations of some kind, as `field-ration` does. Their uses are called
/// days.
pub fn is_named_as_rations(id: &str) -> bool {
    id.contains("ration") && (id.ends_with("-ration") || id.split('-').any(|word| word == RATIONS))
}
