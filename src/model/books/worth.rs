//! Value by owner. What is on or in a stack is that stack's owner's, unless it names its own.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use crate::model::party::{Found, HolderId, Owner, Party, Stack};
use crate::model::units::{Limit, Money, Refusal, Value};

type Sums = BTreeMap<HolderId, Value>;

fn add(
    sums: &mut Sums,
    stack: &Stack,
    units: u32,
    owner: HolderId,
    bare: &impl Fn(&Stack) -> Value,
) {
    let owner = stack.owner.unwrap_or(owner);
    *sums.entry(owner).or_default() += bare(stack) * units;
    for child in stack.children() {
        add(sums, child, units.saturating_mul(child.qty), owner, bare);
    }
}

/// The full Price of some things, for each of their owners.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Worth(BTreeMap<Owner, Value>);

impl Worth {
    pub fn of(party: &Party) -> Self {
        let stacks = party.holders().flat_map(|h| h.items.iter().map(move |stack| (stack, h.id)));
        Self::of_stacks(stacks, party)
    }

    /// Each stack comes with the holder whose it is if it names no owner.
    pub(super) fn of_stacks<'a>(
        stacks: impl IntoIterator<Item = (&'a Stack, HolderId)>,
        party: &Party,
    ) -> Self {
        let mut sums = Sums::new();
        for (stack, owner) in stacks {
            add(&mut sums, stack, stack.qty, owner, &|stack| stack.bare_value(party.game));
        }
        let mut worth = Self::default();
        for (owner, value) in sums {
            *worth.0.entry(party.owner(owner)).or_default() += value;
        }
        worth
    }

    pub fn get(&self, owner: Owner) -> Value {
        self.0.get(&owner).copied().unwrap_or_default()
    }

    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        self.0.keys().copied()
    }

    pub fn total(&self) -> Value {
        self.0.values().copied().sum()
    }
}

impl AddAssign for Worth {
    fn add_assign(&mut self, other: Self) {
        for (owner, value) in other.0 {
            *self.0.entry(owner).or_default() += value;
        }
    }
}

/// Each owner's part of `total`, in the party's order, when these units of these stacks are sold
/// for it. Parts go by sale value, and the coins that will not divide to the largest fractions.
pub fn proceeds(
    goods: &[(Found<'_>, u32)],
    total: Money,
    party: &Party,
) -> Result<Vec<(HolderId, Money)>, Refusal> {
    Limit::Price.check(total.0)?;
    let mut sums = Sums::new();
    for (found, qty) in goods {
        add(&mut sums, found.stack, *qty, found.owner(), &|stack| {
            stack.bare_sale_value(party.game)
        });
    }
    // Hundredths of a coin are fine enough, and things with no Price share alike.
    let is_priceless = sums.values().all(|&value| (value * 100).rounded_down() == Money::ZERO);
    let weight = |value: Value| if is_priceless { 1 } else { (value * 100).rounded_down().0 };
    let mut weights: Vec<(HolderId, u128)> =
        party.holders().filter_map(|h| Some((h.id, weight(*sums.get(&h.id)?)))).collect();
    // A total takes up to 40 bits, so a weight must keep within 80.
    let sum = |weights: &[(HolderId, u128)]| weights.iter().map(|(_, w)| w).sum::<u128>().max(1);
    let excess = sum(&weights).ilog2().saturating_sub(80);
    weights.iter_mut().for_each(|(_, weight)| *weight >>= excess);

    let whole = sum(&weights);
    let mut parts: Vec<_> =
        weights.iter().map(|&(id, w)| (id, Money(total.0 * w / whole))).collect();
    let mut by_fraction: Vec<usize> = (0..parts.len()).collect();
    by_fraction.sort_by_key(|&index| std::cmp::Reverse(total.0 * weights[index].1 % whole));
    let left = total.0 - parts.iter().map(|(_, part)| part.0).sum::<u128>();
    for (index, _) in by_fraction.into_iter().zip(0..left) {
        parts[index].1 += Money(1);
    }
    Ok(parts)
}
