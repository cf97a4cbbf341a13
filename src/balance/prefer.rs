//! Among plans that score the same, the one that a player would choose.

use super::board::{Board, Shift};

const BUDGET: u64 = 150_000;

/// Less is better, in this order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Bother {
    splits_a_stack: bool,
    takes_a_keepsake: bool,
    burdens_a_member: bool,
    lies_loose: bool,
    /// Of two things that would do, the cheaper one goes.
    worth: f64,
}

fn bother(board: &Board, shift: Shift) -> Bother {
    let (piece, nook) = (&board.pieces[shift.piece], &board.nooks[shift.nook]);
    Bother {
        splits_a_stack: shift.qty < piece.qty,
        takes_a_keepsake: piece.is_keepsake,
        burdens_a_member: nook.is_on_member,
        lies_loose: nook.container.is_none(),
        worth: piece.worth * f64::from(shift.qty),
    }
}

/// Drops each shift that is not needed, and replaces each by the least bothersome that does as well.
pub fn polish(board: &mut Board) {
    board.allow_present();
    let deadline = board.weighings() + BUDGET;
    // Twice over: a shift that is trimmed may leave room for a better choice of an earlier one.
    for _ in 0..2 {
        for _ in 0..board.shifts.len() {
            let shift = board.withdraw(0);
            let from = &board.nooks[board.pieces[shift.piece].from].scales;
            let strained: Vec<usize> =
                from.iter().copied().filter(|&scale| !board.is_within(scale)).collect();
            if !strained.is_empty() {
                let better = if board.is_past(deadline) {
                    shift
                } else {
                    replacement(board, shift, &strained)
                };
                board.push(better);
            }
        }
    }
    board.adopt(&board.shifts.clone());
}

fn replacement(board: &mut Board, mut best: Shift, strained: &[usize]) -> Shift {
    let excess = board.excess(strained[0]);
    for (piece, _) in
        board.under[strained[0]].clone().into_iter().take_while(|&(_, most)| most >= excess)
    {
        let left = board.pieces[piece].left;
        for nook in board.destinations(piece).into_iter().filter(|_| left > 0) {
            let whole = Shift { piece, nook, qty: left };
            let enough = |board: &mut Board| {
                strained.iter().map(|&scale| board.trim(whole, scale)).max_by_key(|shift| shift.qty)
            };
            let part =
                (left > 1 && bother(board, best).splits_a_stack).then(|| enough(board)).flatten();
            for shift in [whole].into_iter().chain(part) {
                let works = |board: &Board| {
                    strained
                        .iter()
                        .chain(&board.nooks[nook].scales)
                        .all(|&scale| board.is_within(scale))
                };
                if bother(board, shift) < bother(board, best) && board.peek(shift, works) {
                    best = shift;
                }
            }
        }
    }
    best
}
