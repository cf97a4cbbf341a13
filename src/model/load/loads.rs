//! Every holder's load, limits, status and problems (sections 4 and 8).

use std::collections::HashMap;
use std::sync::Arc;

use strum::Display;

use super::gear::Gear;
use super::pace::Haulage;
use super::problem::Subject;
use super::{Burdens, Code, Note, Pockets, Problem};
use crate::model::party::{
    Assets, Bearing, Creature, Holder, HolderId, Kind, Pairs, Party, Role, Rules, Stack, StackId,
    Tag, Vehicle, oversize,
};
use crate::model::units::{Game, Load, Money, Size, Value};

/// What a Medium creature pulls, in Bulk.
pub(super) const PULL: u128 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Fine,
    Encumbered,
    Overloaded,
}

/// In whole Bulk. A vehicle's two are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub limit: u128,
    pub max: u128,
}

impl Limits {
    /// The heaviest load that is no worse than `status`; being overloaded has no such end.
    pub fn heaviest(self, status: Status) -> Option<Load> {
        match status {
            Status::Fine => Some(Load::heaviest_within(self.limit.min(self.max))),
            Status::Encumbered => Some(Load::heaviest_within(self.max)),
            Status::Overloaded => None,
        }
    }

    pub fn status(self, load: Load) -> Status {
        let within = |&status: &Status| self.heaviest(status).is_some_and(|most| load <= most);
        [Status::Fine, Status::Encumbered].into_iter().find(within).unwrap_or(Status::Overloaded)
    }

    fn of_creature(creature: &Creature, gear: &Gear, rules: Rules) -> Self {
        let scaled = |base: i32, named: i64| {
            let sum = i64::from(base) + i64::from(creature.strength) + named;
            let quarters = creature.size.limit_halves() * rules.gravity.halves();
            u128::try_from(sum).unwrap_or(0) * u128::from(quarters) / 4
        };
        let named = creature.bonuses.iter().map(|bonus| bonus.raises);
        Self {
            limit: scaled(5 + gear.raises.limit, named.clone().map(|r| i64::from(r.limit)).sum()),
            max: scaled(10 + gear.raises.max, named.map(|r| i64::from(r.max)).sum()),
        }
    }

    fn of_vehicle(vehicle: &Vehicle, party: &Party) -> Option<Self> {
        let capacity = vehicle.capacity.map(|capacity| capacity.load());
        let lower = capacity.into_iter().chain(pull_of(vehicle, party)).min()?;
        let limit = (lower * party.rules.gravity.halves().into()).halved().whole();
        Some(Self { limit, max: limit })
    }
}

/// What the vehicle's team can pull in normal gravity, if it has one.
pub(super) fn pull_of(vehicle: &Vehicle, party: &Party) -> Option<Load> {
    let team = vehicle.team.iter().filter_map(|&id| party.holder(id));
    let pull = team.map(|puller| puller.size().scales(Load::of_whole(PULL))).sum();
    (!vehicle.team.is_empty()).then_some(pull)
}

/// How one holder stands.
#[derive(Clone, Debug)]
pub struct Figures {
    pub(super) gear: Arc<Gear>,
    pub load: Load,
    pub limits: Option<Limits>,
    pub status: Status,
    /// A creature's after penalties, or a vehicle's own.
    pub speed: Option<u32>,
    pub clumsy: u32,
    pub free_hands: u64,
    pub drags: bool,
    pub(super) haulage: Haulage,
    /// Those that depend on other holders too.
    problems: Vec<Problem>,
    note: Option<Note>,
}

