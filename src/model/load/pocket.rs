//! Sums of Bulk (`docs/rules.md`, section 3). A pocket is a group of things whose Bulk is added up
//! and rounded together. It counts items by their Bulk rather than keeping a total, so it can be
//! summed again at another size, as a rider's gear is for the mount, and so the planner can put
//! things in and take them out.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::tally::{Portion, Tally, Weighing};
use crate::model::party::{Carry, Holder, Rules, Stack, StackId};
use crate::model::units::{Bulk, Load, Size};

pub const COINS_PER_BULK: u64 = 1000;

/// The Bulks that some size of carrier counts differently. Anything heavier always counts in full.
const CONVERTIBLE: [Bulk; 6] =
    [Bulk::Negligible, Bulk::Light, Bulk::Whole(1), Bulk::Whole(2), Bulk::Whole(3), Bulk::Whole(4)];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pocket {
    convertible: [u64; CONVERTIBLE.len()],
    heavy: Load,
    coins: u64,
    bundles: BTreeMap<Bundle, u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Bundle {
    per: u32,
    bulk: Bulk,
    item: Arc<str>,
}

impl Pocket {
    /// A pocket with one unworn unit of the stack, including its attachments but not its contents.
    pub fn of_unit(stack: &Stack, rules: Rules) -> Self {
        let mut pocket = Self::default();
        Tally::new(rules).without_contents(stack, 1, false, &mut |portion| pocket.put(portion));
        pocket
    }

    /// A pocket with the contents of `container`, as they count against its capacity
    /// (`docs/rules.md`, section 5).
    pub fn of_fill(container: &Stack, around: &[&Stack], rules: Rules) -> Self {
        let mut pocket = Self::default();
        Tally::of_fill(rules, container, around)
            .contents(container, &mut |portion| pocket.put(portion));
        pocket
    }

    pub(super) fn put(&mut self, portion: Portion<'_>) {
        match portion.weighing {
            Weighing::Each => match CONVERTIBLE.iter().position(|&bulk| bulk == portion.bulk) {
                Some(index) => self.convertible[index] += portion.units,
                None => self.heavy += portion.bulk.load() * portion.units,
            },
            Weighing::Bundled(per) => {
                let bundle =
                    Bundle { per, bulk: portion.bulk, item: portion.stack.item.id.clone() };
                *self.bundles.entry(bundle).or_default() += portion.units;
            }
            Weighing::AsCoins => self.coins += portion.units,
            Weighing::Never => {}
        }
    }

    /// Puts in `times` copies of `other`, or takes them out again if `times` is negative.
    pub fn add_copies(&mut self, other: &Self, times: i64) {
        let shift =
            |count: &mut u64, by: u64| *count = count.saturating_add_signed(by as i64 * times);
        for (count, &by) in self.convertible.iter_mut().zip(&other.convertible) {
            shift(count, by);
        }
        shift(&mut self.coins, other.coins);
        let heavy = other.heavy * times.unsigned_abs();
        self.heavy = if times < 0 { self.heavy.saturating_sub(heavy) } else { self.heavy + heavy };
        for (bundle, &by) in &other.bundles {
            let count = self.bundles.entry(bundle.clone()).or_default();
            shift(count, by);
            // Remove empty bundles, so that they do not slow every later sum.
            if *count == 0 {
                self.bundles.remove(bundle);
            }
        }
    }

    /// The sum of the things that count one by one, which excludes coins and bundles.
    pub fn unpooled(&self, size: Size) -> Load {
        let counted = CONVERTIBLE.iter().zip(self.convertible).filter(|(_, count)| *count > 0);
        self.heavy + counted.map(|(&bulk, count)| size.counted_bulk(bulk).load() * count).sum()
    }

    /// The sum as a carrier of `size` counts it.
    pub fn sum(&self, size: Size) -> Load {
        self.unpooled(size) + self.pools(size).map(|(each, units, per)| each * (units / per)).sum()
    }

    /// How many L one more copy of this pocket adds on average. Coins and bundles count as
    /// fractions here.
    pub fn average_weight(&self, size: Size) -> f64 {
        let share =
            |(each, units, per): (Load, u64, u64)| (each * units).in_light() as f64 / per as f64;
        self.unpooled(size).in_light() as f64 + self.pools(size).map(share).sum::<f64>()
    }

    /// The most that `times` copies can add to, or take from, any pocket.
    pub fn at_most(&self, size: Size, times: u64) -> Load {
        let pooled =
            self.pools(size).map(|(each, units, per)| each * (units * times).div_ceil(per));
        self.unpooled(size) * times + pooled.sum()
    }

    /// For the coins and for each kind of bundle: the load of one full bundle, the number of units
    /// here, and the number of units in a full bundle.
    fn pools(&self, size: Size) -> impl Iterator<Item = (Load, u64, u64)> {
        let bundles =
            self.bundles.iter().map(|(bundle, &units)| (bundle.bulk, units, u64::from(bundle.per)));
        let pools = [(Bulk::Whole(1), self.coins, COINS_PER_BULK)].into_iter().chain(bundles);
        pools.map(move |(bulk, units, per)| (size.counted_bulk(bulk).load(), units, per))
    }

    /// How much lighter the sum gets if `part` of this pocket is rounded down separately.
    fn rounding_apart(&self, part: &Self, size: Size) -> Load {
        let in_all = |bundle| self.bundles.get(bundle).copied().unwrap_or(0);
        let totals = [self.coins].into_iter().chain(part.bundles.keys().map(in_all));
        let breaks = |((_, units, per), all): &((Load, u64, u64), u64)| units % per > all % per;
        part.pools(size).zip(totals).filter(breaks).map(|((each, ..), _)| each).sum()
    }

    /// How many items a carrier of `size` counts as no Bulk, not counting money.
    pub(super) fn weightless(&self, size: Size) -> u64 {
        let bundles =
            self.bundles.iter().map(|(bundle, units)| (bundle.bulk, units / u64::from(bundle.per)));
        let items = CONVERTIBLE.into_iter().zip(self.convertible).chain(bundles);
        items
            .filter(|&(bulk, _)| size.counted_bulk(bulk) == Bulk::Negligible)
            .map(|(_, count)| count)
            .sum()
    }
}

/// Which of a holder's pockets something may count in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Loose,
    Dragged,
    /// In a container that ignores some Bulk. If its allowance is the one that is used, it is a
    /// pocket of its own.
    Within(StackId),
}

