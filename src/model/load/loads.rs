//! Every holder's load, limits, status and problems (`docs/rules.md`, sections 4 and 8).

use std::collections::HashMap;
use std::sync::Arc;

use strum::Display;

use super::gear::GearSummary;
use super::pace::{VehicleMotion, slowed_speed};
use super::problem::ProblemSubject;
use super::{Burdens, Pockets, Problem, ProblemCode, Warning};
use crate::model::identity::HolderId;
use crate::model::party::{
    Assets, Bearing, Creature, Gravity, HandPairs, Hindrance, Holder, HolderKind, OwnerTag, Party,
    Role, Rules, Stack, StackId, Vehicle, sizes_too_large,
};
use crate::model::units::{Game, Load, Money, Size, Value};

/// What a Medium creature pulls, in Bulk.
pub(super) const PULL: u128 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum LoadStatus {
    Fine,
    Encumbered,
    Overloaded,
}

/// A holder's limit and maximum, in whole Bulk. For a vehicle the two are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BulkLimits {
    pub limit: u128,
    pub max: u128,
}

impl BulkLimits {
    /// The heaviest load that is no worse than `status`. Being overloaded has no upper end, and
    /// gives `None`.
    pub fn heaviest(self, status: LoadStatus) -> Option<Load> {
        match status {
            LoadStatus::Fine => Some(Load::heaviest_within(self.limit.min(self.max))),
            LoadStatus::Encumbered => Some(Load::heaviest_within(self.max)),
            LoadStatus::Overloaded => None,
        }
    }

    pub fn status(self, load: Load) -> LoadStatus {
        let within = |&status: &LoadStatus| self.heaviest(status).is_some_and(|most| load <= most);
        [LoadStatus::Fine, LoadStatus::Encumbered]
            .into_iter()
            .find(within)
            .unwrap_or(LoadStatus::Overloaded)
    }

    fn of_creature(creature: &Creature, gear: &GearSummary, rules: Rules) -> Self {
        let scaled = |base: i32, named: i64| {
            let sum = i64::from(base) + i64::from(creature.strength) + named;
            let quarters = creature.size.limit_halves() * rules.gravity.halves();
            u128::try_from(sum).unwrap_or(0) * u128::from(quarters) / 4
        };
        let named = creature.bonuses.iter().map(|bonus| bonus.limit_bonus);
        Self {
            limit: scaled(
                5 + gear.limit_bonus.limit,
                named.clone().map(|bonus| i64::from(bonus.limit)).sum(),
            ),
            max: scaled(10 + gear.limit_bonus.max, named.map(|bonus| i64::from(bonus.max)).sum()),
        }
    }

    fn of_vehicle(vehicle: &Vehicle, party: &Party) -> Option<Self> {
        let capacity = vehicle.capacity.map(|capacity| capacity.load());
        let lower = capacity.into_iter().chain(pull_of(vehicle, party)).min()?;
        let limit = (lower * gravity_on(vehicle, party).halves().into()).halved().whole();
        Some(Self { limit, max: limit })
    }
}

/// The gravity that a vehicle's limit goes by. A ship's hold is the same size on any world.
pub(super) fn gravity_on(vehicle: &Vehicle, party: &Party) -> Gravity {
    if vehicle.is_ship { Gravity::Normal } else { party.rules.gravity }
}

/// What the vehicle's team can pull in normal gravity, if it has one.
pub(super) fn pull_of(vehicle: &Vehicle, party: &Party) -> Option<Load> {
    let team = vehicle.team.iter().filter_map(|&id| party.holder(id));
    let pull = team.map(|puller| puller.size().scaled_load(Load::of_whole(PULL))).sum();
    (!vehicle.team.is_empty()).then_some(pull)
}

