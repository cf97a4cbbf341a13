//! One line of the catalog, and what a party gets when it takes one.

use std::sync::Arc;

use super::names::names_of;
use super::{Animal, Kit, Service, Spell, VehicleType};
use crate::model::{
    Creature, Game, Goods, HardLimit, Holder, HolderKind, Item, Money, Party, Rarity, Refusal,
    Role, Size, Stack, Value,
};
use crate::text::capitalised;
use crate::text::name::unbracketed;

#[derive(Clone, Debug)]
pub enum Listing {
    Item(Arc<Item>),
    /// An item as a phrase describes it: `+1 cold iron longsword`, `scroll of fear`.
    Described(Box<Stack>, Option<&'static Spell>),
    Kit(&'static Kit),
    Animal(&'static Animal),
    Vehicle(&'static VehicleType),
    /// A service, and the spell that it is for if it is the learning of one.
    Service(&'static Service, Option<&'static Spell>),
    TypedLoot(Arc<TypedLoot>),
}

/// All that a typed phrase describes: `2 daggers, a ring worth 25 gp and 40 sp`.
#[derive(Debug)]
pub struct TypedLoot {
    pub label: String,
    pub stacks: Vec<Stack>,
    /// The items that the catalog lacks, which become the party's own.
    pub new_items: Vec<Arc<Item>>,
    /// What was guessed or ignored.
    pub remarks: Vec<String>,
}

impl Animal {
    pub fn creature(&self) -> Creature {
        Creature {
            size: self.size,
            strength: self.strength,
            speed: self.speed,
            ..Creature::new(Role::Mount)
        }
    }

    pub fn holder(&self) -> Holder {
        Holder::priced(unbracketed(&self.name), HolderKind::Creature(self.creature()), self.price)
    }
}

impl Listing {
    pub fn item(&self) -> Option<&Arc<Item>> {
        match self {
            Self::Item(item) => Some(item),
            Self::Described(stack, _) => Some(&stack.item),
            _ => None,
        }
    }

    /// Whether it arrives as a holder rather than as gear.
    pub fn is_holder(&self) -> bool {
        matches!(self, Self::Animal(_) | Self::Vehicle(_))
    }

    pub fn id(&self) -> &str {
        match self {
            Self::Item(item) => &item.id,
            Self::Described(stack, _) => &stack.item.id,
            Self::Kit(Kit { id, .. })
            | Self::Animal(Animal { id, .. })
            | Self::Service(Service { id, .. }, _)
            | Self::Vehicle(VehicleType { id, .. }) => id,
            Self::TypedLoot(_) => "",
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Item(item) => item.name.clone(),
            Self::Described(stack, _) => {
                let words = stack.condition_words().map(|word| capitalised(format!("{word} ")));
                words.chain([stack.title(), stack.unmentioned_attachments()]).collect()
            }
            Self::Service(_, Some(spell)) => format!("Learn {}", spell.name),
            Self::Kit(Kit { name, .. })
            | Self::Animal(Animal { name, .. })
            | Self::Service(Service { name, .. }, None)
            | Self::Vehicle(VehicleType { name, .. }) => name.clone(),
            Self::TypedLoot(typed) => typed.label.clone(),
        }
    }

    /// Its name, and then its aliases.
    pub(super) fn names(&self) -> Vec<&str> {
        let (name, aliases) = match self {
            Self::Item(item) => return names_of(item).collect(),
            Self::Described(stack, _) => return names_of(&stack.item).collect(),
            Self::Animal(Animal { name, aliases, .. })
            | Self::Service(Service { name, aliases, .. }, _) => (name, &aliases[..]),
            Self::Kit(Kit { name, .. }) | Self::Vehicle(VehicleType { name, .. }) => {
                (name, &[][..])
            }
            Self::TypedLoot(typed) => (&typed.label, &[][..]),
        };
        [name].into_iter().chain(aliases).map(String::as_str).collect()
    }

    /// An item's category, or `Kit`, `Animal`, `Vehicle` or `Service`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Item(item) => item.category.into(),
            Self::Described(stack, _) => stack.item.category.into(),
            Self::Kit(_) => "Kit",
            Self::Animal(_) => "Animal",
            Self::Vehicle(_) => "Vehicle",
            Self::Service(..) => "Service",
            Self::TypedLoot(_) => "Loot",
        }
    }

    /// The item, and what is attached to it.
    fn parts(&self) -> impl Iterator<Item = &Arc<Item>> {
        let attached = if let Self::Described(stack, _) = self { &stack.attached[..] } else { &[] };
        self.item().into_iter().chain(attached.iter().map(|attachment| &attachment.item))
    }

    /// The highest level among the item, its attachments, its material and its grade.
    pub fn level(&self) -> u32 {
        let made = if let Self::Described(stack, _) = self { stack.level() } else { 0 };
        self.parts().map(|item| item.level).fold(made, u32::max)
    }

    /// The rarity of its spell, or else of its rarest part.
    pub fn rarity(&self) -> Rarity {
        match self {
            Self::Described(_, Some(spell)) | Self::Service(_, Some(spell)) => spell.rarity,
            _ => self.parts().map(|item| item.rarity).max().unwrap_or(Rarity::Common),
        }
    }

    /// The Price as a shop lists it. For an item that is sold in packs, that is the Price of a
    /// pack.
    pub fn price(&self, size: Size, game: Game) -> Option<Money> {
        match self {
            Self::Item(item) if size == Size::Medium || item.price.is_none() => item.price,
            Self::Animal(Animal { price, .. }) | Self::Vehicle(VehicleType { price, .. }) => *price,
            Self::Service(service, _) => Some(service.price),
            _ => Some(self.price_of(&self.stacks(1, size), 1, size, game)),
        }
    }

    /// The Bulk of an item, or of one bundle. It is empty for other listings.
    pub fn bulk(&self, size: Size) -> String {
        let stacks = self.item().map(|_| self.stacks(1, size)).unwrap_or_default();
        stacks.first().map(|stack| stack.unit_bulk(true).to_string()).unwrap_or_default()
    }

    fn stacks(&self, packs: u32, size: Size) -> Vec<Stack> {
        let mut stacks = match self {
            Self::Item(item) => vec![Stack::new(item.clone(), item.price_per)],
            Self::Described(stack, _) => vec![stack.copy(stack.item.price_per)],
            Self::Kit(kit) => {
                (0..packs).flat_map(|_| &kit.stacks).map(|stack| stack.copy(stack.qty)).collect()
            }
            Self::TypedLoot(typed) => {
                (0..packs).flat_map(|_| &typed.stacks).map(|stack| stack.copy(stack.qty)).collect()
            }
            Self::Animal(_) | Self::Vehicle(_) | Self::Service(..) => Vec::new(),
        };
        stacks
            .iter_mut()
            .filter(|stack| stack.size == Size::Medium)
            .for_each(|stack| stack.make_for(size));
        stacks
    }

    fn price_of(&self, stacks: &[Stack], count: u32, size: Size, game: Game) -> Money {
        let each = match self {
            Self::Item(_) | Self::Described(..) | Self::TypedLoot(_) => {
                return stacks.iter().map(|stack| stack.value(game)).sum::<Value>().rounded_up();
            }
            Self::Kit(kit) => Value::from(kit.price) * size.price_factor(game),
            _ => self.price(size, game).unwrap_or_default().into(),
        };
        (each * count).rounded_up()
    }

    /// The goods for `count` pieces, or for one pack if no count is given. They are made for `size`
    /// if they come in sizes.
    pub fn goods(&self, count: Option<u128>, size: Size, party: &Party) -> Result<Goods, Refusal> {
        let asked: Option<u32> =
            count.map(|count| HardLimit::Quantity.validate(count)).transpose()?;
        let count = asked.unwrap_or(1);
        if count == 0
            || ((self.is_holder() || matches!(self, Self::Kit(_) | Self::TypedLoot(_)))
                && count > 100)
        {
            return Err(format!(
                "{count} is not a number of {} that can be added at once",
                self.name()
            )
            .into());
        }
        let mut goods =
            Goods { label: self.name(), stacks: self.stacks(count, size), ..Goods::default() };
        if let (Some(_), Some(stack)) = (self.item(), goods.stacks.first_mut()) {
            stack.qty = asked.unwrap_or(stack.qty);
            goods.label = stack.label();
        } else if count > 1 {
            goods.label += &format!(" ×{count}");
        }
        if let Self::TypedLoot(typed) = self {
            goods.new_items = typed.new_items.clone();
        }
        let listed = match self {
            Self::Animal(animal) => Some(animal.holder()),
            Self::Vehicle(vehicle) => Some(vehicle.holder()),
            _ => None,
        };
        let mut with_new_holders = party.clone();
        for listed in listed.iter().cycle().take(count as usize) {
            let holder = listed.named(&with_new_holders.unused_name(unbracketed(&listed.name)));
            with_new_holders.add_holder(holder.clone());
            goods.holders.push(holder);
        }
        Ok(Goods { price: self.price_of(&goods.stacks, count, size, party.game), ..goods })
    }
}