impl Section {
    /// Where the contents of a stack directly on `holder` count.
    pub fn inside(holder: &Holder, stack: &Stack) -> Self {
        match holder.creature() {
            Some(_) if stack.carry == Carry::Dragged => Self::Dragged,
            Some(_) if stack.allowance() > Load::ZERO => Self::Within(stack.id),
            _ => Self::Loose,
        }
    }
}

/// The pockets of one holder's own gear.
#[derive(Clone, Debug, Default)]
pub struct Pockets {
    /// Everything that is not dragged, the contents of `allowances` included.
    not_dragged: Pocket,
    dragged: Pocket,
    /// The containers that ignore some Bulk, in the order of the holder's stacks.
    allowances: Vec<Allowance>,
}

#[derive(Clone, Debug)]
struct Allowance {
    container: StackId,
    ignores: Load,
    pocket: Pocket,
}

impl Pockets {
    pub fn of(holder: &Holder, rules: Rules) -> Self {
        let allowance = |stack: &Stack| {
            let container = stack.id;
            let ignores = stack.allowance();
            (Section::inside(holder, stack) == Section::Within(container)).then(|| Allowance {
                container,
                ignores,
                pocket: Pocket::default(),
            })
        };
        let allowances = holder.stacks.iter().filter_map(allowance).collect();
        let mut pockets = Self { allowances, ..Self::default() };
        // Portions come in the order of the stacks, so each search starts where the last one ended.
        let mut from = 0;
        Tally::new(rules).holder(holder, &mut |section, portion| {
            from = pockets.change_section(section, from, |pocket| pocket.put(portion));
        });
        pockets
    }

    fn change_section(
        &mut self,
        section: Section,
        from: usize,
        mut change: impl FnMut(&mut Pocket),
    ) -> usize {
        change(if section == Section::Dragged { &mut self.dragged } else { &mut self.not_dragged });
        let Section::Within(container) = section else { return from };
        let mut allowances = self.allowances.iter_mut().enumerate().skip(from);
        allowances.find(|(_, allowance)| allowance.container == container).map_or(
            from,
            |(index, allowance)| {
                change(&mut allowance.pocket);
                index
            },
        )
    }

    /// Like `Pocket::add_copies`, for one section.
    pub fn add_copies(&mut self, section: Section, unit: &Pocket, times: i64) {
        self.change_section(section, 0, |pocket| pocket.add_copies(unit, times));
    }

    /// The one container whose allowance leaves the lowest load, and how much it saves.
    pub(super) fn best_allowance(&self, size: Size) -> Option<(StackId, Load)> {
        let saving = |allowance: &Allowance| {
            let ignored = allowance.pocket.sum(size).min(allowance.ignores);
            (
                allowance.container,
                ignored + self.not_dragged.rounding_apart(&allowance.pocket, size),
            )
        };
        self.allowances.iter().rev().map(saving).max_by_key(|&(_, saved)| saved)
    }

    /// The load of this gear as a carrier of `size` counts it.
    pub fn load(&self, size: Size) -> Load {
        let saved = self.best_allowance(size).map_or(Load::ZERO, |(_, saved)| saved);
        self.not_dragged.sum(size).saturating_sub(saved) + self.dragged.sum(size).halved()
    }

    pub(super) fn weightless(&self, size: Size) -> u64 {
        self.not_dragged.weightless(size) + self.dragged.weightless(size)
    }
}
