//! What an import did, and what it wants the user to look at.

use std::sync::Arc;

use super::rows::{Fate, Row};
use crate::model::{Game, Item, Money, Refusal, Stack, Value};
use crate::text::clip;
use crate::text::number::counted;

/// The money among some stacks, and what they are worth with it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum {
    pub money: Money,
    pub worth: Value,
}

impl Sum {
    pub fn add(&mut self, stack: &Stack, game: Game) {
        self.money += Stack::walk(std::slice::from_ref(stack)).filter_map(Stack::money).sum();
        self.worth += stack.value(game);
    }

    fn show(self, game: Game) -> String {
        let worth = self.worth.rounded_down();
        let (money, things) = (self.money, worth.less(self.money));
        let [money_said, things_said, all] = [money, things, worth].map(|sum| sum.show(game));
        match (money, things) {
            (_, Money::ZERO) => format!("{money_said} in money"),
            (Money::ZERO, _) => format!("no money, and things worth {things_said}"),
            _ => format!("{money_said} in money and things worth {things_said}, {all} in all"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// A line for each holder or catalog.
    pub done: Vec<String>,
    /// What became of each line or row.
    pub rows: Vec<Row>,
    /// What was assumed or passed over, and is of no one row.
    pub remarks: Vec<String>,
    /// The new items of the party's own, for names that matched nothing.
    pub unmatched: Vec<Arc<Item>>,
    pub came_in: Sum,
    /// What the party had, and a sheet does not.
    pub went_out: Sum,
    /// Rows of gear, money aside, and how many of them matched the catalog.
    pub items: usize,
    pub matched: usize,
    /// Some loot named no holder, and could be sent elsewhere.
    pub has_loose_loot: bool,
    /// Each one's name, and whether anything came of it.
    pub(super) sources: Vec<(String, bool)>,
    /// A source says that it is for the other game, or for this one.
    pub(super) other_game: bool,
    pub(super) names_this_game: bool,
}

impl Summary {
    pub(super) fn obstacle(&self) -> Option<Refusal> {
        let at = |refusal: Refusal, row: &Row| row.place().into_iter().fold(refusal, Refusal::at);
        let fault = self.rows.iter().find_map(|row| match &row.fate {
            Fate::Fault(fault) => Some(at(fault.clone(), row).at(&self.sources[row.source].0)),
            _ => None,
        });
        fault.or_else(|| {
            let empty = self.sources.iter().position(|(_, has_given)| !has_given)?;
            let mut rows = self.rows.iter().filter(|row| row.source == empty);
            let why = rows.find_map(|row| {
                let passed = row.passed.first()?;
                Some(format!(
                    "; \"{}\" is passed over, since {}",
                    clip(&passed.text, 60),
                    passed.reason
                ))
            });
            let nothing = format!("there is nothing in it to import{}", why.unwrap_or_default());
            Some(Refusal::new(nothing).at(&self.sources[empty].0))
        })
    }

    /// What was done, and what it comes to.
    pub fn opening(&self, game: Game) -> Vec<String> {
        let mut lines = self.done.clone();
        if self.came_in.worth > Value::ZERO || self.rows.iter().any(|row| !row.passed.is_empty()) {
            lines.push(format!("Coming in: {}.", self.came_in.show(game)));
        }
        if self.went_out.worth > Value::ZERO {
            lines.push(format!("Going out: {}.", self.went_out.show(game)));
        }
        let passed = self.rows.iter().map(|row| row.passed.len()).sum::<usize>();
        let guesses = self.rows.iter().map(|row| row.guesses.len()).sum::<usize>();
        let counts = [
            (self.items > 0).then(|| {
                format!(
                    "{} of {} matched the catalog.",
                    self.matched,
                    counted(self.items, "item row")
                )
            }),
            (passed > 0).then(|| format!("{passed} passed over.")),
            (guesses > 0).then(|| format!("{guesses} to check.")),
        ];
        lines.extend(
            Some(counts.into_iter().flatten().collect::<Vec<_>>().join(" "))
                .filter(|line| !line.is_empty()),
        );
        lines
    }

    /// The remarks, and then the list of what did not match.
    pub fn closing(&self, game: Game) -> Vec<String> {
        let mut lines: Vec<String> =
            self.remarks.iter().map(|remark| format!("Note: {remark}.")).collect();
        if !self.unmatched.is_empty() {
            lines.push("Not in the catalog, so now items of the party's own:".into());
        }
        lines.extend(self.unmatched.iter().map(|item| {
            let per =
                if item.price_per > 1 { format!(" for {}", item.price_per) } else { String::new() };
            let price = item.price.map(|price| format!(", {}{per}", price.show(game)));
            let guessed = if item.guessed { " (guessed)" } else { "" };
            format!("  {}: Bulk {}{guessed}{}", item.name, item.bulk, price.unwrap_or_default())
        }));
        lines
    }

    /// All but the rows that came in as they were written.
    pub fn lines(&self, game: Game) -> Vec<String> {
        let place = |row: &Row| {
            let source =
                Some(self.sources[row.source].0.clone()).filter(|_| self.sources.len() > 1);
            let place: Vec<String> = source.into_iter().chain(row.place()).collect();
            if place.is_empty() { "  ".into() } else { format!("  {}: ", place.join(", ")) }
        };
        let mut lists = [
            ("Passed over:", vec![]),
            ("To check:", vec![]),
            ("The sheet and the party differ:", vec![]),
        ];
        for row in &self.rows {
            let [(_, passed), (_, guesses), (_, differences)] = &mut lists;
            passed.extend(
                row.passed
                    .iter()
                    .map(|own| format!("{}\"{}\": {}", place(row), own.text, own.reason)),
            );
            guesses.extend(row.guesses.iter().map(|guess| format!("{}{guess}", place(row))));
            if let Fate::Differs(difference) = &row.fate {
                differences.push(format!("  {}: {}", row.text, difference.told()));
            }
        }
        let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
        let lists = lists.flat_map(|(title, list)| [title.to_owned()].into_iter().chain(list));
        self.opening(game).into_iter().chain(lists).chain(self.closing(game)).collect()
    }
}
