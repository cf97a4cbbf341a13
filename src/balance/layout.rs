//! What may move in a party, and where to.

use std::collections::{HashMap, HashSet};

use super::board::{Fill, Nook, Piece};
use super::{Aim, Terms};
use crate::model::{
    Burdens, Carry, Category, Found, Holder, Investment, Landing, Loads, Party, Pocket, Section,
    Size, Stack, StackId, Staple, Usage,
};

/// Of a stack of several extradimensional containers, this many are considered.
const MOST_SPARE_SPACES: u32 = 8;

#[derive(Default)]
pub struct Layout {
    pub fills: Vec<Fill>,
    pub nooks: Vec<Nook>,
    pub pieces: Vec<Piece>,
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
        || item.raises != Default::default()
        || Investment::of(stack) == Investment::ByWearing
}

fn stays(found: &Found<'_>) -> bool {
    let stack = found.stack;
    let is_in_use = match stack.carry {
        Carry::Worn => is_donned_when_worn(stack),
        Carry::Held(_) | Carry::Dragged => true,
        Carry::Carried => false,
    };
    stack.pinned
        || (stack.invested && found.holder.creature().is_some())
        || stack.item.is_container()
        || found.is_attached()
        || (found.is_on_body() && is_in_use)
}

/// What the holder's saved sets would take in hand.
fn in_sets(holder: &Holder, party: &Party) -> HashSet<StackId> {
    let mut all = HashSet::new();
    for set in holder.creature().iter().flat_map(|creature| &creature.sets) {
        let mut taken = Vec::new();
        for grip in &set.grips {
            taken.extend(grip.find(holder, party, &taken).map(|found| found.stack.id));
        }
        all.extend(taken);
    }
    all
}

/// Weapons, staves, toolkits and potions, and a weapon's ammunition: what their owner wants at hand.
fn is_keepsake(stack: &Stack) -> bool {
    let item = &stack.item;
    matches!(item.category, Category::Weapon | Category::Shield | Category::Ammunition)
        || item.is_staff()
        || item.id.contains("toolkit")
        || item.id.contains("medkit")
        || ["potion", "elixir", "serum"].iter().any(|name| item.has_trait(name))
}

fn is_staple(stack: &Stack, party: &Party) -> bool {
    let needs = party.needs.iter().map(|need| Staple::Item(&need.item));
    needs.chain([Staple::Food]).any(|staple| staple.left_in(stack) > 0)
}

impl Layout {
    /// With a hoard, its things are the pieces; without, the party's own.
    pub fn of(party: &Party, loads: &Loads, burdens: &Burdens, terms: &Terms) -> Self {
        let (aim, mut layout, mut staples) = (terms.aim, Self::default(), Vec::new());
        for (index, holder) in party.holders().enumerate() {
            let is_stuck = matches!(aim, Aim::Salvage(_)) && loads.all()[index].is_stranded();
            let is_along = !holder.is_place() && !holder.away && !is_stuck;
            if !is_along && Some(holder.id) != aim.hoard() {
                continue;
            }
            let (is_open, in_sets) = (is_along && !holder.is_familiar(), in_sets(holder, party));
            let bearers: Vec<usize> =
                burdens.chain(index).filter(|&at| loads.all()[at].limits.is_some()).collect();
            let loose = layout.nooks.len();
            layout.nooks.push(Nook::loose(index, holder, bearers.clone(), is_open));
            // Each container's nook, and its scale if it has a capacity.
            let mut containers: HashMap<StackId, (usize, Option<usize>)> = HashMap::new();
            for found in Found::all(holder) {
                let stack = found.stack;
                if is_along && stack.item.is_container() && !found.is_attached() {
                    layout.add_container(&found, loose, &mut containers, party);
                }
                let is_wanted = aim == Aim::Balance || (!is_along && aim.wants(&found));
                let is_kept = || in_sets.contains(&stack.id) || terms.struck.contains(&stack.id);
                if is_wanted && !stays(&found) && !is_kept() {
                    let from = found
                        .around
                        .last()
                        .and_then(|host| containers.get(&host.id))
                        .map_or(loose, |own| own.0);
                    let piece = piece(stack, holder, from, party);
                    if matches!(aim, Aim::Salvage(_)) && is_staple(stack, party) {
                        staples.push(layout.pieces.len());
                    } else if piece.is_under(terms.floor) {
                        continue;
                    }
                    layout.pieces.push(piece);
                }
            }
        }
        // One unit of food outweighs all the treasure together.
        let all: f64 = layout.pieces.iter().map(|own| own.worth * f64::from(own.qty)).sum();
        staples.into_iter().for_each(|piece| layout.pieces[piece].worth += all + 1.0);
        layout
    }

    fn add_container(
        &mut self,
        found: &Found<'_>,
        loose: usize,
        containers: &mut HashMap<StackId, (usize, Option<usize>)>,
        party: &Party,
    ) {
        let stack = found.stack;
        let path = [&found.around[..], &[stack]].concat();
        let first_space = path.iter().position(|container| container.item.is_space());
        // What is in a space weighs on nothing outside it, and fills every container within it.
        let outer = found
            .around
            .iter()
            .skip(first_space.unwrap_or(0))
            .filter_map(|outer| containers.get(&outer.id)?.1);
        let bearers = self.nooks[loose].scales.iter().copied().filter(|_| first_space.is_none());
        let shared: Vec<usize> = bearers.chain(outer).collect();
        let section = first_space.is_none().then(|| Section::inside(found.holder, path[0]));
        let copies = if stack.item.is_space() { stack.qty.min(MOST_SPARE_SPACES) } else { 1 };
        self.is_partial |= stack.item.is_space() && stack.qty > copies;
        for copy in 0..copies {
            let scale = stack.capacity().map(|capacity| {
                let pocket = Pocket::of_fill(stack, &found.around, party.rules);
                let most = capacity.heaviest_fill().max(pocket.sum(Size::Medium));
                self.fills.push(Fill { pocket, most, holder: self.nooks[loose].holder });
                party.holders.len() + self.fills.len() - 1
            });
            let id = if copy == 0 { stack.id } else { StackId::fresh() };
            containers.insert(id, (self.nooks.len(), scale));
            self.nooks.push(Nook {
                container: Some(id),
                split_from: (copy > 0).then_some(stack.id),
                section,
                scales: scale.into_iter().chain(shared.iter().copied()).collect(),
                ..self.nooks[loose].clone()
            });
        }
    }
}

fn piece(stack: &Stack, holder: &Holder, from: usize, party: &Party) -> Piece {
    Piece {
        stack: stack.id,
        qty: stack.qty,
        left: stack.qty,
        from,
        unit: Pocket::of_unit(stack, party.rules),
        worth: stack.sale_value_of(1, party.game).approximate(),
        is_keepsake: holder.is_member() && stack.owner.is_none() && is_keepsake(stack),
        is_money: stack.item.coin.is_some(),
        lands: Landing::As(if is_donned_when_worn(stack) { Carry::Carried } else { Carry::Worn }),
    }
}
