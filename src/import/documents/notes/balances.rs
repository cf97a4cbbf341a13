//! Lines that say what a purse holds, and the coins that such a balance already counts.

use std::collections::{HashMap, HashSet};

use super::finding::{Finding, Meaning};
use crate::import::options::ImportOptions;
use crate::model::{Holder, Money, Party};
use crate::phrase::{Doubt, Piece, Reading, Topic};

/// When a line happened. Nights may be written newest first, so their numbers come before position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Time {
    night: u128,
    /// The index of the line, or of its heading: the lines under one heading are one balance.
    position: usize,
}

impl Time {
    fn of(index: usize, finding: &Finding<'_>) -> Self {
        Self {
            night: finding.scope.night.unwrap_or(u128::MAX),
            position: finding.parent.filter(|_| finding.reading.label.is_none()).unwrap_or(index),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Balance {
    time: Time,
    /// The index of its first line among the findings, and that line's number in the source.
    first_line: usize,
    number: u64,
}

/// The holder whose purse the line is about, or `None` for the fund.
fn whose(finding: &Finding<'_>) -> Option<String> {
    finding.scope.to.name().map(str::to_lowercase)
}

fn is_balance(finding: &Finding<'_>) -> bool {
    let Reading { label, pieces, is_sentence, .. } = &finding.reading;
    let is_under_one = finding.scope.topic == Topic::Balance
        && !is_sentence
        && pieces.iter().all(|piece| piece.remarks.is_empty());
    finding.is_open()
        && finding.reading.is_money()
        && (*label == Some(Topic::Balance) || is_under_one)
        && pieces.iter().all(|piece| piece.doubt.is_none())
}

/// Each purse's latest balance. A balance that can have no purse is put in doubt.
fn last_balances(findings: &mut [Finding<'_>], party: &Party) -> HashMap<Option<String>, Balance> {
    let mut last = HashMap::<_, Balance>::new();
    for (index, finding) in
        findings.iter_mut().enumerate().filter(|(_, finding)| is_balance(finding))
    {
        let holder = finding.scope.to.name().and_then(|name| party.holder_named(name));
        let is_mount_or_vehicle = holder.is_some_and(Holder::is_mount_or_vehicle);
        let time = Time::of(index, finding);
        if is_mount_or_vehicle || finding.scope.to.is_hidden {
            finding.reading.doubt(Doubt::Purpose);
        } else if last.get(&whose(finding)).is_none_or(|known| known.time < time) {
            last.insert(
                whose(finding),
                Balance { time, first_line: index, number: finding.number() },
            );
        }
    }
    last
}

/// Takes the last figure for each purse as its balance, and puts in doubt the coins that it may
/// already count.
pub fn find_balances(findings: &mut [Finding<'_>], party: &Party, options: &ImportOptions) {
    let last = last_balances(findings, party);
    let latest = last.values().max().copied();
    let mut sums = HashMap::<usize, Money>::new();
    let mut labelled = HashSet::new();
    for (index, finding) in findings
        .iter_mut()
        .enumerate()
        .filter(|(_, finding)| finding.is_open() && !finding.scope.to.is_hidden)
    {
        let holder = whose(finding);
        let time = Time::of(index, finding);
        // If `Orla: 50 gp` appears night after night, it may be her balance.
        let is_by_name = finding.reading.holder.is_some()
            && finding.reading.label.is_some()
            && finding.reading.is_money();
        if is_by_name
            && !is_balance(finding)
            && !finding.scope.is_in_room
            && !labelled.insert(holder.clone())
        {
            finding.reading.doubt(Doubt::Purpose);
        }
        let counted_by = if holder.is_none() && !is_balance(finding) {
            latest
        } else {
            last.get(&holder).copied()
        };
        let Some(Balance { time: last_time, first_line, number }) = counted_by else { continue };
        if is_balance(finding) {
            let money = finding.reading.pieces.iter().filter_map(Piece::money).sum();
            let reason = if time == last_time {
                "it is part of the balance in"
            } else {
                "it is replaced by the balance in"
            };
            *sums.entry(first_line).or_default() +=
                if time == last_time { money } else { Money::ZERO };
            finding.reading = if index == first_line {
                Reading::default()
            } else {
                Reading::of_nothing(finding.text(), format!("{reason} line {number}"))
            };
            finding.is_holder_guessed &= index == first_line;
            continue;
        }
        for piece in finding.reading.pieces.iter_mut().filter(|piece| piece.coin().is_some()) {
            if time < last_time {
                piece.doubt = piece.doubt.or(Some(Doubt::InBalance(number)));
            } else if holder.is_some()
                && (piece.doubt.is_none() || options.accepts_doubts_of(finding.row))
            {
                *sums.entry(first_line).or_default() += piece.money().unwrap_or_default();
            }
        }
    }
    sums.into_iter().for_each(|(index, sum)| findings[index].meaning = Meaning::Balance(sum));
}
