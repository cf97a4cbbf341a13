//! Loads, limits and pace (`docs/rules.md`, sections 3 and 4).

use super::{HolderStats, LoadStatus, Loads};
use crate::model::party::Party;
use crate::testing::{party, solo};

fn stats_of(party: &Party, name: &str) -> HolderStats {
    Loads::of(party).get(party.holder_named(name).unwrap().id).unwrap().clone()
}

#[test]
fn what_one_creature_carries() {
    for (fields, items, load) in [
        ("", r#"(item: "full-plate", qty: 2)"#, "9"),
        ("", r#"(item: "full-plate", carry: Carried)"#, "5"),
        ("", r#"(item: "full-plate", size: Large, bulk: 1)"#, "1"),
        ("", r#"(item: "gp", qty: 600), (item: "sp", qty: 400)"#, "1"),
        (
            "",
            r#"(item: "arrows", qty: 5), (item: "sack", contents: [(item: "arrows", qty: 5)])"#,
            "2L",
        ),
        ("", r#"(item: "dagger", qty: 3, attached: [(item: "striking", bulk: "L")])"#, "6L"),
        (
            "size: Tiny",
            r#"(item: "dagger", attached: [(item: "striking")]), (item: "gp", qty: 9)"#,
            "L",
        ),
        // Dragged, the backpack is L and has no allowance: half of 2+1L.
        ("", r#"(item: "backpack", carry: Dragged, contents: [(item: "maul")])"#, "1"),
        // A backpack in a sack is not directly on the creature.
        (
            "",
            r#"(item: "sack", contents: [(item: "backpack", contents: [(item: "maul")])])"#,
            "2+2L",
        ),
        // The second backpack is carried, so L, and its allowance is the better one.
        (
            "",
            r#"(item: "backpack", contents: [(item: "longsword")]), (item: "backpack", contents: [(item: "maul")])"#,
            "1+1L",
        ),
    ] {
        assert_eq!(stats_of(&solo(fields, items), "A").load.to_string(), load, "{items}");
    }
}

#[test]
fn being_encumbered_costs_speed_but_not_the_last_five_feet() {
    for (speed, slowed) in [(25, 15), (10, 5), (5, 5), (0, 0)] {
        let stats = stats_of(&solo(&format!("speed: {speed}"), r#"(item: "alchemists-lab")"#), "A");
        assert_eq!(
            (stats.status, stats.speed, stats.clumsy),
            (LoadStatus::Encumbered, Some(slowed), 1)
        );
    }
}

#[test]
fn a_big_weapon_is_clumsy_only_when_wielded_and_never_twice() {
    let clumsy = |items: &str| stats_of(&solo("", items), "A").clumsy;
    assert_eq!(clumsy(r#"(item: "greatsword", size: Large, carry: Held(1))"#), 0);
    assert_eq!(clumsy(r#"(item: "greatsword", size: Large, carry: Held(2))"#), 1);
    assert_eq!(clumsy(r#"(item: "greatsword", size: Large, carry: Held(2)), (item: "maul")"#), 1);
    let bow = r#"(item: "longbow", size: Large, carry: Held(1))"#;
    assert_eq!(clumsy(bow), 1);
    assert_eq!(clumsy(&format!(r#"{bow}, (item: "torch", carry: Held(1))"#)), 0);
}

#[test]
fn the_pace_is_that_of_the_slowest_who_walks() {
    let pace = |dwarf: &str| {
        let party = party(&format!(
            r#"creatures: [(name: "Dwarf", speed: 20, {dwarf}), (name: "Elf", speed: 30),
                (name: "Horse", role: Mount, size: Large, speed: 40)]"#
        ));
        Loads::of(&party).pace().unwrap().to_string()
    };
    assert_eq!(pace(""), "20 ft (Dwarf)");
    assert_eq!(pace(r#"items: [(item: "alchemists-lab")]"#), "10 ft (Dwarf)");
    assert_eq!(pace(r#"borne: Riding("Horse")"#), "30 ft (Elf)");
    assert_eq!(pace("away: true"), "30 ft (Elf)");
    assert_eq!(pace(r#"borne: Dragged("Elf")"#), "50 ft a minute (Elf drags)");
}

#[test]
fn a_vehicle_has_the_lower_of_its_capacity_and_its_teams_pull() {
    let limit = |gravity: &str, cart: &str| {
        let party = party(&format!(
            r#"rules: (gravity: {gravity}), vehicles: [(name: "Cart", {cart})],
                creatures: [(name: "Pony", role: Mount), (name: "Horse", role: Mount, size: Large)]"#
        ));
        stats_of(&party, "Cart").limits.map(|limits| limits.limit)
    };
    assert_eq!(limit("Normal", ""), None);
    assert_eq!(limit("Normal", r#"pulled_by: ["Pony", "Horse"]"#), Some(150));
    assert_eq!(limit("Normal", r#"capacity: 100, pulled_by: ["Pony"]"#), Some(50));
    assert_eq!(limit("High", r#"capacity: 75, pulled_by: ["Horse"]"#), Some(37));
}
