//! Section 6: what each change costs in a fight.

use packmule::model::{Carry, Edit, Landing, Party, Spot};

use crate::support::{ByName, party};

/// A has `items`, B has empty hands, C has full ones, and a spear lies on the ground.
fn fight(items: &str) -> Party {
    party(&format!(
        r#"creatures: [(name: "A", strength: 4, items: [{items}]), (name: "B"),
            (name: "C", items: [(item: "maul", carry: Held(2))])],
        places: [(name: "Ground", items: [(item: "spear")])]"#
    ))
}

fn cost(items: &str, edit: impl Fn(&Party) -> Edit) -> String {
    let party = fight(items);
    party.attempt(edit(&party)).unwrap().cost.to_string()
}

fn ready(item: &str) -> impl Fn(&Party) -> Edit {
    move |party| Edit::Ready(vec![party.stack("A", item).id])
}

fn hand(from: &str, item: &str, to: &str) -> impl Fn(&Party) -> Edit {
    move |party| {
        let spot = Spot { holder: party.id(to), landing: Landing::As(Carry::Held(1)) };
        Edit::Move(party.pick(from, item), spot)
    }
}

fn drop(item: &str) -> impl Fn(&Party) -> Edit {
    move |party| Edit::DropToGround(party.pick("A", item))
}

const SWORD_IN_HAND: &str = r#"(item: "longsword", carry: Held(1))"#;

#[test]
fn drawing_putting_away_swapping_and_picking_up_are_one_interact() {
    assert_eq!(cost(r#"(item: "longsword")"#, ready("longsword")), "1 action (draw)");
    assert_eq!(cost(r#"(item: "greatsword")"#, ready("greatsword")), "1 action (draw)");
    let put_away = |party: &Party| Edit::Wear(party.stack("A", "longsword").id);
    assert_eq!(cost(SWORD_IN_HAND, put_away), "1 action (put away)");
    let two = format!(r#"{SWORD_IN_HAND}, (item: "greatsword")"#);
    assert_eq!(cost(&two, ready("greatsword")), "1 action (swap)");
    assert_eq!(cost("", hand("Ground", "spear", "A")), "1 action (pick up)");
}

#[test]
fn passing_is_one_interact_and_needs_a_free_hand() {
    assert_eq!(cost(SWORD_IN_HAND, hand("A", "longsword", "B")), "1 action (pass)");
    assert_eq!(cost(r#"(item: "dagger")"#, hand("A", "dagger", "B")), "2 actions (draw, pass)");
    assert_eq!(
        cost(SWORD_IN_HAND, hand("A", "longsword", "C")),
        "1 action (pass); C needs 1 free hand"
    );
}

#[test]
fn dropping_is_free_once_the_thing_is_in_hand() {
    assert_eq!(cost(SWORD_IN_HAND, drop("longsword")), "free action (release)");
    assert_eq!(cost(r#"(item: "dagger")"#, drop("dagger")), "1 action (draw, release)");
}

#[test]
fn a_shield_or_a_strapped_item_is_detached_first() {
    let shield = r#"(item: "steel-shield", carry: Held(1))"#;
    assert_eq!(cost(shield, drop("steel-shield")), "1 action (detach, release)");
    assert_eq!(cost(r#"(item: "torch", carry: Carried)"#, ready("torch")), "1 action (detach)");
}

#[test]
fn taking_a_hand_off_is_free_and_adding_one_is_an_interact() {
    let grip =
        |hands| move |party: &Party| Edit::Grip { stack: party.stack("A", "maul").id, hands };
    assert_eq!(cost(r#"(item: "maul", carry: Held(2))"#, grip(1)), "free action (release)");
    assert_eq!(cost(r#"(item: "maul", carry: Held(1))"#, grip(2)), "1 action (add a hand)");
}

#[test]
fn retrieving_takes_two_hands_and_a_worn_backpack_comes_off_first() {
    let sack = r#"(item: "sack", contents: [(item: "torch"), (item: "maul")])"#;
    assert_eq!(cost(sack, ready("torch")), "1 action (retrieve)");
    assert_eq!(cost(sack, ready("maul")), "2 actions (retrieve, add a hand)");
    assert_eq!(
        cost(&format!("{sack}, {SWORD_IN_HAND}"), ready("torch")),
        "1 action (retrieve); A needs 2 free hands"
    );
    assert_eq!(
        cost(r#"(item: "backpack", contents: [(item: "torch")])"#, ready("torch")),
        "2 actions (take off backpack, retrieve)"
    );
}

#[test]
fn armor_takes_minutes() {
    let take_off = |party: &Party| Edit::TakeOff(party.stack("A", "chain-mail").id);
    let wear = |party: &Party| Edit::Wear(party.stack("A", "chain-mail").id);
    assert_eq!(cost(r#"(item: "chain-mail")"#, take_off), "armor takes minutes");
    assert_eq!(cost(r#"(item: "chain-mail", carry: Carried)"#, wear), "armor takes minutes");
}

#[test]
fn taking_a_stack_in_hand_splits_one_off() {
    let party = fight(r#"(item: "dagger", qty: 3)"#);
    let after = party.after(ready("dagger")(&party));
    let daggers: Vec<_> =
        after.who("A").stacks.iter().map(|stack| (stack.qty, stack.carry)).collect();
    assert_eq!(daggers, [(2, Carry::Worn), (1, Carry::Held(1))]);
    assert_eq!(after.stats("A").free_hands, 1);
}
