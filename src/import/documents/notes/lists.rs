//! Deciding which lists are lists of loot.

use std::collections::HashMap;

use super::finding::{Finding, Meaning};
use crate::catalog::Catalog;
use crate::import::documents::outline::{Block, LineKind};
use crate::import::documents::scope::Scope;
use crate::import::documents::table;
use crate::import::summary::rows::HEADING;
use crate::phrase::{Doubt, Grammar, NO_LOOT, Piece, Reading, Topic};

/// Counts of the kinds of line in a list or a page.
#[derive(Clone, Copy, Default)]
struct LineCounts {
    lines: usize,
    /// The lines that have catalog items or money, and nothing more.
    evident: usize,
    /// The lines that are sentences, or end as one does.
    prose: usize,
}

fn is_evidence(piece: &Piece) -> bool {
    piece.doubt.is_none()
        && piece.is_plainly_a_thing()
        && (piece.is_counted || !piece.is_everyday_word())
}

fn is_list_in_itself(reading: &Reading) -> bool {
    let evident = reading.pieces.iter().filter(|piece| is_evidence(piece)).count();
    evident > 1 && evident * 2 >= reading.pieces.len()
}

impl LineCounts {
    fn count(&mut self, finding: &Finding<'_>) {
        let reading = &finding.reading;
        // `Symbol: Owl` and `4 guards, longbows` are about something else.
        let is_plain = !reading.is_sentence
            && (reading.label != Some(Topic::Unknown) || reading.holder.is_some());
        let starts_well = reading.pieces.first().is_some_and(is_evidence);
        let is_evident = is_plain && (starts_well || is_list_in_itself(reading));
        // A line that is struck out, or that tells of a find, does not count against its list.
        let is_neutral = if reading.is_sentence {
            reading.pieces.iter().any(|piece| piece.doubt.is_none())
        } else {
            reading.pieces.is_empty()
        };
        self.lines += usize::from(!is_neutral);
        self.evident += usize::from(is_evident);
        self.prose += usize::from(
            !is_evident && (reading.is_sentence || finding.text().ends_with(['.', '!', '?'])),
        );
    }

    fn is_half_loot(self) -> bool {
        self.evident > 0 && self.evident * 2 >= self.lines
    }
}

