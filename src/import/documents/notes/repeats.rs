//! What a page tells more than once: a find that is also listed, and money that a balance already
//! counts.

use std::collections::{HashMap, HashSet};

use super::finding::{Finding, Meaning};
use crate::catalog::spelling;
use crate::import::documents::outline::{Block, LineKind};
use crate::import::options::ImportOptions;
use crate::model::{Money, Party};
use crate::phrase::{Doubt, Grammar, PassedOver, Piece, Reading, Topic};

/// Takes the last figure for each purse as its balance, and puts in doubt the coins that it may
/// already count.
pub fn find_balances(findings: &mut [Finding<'_>], party: &Party, options: &ImportOptions) {
    let whose = |finding: &Finding<'_>| finding.scope.to.name().map(str::to_lowercase);
    // Nights may be written newest first. The lines under one heading are one balance.
    let when = |index: usize, finding: &Finding<'_>| {
        (
            finding.scope.night.unwrap_or(u128::MAX),
            finding.parent.filter(|_| finding.reading.label.is_none()).unwrap_or(index),
        )
    };
    let is_balance = |finding: &Finding<'_>| {
        let Reading { label, pieces, is_sentence, .. } = &finding.reading;
        let is_under_one = finding.scope.topic == Topic::Balance
            && !is_sentence
            && pieces.iter().all(|piece| piece.remarks.is_empty());
        finding.is_open()
            && finding.reading.is_money()
            && (*label == Some(Topic::Balance) || is_under_one)
            && pieces.iter().all(|piece| piece.doubt.is_none())
    };
    let mut last = HashMap::<_, ((u128, usize), usize, u64)>::new();
    for (index, finding) in
        findings.iter_mut().enumerate().filter(|(_, finding)| is_balance(finding))
    {
        // A mount or a vehicle has no purse of its own, and a hidden balance changes nobody's
        // purse.
        let holder = finding.scope.to.name().and_then(|name| party.holder_named(name));
        if finding.scope.to.is_hidden
            || holder.is_some_and(|holder| !holder.is_member() && !holder.is_place())
        {
            finding.reading.doubt(Doubt::Purpose);
        } else if last.get(&whose(finding)).is_none_or(|&(known, ..)| known < when(index, finding))
        {
            last.insert(whose(finding), (when(index, finding), index, finding.number()));
        }
    }
    let latest = last.values().max().copied();
    let mut sums = HashMap::<usize, Money>::new();
    let mut labelled = HashSet::new();
    for (index, finding) in findings
        .iter_mut()
        .enumerate()
        .filter(|(_, finding)| finding.is_open() && !finding.scope.to.is_hidden)
    {
        let holder = whose(finding);
        let time = when(index, finding);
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
        let Some((last_time, first_line, number)) = counted_by else { continue };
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

/// How directly a line names its things, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Directness {
    List,
    Sentence,
    Summary,
    Mention,
}

fn directness(finding: &Finding<'_>, piece: &Piece) -> Directness {
    let is_told = finding.reading.is_sentence || finding.line_kind() == Some(LineKind::Field);
    match piece.doubt {
        Some(_) if is_told => Directness::Mention,
        _ if finding.scope.topic == Topic::Summary
            || finding.reading.label == Some(Topic::Summary) =>
        {
            Directness::Summary
        }
        _ if is_told => Directness::Sentence,
        _ => Directness::List,
    }
}

/// A key that is the same for two mentions of one thing.
fn repeat_key(piece: &Piece) -> String {
    match (piece.money(), &piece.known) {
        (Some(money), _) => money.0.to_string(),
        (_, Some(stack)) => stack.plain_name().into(),
        _ => spelling(&piece.name),
    }
}

/// Puts in doubt what a sentence or a summary repeats. What is only mentioned again is passed over.
pub fn doubt_repeats(findings: &mut [Finding<'_>], grammar: Grammar<'_>) {
    let may_repeat = |finding: &Finding<'_>| {
        finding.is_open()
            && finding
                .reading
                .pieces
                .iter()
                .any(|piece| directness(finding, piece) > Directness::List)
    };
    if !findings.iter().any(may_repeat) {
        return;
    }
    // The most direct mention of each thing, within its section and within the page.
    let mut told = HashMap::new();
    let mut listed_money = HashMap::<_, (Money, u64)>::new();
    let mut note = |section, same: String, how: (Directness, u64)| {
        for within in [Some(section), None] {
            told.entry((within, same.clone()))
                .and_modify(|known: &mut (Directness, u64)| *known = how.min(*known))
                .or_insert(how);
        }
    };
    for finding in findings.iter().filter(|finding| finding.scope.objection().is_none()) {
        let section = finding.scope.section;
        let number = finding.number();
        if let Block::Table(table) = finding.block {
            for row in table.rows.iter().take(200) {
                let pieces = row.filled().take(3).flat_map(|cell| grammar.read_cell(cell).pieces);
                pieces.filter(Piece::is_evident).for_each(|piece| {
                    note(section, repeat_key(&piece), (Directness::List, row.number))
                });
            }
        }
        for piece in finding
            .reading
            .pieces
            .iter()
            .filter(|piece| piece.doubt.is_none() || piece.coin().is_none())
        {
            let how = directness(finding, piece);
            piece
                .walk()
                .into_iter()
                .for_each(|part| note(section, repeat_key(part), (how, number)));
            if let Some(money) = piece.money().filter(|_| how == Directness::List) {
                listed_money.entry(section).or_insert((Money::ZERO, number)).0 += money;
            }
        }
    }
    listed_money.into_iter().for_each(|(section, (sum, number))| {
        note(section, sum.0.to_string(), (Directness::List, number))
    });
    for finding in findings.iter_mut().filter(|finding| may_repeat(finding)) {
        let total =
            finding.reading.pieces.iter().filter_map(Piece::money).sum::<Money>().0.to_string();
        for mut piece in std::mem::take(&mut finding.reading.pieces) {
            let how = directness(finding, &piece);
            let within = (how != Directness::Summary
                && finding.line_kind() != Some(LineKind::Field))
            .then_some(finding.scope.section);
            let runes = piece
                .known
                .iter()
                .flat_map(|stack| stack.runes())
                .map(|rune| rune.plain_name().into());
            let sames = piece
                .walk()
                .into_iter()
                .map(repeat_key)
                .chain(runes)
                .chain(piece.coin().map(|_| total.clone()));
            let is_plainer = |&&(other, number): &&(Directness, u64)| {
                other < how || how == Directness::Mention && number < finding.number()
            };
            let earlier = sames.filter_map(|same| told.get(&(within, same))).find(is_plainer);
            match earlier {
                Some((_, number)) if how == Directness::Mention => {
                    finding.reading.passed_over.push(PassedOver {
                        text: piece.label(grammar.catalog.game()),
                        reason: format!("line {number} has it"),
                    });
                    continue;
                }
                Some(&(_, number)) => piece.doubt = Some(Doubt::Repeat(number)),
                None => {}
            }
            finding.reading.pieces.push(piece);
        }
        // A sentence that repeats some of a list may well repeat the rest in other words.
        let repeat = finding
            .reading
            .pieces
            .iter()
            .find_map(|piece| piece.doubt.filter(|doubt| matches!(doubt, Doubt::Repeat(_))));
        repeat.into_iter().for_each(|repeat| finding.reading.doubt(repeat));
    }
}
