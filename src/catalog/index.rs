//! Names laid out end to end, so that a search can pass over most of them at a glance.

use std::ops::Range;

use super::Entry;
use super::names::{key, keys_of};

/// Which ASCII letters and digits occur in a key. Four digits share a bit with a letter.
#[derive(Clone, Copy)]
pub(super) struct Letters(u32);

impl Letters {
    pub fn of(key: &str) -> Self {
        let places = key.chars().filter_map(|c| c.to_digit(36));
        Self(places.fold(0, |letters, place| letters | 1 << (place % u32::BITS)))
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn include(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// How many of the other's letters are not among these.
    pub fn lacks(self, other: Self) -> usize {
        (other.0 & !self.0).count_ones() as usize
    }
}

/// Which bytes stand side by side in a key's words, hashed to a bit for each pair.
#[derive(Clone, Copy)]
pub(super) struct Pairs(u64);

impl Pairs {
    pub fn of(key: &str) -> Self {
        let pairs = key.as_bytes().windows(2).filter(|pair| !pair.contains(&b' '));
        let place = |pair: &[u8]| (u32::from(pair[0]) * 27 + u32::from(pair[1])) % u64::BITS;
        Self(pairs.fold(0, |pairs, pair| pairs | 1 << place(pair)))
    }

    pub fn include(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

/// What is known of a key without reading it.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    pub letters: Letters,
    pub pairs: Pairs,
    pub first: u8,
    pub length: u16,
}

impl Glance {
    pub fn at(key: &str) -> Self {
        Self {
            // An accented letter can stand for a plain one.
            letters: if key.is_ascii() { Letters::of(key) } else { Letters(u32::MAX) },
            pairs: Pairs::of(key),
            first: key.bytes().next().unwrap_or_default(),
            length: key.len().try_into().unwrap_or(u16::MAX),
        }
    }
}

#[derive(Clone)]
struct Name {
    span: Range<usize>,
    position: usize,
    level: u32,
}

#[derive(Clone, Default)]
pub(super) struct Index {
    keys: String,
    /// One for each name, and apart from them, since a search reads all of these and few of those.
    glances: Vec<Glance>,
    /// Those of one entry are together.
    names: Vec<Name>,
}

/// How an entry answers a search. Less is better, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank<Tier> {
    pub tier: Tier,
    level: u32,
    length: usize,
}

impl Index {
    /// Of entries, each with the position that a search is to give for it.
    pub fn of(entries: impl Iterator<Item = (usize, Entry)>) -> Self {
        let mut index = Self::default();
        for (position, entry) in entries {
            let keys = match &entry {
                Entry::Item(item) => keys_of(item),
                Entry::Animal(animal) => [&animal.name]
                    .into_iter()
                    .chain(&animal.aliases)
                    .map(|name| key(name))
                    .collect(),
                other => vec![key(&other.name())],
            };
            for key in keys {
                let span = index.keys.len()..index.keys.len() + key.len();
                index.keys += &key;
                index.glances.push(Glance::at(&key));
                index.names.push(Name { span, position, level: entry.level() });
            }
        }
        index
    }

    /// Offers each likely name to `judge`, and gives the position of each entry that it ranks.
    pub fn rank<Tier: Ord + Copy>(
        &self,
        is_likely: impl Fn(Glance) -> bool,
        mut judge: impl FnMut(&str, Glance) -> Option<Tier>,
    ) -> Vec<(Rank<Tier>, usize)> {
        let mut ranked: Vec<(Rank<Tier>, usize)> = Vec::new();
        for (&glance, name) in
            self.glances.iter().zip(&self.names).filter(|(glance, _)| is_likely(**glance))
        {
            let Some(tier) = judge(&self.keys[name.span.clone()], glance) else { continue };
            let rank = Rank { tier, level: name.level, length: name.span.len() };
            match ranked.last_mut() {
                Some((best, position)) if *position == name.position => *best = rank.min(*best),
                _ => ranked.push((rank, name.position)),
            }
        }
        ranked
    }
}
