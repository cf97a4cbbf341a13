//! A player's own sheet, and sending it to the party.

use std::collections::BTreeMap;

use packmule::campaign::Campaign;
use packmule::import::{ImportOptions, ResentSheet, Summary, import};
use packmule::model::{Party, SheetChanges, ThingChange};
use packmule::report::changes::lines;
use serde_json::json;

use super::{ByName, make, source};

/// Rows by their titles, as a player types them.
#[derive(Clone, Debug)]
pub struct PlayerSheet {
    pub name: String,
    pub level: u32,
    pub cp: i128,
    pub gear: BTreeMap<String, i128>,
}

impl PlayerSheet {
    /// `gear` is like `Rope, 5 Torch`.
    pub fn new(name: &str, cp: i128, gear: &str) -> Self {
        let mut sheet = Self { name: name.into(), level: 1, cp, gear: BTreeMap::new() };
        for row in gear.split(", ").filter(|row| !row.is_empty()) {
            let counted = row.split_once(' ').filter(|(count, _)| !count.starts_with('+'));
            let counted = counted.and_then(|(count, title)| Some((count.parse().ok()?, title)));
            let (count, title) = counted.unwrap_or((1, row));
            sheet.change(title, count);
        }
        sheet
    }

    pub fn count(&self, title: &str) -> i128 {
        self.gear.get(title).copied().unwrap_or(0)
    }

    pub fn change(&mut self, title: &str, by: i128) {
        *self.gear.entry(title.into()).or_default() += by;
        self.gear.retain(|_, count| *count > 0);
    }

    pub fn copy(&mut self, change: &ThingChange) {
        let (added, removed) = change.added_and_removed();
        added.into_iter().for_each(|thing| self.change(&thing.title, thing.qty.into()));
        removed.into_iter().for_each(|thing| self.change(&thing.title, -i128::from(thing.qty)));
    }

    pub fn copy_all(&mut self, party: &Party) {
        if let Some(list) = SheetChanges::of(party.who(&self.name), party) {
            list.things.iter().for_each(|change| self.copy(change));
            self.cp += list.money;
        }
    }

    pub fn as_pathbuilder(&self) -> String {
        let rows: Vec<_> = self.gear.iter().collect();
        let money = json!({"gp": self.cp / 100, "cp": self.cp % 100});
        json!({"build": {"name": self.name, "level": self.level, "abilities": {"str": 18},
            "equipment": rows, "money": money}})
        .to_string()
    }

    pub fn as_foundry(&self) -> String {
        let row = |(title, count)| json!({"name": title, "type": "equipment", "system": {"quantity": count}});
        let pile = |(coin, count): (&str, i128)| {
            json!({"name": coin, "type": "treasure",
            "system": {"quantity": count, "category": "coin", "price": {"value": {coin: 1}}}})
        };
        let coins = [("gp", self.cp / 100), ("cp", self.cp % 100)].into_iter();
        let coins = coins.filter(|&(_, count)| count > 0).map(pile);
        let items: Vec<_> = self.gear.iter().map(row).chain(coins).collect();
        json!({"name": self.name, "type": "character", "items": items,
            "system": {"abilities": {"str": {"mod": 4}}, "details": {"level": {"value": self.level}}}})
        .to_string()
    }

    pub fn as_wanderers_guide(&self) -> String {
        let row =
            |(title, count)| json!({"item": {"name": title, "meta_data": {"quantity": count}}});
        let items: Vec<_> = self.gear.iter().map(row).collect();
        let coins = json!({"gp": self.cp / 100, "cp": self.cp % 100});
        json!({"content": {"attributes": {"ATTRIBUTE_STR": {"value": 4}}}, "character":
            {"name": self.name, "level": self.level, "inventory": {"items": items, "coins": coins}}})
        .to_string()
    }
}

pub fn syncing(accepts_doubts: bool) -> ImportOptions {
    ImportOptions { resent_sheet: ResentSheet::Sync, accepts_doubts, ..ImportOptions::default() }
}

#[track_caller]
pub fn send(campaign: &mut Campaign, text: &str, options: &ImportOptions) -> Summary {
    let imported = import(campaign.party(), &[source(text)], options).unwrap();
    make(campaign, imported.edit).unwrap();
    imported.summary
}

/// A member's list on one line, such as `Add Dagger; Coins +50 gp, making 70 gp`.
pub fn list_of(party: &Party, name: &str) -> String {
    let list = SheetChanges::of(party.who(name), party).map(|list| lines(&list, party.game));
    let lines = list.iter().flatten().skip(1);
    lines
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("; ")
}
