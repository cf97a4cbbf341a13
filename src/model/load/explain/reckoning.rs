//! The lines of a sum, which add up to a load or a fill.

use super::Line;
use crate::model::load::pocket::COINS_PER_BULK;
use crate::model::load::tally::{Portion, Tally, Weighs};
use crate::model::load::{Loads, Section};
use crate::model::party::{Bearing, Party};
use crate::model::units::{Bulk, Load, Size};
use crate::text::number::grouped;

/// Writes the lines of a sum as a carrier of `size` counts it.
pub struct Reckoning {
    pub size: Size,
    depth: usize,
    pub lines: Vec<Line>,
}

impl Reckoning {
    pub fn new(size: Size) -> Self {
        Self { size, depth: 0, lines: Vec::new() }
    }

    fn add(&mut self, text: String, load: Load) -> Load {
        self.lines.push(Line { depth: self.depth, text, amount: Some(load.in_light() as i128) });
        load
    }

    /// Writes a heading and the lines under it, then takes off what `keep` does not keep.
    fn group(
        &mut self,
        heading: String,
        body: impl FnOnce(&mut Self) -> Load,
        keep: impl FnOnce(Load) -> Option<(String, Load)>,
    ) -> Load {
        self.lines.push(Line { depth: self.depth, text: heading, amount: None });
        self.depth += 1;
        let mut sum = body(self);
        if let Some((text, kept)) = keep(sum) {
            let amount = Some(-(sum.less(kept).in_light() as i128));
            self.lines.push(Line { depth: self.depth, text, amount });
            sum = kept;
        }
        self.depth -= 1;
        sum
    }

    fn converted(&self, bulk: Bulk, each: &str) -> String {
        let words = |bulk| match bulk {
            Bulk::Negligible => "negligible".into(),
            Bulk::Light => "L".into(),
            Bulk::Whole(whole) => format!("{} Bulk", grouped(whole)),
        };
        match self.size.counts(bulk) {
            same if same == bulk => format!("{}{each}", words(bulk)),
            Bulk::Negligible => {
                format!("{}{each} is nothing to a {} creature", words(bulk), self.size)
            }
            other => format!("{}{each} is {other} to a {} creature", words(bulk), self.size),
        }
    }

    pub fn pocket(&mut self, portions: &[Portion<'_>]) -> Load {
        let mut pooled: Vec<Portion<'_>> = Vec::with_capacity(portions.len());
        for &portion in portions {
            let pools_with = |other: &&mut Portion<'_>| {
                other.weighs == portion.weighs
                    && (portion.weighs == Weighs::AsCoins
                        || (&other.stack.item.id, other.bulk)
                            == (&portion.stack.item.id, portion.bulk))
            };
            let pools = matches!(portion.weighs, Weighs::AsCoins | Weighs::Bundled(_));
            match pools.then(|| pooled.iter_mut().find(pools_with)).flatten() {
                Some(pool) => pool.units += portion.units,
                None => pooled.push(portion),
            }
        }
        pooled.into_iter().map(|portion| self.portion(portion)).sum()
    }

    fn portion(&mut self, Portion { stack, units, bulk, donned, weighs }: Portion<'_>) -> Load {
        let mut what = stack.title();
        if units > 1 {
            what += &format!(" ×{}", grouped(units));
        }
        if stack.item.bulk_carried.is_some() && stack.bulk.is_none() {
            what += if donned { ", worn" } else { ", not worn" };
        }
        let (bulk, items, mut text) = match weighs {
            Weighs::Never if stack.item.coin.is_some() => (bulk, 0, format!("{what}: not counted")),
            Weighs::Never => (bulk, 0, format!("{what}: attached or implanted, so nothing")),
            Weighs::Each => {
                let each = if units > 1 { " each" } else { "" };
                (bulk, units, format!("{what}: {}", self.converted(bulk, each)))
            }
            Weighs::Bundled(per) => {
                let each = self.converted(bulk, &format!(" for each full {}", grouped(per)));
                (bulk, units / u64::from(per), format!("{what}: {each}"))
            }
            Weighs::AsCoins => {
                let each = self.converted(Bulk::Whole(1), " for each full 1,000");
                (
                    Bulk::Whole(1),
                    units / COINS_PER_BULK,
                    format!("Coins ×{}: {each}", grouped(units)),
                )
            }
        };
        if stack.item.is_space() && !stack.contents.is_empty() {
            text += "; extradimensional";
        }
        self.add(text, self.size.counts(bulk).load() * items)
    }

    pub fn holder(&mut self, index: usize, party: &Party, loads: &Loads) -> Load {
        let figures = &loads.all()[index];
        let holder = figures.holder();
        let chosen = figures.pockets().best_allowance(self.size).map(|(container, _)| container);
        let (mut loose, mut within, mut dragged) = (Vec::new(), Vec::new(), Vec::new());
        Tally::new(party.rules).holder(holder, &mut |section, portion| match section {
            Section::Dragged => dragged.push(portion),
            Section::Within(container) if Some(container) == chosen => within.push(portion),
            _ => loose.push(portion),
        });
        let halve = |sum: Load| Some((format!("dragged, so half of {sum} counts"), sum.halved()));
        let mut sum = self.pocket(&loose);
        let container = holder.items.iter().find(|stack| Some(stack.id) == chosen);
        if let Some(container) = container.filter(|_| !within.is_empty()) {
            let (name, ignores) = (container.title(), container.allowance());
            let ignore =
                |sum: Load| Some((format!("{name} ignores up to {ignores}"), sum.less(ignores)));
            sum += self.group(format!("In {name}"), |reckoning| reckoning.pocket(&within), ignore);
        }
        if !dragged.is_empty() {
            sum += self.group("Dragged".into(), |reckoning| reckoning.pocket(&dragged), halve);
        }
        for burden in loads.burdens.on(index) {
            let name = &party.holders[burden.index].name;
            let whole = |reckoning: &mut Self| {
                let text = format!("Body: {}", reckoning.converted(burden.body, ""));
                let body = reckoning.add(text, reckoning.size.counts(burden.body).load());
                body + reckoning.holder(burden.index, party, loads)
            };
            let heading = format!("{name} {} {}", burden.how.phrase(), holder.name);
            sum += self
                .group(heading, whole, |sum| halve(sum).filter(|_| burden.how == Bearing::Dragged));
        }
        sum
    }
}
