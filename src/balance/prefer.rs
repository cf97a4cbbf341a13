//! Choosing, among plans that score the same, the one that a player would prefer.

use super::board::{Board, Shift};

const BUDGET: u64 = 150_000;

/// Why a player might dislike a shift. Fields are compared in order, and less is better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Inconvenience {
    splits_a_stack: bool,
    takes_personal_gear: bool,
    burdens_a_member: bool,
    lies_loose: bool,
    /// If either of two things would do, the cheaper one is moved.
    worth: f64,
}

fn inconvenience(board: &Board, shift: Shift) -> Inconvenience {
    let movable = &board.movables[shift.movable];
    let space = &board.spaces[shift.space];
    Inconvenience {
        splits_a_stack: shift.qty < movable.qty,
        takes_personal_gear: movable.is_personal,
        burdens_a_member: space.is_on_member,
        lies_loose: space.container.is_none(),
        worth: movable.worth * f64::from(shift.qty),
    }
}

/// Drops each shift that is not needed, and replaces each other one with the least inconvenient
/// shift that works as well.
pub fn polish(board: &mut Board) {
    board.allow_present();
    let deadline = board.weighings() + BUDGET;
    // Go round twice, since trimming one shift may leave room for a better choice of an earlier
    // one.
    for _ in 0..2 {
        for _ in 0..board.shifts.len() {
            let shift = board.withdraw(0);
            let from = &board.spaces[board.movables[shift.movable].from].scales;
            let over_ceiling: Vec<usize> =
                from.iter().copied().filter(|&scale| !board.is_within(scale)).collect();
            if !over_ceiling.is_empty() {
                let better = if board.is_past(deadline) {
                    shift
                } else {
                    replacement(board, shift, &over_ceiling)
                };
                board.push(better);
            }
        }
    }
    board.adopt(&board.shifts.clone());
}

fn replacement(board: &mut Board, mut best: Shift, over_ceiling: &[usize]) -> Shift {
    let excess = board.excess(over_ceiling[0]);
    for (movable, _) in board.weighing_on[over_ceiling[0]]
        .clone()
        .into_iter()
        .take_while(|&(_, most)| most >= excess)
    {
        let left = board.movables[movable].left;
        for space in board.destinations(movable).into_iter().filter(|_| left > 0) {
            let whole = Shift { movable, space, qty: left };
            let enough = |board: &mut Board| {
                over_ceiling
                    .iter()
                    .map(|&scale| board.trim(whole, scale))
                    .max_by_key(|shift| shift.qty)
            };
            let part = (left > 1 && inconvenience(board, best).splits_a_stack)
                .then(|| enough(board))
                .flatten();
            for shift in [whole].into_iter().chain(part) {
                let works = |board: &Board| {
                    over_ceiling
                        .iter()
                        .chain(&board.spaces[space].scales)
                        .all(|&scale| board.is_within(scale))
                };
                if inconvenience(board, shift) < inconvenience(board, best)
                    && board.peek(shift, works)
                {
                    best = shift;
                }
            }
        }
    }
    best
}
