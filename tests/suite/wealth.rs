//! Wealth against the treasure table.

use serde_json::json;

use crate::support::{Home, Ui, clock};

const PARTY: &str = r#"Party(creatures: [
        (name: "Ann", level: 5, ahead: "3 gp", items: [(item: "full-plate"), (item: "gp", qty: 40),
            (item: "healing-potion-lesser", qty: 2)]),
        (name: "Bo", level: 4), (name: "Cy"), (name: "Horse", role: Mount, items: [(item: "sp", qty: 3)])],
    places: [(name: "Hoard", items: [(item: "greatsword")]), (name: "Vault", hidden: true, items: [(item: "pp")])])"#;

#[test]
fn the_command_prints_the_contracts_json() {
    let wealth = Home::with("p.ron", PARTY).json("wealth p.ron");
    // Levels 5 and 4 make 5, whose 1,350 gp are for four.
    assert_eq!(
        (&wealth["level"], &wealth["found"], &wealth["budget"]),
        (&json!(5), &json!(0), &json!(101_250))
    );
    let ann = json!({"who": "Ann", "belongs": "member", "worth": 9400, "money": 4000,
        "consumables": 2400, "permanent": 3000, "ahead": 300, "expected": 27_000});
    assert_eq!(wealth["owners"][0], ann);
    let rest = wealth["owners"].as_array().unwrap()[1..].iter();
    let rest: Vec<_> = rest
        .map(|value| json!([value["who"], value["belongs"], value["worth"], value["expected"]]))
        .collect();
    let expected = json!([
        ["Bo", "member", 0, 14_000],
        ["Cy", "member", 0, null],
        [null, "party", 30, null],
        [null, "loot", 200, null]
    ]);
    assert_eq!(json!(rest), expected);
}

#[test]
fn starfinder_counts_ten_credits_to_the_gp_and_no_level_gives_no_figures() {
    let of = |fields| Home::with("p.ron", &format!("Party({fields})")).json("wealth p.ron");
    let wealth = of(r#"game: Starfinder, creatures: [(name: "A", level: 1)]"#);
    assert_eq!((&wealth["budget"], &wealth["owners"][0]["expected"]), (&json!(437), &json!(150)));
    let wealth = of(r#"creatures: [(name: "A")]"#);
    assert!(["level", "found", "budget"].iter().all(|key| wealth[key].is_null()));
}

#[test]
fn found_is_what_came_since_the_level_less_what_was_left() {
    let home = Home::with("p.ron", PARTY);
    let mut ui = Ui::at(&home);
    let mut found_after = |keys| {
        clock::minutes_pass(1);
        ui.keys(keys).keys("Ctrl-s");
        home.json("wealth p.ron")["found"].as_u64().unwrap()
    };
    assert_eq!(found_after("5 / c h a i n Space m a i l Enter Esc"), 600);
    assert_eq!(found_after("$ r 9 Enter"), 1500);
    assert_eq!(found_after("Home d"), 1300);
    assert_eq!(found_after("D Enter 1 $ p 5 Enter"), 1300);
    assert_eq!(found_after("@ v a u Enter *"), 2300);
    assert_eq!(found_after("^"), 0);
}
