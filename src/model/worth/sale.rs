//! What a sale brings in, and which owners get it.

use std::collections::BTreeMap;

use crate::model::hard_limit::HardLimit;
use crate::model::identity::Owner;
use crate::model::party::{Located, Party, Possession};
use crate::model::refusal::Refusal;
use crate::model::units::{Money, Value};

/// What things are sold for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SalePrice {
    Total(Money),
    /// A percentage of their Price. Money always sells in full, and so does treasure that is sold
    /// along with other things.
    Percent(u32),
}

/// Things on offer, with all that is on and in them.
pub struct Wares<'a> {
    party: &'a Party,
    things: Vec<Possession<'a>>,
}

impl<'a> Wares<'a> {
    /// `goods` has each stack with the number of its units that are on offer.
    pub fn new(goods: impl IntoIterator<Item = (Located<'a>, u32)>, party: &'a Party) -> Self {
        let mut things = Vec::new();
        for (located, units) in goods {
            Possession::visit(located.stack, units, located.inherited_tag(), &mut |possession| {
                things.push(possession)
            });
        }
        Self { party, things }
    }

    /// What each owner's wares sell for: at `percent` of their Price if that is given, and
    /// otherwise by the rules.
    fn by_owner(&self, percent: Option<u32>) -> BTreeMap<Owner, Value> {
        let game = self.party.game;
        let mut sums = BTreeMap::new();
        let is_all_treasure = self.things.iter().all(|possession| possession.stack.sells_in_full());
        for possession in &self.things {
            let is_haggled = possession.stack.item.coin.is_none()
                && (is_all_treasure || !possession.stack.sells_in_full());
            *sums.entry(self.party.owner_of(possession.tag)).or_default() += match percent {
                Some(percent) if is_haggled => possession.value(game).percent(percent),
                _ => possession.sale_value(game),
            };
        }
        sums
    }

    pub fn owners(&self) -> Vec<Owner> {
        let sums = self.by_owner(None);
        self.party.owners().filter(|owner| sums.contains_key(owner)).collect()
    }

    /// What all the wares sell for: at `percent` of their Price if that is given, and otherwise by
    /// the rules.
    pub fn total(&self, percent: Option<u32>) -> Money {
        self.by_owner(percent).into_values().sum::<Value>().rounded_down()
    }

    /// Each owner's part of the money, in the party's order. Parts are in proportion to sale value,
    /// and coins that will not divide go to the largest remainders.
    pub fn proceeds(&self, rate: SalePrice) -> Result<Vec<(Owner, Money)>, Refusal> {
        let (total, sums) = match rate {
            SalePrice::Total(total) => (total, self.by_owner(None)),
            SalePrice::Percent(percent) => {
                (self.total(Some(percent)), self.by_owner(Some(percent)))
            }
        };
        HardLimit::Price.check(total.0)?;
        // Weights are in hundredths of a coin. If nothing has a Price, the owners share equally.
        let is_priceless = sums.values().all(|&value| (value * 100).rounded_down() == Money::ZERO);
        let weight = |value: Value| if is_priceless { 1 } else { (value * 100).rounded_down().0 };
        let weighed = |owner| Some((owner, weight(*sums.get(&owner)?)));
        let mut weights: Vec<(Owner, u128)> = self.party.owners().filter_map(weighed).collect();
        // A total takes up to 40 bits, so a weight must keep within 80.
        let sum = |weights: &[(Owner, u128)]| {
            weights.iter().map(|(_, weight)| weight).sum::<u128>().max(1)
        };
        let excess = sum(&weights).ilog2().saturating_sub(80);
        weights.iter_mut().for_each(|(_, weight)| *weight >>= excess);

        let whole = sum(&weights);
        let mut parts: Vec<_> = weights
            .iter()
            .map(|&(owner, weight)| (owner, Money(total.0 * weight / whole)))
            .collect();
        let mut by_fraction: Vec<usize> = (0..parts.len()).collect();
        by_fraction.sort_by_key(|&index| std::cmp::Reverse(total.0 * weights[index].1 % whole));
        let left = total.0 - parts.iter().map(|(_, part)| part.0).sum::<u128>();
        for (index, _) in by_fraction.into_iter().zip(0..left) {
            parts[index].1 += Money(1);
        }
        Ok(parts)
    }
}