/// One holder's load, and everything that follows from it.
#[derive(Clone, Debug)]
pub struct HolderStats {
    pub(super) gear: Arc<GearSummary>,
    pub load: Load,
    pub limits: Option<BulkLimits>,
    pub status: LoadStatus,
    /// A creature's Speed after penalties, or a vehicle's own Speed.
    pub speed: Option<u32>,
    pub clumsy: u32,
    pub free_hands: u64,
    pub drags: bool,
    pub(super) motion: VehicleMotion,
    /// The problems that depend on other holders too. The rest are in `gear`.
    problems: Vec<Problem>,
    warning: Option<Warning>,
}

impl HolderStats {
    fn of(gear: Arc<GearSummary>, load: Load, creatures_dragged: u64, party: &Party) -> Self {
        let holder = gear.holder.clone();
        let limits = match &holder.kind {
            HolderKind::Creature(creature) => {
                Some(BulkLimits::of_creature(creature, &gear, party.rules))
            }
            HolderKind::Vehicle(vehicle) => BulkLimits::of_vehicle(vehicle, party),
            HolderKind::Place(_) => None,
        };
        let status = limits.map_or(LoadStatus::Fine, |limits| limits.status(load));
        let mut stats = Self {
            gear,
            load,
            limits,
            status,
            speed: holder.vehicle().and_then(|vehicle| vehicle.speed),
            clumsy: 0,
            free_hands: 0,
            drags: false,
            motion: VehicleMotion::of(&holder, party),
            problems: Vec::new(),
            warning: None,
        };
        stats.warning = stats.is_stranded().then(|| Warning {
            holder: holder.id,
            code: "stranded",
            message: format!("{} is stranded, with nothing to move it", holder.name),
        });
        if let Some(BulkLimits { max, .. }) = limits.filter(|_| status == LoadStatus::Overloaded) {
            let excess = load.saturating_sub(Load::heaviest_within(max)).in_light();
            let message = format!("is overloaded, with {load} Bulk and a maximum of {max}");
            stats.problem(
                ProblemCode::Overloaded,
                ProblemSubject::Holder(holder.id),
                excess,
                message,
            );
        }
        if let Some(creature) = holder.creature() {
            let is_adrift = (party.game, party.rules.gravity) == (Game::Starfinder, Gravity::Zero);
            stats.speed =
                Some(slowed_speed(creature.speed, &stats.hindrances(), party.rules.gravity));
            stats.clumsy = (status != LoadStatus::Fine || is_adrift).into();
            stats.count_hands(&holder, creature, creatures_dragged);
            stats.check_weapons(&holder, creature);
            stats.check_mount(&holder, party);
        }
        stats
    }

    fn problem(
        &mut self,
        code: ProblemCode,
        subject: ProblemSubject,
        amount: u128,
        message: String,
    ) {
        let holder = self.holder().id;
        let message = format!("{} {message}", self.holder().name);
        self.problems.push(Problem { holder, code, subject, amount, message });
    }

    fn count_hands(&mut self, holder: &Holder, creature: &Creature, creatures_dragged: u64) {
        let dragged = self.gear.things_dragged() + creatures_dragged;
        self.drags = dragged > 0;
        let dragging = if self.drags && creature.role == Role::Member { 2 } else { 0 };
        let used = holder.hands_holding() + dragging;
        let hands = u64::from(creature.hands);
        self.free_hands = hands.saturating_sub(used);
        if used > hands {
            let reason = if dragging > 0 { ", two of them to drag," } else { "" };
            let plural = if used == 1 { "" } else { "s" };
            let message = format!("needs {used} hand{plural}{reason} and has {hands}");
            self.problem(
                ProblemCode::Hands,
                ProblemSubject::Holder(holder.id),
                (used - hands).into(),
                message,
            );
        }
        if dragged > 1 {
            let message = format!("drags {dragged} things, and can drag only one at a time");
            self.problem(
                ProblemCode::Dragging,
                ProblemSubject::Holder(holder.id),
                (dragged - 1).into(),
                message,
            );
        }
    }

