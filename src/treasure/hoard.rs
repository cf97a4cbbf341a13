//! A rolled hoard: its rows, changing them, and the edit that hides it in a place.

use std::sync::Arc;

use super::budget::{ItemKind, Scope, Slot};
use super::dice::{Dice, Valuable};
use super::tally::LevelTreasure;
use crate::catalog::Catalog;
use crate::model::{
    Coin, Edit, Game, Goods, HardLimit, Holder, HolderKind, Item, Level, Money, Party, Place,
    Refusal, Spot, Stack, Value, ensure,
};

/// Each of these makes up to a quarter of the currency.
const VALUABLES: [Valuable; 3] = [Valuable::Gems, Valuable::Art, Valuable::Gems];
const CONSUMABLES_IN_ENCOUNTER: usize = 2;
/// More gp than this come as platinum, so that they can be carried.
const MOST_GOLD: u128 = 2_000;

/// What is asked of the dice. The same roll for the same party gives the same hoard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub scope: Scope,
    pub seed: u64,
    pub allows_uncommon: bool,
}

impl Roll {
    /// A seed that is short enough to type.
    pub fn random_seed() -> u64 {
        fastrand::u64(1..100_000)
    }
}

#[derive(Clone, Debug)]
pub struct HoardRow {
    /// The budget's row that it was rolled for. It is `None` for currency.
    pub slot: Option<Slot>,
    /// One stack, or for the coins a stack of each kind.
    pub stacks: Vec<Stack>,
    pub is_struck: bool,
}

impl HoardRow {
    fn new(slot: Option<Slot>, stack: Stack) -> Self {
        Self { slot, stacks: vec![stack], is_struck: false }
    }

    pub fn is_coins(&self) -> bool {
        self.stacks.iter().all(|stack| stack.item.coin.is_some())
    }

    pub fn value(&self, game: Game) -> Money {
        self.stacks.iter().map(|stack| stack.value(game)).sum::<Value>().rounded_down()
    }

    pub fn label(&self, game: Game) -> String {
        match &self.stacks[..] {
            // Its title would not say whether a potency rune is for a weapon or for armor.
            [stack] if &*stack.item.id == "runestone" && !stack.attached.is_empty() => {
                format!("{} on a runestone", stack.attached[0].title())
            }
            [stack] if !self.is_coins() => stack.label(),
            _ => game.label_for_money(),
        }
    }
}

#[derive(Clone)]
pub struct Hoard {
    pub roll: Roll,
    pub level: Level,
    /// What an encounter's hoard should be worth.
    pub aim: Option<Money>,
    rows: Vec<HoardRow>,
    game: Game,
    dice: Dice,
}

impl Hoard {
    pub fn roll(roll: Roll, treasure: &LevelTreasure, party: &Party, catalog: &Catalog) -> Self {
        let level = treasure.level;
        let mut hoard = Self {
            roll,
            level,
            aim: roll.scope.encounter_value(level, party.members().count(), party.game),
            rows: Vec::new(),
            game: party.game,
            dice: Dice::new(roll.seed, roll.allows_uncommon, party, catalog),
        };
        let short = treasure.rows.iter().flat_map(|row| (0..row.figures.short()).map(|_| row.slot));
        let currency = match hoard.aim {
            Some(aim) => {
                hoard.add_items_within(aim, short.collect());
                aim.saturating_sub(hoard.value())
            }
            None => {
                hoard.add_items(short.collect());
                Money(treasure.currency.short())
            }
        };
        hoard
            .rows
            .sort_by_key(|row| row.slot.map(|slot| (slot.kind, std::cmp::Reverse(slot.level))));
        hoard.add_currency(currency);
        hoard
    }

    /// Rolls an item for each slot, starting with the runes that members lack.
    fn add_items(&mut self, mut slots: Vec<Slot>) {
        for (slot, stack) in self.due(&slots) {
            slots.iter().position(|&other| other == slot).map(|index| slots.remove(index));
            self.rows.push(HoardRow::new(Some(slot), stack));
        }
        slots.into_iter().for_each(|slot| _ = self.add_item(slot, None));
    }

