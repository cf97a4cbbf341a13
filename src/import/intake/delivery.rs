//! Taking a document's stacks to their holders, and into the containers that they name.

use std::collections::HashMap;
use std::sync::Arc;

use super::items::SourceItem;
use super::nest::{FlatStack, Host, nest};
use super::pieces;
use super::state::{Intake, kind_of};
use crate::import::summary::rows::RowResult;
use crate::model::{
    Category, HardLimit, Holder, HolderKind, IncomingStack, Landing, Place, Refusal, Spot, Stack,
    StackId,
};
use crate::phrase::{Piece, Reading};
use crate::text::name::{comparable_name, name_key};
use crate::text::{self, number::counted};

#[derive(Clone, Default)]
pub enum Within {
    #[default]
    Nothing,
    /// The container that this row of the summary has opened.
    Row(usize),
    /// A container by name: a parcel in the same import, one that the holder has, or else a new
    /// one. A report also gives the parcel's number.
    Named(String, Option<String>),
}

#[derive(Clone, Default)]
pub struct Destination {
    /// The holder, as it would be added if the party has none with its name.
    pub holder: Option<Arc<Holder>>,
    pub within: Within,
    pub is_hidden: bool,
}

impl Destination {
    /// A destination on another holder, which stays hidden if this one is.
    pub fn on(&self, holder: Holder) -> Self {
        Self {
            is_hidden: self.is_hidden || holder.is_hidden(),
            holder: Some(Arc::new(holder)),
            within: Within::Nothing,
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.holder.as_ref().map(|holder| holder.name.as_str())
    }
}

pub struct Parcel {
    pub flat: FlatStack,
    pub within: Within,
    pub is_attached: bool,
    /// What its row calls it, and that row's number in a report.
    pub written: String,
    pub number: Option<String>,
    /// The row of the summary that opened it as a container.
    pub opened_by: Option<usize>,
}

impl From<Stack> for Parcel {
    fn from(stack: Stack) -> Self {
        Self {
            flat: stack.into(),
            within: Within::Nothing,
            is_attached: false,
            written: String::new(),
            number: None,
            opened_by: None,
        }
    }
}

/// Each holder's parcels, in the order that they came. A holder joins the party only if it gets
/// some.
#[derive(Default)]
pub struct Deliveries {
    all: Vec<(Holder, Vec<Parcel>)>,
    by_name: HashMap<String, usize>,
    by_destination: HashMap<(Option<String>, bool), usize>,
    /// The rows that name a container which the holder already has.
    reopened: HashMap<usize, String>,
    /// The animals and vehicles among the loot.
    mounts_and_vehicles: Vec<Holder>,
}

impl Deliveries {
    fn index(&mut self, to: &Destination, intake: &mut Intake<'_>) -> Result<usize, Refusal> {
        let asked = (to.name().map(String::from), to.is_hidden);
        if let Some(&index) = self.by_destination.get(&asked) {
            return Ok(index);
        }
        let mut holder = match &to.holder {
            Some(holder) => Holder::clone(holder),
            None => Holder::place(usual_name(to.is_hidden, intake)?),
        };
        if let Some(place) = holder.as_place().filter(|_| to.is_hidden) {
            // Hidden loot must not go to a place that the players know.
            let awaited = |name: &str| {
                self.by_name.get(&comparable_name(name)).map(|&index| &self.all[index].0)
            };
            let mut name = holder.name;
            while intake
                .party()
                .holder_named(&name)
                .or(awaited(&name))
                .is_some_and(|known| !known.is_hidden())
            {
                name += " (hidden)";
            }
            holder = Holder {
                away: holder.away,
                ..Holder::new(&name, HolderKind::Place(Place { hidden: true, ..place }))
            };
        }
        if !self.by_name.contains_key(&comparable_name(&holder.name)) {
            HardLimit::Holders.check(self.all.len() + 1)?;
        }
        let index = *self.by_name.entry(comparable_name(&holder.name)).or_insert(self.all.len());
        self.all.extend((index == self.all.len()).then(|| (holder, Vec::new())));
        self.by_destination.insert(asked, index);
        Ok(index)
    }

    /// The holder that the destination means. It is added to the party now if it is new.
    pub fn holder(&mut self, to: &Destination, intake: &mut Intake<'_>) -> Result<Holder, Refusal> {
        let index = self.index(to, intake)?;
        let holder = &self.all[index].0;
        intake.add_holders(vec![holder.clone()])?;
        let joined = intake.party().holder_named(&holder.name).ok_or_else(Refusal::gone)?;
        Ok(Holder { id: joined.id, ..Holder::new(&joined.name, joined.kind.clone()) })
    }

