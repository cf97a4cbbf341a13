//! Taking the most value from a hoard. This is a knapsack problem with several knapsacks, in each
//! of which a thing may weigh differently.

use super::board::{Board, Shift};
use super::order::{PackingOrder, by_weight};
use super::tidy;

const SWAP_BUDGET: u64 = 120_000;
const SEARCH_BUDGET: u64 = 120_000;
/// With more pairs of movable and space than this, branch-and-bound could never finish.
const MOST_PAIRS: usize = 2000;

struct Packer<'a> {
    board: &'a mut Board,
    best: Vec<Shift>,
    best_worth: f64,
    deadline: u64,
}

/// Leaves the best haul found on the board, no worse than the one there. Returns whether it is
/// known to be the best possible.
pub fn fill(board: &mut Board) -> bool {
    let start = board.shifts.clone();
    let (roomy, dense) = PackingOrder::roomy_and_dense(board);
    let mut packer = Packer { board, best: Vec::new(), best_worth: -1.0, deadline: 0 };
    packer.pack(&start, &roomy);
    packer.pack(&start, &dense);
    packer.pack(&[], &dense);
    packer.board.progress.advance(10);
    packer.swap(&dense);
    let finished = packer.search();
    // What has no Price is taken too, where there is room.
    let best = packer.best;
    board.adopt(&best);
    roomy.top_up(board);
    board.progress.advance(10);
    tidy::rearrange(board);
    board.progress.advance(10);
    finished && !board.is_partial
}

fn worth(board: &Board) -> f64 {
    board.movables.iter().map(|movable| movable.worth * f64::from(movable.qty - movable.left)).sum()
}

impl Packer<'_> {
    fn beats_best(&self, worth: f64) -> bool {
        worth > self.best_worth + self.best_worth.abs() * 1e-12 + 1e-7
    }

    fn record(&mut self) -> bool {
        let worth = worth(self.board);
        let is_better = self.beats_best(worth);
        if is_better {
            self.best = self.board.shifts.clone();
            self.best_worth = worth;
        }
        is_better
    }

    /// Makes the shifts in `first`, fills the remaining room in `order`, and returns whether that
    /// is the best haul so far.
    fn pack(&mut self, first: &[Shift], order: &PackingOrder) -> bool {
        self.board.adopt(first);
        order.top_up(self.board);
        self.record()
    }

    /// Greedy packing leaves gaps that are too small for a big thing. So this tries putting each
    /// thing that was left behind in first, in each space, and lets it push out whatever was packed
    /// last.
    fn swap(&mut self, order: &PackingOrder) {
        let deadline = self.board.weighings() + SWAP_BUDGET;
        let mut forced: Vec<Shift> = Vec::new();
        'improved: loop {
            self.board.adopt(&self.best);
            let movables = &self.board.movables;
            let mut left_behind: Vec<usize> = (0..movables.len())
                .filter(|&movable| movables[movable].left > 0 && movables[movable].worth > 0.0)
                .collect();
            left_behind.sort_by(|&a, &b| movables[b].worth.total_cmp(&movables[a].worth));
            for movable in left_behind {
                for space in self.board.destinations(movable) {
                    if self.board.is_past(deadline) {
                        return;
                    }
                    self.board.adopt(&forced);
                    if self.board.room(movable, space, None) > 0 {
                        forced.push(Shift { movable, space, qty: 1 });
                        if self.pack(&forced, order) {
                            continue 'improved;
                        }
                        forced.pop();
                    }
                }
            }
            return;
        }
    }

    fn search(&mut self) -> bool {
        self.board.rewind(0);
        // For each movable with a Price: the value of as much of it as would fit if nothing else
        // were taken.
        let mut upper_bounds: Vec<(usize, f64)> = Vec::new();
        for movables in by_weight(self.board) {
            let most =
                movables.iter().copied().max_by_key(|&movable| self.board.movables[movable].qty);
            let Some(most) = most else { continue };
            let spaces = self.board.destinations(most).into_iter();
            let fits: u64 = spaces.map(|space| u64::from(self.board.room(most, space, None))).sum();
            upper_bounds.extend(movables.into_iter().map(|movable| {
                let other = &self.board.movables[movable];
                (movable, other.worth * fits.min(other.qty.into()) as f64)
            }));
        }
        upper_bounds.retain(|&(_, upper_bound)| upper_bound > 0.0);
        upper_bounds.sort_by(|a, b| b.1.total_cmp(&a.1));
        let upper_bound = upper_bounds.iter().map(|&(_, upper_bound)| upper_bound).sum();
        self.deadline = self.board.weighings() + SEARCH_BUDGET;
        !self.beats_best(upper_bound)
            || (upper_bounds.len() * self.board.spaces.len() <= MOST_PAIRS
                && self.explore(&upper_bounds, 0, 0.0))
    }

    /// Tries every way to put the first movable in the spaces from `first_space` on, and then the
    /// other movables. Returns false if the budget ran out.
    fn explore(&mut self, upper_bounds: &[(usize, f64)], first_space: usize, worth: f64) -> bool {
        let Some((&(movable, upper_bound), others)) = upper_bounds.split_first() else {
            self.record();
            return true;
        };
        let each = self.board.movables[movable].worth;
        let left = self.board.movables[movable].left;
        let qty = self.board.movables[movable].qty;
        let bound = worth + upper_bound - each * f64::from(qty - left)
            + others.iter().map(|&(_, upper_bound)| upper_bound).sum::<f64>();
        let depth = self.board.shifts.len();
        self.board.spend(1);
        for space in (first_space..self.board.spaces.len()).filter(|_| left > 0) {
            let room = if self.board.spaces[space].is_open && self.beats_best(bound) {
                self.board.room(movable, space, None)
            } else {
                0
            };
            for qty in (1..=room).rev() {
                if !self.beats_best(bound) {
                    return true;
                }
                self.board.push(Shift { movable, space, qty });
                let finished = !self.board.is_past(self.deadline)
                    && self.explore(upper_bounds, space + 1, worth + each * f64::from(qty));
                self.board.rewind(depth);
                if !finished {
                    return false;
                }
            }
        }
        !self.beats_best(bound) || self.explore(others, 0, worth)
    }
}
