//! Balancing by branch-and-bound. Adding a thing never lightens a scale. So when a scale is above
//! its ceiling, any plan either moves something off it or accepts a worse status for it, and those
//! are the only branches.

use std::collections::HashSet;

use super::board::{Board, Shift};
use super::relieve::{Score, Solution};
use crate::model::Load;

const BUDGET: u64 = 300_000;
/// Up to this many units, every way to split a stack is tried.
const FEW_UNITS: u32 = 8;
/// Bounds the recursion. A search that needs more moves could not finish within the budget anyway.
const MOST_MOVES: usize = 64;

struct Search<'a> {
    board: &'a mut Board,
    best: Solution,
    /// The pairs of movable and space that have been tried on this branch, or on one searched
    /// before it.
    tried: HashSet<(usize, usize)>,
    deadline: u64,
    finished: bool,
}

/// The best solution found, no worse than `first`, and whether it is known to be the best possible.
pub fn search(board: &mut Board, first: Solution) -> (Solution, bool) {
    // Start from the best status that each holder could have: the one with every movable taken
    // away.
    let pour_all = |board: &mut Board, sign: i64| {
        (0..board.movables.len()).for_each(|movable| {
            board.add_units(
                movable,
                board.movables[movable].from,
                sign * i64::from(board.movables[movable].qty),
            )
        });
    };
    pour_all(board, -1);
    board.allow_present();
    pour_all(board, 1);
    let deadline = board.weighings() + BUDGET;
    let finished = !board.is_partial;
    let mut search = Search { board, best: first, tried: HashSet::new(), deadline, finished };
    search.explore();
    (search.best, search.finished)
}

impl Search<'_> {
    fn bound(&self, more_moves: usize) -> Score {
        Score::of(self.board.allowed.iter().copied(), self.board.shifts.len() + more_moves)
    }

    fn is_out_of_budget(&mut self) -> bool {
        let is_out_of_budget = self.board.is_past(self.deadline);
        self.finished &= !is_out_of_budget;
        is_out_of_budget
    }

    /// A lower bound on the moves that lighten a scale by `excess`, or `None` if no moves can.
    fn moves_needed(&self, scale: usize, excess: Load) -> Option<usize> {
        let size = self.board.size(scale);
        let relief = |&(movable, _): &(usize, Load)| {
            self.board.movables[movable]
                .unit
                .at_most(size, self.board.movables[movable].left.into())
        };
        let mut reliefs: Vec<Load> = self.board.weighing_on[scale].iter().map(relief).collect();
        self.board.spend(reliefs.len() / 2);
        reliefs.sort_unstable_by(|a, b| b.cmp(a));
        let mut shed = Load::ZERO;
        let last = reliefs.into_iter().position(|relief| {
            shed += relief;
            shed >= excess
        });
        last.map(|index| index + 1)
    }

    fn explore(&mut self) {
        if self.bound(0) >= self.best.score || self.is_out_of_budget() {
            return;
        }
        // For each scale that is over its ceiling: its root, and the moves that it needs.
        let over = (0..self.board.scales())
            .map(|scale| (scale, self.board.excess(scale)))
            .filter(|&(_, excess)| excess > Load::ZERO);
        let mut over: Vec<_> = over
            .map(|(scale, excess)| {
                (self.board.root(scale), self.moves_needed(scale, excess), scale)
            })
            .collect();
        let Some(&(_, need, scale)) = over
            .iter()
            .min_by_key(|&&(_, need, scale)| (need.is_some(), self.board.weighing_on[scale].len()))
        else {
            let found = Solution::on(self.board);
            if found.score < self.best.score {
                self.best = found;
            }
            return;
        };
        over.sort_unstable();
        let most_under_each_root =
            over.chunk_by(|a, b| a.0 == b.0).filter_map(|same_root| same_root.last()?.1);
        let needed: usize = most_under_each_root.sum();
        let mut tried = Vec::new();
        if need.is_some() {
            self.move_off(scale, needed, &mut tried);
        }
        if let Some(worse) = self.board.worse(scale) {
            let allowed = self.board.allowed[scale];
            self.board.allow(scale, worse);
            self.explore();
            self.board.allow(scale, allowed);
        }
        for pair in tried {
            self.tried.remove(&pair);
        }
    }

    fn move_off(&mut self, scale: usize, needed: usize, tried: &mut Vec<(usize, usize)>) {
        let excess = self.board.excess(scale);
        let depth = self.board.shifts.len();
        for (movable, most) in self.board.weighing_on[scale].clone() {
            for space in self.board.destinations(movable) {
                let is_last = self.bound(2) >= self.best.score;
                if self.bound(needed) >= self.best.score
                    || (is_last && most < excess)
                    || self.is_out_of_budget()
                {
                    return;
                }
                if depth >= MOST_MOVES {
                    self.finished = false;
                    return;
                }
                if self.board.could_lighten(scale, movable, space)
                    && self.tried.insert((movable, space))
                {
                    tried.push((movable, space));
                    for qty in self.quantities(scale, movable, space, is_last) {
                        self.board.push(Shift { movable, space, qty });
                        self.explore();
                        self.board.rewind(depth);
                    }
                }
            }
        }
    }

    fn quantities(
        &mut self,
        scale: usize,
        movable: usize,
        space: usize,
        is_last: bool,
    ) -> Vec<u32> {
        let left = self.board.movables[movable].left;
        let from = &self.board.spaces[self.board.movables[movable].from].scales;
        let is_apart = self.board.spaces[space].scales.iter().all(|scale| !from.contains(scale));
        let mut quantities = if is_last && is_apart {
            // With no move to follow, the most that fits is as good as any other count.
            vec![self.board.room(movable, space, None)]
        } else if left <= FEW_UNITS {
            (1..=left).rev().collect()
        } else {
            self.finished = false;
            let enough = self.board.trim(Shift { movable, space, qty: left }, scale).qty;
            vec![enough, self.board.room(movable, space, Some(scale)), left]
        };
        quantities.dedup();
        quantities.retain(|&qty| qty > 0);
        quantities
    }
}
