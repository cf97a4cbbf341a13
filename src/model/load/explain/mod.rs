//! "Why that number?": a load, a fill or an item's Bulk and Price, line by line.
//!
//! The lines are made from the portions and the choice of allowance that the bars are made from.

mod reckoning;
mod remarks;

use super::Loads;
use super::tally::{Portion, Tally};
use crate::model::party::{Found, Holder, HolderId, Kind, Party};
use crate::model::units::{Load, Size};
use reckoning::Reckoning;
use remarks::{
    bulk_steps, container_remarks, creature_limits, price_steps, standing, vehicle_limit,
};

#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub title: String,
    /// Their amounts add up to the total.
    pub lines: Vec<Line>,
    pub total: Option<(&'static str, Load)>,
    /// Limits, room to spare, Price: what follows the sum.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub depth: usize,
    pub text: String,
    /// In L; negative for what is taken off, and `None` for a heading.
    pub amount: Option<i128>,
}

impl Explanation {
    pub fn of_holder(party: &Party, loads: &Loads, id: HolderId) -> Option<Self> {
        let (index, figures) = (party.position(id)?, loads.get(id)?);
        let holder = figures.holder();
        let mut reckoning = Reckoning::new(holder.size());
        reckoning.holder(index, party, loads);
        let mut remarks = match (&holder.kind, figures.limits) {
            (Kind::Creature(creature), Some(limits)) => {
                creature_limits(creature, figures, limits, party.rules)
            }
            (Kind::Vehicle(vehicle), Some(limits)) => vec![vehicle_limit(vehicle, limits, party)],
            _ => vec!["No limit applies here.".into()],
        };
        remarks.extend(standing(figures));
        let is_ridden = |other: &Holder| other.borne().is_some_and(|borne| borne.by == id);
        if !party.rules.count_riders && party.holders().any(is_ridden) {
            remarks.push("House rule: riders add nothing.".into());
        }
        remarks.extend(figures.problems().map(|problem| format!("Problem: {}.", problem.message)));
        remarks.extend(figures.notes().map(|note| format!("Note: {}.", note.message)));
        let against =
            figures.limits.map(|limits| format!(" of {}: {}", limits.limit, figures.status));
        let title =
            format!("{} carries {}{}", holder.name, figures.load, against.unwrap_or_default());
        let total = Some(("Load", figures.load));
        Some(Self { title, lines: reckoning.lines, total, remarks })
    }

    /// A container's fill, if it is one, and the stack's Bulk and Price.
    pub fn of_stack(party: &Party, loads: &Loads, found: &Found<'_>) -> Option<Self> {
        let (stack, figures) = (found.stack, loads.get(found.holder.id)?);
        let mut explanation = Self { title: stack.label(), ..Self::default() };
        let mut portions = Vec::new();
        let mut reckoning = Reckoning::new(Size::Medium);
        if stack.item.is_container() {
            let tally = Tally::of_fill(party.rules, stack, &found.around);
            tally.inside(stack, &mut |portion| portions.push(portion));
            explanation.total = Some(("Fill", reckoning.pocket(&portions)));
            explanation.remarks = container_remarks(found, figures.fill(stack.id));
        } else {
            reckoning.size = found.holder.size();
            let is_own = |portion: &Portion<'_>| {
                portion.stack.id == stack.id
                    || stack.attached.iter().any(|on| on.id == portion.stack.id)
            };
            Tally::new(party.rules).holder(found.holder, &mut |_, portion| {
                portions.extend(Some(portion).filter(is_own));
            });
            explanation.total = Some(("Counts as", reckoning.pocket(&portions)));
            if let Some(space) = found.around.iter().find(|outer| outer.item.is_space()) {
                let remark =
                    format!("It is in {}, whose contents count as nothing.", space.title());
                explanation.remarks.push(remark);
            }
        }
        explanation.lines = reckoning.lines;
        explanation.remarks.extend(stack.item.coin.is_none().then(|| bulk_steps(found)));
        explanation.remarks.push(price_steps(stack, party));
        explanation
            .remarks
            .extend(standing(figures).map(|room| format!("{}: {room}", found.holder.name)));
        explanation
            .remarks
            .extend((!stack.note.is_empty()).then(|| format!("Note: {}", stack.note)));
        Some(explanation)
    }
}
