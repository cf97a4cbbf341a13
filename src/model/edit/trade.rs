//! Things entering and leaving the party: found, bought and sold.

use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Draft;
use super::moves::check_not_implanted;
use super::runes::weaker_rune;
use super::{GearFate, Landing, Pick, Purse, PurseAmount, Spot, holders, owners, purse};
use crate::model::events::{Event, Lot, Whereabouts};
use crate::model::identity::{HolderId, Owner};
use crate::model::load::Pocket;
use crate::model::party::{
    Carry, HandPairs, Holder, Item, OwnerTag, Party, Property, Rules, Stack,
};
use crate::model::refusal::{Refusal, ensure};
use crate::model::units::{Money, Size};
use crate::model::worth::{SalePrice, Wares};

/// Things on their way into a party, and what they cost to buy.
#[derive(Clone, Debug, Default)]
pub struct Goods {
    pub label: String,
    pub stacks: Vec<Stack>,
    /// Animals and vehicles, which come with no gear.
    pub holders: Vec<Holder>,
    /// Items that its stacks use and that must be added to the party's own items.
    pub new_items: Vec<Arc<Item>>,
    pub price: Money,
}

impl Goods {
    /// Goods that are one stack and cost nothing.
    pub fn of(stack: Stack) -> Self {
        Self { label: stack.label(), stacks: vec![stack], ..Self::default() }
    }

    /// The name to tell it by, if it is several things or comes packed, as a kit does.
    fn kit(&self) -> Option<String> {
        let is_packed = self.stacks.iter().any(|stack| !stack.contents.is_empty());
        (self.stacks.len() > 1 || is_packed).then(|| self.label.clone())
    }
}

/// A stack as an import describes it. Where `carry` or `invested` is `None`, the usual default
/// applies.
#[derive(Clone, Debug)]
pub struct IncomingStack {
    pub stack: Stack,
    pub carry: Option<Carry>,
    pub invested: Option<bool>,
}

impl From<Stack> for IncomingStack {
    fn from(stack: Stack) -> Self {
        Self { stack, carry: None, invested: None }
    }
}

/// Splits an overfull container into the container with what fits, and the rest. The bulkiest
/// contents come out first.
fn unpack(container: &Stack, rules: Rules) -> (Stack, Vec<Stack>) {
    let mut packed = container.clone();
    let mut spilled = Vec::new();
    let is_too_full = |packed: &Stack| {
        let fill = Pocket::of_fill(packed, &[], rules).sum(Size::Medium);
        packed.capacity().is_some_and(|room| fill > room.heaviest_fill())
    };
    let load = |stack: &Stack| stack.unit_bulk(false).load() * u64::from(stack.qty);
    while is_too_full(&packed)
        && let Some(index) =
            (0..packed.contents.len()).max_by_key(|&index| load(&packed.contents[index]))
    {
        spilled.push(packed.contents.remove(index));
    }
    (packed, spilled)
}

fn add_holders(draft: &mut Draft<'_>, goods: &Goods) -> Result<Vec<HolderId>, Refusal> {
    goods.holders.iter().map(|holder| holders::add(draft, holder)).collect()
}

