//! A file of version 2 opens whole, and shows players nothing that it did not.
//!
//! `version-2.ron` is as that release saved it, and `version-2-players.txt` the ledger that it gave players.

use jiff::tz::TimeZone;
use packmule::model::{Audience, Party};
use packmule::report::ledger::LedgerQuery;
use packmule::report::{Format, ledger_report};
use packmule::store::{parse, to_ron};

use crate::support::players::{as_players_see, entries_seen};
use crate::support::{
    ByName, Home, Ui, assert_has, assert_lacks, assert_same_party, data, opened, party, read,
    without_ids, without_ledger,
};

fn frozen() -> String {
    read(data("version-2.ron"))
}

fn open(source: &str) -> Party {
    opened(parse(source, "p.ron").unwrap()).party().clone()
}

#[test]
fn every_field_is_kept() {
    let campaign = opened(parse(&frozen(), "version-2.ron").unwrap());
    assert_eq!(campaign.describe_corrections(), None);
    let expected = without_ledger(frozen())
        .replace("version: 2,", "version: 3,")
        .replace(r#" ahead: "220 gp", ahead_seen: "0 gp","#, "")
        .replace(
            r#""A plain ring", "#,
            r#""A plain ring", claimed: (by: "Bo", at: "0 gp", worth: "220 gp"), "#,
        )
        .replace(r#""The ferry guild""#, r#"Outsider("The ferry guild")"#);
    let saved = to_ron(campaign.party());
    assert_eq!(without_ids(&without_ledger(saved.clone())), expected);
    assert_same_party(&open(&saved), campaign.party());
}

#[test]
fn every_entry_keeps_its_kind_its_figures_and_its_things() {
    let party = open(&to_ron(&open(&frozen())));
    let lines: Vec<String> =
        frozen().lines().filter(|line| line.contains("(time: ")).map(String::from).collect();
    assert_eq!(party.ledger.len(), lines.len());
    for (entry, line) in party.ledger.entries().zip(lines) {
        assert_has(line.to_lowercase(), &format!("night: {}, kind: {}", entry.night, entry.kind));
        assert_has(&line, &entry.time.to_string());
        assert_has(&line, &entry.note);
        entry.changes.iter().for_each(|change| {
            assert_has(&line, &format!(", {}, {}", change.amounts.worth, change.amounts.money))
        });
        assert_eq!(
            entry.mentions().len(),
            line.matches("(item: ").count() + line.matches("(name: ").count(),
            "{line}"
        );
        assert_eq!(entry.debts().count(), line.matches("amount: \"").count());
    }
}

#[test]
fn players_see_the_ledger_that_they_saw_before_and_after_a_save() {
    for party in [open(&frozen()), open(&to_ron(&open(&frozen())))] {
        let query = LedgerQuery::default();
        let seen = ledger_report(&party, Audience::Players, &query, Format::Text, || TimeZone::UTC);
        assert_eq!(seen.unwrap(), read(data("version-2-players.txt")));
        for secret in ["Lair", "Vault", "4,321", "Ram", "220 gp", "bribe"] {
            assert_lacks(as_players_see(&party), secret);
        }
    }
}

#[test]
fn what_it_found_can_be_hidden_or_disguised_afterwards_with_a_key_or_in_the_file() {
    let edits = [
        (
            r#"(name: "Hoard","#,
            r#"(name: "Hoard", hidden: true,"#,
            "@ H o a r d Enter Left e Tab y Enter",
            "55 gp",
        ),
        (
            r#"(item: "healing-potion-lesser", qty: 5)"#,
            r#"(item: "healing-potion-lesser", qty: 5, unidentified: "")"#,
            "f l e s s e r Enter n",
            "Lesser",
        ),
        (
            r#"(item: "odd-gun","#,
            r#"(item: "odd-gun", unidentified: "","#,
            "f o d d Enter n",
            "675 gp",
        ),
    ];
    let corrections = |party: &Party| {
        entries_seen(party).iter().filter(|entry| entry.starts_with("corrected")).count()
    };
    for (old, new, keys, secret) in edits {
        let home = Home::with("p.ron", &frozen());
        assert_has(entries_seen(&open(&frozen())).concat(), secret);
        for party in
            [Ui::at(&home).keys(keys).party().clone(), open(&frozen().replacen(old, new, 1))]
        {
            assert_lacks(entries_seen(&party).concat(), secret);
            assert!(
                corrections(&party) <= corrections(&open(&frozen())),
                "{keys}: {:#?}",
                entries_seen(&party)
            );
        }
    }
}

#[test]
fn a_difference_that_no_unidentified_thing_is_left_for_goes_into_the_note() {
    let party =
        party(r#"version: 2, creatures: [(name: "A", ahead: "30 gp", ahead_seen: "4 gp")]"#);
    assert_eq!(party.who("A").ahead().0, 400);
    assert_has(&party.who("A").note, "+26 gp");
}
