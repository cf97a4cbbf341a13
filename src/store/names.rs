//! A file refers to holders by name, and the model refers to them by id. This converts between the
//! two. Each holder's line in the file has its id. The list `names` has the id of each name in the
//! ledger whose id is not simply its hash. So a user can rename a holder by editing its own line
//! alone.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::fields::{RonFields, quoted};
use super::raw::{self, Raw};
use super::source::{Blame, ReadResult, flag_or, optional, string};
use crate::model::{Departed, Holder, HolderId, Party};
use crate::text;
use crate::text::name::comparable_name;

/// The ids that the names in a file stand for, while it is being read.
#[derive(Default)]
pub struct HolderIds {
    /// The holders' names and ids, in the file's order.
    holders: Vec<(String, HolderId)>,
    by_name: HashMap<String, HolderId>,
    /// The ids from the file's `names`, keyed by the name that the file writes.
    listed: HashMap<String, HolderId>,
    pub departed: BTreeMap<HolderId, Departed>,
}

/// The name's id in the first of these lists that has it, or else its hash.
fn id_in(lists: &[&HashMap<String, HolderId>], name: &str) -> HolderId {
    let key = comparable_name(name);
    lists.iter().find_map(|list| list.get(&key)).copied().unwrap_or(HolderId::of_name(name))
}

impl HolderIds {
    /// `holders` has each holder's name, and its id if the file gives one.
    pub fn read<'a>(
        holders: &[(Raw<'a>, Option<Raw<'a>>)],
        names: &[raw::Name<'a>],
    ) -> ReadResult<'a, Self> {
        let mut holder_ids = Self::default();
        for raw in names {
            let name = string(raw.name)?;
            let id = optional(raw.id, string)?;
            let id = id.map_or(HolderId::of_name(&name), |id| HolderId::of_text(&id));
            holder_ids.listed.insert(
                comparable_name(&optional(raw.written, string)?.unwrap_or(name.clone())),
                id,
            );
            holder_ids
                .departed
                .insert(id, Departed { name, was_hidden: flag_or(raw.hidden, false)? });
        }
        let mut wanted = Vec::new();
        for &(name, id) in holders {
            let name = string(name)?;
            let usual = id_in(&[&holder_ids.listed], &name);
            let given = optional(id, string)?.map(|id| HolderId::of_text(&id));
            holder_ids.holders.push((name, given.unwrap_or(usual)));
            wanted.push((given.is_none(), given != Some(usual)));
        }
        // A line that was copied by hand has the original's id. The holder whose name goes with
        // that id keeps it.
        let mut order: Vec<usize> = (0..wanted.len()).collect();
        order.sort_by_key(|&index| wanted[index]);
        let mut taken = HashSet::new();
        for index in order {
            let id = &mut holder_ids.holders[index].1;
            if taken.contains(id) {
                *id = id.or_next(|id| taken.contains(&id) || holder_ids.departed.contains_key(&id));
            }
            taken.insert(*id);
        }
        holder_ids.departed.retain(|id, _| !taken.contains(id));
        holder_ids.by_name = holder_ids
            .holders
            .iter()
            .rev()
            .map(|(name, id)| (comparable_name(name), *id))
            .collect();
        Ok(holder_ids)
    }

    /// The id of the holder at this index in the file.
    pub fn id_at(&self, index: usize) -> HolderId {
        self.holders[index].1
    }

    fn index_of(&self, id: HolderId) -> Option<usize> {
        self.holders.iter().position(|holder| holder.1 == id)
    }

    /// The id and the index of the holder that has this name, or had it when the file was saved.
    pub fn find(&self, name: &str) -> Option<(HolderId, usize)> {
        let id = id_in(&[&self.by_name, &self.listed], name);
        Some((id, self.index_of(id)?))
    }

    pub fn require<'a>(&self, raw: Raw<'a>) -> ReadResult<'a, (HolderId, usize)> {
        let name = string(raw)?;
        let names = self.holders.iter().map(|holder| &holder.0);
        self.find(&name)
            .ok_or_else(|| text::unknown_word_message("holder", &name, names))
            .blame(raw)
    }

    /// The id for a name in the ledger. If no holder has that name, it is recorded as a deleted
    /// holder.
    pub fn in_ledger(&mut self, name: &str) -> HolderId {
        // An old entry means whoever had the name then, even if another has it now.
        let id = id_in(&[&self.listed, &self.by_name], name);
        if self.index_of(id).is_none() {
            self.departed
                .entry(id)
                .or_insert_with(|| Departed { name: name.into(), was_hidden: false });
        }
        id
    }
}

/// The name that is written for each holder, present or deleted. No two are the same.
pub struct HolderLabels(HashMap<HolderId, String>);

impl HolderLabels {
    pub fn of(party: &Party) -> Self {
        let present = party.holders().map(|holder| (holder.id, &holder.name));
        let departed = party.departed.iter().map(|(&id, holder)| (id, &holder.name));
        let mut taken = HashSet::new();
        let label = |(id, name): (HolderId, &String)| {
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let label = [name.clone()]
                .into_iter()
                .chain(numbered)
                .find(|label| taken.insert(comparable_name(label)));
            (id, quoted(&label.unwrap_or_default()))
        };
        Self(present.chain(departed).map(label).collect())
    }

    /// The holder's name, in quotes.
    pub fn get(&self, id: HolderId) -> &str {
        self.0.get(&id).map_or("\"nobody\"", |label| label)
    }

    /// The rows of the file's `names` list.
    pub fn rows(&self, party: &Party) -> Vec<String> {
        let is_needed = |holder: &&Holder| {
            let may_be_in_ledger =
                !party.ledger.is_empty() && (holder.is_member() || holder.is_place());
            may_be_in_ledger && holder.id != HolderId::of_name(&holder.name)
        };
        let present =
            party.holders().filter(is_needed).map(|holder| (holder.id, &holder.name, false));
        let departed =
            party.departed.iter().map(|(&id, holder)| (id, &holder.name, holder.was_hidden));
        let row = |(id, name, was_hidden): (HolderId, &String, bool)| {
            RonFields::default()
                .set("name", quoted(name))
                .text("id", &id.to_string())
                .set_unless_default("written", self.get(id), &quoted(name))
                .set_unless_default("hidden", was_hidden, false)
                .in_brackets()
        };
        present.chain(departed).map(row).collect()
    }
}
