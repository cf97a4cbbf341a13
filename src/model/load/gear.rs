//! All that follows from one holder's own gear, whatever the rest of the party does.
//!
//! This is the costly part of working out loads, so it is kept for as long as the holder is unchanged.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::pocket::COINS_PER_BULK;
use super::problem::Subject;
use super::{Code, Note, Pocket, Pockets, Problem};
use crate::model::party::{
    Assets, Carry, Category, Creature, Holder, Pairs, Party, Raise, Stack, StackId, Staple, Tag,
    fits,
};
use crate::model::units::{Coin, Game, Load, Money, Size, Value};
use crate::text::number::grouped;

/// From this many, things that count as nothing are worth the game master's attention.
const VAST_NUMBER: u64 = 1000;

#[derive(Debug)]
pub(super) struct Gear {
    pub holder: Arc<Holder>,
    pub pockets: Pockets,
    pub value: Value,
    pub money: Money,
    pub holdings: BTreeMap<Tag, Assets>,
    pub stacks: usize,
    /// Days of rations.
    pub food: u64,
    pub pairs: Option<Pairs>,
    /// Of each container that has something in it.
    pub fills: HashMap<StackId, Load>,
    /// The best that its items do for each limit.
    pub raises: Raise,
    pub problems: Vec<Problem>,
    pub notes: Vec<Note>,
}

impl Gear {
    pub fn of(holder: &Arc<Holder>, party: &Party) -> Self {
        let mut gear = Self {
            holder: holder.clone(),
            pockets: Pockets::of(holder, party.rules),
            value: holder.items.iter().map(|stack| stack.value(party.game)).sum(),
            money: holder.money(),
            holdings: Assets::by_tag(holder, party.game),
            stacks: 0,
            food: 0,
            pairs: Pairs::of(holder, party.game),
            fills: HashMap::new(),
            raises: Raise::default(),
            problems: Vec::new(),
            notes: Vec::new(),
        };
        for stack in &holder.items {
            gear.inspect(stack, &mut Vec::new(), party);
        }
        if let Some(creature) = holder.creature() {
            gear.inspect_worn(holder, creature, party.game);
            gear.inspect_numbers(holder, creature);
        }
        gear
    }

    fn problem(&mut self, code: Code, subject: Subject, amount: u128, message: String) {
        self.problems.push(Problem { holder: self.holder.id, code, subject, amount, message });
    }

    fn note(&mut self, code: &'static str, message: String) {
        self.notes.push(Note { holder: self.holder.id, code, message });
    }

    fn inspect<'a>(&mut self, stack: &'a Stack, around: &mut Vec<&'a Stack>, party: &Party) {
        self.stacks += 1;
        self.food += Staple::Food.left_in(stack);
        let (name, subject) = (|| stack.title(), Subject::Container(stack.id));
        if stack.item.guessed && stack.bulk.is_none() {
            let (whose, bulk, name) = (&self.holder.name, stack.item.bulk, name());
            self.note("guessed", format!("the Bulk of {whose}'s {name} ({bulk}) is a guess"));
        }
        for rune in stack.attached.iter().filter(|rune| stack.item.is_wrong_for(&rune.item)) {
            let (whose, name, rune) = (&self.holder.name, stack.called(), rune.called());
            self.note("wrong-rune", format!("{whose}'s {name} cannot take the rune {rune}"));
        }
        if stack.item.is_space()
            && let Some(outer) = around.iter().rfind(|outer| outer.item.is_space())
        {
            let message = format!(
                "{} stops working inside {}: both are extradimensional",
                name(),
                outer.title()
            );
            self.problem(Code::NestedSpace, subject.clone(), stack.qty.into(), message);
        }
        if !stack.contents.is_empty() {
            let fill = Pocket::of_fill(stack, around, party.rules).sum(Size::Medium);
            self.fills.insert(stack.id, fill);
            if let Some(capacity) = stack.capacity().filter(|room| fill > room.heaviest_fill()) {
                let ruin = if stack.item.is_space() { ", which ruins it" } else { "" };
                let (whose, name) = (&self.holder.name, name());
                let message = format!(
                    "{whose}'s {name} is over capacity, with {fill} of {capacity} Bulk{ruin}"
                );
                let excess = fill.less(capacity.heaviest_fill()).in_light();
                self.problem(Code::OverCapacity, subject, excess, message);
            }
        }
        if stack.children().next().is_some() {
            around.push(stack);
            stack.children().for_each(|child| self.inspect(child, around, party));
            around.pop();
        }
    }

    fn inspect_worn(&mut self, holder: &Holder, creature: &Creature, game: Game) {
        let mut slots: BTreeMap<&str, Vec<&Stack>> = BTreeMap::new();
        for stack in holder.worn() {
            if let Some(slot) = stack.item.slot() {
                slots.entry(slot).or_default().push(stack);
            }
            if !fits(stack, creature, game) {
                let (who, size) = (&holder.name, creature.size);
                let message = format!("{who} is {size} and cannot wear {}", stack.sized_title());
                self.problem(Code::WrongSize, Subject::Worn(holder.id, stack.id), 1, message);
            }
            let on_armor = stack.attached.iter().filter(|_| stack.item.category == Category::Armor);
            let itself = Some(stack).filter(|stack| !stack.item.is_attachment());
            for raises in itself.into_iter().chain(on_armor).map(|stack| stack.item.raises) {
                self.raises.limit = self.raises.limit.max(raises.limit);
                self.raises.max = self.raises.max.max(raises.max);
            }
        }
        for (slot, stacks) in slots {
            let worn: u128 = stacks.iter().map(|stack| u128::from(stack.qty)).sum();
            if worn > 1 {
                let names: Vec<String> = stacks.iter().take(3).map(|stack| stack.title()).collect();
                let (who, names) = (&holder.name, names.join(", "));
                let message = format!("{who} wears {worn} things in the {slot} slot: {names}");
                self.problem(Code::Slot, Subject::Slot(holder.id, slot.into()), worn - 1, message);
            }
        }
    }

    fn inspect_numbers(&mut self, holder: &Holder, creature: &Creature) {
        let is_coin = |stack: &&Stack| stack.item.coin.is_some_and(|coin| coin != Coin::Credit);
        let loose: u64 =
            holder.items.iter().filter(is_coin).map(|stack| u64::from(stack.qty)).sum();
        let who = &holder.name;
        if loose >= COINS_PER_BULK {
            self.note("loose-coins", format!("{who} has {} coins in no container", grouped(loose)));
        }
        let (invested, most) = (holder.invested(), creature.investments);
        if invested > most.into() {
            let message = format!("{who} has {invested} things invested, and can have {most}");
            self.note("over-invested", message);
        }
        let weightless = self.pockets.weightless(creature.size);
        if weightless >= VAST_NUMBER {
            let count = grouped(weightless);
            let message = format!(
                "{who} has {count} items that count as nothing; the game master decides when they add up"
            );
            self.note("vast-numbers", message);
        }
    }

    pub fn things_dragged(&self) -> u64 {
        let dragged = self.holder.items.iter().filter(|stack| stack.carry == Carry::Dragged);
        dragged.map(|stack| u64::from(stack.qty)).sum()
    }
}