    fn check_weapons(&mut self, holder: &Holder, creature: &Creature) {
        let wielded: Vec<&Stack> =
            holder.stacks.iter().filter(|stack| self.wields(stack)).collect();
        for stack in wielded {
            match sizes_too_large(stack, creature) {
                ..=0 => {}
                1 => self.clumsy = 1,
                _ => {
                    let message =
                        format!("is {} and cannot wield a {}", creature.size, stack.sized_title());
                    self.problem(
                        ProblemCode::WrongSize,
                        ProblemSubject::Worn(holder.id, stack.id),
                        1,
                        message,
                    );
                }
            }
        }
    }

    fn check_mount(&mut self, rider: &Holder, party: &Party) {
        let ridden = rider.borne().filter(|borne| borne.how == Bearing::Riding);
        let mount = ridden.and_then(|borne| party.holder(borne.by));
        if let Some(mount) =
            mount.filter(|mount| mount.creature().is_some() && mount.size() <= rider.size())
        {
            let message = format!(
                "is {} and rides {}, who is {}: a mount must be at least one size larger",
                rider.size(),
                mount.name,
                mount.size()
            );
            let amount = 1 + rider.size() as u128 - mount.size() as u128;
            self.problem(
                ProblemCode::MountTooSmall,
                ProblemSubject::Mount(rider.id, mount.id),
                amount,
                message,
            );
        }
    }

    pub fn holder(&self) -> &Holder {
        &self.gear.holder
    }

    /// Whether the creature wields this stack, which must be directly on it.
    pub fn wields(&self, stack: &Stack) -> bool {
        stack.is_wielded(self.free_hands) && self.pairs().is_none_or(|pairs| pairs.can_wield(stack))
    }

    pub fn pairs(&self) -> Option<&HandPairs> {
        self.gear.pairs.as_ref()
    }

    pub fn is_stranded(&self) -> bool {
        matches!(self.motion, VehicleMotion::Stranded { .. })
    }

    /// Whether it is a vehicle that nothing can move, loaded or not.
    pub fn is_immobile(&self) -> bool {
        self.is_stranded() || self.motion == VehicleMotion::Abandoned
    }

    /// What slows it, if it is a creature.
    pub fn hindrances(&self) -> Vec<Hindrance> {
        let holder = self.holder();
        let is_encumbered = self.status != LoadStatus::Fine;
        let of_creature =
            |creature: &Creature| creature.hindrances(holder.carried_stacks(), is_encumbered);
        holder.creature().map(of_creature).unwrap_or_default()
    }

    pub fn pockets(&self) -> &Pockets {
        &self.gear.pockets
    }

    /// The value of all that the holder has.
    pub fn value(&self) -> Value {
        self.gear.value
    }

    pub fn money(&self) -> Money {
        self.gear.money
    }

    pub fn assets(&self) -> impl Iterator<Item = (OwnerTag, Assets)> {
        self.gear.assets.iter().map(|(&tag, &holdings)| (tag, holdings))
    }

    pub fn fill(&self, container: StackId) -> Load {
        self.gear.fills.get(&container).copied().unwrap_or_default()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().chain(&self.gear.problems)
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.warning.iter().chain(&self.gear.warnings)
    }

    /// How much more it can take and be no worse than `status`.
    pub fn room(&self, status: LoadStatus) -> Option<Load> {
        Some(self.limits?.heaviest(status)?.saturating_sub(self.load))
    }

    /// How much it would have to shed to be fine.
    pub fn excess(&self) -> Load {
        let heaviest = self.limits.and_then(|limits| limits.heaviest(LoadStatus::Fine));
        heaviest.map_or(Load::ZERO, |heaviest| self.load.saturating_sub(heaviest))
    }
}

/// The stats of every holder, in the party's order.
#[derive(Clone, Debug, Default)]
pub struct Loads {
    basis: (Game, Rules),
    pub(super) burdens: Burdens,
    stats: Vec<HolderStats>,
}

