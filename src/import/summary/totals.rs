//! What an import did, and what it wants the user to look at.

use std::sync::Arc;

use super::rows::{HEADING, RowResult, SummaryRow};
use crate::model::{Game, Item, Money, Refusal, Stack, Value};
use crate::phrase::{NO_LOOT, PassedOver};
use crate::text::number::counted;
use crate::text::{capitalised, clip};

/// The money among some stacks, and their total worth including that money.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImportTotal {
    pub money: Money,
    pub worth: Value,
}

impl ImportTotal {
    pub fn add(&mut self, stack: &Stack, game: Game) {
        self.money += Stack::walk(std::slice::from_ref(stack)).filter_map(Stack::money).sum();
        self.worth += stack.value(game);
    }

    pub fn take_off(&mut self, money: Money) {
        self.money = self.money.saturating_sub(money);
        self.worth = self.worth.saturating_sub(money.into());
    }

    fn show(self, game: Game) -> String {
        let worth = self.worth.rounded_down();
        let money = self.money;
        let things = worth.saturating_sub(self.money);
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
    pub rows: Vec<SummaryRow>,
    /// What was assumed or passed over, if it belongs to no one row.
    pub remarks: Vec<String>,
    /// The new items of the party's own, for names that matched nothing.
    pub unmatched: Vec<Arc<Item>>,
    pub incoming: ImportTotal,
    /// What the party had, and a sheet does not.
    pub outgoing: ImportTotal,
    /// How many rows of gear there were, not counting money, and how many of them matched the
    /// catalog.
    pub items: usize,
    pub matched: usize,
    /// Some loot named no holder, and could be sent elsewhere.
    pub has_loose_loot: bool,
    /// Some sheet is of a member whose last sheet is remembered.
    pub could_sync: bool,
    pub sources: Vec<String>,
    /// Whether some source says that it is for the other game, and whether some says that it is for
    /// this one.
    pub other_game: bool,
    pub names_this_game: bool,
}

/// Whether the reason for passing over it is worth listing. Story and headings are not.
fn is_notable(passed: &&PassedOver) -> bool {
    ![NO_LOOT, HEADING].contains(&passed.reason.as_str())
}

impl Summary {
    /// Why the import cannot be accepted as it is: a row cannot be read, or there is nothing to
    /// import.
    pub fn obstacle(&self) -> Option<Refusal> {
        for row in &self.rows {
            if let RowResult::Fault(fault) = &row.result {
                return Some(
                    row.position()
                        .into_iter()
                        .fold(fault.clone(), Refusal::at)
                        .at(&self.sources[row.source]),
                );
            }
        }
        let passed = self.rows.iter().flat_map(|row| &row.passed_over).find(is_notable);
        let reason = match (self.open_doubts(), passed) {
            _ if !self.done.is_empty() => return None,
            (0, Some(PassedOver { text, reason })) => {
                format!("to import; \"{}\" is passed over, since {reason}", clip(text, 60))
            }
            (0, None) => "to import".into(),
            (doubts, _) => format!("that is plainly loot, only {}", counted(doubts, "doubt")),
        };
        Some(
            Refusal::new(format!("there is nothing in it {reason}"))
                .at(if let [only] = &self.sources[..] { only } else { "the sources" }),
        )
    }

    pub fn open_doubts(&self) -> usize {
        self.rows.iter().map(|row| row.open_doubts().len()).sum()
    }

    /// The first lines: what was done, and what it is worth.
    pub fn opening(&self, game: Game) -> Vec<String> {
        let mut lines = self.done.clone();
        if self.incoming.worth > Value::ZERO {
            lines.push(format!("Coming in: {}.", self.incoming.show(game)));
        }
        if self.outgoing.worth > Value::ZERO {
            lines.push(format!("Going out: {}.", self.outgoing.show(game)));
        }
        let passed = self.rows.iter().map(|row| row.passed_over.len()).sum::<usize>();
        let guesses = self.rows.iter().map(|row| row.guesses.len()).sum::<usize>();
        let matched = self.matched;
        let rows = counted(self.items, "item row");
        let counts = [
            (self.open_doubts(), format!("{} not added.", counted(self.open_doubts(), "doubt"))),
            (self.items, format!("{matched} of {rows} matched the catalog.")),
            (guesses, format!("{guesses} to check.")),
            (passed, format!("{passed} passed over.")),
        ];
        let counts: Vec<String> =
            counts.into_iter().filter(|&(count, _)| count > 0).map(|(_, said)| said).collect();
        lines.extend((!counts.is_empty()).then(|| counts.join(" ")));
        lines
    }

    /// The last lines: the remarks, and then the names that did not match.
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

    /// The whole summary, except story and rows that came in exactly as they were written.
    pub fn lines(&self, game: Game) -> Vec<String> {
        let mut lines = self.opening(game);
        let mut list = |title: &str, of_row: &dyn Fn(&SummaryRow) -> Vec<String>| {
            let placed = |row: &SummaryRow| {
                let source =
                    Some(self.sources[row.source].clone()).filter(|_| self.sources.len() > 1);
                let place = source.into_iter().chain(row.position()).collect::<Vec<_>>().join(", ");
                let colon = if place.is_empty() { "" } else { ": " };
                of_row(row).into_iter().map(move |line| format!("  {place}{colon}{line}"))
            };
            let mut list = self.rows.iter().flat_map(placed).peekable();
            lines.extend(list.peek().map(|_| title.to_owned()));
            lines.extend(list);
        };
        list("In doubt, and not added:", &|row| {
            let doubts = row.open_doubts().iter().filter(|_| row.synced().is_none());
            doubts
                .map(|(label, doubt)| format!("{label}? {}", capitalised(doubt.clone())))
                .collect()
        });
        list("Passed over:", &|row| {
            row.passed_over
                .iter()
                .filter(is_notable)
                .map(|passed| format!("\"{}\": {}", passed.text, passed.reason))
                .collect()
        });
        list("To check:", &|row| row.guesses.clone());
        list("The sheet and the party differ:", &|row| match &row.result {
            RowResult::Differs(difference) => {
                vec![format!("{}: {}", row.text, difference.describe())]
            }
            _ => Vec::new(),
        });
        let synced = self.rows.iter().filter_map(|row| Some((row, row.synced()?)));
        let mut synced: Vec<_> = synced.collect();
        synced.sort_by_key(|(_, synced)| synced.group);
        for group in synced.chunk_by(|(_, a), (_, b)| a.heading() == b.heading()) {
            lines.push(group[0].1.heading() + ":");
            lines.extend(
                group
                    .iter()
                    .map(|(row, synced)| format!("  {}: {}", row.text, synced.describe(row))),
            );
        }
        lines.extend(self.closing(game));
        lines
    }
}
