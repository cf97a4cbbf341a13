//! The ledger for people and programs, and a night's recap for the group's chat.

use jiff::tz::TimeZone;
use serde::Serialize;

use super::spreadsheet::escape_cell;
use super::{chat, json, markdown};
use crate::model::{
    Amounts, Audience, Debt, DebtSide, Entry, Money, Night, Owner, Party, PlayersLedger,
    gear_as_seen,
};
use crate::text::name::name_key;
use crate::text::{as_sentence_start, clip_and_pad, printable};

/// Which entries are wanted.
#[derive(Clone, Debug, Default)]
pub struct LedgerQuery {
    pub who: Option<DebtSide>,
    /// Only entries with a thing that has this in its name.
    pub item: Option<String>,
    pub night: Option<Night>,
    /// Only this many of the latest nights.
    pub last_nights: Option<u32>,
}

impl LedgerQuery {
    /// Whether the entry is wanted. `last` is the ledger's last night.
    fn matches(&self, entry: &Entry, last: Night) -> bool {
        let has = |part: &String| {
            let part = name_key(part);
            let is_meant = |name: &str| !name.is_empty() && name_key(name).contains(&part);
            entry
                .mentions()
                .iter()
                .any(|mention| is_meant(&mention.name) || is_meant(&mention.item))
        };
        let concerns = |who: &DebtSide| match who {
            DebtSide::Owner(owner) => entry.concerns(*owner),
            DebtSide::Outsider(_) => entry.debts().any(|debt| debt.sides().contains(&who)),
        };
        self.night.is_none_or(|night| night == entry.night)
            && self.last_nights.is_none_or(|nights| entry.night.is_among_last(nights, last))
            && self.who.as_ref().is_none_or(concerns)
            && self.item.as_ref().is_none_or(has)
    }
}

/// Everyone whom `--who` can mean by name: the members, then those who have left, then outsiders.
pub fn people(party: &Party, audience: Audience) -> Vec<(String, DebtSide)> {
    let party = audience.view(party);
    let owners = party.owners().chain(party.ledger.entries().flat_map(Entry::owners));
    let members = owners.filter(|owner| owner.member().is_some()).map(DebtSide::Owner);
    let debts = party.ledger.entries().flat_map(Entry::debts).chain(party.debts.iter());
    let mut people: Vec<(String, DebtSide)> = Vec::new();
    for side in
        members.chain(debts.flat_map(Debt::sides).cloned()).filter(|side| !side.is(Owner::Party))
    {
        if people.iter().all(|(_, known)| *known != side) {
            people.push((party.side_name(&side), side));
        }
    }
    people
}

/// The heading of the entry's night: `Night 3: The Drowned Keep · 2026-03-07`.
pub fn heading(party: &Party, entry: &Entry, zone: &TimeZone) -> String {
    format!("{} · {}", party.ledger.night_title(entry.night), zone.to_datetime(entry.time).date())
}

pub fn hour(entry: &Entry, zone: &TimeZone) -> String {
    zone.to_datetime(entry.time).strftime("%H:%M").to_string()
}

/// The whole entry in paragraphs: its sentence, what it did to each owner, and its things if the
/// sentence leaves some out.
pub fn entry_details(entry: &Entry, party: &Party) -> Vec<String> {
    let game = party.game;
    let in_money = format!("in {}", game.word_for_money());
    let changes =
        entry.changes.iter().filter(|change| change.amounts != Amounts::ZERO).map(|change| {
            let Amounts { worth, money, ahead } = change.amounts;
            let parts =
                [(money, in_money.as_str()), (worth - money, "in things"), (ahead, "ahead")];
            let parts = parts.into_iter().filter(|&(amount, _)| amount != 0);
            let parts: Vec<_> = parts
                .map(|(by, what)| format!("{} {what}", Money::show_signed(by, game)))
                .collect();
            as_sentence_start(format!(
                "{}: {}.",
                party.owner_name(change.owner).as_owner(),
                parts.join(", ")
            ))
        });
    let things: Vec<String> = entry.mentions().iter().map(|mention| mention.label(game)).collect();
    let things = (things.len() > 3).then(|| format!("In all: {}.", things.join(", ")));
    [entry.sentence_with_note(party) + "."].into_iter().chain(changes).chain(things).collect()
}

