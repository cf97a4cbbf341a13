//! What a report may tell: which holders, and how much of the truth about their things. Every
//! format of the gear report is written from this.

use std::sync::Arc;

use crate::model::{
    Audience, Carry, Holder, HolderId, HolderStats, Loads, Located, Money, Pace, Party, Problem,
    UseCount, Value, Warning, gear_as_seen, without_hidden,
};
use crate::text::number::counted;

pub struct PartyReport {
    /// The party as the audience may see it.
    pub(super) party: Party,

    pub(super) pace: Option<Pace>,
    pub(super) food_days: Option<u64>,
    pub(super) holders: Vec<HolderReport>,
}

/// One holder's part of a report.
pub(super) struct HolderReport {
    /// The holder with its gear as the audience may see it.
    pub holder: Arc<Holder>,
    /// The true load, since a character feels it even if things are disguised.
    pub stats: HolderStats,
    pub value: Money,
    /// The part of that which is anyone's in the party. It leaves out what is hidden, left behind or
    /// for sale.
    owned: Money,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Warning>,
}

impl PartyReport {
    pub fn new(party: &Party, audience: Audience, only: Option<HolderId>) -> Self {
        let (party, loads) = match audience {
            Audience::GameMaster => (party.clone(), Loads::of(party)),
            Audience::Players => (gear_as_seen(party), Loads::of(&without_hidden(party))),
        };
        let masked = (audience == Audience::Players).then(|| Loads::of(&party));
        let holder_report = |(index, holder)| match &masked {
            Some(masked) => {
                HolderReport::apparent(holder, &loads.all()[index], &masked.all()[index])
            }
            None => HolderReport::whole(holder, &loads.all()[index]),
        };
        let shown = party.holders.iter().enumerate();
        let holders = shown
            .filter(|(_, holder)| only.is_none_or(|id| id == holder.id))
            .map(holder_report)
            .collect();
        let food_days = masked.as_ref().unwrap_or(&loads).food_days();
        Self { pace: loads.pace(), food_days, holders, party }
    }

    pub fn has_problems(&self) -> bool {
        self.holders.iter().any(|section| !section.problems.is_empty())
    }

    pub(super) fn title(&self) -> &str {
        if self.party.name.is_empty() { "Party" } else { &self.party.name }
    }

    /// The game, any unusual gravity, the pace, the food, and the worth of the gear that is shown and is the party's.
    pub(super) fn summary(&self) -> String {
        let pace = self.pace.as_ref().map(|pace| format!(" · pace {pace}")).unwrap_or_default();
        let worth: Money = self.holders.iter().map(|section| section.owned).sum();
        let food = self.food_days.filter(|&days| days > 0);
        let food = food.map(|days| format!(" · food for {}", counted(days as usize, "day")));
        let food = food.unwrap_or_default();
        let gravity = self.party.rules.gravity.if_unusual();
        let gravity = gravity.map(|gravity| format!(" · {gravity} gravity").to_lowercase());
        let gravity = gravity.unwrap_or_default();
        format!("{}{gravity}{pace}{food} · worth {}", self.party.game, worth.show(self.party.game))
    }

    /// Facts about a holder: `member, Medium, Str +4, Speed 20, rides Biscuit`.
    pub(super) fn about(&self, section: &HolderReport) -> String {
        let mut facts = vec![section.holder.kind_name(self.party.game).to_owned()];
        if let (Some(creature), Some(speed)) = (section.holder.creature(), section.stats.speed) {
            facts.push(format!("{}, Str {:+}, Speed {speed}", creature.size, creature.strength));
        }
        facts
            .extend((section.stats.clumsy > 0).then(|| format!("clumsy {}", section.stats.clumsy)));
        facts.extend(section.holder.shop().map(|shop| shop.to_string()));
        facts.extend(section.stats.is_stranded().then(|| "stranded".into()));
        [facts, self.party.status_phrases(&section.holder)].concat().join(", ")
    }

    /// What there is to say of a stack besides its label, Bulk and Price.
    pub(super) fn remarks(&self, section: &HolderReport, located: &Located<'_>) -> Vec<String> {
        let stack = located.stack;
        let fill = stack
            .capacity()
            .map(|capacity| format!("holds {} / {capacity}", section.stats.fill(stack.id)));
        let carry = Some(stack.carry).filter(|&carry| located.is_on_body() && carry != Carry::Worn);
        let owner = stack.owner.map(|tag| self.party.possessive(tag));
        let attached = located.is_attached().then(|| "attached".into());
        let secret = stack.unidentified.as_ref().map(|_| "unidentified".into());
        let hidden = stack.hidden.then(|| "hidden".into());
        let left = UseCount::of(stack).and_then(UseCount::text).map(|left| left + " left");
        let invested = stack.invested.then(|| "invested".into());
        let implanted = located.is_implanted().then(|| "implanted".into());
        let points = stack.hit_points().filter(|points| points.lost() > 0);
        [
            attached,
            implanted,
            points.map(|points| points.to_string()),
            carry.map(|carry| carry.to_string()),
            fill,
            left,
            invested,
            owner,
            secret,
            hidden,
            stack.keep.then(|| "keep".into()),
            self.party.describe_wants(stack),
        ]
        .into_iter()
        .flatten()
        .chain(stack.condition_words().map(|word| word.to_string()))
        .collect()
    }
}

fn owned_gear(stats: &HolderStats) -> Money {
    let owned: Value = stats.assets().map(|(_, assets)| assets.value).sum();
    owned.saturating_sub(stats.holder().property.value()).rounded_down()
}

impl HolderReport {
    fn whole(holder: &Arc<Holder>, stats: &HolderStats) -> Self {
        Self {
            holder: holder.clone(),
            stats: stats.clone(),
            value: stats.value().rounded_down(),
            owned: owned_gear(stats),
            problems: stats.problems().cloned().collect(),
            warnings: stats.warnings().cloned().collect(),
        }
    }

    /// The report for players. `holder` is as they see it, and `apparent` has the stats that it
    /// would have if that were true.
    fn apparent(holder: &Arc<Holder>, stats: &HolderStats, apparent: &HolderStats) -> Self {
        let problems = Problem::known_to_players(stats.problems(), apparent.problems());
        Self { stats: stats.clone(), problems, ..Self::whole(holder, apparent) }
    }

    /// Its stacks, leaving out runes that are part of another stack's title.
    pub fn rows(&self) -> impl Iterator<Item = Located<'_>> {
        let is_told = |located: &Located<'_>| {
            located.host().is_some_and(|host| host.title_mentions(located.stack))
        };
        Located::all(&self.holder).into_iter().filter(move |located| !is_told(located))
    }

    /// Its load against its limits: `5+2L / 9 (max 14)`.
    pub fn load(&self) -> String {
        match self.stats.limits {
            Some(limits) if limits.limit == limits.max => {
                format!("{} / {}", self.stats.load, limits.limit)
            }
            Some(limits) => {
                format!("{} / {} (max {})", self.stats.load, limits.limit, limits.max)
            }
            None => format!("{} Bulk", self.stats.load),
        }
    }
}
