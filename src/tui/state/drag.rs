//! A drag in progress: what is being moved, and what dropping it would do.

use std::collections::HashMap;
use std::sync::Arc;

use crate::campaign::payer_at;
use crate::catalog::Listing;
use crate::model::{
    Bearing, Borne, Carry, Deal, Edit, HardLimit, Holder, HolderId, Item, Landing, LoadStatus,
    Loads, Located, Outcome, Party, Pick, PurseAmount, Refusal, Shop, Size, Slots, Spot, StackId,
    Worth,
};

pub enum Cargo {
    Gear {
        picks: Vec<Pick>,
        /// The full quantity of the first picked stack.
        most: u32,
        /// The holder that has all of them outside any container, if one does.
        loose_on: Option<HolderId>,
        /// The holders of the picked stacks that are loot.
        loot_on: Vec<HolderId>,
    },
    /// Something from the catalog, in `size` or else in the size of whoever gets it. It is free,
    /// unless it is from a `shop`.
    New {
        listing: Listing,
        count: u32,
        size: Option<Size>,
        shop: Option<Shop>,
    },
    Creature(HolderId),
}

/// What dropping the cargo would do to a holder other than the current target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DropForecast {
    Becomes(LoadStatus),
    /// The named creature, which bears that holder, would be worse off.
    Slows(String),
    Refused,
    Harmless,
}

pub struct Drag {
    cargo: Cargo,
    /// The items in the cargo. They decide which containers and weapons can take it.
    items: Vec<Arc<Item>>,
    target: HolderId,
    /// The container or weapon that is chosen on the target.
    host: Option<StackId>,
    /// How many times the user has stepped to the next way of landing.
    landing_choice: usize,
    /// The ground to offer as a target, if the party has none yet.
    new_ground: Option<Holder>,
    /// `None` if dropping here would change nothing.
    preview: Option<Result<Outcome, Refusal>>,
    forecasts: HashMap<HolderId, DropForecast>,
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
            landing_choice: 0,
            new_ground,
            preview: None,
            forecasts: HashMap::new(),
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

    /// `None` for the target itself, which has a full preview.
    pub fn forecast(&self, holder: HolderId) -> Option<&DropForecast> {
        self.forecasts.get(&holder).filter(|_| holder != self.target)
    }

    pub(super) fn aim(&mut self, target: HolderId) {
        self.target = target;
        self.host = None;
        self.landing_choice = 0;
    }

    pub fn enter(&mut self, host: Option<StackId>) {
        self.host = host;
    }

    /// Steps to the next way of landing: held, carried, dragged and so on.
    pub fn next_landing(&mut self) {
        self.landing_choice += 1;
    }

    pub fn label(&self, party: &Party) -> String {
        match &self.cargo {
            Cargo::Creature(id) => party.name_of(*id).into(),
            Cargo::New { listing, .. } => listing.name(),
            Cargo::Gear { picks, .. } => match picks[..] {
                [pick] => party
                    .find(pick.stack)
                    .map(|located| located.stack.label_of(pick.qty))
                    .unwrap_or_default(),
                _ => format!("{} things", picks.len()),
            },
        }
    }

    pub fn holds(&self, stack: StackId) -> bool {
        matches!(&self.cargo, Cargo::Gear { picks, .. } if picks.iter().any(|pick| pick.stack == stack))
    }

    /// How many are being dragged, if the cargo has a single count that can be changed.
    pub fn count(&self) -> Option<u32> {
        match &self.cargo {
            Cargo::Gear { picks, most: 2.., .. } if picks.len() == 1 => Some(picks[0].qty),
            Cargo::New { count, .. } => Some(*count),
            _ => None,
        }
    }

    /// Sets the count, as near to `wanted` as is possible.
    pub fn recount(&mut self, wanted: u32) {
        match &mut self.cargo {
            Cargo::Gear { picks, most, .. } if picks.len() == 1 => {
                picks[0].qty = wanted.clamp(1, *most)
            }
            Cargo::New { count, .. } => *count = wanted.clamp(1, HardLimit::Quantity.max() as u32),
            _ => {}
        }
        self.forecasts.clear();
    }

