//! Rearranging a haul so that stacks stay together and coins go in containers. What is taken stays
//! the same. It repeatedly lifts a few movables and puts them back in another order, and keeps the
//! tidiest result (simulated annealing). The random numbers are seeded, so one party always gets
//! the same plan.

use std::cmp::Reverse;

use fastrand::Rng;

use super::board::{Board, Shift};
use super::order::is_slowed;
use crate::model::COINS_PER_BULK;

const BUDGET: u64 = 300_000;
/// The budget for each pair of movables, which ends the search sooner when there are few.
const WEIGHINGS_A_PAIR: u64 = 2000;
/// How much messier one step may make the haul.
const LEEWAY: Mess = 1500;

/// A penalty for untidiness. The constants below weigh each kind against the others.
type Mess = u64;
/// For splitting a stack. Each further part costs one more of these than the last.
const SPLIT_STACK: Mess = 1000;
const SPLIT_COINS: Mess = 350;
/// For a pile of loose coins, and for each Bulk in it. So splitting coins is worth it to put away
/// three Bulk.
const LOOSE_COINS: Mess = 200;
const BULK_OF_LOOSE_COINS: Mess = 120;
/// For a thing that a member carries, and for each L that it weighs on them.
const ON_MEMBER: Mess = 20;
const LIGHT_ON_MEMBER: Mess = 1;
const LOOSE_THING: Mess = 5;

struct Tidier<'a> {
    board: &'a mut Board,
    /// For each movable: where its units go, and how many are taken. This is used in place of the
    /// board's own list.
    shifts: Vec<Vec<Shift>>,
    taken: Vec<u32>,
    /// The open spaces, the best first, and those of them that are containers.
    spaces: Vec<usize>,
    containers: Vec<usize>,
}

/// Tidies the haul on the board, without making anyone's status worse.
pub fn rearrange(board: &mut Board) {
    board.adopt(&board.shifts.clone());
    board.allow_present();
    let mut tidier = Tidier::new(board);
    let mut all: Vec<usize> =
        (0..tidier.taken.len()).filter(|&index| tidier.taken[index] > 0).collect();
    let weight =
        |movable: usize| tidier.board.movables[movable].weight(tidier.taken[movable]) as u64;
    all.sort_by_cached_key(|&movable| (!tidier.is_money(movable), Reverse(weight(movable))));
    tidier.repack(&all, None, 0);
    all.iter().for_each(|&movable| tidier.repack(&[movable], None, 0));
    all.retain(|&movable| tidier.board.movables[movable].weight(1) > 0.0);
    tidier.anneal(&all);
    board.shifts = tidier.shifts.concat();
}

/// A shift of all `qty` units to the first of these spaces that takes them whole, or else the
/// biggest part that fits.
fn most_in(board: &mut Board, spaces: &[usize], movable: usize, qty: u32) -> Shift {
    let mut wholes = spaces.iter().map(|&space| Shift { movable, space, qty });
    wholes.find(|&whole| board.fits(whole)).unwrap_or_else(|| {
        let mut best = Shift { movable, space: 0, qty: 0 };
        for &space in spaces {
            if best.qty + 1 < qty && board.fits(Shift { movable, space, qty: best.qty + 1 }) {
                best = Shift { movable, space, qty: board.room(movable, space, None) };
            }
        }
        best
    })
}

impl<'a> Tidier<'a> {
    fn new(board: &'a mut Board) -> Self {
        let mut shifts = vec![Vec::new(); board.movables.len()];
        std::mem::take(&mut board.shifts)
            .into_iter()
            .for_each(|shift| shifts[shift.movable].push(shift));
        let taken = board.movables.iter().map(|movable| movable.qty - movable.left).collect();
        let mut spaces: Vec<usize> =
            (0..board.spaces.len()).filter(|&space| board.spaces[space].is_open).collect();
        spaces.sort_by_key(|&space| {
            let space = &board.spaces[space];
            let is_loose = space.container.is_none();
            let weighs = space.section.is_some();
            (space.is_on_member, weighs, is_slowed(board, space), is_loose)
        });
        let containers =
            spaces.iter().copied().filter(|&index| board.spaces[index].container.is_some());
        Self { containers: containers.collect(), board, shifts, taken, spaces }
    }

    fn is_money(&self, movable: usize) -> bool {
        self.board.movables[movable].is_money
    }

    fn mess(&self, movable: usize) -> Mess {
        let is_money = self.is_money(movable);
        let of_shift = |shift: &Shift| {
            let space = &self.board.spaces[shift.space];
            let borne =
                space.section.map_or(0, |_| self.board.movables[movable].weight(shift.qty) as u64);
            let pile = LOOSE_COINS + BULK_OF_LOOSE_COINS * (u64::from(shift.qty) / COINS_PER_BULK);
            u64::from(space.is_on_member) * (ON_MEMBER + LIGHT_ON_MEMBER * borne)
                + u64::from(space.container.is_none()) * if is_money { pile } else { LOOSE_THING }
        };
        let splits = self.shifts[movable].len().saturating_sub(1) as u64;
        let splits =
            if is_money { splits * SPLIT_COINS } else { (1..=splits).sum::<u64>() * SPLIT_STACK };
        splits + self.shifts[movable].iter().map(of_shift).sum::<Mess>()
    }

