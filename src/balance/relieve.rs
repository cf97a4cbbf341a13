//! A quick first attempt at balancing: greedy moves, and swaps where no plain move helps.

use super::board::{Board, Shift};
use crate::model::{Load, LoadStatus};

/// How good a solution is. Fields are compared in order, and less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub overloaded: usize,
    pub encumbered: usize,
    pub moves: usize,
}

impl Score {
    pub fn of(statuses: impl Iterator<Item = LoadStatus>, moves: usize) -> Self {
        statuses.fold(Self { overloaded: 0, encumbered: 0, moves }, |score, status| Self {
            overloaded: score.overloaded + usize::from(status == LoadStatus::Overloaded),
            encumbered: score.encumbered + usize::from(status == LoadStatus::Encumbered),
            moves,
        })
    }
}

pub struct Solution {
    pub score: Score,
    pub shifts: Vec<Shift>,
}

impl Solution {
    pub fn on(board: &Board) -> Self {
        let statuses = (0..board.holders()).map(|holder| board.status(holder));
        Self { score: Score::of(statuses, board.shifts.len()), shifts: board.shifts.clone() }
    }
}

/// How many weighings one attempt may spend on swaps.
const SWAP_BUDGET: u64 = 25_000;
/// How many weighings one attempt may spend in all. It is enough for thousands of stacks.
const GREEDY_BUDGET: u64 = 3_000_000;

#[derive(Clone, Copy)]
struct Tactic {
    /// Lift everyone out of overload before making anyone fine.
    in_stages: bool,
    /// Prefer the shift that weighs least on the receiver, rather than the one that sheds most.
    thrifty: bool,
}

struct Attempt<'a> {
    board: &'a mut Board,
    tactic: Tactic,
    deadline: u64,
    swaps_left: u64,
}

/// The best of a few greedy attempts. Leaves the board as it was.
pub fn greedy_solution(board: &mut Board) -> Solution {
    let mut best = Solution::on(board);
    for (in_stages, thrifty) in [(false, false), (true, true), (true, false)] {
        if (best.score.overloaded, best.score.encumbered) == (0, 0) {
            break;
        }
        let deadline = board.weighings() + GREEDY_BUDGET;
        Attempt { board, tactic: Tactic { in_stages, thrifty }, deadline, swaps_left: SWAP_BUDGET }
            .run();
        board.adopt(&board.shifts.clone());
        best = std::cmp::min_by_key(best, Solution::on(board), |solution| solution.score);
        board.rewind(0);
        board.allow_present();
        board.progress.advance(25);
    }
    best
}

