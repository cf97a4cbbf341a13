//! The tables in `assets/`, read when a game is first used.
//!
//! A row that cannot be read is left out rather than panicked on; a test counts that none is.

use std::sync::{Arc, LazyLock, OnceLock};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Listing, Names, Table};
use crate::model::{Capacity, Game, Load, Material, MaterialPrices, Money, Size, Stack};
use crate::text::name::key;

pub(super) struct Builtin {
    pub game: Game,
    pub items: Table,
    pub kits: Vec<Kit>,
    pub animals: Vec<Animal>,
    pub vehicles: Vec<VehicleType>,
    names: OnceLock<Names>,
}

#[derive(Debug)]
pub struct Kit {
    pub id: String,
    pub name: String,
    pub price: Money,
    pub stacks: Vec<Stack>,
}

#[derive(Debug)]
pub struct Animal {
    pub id: String,
    pub name: String,
    pub aliases: Vec<String>,
    pub size: Size,
    pub strength: i32,
    pub speed: u32,
    pub price: Option<Money>,
}

#[derive(Debug)]
pub struct VehicleType {
    pub id: String,
    pub name: String,
    pub capacity: Option<Capacity>,
    pub pulled_by: String,
    pub price: Option<Money>,
}

impl Builtin {
    pub fn of(game: Game) -> &'static Self {
        static PATHFINDER: LazyLock<Builtin> = LazyLock::new(|| {
            Builtin::read(Game::Pathfinder, "pf2e", include_str!("../../assets/items-pf2e.csv"))
        });
        static STARFINDER: LazyLock<Builtin> = LazyLock::new(|| {
            Builtin::read(Game::Starfinder, "sf2e", include_str!("../../assets/items-sf2e.csv"))
        });
        if game == Game::Pathfinder { &PATHFINDER } else { &STARFINDER }
    }

    fn read(game: Game, tag: &str, table: &'static str) -> Self {
        let items = Table::new(game, table);
        let (kits, animals, vehicles) = (kits(tag, &items), animals(tag), vehicles(tag));
        Self { game, items, kits, animals, vehicles, names: OnceLock::new() }
    }

    /// How many listings there are.
    pub fn len(&self) -> usize {
        self.items.len() + self.kits.len() + self.animals.len() + self.vehicles.len()
    }

    /// Items come first, lowest level first; then kits, animals and vehicles.
    pub fn listing(&'static self, position: usize) -> Option<Listing> {
        let Some(position) = position.checked_sub(self.items.len()) else {
            return self.items.get(position).cloned().map(Listing::Item);
        };
        let kits = self.kits.iter().map(Listing::Kit);
        let animals = self.animals.iter().map(Listing::Animal);
        kits.chain(animals).chain(self.vehicles.iter().map(Listing::Vehicle)).nth(position)
    }

    pub fn names(&'static self) -> &'static Names {
        self.names.get_or_init(|| {
            Names::of((0..self.len()).filter_map(|index| Some((index, self.listing(index)?))))
        })
    }
}

fn rows<Row: DeserializeOwned>(table: &'static str) -> impl Iterator<Item = Row> {
    csv::Reader::from_reader(table.as_bytes()).into_deserialize().flatten()
}

fn aliases(cell: &str) -> Vec<String> {
    cell.split('|').filter(|alias| !alias.is_empty()).map(String::from).collect()
}

fn kits(tag: &str, items: &Table) -> Vec<Kit> {
    #[derive(Deserialize)]
    struct Row {
        game: String,
        kit_id: String,
        kit_name: String,
        price: u64,
        item_id: String,
        quantity: u32,
        inside: String,
    }
    let mut kits: Vec<Kit> = Vec::new();
    for row in rows::<Row>(include_str!("../../assets/kits.csv")).filter(|row| row.game == tag) {
        if kits.last().is_none_or(|kit| kit.id != row.kit_id) {
            kits.push(Kit {
                id: row.kit_id,
                name: row.kit_name,
                price: Money(row.price.into()),
                stacks: Vec::new(),
            });
        }
        if let (Some(kit), Some(item)) = (kits.last_mut(), items.by_id(&row.item_id)) {
            let stack = Stack::new(item.clone(), row.quantity);
            match kit.stacks.iter_mut().find(|container| *container.item.id == row.inside) {
                Some(container) => container.contents.push(stack),
                None => kit.stacks.push(stack),
            }
        }
    }
    kits
}

