//! A plan as the rest of the program sees it: moves, their outcome, and what to say about it.

use std::collections::{HashMap, HashSet};

use super::board::Board;
use super::{Aim, usual_floor};
use crate::model::{
    COINS_PER_BULK, Edit, Event, Figures, Found, Holder, HolderId, Landing, Load, Loads, Money,
    Outcome, Party, Pick, Refusal, Spot, Stack, StackId, Status, Value, Whereabouts,
};
use crate::text::number::{counted, grouped};

#[derive(Clone, Debug)]
pub struct Move {
    pub pick: Pick,
    pub from: HolderId,
    pub to: Spot,
    pub label: String,
    pub source: String,
    pub target: String,
}

/// Sale values.
#[derive(Clone, Debug)]
pub struct Haul {
    pub taken: Value,
    pub left: Value,
    /// The whole Bulk of what is taken that sells for less than the usual floor.
    pub junk: u128,
    /// Each thing left behind with its worth, the most valuable first.
    pub left_behind: Vec<(String, Money)>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub moves: Vec<Move>,
    /// All the moves as one edit.
    pub edit: Edit,
    pub outcome: Outcome,
    /// The search finished, so no plan is better.
    pub is_best_possible: bool,
    pub haul: Option<Haul>,
    /// Who stays slowed, and what would help.
    pub advice: Vec<String>,
}

/// The board's shifts as moves, after the edits that split off the containers which they need.
pub(super) fn route(board: &Board, party: &Party) -> (Vec<Edit>, Vec<Move>) {
    let stacks: HashMap<StackId, Found<'_>> =
        party.holders().flat_map(Found::all).map(|found| (found.stack.id, found)).collect();
    let (mut edits, mut moves, mut separated) = (Vec::new(), Vec::new(), HashSet::new());
    for shift in &board.shifts {
        let (piece, nook) = (&board.pieces[shift.piece], &board.nooks[shift.nook]);
        let Some(found) = stacks.get(&piece.stack) else { continue };
        if let (Some(container), Some(several)) = (nook.container, nook.split_from)
            && separated.insert(container)
        {
            edits.push(Edit::Separate(several, container));
        }
        let holder = &party.holders[nook.holder];
        let host = nook.split_from.or(nook.container).and_then(|id| Some(stacks.get(&id)?.stack));
        moves.push(Move {
            pick: Pick { stack: piece.stack, qty: shift.qty },
            from: found.holder.id,
            to: Spot {
                holder: holder.id,
                landing: nook.container.map_or(piece.lands, Landing::Inside),
            },
            label: found.stack.label_of(shift.qty),
            source: Whereabouts::of(found).describe(&found.holder.name),
            target: Whereabouts::new(holder.id, host).describe(&holder.name),
        });
    }
    (edits, moves)
}

impl Plan {
    fn new(
        board: &Board,
        is_best_possible: bool,
        hoard: Option<HolderId>,
        party: &Party,
        loads: &Loads,
    ) -> Result<Self, Refusal> {
        if board.progress.is_cancelled() {
            return Err(Refusal::new("the plan was cancelled"));
        }
        let (mut edits, moves) = route(board, party);
        edits.push(Edit::Pack(moves.iter().map(|step| (step.pick, step.to)).collect(), hoard));
        let edit = Edit::Batch(edits);
        let outcome = party.apply(loads, &edit)?;
        let is_loaded = |own: &&Figures| moves.iter().any(|step| step.to.holder == own.holder().id);
        let stranded = loads.all().iter().filter(|own| own.is_stranded()).filter(is_loaded);
        let advice =
            stranded.map(|own| format!("{} has no team yet.", own.holder().name)).collect();
        Ok(Self { moves, edit, outcome, is_best_possible, haul: None, advice })
    }

    pub(super) fn of_balance(
        board: &Board,
        finished: bool,
        party: &Party,
        loads: &Loads,
    ) -> Result<Self, Refusal> {
        let mut plan = Self::new(board, finished, None, party, loads)?;
        let advise = |(index, figures): (usize, &Figures)| {
            let movable =
                board.under[index].iter().filter(|&&(piece, _)| board.pieces[piece].left > 0);
            advice(figures, movable.map(|&(_, most)| most).sum())
        };
        let all = plan.outcome.loads.all().iter().enumerate();
        plan.advice.extend(all.filter(|(_, figures)| is_slowed(figures)).map(advise));
        Ok(plan)
    }

