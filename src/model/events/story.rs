//! Events in words. The status line, a drag's preview and the undo message all get their sentences
//! here.

use super::belongings::describe_belongings;
use super::event::{
    Event, Handling, Lot, Payment, Replacement, SetChange, ShareOutResult, WandFate, Whereabouts,
};
use super::journey::Journey;
use super::spent_uses::SpentUses;
use crate::model::identity::{HolderId, Owner};
use crate::model::ledger::Debt;
use crate::model::party::{HitPoints, Holder, OwnerTag, Party};
use crate::model::units::{Money, Value};
use crate::text::number::{counted, with_separators};
use crate::text::{as_sentence_start, joined_with_and};

/// The events of one edit. The parties before and after supply the names of holders.
#[derive(Clone, Copy)]
pub struct Story<'a> {
    pub events: &'a [Event],
    pub before: &'a Party,
    pub after: &'a Party,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tense {
    Done,
    UnderWay,
}

/// Lists lots as `Rope`, `Rope and Torch ×5`, or `7 things`.
fn list_lots_by(lots: &[Lot], label: impl Fn(&Lot) -> String) -> String {
    match lots {
        [_] | [_, _] => joined_with_and(lots.iter().map(label)),
        many => format!("{} things", many.len()),
    }
}

fn list_lots(lots: &[Lot]) -> String {
    list_lots_by(lots, |lot| lot.label.clone())
}