/// Puts the goods' stacks at the spot. Returns what they were and where they went.
fn deliver(
    draft: &mut Draft<'_>,
    goods: &Goods,
    to: Option<Spot>,
    payers: &[Owner],
) -> Result<(Vec<Lot>, Option<Whereabouts>), Refusal> {
    if !goods.new_items.is_empty() {
        draft.party.define_items(goods.new_items.clone());
    }
    if goods.stacks.is_empty() {
        return Ok((Vec::new(), None));
    }
    let to = to.ok_or_else(|| format!("there is nobody to take {}", goods.label))?;
    let mut lots = Vec::new();
    let whereabouts = to.whereabouts(&draft.party);
    for stack in &goods.stacks {
        stack.check(1)?;
        lots.push(Lot::of(stack, draft.party.game));
        // A weaker rune goes into the making of a stronger one.
        weaker_rune(draft, stack, to).map(|weaker| draft.take(weaker)).transpose()?;
        // Units that the spot cannot take, and contents that a kit's pack cannot hold, go directly
        // on the holder.
        let (packed, spilled) = unpack(stack, draft.party.rules);
        let first = to.landing.takes(stack.qty);
        let beside = Spot::on(to.holder);
        let parts = [(&packed, first, to), (&packed, stack.qty - first, beside)].into_iter();
        let parts = parts.chain(spilled.iter().map(|stack| (stack, stack.qty, beside)));
        for (stack, qty, spot) in parts.filter(|&(_, qty, _)| qty > 0) {
            let owner = stack.owner.or(owners::tag_of_new_stack(
                draft,
                stack,
                spot,
                draft.tag_at(spot)?,
                payers,
            )?);
            draft.put(Stack { owner, ..stack.copy(qty) }, spot)?;
        }
    }
    Ok((lots, Some(whereabouts)))
}

pub fn add(draft: &mut Draft<'_>, goods: &Goods, to: Option<Spot>) -> Result<(), Refusal> {
    add_holders(draft, goods)?;
    match deliver(draft, goods, to, &[])? {
        (lots, Some(to)) => draft.record(Event::Added { lots, kit: goods.kit(), to }),
        (_, None) => Ok(()),
    }
}

/// Removes the party's tag from anything that is in or on a stack of the party's, where it is not
/// needed.
fn drop_party_tags(stack: &mut Stack, inherited_tag: OwnerTag, party: &Party) {
    let inherited_tag = stack.owner.unwrap_or(inherited_tag);
    for child in stack.attached.iter_mut().chain(&mut stack.contents) {
        child.owner.take_if(|tag| {
            *tag == OwnerTag::Party && party.owner_of(inherited_tag) == Owner::Party
        });
        drop_party_tags(child, inherited_tag, party);
    }
}

/// Adds imported stacks. They keep their ids and stay packed as they are, since the source says how
/// things stand.
pub fn deliver_all(
    draft: &mut Draft<'_>,
    incoming: &[IncomingStack],
    to: Spot,
) -> Result<(), Refusal> {
    let inherited_tag = draft.tag_at(to)?;
    let game = draft.party.game;
    let worn = draft.party.require(to.holder)?.worn();
    let mut taken_slots: HashSet<&str> = worn.filter_map(|stack| stack.item.slot()).collect();
    let mut stacks = Vec::new();
    for IncomingStack { stack, carry, invested } in incoming {
        stack.check(1)?;
        let slot = stack.item.slot();
        let carry =
            carry.or(slot.filter(|slot| taken_slots.contains(slot)).map(|_| Carry::Carried));
        let carry = carry.filter(|_| to.landing == Landing::Natural);
        let spot = Spot { landing: carry.map_or(to.landing, Landing::As), ..to };
        let owner =
            stack.owner.or(owners::tag_of_new_stack(draft, stack, spot, inherited_tag, &[])?);
        let mut stack = Stack { owner, ..stack.clone() };
        draft.adapt_to_spot(std::slice::from_mut(&mut stack), spot, inherited_tag)?;
        drop_party_tags(&mut stack, inherited_tag, &draft.party);
        stack.invested = invested.unwrap_or(stack.invested);
        taken_slots.extend(slot.filter(|_| stack.carry == Carry::Worn));
        stacks.push(stack);
    }
    let lots = stacks.iter().map(|stack| Lot::of(stack, game)).collect();
    draft.put_adapted(stacks, to)?;
    HandPairs::assign_pairs(draft.party.holder_mut(to.holder)?, game);
    draft.record(Event::Added { lots, kit: None, to: to.whereabouts(&draft.party) })
}