    /// Follows the party through someone else's edits. Returns false if they have moved the cargo or
    /// used it up.
    pub fn follow(&mut self, before: &Party, now: &Party) -> bool {
        self.forecasts.clear();
        if let Some(ground) = now.ground()
            && let Some(offered) = self.new_ground.take()
            && self.target == offered.id
        {
            self.target = ground.id;
        }
        self.host = self
            .host
            .filter(|&host| now.find(host).is_some_and(|host| host.holder.id == self.target));
        let Cargo::Gear { picks, most, .. } = &mut self.cargo else { return true };
        let place = |located: &Located<'_>| {
            (located.holder.id, located.ancestors.last().map(|outer| outer.id))
        };
        for pick in picks.iter_mut().rev() {
            let was = before.find(pick.stack).map(|located| place(&located));
            let Some(located) = now.find(pick.stack).filter(|located| Some(place(located)) == was)
            else {
                return false;
            };
            *most = located.stack.qty;
            pick.qty = pick.qty.min(*most);
        }
        true
    }

    /// Whether the cargo can go in or on this stack.
    pub fn fits_in_or_on(&self, host: &Located<'_>) -> bool {
        let stack = host.stack;
        let attaches = self.items.iter().all(|item| stack.item.accepts_attachment(item))
            && !stack.attached.iter().any(|attachment| self.holds(attachment.id));
        let is_cargo = (self.holds(stack.id) && stack.qty == 1)
            || host.ancestors.iter().any(|outer| self.holds(outer.id));
        !self.items.is_empty()
            && (stack.item.is_container() || attaches)
            && !host.is_attached()
            && !is_cargo
    }

    /// Whether the cargo is of the kind that goes in these slots of the host.
    pub fn takes_slot_of(&self, host: &Located<'_>, slots: Slots) -> bool {
        self.items.iter().all(|item| item.category == slots.category) && self.fits_in_or_on(host)
    }

    /// Whether dropping on this holder claims loot. If so, every second way of landing carries it
    /// unclaimed.
    pub fn claims(&self, target: &Holder) -> bool {
        let Cargo::Gear { loot_on, .. } = &self.cargo else { return false };
        target.is_member() && loot_on.iter().any(|&holder| holder != target.id)
    }

    pub fn is_only_carried(&self, target: &Holder) -> bool {
        self.claims(target) && self.landing_choice % 2 == 1
    }

    fn spot(&self, target: &Holder, host: Option<StackId>, landing_choice: usize) -> Spot {
        let grip = self.items.first().map_or(1, |item| item.hands_to_wield());
        let ways = [Carry::Held(grip), Carry::Carried, Carry::Dragged, Carry::Worn];
        let landing = match host.and_then(|host| Located::within(target, host)) {
            Some(host) if host.stack.item.is_container() => Landing::Inside(host.stack.id),
            Some(host) => Landing::AttachedTo(host.stack.id),
            None if target.creature().is_none() => Landing::Natural,
            None => (landing_choice % (ways.len() + 1))
                .checked_sub(1)
                .map_or(Landing::Natural, |way| Landing::As(ways[way])),
        };
        Spot { holder: target.id, landing }
    }

    /// The edit for dropping one creature on another holder. By default it rides a mount or a
    /// vehicle, is carried by a member, and if it is a mount pulls a vehicle.
    fn bearing(
        creature: &Holder,
        target: &Holder,
        landing_choice: usize,
        party: &Party,
    ) -> Option<Edit> {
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
        Some(ways.swap_remove((usize::from(usual) + landing_choice) % ways.len()))
    }

    /// The edit that a drop would make. The preview, the forecasts and the drop itself all use it.
    fn edit(
        &self,
        target: HolderId,
        host: Option<StackId>,
        landing_choice: usize,
        party: &Party,
        loads: &Loads,
    ) -> Option<Result<Edit, Refusal>> {
        let ground = self.new_ground.as_ref().filter(|ground| ground.id == target);
        let target = ground.or(party.holder(target))?;
        let ownership_choices = 1 + usize::from(self.claims(target));
        let spot = self.spot(target, host, landing_choice / ownership_choices);
        let dues = |price| {
            let payer = payer_at(Some(target.id), price, party, &Worth::of(party, loads));
            vec![PurseAmount::new(payer, price)]
        };
        let edit = match &self.cargo {
            Cargo::Gear { loose_on, .. }
                if *loose_on == Some(target.id) && spot.landing == Landing::Natural =>
            {
                return None;
            }
            Cargo::Gear { picks, .. } if landing_choice % ownership_choices == 1 => {
                Edit::Lend(picks.clone(), spot)
            }
            Cargo::Gear { picks, .. } => match Deal::of(picks, spot, party) {
                Some(Deal::Purchase(price)) => {
                    Edit::BuyStock { picks: picks.clone(), to: spot, dues: dues(price) }
                }
                Some(Deal::Sale(total)) => {
                    Edit::SellToShop { picks: picks.clone(), shop: spot, total }
                }
                None => Edit::Move(picks.clone(), spot),
            },
            Cargo::Creature(id) => {
                Self::bearing(party.holder(*id)?, target, landing_choice, party)?
            }
            Cargo::New { listing, count, size, shop } => {
                let size = size.unwrap_or(target.gear_size(party.game));
                let goods = match listing.goods(Some((*count).into()), size, party) {
                    Ok(goods) => goods,
                    Err(refusal) => return Some(Err(refusal)),
                };
                match shop.and_then(|shop| Deal::price_of_order(&goods, shop, spot, party)) {
                    Some(price) => Edit::Buy { goods, to: Some(spot), dues: dues(price) },
                    None => Edit::Add(goods, Some(spot)),
                }
            }
        };
        Some(Ok(match ground {
            Some(ground) => Edit::Batch(vec![Edit::CreateGround(ground.id), edit]),
            None => edit,
        }))
    }

    /// The edit that is being previewed.
    pub fn planned(&self, party: &Party, loads: &Loads) -> Option<Edit> {
        self.edit(self.target, self.host, self.landing_choice, party, loads)?.ok()
    }

    /// Works out the preview, and a forecast for each holder in view that has none yet.
    pub fn update_preview(&mut self, in_view: &[HolderId], party: &Party, loads: &Loads) {
        let apply = |edit: Result<Edit, Refusal>| party.apply(loads, &edit?);
        self.preview =
            self.edit(self.target, self.host, self.landing_choice, party, loads).map(apply);
        for &id in in_view {
            if !self.forecasts.contains_key(&id) {
                let outcome = self.edit(id, None, 0, party, loads).map(apply);
                self.forecasts.insert(id, forecast(id, outcome, loads));
            }
        }
    }
}

fn forecast(
    id: HolderId,
    outcome: Option<Result<Outcome, Refusal>>,
    before: &Loads,
) -> DropForecast {
    let outcome = match outcome {
        None => return DropForecast::Harmless,
        Some(Err(_)) => return DropForecast::Refused,
        Some(Ok(outcome)) => outcome,
    };
    let worse: Vec<_> = before
        .all()
        .iter()
        .zip(outcome.loads.all())
        .filter(|(old, new)| new.status > old.status)
        .map(|(_, new)| new)
        .collect();
    match (worse.iter().find(|stats| stats.holder().id == id), worse.first()) {
        (Some(stats), _) => DropForecast::Becomes(stats.status),
        _ if !outcome.worsened.is_empty() => DropForecast::Refused,
        (_, Some(bearer)) => DropForecast::Slows(bearer.holder().name.clone()),
        _ => DropForecast::Harmless,
    }
}
