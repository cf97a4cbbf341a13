//! Loot as a table: a row for each stack. This also reads back `report --format csv`.

mod coins;
mod columns;
mod defined;
mod described;
mod row;
mod stack;
mod totals;

pub use columns::Title;

use super::delivery::{Deliveries, Destination, Within};
use super::intake::Intake;
use super::notes::Scope;
use super::notes::outline::{Cells, Table};
use super::pieces;
use super::rows::{Correction, Fate};
use crate::model::{Creature, Kind, Refusal, Role, Vehicle};
use crate::phrase::{self, Caption, Setting};
use crate::report::spreadsheet::Heading;
use crate::text::name::key;
use columns::Columns;
use row::Row;
use totals::Totals;

pub fn read(
    table: &Table,
    scope: &Scope,
    deliveries: &mut Deliveries,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    let (header, rows) = match (&table.header, &table.rows[..]) {
        (None, [first, rest @ ..]) if columns::is_unknown_header(&table.rows, intake.grammar()) => {
            (Some(first), rest)
        }
        (header, rows) => (header.as_ref(), rows),
    };
    let columns = Columns::of(header, table, rows, intake.grammar());
    if let Some(header) = header {
        intake.rows.enter(
            header.number,
            &header.text(),
            Fate::Heading("the header of a table".into()),
        );
        phrase::amounts_in(&header.text())
            .iter()
            .for_each(|own| intake.rows.pass_over(own, "it is in a heading"));
        columns.iter().for_each(|columns| tell(columns, rows, intake));
    }
    let (mut totals, mut to) = (Totals::default(), scope.to.clone());
    for (index, cells) in rows.iter().enumerate() {
        let (text, row) = (cells.text(), columns.as_ref().map(|columns| Row { columns, cells }));
        let correction = intake.rows.open(cells.number, "row", &text);
        columns
            .iter()
            .filter(|_| index == 0 && header.is_none())
            .for_each(|own| tell(own, rows, intake));
        intake.rows.draft(row.map_or(text.clone(), |row| stack::phrase(&row, intake.game())));
        let is_total = row.is_some_and(|row| totals.is_total(&row, intake.grammar()));
        let reason = match (&correction, &scope.elsewhere) {
            (Some(Correction::LeftOut | Correction::Taken), _) => {
                Some("it was left out by hand".into())
            }
            (Some(_), _) => None,
            (None, Some(heading)) => Some(format!("it is under \"{heading}\"")),
            _ if is_total => Some("it is a total".into()),
            _ if row.is_some_and(|row| row.is_ticked(Title::Sold)) => {
                Some("it is marked as sold".into())
            }
            _ if row.is_none() => Some("nothing in its table is known for loot".into()),
            _ if !cells.struck.is_empty()
                && row.is_some_and(|row| {
                    row.name().is_none_or(|name| !name.starts_with(char::is_alphanumeric))
                }) =>
            {
                Some("it is struck out".into())
            }
            _ => None,
        };
        if let Some(reason) = reason {
            intake.rows.pass_over([cells.struck.join(" "), text].join(" ").trim(), reason);
            continue;
        }
        let there = row.map_or(Ok(to.clone()), |row| destination(&row, &to));
        let taken = match (correction.or_else(|| section(row?, intake)), row) {
            (Some(Correction::Loot(text)), _) => {
                let reading = intake.grammar().read(&text, Setting::Cell);
                pieces::take(reading, &there.unwrap_or(to.clone()), deliveries, intake)
            }
            (Some(Correction::Holder(name, kind)), _) => {
                to = Destination { holder: Some((name, Some(kind))), within: Within::Nothing };
                intake.rows.settle(Fate::Heading(to.describe_holder(&intake.party)));
                Ok(())
            }
            (None, Some(row)) => {
                there.and_then(|there| take(&row, table.is_strict, &there, deliveries, intake))
            }
            _ => {
                intake.rows.settle(Fate::Heading("a heading".into()));
                Ok(())
            }
        };
        match taken {
            Err(fault) if !table.is_strict => intake.rows.pass_over(&text, fault.to_string()),
            Err(fault) => intake.rows.settle(Fate::Fault(fault)),
            Ok(()) => {}
        }
    }
    Ok(())
}

