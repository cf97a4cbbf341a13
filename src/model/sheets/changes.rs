//! What a player must change on their sheet for it to match the party.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::belongings::Belonging;
use crate::model::identity::HolderId;
use crate::model::party::{Holder, Inventory, Party, Sheet, Stack, ThingKind};
use crate::model::tracing::changed_holders;
use crate::model::units::{Coin, Game, Money};
use crate::text::number::with_count;

/// Some units of a thing, as the list names them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedThing {
    pub kind: ThingKind,
    pub title: String,
    pub qty: u64,
}

impl ListedThing {
    pub fn label(&self) -> String {
        with_count(&self.title, self.qty.into())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ThingChange {
    Add(ListedThing),
    Remove(ListedThing),
    /// The sheet has `thing`, and should have `now` of it.
    Count {
        thing: ListedThing,
        now: u64,
    },
    /// Its runes, upgrades, material or grade have changed.
    Refit {
        from: ListedThing,
        to: ListedThing,
    },
}

impl ThingChange {
    /// The change as units to add, and units to remove.
    pub fn added_and_removed(&self) -> (Option<ListedThing>, Option<ListedThing>) {
        match self.clone() {
            Self::Add(thing) => (Some(thing), None),
            Self::Remove(thing) => (None, Some(thing)),
            Self::Count { thing, now } => {
                let difference = Some(ListedThing { qty: now.abs_diff(thing.qty), ..thing });
                if now > thing.qty { (difference, None) } else { (None, difference) }
            }
            Self::Refit { from, to } => (Some(to), Some(from)),
        }
    }

    /// The order of the list: by what there is to do, and then by title.
    fn position(&self) -> (u8, String) {
        let (rank, thing) = match self {
            Self::Add(thing) => (0, thing),
            Self::Remove(thing) => (1, thing),
            Self::Count { thing, .. } => (2, thing),
            Self::Refit { from, .. } => (3, from),
        };
        (rank, thing.title.to_lowercase())
    }
}

/// One member's list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetChanges {
    pub member: HolderId,
    pub name: String,
    pub things: Vec<ThingChange>,
    /// How much more money the sheet should have, or less if this is negative.
    pub money: i128,
    /// The coins that it should then have, the most valuable first.
    pub coins: Vec<(Coin, u64)>,
}

impl SheetChanges {
    /// The lists of all the members who have something to change.
    pub fn of_party(party: &Party) -> Vec<Self> {
        party.members().filter_map(|member| Self::of(member, party)).collect()
    }

    /// Like `of_party`, given the lists of an earlier party. Only those of members whose things may have
    /// changed are worked out again.
    pub fn updated(lists: &[Self], before: &Party, after: &Party) -> Vec<Self> {
        if after.members().all(|member| member.sheet.is_none()) {
            return Vec::new();
        }
        let mut touched = HashSet::new();
        for holder in [changed_holders(before, after), changed_holders(after, before)].concat() {
            touched.extend(holder.all_stacks().filter_map(Stack::named_owner).chain([holder.id]));
        }
        let list = |member: &Holder| match touched.contains(&member.id) {
            true => Self::of(member, after),
            false => lists.iter().find(|list| list.member == member.id).cloned(),
        };
        after.members().filter_map(list).collect()
    }

    /// Returns `None` if there is nothing to change, or the party has never seen the sheet.
    pub fn of(member: &Holder, party: &Party) -> Option<Self> {
        let sheet = member.sheet.as_ref().filter(|_| member.is_member())?;
        let rows = Belonging::owned_by(member.id, party);
        let wanted = Inventory::of(&rows, sheet.tool);
        let changes = Self {
            member: member.id,
            name: member.name.clone(),
            things: thing_changes(&sheet.said, &wanted),
            money: wanted.money.signed() - sheet.said.money.signed(),
            coins: coins(&rows, party.game),
        };
        (changes.count() > 0).then_some(changes)
    }

    /// How many lines the list has.
    pub fn count(&self) -> usize {
        self.things.len() + usize::from(self.money != 0)
    }

    pub fn purse(&self) -> Money {
        self.coins.iter().map(|&(coin, count)| Money(coin.worth() * u128::from(count))).sum()
    }
}

fn coins(rows: &[Belonging], game: Game) -> Vec<(Coin, u64)> {
    let count = |&coin: &Coin| {
        let piles = rows.iter().filter(|row| row.seen.item.coin == Some(coin));
        (coin, piles.map(|pile| u64::from(pile.seen.qty)).sum())
    };
    game.coins().iter().map(count).filter(|&(_, count)| count > 0).collect()
}

/// The units that one inventory has more of than the other.
fn surplus(more: &Inventory, less: &Inventory) -> Vec<ListedThing> {
    let things = more.lines().map(|(kind, line)| ListedThing {
        kind: kind.clone(),
        title: line.title.clone(),
        qty: line.qty.saturating_sub(less.count(kind)),
    });
    things.filter(|thing| thing.qty > 0).collect()
}

fn thing_changes(said: &Inventory, wanted: &Inventory) -> Vec<ThingChange> {
    let mut added = surplus(wanted, said);
    let mut removed = surplus(said, wanted);
    let mut changes = Vec::new();
    let mut refitted = BTreeSet::new();
    for from in &mut removed {
        for to in added.iter_mut().filter(|to| to.kind.is_same_base(&from.kind)) {
            let qty = from.qty.min(to.qty);
            if qty > 0 {
                from.qty -= qty;
                to.qty -= qty;
                refitted.extend([from.kind.clone(), to.kind.clone()]);
                let [from, to] = [&*from, &*to].map(|thing| ListedThing { qty, ..thing.clone() });
                changes.push(ThingChange::Refit { from, to });
            }
        }
    }

    // A new count is given where both have some, unless a refit changes that count too.
    let as_count = |kind: &ThingKind| {
        let title =
            said.title(kind).filter(|_| wanted.count(kind) > 0 && !refitted.contains(kind))?;
        let thing = ListedThing { kind: kind.clone(), title: title.into(), qty: said.count(kind) };
        Some(ThingChange::Count { thing, now: wanted.count(kind) })
    };
    let is_left = |thing: &ListedThing| thing.qty > 0;
    for thing in added.into_iter().filter(is_left) {
        changes.push(as_count(&thing.kind).unwrap_or(ThingChange::Add(thing)));
    }
    for thing in removed.into_iter().filter(is_left) {
        changes.push(as_count(&thing.kind).unwrap_or(ThingChange::Remove(thing)));
    }
    changes.sort_by_cached_key(ThingChange::position);
    changes
}

impl Sheet {
    /// The memory of a sheet that matches the party. What it already had keeps its titles.
    pub fn in_step(member: &Holder, party: &Party) -> Arc<Self> {
        let old = member.sheet.as_deref();
        let tool = old.map(|old| old.tool).unwrap_or_default();
        let said = Inventory::with_titles(&Belonging::owned_by(member.id, party), |row| {
            let known = old.and_then(|old| old.said.title(&row.kind));
            known.map_or_else(|| row.title_to_add(tool), String::from)
        });
        let name = old.map_or(&member.name, |old| &old.name).clone();
        Arc::new(Self { name, tool, purse: said.money, said, untaken: None })
    }
}
