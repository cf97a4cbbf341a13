//! Something in hand, and what dropping it would do.

use std::collections::HashMap;
use std::sync::Arc;

use crate::catalog::Listing;
use crate::model::{
    Bearing, Borne, Carry, Edit, Found, Holder, HolderId, Item, Landing, Limit, Loads, Outcome,
    Party, Pick, Refusal, Size, Spot, StackId, Status,
};

pub enum Cargo {
    Gear {
        picks: Vec<Pick>,
        /// The quantity that the first has in all.
        most: u32,
        /// The holder that they are all loose on, if they are.
        loose_on: Option<HolderId>,
        /// The holders of those that are loot.
        loot_on: Vec<HolderId>,
    },
    /// In `size`, or else in the size of whoever gets it.
    New {
        listing: Listing,
        count: u32,
        size: Option<Size>,
    },
    Creature(HolderId),
}

/// What a plain drop would do to a holder that is not the target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Becomes(Status),
    /// Whoever bears it would be worse off.
    Slows(String),
    Refused,
    Harmless,
}

pub struct Drag {
    cargo: Cargo,
    /// What the cargo is made of, which decides what can take it and how.
    items: Vec<Arc<Item>>,
    target: HolderId,
    /// The target's container or weapon that is chosen.
    host: Option<StackId>,
    /// How many times the way of landing has been changed.
    turns: usize,
    /// The ground, when the party has none yet.
    new_ground: Option<Holder>,
    /// `None` while a drop would leave everything where it is.
    preview: Option<Result<Outcome, Refusal>>,
    verdicts: HashMap<HolderId, Verdict>,
}

impl Drag {
    pub fn new(cargo: Cargo, items: Vec<Arc<Item>>, target: HolderId, party: &Party) -> Self {
        let needs_ground = party.ground().is_none() && !matches!(cargo, Cargo::Creature(_));
        let new_ground = needs_ground.then(|| party.new_ground());
        Self {
            cargo,
            items,
            target,
            host: None,
            turns: 0,
            new_ground,
            preview: None,
            verdicts: HashMap::new(),
        }
    }

    pub fn cargo(&self) -> &Cargo {
        &self.cargo
    }

    pub fn target(&self) -> HolderId {
        self.target
    }

    pub fn host(&self) -> Option<StackId> {
        self.host
    }

    pub fn new_ground(&self) -> Option<&Holder> {
        self.new_ground.as_ref()
    }

    pub fn preview(&self) -> Option<&Result<Outcome, Refusal>> {
        self.preview.as_ref()
    }

    /// Of a holder other than the target.
    pub fn verdict(&self, holder: HolderId) -> Option<&Verdict> {
        self.verdicts.get(&holder).filter(|_| holder != self.target)
    }

    pub(super) fn aim(&mut self, target: HolderId) {
        (self.target, self.host, self.turns) = (target, None, 0);
    }

    pub fn enter(&mut self, host: Option<StackId>) {
        self.host = host;
    }

    /// Changes the way that it lands.
    pub fn turn(&mut self) {
        self.turns += 1;
    }

    pub fn label(&self, party: &Party) -> String {
        match &self.cargo {
            Cargo::Creature(id) => party.name_of(*id).into(),
            Cargo::New { listing, .. } => listing.name(),
            Cargo::Gear { picks, .. } => match picks[..] {
                [pick] => party
                    .find(pick.stack)
                    .map(|found| found.stack.label_of(pick.qty))
                    .unwrap_or_default(),
                _ => format!("{} things", picks.len()),
            },
        }
    }

    pub fn holds(&self, stack: StackId) -> bool {
        matches!(&self.cargo, Cargo::Gear { picks, .. } if picks.iter().any(|pick| pick.stack == stack))
    }

    /// How many are in hand, when there is one count to change.
    pub fn count(&self) -> Option<u32> {
        match &self.cargo {
            Cargo::Gear { picks, most: 2.., .. } if picks.len() == 1 => Some(picks[0].qty),
            Cargo::New { count, .. } => Some(*count),
            _ => None,
        }
    }

    /// As near to `wanted` as can be.
    pub fn recount(&mut self, wanted: u32) {
        match &mut self.cargo {
            Cargo::Gear { picks, most, .. } if picks.len() == 1 => {
                picks[0].qty = wanted.clamp(1, *most)
            }
            Cargo::New { count, .. } => *count = wanted.clamp(1, Limit::Quantity.most() as u32),
            _ => {}
        }
        self.verdicts.clear();
    }

    /// Whether the cargo can go in or on this stack.
    pub fn suits(&self, host: &Found<'_>) -> bool {
        let stack = host.stack;
        let attaches = self.items.iter().all(|item| stack.item.takes(item))
            && !stack.attached.iter().any(|on| self.holds(on.id));
        let is_cargo = (self.holds(stack.id) && stack.qty == 1)
            || host.around.iter().any(|outer| self.holds(outer.id));
        !self.items.is_empty()
            && (stack.item.is_container() || attaches)
            && !host.is_attached()
            && !is_cargo
    }

    /// Whether a plain drop there claims loot. Then every other turn only carries it.
    pub fn claims(&self, target: &Holder) -> bool {
        let Cargo::Gear { loot_on, .. } = &self.cargo else { return false };
        target.is_member() && loot_on.iter().any(|&holder| holder != target.id)
    }

