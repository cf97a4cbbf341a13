//! Searching names and aliases, with the plain item first.

use super::query::{Query, Tier};
use super::{Catalog, Filter, Listing, Names};
use crate::model::Stack;

/// Scattered-letter matches are noise beside this many better hits, or beside one name that starts
/// with what was typed.
const FEW: usize = 30;

/// How a listing answers a search. Less is better, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    tier: Tier,
    level: u32,
    length: usize,
}

/// Where a listing is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Position {
    Own(usize),
    Builtin(usize),
}

/// Best first. They belong to the catalog that was searched, which gives their listings.
#[derive(Clone, Default)]
pub struct Hits {
    described: Option<Listing>,
    positions: Vec<Position>,
    /// Whether the first is what was typed, or the start of it, or a slip of the finger from it.
    pub confident: bool,
}

impl Hits {
    pub fn count(&self) -> usize {
        usize::from(self.described.is_some()) + self.positions.len()
    }

    pub fn get(&self, index: usize, catalog: &Catalog) -> Option<Listing> {
        match index.checked_sub(self.described.is_some().into()) {
            Some(index) => catalog.listing(*self.positions.get(index)?),
            None => self.described.clone(),
        }
    }
}

impl Catalog {
    fn listing(&self, position: Position) -> Option<Listing> {
        match position {
            Position::Own(position) => self.own.all().get(position).cloned().map(Listing::Item),
            Position::Builtin(position) => self.builtin.listing(position),
        }
    }

    /// Whether a position is in view: an item of the party's own hides the built-in one of its id.
    fn in_view(&self) -> impl Fn(Position) -> bool {
        let own = self.own.all().iter();
        let mut hidden: Vec<_> =
            own.filter_map(|item| self.builtin.items.position(&item.id)).collect();
        hidden.sort_unstable();
        move |position| !matches!(position, Position::Builtin(at) if hidden.binary_search(&at).is_ok())
    }

    /// Each listing that has a name which `judge` gives a tier, with the rank of its best. The
    /// judge is told whether the name has `root` in it.
    fn rank(
        &self,
        root: &str,
        mut judge: impl FnMut(&str, bool) -> Option<Tier>,
    ) -> Vec<(Rank, Position)> {
        let own = || Names::of(self.own.all().iter().cloned().map(Listing::Item).enumerate());
        let own = self.own_names.get_or_init(own).scan(root).map(|n| (n, Position::Own(n.0.index)));
        let builtin = self.builtin.names().scan(root).map(|n| (n, Position::Builtin(n.0.index)));
        let mut ranked: Vec<(Rank, Position)> = Vec::new();
        for ((name, key, has_root), position) in own.chain(builtin) {
            let Some(tier) = judge(key, has_root) else { continue };
            let rank = Rank { tier, level: name.level, length: key.len() };
            match ranked.last_mut() {
                Some((best, last)) if *last == position => *best = rank.min(*best),
                _ => ranked.push((rank, position)),
            }
        }
        ranked
    }

    /// Does the work on names that the first search would otherwise wait for.
    pub fn prepare(&self) {
        self.search("no such thing", &Filter::default());
    }

    /// The listings that `search` finds.
    pub fn find(&self, text: &str, filter: &Filter) -> Vec<Listing> {
        let hits = self.search(text, filter);
        (0..hits.count()).filter_map(|index| hits.get(index, self)).collect()
    }

    /// With no text, everything: the party's own items first.
    pub fn search(&self, text: &str, filter: &Filter) -> Hits {
        let admits = |listing: &Listing| filter.admits(listing, self.game());
        let (is_in_view, is_open) = (self.in_view(), *filter == Filter::default());
        let is_wanted = |position: Position| {
            is_in_view(position)
                && (is_open || self.listing(position).is_some_and(|listing| admits(&listing)))
        };
        if text.trim().is_empty() {
            let own = (0..self.own.all().len()).map(Position::Own);
            let all = own.chain((0..self.builtin.len()).map(Position::Builtin));
            let positions = all.filter(|&position| is_wanted(position)).collect();
            return Hits { described: None, positions, confident: true };
        }
        let query = Query::new(text);
        let mut ranked = self.rank(query.root(), |name, has_root| query.tier(name, has_root));
        ranked.retain(|&(_, position)| is_wanted(position));
        if ranked.len() < FEW && ranked.iter().all(|(rank, _)| rank.tier > Tier::Prefix) {
            let mut scattered = self.rank(query.root(), query.scattered());
            let is_new = |position| ranked.iter().all(|&(_, known)| known != position);
            scattered.retain(|&(_, position)| is_new(position) && is_wanted(position));
            ranked.append(&mut scattered);
        }
        ranked.sort_unstable();
        let best = ranked.first().map(|(rank, _)| rank.tier);
        let mut positions: Vec<Position> =
            ranked.into_iter().map(|(_, position)| position).collect();

        let could_be_phrase =
            query.has_several_words() && best.is_none_or(|tier| tier > Tier::Prefix);
        let stack =
            could_be_phrase.then(|| self.described(text, best != Some(Tier::Words))).flatten();
        let described = stack.map(|stack| Listing::Described(Box::new(stack))).filter(admits);
        if let Some(name) = described.as_ref().map(Listing::name) {
            positions.retain(|&position| {
                self.listing(position).is_none_or(|other| other.name() != name)
            });
        }
        let confident = described.is_some() || best.is_some_and(|tier| tier <= Tier::Misspelt);
        Hits { described, positions, confident }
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
