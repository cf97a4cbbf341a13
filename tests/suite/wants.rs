//! Wanting loot, and what becomes of a want when the loot or the member changes.

use packmule::model::{Audience, Edit, GearFate, Party, Versions, merge};
use packmule::report::Format;
use packmule::store::{parse, to_ron};

use crate::support::clock::now;
use crate::support::served::Hosted;
use crate::support::{ByName, assert_has, assert_lacks, changing, opened, party, report};

const TABLE: &str = r#"creatures: [(name: "Ann", items: [(item: "dagger", belongs: Loot)]), (name: "Bo"), (name: "Horse", role: Mount)],
    places: [(name: "Hoard", items: [(item: "gp", qty: 8), (item: "longsword", qty: 3), (item: "arrows", qty: 25)])]"#;

fn wanting(party: &Party, name: &str, holder: &str, item: &str) -> Edit {
    Edit::SetWanted { stack: party.stack(holder, item).id, by: party.id(name), is_wanted: true }
}

fn wanted(party: &Party, name: &str, item: &str) -> Party {
    party.after(wanting(party, name, "Hoard", item))
}

fn wants(party: &Party) -> Vec<String> {
    party
        .wants()
        .iter()
        .map(|want| format!("{} {}", party.name_of(want.by), want.loot.stack.label()))
        .collect()
}

fn granted(party: &Party) -> Party {
    party.after(Edit::grant(&party.wants()[0]))
}

#[test]
fn a_want_changes_no_owner_is_seen_by_all_is_saved_and_can_be_taken_back() {
    let mut table = Hosted::of(TABLE);
    let [ann, bo] = ["Ann", "Bo"].map(|name| table.phone(name));
    assert_eq!(ann.page().buttons().iter().filter(|button| *button == "Want").count(), 3);
    for phone in [&bo, &ann] {
        table.send(phone, &phone.page().row("Longsword"));
    }
    let saved = parse(&to_ron(table.party()), "saved").unwrap();
    assert_eq!(
        (wants(&saved), saved.ledger.len()),
        (vec!["Bo Longsword ×3".into(), "Ann Longsword ×3".into()], 1)
    );
    assert_has(report(&saved, Audience::GameMaster, Format::Text), "Bo and Ann want it");

    assert_eq!(
        table.send(&bo, &bo.page().row("Longsword")).notice(),
        "Bo no longer wants Longsword."
    );
    assert_has(bo.page().words(), "Longsword ×3 Ann wants it");
}

#[test]
fn granting_claims_one_unit_or_one_bundle_and_leaves_the_others_wanting() {
    let party = granted(&wanted(&wanted(&party(TABLE), "Bo", "longsword"), "Ann", "longsword"));
    // A longsword is 1 gp, and a claim counts at what it would sell for.
    assert_eq!((party.gear("Bo").as_str(), party.who("Bo").ahead().0), ("longsword", 50));
    assert_eq!(wants(&party), ["Ann Longsword ×2"]);
    assert!(party.stack("Bo", "longsword").wanted_by.is_empty());

    let party = granted(&wanted(&granted(&party), "Bo", "arrows"));
    assert_eq!((party.gear("Bo").as_str(), wants(&party).len()), ("longsword arrows×10", 0));

    let party = granted(&party.after(wanting(&party, "Ann", "Ann", "dagger")));
    assert_eq!(party.owner_of(party.found("Ann", "dagger").tag()), party.owner_named("Ann"));
    assert_lacks(to_ron(&party), "wanted_by");
}

#[test]
fn a_want_goes_with_the_loot_and_ends_when_it_is_someones_or_the_member_is_gone() {
    let party = wanted(&party(TABLE), "Bo", "longsword");
    let moved = |to| party.after(Edit::Move(party.pick("Hoard", "longsword"), party.on(to)));
    assert_eq!(wants(&moved("Horse")), ["Bo Longsword ×3"]);
    assert_lacks(to_ron(&moved("Ann")), "wanted_by");
    let gone =
        Edit::RemoveHolder { holder: party.id("Bo"), gear: GearFate::Destroyed, debts: None };
    assert_lacks(to_ron(&party.after(gone)), "wanted_by");
    assert!(
        wants(
            &party.after(changing(party.stack("Hoard", "longsword"), |sword| sword.hidden = true))
        )
        .is_empty()
    );

    assert_has(party.refusal(wanting(&party, "Bo", "Hoard", "gp")), "not loot to ask for");
    assert_has(party.refusal(wanting(&party, "Horse", "Hoard", "arrows")), "only a member");
}

#[test]
fn two_writers_wants_are_both_kept() {
    let base = opened(party(TABLE)).party().clone();
    let [mine, theirs] = ["Ann", "Bo"].map(|name| wanted(&base, name, "longsword"));
    let both = merge(Versions { base: &base, mine: &mine, theirs: &theirs }, now()).unwrap();
    assert_eq!(wants(&both), ["Ann Longsword ×3", "Bo Longsword ×3"]);
}
