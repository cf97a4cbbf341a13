//! What may move in a party, and where to.

use std::collections::{HashMap, HashSet};

use super::board::{Fill, Movable, Space};
use super::{Aim, PlanRequest};
use crate::model::{
    Burdens, Carry, Category, Holder, Investment, Landing, Loads, Located, Party, Pocket,
    Provision, Section, Size, Stack, StackId, Usage,
};

/// At most this many containers of one stack of extradimensional containers are considered.
const MOST_SPARE_EXTRADIMENSIONAL: u32 = 8;

#[derive(Default)]
pub struct Layout {
    pub fills: Vec<Fill>,
    pub spaces: Vec<Space>,
    pub movables: Vec<Movable>,
    /// Some destination was left out, so no plan can be called the best possible.
    pub is_partial: bool,
}

/// Whether being worn changes what it weighs or does, so that it must be put on by hand.
fn is_donned_when_worn(stack: &Stack) -> bool {
    let item = &stack.item;
    item.slot().is_some()
        || item.bulk_carried.is_some()
        || item.category == Category::Armor
        || item.usage == Some(Usage::Implanted)
        || item.limit_bonus != Default::default()
        || Investment::of(stack) == Investment::ByWearing
}

fn must_stay(located: &Located<'_>) -> bool {
    let stack = located.stack;
    let is_in_use = match stack.carry {
        Carry::Worn => is_donned_when_worn(stack),
        Carry::Held(_) | Carry::Dragged => true,
        Carry::Carried => false,
    };
    stack.pinned
        || (stack.invested && located.holder.creature().is_some())
        || stack.item.is_container()
        || located.is_attached()
        || (located.is_on_body() && is_in_use)
}

/// What the holder's saved sets would take in hand.
fn in_sets(holder: &Holder, party: &Party) -> HashSet<StackId> {
    let mut all = HashSet::new();
    for set in holder.creature().iter().flat_map(|creature| &creature.sets) {
        let mut taken = Vec::new();
        for grip in &set.grips {
            taken.extend(grip.find(holder, party, &taken).map(|located| located.stack.id));
        }
        all.extend(taken);
    }
    all
}

/// Whether its owner wants it at hand: weapons, ammunition, shields, staves, toolkits and potions.
fn is_personal(stack: &Stack) -> bool {
    let item = &stack.item;
    matches!(item.category, Category::Weapon | Category::Shield | Category::Ammunition)
        || item.is_staff()
        || item.id.contains("toolkit")
        || item.id.contains("medkit")
        || ["potion", "elixir", "serum"].iter().any(|name| item.has_trait(name))
}

fn is_provision(stack: &Stack, party: &Party) -> bool {
    let needs = party.needs.iter().map(|need| Provision::Item(&need.item));
    needs.chain([Provision::Food]).any(|provision| provision.left_in(stack) > 0)
}

impl Layout {
    /// Lays out a party. If the plan takes from a hoard, the hoard's stacks are the movables.
    /// Otherwise the party's own are.
    pub fn of(party: &Party, loads: &Loads, burdens: &Burdens, request: &PlanRequest) -> Self {
        let aim = request.aim;
        let mut layout = Self::default();
        let mut provisions = Vec::new();
        let mut keepsakes = Vec::new();
        for (index, holder) in party.holders().enumerate() {
            let is_stuck = matches!(aim, Aim::Salvage(_)) && loads.all()[index].is_stranded();
            let is_along = !holder.is_place() && !holder.away && !is_stuck;
            if !is_along && Some(holder.id) != aim.hoard() {
                continue;
            }
            let is_open = is_along && !holder.is_familiar() && !loads.all()[index].is_immobile();
            let in_sets = in_sets(holder, party);
            let bearers: Vec<usize> = burdens
                .with_bearers(index)
                .filter(|&index| loads.all()[index].limits.is_some())
                .collect();
            let loose = layout.spaces.len();
            layout.spaces.push(Space::loose(index, holder, bearers.clone(), is_open));
            // Each container's space, and its scale if it has a capacity.
            let mut containers: HashMap<StackId, (usize, Option<usize>)> = HashMap::new();
            for located in Located::all(holder) {
                let stack = located.stack;
                if is_along && stack.item.is_container() && !located.is_attached() {
                    layout.add_container(&located, loose, &mut containers, party);
                }
                let is_wanted = aim == Aim::Balance || (!is_along && aim.wants(&located));
                let stays =
                    || in_sets.contains(&stack.id) || request.struck_out.contains(&stack.id);
                if is_wanted && !must_stay(&located) && !stays() {
                    let from = located
                        .ancestors
                        .last()
                        .and_then(|host| containers.get(&host.id))
                        .map_or(loose, |container| container.0);
                    let movable = movable(stack, holder, from, party);
                    if matches!(aim, Aim::Salvage(_)) && is_provision(stack, party) {
                        provisions.push(layout.movables.len());
                    } else if stack.keep && aim != Aim::Balance {
                        keepsakes.push(layout.movables.len());
                    } else if movable.is_under(request.floor) {
                        continue;
                    }
                    layout.movables.push(movable);
                }
            }
        }
        layout.put_first(&keepsakes);
        layout.put_first(&provisions);
        layout
    }

