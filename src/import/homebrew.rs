//! A table in the built-in catalog's columns, which joins the party's own items.

use std::collections::HashMap;
use std::sync::Arc;

use super::intake::Intake;
use super::table::Table;
use crate::catalog::Columns;
use crate::model::Refusal;
use crate::text::number::counted;

pub fn read(table: &Table, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let columns = Columns::of(&table.header)
        .ok_or_else(|| Refusal::new("a catalog needs the columns id, name and bulk"))?;
    let mut items = Vec::new();
    let mut seen = HashMap::new();
    for (line, row) in &table.rows {
        let here = |refusal: Refusal| refusal.at(format_args!("row {line}"));
        let item = Arc::new(columns.item(row, intake.game()).map_err(here)?);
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