impl Figures {
    fn of(gear: Arc<Gear>, load: Load, creatures_dragged: u64, party: &Party) -> Self {
        let holder = gear.holder.clone();
        let limits = match &holder.kind {
            Kind::Creature(creature) => Some(Limits::of_creature(creature, &gear, party.rules)),
            Kind::Vehicle(vehicle) => Limits::of_vehicle(vehicle, party),
            Kind::Place { .. } => None,
        };
        let status = limits.map_or(Status::Fine, |limits| limits.status(load));
        let mut figures = Self {
            gear,
            load,
            limits,
            status,
            speed: holder.vehicle().and_then(|vehicle| vehicle.speed),
            clumsy: 0,
            free_hands: 0,
            drags: false,
            haulage: Haulage::of(&holder, party),
            problems: Vec::new(),
            note: None,
        };
        figures.note = figures.is_stranded().then(|| Note {
            holder: holder.id,
            code: "stranded",
            message: format!("{} is stranded, with no team and no Speed of its own", holder.name),
        });
        if let Some(Limits { max, .. }) = limits.filter(|_| status == Status::Overloaded) {
            let excess = load.less(Load::heaviest_within(max)).in_light();
            let message = format!("is overloaded, with {load} Bulk and a maximum of {max}");
            figures.problem(Code::Overloaded, Subject::Holder(holder.id), excess, message);
        }
        if let Some(creature) = holder.creature() {
            let slowed = creature.speed.saturating_sub(10).max(5).min(creature.speed);
            figures.speed = Some(if status == Status::Fine { creature.speed } else { slowed });
            figures.clumsy = (status != Status::Fine).into();
            figures.count_hands(&holder, creature, creatures_dragged);
            figures.check_weapons(&holder, creature);
            figures.check_mount(&holder, party);
        }
        figures
    }

    fn problem(&mut self, code: Code, subject: Subject, amount: u128, message: String) {
        let (holder, message) = (self.holder().id, format!("{} {message}", self.holder().name));
        self.problems.push(Problem { holder, code, subject, amount, message });
    }

    fn count_hands(&mut self, holder: &Holder, creature: &Creature, creatures_dragged: u64) {
        let dragged = self.gear.things_dragged() + creatures_dragged;
        self.drags = dragged > 0;
        let dragging = if self.drags && creature.role == Role::Member { 2 } else { 0 };
        let (used, hands) = (holder.hands_holding() + dragging, u64::from(creature.hands));
        self.free_hands = hands.saturating_sub(used);
        if used > hands {
            let why = if dragging > 0 { ", two of them to drag," } else { "" };
            let plural = if used == 1 { "" } else { "s" };
            let message = format!("needs {used} hand{plural}{why} and has {hands}");
            self.problem(Code::Hands, Subject::Holder(holder.id), (used - hands).into(), message);
        }
        if dragged > 1 {
            let message = format!("drags {dragged} things, and can drag only one at a time");
            self.problem(Code::Dragging, Subject::Holder(holder.id), (dragged - 1).into(), message);
        }
    }

    fn check_weapons(&mut self, holder: &Holder, creature: &Creature) {
        let wielded: Vec<&Stack> = holder.items.iter().filter(|own| self.wields(own)).collect();
        for stack in wielded {
            match oversize(stack, creature) {
                ..=0 => {}
                1 => self.clumsy = 1,
                _ => {
                    let message =
                        format!("is {} and cannot wield a {}", creature.size, stack.sized_title());
                    self.problem(Code::WrongSize, Subject::Worn(holder.id, stack.id), 1, message);
                }
            }
        }
    }

    fn check_mount(&mut self, rider: &Holder, party: &Party) {
        let ridden = rider.borne().filter(|borne| borne.how == Bearing::Riding);
        let mount = ridden.and_then(|borne| party.holder(borne.by));
        if let Some(mount) = mount.filter(|m| m.creature().is_some() && m.size() <= rider.size()) {
            let message = format!(
                "is {} and rides {}, who is {}: a mount must be at least one size larger",
                rider.size(),
                mount.name,
                mount.size()
            );
            let amount = 1 + rider.size() as u128 - mount.size() as u128;
            self.problem(Code::MountTooSmall, Subject::Mount(rider.id, mount.id), amount, message);
        }
    }

    pub fn holder(&self) -> &Holder {
        &self.gear.holder
    }

    /// Of a stack that is directly on the creature.
    pub fn wields(&self, stack: &Stack) -> bool {
        stack.is_wielded(self.free_hands) && self.pairs().is_none_or(|own| own.can_wield(stack))
    }

    pub fn pairs(&self) -> Option<&Pairs> {
        self.gear.pairs.as_ref()
    }

    pub fn is_stranded(&self) -> bool {
        matches!(self.haulage, Haulage::Stranded { .. })
    }

