//! What the catalog knows of how a thing is used up.

/// A figure that is missing is not known, which does not mean that there is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    /// In one unit: the days of rations, the charges of a battery.
    pub most: Option<u32>,
    pub is_destroyed_when_spent: bool,
    pub per_day: Option<u32>,
}

/// How a weapon and its ammunition go together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ammo {
    /// The kind that a weapon fires: an item's id, `battery`, `chem-tank` or `built-in`.
    pub fires: String,
    /// The kinds that this can be fired as, separated by spaces. `rounds` is any firearm's, and `any` all.
    pub is: String,
    /// In actions.
    pub reload: Option<u32>,
    /// The shots or charges that a weapon holds.
    pub magazine: Option<u32>,
    /// How many of those one attack takes.
    pub expend: Option<u32>,
}
