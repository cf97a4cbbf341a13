//! A party laid out for trying moves quickly. It is weighed with the model's own pockets. A *space*
//! is somewhere that things can be: loose on a holder, or in a container. A *scale* is a weight
//! with a ceiling. Scales are numbered with the holders' loads first, and then the containers'
//! fills. A *shift* is a trial move.

use std::cell::Cell;

use super::layout::Layout;
use super::{PlanRequest, Progress};
use crate::model::{
    BulkLimits, Burdens, Holder, Landing, Load, LoadStatus, Loads, Money, Party, Pocket, Pockets,
    Section, Size, StackId,
};

#[derive(Clone)]
pub struct Space {
    pub holder: usize,
    pub container: Option<StackId>,
    /// If this container is one of a stack of several: the stack that it must first be split from.
    pub split_from: Option<StackId>,
    /// Which of the holder's pockets it counts in. It is `None` inside an extradimensional
    /// container.
    pub section: Option<Section>,
    /// The scales that things here weigh on.
    pub scales: Vec<usize>,
    /// Things may be put here.
    pub is_open: bool,
    pub is_on_member: bool,
}

impl Space {
    pub fn loose(index: usize, holder: &Holder, scales: Vec<usize>, is_open: bool) -> Self {
        let section = Some(Section::Loose);
        let is_on_member = holder.is_member();
        Self {
            holder: index,
            container: None,
            split_from: None,
            section,
            scales,
            is_open,
            is_on_member,
        }
    }
}

/// A stack that may move, in whole or in parts.
pub struct Movable {
    pub stack: StackId,
    pub qty: u32,
    /// The units that have not moved. No unit moves twice.
    pub left: u32,
    pub from: usize,
    pub unit: Pocket,
    /// The sale value of a unit.
    pub worth: f64,
    pub is_personal: bool,
    pub is_money: bool,
    /// How it is carried when it lands loose on a creature.
    pub lands: Landing,
}

impl Movable {
    /// The weight of `qty` units in L, to a Medium carrier.
    pub fn weight(&self, qty: u32) -> f64 {
        self.unit.average_weight(Size::Medium) * f64::from(qty)
    }

    /// Whether it sells for less than `floor` for each Bulk.
    pub fn is_under(&self, floor: Money) -> bool {
        self.worth < floor.0 as f64 * self.weight(1) / 10.0 * (1.0 - 1e-9)
    }
}

pub struct Fill {
    pub pocket: Pocket,
    /// Its capacity, or its present fill if that is more.
    pub most: Load,
    pub holder: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub movable: usize,
    pub space: usize,
    pub qty: u32,
}

struct Carrier {
    pockets: Pockets,
    size: Size,
    /// This is `None` for holders that plans ignore: those with no limit, and those who are away.
    limits: Option<BulkLimits>,
    /// Above this load a problem would appear or get worse.
    hard_ceiling: Option<Load>,
}

pub struct Board {
    carriers: Vec<Carrier>,
    burdens: Burdens,
    fills: Vec<Fill>,
    ceilings: Vec<Option<Load>>,
    weighings: Cell<u64>,
    pub spaces: Vec<Space>,
    pub movables: Vec<Movable>,
    /// Each holder's status before any move, and the worst that it may have for now.
    pub initial_status: Vec<LoadStatus>,
    pub allowed: Vec<LoadStatus>,
    /// For each scale: the movables that weigh on it and the most that each can weigh, the heaviest
    /// first.
    pub weighing_on: Vec<Vec<(usize, Load)>>,
    pub shifts: Vec<Shift>,
    pub is_partial: bool,
    pub progress: Progress,
}

impl Board {
    pub fn new(party: &Party, loads: &Loads, request: &PlanRequest, progress: &Progress) -> Self {
        let burdens = Burdens::of(party);
        let Layout { fills, spaces, movables, is_partial } =
            Layout::of(party, loads, &burdens, request);
        let carriers = loads.all().iter().map(|stats| Carrier {
            pockets: stats.pockets().clone(),
            size: stats.holder().size(),
            limits: stats.limits.filter(|_| !stats.holder().away),
            hard_ceiling: stats.room(LoadStatus::Encumbered).map(|room| stats.load + room),
        });
        let carriers: Vec<Carrier> = carriers.collect();
        let ceilings: Vec<_> = carriers
            .iter()
            .map(|carrier| carrier.hard_ceiling)
            .chain(fills.iter().map(|fill| Some(fill.most)))
            .collect();
        let mut board = Self {
            carriers,
            burdens,
            fills,
            ceilings,
            weighings: Cell::default(),
            spaces,
            movables,
            initial_status: Vec::new(),
            allowed: Vec::new(),
            weighing_on: Vec::new(),
            shifts: Vec::new(),
            is_partial,
            progress: progress.clone(),
        };
        board.initial_status = (0..board.holders()).map(|holder| board.status(holder)).collect();
        board.allowed = board.initial_status.clone();
        board.allow_present();
        board.weighing_on = vec![Vec::new(); board.ceilings.len()];
        for (index, movable) in board.movables.iter().enumerate() {
            for &scale in &board.spaces[movable.from].scales {
                let most = movable.unit.at_most(board.size(scale), movable.qty.into());
                board.weighing_on[scale].extend((most > Load::ZERO).then_some((index, most)));
            }
        }
        board
            .weighing_on
            .iter_mut()
            .for_each(|movables| movables.sort_by_key(|&(_, most)| std::cmp::Reverse(most)));
        board
    }

