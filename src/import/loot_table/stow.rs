//! Putting a holder's rows into the containers that they name.

use std::collections::HashMap;

use super::row::Row;
use crate::import::intake::{Intake, Thing};
use crate::import::nest::{Host, Loose, nest};
use crate::model::{Category, HolderId, Owner, Refusal, Stack, Tag};
use crate::report::spreadsheet::Heading;
use crate::text;
use crate::text::name::key;

/// One holder's rows, in the order that they came.
#[derive(Default)]
pub struct Delivery<'a> {
    pub gear: Vec<Loose>,
    pub rows: Vec<&'a Row<'a>>,
}

/// Puts each row in its container: another row, one that the holder has, or else a new one.
pub fn deliver(
    holder: HolderId,
    Delivery { mut gear, rows }: Delivery<'_>,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    let numbered: HashMap<&str, usize> = rows
        .iter()
        .enumerate()
        .filter_map(|(index, row)| Some((row.cell(Heading::Row)?, index)))
        .collect();
    let names = |stack: &Stack, row: &Row<'_>| {
        [key(stack.called()), key(&stack.item.name), key(row.name().unwrap_or(""))]
    };
    let mut named: HashMap<String, usize> = HashMap::new();
    for (index, row) in rows.iter().enumerate().rev() {
        named.extend(names(&gear[index].stack, row).map(|name| (name, index)));
    }
    // The holder's own containers that rows go into, by the index of a stand-in for each.
    let mut standing = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let here = |refusal: Refusal| refusal.at(format_args!("row {}", row.line));
        gear[index].stack.owner = tag(row, intake).map_err(here)?;
        let host = match (
            row.cell(Heading::InRow).and_then(|number| numbered.get(number)),
            row.cell(Heading::Container),
        ) {
            (_, None) => None,
            (Some(&host), _) => Some(host),
            (None, Some(name)) => {
                Some(match named.get(&key(name)).filter(|&&host| host != index) {
                    Some(&host) => host,
                    None => {
                        let (stack, is_standing) = container(name, holder, intake).map_err(here)?;
                        let listed = gear
                            .iter()
                            .position(|row| row.stack.item.id == stack.item.id)
                            .filter(|&host| host != index && !is_standing);
                        let host = listed.unwrap_or(gear.len());
                        if listed.is_none() {
                            standing.extend(is_standing.then_some(stack.id));
                            gear.push(stack.into());
                        }
                        named.insert(key(name), host);
                        host
                    }
                })
            }
        };
        let is_attached = row.cell(Heading::Carry).is_some_and(|cell| key(cell) == "attached");
        gear[index].host = host.map_or(Host::None, if is_attached { Host::On } else { Host::In });
        // Of two backpacks, later rows mean the later one.
        named.extend(names(&gear[index].stack, row).map(|name| (name, index)));
    }
    let (refills, mut gear): (Vec<_>, Vec<_>) =
        nest(gear, intake)?.into_iter().partition(|(stack, _)| standing.contains(&stack.id));
    let home = intake.party.holder(holder).map_or(Tag::Loot, Tag::of);
    // A report says all that there is to say of owners, even one from before it had this column.
    let is_report =
        rows.iter().all(|row| row.cell(Heading::Row).is_some() && row.cell(Heading::Id).is_some());
    for (stack, carry) in &mut gear {
        let is_said = is_report || stack.owner.is_some();
        stack.owner = if is_said { stack.owner } else { intake.tag_of_loot(holder, stack, *carry) };
        settle(stack, home, intake);
    }
    for (mut refill, _) in refills {
        let around = intake.party.find(refill.id).map_or(home, |found| found.tag());
        for content in &mut refill.contents {
            let is_found = !is_report && intake.party.owner(around) == Owner::Party;
            content.owner = content.owner.or(is_found.then_some(Tag::Loot));
            settle(content, around, intake);
        }
        for stack in &mut intake.party.holder_mut(holder)?.items {
            stack.visit_mut(&mut |container| {
                for content in refill.contents.iter().filter(|_| container.id == refill.id) {
                    content.clone().merge_into(&mut container.contents, usize::MAX, false);
                }
            });
        }
    }
    intake.tell_loot(holder, rows.len());
    intake.give(holder, gear)
}

/// Whose the row says that it is. An owner may be written as "party", "fund" or "loot" too.
fn tag(row: &Row<'_>, intake: &Intake<'_>) -> Result<Option<Tag>, Refusal> {
    let common = |cell: &str| match key(cell).trim_start_matches("the ") {
        "party" | "fund" | "party fund" => Some(Tag::Party),
        "loot" | "unclaimed" => Some(Tag::Loot),
        _ => None,
    };
    let belongs = row.read(Heading::Belongs, |cell| match common(cell) {
        None if key(cell) != "member" => {
            Err(text::unknown("value", cell, ["member", "party", "loot"]))
        }
        tag => Ok(tag),
    })?;
    let cell = row.cell(Heading::Owner);
    let owner =
        cell.and_then(|name| intake.party.named(name)).filter(|own| own.creature().is_some());
    Ok(owner.map(|owner| Tag::Name(owner.id)).or(cell.and_then(common)).or(belongs.flatten()))
}

/// Leaves "party" and "loot" unsaid where they go without saying.
fn settle(stack: &mut Stack, around: Tag, intake: &Intake<'_>) {
    let is_needless = |tag: Tag| {
        tag.creature().is_none() && intake.party.owner(tag) == intake.party.owner(around)
    };
    stack.owner = stack.owner.filter(|&tag| !is_needless(tag));
    let around = stack.owner.unwrap_or(around);
    stack
        .attached
        .iter_mut()
        .chain(&mut stack.contents)
        .for_each(|own| settle(own, around, intake));
}

/// An empty container of this name, and whether it stands for one that the holder has.
fn container(
    name: &str,
    holder: HolderId,
    intake: &mut Intake<'_>,
) -> Result<(Stack, bool), Refusal> {
    let item = intake.catalog.identify(name).map(|found| found.stack.item);
    let is_meant = |stack: &&Stack| {
        stack.item.is_container()
            && stack.qty == 1
            && (key(stack.called()) == key(name) || Some(&stack.item) == item.as_ref())
    };
    match intake.party.holder(holder).and_then(|holder| holder.stacks().find(is_meant)) {
        Some(own) => Ok((Stack { contents: Vec::new(), ..own.clone() }, true)),
        None => Ok((
            intake.stack(&Thing { category: Some(Category::Container), ..Thing::new(name, 1) })?,
            false,
        )),
    }
}
