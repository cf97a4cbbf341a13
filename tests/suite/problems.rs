//! Section 8: problems, notes, and what is never possible.

use crate::support::changing_holder;
use packmule::model::{Bearing, Borne, Edit, Loads, Party, Pick};

use crate::support::{ByName, assert_has, party, solo};

fn codes(party: &Party) -> String {
    let loads = Loads::of(party);
    let notes =
        loads.all().iter().flat_map(|stats| stats.warnings()).map(|warning| warning.code.into());
    loads
        .problems()
        .map(|problem| problem.code.to_string())
        .chain(notes)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_problem_and_note_starts_at_its_threshold() {
    let pack = |contents: &str| format!(r#"(item: "backpack", contents: [{contents}])"#);
    let pouch =
        |contents: &str| format!(r#"(item: "spacious-pouch-type-i", contents: [{contents}])"#);
    let full_pouch = pouch(r#"(item: "maul", qty: 12)"#);
    for (items, expected) in [
        (r#"(item: "maul", qty: 5), (item: "torch", qty: 9)"#, ""),
        (r#"(item: "maul", qty: 5), (item: "torch", qty: 10)"#, "overloaded"),
        (&pack(r#"(item: "torch", qty: 49)"#), ""),
        (&pack(r#"(item: "torch", qty: 50)"#), "over-capacity"),
        (&pack(&full_pouch), ""),
        (&pouch(&pouch("")), "nested-space"),
        // The inner pouch stops working: its 24 Bulk overfill the backpack, and with 1+1L just fit the outer.
        (&pouch(&pack(&full_pouch)), "over-capacity nested-space"),
        (r#"(item: "maul", carry: Held(2)), (item: "torch", carry: Held(1))"#, "hands"),
        (r#"(item: "chest", carry: Dragged)"#, ""),
        (r#"(item: "chest", carry: Dragged), (item: "torch", carry: Held(1))"#, "hands"),
        (r#"(item: "chest", carry: Dragged), (item: "sack", carry: Dragged)"#, "dragging"),
        (r#"(item: "leather-armor", size: Small)"#, ""),
        (r#"(item: "leather-armor", size: Large)"#, "wrong-size"),
        (r#"(item: "leather-armor", size: Large, carry: Carried)"#, ""),
        (r#"(item: "longsword", size: Large, carry: Held(1))"#, ""),
        (r#"(item: "longsword", size: Huge, carry: Held(1))"#, "wrong-size"),
        (r#"(item: "leather-armor"), (item: "chain-mail")"#, "slot"),
        (r#"(item: "gp", qty: 999)"#, ""),
        (r#"(item: "gp", qty: 999), (item: "cp")"#, "loose-coins"),
        (&pack(r#"(item: "gp", qty: 1000)"#), ""),
        (r#"(item: "chalk", qty: 999)"#, ""),
        (r#"(item: "chalk", qty: 1000)"#, "vast-numbers"),
    ] {
        assert_eq!(codes(&solo("", items)), expected, "{items}");
    }
}

#[test]
fn a_mount_must_be_a_size_larger_and_drags_without_hands() {
    let riding = |size: &str| {
        codes(&party(&format!(
            r#"creatures: [(name: "A", size: {size}, borne: Riding("Pony")),
                (name: "Pony", role: Mount, strength: 3, items: [(item: "chest", carry: Dragged)])]"#
        )))
    };
    assert_eq!(riding("Small"), "");
    assert_eq!(riding("Medium"), "mount-too-small");
}

#[test]
fn a_large_starfinder_wears_medium_armor() {
    let wearing = |game: &str, armor: &str| {
        codes(&party(&format!(
            r#"game: {game}, creatures: [(name: "A", size: Large, items: [(item: "{armor}")])]"#
        )))
    };
    assert_eq!(wearing("Starfinder", "armored-coat"), "");
    assert_eq!(wearing("Pathfinder", "leather-armor"), "wrong-size");
}

#[test]
fn an_edit_is_blamed_only_for_what_it_makes_worse() {
    let party = party(
        r#"creatures: [(name: "A", items: [(item: "maul", qty: 7), (item: "chalk")])],
        places: [(name: "P", items: [(item: "dagger"), (item: "amethyst")])]"#,
    );
    let worsened = |picks, to| party.attempt(Edit::Move(picks, party.on(to))).unwrap().worsened;
    assert_has(&worsened(party.pick("P", "dagger"), "A")[0].message, "A is overloaded");
    assert!(worsened(party.pick("P", "amethyst"), "A").is_empty());
    assert!(worsened(vec![Pick { qty: 1, ..party.pick("A", "maul")[0] }], "P").is_empty());
}

#[test]
fn overfilling_a_spacious_pouch_says_that_it_is_ruined() {
    let party = solo("", r#"(item: "spacious-pouch-type-i"), (item: "maul", qty: 13)"#);
    let stow = Edit::Move(party.pick("A", "maul"), party.inside("A", "spacious-pouch-type-i"));
    assert_has(&party.attempt(stow).unwrap().worsened[0].message, "ruins it");
}

#[test]
fn the_impossible_is_refused() {
    let party = party(
        r#"creatures: [(name: "B", borne: Carried("A")), (name: "A", items: [
            (item: "sack", contents: [(item: "backpack")]), (item: "rope"), (item: "gp")])]"#,
    );

    let ring = Borne { how: Bearing::Carried, by: party.id("B") };
    for (edit, why) in [
        (Edit::Move(party.pick("A", "sack"), party.inside("A", "sack")), "inside itself"),
        (Edit::Move(party.pick("A", "sack"), party.inside("A", "backpack")), "inside itself"),
        (Edit::Move(party.pick("A", "gp"), party.inside("A", "rope")), "not a container"),
        (Edit::Bear(party.id("A"), Some(ring)), "ring of bearers"),
        (changing_holder(party.who("B"), |holder| holder.name = "a".into()), "both be named"),
        (Edit::SetQuantity(party.stack("A", "sack").id, 2), "quantity must be 1"),
        (Edit::SetQuantity(party.stack("A", "gp").id, 1_000_000_001), "quantity limit"),
    ] {
        assert_has(party.attempt(edit).unwrap_err(), why);
    }
}