impl Loads {
    pub fn of(party: &Party) -> Self {
        Self::default().updated_for(party)
    }

    /// Works out the loads of a later version of the party, reusing the work for holders that have
    /// not changed.
    pub fn updated_for(&self, party: &Party) -> Self {
        let basis = (party.game, party.rules);
        let known = self.stats.iter().filter(|_| basis == self.basis).map(|stats| &stats.gear);
        let known: HashMap<_, _> = known.map(|gear| (Arc::as_ptr(&gear.holder), gear)).collect();
        let gear_of = |holder: &Arc<Holder>| match known.get(&Arc::as_ptr(holder)) {
            Some(&gear) => gear.clone(),
            None => Arc::new(GearSummary::of(holder, party)),
        };
        let gear: Vec<Arc<GearSummary>> = party.holders.iter().map(gear_of).collect();
        let burdens = Burdens::of(party);
        let own_load = |index: usize, size: Size| gear[index].pockets.load(size);
        let figures = gear.iter().enumerate().map(|(index, gear)| {
            let load = burdens.load(index, gear.holder.size(), &own_load);
            let dragged = burdens.on(index).iter().filter(|burden| burden.how == Bearing::Dragged);
            HolderStats::of(gear.clone(), load, dragged.count() as u64, party)
        });
        let figures = figures.collect();
        Self { basis, burdens, stats: figures }
    }

    pub fn all(&self) -> &[HolderStats] {
        &self.stats
    }

    pub fn get(&self, id: HolderId) -> Option<&HolderStats> {
        self.stats.iter().find(|stats| stats.holder().id == id)
    }

    /// What a creature adds to the load of its bearer. It is `None` if it has no bearer, or a house
    /// rule leaves it out.
    pub fn weight_on_bearer(&self, id: HolderId) -> Option<Load> {
        let index = self.stats.iter().position(|stats| stats.holder().id == id)?;
        let bearer = self.burdens.with_bearers(index).nth(1)?;
        let burden = self.burdens.on(bearer).iter().find(|burden| burden.index == index)?;
        let own_load = |index: usize, size| self.stats[index].pockets().load(size);
        Some(self.burdens.weight(burden, self.stats[bearer].holder().size(), &own_load))
    }

    pub fn stack_count(&self) -> usize {
        self.stats.iter().map(|stats| stats.gear.stack_count).sum()
    }

    pub fn value(&self) -> Value {
        self.stats.iter().map(HolderStats::value).sum()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.stats.iter().flat_map(HolderStats::problems)
    }

    /// The problems here that are new, or bigger than they were in `before`.
    pub fn worsened_since(&self, before: &Self) -> Vec<Problem> {
        let old: HashMap<_, _> = before
            .problems()
            .map(|problem| ((problem.code, &problem.subject), problem.amount))
            .collect();
        let grew =
            |new: &&Problem| old.get(&(new.code, &new.subject)).is_none_or(|&was| new.amount > was);
        // Units that are split from a stack have a new id, but what is on them is no news.
        let is_split_off = |new: &&Problem| {
            let is_same = |old: &Problem| before.fittings(old) == self.fittings(new);
            new.code == ProblemCode::NoSlot
                && before.stack_of(new).is_none()
                && before.problems().filter(|old| old.code == new.code).any(is_same)
        };
        self.problems().filter(grew).filter(|new| !is_split_off(new)).cloned().collect()
    }

    fn stack_of(&self, problem: &Problem) -> Option<&Stack> {
        let id = problem.stack()?;
        let mut stacks = self.stats.iter().flat_map(|stats| stats.holder().all_stacks());
        stacks.find(|stack| stack.id == id)
    }

    /// The name of the stack that the problem is about, with all that is attached to it.
    fn fittings(&self, problem: &Problem) -> Option<String> {
        self.stack_of(problem).map(|stack| stack.title() + &stack.unmentioned_attachments())
    }
}