    /// Records that the last row names this holder.
    pub fn announce(&mut self, to: &Destination, intake: &mut Intake<'_>) -> Result<(), Refusal> {
        let index = self.index(to, intake)?;
        let holder = &self.all[index].0;
        let new = intake
            .party()
            .holder_named(&holder.name)
            .is_none()
            .then(|| format!(", a new {}", kind_of(holder)));
        intake.rows.set_result(RowResult::Heading(format!(
            "for {}{}",
            holder.name,
            new.unwrap_or_default()
        )));
        Ok(())
    }

    pub fn add(
        &mut self,
        mut parcel: Parcel,
        to: &Destination,
        intake: &mut Intake<'_>,
    ) -> Result<(), Refusal> {
        let index = self.index(to, intake)?;
        parcel.within = match &to.within {
            Within::Row(row) if self.reopened.contains_key(row) => {
                Within::Named(self.reopened[row].clone(), None)
            }
            within => within.clone(),
        };
        intake.note_arrival(&parcel.flat.stack, usize::from(!matches!(to.within, Within::Nothing)));
        self.all[index].1.push(parcel);
        Ok(())
    }

    /// Sends the last row's things to one destination. With `opens`, its last thing is the
    /// container for the rows under it.
    pub fn take(
        &mut self,
        reading: Reading,
        opens: bool,
        to: &Destination,
        intake: &mut Intake<'_>,
    ) -> Result<(), Refusal> {
        let mut pieces = pieces::record_reading(reading, intake)?;
        let container = pieces.pop_if(|last| opens && last.can_hold());
        for piece in pieces {
            let may_join = !to.is_hidden && !piece.is_evident() && piece.qty <= 20;
            if let Some(holder) =
                may_join.then(|| intake.catalog.mount_or_vehicle(&piece.name)).flatten()
            {
                intake.rows.set_result(RowResult::Heading(format!(
                    "{}: {}",
                    holder.name,
                    counted(piece.qty as usize, &format!("new {}", holder.kind_word()))
                )));
                self.mounts_and_vehicles.extend(std::iter::repeat_n(holder, piece.qty as usize));
                HardLimit::Holders.check(self.mounts_and_vehicles.len())?;
                continue;
            }
            for stack in pieces::stacks(piece, false, intake)? {
                self.add(stack.into(), to, intake)?;
            }
        }
        container.map_or(Ok(()), |container| self.open(container, to, intake))
    }

    /// Makes later rows go into this container: the holder's own if it has one, and otherwise a new
    /// one.
    fn open(
        &mut self,
        container: Piece,
        to: &Destination,
        intake: &mut Intake<'_>,
    ) -> Result<(), Refusal> {
        let index = self.index(to, intake)?;
        let row = intake.rows.all.len() - 1;
        let is_plain =
            container.contents.is_empty() && container.price.is_none() && container.qty == 1;
        let whose = &self.all[index].0.name;
        if is_plain && own_container(&container.name, whose, intake).is_some() {
            intake.rows.set_result(RowResult::Heading(format!(
                "for the {} that {whose} has",
                container.name
            )));
            self.reopened.insert(row, container.name);
            return Ok(());
        }
        for (nth, stack) in pieces::stacks(container, true, intake)?.into_iter().enumerate() {
            self.add(Parcel { opened_by: (nth == 0).then_some(row), ..stack.into() }, to, intake)?;
        }
        Ok(())
    }

