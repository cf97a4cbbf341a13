//! The ledger for people and programs, and a night's recap for the group's chat.

use std::borrow::Cow;

use jiff::tz::TimeZone;
use serde::Serialize;

use super::spreadsheet::guard;
use super::{Format, chat, json, markdown};
use crate::model::{Account, Audience, Entry, Game, Money, Night, Party, Side, Sums};
use crate::text::name::key;
use crate::text::{fit, opening, printable};

/// Which entries are wanted.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub who: Option<Account>,
    /// Part of a thing's name.
    pub item: Option<String>,
    pub night: Option<Night>,
    /// The first night that is wanted.
    pub since: Option<Night>,
}

impl Query {
    fn admits(&self, entry: &Entry) -> bool {
        let has = |part: &String| {
            let part = key(part);
            let is_meant = |name: &str| !name.is_empty() && key(name).contains(&part);
            entry.things.iter().any(|thing| is_meant(&thing.name) || is_meant(&thing.item))
        };
        self.night.is_none_or(|night| night == entry.night)
            && self.since.is_none_or(|since| since <= entry.night)
            && self.who.as_ref().is_none_or(|who| entry.concerns(who))
            && self.item.as_ref().is_none_or(has)
    }
}

/// Every name that `--who` can take for a member, present or departed, or for an outsider.
pub fn people(party: &Party, audience: Audience) -> Vec<Account> {
    let mut people: std::collections::BTreeSet<Account> =
        party.owners().map(|owner| party.account(owner)).collect();
    for entry in party.ledger.entries().filter_map(|entry| audience.entry(entry)) {
        people.extend(entry.accounts().cloned());
        for side in entry.debts().flat_map(|debt| [&debt.from, &debt.to]) {
            people.extend(if let Side::Named(name) = side {
                Some(Account::Member(name.clone()))
            } else {
                None
            });
        }
    }
    people.into_iter().collect()
}

/// `Night 3: The Drowned Keep · 2026-03-07`, for the night that the entry is of.
pub fn heading(party: &Party, entry: &Entry, zone: &TimeZone) -> String {
    format!("{} · {}", party.ledger.title(entry.night), zone.to_datetime(entry.time).date())
}

pub fn hour(entry: &Entry, zone: &TimeZone) -> String {
    zone.to_datetime(entry.time).strftime("%H:%M").to_string()
}

/// The whole entry in paragraphs: its sentence, what it did to each owner, and each of many things.
pub fn particulars(entry: &Entry, game: Game) -> Vec<String> {
    let changes = entry.changes.iter().filter(|change| change.all != Sums::ZERO).map(|change| {
        let Sums { worth, money, ahead } = change.all;
        let parts = [(money, "in coins"), (worth - money, "in things"), (ahead, "ahead")];
        let parts = parts.into_iter().filter(|&(amount, _)| amount != 0);
        let parts: Vec<_> =
            parts.map(|(by, what)| format!("{} {what}", Money::show_signed(by, game))).collect();
        opening(format!("{}: {}.", change.who.as_owner(), parts.join(", ")))
    });
    let things: Vec<String> = entry.things.iter().map(|thing| thing.label(game)).collect();
    let things = (things.len() > 3).then(|| format!("In all: {}.", things.join(", ")));
    [entry.told(game) + "."].into_iter().chain(changes).chain(things).collect()
}

struct Row<'a> {
    entry: Cow<'a, Entry>,
    /// What it did to the purse that was asked for, and what that then held.
    purse: Option<(i128, i128)>,
}

/// Part of a ledger, as an audience may see it.
pub struct Extract<'a> {
    party: &'a Party,
    rows: Vec<Row<'a>>,
    zone: TimeZone,
}

#[derive(Serialize)]
struct Entries<'a> {
    entries: Vec<JsonEntry<'a>>,
}

/// Its keys are a public interface: they are only ever added to.
#[derive(Serialize)]
struct JsonEntry<'a> {
    night: u32,
    time: String,
    kind: &'static str,
    text: String,
    note: Option<&'a str>,
    changes: Vec<JsonChange<'a>>,
}

#[derive(Serialize)]
struct JsonChange<'a> {
    who: Option<&'a str>,
    belongs: &'static str,
    worth: i128,
    money: i128,
}

impl<'a> Extract<'a> {
    /// `zone` is where the dates and hours that people read are for.
    pub fn new(party: &'a Party, audience: Audience, query: &Query, zone: TimeZone) -> Self {
        let (mut balance, mut rows) = (0, Vec::new());
        for entry in party.ledger.entries().filter_map(|entry| audience.entry(entry)) {
            let change = query.who.as_ref().map(|who| entry.change(who).money);
            balance += change.unwrap_or(0);
            let purse = change.map(|change| (change, balance));
            rows.extend(query.admits(&entry).then_some(Row { entry, purse }));
        }
        Self { party, rows, zone }
    }

    pub fn render(&self, format: Format) -> std::io::Result<String> {
        match format {
            Format::Text => Ok(self.text()),
            Format::Json => json::write(&Entries {
                entries: self.rows.iter().map(|row| self.json(&row.entry)).collect(),
            }),
            Format::Markdown => Ok(self.markdown()),
            Format::Csv => self.csv(),
        }
    }

