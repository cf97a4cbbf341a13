//! What a journey lacks, and where there is room for it.

use std::sync::Arc;

use super::board::Board;
use super::plan::route;
use super::{Aim, Progress, take};
use crate::catalog::Catalog;
use crate::model::{
    Coinage, Edit, Game, Goods, Holder, Item, Kind, Limit, Loads, Money, Party, RATIONS, Refusal,
    Stack, Staple, Status, Supply, Value, WhenSpent,
};
use crate::text::joined_with_and;
use crate::text::number::counted;

/// The catalog's animal that a lack of room is measured in.
const PACK_ANIMAL: &str = "mule";

pub struct Provisions {
    /// `Rations ×6 and Torch ×20`; empty if there is nothing to buy.
    pub label: String,
    pub price: Money,
    /// Fills what is empty, and packs what is bought.
    packing: Vec<Edit>,
}

impl Provisions {
    /// Refused if nothing is lacking, or if there is no room for it that slows nobody.
    pub fn for_days(days: u32, party: &Party, loads: &Loads) -> Result<Self, Refusal> {
        Limit::Days.check(days)?;
        let (mut packing, stacks) = lacking(days, party, loads)?;
        let days = counted(days as usize, "day");
        if packing.is_empty() && stacks.is_empty() {
            return Err(format!("the party has all that it needs for {days}").into());
        }
        let label = joined_with_and(stacks.iter().map(Stack::label));
        let price = stacks.iter().map(|stack| stack.value(party.game)).sum::<Value>().rounded_up();

        let mut town = party.clone();
        let market = Holder { items: stacks.clone(), ..Holder::place(&town.unused_name("Market")) };
        let aim = Aim::Salvage(town.enlist(market));
        let mut board = Board::new(&town, &loads.after(&town), &aim.into(), &Progress::default());
        take::fill(&mut board);
        let (separations, moves) = route(&board, &town);
        let unpacked = |stack: &Stack| {
            let picks = moves.iter().map(|step| step.pick).filter(|pick| pick.stack == stack.id);
            let left = stack.qty - picks.map(|pick| pick.qty).sum::<u32>();
            (left > 0).then(|| stack.copy(left))
        };
        let left: Vec<Stack> = stacks.iter().filter_map(unpacked).collect();
        if !left.is_empty() {
            let over = joined_with_and(left.iter().map(Stack::label));
            let over = if over == label { "which".into() } else { format!("and {over} of that") };
            let animals = counted(pack_animals(left, party), &format!("more {PACK_ANIMAL}"));
            return Err(format!(
                "for {days} the party lacks {label}, {over} nobody has room for: it would take {animals}"
            )
            .into());
        }
        let deliver = |step: &super::Move| {
            let stack = stacks.iter().find(|stack| stack.id == step.pick.stack)?;
            Some((stack.copy(step.pick.qty), step.to))
        };
        let deliveries: Vec<_> = moves.iter().filter_map(deliver).collect();
        packing.extend(separations);
        packing.extend((!deliveries.is_empty()).then_some(Edit::Stock(deliveries)));
        Ok(Self { label, price, packing })
    }

    /// With the payment, if there is anything to buy.
    pub fn paid(&self, dues: Vec<Coinage>) -> Vec<Edit> {
        let payment = (!self.label.is_empty()).then(|| Edit::Buy(Goods::default(), None, dues));
        self.packing.iter().cloned().chain(payment).collect()
    }
}

/// The refilling of needed things that are empty, such as waterskins, and the stacks still to buy.
fn lacking(days: u32, party: &Party, loads: &Loads) -> Result<(Vec<Edit>, Vec<Stack>), Refusal> {
    let catalog = Catalog::of(party);
    let rations = catalog.by_id(RATIONS).ok_or_else(|| catalog.unknown(RATIONS))?;
    let needs =
        party.needs.iter().map(|own| (&own.item, Staple::Item(&own.item), own.daily(party)));
    let mut wanted: Vec<(&Arc<Item>, Staple<'_>, u64)> = Vec::new();
    for (item, staple, daily) in
        [(rations, Staple::Food, loads.appetite())].into_iter().chain(needs)
    {
        match wanted.iter_mut().find(|own| own.0.id == item.id) {
            Some(own) => own.2 += daily,
            None => wanted.push((item, staple, daily)),
        }
    }
    let (mut refills, mut stacks) = (Vec::new(), Vec::new());
    for (item, staple, daily) in wanted {
        let mut lacks = daily * u64::from(days);
        let at_hand = || loads.caravan(false).flat_map(|figures| figures.holder().stacks());
        lacks = lacks.saturating_sub(at_hand().map(|stack| staple.left_in(stack)).sum());
        for stack in at_hand().filter(|own| own.item.id == item.id && own.unidentified.is_none()) {
            let supply = Supply::of_any(stack);
            if lacks > 0 && supply.when_spent == WhenSpent::Empty && supply.spent() > 0 {
                refills.push(Edit::Reload(vec![stack.id]));
                lacks = lacks.saturating_sub(supply.spent());
            }
        }
        let units = lacks.div_ceil(Supply::listed(item).unwrap_or(1).into());
        let units = Limit::Quantity.admit(units.next_multiple_of(item.price_per.into()))?;
        stacks.extend((units > 0).then(|| Stack::new(item.clone(), units)));
    }
    Ok((refills, stacks))
}

/// How many it takes to carry these and not be slowed, under the party's rules.
fn pack_animals(items: Vec<Stack>, party: &Party) -> usize {
    let animals = Catalog::new(Game::Pathfinder).animals();
    let Some(animal) = animals.iter().find(|animal| animal.id == PACK_ANIMAL) else { return 1 };
    let animal = Holder { items, ..Holder::new(PACK_ANIMAL, Kind::Creature(animal.creature())) };
    let loads = Loads::of(&Party { holders: vec![Arc::new(animal)], ..party.clone() });
    let needed = loads.all().first().and_then(|figures| {
        let room = figures.limits?.heaviest(Status::Fine)?.in_light();
        Some(figures.load.in_light().div_ceil(room.max(1)))
    });
    usize::try_from(needed.unwrap_or(1)).unwrap_or(usize::MAX).max(1)
}
