//! All the names and aliases of some listings in one string, for a search to scan. With a separate
//! string for each name, a key in the search misses its speed target (`docs/performance.md`).

use std::ops::Range;

use super::Listing;
use super::query::{SearchQuery, Tier};
use crate::text::name::{name_key, unbracketed};

#[derive(Clone)]
struct Name {
    span: Range<usize>,
    index: usize,
    level: u32,
    length: u32,
}

/// How well something matches a search. Fields are compared in order, and less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub tier: Tier,
    /// It was put together for this search, as an item with runes is, rather than being a row of
    /// the catalog.
    pub is_composed: bool,
    pub level: u32,
    /// It is neither common gear nor what the party uses.
    pub is_unusual: bool,
    /// The length of its name without the part in brackets, so that a series stays in the catalog's
    /// order.
    pub length: u32,
}

impl Rank {
    pub fn of(tier: Tier) -> Self {
        Self { tier, is_composed: false, level: 0, is_unusual: false, length: 0 }
    }
}

#[derive(Clone, Default)]
pub(super) struct NameList {
    /// The names' keys, one to a line.
    text: String,
    /// The names of one listing are next to each other.
    names: Vec<Name>,
}

impl NameList {
    pub fn of(listings: impl Iterator<Item = (usize, Listing)>) -> Self {
        let mut names = Self::default();
        for (index, listing) in listings {
            listing.names().iter().for_each(|name| names.add(name, index, listing.level()));
        }
        names
    }

    pub fn add(&mut self, name: &str, index: usize, level: u32) {
        let key = name_key(name);
        let length = unbracketed(name).len() as u32;
        let span = self.text.len()..self.text.len() + key.len();
        self.names.push(Name { span, index, level, length });
        self.text.extend([&key, "\n"]);
    }

    /// The index of each listing with a name that matches the query, and the rank of its best name.
    pub fn matching(&self, query: &SearchQuery) -> Vec<(Rank, usize)> {
        let text = self.text.as_bytes();
        let mut finds = memchr::memmem::find_iter(text, query.root());
        let mut next = finds.next();
        let may_answer = |Name { span, .. }: &&Name| {
            let has_root = next.is_some_and(|index| index <= span.end);
            while next.is_some_and(|index| index <= span.end) {
                next = finds.next();
            }
            has_root || query.is_near(&text[span.clone()])
        };
        self.best_of(self.names.iter().filter(may_answer), |name| query.tier(name))
    }

    /// Whether some name has `key` at the start of a word. With `is_whole`, a word must also end
    /// there.
    pub fn has_words(&self, key: &str, is_whole: bool) -> bool {
        let text = self.text.as_bytes();
        let is_gap = |index: usize| text.get(index).is_none_or(u8::is_ascii_whitespace);
        memchr::memmem::find_iter(text, key).any(|start| {
            start.checked_sub(1).is_none_or(is_gap) && (!is_whole || is_gap(start + key.len()))
        })
    }

    /// Like `matching`, for any name that `judge` gives a tier.
    pub fn judged(&self, judge: impl FnMut(&str) -> Option<Tier>) -> Vec<(Rank, usize)> {
        self.best_of(self.names.iter(), judge)
    }

    fn best_of<'a>(
        &self,
        names: impl Iterator<Item = &'a Name>,
        mut judge: impl FnMut(&str) -> Option<Tier>,
    ) -> Vec<(Rank, usize)> {
        let mut ranked: Vec<(Rank, usize)> = Vec::new();
        for Name { span, index, level, length } in names {
            let Some(tier) = judge(&self.text[span.clone()]) else { continue };
            let rank = Rank { level: *level, length: *length, ..Rank::of(tier) };
            match ranked.last_mut() {
                Some((best, last)) if last == index => *best = rank.min(*best),
                _ => ranked.push((rank, *index)),
            }
        }
        ranked
    }
}
