//! What was typed into a search, and how well a name answers it.

use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

use super::names::{stem, without_spaces_or_plurals};
use crate::text::name::name_key;

/// How well a name matches, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    Exact,
    /// Each word of the query is a word of the name.
    WholeWords,
    Prefix,
    /// Each word of the query starts a word of the name.
    WordStarts,
    Misspelt,
    /// What was typed is in the name, but is as likely to mean another thing altogether.
    Doubtful,
    /// What was typed could be completed to the name.
    Completion,
    Substring,
    Scattered(Reverse<u32>),
}

impl Tier {
    /// Whether it is likely to be what was meant.
    pub fn is_good(self) -> bool {
        self <= Self::Misspelt
    }
}

/// A query shorter than this is taken for the start of a word, even if it is a word itself.
const WHOLE_WORD: usize = 3;

pub(super) struct SearchQuery {
    key: String,
    /// Each word that matters, with its singular form.
    words: Vec<(String, String)>,
    stemmed: String,
}

impl SearchQuery {
    pub fn new(text: &str) -> Self {
        let key = name_key(text);
        let singular = |word: &str| {
            if word.len() > 3 && word.ends_with('s') { stem(word).into() } else { word.to_owned() }
        };
        let words = key.split(' ').enumerate();
        let words = words.filter(|&(index, word)| index == 0 || !matches!(word, "of" | "the"));
        let words = words.map(|(_, word)| (word.into(), singular(word))).collect();
        let stemmed = without_spaces_or_plurals(&key);
        Self { key, words, stemmed }
    }

    /// The longest piece of text that every match must contain, apart from misspellings.
    pub fn root(&self) -> &str {
        let roots = self.words.iter().map(|(word, singular)| root(word, singular));
        roots.max_by_key(|root| root.len()).unwrap_or_default()
    }

    /// Whether the name could be one typing slip away from the query.
    pub fn is_near(&self, name: &[u8]) -> bool {
        name.len().abs_diff(self.key.len()) <= 2 && name.first() == self.key.as_bytes().first()
    }

    /// How well a name matches. This gives every tier that depends only on the name, except
    /// `Scattered`.
    pub fn tier(&self, name: &str) -> Option<Tier> {
        let is_near = self.is_near(name.as_bytes());
        let is_plural =
            || is_near && self.key.len() > 3 && without_spaces_or_plurals(name) == self.stemmed;
        if name == self.key || is_plural() {
            return Some(Tier::Exact);
        }
        let own_words = || name.as_bytes().split(|&byte| byte == b' ');
        let is_a_word = |word: &str| own_words().any(|name_word| name_word == word.as_bytes());
        let is_whole = || self.key.len() >= WHOLE_WORD && self.key.split(' ').all(is_a_word);
        if name.starts_with(&self.key) {
            return Some(if is_whole() { Tier::WholeWords } else { Tier::Prefix });
        }
        let starts_a_word = |(word, singular): &(String, String)| {
            let starts = |start: &String| {
                let start = start.as_bytes();
                own_words().any(|name_word| {
                    name_word.first() == start.first() && name_word.starts_with(start)
                })
            };
            starts(word) || (singular != word && starts(singular))
        };
        if self.words.iter().all(starts_a_word) {
            return Some(if is_whole() { Tier::WholeWords } else { Tier::WordStarts });
        }
        let slips = self.key.len() / 12 + usize::from(self.key.len() > 5);
        if is_near && slips > 0 && strsim::osa_distance(name, &self.key) <= slips {
            return Some(Tier::Misspelt);
        }
        name.contains(&self.key).then_some(Tier::Substring)
    }

    /// Returns a function that scores names which have the query's letters in order, with others
    /// between.
    pub fn scattered(&self) -> impl FnMut(&str) -> Option<Tier> {
        let pattern =
            Pattern::new(&self.key, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let mut matcher = Matcher::new(Config::DEFAULT);
        let mut buffer = Vec::new();
        move |name| {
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
