//! Reading each line as a heading, as things, or as part of the thing above it.

use std::collections::HashSet;

use super::finding::{Finding, Meaning};
use super::structure::Structure;
use crate::import::documents::outline::{Block, Line, LineKind};
use crate::import::documents::scope::Scope;
use crate::import::intake::Intake;
use crate::import::intake::delivery::Within;
use crate::import::options::{Correction, ImportOptions};
use crate::import::summary::rows::LEFT_OUT;
use crate::model::{Holder, Refusal};
use crate::phrase::{
    Caption, Grammar, Naming, PassedOver, Piece, Reading, Topic, amounts_in, is_fact,
};

struct LineReader<'a> {
    blocks: &'a [Block],
    structure: Structure,
    grammar: Grammar<'a>,
    options: &'a ImportOptions,
    /// The lines that have been read as part of the thing above them.
    descriptions: HashSet<usize>,
}

pub fn read<'a>(blocks: &'a [Block], intake: &Intake<'_>) -> Result<Vec<Finding<'a>>, Refusal> {
    let grammar = intake.grammar();
    let options = intake.options;
    let mut reader = LineReader {
        blocks,
        structure: Structure::of(blocks, grammar)?,
        grammar,
        options,
        descriptions: HashSet::new(),
    };
    let mut findings = Vec::<Finding<'_>>::with_capacity(blocks.len());
    let mut row = intake.rows.all.len();
    for (index, block) in blocks.iter().enumerate() {
        let parent = reader.structure.parents[index];
        let over = parent.map(|parent| &findings[parent]);
        let mut scope = over.map(|above| above.scope.clone()).unwrap_or_default();
        scope.to.is_hidden |= options.is_hidden;
        if let Some(container) = over.filter(|above| above.opens_container) {
            scope.to.within = Within::Row(container.row);
            scope.topic = if scope.topic == Topic::Background { scope.topic } else { Topic::Loot };
        }
        let mut finding = Finding {
            block,
            parent,
            row,
            scope,
            meaning: Meaning::Things,
            reading: Reading::default(),
            opens_container: false,
            is_holder_guessed: false,
            is_corrected: false,
        };
        if let Block::Line(line) = block {
            reader.read(index, line, &mut finding);
        }
        findings.push(finding);
        row += block.rows();
    }
    Ok(findings)
}

/// Sends the line, and what is under it, to this holder. Returns false if it must stay in a room or
/// a hidden place.
fn send_to(name: &str, is_known: bool, finding: &mut Finding<'_>) -> bool {
    let to = &finding.scope.to;
    let is_kept = to.holder.is_some() && (to.is_hidden || finding.scope.is_in_room && !is_known);
    if !is_kept {
        finding.scope.to = to.on(Holder::place(name));
        finding.is_holder_guessed = !is_known;
    }
    !is_kept
}

/// Applies what a caption says to the scope of the lines under it.
fn apply(caption: Caption, index: usize, finding: &mut Finding<'_>) {
    let text = finding.text().trim_end_matches(':').to_owned();
    let naming = caption.naming();
    let scope = &mut finding.scope;
    // A quest's reward is only offered, not found.
    let is_offer = scope.topic == Topic::Background && text.to_lowercase().contains("reward");
    let keeps_topic = scope.objection().is_some()
        || is_offer
        || matches!(caption.topic, Topic::Unknown | Topic::Section)
        || scope.topic == Topic::Background && caption.topic == Topic::Story;
    if !keeps_topic {
        scope.topic = caption.topic;
        scope.heading = text;
    }
    if (scope.topic, caption.topic, naming) == (Topic::Loot, Topic::Unknown, None) {
        scope.topic = Topic::Unknown;
        scope.is_near_loot = true;
    }
    if caption.night.is_some() || naming == Some(Naming::Keyed) {
        scope.section = Some(index);
        scope.night = caption.night.or(scope.night);
        scope.topic = if scope.topic == Topic::Background { Topic::Unknown } else { scope.topic };
    }
    scope.kind = caption.kind.or(scope.kind);
    if naming == Some(Naming::Keyed) {
        scope.is_in_room = true;
        scope.to.holder = None;
    }
    if let Some((name, naming)) = caption.holder
        && send_to(&name, naming >= Naming::Keyed, finding)
        && finding.meaning == Meaning::Heading
    {
        finding.meaning = Meaning::Holder;
    }
    finding.scope.to.is_hidden |= caption.is_hidden;
    if let Some(container) = caption.container.filter(|_| finding.scope.objection().is_none()) {
        finding.reading = vec![container].into();
        finding.opens_container = true;
    }
}

/// What is known about a line that has others under it.
#[derive(Clone, Copy)]
struct ParentClues {
    /// The document's structure suggests a heading, whether or not it is marked as one.
    looks_like_heading: bool,
    /// It is marked as a heading or a title.
    is_heading: bool,
    /// Some line under it is loot.
    has_loot: bool,
    /// The lines under it only give facts about it, such as a Price.
    is_described: bool,
}

