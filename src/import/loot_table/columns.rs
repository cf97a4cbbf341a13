//! What each column of a table holds, from its title or else from its cells.

use csv::StringRecord;
use strum::VariantArray;

use crate::import::notes::outline::{Cells, Table};
use crate::model::{Bulk, Coin};
use crate::phrase::{self, Caption, Grammar, Setting, Topic};
use crate::report::spreadsheet::Heading;
use crate::text::name::key;
use crate::text::number::parse_whole;

/// How many rows are looked at to tell what a column holds.
const SAMPLE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Title {
    Plain(Heading),
    /// The Bulk or Price of the whole row.
    Total(Heading),
    /// So many of this coin: the row's Price if it has an item, and otherwise money.
    Coins(Coin),
    Identified,
}

impl Title {
    pub fn read(cell: &str) -> Option<Self> {
        /// Longer than any title.
        const LONGEST: usize = 40;
        let words = key(Some(cell).filter(|cell| cell.len() <= LONGEST)?);
        let is_total =
            |word: &&str| matches!(*word, "total" | "totals" | "sum" | "subtotal" | "line");
        if words.split(' ').any(|word| is_total(&word)) {
            let rest: Vec<&str> = words
                .split(' ')
                .filter(|word| {
                    !is_total(word)
                        && Coin::named(word).is_none()
                        && !matches!(*word, "lb" | "lbs" | "kg" | "in")
                })
                .collect();
            return match Heading::read(&rest.join(" ")) {
                _ if rest.is_empty() && words != "line" => Some(Self::Total(Heading::Price)),
                Some(heading @ (Heading::Price | Heading::Bulk)) => Some(Self::Total(heading)),
                heading => heading.filter(|&own| own == Heading::Qty).map(Self::Plain),
            };
        }
        let identified = matches!(words.as_str(), "identified" | "idd").then_some(Self::Identified);
        Heading::read(cell).map(Self::Plain).or(Coin::named(&words).map(Self::Coins)).or(identified)
    }

    pub fn is_of_items(self) -> bool {
        matches!(self, Self::Plain(Heading::Item | Heading::Name))
    }
}

pub struct Columns {
    pub header: StringRecord,
    /// `None` for one that is not read.
    titles: Vec<Option<Title>>,
    /// The index of each heading's column.
    by_heading: Vec<Option<usize>>,
    /// The one that numbers the rows.
    numbering: Option<usize>,
    /// What was taken from the cells, for the user to be told.
    pub guesses: Vec<String>,
}

fn is_loot(cell: &str, grammar: Grammar<'_>) -> bool {
    let reading = grammar.read(cell, Setting::Cell);
    Coin::named(crate::text::name::unbracketed(cell)).is_some()
        || reading.pieces.iter().any(|piece| piece.known.is_some() && piece.coin().is_none())
}

/// Whether a first row with no title that is known is a header all the same.
pub fn is_unknown_header(rows: &[Cells], grammar: Grammar<'_>) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let has_loot =
        |row: &Cells| row.has_figures() || row.filled().any(|cell| is_loot(cell, grammar));
    first.filled().count() > 1
        && !has_loot(first)
        && !rest.is_empty()
        && rest.iter().take(3).all(has_loot)
}

