//! The party as it takes things in: matching names, making items of its own, and finding holders.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::rows::Rows;
use super::{Options, Summary};
use crate::catalog::{self, Catalog};
use crate::model::{
    Bulk, Capacity, Carry, Category, Coin, Game, Holder, HolderId, Item, Limit, Money, Party,
    Refusal, Stack, StackId, Tag, Value,
};
use crate::phrase::Grammar;
use crate::text;
use crate::text::name::{key, plain, unbracketed};
use crate::text::number::counted;

/// Past this many stacks, looking for a like one would take quadratic time.
const MOST_TO_MERGE: usize = 2000;

/// A row of gear as a source describes it. All but the name and quantity matter only if it matches nothing.
#[derive(Clone, Copy, Default)]
pub struct Thing<'a> {
    pub name: &'a str,
    pub slug: Option<&'a str>,
    pub qty: u32,
    pub category: Option<Category>,
    pub bulk: Option<Bulk>,
    pub bulk_per: Option<u32>,
    pub bulk_carried: Option<Bulk>,
    pub price: Option<Money>,
    pub price_per: Option<u32>,
    pub capacity: Option<Capacity>,
    pub ignored: Capacity,
    pub extradimensional: bool,
}

impl<'a> Thing<'a> {
    pub fn new(name: &'a str, qty: u32) -> Self {
        Self { name: name.trim(), qty, ..Self::default() }
    }
}

pub struct Intake<'a> {
    pub party: Party,
    pub catalog: Catalog,
    pub options: &'a Options,
    pub summary: Summary,
    pub rows: Rows<'a>,
    /// Made for names that matched nothing; kept only if some stack ends up using them.
    invented: Vec<Arc<Item>>,
    invented_ids: HashSet<Arc<str>>,
    /// Those by how their names are spelled. They are not in `catalog`, since a name does not become
    /// known by being written twice.
    by_spelling: HashMap<String, Arc<Item>>,
    remarked: HashSet<String>,
}

impl<'a> Intake<'a> {
    pub fn new(party: &Party, options: &'a Options) -> Self {
        let (summary, invented, invented_ids, by_spelling, remarked) = Default::default();
        Self {
            party: party.clone(),
            catalog: Catalog::of(party),
            options,
            summary,
            rows: Rows::new(&options.corrections),
            invented,
            invented_ids,
            by_spelling,
            remarked,
        }
    }

    pub fn game(&self) -> Game {
        self.party.game
    }

