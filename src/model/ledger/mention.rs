//! The things that an entry's sentence names. Movements that are not news are left out, and equal
//! ones are added together.

use std::sync::Arc;

use super::{Appearance, Entry, EntryKind, Movement, Reach};
use crate::model::identity::{HolderId, Owner};
use crate::model::rations::is_named_as_rations;
use crate::model::units::{Game, Money, Value};
use crate::text::number::{counted, with_separators};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub item: Arc<str>,
    pub name: Arc<str>,
    pub is_money: bool,
    pub qty: u128,
    pub uses: u64,
    /// The value of all the units, including the runes that are part of their name.
    pub value: Value,
    /// The owners before and after. `None` is the world outside. If they are the same, the thing
    /// became a secret or was revealed.
    pub from: Option<Owner>,
    pub to: Option<Owner>,
    pub is_secret: bool,
    /// Where it was found or left.
    pub place: Option<HolderId>,
}

impl Mention {
    pub fn of(movement: &Movement) -> Option<Self> {
        let (from, to) = movement.route();
        let state = if to.is_some() { movement.to.as_ref()? } else { movement.from.as_ref()? };
        Some(Self {
            item: state.description.item.clone(),
            name: state.description.name.clone(),
            is_money: state.description.is_money(),
            qty: movement.qty,
            uses: movement.uses,
            value: state.description.unit_value.times(movement.qty),
            from,
            to,
            is_secret: state.appearance != Appearance::Undisguised || state.reach == Reach::Hidden,
            place: state.place,
        })
    }

    pub fn route(&self) -> (Option<Owner>, Option<Owner>) {
        (self.from, self.to)
    }

    /// Whether a sentence could name the two as one.
    pub fn is_alike(&self, other: &Self) -> bool {
        (&self.item, &self.name, self.route()) == (&other.item, &other.name, other.route())
    }

    pub(in crate::model) fn absorb(&mut self, other: &Self) {
        self.qty = self.qty.saturating_add(other.qty);
        self.uses = self.uses.saturating_add(other.uses);
        self.value += other.value;
        self.place = self.place.filter(|_| self.place == other.place);
    }

    /// Adds together mentions of the same thing, whoever owned it before.
    pub fn pooled(mentions: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut pooled: Vec<Self> = Vec::new();
        for mention in mentions.into_iter().map(|mention| Self { from: None, ..mention }) {
            match pooled.iter_mut().find(|other| other.is_alike(&mention)) {
                Some(other) => other.absorb(&mention),
                None => pooled.push(mention),
            }
        }
        pooled
    }

    /// The thing in words: `Torch ×5`, `250 gp`, or `3 days of Rations`.
    pub fn label(&self, game: Game) -> String {
        match self.qty {
            qty if self.is_money => Money(qty).show(game),
            // A thing that is known only by a disguise has no item id, and its charges are not
            // told.
            _ if self.uses > 0 && !self.item.is_empty() => {
                let unit = if is_named_as_rations(&self.item) { "day" } else { "charge" };
                format!("{} of {}", counted(self.uses as usize, unit), self.name)
            }
            1 => self.name.to_string(),
            qty => format!("{} ×{}", self.name, with_separators(qty)),
        }
    }
}

impl Entry {
    /// The movements that the entry's sentence is about.
    pub fn told_movements(&self) -> impl Iterator<Item = &Movement> {
        self.movements.iter().filter(|movement| match self.kind {
            EntryKind::Opening => false,
            // What new members bring is not treasure.
            EntryKind::Found if !self.by.is_empty() => {
                movement.is_told() && movement.route().1 == Some(Owner::Loot)
            }
            kind if kind.tells_an_amount() && movement.is_money() => {
                movement.is_told() && movement.route().0 == movement.route().1
            }
            _ => movement.is_told(),
        })
    }

    pub fn mentions(&self) -> Vec<Mention> {
        let host = |movement: &Movement| movement.latest_state()?.description.etched_on.clone();
        let (runes, others): (Vec<_>, Vec<_>) =
            self.told_movements().partition(|movement| host(movement).is_some());
        let mut mentions: Vec<Mention> = others.into_iter().filter_map(Mention::of).collect();
        for (host, rune) in
            runes.into_iter().filter_map(|movement| host(movement).zip(Mention::of(movement)))
        {
            // If there is a plain sword and a magic one, the rune belongs to the one with the
            // longer name.
            let hosts = mentions
                .iter_mut()
                .filter(|other| other.item == host && other.route() == rune.route());
            match hosts.max_by_key(|other| other.name.len()) {
                Some(host) => host.value += rune.value,
                None => mentions.push(rune),
            }
        }
        mentions.sort_by(|a, b| (&a.item, &a.name, a.route()).cmp(&(&b.item, &b.name, b.route())));
        mentions.dedup_by(|next, kept| {
            let is_alike = kept.is_alike(next);
            if is_alike {
                kept.absorb(next);
            }
            is_alike
        });
        mentions
    }
}
