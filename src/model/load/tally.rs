//! Which things count towards a load or a fill, and in which pocket (`docs/rules.md`, sections 3
//! and 5).  Bars, gauges, explanations and the planner all start from these portions.

use super::Section;
use crate::model::party::{Carry, Holder, Rules, Stack, Usage};
use crate::model::units::{Bulk, Coin};

/// Some units of one stack that weigh alike.
#[derive(Clone, Copy)]
pub(super) struct Portion<'a> {
    pub stack: &'a Stack,
    pub units: u64,
    pub bulk: Bulk,
    /// It is worn armor or the like, which has a different Bulk when it is carried.
    pub is_worn: bool,
    pub weighing: Weighing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weighing {
    Each,
    /// The units are pooled, and this many of them count as one item.
    Bundled(u32),
    AsCoins,
    /// It is not counted: credits, coins under a house rule, and negligible attachments and
    /// implants.
    Never,
}

/// Walks through stacks and reports the portions that count.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub rules: Rules,
    /// False inside an extradimensional container, where other such containers stop working.
    pub extradimensional_works: bool,
}

impl Tally {
    pub fn new(rules: Rules) -> Self {
        Self { rules, extradimensional_works: true }
    }

    pub fn portion(self, stack: &Stack, units: u64, is_worn: bool, attached: bool) -> Portion<'_> {
        let item = &stack.item;
        let bulk = stack.unit_bulk(is_worn);
        let weighs = match item.coin {
            Some(Coin::Credit) => Weighing::Never,
            Some(_) if self.rules.count_coins => Weighing::AsCoins,
            Some(_) => Weighing::Never,
            None if bulk == Bulk::Negligible
                && (attached || item.usage == Some(Usage::Implanted)) =>
            {
                Weighing::Never
            }
            None if item.bulk_per > 1 => Weighing::Bundled(item.bulk_per),
            None => Weighing::Each,
        };
        Portion { stack, units, bulk, is_worn, weighing: weighs }
    }

    /// Visits `qty` units of the stack and their attachments, but not its contents.
    pub fn without_contents<'a>(
        self,
        stack: &'a Stack,
        qty: u32,
        is_worn: bool,
        visit: &mut impl FnMut(Portion<'a>),
    ) {
        if is_worn {
            visit(self.portion(stack, 1, true, false));
        }
        if qty > is_worn.into() {
            visit(self.portion(stack, (qty - u32::from(is_worn)).into(), false, false));
        }
        for attachment in &stack.attached {
            visit(self.portion(attachment, qty.into(), false, true));
        }
    }

    /// Visits the stack's contents, unless they count as nothing.
    pub fn contents<'a>(self, stack: &'a Stack, visit: &mut impl FnMut(Portion<'a>)) {
        if self.extradimensional_works && stack.item.is_extradimensional_container() {
            return;
        }
        for content in &stack.contents {
            self.without_contents(content, content.qty, false, visit);
            self.contents(content, visit);
        }
    }

    /// The tally for the fill of `container`, given the stacks that it is in.
    pub fn of_fill(rules: Rules, container: &Stack, around: &[&Stack]) -> Self {
        let in_space = around
            .iter()
            .chain([&container])
            .any(|stack| stack.item.is_extradimensional_container());
        Self { rules, extradimensional_works: !in_space }
    }

    /// Visits all of a holder's own gear.
    pub fn holder<'a>(self, holder: &'a Holder, visit: &mut impl FnMut(Section, Portion<'a>)) {
        let is_creature = holder.creature().is_some();
        let mut worn_items = std::collections::HashSet::new();
        for stack in &holder.stacks {
            let is_worn = is_creature
                && stack.carry == Carry::Worn
                && stack.item.bulk_carried.is_some()
                && worn_items.insert(&stack.item.id);
            let inner = Section::inside(holder, stack);
            let outer = if inner == Section::Dragged { inner } else { Section::Loose };
            self.without_contents(stack, stack.qty, is_worn, &mut |portion| visit(outer, portion));
            self.contents(stack, &mut |portion| visit(inner, portion));
        }
    }
}
