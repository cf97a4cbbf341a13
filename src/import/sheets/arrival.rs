//! Adding a sheet's character to the party, or updating the character with the same name.

use std::sync::Arc;

use super::compare::compare;
use super::features::OTHER_BONUS;
use super::owner::SheetOwner;
use super::sent::SentSheet;
use super::sync::{is_rewritten, sync};
use crate::catalog::Features;
use crate::import::intake::delivery::{Deliveries, Destination};
use crate::import::intake::nest::{FlatStack, Host, nest};
use crate::import::intake::{Intake, SourceItem, pieces};
use crate::import::options::{Correction, ResentSheet};
use crate::import::summary::rows::{LEFT_OUT, RowResult, SummaryRow, describe};
use crate::model::{
    self, Bulk, Category, Creature, Edit, Holder, HolderChange, HolderKind, IncomingStack,
    LoadStatus, Located, OwnerTag, Party, Refusal, Sheet, SheetTool, Spot, ensure,
};
use crate::text::name::comparable_name;
use crate::text::number::counted;

/// Adds a summary row for each stack, applies the user's corrections, and returns the gear as a
/// tree.
fn list_and_nest(
    mut gear: Vec<FlatStack>,
    intake: &mut Intake<'_>,
) -> Result<Vec<IncomingStack>, Refusal> {
    for index in 0..gear.len() {
        let text = describe(&gear[index].stack);
        let host = gear[index].host;
        let stacks = match intake.rows.open(0, "", &text) {
            None => vec![gear[index].stack.clone()],
            Some(Correction::Loot(phrase)) => {
                let pieces = pieces::record_reading(intake.grammar().read_cell(phrase), intake)?;
                pieces::all_stacks(pieces, intake)?
            }
            Some(_) => {
                intake.rows.pass_over(&text, LEFT_OUT);
                Vec::new()
            }
        };
        stacks.iter().for_each(|stack| intake.note_arrival(stack, usize::from(host != Host::None)));
        let mut stacks = stacks.into_iter();
        match stacks.next() {
            Some(stack) => gear[index].stack = stack,
            None => {
                let outside = host.index().map_or(Host::None, Host::In);
                gear.iter_mut()
                    .filter(|row| row.host.index() == Some(index))
                    .for_each(|row| row.host = outside);
                gear[index].host = Host::None;
                gear[index].stack.qty = 0;
            }
        }
        gear.extend(stacks.map(|stack| FlatStack { host, ..stack.into() }));
    }
    Ok(nest(gear, intake)?.into_iter().filter(|new| new.stack.qty > 0).collect())
}

/// The member whose sheet has this name, although the party has since given them another.
fn renamed_member<'a>(name: &str, party: &'a Party) -> Option<&'a Holder> {
    let is_theirs = |sheet: &Arc<Sheet>| comparable_name(&sheet.name) == comparable_name(name);
    let member = party.members().find(|member| member.sheet.as_ref().is_some_and(is_theirs));
    member.filter(|_| party.holder_named(name).is_none())
}

/// A creature's figures in brackets, with a space before them.
fn figures(holder: &Holder) -> String {
    let Some(creature) = holder.creature() else { return String::new() };
    let level = creature.level.map(|level| format!("level {level}, ")).unwrap_or_default();
    format!(" ({level}{}, Str {:+}, Speed {})", creature.size, creature.strength, creature.speed)
}

