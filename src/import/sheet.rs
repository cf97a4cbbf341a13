//! What all character sheets share: runes and materials by name, feats that raise limits, and
//! what happens when the character is in the party already.

use super::compare::compare;
use super::intake::{Intake, Thing};
use super::json::Node;
use super::nest::{Host, Loose, nest};
use super::rows::{Correction, Fate, describe};
use super::{Resent, pieces};
use crate::catalog::{self, RuneKind};
use crate::model::{
    Bonus, Bulk, Carry, Category, Found, Game, Holder, HolderId, Kind, Money, Precious, Refusal,
    Stack, Supply, Tag,
};
use crate::phrase::Setting;
use crate::text::capitalised;
use crate::text::name::key;
use crate::text::number::counted;

const STARFINDER_CLASSES: [&str; 8] = [
    "envoy",
    "mystic",
    "operative",
    "solarian",
    "soldier",
    "witchwarper",
    "mechanic",
    "technomancer",
];

/// The bonuses that come from feats, and so are a sheet's to give and take away.
const FEATS: [&str; 4] = ["Hefty Hauler", "Robust", "Walking Armory", OTHER_BONUS];

/// One that a sheet counts without saying what it is from.
pub const OTHER_BONUS: &str = "Bulk limit bonus";

/// The bonuses of the feats and features with these names.
pub fn bonuses<'a>(names: impl Iterator<Item = &'a str>, constitution: i32) -> Vec<Bonus> {
    let names: Vec<String> = names.map(key).collect();
    let armory = Bonus::new("Walking Armory", (constitution + 1).div_euclid(2), constitution);
    let known = Bonus::presets().into_iter().chain([armory]);
    known
        .filter(|bonus| FEATS.contains(&bonus.name.as_str()) && names.contains(&key(&bonus.name)))
        .collect()
}

/// Gives the stack a sheet's count: `most` uses in a unit, of which the first has `left`.
pub fn count_uses(stack: &mut Stack, most: u32, left: u32) {
    // Sheets give one use to all sorts of things, and to some that have seven.
    let listed = Supply::listed(&stack.item);
    if stack.item.coin.is_none() && (most > 1 || (most == 1 && listed.is_none_or(|uses| uses == 1)))
    {
        stack.uses = Some(most).filter(|_| listed != Some(most));
        stack.used = most.saturating_sub(left);
    }
}

/// An alchemist's infused item is worth nothing, and shoddy work half, as is all that is on them.
pub fn cheapen(stack: &mut Stack, is_temporary: bool, is_shoddy: bool, game: Game) {
    if stack.item.coin.is_some() || !(is_temporary || is_shoddy) {
        return;
    }
    let cheap = |whole: crate::model::Value| {
        if is_temporary { Money::ZERO } else { whole.halved().rounded_down() }
    };
    let on_it: crate::model::Value = stack.attached.iter().map(|on| on.value_of(1, game)).sum();
    stack.price = Some(cheap(stack.value_of(1, game).less(on_it)));
    stack.attached.iter_mut().for_each(|on| on.price = Some(cheap(on.value_of(1, game))));
    stack.note = format!("{} {}.", stack.note, if is_temporary { "Temporary" } else { "Shoddy" })
        .trim()
        .into();
}

/// The catalog has one rune for `greater Fire Resistant` and `Energy Resistant - Cold`. Gives its
/// name, and the energy.
fn resistance(name: &str) -> Option<(String, String)> {
    let words = key(name);
    let is_energy = |word: &&str| ["acid", "cold", "electricity", "fire", "sonic"].contains(word);
    let energy = words.split(' ').find(is_energy).filter(|_| words.contains("resistant"))?;
    let degree = if words.contains("greater") { " (Greater)" } else { "" };
    Some((format!("Energy-Resistant{degree}"), capitalised(energy.into())))
}

