//! Section 6: saved sets, and Starfinder's pairs of hands.

use packmule::model::{Edit, Party};

use crate::support::{ByName, Ui, party};

/// The items that A holds, with a star on those that are wielded.
fn held(party: &Party) -> String {
    let stats = party.stats("A");
    let items = party.who("A").stacks.iter();
    let held = items.filter(|stack| stack.carry.hands() > 0);
    let mut held: Vec<String> = held
        .map(|stack| format!("{}{}", stack.item.id, if stats.wields(stack) { "*" } else { "" }))
        .collect();
    held.sort();
    held.join(" ")
}

const FIGHTER: &str = r#"creatures: [(name: "A", strength: 4, items: [
    (item: "longsword"), (item: "longsword", carry: Held(1), attached: [(item: "weapon-potency-1")]),
    (item: "steel-shield", carry: Held(1)), (item: "longbow"), (item: "rope"), (item: "chalk")])]"#;

#[test]
fn a_set_is_returned_to_in_two_keys_and_the_cursor_stays() {
    let mut ui = Ui::of(FIGHTER);
    ui.keys("H")
        .types("sword and board")
        .keys("Enter w f s h i Enter w")
        .find("longbow")
        .keys("r H n");
    ui.types("bow").keys("Enter").find("rope");
    ui.keys("H").shows("sword and board · 2 actions").shows("bow · in hand");
    ui.keys("1").shows("A takes up sword and board · 2 actions (swap, draw)");
    assert_eq!(held(ui.party()), "longsword* steel-shield*");
    assert_eq!(ui.party().found("A", "weapon-potency-1").ancestors[0].carry.hands(), 1);
    // The shield is unstrapped, and one of the two is swapped for the bow.
    ui.keys("H 2").shows("3 actions");
    assert_eq!(held(ui.party()), "longbow*");
    ui.keys("p").shows("Pinned Rope").keys("u u");
    assert_eq!((held(ui.party()), ui.entries()), ("longsword* steel-shield*".into(), vec![]));
}

#[test]
fn a_set_picks_up_what_was_dropped_and_names_what_is_gone() {
    let mut ui = Ui::of(FIGHTER);
    ui.keys("H Enter x H 1").shows("1 action (pick up)");
    assert_eq!(held(ui.party()), "longsword* steel-shield*");
    ui.find("shield").keys("d H 1").shows("A no longer has Steel Shield");
    ui.keys("H d 1");
    assert!(ui.party().who("A").creature().unwrap().sets.is_empty());
}

const FOUR_ARMS: &str = r#"(name: "A", hands: 4, strength: 4, items: [
    (item: "laser-rifle", carry: Held(2), attached: [(item: "battery-commercial")]),
    (item: "doshko", carry: Held(2)), (item: "knife")])"#;

#[test]
fn only_the_active_pair_wields_and_switching_is_one_action() {
    let party = party(&format!("game: Starfinder, creatures: [{FOUR_ARMS}]"));
    assert_eq!(held(&party), "doshko laser-rifle*");
    assert_eq!(party.stats("A").problems().count(), 0);
    let id = |item| vec![party.stack("A", item).id];
    for edit in [Edit::SwitchHands { creature: party.id("A"), pair: 2 }, Edit::Ready(id("doshko"))]
    {
        let outcome = party.attempt(edit).unwrap();
        assert_eq!(outcome.cost.to_string(), "1 action (switch hands)");
        assert_eq!(held(&outcome.party), "doshko* laser-rifle");
        let shot = outcome.party.attempt(Edit::Use(id("laser-rifle"), None)).unwrap();
        assert_eq!(shot.cost.to_string(), "2 actions (switch hands, fire)");
    }
    // The doshko stays in its own hands when the others are emptied, and those take the knife.
    let party = party.after(Edit::Wear(id("laser-rifle")[0]));
    assert_eq!(held(&party), "doshko");
    assert_eq!(held(&party.after(Edit::Ready(id("knife")))), "doshko knife*");
}

#[test]
fn in_pathfinder_all_hands_wield() {
    let party = party(
        r#"creatures: [(name: "A", hands: 4, items: [(item: "maul", carry: Held(2)),
            (item: "longspear", carry: Held(2))])]"#,
    );
    assert_eq!(held(&party), "longspear* maul*");
    assert!(party.attempt(Edit::SwitchHands { creature: party.id("A"), pair: 2 }).is_err());
}

#[test]
fn a_set_remembers_which_pair_was_active() {
    let mut ui = Ui::of(&format!("game: Starfinder, creatures: [{FOUR_ARMS}]"));
    ui.keys("H Enter P").shows("pair 1").keys("H 1").resize(120, 32).shows("(switch hands)");
    assert_eq!(held(ui.party()), "doshko laser-rifle*");
}
