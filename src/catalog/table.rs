//! An embedded table of items, whose rows are read when they are first asked for.
//!
//! Reading them all would take as long as the rest of the launch, and the first frame needs few.

use std::collections::HashMap;
use std::io::{Cursor, SeekFrom};
use std::sync::{Arc, Mutex, OnceLock};

use super::Columns;
use crate::model::{Game, Item};

/// About the length of a row: the reader's buffer is filled anew for each.
const BUFFER: usize = 256;

struct Row {
    offset: u64,
    item: OnceLock<Option<Arc<Item>>>,
}

pub(super) struct Table {
    game: Game,
    columns: Option<Columns>,
    reader: Mutex<(csv::Reader<Cursor<&'static str>>, csv::StringRecord)>,
    /// The game's money, and then the table's lines.
    rows: Vec<Row>,
    ids: HashMap<&'static str, usize>,
}

impl Table {
    /// `text` has a row on each line, with its id first.
    pub fn new(game: Game, text: &'static str) -> Self {
        let money = game
            .coins()
            .iter()
            .map(|&coin| (coin.id(), Row { offset: 0, item: Some(Item::money(coin)).into() }));
        let lines = text.split_inclusive('\n').scan(0, |next, line| {
            let offset = std::mem::replace(next, *next + line.len() as u64);
            Some((line.split_once(',')?.0, Row { offset, item: OnceLock::new() }))
        });
        let (ids, rows): (Vec<_>, Vec<_>) = money.chain(lines.skip(1)).unzip();
        let mut reader =
            csv::ReaderBuilder::new().buffer_capacity(BUFFER).from_reader(Cursor::new(text));
        Self {
            game,
            columns: reader.headers().ok().and_then(Columns::of),
            reader: Mutex::new((reader, csv::StringRecord::new())),
            rows,
            ids: ids.into_iter().zip(0..).collect(),
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    pub fn get(&self, position: usize) -> Option<&Arc<Item>> {
        let row = self.rows.get(position)?;
        row.item.get_or_init(|| self.read(row.offset).map(Arc::new)).as_ref()
    }

    pub fn by_id(&self, id: &str) -> Option<&Arc<Item>> {
        self.get(self.position(id)?)
    }

    pub fn all(&self) -> impl Iterator<Item = &Arc<Item>> {
        (0..self.len()).filter_map(|position| self.get(position))
    }

    fn read(&self, offset: u64) -> Option<Item> {
        let (reader, record) = &mut *self.reader.lock().ok()?;
        reader.seek_raw(SeekFrom::Start(offset), csv::Position::new()).ok()?;
        reader.read_record(record).ok()?;
        self.columns.as_ref()?.item(record, self.game).ok()
    }
}