/// `greaterStriking` as `greater Striking`.
fn spaced(camel_case: &str) -> String {
    let space = |c: char| c.is_uppercase().then_some(' ').into_iter().chain([c]);
    camel_case
        .chars()
        .flat_map(space)
        .collect::<String>()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

impl Intake<'_> {
    /// A class tells which game a sheet is for, where nothing else in it does.
    pub fn class_is(&mut self, class: Option<&str>, who: &str) {
        if let Some(class) = class.map(key).filter(|class| class != "animal companion") {
            let is_starfinder = class.split(' ').any(|word| STARFINDER_CLASSES.contains(&word));
            self.source_is_for(
                if is_starfinder { Game::Starfinder } else { Game::Pathfinder },
                who,
            );
        }
    }

    fn attach(&mut self, host: &mut Stack, rune: Stack) {
        // A name such as "+1 Striking Spear" has brought its runes already, and a specific item has its own.
        let is_same = |known: &Stack| known.item.id == rune.item.id && known.note == rune.note;
        if host.item.coin.is_none()
            && !host.item.has_built_in(&rune.item)
            && !host.attached.iter().any(is_same)
        {
            host.attached.push(rune);
        }
    }

    /// Attaches the rune or upgrade of this name.
    pub fn etch(&mut self, host: &mut Stack, name: &str) -> Result<(), Refusal> {
        let name = if name.contains(' ') { name.into() } else { spaced(name) };
        let (name, note) = resistance(&name).unwrap_or((name, String::new()));
        let item = match self.catalog.attachment(&name).cloned() {
            Some(item) => item,
            None => {
                let name = format!("{name} (rune)");
                let (category, bulk) = (Some(Category::Rune), Some(Bulk::Negligible));
                self.stack(&Thing { category, bulk, ..Thing::new(&name, 1) })?.item
            }
        };
        self.attach(host, Stack { note, ..Stack::new(item, 1) });
        Ok(())
    }

    /// Attaches a fundamental rune, given by its strength or by its name.
    pub fn etch_fundamental(
        &mut self,
        host: &mut Stack,
        kind: RuneKind,
        rune: &Node<'_>,
    ) -> Result<(), Refusal> {
        if let Some(name) = rune.text().filter(|text| text.parse::<u32>().is_err()) {
            return self.etch(host, name);
        }
        let strength = rune.small()?.max(0).unsigned_abs();
        match self.catalog.fundamental(kind, strength, &host.item).cloned() {
            Some(item) => self.attach(host, Stack::new(item, 1)),
            None if strength > 0 => self.etch(host, &format!("+{strength} {kind}"))?,
            None => {}
        }
        Ok(())
    }

    /// Reads `runes` and `material` as Foundry keeps them, and Wanderer's Guide after it.
    pub fn adorn(&mut self, stack: &mut Stack, facts: &Node<'_>) -> Result<(), Refusal> {
        for kind in <RuneKind as strum::VariantArray>::VARIANTS {
            self.etch_fundamental(stack, *kind, &facts.get("runes").get(&key(&kind.to_string())))?;
        }
        for rune in facts.get("runes.property").list()? {
            if let Some(name) = rune.text().or(rune.get("name").text()) {
                self.etch(stack, name)?;
            }
        }
        if let Some(material) = facts.get("material.type").text() {
            self.make_of(
                stack,
                &format!("{material} ({})", facts.get("material.grade").text().unwrap_or("")),
            );
        }
        Ok(())
    }

    /// Sets the material from text such as `Silver (Low-Grade)`. One that is not known goes in the note.
    pub fn make_of(&mut self, stack: &mut Stack, text: &str) {
        let (name, grade) = text.split_once('(').unwrap_or((text, ""));
        let grade = key(grade).split(' ').next().and_then(|word| word.parse().ok());
        match catalog::material(name) {
            _ if stack.item.coin.is_some() => {}
            Some(material) => stack.material = Some(Precious::new(material, grade)),
            None => {
                self.remark(format!(
                    "the material {} is not known, so it is in the note of {}",
                    name.trim(),
                    stack.called()
                ));
                stack.note = format!("{} Made of {}.", stack.note, text.trim_end_matches(" ()"))
                    .trim()
                    .into();
            }
        }
    }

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
            let id = holder.id;
            self.summary
                .done
                .push(format!("Added the {} {name}{about} with {rows}.", holder.kind_word()));
            self.party.enlist(holder);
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
