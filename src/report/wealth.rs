//! Wealth as text and as JSON.

use serde::Serialize;

use super::json;
use crate::model::{Debt, Fortune, Money, Party, Wealth};
use crate::text::{capitalised, fit, printable, width};

/// Its keys are a public interface: they are only ever added to.
#[derive(Serialize)]
struct Report<'a> {
    level: Option<u8>,
    found: Option<u128>,
    budget: Option<u128>,
    owners: Vec<Owner<'a>>,
}

#[derive(Serialize)]
struct Owner<'a> {
    who: Option<&'a str>,
    belongs: &'static str,
    worth: u128,
    money: u128,
    consumables: u128,
    permanent: u128,
    ahead: u128,
    expected: Option<u128>,
}

pub fn json<'a>(wealth: &'a Wealth) -> std::io::Result<String> {
    let owner = |own: &'a Fortune| Owner {
        who: own.who.name(),
        belongs: own.who.belongs(),
        worth: own.worth.0,
        money: own.money.0,
        consumables: own.consumables.0,
        permanent: own.permanent.0,
        ahead: own.ahead.0,
        expected: own.expected.map(|expected| expected.0),
    };
    json::write(&Report {
        level: wealth.level.map(|level| level.number()),
        found: wealth.found.map(|found| found.0),
        budget: wealth.budget.map(|budget| budget.0),
        owners: wealth.owners.iter().map(owner).collect(),
    })
}

/// `36%`.
pub fn percent(part: Money, whole: Money) -> String {
    format!("{}%", part.0 * 100 / whole.0.max(1))
}

/// `Ann`, `Party` or `Loot`.
pub fn title(fortune: &Fortune) -> String {
    fortune.who.name().map_or_else(|| capitalised(fortune.who.belongs().into()), String::from)
}

pub fn text(wealth: &Wealth, party: &Party) -> String {
    let money = |amount: Money| amount.show(party.game);
    let mut lines = vec![match (wealth.level, wealth.found, wealth.budget) {
        (Some(level), Some(found), Some(budget)) => {
            let part = percent(found, budget);
            format!(
                "Level {level}: found {} of the level's {} ({part})",
                money(found),
                money(budget)
            )
        }
        _ => "No member has a level, so there is nothing to compare with.".into(),
    }];
    let titles = ["", "Worth", "Money", "Consumables", "Permanent", "Ahead", "Expected"];
    let mut rows = vec![titles.map(String::from)];
    rows.extend(wealth.owners.iter().map(|own| {
        let ahead = if own.ahead > Money::ZERO { money(own.ahead) } else { String::new() };
        let expected =
            own.expected.map(|sum| format!("{} ({})", money(sum), percent(own.worth, sum)));
        let [worth, coins, consumables, permanent] =
            [own.worth, own.money, own.consumables, own.permanent].map(money);
        let name = printable(&title(own)).into_owned();
        [name, worth, coins, consumables, permanent, ahead, expected.unwrap_or_default()]
    }));
    let widths: Vec<usize> = (0..titles.len())
        .map(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0))
        .collect();
    lines.push(String::new());
    lines.extend(rows.iter().map(|row| {
        let figures =
            row.iter().zip(&widths).skip(1).map(|(cell, &room)| format!("  {cell:>room$}"));
        fit(&row[0], widths[0]) + &figures.collect::<String>()
    }));
    lines.extend((!party.debts.is_empty()).then(String::new));
    lines.extend(
        Debt::summed(&party.debts)
            .iter()
            .map(|debt| format!("Debt: {}", party.describe_debt(debt))),
    );
    lines.iter().map(|line| printable(line.trim_end()).into_owned() + "\n").collect()
}
