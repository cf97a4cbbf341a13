//! What holds for every party.

use std::collections::BTreeMap;

use packmule::model::{Explanation, Holder, Load, Loads, Located, Party, Stack, Value};
use packmule::store::{parse, to_ron};

use crate::support::arbitrary;
use crate::support::{Successes, assert_same_party, for_seeds, in_parts, make, opened, units};

fn standings(loads: &Loads) -> Vec<String> {
    let standing = |stats: &packmule::model::HolderStats| {
        let problems: Vec<_> = stats.problems().map(|problem| &problem.message).collect();
        format!("{} {:?} {:?} {problems:?}", stats.load, stats.limits, stats.value())
    };
    loads.all().iter().map(standing).collect()
}

fn worth_in_parts(party: &Party) -> Value {
    let stacks = party.holders().flat_map(|holder| &holder.stacks);
    stacks.map(|stack| in_parts(stack, &|stack| stack.value(party.game))).sum()
}

/// How many units have each set of runes, by their name and their Price without them.
fn etchings(party: &Party) -> BTreeMap<(String, Value), u32> {
    let mut counts = BTreeMap::new();
    for stack in
        party.holders().flat_map(Holder::all_stacks).filter(|stack| stack.runes().count() > 0)
    {
        let bare = Stack { attached: Vec::new(), ..stack.clone() }.value_of(1, party.game);
        *counts.entry((stack.title(), bare)).or_default() += stack.qty;
    }
    counts
}

#[test]
fn no_move_split_or_merge_changes_the_units_or_the_value() {
    let mut successes = Successes::default();
    for_seeds(300, |rng| {
        let mut party = arbitrary::party(rng);
        let mut loads = Loads::of(&party);
        let had = units(&party);
        let worth = worth_in_parts(&party);
        for _ in 0..25 {
            let edit = arbitrary::shuffle(rng, &party);
            if let Ok(outcome) = party.apply(&loads, &edit) {
                // A rune covers the Price of what it is on, so only moving one changes the whole.
                let is_same = loads.value() == outcome.loads.value();
                assert!(is_same || etchings(&party) != etchings(&outcome.party), "{edit:?}");
                party = outcome.party;
                loads = outcome.loads;
                assert_eq!((&units(&party), worth_in_parts(&party)), (&had, worth), "{edit:?}");
                assert_eq!(standings(&loads), standings(&Loads::of(&party)), "{edit:?}");
                successes.count_edit(&edit);
            }
        }
    });
    successes.assert_at_least(200, "Move Lend Wear Ready DropToGround GiveBack");
}

#[test]
fn saving_then_loading_gives_the_same_party() {
    let mut successes = Successes::default();
    for_seeds(300, |rng| {
        let mut campaign = opened(arbitrary::party(rng));
        for _ in 0..8 {
            let edit = if rng.bool() { arbitrary::shuffle } else { arbitrary::dealing }(
                rng,
                campaign.party(),
            );
            if make(&mut campaign, edit).is_ok() {
                successes.count("edits");
            }
        }
        let party = campaign.party().clone();
        let loaded = parse(&to_ron(&party), "saved").unwrap();
        assert_same_party(&loaded, &party);
        assert_eq!(units(&loaded), units(&party));
        assert_eq!(standings(&Loads::of(&loaded)), standings(&Loads::of(&party)));
    });
    successes.assert_at_least(1200, "edits");
}

#[test]
fn an_explanations_lines_add_up_to_the_load() {
    let sum = |explanation: Option<Explanation>| {
        let lines = explanation.unwrap().lines;
        Load::of_light(
            lines.iter().filter_map(|line| line.amount).sum::<i128>().try_into().unwrap(),
        )
    };
    let mut successes = Successes::default();
    for_seeds(1000, |rng| {
        let party = arbitrary::party(rng);
        let loads = Loads::of(&party);
        for (holder, stats) in party.holders().zip(loads.all()) {
            assert_eq!(sum(Explanation::of_holder(&party, &loads, holder.id)), stats.load);
            for located in
                Located::all(holder).iter().filter(|located| located.stack.item.is_container())
            {
                let fill = stats.fill(located.stack.id);
                assert_eq!(sum(Explanation::of_stack(&party, &loads, located)), fill);
                successes.count(if fill == Load::ZERO { "empty" } else { "filled" });
            }
        }
    });
    successes.assert_at_least(1000, "filled");
}