    /// Each night's heading, and its rows.
    fn nights(&self) -> impl Iterator<Item = (String, &[Row<'a>])> {
        self.rows
            .chunk_by(|a, b| a.entry.night == b.entry.night)
            .map(|rows| (heading(self.party, &rows[0].entry, &self.zone), rows))
    }

    /// Each night's heading, and the sentences of its entries.
    pub(super) fn told(&self) -> Vec<(String, Vec<String>)> {
        let told =
            |rows: &[Row<'_>]| rows.iter().map(|row| row.entry.told(self.party.game)).collect();
        self.nights().map(|(heading, rows)| (heading, told(rows))).collect()
    }

    /// The change, and the balance.
    fn purse(&self, row: &Row<'_>) -> Option<(String, String)> {
        let (game, (change, balance)) = (self.party.game, row.purse?);
        let change = if change == 0 { String::new() } else { Money::show_signed(change, game) };
        Some((change, Money::show_signed(balance, game).trim_start_matches('+').into()))
    }

    fn text(&self) -> String {
        let mut lines = Vec::new();
        for (heading, rows) in self.nights() {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.push(heading);
            lines.extend(rows.iter().map(|row| {
                let purse =
                    self.purse(row).map(|(change, has)| format!("{change:>18} {has:>18}  "));
                let (hour, kind) = (hour(&row.entry, &self.zone), fit(row.entry.kind.into(), 9));
                format!(
                    "  {hour}  {kind}  {}{}",
                    purse.unwrap_or_default(),
                    row.entry.told(self.party.game)
                )
            }));
        }
        lines.extend(lines.is_empty().then(|| "No entry matches.".into()));
        lines.iter().map(|line| printable(line).into_owned() + "\n").collect()
    }

    fn markdown(&self) -> String {
        let name = if self.party.name.is_empty() { "Party" } else { &self.party.name };
        let mut out = format!("# {}: ledger\n", markdown::escaped(name));
        for (heading, rows) in self.nights() {
            let (titles, rule) =
                if rows[0].purse.is_some() { (" Change | Purse |", "--:|--:|") } else { ("", "") };
            out += &format!("\n## {}\n\n", markdown::escaped(&heading));
            out += &format!("| Time | Kind | Entry |{titles}\n|---|---|---|{rule}\n");
            for row in rows {
                let purse = self.purse(row).map(|(change, has)| format!(" {change} | {has} |"));
                let (hour, told) = (
                    hour(&row.entry, &self.zone),
                    markdown::escaped(&row.entry.told(self.party.game)),
                );
                out += &format!(
                    "| {hour} | {} | {told} |{}\n",
                    row.entry.kind,
                    purse.unwrap_or_default()
                );
            }
        }
        out
    }

    fn json(&self, entry: &'a Entry) -> JsonEntry<'a> {
        let changes = entry.changes.iter().filter(|own| (own.all.worth, own.all.money) != (0, 0));
        JsonEntry {
            night: entry.night.0,
            time: entry.time.to_string(),
            kind: entry.kind.into(),
            text: entry.sentence(self.party.game),
            note: Some(&*entry.note).filter(|note| !note.is_empty()),
            changes: changes
                .map(|own| JsonChange {
                    who: own.who.name(),
                    belongs: own.who.belongs(),
                    worth: own.all.worth,
                    money: own.all.money,
                })
                .collect(),
        }
    }

    /// A row for each change, so that a column adds up; an entry with none has one all the same.
    fn csv(&self) -> std::io::Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer
            .write_record("entry night time kind text note who belongs worth money".split(' '))?;
        for (row, number) in self.rows.iter().zip(1u32..) {
            let JsonEntry { night, time, kind, text, note, changes } = self.json(&row.entry);
            let entry = [
                number.to_string(),
                night.to_string(),
                time,
                kind.into(),
                guard(&text),
                guard(note.unwrap_or("")),
            ];
            let cells = |own: &JsonChange<'_>| {
                [
                    guard(own.who.unwrap_or("")),
                    own.belongs.into(),
                    own.worth.to_string(),
                    own.money.to_string(),
                ]
            };
            for change in changes.iter().map(cells).chain(changes.is_empty().then(Default::default))
            {
                writer.write_record(entry.iter().chain(&change))?;
            }
        }
        super::csv::finish(writer)
    }
}

/// One night as the players may see it, in chat messages.
pub fn recap(party: &Party, night: Night, zone: TimeZone) -> Vec<String> {
    let query = Query { night: Some(night), ..Query::default() };
    let extract = Extract::new(party, Audience::Players, &query, zone);
    let block = |(heading, entries): (String, Vec<String>)| {
        [heading].into_iter().chain(entries.iter().map(|entry| format!("- {entry}"))).collect()
    };
    let blocks: Vec<Vec<String>> = extract.told().into_iter().map(block).collect();
    if blocks.is_empty() { Vec::new() } else { chat::in_messages(blocks) }
}