impl Story<'_> {
    /// For an edit that was made: `Moved Rope from Ann to Cart`.
    pub fn past_tense(self) -> String {
        self.sentences(Tense::Done)
    }

    /// For a preview: `Moving Rope from Ann to Cart`.
    pub fn present_tense(self) -> String {
        self.sentences(Tense::UnderWay)
    }

    fn sentences(self, tense: Tense) -> String {
        let sentences = self.events.iter().filter_map(|event| self.sentence(event, tense));
        let phone =
            Event::phone_of(self.events).map(|member| format!("{}'s phone: ", self.name(member)));
        phone.unwrap_or_default() + &sentences.map(as_sentence_start).collect::<Vec<_>>().join(". ")
    }

    fn name(&self, id: HolderId) -> &str {
        self.after.holder(id).map_or_else(|| self.before.name_of(id), |holder| &holder.name)
    }

    fn money(self, money: Money) -> String {
        money.show(self.after.game)
    }

    fn place(self, place: &Whereabouts) -> String {
        place.describe(self.name(place.holder))
    }

    fn purse(self, owner: Owner) -> String {
        self.after.owner_name(owner).as_purse().into()
    }

    fn payments(self, verb: &str, payments: &[Payment]) -> String {
        let payment = |payment: &Payment| {
            let has =
                (payments.len() == 1).then(|| format!(" and has {}", self.money(payment.balance)));
            let who = self.purse(payment.owner);
            let amount = self.money(payment.amount);
            format!("{who} {verb} {amount}{}", has.unwrap_or_default())
        };
        match payments {
            [first, _, ..] if payments.iter().all(|payment| payment.amount == first.amount) => {
                let who = joined_with_and(payments.iter().map(|payment| self.purse(payment.owner)));
                format!("{who} {verb} {} each", self.money(first.amount))
            }
            _ => payments.iter().map(payment).collect::<Vec<_>>().join(", "),
        }
    }

    fn claim(self, lots: &[Lot], to: Owner, value: Money) -> String {
        let what = if lots.is_empty() { "it".into() } else { list_lots(lots) };
        let at = (value > Money::ZERO).then(|| format!(" at {}", self.money(value)));
        let at = at.unwrap_or_default();
        match to {
            Owner::Member(id) => format!("{} claims {what}{at}", self.name(id)),
            Owner::Party => format!("the party keeps {what}{at}"),
            Owner::Loot => format!("the loot takes back {what}{at}"),
        }
    }

    fn share_out(self, ShareOutResult { sold, shares, rest, repaid }: &ShareOutResult) -> String {
        let total = self.money(shares.iter().map(|&(_, share)| share).sum());
        let mut sentence = match sold {
            Some((things, proceeds)) => {
                let things = counted(*things, "thing");
                let proceeds = self.money(*proceeds);
                format!("Sold {things} for {proceeds}, and shared out {total}")
            }
            None => format!("Shared out {total}"),
        };
        sentence.extend(
            (*rest > Money::ZERO).then(|| format!(", leaving {} as loot", self.money(*rest))),
        );
        sentence.extend(repaid.iter().map(|debt| format!("; {}", self.repayment(debt))));
        sentence
    }

    fn repayment(self, Debt { from, to, amount, .. }: &Debt) -> String {
        let [from, to] = [from, to].map(|side| self.after.side_name(side));
        format!("{from} repaid {to} {}", self.money(*amount))
    }

    fn arrival(self, verb: &str, lots: &[Lot], kit: &Option<String>, to: &Whereabouts) -> String {
        format!("{verb} {} to {}", kit.clone().unwrap_or_else(|| list_lots(lots)), self.place(to))
    }

    fn handling(self, who: HolderId, lot: &Lot, how: &Handling) -> String {
        let who = self.name(who);
        let what = &lot.label;
        match how {
            Handling::Wore => format!("{who} wears {what}"),
            Handling::Implanted => format!("{who} has {what} implanted"),
            Handling::TookOff => format!("{who} takes off {what}, and carries it"),
            Handling::MadeRoom => format!("{who} takes off {what}"),
            Handling::PutAway => format!("{who} puts away {what}"),
            Handling::Readied => format!("{who} readies {what}"),
            Handling::Gripped(carry) => format!("{who} has {what} {carry}"),
            Handling::SwappedFor(held) => format!("{who} swaps {} for {what}", list_lots(held)),
        }
    }

    fn spending(self, who: HolderId, weapon: Option<&str>, spent_uses: &[SpentUses]) -> String {
        let what = spent_uses
            .iter()
            .filter_map(SpentUses::mention)
            .map(|used| used.label(self.after.game));
        let name = self.name(who);
        let what = joined_with_and(what);
        match weapon {
            Some(weapon) => format!("{name} fires {weapon}"),
            None if self.after.holder(who).is_some_and(Holder::has_hands) => {
                format!("{name} uses {what}")
            }
            None => format!("Used {what} from {name}"),
        }
    }

    fn block(self, who: HolderId, shield: &str, taken: u32, points: HitPoints) -> String {
        let who = self.name(who);
        if taken == 0 {
            return format!("{who}'s {shield} stops it all");
        }
        let state = match points.left {
            0 => "it is destroyed".into(),
            _ if points.is_broken() => format!("it is broken, at {points}"),
            _ => format!("it has {points}"),
        };
        format!("{who} and the {shield} each take {taken}: {state}")
    }

    fn revealing(self, place: &Holder) -> String {
        let hidden = place.all_stacks().filter(|stack| stack.hidden);
        let hidden: Vec<Lot> = hidden.map(|stack| Lot::of(stack, self.after.game)).collect();
        let rest = (!hidden.is_empty()).then(|| format!(", but not {}", list_lots(&hidden)));
        format!("Revealed {} to the players{}", place.name, rest.unwrap_or_default())
    }

    fn journey(self, journey: &Journey) -> String {
        let days = counted(journey.days as usize, "day");
        let miles = journey.miles;
        let passed = match miles.rounded() {
            0 => format!("Rested for {days}"),
            _ => format!("Travelled {miles} miles in {days}"),
        };
        let eaten = counted(journey.eaten as usize, "day");
        let eaten = (journey.eaten > 0).then(|| format!(", and ate {eaten} of rations"));
        [vec![passed + &eaten.unwrap_or_default()], journey.shortages(self.after)]
            .concat()
            .join(". ")
    }

    /// The sentence for one event. It is `None` for an event that only informs the ledger.
    fn sentence(self, event: &Event, tense: Tense) -> Option<String> {
        let verb = |done, under_way| if tense == Tense::Done { done } else { under_way };
        let names = |ids: &[HolderId]| joined_with_and(ids.iter().map(|&id| self.name(id)));
        Some(match event {
            Event::Used
            | Event::Noted(_)
            | Event::Downtime(_)
            | Event::HolderRepriced
            | Event::SentFromPhone(_) => return None,
            Event::Added { lots, kit, to } => self.arrival(verb("Added", "Adding"), lots, kit, to),
            Event::Removed(lots) => {
                let worth: Value = lots.iter().map(|(_, lot)| lot.value).sum();
                let worth = self.money(worth.rounded_down());
                let things = lots.iter().map(|(owner, lot)| (*owner, lot.label_and_contents()));
                format!("Removed {}, worth {worth}", describe_belongings(things, self.before))
            }
            Event::QuantitySet { title, had, has } => {
                format!("{title}: {} → {}", with_separators(*had), with_separators(*has))
            }
            Event::StacksChanged(lots) => format!("Changed {}", list_lots(lots)),
            Event::Pinned { lots, pinned: true } => {
                format!("Pinned {}: plans will not move it", list_lots(lots))
            }
            Event::Pinned { lots, pinned: false } => format!("Unpinned {}", list_lots(lots)),
            Event::Kept { lots, keep: true } => {
                format!("Keeping {}: no share-out will sell it", list_lots(lots))
            }
            Event::Kept { lots, keep: false } => {
                format!("A share-out may sell {} again", list_lots(lots))
            }
            Event::Wanted { title, by, is_wanted: true } => {
                format!("{} wants {title}", self.name(*by))
            }
            Event::Wanted { title, by, is_wanted: false } => {
                format!("{} no longer wants {title}", self.name(*by))
            }
            Event::StacksHidden { lots, hidden: true, is_in_hidden_place: true } => {
                format!("{} will stay hidden when its place is revealed", list_lots(lots))
            }
            Event::StacksHidden { lots, hidden: true, .. } => {
                format!("Hid {} from the players", list_lots(lots))
            }
            Event::StacksHidden { lots, hidden: false, is_in_hidden_place: true } => {
                format!("{} will be found with its place", list_lots(lots))
            }
            Event::StacksHidden { lots, hidden: false, .. } => {
                format!("Revealed {} to the players", list_lots(lots))
            }
            Event::PlaceHidden { place, hidden: true } => {
                format!("Hid {} from the players", self.name(*place))
            }
            Event::PlaceHidden { place, hidden: false } => {
                self.revealing(self.after.holder(*place)?)
            }
            Event::Invested { lots, invested: true } => format!("Invested {}", list_lots(lots)),
            Event::Invested { lots, invested: false } => {
                format!("Ended the investment of {}", list_lots(lots))
            }
            Event::Identified(pairs) => match &pairs[..] {
                [(lot, was)] => format!("{was} is {}", lot.label),
                _ => format!("Identified {}", counted(pairs.len(), "thing")),
            },
            Event::Disguised(pairs) => match &pairs[..] {
                [(lot, is)] => format!("Players see {} as {is}", lot.label),
                _ => format!("Disguised {}", counted(pairs.len(), "thing")),
            },

            Event::Recounted(recount) if recount.was_ahead == recount.is_ahead => return None,
            Event::Recounted(recount) => {
                format!("{} is now {} ahead", self.name(recount.by), self.money(recount.is_ahead))
            }
            Event::DebtPassed { new, .. } => format!("now {}", self.after.describe_debt(new)),
            Event::Spent { who, weapon, spent: spent_uses, left } => {
                format!("{}: {left}", self.spending(*who, weapon.as_deref(), spent_uses))
            }
            Event::Reloaded { who, weapon, has } => {
                format!("{} loads {weapon}: {has}", self.name(*who))
            }
            Event::Recharged(lot) => format!("{} is full again", lot.label),
            Event::Morning { renewed, staves } => {
                let back =
                    (*renewed > 0).then(|| counted(*renewed, "thing") + " can be used again");
                let staves = staves.iter().map(|(staff, charges)| {
                    format!("{staff} has {}", counted(*charges as usize, "charge"))
                });
                let news = joined_with_and(back.into_iter().chain(staves));
                format!("It is morning: {news}").trim_end_matches([':', ' ']).into()
            }
            Event::Expired(lots) => format!("{} expired", list_lots(lots)),
            Event::RanDown(lots) => format!("{} ran out of charge", list_lots(lots)),
            Event::Blocked { who, shield, taken, points } => {
                self.block(*who, shield, *taken, *points)
            }
            Event::Repaired { title, points: None } => format!("Repaired {title}"),
            Event::Repaired { title, points: Some(points) } => {
                let state = if points.is_broken() { ", still broken" } else { "" };
                format!("Repaired {title} to {points}{state}")
            }
            Event::Overcharged { who, wand, fate } => {
                let fate = match fate {
                    WandFate::Broken => "the spell is cast, and it is broken",
                    WandFate::Destroyed => "the spell is cast, and it is destroyed",
                    WandFate::DestroyedInVain => "it is destroyed, and casts nothing",
                };
                format!("{} overcharges {wand}: {fate}", self.name(*who))
            }
            Event::Travelled(journey) => self.journey(journey),
            Event::Provisioned { lots, on } => {
                format!("Packed {} on {}", list_lots(lots), names(on))
            }

            Event::Moved { lots, from, to } => {
                let is_news = |from: &&Whereabouts| {
                    from.holder != to.holder || (from.host.is_some() && from.host != to.host)
                };
                let from = from.as_ref().filter(is_news);
                let from = from.map(|from| format!(" from {}", self.place(from)));
                let verb = verb("Moved", "Moving");
                let from = from.unwrap_or_default();
                format!("{verb} {}{from} to {}", list_lots(lots), self.place(to))
            }
            Event::Attached { lots, to } => {
                self.arrival(verb("Attached", "Attaching"), lots, &None, to)
            }
            Event::RuneDisplaced { lot, to } => {
                format!("{} {} to {}", lot.label, verb("went", "goes"), self.place(to))
            }
            Event::RunestoneUsed => "The runestone is used up".into(),
            Event::Dropped(lots) => format!("Dropped {} to the ground", list_lots(lots)),
            Event::GaveBack { lots, to } => {
                format!("Gave {} back to {}", list_lots(lots), names(to))
            }
            Event::Handled { who, lot, how } => self.handling(*who, lot, how),
            Event::SwitchedHands { who, pair, lots } => {
                let held = if lots.is_empty() { "nothing".into() } else { list_lots(lots) };
                format!("{} switches to pair {pair}, with {held}", self.name(*who))
            }
            Event::HandSetChanged { who, name, change } => match (self.name(*who), change) {
                (who, SetChange::Saved) => format!("Saved what {who} has in hand as {name}"),
                (who, SetChange::Forgotten) => format!("Forgot {who}'s set {name}"),
                (who, SetChange::TakenUp) => format!("{who} takes up {name}"),
            },
            Event::Packed { lots, haul: None } => format!("Made {}", counted(lots.len(), "move")),
            Event::Packed { lots, haul: Some((place, taken)) } => {
                let taken = self.money(taken.rounded_down());
                let moves = counted(lots.len(), "move");
                format!("Took {taken} from {} in {moves}", self.name(*place))
            }

            Event::Claimed { lots, to, value, .. } => self.claim(lots, *to, *value),

            Event::Bought { lots, kit, to, payments, .. } => {
                let arrival = to
                    .as_ref()
                    .map(|to| self.arrival(verb("Added", "Adding"), lots, kit, to) + ". ");
                arrival.unwrap_or_default()
                    + &as_sentence_start(self.payments(verb("paid", "pays"), payments))
            }
            Event::Sold { lots, payments } => {
                let received = self.payments(verb("received", "receives"), payments);
                let verb = verb("Sold", "Selling");
                format!("{verb} {}: {received}", list_lots_by(lots, Lot::label_and_contents))
            }
            Event::HolderSold { name, payment, .. } => {
                format!("Sold {name}: {}", self.payments("received", &[*payment]))
            }
            Event::UpbsCashed(owner, amount) => {
                format!("{} used {}", self.purse(*owner), counted(amount.0 as usize, "UPB"))
            }
            Event::Paid(payments) => self.payments("paid", payments),
            Event::DrewFromAfar { holder, amount } => {
                let verb = verb("came", "comes");
                format!(
                    "{} of it {verb} from {}, which is not with the party",
                    self.money(*amount),
                    self.name(*holder)
                )
            }
            Event::Received(payment) => self.payments("received", &[*payment]),
            Event::MoneyGiven { from, to } => {
                self.payments(&format!("gave {}", self.purse(*to)), &[*from])
            }
            Event::SharedOut(result) => self.share_out(result),
            Event::Lent(debt) => {
                let sums = Debt::summed(&self.after.debts);
                let owed = sums.iter().find(|sum| sum.has_sides_of(debt));
                self.after.describe_debt(owed.unwrap_or(debt))
            }
            Event::Repaid(debt) => self.repayment(debt),
            Event::Forgave(Debt { from, to, amount, .. }) => {
                let [from, to] = [from, to].map(|side| self.after.side_name(side));
                format!("{to} forgave {from} {}", self.money(*amount))
            }
            Event::Split { from, among, share, rest } => {
                let giver = self.purse(from.owner);
                let among = counted(among.len(), "member");
                let mut sentence = format!("{} each to {among}, from {giver}", self.money(*share));
                if *rest > Money::ZERO {
                    sentence += &format!("; {} would not divide", self.money(*rest));
                }
                sentence
            }
            Event::CoinsExchanged { holder, owners, had, has } => {
                let other = self
                    .after
                    .holder(*holder)
                    .map(|holder| self.after.owner_of(OwnerTag::default_for(holder)));
                let names = joined_with_and(owners.iter().map(|&owner| self.purse(owner)));
                let to = (owners[..] != *other.as_slice()).then(|| format!(" to {names}"));
                let name = self.name(*holder);
                let had = with_separators(*had);
                let has = with_separators(*has);
                let to = to.unwrap_or_default();
                format!("{name}'s {had} coins are now {has}, worth the same{to}")
            }

            Event::Annotated => "Changed the entry's note".into(),
            Event::NamedNight(night) => {
                format!("This is {}", self.after.ledger.night_title(*night))
            }
            Event::Corrected { payment, by, .. } => {
                let who = self.purse(payment.owner);
                let by = Money::show_signed(*by, self.after.game);
                format!("Corrected by {by}: {who} has {}", self.money(payment.balance))
            }

            Event::HolderAdded(id) => {
                let holder = self.after.holder(*id)?;
                let hidden = if holder.is_hidden() { "hidden " } else { "" };
                format!("Added the {hidden}{} {}", holder.kind_name(self.after.game), holder.name)
            }
            Event::Levelled => format!("The party is level {}", self.after.level()?),
            Event::HolderChanged(id) => format!("Changed {}", self.name(*id)),
            Event::WentAway(id) if self.after.holder(*id)?.is_place() => {
                format!("{} is left behind: its loot counts in no total", self.name(*id))
            }
            Event::WentAway(id) => {
                format!("{} is away: left out of the pace, plans and shares", self.name(*id))
            }
            Event::CameBack(id) => format!("{} is back with the party", self.name(*id)),
            Event::HolderDeleted(id) => format!("Deleted {}", self.name(*id)),
            Event::Inherited { heir, lots } => {
                format!("{} has {}", self.name(*heir), list_lots(lots))
            }
            Event::Borne { creature, borne: Some(borne) } => {
                format!("{} {} {}", self.name(*creature), borne.how.phrase(), self.name(borne.by))
            }
            Event::Borne { creature, borne: None } => {
                format!("{} goes on foot", self.name(*creature))
            }
            Event::Hitched { creature, vehicle } => {
                format!("{} pulls {}", self.name(*creature), self.name(*vehicle))
            }

            Event::ItemDefined(name) => format!("{name} is in the party's catalog"),
            Event::ItemRemoved { name, heir: Some(heir) } => format!("{name} is now {heir}"),
            Event::ItemRemoved { name, heir: None } => {
                format!("Removed {name} from the party's catalog")
            }
            Event::Configured => "Changed the party's name and house rules".into(),
            Event::PurseSet(owner, amount) => {
                format!("{} has {}", self.purse(*owner), self.money(*amount))
            }
            Event::SheetsRemembered(members) => {
                let names = joined_with_and(members.iter().map(|&member| self.name(member)));
                let sheets = if members.len() == 1 { "sheet" } else { "sheets" };
                format!("Ticked off the {sheets} of {names}")
            }
            Event::Imported { sources, .. } => {
                format!("Imported {}", joined_with_and(sources))
            }
            Event::Replaced(Replacement::Disk(file)) => {
                format!("Reloaded {file}, which changed on disk")
            }
            Event::Replaced(Replacement::Recovery) => "Recovered the unsaved edits".into(),

            Event::Replaced(Replacement::Backup(occasion)) => {
                format!("Restored the party as of {occasion}")
            }
        })
    }
}