    /// How many units of the movable are taken but have no space at the moment.
    fn unplaced(&self, movable: usize) -> u32 {
        self.taken[movable] - self.shifts[movable].iter().map(|shift| shift.qty).sum::<u32>()
    }

    fn lift(&mut self, movable: usize) -> Vec<Shift> {
        let shifts = std::mem::take(&mut self.shifts[movable]);
        shifts
            .iter()
            .for_each(|shift| self.board.move_units(movable, shift.space, -i64::from(shift.qty)));
        shifts
    }

    fn put(&mut self, shift: Shift) {
        self.board.move_units(shift.movable, shift.space, shift.qty.into());
        let shifts = &mut self.shifts[shift.movable];
        match shifts.iter_mut().find(|other| other.space == shift.space) {
            Some(other) => other.qty += shift.qty,
            None => shifts.extend((shift.qty > 0).then_some(shift)),
        }
    }

    /// The next shift for a movable. Money goes into containers as long as that is worth splitting
    /// it.
    fn best_part(&mut self, movable: usize) -> Shift {
        let qty = self.unplaced(movable);
        let least = (SPLIT_COINS.div_ceil(BULK_OF_LOOSE_COINS) * COINS_PER_BULK) as u32;
        let boxed =
            self.is_money(movable).then(|| most_in(self.board, &self.containers, movable, qty));
        let boxed = boxed.filter(|part| part.qty >= qty.min(least));
        boxed.unwrap_or_else(|| most_in(self.board, &self.spaces, movable, qty))
    }

    /// Places all the unplaced units of a movable. Returns whether there was room.
    fn stow(&mut self, movable: usize) -> bool {
        while self.unplaced(movable) > 0 {
            let part = self.best_part(movable);
            if part.qty == 0 || self.board.progress.is_cancelled() {
                return false;
            }
            self.put(part);
        }
        true
    }

    fn mess_of(&self, movables: &[usize]) -> Mess {
        movables.iter().map(|&movable| self.mess(movable)).sum()
    }

    /// Lifts the movables and places them again in turn. The first one goes in the space `first`,
    /// as far as there is room. The change is taken back if it fails, or is messier by more than
    /// `leeway`.
    fn repack(&mut self, movables: &[usize], first: Option<usize>, leeway: Mess) {
        let most = self.mess_of(movables) + leeway;
        let old: Vec<Shift> = movables.iter().flat_map(|&movable| self.lift(movable)).collect();
        if let (Some(&movable), Some(space)) = (movables.first(), first) {
            let qty = self.board.room(movable, space, None).min(self.unplaced(movable));
            self.put(Shift { movable, space, qty });
        }
        if !(movables.iter().all(|&movable| self.stow(movable)) && self.mess_of(movables) <= most) {
            self.restore(movables, old);
        }
    }

    fn restore(&mut self, movables: &[usize], shifts: Vec<Shift>) {
        movables.iter().for_each(|&movable| drop(self.lift(movable)));
        shifts.into_iter().for_each(|shift| self.put(shift));
    }

    /// Gives a messy movable the first pick of a random space, after lifting some of what is in its
    /// way.
    fn shake(&mut self, all: &[usize], leeway: Mess, random: &mut Rng) {
        let mut any = || all[random.usize(..all.len())];
        let movable = std::cmp::max_by_key(any(), any(), |&index| self.mess(index));
        let other = any();
        let space = self.spaces[random.usize(..self.spaces.len())];
        let spaces = &self.board.spaces;
        let scales = &self.board.spaces[space].scales;
        let is_in_the_way =
            |shift: &Shift| spaces[shift.space].scales.iter().any(|scale| scales.contains(scale));
        let is_lifted = |&lifted: &usize| {
            lifted != movable && (lifted == other || self.shifts[lifted].iter().any(is_in_the_way))
        };
        let mut lifted: Vec<usize> = all.iter().copied().filter(is_lifted).collect();
        random.shuffle(&mut lifted);
        let most = random.usize(..=lifted.len()).max(3);
        lifted.truncate(random.usize(1..=most));
        lifted.insert(0, movable);
        // Place coins last, since they fit any gap.
        lifted[1..].sort_by_key(|&movable| self.is_money(movable));
        self.repack(&lifted, Some(space), leeway);
    }

    /// Shakes the haul until the budget is spent. The leeway shrinks to nothing as it goes.
    fn anneal(&mut self, all: &[usize]) {
        let mut random = Rng::with_seed(0);
        let began = self.board.weighings();
        let budget = BUDGET.min(all.len().pow(2) as u64 * WEIGHINGS_A_PAIR);
        let state = |tidier: &Self| {
            all.iter().flat_map(|&movable| tidier.shifts[movable].clone()).collect()
        };
        let mut best: (Mess, Vec<Shift>) = (self.mess_of(all), state(self));
        while best.0 > 0 && !self.board.is_past(began + budget) {
            let left = began + budget - self.board.weighings();
            self.shake(all, random.u64(..=LEEWAY * left / budget), &mut random);
            self.board.spend(all.len());
            let mess = self.mess_of(all);
            if mess < best.0 {
                best = (mess, state(self));
            }
        }
        self.restore(all, best.1);
    }
}