impl LineReader<'_> {
    fn read(&mut self, index: usize, line: &Line, finding: &mut Finding<'_>) {
        let text = line.text.as_str();
        let grammar = finding.scope.grammar(self.grammar);
        let correction = self.options.correction_of(finding.row);
        let caption = self.structure.captions.get(&index).cloned();
        finding.is_corrected = correction.is_some();
        // What is under a hidden heading stays hidden, whatever the heading is corrected to.
        finding.scope.to.is_hidden |=
            correction.is_some() && caption.as_ref().is_some_and(|caption| caption.is_hidden);
        finding.reading = match (correction, line.kind) {
            (Some(Correction::Loot(text)), _) => grammar.read_cell(text),
            (Some(Correction::Holder(name, kind)), _) => {
                let to = finding.scope.to.on(Holder::new(name, kind.clone()));
                finding.scope = Scope { to, topic: Topic::Loot, ..finding.scope.clone() };
                finding.meaning = Meaning::Holder;
                return;
            }
            (Some(_), _) => Reading::of_nothing(text, LEFT_OUT),
            (None, LineKind::Aside(reason)) => Reading::of_nothing(text, reason),
            _ if self.descriptions.contains(&index) => {
                return finding.meaning = Meaning::Description;
            }
            _ if caption.is_none() && finding.scope.objection().is_some() => {
                Reading::of_nothing(text, finding.scope.objection().unwrap_or_default())
            }
            _ if line.struck.iter().any(|struck| struck.contains(char::is_alphabetic)) => {
                beside_struck(line, grammar)
            }
            _ => {
                finding.reading = grammar.read_line(text);
                self.read_as_parent(index, line, caption, finding);
                std::mem::take(&mut finding.reading)
            }
        };
        let struck = line
            .struck
            .iter()
            .map(|struck| PassedOver { text: struck.clone(), reason: "it is struck out".into() });
        finding.reading.passed_over.splice(..0, struck.filter(|_| correction.is_none()));
        if finding.meaning == Meaning::Things {
            self.place(index, finding);
        }
    }

    /// Applies what a line of things says about where they go.
    fn place(&self, index: usize, finding: &mut Finding<'_>) {
        // A label may name a room: `C4. Library (hidden): a wand`.
        let label = finding
            .reading
            .label
            .and(finding.text().split_once(':'))
            .filter(|(label, _)| label.contains(|c: char| c == '(' || c.is_ascii_digit()));
        let label = label.map(|(label, _)| Caption::of(label, self.grammar));
        if let Some(label) =
            label.filter(|label| label.is_hidden || label.naming() == Some(Naming::Keyed))
        {
            apply(Caption { container: None, ..label }, index, finding);
        } else if let Some(name) = finding.reading.holder.clone() {
            send_to(&name, self.grammar.holder_names.holder(&name).is_some(), finding);
        }
        if finding.reading.label == Some(Topic::Loot) {
            finding.scope.topic = Topic::Loot;
        }
        let is_over = self.structure.under(index).next().is_some_and(|next| {
            self.structure.is_deeper(next, index) || finding.text().ends_with(':')
        });
        finding.opens_container |= is_over
            && !finding.reading.is_sentence
            && finding.reading.pieces.last().is_some_and(Piece::can_hold);
    }

    /// Decides whether a line with others under it is their heading, or a thing that they describe.
    fn read_as_parent(
        &mut self,
        index: usize,
        line: &Line,
        caption: Option<Caption>,
        finding: &mut Finding<'_>,
    ) {
        let reading = &finding.reading;
        let looks_like_heading = caption.is_some();
        let is_plain = reading.is_sentence
            || reading.label.is_some()
            || self.structure.under(index).next().is_none();
        let Some(mut caption) =
            caption.or_else(|| (!is_plain).then(|| Caption::of(&line.text, self.grammar)))
        else {
            return;
        };
        caption.holder.take_if(|&mut (_, naming)| !looks_like_heading && naming < Naming::Guessed);
        let is_heading = matches!(line.kind, LineKind::Heading(_) | LineKind::Title);
        // A sentence can both find things and introduce a list: `We find 50 gp and the following:`.
        if reading.is_sentence
            && !is_heading
            && !reading.pieces.is_empty()
            && finding.scope.objection().is_none()
        {
            return apply(Caption { topic: caption.topic, ..Caption::default() }, index, finding);
        }
        let first =
            reading.pieces.first().filter(|_| !reading.is_sentence && reading.label.is_none());
        let (remarks, has_loot) = self.remarks(index, finding.row, first);
        let is_described = !has_loot
            && remarks.iter().any(|(_, remark)| {
                is_fact(remark)
                    && (caption.holder.is_none() || remark.starts_with(char::is_alphabetic))
            });
        let clues = ParentClues { looks_like_heading, is_heading, has_loot, is_described };
        let is_thing =
            first.is_some_and(|first| self.is_thing(first, &caption, &finding.scope, clues));
        if !is_thing {
            let amounts = amounts_in(&line.text)
                .into_iter()
                .map(|text| PassedOver { text, reason: "it is in a heading".into() });
            finding.meaning = Meaning::Heading;
            finding.reading = Reading::default();
            apply(caption, index, finding);
            return finding.reading.passed_over.extend(amounts);
        }
        if first.is_some_and(|first| first.coin().is_none() && !first.can_hold())
            && reading.pieces.len() == 1
            && !remarks.is_empty()
        {
            let described = remarks.iter().fold(
                line.text.trim_end_matches(':').to_owned(),
                |text, (_, remark)| {
                    if is_fact(remark) {
                        format!("{text} - {remark}")
                    } else {
                        format!("{text} ({remark})")
                    }
                },
            );
            let described = finding.scope.grammar(self.grammar).read_line(&described);
            if !described.is_sentence && !described.pieces.is_empty() {
                finding.reading = described;
                self.descriptions.extend(remarks.iter().map(|(next, _)| next));
            }
        }
    }

    /// Whether a line with others under it is the thing `first`, rather than a heading.
    fn is_thing(
        &self,
        first: &Piece,
        caption: &Caption,
        scope: &Scope,
        clues: ParentClues,
    ) -> bool {
        let ParentClues { looks_like_heading, is_heading, has_loot, is_described } = clues;
        let names_a_place = caption.naming() >= Some(Naming::Keyed) || caption.is_hidden;
        if names_a_place || scope.objection().is_some() {
            return false;
        }
        if caption.container.is_some() {
            return !looks_like_heading && caption.holder.is_none();
        }
        let has_no_topic = caption.topic == Topic::Unknown;
        if has_no_topic && is_described {
            return true;
        }
        if first.known.is_some() || first.contents.iter().any(Piece::is_evident) {
            let heads_a_list = is_heading && (has_loot || first.coin().is_some());
            return !heads_a_list && (!looks_like_heading || has_no_topic);
        }
        let is_one_thing_in_loot = || {
            scope.topic == Topic::Loot
                && first.is_named_as_a_thing(self.grammar.catalog)
                && !first.noun().ends_with('s')
        };
        let heads_nothing = !has_loot && caption.holder.is_none();
        !looks_like_heading
            && (first.is_counted
                || first.is_evident()
                || has_no_topic && (heads_nothing || is_one_thing_in_loot()))
    }

    /// The lines under this one that only describe it, and whether any other line under it is loot.
    fn remarks(
        &self,
        index: usize,
        row: usize,
        thing: Option<&Piece>,
    ) -> (Vec<(usize, String)>, bool) {
        let mut remarks = Vec::new();
        let mut has_loot = false;
        let is_alone = self.structure.under(index).count() == 1
            && self.blocks[index].line().is_some_and(|line| line.kind == LineKind::Bullet);
        for next in self.structure.under(index).take_while(|_| thing.is_some()) {
            let is_plain = |line: &&Line| {
                !matches!(line.kind, LineKind::Aside(_))
                    && line.struck.is_empty()
                    && !line.text.contains(';')
                    && line.text.len() < 600
            };
            let line = self.blocks[next].line().filter(is_plain).filter(|_| {
                self.structure.is_deeper(next, index)
                    && !self.structure.captions.contains_key(&next)
            });
            let Some(line) = line else { return (remarks, true) };
            let reading = self.grammar.read_line(&line.text);
            let fits = |piece: &Piece| {
                thing
                    .and_then(Piece::item)
                    .is_some_and(|host| piece.as_part_of(host, self.grammar.catalog).is_some())
            };
            let is_loot = |piece: &Piece| match piece.coin() {
                _ if piece.doubt.is_some() => false,
                Some(_) => !is_alone,
                None => {
                    !is_fact(&line.text) && (piece.is_evident() || piece.is_counted) && !fits(piece)
                }
            };
            if reading.pieces.iter().any(is_loot) {
                has_loot = true;
            } else if !self.options.corrections.contains_key(&(row + next - index)) {
                remarks.push((next, line.text.clone()));
            }
        }
        (remarks, has_loot)
    }
}

/// Reads a line with something struck out. In `~~3 daggers~~ 2 daggers` the rest replaces it, and
/// in `~~Rapier~~ 10 gp` the rest goes with it.
fn beside_struck(line: &Line, grammar: Grammar<'_>) -> Reading {
    let mut reading = grammar.read_line(&line.text);
    let is_alike = line.struck.iter().any(|struck| is_fact(struck) == is_fact(&line.text));
    reading.pieces.retain(Piece::is_evident);
    match line.text.contains(char::is_alphanumeric) {
        true if !reading.pieces.is_empty()
            && is_alike
            && line.text.starts_with(|c: char| c.is_alphanumeric() || c == '+') =>
        {
            reading
        }
        true => Reading::of_nothing(&line.text, "it goes with what is struck out"),
        false => Reading::default(),
    }
}
