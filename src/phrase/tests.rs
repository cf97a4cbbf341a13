//! The grammar by itself: a line goes in, and pieces come out. The forms are those in
//! `docs/importing.md`.

use super::{Doubt, Grammar, HolderNames, Piece, Reading, StatedPrice};
use crate::catalog::Catalog;
use crate::model::{Game, Money};
use crate::testing::party;

/// Reads the line for a party whose only member is Ada Stone.
fn read(line: &str) -> Reading {
    let names = HolderNames::of(&party(r#"creatures: [(name: "Ada Stone")]"#));
    Grammar::new(&Catalog::new(Game::Pathfinder), &names).read_line(line)
}

/// The pieces in short, by their item ids: `1 backpack [1 rope, 2 torch]`.
fn outline(pieces: &[Piece]) -> String {
    let describe = |piece: &Piece| {
        let name = piece.known.as_ref().map_or(piece.name.as_str(), |stack| &stack.item.id);
        match piece.contents.is_empty() {
            true => format!("{} {name}", piece.qty),
            false => format!("{} {name} [{}]", piece.qty, outline(&piece.contents)),
        }
    };
    pieces.iter().map(describe).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_count_may_come_before_or_after_the_name_in_figures_or_words() {
    for line in ["3 daggers", "3x dagger", "dagger x3", "Dagger ×3", "three daggers"] {
        assert_eq!(outline(&read(line).pieces), "3 dagger", "{line}");
    }
}

#[test]
fn a_measure_is_turned_into_units() {
    // Rope comes in lengths of 50 feet, and rations in weeks.
    assert_eq!(outline(&read("100 feet of rope").pieces), "2 rope");
    let rations = &read("10 days of rations").pieces[0];
    assert_eq!((rations.qty, rations.used), (2, 4));
}

#[test]
fn a_list_has_several_things_and_a_container_has_its_contents() {
    assert_eq!(
        outline(&read("2 longswords, a rope and 50 gp").pieces),
        "2 longsword, 1 rope, 50 gp"
    );
    assert_eq!(
        outline(&read("a backpack containing a rope and 2 torches").pieces),
        "1 backpack [1 rope, 2 torch]"
    );
}

#[test]
fn an_amount_beside_a_thing_is_its_price_and_not_coins() {
    for (line, price) in [
        ("3 garnets worth 10 gp each", StatedPrice::Each(Money(1000))),
        ("3 idols, 100 gp total", StatedPrice::Total(Money(10_000))),
    ] {
        let prices: Vec<_> = read(line).pieces.iter().map(|piece| piece.price).collect();
        assert_eq!(prices, [Some(price)], "{line}");
    }
}

#[test]
fn a_first_name_before_a_colon_is_the_holder() {
    let reading = read("Ada: a rope");
    assert_eq!(reading.holder.as_deref(), Some("Ada Stone"));
    assert_eq!(outline(&reading.pieces), "1 rope");
}

#[test]
fn a_sentence_gives_its_loot_and_not_its_scenery() {
    let reading = read("The niche behind the altar holds a rope and 50 gp.");
    assert_eq!(outline(&reading.pieces), "1 rope, 50 gp");
    assert!(reading.pieces.iter().all(|piece| piece.doubt.is_none()));
}

#[test]
fn money_that_is_paid_or_offered_is_passed_over() {
    for line in ["We paid 5 gp for the ferry.", "The baron offers 100 gp for his seal."] {
        let reading = read(line);
        assert!(reading.pieces.is_empty() && !reading.passed_over.is_empty(), "{line}");
    }
}

#[test]
fn gear_that_someone_else_carries_is_in_doubt() {
    assert_eq!(read("The guard carries a longsword.").pieces[0].doubt, Some(Doubt::Carried));
}

#[test]
fn an_amount_that_could_be_read_two_ways_is_a_fault() {
    assert!(read("1.200 gp").fault.unwrap().to_string().contains("could mean 1200"));
}
