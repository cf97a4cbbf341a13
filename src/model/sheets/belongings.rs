//! Stacks as the rows of a character sheet. A row is what players see, so nothing that is made from
//! rows can tell a secret.

use std::sync::Arc;

use crate::model::identity::HolderId;
use crate::model::party::{
    Category, Holder, Inventory, Located, OwnerTag, Party, SheetTool, Stack, ThingKind,
    UNIDENTIFIED, as_seen_without_contents,
};
use crate::text::name::name_key;

/// One stack, as a row of a sheet. Runes and upgrades are part of their host's row. Anything else
/// that is on it or in it has a row of its own.
#[derive(Clone)]
pub struct Belonging {
    pub kind: ThingKind,
    /// What players see. It has the true stack's id, and as many units as there are in all.
    pub seen: Stack,
    /// The true stack, without its contents.
    pub stack: Stack,
    pub holder: HolderId,
    /// The item id of the container that it is in.
    pub container: Option<Arc<str>>,
    pub is_attached: bool,
}

fn is_fitting(attachment: &Stack, host: &Stack) -> bool {
    host.item.is_weapon_armor_or_shield()
        && matches!(attachment.item.category, Category::Rune | Category::Upgrade)
}

impl Stack {
    /// Whether its name says which thing it is, as a scroll's or a formula's does.
    pub fn is_told_by_name(&self) -> bool {
        let item = &self.item;
        ["scroll", "wand"].iter().any(|name| item.has_trait(name))
            || item.id.starts_with("spell-")
            || item.is_formula()
            || &*item.id == UNIDENTIFIED
    }
}

impl ThingKind {
    /// The kind of a stack that is as players see it.
    pub fn of(seen: &Stack) -> Self {
        let material = seen.material.as_ref();
        let material = material.map(|made| format!("{} {}", made.material.id, made.grade));
        let listed = seen.item.listed_grade.unwrap_or_default();
        let grade = (seen.grade > listed).then(|| seen.grade.to_string());
        let qualities = material.into_iter().chain(grade).map(|quality| quality.to_lowercase());

        let mut detail = Vec::new();
        detail.extend(seen.is_told_by_name().then(|| name_key(seen.plain_name())));
        let fitted = seen.attached.iter().filter(|attachment| is_fitting(attachment, seen));
        let mut fittings: Vec<_> = fitted.map(|fitting| fitting.item.id.to_string()).collect();
        match seen.item.is_weapon_armor_or_shield() {
            true => fittings.extend(qualities),
            false => detail.extend(qualities),
        }
        fittings.sort();
        Self { item: seen.item.id.clone(), detail: detail.join(" "), fittings }
    }
}

impl Belonging {
    /// The stack's row, or `None` if players do not see it or it is part of another row.
    pub fn of(located: &Located<'_>) -> Option<Self> {
        let mut seen = as_seen_without_contents(located.stack, false);
        let is_part = |host: &Stack| host.unidentified.is_some() || is_fitting(&seen, host);
        if located.is_hidden() || located.host().is_some_and(is_part) {
            return None;
        }
        let mut attached = std::mem::take(&mut seen.attached);
        attached.retain(|attachment| is_fitting(attachment, &seen));
        // A borrowed rune is on the sheet like any other.
        attached.iter_mut().for_each(|fitting| fitting.owner = None);
        let seen = Stack { attached, qty: located.units(), ..seen };

        let container = located.ancestors.last().filter(|_| !located.is_attached());
        Some(Self {
            kind: ThingKind::of(&seen),
            seen,
            stack: Stack { contents: Vec::new(), ..located.stack.clone() },
            holder: located.holder.id,
            container: container.map(|container| container.item.id.clone()),
            is_attached: located.is_attached(),
        })
    }

    /// All that belongs on the member's sheet: what they own, whoever carries it. Temporary things
    /// are left out, since they are gone by the morning.
    pub fn owned_by(member: HolderId, party: &Party) -> Vec<Self> {
        Self::owned_where(member, party, |_| true)
    }

    /// The member's rows that may be of this kind, which is quicker to find than all of them.
    pub fn owned_like(kind: &ThingKind, member: HolderId, party: &Party) -> Vec<Self> {
        Self::owned_where(member, party, |stack| {
            stack.item.id == kind.item || stack.unidentified.is_some()
        })
    }

    fn owned_where(
        member: HolderId,
        party: &Party,
        is_wanted: impl Fn(&Stack) -> bool,
    ) -> Vec<Self> {
        let may_have_some = |holder: &&Holder| {
            holder.id == member
                || holder.all_stacks().any(|stack| stack.named_owner() == Some(member))
        };
        let stacks = party.holders().filter(may_have_some).flat_map(Located::all);
        let owned = stacks.filter(|located| {
            is_wanted(located.stack) && located.tag() == OwnerTag::Creature(member)
        });
        owned.filter_map(|located| Self::of(&located)).filter(|row| !row.is_temporary()).collect()
    }

    /// What a sheet may list or not: temporary things, and what the member carries for others.
    pub fn merely_carried_by(member: &Holder) -> Vec<Self> {
        let row = |located: Located<'_>| {
            let is_own = located.tag() == OwnerTag::Creature(member.id);
            Self::of(&located).filter(|row| !is_own || row.is_temporary())
        };
        Located::all(member).into_iter().filter_map(row).collect()
    }

    /// The rows that `qty` units of a kind are taken from, and how many from each, or `None` if there
    /// are too few. A player is taken to part first with what is as it seems, and then with what
    /// they have with them.
    pub fn first_to_go<'a>(
        rows: &'a [Self],
        kind: &ThingKind,
        qty: u64,
        member: HolderId,
    ) -> Option<Vec<(&'a Self, u32)>> {
        let mut alike: Vec<_> = rows.iter().filter(|row| row.kind == *kind).collect();
        alike.sort_by_key(|row| (row.has_secret(), row.holder != member, row.is_attached));
        let mut left = qty;
        let mut taken = Vec::new();
        for row in alike {
            let units = left.min(row.seen.qty.into());
            if units > 0 {
                taken.push((row, units as u32));
            }
            left -= units;
        }
        (left == 0).then_some(taken)
    }

    /// Whether an attachment is part of this row, instead of having one of its own.
    pub fn includes(&self, attachment: &Stack) -> bool {
        self.is_disguised() || self.seen.attached.iter().any(|fitting| fitting.id == attachment.id)
    }

    pub fn is_temporary(&self) -> bool {
        self.seen.condition.temporary
    }

    pub fn is_disguised(&self) -> bool {
        self.stack.unidentified.is_some()
    }

    /// Whether it is disguised, or something on it is.
    pub fn has_secret(&self) -> bool {
        self.is_disguised() || self.stack.attached.iter().any(|part| part.unidentified.is_some())
    }
}

impl Inventory {
    /// Adds up the rows, under the titles that this tool would give them.
    pub fn of(rows: &[Belonging], tool: SheetTool) -> Self {
        Self::with_titles(rows, |row| row.title_to_add(tool))
    }

    pub fn with_titles(rows: &[Belonging], title: impl Fn(&Belonging) -> String) -> Self {
        let mut inventory = Self::default();
        // A thing with no name of its own gives the title, if there is one.
        let (unnamed, named): (Vec<_>, Vec<_>) =
            rows.iter().partition(|row| row.seen.name.is_none());
        for row in unnamed.into_iter().chain(named) {
            match row.seen.money() {
                Some(money) => inventory.money += money,
                None => inventory.add(&row.kind, &title(row), row.seen.qty.into()),
            }
        }
        inventory
    }
}
