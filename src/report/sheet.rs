//! What a report may tell: which holders, and how much of the truth about their things.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::model::{
    Audience, Carry, Code, Figures, Found, Holder, HolderId, Loads, Money, Note, Pace, Party,
    Problem, Supply, gear_as_seen, without_hidden,
};
use crate::text::number::counted;

pub struct Sheet {
    /// With its holders and their gear as the audience may see them.
    pub(super) party: Party,

    pub(super) pace: Option<Pace>,
    pub(super) food_days: Option<u64>,
    pub(super) inventories: Vec<Inventory>,
}

/// One holder's part of a sheet.
pub(super) struct Inventory {
    /// With its gear as the audience may see it.
    pub holder: Arc<Holder>,
    /// Always the true ones.
    pub figures: Figures,
    pub value: Money,
    pub problems: Vec<Problem>,
    pub notes: Vec<Note>,
}

impl Sheet {
    pub fn new(party: &Party, audience: Audience, only: Option<HolderId>) -> Self {
        let (party, loads) = match audience {
            Audience::GameMaster => (party.clone(), Loads::of(party)),
            Audience::Players => (gear_as_seen(party), Loads::of(&without_hidden(party))),
        };
        let masked = (audience == Audience::Players).then(|| Loads::of(&party));
        let inventory = |(index, holder)| match &masked {
            Some(masked) => Inventory::apparent(holder, &loads.all()[index], &masked.all()[index]),
            None => Inventory::whole(holder, &loads.all()[index]),
        };
        let shown = party.holders.iter().enumerate();
        let inventories =
            shown.filter(|(_, own)| only.is_none_or(|id| id == own.id)).map(inventory).collect();
        let food_days = masked.as_ref().unwrap_or(&loads).food_days();
        Self { pace: loads.pace(), food_days, inventories, party }
    }

    pub fn has_problems(&self) -> bool {
        self.inventories.iter().any(|inventory| !inventory.problems.is_empty())
    }

    pub(super) fn title(&self) -> &str {
        if self.party.name.is_empty() { "Party" } else { &self.party.name }
    }

    /// The game, the pace, the food and the worth of all that is shown.
    pub(super) fn summary(&self) -> String {
        let pace = self.pace.as_ref().map(|pace| format!(" · pace {pace}")).unwrap_or_default();
        let worth: Money = self.inventories.iter().map(|inventory| inventory.value).sum();
        let food = self.food_days.filter(|&days| days > 0);
        let food = food.map(|days| format!(" · food for {}", counted(days as usize, "day")));
        let food = food.unwrap_or_default();
        format!("{}{pace}{food} · worth {}", self.party.game, worth.show(self.party.game))
    }

    /// `member, Medium, Str +4, Speed 20, rides Biscuit`.
    pub(super) fn about(&self, inventory: &Inventory) -> String {
        let mut facts = vec![inventory.holder.kind_word().to_owned()];
        if let (Some(creature), Some(speed)) =
            (inventory.holder.creature(), inventory.figures.speed)
        {
            facts.push(format!("{}, Str {:+}, Speed {speed}", creature.size, creature.strength));
        }
        facts.extend(
            (inventory.figures.clumsy > 0).then(|| format!("clumsy {}", inventory.figures.clumsy)),
        );
        facts.extend(inventory.figures.is_stranded().then(|| "stranded".into()));
        [facts, self.party.ties(&inventory.holder)].concat().join(", ")
    }

    /// What there is to say of a stack besides its label, Bulk and Price.
    pub(super) fn remarks(&self, inventory: &Inventory, found: &Found<'_>) -> Vec<String> {
        let stack = found.stack;
        let fill = stack
            .capacity()
            .map(|capacity| format!("holds {} / {capacity}", inventory.figures.fill(stack.id)));
        let carry = Some(stack.carry).filter(|&carry| found.is_on_body() && carry != Carry::Worn);
        let owner = stack.owner.map(|tag| self.party.whose(tag));
        let attached = found.is_attached().then(|| "attached".into());
        let secret = stack.unidentified.as_ref().map(|_| "unidentified".into());
        let hidden = stack.hidden.then(|| "hidden".into());
        let left = Supply::of(stack).and_then(Supply::figure).map(|left| left + " left");
        let invested = stack.invested.then(|| "invested".into());
        [
            attached,
            carry.map(|carry| carry.to_string()),
            fill,
            left,
            invested,
            owner,
            secret,
            hidden,
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

impl Inventory {
    fn whole(holder: &Arc<Holder>, figures: &Figures) -> Self {
        Self {
            holder: holder.clone(),
            figures: figures.clone(),
            value: figures.value().rounded_down(),
            problems: figures.problems().cloned().collect(),
            notes: figures.notes().cloned().collect(),
        }
    }

    /// `holder` is as the players see it, and `apparent` are the figures that it would have if that
    /// were all. A problem is told only where that, or the true bars and gauges, would show it.
    fn apparent(holder: &Arc<Holder>, figures: &Figures, apparent: &Figures) -> Self {
        let seen: HashMap<_, _> =
            apparent.problems().map(|own| ((own.code, &own.subject), own)).collect();
        let gauged: HashSet<_> =
            holder.stacks().filter(|own| own.capacity().is_some()).map(|own| own.id).collect();
        let told = |problem: &Problem| match problem.code {
            Code::Overloaded => Some(problem.clone()),
            Code::OverCapacity => gauged.contains(&problem.stack()?).then(|| problem.clone()),
            _ => seen.get(&(problem.code, &problem.subject)).copied().cloned(),
        };
        Self {
            figures: figures.clone(),
            problems: figures.problems().filter_map(told).collect(),
            ..Self::whole(holder, apparent)
        }
    }

    /// Its stacks, but for the runes that another's title tells of.
    pub fn rows(&self) -> impl Iterator<Item = Found<'_>> {
        let is_told =
            |found: &Found<'_>| found.host().is_some_and(|host| host.tells_of(found.stack));
        Found::all(&self.holder).into_iter().filter(move |found| !is_told(found))
    }

    /// `5+2L / 9 (max 14)`.
    pub fn load(&self) -> String {
        match self.figures.limits {
            Some(limits) if limits.limit == limits.max => {
                format!("{} / {}", self.figures.load, limits.limit)
            }
            Some(limits) => {
                format!("{} / {} (max {})", self.figures.load, limits.limit, limits.max)
            }
            None => format!("{} Bulk", self.figures.load),
        }
    }
}
