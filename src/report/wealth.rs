//! Wealth as text and as JSON.

use serde::Serialize;

use super::json;
use crate::model::{Debt, Money, OwnerWealth, Party, Wealth};
use crate::text::{capitalised, printable, table};

/// The JSON report. Its keys are a public interface: they are only ever added to.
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
    let owner = |wealth: &'a OwnerWealth| Owner {
        who: wealth.owner.name(),
        belongs: wealth.owner.kind_word(),
        worth: wealth.worth.0,
        money: wealth.money.0,
        consumables: wealth.consumables.0,
        permanent: wealth.permanent.0,
        ahead: wealth.ahead.0,
        expected: wealth.expected.map(|expected| expected.0),
    };
    json::write(&Report {
        level: wealth.level.map(|level| level.number()),
        found: wealth.found.map(|found| found.0),
        budget: wealth.budget.map(|budget| budget.0),
        owners: wealth.owners.iter().map(owner).collect(),
    })
}

/// A percentage such as `36%`.
pub fn percent(part: Money, whole: Money) -> String {
    format!("{}%", part.0 * 100 / whole.0.max(1))
}

/// The title of an owner's row: `Ann`, `Party` or `Loot`.
pub fn title(fortune: &OwnerWealth) -> String {
    fortune.owner.name().map_or_else(|| capitalised(fortune.owner.kind_word().into()), String::from)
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
    let mut rows = vec![Vec::from(titles.map(String::from))];
    rows.extend(wealth.owners.iter().map(|wealth| {
        let ahead = if wealth.ahead > Money::ZERO { money(wealth.ahead) } else { String::new() };
        let expected =
            wealth.expected.map(|sum| format!("{} ({})", money(sum), percent(wealth.worth, sum)));
        let [worth, coins, consumables, permanent] =
            [wealth.worth, wealth.money, wealth.consumables, wealth.permanent].map(money);
        vec![
            title(wealth),
            worth,
            coins,
            consumables,
            permanent,
            ahead,
            expected.unwrap_or_default(),
        ]
    }));
    lines.push(String::new());
    lines.extend(table(&rows));
    lines.extend((!party.debts.is_empty()).then(String::new));
    lines.extend(
        Debt::summed(&party.debts)
            .iter()
            .map(|debt| format!("Debt: {}", party.describe_debt(debt))),
    );
    lines.iter().map(|line| printable(line.trim_end()).into_owned() + "\n").collect()
}
