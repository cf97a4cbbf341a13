//! Comparing a sheet that is sent again with the gear that the party has for its character.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::owner::SheetOwner;
use super::stand_ins::{group_key, variant_key, with_secrets, without_what_others_carry};
use crate::import::intake::Intake;
use crate::import::options::{Correction, ResentSheet};
use crate::import::summary::rows::{Difference, DifferenceSide, RowResult, describe};
use crate::model::{
    Carry, Edit, Game, IncomingStack, Landing, Located, Money, Pick, Purse, PurseAmount, Refusal,
    Spot, Stack, StackChange, StackId,
};
use crate::text::number::counted;

/// A stack without its contents, and where it is.
#[derive(Clone)]
struct Placed {
    stack: Stack,
    carry: Option<Carry>,
    /// The item id of its container.
    inside: Option<Arc<str>>,
    /// It is the character's own, rather than carried for someone else.
    is_own: bool,
}

/// All that the sheet and the party have of one item.
#[derive(Default)]
struct ItemGroup {
    sheet: Vec<Placed>,
    party: Vec<Placed>,
}

fn flatten(stack: &Stack, carry: Option<Carry>, inside: Option<&Stack>, into: &mut Vec<Placed>) {
    let bare = Stack { contents: Vec::new(), ..stack.clone() };
    let inside = inside.map(|stack| stack.item.id.clone());
    into.push(Placed { stack: bare, carry, inside, is_own: true });
    stack.contents.iter().for_each(|content| flatten(content, None, Some(stack), into));
}

impl ItemGroup {
    /// For each variant, how many more the sheet has than the party.
    fn surplus(&self) -> HashMap<String, i64> {
        let mut surplus = HashMap::new();
        let signed = self
            .sheet
            .iter()
            .map(|placed| (placed, 1))
            .chain(self.party.iter().map(|placed| (placed, -1)));
        for (placed, sign) in signed {
            *surplus.entry(variant_key(&placed.stack)).or_insert(0) +=
                sign * i64::from(placed.stack.qty);
        }
        // What is carried for others may or may not be on the sheet.
        for lent in self.party.iter().filter(|placed| !placed.is_own) {
            surplus.entry(variant_key(&lent.stack)).and_modify(|count| {
                *count = (*count + i64::from(lent.stack.qty)).min(0.max(*count))
            });
        }
        surplus.retain(|_, surplus| *surplus != 0);
        surplus
    }

    fn difference(&self, game: Game) -> Option<Difference> {
        let money = |side: &[Placed]| {
            side.iter()
                .filter(|placed| placed.is_own)
                .map(|placed| placed.stack.money())
                .sum::<Option<Money>>()
                .filter(|&sum| sum > Money::ZERO)
        };
        let tell = |side: &[Placed]| match money(side) {
            Some(sum) => sum.show(game),
            None => {
                let mut merged = Vec::new();
                for placed in side.iter().filter(|placed| placed.is_own) {
                    match merged
                        .iter_mut()
                        .find(|like: &&mut Stack| variant_key(like) == variant_key(&placed.stack))
                    {
                        Some(like) => like.qty = like.qty.saturating_add(placed.stack.qty),
                        None => merged.push(placed.stack.clone()),
                    }
                }
                merged.iter().map(describe).collect::<Vec<_>>().join(", ")
            }
        };
        let sheet = tell(&self.sheet);
        let party = tell(&self.party);
        let is_same_money = money(&self.sheet).is_some() && sheet == party;
        let side = match (sheet.is_empty(), self.party.is_empty()) {
            _ if is_same_money || self.surplus().is_empty() => return None,
            (true, _) => DifferenceSide::Party,
            (_, true) => DifferenceSide::Sheet,
            _ => DifferenceSide::Both,
        };
        Some(Difference { side, sheet, party, is_taken: false })
    }

