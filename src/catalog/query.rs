//! What was typed into a search, and how well a name answers it.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::names::{joined, stem};
use crate::text::name::key;

/// Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    Exact,
    /// The query is the whole of its first words.
    Leading,
    Prefix,
    /// Each word of the query starts one of its words.
    Words,
    Misspelt,
    Inside,
    Scattered(Reverse<u32>),
}

pub(super) struct Query {
    key: String,
    /// Each word, and the same without a plural ending.
    words: Vec<(String, String)>,
    stemmed: String,
}

impl Query {
    pub fn new(text: &str) -> Self {
        let key = key(text);
        let singular = |word: &str| {
            if word.len() > 3 && word.ends_with('s') { stem(word) } else { word.into() }
        };
        let words: Vec<(String, _)> =
            key.split(' ').map(|word| (word.into(), singular(word))).collect();
        let stemmed = joined(&key);
        Self { key, words, stemmed }
    }

    pub fn has_several_words(&self) -> bool {
        self.words.len() > 1
    }

    /// The longest piece that every match has in it, near misses aside.
    pub fn root(&self) -> &str {
        let roots = self.words.iter().map(|(word, singular)| root(word, singular));
        roots.max_by_key(|root| root.len()).unwrap_or_default()
    }

    /// Every tier but the last.
    pub fn tier(&self, name: &str, has_root: bool) -> Option<Tier> {
        let is_near = name.len().abs_diff(self.key.len()) <= 2
            && name.as_bytes().first() == self.key.as_bytes().first();
        if !is_near && !has_root {
            return None;
        }
        let is_plural = || is_near && self.key.len() > 3 && joined(name) == self.stemmed;
        if name == self.key || is_plural() {
            return Some(Tier::Exact);
        }
        if let Some(rest) = name.strip_prefix(&self.key) {
            let is_whole = rest.starts_with(' ') && self.key.len() > 3;
            return Some(if is_whole { Tier::Leading } else { Tier::Prefix });
        }
        let starts_a_word = |(word, singular): &(String, String)| {
            let starts = |start: &String| {
                let mut words = name.as_bytes().split(|&byte| byte == b' ');
                words.any(|own| {
                    own.first() == start.as_bytes().first() && own.starts_with(start.as_bytes())
                })
            };
            starts(word) || (singular != word && starts(singular))
        };
        if self.words.iter().all(starts_a_word) {
            return Some(Tier::Words);
        }
        let slips = self.key.len() / 12 + usize::from(self.key.len() > 5);
        if is_near && slips > 0 && strsim::osa_distance(name, &self.key) <= slips {
            return Some(Tier::Misspelt);
        }
        name.contains(&self.key).then_some(Tier::Inside)
    }

    /// A judge of names that have the query's letters in order, with others between.
    pub fn scattered(&self) -> impl FnMut(&str, bool) -> Option<Tier> {
        let pattern =
            Pattern::new(&self.key, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT), Vec::new());
        move |name, _| {
            let name = Utf32Str::new(name, &mut buffer);
            Some(Tier::Scattered(Reverse(pattern.score(name, &mut matcher)?)))
        }
    }
}

/// The start that a word shares with its singular.
fn root<'a>(word: &'a str, singular: &str) -> &'a str {
    let shared = word.chars().zip(singular.chars()).take_while(|(a, b)| a == b);
    &word[..shared.map(|(c, _)| c.len_utf8()).sum()]
}
