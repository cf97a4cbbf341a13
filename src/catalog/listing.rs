//! One line of the catalog, and what a party gets when it takes one.

use std::sync::Arc;

use super::{Animal, Kit, VehicleType};
use crate::model::{
    Creature, Game, Goods, Holder, Item, Kind, Limit, Money, Party, Refusal, Role, Size, Stack,
    Value, Vehicle,
};

#[derive(Clone, Debug)]
pub enum Listing {
    Item(Arc<Item>),
    /// An item as a phrase describes it: `+1 cold iron longsword`.
    Described(Box<Stack>),
    Kit(&'static Kit),
    Animal(&'static Animal),
    Vehicle(&'static VehicleType),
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
}

impl Listing {
    pub fn item(&self) -> Option<&Arc<Item>> {
        match self {
            Self::Item(item) => Some(item),
            Self::Described(stack) => Some(&stack.item),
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
            Self::Described(stack) => &stack.item.id,
            Self::Kit(Kit { id, .. })
            | Self::Animal(Animal { id, .. })
            | Self::Vehicle(VehicleType { id, .. }) => id,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Item(item) => item.name.clone(),
            Self::Described(stack) => {
                let attached =
                    stack.attached.iter().map(|attachment| format!(" + {}", attachment.called()));
                stack.title() + &attached.collect::<String>()
            }
            Self::Kit(Kit { name, .. })
            | Self::Animal(Animal { name, .. })
            | Self::Vehicle(VehicleType { name, .. }) => name.clone(),
        }
    }

    /// An item's category, or `Kit`, `Animal` or `Vehicle`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Item(item) => item.category.into(),
            Self::Described(stack) => stack.item.category.into(),
            Self::Kit(_) => "Kit",
            Self::Animal(_) => "Animal",
            Self::Vehicle(_) => "Vehicle",
        }
    }

    pub fn level(&self) -> u32 {
        self.item().map_or(0, |item| item.level)
    }

    /// As a shop lists it: for a whole pack of what is sold in packs.
    pub fn price(&self, size: Size, game: Game) -> Option<Money> {
        match self {
            Self::Item(item) if size == Size::Medium || item.price.is_none() => item.price,
            Self::Animal(Animal { price, .. }) | Self::Vehicle(VehicleType { price, .. }) => *price,
            _ => Some(self.price_of(&self.stacks(1, size), 1, size, game)),
        }
    }

    /// The Bulk of an item, or of one bundle; other listings have none.
    pub fn bulk(&self, size: Size) -> String {
        let stacks = self.item().map(|_| self.stacks(1, size)).unwrap_or_default();
        stacks.first().map(|stack| stack.unit_bulk(true).to_string()).unwrap_or_default()
    }

    fn stacks(&self, packs: u32, size: Size) -> Vec<Stack> {
        let mut stacks = match self {
            Self::Item(item) => vec![Stack::new(item.clone(), item.price_per)],
            Self::Described(stack) => vec![stack.copy(stack.item.price_per)],
            Self::Kit(kit) => {
                (0..packs).flat_map(|_| &kit.stacks).map(|stack| stack.copy(stack.qty)).collect()
            }
            Self::Animal(_) | Self::Vehicle(_) => Vec::new(),
        };
        stacks
            .iter_mut()
            .filter(|stack| stack.size == Size::Medium)
            .for_each(|stack| stack.make_for(size));
        stacks
    }

    fn price_of(&self, stacks: &[Stack], count: u32, size: Size, game: Game) -> Money {
        let each = match self {
            Self::Item(_) | Self::Described(_) => {
                return stacks.iter().map(|stack| stack.value(game)).sum::<Value>().rounded_up();
            }
            Self::Kit(kit) => Value::from(kit.price) * size.price_factor(game),
            _ => self.price(size, game).unwrap_or_default().into(),
        };
        (each * count).rounded_up()
    }

    /// `count` pieces, or one pack as it is sold, made for `size` where they come in sizes.
    pub fn goods(&self, count: Option<u128>, size: Size, party: &Party) -> Result<Goods, Refusal> {
        let asked: Option<u32> = count.map(|count| Limit::Quantity.admit(count)).transpose()?;
        let count = asked.unwrap_or(1);
        if count == 0 || (self.item().is_none() && count > 100) {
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
        let kind = match self {
            Self::Animal(animal) => Some(Kind::Creature(animal.creature())),
            Self::Vehicle(vehicle) => {
                Some(Kind::Vehicle(Vehicle { capacity: vehicle.capacity, team: Vec::new() }))
            }
            _ => None,
        };
        let (mut roster, name) = (party.clone(), self.name());
        for kind in kind.iter().cycle().take(count as usize) {
            let holder = Holder::new(
                &roster.unused_name(name.split(" (").next().unwrap_or(&name)),
                kind.clone(),
            );
            roster.enlist(holder.clone());
            goods.holders.push(holder);
        }
        Ok(Goods { price: self.price_of(&goods.stacks, count, size, party.game), ..goods })
    }

    /// What there is to know besides its name, Bulk and Price.
    pub fn facts(&self) -> String {
        let facts = match (self, self.item()) {
            (_, Some(item)) => item_facts(item),
            (Self::Kit(kit), _) => kit.stacks.iter().map(Stack::label).collect(),
            (Self::Animal(animal), _) => {
                vec![format!(
                    "{} · Str {:+} · Speed {}",
                    animal.size, animal.strength, animal.speed
                )]
            }
            (Self::Vehicle(vehicle), _) => {
                let team = Some(&vehicle.pulled_by).filter(|team| !team.is_empty());
                let capacity = vehicle.capacity.map(|capacity| format!("holds {capacity} Bulk"));
                capacity.into_iter().chain(team.map(|team| format!("pulled by {team}"))).collect()
            }
            _ => Vec::new(),
        };
        [vec![self.kind().into()], facts].concat().join(" · ")
    }
}

fn item_facts(item: &Item) -> Vec<String> {
    let when = |holds: bool, fact: String| holds.then_some(fact);
    let facts = [
        when(item.level > 0, format!("level {}", item.level)),
        when(item.guessed, "Bulk guessed".into()),
        when(item.price_per > 1, format!("Price for {}", item.price_per)),
        when(item.bulk_per > 1, format!("Bulk for {}", item.bulk_per)),
        item.bulk_carried.map(|bulk| format!("Bulk {bulk} when not worn")),
        item.hands.map(|hands| format!("hands {hands}")),
        item.slot().map(|slot| format!("{slot} slot")),
        item.capacity.map(|capacity| format!("holds {capacity}")),
        when(
            !item.extradimensional && item.ignored > Default::default(),
            format!("ignores {}", item.ignored),
        ),
        when(
            item.raises.limit != 0,
            format!("limits {:+}/{:+}", item.raises.limit, item.raises.max),
        ),
        when(!item.traits.is_empty(), item.traits.replace(' ', ", ")),
        item.aliases.first().map(|alias| format!("also {alias}")),
        when(!item.source.is_empty(), item.source.clone()),
    ];
    facts.into_iter().flatten().collect()
}