    /// Changes the party's stacks to match the sheet's, leaving alone each stack that can stay as
    /// it is.
    fn take(self, changes: &mut Changes, intake: &mut Intake<'_>) {
        if let ([new], [old]) = (&self.sheet[..], &self.party[..])
            && old.is_own
            && (new.stack.qty, old.stack.qty, &new.stack.item.id) == (1, 1, &old.stack.item.id)
        {
            let game = intake.game();
            intake.summary.incoming.add(&new.stack, game);
            intake.summary.outgoing.add(&old.stack, game);
            let Stack { attached, material, grade, size, condition, .. } = new.stack.clone();
            let loaded = old
                .stack
                .attached
                .iter()
                .filter(|attachment| !attachment.item.is_attachment())
                .cloned();
            let attached = attached
                .into_iter()
                .filter(|attachment| attachment.item.is_attachment())
                .chain(loaded)
                .collect();
            let revised = Stack { attached, material, grade, size, condition, ..old.stack.clone() };
            return changes
                .revised
                .push((old.stack.id, StackChange::between(&old.stack, &revised)));
        }
        let mut surplus = self.surplus();
        let mut part = |placed: &Placed, sign: i64| {
            let left = surplus.get_mut(&variant_key(&placed.stack))?;
            let qty = (*left * sign).clamp(0, placed.stack.qty.into());
            *left -= qty * sign;
            Some(qty as u32).filter(|&qty| qty > 0)
        };
        for placed in self.party.iter().filter(|placed| placed.is_own) {
            changes.removed.extend(part(placed, -1).map(|qty| (placed.stack.id, qty)));
        }
        for mut placed in self.sheet {
            if let Some(qty) = part(&placed, 1) {
                placed.stack.split_off(placed.stack.qty - qty);
                changes.added.push(placed);
            }
        }
    }
}

#[derive(Default)]
struct Changes {
    revised: Vec<(StackId, StackChange)>,
    /// How many units to remove from each stack.
    removed: HashMap<StackId, u32>,
    added: Vec<Placed>,
}

/// Removes units. Any contents that stay are first taken out of a container that goes.
fn remove(units: &HashMap<StackId, u32>, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let party = intake.party().clone();
    let is_gone = |stack: &Stack| units.get(&stack.id) == Some(&stack.qty);
    let mut parts = Vec::new();
    let mut spared = BTreeMap::<_, Vec<_>>::new();
    let mut wholes = Vec::new();
    for located in party.holders().flat_map(Located::all) {
        let stack = located.stack;
        let qty = units.get(&located.stack.id).copied().unwrap_or(0);
        let goes_with_host = located.is_attached() && stack.owner.is_none();
        if located.ancestors.last().is_some_and(|host| is_gone(host))
            && !is_gone(stack)
            && !goes_with_host
        {
            spared
                .entry(located.holder.id)
                .or_default()
                .push(Pick { stack: stack.id, qty: stack.qty - qty });
        }
        if qty > 0 {
            let attached = stack
                .attached
                .iter()
                .filter(|attachment| attachment.owner.is_none() || !is_gone(stack))
                .cloned()
                .collect();
            intake
                .summary
                .outgoing
                .add(&Stack { qty, attached, contents: Vec::new(), ..stack.clone() }, party.game);
            if is_gone(stack) { &mut wholes } else { &mut parts }
                .push(Pick { stack: stack.id, qty });
        }
    }
    let spill =
        |(holder, picks)| Edit::Lend(picks, Spot { holder, landing: Landing::As(Carry::Carried) });
    let [parts, wholes] =
        [parts, wholes].map(|picks| (!picks.is_empty()).then_some(Edit::Remove(picks)));
    intake.apply_edits(parts.into_iter().chain(spared.into_iter().map(spill)).chain(wholes))
}

/// Adds stacks. Containers come first, so that the rest can go into them.
fn add(added: Vec<Placed>, owner: SheetOwner, intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let (containers, others): (Vec<_>, Vec<_>) =
        added.into_iter().partition(|placed| placed.stack.item.is_container());
    let (outer, inner) = containers.into_iter().partition(|placed| placed.inside.is_none());
    for group in [outer, inner, others] {
        let stacks =
            intake.party().holder(owner.holder).into_iter().flat_map(|holder| holder.all_stacks());
        let hosts: Vec<&Stack> = stacks
            .filter(|stack| stack.qty == 1 && stack.item.is_container() && owner.stash.is_none())
            .collect();
        let mut loose = Vec::new();
        let mut stowed = BTreeMap::<_, Vec<_>>::new();
        for Placed { stack, carry, inside, .. } in group {
            let new =
                IncomingStack { carry: carry.filter(|carry| carry.hands() == 0), ..stack.into() };
            match hosts.iter().find(|host| Some(&host.item.id) == inside.as_ref()) {
                Some(host) => stowed.entry(host.id).or_default().push(owner.mark_as_owned(new)),
                None => loose.push(new),
            }
        }
        let inside =
            |(host, gear)| (gear, Spot { holder: owner.holder, landing: Landing::Inside(host) });
        intake.deliver(stowed.into_iter().map(inside).collect())?;
        owner.hand_over(loose, intake)?;
    }
    Ok(())
}

