//! Every name and alias of some listings, end to end, for a search to read through.
//!
//! With a string for each name, a search key misses its target (`docs/performance.md`).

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

/// How something answers a search. Less is better, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub tier: Tier,
    /// It is more than a listing of the catalog: one with runes, say.
    pub is_composed: bool,
    pub level: u32,
    /// It is neither common gear nor what the party uses.
    pub is_unusual: bool,
    /// Of its name, less what is in brackets, so that a family stays in the catalog's order.
    pub length: u32,
}

impl Rank {
    pub fn of(tier: Tier) -> Self {
        Self { tier, is_composed: false, level: 0, is_unusual: false, length: 0 }
    }
}

#[derive(Clone, Default)]
pub(super) struct NameList {
    /// A key to a line.
    text: String,
    /// Those of one index are together.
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

    /// Each index that has a name which answers the query, with the rank of its best.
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

    /// The same for any name that `judge` gives a tier.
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