/// Says what was guessed of the columns, and which are not read.
fn tell(columns: &Columns, rows: &[Cells], intake: &mut Intake<'_>) {
    columns.guesses.iter().for_each(|guess| intake.rows.guess(guess.clone()));
    let is_used = |&index: &usize| {
        let mut cells = rows.iter().map(|row| &row.cells).chain([&columns.header]);
        cells.any(|cells| cells.get(index).is_some_and(|cell| !cell.is_empty()))
    };
    for index in columns.unread().filter(is_used) {
        intake.rows.guess(format!("{} is not read", columns.name(index)));
    }
}

/// What a row with one cell means for those below it, if that is `Weapons` or a holder's name.
fn section(row: Row<'_>, intake: &Intake<'_>) -> Option<Correction> {
    let [text] = row.cells.filled().take(2).collect::<Vec<_>>()[..] else { return None };
    let text = Some(text.trim_end_matches(':'))
        .filter(|text| Caption::is_only_heading(text, intake.grammar()))?;
    let holder = intake.party.named(text);
    Some(holder.map_or(Correction::Heading, |holder| {
        Correction::Holder(holder.name.clone(), holder.kind.clone())
    }))
}

fn take(
    row: &Row<'_>,
    is_strict: bool,
    to: &Destination,
    deliveries: &mut Deliveries,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    row.cells.fault.clone().map_or(Ok(()), Err)?;
    row.cells.struck.iter().for_each(|struck| intake.rows.pass_over(struck, "it is struck out"));
    let parcels = stack::parcels(row, is_strict, intake)?;
    // Money in a note, or in a column that is not read, is not to go unseen.
    let notes = row.columns.index(Title::Plain(Heading::Note)).filter(|_| !row.is_of_report());
    let others = notes.into_iter().chain(row.columns.index(Title::Sold));
    for index in row.columns.unread().chain(others).filter(|_| !parcels.is_empty()) {
        for amount in phrase::amounts_in(row.at(index).unwrap_or("")) {
            intake.rows.pass_over(
                &amount,
                format!("it is in {}, and is not counted", row.columns.name(index)),
            );
        }
    }
    parcels.into_iter().try_for_each(|parcel| deliveries.add(parcel, to, intake))
}

/// Where the row's own cells send it, and otherwise where the headings do.
fn destination(row: &Row<'_>, usual: &Destination) -> Result<Destination, Refusal> {
    let creature = |role| {
        let size = row.word(Heading::HolderSize)?.unwrap_or_default();
        let strength = row.read(Heading::HolderStrength, row::strength)?;
        let creature = Creature { size, strength: strength.unwrap_or(0), ..Creature::new(role) };
        Ok::<_, Refusal>(Some(Kind::Creature(creature)))
    };
    let kind = match row.cell(Heading::HolderKind).map(key).as_deref() {
        Some("member") => creature(Role::Member)?,
        Some("mount") => creature(Role::Mount)?,
        Some("vehicle") => Some(Kind::Vehicle(Vehicle::default())),
        _ if row.is_ticked(Title::Plain(Heading::HolderHidden)) => {
            Some(Kind::Place { hidden: true })
        }
        _ => None,
    };
    let mut to = match row.stated(Heading::Holder) {
        Some(name) => Destination { holder: Some((name.into(), kind)), within: Within::Nothing },
        None => usual.clone(),
    };
    if let Some(name) = row.stated(Heading::Container) {
        to.within = Within::Named(name.into(), row.cell(Heading::InRow).map(String::from));
    }
    Ok(to)
}