#[derive(Clone, Copy)]
struct Row<'a> {
    entry: &'a Entry,
    /// If one owner was asked for: how the entry changed their purse, and what the purse then held.
    purse: Option<(i128, i128)>,
}

/// Part of a ledger, as an audience may see it.
pub struct LedgerReport {
    party: Party,
    /// The index of each wanted entry, with the purse for its row.
    wanted: Vec<(usize, Option<(i128, i128)>)>,
    zone: TimeZone,
}

#[derive(Serialize)]
struct Entries<'a> {
    entries: Vec<JsonEntry<'a>>,
}

/// One entry in JSON. Its keys are a public interface: they are only ever added to.
#[derive(Serialize)]
struct JsonEntry<'a> {
    night: u32,
    time: String,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    downtime: Option<String>,
    text: String,
    note: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    phone: Option<&'a str>,
    changes: Vec<JsonChange<'a>>,
}

#[derive(Serialize)]
struct JsonChange<'a> {
    who: Option<&'a str>,
    belongs: &'static str,
    worth: i128,
    money: i128,
}

impl LedgerReport {
    /// `zone` is the time zone that dates and hours are shown in.
    pub fn new(party: &Party, audience: Audience, query: &LedgerQuery, zone: TimeZone) -> Self {
        let party = match (audience, query.last_nights) {
            (Audience::Players, Some(nights)) => Party {
                ledger: PlayersLedger::of_last_nights(party, nights).ledger,
                ..gear_as_seen(party)
            },
            _ => audience.view(party).into_owned(),
        };
        let last = party.ledger.last().map(|entry| entry.night).unwrap_or_default();
        // The ledger may lack its oldest entries, so the first balance is worked back from the total.
        let mut balance = query.who.as_ref().and_then(DebtSide::owner).map_or(0, |owner| {
            let changes = party.ledger.entries().map(|entry| entry.change_for(owner).money);
            party.ledger.total(owner).money - changes.sum::<i128>()
        });
        let mut wanted = Vec::new();
        for (index, entry) in party.ledger.entries().enumerate() {
            let change = query
                .who
                .as_ref()
                .map(|who| who.owner().map_or(0, |owner| entry.change_for(owner).money));
            balance += change.unwrap_or(0);
            let purse = change.map(|change| (change, balance));
            wanted.extend(query.matches(entry, last).then_some((index, purse)));
        }
        Self { party, wanted, zone }
    }

    pub(super) fn json(&self) -> std::io::Result<String> {
        json::write(&Entries {
            entries: self.rows().map(|row| self.json_entry(row.entry)).collect(),
        })
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.wanted
            .iter()
            .filter_map(|&(index, purse)| Some(Row { entry: self.party.ledger.get(index)?, purse }))
    }

    /// Each night's heading, and its rows.
    fn nights(&self) -> Vec<(String, Vec<Row<'_>>)> {
        let rows: Vec<Row<'_>> = self.rows().collect();
        let nights = rows.chunk_by(|a, b| a.entry.night == b.entry.night);
        nights
            .map(|rows| (heading(&self.party, rows[0].entry, &self.zone), rows.to_vec()))
            .collect()
    }

    /// Each night's heading, and the sentences of its entries.
    pub(super) fn sentences(&self) -> Vec<(String, Vec<String>)> {
        let told = |rows: &[Row<'_>]| {
            rows.iter().map(|row| row.entry.sentence_with_note(&self.party)).collect()
        };
        self.nights().into_iter().map(|(heading, rows)| (heading, told(&rows))).collect()
    }

    /// The row's change in the purse and its balance, as text.
    fn purse(&self, row: &Row<'_>) -> Option<(String, String)> {
        let game = self.party.game;
        let (change, balance) = row.purse?;
        let change = if change == 0 { String::new() } else { Money::show_signed(change, game) };
        Some((change, Money::show_signed(balance, game).trim_start_matches('+').into()))
    }