fn animals(tag: &str) -> Vec<Animal> {
    #[derive(Deserialize)]
    struct Row {
        game: String,
        id: String,
        name: String,
        size: String,
        str: i32,
        speed: Option<u32>,
        price: Option<u64>,
        aliases: String,
    }
    let animal = |row: Row| {
        Some(Animal {
            id: row.id,
            name: row.name,
            aliases: aliases(&row.aliases),
            size: row.size.parse().ok()?,
            strength: row.str,
            speed: row.speed.unwrap_or(0),
            price: row.price.map(|price| Money(price.into())),
        })
    };
    rows::<Row>(include_str!("../../assets/creatures.csv"))
        .filter(|row| row.game == tag)
        .filter_map(animal)
        .collect()
}

fn vehicles(tag: &str) -> Vec<VehicleType> {
    #[derive(Deserialize)]
    struct Row {
        game: String,
        id: String,
        name: String,
        price: Option<u64>,
        pulled_by: String,
        cargo_bulk: Option<u32>,
        typical_cargo_bulk: Option<u32>,
    }
    let vehicle = |row: Row| VehicleType {
        id: row.id,
        name: row.name,
        capacity: row
            .cargo_bulk
            .or(row.typical_cargo_bulk)
            .map(|bulk| Capacity::of(Load::of_whole(bulk.into()))),
        pulled_by: row.pulled_by,
        price: row.price.map(|price| Money(price.into())),
    };
    rows::<Row>(include_str!("../../assets/vehicles.csv"))
        .filter(|row| row.game == tag)
        .map(vehicle)
        .collect()
}

/// The precious materials, which both games share.
pub fn materials() -> &'static [Arc<Material>] {
    #[derive(Deserialize)]
    struct Row {
        id: String,
        name: String,
        grade: String,
        weapon_gp: Option<u32>,
        armor_gp: Option<u32>,
        object_gp_per_bulk: Option<u32>,
        lightens: bool,
        aliases: String,
    }
    static MATERIALS: LazyLock<Vec<Arc<Material>>> = LazyLock::new(|| {
        let mut materials: Vec<Material> = Vec::new();
        for row in rows::<Row>(include_str!("../../assets/materials.csv")) {
            if materials.last().is_none_or(|material| material.id != row.id) {
                let (aliases, prices) = (aliases(&row.aliases), Vec::new());
                materials.push(Material {
                    id: row.id,
                    name: row.name,
                    aliases,
                    lightens: row.lightens,
                    prices,
                });
            }
            if let (Some(material), Ok(grade)) = (materials.last_mut(), row.grade.parse()) {
                let (weapon, armor, per_bulk) =
                    (row.weapon_gp, row.armor_gp, row.object_gp_per_bulk);
                material.prices.push(MaterialPrices { grade, weapon, armor, per_bulk });
            }
        }
        materials.into_iter().map(Arc::new).collect()
    });
    &MATERIALS
}

/// By id, name or alias, however it is spaced or capitalised.
pub fn material(name: &str) -> Option<Arc<Material>> {
    let bare = |name: &str| key(name).replace(' ', "");
    let name = bare(name);
    let is_named = |material: &&Arc<Material>| {
        [&material.id, &material.name]
            .into_iter()
            .chain(&material.aliases)
            .any(|own| bare(own) == name)
    };
    materials().iter().find(is_named).cloned()
}
