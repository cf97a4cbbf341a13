//! An embedded table of items, whose rows are read when they are first asked for.
//!
//! Reading them all at launch misses its target (`docs/performance.md`), and the first frame needs few.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use csv::{ReaderBuilder, StringRecord};

use super::{Columns, Shelf};
use crate::model::{Game, Item};

pub(super) struct Table {
    game: Game,
    text: &'static str,
    columns: Option<Columns>,
    /// The game's money, and then each line with its item.
    rows: Vec<(&'static str, OnceLock<Option<Arc<Item>>>)>,
    ids: HashMap<&'static str, usize>,
    shelf: OnceLock<Shelf>,
}

fn records(text: &str) -> impl Iterator<Item = StringRecord> {
    ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records().flatten()
}

impl Table {
    /// `text` has a row on each line, with its id first.
    pub fn new(game: Game, text: &'static str) -> Self {
        let money = game.coins().iter().map(|&coin| (coin.id(), Some(Item::money(coin)).into()));
        let lines = text.lines().skip(1).map(|line| (line, OnceLock::new()));
        let rows: Vec<_> = money.chain(lines).collect();
        let id = |line: &'static str| line.split_once(',').map_or(line, |(id, _)| id);
        let ids = rows.iter().map(|(line, _)| id(line)).zip(0..).collect();
        let columns = records(text).next().and_then(|header| Columns::of(&header));
        Self { game, text, columns, rows, ids, shelf: OnceLock::new() }
    }

    fn item(&self, record: &StringRecord) -> Option<Arc<Item>> {
        self.columns.as_ref()?.item(record, self.game).ok().map(Arc::new)
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    pub fn get(&self, position: usize) -> Option<&Arc<Item>> {
        let (line, item) = self.rows.get(position)?;
        item.get_or_init(|| self.item(&records(line).next()?)).as_ref()
    }

    pub fn by_id(&self, id: &str) -> Option<&Arc<Item>> {
        self.get(self.position(id)?)
    }

    /// Every item, read in one pass.
    pub fn shelf(&self) -> &Shelf {
        self.shelf.get_or_init(|| {
            let lines = self.rows.iter().skip(self.game.coins().len());
            for ((_, item), record) in lines.zip(records(self.text).skip(1)) {
                item.get_or_init(|| self.item(&record));
            }
            Shelf::new((0..self.len()).filter_map(|position| self.get(position).cloned()).collect())
        })
    }
}
