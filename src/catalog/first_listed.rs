//! What the catalog lists first when nothing has been typed.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use super::Catalog;
use crate::model::{Appearance, Category, Entry, EntryKind, Game, Holder, Movement, Party};

const MOST_FAVOURITES: usize = 16;
/// How many ledger entries count as recent: about five nights' worth.
const RECENT_ENTRIES: usize = 200;

/// The ids of the gear that most parties buy.
pub(super) fn common_gear<'a>(game: Game) -> impl Iterator<Item = &'a str> {
    let ids = match game {
        Game::Pathfinder => {
            "healing-potion-minor rations torch rope arrows bolts backpack bedroll waterskin \
             healers-toolkit thieves-toolkit repair-toolkit climbing-kit grappling-hook \
             lantern-hooded oil-1-pint flint-and-steel crowbar sack saddlebags tent-pup \
             feed-standard dagger longsword shortbow crossbow steel-shield leather-armor chain-mail"
        }
        Game::Starfinder => {
            "medpatch-commercial battery-commercial projectile-ammo chem-tank-commercial \
             frag-grenade-commercial medkit-commercial comm-unit flashlight-commercial \
             container-ordinary camping-kit cable-line-50-feet-commercial hacking-toolkit-commercial \
             repair-toolkit-commercial laser-pistol laser-rifle knife second-skin"
        }
    };
    ids.split(' ')
}

/// The ids of what the party carries, buys and uses most, with consumables first. Treasure and
/// secrets are left out.
pub(super) fn favourites(party: &Party, catalog: &Catalog) -> Vec<Arc<str>> {
    let carriers = party.holders().filter(|holder| !holder.is_place());
    let carried =
        carriers.flat_map(Holder::all_stacks).filter(|stack| stack.unidentified.is_none());
    let recent = party.ledger.entries().rev().take(RECENT_ENTRIES);
    let spent = recent.filter(|entry| matches!(entry.kind, EntryKind::Bought | EntryKind::Used));
    let spent = spent
        .flat_map(Entry::told_movements)
        .filter_map(Movement::latest_state)
        .filter(|state| state.appearance == Appearance::Undisguised);

    let mut counts: HashMap<&str, usize> = HashMap::new();
    for id in
        carried.map(|stack| &*stack.item.id).chain(spent.map(|state| &*state.description.item))
    {
        *counts.entry(id).or_default() += 1;
    }
    let known = counts.into_iter().filter_map(|(id, count)| Some((catalog.by_id(id)?, count)));
    let is_gear =
        |category| !matches!(category, Category::Money | Category::Treasure | Category::Rune);
    let mut gear: Vec<_> = known.filter(|(item, _)| is_gear(item.category)).collect();
    gear.sort_by_key(|&(item, count)| {
        (!item.is_consumable(), Reverse(count), item.level, &item.id)
    });
    gear.into_iter().take(MOST_FAVOURITES).map(|(item, _)| item.id.clone()).collect()
}
