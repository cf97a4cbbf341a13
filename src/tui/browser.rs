//! The catalog pane's state: what is typed, what that finds, and where it would go.

use std::sync::Arc;

use super::form::Field;
use super::view::CatalogLines;
use crate::catalog::{Catalog, Entry, Filter, Hits, split_count};
use crate::model::{Item, Party, Size, StackId};

pub enum Listing<'a> {
    Entry(Entry),
    /// The offer to make this name an item of the party's own.
    New(&'a str),
}

pub struct Browser {
    pub catalog: Catalog,
    /// The party's own items that `catalog` was made with.
    own: Arc<Vec<Arc<Item>>>,
    pub field: Field,
    pub filter: Filter,
    hits: Hits,
    /// Forgotten whenever `hits` changes.
    pub lines: CatalogLines,
    pub cursor: usize,
    /// The cursor has been moved since the last letter was typed.
    pub has_chosen: bool,
    /// In place of the size of the holder that things are added to.
    pub size: Option<Size>,
    /// The container or weapon that the gear cursor was on when the catalog was entered.
    pub host: Option<StackId>,
}

impl Browser {
    pub fn new(party: &Party) -> Self {
        let (catalog, own, field) =
            (Catalog::of(party), party.catalog.clone(), Field::text("", ""));
        let (filter, hits, lines, cursor, has_chosen, size, host) = Default::default();
        let mut browser =
            Self { catalog, own, field, filter, hits, lines, cursor, has_chosen, size, host };
        browser.refresh();
        browser
    }

    /// Catches up with the party's own items, if they have changed.
    pub fn follow(&mut self, party: &Party) {
        if !Arc::ptr_eq(&self.own, &party.catalog) || self.catalog.game() != party.game {
            (self.catalog, self.own) = (Catalog::of(party), party.catalog.clone());
            let cursor = self.cursor;
            self.refresh();
            self.cursor = cursor.min(self.len().saturating_sub(1));
        }
    }

    /// The count that leads the query, if one does, and the name.
    pub fn query(&self) -> (Option<u128>, &str) {
        let text = self.field.value().trim();
        match split_count(text) {
            (Some(_), _) if text.split(' ').count() > 2 && self.catalog.spelled(text).is_some() => {
                (None, text)
            }
            split => split,
        }
    }

    pub fn refresh(&mut self) {
        self.hits = self.catalog.search(self.query().1, &self.filter);
        self.lines = CatalogLines::default();
        (self.cursor, self.has_chosen) = (0, false);
    }

    pub fn clear(&mut self) {
        self.size = None;
        if !self.field.value().is_empty() {
            self.field.set("");
            self.refresh();
        }
    }

    pub fn found(&self) -> usize {
        self.hits.count()
    }

    pub fn len(&self) -> usize {
        self.found() + usize::from(!self.query().1.is_empty())
    }

    /// The offer of a new item comes first when nothing is a good match, so that Enter never takes a
    /// stranger for what was read aloud; otherwise it comes last.
    pub fn listing(&self, index: usize) -> Option<Listing<'_>> {
        let name = self.query().1;
        let offer = if self.hits.confident { self.found() } else { 0 };
        match index.cmp(&offer) {
            std::cmp::Ordering::Equal if !name.is_empty() => Some(Listing::New(name)),
            std::cmp::Ordering::Greater => {
                self.hits.get(index - 1, &self.catalog).map(Listing::Entry)
            }
            _ => self.hits.get(index, &self.catalog).map(Listing::Entry),
        }
    }

    pub fn entry(&self) -> Option<Entry> {
        if let Listing::Entry(entry) = self.listing(self.cursor)? { Some(entry) } else { None }
    }

    pub fn own_item(&self) -> Option<Arc<Item>> {
        self.entry()?.item().filter(|item| self.catalog.is_own(item)).cloned()
    }
}
