//! Taking a document's stacks to their holders, and into the containers that they name.

use std::collections::HashMap;

use super::intake::{Intake, Thing};
use super::nest::{Host, Loose, nest};
use super::pieces;
use super::rows::Fate;
use crate::model::{
    Carry, Category, Holder, HolderId, Kind, Owner, Party, Refusal, Stack, StackId, Tag,
};
use crate::phrase::Piece;
use crate::text::name::key;

#[derive(Clone, Default)]
pub enum Within {
    #[default]
    Nothing,
    /// The holder's parcel of this index.
    Parcel(usize),
    /// A parcel of this name, or a container that the holder has, or else a new one. A report also
    /// gives the parcel's number.
    Named(String, Option<String>),
}

#[derive(Clone, Default)]
pub struct Destination {
    /// With what it is, if the party lacks it and it is not a place.
    pub holder: Option<(String, Option<Kind>)>,
    pub within: Within,
}

impl Destination {
    fn new_holder(&self) -> Option<Holder> {
        let (name, kind) = self.holder.as_ref()?;
        Some(kind.clone().map_or_else(|| Holder::place(name), |kind| Holder::new(name, kind)))
    }

    pub fn describe_holder(&self, party: &Party) -> String {
        match self.new_holder() {
            Some(new) if party.named(&new.name).is_none() => {
                format!("for {}, a new {}", new.name, new.kind_word())
            }
            Some(new) => format!("for {}", new.name),
            None => String::new(),
        }
    }
}

pub struct Parcel {
    pub stack: Stack,
    pub carry: Option<Carry>,
    pub is_attached: bool,
    /// What its row calls it, and that row's number in a report.
    pub written: String,
    pub number: Option<String>,
    /// A report says all that there is to say of owners, even one from before it had that column.
    pub is_of_report: bool,
}

impl From<Stack> for Parcel {
    fn from(stack: Stack) -> Self {
        let (carry, is_attached, written, number, is_of_report) = Default::default();
        Self { stack, carry, is_attached, written, number, is_of_report }
    }
}

/// Each holder's parcels, in the order that they came.
#[derive(Default)]
pub struct Deliveries {
    all: Vec<(HolderId, Vec<(Parcel, Within)>)>,
    by_name: HashMap<Option<String>, usize>,
}

impl Deliveries {
    /// A holder is only added to the party once there is something for it.
    fn index(&mut self, to: &Destination, intake: &mut Intake<'_>) -> Result<usize, Refusal> {
        let name = to.holder.as_ref().map(|(name, _)| name.clone());
        if let Some(&index) = self.by_name.get(&name) {
            return Ok(index);
        }
        let id = match to.new_holder() {
            Some(mut new) => {
                // A secret is not put where the players would see it.
                let is_open =
                    |name: &str| intake.party.named(name).is_some_and(|own| !own.is_hidden());
                if new.is_hidden() && is_open(&new.name) {
                    new.name += " (hidden)";
                }
                intake.holder(&new.name.clone(), |_| Ok(new))?
            }
            None => intake.loot_holder()?,
        };
        let index = self.all.iter().position(|(known, _)| *known == id).unwrap_or_else(|| {
            self.all.push((id, Vec::new()));
            self.all.len() - 1
        });
        self.by_name.insert(name, index);
        Ok(index)
    }

    pub fn add(
        &mut self,
        parcel: Parcel,
        to: &Destination,
        intake: &mut Intake<'_>,
    ) -> Result<(), Refusal> {
        let index = self.index(to, intake)?;
        intake.note_arrival(&parcel.stack, usize::from(!matches!(to.within, Within::Nothing)));
        self.all[index].1.push((parcel, to.within.clone()));
        Ok(())
    }

    /// Has things go into this container: the holder's own, if it has one, and otherwise a new one.
    pub fn open(
        &mut self,
        container: Piece,
        to: &Destination,
        intake: &mut Intake<'_>,
    ) -> Result<Within, Refusal> {
        let (index, name) = (self.index(to, intake)?, container.name.clone());
        let is_plain =
            container.contents.is_empty() && container.price.is_none() && container.qty == 1;
        if is_plain && own_container(&name, self.all[index].0, intake).is_some() {
            let whose = intake.party.name_of(self.all[index].0);
            intake.rows.settle(Fate::Heading(format!("for the {name} that {whose} has")));
            return Ok(Within::Named(name, None));
        }
        let within = Within::Parcel(self.all[index].1.len());
        for stack in pieces::stacks(container, true, intake)? {
            self.add(stack.into(), to, intake)?;
        }
        Ok(within)
    }

    pub fn deliver(self, intake: &mut Intake<'_>) -> Result<(), Refusal> {
        let mut all = self.all.into_iter().filter(|(_, parcels)| !parcels.is_empty());
        all.try_for_each(|(holder, parcels)| deliver(holder, parcels, intake))
    }
}