    pub fn holders(&self) -> usize {
        self.carriers.len()
    }

    pub fn scales(&self) -> usize {
        self.ceilings.len()
    }

    /// How many weighings have been made, which is how effort is measured.
    pub fn weighings(&self) -> u64 {
        self.weighings.get()
    }

    /// Whether more than `deadline` weighings have been made, or the plan was cancelled.
    pub fn is_past(&self, deadline: u64) -> bool {
        self.weighings() > deadline || self.progress.is_cancelled()
    }

    pub fn spend(&self, weighings: usize) {
        self.weighings.set(self.weighings.get() + weighings as u64);
    }

    pub fn size(&self, scale: usize) -> Size {
        self.carriers.get(scale).map_or(Size::Medium, |carrier| carrier.size)
    }

    /// The holder at the bottom of this scale's chain of bearers. Scales with different roots share
    /// no movable.
    pub fn root(&self, scale: usize) -> usize {
        let holder =
            scale.checked_sub(self.holders()).map_or(scale, |fill| self.fills[fill].holder);
        self.burdens.with_bearers(holder).last().unwrap_or(holder)
    }

    pub fn weigh(&self, scale: usize) -> Load {
        self.spend(1);
        match scale.checked_sub(self.holders()) {
            Some(fill) => self.fills[fill].pocket.sum(Size::Medium),
            None => self.burdens.load(scale, self.size(scale), &|index, size| {
                self.carriers[index].pockets.load(size)
            }),
        }
    }

    pub fn status(&self, holder: usize) -> LoadStatus {
        self.carriers[holder]
            .limits
            .map_or(LoadStatus::Fine, |limits| limits.status(self.weigh(holder)))
    }

    pub fn allow(&mut self, holder: usize, status: LoadStatus) {
        let Carrier { limits, hard_ceiling: never_above, .. } = self.carriers[holder];
        self.allowed[holder] = status;
        self.ceilings[holder] = limits.and_then(|limits| limits.heaviest(status)).or(never_above);
    }

    /// Sets each holder's ceiling so that nobody may get worse than they are now.
    pub fn allow_present(&mut self) {
        (0..self.holders()).for_each(|holder| self.allow(holder, self.status(holder)));
    }

    /// The next worse status that this scale could be allowed, if it is a holder's and there is
    /// one.
    pub fn worse(&self, scale: usize) -> Option<LoadStatus> {
        let limits = self.carriers.get(scale)?.limits?;
        let can_be_encumbered =
            limits.heaviest(LoadStatus::Fine) != limits.heaviest(LoadStatus::Encumbered);
        match self.allowed[scale] {
            LoadStatus::Fine if can_be_encumbered => Some(LoadStatus::Encumbered),
            LoadStatus::Overloaded => None,
            _ => Some(LoadStatus::Overloaded).filter(|&worst| self.initial_status[scale] == worst),
        }
    }

    /// Replaces a scale's ceiling, and returns the old one.
    pub fn swap_ceiling(&mut self, scale: usize, ceiling: Option<Load>) -> Option<Load> {
        std::mem::replace(&mut self.ceilings[scale], ceiling)
    }

    /// How far above its ceiling a scale is.
    pub fn excess(&self, scale: usize) -> Load {
        self.ceilings[scale].map_or(Load::ZERO, |ceiling| self.weigh(scale).saturating_sub(ceiling))
    }

    pub fn is_within(&self, scale: usize) -> bool {
        self.excess(scale) == Load::ZERO
    }

    /// Adds units of a movable to a space, or removes them if `times` is negative.
    pub fn add_units(&mut self, movable: usize, space: usize, times: i64) {
        let unit = &self.movables[movable].unit;
        let space = &self.spaces[space];
        let holders = self.carriers.len();
        if let Some(section) = space.section.filter(|_| !space.scales.is_empty()) {
            self.carriers[space.holder].pockets.add_copies(section, unit, times);
        }
        for fill in space.scales.iter().filter_map(|scale| scale.checked_sub(holders)) {
            self.fills[fill].pocket.add_copies(unit, times);
        }
    }

