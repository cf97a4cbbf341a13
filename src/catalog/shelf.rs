//! A list of items that can be looked up by id and by name.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::names::{keys_of, names_of, spellings_of, stem};
use crate::model::Item;
use crate::text::name::key;

/// For each key, whether it is only an alias, and whose.
type Exact = HashMap<String, (bool, usize)>;

/// Each lookup by name is built when it is first asked.
#[derive(Clone, Default)]
pub(super) struct Shelf {
    items: Vec<Arc<Item>>,
    ids: HashMap<Arc<str>, usize>,
    keys: OnceLock<Vec<Vec<String>>>,
    exact: OnceLock<Exact>,
    /// `None` where two items share a spelling.
    spellings: OnceLock<HashMap<String, Option<usize>>>,
    families: OnceLock<HashMap<String, usize>>,
    stems: OnceLock<HashSet<String>>,
}

/// An item's name outranks another's alias: a reprint has the old item's name for one.
fn index_exact(exact: &mut Exact, item: &Item, keys: &[String], index: usize) {
    for (nth, key) in keys.iter().cloned().chain([key(&item.id)]).enumerate() {
        let known = exact.entry(key).or_insert((nth > 0, index));
        *known = (nth > 0, index).min(*known);
    }
}

fn index_spellings(spellings: &mut HashMap<String, Option<usize>>, keys: &[String], index: usize) {
    for spelling in keys.iter().flat_map(|key| spellings_of(key)).filter(|s| !s.is_empty()) {
        let known = spellings.entry(spelling).or_insert(Some(index));
        *known = known.filter(|&known| known == index);
    }
}

impl Shelf {
    pub fn new(items: Vec<Arc<Item>>) -> Self {
        let ids = items.iter().enumerate().map(|(index, item)| (item.id.clone(), index)).collect();
        Self { items, ids, ..Self::default() }
    }

    pub fn add(&mut self, item: Arc<Item>) {
        (self.families, self.stems) = Default::default();
        if let Some(&index) = self.ids.get(&item.id) {
            self.items[index] = item;
            (self.keys, self.exact, self.spellings) = Default::default();
            return;
        }
        let (index, keys) = (self.items.len(), keys_of(&item));
        if let Some(exact) = self.exact.get_mut() {
            index_exact(exact, &item, &keys, index);
        }
        if let Some(spellings) = self.spellings.get_mut() {
            index_spellings(spellings, &keys, index);
        }
        if let Some(all) = self.keys.get_mut() {
            all.push(keys);
        }
        self.ids.insert(item.id.clone(), index);
        self.items.push(item);
    }

    pub fn all(&self) -> &[Arc<Item>] {
        &self.items
    }

    /// For each item, the keys of its name and then of its aliases.
    fn keys(&self) -> &[Vec<String>] {
        self.keys.get_or_init(|| self.items.iter().map(|item| keys_of(item)).collect())
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    pub fn by_id(&self, id: &str) -> Option<&Arc<Item>> {
        self.items.get(self.position(id)?)
    }

    pub fn by_key(&self, key: &str) -> Option<&Arc<Item>> {
        let exact = self.exact.get_or_init(|| {
            let mut exact = HashMap::new();
            for (index, (item, keys)) in self.items.iter().zip(self.keys()).enumerate() {
                index_exact(&mut exact, item, keys, index);
            }
            exact
        });
        self.items.get(exact.get(key)?.1)
    }

    /// Whether any name has this word of a key, in the singular or the plural.
    pub fn has_word(&self, word: &str) -> bool {
        let words = || self.keys().iter().flatten().flat_map(|key| key.split(' '));
        self.stems.get_or_init(|| words().map(stem).collect()).contains(&stem(word))
    }

    /// The lowest item whose name or alias is `name` and then something in brackets.
    pub fn by_family(&self, name: &str) -> Option<&Arc<Item>> {
        let families = self.families.get_or_init(|| {
            let mut members: Vec<_> = self.items.iter().enumerate().collect();
            members.sort_by_key(|(_, item)| std::cmp::Reverse((item.level, item.price)));
            let families = members.into_iter().flat_map(|(index, item)| {
                let families = names_of(item).filter_map(|name| name.split_once(" ("));
                families.flat_map(move |(name, _)| spellings_of(&key(name)).map(|own| (own, index)))
            });
            families.collect()
        });
        self.items.get(*spellings_of(&key(name)).iter().find_map(|own| families.get(own))?)
    }

    /// The one item whose name has the first of these spellings that any has.
    pub fn by_spelling(&self, asked: &[String; 2]) -> Option<&Arc<Item>> {
        let spellings = self.spellings.get_or_init(|| {
            let mut spellings = HashMap::new();
            for (index, keys) in self.keys().iter().enumerate() {
                index_spellings(&mut spellings, keys, index);
            }
            spellings
        });
        let index = asked.iter().find_map(|spelling| spellings.get(spelling))?;
        self.items.get((*index)?)
    }
}
