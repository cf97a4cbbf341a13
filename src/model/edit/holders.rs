//! Adding, changing and deleting holders, and putting one on another.

use std::sync::Arc;

use super::owners::Terms;
use super::{Draft, Fate, Pick, Spot};
use crate::model::validate::ensure;
use crate::model::{Borne, Cost, Holder, HolderId, Kind, Refusal};

impl Draft<'_> {
    pub(super) fn add_holder(&mut self, holder: &Holder) {
        self.party.enlist(holder.clone());
        self.said.push(format!("Added the {} {}", holder.kind_word(), holder.name));
    }

    pub(super) fn revise_holder(&mut self, revised: &Holder) -> Result<(), Refusal> {
        let holder = self.party.holder_mut(revised.id)?;
        let same_kind =
            std::mem::discriminant(&holder.kind) == std::mem::discriminant(&revised.kind);
        ensure(same_kind, || {
            format!("a {} cannot become a {}", holder.kind_word(), revised.kind_word())
        })?;
        let away = revised.away && !revised.is_place();
        let was_away = holder.away;
        *holder = Holder { items: std::mem::take(&mut holder.items), away, ..revised.clone() };
        self.say(match (was_away, away) {
            (false, true) => {
                format!("{} is away: left out of the pace, plans and shares", revised.name)
            }
            (true, false) => format!("{} is back with the party", revised.name),
            _ => format!("Changed {}", revised.name),
        })?;
        let stays =
            |rider: &&Holder| !rider.away && rider.borne().is_some_and(|b| b.by == revised.id);
        let riders: Vec<HolderId> =
            self.party.holders().filter(stays).map(|rider| rider.id).collect();
        riders
            .into_iter()
            .filter(|_| away && !was_away)
            .try_for_each(|rider| self.bear(rider, None))
    }

    pub(super) fn remove_holder(&mut self, id: HolderId, fate: Fate) -> Result<(), Refusal> {
        let holder = self.party.require(id)?;
        let name = holder.name.clone();
        let picks: Vec<Pick> = holder.items.iter().map(Pick::all).collect();
        let heir = match fate {
            _ if picks.is_empty() => None,
            Fate::Dropped => Some(self.ground()),
            Fate::GivenTo(heir) => Some(heir),
            Fate::Destroyed => None,
        };
        ensure(heir != Some(id), || format!("the gear cannot stay with {name}"))?;
        self.say(format!("Deleted {name}"))?;
        if let Some(heir) = heir {
            let what = self.shift_all(&picks, Spot::on(heir), Terms::Loan)?;
            self.cost = Cost::default();
            self.say(format!("{} has {what}", self.party.name_of(heir)))?;
        } else if !picks.is_empty() {
            self.remove(&picks)?;
        }
        self.party.holders.retain(|holder| holder.id != id);
        self.unhitch(id);
        for holder in &mut self.party.holders {
            if holder.borne().is_some_and(|borne| borne.by == id)
                && let Some(creature) = Arc::make_mut(holder).creature_mut()
            {
                creature.borne = None;
            }
        }
        self.party.change_stacks(
            |stack| stack.owner == Some(id),
            |stack| (stack.owner, stack.was) = (None, None),
        );
        Ok(())
    }

    fn unhitch(&mut self, creature: HolderId) {
        if let Some(vehicle) = self.party.pulled_by(creature).map(|vehicle| vehicle.id)
            && let Ok(Holder { kind: Kind::Vehicle(vehicle), .. }) = self.party.holder_mut(vehicle)
        {
            vehicle.team.retain(|&id| id != creature);
        }
    }

    /// Frees the creature from whatever it was on or pulling, and returns its name.
    fn place_creature(&mut self, id: HolderId, borne: Option<Borne>) -> Result<String, Refusal> {
        self.unhitch(id);
        let holder = self.party.holder_mut(id)?;
        let (name, kind) = (holder.name.clone(), holder.kind_word());
        holder.creature_mut().ok_or_else(|| format!("{name} is a {kind}, not a creature"))?.borne =
            borne;
        Ok(name)
    }

    pub(super) fn bear(&mut self, id: HolderId, borne: Option<Borne>) -> Result<(), Refusal> {
        let name = self.place_creature(id, borne)?;
        self.say(match borne {
            Some(borne) => {
                format!("{name} {} {}", borne.how.phrase(), self.party.name_of(borne.by))
            }
            None => format!("{name} goes on foot"),
        })
    }

    pub(super) fn hitch(&mut self, creature: HolderId, vehicle: HolderId) -> Result<(), Refusal> {
        let name = self.place_creature(creature, None)?;
        let Holder { name: pulled, kind, .. } = self.party.holder_mut(vehicle)?;
        let Kind::Vehicle(vehicle) = kind else {
            return Err(format!("{pulled} is not a vehicle").into());
        };
        vehicle.team.push(creature);
        let sentence = format!("{name} pulls {pulled}");
        self.say(sentence)
    }
}