    pub(super) fn of_take(
        board: &Board,
        finished: bool,
        aim: Aim,
        party: &Party,
        loads: &Loads,
    ) -> Result<Self, Refusal> {
        let mut plan = Self::new(board, finished, aim.hoard(), party, loads)?;
        let game = party.game;
        let haul = |event: &Event| match event {
            Event::Packed { haul: Some((_, taken)), .. } => *taken,
            _ => Value::ZERO,
        };
        let taken = plan.outcome.events.iter().map(haul).sum();
        let outcome = &plan.outcome;
        let hoard = aim.hoard().and_then(|hoard| outcome.party.holder(hoard));
        let found = hoard.map(Found::all).unwrap_or_default().into_iter();
        let mut left: Vec<(&Stack, Value)> = found
            .filter(|found| aim.wants(found) && !found.is_attached())
            .map(|found| (found.stack, found.stack.sale_value_when_empty(game)))
            .collect();
        left.sort_by_key(|&(_, worth)| std::cmp::Reverse(worth));
        if let Some((space, _)) = left.iter().find(|(stack, _)| stack.item.is_space()) {
            plan.advice.push(format!(
                "Plans move no containers: give someone the {}, and plan again to fill it.",
                space.title()
            ));
        }
        plan.advice.extend(loose_coins(board, party));
        let was_slowed = |figures: &&Figures| {
            loads.get(figures.holder().id).is_some_and(|before| before.status == figures.status)
        };
        for figures in
            plan.outcome.loads.all().iter().filter(|figures| is_slowed(figures)).filter(was_slowed)
        {
            plan.advice.push(format!(
                "{} was {} before, and still is.",
                figures.holder().name,
                figures.status
            ));
        }
        let left_behind =
            left.iter().map(|(stack, worth)| (stack.label(), worth.rounded_down())).collect();
        let junk = board.pieces.iter().filter(|piece| piece.is_under(usual_floor(game)));
        let junk = junk.map(|piece| piece.weight(piece.qty - piece.left)).sum::<f64>() as u128 / 10;
        let left = left.iter().map(|&(_, worth)| worth).sum();
        plan.haul = Some(Haul { taken, left, junk, left_behind });
        Ok(plan)
    }

    /// Whether anyone who is present ends up encumbered or overloaded.
    pub fn leaves_someone_slowed(&self) -> bool {
        self.outcome.loads.all().iter().any(is_slowed)
    }

    /// `2 moves, best possible. Nobody is slowed.`
    pub fn headline(&self) -> String {
        let game = self.outcome.party.game;
        let quality = if self.is_best_possible { "best possible" } else { "best found" };
        let moves = format!("{}, {quality}.", counted(self.moves.len(), "move"));
        match &self.haul {
            Some(haul) => {
                format!("Takes {} of sale value in {moves}", haul.taken.rounded_down().show(game))
            }
            None if self.leaves_someone_slowed() => moves,
            None => format!("{moves} Nobody is slowed."),
        }
    }

    /// `leave 8 Bulk that sells for under 1 gp a Bulk`, if the usual floor would leave any.
    pub fn floor_offer(&self) -> Option<String> {
        let (junk, game) = (self.haul.as_ref()?.junk, self.outcome.party.game);
        let floor = usual_floor(game).show(game);
        (junk > 0)
            .then(|| format!("leave {} Bulk that sells for under {floor} a Bulk", grouped(junk)))
    }

    /// The pace, the advice, and at most so many of the things that are left behind.
    pub fn remarks(&self, before: &Loads, most: usize) -> Vec<String> {
        let game = self.outcome.party.game;
        let loads = &self.outcome.loads;
        let food = loads.food_days().filter(|_| loads.food() != before.food());
        let food = food.map(|days| format!("Food for {}.", counted(days as usize, "day")));
        let left = self.haul.as_ref().map(|haul| {
            let named = haul.left_behind.iter().take(most);
            let mut things: Vec<String> =
                named.map(|(label, worth)| format!("{label} ({})", worth.show(game))).collect();
            let more = haul.left_behind.len() - things.len();
            things.extend((more > 0).then(|| format!("and {} more", grouped(more as u64))));
            match &things[..] {
                [] => "Nothing is left behind.".into(),
                _ => format!(
                    "Left behind, worth {}: {}.",
                    haul.left.rounded_down().show(game),
                    things.join(", ")
                ),
            }
        });
        loads
            .pace_since(before)
            .into_iter()
            .chain(food)
            .chain(self.advice.iter().cloned())
            .chain(left)
            .collect()
    }
}

/// For each creature that the plan loads with a Bulk of coins or more, in no container.
fn loose_coins(board: &Board, party: &Party) -> Vec<String> {
    let mut coins = vec![0u64; party.holders.len()];
    for shift in &board.shifts {
        let (piece, nook) = (&board.pieces[shift.piece], &board.nooks[shift.nook]);
        if piece.is_money && nook.container.is_none() && piece.weight(1) > 0.0 {
            coins[nook.holder] += u64::from(shift.qty);
        }
    }
    let loaded = party.holders().zip(coins);
    let loaded =
        loaded.filter(|(holder, coins)| holder.creature().is_some() && *coins >= COINS_PER_BULK);
    let advise = |(holder, coins): (&Holder, u64)| {
        let (name, bulk, coins) = (&holder.name, coins.div_ceil(COINS_PER_BULK), grouped(coins));
        format!("{name} gets {coins} coins loose, for want of {bulk} Bulk of sacks or chests.")
    };
    loaded.map(advise).collect()
}

fn is_slowed(figures: &Figures) -> bool {
    figures.status != Status::Fine && !figures.holder().away
}

fn advice(figures: &Figures, movable: Load) -> String {
    let (holder, excess) = (figures.holder(), figures.excess());
    let help = if movable < excess {
        "Most of the load is held, worn, pinned or riding: put some of that down or unpin it".into()
    } else {
        format!(
            "The others have no room: add a pack animal or an extradimensional container, or leave {excess} Bulk behind"
        )
    };
    let near = holder.creature().is_some() && excess <= holder.size().scales(Load::of_whole(2));
    let raise =
        if near { "; raising the limit by 2, as Hefty Hauler does, would also do" } else { "" };
    format!("{} stays {}, by {excess} Bulk. {help}{raise}.", holder.name, figures.status)
}
