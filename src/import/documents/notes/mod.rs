//! Finding the loot in a document. `structure` says what stands under what, and `reader` turns each
//! line into a `finding`. `lists` decides which lists are loot, and `repeats` what has been counted
//! already. This file imports what is left.

mod balances;
mod finding;
mod lists;
mod reader;
mod repeats;
mod structure;

use super::outline::{Block, Line};
use super::{homebrew, limits, table};
use crate::import::intake::Intake;
use crate::import::intake::delivery::{Deliveries, Destination};
use crate::import::summary::rows::RowResult;
use crate::model::{
    HardLimit, Holder, Money, Owner, OwnerTag, Purse, PurseAmount, Refusal, Worth, ensure,
};
use crate::report::spreadsheet::Heading;
use finding::{Finding, Meaning};

pub fn read(blocks: &[Block], intake: &mut Intake<'_>) -> Result<(), Refusal> {
    check_size(blocks)?;
    let mut findings = reader::read(blocks, intake)?;
    let is_only_lists = lists::judge_lists(&mut findings, &intake.catalog);
    balances::find_balances(&mut findings, intake.party(), intake.options);
    repeats::doubt_repeats(&mut findings, intake.grammar());
    lists::drop_headings_without_loot(&mut findings, intake.grammar());

    let mut deliveries = Deliveries::default();
    let mut balances = Vec::new();
    for finding in findings {
        match finding.block {
            Block::Table(table) if homebrew::is_catalog(table) => homebrew::read(table, intake)?,
            Block::Table(table) => {
                table::read(table, &finding.scope, is_only_lists, &mut deliveries, intake)?
            }
            Block::Line(line) => {
                if let Meaning::Balance(amount) = finding.meaning {
                    balances.push((finding.scope.to.clone(), amount));
                }
                if let Err(fault) = enter(line, finding, &mut deliveries, intake) {
                    intake.rows.set_result(RowResult::Fault(fault));
                }
            }
        }
    }
    deliveries.deliver(intake)?;
    ensure(balances.len() <= 50, || "the limit is 50 purses with a balance".into())?;
    balances.into_iter().try_for_each(|(to, amount)| set_purse(&to, amount, intake))
}

/// Sets the purse of the holder that the destination names, or else the fund.
fn set_purse(to: &Destination, amount: Money, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    // A place is added for the fund only if the party has no holder that could keep it.
    let has_keeper = to.holder.is_some() || intake.party().holders().all(Holder::is_hidden);
    let keeper = has_keeper.then(|| Deliveries::default().holder(to, intake)).transpose()?;
    let party = intake.party();
    let near = keeper.map(|keeper| keeper.id);
    let named = near.and_then(|id| party.holder(id)).filter(|_| to.holder.is_some());
    let owner = named.map_or(Owner::Party, |holder| party.owner_of(OwnerTag::default_for(holder)));
    let had = match named {
        Some(place) if place.is_place() => place.money(),
        _ => Worth::of(party, intake.loads()).get(owner).money,
    };
    let [has, had] = [amount, had].map(|money| money.show(party.game));
    let whose = to.name().filter(|_| owner != Owner::Party).unwrap_or("The fund");
    intake.summary.done.push(format!("{whose} has {has}, and had {had}."));
    intake.balances.push(PurseAmount::new(Purse { owner, near }, amount));
    Ok(())
}

fn check_size(blocks: &[Block]) -> Result<(), Refusal> {
    HardLimit::Stacks.check(blocks.iter().map(Block::rows).sum::<usize>().saturating_sub(1))?;
    let mut words = 0;
    for block in blocks {
        match block {
            Block::Line(line) => limits::check_length(&line.text)
                .map_err(|refusal| refusal.at(format_args!("line {}", line.number)))?,
            // A report gives its items by id and a catalog defines them, so the grammar does not
            // read their words.
            Block::Table(table)
                if table
                    .header
                    .iter()
                    .flat_map(|header| &header.cells)
                    .any(|title| title == <&str>::from(Heading::InRow))
                    || homebrew::is_catalog(table) => {}
            Block::Table(table) => {
                for cell in table
                    .rows
                    .iter()
                    .flat_map(|row| row.filled())
                    .filter(|cell| cell.parse::<f64>().is_err())
                {
                    words += limits::check_length(cell).map(|()| limits::words_in(cell))?;
                }
            }
        }
    }
    limits::check_words(words)
}

/// Gives a line its row in the summary, and sends its things to their holder.
fn enter(
    line: &Line,
    finding: Finding<'_>,
    deliveries: &mut Deliveries,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    let struck = line.struck.iter().map(|struck| format!("~~{struck}~~"));
    intake.rows.open(
        line.number,
        "line",
        struck.chain([line.text.clone()]).collect::<Vec<_>>().join(" ").trim(),
    );
    intake
        .rows
        .draft(line.struck.first().filter(|_| line.text.is_empty()).unwrap_or(&line.text).clone());
    let Finding { scope, meaning, reading, opens_container, is_holder_guessed, .. } = finding;
    let name = scope.to.name();
    if let Some(name) = name.filter(|_| {
        is_holder_guessed
            && (meaning != Meaning::Things
                || reading.pieces.iter().any(|piece| piece.doubt.is_none()))
    }) {
        intake.rows.guess(format!("\"{name}\" is taken for a holder's name"));
    }
    match meaning {
        Meaning::Holder => deliveries.announce(&scope.to, intake)?,
        Meaning::Description => {
            intake.rows.set_result(RowResult::Heading("describes the thing above".into()))
        }
        Meaning::Balance(amount) => intake.rows.set_result(RowResult::Balance(format!(
            "a balance: {} has {}",
            name.unwrap_or("the fund"),
            amount.show(intake.game())
        ))),
        Meaning::Heading | Meaning::Things => {}
    }
    deliveries.take(reading, opens_container, &scope.to, intake)
}
