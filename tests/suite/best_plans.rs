//! Both plans against an exhaustive search that knows nothing of the planner: it builds every
//! arrangement of a small party and asks the model about it.

use fastrand::Rng;
use packmule::balance::Plan;
use packmule::model::{Carry, HolderId, LoadStatus, Loads, Party, Stack, StackId, Value};

use crate::support::arbitrary::one_of;
use crate::support::{ByName, Successes, balanced, for_seeds, party, solo, taken, units};

const THINGS: [&str; 11] = [
    r#"item: "longsword""#,
    r#"item: "greatsword""#,
    r#"item: "dagger""#,
    r#"item: "chalk""#,
    r#"item: "alchemists-lab""#,
    r#"item: "full-plate""#,
    r#"item: "crossbow""#,
    r#"item: "cookware""#,
    r#"item: "amethyst", bulk: 3"#,
    r#"item: "silver-ingot""#,
    r#"item: "greatsword", size: Large"#,
];

/// Loose on a holder, or in its container.
type Destination = (HolderId, Option<StackId>);

struct Puzzle {
    /// With all that cannot move.
    fixed: Party,
    /// At most four, and then the hoard.
    destinations: Vec<Destination>,
    /// Each with the index of the destination where it starts.
    stacks: Vec<(Stack, usize)>,
}

/// How many units of each stack are at each destination.
type Arrangement = Vec<Vec<u32>>;