/// The parcels with their hosts, and the ids of those that stand in for the holder's own containers.
fn hosted(
    holder: HolderId,
    parcels: &[(Parcel, Within)],
    intake: &mut Intake<'_>,
) -> Result<(Vec<Loose>, Vec<StackId>), Refusal> {
    let loose =
        |(parcel, _): &(Parcel, _)| Loose { carry: parcel.carry, ..parcel.stack.clone().into() };
    let mut gear: Vec<Loose> = parcels.iter().map(loose).collect();
    // A spreadsheet may call a dagger in a boot hidden, but only a place keeps things from the players.
    let is_place = intake.party.holder(holder).is_some_and(Holder::is_place);
    gear.iter_mut().for_each(|row| row.stack.hidden &= is_place);
    let numbers = parcels
        .iter()
        .enumerate()
        .filter_map(|(index, (own, _))| Some((own.number.as_ref()?, index)));
    let numbered: HashMap<&String, usize> = numbers.collect();
    let has_names = parcels.iter().any(|(_, within)| matches!(within, Within::Named(..)));
    let names = |index: usize| {
        let Parcel { stack, written, .. } = &parcels[index].0;
        let names =
            [stack.called(), &stack.item.name, written].into_iter().filter(move |_| has_names);
        names.map(move |name| (key(name), index))
    };
    let mut named: HashMap<String, usize> = (0..parcels.len()).rev().flat_map(names).collect();
    let ids = gear.iter().enumerate().rev().map(|(index, row)| (row.stack.item.id.clone(), index));
    let mut listed: HashMap<_, _> = ids.take_while(|_| has_names).collect();
    let mut standing = Vec::new();
    for (index, (parcel, within)) in parcels.iter().enumerate() {
        let host = match within {
            Within::Nothing => None,
            Within::Parcel(host) => Some(*host).filter(|&host| host < index),
            Within::Named(name, number) => {
                let by_number = number.as_ref().and_then(|number| numbered.get(number));
                let host = match by_number.or(named.get(&key(name)).filter(|&&host| host != index))
                {
                    Some(&host) => host,
                    None => {
                        let own = own_container(name, holder, intake);
                        standing.extend(own.as_ref().map(|own| own.id));
                        let (is_own, thing) = (
                            own.is_some(),
                            Thing { category: Some(Category::Container), ..Thing::new(name, 1) },
                        );
                        let stack = own.map_or_else(|| intake.stack(&thing), Ok)?;
                        let host = listed
                            .get(&stack.item.id)
                            .copied()
                            .filter(|&host| host != index && !is_own);
                        let host = host.unwrap_or_else(|| {
                            listed.entry(stack.item.id.clone()).or_insert(gear.len());
                            gear.push(stack.into());
                            gear.len() - 1
                        });
                        named.insert(key(name), host);
                        host
                    }
                };
                Some(host)
            }
        };
        gear[index].host =
            host.map_or(Host::None, if parcel.is_attached { Host::On } else { Host::In });
        // Of two backpacks, later rows mean the later one.
        named.extend(names(index));
    }
    Ok((gear, standing))
}

fn deliver(
    holder: HolderId,
    parcels: Vec<(Parcel, Within)>,
    intake: &mut Intake<'_>,
) -> Result<(), Refusal> {
    let (gear, standing) = hosted(holder, &parcels, intake)?;
    let (refills, mut gear): (Vec<_>, Vec<_>) =
        nest(gear, intake)?.into_iter().partition(|(stack, _)| standing.contains(&stack.id));
    let home = intake.party.holder(holder).map_or(Tag::Loot, Tag::of);
    let is_report = parcels.iter().all(|(parcel, _)| parcel.is_of_report);
    for (stack, carry) in &mut gear {
        let is_said = is_report || stack.owner.is_some();
        stack.owner = if is_said { stack.owner } else { intake.tag_of_loot(holder, stack, *carry) };
        settle(stack, home, intake);
    }
    for (mut refill, _) in refills {
        let around = intake.party.find(refill.id).map_or(home, |found| found.tag());
        for content in &mut refill.contents {
            let is_found = !is_report && intake.party.owner(around) == Owner::Party;
            content.owner = content.owner.or(is_found.then_some(Tag::Loot));
            settle(content, around, intake);
        }
        intake.stow(holder, refill.id, refill.contents)?;
    }
    intake.tell_loot(holder, parcels.len());
    intake.give(holder, gear)
}

/// Leaves "party" and "loot" unsaid where they go without saying.
fn settle(stack: &mut Stack, around: Tag, intake: &Intake<'_>) {
    let is_needless = |tag: Tag| {
        tag.creature().is_none() && intake.party.owner(tag) == intake.party.owner(around)
    };
    stack.owner = stack.owner.filter(|&tag| !is_needless(tag));
    let around = stack.owner.unwrap_or(around);
    stack
        .attached
        .iter_mut()
        .chain(&mut stack.contents)
        .for_each(|own| settle(own, around, intake));
}

/// An empty stand-in for the holder's container of this name.
fn own_container(name: &str, holder: HolderId, intake: &Intake<'_>) -> Option<Stack> {
    let item = intake.catalog.identify(name).map(|found| found.stack.item);
    let is_meant = |stack: &&Stack| {
        stack.item.is_container()
            && stack.qty == 1
            && (key(stack.called()) == key(name) || Some(&stack.item) == item.as_ref())
    };
    let own = intake.party.holder(holder)?.stacks().find(is_meant)?;
    Some(Stack { contents: Vec::new(), ..own.clone() })
}
