//! The ledger and the debts in a party file, an entry to a line.

use std::collections::HashMap;
use std::sync::Arc;

use super::fields::{Fields, quoted};
use super::raw::{self, Counted, Raw};
use super::raw_ledger::{self, Text};
use super::source::{Blame, Read, number, optional, price, string, text_or_empty};
use crate::model::{
    Account, Change, Debt, Entry, EntryKind, Game, Guise, Ledger, Level, Limit, Name, Night,
    Refusal, Side, Sums, Thing,
};
use crate::text::capitalised;

pub fn level(raw: Raw<'_>) -> Read<'_, Level> {
    Level::try_from(number::<i128>(Limit::Level, raw)?).blame(raw)
}

pub fn debt<'a>(raw: &raw::Debt<'a>, game: Game) -> Read<'a, Debt> {
    let side =
        |raw| Ok(optional(raw, string)?.map_or(Side::Party, |own| Side::Named(Name::new(&own))));
    let (from, to) = (side(raw.from)?, side(raw.to)?);
    if (&from, &to) == (&Side::Party, &Side::Party) {
        return Err(Refusal::new("a debt needs a \"from\" or a \"to\"")).blame(raw.amount);
    }
    Ok(Debt { from, to, amount: price(raw.amount, game)?, note: text_or_empty(raw.note)? })
}

pub fn ledger<'a>(raw: &raw::Party<'a>, game: Game) -> Read<'a, Ledger> {
    let (mut ledger, mut reader) = (Ledger::default(), Reader::default());
    for named in &raw.nights {
        ledger.name_night(
            Night(number(Limit::Number("a night"), named.night)?),
            &string(named.name)?,
        );
    }
    for Counted(entry) in &raw.ledger {
        ledger.push(reader.entry(entry, game)?);
    }
    Ok(ledger)
}

/// The same few names fill a ledger, so each is kept once.
#[derive(Default)]
struct Reader<'r> {
    names: HashMap<&'r str, Name>,
    texts: HashMap<&'r str, Arc<str>>,
}

impl<'r> Reader<'r> {
    fn name(&mut self, Text(name): &'r Text<'_>) -> Name {
        self.names.entry(name).or_insert_with(|| Name::new(name)).clone()
    }

    fn text(&mut self, Text(text): &'r Text<'_>) -> Arc<str> {
        self.texts.entry(text).or_insert_with(|| (**text).into()).clone()
    }

    fn account(&mut self, raw: &'r raw_ledger::Account<'_>) -> Account {
        match raw {
            raw_ledger::Account::Member(name) => Account::Member(self.name(name)),
            raw_ledger::Account::Party => Account::Party,
            raw_ledger::Account::Loot => Account::Loot,
        }
    }

    fn thing(&mut self, raw: &'r raw_ledger::Thing<'_>) -> Thing {
        let disguise = raw.unidentified.as_ref().map(|disguise| self.text(disguise));
        Thing {
            item: self.text(&raw.item),
            name: self.text(&raw.name),
            qty: raw.qty.unwrap_or(1),
            value: raw.value.0,
            from: raw.from.as_ref().map(|from| self.account(from)),
            to: raw.to.as_ref().map(|to| self.account(to)),
            guise: if raw.hidden { Guise::Hidden } else { disguise.map_or(Guise::Open, Guise::As) },
        }
    }

    fn change(&mut self, raw: &'r raw_ledger::Change<'_>) -> Change {
        let all = Sums { worth: raw.worth.0, money: raw.money.0, ahead: raw.ahead.0 };
        let seen = raw.seen.as_ref();
        let seen =
            seen.map(|own| Sums { worth: own.worth.0, money: own.money.0, ahead: own.ahead.0 });
        Change { who: self.account(&raw.who), all, seen: seen.unwrap_or(all) }
    }

    fn entry<'a>(&mut self, raw: &'r raw_ledger::Entry<'a>, game: Game) -> Read<'a, Entry> {
        let debts =
            |raw: &[raw::Debt<'a>]| raw.iter().map(|raw| debt(raw, game)).collect::<Read<'a, _>>();
        Ok(Entry {
            time: raw.time.0,
            night: Night(raw.night),
            kind: raw.kind,
            by: raw.by.iter().map(|raw| self.account(raw)).collect(),
            at: raw.at.as_ref().map(|at| self.name(at)),
            amount: raw.amount.map(|amount| amount.0),
            level: optional(raw.level, level)?,
            corrects: raw.corrects.map(|(night, kind)| (Night(night), kind)),
            things: raw.things.iter().map(|raw| self.thing(raw)).collect(),
            lent: debts(&raw.lent)?,
            repaid: debts(&raw.repaid)?,
            changes: raw.changes.iter().map(|raw| self.change(raw)).collect(),
            note: raw.note.clone(),
        })
    }
}

pub fn debt_to_ron(debt: &Debt, game: Game) -> String {
    let name =
        |side: &Side| if let Side::Named(name) = side { Some(quoted(name.as_str())) } else { None };
    Fields::default()
        .maybe("from", name(&debt.from))
        .maybe("to", name(&debt.to))
        .text("amount", &debt.amount.show(game))
        .text("note", &debt.note)
        .closed()
}

fn account_to_ron(account: &Account) -> String {
    account.name().map_or_else(
        || capitalised(account.belongs().into()),
        |name| format!("Member({})", quoted(name)),
    )
}

fn thing_to_ron(thing: &Thing) -> String {
    let disguise = if let Guise::As(name) = &thing.guise { Some(quoted(name)) } else { None };
    Fields::default()
        .text("item", &thing.item)
        .text("name", &thing.name)
        .unless("qty", thing.qty, 1)
        .unless("value", thing.value.0, 0)
        .maybe("from", thing.from.as_ref().map(account_to_ron))
        .maybe("to", thing.to.as_ref().map(account_to_ron))
        .maybe("unidentified", disguise)
        .unless("hidden", thing.guise == Guise::Hidden, false)
        .closed()
}

fn change_to_ron(Change { who, all, seen }: &Change) -> String {
    fn sums<'a>(fields: &'a mut Fields, sums: &Sums) -> &'a mut Fields {
        fields
            .unless("worth", sums.worth, 0)
            .unless("money", sums.money, 0)
            .unless("ahead", sums.ahead, 0)
    }
    let seen = (seen != all).then(|| sums(&mut Fields::default(), seen).closed());
    sums(Fields::default().set("who", account_to_ron(who)), all).maybe("seen", seen).closed()
}

pub fn entry_to_ron(entry: &Entry, game: Game) -> String {
    let kind = |kind: EntryKind| capitalised(kind.to_string());
    Fields::default()
        .set("time", format_args!("\"{}\"", entry.time))
        .set("night", entry.night)
        .set("kind", kind(entry.kind))
        .list("by", entry.by.iter().map(account_to_ron))
        .maybe("at", entry.at.as_ref().map(|at| quoted(at.as_str())))
        .maybe("amount", entry.amount.map(|amount| amount.0))
        .maybe("level", entry.level)
        .maybe("corrects", entry.corrects.map(|(night, of)| format!("({night}, {})", kind(of))))
        .list("things", entry.things.iter().map(thing_to_ron))
        .list("lent", entry.lent.iter().map(|debt| debt_to_ron(debt, game)))
        .list("repaid", entry.repaid.iter().map(|debt| debt_to_ron(debt, game)))
        .list("changes", entry.changes.iter().map(change_to_ron))
        .text("note", &entry.note)
        .closed()
}
