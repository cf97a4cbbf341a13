//! A sheet's character joining the party, or bringing the one of its name up to date.

use super::compare::compare;
use super::intake::Intake;
use super::nest::{Host, Loose, nest};
use super::rows::{Correction, Fate, describe};
use super::sheet::FEATS;
use super::{Resent, pieces};
use crate::model::{Carry, Found, Holder, HolderId, Kind, Refusal, Stack, Tag};
use crate::phrase::Setting;
use crate::text::number::counted;

impl Intake<'_> {
    /// As `give`, where what a sheet has dropped goes to the ground.
    pub fn hand_over(
        &mut self,
        holder: HolderId,
        gear: Vec<(Stack, Option<Carry>)>,
    ) -> Result<(), Refusal> {
        let (mut dropped, gear): (Vec<_>, Vec<_>) =
            gear.into_iter().partition(|(stack, _)| stack.was.is_some());
        self.give(holder, gear)?;
        if dropped.is_empty() {
            return Ok(());
        }
        let ground = self
            .party
            .ground()
            .map_or_else(|| self.party.new_ground().name, |own| own.name.clone());
        let ground = self.holder(&ground, |name| Ok(Holder::place(name)))?;
        dropped.iter_mut().for_each(|(stack, _)| stack.owner = Some(Tag::Name(holder)));
        self.give(ground, dropped)
    }

    /// Enters a row for each stack, and gives the gear as the user has corrected those.
    fn list(&mut self, mut gear: Vec<Loose>) -> Result<Vec<(Stack, Option<Carry>)>, Refusal> {
        for index in 0..gear.len() {
            let text = describe(&gear[index].stack);
            let mut stacks = Vec::new();
            match self.rows.open(0, "", &text) {
                None => stacks.push(gear[index].stack.clone()),
                Some(Correction::Loot(phrase)) => {
                    for piece in pieces::account(self.grammar().read(&phrase, Setting::Cell), self)?
                    {
                        stacks.extend(pieces::stacks(piece, false, self)?);
                    }
                }
                Some(_) => self.rows.pass_over(&text, "it was left out by hand"),
            }
            let (host, mut stacks) = (gear[index].host, stacks.into_iter());
            stacks
                .as_slice()
                .iter()
                .for_each(|own| self.note_arrival(own, host.index().map_or(0, |_| 1)));
            match stacks.next() {
                Some(stack) => gear[index].stack = stack,
                None => {
                    let outside = host.index().map_or(Host::None, Host::In);
                    gear.iter_mut()
                        .filter(|row| row.host.index() == Some(index))
                        .for_each(|row| row.host = outside);
                    (gear[index].host, gear[index].stack.qty) = (Host::None, 0);
                }
            }
            gear.extend(stacks.map(|stack| Loose { host, ..stack.into() }));
        }
        Ok(nest(gear, self)?.into_iter().filter(|(stack, _)| stack.qty > 0).collect())
    }

    /// Adds a holder with its gear, or brings one of that name up to date.
    pub fn arrive(&mut self, holder: Holder, gear: Vec<Loose>) -> Result<(), Refusal> {
        let rows = if gear.is_empty() { "no gear".into() } else { counted(gear.len(), "stack") };
        let name = holder.name.clone();
        let about = holder.creature().map(|own| {
            let level = own.level.map(|level| format!("level {level}, ")).unwrap_or_default();
            format!(" ({level}{}, Str {:+}, Speed {})", own.size, own.strength, own.speed)
        });
        let about = about.unwrap_or_default();
        self.rows.enter(0, &name, Fate::Heading(format!("a {}{about}", holder.kind_word())));
        let Some(known) = self.party.named(&name).map(|known| known.id) else {
            self.summary
                .done
                .push(format!("Added the {} {name}{about} with {rows}.", holder.kind_word()));
            let id = self.party.enlist(holder);
            let gear = self.list(gear)?;
            return self.hand_over(id, gear);
        };
        let (is_place, resent) = (holder.is_place(), self.options.resent);
        self.update(known, holder)?;
        if is_place && resent == Resent::Keep {
            self.summary.done.push(format!("Added {rows} to {name}."));
            let gear = self.list(gear)?;
            return self.hand_over(known, gear);
        }
        let gear = nest(gear, self)?;
        let (differing, taken) = compare(known, &gear, self)?;
        let ending = match (resent, taken) {
            (Resent::Replace, _) => {
                self.strip(known)?;
                self.hand_over(known, gear)?;
                format!("replaced the gear with {rows}")
            }
            _ if differing == 0 => "the gear is the same".into(),
            (_, 0) => format!("kept the party's gear, with {}", counted(differing, "difference")),
            _ => {
                format!("took the sheet's side in {taken} of {}", counted(differing, "difference"))
            }
        };
        self.summary.done.push(format!("Updated {name}{about}, and {ending}."));
        Ok(())
    }

    /// Takes a sheet's figures for the holder of its name.
    fn update(&mut self, known: HolderId, new: Holder) -> Result<(), Refusal> {
        let old = self.party.holder_mut(known)?;
        let (was, is, name) = (old.kind_word(), new.kind_word(), new.name);
        match (&mut old.kind, new.kind) {
            (Kind::Creature(old), Kind::Creature(new)) => {
                (old.size, old.strength, old.speed) = (new.size, new.strength, new.speed);
                old.level = new.level.or(old.level);
                let is_from_sheet = |name: &str| {
                    FEATS.contains(&name) || new.bonuses.iter().any(|b| b.name == name)
                };
                old.bonuses.retain(|bonus| !is_from_sheet(&bonus.name));
                old.bonuses.extend(new.bonuses);
            }
            (Kind::Vehicle(_), Kind::Vehicle(_)) | (Kind::Place { .. }, Kind::Place { .. }) => {}
            // Notes that came first have made a place of the character's name.
            (Kind::Place { hidden: false }, kind @ Kind::Creature(_)) => {
                let mut holder = Holder { kind, ..old.clone() };
                let gear = std::mem::take(&mut holder.items).into_iter().map(|stack| (stack, None));
                let came_in = self.summary.came_in;
                self.party.holders.retain(|own| own.id != known);
                self.party.enlist(holder);
                self.give(known, gear.collect())?;
                self.summary.came_in = came_in;
                self.remark(format!("{name} was a place, and is now a {is} with what was there"));
            }
            _ => {
                let why = format!("{name} is a {is}, but the party has a {was} of that name");
                return Err(format!("{why}: rename one").into());
            }
        }
        Ok(())
    }

    /// Takes away a holder's gear. What it only carries for others is on no sheet of its own, and stays.
    fn strip(&mut self, id: HolderId) -> Result<(), Refusal> {
        let (game, holder) = (self.game(), self.party.holder_mut(id)?);
        let theirs = |stack: &Stack| stack.owner.is_some_and(|tag| tag != Tag::Name(id));
        let mut lent = Vec::new();
        for found in
            Found::all(holder).into_iter().filter(|own| !own.around.iter().any(|host| theirs(host)))
        {
            let bare = Stack { contents: Vec::new(), ..found.stack.clone() };
            match theirs(found.stack) {
                true => lent.push(Stack { carry: Carry::Carried, ..found.stack.clone() }),
                false if found.is_attached() => {}
                false => self.summary.went_out.add(&bare, game),
            }
        }
        holder.items = lent;
        Ok(())
    }
}
