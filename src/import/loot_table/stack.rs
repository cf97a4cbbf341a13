//! The stacks that a row describes, with how they are carried, labelled and owned.

use super::columns::Title;
use super::row::{Row, quantity, yes_or_no};
use super::{coins, defined, described};
use crate::import::delivery::Parcel;
use crate::import::intake::Intake;
use crate::import::pieces;
use crate::model::{Carry, Game, Limit, Refusal, Stack, Tag};
use crate::report::spreadsheet::Heading;
use crate::text;
use crate::text::name::key;

fn carry(cell: &str) -> Result<Option<Carry>, Refusal> {
    Ok(match key(cell).split(' ').collect::<Vec<_>>()[..] {
        ["worn"] => Some(Carry::Worn),
        ["carried"] => Some(Carry::Carried),
        ["dragged"] => Some(Carry::Dragged),
        ["held"] => Some(Carry::Held(1)),
        ["held", hands] => Some(Carry::Held(quantity(hands)?)),
        ["attached" | "stowed"] => None,
        _ => {
            return Err(text::unknown(
                "carry",
                cell,
                ["worn", "held 1", "held 2", "carried", "dragged", "attached"],
            )
            .into());
        }
    })
}

/// The row's main cells as a phrase.
pub fn phrase(row: &Row<'_>, game: Game) -> String {
    let price = |title, per: &str| match row.money(title, game) {
        Ok(price) => price.map(|price| format!("{} {per}", price.show(game))),
        Err(_) => row.under(title).map(String::from),
    };
    let price = price(Title::Plain(Heading::Price), "each")
        .or(price(Title::Total(Heading::Price), "total"));
    let facts: Vec<String> = row
        .cell(Heading::Bulk)
        .map(|bulk| format!("{bulk} Bulk"))
        .into_iter()
        .chain(price)
        .collect();
    let facts = (!facts.is_empty()).then(|| format!("({})", facts.join(", ")));
    let words = [row.cell(Heading::Qty), row.name(), facts.as_deref()];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub fn parcels(
    row: &Row<'_>,
    is_strict: bool,
    intake: &mut Intake<'_>,
) -> Result<Vec<Parcel>, Refusal> {
    if let Some(stated) = row.word(Heading::Game)? {
        intake.source_is_for(stated, "the spreadsheet");
    }
    let (carry, owner) = (row.read(Heading::Carry, carry)?.flatten(), tag(row, intake)?);
    let is_defined = row.cell(Heading::Id).or(row.cell(Heading::Definition)).is_some();
    let money = if row.is_of_report() { None } else { coins::read(row, intake)? };
    let stacks = match (money, row.name()) {
        (Some(piles), _) => {
            let piles = piles.into_iter().map(|pile| pieces::stacks(pile, false, intake));
            piles.collect::<Result<Vec<_>, _>>()?.concat()
        }
        (None, Some(name)) if is_defined => defined::read(row, name, intake)?,
        (None, Some(name)) => described::read(row, name, is_strict, intake)?,
        (None, None) if row.stated(Heading::Qty).is_some() && is_strict => {
            return Err(Refusal::new("it has a quantity but no item"));
        }
        (None, None) => {
            intake.rows.pass_over(&row.cells.text(), "it names no item");
            Vec::new()
        }
    };
    let parcel = |mut stack: Stack| {
        label(&mut stack, row);
        stack.hidden = row.is_ticked(Title::Plain(Heading::Hidden));
        if stack.item.coin.is_none() {
            disguise(&mut stack, row, intake);
            wear(&mut stack, row, intake);
        }
        Parcel {
            carry,
            is_attached: row.cell(Heading::Carry).is_some_and(|cell| key(cell) == "attached"),
            written: row.name().unwrap_or("").into(),
            number: row.cell(Heading::Row).map(String::from),
            is_of_report: row.is_of_report(),
            stack: Stack { owner, ..stack },
        }
    };
    Ok(stacks.into_iter().map(parcel).collect())
}

/// What it is called, to whom, and its note.
fn label(stack: &mut Stack, row: &Row<'_>) {
    if row.cell(Heading::Item).is_some() {
        let own_name = row
            .cell(Heading::Name)
            .filter(|&name| row.cell(Heading::Id).is_some() || key(name) != key(&stack.item.name));
        stack.name = own_name.map(String::from).or(stack.name.take());
    }
    let cell = row.cell(Heading::Unidentified);
    let answer = cell.filter(|_| !row.is_of_report()).and_then(yes_or_no);
    stack.unidentified =
        match answer.or(row.under(Title::Identified).and_then(yes_or_no).map(|is| !is)) {
            Some(is_unidentified) => is_unidentified.then(|| stack.item.disguise()),
            None => cell.map(String::from).or(stack.unidentified.take()),
        };
    stack.pinned = row.is_ticked(Title::Plain(Heading::Pinned));
    let notes =
        [Some(stack.note.as_str()).filter(|note| !note.is_empty()), row.stated(Heading::Note)];
    stack.note = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
}

/// If what it should pass for is not known, it is still unidentified.
fn disguise(stack: &mut Stack, row: &Row<'_>, intake: &mut Intake<'_>) {
    let Some(name) = row.stated(Heading::LooksLike) else { return };
    stack.looks_like = intake.catalog.item(name).filter(|item| item.coin.is_none()).cloned();
    if stack.looks_like.is_some() {
        stack.unidentified = Some(String::new());
    } else {
        stack.unidentified.get_or_insert_with(|| name.into());
    }
}

/// Whose the row says that it is. An owner may be written as "party", "fund" or "loot" too.
fn tag(row: &Row<'_>, intake: &mut Intake<'_>) -> Result<Option<Tag>, Refusal> {
    let common = |cell: &str| match key(cell).trim_start_matches("the ") {
        "party" | "fund" | "party fund" | "shared" | "group" => Some(Tag::Party),
        "loot" | "unclaimed" => Some(Tag::Loot),
        _ => None,
    };
    let belongs = row.read(Heading::Belongs, |cell| match common(cell) {
        None if key(cell) != "member" => {
            Err(text::unknown("value", cell, ["member", "party", "loot"]))
        }
        tag => Ok(tag),
    })?;
    let Some(cell) = row.stated(Heading::Owner) else { return Ok(belongs.flatten()) };
    let owner = intake.party.named(cell).filter(|own| own.creature().is_some());
    let tag = owner.map(|owner| Tag::Name(owner.id)).or(common(cell));
    if tag.is_none() && !row.is_of_report() {
        let names =
            intake.party.holders().filter(|own| own.creature().is_some()).map(|own| &own.name);
        let unknown = text::unknown("owner", cell, names);
        intake.rows.guess(format!("it gets the usual owner: {unknown}"));
    }
    Ok(tag.or(belongs.flatten()))
}

/// What is spent of it. Spreadsheets have columns of these names for their own ends, so a cell that
/// makes no sense is only remarked on.
fn wear(stack: &mut Stack, row: &Row<'_>, intake: &mut Intake<'_>) {
    let mut pass_over = |heading, why: Refusal| {
        intake.rows.pass_over(row.cell(heading).unwrap_or(""), why.to_string())
    };
    let [uses, used, fired, pair] = [Heading::Uses, Heading::Used, Heading::Fired, Heading::Pair]
        .map(|heading| {
            let count = |cell| Limit::Number("a count").admit::<u32>(quantity(cell)?);
            let count = row.cell(heading).map(count).transpose();
            count
                .map_err(|why| pass_over(heading, why.at(format_args!("column {heading}"))))
                .ok()?
                .filter(|&count| count > 0)
        });
    stack.when_spent = row
        .word(Heading::WhenSpent)
        .map_err(|why| pass_over(Heading::WhenSpent, why))
        .ok()
        .flatten();
    (stack.uses, stack.used) = (uses, used.unwrap_or(stack.used));
    (stack.fired, stack.pair) = (fired.unwrap_or(0), pair.unwrap_or(1));
    stack.invested = row.is_ticked(Title::Plain(Heading::Invested));
}
