//! Trading with a shop: which moves are deals, and making them.

use super::draft::Draft;
use super::{Edit, Fee, Goods, Pick, PurseAmount, Spot, trade};
use crate::model::party::{Holder, Located, OwnerTag, Party, Shop, Stack};
use crate::model::refusal::{Refusal, ensure};
use crate::model::units::{Money, Value};
use crate::model::worth::SalePrice;

/// What a move to or from a shop comes to, at the shop's own Prices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    Purchase(Money),
    Sale(Money),
}

/// What goes to a hidden place or to another shop is only the game master arranging things.
fn is_for_party(target: &Holder) -> bool {
    !target.is_hidden() && !target.is_shop()
}

fn is_purchase(located: &Located<'_>, target: &Holder) -> bool {
    located.is_stock() && is_for_party(target)
}

/// Whether the move takes something that the party has to a shop.
fn is_sale(located: &Located<'_>, target: &Holder) -> bool {
    target.is_shop() && located.holder.id != target.id && located.tag().is_owned_at(located.reach())
}

/// Refuses a move that would trade with a shop and leave the money out.
pub fn check_no_deal(located: &Located<'_>, target: &Holder) -> Result<(), Refusal> {
    if is_purchase(located, target) {
        return located.check_obtained();
    }
    ensure(!is_sale(located, target), || {
        format!("{} is a shop, and takes only what is sold to it", target.name)
    })
}

/// What the goods cost if they go to this spot. A rune that replaces a weaker one costs only the
/// difference.
fn price_at(goods: Goods, to: Spot, party: &Party) -> Money {
    let price = goods.price;
    Fee::of(&Edit::Add(goods, Some(to)), party).map_or(price, |fee| fee.price)
}

impl Deal {
    /// The deal that moving the picks to this spot would be, or `None` if it is an ordinary move.
    pub fn of(picks: &[Pick], to: Spot, party: &Party) -> Option<Self> {
        let target = party.holder(to.holder)?;
        let found = |pick: Pick| Some((party.find(pick.stack)?, to.landing.takes(pick.qty)));
        let things: Vec<_> = Pick::outermost(picks, party).into_iter().filter_map(found).collect();
        let game = party.game;
        if things.iter().any(|(located, _)| is_purchase(located, target)) {
            let asked = |(located, qty): &(Located<'_>, u32)| {
                let price = located.holder.shop()?.asks_for(located.stack, *qty, game);
                Some(price_at(Goods { price, ..Goods::of(located.stack.clone()) }, to, party))
            };
            return Some(Self::Purchase(things.iter().filter_map(asked).sum()));
        }
        let shop = target.shop()?;
        let paid = things.iter().map(|(located, qty)| shop.pays_for(located.stack, *qty, game));
        let is_deal = things.iter().any(|(located, _)| is_sale(located, target));
        is_deal.then(|| Self::Sale(paid.sum::<Value>().rounded_down()))
    }

    /// What a shop asks for goods from the catalog, unless they are going nowhere that the party
    /// would have them.
    pub fn price_of_order(goods: &Goods, shop: Shop, to: Spot, party: &Party) -> Option<Money> {
        let is_arranging = party.holder(to.holder).is_some_and(|target| !is_for_party(target));
        let price = shop.asks(goods.price.into());
        (!is_arranging).then(|| price_at(Goods { price, ..goods.clone() }, to, party))
    }
}

pub fn buy(
    draft: &mut Draft<'_>,
    picks: &[Pick],
    to: Spot,
    dues: &[PurseAmount],
) -> Result<(), Refusal> {
    let mut stacks = Vec::new();
    for pick in Pick::outermost(picks, &draft.party) {
        let located = draft.find(pick.stack)?;
        let title = located.stack.title();
        ensure(located.is_stock(), || format!("{title} is not for sale: move it by itself"))?;
        located.check_revealed()?;
        ensure(located.stack.item.coin.is_none(), || "a shop's own money is not for sale".into())?;
        ensure(!located.is_attached(), || format!("{title} is sold only with what it is on"))?;
        let stack = draft.take(Pick { qty: to.landing.takes(pick.qty), ..pick })?;
        stacks.push(Stack { owner: None, ..stack });
    }
    let label = match &stacks[..] {
        [only] => only.label(),
        several => format!("{} things", several.len()),
    };
    trade::buy(draft, &Goods { label, stacks, ..Goods::default() }, Some(to), dues)
}

pub fn sell(draft: &mut Draft<'_>, picks: &[Pick], to: Spot, total: Money) -> Result<(), Refusal> {
    let shop = draft.party.require(to.holder)?;
    ensure(shop.is_shop(), || format!("{} is not a shop", shop.name))?;
    shop.check_revealed()?;
    for pick in picks {
        let is_money = draft.find(pick.stack)?.stack.item.coin.is_some();
        ensure(!is_money, || "money is not sold".into())?;
    }
    let landed = draft.landed.len();
    for mut stack in trade::sell(draft, picks, SalePrice::Total(total), None)? {
        stack.visit_mut(&mut |part| {
            *part = Stack {
                owner: Some(OwnerTag::Loot),
                former_place: None,
                claimed: None,
                invested: false,
                pinned: false,
                keep: false,
                ..part.clone()
            };
        });
        draft.put(stack, to)?;
    }
    draft.landed.truncate(landed);
    Ok(())
}