/// Puts in doubt, or passes over, the lines of each list that nothing marks as loot. Returns
/// whether the source has only lists and tables.
pub fn judge_lists(findings: &mut [Finding<'_>], catalog: &Catalog) -> bool {
    let list_of =
        |finding: &Finding<'_>| (finding.parent, finding.line_kind() == Some(LineKind::Bullet));
    let is_listed = |finding: &Finding<'_>| {
        matches!(finding.line_kind(), Some(LineKind::Bullet | LineKind::Plain))
    };
    let mut page = LineCounts::default();
    let mut lists = HashMap::<_, LineCounts>::new();
    for finding in findings.iter().filter(|finding| finding.is_open() && is_listed(finding)) {
        page.count(finding);
        lists.entry(list_of(finding)).or_default().count(finding);
    }
    let has_headings = findings.iter().any(|finding| {
        matches!(finding.meaning, Meaning::Heading | Meaning::Holder)
            || !is_listed(finding) && finding.line_kind().is_some()
    });
    let is_only_list = page.prose == 0 && (!has_headings || page.is_half_loot());
    for index in 0..findings.len() {
        let is_offered =
            findings[index].parent.is_some_and(|parent| findings[parent].reading.is_of_trade);
        let finding = &mut findings[index];
        if !finding.is_open() {
            continue;
        }
        let list = lists.get(&list_of(finding)).copied().unwrap_or_default();
        let topic = finding.scope.topic;
        let label = finding.reading.label;
        let pieces = &finding.reading.pieces;
        let is_said = matches!(
            label.filter(|&label| label != Topic::Unknown).unwrap_or(topic),
            Topic::Loot | Topic::Balance
        );
        let is_bare = page.evident > 0
            || finding.line_kind() == Some(LineKind::Bullet)
            || pieces.iter().all(|piece| {
                piece.is_evident() || piece.remarks.is_empty() && !piece.name.contains(',')
            });
        // A single line among paragraphs is not a list.
        let is_list = list.is_half_loot()
            && (finding.line_kind() == Some(LineKind::Bullet)
                || list.prose == 0
                || list.evident > 1
                || list.evident == list.lines);
        let is_loot = match finding.line_kind() {
            Some(LineKind::Field) => false,
            _ if is_said => true,
            _ if topic == Topic::Background => false,
            _ if finding.reading.is_sentence => true,
            _ if is_offered || !is_listed(finding) => false,
            _ => {
                is_list
                    || is_list_in_itself(&finding.reading)
                    || is_only_list && is_bare && topic == Topic::Unknown
            }
        };
        // `Innkeeper: 5 gp` may have been paid out, and `300 gp` under `Ballista` is its Price.
        let Scope { to, section, .. } = &finding.scope;
        let is_under_name =
            topic == Topic::Unknown && to.holder.is_none() && section.is_none() && list.lines == 1;
        let is_for_something = label.map_or(
            is_under_name && finding.text().starts_with(|c: char| c.is_ascii_digit()),
            |label| label == Topic::Unknown,
        );
        if is_for_something
            && finding.reading.is_money()
            && !is_said
            && !is_only_list
            && !finding.scope.is_in_room
        {
            finding.reading.doubt(Doubt::Purpose);
        }
        if !is_loot {
            let may_be_list = topic != Topic::Background
                && is_listed(finding)
                && list.prose == 0
                && (list.evident * 4 >= list.lines
                    || finding.scope.is_near_loot
                    || page.prose == 0 && finding.scope.to.holder.is_some());
            let may_be_thing = |piece: &Piece| {
                piece.is_evident()
                    && (piece.is_counted || !piece.is_everyday_word() || list.prose == 0)
                    || may_be_list
                    || list.prose == 0
                        && topic != Topic::Background
                        && piece.is_named_as_a_thing(catalog)
                        && piece.name.split(' ').count() <= 3
            };
            finding.reading.pieces.retain(may_be_thing);
            finding.reading.doubt(Doubt::Unlabelled);
            if finding.reading.pieces.is_empty() && finding.reading.passed_over.is_empty() {
                finding.reading = Reading::of_nothing(finding.text(), NO_LOOT);
            }
        }
    }
    page.prose == 0 && !has_headings
}

/// A heading names a holder or a container only if there is loot under it.
pub fn drop_headings_without_loot(findings: &mut [Finding<'_>], grammar: Grammar<'_>) {
    // For each block: whether anything is under it, and whether any of that is sure.
    let mut under = vec![(false, false); findings.len()];
    for (index, finding) in findings.iter_mut().enumerate().rev() {
        let (has_things, has_sure) = under[index];
        if matches!(finding.meaning, Meaning::Heading | Meaning::Holder) && !finding.is_corrected {
            if !has_things {
                finding.meaning = Meaning::Heading;
                finding.is_holder_guessed = false;
                finding.reading.pieces.clear();
            } else if !has_sure {
                finding.reading.doubt(Doubt::Unlabelled);
            }
            if finding.meaning == Meaning::Heading && finding.reading.pieces.is_empty() {
                finding
                    .reading
                    .passed_over
                    .extend(Reading::of_nothing(finding.text(), HEADING).passed_over);
            }
        }
        if let Some(parent) = finding.parent {
            let is_table = matches!(finding.block, Block::Table(table) if table::may_be_of_loot(table, grammar));
            let pieces = &finding.reading.pieces;
            under[parent].0 |= has_things || is_table || !pieces.is_empty();
            under[parent].1 |=
                has_sure || is_table || pieces.iter().any(|piece| piece.doubt.is_none());
        }
    }
}
