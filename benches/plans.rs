//! How long the planner takes, how near Take comes to an upper bound, and how long a roll takes.
#![allow(clippy::unwrap_used)]

mod parties;

use std::time::{Duration, Instant};

use microlp::{ComparisonOp, LinearExpr, OptimizationDirection, Problem, Variable};
use packmule::balance::{Aim, Plan, Progress, plans};
use packmule::catalog::Catalog;
use packmule::model::{Level, Load, LoadStatus, Loads, Party, Pocket, Size, Stack};
use packmule::store::parse;
use packmule::treasure::{Hoard, Roll, Scope, Treasury};

const PARTIES: u64 = 30;

/// How many units of each of the hoard's stacks go to one place.
type Shares<'a> = Vec<(&'a Stack, Variable)>;

/// The best value if any fraction of a thing could be taken: a linear program, with a constraint
/// for each load and each fill. No plan can beat it.
fn fractional_bound(party: &Party, loads: &Loads) -> f64 {
    // Like stacks as one leave the bound as it is, and the program small enough to solve.
    let mut hoard = Vec::new();
    let all = &party.holder_named("Hoard").unwrap().stacks;
    Stack::merge_all(all.clone(), &mut hoard, false);
    let hoard = &hoard;
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let mut everywhere: Shares<'_> = Vec::new();
    let mut place = |problem: &mut Problem| -> Shares<'_> {
        let share = |stack| {
            let worth = Stack::sale_value_of(stack, 1, party.game).approximate();
            (stack, problem.add_var(worth, (0.0, stack.qty.into())))
        };
        let shares: Shares<'_> = hoard.iter().map(share).collect();
        everywhere.extend(&shares);
        shares
    };
    let limit = |problem: &mut Problem, pockets: &[&Shares<'_>], size: Size, room: Load| {
        let rate = |stack: &Stack| Pocket::of_unit(stack, party.rules).average_weight(size);
        let mut load = LinearExpr::empty();
        let mut coins = LinearExpr::empty();
        for &(stack, share) in pockets.iter().copied().flatten() {
            load.add(share, rate(stack));
            if stack.item.coin.is_some() {
                coins.add(share, 1.0);
            }
        }
        // In each pocket up to 999 coins are rounded away.
        let free = problem.add_var(0.0, (0.0, 999.0 * pockets.len() as f64));
        load.add(free, -rate(&hoard[0]));
        coins.add(free, -1.0);
        problem.add_constraint(coins, ComparisonOp::Ge, 0.0);
        problem.add_constraint(load, ComparisonOp::Le, room.in_light() as f64);
    };
    for stats in loads.all().iter().filter(|stats| stats.limits.is_some()) {
        let holder = stats.holder();
        let loose = place(&mut problem);
        let room = stats.room(stats.status.min(LoadStatus::Encumbered)).unwrap();
        limit(&mut problem, &[&loose], holder.size(), room);
        for container in holder.stacks.iter().filter(|stack| stack.item.is_container()) {
            let inside = place(&mut problem);
            let most = container.capacity().unwrap().heaviest_fill();
            limit(
                &mut problem,
                &[&inside],
                Size::Medium,
                most.saturating_sub(stats.fill(container.id)),
            );
            if !container.item.is_extradimensional_container() {
                let used = Pocket::of_fill(container, &[], party.rules).sum(holder.size());
                let room = room + container.allowance().saturating_sub(used);
                limit(&mut problem, &[&loose, &inside], holder.size(), room);
            }
        }
    }
    for stack in hoard {
        let shares = everywhere.iter().filter(|(other, _)| other.id == stack.id);
        let shares: LinearExpr = shares.map(|&(_, share)| (share, 1.0)).collect();
        problem.add_constraint(shares, ComparisonOp::Le, stack.qty.into());
    }
    problem.solve().unwrap().solution().unwrap().objective()
}

fn planned(party: &Party, loads: &Loads, aim: Aim) -> Vec<Plan> {
    plans(party, loads, &aim.into(), &Progress::default()).unwrap()
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed());
    result
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("median {:.1?}, worst {:.1?}", times[times.len() / 2], times[times.len() - 1])
}

fn balancing(stacks: usize, most_heavy: usize) {
    let mut times = Vec::new();
    let mut before = 0;
    let mut after = 0;
    let mut proven = 0;
    let slowed =
        |loads: &Loads| loads.all().iter().filter(|stats| stats.status != LoadStatus::Fine).count();
    for seed in 0..PARTIES {
        let party = parse(&parties::party(seed, 8, stacks, most_heavy, 0), "bench").unwrap();
        let loads = Loads::of(&party);
        let plan = timed(&mut times, || planned(&party, &loads, Aim::Balance).remove(0));
        before += slowed(&loads);
        after += slowed(&plan.outcome.loads);
        proven += usize::from(plan.is_best_possible);
    }
    println!("  balance, up to {most_heavy} heavy things each: {}", spread(times));
    println!("    slowed holders: {before} before, {after} after; {proven} plans are proven best");
}

/// With `has_bound`, also how near it comes to that.
fn taking(what: &str, parties: u64, has_bound: bool, text: impl Fn(u64) -> String) {
    let mut times = Vec::new();
    let mut shares = Vec::new();
    for seed in 0..parties {
        let party = parse(&text(seed), "bench").unwrap();
        let loads = Loads::of(&party);
        let hoard = party.holder_named("Hoard").unwrap().id;
        let plans = timed(&mut times, || planned(&party, &loads, Aim::Take(hoard)));
        let taken = plans[0].haul.as_ref().unwrap().taken.approximate();
        shares.extend(has_bound.then(|| 100.0 * taken / fractional_bound(&party, &loads)));
    }
    println!("  take from {what}, both plans: {}", spread(times));
    if let Some(least) = shares.iter().copied().reduce(f64::min) {
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        println!("    share of the fractional bound: mean {mean:.2}%, least {least:.2}%");
    }
}

/// Counting the party's treasure and rolling all that a level lacks, at each level.
fn rolling(what: &str, text: &str) {
    let party = parse(text, "bench").unwrap();
    let catalog = Catalog::of(&party);
    let mut times = Vec::new();
    for (seed, level) in (0..).zip(Level::all()) {
        timed(&mut times, || {
            let treasury = Treasury::of(&party, &catalog, level);
            let roll = Roll { scope: Scope::Level, seed, allows_uncommon: false };
            Hoard::roll(roll, treasury.at(level), &party, &catalog)
        });
    }
    println!("  roll a level for {what}: {}", spread(times));
}

fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().into()))
}

fn main() {
    // First, before the solver's memory is in the peak.
    for stacks in [2000, 20_000] {
        taking(&format!("{stacks} trinkets"), 5, false, |seed| {
            parties::with_trinkets(seed, stacks)
        });
    }
    println!("  peak memory so far: {}", peak_memory().unwrap_or("not known".into()));
    rolling("ten members", &parties::party(1, 16, 150, 8, 0));
    rolling("10,000 entries and 200 rooms", &parties::with_rooms(&parties::campaign(10_000), 200));
    for stacks in [150, 1500] {
        println!("{PARTIES} parties of 8 holders, {stacks} stacks");
        for most_heavy in [8, 18, 60] {
            balancing(stacks, most_heavy);
        }
    }
    for stacks in [150, 2000, 20_000] {
        taking(&format!("{stacks} stacks"), PARTIES, true, |seed| {
            parties::party(seed, 8, 150, 8, stacks)
        });
    }
}
