//! A sheet that is sent again, held against the gear that the party has for its character.

use std::collections::HashMap;
use std::sync::Arc;

use super::Resent;
use super::intake::Intake;
use super::rows::{Correction, Difference, Fate, Side, describe};
use crate::model::{Carry, Found, Game, Holder, HolderId, Money, Refusal, Stack, StackId, Tag};

impl Difference {
    /// `only on the sheet: skipped`.
    pub fn told(&self) -> String {
        let Self { side, sheet, is_taken, .. } = self;
        match (side, is_taken) {
            (Side::Sheet, true) => format!("{side}: added"),
            (Side::Sheet, false) => format!("{side}: skipped"),
            (Side::Party, true) => format!("{side}: removed"),
            (Side::Party, false) => format!("{side}: kept"),
            (Side::Both, true) => format!("{side}: the sheet's {sheet} replaces it"),
            (Side::Both, false) => format!("{side}: kept, and the sheet's {sheet} skipped"),
        }
    }
}

/// A stack without its contents, and where it is.
#[derive(Clone)]
struct Placed {
    stack: Stack,
    carry: Option<Carry>,
    /// The item id of its container.
    inside: Option<Arc<str>>,
    /// It is the character's own, and not only carried for another.
    is_own: bool,
}

/// All that either side has of one kind of thing.
#[derive(Default)]
struct Kind {
    sheet: Vec<Placed>,
    party: Vec<Placed>,
}

/// Money is one kind, and a scroll's spell makes it a kind of its own.
fn kind_of(stack: &Stack) -> String {
    let holds_spell = ["scroll", "wand"].iter().any(|name| stack.item.has_trait(name))
        || stack.item.id.starts_with("spell-");
    match stack.item.coin {
        Some(_) => String::new(),
        None if holds_spell => format!("{} {}", stack.item.id, stack.called().to_lowercase()),
        None => stack.item.id.to_string(),
    }
}

/// What tells two of a kind apart. Names, notes, Prices and uses are the table's to keep.
fn make_of(stack: &Stack) -> String {
    let fitted = stack.attached.iter().filter(|on| on.item.is_attachment());
    let mut parts: Vec<&str> = fitted.map(|on| &*on.item.id).collect();
    parts.sort_unstable();
    let material = stack.material.as_ref().map(|made| (&made.material.id, made.grade));
    format!("{} {parts:?} {material:?} {} {}", stack.item.id, stack.grade, stack.size)
}

fn flatten(stack: &Stack, carry: Option<Carry>, inside: Option<&Stack>, into: &mut Vec<Placed>) {
    let (bare, inside) =
        (Stack { contents: Vec::new(), ..stack.clone() }, inside.map(|own| own.item.id.clone()));
    into.push(Placed { stack: bare, carry, inside, is_own: true });
    stack.contents.iter().for_each(|content| flatten(content, None, Some(stack), into));
}

impl Kind {
    /// For each make, how many more the sheet has than the party.
    fn surplus(&self) -> HashMap<String, i64> {
        let mut surplus = HashMap::new();
        let signed =
            self.sheet.iter().map(|own| (own, 1)).chain(self.party.iter().map(|own| (own, -1)));
        for (placed, sign) in signed {
            *surplus.entry(make_of(&placed.stack)).or_insert(0) +=
                sign * i64::from(placed.stack.qty);
        }
        // What is carried for others may be on the sheet, and need not be.
        for lent in self.party.iter().filter(|own| !own.is_own) {
            surplus
                .entry(make_of(&lent.stack))
                .and_modify(|own| *own = (*own + i64::from(lent.stack.qty)).min(0.max(*own)));
        }
        surplus.retain(|_, surplus| *surplus != 0);
        surplus
    }

