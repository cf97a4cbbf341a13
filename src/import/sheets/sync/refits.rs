//! Reading a change in a thing's runes, upgrades, material or grade. It is the same thing as before,
//! so it keeps its name, its note and its place.

use super::Sides;
use super::doing::{Doing, Question, Reading, Unsure};
use crate::model::{Belonging, DeedKind, GearChange, Stack, ThingKind, Value};
use crate::text::number::with_count;

/// The party's thing, with what the player has put on and taken off since the sheet had it as `base`.
fn refitted(ours: &Stack, base: Option<&ThingKind>, sheet: &Belonging) -> Stack {
    let was_on = |fitting: &String| base.is_some_and(|base| base.fittings.contains(fitting));
    let is_on = |fitting: &String| sheet.kind.fittings.contains(fitting);
    let mut new = ours.clone();
    new.attached.retain(|old| is_on(&old.item.id.to_string()) || !was_on(&old.item.id.to_string()));
    for fitting in sheet.seen.attached.iter().filter(|new| !was_on(&new.item.id.to_string())) {
        let is_alike =
            |old: &Stack| old.item.id == fitting.item.id || old.item.is_same_family(&fitting.item);
        match new.attached.iter_mut().find(|old| is_alike(old)) {
            Some(old) if old.item.price < fitting.item.price => *old = fitting.clone(),
            Some(_) => {}
            None => new.attached.push(fitting.clone()),
        }
    }

    // The material and the grade are the player's doing if the party has left them as they were.
    let [ours_as, sheet_as] = [ours, &sheet.seen]
        .map(|stack| ThingKind::of(&Stack { attached: Vec::new(), ..stack.clone() }).fittings);
    if ours_as.iter().all(was_on) && (!sheet_as.iter().all(was_on) || !ours_as.iter().all(is_on)) {
        new.material.clone_from(&sheet.seen.material);
        new.grade = sheet.seen.grade;
    }
    new
}

impl Sides<'_> {
    /// Pairs each new kind on the sheet with the party's thing that it is, if that has other
    /// fittings. The sheet's units are then counted as the party's kind.
    pub(super) fn refit_questions(&mut self) -> Vec<Question> {
        let mut questions = Vec::new();
        let (sent, party, base) = (self.sent, self.party, self.base);
        for (written, row) in &sent.rows {
            let alike = party.owned.lines().map(|(kind, _)| kind);
            let mut alike: Vec<_> =
                alike.filter(|kind| kind.is_same_base(written) && *kind != written).collect();
            // Nothing can be put on what is itself attached, such as a shield's boss.
            alike.retain(|kind| party.rows_of(kind).all(|row| !row.is_attached));
            // What the sheet used to have is likelier than what the party has added.
            alike.sort_by_key(|kind| base.count(kind) == 0);
            for kind in alike {
                let listed = &self.counted.listed;
                let spare = listed.count(written).saturating_sub(party.known(written, base));
                let missing = party.owned.count(kind).saturating_sub(listed.count(kind));
                let qty = spare.min(missing);
                if qty > 0 {
                    questions.extend(self.refit_question(kind, &row.thing, qty));
                    self.counted.count_as(written, kind, qty);
                }
            }
        }
        questions
    }

    /// Returns `None` if the sheet has nothing that the party's thing lacks, as when a player has
    /// copied a sword but not yet its runes.
    fn refit_question(&self, kind: &ThingKind, sheet: &Belonging, qty: u64) -> Option<Question> {
        let (ours, _) = *Belonging::first_to_go(&self.party.rows, kind, 1, self.member)?.first()?;
        // The sheet had it as the party does, unless the party has refitted it too.
        let is_gone = |old: &&ThingKind| {
            old.is_same_base(kind) && self.base.count(old) > self.counted.listed.count(old)
        };
        let base = [kind].into_iter().chain(self.base.lines().map(|(old, _)| old)).find(is_gone);
        let new = refitted(&ours.seen, base, sheet);
        if ThingKind::of(&new) == *kind {
            return None;
        }

        let [from, to] = [(&self.party.owned, kind), (&self.sent.listed, &sheet.kind)]
            .map(|(side, kind)| side.title(kind).unwrap_or_default());
        let fitted = Belonging { seen: new.clone(), ..ours.clone() }.title_to_add(self.sent.tool);
        let fitted = if ThingKind::of(&new) == sheet.kind && from != to { to } else { &fitted };
        let doing = Doing {
            label: with_count(&format!("{from} → {fitted}"), qty.into()),
            change: Some(GearChange::Refit {
                kind: kind.clone(),
                qty,
                like: Box::new(new.clone()),
            }),
            kind: DeedKind::Bought,
            money: 0,
            doubt: ours.is_disguised().then_some(Unsure::Disguised),
            put_on: Some((sheet.kind.clone(), qty)),
            taken_off: base.and_then(|old| Some((old.clone(), self.base.title(old)?.into(), qty))),
        };
        let reading = |money: i128| Reading {
            doings: vec![doing.for_money(money * i128::from(qty))],
            ..Reading::default()
        };
        let readings = self.prices_of_refit(&ours.seen, &new).map(reading).into();
        Some(Question::new(&sheet.kind, to, 0, readings))
    }

    /// What a refit of one unit may have added to the purse, the plainest first.
    fn prices_of_refit(&self, old: &Stack, new: &Stack) -> [i128; 5] {
        let [old, new] = [old, new].map(|stack| self.priced(stack));
        let whole = |stack: &Stack| stack.value_of(1, self.game);
        let in_parts = |stack: &Stack| {
            let bare = whole(&Stack { attached: Vec::new(), ..stack.clone() });
            bare + stack.attached.iter().map(whole).sum()
        };
        let is_added = |part: &&Stack| old.attached.iter().all(|had| had.item.id != part.item.id);
        let added: Value = new.attached.iter().filter(is_added).map(whole).sum();
        let cost = |value: Value| -value.rounded_up().signed();
        let difference = |before: Value, after: Value| match after > before {
            true => cost(after.saturating_sub(before)),
            false => before.saturating_sub(after).halved().rounded_down().signed(),
        };
        let traded_in = old.sale_value_of(1, self.game).rounded_down().signed() + cost(whole(&new));
        [
            difference(in_parts(&old), in_parts(&new)),
            0,
            difference(whole(&old), whole(&new)),
            traded_in,
            cost(added),
        ]
    }
}
