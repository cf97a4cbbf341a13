//! Among hauls of equal worth, the one that a table would pack. What is taken stays the same.
//!
//! It lifts a few pieces and puts them back in another order, again and again, and keeps the tidiest
//! that it meets. The dice are seeded, so one party always gets one plan.

use std::cmp::Reverse;

use fastrand::Rng;

use super::board::{Board, Shift};
use super::order::is_slowed;
use crate::model::COINS_PER_BULK;

const BUDGET: u64 = 300_000;
/// For each pair of pieces, which ends the search sooner where there are few.
const WEIGHINGS_A_PAIR: u64 = 2000;
/// The most that one step may make things messier by.
const LEEWAY: Mess = 1500;

/// How much a table minds each thing about a haul, against the others.
type Mess = u64;
/// Each further part counts for one more of these.
const SPLIT_STACK: Mess = 1000;
const SPLIT_COINS: Mess = 350;
/// A pile of them, and each Bulk in it. So a split is worth making to put three Bulk away.
const LOOSE_COINS: Mess = 200;
const BULK_OF_LOOSE_COINS: Mess = 120;
/// A thing, and each L that it weighs on them.
const ON_MEMBER: Mess = 20;
const LIGHT_ON_MEMBER: Mess = 1;
const LOOSE_THING: Mess = 5;

struct Tidier<'a> {
    board: &'a mut Board,
    /// Of each piece, in place of the board's own list: where its units go, and how many are taken.
    shifts: Vec<Vec<Shift>>,
    taken: Vec<u32>,
    /// The open nooks, the best first; and those of them that are containers.
    nooks: Vec<usize>,
    containers: Vec<usize>,
}

/// Leaves nobody worse off than the haul on the board does.
pub fn rearrange(board: &mut Board) {
    board.adopt(&board.shifts.clone());
    board.allow_present();
    let mut tidier = Tidier::new(board);
    let mut all: Vec<usize> = (0..tidier.taken.len()).filter(|&at| tidier.taken[at] > 0).collect();
    let weight = |piece: usize| tidier.board.pieces[piece].weight(tidier.taken[piece]) as u64;
    all.sort_by_cached_key(|&piece| (!tidier.is_money(piece), Reverse(weight(piece))));
    tidier.repack(&all, None, 0);
    all.iter().for_each(|&piece| tidier.repack(&[piece], None, 0));
    all.retain(|&piece| tidier.board.pieces[piece].weight(1) > 0.0);
    tidier.anneal(&all);
    board.shifts = tidier.shifts.concat();
}

/// All `qty` in the first of these nooks that takes them whole, or else the biggest part that fits.
fn most_in(board: &mut Board, nooks: &[usize], piece: usize, qty: u32) -> Shift {
    let mut wholes = nooks.iter().map(|&nook| Shift { piece, nook, qty });
    wholes.find(|&whole| board.fits(whole)).unwrap_or_else(|| {
        let mut best = Shift { piece, nook: 0, qty: 0 };
        for &nook in nooks {
            if best.qty + 1 < qty && board.fits(Shift { piece, nook, qty: best.qty + 1 }) {
                best = Shift { piece, nook, qty: board.room(piece, nook, None) };
            }
        }
        best
    })
}

impl<'a> Tidier<'a> {
    fn new(board: &'a mut Board) -> Self {
        let mut shifts = vec![Vec::new(); board.pieces.len()];
        std::mem::take(&mut board.shifts).into_iter().for_each(|own| shifts[own.piece].push(own));
        let taken = board.pieces.iter().map(|piece| piece.qty - piece.left).collect();
        let mut nooks: Vec<usize> =
            (0..board.nooks.len()).filter(|&nook| board.nooks[nook].is_open).collect();
        nooks.sort_by_key(|&nook| {
            let nook = &board.nooks[nook];
            let (is_loose, weighs) = (nook.container.is_none(), nook.section.is_some());
            (nook.is_on_member, weighs, is_slowed(board, nook), is_loose)
        });
        let containers = nooks.iter().copied().filter(|&at| board.nooks[at].container.is_some());
        Self { containers: containers.collect(), board, shifts, taken, nooks }
    }

    fn is_money(&self, piece: usize) -> bool {
        self.board.pieces[piece].is_money
    }

    fn mess(&self, piece: usize) -> Mess {
        let is_money = self.is_money(piece);
        let of_shift = |shift: &Shift| {
            let nook = &self.board.nooks[shift.nook];
            let borne =
                nook.section.map_or(0, |_| self.board.pieces[piece].weight(shift.qty) as u64);
            let pile = LOOSE_COINS + BULK_OF_LOOSE_COINS * (u64::from(shift.qty) / COINS_PER_BULK);
            u64::from(nook.is_on_member) * (ON_MEMBER + LIGHT_ON_MEMBER * borne)
                + u64::from(nook.container.is_none()) * if is_money { pile } else { LOOSE_THING }
        };
        let splits = self.shifts[piece].len().saturating_sub(1) as u64;
        let splits =
            if is_money { splits * SPLIT_COINS } else { (1..=splits).sum::<u64>() * SPLIT_STACK };
        splits + self.shifts[piece].iter().map(of_shift).sum::<Mess>()
    }

