//! What the party uses up each day, and how much of that it has (`docs/rules.md`, section 10).

use std::fmt;
use std::sync::Arc;

use strum::{Display, VariantArray};

use super::{Item, Party, Stack, UseCount};
use crate::model::hard_limit::HardLimit;
use crate::model::refusal::{Refusal, ensure};

/// A house rule's daily need besides food, such as light or water.
#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    pub item: Arc<Item>,
    /// How many uses are needed each day, or how many units if the item has no uses.
    pub amount: u32,
    pub per: NeedPer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray)]
pub enum NeedPer {
    #[default]
    Party,
    Member,
    Mount,
}

impl Need {
    pub fn check(&self) -> Result<(), Refusal> {
        let name = &self.item.name;
        ensure(self.item.coin.is_none(), || "money is paid, and is no daily need".into())?;
        ensure(!self.item.food, || {
            format!("{name} is food, which goes by what each creature eats")
        })?;
        ensure(self.amount > 0, || format!("0 {name} is no need"))?;
        HardLimit::Number("a daily need").check(self.amount)
    }

    /// How much is needed each day by all who are not away.
    pub fn daily(&self, party: &Party) -> u64 {
        let present = party.holders().filter(|holder| !holder.away && holder.creature().is_some());
        let heads = match self.per {
            NeedPer::Party => 1,
            per => present.filter(|holder| holder.is_member() == (per == NeedPer::Member)).count()
                as u64,
        };
        u64::from(self.amount) * heads
    }
}

/// Shows `8 Torch`, or `1 Waterskin per member`.
impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.amount, self.item.name)?;
        match self.per {
            NeedPer::Party => Ok(()),
            per => write!(f, " per {}", per.to_string().to_lowercase()),
        }
    }
}

/// A kind of thing that is used up on the road.
#[derive(Clone, Copy)]
pub enum Provision<'a> {
    Food,
    Item(&'a Item),
}

impl Provision<'_> {
    /// How many uses of this provision the stack has left. An unidentified stack has none, since
    /// nobody would eat it.
    pub fn left_in(self, stack: &Stack) -> u64 {
        let is_meant = match self {
            Self::Food => stack.item.food,
            Self::Item(item) => stack.item.id == item.id,
        };
        let is_usable = is_meant && stack.unidentified.is_none() && stack.contents.is_empty();
        if is_usable { UseCount::of_or_single_use(stack).left } else { 0 }
    }
}