impl Columns {
    /// `None` if nothing in the table says that it is of loot.
    pub fn of(
        header: Option<&Cells>,
        table: &Table,
        rows: &[Cells],
        grammar: Grammar<'_>,
    ) -> Option<Self> {
        let header = header.map(|own| own.cells.clone()).unwrap_or_default();
        let width = rows.iter().map(|row| row.cells.len()).chain([header.len()]).max()?;
        let column = |index: usize| -> Vec<&str> {
            rows.iter()
                .take(SAMPLE)
                .filter_map(|row| row.cells.get(index))
                .filter(|cell| !cell.is_empty())
                .collect()
        };
        let counts_rows = |index: usize| {
            column(index)
                .into_iter()
                .map(|cell| parse_whole(cell.trim_end_matches('.')))
                .eq((1..).map(Some).take(column(index).len()))
        };
        let first = key(header.get(0).unwrap_or(""));
        let is_numbered = match first.as_str() {
            "id" => column(0).iter().all(|cell| parse_whole(cell).is_some()),
            "#" | "no" | "nr" | "number" | "" => {
                column(0).len() > 2 - usize::from(!first.is_empty()) && counts_rows(0)
            }
            _ => false,
        };
        let mut columns = Self {
            header,
            titles: vec![None; width],
            by_heading: vec![None; Heading::VARIANTS.len()],
            numbering: is_numbered.then_some(0),
            guesses: Vec::new(),
        };

        // A column with a heading's own name comes before one with another word for it.
        let mut titled: Vec<(usize, Title)> = columns
            .header
            .iter()
            .enumerate()
            .skip(is_numbered.into())
            .filter_map(|(index, cell)| Some((index, Title::read(cell)?)))
            .collect();
        titled.sort_by_key(|&(index, title)| !matches!(title, Title::Plain(heading) if key(&heading.to_string()) == key(&columns.header[index])));
        titled.into_iter().for_each(|(index, title)| columns.assign(index, title));

        let most = |index: usize, is: &dyn Fn(&str) -> bool| {
            let cells = column(index);
            cells.iter().filter(|cell| is(cell)).count() * 2 > cells.len()
        };
        let has_items = [Heading::Item, Heading::Name, Heading::Id]
            .iter()
            .any(|&own| columns.index(Title::Plain(own)).is_some());
        let loot_in =
            |index: usize| column(index).iter().filter(|cell| is_loot(cell, grammar)).count();
        let has_coins = columns.coins().next().is_some();
        if !has_items {
            let is_text = |cell: &str| cell.contains(char::is_alphabetic) && !phrase::is_fact(cell);
            let is_holder = |cell: &str| grammar.party.named(cell).is_some();
            let is_whole = |cell: &str| parse_whole(cell.trim_matches(['x', '×'])).is_some();
            let is_money =
                |cell: &str| phrase::is_fact(cell) && !phrase::amounts_in(cell).is_empty();
            let is_bulk = |cell: &str| cell.parse::<Bulk>().is_ok();
            let may_count = |title: &str| !NOT_COUNTS.iter().any(|word| key(title).contains(word));
            let guess = |columns: &mut Self,
                         heading: Heading,
                         fits: &dyn Fn(usize, &str) -> Option<usize>| {
                let free = (0..width).filter(|&index| {
                    columns.titles[index].is_none() && columns.numbering != Some(index)
                });
                let best = free
                    .rev()
                    .filter_map(|index| {
                        Some((fits(index, columns.header.get(index).unwrap_or(""))?, index))
                    })
                    .max_by_key(|&(fit, _)| fit);
                if let Some((_, index)) =
                    best.filter(|_| columns.index(Title::Plain(heading)).is_none())
                {
                    columns.assign(index, Title::Plain(heading));
                    columns.guesses.push(format!("{} is read as {heading}", columns.name(index)));
                }
            };
            guess(&mut columns, Heading::Holder, &|index, _| most(index, &is_holder).then_some(0));
            guess(&mut columns, Heading::Item, &|index, _| {
                Some(loot_in(index))
                    .filter(|&loot| most(index, &is_text) && (loot > 0 || !has_coins))
            });
            // With no items, a column that tells of each row is all that there is to name them.
            if let Some(note) = columns
                .index(Title::Plain(Heading::Note))
                .filter(|_| columns.index(Title::Plain(Heading::Item)).is_none() && !has_coins)
            {
                (columns.titles[note], columns.by_heading[Heading::Note as usize]) = (None, None);
                columns.assign(note, Title::Plain(Heading::Item));
            }
            guess(&mut columns, Heading::Holder, &|index, _| {
                (has_coins && most(index, &is_text)).then_some(0)
            });
            guess(&mut columns, Heading::Price, &|index, _| most(index, &is_money).then_some(0));
            guess(&mut columns, Heading::Bulk, &|index, _| {
                (most(index, &is_bulk) && column(index).iter().any(|cell| !is_whole(cell)))
                    .then_some(0)
            });
            guess(&mut columns, Heading::Qty, &|index, title| {
                (most(index, &is_whole) && may_count(title)).then_some(0)
            });
            guess(&mut columns, Heading::Note, &|index, title| {
                (title.is_empty() && most(index, &is_text)).then_some(0)
            });
        }
        let has = |title| columns.index(title).is_some();
        let has_figures = [Heading::Qty, Heading::Price, Heading::Bulk].iter().any(|&own| {
            has(Title::Total(own))
                || (has(Title::Plain(own))
                    && (own == Heading::Price
                        || !columns.guesses.iter().any(|guess| guess.ends_with(&own.to_string()))))
        });
        let items = [Heading::Item, Heading::Name, Heading::Id]
            .iter()
            .find_map(|&own| columns.index(Title::Plain(own)));
        let is_counted_list = (columns.header.is_empty() || width == 2)
            && rows.len() > 1
            && has(Title::Plain(Heading::Qty));
        let is_titled = has_items && (table.is_strict || has(Title::Plain(Heading::Item)));
        let is_of_loot = has_coins
            || is_titled
            || items.is_some_and(|index| {
                let topic = Caption::of(columns.header.get(index).unwrap_or(""), grammar).topic;
                ((has_figures || is_counted_list) && topic != Topic::Story) || loot_in(index) > 0
            });
        is_of_loot.then_some(columns)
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
            _ => self.titles.iter().position(|own| *own == Some(title)),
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
        match self.header.get(index).filter(|title| !title.is_empty()) {
            Some(title) => format!("the column \"{title}\""),
            None => format!("column {}", index + 1),
        }
    }
}

/// In the titles of columns whose numbers are no quantities.
const NOT_COUNTS: [&str; 16] = [
    "level", "lvl", "rank", "page", "session", "night", "day", "charge", "hand", "range", "hp",
    "ac", "dc", "xp", "bonus", "year",
];
