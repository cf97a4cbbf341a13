//! Recognising a row that sums the rows above it, whatever it is labelled.

use super::row::{RowReader, quantity};
use crate::import::documents::titles::Title;
use crate::model::{Coin, Game, Money};
use crate::phrase::Grammar;
use crate::report::spreadsheet::Heading;
use crate::text::name::name_key;

#[derive(Clone, Copy, Default)]
struct ColumnSums {
    rows: usize,
    /// How many of the rows give a quantity.
    counted: usize,
    qty: u128,
    /// Three sums: of the Prices as written, of each Price times its quantity, and of the totals.
    money: [u128; 3],
}

impl ColumnSums {
    fn of(row: &RowReader<'_>, game: Game) -> Self {
        let qty = row.cell(Heading::Qty).and_then(|cell| quantity(cell).ok()).map(u128::from);
        let money = |title| row.money(title, game).ok().flatten().unwrap_or_default().0;
        let coins: Money =
            row.coins(game).unwrap_or_default().into_iter().map(|(_, amount)| amount).sum();
        let each = money(Title::Plain(Heading::Price)) + coins.0;
        let total = money(Title::Total(Heading::Price));
        Self {
            rows: 1,
            counted: qty.is_some().into(),
            qty: qty.unwrap_or(0),
            money: [each, each * qty.unwrap_or(1), total],
        }
    }

    fn add(&mut self, other: Self) {
        self.rows += 1;
        self.counted += other.counted;
        self.qty += other.qty;
        self.money = [0, 1, 2].map(|index| self.money[index] + other.money[index]);
    }

    /// How many signs there are that `row` is the sum of these rows.
    fn signs(self, row: Self) -> usize {
        let [each, _, total] = row.money;
        let adds_up =
            [each, total].iter().any(|&amount| amount > 0 && self.money.contains(&amount));
        let counts_up = row.qty > 0 && row.qty == self.qty && self.rows > 1;
        let lacks_count = row.counted == 0 && self.counted == self.rows;
        let is_contradicted = (row.counted > 0 && !counts_up) || (each + total > 0 && !adds_up);
        let is_echo = self.rows == 1 && each.max(total) == self.money[0];
        if self.rows == 0 || is_contradicted || is_echo {
            return 0;
        }
        [adds_up, counts_up, adds_up && lacks_count, adds_up && self.rows > 3]
            .into_iter()
            .filter(|&sign| sign)
            .count()
    }
}

/// The sums of the whole table so far, and of the rows since the last total.
#[derive(Default)]
pub struct Totals([ColumnSums; 2]);

impl Totals {
    /// Takes in the next row, and returns whether it is a total.
    pub fn is_total(&mut self, row: &RowReader<'_>, grammar: Grammar<'_>) -> bool {
        let other = ColumnSums::of(row, grammar.catalog.game());
        let label = row.name().or(row
            .cells
            .filled()
            .next()
            .filter(|cell| cell.contains(char::is_alphabetic)));
        let words = name_key(label.unwrap_or(""));
        let says_so = words.split(' ').count() <= 4
            && words.split(' ').any(|word| ["total", "totals", "sum", "subtotal"].contains(&word));
        let signs = self.0.iter().map(|sums| sums.signs(other)).max().unwrap_or(0);
        let is_thing = || {
            row.name().is_some_and(|name| {
                grammar.read_cell(name).is_evident() || Coin::named(name).is_some()
            })
        };
        let is_total =
            !row.is_of_report() && (says_so || signs > usize::from(label.is_some())) && !is_thing();
        if is_total {
            self.0[1] = ColumnSums::default();
        } else if other.money != [0; 3] || other.counted > 0 {
            self.0.iter_mut().for_each(|sums| sums.add(other));
        }
        is_total
    }
}
