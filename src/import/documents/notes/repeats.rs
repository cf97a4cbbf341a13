//! Finds that a page tells more than once, such as in a list and again in a sentence.

use std::collections::HashMap;

use super::finding::Finding;
use crate::catalog::spelling;
use crate::import::documents::outline::{Block, LineKind};
use crate::model::Money;
use crate::phrase::{Doubt, Grammar, PassedOver, Piece, Topic};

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

/// Where a thing was mentioned: in one section, or with `None` anywhere on the page.
type Within = Option<Option<usize>>;

/// The most direct mention of each thing, by its `repeat_key`, with the number of that line.
fn most_direct_mentions(
    findings: &[Finding<'_>],
    grammar: Grammar<'_>,
) -> HashMap<(Within, String), (Directness, u64)> {
    let mut told = HashMap::new();
    let mut listed_money = HashMap::<_, (Money, u64)>::new();
    let mut note = |section, key: String, how: (Directness, u64)| {
        for within in [Some(section), None] {
            told.entry((within, key.clone()))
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
    told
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
    let told = most_direct_mentions(findings, grammar);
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
            let keys = piece
                .walk()
                .into_iter()
                .map(repeat_key)
                .chain(runes)
                .chain(piece.coin().map(|_| total.clone()));
            let is_plainer = |&&(other, number): &&(Directness, u64)| {
                other < how || how == Directness::Mention && number < finding.number()
            };
            let earlier = keys.filter_map(|key| told.get(&(within, key))).find(is_plainer);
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
