//! A list of items that can be looked up by id and by name.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::names::{keys_of, names_of, spellings_of, stem, without_spaces_or_plurals};
use crate::model::{Category, Item};
use crate::text::name::{name_key, unbracketed};

/// For each key: whether it is only an alias, and the index of its item.
type Exact = HashMap<String, (bool, usize)>;

/// Items with their lookup tables. Each table by name is built when it is first needed.
#[derive(Clone, Default)]
pub(super) struct ItemIndex {
    items: Vec<Arc<Item>>,
    ids: HashMap<Arc<str>, usize>,
    keys: OnceLock<Vec<Vec<String>>>,
    exact: OnceLock<Exact>,
    spellings: OnceLock<Spellings>,
    families: OnceLock<HashMap<String, usize>>,
    stems: OnceLock<HashSet<String>>,
    /// The keys of the items' names, in order.
    sorted: OnceLock<Vec<(String, usize)>>,
    nouns: OnceLock<HashSet<String>>,
    rune_stems: OnceLock<HashSet<String>>,
}

/// Adds an item's keys. An item's name outranks another's alias, since a reprint has the old item's
/// name as an alias.
fn index_exact(exact: &mut Exact, item: &Item, keys: &[String], index: usize) {
    for (nth, key) in keys.iter().cloned().chain([name_key(&item.id)]).enumerate() {
        let known = exact.entry(key).or_insert((nth > 0, index));
        *known = (nth > 0, index).min(*known);
    }
}

/// The endings that the catalog gives to the plain version of an item, which people leave out.
const PLAINEST: [&str; 3] = [" blank", " commercial", " standard"];

/// For each spelling, its item, or `None` if two items share it. The second map is for names
/// without a last word that people leave out: `leather`, `battery`.
type Spellings = [HashMap<String, Option<usize>>; 2];

fn index_spellings(spellings: &mut Spellings, item: &Item, keys: &[String], index: usize) {
    let armor = (item.category == Category::Armor && item.level == 0).then_some(" armor");
    for key in keys {
        // Only an ending in brackets counts: an Arcane Standard is not the standard version of
        // anything.
        let plainest = PLAINEST.into_iter().filter(|_| item.name.ends_with(')'));
        let short = plainest.chain(armor).find_map(|end| key.strip_suffix(end));
        for (key, spellings) in [Some(key.as_str()), short].into_iter().zip(&mut *spellings) {
            for spelling in
                key.into_iter().flat_map(spellings_of).filter(|spelling| !spelling.is_empty())
            {
                let known = spellings.entry(spelling).or_insert(Some(index));
                *known = known.filter(|&known| known == index);
            }
        }
    }
}

impl ItemIndex {
    pub fn new(items: Vec<Arc<Item>>) -> Self {
        let ids = items.iter().enumerate().map(|(index, item)| (item.id.clone(), index)).collect();
        Self { items, ids, ..Self::default() }
    }

    pub fn add(&mut self, item: Arc<Item>) {
        self.families = OnceLock::new();
        self.stems = OnceLock::new();
        self.nouns = OnceLock::new();
        self.sorted = OnceLock::new();
        self.rune_stems.get_mut().into_iter().for_each(|stems| stems.extend(rune_stems(&item)));
        if let Some(&index) = self.ids.get(&item.id) {
            self.items[index] = item;
            self.keys = OnceLock::new();
            self.exact = OnceLock::new();
            self.spellings = OnceLock::new();
            return;
        }
        let index = self.items.len();
        let keys = keys_of(&item);
        if let Some(exact) = self.exact.get_mut() {
            index_exact(exact, &item, &keys, index);
        }
        if let Some(spellings) = self.spellings.get_mut() {
            index_spellings(spellings, &item, &keys, index);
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
            let mut exact = HashMap::default();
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
        self.stems
            .get_or_init(|| words().map(|word| stem(word).into()).collect())
            .contains(&*stem(word))
    }

    /// The items whose name's key starts with `start`.
    pub fn starting_with<'a>(&'a self, start: &str) -> impl Iterator<Item = &'a Arc<Item>> {
        let sorted = self.sorted.get_or_init(|| {
            let mut sorted: Vec<_> =
                self.items.iter().map(|item| name_key(&item.name)).zip(0..).collect();
            sorted.sort();
            sorted
        });
        let rest = &sorted[sorted.partition_point(|(key, _)| key.as_str() < start)..];
        rest.iter()
            .take_while(move |(key, _)| key.starts_with(start))
            .map(|&(_, index)| &self.items[index])
    }

    /// Whether the word is the main noun of a level 0 item, or of several other items.
    pub fn has_noun(&self, word: &str) -> bool {
        let nouns = self.nouns.get_or_init(|| {
            let mut names_by_noun = HashMap::<String, HashSet<String>>::default();
            let mut nouns = HashSet::default();
            for item in self.items.iter().filter(|item| !item.is_attachment()) {
                let name = name_key(unbracketed(&item.name));
                let noun = name.split(" of ").next().and_then(|head| head.rsplit(' ').next());
                let noun = stem(noun.unwrap_or("")).into_owned();
                let names = names_by_noun.entry(noun.clone()).or_default();
                names.insert(name);
                nouns.extend((item.level == 0 || names.len() > 3).then_some(noun));
            }
            nouns
        });
        nouns.contains(&*stem(word))
    }

    /// The lowest item whose name or alias is `name` and then something in brackets.
    pub fn by_family(&self, name: &str) -> Option<&Arc<Item>> {
        // Most unknown names can be ruled out by their last word alone.
        let name = Some(name_key(name))
            .filter(|name| name.rsplit(' ').next().is_some_and(|last| self.has_word(last)))?;
        let families = self.families.get_or_init(|| {
            let mut members: Vec<_> = self.items.iter().enumerate().collect();
            members.sort_by_key(|(_, item)| std::cmp::Reverse((item.level, item.price)));
            let families = members.into_iter().flat_map(|(index, item)| {
                let families = names_of(item).filter_map(|name| name.split_once(" ("));
                families.flat_map(move |(name, _)| {
                    spellings_of(&name_key(name)).map(|spelling| (spelling, index))
                })
            });
            families.collect()
        });
        self.items.get(*spellings_of(&name).iter().find_map(|spelling| families.get(spelling))?)
    }

    /// Finds the only item with one of these spellings, trying them in order. With `is_short` it
    /// looks among names without their last word.
    pub fn by_spelling(&self, asked: &[String; 2], is_short: bool) -> Option<&Arc<Item>> {
        let spellings = self.spellings.get_or_init(|| {
            let mut spellings = Spellings::default();
            for (index, (item, keys)) in self.items.iter().zip(self.keys()).enumerate() {
                index_spellings(&mut spellings, item, keys, index);
            }
            spellings
        });
        let index =
            asked.iter().find_map(|spelling| spellings[usize::from(is_short)].get(spelling))?;
        self.items.get((*index)?)
    }

    /// Whether a word of a key can be in the name of a rune here.
    pub fn has_rune_word(&self, word: &str) -> bool {
        let words = self
            .rune_stems
            .get_or_init(|| self.items.iter().flat_map(|item| rune_stems(item)).collect());
        !words.is_empty() && words.contains(&*stem(word))
    }
}

/// If the item is a rune: the stem of each word of its names, and each name as one word.
fn rune_stems(item: &Item) -> Vec<String> {
    let keys = if item.category == Category::Rune { keys_of(item) } else { Vec::new() };
    keys.iter()
        .flat_map(|key| {
            key.split(' ').map(|word| stem(word).into()).chain([without_spaces_or_plurals(key)])
        })
        .collect()
}
