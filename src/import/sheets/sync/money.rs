//! Choosing the readings that the sheet's money bears out.
//!
//! The change in the sheet's money is what the player copied of the party's payments, and what their
//! own trades came to. Neither is recorded, so a few likely amounts are tried. Only an exact match is
//! believed, and one that is not the plain one must have no rival that is nearly as simple.

use super::copied::CopiedMoney;
use super::doing::{Doing, Question, Reading, Unsure};
use crate::model::DeedKind;

/// An explanation may depart from the plain one in this many ways. With more, some mixture would
/// match almost any amount.
const MOST_DEPARTURES: u32 = 3;
/// The search does not go on to a number of departures that has more mixtures than this.
const MOST_MIXTURES: usize = 8_000_000;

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

/// Explains `change`, which is how much more money the sheet has than the last one. That may include
/// `old_gap`, which was left unexplained then.
pub fn explain(
    questions: &[Question],
    change: i128,
    old_gap: i128,
    copied: &CopiedMoney,
) -> Explanation {
    let but_for_gap = || {
        let explanation =
            (old_gap != 0).then(|| exactly(questions, change - old_gap, copied))??;
        Some(Explanation { unexplained: old_gap, ..explanation })
    };
    let exact = exactly(questions, change, copied).or_else(but_for_gap);
    exact.unwrap_or_else(|| with_doubts(questions, change, copied))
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

    // Up to two of the explanations with this many departures, each with the money that was copied.
    let matches = |count: u32| {
        let mut matches = Vec::new();
        for in_copying in 0..=count.min(1) {
            each_mixture(&departures, count - in_copying, &mut Vec::new(), &mut |mixture| {
                let rest = change - plain - mixture.iter().map(|one| one.money).sum::<i128>();
                if copied.departures(rest) == Some(in_copying) && matches.len() < 2 {
                    matches.push((mixture.to_vec(), rest));
                }
            });
        }
        matches
    };
    let is_in_reach = |&count: &u32| departures.len().saturating_pow(count) <= MOST_MIXTURES;
    let mut by_count =
        (0..=MOST_DEPARTURES).take_while(is_in_reach).map(|count| (count, matches(count)));
    let (count, best) = by_count.find(|(_, matches)| !matches.is_empty())?;
    let has_near_rival = count > 0 && by_count.next().is_some_and(|(_, next)| !next.is_empty());
    let ([(mixture, copied)], false) = (&best[..], has_near_rival) else { return None };

    let mut readings = plain_readings(questions);
    for &Departure { question, reading, .. } in mixture {
        readings[question] = questions[question].readings[reading].clone();
    }
    Some(Explanation { readings, copied: *copied, unexplained: 0, departures: Some(count) })
}

fn plain_readings(questions: &[Question]) -> Vec<Reading> {
    questions.iter().map(|question| question.readings[0].clone()).collect()
}

/// For money that does not add up. Purchases are still sure if enough has gone to pay for them all,
/// and sales if enough has come. The other trades are doubts, and so is what is left of the money.
fn with_doubts(questions: &[Question], change: i128, copied: &CopiedMoney) -> Explanation {
    let mut readings = plain_readings(questions);
    let doings: Vec<&mut Doing> =
        readings.iter_mut().flat_map(|reading| &mut reading.doings).collect();
    let spent: i128 = doings.iter().map(|doing| doing.money.min(0)).sum();
    let earned: i128 = doings.iter().map(|doing| doing.money.max(0)).sum();
    let misfit = |&copied: &i128| {
        let own = change - copied;
        ((own - own.clamp(spent, earned)).abs(), own.abs().min((own - spent - earned).abs()))
    };
    let copied = copied.plain_amounts().min_by_key(misfit).unwrap_or(0);
    let own = change - copied;

    let is_sure = |doing: &Doing| match doing.money {
        ..0 => own <= spent,
        1.. => own >= earned,
        0 => doing.kind == DeedKind::Used,
    };
    let (sure, unsure): (Vec<_>, Vec<_>) = doings.into_iter().partition(|doing| is_sure(doing));
    let rest = own - sure.iter().map(|doing| doing.money).sum::<i128>();
    let at_price: i128 = unsure.iter().map(|doing| doing.money).sum();
    let is_alone = unsure.len() == 1;
    for doing in unsure {
        // A doubt comes with the amount that is nearest to the sheet's, in case it is accepted.
        let is_sale = doing.is_loss() || doing.money > 0;
        let money = match is_alone {
            true if is_sale => rest.max(0),
            true => rest.min(0),
            false if (rest - at_price).abs() < rest.abs() => doing.money,
            false => 0,
        };
        *doing = doing.for_money(money);
        doing.doubt.get_or_insert(Unsure::Money);
    }
    let unexplained = own - readings.iter().map(Reading::money).sum::<i128>();
    Explanation { readings, copied, unexplained, departures: None }
}
