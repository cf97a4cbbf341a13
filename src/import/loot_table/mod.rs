//! Loot as a spreadsheet: a row for each stack. This also reads back `report --format csv`.

mod row;
mod stack;
mod stow;

use std::collections::HashMap;

use strum::VariantArray;

use crate::import::intake::Intake;
use crate::import::table::Table;
use crate::model::{Creature, Holder, HolderId, Kind, Limit, Refusal, Role, Vehicle};
use crate::report::spreadsheet::Heading;
use crate::text::name::key;
use row::Row;
use stack::stack;
use stow::{Delivery, deliver};

pub fn read(table: &Table, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let headings: Vec<Option<Heading>> = table.header.iter().map(Heading::read).collect();
    let column = |heading: &Heading| {
        let exact = table.header.iter().position(|cell| key(cell) == key(&heading.to_string()));
        exact.or_else(|| headings.iter().position(|own| own.as_ref() == Some(heading)))
    };
    let columns: Vec<Option<usize>> = Heading::VARIANTS.iter().map(column).collect();
    for (_, title) in table
        .header
        .iter()
        .enumerate()
        .filter(|(index, title)| !title.is_empty() && !columns.contains(&Some(*index)))
    {
        intake.remark(format!("the column \"{title}\" is not read"));
    }
    let row = |(line, cells)| Row { line, header: &table.header, columns: &columns, cells };
    let rows: Vec<Row<'_>> = table.rows.iter().map(|(line, cells)| row((*line, cells))).collect();
    if rows.is_empty() {
        return Err(Refusal::new("there is a header, but no rows under it"));
    }

    let mut deliveries: Vec<(HolderId, Delivery<'_>)> = Vec::new();
    let mut holders: HashMap<Option<&str>, HolderId> = HashMap::new();
    for row in &rows {
        let here = |refusal: Refusal| refusal.at(format_args!("row {}", row.line));
        let Some(loose) = stack(row, intake).map_err(here)? else { continue };
        let id = match holders.get(&row.cell(Heading::Holder)) {
            Some(&id) => id,
            None => holder(row, intake).map_err(here)?,
        };
        holders.insert(row.cell(Heading::Holder), id);
        let index = deliveries.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            deliveries.push((id, Delivery::default()));
            deliveries.len() - 1
        });
        deliveries[index].1.gear.push(loose);
        deliveries[index].1.rows.push(row);
    }
    deliveries.into_iter().try_for_each(|(holder, delivery)| deliver(holder, delivery, intake))
}

fn holder(row: &Row<'_>, intake: &mut Intake<'_>) -> Result<HolderId, Refusal> {
    let Some(name) = row.cell(Heading::Holder) else { return intake.loot_holder() };
    intake.holder(name, |name| {
        let creature = |role| {
            let size = row.word(Heading::HolderSize)?.unwrap_or_default();
            let strength = row.read(Heading::HolderStrength, |cell| {
                Limit::Strength.admit(cell.parse().unwrap_or(i128::MAX))
            })?;
            Ok::<_, Refusal>(Kind::Creature(Creature {
                size,
                strength: strength.unwrap_or(0),
                ..Creature::new(role)
            }))
        };
        let kind = match row.cell(Heading::HolderKind).map(key).as_deref() {
            Some("member") => creature(Role::Member)?,
            Some("mount") => creature(Role::Mount)?,
            Some("vehicle") => Kind::Vehicle(Vehicle::default()),
            _ => Kind::Place { hidden: false },
        };
        Ok(Holder::new(name, kind))
    })
}