    pub(super) fn text(&self) -> String {
        let mut lines = Vec::new();
        for (heading, rows) in self.nights() {
            lines.extend((!lines.is_empty()).then(String::new));
            lines.push(heading);
            lines.extend(rows.iter().map(|row| {
                let purse =
                    self.purse(row).map(|(change, has)| format!("{change:>18} {has:>18}  "));
                let hour = hour(row.entry, &self.zone);
                let kind = clip_and_pad(row.entry.kind.into(), 9);
                format!(
                    "  {hour}  {kind}  {}{}",
                    purse.unwrap_or_default(),
                    row.entry.sentence_with_note(&self.party)
                )
            }));
        }
        lines.extend(lines.is_empty().then(|| "No entry matches.".into()));
        lines.iter().map(|line| printable(line).into_owned() + "\n").collect()
    }

    pub(super) fn markdown(&self) -> String {
        let name = if self.party.name.is_empty() { "Party" } else { &self.party.name };
        let mut out = format!("# {}: ledger\n", markdown::escaped(name));
        for (heading, rows) in self.nights() {
            let (titles, rule) =
                if rows[0].purse.is_some() { (" Change | Purse |", "--:|--:|") } else { ("", "") };
            out += &format!("\n## {}\n\n", markdown::escaped(&heading));
            out += &format!("| Time | Kind | Entry |{titles}\n|---|---|---|{rule}\n");
            for row in &rows {
                let purse = self.purse(row).map(|(change, has)| format!(" {change} | {has} |"));
                let hour = hour(row.entry, &self.zone);
                let told = markdown::escaped(&row.entry.sentence_with_note(&self.party));
                out += &format!(
                    "| {hour} | {} | {told} |{}\n",
                    row.entry.kind,
                    purse.unwrap_or_default()
                );
            }
        }
        out
    }

    fn json_entry<'a>(&'a self, entry: &'a Entry) -> JsonEntry<'a> {
        let changes = entry
            .changes
            .iter()
            .filter(|change| (change.amounts.worth, change.amounts.money) != (0, 0));
        JsonEntry {
            night: entry.night.0,
            time: entry.time.to_string(),
            kind: entry.kind.into(),
            downtime: entry.downtime.map(|downtime| downtime.to_string().to_lowercase()),
            text: entry.sentence(&self.party),
            note: Some(&*entry.note).filter(|note| !note.is_empty()),
            phone: entry.phone.map(|member| self.party.name_of(member)),
            changes: changes
                .map(|change| JsonChange {
                    who: change.owner.member().map(|id| self.party.name_of(id)),
                    belongs: change.owner.word(),
                    worth: change.amounts.worth,
                    money: change.amounts.money,
                })
                .collect(),
        }
    }

    /// Writes a row for each change, so that a column adds up. An entry with no changes still gets
    /// a row.
    pub(super) fn csv(&self) -> std::io::Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer
            .write_record("entry night time kind text note who belongs worth money".split(' '))?;
        for (row, number) in self.rows().zip(1u32..) {
            let JsonEntry { night, time, kind, text, note, changes, .. } =
                self.json_entry(row.entry);
            let entry = [
                number.to_string(),
                night.to_string(),
                time,
                kind.into(),
                escape_cell(&text),
                escape_cell(note.unwrap_or("")),
            ];
            let cells = |change: &JsonChange<'_>| {
                [
                    escape_cell(change.who.unwrap_or("")),
                    change.belongs.into(),
                    change.worth.to_string(),
                    change.money.to_string(),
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

/// What players may see of one night, as chat messages. `night` is its number in the true ledger.
pub fn recap(party: &Party, night: Night, zone: TimeZone) -> Vec<String> {
    let PlayersLedger { ledger, true_nights } = PlayersLedger::of(party);
    let is_wanted = |entry: &Entry| true_nights.get(&entry.night) == Some(&night);
    let wanted = ledger
        .entries()
        .enumerate()
        .filter(|(_, entry)| is_wanted(entry))
        .map(|(index, _)| (index, None))
        .collect();
    let report = LedgerReport { party: Party { ledger, ..gear_as_seen(party) }, wanted, zone };
    let block = |(heading, entries): (String, Vec<String>)| {
        [heading].into_iter().chain(entries.iter().map(|entry| format!("- {entry}"))).collect()
    };
    let blocks: Vec<Vec<String>> = report.sentences().into_iter().map(block).collect();
    if blocks.is_empty() { Vec::new() } else { chat::in_messages(blocks) }
}