    pub fn is_only_carried(&self, target: &Holder) -> bool {
        self.claims(target) && self.turns % 2 == 1
    }

    fn spot(&self, target: &Holder, host: Option<StackId>, turns: usize) -> Spot {
        let grip = self.items.first().map_or(1, |item| item.hands_to_wield());
        let ways = [Carry::Held(grip), Carry::Carried, Carry::Dragged, Carry::Worn];
        let landing = match host.and_then(|host| Found::within(target, host)) {
            Some(host) if host.stack.item.is_container() => Landing::Inside(host.stack.id),
            Some(host) => Landing::AttachedTo(host.stack.id),
            None if target.creature().is_none() => Landing::Natural,
            None => (turns % (ways.len() + 1))
                .checked_sub(1)
                .map_or(Landing::Natural, |way| Landing::As(ways[way])),
        };
        Spot { holder: target.id, landing }
    }

    /// A creature rides what is bigger, is carried by the rest, and if it is a mount pulls a vehicle.
    fn bearing(creature: &Holder, target: &Holder, turns: usize, party: &Party) -> Option<Edit> {
        let borne = |how| Edit::Bear(creature.id, Some(Borne { how, by: target.id }));
        let (mut ways, usual) = if target.vehicle().is_some() {
            (
                vec![
                    borne(Bearing::Riding),
                    Edit::Hitch { creature: creature.id, vehicle: target.id },
                ],
                !creature.is_member(),
            )
        } else if target.id != creature.id && !target.is_place() {
            let is_steed = !target.is_member()
                || (creature.size() == Size::Tiny && target.size() > Size::Tiny);
            ([Bearing::Riding, Bearing::Carried, Bearing::Dragged].map(borne).into(), !is_steed)
        } else {
            return (creature.borne().is_some() || party.pulled_by(creature.id).is_some())
                .then_some(Edit::Bear(creature.id, None));
        };
        Some(ways.swap_remove((usize::from(usual) + turns) % ways.len()))
    }

    /// The one call behind the preview, the other holders' verdicts, and the drop.
    fn edit(
        &self,
        target: HolderId,
        host: Option<StackId>,
        turns: usize,
        party: &Party,
    ) -> Option<Result<Edit, Refusal>> {
        let ground = self.new_ground.as_ref().filter(|ground| ground.id == target);
        let target = ground.or(party.holder(target))?;
        let terms = 1 + usize::from(self.claims(target));
        let spot = self.spot(target, host, turns / terms);
        let edit = match &self.cargo {
            Cargo::Gear { loose_on, .. }
                if *loose_on == Some(target.id) && spot.landing == Landing::Natural =>
            {
                return None;
            }
            Cargo::Gear { picks, .. } if turns % terms == 1 => Edit::Lend(picks.clone(), spot),
            Cargo::Gear { picks, .. } => Edit::Move(picks.clone(), spot),
            Cargo::Creature(id) => Self::bearing(party.holder(*id)?, target, turns, party)?,
            Cargo::New { listing, count, size } => {
                match listing.goods(
                    Some((*count).into()),
                    size.unwrap_or(target.gear_size()),
                    party,
                ) {
                    Ok(goods) => Edit::Add(goods, Some(spot)),
                    Err(refusal) => return Some(Err(refusal)),
                }
            }
        };
        Some(Ok(match ground {
            Some(ground) => Edit::Batch(vec![Edit::LayGround(ground.id), edit]),
            None => edit,
        }))
    }

    /// What the preview is of.
    pub fn planned(&self, party: &Party) -> Option<Edit> {
        self.edit(self.target, self.host, self.turns, party)?.ok()
    }

    /// Works out the preview, and the verdicts of the holders in view that have none yet.
    pub fn assess(&mut self, in_view: &[HolderId], party: &Party, loads: &Loads) {
        let apply = |edit: Result<Edit, Refusal>| party.apply(loads, &edit?);
        self.preview = self.edit(self.target, self.host, self.turns, party).map(apply);
        for &id in in_view {
            if !self.verdicts.contains_key(&id) {
                let outcome = self.edit(id, None, 0, party).map(apply);
                self.verdicts.insert(id, verdict(id, outcome, loads));
            }
        }
    }
}

fn verdict(id: HolderId, outcome: Option<Result<Outcome, Refusal>>, before: &Loads) -> Verdict {
    let outcome = match outcome {
        None => return Verdict::Harmless,
        Some(Err(_)) => return Verdict::Refused,
        Some(Ok(outcome)) => outcome,
    };
    let worse: Vec<_> = before
        .all()
        .iter()
        .zip(outcome.loads.all())
        .filter(|(was, is)| is.status > was.status)
        .map(|(_, is)| is)
        .collect();
    match (worse.iter().find(|figures| figures.holder().id == id), worse.first()) {
        (Some(figures), _) => Verdict::Becomes(figures.status),
        _ if !outcome.worsened.is_empty() => Verdict::Refused,
        (_, Some(bearer)) => Verdict::Slows(bearer.holder().name.clone()),
        _ => Verdict::Harmless,
    }
}