    pub fn deliver(mut self, intake: &mut Intake<'_>) -> Result<(), Refusal> {
        // Add animals and vehicles first, so that loot under the heading "Wagon" goes on the wagon
        // that the list has.
        for holder in self.mounts_and_vehicles {
            intake.add_holders(vec![Holder::new(
                &intake.party().unused_name(&holder.name),
                holder.kind,
            )])?;
        }
        self.all.retain(|(_, parcels)| !parcels.is_empty());
        intake.add_holders(self.all.iter().map(|(holder, _)| holder.clone()).collect())?;
        let mut deliveries = Vec::new();
        for (Holder { name, .. }, parcels) in self.all {
            let holder = intake.party().holder_named(&name).ok_or_else(Refusal::gone)?;
            let spot = Spot::on(holder.id);
            let done = format!("{} to {}.", counted(parcels.len(), "stack"), holder.name);
            intake.summary.done.push(done);
            let (gear, stand_ins) = with_hosts(&name, parcels, intake)?;
            let mut loose = nest(gear, intake)?;
            for IncomingStack { stack, .. } in
                loose.extract_if(.., |new| stand_ins.contains(&new.stack.id))
            {
                let inside = Spot { landing: Landing::Inside(stack.id), ..spot };
                deliveries
                    .push((stack.contents.into_iter().map(IncomingStack::from).collect(), inside));
            }
            deliveries.push((loose, spot));
        }
        intake.deliver(deliveries)
    }
}

/// The name of the holder for loot that names no holder.
fn usual_name<'a>(is_hidden: bool, intake: &mut Intake<'a>) -> Result<&'a str, Refusal> {
    intake.summary.has_loose_loot = true;
    let Some(name) = intake.options.to.as_deref().map(str::trim) else {
        return Ok(if is_hidden { "Hidden loot" } else { "Loot" });
    };
    let names = intake.party().holders().map(|holder| &holder.name);
    let is_slip = |known: &String| {
        strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase()) <= known.len() / 4
    };
    match intake.party().holder_named(name).is_none() && names.clone().any(is_slip) {
        true => Err(text::unknown_word_message("holder", name, names).into()),
        false => Ok(name),
    }
}

/// Finds each parcel's host. Also returns the ids of the stacks that stand in for containers which
/// the holder already has.
fn with_hosts(
    holder: &str,
    parcels: Vec<Parcel>,
    intake: &mut Intake<'_>,
) -> Result<(Vec<FlatStack>, Vec<StackId>), Refusal> {
    let indexed = || parcels.iter().zip(0..);
    let by_number: HashMap<&String, usize> =
        indexed().filter_map(|(parcel, index)| Some((parcel.number.as_ref()?, index))).collect();
    let by_row: HashMap<usize, usize> =
        indexed().filter_map(|(parcel, index)| Some((parcel.opened_by?, index))).collect();
    let has_names = parcels.iter().any(|parcel| matches!(parcel.within, Within::Named(_, None)));
    let names = |index: usize| {
        let Parcel { flat: FlatStack { stack, .. }, written, .. } = &parcels[index];
        let names = [stack.plain_name(), &stack.item.name, written].into_iter();
        names.filter(move |_| has_names).map(move |name| (name_key(name), index))
    };
    let mut by_name: HashMap<String, usize> = (0..parcels.len()).rev().flat_map(names).collect();
    let mut hosts = Vec::new();
    let mut added = Vec::new();
    let mut stand_ins = Vec::new();
    for (parcel, index) in indexed() {
        let host = match &parcel.within {
            Within::Nothing => None,
            Within::Row(row) => by_row.get(row).copied(),
            Within::Named(name, number) => {
                // `Bag of Holding` is listed as a Spacious Pouch.
                let by_item =
                    || by_name.get(&name_key(&intake.catalog.recognise(name)?.stack.item.name));
                let listed = number
                    .as_ref()
                    .and_then(|number| by_number.get(number))
                    .or_else(|| by_name.get(&name_key(name)))
                    .or_else(by_item);
                let host = listed
                    .copied()
                    .filter(|&host| host != index)
                    .unwrap_or(parcels.len() + added.len());
                if host == parcels.len() + added.len() {
                    let stack = own_container(name, holder, intake);
                    stand_ins.extend(stack.as_ref().map(|stack| stack.id));
                    let new = SourceItem {
                        category: Some(Category::Container),
                        ..SourceItem::new(name, 1)
                    };
                    added.push(FlatStack::from(stack.map_or_else(|| intake.stack(&new), Ok)?));
                    by_name.insert(name_key(name), host);
                }
                Some(host)
            }
        };
        hosts.push(host.map_or(Host::None, if parcel.is_attached { Host::On } else { Host::In }));
        // If there are two backpacks, later rows mean the later one.
        by_name.extend(names(index));
    }
    let gear =
        parcels.into_iter().zip(hosts).map(|(parcel, host)| FlatStack { host, ..parcel.flat });
    Ok((gear.chain(added).collect(), stand_ins))
}

/// An empty stand-in for the holder's container of this name.
fn own_container(name: &str, holder: &str, intake: &Intake<'_>) -> Option<Stack> {
    let item = intake.catalog.recognise(name).map(|recognised| recognised.stack.item);
    let is_meant = |stack: &&Stack| {
        stack.item.is_container()
            && stack.qty == 1
            && (name_key(stack.plain_name()) == name_key(name)
                || Some(&stack.item) == item.as_ref())
    };
    let stack = intake.party().holder_named(holder)?.all_stacks().find(is_meant)?;
    Some(Stack { contents: Vec::new(), ..stack.clone() })
}
