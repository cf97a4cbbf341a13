//! A built-in table of items, whose rows are parsed when they are first asked for. The first frame
//! needs few, and parsing them all at launch misses its speed target (`docs/performance.md`).

use std::sync::{Arc, LazyLock, OnceLock};

use csv::StringRecord;
use foldhash::HashMap;

use super::{Columns, ItemIndex};
use crate::model::{Category, Game, Item};
use crate::text::name::name_key;

pub(super) struct ItemTable {
    game: Game,
    columns: Option<Columns>,
    /// Each line with its parsed item, followed by the game's coins.
    rows: Vec<(&'static str, OnceLock<Option<Arc<Item>>>)>,
    ids: HashMap<&'static str, usize>,
    index: OnceLock<ItemIndex>,
}

/// Splits a line into cells. Setting up a CSV reader would take far longer, and no cell has a quote
/// in it.
fn record(line: &str) -> StringRecord {
    let mut is_quoted = false;
    let ends_cell = |c| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    };
    line.split(ends_cell).map(|cell| cell.trim_matches('"')).collect()
}

impl ItemTable {
    pub fn of(game: Game) -> &'static Self {
        static PATHFINDER: LazyLock<ItemTable> = LazyLock::new(|| {
            ItemTable::new(Game::Pathfinder, include_str!("../../assets/items-pf2e.csv"))
        });
        static STARFINDER: LazyLock<ItemTable> = LazyLock::new(|| {
            ItemTable::new(Game::Starfinder, include_str!("../../assets/items-sf2e.csv"))
        });
        if game == Game::Pathfinder { &PATHFINDER } else { &STARFINDER }
    }

    /// `text` must have one row on each line, with its id first.
    fn new(game: Game, text: &'static str) -> Self {
        let money = game.coins().iter().map(|&coin| (coin.id(), Some(Item::money(coin)).into()));
        let lines = text.lines().skip(1).map(|line| (line, OnceLock::new()));
        let rows: Vec<_> = lines.chain(money).collect();
        let id = |line: &'static str| line.split_once(',').map_or(line, |(id, _)| id);
        let ids = rows.iter().map(|(line, _)| id(line)).zip(0..).collect();
        let columns = text.lines().next().and_then(|header| Columns::of(&record(header)));
        Self { game, columns, rows, ids, index: OnceLock::new() }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    pub fn get(&self, position: usize) -> Option<&Arc<Item>> {
        let (line, item) = self.rows.get(position)?;
        let read = || self.columns.as_ref()?.item(&record(line), self.game).ok().map(Arc::new);
        item.get_or_init(read).as_ref()
    }

    pub fn by_id(&self, id: &str) -> Option<&Arc<Item>> {
        self.get(self.position(id)?)
    }

    /// Parses every item, so that they can be looked up by name.
    pub fn index(&self) -> &ItemIndex {
        let items = || (0..self.len()).filter_map(|position| self.get(position).cloned()).collect();
        self.index.get_or_init(|| ItemIndex::new(items()))
    }
}

/// Finds a rune for an item to have built in, by its id in any letter case.
pub fn built_in_rune(game: Game, id: &str) -> Result<Arc<Item>, String> {
    let rune = ItemTable::of(game).by_id(&name_key(id).replace(' ', "-"));
    let rune = rune.filter(|item| item.category == Category::Rune);
    rune.cloned().ok_or_else(|| format!("\"{id}\" is not the id of a rune in the catalog"))
}