    pub fn grammar(&self) -> Grammar<'_> {
        Grammar::new(&self.catalog, &self.party)
    }

    pub fn is_invented(&self, stack: &Stack) -> bool {
        self.has_invented(&stack.item.id)
    }

    pub fn has_invented(&self, id: &str) -> bool {
        self.invented_ids.contains(id)
    }

    /// Enters a stack as what the last row has become.
    pub fn note_arrival(&mut self, stack: &Stack, depth: usize) {
        let is_new = |stack: &Stack| self.invented_ids.contains(&stack.item.id);
        self.rows.arrive(stack, depth, self.party.game, &is_new);
    }

    pub fn finish(mut self) -> (Party, Summary) {
        let used: HashSet<Arc<str>> = self
            .party
            .holders()
            .flat_map(Holder::stacks)
            .map(|stack| stack.item.id.clone())
            .collect();
        // A homebrew catalog read later may have given an invented item its real definition.
        self.invented
            .retain(|item| used.contains(&item.id) && self.invented_ids.contains(&item.id));
        self.party.define(self.invented.clone());
        (self.summary.unmatched, self.summary.rows) = (self.invented, self.rows.all);
        (self.party, self.summary)
    }

    pub fn remark(&mut self, remark: String) {
        if self.remarked.insert(remark.clone()) {
            self.summary.remarks.push(remark);
        }
    }

    /// Notes which game a source says that it is for.
    pub fn source_is_for(&mut self, game: Game, what: &str) {
        self.money_is_for(game);
        if game != self.game() {
            self.remark(format!("{what} is for {game}, and this is a {} party", self.game()));
        }
    }

    /// Notes that a source has this game's money.
    pub fn money_is_for(&mut self, game: Game) {
        self.summary.names_this_game |= game == self.game();
        self.summary.other_game |= game != self.game();
    }

    /// Adds or replaces items of the party's own.
    pub fn define(&mut self, items: Vec<Arc<Item>>) {
        for item in &items {
            self.invented_ids.remove(&item.id);
            self.catalog.add(item.clone());
        }
        self.party.define(items);
    }

    /// The item that was invented for this name, or else a new one from `make`.
    fn invent(
        &mut self,
        name: &str,
        make: impl FnOnce(&Self) -> Item,
    ) -> Result<Arc<Item>, Refusal> {
        let spelling = catalog::spelling(name);
        if let Some(item) = self.by_spelling.get(&spelling) {
            return Ok(self.catalog.by_id(&item.id).unwrap_or(item).clone());
        }
        let item = make(self);
        let id = self.catalog.unused_id(&item.name, |id| self.has_invented(id));
        let item = Arc::new(Item { id: id.into(), ..item });
        item.check()?;
        Limit::OwnItems.check(self.invented.len() + 1)?;
        self.invented_ids.insert(item.id.clone());
        self.by_spelling.insert(spelling, item.clone());
        self.invented.push(item.clone());
        Ok(item)
    }

    /// The stack that a row describes: of a catalog item, or else of a new item of the party's own.
    pub fn stack(&mut self, thing: &Thing<'_>) -> Result<Stack, Refusal> {
        let known = self.recognise(thing);
        self.stack_of(known, thing)
    }

    /// As `stack`, for a name that has been looked up.
    pub fn stack_of(&mut self, known: Option<Stack>, thing: &Thing<'_>) -> Result<Stack, Refusal> {
        let stack = match known {
            Some(stack) => stack,
            None => Stack::new(self.invent(thing.name, |intake| intake.imagine(thing))?, 1),
        };
        if stack.item.coin.is_none() {
            self.summary.items += 1;
            self.summary.matched += usize::from(!self.is_invented(&stack));
        }
        Limit::Stacks.check(self.summary.items)?;
        Ok(Stack { qty: thing.qty, ..stack })
    }

    pub fn recognise(&mut self, thing: &Thing<'_>) -> Option<Stack> {
        let by_slug = thing.slug.and_then(|slug| self.catalog.spelled(slug)).cloned();
        match (by_slug, self.catalog.identify(thing.name)) {
            (Some(item), named)
                if named.as_ref().is_none_or(|named| named.stack.item.id != item.id) =>
            {
                // An edited name still tells a Starfinder grade, which the slug does not.
                let name = Some(thing.name.to_owned())
                    .filter(|name| !name.is_empty() && item.coin.is_none());
                let grade = key(thing.name).split(' ').find_map(|word| word.parse().ok());
                let grade = grade.filter(|_| {
                    item.is_arms()
                        && self.game() == Game::Starfinder
                        && !key(&item.name).contains(&key(thing.name))
                });
                Some(Stack { name, grade: grade.unwrap_or_default(), ..Stack::new(item, 1) })
            }
            (by_slug, Some(named)) => {
                if let Some(assumed) = named.assumed.filter(|_| by_slug.is_none()) {
                    self.remark(assumed);
                }
                Some(named.stack)
            }
            _ => self.catalog.pack(thing.name).filter(|_| thing.qty == 1).map(|kit| kit.stack),
        }
    }

    /// An item with the source's facts. Without a Bulk it is guessed: from its family, or as L.
    fn imagine(&self, thing: &Thing<'_>) -> Item {
        let name = &*plain(if thing.name.is_empty() { "Unnamed item" } else { thing.name });
        let (start, noun) = unbracketed(name).rsplit_once(' ').unwrap_or_default();
        let arms =
            || self.catalog.item(noun).filter(|item| item.is_arms() && !start.contains(" of"));
        let kin = self.catalog.family(unbracketed(name)).or_else(arms);
        let like = kin.map_or_else(|| Item::new("", name, Bulk::Light), |kin| Item::clone(kin));
        Item {
            category: thing.category.unwrap_or(like.category),
            price: thing.price,
            price_per: thing.price_per.unwrap_or(1).max(1),
            bulk_per: thing.bulk_per.unwrap_or(1).max(1),
            bulk_carried: thing.bulk_carried,
            capacity: thing.capacity.or(like.capacity),
            ignored: thing.ignored,
            extradimensional: thing.extradimensional || like.extradimensional,
            guessed: thing.bulk.is_none(),
            ..Item::new("", name, thing.bulk.unwrap_or(like.bulk))
        }
    }

    /// The Price to type on a stack whose source prices it whole, runes and all.
    pub fn bare_price(&self, stack: &Stack, whole: Money) -> Money {
        let attached: Value = stack.attached.iter().map(|on| on.value(self.game())).sum();
        let attached = attached.rounded_down();
        if whole >= attached { whole.less(attached) } else { whole }
    }

    /// Makes sure that a stack which a source puts things in can have contents.
    pub fn make_container(&mut self, stack: &mut Stack) -> Result<(), Refusal> {
        if stack.item.coin.is_some() {
            return Err(format!("nothing can be inside {}", stack.called()).into());
        }
        if !stack.item.is_container() {
            let name = format!("{} (container)", stack.item.name);
            stack.name = Some(stack.called().into());
            stack.item = match self.catalog.item(&name).filter(|known| known.is_container()) {
                Some(known) => known.clone(),
                None => self.invent(&name, |_| Item {
                    name: name.clone(),
                    category: Category::Container,
                    aliases: Vec::new(),
                    ..Item::clone(&stack.item)
                })?,
            };
        }
        Ok(())
    }

    /// Coins as a character sheet counts them. Starfinder sheets keep credits as silver pieces.
    pub fn coins(&mut self, coin: Coin, count: u128) -> Result<Vec<Stack>, Refusal> {
        let pile = |item, count| Ok::<_, Refusal>(Stack::new(item, Limit::Quantity.admit(count)?));
        let mut piles = match (self.game(), coin) {
            (Game::Pathfinder, Coin::Credit) => vec![pile(Item::money(Coin::Sp), count)?],
            (Game::Pathfinder, _) | (_, Coin::Credit) => vec![pile(Item::money(coin), count)?],
            (Game::Starfinder, _) => {
                let tenths = count.saturating_mul(coin.worth());
                let mut piles = vec![pile(Item::money(Coin::Credit), tenths / 10)?];
                if !tenths.is_multiple_of(10) {
                    let (bulk, price, category) =
                        (Some(Bulk::Negligible), Some(Money(1)), Some(Category::Treasure));
                    let change = Thing::new("Tenth of a Credit", (tenths % 10) as u32);
                    piles.push(self.stack(&Thing {
                        bulk,
                        price,
                        price_per: Some(10),
                        category,
                        ..change
                    })?);
                }
                piles
            }
        };
        piles.retain(|pile| pile.qty > 0);
        Ok(piles)
    }

    /// The holder of this name, made by `make` if there is none.
    pub fn holder(
        &mut self,
        name: &str,
        make: impl FnOnce(&str) -> Result<Holder, Refusal>,
    ) -> Result<HolderId, Refusal> {
        if let Some(holder) = self.party.named(name) {
            return Ok(holder.id);
        }
        Limit::Holders.check(self.party.holders.len() + 1)?;
        let holder = make(name.trim())?;
        self.summary.done.push(format!("Added the {} {}.", holder.kind_word(), holder.name));
        Ok(self.party.enlist(holder))
    }

    /// Where loot goes that names no holder.
    pub fn loot_holder(&mut self) -> Result<HolderId, Refusal> {
        self.summary.has_loose_loot = true;
        let to = self.options.to.as_deref();
        let names: Vec<String> = self.party.holders().map(|holder| holder.name.clone()).collect();
        let is_slip = |name: &str| {
            names.iter().any(|known| {
                strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase()) <= known.len() / 4
            })
        };
        self.holder(to.unwrap_or("Loot"), |name| match to {
            Some(_) if is_slip(name) => Err(text::unknown("holder", name, &names).into()),
            _ => Ok(Holder::place(name)),
        })
    }

    /// Puts stacks on a holder. With no carry given, each is worn if it can be.
    pub fn give(
        &mut self,
        holder: HolderId,
        stacks: Vec<(Stack, Option<Carry>)>,
    ) -> Result<(), Refusal> {
        stacks.iter().for_each(|(stack, _)| self.summary.came_in.add(stack, self.party.game));
        let game = self.game();
        let holder = self.party.holder_mut(holder)?;
        let is_creature = holder.creature().is_some();
        for (mut stack, carry) in stacks {
            stack.carry =
                carry.filter(|_| is_creature).unwrap_or_else(|| holder.natural_carry(&stack, game));
            if holder.items.len() < MOST_TO_MERGE {
                stack.merge_into(&mut holder.items, usize::MAX, is_creature);
            } else {
                holder.items.push(stack);
            }
        }
        Ok(())
    }

    /// Puts stacks in a container that the holder has.
    pub fn stow(
        &mut self,
        holder: HolderId,
        container: StackId,
        stacks: Vec<Stack>,
    ) -> Result<(), Refusal> {
        stacks.iter().for_each(|stack| self.summary.came_in.add(stack, self.party.game));
        let mut stacks = stacks.into_iter();
        for top in &mut self.party.holder_mut(holder)?.items {
            top.visit_mut(&mut |host| {
                for stack in stacks.by_ref().take(if host.id == container { usize::MAX } else { 0 })
                {
                    match host.contents.len() < MOST_TO_MERGE {
                        true => _ = stack.merge_into(&mut host.contents, usize::MAX, false),
                        false => host.contents.push(stack),
                    }
                }
            });
        }
        Ok(())
    }

    /// What is added to a mount or a vehicle is loot, unless the mount wears it.
    pub fn tag_of_loot(
        &self,
        holder: HolderId,
        stack: &Stack,
        carry: Option<Carry>,
    ) -> Option<Tag> {
        let holder = self.party.holder(holder)?;
        let is_shared = !holder.is_member() && !holder.is_place();
        (is_shared && !holder.is_fitted_with(stack, carry)).then_some(Tag::Loot)
    }

    pub fn tell_loot(&mut self, holder: HolderId, rows: usize) {
        self.summary.done.push(format!(
            "{} to {}.",
            counted(rows, "stack"),
            self.party.name_of(holder)
        ));
    }
}
