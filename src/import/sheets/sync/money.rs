//! Choosing the readings that the sheet's money bears out.
//!
//! The change in the sheet's money is what the player copied of the party's payments, and what their
//! own trades came to. Neither is recorded, so a few likely amounts are tried. Only an exact match,
//! with no rival as plain, is believed.

use std::collections::BTreeMap;

use super::doing::{Doing, Question, Reading, Unsure};
use crate::model::{DeedKind, Entry, EntryKind, Ledger, Owner};

/// An explanation may depart from the plain one in this many ways. With more, some mixture would
/// match almost any amount.
const MOST_DEPARTURES: u32 = 3;
/// The search does not go on to a number of departures that has more mixtures than this.
const MOST_MIXTURES: usize = 8_000_000;
/// A player may have stopped copying before any of this many of the latest payments.
const MOST_LATE_PAYMENTS: usize = 20;

/// The amounts that the player may have copied, each with how many departures it counts as.
pub struct CopiedMoney(BTreeMap<i128, u32>);

/// The member's payments since their purse held `then`, the latest first.
fn payments_since(ledger: &Ledger, owner: Owner, then: i128, now: i128) -> Vec<(&Entry, i128)> {
    let mut purse = now;
    let mut payments = Vec::new();
    for entry in ledger.entries().rev() {
        let amount = entry.change_for(owner).money;
        if purse == then {
            break;
        } else if amount != 0 {
            purse -= amount;
            payments.push((entry, amount));
        }
    }
    if purse == then { payments } else { Vec::new() }
}

impl CopiedMoney {
    /// `base` is what the last sheet had, and `then` and `now` are the member's purse in the party.
    pub fn new(
        [base, then, now]: [i128; 3],
        owner: Owner,
        ledger: &Ledger,
        questions: &[Question],
    ) -> Self {
        let payments = payments_since(ledger, owner, then, now);
        let mut amounts = BTreeMap::new();
        let mut purse = now;
        for (_, amount) in payments.iter().take(MOST_LATE_PAYMENTS) {
            purse -= amount;
            amounts.extend([(purse - base, 1), (purse - then, 1)]);
        }

        // What is traded at the table is often written on the sheet there and then.
        let is_copied = |item: &str| {
            let mut questions = questions.iter().filter(|question| &*question.kind.item == item);
            questions.any(|question| question.readings[0].copied != 0)
        };
        let is_on_sheet = |entry: &Entry| {
            matches!(entry.kind, EntryKind::Bought | EntryKind::Sold)
                && entry.mentions().iter().any(|mention| is_copied(&mention.item))
        };
        let trades = payments.iter().filter(|(entry, _)| is_on_sheet(entry));
        let trades: i128 = trades.map(|(_, amount)| amount).sum();
        amounts.extend([(0, 0), (now - base, 0), (trades, 0)]);
        Self(amounts)
    }
}

pub struct Explanation {
    /// One for each question.
    pub readings: Vec<Reading>,
    /// The part of the change in the sheet's money that is the party's doing.
    pub copied: i128,
    /// The part that nothing explains.
    pub unexplained: i128,
    /// How far it is from the plain explanation, or `None` if the money does not add up.
    pub departures: Option<u32>,
}

/// A reading other than a question's plain one.
#[derive(Clone, Copy)]
struct Departure {
    question: usize,
    reading: usize,
    /// How much more money it gives than the plain one.
    money: i128,
}

/// Calls `visit` with every way to add `count` of the departures to `chosen`, from different
/// questions.
fn each_mixture(
    departures: &[Departure],
    count: u32,
    chosen: &mut Vec<Departure>,
    visit: &mut impl FnMut(&[Departure]),
) {
    if count == 0 {
        return visit(chosen);
    }
    for (index, &departure) in departures.iter().enumerate() {
        if chosen.last().is_none_or(|last| last.question != departure.question) {
            chosen.push(departure);
            each_mixture(&departures[index + 1..], count - 1, chosen, visit);
            chosen.pop();
        }
    }
}

