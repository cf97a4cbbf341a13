//! The ledger and the debts in a party file, an entry to a line.

use super::fields::{Fields, quoted};
use super::names::Labels;
use crate::model::{
    Change, Debt, Description, Entry, EntryKind, Game, HolderId, Look, Owner, Reach, Side, State,
    Sums, Thing,
};
use crate::text::capitalised;

pub struct LedgerWriter<'a> {
    pub labels: &'a Labels,
    pub game: Game,
}

/// `count` is the quantity to write. The value is that of `qty` units.
fn description(fields: &mut Fields, is: &Description, qty: u128, count: u128) {
    let value = is.each.times(qty);
    fields
        .text("item", &is.item)
        .text("name", &is.name)
        .unless("qty", count, 1)
        .unless("value", value.rounded_down().0, 0)
        .maybe("fraction", value.fraction().map(|(over, under)| format!("({over}, {under})")))
        .maybe("on", is.etched_on.as_deref().map(quoted));
}

/// What so many units are, and what players take them for.
fn appearance(state: &State, qty: u128, count: u128) -> Fields {
    let mut fields = Fields::default();
    description(&mut fields, &state.is, qty, count);
    match &state.look {
        Look::AsItIs => &mut fields,
        Look::Unseen => fields.set("unseen", true),
        Look::As(seen) if *seen == Description::named(&seen.name) => {
            fields.set("unidentified", quoted(&seen.name))
        }
        Look::As(seen) => {
            let mut inner = Fields::default();
            description(&mut inner, seen, qty, 1);
            fields.set("looks_like", inner.closed())
        }
    };
    fields
}

impl LedgerWriter<'_> {
    pub fn debt(&self, debt: &Debt) -> String {
        let name = |side: &Side| match side {
            Side::Owner(owner) => owner.member().map(|id| self.labels.get(id).to_owned()),
            Side::Outsider(outsider) => Some(format!("Outsider({})", quoted(outsider.name()))),
        };
        Fields::default()
            .maybe("from", name(&debt.from))
            .maybe("to", name(&debt.to))
            .text("amount", &debt.amount.show(self.game))
            .text("note", &debt.note)
            .closed()
    }

    fn owner(&self, owner: Owner) -> String {
        match owner {
            Owner::Member(id) => format!("Member({})", self.labels.get(id)),
            Owner::Party => "Party".into(),
            Owner::Loot => "Loot".into(),
        }
    }

    /// `at` is the place that the entry gives for all its loot.
    fn thing(&self, thing: &Thing, at: Option<HolderId>) -> Option<String> {
        let latest = thing.latest()?;
        let was =
            thing.from.as_ref().filter(|from| (&from.is, &from.look) != (&latest.is, &latest.look));
        let mut fields =
            appearance(latest, thing.qty, if latest.is.is_by_the_coin() { 1 } else { thing.qty });
        fields
            .unless("uses", thing.uses, 0)
            .maybe("was", was.map(|was| appearance(was, thing.qty, 1).closed()));
        for (state, owner_key, place_key) in
            [(&thing.from, "from", "from_place"), (&thing.to, "to", "to_place")]
        {
            let Some(state) = state else { continue };
            let end = match state.reach {
                Reach::AtHand => self.owner(state.owner),
                Reach::Away => "Away".into(),
                Reach::Hidden => format!("Hidden({})", self.owner(state.owner)),
            };
            let place = state.place.filter(|_| at.is_none() || state.owner != Owner::Loot);
            fields.set(owner_key, end).maybe(place_key, place.map(|place| self.labels.get(place)));
        }
        Some(
            fields
                .unless("recounted", thing.recounted, 0)
                .unless("unlisted", thing.is_unlisted, false)
                .closed(),
        )
    }

    fn change(&self, &Change { who, sums: Sums { worth, money, ahead } }: &Change) -> String {
        match ahead {
            0 => format!("({}, {worth}, {money})", self.owner(who)),
            _ => format!("({}, {worth}, {money}, {ahead})", self.owner(who)),
        }
    }

    pub fn entry(&self, entry: &Entry) -> String {
        let kind = |kind: EntryKind| capitalised(kind.to_string());
        let things = || {
            entry
                .things
                .iter()
                .filter(|thing| entry.kind.is_silent() || !thing.goes_without_saying())
        };
        let loot = things().flat_map(Thing::states).filter(|state| state.owner == Owner::Loot);
        let at = loot.map(|state| state.place).reduce(|a, b| a.filter(|_| a == b)).flatten();
        Fields::default()
            .set("time", format_args!("\"{}\"", entry.time))
            .set("night", entry.night)
            .set("kind", kind(entry.kind))
            .list("by", entry.by.iter().map(|&owner| self.owner(owner)))
            .maybe("at", at.map(|at| self.labels.get(at)))
            .maybe("amount", entry.amount.map(|amount| amount.0))
            .unless("days", entry.days, 0)
            .unless("miles", entry.miles, 0)
            .maybe("level", entry.level)
            .maybe("corrects", entry.corrects.map(|(night, of)| format!("({night}, {})", kind(of))))
            .list("hid", entry.hid.iter().map(|&place| self.labels.get(place).to_owned()))
            .list("things", things().filter_map(|thing| self.thing(thing, at)))
            .list("lent", entry.lent.iter().map(|debt| self.debt(debt)))
            .list("repaid", entry.repaid.iter().map(|debt| self.debt(debt)))
            .list("changes", entry.changes.iter().map(|change| self.change(change)))
            .text("note", &entry.note)
            .closed()
    }
}
