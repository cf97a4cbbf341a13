//! Reading a change in how many of a thing the sheet has.

use super::Sides;
use super::doing::{Doing, Question, Reading, Unsure};
use crate::model::{Belonging, DeedKind, GearChange, HardLimit, Stack, ThingKind, Value};
use crate::text::number::with_count;

/// Part of a count is tried in at most this many sizes.
const MOST_PARTS: i128 = 12;

/// The numbers up to `all` that someone might have traded, of a thing that is sold `per` at a time.
fn parts(all: i128, per: u32) -> impl Iterator<Item = i128> {
    let packs = (1..=MOST_PARTS).map(move |count| count * i128::from(per));
    packs.take_while(move |&part| part < all).chain((all > 0).then_some(all))
}

impl Sides<'_> {
    /// The ways to read the sheet's count of a kind, if anyone has changed it.
    pub(super) fn count_question(&self, kind: &ThingKind) -> Option<Question> {
        let [base, party, sheet, carried] =
            [self.base, &self.party.owned, &self.counted.listed, &self.party.carried]
                .map(|side| i128::from(side.count(kind)));
        let sheet_change = sheet - base;
        let party_change = party - base;
        if (sheet_change, party_change) == (0, 0) {
            return None;
        }
        let row = self.counted.rows.get(kind).map(|row| &row.thing);
        let row = row.or_else(|| self.party.rows_of(kind).next());
        let per = row.map_or(1, |row| row.seen.item.price_per);
        let readings = |copied: i128, carried: i128| {
            let ways = self.ways_to_change(kind, sheet_change - copied - carried, per);
            ways.into_iter().map(move |doings| Reading { copied, carried, doings })
        };

        // What both have done counts once.
        let copied = sheet_change.clamp(party_change.min(0), party_change.max(0));
        let carried = (sheet - base.max(party)).clamp(0, carried);
        let mut all: Vec<Reading> = readings(copied, carried).collect();
        // Or the player traded as many by themselves.
        for also in parts(copied.abs() + carried, per) {
            let not_carried = also.min(carried);
            let not_copied = (also - not_carried) * copied.signum();
            all.extend(readings(copied - not_copied, carried - not_carried));
        }
        // Or they copied the party's change, and then traded the other way.
        let unseen = readings(party_change, 0).filter(|_| copied != party_change);
        for mut reading in unseen.filter(|reading| reading.money() != 0) {
            let sales = reading.doings.iter_mut().filter(|doing| doing.is_loss());
            sales.for_each(|doing| doing.doubt = Some(Unsure::SoldUnseen));
            all.push(reading);
        }

        let sides = [&self.sent.listed, self.base, &self.party.owned];
        let title = sides.into_iter().find_map(|side| side.title(kind))?;
        Some(Question::new(kind, title, party_change, all))
    }

    /// The ways that a player can come to have `change` more of a kind, the plainest first.
    fn ways_to_change(&self, kind: &ThingKind, change: i128, per: u32) -> Vec<Vec<Doing>> {
        if change == 0 {
            return vec![Vec::new()];
        }
        let qty = change.unsigned_abs() as u64;
        let Some(traded) =
            (if change > 0 { self.purchase(kind, qty) } else { self.sale(kind, qty) })
        else {
            return Vec::new();
        };
        if change > 0 || !self.is_consumable(kind) {
            let unexplained = traded.for_money(0);
            return vec![vec![traded], vec![unexplained]];
        }

        let doubt = self.is_unmasked(kind).then_some(Unsure::Unmasked);
        let used = |qty| {
            let gone = self.sale(kind, qty).filter(|_| qty > 0)?;
            Some(Doing { kind: DeedKind::Used, money: 0, doubt, ..gone })
        };
        let partly_sold = parts(-change, per).map(|sold| {
            let sold = sold as u64;
            self.sale(kind, sold).into_iter().chain(used(qty - sold)).collect()
        });
        [used(qty).into_iter().collect()].into_iter().chain(partly_sold).collect()
    }

    fn purchase(&self, kind: &ThingKind, qty: u64) -> Option<Doing> {
        let row = self.counted.rows.get(kind)?;
        let units = qty.min(HardLimit::Quantity.max()) as u32;
        let price = self.priced(&row.thing.seen).value_of(units, self.game).rounded_up();
        // A row that was counted as the party's thing of other fittings is on the sheet as it is.
        let written = if row.thing.kind.is_same_base(kind) { &row.thing.kind } else { kind };
        let new = Box::new(row.incoming(units));
        let doing = Doing {
            label: with_count(self.sent.listed.title(written)?, qty.into()),
            change: Some(GearChange::Gain { new, container: row.thing.container.clone() }),
            kind: DeedKind::Bought,
            money: 0,
            doubt: None,
            put_on: Some((written.clone(), qty)),
            taken_off: None,
        };
        Some(doing.for_money(-price.signed()))
    }

    /// Returns `None` if the member does not have that many.
    fn sale(&self, kind: &ThingKind, qty: u64) -> Option<Doing> {
        let taken = Belonging::first_to_go(&self.party.rows, kind, qty, self.member)?;
        let price_of = |(row, units): (&Belonging, u32)| {
            self.priced(&row.seen).sale_value_of(units, self.game)
        };
        let price: Value = taken.into_iter().map(price_of).sum();
        let title = self.base.title(kind).or(self.party.owned.title(kind))?;
        let doing = Doing {
            label: with_count(title, qty.into()),
            change: Some(GearChange::Lose { kind: kind.clone(), qty }),
            kind: DeedKind::Sold,
            money: 0,
            doubt: None,
            put_on: None,
            taken_off: Some((kind.clone(), title.into(), qty)),
        };
        Some(doing.for_money(price.rounded_down().signed()))
    }

    /// A thing that passes for another is what it appears to be. One that has only a name is what it
    /// really is.
    fn is_consumable(&self, kind: &ThingKind) -> bool {
        let is_used_up = |stack: &Stack| {
            let item = stack.item_or_disguise();
            item.is_consumable() || item.food
        };
        self.party.rows_of(kind).all(|row| is_used_up(&row.stack))
    }

    /// Whether the thing is disguised, and the sheet has gained the item that it really is.
    fn is_unmasked(&self, kind: &ThingKind) -> bool {
        self.party.rows_of(kind).filter(|row| row.is_disguised()).any(|row| {
            let is_gained = |kind: &ThingKind| self.sent.listed.count(kind) > self.base.count(kind);
            self.sent.rows.keys().any(|kind| kind.item == row.stack.item.id && is_gained(kind))
        })
    }
}
