//! What the party remembers of the character sheet that a player keeps in another tool.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::units::Money;

/// A kind of thing, as far as a character sheet tells kinds apart. Sizes, notes, uses and condition
/// are left out, since not every tool can record them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingKind {
    /// The id of the item that it appears to be.
    pub item: Arc<str>,
    /// What else makes it a different thing, such as a scroll's spell.
    pub detail: String,
    /// The runes, upgrades, material and grade of a weapon, armor or a shield, sorted.
    pub fittings: Vec<String>,
}

impl ThingKind {
    /// Whether the two are the same thing, if their fittings are ignored.
    pub fn is_same_base(&self, other: &Self) -> bool {
        (&self.item, &self.detail) == (&other.item, &other.detail)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InventoryLine {
    pub title: String,
    pub qty: u64,
}

/// How much of each kind of thing a character has, and their money.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inventory {
    lines: BTreeMap<ThingKind, InventoryLine>,
    pub money: Money,
}

impl Inventory {
    pub fn lines(&self) -> impl Iterator<Item = (&ThingKind, &InventoryLine)> + Clone {
        self.lines.iter()
    }

    pub fn count(&self, kind: &ThingKind) -> u64 {
        self.lines.get(kind).map_or(0, |line| line.qty)
    }

    pub fn title(&self, kind: &ThingKind) -> Option<&str> {
        self.lines.get(kind).map(|line| line.title.as_str())
    }

    /// Adds units. A kind that is already listed keeps its title.
    pub fn add(&mut self, kind: &ThingKind, title: &str, qty: u64) {
        if qty > 0 {
            let new = || InventoryLine { title: title.into(), qty: 0 };
            let line = self.lines.entry(kind.clone()).or_insert_with(new);
            line.qty = line.qty.saturating_add(qty);
        }
    }

    /// Removes units, or as many as there are.
    pub fn remove(&mut self, kind: &ThingKind, qty: u64) {
        match self.lines.get_mut(kind) {
            Some(line) if line.qty > qty => line.qty -= qty,
            _ => _ = self.lines.remove(kind),
        }
    }

    /// Whether the two have the same things and money, whatever they call them.
    pub fn has_same_counts(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|inventory| inventory.lines().map(|(kind, line)| (kind, line.qty)));
        self.money == other.money && ours.eq(theirs)
    }

    fn with_item_replaced(&self, old: &str, new: &Arc<str>) -> Self {
        let mut changed = Self { money: self.money, ..Self::default() };
        for (kind, line) in self.lines() {
            let mut kind = kind.clone();
            if &*kind.item == old {
                kind.item = new.clone();
            }
            kind.fittings.iter_mut().filter(|id| *id == old).for_each(|id| *id = new.to_string());
            kind.fittings.sort();
            changed.add(&kind, &line.title, line.qty);
        }
        changed
    }
}

/// The tool that a sheet is kept in, as far as that decides what things are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub enum SheetTool {
    Pathbuilder,
    /// Foundry and Wanderer's Guide use the catalog's names.
    #[default]
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// The character's name on the sheet, which a rename in the party does not change.
    pub name: String,
    pub tool: SheetTool,
    /// What the sheet last said.
    pub said: Inventory,
    /// What the member's purse held in the party at that time. It marks the point in the ledger
    /// after which the party's payments are news to the sheet.
    pub purse: Money,
    /// Set if the player had done things that the party did not take.
    pub untaken: Option<Untaken>,
}

/// What is needed to offer a player's doings again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Untaken {
    /// The sheet as it would be without them.
    pub sheet_without: Inventory,
    /// They were looked at and left. Otherwise the sheet was imported without being synced.
    pub are_doubts: bool,
}

impl Sheet {
    /// What the next sheet is compared with, to find what the player has done.
    pub fn base(&self) -> &Inventory {
        self.untaken.as_ref().map_or(&self.said, |untaken| &untaken.sheet_without)
    }

    /// The memory after one item has turned out to be another. The sheet's name for it is kept.
    pub(in crate::model) fn with_item_replaced(&self, old: &str, new: &Arc<str>) -> Self {
        let untaken = self.untaken.as_ref().map(|untaken| Untaken {
            sheet_without: untaken.sheet_without.with_item_replaced(old, new),
            ..*untaken
        });
        Self { said: self.said.with_item_replaced(old, new), untaken, ..self.clone() }
    }
}
