//! The party file's `sheets`: what each member's character sheet last said. Each takes one line, in
//! a list of its own, so that the holders' lines stay as people write them.

use std::sync::Arc;

use serde::Deserialize;

use super::fields::{RonFields, quoted};
use super::names::{HolderIds, HolderLabels};
use super::raw::Raw;
use super::source::{ReadResult, optional, word};
use crate::catalog::Catalog;
use crate::model::{Holder, Inventory, Money, Party, Sheet, ThingKind, Untaken};

/// Amounts are whole cp or credits, as in the ledger.
#[derive(Deserialize)]
#[serde(rename = "Sheet", deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct RawSheet<'a> {
    member: String,
    name: Option<String>,
    tool: Option<Raw<'a>>,
    #[serde(default)]
    money: u64,
    purse: Option<u64>,
    #[serde(default)]
    gear: Vec<RawLine>,
    untaken: Option<RawUntaken>,
}

/// It has only what differs from the sheet.
#[derive(Deserialize)]
#[serde(rename = "Untaken", deny_unknown_fields)]
struct RawUntaken {
    #[serde(default)]
    doubts: bool,
    money: Option<u64>,
    #[serde(default)]
    gear: Vec<RawLine>,
}

#[derive(Deserialize)]
#[serde(rename = "Line", deny_unknown_fields)]
struct RawLine {
    /// The item's id. It is not called `item`, so that a search for a stack does not find it.
    id: String,
    #[serde(default)]
    detail: String,
    #[serde(default)]
    with: Vec<String>,
    title: Option<String>,
    qty: Option<u64>,
}

/// The title that a line has if it gives none. A sheet may list what no catalog has.
fn usual_title<'a>(kind: &'a ThingKind, catalog: &'a Catalog) -> &'a str {
    catalog.by_id(&kind.item).map_or(&kind.item, |item| &item.name)
}

/// The inventory with these lines, and this money if it is given, in place of its own.
fn overlaid(
    mut inventory: Inventory,
    lines: &[RawLine],
    money: Option<u64>,
    catalog: &Catalog,
) -> Inventory {
    for RawLine { id, detail, with, title, qty } in lines {
        let mut kind =
            ThingKind { item: id.as_str().into(), detail: detail.clone(), fittings: with.clone() };
        kind.fittings.sort();
        let title = title.as_deref().unwrap_or(usual_title(&kind, catalog));
        inventory.remove(&kind, u64::MAX);
        inventory.add(&kind, title, qty.unwrap_or(1));
    }
    inventory.money = money.map_or(inventory.money, |money| Money(money.into()));
    inventory
}

/// Gives the holders their sheets. The sheet of someone who has been deleted by hand is dropped.
pub fn read<'a>(
    sheets: &[RawSheet<'a>],
    party: &mut Party,
    holder_ids: &HolderIds,
    catalog: &Catalog,
) -> ReadResult<'a, ()> {
    for raw in sheets {
        let said = overlaid(Inventory::default(), &raw.gear, Some(raw.money), catalog);
        let untaken = raw.untaken.as_ref().map(|raw| Untaken {
            sheet_without: overlaid(said.clone(), &raw.gear, raw.money, catalog),
            are_doubts: raw.doubts,
        });
        let sheet = Sheet {
            name: raw.name.as_ref().unwrap_or(&raw.member).clone(),
            tool: optional(raw.tool, |raw| word("tool", raw))?.unwrap_or_default(),
            purse: Money(raw.purse.unwrap_or(raw.money).into()),
            said,
            untaken,
        };
        if let Some((_, index)) = holder_ids.find(&raw.member) {
            Arc::make_mut(&mut party.holders[index]).sheet = Some(Arc::new(sheet));
        }
    }
    Ok(())
}

/// Writes the lines of `inventory` that are not the same in `known`.
fn write_lines(inventory: &Inventory, known: &Inventory, catalog: &Catalog) -> Vec<String> {
    let gone = known.lines().filter(|(kind, _)| inventory.count(kind) == 0);
    let line = |(kind, _): (&ThingKind, _)| {
        let [new, old] = [inventory, known].map(|side| (side.title(kind), side.count(kind)));
        let (title, qty) = Some(new).filter(|&new| new != old)?;
        let title = title.filter(|&title| title != usual_title(kind, catalog));
        let mut fields = RonFields::default();
        fields
            .set("id", quoted(&kind.item))
            .text("detail", &kind.detail)
            .list("with", kind.fittings.iter().map(|fitting| quoted(fitting)))
            .set_if_some("title", title.map(quoted))
            .set_unless_default("qty", qty, 1);
        Some(fields.in_brackets())
    };
    inventory.lines().chain(gone).filter_map(line).collect()
}

/// The rows of the file's `sheets` list.
pub fn write(party: &Party, labels: &HolderLabels) -> Vec<String> {
    let catalog = std::cell::LazyCell::new(|| Catalog::of(party));

    let row = |holder: &Holder| {
        let Sheet { name, tool, said, purse, untaken } = holder.sheet.as_deref()?;
        let untaken = untaken.as_ref().map(|Untaken { sheet_without, are_doubts }| {
            RonFields::default()
                .set_unless_default("doubts", *are_doubts, false)
                .set_unless_default("money", sheet_without.money.0, said.money.0)
                .list("gear", write_lines(sheet_without, said, &catalog))
                .in_brackets()
        });
        let mut fields = RonFields::default();
        fields
            .set("member", labels.get(holder.id))
            .set_if_some("name", (*name != holder.name).then(|| quoted(name)))
            .set_unless_default("tool", *tool, Default::default())
            .set_unless_default("money", said.money.0, 0)
            .set_unless_default("purse", purse.0, said.money.0)
            .list("gear", write_lines(said, &Inventory::default(), &catalog))
            .set_if_some("untaken", untaken);
        Some(fields.in_brackets())
    };
    party.holders().filter_map(row).collect()
}