    pub fn pockets(&self) -> &Pockets {
        &self.gear.pockets
    }

    /// Of all that the holder has.
    pub fn value(&self) -> Value {
        self.gear.value
    }

    pub fn money(&self) -> Money {
        self.gear.money
    }

    pub fn holdings(&self) -> impl Iterator<Item = (Tag, Assets)> {
        self.gear.holdings.iter().map(|(&tag, &holdings)| (tag, holdings))
    }

    pub fn fill(&self, container: StackId) -> Load {
        self.gear.fills.get(&container).copied().unwrap_or_default()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().chain(&self.gear.problems)
    }

    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.note.iter().chain(&self.gear.notes)
    }

    /// How much more it can take and be no worse than `status`.
    pub fn room(&self, status: Status) -> Option<Load> {
        Some(self.limits?.heaviest(status)?.less(self.load))
    }

    /// How much it would have to shed to be fine.
    pub fn excess(&self) -> Load {
        let heaviest = self.limits.and_then(|limits| limits.heaviest(Status::Fine));
        heaviest.map_or(Load::ZERO, |heaviest| self.load.less(heaviest))
    }
}

/// The figures of every holder, in the party's order.
#[derive(Clone, Debug, Default)]
pub struct Loads {
    basis: (Game, Rules),
    pub(super) burdens: Burdens,
    figures: Vec<Figures>,
}

impl Loads {
    pub fn of(party: &Party) -> Self {
        Self::default().after(party)
    }

    /// The loads of a later version of the party, reusing the work for holders that it shares.
    pub fn after(&self, party: &Party) -> Self {
        let basis = (party.game, party.rules);
        let known =
            self.figures.iter().filter(|_| basis == self.basis).map(|figures| &figures.gear);
        let known: HashMap<_, _> = known.map(|gear| (Arc::as_ptr(&gear.holder), gear)).collect();
        let gear_of = |holder: &Arc<Holder>| match known.get(&Arc::as_ptr(holder)) {
            Some(&gear) => gear.clone(),
            None => Arc::new(Gear::of(holder, party)),
        };
        let gear: Vec<Arc<Gear>> = party.holders.iter().map(gear_of).collect();
        let burdens = Burdens::of(party);
        let own_load = |index: usize, size: Size| gear[index].pockets.load(size);
        let figures = gear.iter().enumerate().map(|(index, gear)| {
            let load = burdens.load(index, gear.holder.size(), &own_load);
            let dragged = burdens.on(index).iter().filter(|burden| burden.how == Bearing::Dragged);
            Figures::of(gear.clone(), load, dragged.count() as u64, party)
        });
        let figures = figures.collect();
        Self { basis, burdens, figures }
    }

    pub fn all(&self) -> &[Figures] {
        &self.figures
    }

    pub fn get(&self, id: HolderId) -> Option<&Figures> {
        self.figures.iter().find(|figures| figures.holder().id == id)
    }

    /// What a creature adds to the load of whoever bears it; `None` if it adds nothing by the rules.
    pub fn weight_on_bearer(&self, id: HolderId) -> Option<Load> {
        let index = self.figures.iter().position(|figures| figures.holder().id == id)?;
        let bearer = self.burdens.chain(index).nth(1)?;
        let burden = self.burdens.on(bearer).iter().find(|burden| burden.index == index)?;
        let own_load = |index: usize, size| self.figures[index].pockets().load(size);
        Some(self.burdens.weight(burden, self.figures[bearer].holder().size(), &own_load))
    }

    pub fn stacks(&self) -> usize {
        self.figures.iter().map(|figures| figures.gear.stacks).sum()
    }

    pub fn value(&self) -> Value {
        self.figures.iter().map(Figures::value).sum()
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.figures.iter().flat_map(Figures::problems)
    }

    /// The problems here that are new, or bigger than they were in `before`.
    pub fn worsened_since(&self, before: &Self) -> Vec<Problem> {
        let old: HashMap<_, _> =
            before.problems().map(|p| ((p.code, &p.subject), p.amount)).collect();
        let grew =
            |new: &&Problem| old.get(&(new.code, &new.subject)).is_none_or(|&was| new.amount > was);
        self.problems().filter(grew).cloned().collect()
    }
}