/// Explains `change`, which is how much more money the sheet has than the last one.
pub fn explain(questions: &[Question], change: i128, copied: &CopiedMoney) -> Explanation {
    exactly(questions, change, copied).unwrap_or_else(|| with_doubts(questions, change, copied))
}

fn exactly(questions: &[Question], change: i128, copied: &CopiedMoney) -> Option<Explanation> {
    let mut plain = 0;
    let mut departures = Vec::new();
    for (question, Question { readings, .. }) in questions.iter().enumerate() {
        let usual = readings[0].money();
        plain += usual;
        let others = readings.iter().map(|other| other.money() - usual).enumerate().skip(1);
        departures.extend(others.map(|(reading, money)| Departure { question, reading, money }));
    }

    let is_in_reach = |&count: &u32| departures.len().saturating_pow(count) <= MOST_MIXTURES;
    for count in (0..=MOST_DEPARTURES).take_while(is_in_reach) {
        let mut matches = Vec::new();
        for in_copying in 0..=count.min(1) {
            each_mixture(&departures, count - in_copying, &mut Vec::new(), &mut |mixture| {
                let rest = change - plain - mixture.iter().map(|one| one.money).sum::<i128>();
                if copied.0.get(&rest) == Some(&in_copying) && matches.len() < 2 {
                    matches.push((mixture.to_vec(), rest));
                }
            });
        }
        match &matches[..] {
            [] => {}
            [(mixture, copied)] => {
                let mut readings = plain_readings(questions);
                for &Departure { question, reading, .. } in mixture {
                    readings[question] = questions[question].readings[reading].clone();
                }
                let departures = Some(count);
                return Some(Explanation { readings, copied: *copied, unexplained: 0, departures });
            }
            _ => return None,
        }
    }
    None
}

fn plain_readings(questions: &[Question]) -> Vec<Reading> {
    questions.iter().map(|question| question.readings[0].clone()).collect()
}

/// For money that does not add up. Purchases are still sure if enough has gone to pay for them all,
/// and sales if enough has come. The other trades are doubts, and so is what is left of the money.
fn with_doubts(questions: &[Question], change: i128, copied: &CopiedMoney) -> Explanation {
    let mut readings = plain_readings(questions);
    let mut doings: Vec<&mut Doing> =
        readings.iter_mut().flat_map(|reading| &mut reading.doings).collect();
    let spent: i128 = doings.iter().map(|doing| doing.money.min(0)).sum();
    let earned: i128 = doings.iter().map(|doing| doing.money.max(0)).sum();
    let misfit = |&copied: &i128| {
        let own = change - copied;
        ((own - own.clamp(spent, earned)).abs(), own.abs().min((own - spent - earned).abs()))
    };
    let likely = copied.0.iter().filter(|(_, departures)| **departures == 0);
    let copied = likely.map(|(&amount, _)| amount).min_by_key(misfit).unwrap_or(0);
    let own = change - copied;

    let is_sure = |doing: &Doing| match doing.money {
        ..0 => own <= spent,
        1.. => own >= earned,
        0 => doing.kind == DeedKind::Used,
    };
    let (sure, mut unsure): (Vec<_>, Vec<_>) = doings.iter_mut().partition(|doing| is_sure(doing));
    let rest = own - sure.iter().map(|doing| doing.money).sum::<i128>();
    let at_price: i128 = unsure.iter().map(|doing| doing.money).sum();
    let is_alone = unsure.len() == 1;
    for doing in &mut unsure {
        // A doubt comes with the amount that is nearest to the sheet's, in case it is accepted.
        let is_sale = doing.is_loss() || doing.money > 0;
        let money = match is_alone {
            true if is_sale => rest.max(0),
            true => rest.min(0),
            false if (rest - at_price).abs() < rest.abs() => doing.money,
            false => 0,
        };
        ***doing = doing.for_money(money);
        doing.doubt.get_or_insert(Unsure::Money);
    }
    let unexplained = own - readings.iter().map(Reading::money).sum::<i128>();
    Explanation { readings, copied, unexplained, departures: None }
}