    /// The units of the piece that are taken, and have no place at the moment.
    fn in_hand(&self, piece: usize) -> u32 {
        self.taken[piece] - self.shifts[piece].iter().map(|shift| shift.qty).sum::<u32>()
    }

    fn lift(&mut self, piece: usize) -> Vec<Shift> {
        let shifts = std::mem::take(&mut self.shifts[piece]);
        shifts.iter().for_each(|own| self.board.carry(piece, own.nook, -i64::from(own.qty)));
        shifts
    }

    fn put(&mut self, shift: Shift) {
        self.board.carry(shift.piece, shift.nook, shift.qty.into());
        let shifts = &mut self.shifts[shift.piece];
        match shifts.iter_mut().find(|own| own.nook == shift.nook) {
            Some(own) => own.qty += shift.qty,
            None => shifts.extend((shift.qty > 0).then_some(shift)),
        }
    }

    /// Money goes into containers for as long as that is worth the splitting.
    fn best_part(&mut self, piece: usize) -> Shift {
        let qty = self.in_hand(piece);
        let least = (SPLIT_COINS.div_ceil(BULK_OF_LOOSE_COINS) * COINS_PER_BULK) as u32;
        let boxed = self.is_money(piece).then(|| most_in(self.board, &self.containers, piece, qty));
        let boxed = boxed.filter(|part| part.qty >= qty.min(least));
        boxed.unwrap_or_else(|| most_in(self.board, &self.nooks, piece, qty))
    }

    /// Returns whether there was room for all that is in hand.
    fn stow(&mut self, piece: usize) -> bool {
        while self.in_hand(piece) > 0 {
            let part = self.best_part(piece);
            if part.qty == 0 || self.board.progress.is_cancelled() {
                return false;
            }
            self.put(part);
        }
        true
    }

    fn mess_of(&self, pieces: &[usize]) -> Mess {
        pieces.iter().map(|&piece| self.mess(piece)).sum()
    }

    /// Lifts the pieces and stows them in turn, the first of them in `first` as far as there is room.
    /// Takes that back if it fails, or is messier by more than `leeway`.
    fn repack(&mut self, pieces: &[usize], first: Option<usize>, leeway: Mess) {
        let most = self.mess_of(pieces) + leeway;
        let old: Vec<Shift> = pieces.iter().flat_map(|&piece| self.lift(piece)).collect();
        if let (Some(&piece), Some(nook)) = (pieces.first(), first) {
            let qty = self.board.room(piece, nook, None).min(self.in_hand(piece));
            self.put(Shift { piece, nook, qty });
        }
        if !(pieces.iter().all(|&piece| self.stow(piece)) && self.mess_of(pieces) <= most) {
            self.restore(pieces, old);
        }
    }

    fn restore(&mut self, pieces: &[usize], shifts: Vec<Shift>) {
        pieces.iter().for_each(|&piece| drop(self.lift(piece)));
        shifts.into_iter().for_each(|shift| self.put(shift));
    }

    /// Gives a messy piece the first pick of some nook, with some of what is in its way lifted.
    fn shake(&mut self, all: &[usize], leeway: Mess, dice: &mut Rng) {
        let mut any = || all[dice.usize(..all.len())];
        let (piece, other) = (std::cmp::max_by_key(any(), any(), |&at| self.mess(at)), any());
        let nook = self.nooks[dice.usize(..self.nooks.len())];
        let (nooks, scales) = (&self.board.nooks, &self.board.nooks[nook].scales);
        let is_in_the_way =
            |shift: &Shift| nooks[shift.nook].scales.iter().any(|scale| scales.contains(scale));
        let is_lifted = |&own: &usize| {
            own != piece && (own == other || self.shifts[own].iter().any(is_in_the_way))
        };
        let mut lifted: Vec<usize> = all.iter().copied().filter(is_lifted).collect();
        dice.shuffle(&mut lifted);
        let most = dice.usize(..=lifted.len()).max(3);
        lifted.truncate(dice.usize(1..=most));
        lifted.insert(0, piece);
        // Coins fit any gap.
        lifted[1..].sort_by_key(|&piece| self.is_money(piece));
        self.repack(&lifted, Some(nook), leeway);
    }

    /// The leeway shrinks to nothing as the budget goes.
    fn anneal(&mut self, all: &[usize]) {
        let (mut dice, began) = (Rng::with_seed(0), self.board.weighings());
        let budget = BUDGET.min(all.len().pow(2) as u64 * WEIGHINGS_A_PAIR);
        let state = |own: &Self| all.iter().flat_map(|&piece| own.shifts[piece].clone()).collect();
        let mut best: (Mess, Vec<Shift>) = (self.mess_of(all), state(self));
        while best.0 > 0 && !self.board.is_past(began + budget) {
            let left = began + budget - self.board.weighings();
            self.shake(all, dice.u64(..=LEEWAY * left / budget), &mut dice);
            self.board.spend(all.len());
            let mess = self.mess_of(all);
            if mess < best.0 {
                best = (mess, state(self));
            }
        }
        self.restore(all, best.1);
    }
}
