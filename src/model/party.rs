//! The whole party, and ways to find things in it.

use std::sync::Arc;

use strum::{Display, EnumString, VariantArray};

use super::name::folded;
use super::{Game, Holder, HolderId, Item, Kind, Refusal, Stack, StackId};

/// Holders sit behind `Arc`, so a copy of the party is cheap and shares what has not changed.
#[derive(Clone, Debug, Default)]
pub struct Party {
    pub name: String,
    pub game: Game,
    pub rules: Rules,
    pub note: String,
    /// Creatures, then vehicles, then places.
    pub holders: Vec<Arc<Holder>>,
    /// The party's own items.
    pub catalog: Arc<Vec<Arc<Item>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub gravity: Gravity,
    pub count_coins: bool,
    pub count_riders: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { gravity: Gravity::Normal, count_coins: true, count_riders: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Gravity {
    Normal,
    High,
    Low,
    Zero,
}

impl Gravity {
    /// Twice the factor on limits, which keeps high gravity's half a whole number.
    pub fn halves(self) -> u32 {
        match self {
            Self::High => 1,
            Self::Normal => 2,
            Self::Low => 4,
            Self::Zero => 20,
        }
    }
}

/// A stack and where it is.
#[derive(Clone)]
pub struct Found<'a> {
    pub holder: &'a Holder,
    /// What it is in or on, outermost first.
    pub around: Vec<&'a Stack>,
    pub stack: &'a Stack,
}

impl<'a> Found<'a> {
    pub fn within(holder: &'a Holder, id: StackId) -> Option<Self> {
        fn search(stack: &Stack, id: StackId) -> Option<(&Stack, Vec<&Stack>)> {
            if stack.id == id {
                return Some((stack, Vec::new()));
            }
            let (found, mut around) = stack.children().find_map(|child| search(child, id))?;
            around.insert(0, stack);
            Some((found, around))
        }
        let (stack, around) = holder.items.iter().find_map(|stack| search(stack, id))?;
        Some(Self { holder, around, stack })
    }

    /// Every stack of the holder, each before its children.
    pub fn all(holder: &'a Holder) -> Vec<Self> {
        let top = |stack| Self { holder, around: Vec::new(), stack };
        let mut pending: Vec<Self> = holder.items.iter().rev().map(top).collect();
        let mut all = Vec::new();
        while let Some(found) = pending.pop() {
            for stack in found.stack.children().rev() {
                let around = [&found.around[..], &[found.stack]].concat();
                pending.push(Self { holder, around, stack });
            }
            all.push(found);
        }
        all
    }

    pub fn is_attached(&self) -> bool {
        self.around.last().is_some_and(|host| host.attached.iter().any(|s| s.id == self.stack.id))
    }

    /// Directly on a creature: the only place where `carry` means anything.
    pub fn is_on_body(&self) -> bool {
        self.around.is_empty() && self.holder.creature().is_some()
    }

    /// Whose it is said to be: a container's owner owns what is in it.
    pub fn owner(&self) -> Option<HolderId> {
        self.stack.owner.or_else(|| self.around.iter().rev().find_map(|stack| stack.owner))
    }

    /// `Brannock's Backpack`, or just the holder.
    pub fn whereabouts(&self) -> String {
        match self.around.last() {
            Some(host) => format!("{}'s {}", self.holder.name, host.called()),
            None => self.holder.name.clone(),
        }
    }
}

impl Party {
    pub fn new(name: &str, game: Game) -> Self {
        Self { name: name.into(), game, ..Self::default() }
    }

    pub fn holders(&self) -> impl Iterator<Item = &Holder> + Clone {
        self.holders.iter().map(|holder| &**holder)
    }

    pub fn position(&self, id: HolderId) -> Option<usize> {
        self.holders.iter().position(|holder| holder.id == id)
    }

    pub fn holder(&self, id: HolderId) -> Option<&Holder> {
        self.holders().find(|holder| holder.id == id)
    }

    pub(super) fn require(&self, id: HolderId) -> Result<&Holder, Refusal> {
        self.holder(id).ok_or_else(Refusal::gone)
    }

    pub fn holder_mut(&mut self, id: HolderId) -> Result<&mut Holder, Refusal> {
        let holder = self.holders.iter_mut().find(|holder| holder.id == id);
        holder.map(Arc::make_mut).ok_or_else(Refusal::gone)
    }

    pub fn name_of(&self, id: HolderId) -> &str {
        self.holder(id).map_or("nobody", |holder| &holder.name)
    }

    /// In any letter case.
    pub fn named(&self, name: &str) -> Option<&Holder> {
        let name = folded(name);
        self.holders().find(|holder| folded(&holder.name) == name)
    }

    /// `name`, with a number after it if a holder has it already.
    pub fn unused_name(&self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| self.named(name).is_none()).unwrap_or_default()
    }

    /// The place that things are dropped to, if there is one yet.
    pub fn ground(&self) -> Option<&Holder> {
        let is_ground = |holder: &&Holder| {
            let name = holder.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim();
            holder.is_place() && name.eq_ignore_ascii_case(Holder::GROUND)
        };
        self.holders().find(is_ground)
    }

    pub fn new_ground(&self) -> Holder {
        Holder::place(&self.unused_name(Holder::GROUND))
    }

    /// Adds a holder after the others of its kind.
    pub fn enlist(&mut self, holder: Holder) {
        let rank = |holder: &Holder| match holder.kind {
            Kind::Creature(_) => 0,
            Kind::Vehicle(_) => 1,
            Kind::Place { .. } => 2,
        };
        let index = self.holders.partition_point(|other| rank(other) <= rank(&holder));
        self.holders.insert(index, Arc::new(holder));
    }

    pub fn find(&self, id: StackId) -> Option<Found<'_>> {
        self.holders().find_map(|holder| Found::within(holder, id))
    }

    /// The vehicle that this creature pulls.
    pub fn pulled_by(&self, creature: HolderId) -> Option<&Holder> {
        self.holders().find(|holder| holder.vehicle().is_some_and(|v| v.team.contains(&creature)))
    }

    /// The members who are with the party, and so get a share.
    pub fn present_members(&self) -> impl Iterator<Item = &Holder> {
        self.holders().filter(|holder| holder.is_member() && !holder.away)
    }

    /// `rides Biscuit`, `pulls Cart`, `away`: how a holder stands to the rest.
    pub fn ties(&self, holder: &Holder) -> Vec<String> {
        let borne = holder.borne().map(|borne| {
            format!("{} {}", borne.how.phrase().trim_start_matches("is "), self.name_of(borne.by))
        });
        let pulls = self.pulled_by(holder.id).map(|vehicle| format!("pulls {}", vehicle.name));
        let away = holder.away.then(|| "away".into());
        let hidden = holder.is_hidden().then(|| "hidden".into());
        [away, hidden, borne, pulls].into_iter().flatten().collect()
    }
}
