//! A sheet that has just been sent, counted in the terms that the party remembers it in.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::import::intake::Intake;
use crate::model::{
    Belonging, Carry, Edit, Holder, HolderId, IncomingStack, Inventory, Located, Party, Refusal,
    Sheet, SheetTool, Stack, ThingKind, Untaken,
};
use crate::text::name::name_key;

/// A row of the sheet, and how the sheet has it carried.
#[derive(Clone)]
pub struct SentRow {
    pub thing: Belonging,
    pub carry: Option<Carry>,
}

impl SentRow {
    /// Some more of it, for the party. Hands are the party's business, so it goes in none.
    pub fn incoming(&self, qty: u32) -> IncomingStack {
        let mut stack = Stack { former_place: None, ..self.thing.stack.clone() };
        stack.attached.retain(|part| self.thing.includes(part));
        let stack = Stack { used: stack.used * u32::from(qty == stack.qty), ..stack.copy(qty) };
        let carry = self.carry.filter(|carry| carry.hands() == 0);
        IncomingStack { invested: Some(stack.invested), carry, stack }
    }
}

/// What the party has for a member.
pub struct PartySide {
    pub rows: Vec<Belonging>,
    pub owned: Inventory,
    /// What the member has with them that a sheet may list or not.
    pub carried: Inventory,
}

impl PartySide {
    pub fn of(member: &Holder, party: &Party, tool: SheetTool) -> Self {
        let rows = Belonging::owned_by(member.id, party);
        let carried = Inventory::of(&Belonging::merely_carried_by(member), tool);
        Self { owned: Inventory::of(&rows, tool), rows, carried }
    }

    pub fn rows_of(&self, kind: &ThingKind) -> impl Iterator<Item = &Belonging> {
        self.rows.iter().filter(move |row| row.kind == *kind)
    }

    /// How many of a kind a sheet can list without any being new. `base` is what it last said.
    pub fn known(&self, kind: &ThingKind, base: &Inventory) -> u64 {
        self.owned.count(kind).max(base.count(kind))
    }
}

#[derive(Clone)]
pub struct SentSheet {
    pub name: String,
    pub tool: SheetTool,
    pub listed: Inventory,
    /// For each kind that is listed, its last row.
    pub rows: BTreeMap<ThingKind, SentRow>,
}

impl SentSheet {
    pub fn new(name: &str, tool: SheetTool, gear: &[IncomingStack], intake: &Intake<'_>) -> Self {
        let mut things = Vec::new();
        let mut rows = BTreeMap::new();
        for IncomingStack { stack, carry, .. } in gear {
            let holder = Holder { stacks: vec![stack.clone()], ..Holder::place(name) };
            let all =
                Located::all(&holder).into_iter().filter_map(|located| Belonging::of(&located));
            for thing in all.filter(|thing| !thing.is_temporary()) {
                let carry = carry.filter(|_| thing.stack.id == stack.id);
                rows.insert(thing.kind.clone(), SentRow { thing: thing.clone(), carry });
                things.push(thing);
            }
        }
        let title = |thing: &Belonging| thing.title_with(intake.spelling_of(&thing.seen.item));
        Self { name: name.into(), tool, listed: Inventory::with_titles(&things, title), rows }
    }

    /// Counts a row that the player has copied from their list as the thing that the list meant. A
    /// tool has no item for a disguise or for a name that the party gave, so the reader takes such a
    /// row for something else.
    pub fn recognise_copies(&mut self, party: &PartySide, base: &Inventory, intake: &Intake<'_>) {
        let known = |kind: &ThingKind| party.known(kind, base);
        let is_new = |kind: &&ThingKind| self.listed.count(kind) > known(kind);
        let mut strangers = BTreeMap::<String, Vec<ThingKind>>::new();
        for kind in self.rows.keys().filter(is_new) {
            let title = self.listed.title(kind).unwrap_or_default();
            strangers.entry(name_key(title)).or_default().push(kind.clone());
        }
        let mystified = self.rows.iter().filter(|(_, row)| row.thing.is_disguised());
        let mystified: Vec<_> =
            mystified.map(|(kind, row)| (kind.clone(), row.thing.stack.item.id.clone())).collect();

        for (kind, line) in party.owned.lines().chain(base.lines()) {
            if strangers.is_empty() || self.listed.count(kind) >= known(kind) {
                continue;
            }
            let ours = party.rows_of(kind).next();
            let names = [Some(line.title.as_str()), ours.and_then(|row| row.seen.name.as_deref())];
            let by_name =
                names.into_iter().flatten().filter_map(|name| strangers.get(&name_key(name)));
            let as_read =
                intake.catalog.recognise(&line.title).map(|read| ThingKind::of(&read.stack));
            // Foundry keeps what a thing really is, under a disguise of its own.
            let by_truth = mystified
                .iter()
                .filter(|(_, item)| ours.is_some_and(|row| row.stack.item.id == *item))
                .map(|(kind, _)| kind);
            for written in by_name.flatten().chain(&as_read).chain(by_truth) {
                let spare = self.listed.count(written).saturating_sub(known(written));
                let qty = spare.min(known(kind).saturating_sub(self.listed.count(kind)));
                // Other fittings on the same thing are a real difference.
                if qty > 0 && !written.is_same_base(kind) {
                    self.count_as(written, kind, qty);
                }
            }
        }
    }

    /// Counts some units of one kind as another, under the sheet's title.
    pub fn count_as(&mut self, written: &ThingKind, meant: &ThingKind, qty: u64) {
        let title = self.listed.title(written).unwrap_or_default().to_owned();
        self.listed.remove(written, qty);
        self.listed.add(meant, &title, qty);
        if let Some(row) = self.rows.get(written).cloned() {
            self.rows.entry(meant.clone()).or_insert(row);
        }
    }

    /// What it lists, without what the member merely carries. `known` is how many of a kind are
    /// accounted for as the member's own.
    pub fn own_part(&self, party: &PartySide, known: impl Fn(&ThingKind) -> u64) -> Inventory {
        let mut own = self.listed.clone();
        for (kind, line) in party.carried.lines() {
            own.remove(kind, line.qty.min(own.count(kind).saturating_sub(known(kind))));
        }
        own
    }

    /// Remembers a sheet that was not synced. With `old`, the party has taken nothing from it, and
    /// so a later sync can still find what the player has done since that one.
    pub fn remember(
        mut self,
        member: HolderId,
        old: Option<&Sheet>,
        intake: &mut Intake<'_>,
    ) -> Result<(), Refusal> {
        let holder = intake.party().holder(member).ok_or_else(Refusal::gone)?;
        let party = PartySide::of(holder, intake.party(), self.tool);
        let base = holder.sheet.as_ref().map(|sheet| sheet.base().clone()).unwrap_or_default();
        self.recognise_copies(&party, &base, intake);
        let said = self.own_part(&party, |kind| party.known(kind, &base));
        let old = old.filter(|_| !said.has_same_counts(&party.owned));
        let untaken = old.filter(|_| !said.has_same_counts(&base));
        let sheet = Sheet {
            name: self.name,
            tool: self.tool,
            said,
            purse: old.map_or(party.owned.money, |old| old.purse),
            untaken: untaken.map(|_| Untaken { sheet_without: base, are_doubts: false }),
        };
        intake.apply_edits([Edit::RememberSheets(vec![(member, Arc::new(sheet))])])
    }
}