    /// Rolls a permanent item and some consumables from these slots, as far as an encounter's value
    /// goes. The permanent item may take it a tenth over.
    fn add_items_within(&mut self, aim: Money, mut slots: Vec<Slot>) {
        self.dice.shuffle(&mut slots);
        let most = Money(aim.0 + aim.0 / 10);
        let due =
            self.due(&slots).into_iter().map(|(slot, stack)| HoardRow::new(Some(slot), stack));
        let game = self.game;
        self.rows.extend(due.filter(|row| row.value(game) <= most).take(1));
        let of_kind = |kind| slots.iter().copied().filter(move |slot| slot.kind == kind);
        if self.rows.is_empty() {
            of_kind(ItemKind::Permanent).any(|slot| self.add_item(slot, Some(most)));
        }
        for slot in of_kind(ItemKind::Consumable).take(CONSUMABLES_IN_ENCOUNTER) {
            self.add_item(slot, Some(aim.saturating_sub(self.value())));
        }
    }

    /// The runes that members lack and that these slots have room for. What is not due until the
    /// next level takes only half of its row.
    fn due(&mut self, slots: &[Slot]) -> Vec<(Slot, Stack)> {
        let own = u32::from(self.level.number());
        let mut due = Vec::new();
        for (level, part) in [(own, 1), (own + 1, 2)] {
            let slot = Slot { kind: ItemKind::Permanent, level };
            let room = slots.iter().filter(|&&other| other == slot).count().div_ceil(part);
            due.extend(self.dice.due(level).into_iter().take(room).map(|stack| (slot, stack)));
        }
        due
    }

    /// Returns whether there was such an item at no more than this Price.
    fn add_item(&mut self, slot: Slot, most: Option<Money>) -> bool {
        let stack = self.item_for(slot, most);
        stack.map(|stack| self.rows.push(HoardRow::new(Some(slot), stack))).is_some()
    }

    /// An item that the hoard has not got, or else a second of one that it has.
    fn item_for(&mut self, slot: Slot, most: Option<Money>) -> Option<Stack> {
        let game = self.game;
        let fits = |stack: &Stack| most.is_none_or(|most| stack.value(game) <= most.into());
        let had: Vec<String> =
            self.rows.iter().flat_map(|row| &row.stacks).map(Stack::title).collect();
        let new = self.dice.item(slot, |stack| fits(stack) && !had.contains(&stack.title()));
        new.or_else(|| self.dice.item(slot, fits))
    }

    fn valuable(&mut self, kind: Valuable, most: Money) -> Option<Stack> {
        let stacks = self.rows.iter().flat_map(|row| &row.stacks);
        let had: Vec<Arc<str>> = stacks.map(|stack| stack.item.id.clone()).collect();
        self.dice.valuable(kind, most, &had)
    }

    fn add_currency(&mut self, currency: Money) {
        let total = self.value() + currency;
        for kind in VALUABLES {
            let stack = self.valuable(kind, Money(currency.0 / 4));
            self.rows.extend(stack.map(|stack| HoardRow::new(None, stack)));
        }
        self.make_up_to(total);
    }

    /// Sets the coins so that all the rows, struck out or not, are worth this much.
    fn make_up_to(&mut self, total: Money) {
        let is_struck = self.rows.pop_if(|row| row.is_coins()).is_some_and(|row| row.is_struck);
        let coins = total.saturating_sub(self.rolled_value());
        let is_heavy = self.game == Game::Pathfinder && coins > self.game.from_gp(MOST_GOLD);
        let top = if is_heavy { Coin::Pp } else { self.game.standard_coin() };
        let pile = |(coin, count): (Coin, u128)| {
            Stack::new(Item::money(coin), count.min(HardLimit::Quantity.max().into()) as u32)
        };
        let stacks: Vec<Stack> = coins.in_coins(self.game, top).into_iter().map(pile).collect();
        self.rows.extend((!stacks.is_empty()).then_some(HoardRow {
            slot: None,
            stacks,
            is_struck,
        }));
    }

    fn rolled_value(&self) -> Money {
        self.rows.iter().map(|row| row.value(self.game)).sum()
    }

    pub fn rows(&self) -> &[HoardRow] {
        &self.rows
    }

