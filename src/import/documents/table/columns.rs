//! What each column of a table holds, from its title or else from its cells.

use std::cmp::Reverse;

use csv::StringRecord;
use strum::VariantArray;

use crate::import::documents::outline::{Table, TableRow};
use crate::import::documents::titles::Title;
use crate::model::{Bulk, Coin};
use crate::phrase::{self, Caption, Grammar, Topic};
use crate::report::spreadsheet::Heading;
use crate::text::name::{name_key, unbracketed};
use crate::text::number::parse_whole;

/// How many rows are looked at to tell what a column holds.
const SAMPLE: usize = 40;

pub struct TableColumns {
    pub header: StringRecord,
    /// Each column's title, or `None` for a column that is not read.
    titles: Vec<Option<Title>>,
    /// The index of each heading's column.
    by_heading: Vec<Option<usize>>,
    /// The column that numbers the rows.
    numbering: Option<usize>,
    /// What was guessed from the cells, which the user is told.
    pub guesses: Vec<String>,
    /// Its header or its cells say plainly that the table is of loot.
    pub is_plainly_loot: bool,
    /// No title says which column names the things.
    pub is_item_guessed: bool,
    /// Some cell under `Identified` is filled.
    pub is_identified_in_use: bool,
}

pub fn is_loot(cell: &str, grammar: Grammar<'_>) -> bool {
    let reading = grammar.read_cell(cell);
    Coin::named(unbracketed(cell)).is_some()
        || reading.pieces.iter().any(|piece| piece.known.is_some() && piece.coin().is_none())
}

/// Whether the first row is a header even though it has no known title.
pub fn is_unknown_header(rows: &[TableRow], grammar: Grammar<'_>) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let has_loot =
        |row: &TableRow| row.has_figures() || row.filled().any(|cell| is_loot(cell, grammar));
    first.filled().count() > 1
        && !has_loot(first)
        && !rest.is_empty()
        && rest.iter().take(3).all(has_loot)
}

/// The first few of a column's cells that are not empty.
fn sample(rows: &[TableRow], index: usize) -> Vec<&str> {
    let cells = rows.iter().take(SAMPLE).filter_map(|row| row.cells.get(index));
    cells.filter(|cell| !cell.is_empty()).collect()
}

fn count_loot(cells: &[&str], grammar: Grammar<'_>) -> usize {
    cells.iter().filter(|cell| is_loot(cell, grammar)).count()
}

/// Whether a first column with this title and these cells only numbers the rows.
fn is_numbering(title: &str, cells: &[&str]) -> bool {
    let numbers = cells.iter().map(|cell| parse_whole(cell.trim_end_matches('.')));
    let counts_rows = numbers.eq((1..).map(Some).take(cells.len()));
    match name_key(title).as_str() {
        "id" => cells.iter().all(|cell| parse_whole(cell).is_some()),
        "#" | "no" | "nr" | "number" => counts_rows && cells.len() > 1,
        "" => counts_rows && cells.len() > 2,
        _ => false,
    }
}

impl TableColumns {
    /// Works out the columns, or returns `None` if nothing in the table says that it is of loot.
    pub fn of(
        header: Option<&TableRow>,
        table: &Table,
        rows: &[TableRow],
        grammar: Grammar<'_>,
    ) -> Option<Self> {
        let mut columns =
            Self::titled(header.map(|row| row.cells.clone()).unwrap_or_default(), rows);
        let is_titled = columns.items().is_some()
            && (table.is_strict || columns.has(Title::Plain(Heading::Item)));
        let has_figures = [Heading::Qty, Heading::Price, Heading::Bulk].iter().any(|&heading| {
            columns.has(Title::Plain(heading)) || columns.has(Title::Total(heading))
        });
        if columns.items().is_none() {
            columns.is_item_guessed = true;
            columns.guess_all(rows, grammar);
        }
        let has_figures = has_figures || columns.has(Title::Plain(Heading::Price));
        let is_counted_list = (columns.header.is_empty() || columns.titles.len() == 2)
            && rows.len() > 1
            && columns.has(Title::Plain(Heading::Qty));
        let is_of_loot = |index: usize| {
            let topic = Caption::of(columns.title(index), grammar).topic;
            ((has_figures || is_counted_list) && matches!(topic, Topic::Loot | Topic::Unknown))
                || count_loot(&sample(rows, index), grammar) > 0
        };
        let names = columns.items().map(|index| sample(rows, index)).unwrap_or_default();
        let is_plainly_loot =
            is_titled || table.is_strict || count_loot(&names, grammar) * 2 >= names.len().max(1);
        (columns.coins().next().is_some() || is_titled || columns.items().is_some_and(is_of_loot))
            .then_some(Self { is_plainly_loot, ..columns })
    }

