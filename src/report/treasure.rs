//! A level's treasure, and a rolled hoard, as text and as JSON.

use serde::Serialize;

use super::json;
use crate::model::{Game, Money};
use crate::text::number::ordinal;
use crate::text::table;
use crate::treasure::{Figures, Hoard, HoardRow, ItemKind, ItemRow, LevelTreasure, Treasury};

/// The JSON report. Its keys are a public interface: they are only ever added to.
#[derive(Serialize)]
struct Report {
    level: u8,
    permanent: Vec<Row>,
    consumables: Vec<Row>,
    currency: Amounts,
    #[serde(skip_serializing_if = "Option::is_none")]
    hoard: Option<Rolled>,
}

#[derive(Serialize)]
struct Row {
    level: u32,
    #[serde(flatten)]
    amounts: Amounts,
}

#[derive(Serialize)]
struct Amounts {
    budget: u128,
    found: u128,
    placed: u128,
}

#[derive(Serialize)]
struct Rolled {
    place: String,
    seed: u64,
    value: u128,
    items: Vec<Thing>,
}

#[derive(Serialize)]
struct Thing {
    item: String,
    title: String,
    qty: u32,
    value: u128,
}

impl From<Figures> for Amounts {
    fn from(Figures { budget, found, placed }: Figures) -> Self {
        Self { budget, found, placed }
    }
}

/// `hoard` comes with the name of its place.
pub fn json(
    treasure: &LevelTreasure,
    hoard: Option<(&Hoard, &str)>,
    game: Game,
) -> std::io::Result<String> {
    let rows = |kind| {
        let rows = treasure.rows.iter().filter(|row| row.slot.kind == kind);
        rows.map(|row| Row { level: row.slot.level, amounts: row.figures.into() }).collect()
    };
    let thing = |stack: &crate::model::Stack| Thing {
        item: stack.item.id.to_string(),
        title: stack.title(),
        qty: stack.qty,
        value: stack.value(game).rounded_down().0,
    };
    json::write(&Report {
        level: treasure.level.number(),
        permanent: rows(ItemKind::Permanent),
        consumables: rows(ItemKind::Consumable),
        currency: treasure.currency.into(),
        hoard: hoard.map(|(hoard, place)| Rolled {
            place: place.into(),
            seed: hoard.roll.seed,
            value: hoard.value().0,
            items: hoard.stacks().iter().map(thing).collect(),
        }),
    })
}

/// A row's title: `Permanent 5th`.
pub fn row_title(row: &ItemRow) -> String {
    format!("{:<10} {:>4}", row.slot.kind, ordinal(row.slot.level))
}

/// How far a running total is from its budget: `120 gp short`, `40 gp over` or `even`.
pub fn standing(figures: Figures, game: Game) -> String {
    match (figures.short(), figures.over()) {
        (0, 0) => "even".into(),
        (0, over) => Money(over).show_briefly(game) + " over",
        (short, _) => Money(short).show_briefly(game) + " short",
    }
}

/// What a hoard's row was rolled as: `5th-level consumable`, or `currency`.
pub fn rolled_as(row: &HoardRow) -> String {
    row.slot.map_or("currency".into(), |slot| slot.describe())
}

fn row(title: String, figures: Figures, show: impl Fn(u128) -> String) -> Vec<String> {
    [title].into_iter().chain([figures.budget, figures.found, figures.placed].map(show)).collect()
}

fn titles(first: &str) -> Vec<String> {
    [first, "Budget", "Found", "Placed"].map(String::from).into()
}

/// The titles, a line for each of the level's rows, and one for its currency.
pub fn budget_lines(treasure: &LevelTreasure, game: Game) -> Vec<String> {
    let mut rows = vec![titles("")];
    rows.extend(
        treasure
            .rows
            .iter()
            .map(|items| row(row_title(items), items.figures, |count| count.to_string())),
    );
    rows.push(row("Currency".into(), treasure.currency, |sum| Money(sum).show_briefly(game)));
    table(&rows)
}

/// The titles, and a line for each level up to this one, with the running total.
pub fn running_lines(treasury: &Treasury, last: &LevelTreasure, game: Game) -> Vec<String> {
    let mut rows = vec![[titles("At full Price"), vec!["So far".into()]].concat()];
    for (treasure, total) in treasury.running_totals(last.level) {
        let cells = row(format!("Level {}", treasure.level), treasure.value, |sum| {
            Money(sum).show_briefly(game)
        });
        rows.push([cells, vec![standing(total, game)]].concat());
    }
    table(&rows)
}

pub fn hoard_lines(hoard: &Hoard, game: Game) -> Vec<String> {
    let cells = |row: &HoardRow| {
        vec![format!("  {}", row.label(game)), row.value(game).show(game), rolled_as(row)]
    };
    table(&hoard.rows().iter().map(cells).collect::<Vec<_>>())
}
