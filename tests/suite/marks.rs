//! Commands act on the marked rows, wherever the cursor is.

use packmule::model::{Carry, Size};

use crate::support::{ByName, Ui};

fn fighter() -> Ui {
    Ui::of(
        r#"creatures: [(name: "B"), (name: "A", strength: 4, items: [
            (item: "greataxe", carry: Held(2)), (item: "longsword"), (item: "steel-shield"),
            (item: "torch", qty: 5, note: "damp"),
            (item: "sack", contents: [(item: "gp", qty: 3), (item: "chalk")])])]"#,
    )
}

fn marked(things: &[&str]) -> Ui {
    let mut ui = fighter();
    for thing in things {
        ui.find(thing).keys("v");
    }
    ui.find("chalk");
    ui
}

fn in_hand(ui: &Ui) -> Vec<(&str, u32)> {
    let held =
        ui.party().who("A").stacks.iter().filter(|stack| matches!(stack.carry, Carry::Held(_)));
    held.map(|stack| (&*stack.item.id, stack.carry.hands())).collect()
}

#[test]
fn ready_takes_all_the_marked_in_hand_as_one_step() {
    let mut ui = marked(&["longsword", "shield"]);
    ui.resize(120, 32).keys("r").shows("2 actions (swap, draw)");
    assert_eq!(in_hand(&ui), [("longsword", 1), ("steel-shield", 1)]);
    assert_eq!(in_hand(ui.keys("u")), [("greataxe", 2)]);
}

#[test]
fn ready_does_not_put_one_marked_thing_away_for_another() {
    let mut ui = marked(&["longsword", "shield", "torch"]);
    ui.keys("r").shows("needs 3 hands and has 2");
    assert_eq!(in_hand(&ui), [("greataxe", 2)]);
    assert_eq!(in_hand(ui.keys("!")).len(), 3);
}

#[test]
fn ready_leaves_the_grip_on_a_marked_thing_while_others_are_drawn() {
    let mut ui = fighter();
    ui.find("longsword").keys("r v").find("shield").keys("v r");
    assert_eq!(in_hand(&ui), [("longsword", 1), ("steel-shield", 1)]);
}

#[test]
fn count_sets_every_marked_stack() {
    let mut ui = marked(&["torch", "gold"]);
    let before = ui.ron();
    assert_eq!(ui.keys("#").shows("2 marked things").keys("Enter").ron(), before);
    ui.keys("# 7 Enter");
    assert_eq!(ui.party().gear("A"), "greataxe longsword steel-shield torch×7 sack[gp×7 chalk]");
}

#[test]
fn edit_opens_the_one_marked_stack() {
    marked(&["torch"]).keys("e").shows("Edit Torch");
}

#[test]
fn edit_changes_in_every_marked_stack_only_what_was_touched() {
    let mut ui = marked(&["torch", "sack", "gold"]);
    ui.keys("e").shows("Edit 3 marked things").keys("l Up Up y Up b Enter");
    let party = ui.party();
    let facts = |item| {
        let stack = party.stack("A", item);
        (stack.size, stack.named_owner() == Some(party.id("B")), stack.pinned, stack.note.as_str())
    };
    assert_eq!(facts("torch"), (Size::Large, true, true, "damp"));
    assert_eq!(facts("sack"), (Size::Large, true, true, ""));
    // Money has no size, and the chalk was not marked.
    assert_eq!(facts("gp"), (Size::Medium, true, true, ""));
    assert_eq!(facts("chalk"), (Size::Medium, false, false, ""));
}