    /// Works out the columns from the header alone.
    fn titled(header: StringRecord, rows: &[TableRow]) -> Self {
        let width = rows.iter().map(|row| row.cells.len()).fold(header.len(), usize::max);
        let is_numbered = is_numbering(header.get(0).unwrap_or(""), &sample(rows, 0));
        let cells = header.iter().enumerate().skip(is_numbered.into());
        let mut titled: Vec<_> =
            cells.filter_map(|(index, cell)| Some((index, Title::read(cell)?))).collect();
        // A column with a heading's own name takes precedence over one with a synonym.
        titled.sort_by_key(|&(index, title)| match title {
            Title::Plain(heading) => name_key(&heading.to_string()) != name_key(&header[index]),
            _ => true,
        });
        let mut columns = Self {
            header,
            titles: vec![None; width],
            by_heading: vec![None; Heading::VARIANTS.len()],
            numbering: is_numbered.then_some(0),
            guesses: Vec::new(),
            is_plainly_loot: false,
            is_item_guessed: false,
            is_identified_in_use: false,
        };
        titled.into_iter().for_each(|(index, title)| columns.assign(index, title));
        let is_filled = |index| {
            rows.iter().any(|row| row.cells.get(index).is_some_and(|cell| !cell.is_empty()))
        };
        columns.is_identified_in_use = columns.index(Title::Identified).is_some_and(is_filled);
        columns
    }

    /// Guesses the columns that have no known title from what most of their cells hold.
    fn guess_all(&mut self, rows: &[TableRow], grammar: Grammar<'_>) {
        let most = |cells: &[&str], is: &dyn Fn(&str) -> bool| {
            cells.iter().filter(|cell| is(cell)).count() * 2 > cells.len()
        };
        let is_text = |cell: &str| cell.contains(char::is_alphabetic) && !phrase::is_fact(cell);
        let is_holder = |cell: &str| grammar.holder_names.holder(cell).is_some();
        let is_whole = |cell: &str| parse_whole(cell.trim_matches(['x', '×'])).is_some();
        let is_money = |cell: &str| phrase::is_fact(cell) && !phrase::amounts_in(cell).is_empty();
        let is_bulk = |cell: &str| cell.parse::<Bulk>().is_ok();

        let has_coins = self.coins().next().is_some();

        self.guess(Heading::Holder, rows, |_, cells| most(cells, &is_holder).into());
        self.guess(Heading::Item, rows, |_, cells| match most(cells, &is_text) {
            true => count_loot(cells, grammar) + usize::from(!has_coins),
            false => 0,
        });
        // With no column of items, the column of notes is the only one that can name them.
        let note = self.index(Title::Plain(Heading::Note));
        if let Some(note) = note.filter(|_| self.items().is_none() && !has_coins) {
            self.by_heading[Heading::Note as usize] = None;
            self.assign(note, Title::Plain(Heading::Item));
        }
        self.guess(Heading::Holder, rows, |_, cells| (has_coins && most(cells, &is_text)).into());
        self.guess(Heading::Price, rows, |_, cells| most(cells, &is_money).into());
        self.guess(Heading::Bulk, rows, |_, cells| {
            (most(cells, &is_bulk) && !cells.iter().all(|cell| is_whole(cell))).into()
        });
        self.guess(Heading::Qty, rows, |title, cells| {
            // Under a title that is not known, bare numbers may be levels, pages or Bulk.
            (most(cells, &is_whole)
                && (title.is_empty() || most(cells, &|cell| cell.contains(['x', '×']))))
            .into()
        });
        self.guess(Heading::Note, rows, |title, cells| {
            (title.is_empty() && most(cells, &is_text)).into()
        });
    }

    /// If the heading has no column yet, gives it the first unread column that fits best. A fit of
    /// 0 does not count.
    fn guess(&mut self, heading: Heading, rows: &[TableRow], fit: impl Fn(&str, &[&str]) -> usize) {
        let free = self.unread().filter(|_| !self.has(Title::Plain(heading)));
        let fits = free.map(|index| (fit(self.title(index), &sample(rows, index)), Reverse(index)));
        if let Some((1.., Reverse(index))) = fits.max() {
            self.assign(index, Title::Plain(heading));
            self.guesses.push(format!("{} is read as {heading}", self.name(index)));
        }
    }

    fn has(&self, title: Title) -> bool {
        self.index(title).is_some()
    }

    /// The column that names the things.
    fn items(&self) -> Option<usize> {
        let headings = [Heading::Item, Heading::Name, Heading::Id];
        headings.into_iter().find_map(|heading| self.index(Title::Plain(heading)))
    }

    fn title(&self, index: usize) -> &str {
        self.header.get(index).unwrap_or("")
    }

    fn assign(&mut self, index: usize, title: Title) {
        if self.index(title).is_none() {
            self.titles[index] = Some(title);
            if let Title::Plain(heading) = title {
                self.by_heading[heading as usize] = Some(index);
            }
        }
    }

    pub fn index(&self, title: Title) -> Option<usize> {
        match title {
            Title::Plain(heading) => self.by_heading[heading as usize],
            _ => self.titles.iter().position(|other| *other == Some(title)),
        }
    }

    pub fn coins(&self) -> impl Iterator<Item = (usize, Coin)> {
        let coin = |(index, title): (usize, &Option<Title>)| {
            if let Some(Title::Coins(coin)) = title { Some((index, *coin)) } else { None }
        };
        self.titles.iter().enumerate().filter_map(coin)
    }

    pub fn unread(&self) -> impl Iterator<Item = usize> {
        (0..self.titles.len())
            .filter(|&index| self.titles[index].is_none() && self.numbering != Some(index))
    }

    pub fn name(&self, index: usize) -> String {
        match self.title(index) {
            "" => format!("column {}", index + 1),
            title => format!("the column \"{title}\""),
        }
    }
}
