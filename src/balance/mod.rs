//! Packing for the party: who carries what so that nobody is slowed, and how much of a hoard gets home.
//!
//! Both start greedily, improve by swaps, and end with branch-and-bound. Effort is counted in
//! weighings rather than in time, so the same party always gives the same plan.

mod board;
mod exact;
mod layout;
mod plan;
mod prefer;
mod relieve;
mod take;

pub use plan::{Haul, Move, Plan};

use crate::model::{HolderId, Loads, Party, Refusal, StackId, Status};
use board::Board;

/// The plans to offer: those that take from `hoard`, or with none the one that balances.
pub fn plans(
    party: &Party,
    loads: &Loads,
    hoard: Option<HolderId>,
    struck: &[StackId],
) -> Result<Vec<Plan>, Refusal> {
    match hoard {
        Some(place) => take(party, loads, place, struck),
        None => Ok(vec![balance(party, loads, struck)?]),
    }
}

/// Fewest overloaded, then fewest encumbered, then fewest moves. `struck` stacks stay where they are.
pub fn balance(party: &Party, loads: &Loads, struck: &[StackId]) -> Result<Plan, Refusal> {
    let mut board = Board::new(party, loads, None, struck);
    let first = relieve::best_effort(&mut board);
    let (best, finished) = exact::search(&mut board, first);
    board.adopt(&best.shifts);
    prefer::polish(&mut board);
    Plan::of_balance(&board, finished, party, loads)
}

/// The most sale value from `place` that worsens nobody's status; and then, if it gets more, the
/// most that overloads nobody.
pub fn take(
    party: &Party,
    loads: &Loads,
    place: HolderId,
    struck: &[StackId],
) -> Result<Vec<Plan>, Refusal> {
    let hoard = party.holder(place).filter(|holder| holder.is_place());
    hoard.ok_or_else(|| {
        format!("{} is not a place, and only a place can be taken from", party.name_of(place))
    })?;
    let mut board = Board::new(party, loads, Some(place), struck);
    let finished = take::fill(&mut board);
    let easy = Plan::of_take(&board, finished, place, party, loads)?;
    if board.pieces.iter().all(|piece| piece.left == 0) {
        return Ok(vec![easy]);
    }
    for holder in 0..board.holders() {
        board.allow(holder, board.allowed[holder].max(Status::Encumbered));
    }
    let finished = take::fill(&mut board);
    let hard = Plan::of_take(&board, finished, place, party, loads)?;
    let gains =
        hard.haul.as_ref().map(|haul| haul.taken) > easy.haul.as_ref().map(|haul| haul.taken);
    Ok([easy].into_iter().chain(gains.then_some(hard)).collect())
}