    /// What the rows that are not struck out are worth.
    pub fn value(&self) -> Money {
        self.rows.iter().filter(|row| !row.is_struck).map(|row| row.value(self.game)).sum()
    }

    pub fn stacks(&self) -> Vec<Stack> {
        self.rows.iter().filter(|row| !row.is_struck).flat_map(|row| row.stacks.clone()).collect()
    }

    /// Strikes the row out, or brings it back.
    pub fn strike(&mut self, index: usize) {
        self.rows.get_mut(index).into_iter().for_each(|row| row.is_struck = !row.is_struck);
    }

    pub fn roll_again(&mut self, index: usize) -> Result<(), Refusal> {
        let row = self.changeable_row(index)?;
        let coins = self.rows.last().filter(|row| row.is_coins()).map(|row| row.value(self.game));
        let most = row.value(self.game) + coins.unwrap_or_default();
        let kind = row.stacks.first().map_or(Valuable::Art, |stack| Valuable::of(&stack.item));
        let stack = match row.slot {
            Some(slot) => self.item_for(slot, self.aim.map(|_| most)),
            None => self.valuable(kind, Money(most.0 / 2)),
        };
        self.replace(index, stack.ok_or_else(|| Refusal::new("nothing else fits there"))?)
    }

    /// Puts another thing in a row's place. The coins make up the difference, unless it is an item
    /// of a level's hoard, which counts as one whatever its Price.
    pub fn replace(&mut self, index: usize, stack: Stack) -> Result<(), Refusal> {
        let slot = self.changeable_row(index)?.slot;
        ensure(stack.item.coin.is_none(), || "the hoard's money is its last row".into())?;
        let total = self.rolled_value();
        self.rows[index] = HoardRow::new(slot, stack);
        if slot.is_none() || self.aim.is_some() {
            self.make_up_to(total);
        }
        Ok(())
    }

    pub fn changeable_row(&self, index: usize) -> Result<&HoardRow, Refusal> {
        let row = self.rows.get(index).filter(|row| !row.is_coins());
        row.ok_or_else(|| Refusal::new("the money makes up the rest, and can only be struck out"))
    }

    /// The name of the new place that it goes to, unless it is given another.
    pub fn usual_place(&self, party: &Party) -> String {
        party.unused_name(&match self.roll.scope {
            Scope::Level => format!("Level {} hoard", self.level),
            threat => crate::text::capitalised(format!("{threat} encounter")),
        })
    }

    /// The edit that hides it in the place of this name, which is added if there is none.
    pub fn edit(&self, name: &str, party: &Party) -> Result<Edit, Refusal> {
        let stacks = self.stacks();
        ensure(!stacks.is_empty(), || "the hoard has nothing in it".into())?;
        let borrowed =
            stacks.iter().map(|stack| &stack.item).filter(|item| self.dice.is_borrowed(item));
        let goods = Goods {
            label: format!("a hoard worth {}", self.value().show(self.game)),
            new_items: borrowed.cloned().collect(),
            stacks,
            ..Goods::default()
        };
        let Some(known) = party.holder_named(name) else {
            let terms = Place { level: Some(self.level), ..Place::hidden(true) };
            let mut place = Holder::new(name.trim(), HolderKind::Place(terms));
            place.id = party.unused_id(place.id);
            let spot = Some(Spot::on(place.id));
            return Ok(Edit::Batch(vec![Edit::AddHolder(Box::new(place)), Edit::Add(goods, spot)]));
        };
        self.check_place(known, party)?;
        Ok(Edit::Add(goods, Some(Spot::on(known.id))))
    }

    /// Refuses a holder in which the hoard would be no secret, or would count for another level.
    pub fn check_place(&self, holder: &Holder, party: &Party) -> Result<(), Refusal> {
        let name = &holder.name;
        ensure(holder.is_hidden() && !holder.is_shop(), || {
            format!("{name} is not a hidden room, and a rolled hoard goes only to one")
        })?;
        match holder.as_place().and_then(|place| place.level).or(party.level()) {
            Some(level) if level != self.level => Err(format!(
                "{name} is prepared for level {level}, and the hoard is for level {}",
                self.level
            )
            .into()),
            _ => Ok(()),
        }
    }
}
