//! The best of a hoard: several knapsacks at once, in which a thing weighs differently in each.

use super::board::{Board, Shift};
use super::order::{Order, by_weight};
use super::tidy;

const SWAP_BUDGET: u64 = 120_000;
const SEARCH_BUDGET: u64 = 120_000;
/// With more pairs of piece and nook than this, branch-and-bound could never finish.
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
    let (roomy, dense) = Order::roomy_and_dense(board);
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
    board.pieces.iter().map(|piece| piece.worth * f64::from(piece.qty - piece.left)).sum()
}

impl Packer<'_> {
    fn beats_best(&self, worth: f64) -> bool {
        worth > self.best_worth + self.best_worth.abs() * 1e-12 + 1e-7
    }

    fn record(&mut self) -> bool {
        let worth = worth(self.board);
        let is_better = self.beats_best(worth);
        if is_better {
            (self.best, self.best_worth) = (self.board.shifts.clone(), worth);
        }
        is_better
    }

    /// Makes `first`, fills what room is left in `order`, and says whether that is the best yet.
    fn pack(&mut self, first: &[Shift], order: &Order) -> bool {
        self.board.adopt(first);
        order.top_up(self.board);
        self.record()
    }

    /// Greed leaves gaps that a big thing no longer fits. So put each thing that was left behind in
    /// first, in each place, and let it push out whatever was packed last.
    fn swap(&mut self, order: &Order) {
        let deadline = self.board.weighings() + SWAP_BUDGET;
        let mut forced: Vec<Shift> = Vec::new();
        'improved: loop {
            self.board.adopt(&self.best);
            let pieces = &self.board.pieces;
            let mut left_behind: Vec<usize> = (0..pieces.len())
                .filter(|&p| pieces[p].left > 0 && pieces[p].worth > 0.0)
                .collect();
            left_behind.sort_by(|&a, &b| pieces[b].worth.total_cmp(&pieces[a].worth));
            for piece in left_behind {
                for nook in self.board.destinations(piece) {
                    if self.board.is_past(deadline) {
                        return;
                    }
                    self.board.adopt(&forced);
                    if self.board.room(piece, nook, None) > 0 {
                        forced.push(Shift { piece, nook, qty: 1 });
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
        // Each piece with a Price, and the worth of as much of it as would fit by itself.
        let mut hopes: Vec<(usize, f64)> = Vec::new();
        for pieces in by_weight(self.board) {
            let most = pieces.iter().copied().max_by_key(|&piece| self.board.pieces[piece].qty);
            let Some(most) = most else { continue };
            let nooks = self.board.destinations(most).into_iter();
            let fits: u64 = nooks.map(|nook| u64::from(self.board.room(most, nook, None))).sum();
            hopes.extend(pieces.into_iter().map(|piece| {
                let own = &self.board.pieces[piece];
                (piece, own.worth * fits.min(own.qty.into()) as f64)
            }));
        }
        hopes.retain(|&(_, hope)| hope > 0.0);
        hopes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let hope = hopes.iter().map(|&(_, hope)| hope).sum();
        self.deadline = self.board.weighings() + SEARCH_BUDGET;
        !self.beats_best(hope)
            || (hopes.len() * self.board.nooks.len() <= MOST_PAIRS && self.explore(&hopes, 0, 0.0))
    }

    /// Tries every way to put the first piece in the nooks from `first_nook` on, and then the other
    /// pieces. Returns false if the budget ran out.
    fn explore(&mut self, hopes: &[(usize, f64)], first_nook: usize, worth: f64) -> bool {
        let Some((&(piece, hope), others)) = hopes.split_first() else {
            self.record();
            return true;
        };
        let (each, left, qty) = (
            self.board.pieces[piece].worth,
            self.board.pieces[piece].left,
            self.board.pieces[piece].qty,
        );
        let bound = worth + hope - each * f64::from(qty - left)
            + others.iter().map(|&(_, hope)| hope).sum::<f64>();
        let depth = self.board.shifts.len();
        self.board.spend(1);
        for nook in (first_nook..self.board.nooks.len()).filter(|_| left > 0) {
            let room = if self.board.nooks[nook].is_open && self.beats_best(bound) {
                self.board.room(piece, nook, None)
            } else {
                0
            };
            for qty in (1..=room).rev() {
                if !self.beats_best(bound) {
                    return true;
                }
                self.board.push(Shift { piece, nook, qty });
                let finished = !self.board.is_past(self.deadline)
                    && self.explore(hopes, nook + 1, worth + each * f64::from(qty));
                self.board.rewind(depth);
                if !finished {
                    return false;
                }
            }
        }
        !self.beats_best(bound) || self.explore(others, 0, worth)
    }
}