/// The groups on either side, in the sheet's order and then the party's.
fn groups(owner: SheetOwner, sheet: &[IncomingStack], intake: &Intake<'_>) -> Vec<ItemGroup> {
    let mut all = Vec::<ItemGroup>::new();
    let mut index = HashMap::new();
    let mut add = |placed: Placed, is_of_sheet: bool| {
        let index = *index.entry(group_key(&placed.stack)).or_insert(all.len());
        all.resize_with(all.len().max(index + 1), ItemGroup::default);
        if is_of_sheet { &mut all[index].sheet } else { &mut all[index].party }.push(placed);
    };
    let mut on_sheet = Vec::new();
    sheet.iter().for_each(|new| flatten(&new.stack, new.carry, None, &mut on_sheet));
    on_sheet.into_iter().for_each(|placed| add(placed, true));

    // Replacing affects only what is on the character. Otherwise that is listed first, so it is the
    // first to be removed.
    let is_replacing = intake.options.resent_sheet == ResentSheet::Replace;
    for (located, is_own) in owner.stacks(intake.party()) {
        let is_replaced = is_own && located.holder.id == owner.holder;
        if !located.is_attached() && (is_replaced || !is_replacing) {
            let stack = Stack { contents: Vec::new(), ..located.stack.clone() };
            add(Placed { stack, carry: None, inside: None, is_own }, false);
        }
    }
    all
}

/// Adds a summary row for each difference, and takes the sheet's side of those that the user has
/// chosen. Returns what was done, in words.
pub fn compare(
    owner: SheetOwner,
    sheet: Vec<IncomingStack>,
    intake: &mut Intake<'_>,
) -> Result<String, Refusal> {
    let game = intake.game();
    let resent_sheet = intake.options.resent_sheet;
    let sheet = with_secrets(sheet, owner, intake);
    let (sheet, kept_elsewhere) = match resent_sheet {
        ResentSheet::Replace => without_what_others_carry(sheet, owner, intake.party()),
        _ => (sheet, Money::ZERO),
    };
    let groups = groups(owner, &sheet, intake);
    let own_stacks = groups.iter().flat_map(|group| &group.party).filter(|placed| placed.is_own);
    let all_own = own_stacks.map(|placed| (placed.stack.id, placed.stack.qty)).collect();
    let mut differing: Vec<_> =
        groups.into_iter().filter_map(|group| Some((group.difference(game)?, group))).collect();
    differing.sort_by_key(|(difference, _)| difference.side);
    let count = differing.len();
    let mut taken = 0;
    let mut changes = Changes::default();
    for (mut difference, group) in differing {
        let text =
            if difference.party.is_empty() { &difference.sheet } else { &difference.party }.clone();
        difference.is_taken = match intake.rows.next_correction() {
            _ if resent_sheet == ResentSheet::Replace => true,
            Some(correction) => matches!(correction, Correction::Taken),
            None => resent_sheet == ResentSheet::Add && difference.side == DifferenceSide::Sheet,
        };
        if difference.is_taken && resent_sheet != ResentSheet::Replace {
            group.take(&mut changes, intake);
            taken += 1;
        }
        intake.rows.open_fixed(0, &text, RowResult::Differs(difference));
    }
    if resent_sheet == ResentSheet::Replace {
        remove(&all_own, intake)?;
        owner.hand_over(sheet, intake)?;
        if kept_elsewhere > Money::ZERO {
            let purse =
                Purse { owner: intake.party().owner_of(owner.tag), near: Some(owner.holder) };
            intake.apply_edits([Edit::Pay(vec![PurseAmount::new(purse, kept_elsewhere)])])?;
            intake.summary.incoming.take_off(kept_elsewhere);
        }
        return Ok("replaced the gear".into());
    }
    intake.apply_edits(
        (!changes.revised.is_empty()).then_some(Edit::ChangeStacks(changes.revised)),
    )?;
    remove(&changes.removed, intake)?;
    add(changes.added, owner, intake)?;
    Ok(match (count, taken) {
        (0, _) => "the gear is the same".into(),
        (_, 0) => format!("kept the party's gear, with {}", counted(count, "difference")),
        _ => format!("took the sheet's side in {taken} of {}", counted(count, "difference")),
    })
}