pub fn buy(
    draft: &mut Draft<'_>,
    goods: &Goods,
    to: Option<Spot>,
    dues: &[PurseAmount],
) -> Result<(), Refusal> {
    let payers: Vec<Owner> = dues.iter().map(|due| due.purse.owner).collect();
    let holders = add_holders(draft, goods)?;
    // A member who pays alone owns it. If it lists no Price, it is worth what was paid.
    let paid = dues.iter().map(|due| due.amount).sum::<Money>().0;
    let paid_each =
        Some(Money(paid / holders.len().max(1) as u128)).filter(|&each| each > Money::ZERO);
    let owner = if let [payer] = payers[..] { payer.member() } else { None };
    for &id in &holders {
        let property = &mut draft.party.holder_mut(id)?.property;
        *property = Property { price: property.price.or(paid_each), owner };
    }
    let (lots, to) = deliver(draft, goods, to, &payers)?;
    let payments = purse::pay(draft, dues)?;
    draft.record(Event::Bought { lots, holders, kit: goods.kit(), to, payments })
}

pub fn provision(draft: &mut Draft<'_>, deliveries: &[(Stack, Spot)]) -> Result<(), Refusal> {
    let mut all = Vec::new();
    let mut on = Vec::new();
    for (stack, spot) in deliveries {
        draft.put(Stack { owner: Some(OwnerTag::Party), ..stack.copy(stack.qty) }, *spot)?;
        stack.clone().merge_into(&mut all, usize::MAX, false);
        on.extend((!on.contains(&spot.holder)).then_some(spot.holder));
    }
    draft.landed.clear();
    let lots = all.iter().map(|stack| Lot::of(stack, draft.party.game)).collect();
    draft.record(Event::Provisioned { lots, on })
}

/// Sells the picks, and returns the stacks that were sold.
pub fn sell(
    draft: &mut Draft<'_>,
    picks: &[Pick],
    rate: SalePrice,
    to: Option<Owner>,
) -> Result<Vec<Stack>, Refusal> {
    let picks = Pick::outermost(picks, &draft.party);
    let found = |pick: &Pick| Ok((draft.find(pick.stack)?, pick.qty));
    let goods = picks.iter().map(found).collect::<Result<Vec<_>, Refusal>>()?;
    for (located, _) in &goods {
        located.check_obtained()?;
        let mut inside = Stack::walk(std::slice::from_ref(located.stack));
        if let Some(secret) = inside.find(|part| part.hidden) {
            let [secret, title] = [secret, located.stack].map(Stack::title);
            return Err(format!("{secret} is hidden in {title}: reveal it or move it first").into());
        }
        check_not_implanted(located)?;
        located.stack.check_saleable()?;
    }
    let near = goods.first().map(|(located, _)| located.holder.id);
    let mut parts = Wares::new(goods, &draft.party).proceeds(rate)?;
    if let Some(owner) = to {
        parts = vec![(owner, parts.iter().map(|&(_, part)| part).sum())];
    }
    let sold = picks.iter().map(|&pick| draft.take(pick)).collect::<Result<Vec<_>, _>>()?;
    let lots = sold.iter().map(|stack| Lot::of(stack, draft.party.game)).collect();
    let receive =
        |(owner, part)| purse::receive(draft, PurseAmount::new(Purse { owner, near }, part));
    let payments = parts.into_iter().map(receive).collect::<Result<_, _>>()?;
    draft.record(Event::Sold { lots, payments }).map(|()| sold)
}

pub fn sell_holder(
    draft: &mut Draft<'_>,
    id: HolderId,
    proceeds: PurseAmount,
) -> Result<(), Refusal> {
    let holder = draft.party.require(id)?;
    ensure(holder.is_mount_or_vehicle(), || format!("a {} is not for sale", holder.kind_word()))?;
    let name = holder.name.clone();
    let property = holder.property;
    holders::take_out(draft, id, GearFate::Dropped)?;
    let payment = purse::receive(draft, proceeds)?;
    draft.record(Event::HolderSold { name, property, payment })
}
