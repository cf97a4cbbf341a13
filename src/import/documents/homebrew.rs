//! A table in the built-in catalog's columns, which joins the party's own items.

use std::collections::HashMap;
use std::sync::Arc;

use super::outline::Table;
use super::titles::Title;
use crate::catalog::Columns;
use crate::import::intake::Intake;
use crate::import::summary::rows::RowResult;
use crate::model::Refusal;
use crate::report::spreadsheet::Heading;
use crate::text::number::{counted, parse_whole};

/// The table's columns, if it is a catalog. A catalog says what things are, not how many there are
/// or who has them, and its ids are words rather than row numbers.
fn columns(table: &Table) -> Option<Columns> {
    let header = &table.header.as_ref()?.cells;
    let is_of_loot = |cell| {
        matches!(
            Title::read(cell),
            Some(Title::Plain(Heading::Qty | Heading::Holder | Heading::Container))
        )
    };
    let columns = Columns::of(header).filter(|_| !header.iter().any(is_of_loot))?;
    table.rows.iter().any(|row| parse_whole(columns.id(&row.cells)).is_none()).then_some(columns)
}

pub fn is_catalog(table: &Table) -> bool {
    columns(table).is_some()
}

pub fn read(table: &Table, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let Some((columns, header)) = columns(table).zip(table.header.as_ref()) else { return Ok(()) };
    intake.rows.open_fixed(
        header.number,
        &header.text(),
        RowResult::Heading("the header of a catalog".into()),
    );
    for title in columns.unread(&header.cells) {
        intake.rows.guess(format!("the column \"{title}\" is not read"));
    }
    let mut items = Vec::new();
    let mut seen = HashMap::new();
    for row in &table.rows {
        let line = row.number;
        intake.rows.open_fixed(line, &row.text(), RowResult::PassedOver);
        if let Some(reason) = row.why_unseen() {
            intake.rows.pass_over(&row.text(), reason);
            continue;
        }
        let here = |refusal: Refusal| refusal.at(format_args!("row {line}"));
        row.fault.clone().map_or(Ok(()), |fault| Err(here(fault.into())))?;
        let item = Arc::new(columns.item(&row.cells, intake.game()).map_err(here)?);
        let price = item.price.map(|price| format!(", {}", price.show(intake.game())));
        let facts =
            format!("defines {}: Bulk {}{}", item.name, item.bulk, price.unwrap_or_default());
        intake.rows.set_result(RowResult::Heading(facts));
        item.check().map_err(here)?;
        match seen.insert(item.id.clone(), (line, item.clone())) {
            Some((first, other)) if other != item => {
                return Err(here(format!("the id \"{}\" is in row {first} too", item.id).into()));
            }
            Some(_) => {}
            None => items.push(item),
        }
    }
    let replaced = items
        .iter()
        .filter(|item| intake.catalog.by_id(&item.id).is_some_and(|known| known != *item))
        .count();
    if replaced > 0 {
        intake.remark(format!(
            "{} took the place of others with the same ids",
            counted(replaced, "item")
        ));
    }
    intake
        .summary
        .done
        .push(format!("{} joined the party's catalog.", counted(items.len(), "item")));
    intake.define(items);
    Ok(())
}
