//! All that players are ever shown.

use jiff::tz::TimeZone;
use packmule::model::{Audience, Loads, Party, PlayersLedger, SheetChanges, Wealth};
use packmule::report::ledger::{LedgerQuery, people, recap};
use packmule::report::{self, Format, PartyReport, changes, ledger_report, page, wealth};

/// Every output that there is for players.
pub fn as_players_see(party: &Party) -> String {
    let players = Audience::Players;
    let zone = TimeZone::UTC;
    let query = LedgerQuery::default();
    let ledger = |format| ledger_report(party, players, &query, format, || TimeZone::UTC).unwrap();
    let formats = [Format::Text, Format::Json, Format::Markdown, Format::Csv];
    let report = PartyReport::new(party, players, None);
    let wealth = Wealth::of(party, &Loads::of(party), players);
    let lists = SheetChanges::of_party(party);
    let last = PlayersLedger::of(party).true_nights.into_values().next_back();
    // A true night that preparing has drawn out may be two of theirs, and its recap has both.
    let recap = last.map(|night| recap(party, night, zone.clone()).concat()).unwrap_or_default();
    [
        formats.map(|format| super::report(party, players, format)).concat(),
        report::messages(&report).concat(),
        page::render(party, players, None, zone),
        formats.map(ledger).concat(),
        format!("{:?}", people(party, players)),
        recap.rsplit("Night ").take(1).collect(),
        wealth::text(&wealth, party),
        wealth::json(&wealth).unwrap(),
        changes::messages(&lists, party.game).concat(),
        changes::json(&lists).unwrap(),
    ]
    .concat()
}

/// The kind and the sentence of each entry that they see.
pub fn entries_seen(party: &Party) -> Vec<String> {
    let seen = Audience::Players.view(party);
    seen.ledger
        .entries()
        .map(|entry| format!("{}: {}", entry.kind, entry.sentence_with_note(&seen)))
        .collect()
}
