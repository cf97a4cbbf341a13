//! Matching what a source names to the catalog, and making items of the party's own for the rest.

use std::sync::Arc;

use super::state::Intake;
use crate::catalog;
use crate::model::{
    Bulk, Capacity, Category, Coin, Durability, Game, HardLimit, Item, Money, Refusal,
    SpeedPenalty, Stack, Value,
};
use crate::text::name::{name_key, normalized, unbracketed};

/// A row of gear as a source describes it. Everything but the name and quantity is used only if it
/// matches no item.
#[derive(Clone, Copy, Default)]
pub struct SourceItem<'a> {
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
    pub speed_penalty: SpeedPenalty,
    pub durability: Option<Durability>,
}

impl<'a> SourceItem<'a> {
    pub fn new(name: &'a str, qty: u32) -> Self {
        Self { name: name.trim(), qty, ..Self::default() }
    }
}

impl Intake<'_> {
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
        let id = self.catalog.unused_id(&item.name, |id| self.is_invented(id));
        let item = Arc::new(Item { id: id.into(), ..item });
        item.check()?;
        HardLimit::OwnItems.check(self.invented.len() + 1)?;
        self.invented_ids.insert(item.id.clone());
        self.by_spelling.insert(spelling, item.clone());
        self.invented.push(item.clone());
        Ok(item)
    }

    /// The stack that a row describes: of a catalog item, or else of a new item of the party's own.
    pub fn stack(&mut self, source_item: &SourceItem<'_>) -> Result<Stack, Refusal> {
        let known = self.recognise(source_item);
        if let Some(Stack { item, .. }) = &known {
            let name = source_item.name;
            let is_other_name = name_key(name) != name_key(&item.name)
                && name != &*item.id
                && self.catalog.by_spelling(name).is_some_and(|named| named.id == item.id);
            match is_other_name {
                true => self.spellings.insert(item.id.clone(), name.into()),
                false => self.spellings.remove(&item.id),
            };
        }
        self.stack_of(known, source_item)
    }

    /// Like `stack`, for a name that has already been looked up.
    pub fn stack_of(
        &mut self,
        known: Option<Stack>,
        source_item: &SourceItem<'_>,
    ) -> Result<Stack, Refusal> {
        let stack = match known {
            Some(stack) => stack,
            None => Stack::new(
                self.invent(source_item.name, |intake| intake.guess_item(source_item))?,
                1,
            ),
        };
        if stack.item.coin.is_none() {
            self.summary.items += 1;
            self.summary.matched += usize::from(!self.is_invented(&stack.item.id));
        }
        HardLimit::Stacks.check(self.summary.items)?;
        Ok(Stack { qty: source_item.qty, ..stack })
    }

    pub fn recognise(&mut self, source_item: &SourceItem<'_>) -> Option<Stack> {
        let by_slug = source_item.slug.and_then(|slug| self.catalog.by_spelling(slug)).cloned();
        match (by_slug, self.catalog.recognise(source_item.name)) {
            (Some(item), named)
                if named.as_ref().is_none_or(|named| named.stack.item.id != item.id) =>
            {
                // An edited name may still give a Starfinder grade, which the slug does not.
                let name = Some(source_item.name.to_owned())
                    .filter(|name| !name.is_empty() && item.coin.is_none());
                let grade =
                    name_key(source_item.name).split(' ').find_map(|word| word.parse().ok());
                let grade = grade.filter(|_| {
                    item.is_weapon_armor_or_shield()
                        && self.game() == Game::Starfinder
                        && !name_key(&item.name).contains(&name_key(source_item.name))
                });
                let mut stack = Stack { name, ..Stack::new(item, 1) };
                stack.set_grade(grade.unwrap_or_default());
                Some(stack)
            }
            (by_slug, Some(named)) => {
                if let Some(assumed) = named.assumed.filter(|_| by_slug.is_none()) {
                    self.remark(assumed);
                }
                Some(named.stack)
            }
            _ => self
                .catalog
                .packed_kit(source_item.name)
                .filter(|_| source_item.qty == 1)
                .map(|kit| kit.stack),
        }
    }

    /// A new item with the source's facts. A missing Bulk is guessed from a related item, or else
    /// as L.
    fn guess_item(&self, source_item: &SourceItem<'_>) -> Item {
        let name = &*normalized(if source_item.name.is_empty() {
            "Unnamed item"
        } else {
            source_item.name
        });
        let (start, noun) = unbracketed(name).rsplit_once(' ').unwrap_or_default();
        let arms = || {
            self.catalog
                .item(noun)
                .filter(|item| item.is_weapon_armor_or_shield() && !start.contains(" of"))
        };
        let relative = self.catalog.family(unbracketed(name)).or_else(arms);
        let like = relative
            .map_or_else(|| Item::new("", name, Bulk::Light), |relative| Item::clone(relative));
        Item {
            category: source_item.category.unwrap_or(like.category),
            price: source_item.price,
            price_per: source_item.price_per.unwrap_or(1).max(1),
            bulk_per: source_item.bulk_per.unwrap_or(1).max(1),
            bulk_carried: source_item.bulk_carried,
            capacity: source_item.capacity.or(like.capacity),
            ignored_bulk: source_item.ignored,
            extradimensional: source_item.extradimensional || like.extradimensional,
            speed_penalty: source_item.speed_penalty,
            durability: source_item.durability,
            guessed: source_item.bulk.is_none(),
            ..Item::new("", name, source_item.bulk.unwrap_or(like.bulk))
        }
    }

    /// The Price to set on a stack whose source gives one Price for it and its runes together.
    pub fn bare_price(&self, stack: &Stack, whole: Money) -> Money {
        let attached: Value =
            stack.attached.iter().map(|attachment| attachment.value(self.game())).sum();
        let attached = attached.rounded_down();
        if whole >= attached { whole.saturating_sub(attached) } else { whole }
    }

    /// Makes a stack a container if it is not one, because a source puts things in it.
    pub fn make_container(&mut self, stack: &mut Stack) -> Result<(), Refusal> {
        if stack.item.coin.is_some() {
            return Err(format!("nothing can be inside {}", stack.plain_name()).into());
        }
        if !stack.item.is_container() {
            let name = format!("{} (container)", stack.item.name);
            stack.name = Some(stack.plain_name().into());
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
        let pile =
            |item, count| Ok::<_, Refusal>(Stack::new(item, HardLimit::Quantity.validate(count)?));
        let mut piles = match (self.game(), coin) {
            (Game::Pathfinder, Coin::Credit) => vec![pile(Item::money(Coin::Sp), count)?],
            (Game::Pathfinder, _) | (_, Coin::Credit) => vec![pile(Item::money(coin), count)?],
            (Game::Starfinder, _) => {
                let tenths = count.saturating_mul(coin.worth());
                let mut piles = vec![pile(Item::money(Coin::Credit), tenths / 10)?];
                if !tenths.is_multiple_of(10) {
                    let bulk = Some(Bulk::Negligible);
                    let price = Some(Money(1));
                    let category = Some(Category::Treasure);
                    let change = SourceItem::new("Tenth of a Credit", (tenths % 10) as u32);
                    piles.push(self.stack(&SourceItem {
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
}