    /// Values these movables so that one unit is worth more than all the others together.
    fn put_first(&mut self, movables: &[usize]) {
        let all: f64 = self.movables.iter().map(|piece| piece.worth * f64::from(piece.qty)).sum();
        movables.iter().for_each(|&movable| self.movables[movable].worth += all + 1.0);
    }

    fn add_container(
        &mut self,
        located: &Located<'_>,
        loose: usize,
        containers: &mut HashMap<StackId, (usize, Option<usize>)>,
        party: &Party,
    ) {
        let stack = located.stack;
        let path = [&located.ancestors[..], &[stack]].concat();
        let first_extradimensional =
            path.iter().position(|container| container.item.is_extradimensional_container());
        // What is in an extradimensional container weighs on nothing outside it, but fills every
        // container inside it.
        let outer = located
            .ancestors
            .iter()
            .skip(first_extradimensional.unwrap_or(0))
            .filter_map(|outer| containers.get(&outer.id)?.1);
        let bearers =
            self.spaces[loose].scales.iter().copied().filter(|_| first_extradimensional.is_none());
        let shared: Vec<usize> = bearers.chain(outer).collect();
        let section =
            first_extradimensional.is_none().then(|| Section::inside(located.holder, path[0]));
        // Splitting a stack that is already inside another such container would add to that
        // problem.
        let is_nested_stack = stack.qty > 1
            && stack.item.is_extradimensional_container()
            && first_extradimensional < Some(located.ancestors.len());
        let copies = if stack.item.is_extradimensional_container() && !is_nested_stack {
            stack.qty.min(MOST_SPARE_EXTRADIMENSIONAL)
        } else {
            1
        };
        self.is_partial |= stack.item.is_extradimensional_container() && stack.qty > copies;
        for copy in 0..copies {
            let scale = stack.capacity().map(|capacity| {
                let pocket = Pocket::of_fill(stack, &located.ancestors, party.rules);
                let most = capacity.heaviest_fill().max(pocket.sum(Size::Medium));
                self.fills.push(Fill { pocket, most, holder: self.spaces[loose].holder });
                party.holders.len() + self.fills.len() - 1
            });
            let id = if copy == 0 { stack.id } else { StackId::fresh() };
            containers.insert(id, (self.spaces.len(), scale));
            self.spaces.push(Space {
                container: Some(id),
                split_from: (copy > 0).then_some(stack.id),
                section,
                is_open: self.spaces[loose].is_open && !is_nested_stack,
                scales: scale.into_iter().chain(shared.iter().copied()).collect(),
                ..self.spaces[loose].clone()
            });
        }
    }
}

fn movable(stack: &Stack, holder: &Holder, from: usize, party: &Party) -> Movable {
    Movable {
        stack: stack.id,
        qty: stack.qty,
        left: stack.qty,
        from,
        unit: Pocket::of_unit(stack, party.rules),
        worth: stack.sale_value_of(1, party.game).approximate(),
        is_personal: holder.is_member() && stack.owner.is_none() && is_personal(stack),
        is_money: stack.item.coin.is_some(),
        lands: Landing::As(if is_donned_when_worn(stack) { Carry::Carried } else { Carry::Worn }),
    }
}