    /// Moves units from where the movable started to a space. The caller must keep `shifts` up to
    /// date.
    pub fn move_units(&mut self, movable: usize, space: usize, times: i64) {
        self.add_units(movable, self.movables[movable].from, -times);
        self.add_units(movable, space, times);
        self.movables[movable].left = (i64::from(self.movables[movable].left) - times) as u32;
    }

    pub fn push(&mut self, shift: Shift) {
        self.move_units(shift.movable, shift.space, shift.qty.into());
        self.shifts.push(shift);
    }

    /// Takes back shifts until this many are left.
    pub fn rewind(&mut self, count: usize) {
        while self.shifts.len() > count {
            self.withdraw(self.shifts.len() - 1);
        }
    }

    pub fn withdraw(&mut self, index: usize) -> Shift {
        let shift = self.shifts.remove(index);
        self.move_units(shift.movable, shift.space, -i64::from(shift.qty));
        shift
    }

    /// Replaces all the shifts with these, joining those of one movable to one space.
    pub fn adopt(&mut self, shifts: &[Shift]) {
        self.rewind(0);
        let mut sorted = shifts.to_vec();
        sorted.sort_by_key(|shift| (shift.movable, shift.space));
        for same in sorted.chunk_by(|a, b| (a.movable, a.space) == (b.movable, b.space)) {
            self.push(Shift { qty: same.iter().map(|shift| shift.qty).sum(), ..same[0] });
        }
    }

    /// Makes a shift, calls `look`, and takes the shift back.
    pub fn peek<T>(&mut self, shift: Shift, look: impl FnOnce(&Self) -> T) -> T {
        self.move_units(shift.movable, shift.space, shift.qty.into());
        let seen = look(self);
        self.move_units(shift.movable, shift.space, -i64::from(shift.qty));
        seen
    }

    /// The spaces that a movable can go to.
    pub fn destinations(&self, movable: usize) -> Vec<usize> {
        (0..self.spaces.len())
            .filter(|&space| self.spaces[space].is_open && space != self.movables[movable].from)
            .collect()
    }

    /// False if the movable would weigh on `scale` in that space just as it does now.
    pub fn could_lighten(&self, scale: usize, movable: usize, space: usize) -> bool {
        let (from, to) = (&self.spaces[self.movables[movable].from], &self.spaces[space]);
        !to.scales.contains(&scale)
            || (scale < self.holders() && (from.holder, from.section) != (to.holder, to.section))
    }

    /// The greatest quantity up to `most` for which `holds` is true. It must be true for small
    /// quantities and false for larger ones.
    fn last_where(
        &mut self,
        movable: usize,
        space: usize,
        most: u32,
        holds: impl Fn(&Self) -> bool,
    ) -> u32 {
        let mut holds = |qty| self.peek(Shift { movable, space, qty }, &holds);
        if most == 0 || !holds(1) {
            return 0;
        }
        if most == 1 || holds(most) {
            return most;
        }
        let (mut good, mut bad) = (1, most);
        while bad - good > 1 {
            let middle = good + (bad - good) / 2;
            *(if holds(middle) { &mut good } else { &mut bad }) = middle;
        }
        good
    }

    fn is_space_within(&self, space: usize, except: Option<usize>) -> bool {
        self.spaces[space]
            .scales
            .iter()
            .all(|&scale| Some(scale) == except || self.is_within(scale))
    }

    pub fn fits(&mut self, shift: Shift) -> bool {
        self.peek(shift, |board| board.is_space_within(shift.space, None))
    }

    /// How many units fit in a space without passing the ceiling of any scale other than `except`.
    pub fn room(&mut self, movable: usize, space: usize, except: Option<usize>) -> u32 {
        let left = self.movables[movable].left;
        self.last_where(movable, space, left, |board| board.is_space_within(space, except))
    }

    /// Reduces a shift to the fewest units that help `scale` just as much.
    pub fn trim(&mut self, shift: Shift, scale: usize) -> Shift {
        let goal = self.peek(shift, |board| board.excess(scale));
        let too_few = self.last_where(shift.movable, shift.space, shift.qty - 1, |board| {
            board.excess(scale) > goal
        });
        Shift { qty: too_few + 1, ..shift }
    }

    /// The most that one unit adds to any scale of a space, in L.
    pub fn added_weight(&self, movable: usize, space: usize) -> f64 {
        let rates = self.spaces[space]
            .scales
            .iter()
            .map(|&scale| self.movables[movable].unit.average_weight(self.size(scale)));
        rates.fold(0.0, f64::max)
    }
}
