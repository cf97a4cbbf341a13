//! What some units count as in a budget. The ledger lists a rune apart from its weapon, and the
//! budget counts them as one item.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::budget::{ItemKind, Slot};
use crate::catalog::Catalog;
use crate::model::{Category, Description, Item, Stack, Units, Value};

/// Some like items with their runes, or a sum of currency.
pub(super) struct Thing {
    pub name: Arc<str>,
    /// `None` for money, gems, art and materials.
    pub slot: Option<Slot>,
    pub count: u64,
    /// The full Price of them all.
    pub value: Value,
}

impl Thing {
    /// What it adds to the currency, if it is not counted as an item.
    pub fn as_currency(&self) -> Value {
        let is_permanent = self.slot.is_some_and(|slot| slot.kind == ItemKind::Permanent);
        if is_permanent { self.value.halved() } else { self.value }
    }

    fn add_rune(&mut self, rune: Thing) {
        let level = [self.slot, rune.slot].into_iter().flatten().map(|slot| slot.level).max();
        // A runestone is a consumable only while it is blank.
        self.slot = level.map(|level| Slot { kind: ItemKind::Permanent, level });
        self.value += rune.value;
    }
}

/// Some like units, and the runes that each of them has.
#[derive(Clone)]
struct Host<'a> {
    description: &'a Description,
    qty: u128,
    runes: Vec<&'a Description>,
}

impl<'a> Host<'a> {
    /// Gives each host the runes that `suits` says are its own, as far as their units go. If those
    /// are too few, the host is split.
    fn etch(
        hosts: &mut Vec<Self>,
        runes: &mut [(&'a Description, u128)],
        suits: impl Fn(&Self, &Description) -> bool,
    ) {
        let mut waiting = std::mem::take(hosts);
        while let Some(mut host) = waiting.pop() {
            for (rune, left) in runes.iter_mut().filter(|(_, left)| *left > 0) {
                if rune.etched_on.as_ref() != Some(&host.description.item)
                    || !host.has_room_for(rune)
                    || !suits(&host, rune)
                {
                    continue;
                }
                if *left < host.qty {
                    waiting.push(Self { qty: host.qty - *left, ..host.clone() });
                    host.qty = *left;
                }
                *left -= host.qty;
                host.runes.push(rune);
            }
            hosts.push(host);
        }
    }

    /// A `+2 Runestone` has the rune for weapons or the one for armor, and never both.
    fn has_room_for(&self, rune: &Description) -> bool {
        let word = Stack::rune_in_title(&rune.name);
        self.runes.iter().all(|other| Stack::rune_in_title(&other.name) != word)
    }

    /// Whether its title has the rune in it. `Greater Striking` does not name `Striking`.
    fn title_names(&self, rune: &Description) -> bool {
        let word = Stack::rune_in_title(&rune.name) + " ";
        let is_stronger = |before: &str| {
            ["Lesser ", "Moderate ", "Greater ", "Major ", "True "]
                .iter()
                .any(|degree| before.ends_with(degree))
        };
        let title = &self.description.name;
        title.match_indices(&word).any(|(start, _)| !is_stronger(&title[..start]))
    }
}

pub(super) struct Appraiser<'a> {
    catalog: &'a Catalog,
    /// Stacks whose items the catalog may not have yet.
    new: &'a [Stack],
    /// The levels of titles such as `Cold Iron Longsword`, which take a search to work out.
    levels: RefCell<HashMap<Arc<str>, u32>>,
}

impl<'a> Appraiser<'a> {
    pub fn new(catalog: &'a Catalog, new: &'a [Stack]) -> Self {
        Self { catalog, new, levels: RefCell::default() }
    }

    pub fn things(&self, units: &Units) -> Vec<Thing> {
        let mut counts: BTreeMap<&Description, u128> = BTreeMap::new();
        for (description, qty) in units {
            *counts.entry(description).or_default() += qty;
        }
        let (mut runes, hosts): (Vec<_>, Vec<_>) =
            counts.into_iter().partition(|(description, _)| description.etched_on.is_some());
        let bare = |(description, qty)| Host { description, qty, runes: Vec::new() };
        let mut hosts: Vec<Host<'_>> = hosts.into_iter().map(bare).collect();
        // Runes go first to the hosts whose titles name them, and then to those with a name of
        // their own, which names none.
        Host::etch(&mut hosts, &mut runes, Host::title_names);
        Host::etch(&mut hosts, &mut runes, |host, _| {
            let description = host.description;
            self.item(description).is_some_and(|item| !description.name.contains(&item.name))
        });
        let with_runes = |host: Host<'_>| {
            let mut thing = self.thing(host.description, host.qty);
            host.runes.iter().for_each(|rune| thing.add_rune(self.thing(rune, host.qty)));
            thing
        };
        let mut things: Vec<Thing> = hosts.into_iter().map(with_runes).collect();
        let loose = runes.into_iter().filter(|&(_, left)| left > 0);
        things.extend(loose.map(|(rune, left)| self.thing(rune, left)));
        things
    }

    fn item(&self, description: &Description) -> Option<&'a Arc<Item>> {
        let id = &description.item;
        self.catalog
            .by_id(id)
            .or_else(|| self.new.iter().map(|stack| &stack.item).find(|item| item.id == *id))
    }

    fn thing(&self, description: &Description, qty: u128) -> Thing {
        let item = self.item(description);
        let is_currency = description.is_money()
            || item.is_some_and(|item| {
                matches!(item.category, Category::Treasure | Category::Material)
            });
        // What no catalog has, such as a horse, is a permanent item of level 0.
        let slot = Slot {
            kind: item.map_or(ItemKind::Permanent, |item| ItemKind::of(item)),
            level: item.map_or(0, |item| self.level(item, &description.name)),
        };
        let packs = qty.div_ceil(item.map_or(1, |item| item.price_per).into());
        Thing {
            name: description.name.clone(),
            slot: (!is_currency).then_some(slot),
            count: packs.try_into().unwrap_or(u64::MAX),
            value: description.unit_value.times(qty),
        }
    }

    /// The level of the item under this title, which tells its material and its grade.
    fn level(&self, item: &Item, title: &Arc<str>) -> u32 {
        if **title == item.name || !item.is_weapon_armor_or_shield() {
            return item.level;
        }
        let level_by_title = || {
            let stack = self.catalog.recognise(title).map(|recognised| recognised.stack);
            stack.filter(|stack| stack.item.id == item.id).map_or(0, |stack| stack.level())
        };
        item.level
            .max(*self.levels.borrow_mut().entry(title.clone()).or_insert_with(level_by_title))
    }
}
