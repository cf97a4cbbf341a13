//! Every name and alias of some listings, end to end, for a search to read through.
//!
//! With a string for each name, a search key misses its target (`docs/performance.md`).

use std::ops::Range;

use super::Listing;
use super::names::keys_of;
use crate::text::name::key;

#[derive(Clone)]
pub(super) struct Name {
    span: Range<usize>,
    /// Of the listing, among the party's own items or the built-in ones.
    pub index: usize,
    pub level: u32,
}

#[derive(Clone, Default)]
pub(super) struct Names {
    /// A key to a line.
    text: String,
    /// Those of one listing are together.
    names: Vec<Name>,
}

impl Names {
    pub fn of(listings: impl Iterator<Item = (usize, Listing)>) -> Self {
        let Self { mut text, mut names } = Self::default();
        for (index, listing) in listings {
            let keys = match &listing {
                Listing::Item(item) => keys_of(item),
                Listing::Animal(animal) => [&animal.name]
                    .into_iter()
                    .chain(&animal.aliases)
                    .map(|name| key(name))
                    .collect(),
                other => vec![key(&other.name())],
            };
            for key in keys {
                let span = text.len()..text.len() + key.len();
                names.push(Name { span, index, level: listing.level() });
                text.extend([&key, "\n"]);
            }
        }
        Self { text, names }
    }

    /// Each name with its key, and whether that has `piece` in it.
    pub fn scan<'a>(&'a self, piece: &'a str) -> impl Iterator<Item = (&'a Name, &'a str, bool)> {
        let mut finds = memchr::memmem::find_iter(self.text.as_bytes(), piece).peekable();
        self.names.iter().map(move |name| {
            let within = std::iter::from_fn(|| finds.next_if(|&at| at <= name.span.end));
            (name, &self.text[name.span.clone()], within.count() > 0)
        })
    }
}
