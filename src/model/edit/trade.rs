//! Things entering and leaving the party: found, bought and sold.

use super::draft::Draft;
use super::{Coinage, Pick, Purse, Spot, holders, owners, purse, stacks};
use crate::model::books::{Event, Lot, Rate, Wares, Whereabouts};
use crate::model::party::{Holder, Owner, Stack};
use crate::model::units::{Money, Refusal};

/// Things on their way into a party, and what they cost to buy.
#[derive(Clone, Debug, Default)]
pub struct Goods {
    pub label: String,
    pub stacks: Vec<Stack>,
    /// Animals and vehicles, which come with no gear.
    pub holders: Vec<Holder>,
    pub price: Money,
}

impl Goods {
    /// One stack, at no Price.
    pub fn of(stack: Stack) -> Self {
        Self { label: stack.label(), stacks: vec![stack], ..Self::default() }
    }

    fn kit(&self) -> Option<String> {
        (self.stacks.len() > 1).then(|| self.label.clone())
    }
}

/// Gives what the stacks were and where they went, if there were any.
fn deliver(
    draft: &mut Draft<'_>,
    goods: &Goods,
    to: Option<Spot>,
    payers: &[Owner],
) -> Result<(Vec<Lot>, Option<Whereabouts>), Refusal> {
    goods.holders.iter().try_for_each(|holder| holders::add(draft, holder))?;
    if goods.stacks.is_empty() {
        return Ok((Vec::new(), None));
    }
    let to = to.ok_or_else(|| format!("there is nobody to take {}", goods.label))?;
    let (mut lots, whereabouts) = (Vec::new(), to.whereabouts(&draft.party));
    for stack in &goods.stacks {
        stack.check(1)?;
        // What the spot cannot take goes beside it.
        let first = to.landing.takes(stack.qty);
        let parts = [(first, to), (stack.qty - first, Spot::on(to.holder))];
        for (qty, spot) in parts.into_iter().filter(|&(qty, _)| qty > 0) {
            let owner = stack.owner.or(owners::of_newcomer(draft, stack, spot, payers)?);
            draft.put(Stack { owner, ..stack.copy(qty) }, spot)?;
        }
        lots.push(Lot::of(stack, draft.party.game));
    }
    Ok((lots, Some(whereabouts)))
}

pub fn add(draft: &mut Draft<'_>, goods: &Goods, to: Option<Spot>) -> Result<(), Refusal> {
    match deliver(draft, goods, to, &[])? {
        (lots, Some(to)) => draft.record(Event::Added { lots, kit: goods.kit(), to }),
        (_, None) => Ok(()),
    }
}

pub fn buy(
    draft: &mut Draft<'_>,
    goods: &Goods,
    to: Option<Spot>,
    dues: &[Coinage],
) -> Result<(), Refusal> {
    let payers: Vec<Owner> = dues.iter().map(|due| due.purse.owner).collect();
    let (lots, to) = deliver(draft, goods, to, &payers)?;
    let (payments, holders) =
        (purse::pay(draft, dues)?, goods.holders.iter().map(|h| h.id).collect());
    draft.record(Event::Bought { lots, holders, kit: goods.kit(), to, payments })
}

pub fn sell(
    draft: &mut Draft<'_>,
    picks: &[Pick],
    rate: Rate,
    to: Option<Owner>,
) -> Result<(), Refusal> {
    let picks = Pick::outermost(picks, &draft.party);
    let found = |pick: &Pick| Ok((draft.find(pick.stack)?, pick.qty));
    let goods = picks.iter().map(found).collect::<Result<Vec<_>, Refusal>>()?;
    let near = goods.first().map(|(found, _)| found.holder.id);
    let mut parts = Wares::new(goods, &draft.party).proceeds(rate)?;
    if let Some(owner) = to {
        parts = vec![(owner, parts.iter().map(|&(_, part)| part).sum())];
    }
    let lots = stacks::part_with(draft, &picks)?;
    let receive = |(owner, part)| purse::receive(draft, Coinage::new(Purse { owner, near }, part));
    let payments = parts.into_iter().map(receive).collect::<Result<_, _>>()?;
    draft.record(Event::Sold { lots, payments })
}
