//! Writing the ledger and the debts, one entry to a line.

use super::fields::{RonFields, quoted};
use super::names::HolderLabels;
use crate::model::{
    Amounts, Appearance, Debt, DebtSide, Description, Entry, EntryKind, Game, HolderId, Movement,
    Owner, OwnerChange, Reach, UnitState,
};
use crate::text::capitalised;

pub struct LedgerWriter<'a> {
    pub labels: &'a HolderLabels,
    pub game: Game,
}

/// Writes a description. `count` is the quantity to write, and the value is that of `qty` units.
fn description(fields: &mut RonFields, description: &Description, qty: u128, count: u128) {
    let value = description.unit_value.times(qty);
    fields
        .text("item", &description.item)
        .text("name", &description.name)
        .set_unless_default("qty", count, 1)
        .set_unless_default("value", value.rounded_down().0, 0)
        .set_if_some("fraction", value.fraction().map(|(over, under)| format!("({over}, {under})")))
        .set_if_some("on", description.etched_on.as_deref().map(quoted));
}

/// Writes what some units are, and what players take them for.
fn appearance(state: &UnitState, qty: u128, count: u128) -> RonFields {
    let mut fields = RonFields::default();
    description(&mut fields, &state.description, qty, count);
    match &state.appearance {
        Appearance::Undisguised => &mut fields,
        Appearance::Unseen => fields.set("unseen", true),
        Appearance::DisguisedAs(seen) if *seen == Description::named(&seen.name) => {
            fields.set("unidentified", quoted(&seen.name))
        }
        Appearance::DisguisedAs(seen) => {
            let mut inner = RonFields::default();
            description(&mut inner, seen, qty, 1);
            fields.set("looks_like", inner.in_brackets())
        }
    };
    fields
}

impl LedgerWriter<'_> {
    pub fn debt(&self, debt: &Debt) -> String {
        let name = |side: &DebtSide| match side {
            DebtSide::Owner(owner) => owner.member().map(|id| self.labels.get(id).to_owned()),
            DebtSide::Outsider(outsider) => Some(format!("Outsider({})", quoted(outsider.name()))),
        };
        RonFields::default()
            .set_if_some("from", name(&debt.from))
            .set_if_some("to", name(&debt.to))
            .text("amount", &debt.amount.show(self.game))
            .text("note", &debt.note)
            .in_brackets()
    }

    fn owner(&self, owner: Owner) -> String {
        match owner {
            Owner::Member(id) => format!("Member({})", self.labels.get(id)),
            Owner::Party => "Party".into(),
            Owner::Loot => "Loot".into(),
        }
    }

    /// Writes a movement. `at` is the place that the entry gives for all its loot.
    fn movement(&self, movement: &Movement, at: Option<HolderId>) -> Option<String> {
        let latest = movement.latest_state()?;
        let was = movement.from.as_ref().filter(|from| {
            (&from.description, &from.appearance) != (&latest.description, &latest.appearance)
        });
        let mut fields = appearance(
            latest,
            movement.qty,
            if latest.description.is_by_the_coin() { 1 } else { movement.qty },
        );
        fields
            .set_unless_default("uses", movement.uses, 0)
            .set_if_some("was", was.map(|was| appearance(was, movement.qty, 1).in_brackets()));
        for (state, owner_key, place_key) in
            [(&movement.from, "from", "from_place"), (&movement.to, "to", "to_place")]
        {
            let Some(state) = state else { continue };
            let end = match state.reach {
                Reach::AtHand => self.owner(state.owner),
                Reach::Away => "Away".into(),
                Reach::Hidden => format!("Hidden({})", self.owner(state.owner)),
            };
            let place = state.place.filter(|_| at.is_none() || state.owner != Owner::Loot);
            fields
                .set(owner_key, end)
                .set_if_some(place_key, place.map(|place| self.labels.get(place)));
        }
        Some(
            fields
                .set_unless_default("recounted", movement.recounted, 0)
                .set_unless_default("unlisted", movement.is_unlisted, false)
                .in_brackets(),
        )
    }

    fn change(
        &self,
        &OwnerChange { owner, amounts: Amounts { worth, money, ahead } }: &OwnerChange,
    ) -> String {
        match ahead {
            0 => format!("({}, {worth}, {money})", self.owner(owner)),
            _ => format!("({}, {worth}, {money}, {ahead})", self.owner(owner)),
        }
    }

    pub fn entry(&self, entry: &Entry) -> String {
        let kind = |kind: EntryKind| capitalised(kind.to_string());
        let things = || {
            entry
                .movements
                .iter()
                .filter(|movement| entry.kind.is_silent() || !movement.is_implied_by_changes())
        };
        let loot = things().flat_map(Movement::states).filter(|state| state.owner == Owner::Loot);
        let at = loot.map(|state| state.place).reduce(|a, b| a.filter(|_| a == b)).flatten();
        RonFields::default()
            .set("time", format_args!("\"{}\"", entry.time))
            .set("night", entry.night)
            .set("kind", kind(entry.kind))
            .list("by", entry.by.iter().map(|&owner| self.owner(owner)))
            .set_if_some("at", at.map(|at| self.labels.get(at)))
            .set_if_some("amount", entry.amount.map(|amount| amount.0))
            .set_if_some("downtime", entry.downtime)
            .set_unless_default("days", entry.days, 0)
            .set_unless_default("miles", entry.miles, 0)
            .set_if_some("level", entry.level)
            .set_if_some(
                "corrects",
                entry.corrects.map(|(night, of)| format!("({night}, {})", kind(of))),
            )
            .list("hid", entry.places_hidden.iter().map(|&place| self.labels.get(place).to_owned()))
            .list("things", things().filter_map(|movement| self.movement(movement, at)))
            .list("lent", entry.lent.iter().map(|debt| self.debt(debt)))
            .list("repaid", entry.repaid.iter().map(|debt| self.debt(debt)))
            .list("changes", entry.changes.iter().map(|change| self.change(change)))
            .set_if_some("phone", entry.phone.map(|member| self.labels.get(member)))
            .text("note", &entry.note)
            .in_brackets()
    }
}