/// Adds a holder with its gear, or updates the holder with that name. A member's sheet is remembered.
pub fn add_or_update(
    intake: &mut Intake<'_>,
    mut holder: Holder,
    gear: Vec<FlatStack>,
    tool: SheetTool,
) -> Result<(), Refusal> {
    let listed = nest(gear.clone(), intake)?;
    let sent = SentSheet::new(&holder.name, tool, &listed, intake);
    if let Some(member) =
        renamed_member(&holder.name, intake.party()).filter(|_| holder.is_member())
    {
        holder.name.clone_from(&member.name);
    }
    let old = intake.party().holder_named(&holder.name).cloned();
    let memory = old.as_ref().filter(|old| old.is_member()).and_then(|old| old.sheet.clone());
    intake.summary.could_sync |=
        memory.is_some() && !old.iter().any(|old| intake.sheets_read.contains_key(&old.id));
    if let Some((old, memory)) = old.as_ref().zip(memory.as_ref())
        && intake.options.resent_sheet == ResentSheet::Sync
    {
        if !is_rewritten(memory, &sent) {
            return update_and_sync(holder, old, memory, sent, intake);
        }
        intake.remark(format!("too much has changed on {}'s sheet to sync it", old.name));
    }

    let about = figures(&holder);
    let kind = if holder.is_shop() { "shop" } else { holder.kind_word() };
    let stacks = counted(gear.len(), "stack");
    intake.rows.open_fixed(0, &holder.name, RowResult::Heading(format!("a {kind}{about}")));
    let is_place = holder.is_place();
    if is_place {
        let to = Destination { is_hidden: intake.options.is_hidden, ..Destination::default() };
        holder = Holder {
            kind: holder.kind.clone(),
            ..Deliveries::default().holder(&to.on(holder), intake)?
        };
    } else if old.is_none() {
        intake.apply_edits([Edit::AddHolder(Box::new(holder.clone()))])?;
    }
    let name = holder.name.clone();
    update(holder, intake)?;

    let known = intake.party().holder_named(&name).ok_or_else(Refusal::gone)?;
    let is_member = known.is_member();
    let owner = SheetOwner { holder: known.id, tag: OwnerTag::default_for(known), stash: None };
    let first_row = intake.rows.all.len();
    let is_kept = !intake.options.resent_sheet.takes_differences();
    let done = if old.is_none() || is_place && is_kept {
        let gear = list_and_nest(gear, intake)?;
        owner.hand_over(gear, intake)?;
        if is_place {
            format!("{stacks} to {name}.")
        } else {
            format!("Added the {kind} {name}{about} with {stacks}.")
        }
    } else {
        format!("Updated {name}{about}, and {}.", compare(owner, listed, intake)?)
    };
    intake.summary.done.push(done);
    if is_member {
        let mut differences =
            intake.rows.all[first_row..].iter().filter_map(SummaryRow::difference);
        let is_untouched = !differences.any(|difference| difference.is_taken);
        intake.sheets_read.insert(owner.holder, sent.listed.clone());
        sent.remember(owner.holder, memory.as_deref().filter(|_| is_untouched), intake)?;
    }
    Ok(())
}

/// Updates a member whose last sheet is remembered.
fn update_and_sync(
    mut new: Holder,
    old: &Holder,
    memory: &Sheet,
    sent: SentSheet,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    let name = &old.name;
    if let Some(other) = intake.sheets_read.insert(old.id, sent.listed.clone()) {
        // Syncing an older sheet after a newer one would undo the player's doings.
        return ensure(other.has_same_counts(&sent.listed), || {
            format!("another of the sources is also {name}'s sheet: import only the newest")
        });
    }
    // The party may have levelled up before the sheet has.
    new.creature_mut().into_iter().for_each(|new| new.level = new.level.max(old.level()));
    update(new, intake)?;
    let done = sync(old, memory, sent, intake)?;
    intake.summary.done.push(format!("Synced {name}: {done}."));
    Ok(())
}

