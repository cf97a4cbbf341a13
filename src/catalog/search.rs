//! Searching names and aliases, with the plain item first.

use super::index::{Glance, Index, Rank};
use super::query::{Query, Tier};
use super::{Catalog, Entry, Filter};
use crate::model::Stack;

/// Scattered-letter matches are noise beside this many better hits, or beside one name that starts
/// with what was typed.
const FEW: usize = 30;

/// Where an entry is, which spares reading those that are never shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Own(usize),
    Builtin(usize),
}

/// Best first. They belong to the catalog that was searched, which gives their entries.
#[derive(Clone, Default)]
pub struct Hits {
    described: Option<Entry>,
    places: Vec<Place>,
    /// Whether the first is what was typed, or the start of it, or a slip of the finger from it.
    pub confident: bool,
}

impl Hits {
    pub fn count(&self) -> usize {
        usize::from(self.described.is_some()) + self.places.len()
    }

    pub fn get(&self, index: usize, catalog: &Catalog) -> Option<Entry> {
        match index.checked_sub(self.described.is_some().into()) {
            Some(index) => catalog.entry(*self.places.get(index)?),
            None => self.described.clone(),
        }
    }
}

impl Catalog {
    fn entry(&self, place: Place) -> Option<Entry> {
        match place {
            Place::Own(position) => self.own.all().get(position).cloned().map(Entry::Item),
            Place::Builtin(position) => self.builtin.entry(position),
        }
    }

    /// Whether a place is in view: an item of the party's own hides the built-in one of its id.
    fn in_view(&self) -> impl Fn(Place) -> bool {
        let own = self.own.all().iter();
        let mut hidden: Vec<_> =
            own.filter_map(|item| self.builtin.items.position(&item.id)).collect();
        hidden.sort_unstable();
        move |place| !matches!(place, Place::Builtin(at) if hidden.binary_search(&at).is_ok())
    }

    fn rank(
        &self,
        is_likely: impl Fn(Glance) -> bool,
        mut judge: impl FnMut(&str, Glance) -> Option<Tier>,
    ) -> Vec<(Rank<Tier>, Place)> {
        let entries = || self.own.all().iter().cloned().map(Entry::Item).enumerate();
        let own = self.own_index.get_or_init(|| Index::of(entries())).rank(&is_likely, &mut judge);
        let builtin = self.builtin.index().rank(is_likely, &mut judge);
        let own = own.into_iter().map(|(rank, at)| (rank, Place::Own(at)));
        own.chain(builtin.into_iter().map(|(rank, at)| (rank, Place::Builtin(at)))).collect()
    }

    /// Does the reading and indexing that the first search would otherwise wait for.
    pub fn prepare(&self) {
        self.search("no such thing", &Filter::default());
    }

    /// The entries that `search` finds.
    pub fn find(&self, text: &str, filter: &Filter) -> Vec<Entry> {
        let hits = self.search(text, filter);
        (0..hits.count()).filter_map(|index| hits.get(index, self)).collect()
    }

    /// With no text, everything: the party's own items first.
    pub fn search(&self, text: &str, filter: &Filter) -> Hits {
        let admits = |entry: &Entry| filter.admits(entry, self.game());
        let (is_in_view, is_open) = (self.in_view(), *filter == Filter::default());
        let is_wanted = |place: Place| {
            is_in_view(place) && (is_open || self.entry(place).is_some_and(|entry| admits(&entry)))
        };
        if text.trim().is_empty() {
            let own = (0..self.own.all().len()).map(Place::Own);
            let all = own.chain((0..self.builtin.len()).map(Place::Builtin));
            let places = all.filter(|&place| is_wanted(place)).collect();
            return Hits { described: None, places, confident: true };
        }
        let query = Query::new(text);
        let mut ranked =
            self.rank(|glance| query.is_likely(glance), |name, glance| query.tier(name, glance));
        ranked.retain(|&(_, place)| is_wanted(place));
        if ranked.len() < FEW && ranked.iter().all(|(rank, _)| rank.tier > Tier::Prefix) {
            let mut scattered = self.rank(query.has_letters(), query.scattered());
            let is_new = |place| ranked.iter().all(|&(_, known)| known != place);
            scattered.retain(|&(_, place)| is_new(place) && is_wanted(place));
            ranked.append(&mut scattered);
        }
        ranked.sort_unstable();
        let best = ranked.first().map(|(rank, _)| rank.tier);
        let mut places: Vec<Place> = ranked.into_iter().map(|(_, place)| place).collect();

        let could_be_phrase =
            query.has_several_words() && best.is_none_or(|tier| tier > Tier::Prefix);
        let stack =
            could_be_phrase.then(|| self.described(text, best != Some(Tier::Words))).flatten();
        let described = stack.map(|stack| Entry::Described(Box::new(stack))).filter(admits);
        if let Some(name) = described.as_ref().map(Entry::name) {
            places.retain(|&place| self.entry(place).is_none_or(|other| other.name() != name));
        }
        let confident = described.is_some() || best.is_some_and(|tier| tier <= Tier::Misspelt);
        Hits { described, places, confident }
    }

    /// The stack that a phrase describes. A guess at a rank or type is only wanted for lack of better.
    fn described(&self, text: &str, may_assume: bool) -> Option<Stack> {
        if let Some(rest) = text.to_lowercase().strip_prefix("unidentified ") {
            let lowest = || self.family(rest).map(|item| Stack::new(item.clone(), 1));
            let mut stack = self.identify(rest).map(|found| found.stack).or_else(lowest)?;
            stack.unidentified = Some(stack.item.disguise());
            return Some(stack);
        }
        self.identify(text)
            .filter(|found| may_assume || found.assumed.is_none())
            .map(|found| found.stack)
    }
}
