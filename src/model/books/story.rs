//! Events in words. The status line, a drag's preview and undo's message are all told here.

use super::{Event, Handling, Lot, Origin, Payment, Whereabouts};
use crate::model::party::{HolderId, Party};
use crate::model::units::{Money, Value};
use crate::text::joined_with_and;
use crate::text::number::{counted, grouped};

/// The events that lead from one party to the next, which between them have every holder's name.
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

/// `Rope`, `Rope and Torch ×5`, or `7 things`.
fn listed(lots: &[Lot], label: impl Fn(&Lot) -> String) -> String {
    match lots {
        [_] | [_, _] => joined_with_and(lots.iter().map(label)),
        many => format!("{} things", many.len()),
    }
}

fn things(lots: &[Lot]) -> String {
    listed(lots, |lot| lot.label.clone())
}

/// What leaves the party for good says that it takes its contents along.
fn things_and_contents(lots: &[Lot]) -> String {
    listed(lots, |lot| {
        lot.label.clone() + if lot.has_contents { " with all that was in it" } else { "" }
    })
}

impl Story<'_> {
    /// `Moved Rope from Ann to Cart`.
    pub fn told(self) -> String {
        self.sentences(Tense::Done)
    }

    /// `Moving Rope from Ann to Cart`: for what is only a preview so far.
    pub fn foretold(self) -> String {
        self.sentences(Tense::UnderWay)
    }

    fn sentences(self, tense: Tense) -> String {
        let sentences = self.events.iter().filter_map(|event| self.sentence(event, tense));
        sentences.collect::<Vec<_>>().join(". ")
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

    fn payment(self, verb: &str, Payment { purse, amount, balance, .. }: Payment) -> String {
        let (who, there) = (self.name(purse.owner), purse.whereabouts(self.after));
        format!("{who} {verb} {} and has {}{there}", self.money(amount), self.money(balance))
    }

    fn arrival(self, verb: &str, lots: &[Lot], kit: &Option<String>, to: &Whereabouts) -> String {
        format!("{verb} {} to {}", kit.clone().unwrap_or_else(|| things(lots)), self.place(to))
    }

    fn handling(self, who: HolderId, lot: &Lot, how: &Handling) -> String {
        let (who, what) = (self.name(who), &lot.label);
        match how {
            Handling::Wore => format!("{who} wears {what}"),
            Handling::TookOff => format!("{who} takes off {what}, and carries it"),
            Handling::MadeRoom => format!("{who} takes off {what}"),
            Handling::PutAway => format!("{who} puts away {what}"),
            Handling::Readied => format!("{who} readies {what}"),
            Handling::Gripped(carry) => format!("{who} has {what} {carry}"),
            Handling::SwappedFor(held) => format!("{who} swaps {} for {what}", things(held)),
        }
    }

    /// `None` for an event that is there for the books, and that another has told already.
    fn sentence(self, event: &Event, tense: Tense) -> Option<String> {
        let verb = |done, under_way| if tense == Tense::Done { done } else { under_way };
        let names = |ids: &[HolderId]| joined_with_and(ids.iter().map(|&id| self.name(id)));
        Some(match event {
            Event::Gave { .. } | Event::Revalued { .. } => return None,
            Event::Added { lots, kit, to } => self.arrival(verb("Added", "Adding"), lots, kit, to),
            Event::Removed(lots) => {
                let worth: Value = lots.iter().map(|lot| lot.worth.total()).sum();
                let worth = self.money(worth.rounded_down());
                format!("Removed {}, worth {worth}", things_and_contents(lots))
            }
            Event::Counted { title, had, has, .. } => {
                format!("{title}: {} → {}", grouped(*had), grouped(*has))
            }
            Event::Revised(lots) => format!("Changed {}", things(lots)),
            Event::Pinned { lots, pinned: true } => {
                format!("Pinned {}: plans will not move it", things(lots))
            }
            Event::Pinned { lots, pinned: false } => format!("Unpinned {}", things(lots)),

            Event::Moved { lots, from, to } => {
                let is_news = |from: &&Whereabouts| {
                    from.holder != to.holder || (from.host.is_some() && from.host != to.host)
                };
                let from = from.as_ref().filter(is_news);
                let from = from.map(|from| format!(" from {}", self.place(from)));
                let (verb, from) = (verb("Moved", "Moving"), from.unwrap_or_default());
                format!("{verb} {}{from} to {}", things(lots), self.place(to))
            }
            Event::Attached { lots, to } => {
                self.arrival(verb("Attached", "Attaching"), lots, &None, to)
            }
            Event::Dropped(lots) => format!("Dropped {} to the ground", things(lots)),
            Event::GaveBack { lots, to } => format!("Gave {} back to {}", things(lots), names(to)),
            Event::Handled { who, lot, how } => self.handling(*who, lot, how),
            Event::Packed { lots, haul: None } => format!("Made {}", counted(lots.len(), "move")),
            Event::Packed { lots, haul: Some((place, taken)) } => {
                let (taken, moves) =
                    (self.money(taken.rounded_down()), counted(lots.len(), "move"));
                format!("Took {taken} from {} in {moves}", self.name(*place))
            }

            Event::Bought { lots, kit, to, payment } => {
                let arrival = to.as_ref().map(|to| self.arrival("Added", lots, kit, to) + ". ");
                arrival.unwrap_or_default() + &self.payment("paid", *payment)
            }
            Event::Sold { lots, payments } => {
                let received = payments.iter().map(|&payment| self.payment("received", payment));
                let received = received.collect::<Vec<_>>().join(". ");
                format!("Sold {}. {received}", things_and_contents(lots))
            }
            Event::Paid(payment) => self.payment("paid", *payment),
            Event::Received(payment) => self.payment("received", *payment),
            Event::Split { from: Payment { purse, .. }, among, share, rest } => {
                let (giver, among) = (self.name(purse.owner), counted(among.len(), "member"));
                let mut sentence = format!("{} each to {among}", self.money(*share));
                if !purse.is_own() {
                    sentence += &format!(", of {giver}'s money{}", purse.whereabouts(self.after));
                }
                if *rest > Money::ZERO {
                    sentence += &format!("; {} stays with {giver}", self.money(*rest));
                }
                sentence
            }
            Event::ChangedUp { holder, owners, had, has } => {
                let (name, had, has) = (self.name(*holder), grouped(*had), grouped(*has));
                let to = (*owners != [*holder]).then(|| format!(" to {}", names(owners)));
                format!(
                    "{name}'s {had} coins are now {has}, worth the same{}",
                    to.unwrap_or_default()
                )
            }

            Event::Joined(id) => {
                format!("Added the {} {}", self.after.holder(*id)?.kind_word(), self.name(*id))
            }
            Event::Altered(id) => format!("Changed {}", self.name(*id)),
            Event::WentAway(id) => {
                format!("{} is away: left out of the pace, plans and shares", self.name(*id))
            }
            Event::CameBack(id) => format!("{} is back with the party", self.name(*id)),
            Event::Deleted(id) => format!("Deleted {}", self.name(*id)),
            Event::Inherited { heir, lots } => format!("{} has {}", self.name(*heir), things(lots)),
            Event::Borne { creature, borne: Some(borne) } => {
                format!("{} {} {}", self.name(*creature), borne.how.phrase(), self.name(borne.by))
            }
            Event::Borne { creature, borne: None } => {
                format!("{} goes on foot", self.name(*creature))
            }
            Event::Hitched { creature, vehicle } => {
                format!("{} pulls {}", self.name(*creature), self.name(*vehicle))
            }

            Event::Defined(name) => format!("{name} is in the party's catalog"),
            Event::Undefined { name, heir: Some(heir) } => format!("{name} is now {heir}"),
            Event::Undefined { name, heir: None } => {
                format!("Removed {name} from the party's catalog")
            }
            Event::Configured => "Changed the party's name and house rules".into(),
            Event::Replaced(Origin::Import(sources)) => {
                format!("Imported {}", joined_with_and(sources))
            }
            Event::Replaced(Origin::Disk(file)) => {
                format!("Reloaded {file}, which changed on disk")
            }
            Event::Replaced(Origin::Recovery) => "Recovered the unsaved edits".into(),
        })
    }
}