    fn difference(&self, game: Game) -> Option<Difference> {
        let money = |side: &[Placed]| {
            side.iter()
                .filter(|own| own.is_own)
                .map(|own| own.stack.money())
                .sum::<Option<Money>>()
                .filter(|&sum| sum > Money::ZERO)
        };
        let tell = |side: &[Placed]| match money(side) {
            Some(sum) => sum.show(game),
            None => {
                let mut merged = Vec::new();
                for own in side.iter().filter(|own| own.is_own) {
                    match merged
                        .iter_mut()
                        .find(|like: &&mut Stack| make_of(like) == make_of(&own.stack))
                    {
                        Some(like) => like.qty = like.qty.saturating_add(own.stack.qty),
                        None => merged.push(own.stack.clone()),
                    }
                }
                merged.iter().map(describe).collect::<Vec<_>>().join(", ")
            }
        };
        let (sheet, party) = (tell(&self.sheet), tell(&self.party));
        let is_same_money = money(&self.sheet).is_some() && sheet == party;
        let side = match (sheet.is_empty(), self.party.is_empty()) {
            _ if is_same_money || self.surplus().is_empty() => return None,
            (true, _) => Side::Party,
            (_, true) => Side::Sheet,
            _ => Side::Both,
        };
        Some(Difference { side, sheet, party, is_taken: false })
    }

    /// Makes the party's as the sheet's, and leaves alone each stack that can stay as it is.
    fn take(self, owner: HolderId, intake: &mut Intake<'_>) -> Result<Vec<Placed>, Refusal> {
        let mut surplus = self.surplus();
        if let ([new], [old]) = (&self.sheet[..], &self.party[..])
            && old.is_own
            && (new.stack.qty, old.stack.qty, &new.stack.item.id) == (1, 1, &old.stack.item.id)
        {
            let game = intake.game();
            intake.summary.came_in.add(&new.stack, game);
            intake.summary.went_out.add(&old.stack, game);
            let Stack { attached, material, grade, size, .. } = new.stack.clone();
            let loaded = old.stack.attached.iter().filter(|on| !on.item.is_attachment()).cloned();
            let attached: Vec<Stack> =
                attached.into_iter().filter(|on| on.item.is_attachment()).chain(loaded).collect();
            change(old.stack.id, intake, |stack| {
                (stack.attached, stack.material) = (attached.clone(), material.clone());
                (stack.grade, stack.size) = (grade, size);
            })?;
            return Ok(Vec::new());
        }
        let mut part = |placed: &Placed, sign: i64| {
            let left = surplus.get_mut(&make_of(&placed.stack))?;
            let qty = (*left * sign).clamp(0, placed.stack.qty.into());
            *left -= qty * sign;
            Some(qty as u32).filter(|&qty| qty > 0)
        };
        let mut own: Vec<&Placed> = self.party.iter().filter(|placed| placed.is_own).collect();
        // What the character has with them goes before what a mount carries for them.
        own.sort_by_cached_key(|placed| {
            intake.party.find(placed.stack.id).map(|found| found.holder.id != owner)
        });
        for placed in own {
            if let Some(qty) = part(placed, -1) {
                intake.summary.went_out.add(&placed.stack.copy(qty), intake.party.game);
                change(placed.stack.id, intake, |stack| _ = stack.split_off(qty))?;
            }
        }
        let added = |mut placed: Placed| {
            let qty = part(&placed, 1)?;
            placed.stack.split_off(placed.stack.qty - qty);
            Some(placed)
        };
        Ok(self.sheet.into_iter().filter_map(added).collect())
    }
}

/// A stack that is left with no units goes, and its contents take its place.
fn change(id: StackId, intake: &mut Intake<'_>, edit: impl Fn(&mut Stack)) -> Result<(), Refusal> {
    fn within(list: &mut Vec<Stack>, id: StackId, edit: &dyn Fn(&mut Stack)) {
        let Some(index) = list.iter().position(|stack| stack.id == id) else {
            return list.iter_mut().for_each(|stack| within(&mut stack.contents, id, edit));
        };
        edit(&mut list[index]);
        if list[index].qty == 0 {
            let Stack { contents, owner, .. } = list.remove(index);
            let spilled = |stack: Stack| Stack {
                carry: Carry::Carried,
                owner: stack.owner.or(owner),
                ..stack
            };
            list.splice(index..index, contents.into_iter().map(spilled));
        }
    }
    let holder = intake.party.find(id).ok_or_else(Refusal::gone)?.holder.id;
    within(&mut intake.party.holder_mut(holder)?.items, id, &edit);
    Ok(())
}

