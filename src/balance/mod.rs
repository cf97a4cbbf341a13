//! Plans: who carries what so that nobody is slowed, and how much of a hoard can be taken home.
//! Both kinds start greedily, improve by swaps, and end with branch-and-bound. Effort is counted in
//! weighings rather than in time, so the same party always gives the same plan.

mod board;
mod exact;
mod layout;
mod order;
mod plan;
mod prefer;
mod progress;
mod provision;
mod relieve;
mod take;
mod tidy;

pub use plan::{Haul, Move, Plan};
pub use progress::Progress;
pub use provision::ShoppingList;

use crate::model::{
    Game, HolderId, LoadStatus, Loads, Located, Money, Party, Refusal, StackId, ensure,
};
use board::Board;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    Balance,
    /// Take the loot and the party's things from this place, by sale value.
    Take(HolderId),
    /// Take anyone's things from this place or stranded vehicle, with food and daily needs first.
    Salvage(HolderId),
}

impl Aim {
    /// The holder that the plan takes from.
    pub fn hoard(self) -> Option<HolderId> {
        if let Self::Take(id) | Self::Salvage(id) = self { Some(id) } else { None }
    }

    /// Whether a thing in the hoard is to be taken, if there is room.
    fn wants(self, located: &Located<'_>) -> bool {
        !located.is_hidden()
            && !located.is_stock()
            && (matches!(self, Self::Salvage(_)) || located.tag().creature().is_none())
    }
}

/// What the user asks of a plan.
#[derive(Clone, Debug, Default)]
pub struct PlanRequest {
    pub aim: Aim,
    /// Stacks that the user has struck out, which stay where they are.
    pub struck_out: Vec<StackId>,
    /// Whatever sells for less than this for each Bulk is left in the hoard.
    pub floor: Money,
}

/// The price floor that is offered to the user.
pub fn usual_floor(game: Game) -> Money {
    game.from_gp(1)
}

impl From<Aim> for PlanRequest {
    fn from(aim: Aim) -> Self {
        Self { aim, ..Self::default() }
    }
}

/// The plans to offer. Balancing gives one: the fewest overloaded, then the fewest encumbered, then
/// the fewest moves. A hoard gives up to two. The first takes the most sale value that worsens
/// nobody's status. The second, if it gets more, takes the most that overloads nobody.
pub fn plans(
    party: &Party,
    loads: &Loads,
    request: &PlanRequest,
    progress: &Progress,
) -> Result<Vec<Plan>, Refusal> {
    if let Aim::Take(id) = request.aim {
        party.holder(id).filter(|holder| holder.is_place()).ok_or_else(|| {
            format!("{} is not a place, and only a place can be taken from", party.name_of(id))
        })?;
    }
    if let Some(place) = request.aim.hoard().and_then(|id| party.holder(id)) {
        let name = &place.name;
        ensure(!place.is_shop(), || format!("{name} is a shop, and its stock must be bought"))?;
        place.check_revealed()?;
    }
    let mut board = Board::new(party, loads, request, progress);
    if request.aim == Aim::Balance {
        let first = relieve::greedy_solution(&mut board);
        let (best, finished) = exact::search(&mut board, first);
        board.adopt(&best.shifts);
        progress.advance(15);
        prefer::polish(&mut board);
        return Ok(vec![Plan::of_balance(&board, finished, party, loads)?]);
    }
    let haul = |board: &mut Board| {
        let finished = take::fill(board);
        Plan::of_take(board, finished, request.aim, party, loads).inspect(|_| progress.advance(19))
    };
    let easy = haul(&mut board)?;
    if board.movables.iter().all(|movable| movable.left == 0) {
        return Ok(vec![easy]);
    }
    for holder in 0..board.holders() {
        board.allow(holder, board.allowed[holder].max(LoadStatus::Encumbered));
    }
    let hard = haul(&mut board)?;
    let gains =
        hard.haul.as_ref().map(|haul| haul.taken) > easy.haul.as_ref().map(|haul| haul.taken);
    Ok([easy].into_iter().chain(gains.then_some(hard)).collect())
}