/// Imports a Foundry party's stash. It belongs to the party, and travels as a weightless bag on
/// whoever has the most room.
pub fn add_or_update_stash(intake: &mut Intake<'_>, gear: Vec<FlatStack>) -> Result<(), Refusal> {
    const STASH: &str = "Party Stash";
    intake.rows.open_fixed(0, STASH, RowResult::Heading("the party's own things".into()));
    let mut stacks = intake
        .party()
        .holders()
        .flat_map(|holder| holder.all_stacks().map(move |stack| (holder.id, stack)));
    let known = stacks
        .find(|(_, stack)| stack.item.name == STASH)
        .map(|(holder, stash)| SheetOwner { holder, tag: OwnerTag::Party, stash: Some(stash.id) });
    drop(stacks);
    if let Some(owner) = known {
        let done = compare(owner, nest(gear, intake)?, intake)?;
        intake.summary.done.push(format!("Compared the {STASH}, and {done}."));
        return Ok(());
    }
    let carriers = intake
        .loads()
        .all()
        .iter()
        .filter(|stats| stats.holder().creature().is_some() && !stats.holder().away);
    let roomiest = carriers
        .max_by_key(|stats| stats.room(LoadStatus::Fine))
        .filter(|_| intake.options.to.is_none());
    let to = Destination::default();
    let to = roomiest.map_or(to.clone(), |stats| to.on(Holder::place(&stats.holder().name)));
    let carrier = Deliveries::default().holder(&to, intake)?;
    let mut stash = intake.stack(&SourceItem {
        category: Some(Category::Container),
        bulk: Some(Bulk::Negligible),
        ..SourceItem::new(STASH, 1)
    })?;
    stash.owner = Some(OwnerTag::Party);
    stash.contents = list_and_nest(gear, intake)?.into_iter().map(|new| new.stack).collect();
    intake.summary.done.push(format!("The {STASH} goes to {}.", carrier.name));
    intake.deliver(vec![(vec![stash.into()], Spot::on(carrier.id))])
}

/// Updates the holder with the sheet's name from the sheet's figures.
fn update(new: Holder, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let old = intake.party().holder_named(&new.name).ok_or_else(Refusal::gone)?.clone();
    let old_kind = old.kind_word();
    let new_kind = new.kind_word();
    let name = &new.name;
    let mut revised = old.clone();
    match (&mut revised.kind, &new.kind) {
        (HolderKind::Creature(old), HolderKind::Creature(new)) => {
            old.size = new.size;
            old.strength = new.strength;
            old.speed = new.speed;
            old.level = new.level.or(old.level);
            // A sheet does not know of every heritage, so its usual figure leaves a typed one
            // alone.
            let usual = Creature::new(new.role);
            let update = |old: &mut u32, new, usual| *old = if new == usual { *old } else { new };
            update(&mut old.hands, new.hands, usual.hands);
            update(&mut old.investments, new.investments, usual.investments);
            update(&mut old.implants, new.implants, usual.implants);
            let is_from_sheet = |name: &str| {
                (Features::is_feat(name) || name == OTHER_BONUS)
                    || new.bonuses.iter().any(|bonus| bonus.name == name)
            };
            old.bonuses.retain(|bonus| !is_from_sheet(&bonus.name));
            old.bonuses.extend(new.bonuses.clone());
        }
        (HolderKind::Place(place), HolderKind::Place(sheet))
            if place.shop.is_none() && sheet.shop.is_some() =>
        {
            // Loot that the party has would become the shop's stock.
            let has_loot = Located::all(&old).iter().any(Located::is_unclaimed);
            ensure(!has_loot, || {
                format!(
                    "{name} is a shop, but the party has loot in a place of that name: rename one"
                )
            })?;
            place.shop = sheet.shop;
        }
        (HolderKind::Vehicle(_), HolderKind::Vehicle(_))
        | (HolderKind::Place(_), HolderKind::Place(_)) => {}
        // Notes that were imported earlier have made a place with the character's name.
        (HolderKind::Place(_), HolderKind::Creature(_)) if old.is_open_place() => {
            intake
                .remark(format!("{name} was a place, and is now a {new_kind} with what was there"));
            let removal = Edit::RemoveHolder {
                holder: old.id,
                gear: model::GearFate::Destroyed,
                debts: None,
            };
            intake.apply_edits([
                removal,
                Edit::AddHolder(Box::new(Holder { note: old.note, ..new.clone() })),
            ])?;
            let spot = Spot::on(intake.party().holder_named(name).ok_or_else(Refusal::gone)?.id);
            return intake.apply_edits([Edit::Deliver(
                old.stacks.into_iter().map(IncomingStack::from).collect(),
                spot,
            )]);
        }
        _ => {
            return Err(format!(
                "{name} is a {new_kind}, but the party has a {old_kind} of that name: rename one"
            )
            .into());
        }
    }
    let change = HolderChange::between(&old, &revised);
    intake.apply_edits(
        (change != HolderChange::default()).then(|| Edit::ChangeHolder(old.id, Box::new(change))),
    )
}