impl Puzzle {
    fn new(rng: &mut Rng, is_hoard: bool) -> Self {
        let creatures = rng.usize(2..=4);
        let mut containers = 4 - creatures;
        let creature = |index: usize| {
            let size = one_of(rng, &["Medium", "Medium", "Small", "Tiny", "Large"]);
            let ballast = rng.u32(0..=if size == "Tiny" { 2 } else { 6 });
            let mut items = format!(r#"(item: "rope", bulk: {ballast}, pinned: true),"#);
            if containers > 0 && rng.bool() {
                containers -= 1;
                let kinds = ["backpack", "backpack", "saddlebags", "sack", "spacious-pouch-type-i"];
                items += &format!("(item: \"{}\")", one_of(rng, &kinds));
            }
            let how = one_of(rng, &["Riding", "Carried", "Dragged"]);
            let is_borne = index + 1 < creatures && rng.u8(..5) == 0;
            let borne =
                if is_borne { format!("borne: {how}(\"C{}\"),", index + 1) } else { "".into() };
            let strength = rng.i32(-1..3);
            format!(
                r#"(name: "C{index}", size: {size}, strength: {strength}, {borne} items: [{items}])"#
            )
        };
        let creatures = (0..creatures).map(creature).collect::<Vec<_>>().join(", ");
        let fixed = party(&format!(r#"creatures: [{creatures}], places: [(name: "Hoard")]"#));

        let mut destinations = Vec::new();
        for holder in fixed.holders() {
            destinations.push((holder.id, None));
            destinations
                .extend(holder.stacks.get(1).map(|container| (holder.id, Some(container.id))));
        }
        let mut units_left = one_of(rng, &[3, 4, 4, 5, 5, 6, 7]);
        let mut stacks = Vec::new();
        while units_left > 0 {
            let qty = one_of(rng, &[1, 1, 1, 2, 3]).min(units_left);
            units_left -= qty;
            let fields = format!("({}, qty: {qty}, carry: Carried)", one_of(rng, &THINGS));
            let hoard = destinations.len() - 1;
            let home = if is_hoard { hoard } else { rng.usize(..hoard).min(rng.usize(..hoard)) };
            stacks.push((solo("", &fields).who("A").stacks[0].clone(), home));
        }
        if !is_hoard {
            destinations.pop();
        }
        Self { fixed, destinations, stacks }
    }

    fn start(&self) -> Party {
        let at_home = |(stack, home): &(Stack, usize)| {
            (0..self.destinations.len()).map(|at| if at == *home { stack.qty } else { 0 }).collect()
        };
        self.arranged(&self.stacks.iter().map(at_home).collect())
    }

    fn arranged(&self, arrangement: &Arrangement) -> Party {
        let mut party = self.fixed.clone();
        for ((stack, _), counts) in self.stacks.iter().zip(arrangement) {
            for (&(holder, container), &qty) in self.destinations.iter().zip(counts) {
                if qty > 0 {
                    let items = &mut party.holder_mut(holder).unwrap().stacks;
                    match container {
                        Some(_) => {
                            items[1].contents.push(Stack { carry: Carry::Worn, ..stack.copy(qty) })
                        }
                        None => items.push(stack.copy(qty)),
                    }
                }
            }
        }
        party
    }

    /// Every arrangement in which no problem appears or grows, with its loads.
    fn for_each_allowed(&self, mut visit: impl FnMut(&Arrangement, &Loads)) {
        let before = Loads::of(&self.start());
        let ways: Vec<_> = self
            .stacks
            .iter()
            .map(|(stack, _)| shares(stack.qty, self.destinations.len()))
            .collect();
        for mut number in 0..ways.iter().map(Vec::len).product() {
            let digit = |ways: &Vec<Vec<u32>>| {
                let way = ways[number % ways.len()].clone();
                number /= ways.len();
                way
            };
            let arrangement = ways.iter().map(digit).collect();
            let loads = Loads::of(&self.arranged(&arrangement));
            if loads.worsened_since(&before).is_empty() {
                visit(&arrangement, &loads);
            }
        }
    }
}

/// Every way to share `qty` among `places`.
fn shares(qty: u32, places: usize) -> Vec<Vec<u32>> {
    if places == 1 {
        return vec![vec![qty]];
    }
    let with_first = |first| {
        shares(qty - first, places - 1).into_iter().map(move |rest| [vec![first], rest].concat())
    };
    (0..=qty).flat_map(with_first).collect()
}

fn score(loads: &Loads, moves: usize) -> (usize, usize, usize) {
    let count = |status| loads.all().iter().filter(|stats| stats.status == status).count();
    (count(LoadStatus::Overloaded), count(LoadStatus::Encumbered), moves)
}

fn assert_is_sound(plan: &Plan, start: &Party) {
    assert_eq!(units(&plan.outcome.party), units(start));
    assert!(plan.outcome.worsened.is_empty(), "{:?}", plan.outcome.worsened);
    assert!(plan.is_best_possible, "{}", packmule::store::to_ron(start));
}

#[test]
fn balance_scores_as_exhaustive_search_does() {
    let mut successes = Successes::default();
    for_seeds(300, |rng| {
        let puzzle = Puzzle::new(rng, false);
        let start = puzzle.start();
        let mut best = (usize::MAX, 0, 0);
        puzzle.for_each_allowed(|arrangement, loads| {
            let moves = puzzle.stacks.iter().zip(arrangement).map(|((_, home), counts)| {
                counts.iter().enumerate().filter(|&(at, &qty)| at != *home && qty > 0).count()
            });
            best = best.min(score(loads, moves.sum()));
        });
        let plan = balanced(&start);
        let found = score(&plan.outcome.loads, plan.moves.len());
        assert_eq!(found, best, "{}", packmule::store::to_ron(&start));
        assert_is_sound(&plan, &start);
        successes.count(if plan.moves.is_empty() { "still" } else { "moved" });
    });
    successes.assert_at_least(60, "moved");
}

#[test]
fn take_is_worth_what_exhaustive_search_finds() {
    let mut successes = Successes::default();
    for_seeds(100, |rng| {
        let puzzle = Puzzle::new(rng, true);
        let start = puzzle.start();
        let before = Loads::of(&start);
        let tolerances = [LoadStatus::Fine, LoadStatus::Encumbered];
        let is_tolerable = |loads: &Loads, tolerated: LoadStatus| {
            let mut both = before.all().iter().zip(loads.all());
            both.all(|(was, is)| is.status <= was.status.max(tolerated))
        };
        let mut best = [Value::ZERO; 2];
        puzzle.for_each_allowed(|arrangement, loads| {
            let taken = puzzle.stacks.iter().zip(arrangement).map(|((stack, hoard), counts)| {
                stack.sale_value_of(stack.qty - counts[*hoard], start.game)
            });
            let taken: Value = taken.sum();
            for (best, tolerated) in best.iter_mut().zip(tolerances) {
                if is_tolerable(loads, tolerated) {
                    *best = taken.max(*best);
                }
            }
        });
        let plans = taken(&start);
        for (index, plan) in [&plans[0], &plans[plans.len() - 1]].into_iter().enumerate() {
            let taken = plan.haul.as_ref().unwrap().taken;
            assert_eq!(taken, best[index], "{}", packmule::store::to_ron(&start));
            assert!(is_tolerable(&plan.outcome.loads, tolerances[index]));
            assert_is_sound(plan, &start);
        }
        successes.count(if plans.len() > 1 { "two_plans" } else { "one_plan" });
    });
    successes.assert_at_least(10, "one_plan two_plans");
}
