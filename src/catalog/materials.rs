//! The table of precious materials.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::builtin::rows;
use super::names::aliases;
use crate::model::{Material, MaterialPrices};
use crate::text::name::name_key;

/// The materials of both games. Prices are in gp, and Starfinder converts them at ten credits each.
pub fn materials() -> &'static [Arc<Material>] {
    #[derive(Deserialize)]
    struct Row {
        id: String,
        name: String,
        grade: String,
        weapon_gp: Option<u32>,
        armor_gp: Option<u32>,
        buckler_gp: Option<u32>,
        shield_gp: Option<u32>,
        tower_shield_gp: Option<u32>,
        object_gp_per_bulk: Option<u32>,
        weapon_level: Option<u32>,
        armor_level: Option<u32>,
        shield_level: Option<u32>,
        lightens: bool,
        aliases: String,
        only_in: String,
    }
    static MATERIALS: LazyLock<Vec<Arc<Material>>> = LazyLock::new(|| {
        let mut materials: Vec<Material> = Vec::new();
        for row in rows::<Row>(include_str!("../../assets/materials.csv")) {
            if materials.last().is_none_or(|material| material.id != row.id) {
                let aliases = aliases(&row.aliases);
                let prices = Vec::new();
                materials.push(Material {
                    id: row.id,
                    name: row.name,
                    aliases,
                    lightens: row.lightens,
                    only_in: row.only_in.parse().ok(),
                    prices,
                });
            }
            if let (Some(material), Ok(grade)) = (materials.last_mut(), row.grade.parse()) {
                material.prices.push(MaterialPrices {
                    grade,
                    weapon: row.weapon_gp,
                    armor: row.armor_gp,
                    buckler: row.buckler_gp,
                    shield: row.shield_gp,
                    tower_shield: row.tower_shield_gp,
                    per_bulk: row.object_gp_per_bulk,
                    weapon_level: row.weapon_level,
                    armor_level: row.armor_level,
                    shield_level: row.shield_level,
                });
            }
        }
        materials.into_iter().map(Arc::new).collect()
    });
    &MATERIALS
}

/// Finds a material by id, name or alias, however it is spaced or capitalised.
pub fn material(name: &str) -> Option<Arc<Material>> {
    fn bare(name: &str) -> String {
        name_key(name).replace(' ', "")
    }
    static BY_NAME: LazyLock<HashMap<String, Arc<Material>>> = LazyLock::new(|| {
        let names = |material: &'static Arc<Material>| {
            let names = [&material.id, &material.name].into_iter().chain(&material.aliases);
            names.map(|name| (bare(name), material.clone()))
        };
        materials().iter().flat_map(names).collect()
    });
    BY_NAME.get(&bare(name)).cloned()
}
