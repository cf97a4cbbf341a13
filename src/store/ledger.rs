//! The ledger and the debts in a party file, an entry to a line.

use std::collections::HashMap;
use std::sync::Arc;

use super::fields::{Fields, quoted};
use super::raw::{self, Counted, Raw};
use super::source::{
    Blame, Read, flag, number, optional, price, scalar, spelled, string, text_or_empty, word,
};
use crate::model::{
    Account, Change, Debt, Entry, EntryKind, Game, Guise, Ledger, Level, Limit, Money, Name, Night,
    Refusal, Side, Sums, Thing,
};
use crate::text::{self, capitalised};

/// More than the dearest party that the other limits allow, and little enough to add up.
const MOST: u128 = 10u128.pow(30);

fn amount(raw: Raw<'_>) -> Read<'_, i128> {
    let (text, why) = (spelled(raw), "expected a whole number of cp or credits");
    let amount = text.parse().ok().or_else(|| text::number::parse_signed(text));
    let amount = amount.filter(|amount| amount.unsigned_abs() <= MOST);
    amount.ok_or_else(|| format!("{why}, not {}", text::clip(text, 40))).blame(raw)
}

fn unsigned<T: TryFrom<i128>>(raw: Raw<'_>) -> Read<'_, T> {
    T::try_from(amount(raw)?).map_err(|_| Refusal::new("this is negative, or too great")).blame(raw)
}

fn sums<'a>([worth, money, ahead]: [Option<Raw<'a>>; 3]) -> Read<'a, Sums> {
    let read = |raw| optional(raw, amount).map(Option::unwrap_or_default);
    Ok(Sums { worth: read(worth)?, money: read(money)?, ahead: read(ahead)? })
}

pub fn level(raw: Raw<'_>) -> Read<'_, Level> {
    Level::try_from(number::<i128>(Limit::Level, raw)?).blame(raw)
}

fn night(raw: Raw<'_>) -> Read<'_, Night> {
    number(Limit::Number("a night"), raw).map(Night)
}

/// A list of exactly the right size, since there may be a great many.
fn each<'a, R, T>(raw: &[R], mut read: impl FnMut(&R) -> Read<'a, T>) -> Read<'a, Vec<T>> {
    let mut all = Vec::with_capacity(raw.len());
    raw.iter().try_for_each(|raw| read(raw).map(|one| all.push(one))).map(|()| all)
}

/// The same few names fill a ledger, so each is kept once.
pub struct Reader<'a> {
    game: Game,
    names: HashMap<&'a str, Name>,
    texts: HashMap<&'a str, Arc<str>>,
}

impl<'a> Reader<'a> {
    pub fn new(game: Game) -> Self {
        Self { game, names: HashMap::new(), texts: HashMap::new() }
    }

    fn name(&mut self, raw: Raw<'a>) -> Read<'a, Name> {
        if let Some(name) = self.names.get(raw.get_ron()) {
            return Ok(name.clone());
        }
        Ok(self.names.entry(raw.get_ron()).or_insert(Name::new(&string(raw)?)).clone())
    }

    fn text(&mut self, raw: Raw<'a>) -> Read<'a, Arc<str>> {
        if let Some(text) = self.texts.get(raw.get_ron()) {
            return Ok(text.clone());
        }
        Ok(self.texts.entry(raw.get_ron()).or_insert(string(raw)?.into()).clone())
    }

    fn account(&mut self, raw: Raw<'a>) -> Read<'a, Account> {
        match spelled(raw) {
            word if word.eq_ignore_ascii_case("party") => Ok(Account::Party),
            word if word.eq_ignore_ascii_case("loot") => Ok(Account::Loot),
            word if word.ends_with(['"', '#']) => self.name(raw).map(Account::Member),
            word => {
                Err(text::unknown("owner", word, ["Party", "Loot", "a name in quotes"])).blame(raw)
            }
        }
    }

    pub fn debt(&mut self, raw: &raw::Debt<'a>) -> Read<'a, Debt> {
        let mut side = |raw| {
            optional(raw, |raw| self.name(raw)).map(|name| name.map_or(Side::Party, Side::Named))
        };
        let (from, to) = (side(raw.from)?, side(raw.to)?);
        if (&from, &to) == (&Side::Party, &Side::Party) {
            return Err(Refusal::new("a debt needs a \"from\" or a \"to\"")).blame(raw.amount);
        }
        Ok(Debt { from, to, amount: price(raw.amount, self.game)?, note: text_or_empty(raw.note)? })
    }

    fn thing(&mut self, raw: &raw::Thing<'a>) -> Read<'a, Thing> {
        let disguise = optional(raw.unidentified, |raw| self.text(raw))?;
        let is_hidden = optional(raw.hidden, flag)?.unwrap_or(false);
        Ok(Thing {
            item: optional(raw.item, |raw| self.text(raw))?.unwrap_or_default(),
            name: optional(raw.name, |raw| self.text(raw))?.unwrap_or_default(),
            qty: optional(raw.qty, unsigned)?.unwrap_or(1),
            value: Money(optional(raw.value, unsigned)?.unwrap_or(0)),
            from: optional(raw.from, |raw| self.account(raw))?,
            to: optional(raw.to, |raw| self.account(raw))?,
            guise: if is_hidden { Guise::Hidden } else { disguise.map_or(Guise::Open, Guise::As) },
        })
    }

    fn change(&mut self, raw: &raw::Change<'a>) -> Read<'a, Change> {
        let all = sums([raw.worth, raw.money, raw.ahead])?;
        let seen = raw.seen.as_ref().map(|seen| sums([seen.worth, seen.money, seen.ahead]));
        Ok(Change { who: self.account(raw.who)?, all, seen: seen.unwrap_or(Ok(all))? })
    }

    fn entry(&mut self, raw: &raw::Entry<'a>) -> Read<'a, Entry> {
        let time = scalar(raw.time)?;
        let unreadable = |_| {
            format!(
                "\"{}\" is not a time: write it like \"2026-03-07T20:14:00Z\"",
                text::clip(&time, 40)
            )
        };
        let corrects = |(of, kind)| Ok((night(of)?, word("kind", kind)?));
        Ok(Entry {
            time: time.parse().map_err(unreadable).blame(raw.time)?,
            night: night(raw.night)?,
            kind: word("kind", raw.kind)?,
            by: each(&raw.by, |raw| self.account(raw))?,
            at: optional(raw.at, |raw| self.name(raw))?,
            amount: optional(raw.amount, unsigned)?.map(Money),
            level: optional(raw.level, level)?,
            corrects: raw.corrects.map(corrects).transpose()?,
            things: each(&raw.things, |raw| self.thing(raw))?,
            lent: each(&raw.lent, |raw| self.debt(raw))?,
            repaid: each(&raw.repaid, |raw| self.debt(raw))?,
            changes: each(&raw.changes, |raw| self.change(raw))?,
            note: text_or_empty(raw.note)?,
        })
    }

    pub fn ledger(&mut self, raw: &raw::Party<'a>) -> Read<'a, Ledger> {
        let mut ledger = Ledger::default();
        for named in &raw.nights {
            ledger.name_night(night(named.night)?, &string(named.name)?);
        }
        for Counted(entry) in &raw.ledger {
            ledger.push(self.entry(entry)?);
        }
        Ok(ledger)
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
    account.name().map_or_else(|| capitalised(account.belongs().into()), quoted)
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
