//! The lines of a sum, which add up to a load or a fill.

use super::ExplanationLine;
use crate::model::load::pocket::COINS_PER_BULK;
use crate::model::load::tally::{Portion, Tally, Weighing};
use crate::model::load::{Loads, Section};
use crate::model::party::{Bearing, Party};
use crate::model::units::{Bulk, Load, Size};
use crate::text::number::with_separators;

/// Writes the lines of a sum as a carrier of `size` counts it.
pub struct SumWriter {
    pub size: Size,
    depth: usize,
    pub lines: Vec<ExplanationLine>,
}

impl SumWriter {
    pub fn new(size: Size) -> Self {
        Self { size, depth: 0, lines: Vec::new() }
    }

    fn add(&mut self, text: String, load: Load) -> Load {
        self.lines.push(ExplanationLine {
            depth: self.depth,
            text,
            amount: Some(load.in_light() as i128),
        });
        load
    }

    /// Writes a heading and the lines under it. If `keep` returns a smaller load, one more line
    /// takes off the difference.
    fn group(
        &mut self,
        heading: String,
        body: impl FnOnce(&mut Self) -> Load,
        keep: impl FnOnce(Load) -> Option<(String, Load)>,
    ) -> Load {
        self.lines.push(ExplanationLine { depth: self.depth, text: heading, amount: None });
        self.depth += 1;
        let mut sum = body(self);
        if let Some((text, kept)) = keep(sum) {
            let amount = Some(-(sum.saturating_sub(kept).in_light() as i128));
            self.lines.push(ExplanationLine { depth: self.depth, text, amount });
            sum = kept;
        }
        self.depth -= 1;
        sum
    }

    fn converted(&self, bulk: Bulk, each: &str) -> String {
        let words = |bulk| match bulk {
            Bulk::Negligible => "negligible".into(),
            Bulk::Light => "L".into(),
            Bulk::Whole(whole) => format!("{} Bulk", with_separators(whole)),
        };
        match self.size.counted_bulk(bulk) {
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
                other.weighing == portion.weighing
                    && (portion.weighing == Weighing::AsCoins
                        || (&other.stack.item.id, other.bulk)
                            == (&portion.stack.item.id, portion.bulk))
            };
            let pools = matches!(portion.weighing, Weighing::AsCoins | Weighing::Bundled(_));
            match pools.then(|| pooled.iter_mut().find(pools_with)).flatten() {
                Some(pool) => pool.units += portion.units,
                None => pooled.push(portion),
            }
        }
        pooled.into_iter().map(|portion| self.portion(portion)).sum()
    }

    fn portion(
        &mut self,
        Portion { stack, units, bulk, is_worn: donned, weighing: weighs }: Portion<'_>,
    ) -> Load {
        let mut label = stack.title();
        if units > 1 {
            label += &format!(" ×{}", with_separators(units));
        }
        if stack.item.bulk_carried.is_some() && stack.bulk.is_none() {
            label += if donned { ", worn" } else { ", not worn" };
        }
        let (bulk, items, mut text) = match weighs {
            Weighing::Never if stack.item.coin.is_some() => {
                (bulk, 0, format!("{label}: not counted"))
            }
            Weighing::Never => (bulk, 0, format!("{label}: attached or implanted, so nothing")),
            Weighing::Each => {
                let each = if units > 1 { " each" } else { "" };
                (bulk, units, format!("{label}: {}", self.converted(bulk, each)))
            }
            Weighing::Bundled(per) => {
                let each =
                    self.converted(bulk, &format!(" for each full {}", with_separators(per)));
                (bulk, units / u64::from(per), format!("{label}: {each}"))
            }
            Weighing::AsCoins => {
                let each = self.converted(Bulk::Whole(1), " for each full 1,000");
                (
                    Bulk::Whole(1),
                    units / COINS_PER_BULK,
                    format!("Coins ×{}: {each}", with_separators(units)),
                )
            }
        };
        if stack.item.is_extradimensional_container() && !stack.contents.is_empty() {
            text += "; extradimensional";
        }
        self.add(text, self.size.counted_bulk(bulk).load() * items)
    }

    pub fn holder(&mut self, index: usize, party: &Party, loads: &Loads) -> Load {
        let stats = &loads.all()[index];
        let holder = stats.holder();
        let chosen = stats.pockets().best_allowance(self.size).map(|(container, _)| container);
        let mut loose = Vec::new();
        let mut within = Vec::new();
        let mut dragged = Vec::new();
        Tally::new(party.rules).holder(holder, &mut |section, portion| match section {
            Section::Dragged => dragged.push(portion),
            Section::Within(container) if Some(container) == chosen => within.push(portion),
            _ => loose.push(portion),
        });
        let halve = |sum: Load| Some((format!("dragged, so half of {sum} counts"), sum.halved()));
        let mut sum = self.pocket(&loose);
        let container = holder.stacks.iter().find(|stack| Some(stack.id) == chosen);
        if let Some(container) = container.filter(|_| !within.is_empty()) {
            let name = container.title();
            let ignores = container.allowance();
            let ignore = |sum: Load| {
                Some((format!("{name} ignores up to {ignores}"), sum.saturating_sub(ignores)))
            };
            sum += self.group(format!("In {name}"), |writer| writer.pocket(&within), ignore);
        }
        if !dragged.is_empty() {
            sum += self.group("Dragged".into(), |writer| writer.pocket(&dragged), halve);
        }
        for burden in loads.burdens.on(index) {
            let name = &party.holders[burden.index].name;
            let whole = |writer: &mut Self| {
                let text = format!("Body: {}", writer.converted(burden.body, ""));
                let body = writer.add(text, writer.size.counted_bulk(burden.body).load());
                body + writer.holder(burden.index, party, loads)
            };
            let heading = format!("{name} {} {}", burden.how.phrase(), holder.name);
            sum += self
                .group(heading, whole, |sum| halve(sum).filter(|_| burden.how == Bearing::Dragged));
        }
        sum
    }
}
