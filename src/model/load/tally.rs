//! Which things count towards a load or a fill, and in which pocket (sections 3 and 5).
//!
//! Bars, gauges, explanations and the planner all start from these portions.

use super::Section;
use crate::model::party::{Carry, Holder, Rules, Stack, Usage};
use crate::model::units::{Bulk, Coin};

/// Some units of one stack that weigh alike.
#[derive(Clone, Copy)]
pub(super) struct Portion<'a> {
    pub stack: &'a Stack,
    pub units: u64,
    pub bulk: Bulk,
    /// It counts at its worn Bulk, and has another when carried.
    pub donned: bool,
    pub weighs: Weighs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weighs {
    Each,
    /// Pooled, with this many units to an item.
    Bundled(u32),
    AsCoins,
    /// Credits, coins by house rule, and negligible attachments and implants.
    Never,
}

/// How to go through the stacks of one pocket.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub rules: Rules,
    /// False inside an extradimensional container, where others stop working.
    pub spaces_work: bool,
}

impl Tally {
    pub fn new(rules: Rules) -> Self {
        Self { rules, spaces_work: true }
    }

    pub fn portion(self, stack: &Stack, units: u64, donned: bool, attached: bool) -> Portion<'_> {
        let (item, bulk) = (&stack.item, stack.unit_bulk(donned));
        let weighs = match item.coin {
            Some(Coin::Credit) => Weighs::Never,
            Some(_) if self.rules.count_coins => Weighs::AsCoins,
            Some(_) => Weighs::Never,
            None if bulk == Bulk::Negligible
                && (attached || item.usage == Some(Usage::Implanted)) =>
            {
                Weighs::Never
            }
            None if item.bulk_per > 1 => Weighs::Bundled(item.bulk_per),
            None => Weighs::Each,
        };
        Portion { stack, units, bulk, donned, weighs }
    }

    /// `qty` units of the stack and their attachments, without its contents.
    pub fn shell<'a>(
        self,
        stack: &'a Stack,
        qty: u32,
        donned: bool,
        see: &mut impl FnMut(Portion<'a>),
    ) {
        if donned {
            see(self.portion(stack, 1, true, false));
        }
        if qty > donned.into() {
            see(self.portion(stack, (qty - u32::from(donned)).into(), false, false));
        }
        for attachment in &stack.attached {
            see(self.portion(attachment, qty.into(), false, true));
        }
    }

    /// What the stack's contents add to the pocket that they join.
    pub fn inside<'a>(self, stack: &'a Stack, see: &mut impl FnMut(Portion<'a>)) {
        if self.spaces_work && stack.item.is_space() {
            return;
        }
        for content in &stack.contents {
            self.shell(content, content.qty, false, see);
            self.inside(content, see);
        }
    }

    /// The tally for the fill of `container`, given what is around it.
    pub fn of_fill(rules: Rules, container: &Stack, around: &[&Stack]) -> Self {
        let in_space = around.iter().chain([&container]).any(|stack| stack.item.is_space());
        Self { rules, spaces_work: !in_space }
    }

    /// All of a holder's own gear.
    pub fn holder<'a>(self, holder: &'a Holder, see: &mut impl FnMut(Section, Portion<'a>)) {
        let is_creature = holder.creature().is_some();
        let mut donned_items = std::collections::HashSet::new();
        for stack in &holder.items {
            let donned = is_creature
                && stack.carry == Carry::Worn
                && stack.item.bulk_carried.is_some()
                && donned_items.insert(&stack.item.id);
            let inner = Section::inside(holder, stack);
            let outer = if inner == Section::Dragged { inner } else { Section::Loose };
            self.shell(stack, stack.qty, donned, &mut |portion| see(outer, portion));
            self.inside(stack, &mut |portion| see(inner, portion));
        }
    }
}