impl Attempt<'_> {
    fn run(&mut self) {
        if !self.tactic.in_stages {
            self.improve_each(LoadStatus::Overloaded, LoadStatus::Fine, false);
        }
        self.improve_each(LoadStatus::Overloaded, LoadStatus::Encumbered, false);
        self.improve_each(LoadStatus::Overloaded, LoadStatus::Encumbered, true);
        self.improve_each(LoadStatus::Encumbered, LoadStatus::Fine, false);
    }

    /// Tries to bring each holder that is `from` down to `goal`, the nearest first. With
    /// `at_any_cost`, others may become encumbered for it.
    fn improve_each(&mut self, from: LoadStatus, goal: LoadStatus, at_any_cost: bool) {
        let board = &mut *self.board;
        let mut holders: Vec<usize> =
            (0..board.holders()).filter(|&holder| board.allowed[holder] == from).collect();
        holders.sort_by_cached_key(|&holder| {
            board.allow(holder, goal);
            let excess = board.excess(holder);
            board.allow(holder, from);
            excess
        });
        for holder in holders {
            let start = self.board.shifts.len();
            for other in (0..self.board.holders()).filter(|_| at_any_cost) {
                self.board.allow(other, self.board.allowed[other].max(LoadStatus::Encumbered));
            }
            self.board.allow(holder, goal);
            while !self.shed(holder) {
                if !self.swap(holder) {
                    self.board.rewind(start);
                    break;
                }
            }
            self.board.allow_present();
        }
    }

    /// Moves things off a scale to where there is room, until it is within its ceiling or nothing
    /// helps.
    fn shed(&mut self, scale: usize) -> bool {
        let mut candidates = self.board.weighing_on[scale].clone();
        loop {
            let excess = self.board.excess(scale);
            if excess == Load::ZERO {
                return true;
            }
            let mut best: Option<((f64, f64), Shift)> = None;
            let mut stuck = Vec::new();
            for &(movable, most) in &candidates {
                // The remaining movables are lighter, so they cannot shed more. A thrifty attempt
                // stops only if its best shift is also nearly weightless for the receiver.
                let cannot_beat = |((first, second), _): ((f64, f64), Shift)| {
                    let (gain, ease) =
                        if self.tactic.thrifty { (second, first) } else { (first, second) };
                    most.min(excess).in_light() as f64 <= gain
                        && (!self.tactic.thrifty || ease >= 10.0)
                };
                if best.is_some_and(cannot_beat) || self.board.is_past(self.deadline) {
                    break;
                }
                match self.best_shift(scale, movable, excess) {
                    Some(found) if best.is_none_or(|best| found.0 > best.0) => best = Some(found),
                    Some(_) => {}
                    None => stuck.push(movable),
                }
            }
            stuck.sort_unstable();
            candidates.retain(|(movable, _)| stuck.binary_search(movable).is_err());
            let Some((_, shift)) = best else { return false };
            let shift = self.board.trim(shift, scale);
            self.board.push(shift);
        }
    }

    /// The shift of this movable that does the most good, with its merit.
    fn best_shift(
        &mut self,
        scale: usize,
        movable: usize,
        excess: Load,
    ) -> Option<((f64, f64), Shift)> {
        let board = &mut *self.board;
        let mut best = None;
        for space in board.destinations(movable) {
            let qty = if board.could_lighten(scale, movable, space) {
                board.room(movable, space, Some(scale))
            } else {
                0
            };
            let shift = Shift { movable, space, qty };
            let gain = if qty > 0 {
                excess.saturating_sub(board.peek(shift, |board| board.excess(scale)))
            } else {
                Load::ZERO
            };
            if gain > Load::ZERO {
                let ease = board.movables[movable].unit.average_weight(board.size(scale))
                    / board.added_weight(movable, space).max(1e-9);
                let gain = gain.in_light() as f64;
                let ease = ease.min(10.0);
                let merit = if self.tactic.thrifty { (ease, gain) } else { (gain, ease) };
                best = best.filter(|&(known, _)| known >= merit).or(Some((merit, shift)));
            }
        }
        best
    }

    /// Moves something off a scale to where there is no room, and makes room there, which may send
    /// something lighter back. Succeeds only if the scale ends up lighter.
    fn swap(&mut self, scale: usize) -> bool {
        let start = self.board.shifts.len();
        let began = self.board.weighings();
        let lighter = self.board.weigh(scale).saturating_sub(Load::of_light(1));
        let ceiling = self.board.swap_ceiling(scale, Some(lighter));
        let mut swapped = false;
        'pieces: for (movable, _) in self.board.weighing_on[scale].clone() {
            for space in self.board.destinations(movable) {
                let left = self.board.movables[movable].left;
                if self.board.is_past(began + self.swaps_left) {
                    break 'pieces;
                }
                if left > 0 && self.board.could_lighten(scale, movable, space) {
                    let shift = self.board.trim(Shift { movable, space, qty: left }, scale);
                    self.board.push(shift);
                    let receivers = self.board.spaces[space].scales.clone();
                    swapped = self.board.is_within(scale)
                        && receivers.into_iter().all(|receiver| self.shed(receiver));
                    if swapped {
                        break 'pieces;
                    }
                    self.board.rewind(start);
                }
            }
        }
        self.swaps_left = self.swaps_left.saturating_sub(self.board.weighings() - began);
        self.board.swap_ceiling(scale, ceiling);
        swapped
    }
}
