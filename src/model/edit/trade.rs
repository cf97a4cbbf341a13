//! Things entering and leaving the party: found, bought and sold.

use super::draft::Draft;
use super::{Coinage, Pick, Spot, holders, purse, stacks};
use crate::model::books::{Event, Lot, Whereabouts, proceeds};
use crate::model::party::{Holder, Purse, Stack};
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
        let mut lot = Lot { label: stack.label(), ..Lot::default() };
        for (qty, spot) in parts.into_iter().filter(|&(qty, _)| qty > 0) {
            let part = stack.copy(qty);
            lot.worth += Lot::of(&part, draft.owner_at(spot)?, &draft.party).worth;
            draft.put(part, spot)?;
        }
        lots.push(Lot { has_contents: !stack.contents.is_empty(), ..lot });
    }
    Ok((lots, Some(whereabouts)))
}

pub fn add(draft: &mut Draft<'_>, goods: &Goods, to: Option<Spot>) -> Result<(), Refusal> {
    match deliver(draft, goods, to)? {
        (lots, Some(to)) => draft.record(Event::Added { lots, kit: goods.kit(), to }),
        (_, None) => Ok(()),
    }
}

pub fn buy(
    draft: &mut Draft<'_>,
    goods: &Goods,
    to: Option<Spot>,
    coinage: Coinage,
) -> Result<(), Refusal> {
    let (lots, to) = deliver(draft, goods, to)?;
    let payment = purse::pay(draft, coinage)?;
    draft.record(Event::Bought { lots, kit: goods.kit(), to, payment })
}

pub fn sell(
    draft: &mut Draft<'_>,
    picks: &[Pick],
    total: Money,
    to: Option<Purse>,
) -> Result<(), Refusal> {
    let picks = Pick::outermost(picks, &draft.party);
    let due: Vec<Coinage> = match to {
        Some(purse) => vec![Coinage { purse, amount: total }],
        None => {
            let found = |pick: &Pick| Ok((draft.find(pick.stack)?, pick.qty));
            let goods = picks.iter().map(found).collect::<Result<Vec<_>, Refusal>>()?;
            let parts = proceeds(&goods, total, &draft.party)?.into_iter();
            parts.map(|(owner, amount)| Coinage { purse: Purse::own(owner), amount }).collect()
        }
    };
    let lots = stacks::part_with(draft, &picks)?;
    let payments =
        due.into_iter().map(|due| purse::receive(draft, due)).collect::<Result<_, _>>()?;
    draft.record(Event::Sold { lots, payments })
}