/// The kinds on either side, in the sheet's order and then the party's.
fn kinds(holder: &Holder, sheet: &[(Stack, Option<Carry>)], intake: &Intake<'_>) -> Vec<Kind> {
    let (mut all, mut index) = (Vec::<Kind>::new(), HashMap::new());
    let mut add = |placed: Placed, is_of_sheet: bool| {
        let at = *index.entry(kind_of(&placed.stack)).or_insert(all.len());
        all.resize_with(all.len().max(at + 1), Kind::default);
        if is_of_sheet { &mut all[at].sheet } else { &mut all[at].party }.push(placed);
    };
    let mut on_sheet = Vec::new();
    sheet.iter().for_each(|(stack, carry)| flatten(stack, *carry, None, &mut on_sheet));
    on_sheet.into_iter().for_each(|placed| add(placed, true));

    // Replacing reaches only what is on the character.
    let is_replacing = intake.options.resent == Resent::Replace;
    let holders = intake.party.holders().filter(|own| own.id == holder.id || !is_replacing);
    for found in holders.flat_map(Found::all).filter(|found| !found.is_attached()) {
        let is_here = found.holder.id == holder.id;
        let is_own =
            found.tag() == Tag::Name(holder.id) || (is_here && found.tag() == Tag::of(holder));
        if is_own || (is_here && !is_replacing) {
            let stack = Stack { contents: Vec::new(), ..found.stack.clone() };
            add(Placed { stack, carry: None, inside: None, is_own }, false);
        }
    }
    all
}

/// Enters a row for each difference, and takes the sheet's side of those that the user has chosen.
/// Replacing is left to the caller. Gives how many differ, and how many of those are taken.
pub fn compare(
    holder: HolderId,
    sheet: &[(Stack, Option<Carry>)],
    intake: &mut Intake<'_>,
) -> Result<(usize, usize), Refusal> {
    let (game, resent) = (intake.game(), intake.options.resent);
    let kinds = kinds(intake.party.holder(holder).ok_or_else(Refusal::gone)?, sheet, intake);
    let mut differing: Vec<_> =
        kinds.into_iter().filter_map(|kind| Some((kind.difference(game)?, kind))).collect();
    differing.sort_by_key(|(difference, _)| difference.side);
    let (count, mut taken, mut added) = (differing.len(), 0, Vec::new());
    for (mut difference, kind) in differing {
        let text = if difference.party.is_empty() { &difference.sheet } else { &difference.party };
        let text = text.clone();
        difference.is_taken = match intake.rows.next_correction() {
            _ if resent == Resent::Replace => true,
            Some(correction) => matches!(correction, Correction::Taken),
            None => resent == Resent::Add && difference.side == Side::Sheet,
        };
        taken += usize::from(difference.is_taken);
        if difference.is_taken && resent != Resent::Replace {
            added.extend(kind.take(holder, intake)?);
        }
        intake.rows.enter(0, &text, Fate::Differs(difference));
    }
    // Containers come first, so that the rest can go into them.
    added.sort_by_key(|placed| (placed.inside.is_some(), !placed.stack.item.is_container()));
    for Placed { stack, carry, inside, .. } in added {
        let is_host = |own: &&Stack| {
            Some(&own.item.id) == inside.as_ref() && own.qty == 1 && own.item.is_container()
        };
        match intake.party.holder(holder).and_then(|own| own.stacks().find(is_host)) {
            Some(host) => intake.stow(holder, host.id, vec![stack])?,
            None => {
                let carry = carry.filter(|&carry| carry.hands() == 0);
                intake.hand_over(holder, vec![(stack, carry)])?
            }
        }
    }
    Ok((count, taken))
}
