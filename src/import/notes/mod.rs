//! Loot in a document: what each heading means for the lines under it, and what each line holds.

mod drafts;
mod lines;
pub mod markdown;
pub mod outline;

use super::delivery::{Deliveries, Destination, Within};
use super::intake::Intake;
use super::rows::{Correction, Fate};
use super::{homebrew, loot_table, pieces};
use crate::model::{Kind, Limit, Refusal};
use crate::phrase::{Caption, Piece, Reading, Setting, Topic, amounts_in, is_fact, is_sentence};
use outline::{Block, Line, Mark};

/// How many of the lines under a line are looked at to tell what it is.
const LOOKAHEAD: usize = 30;

/// A block stands under the last one before it that is less deep: first by the level of a heading,
/// then by indentation, and then by how much it looks like a heading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Depth {
    level: u8,
    indent: usize,
    look: u8,
}

const BODY: u8 = 7;

/// What the headings over a line say of it.
#[derive(Clone, Default)]
pub struct Scope {
    pub to: Destination,
    pub is_story: bool,
    /// What the things are, where their names leave that out: `scroll`.
    pub kind: Option<&'static str>,
    /// The heading that says that the party does not have these things.
    pub elsewhere: Option<String>,
}

struct Notes<'a, 'b> {
    blocks: &'a [Block],
    depths: Vec<Depth>,
    /// For each block, whether it is a heading whatever stands under it.
    is_caption: Vec<bool>,
    /// Those that describe the thing above them, and have been read with it.
    is_remark: Vec<bool>,
    deliveries: Deliveries,
    intake: &'a mut Intake<'b>,
}

pub fn read(blocks: &[Block], intake: &mut Intake<'_>) -> Result<(), Refusal> {
    let size = |block: &Block| if let Block::Table(table) = block { table.rows.len() } else { 1 };
    Limit::Stacks.check(blocks.iter().map(size).sum::<usize>())?;
    let is_caption = |block: &Block| match block {
        Block::Line(line) if matches!(line.mark, Mark::Plain | Mark::Bullet) => {
            let is_named = line.mark == Mark::Plain
                && (line.is_bold
                    && !intake.grammar().read(&line.text, Setting::Notes).is_evident()
                    || Caption::is_only_heading(&line.text, intake.grammar()));
            line.text.ends_with(':') || is_named
        }
        Block::Line(line) => !matches!(line.mark, Mark::Aside(_)),
        Block::Table(_) => false,
    };
    let is_caption: Vec<bool> = blocks.iter().map(is_caption).collect();
    let depth = |(at, block): (usize, &Block)| {
        let (mark, indent) = match block {
            Block::Line(line) => (line.mark, line.indent),
            Block::Table(table) => (Mark::Bullet, table.indent),
        };
        let is_over_caption = matches!(blocks.get(at + 1), Some(Block::Line(next)) if next.mark == Mark::Plain && is_caption[at + 1]);
        let look = match (mark, is_caption[at]) {
            (Mark::Heading(level), _) => return Depth { level, indent: 0, look: 0 },
            (Mark::Title, _) => return Depth { level: 1, indent: 0, look: 0 },
            (Mark::Plain, true) => u8::from(!is_over_caption),
            (Mark::Plain, false) | (Mark::Bullet, true) => 2,
            _ => 3,
        };
        Depth { level: BODY, indent, look }
    };
    let depths = blocks.iter().enumerate().map(depth).collect();
    let (is_remark, deliveries) = (vec![false; blocks.len()], Deliveries::default());
    Notes { blocks, depths, is_caption, is_remark, deliveries, intake }.read()
}

impl<'a> Notes<'a, '_> {
    fn read(mut self) -> Result<(), Refusal> {
        let is_top =
            |block: &&Block| matches!(block, Block::Line(line) if line.mark == Mark::Heading(1));
        let has_one_title = self.blocks.iter().filter(is_top).count() == 1;
        let mut scopes: Vec<(Depth, Scope)> = Vec::new();
        for (at, block) in self.blocks.iter().enumerate() {
            let depth = self.depths[at];
            scopes.truncate(scopes.partition_point(|(over, _)| *over < depth));
            let scope = scopes.last().map(|(_, scope)| scope.clone()).unwrap_or_default();
            match block {
                Block::Table(table) if homebrew::is_catalog(table) => {
                    homebrew::read(table, self.intake)?
                }
                Block::Table(table) => {
                    loot_table::read(table, &scope, &mut self.deliveries, self.intake)?
                }
                Block::Line(line) => {
                    let is_title = line.mark == Mark::Title || (has_one_title && is_top(&block));
                    scopes.push((depth, self.line(at, line, scope, is_title)?));
                }
            }
        }
        self.deliveries.deliver(self.intake)
    }

    /// The first of the blocks that stand under this one.
    fn under(&self, at: usize) -> impl Iterator<Item = usize> {
        let depths = &self.depths[..];
        (at + 1..depths.len()).take_while(move |&next| depths[next] > depths[at]).take(LOOKAHEAD)
    }

    fn reading(&self, text: &str, scope: &Scope) -> Reading {
        let grammar = self.intake.grammar().of_kind(scope.kind);
        grammar.read(text, if scope.is_story { Setting::Story } else { Setting::Notes })
    }

    /// The lines under this one that only describe it, and whether any other is there.
    fn remarks(&self, at: usize, thing: Option<&Piece>) -> (Vec<(usize, &'a str)>, bool) {
        let (mut remarks, mut has_loot) = (Vec::new(), false);
        let is_alone = self.under(at).count() == 1;
        let is_bullet = matches!(&self.blocks[at], Block::Line(line) if line.mark == Mark::Bullet);
        for next in self.under(at) {
            let is_deeper =
                self.depths[at].level < BODY || self.depths[next].indent > self.depths[at].indent;
            let line = match &self.blocks[next] {
                Block::Line(line)
                    if is_deeper
                        && !matches!(line.mark, Mark::Aside(_))
                        && !self.is_caption[next]
                        && line.struck.is_empty()
                        && !line.text.contains(';') =>
                {
                    line
                }
                _ => return (remarks, true),
            };
            let reading = self.intake.grammar().read(&line.text, Setting::Notes);
            let fits = |piece: &Piece| {
                thing
                    .and_then(Piece::item)
                    .is_some_and(|host| piece.as_part_of(host, &self.intake.catalog).is_some())
            };
            let is_price = |piece: &Piece| piece.coin().is_some() && is_alone && is_bullet;
            let is_loot = |piece: &Piece| {
                (piece.known.is_some() || piece.is_counted) && !fits(piece) && !is_price(piece)
            };
            let is_figure =
                is_fact(&line.text) && !reading.pieces.iter().any(|own| own.coin().is_some());
            match reading
                .pieces
                .iter()
                .any(|own| is_loot(own) || (own.price.is_some() && own.coin().is_none()))
                && !is_figure
            {
                true => has_loot = true,
                false => remarks.push((next, line.text.as_str())),
            }
        }
        (remarks, has_loot)
    }

    /// A first line that is no thing, and is set apart from what follows.
    fn is_set_apart(&self, at: usize, line: &Line) -> bool {
        let number = |ahead: usize| match self.blocks.get(at + ahead)? {
            Block::Line(next) => Some(next.number),
            Block::Table(_) => None,
        };
        let is_dense = (1..LOOKAHEAD)
            .any(|ahead| number(ahead).is_some_and(|own| number(ahead + 1) == Some(own + 1)));
        at == 0 && line.mark == Mark::Plain && number(1) > Some(line.number + 1) && is_dense
    }

    /// Gives the scope of the lines under it.
    fn line(
        &mut self,
        at: usize,
        line: &Line,
        scope: Scope,
        is_title: bool,
    ) -> Result<Scope, Refusal> {
        let written =
            line.struck.iter().map(|struck| format!("~~{struck}~~")).chain([line.text.clone()]);
        let correction = self.intake.rows.open(
            line.number,
            "line",
            written.collect::<Vec<_>>().join(" ").trim(),
        );
        let draft = Some(line.text.clone())
            .filter(|text| !text.is_empty())
            .or(line.struck.first().cloned());
        self.intake.rows.draft(draft.unwrap_or_default());
        let text = line.text.as_str();
        match (correction, line.mark) {
            (Some(Correction::Loot(text)), _) => {
                let reading = self.intake.grammar().read(&text, Setting::Cell);
                return self.things(at, reading, scope);
            }
            (Some(Correction::Holder(name, kind)), _) => return Ok(self.holder(&name, Some(kind))),
            (Some(Correction::Heading), _) => {
                return Ok(self.heading(Caption::default(), text, scope));
            }
            (Some(_), _) => return Ok(self.pass_over(text, "it was left out by hand", scope)),
            (None, Mark::Aside(reason)) => return Ok(self.pass_over(text, reason, scope)),
            (None, _) if self.is_remark[at] => {
                self.intake.rows.settle(Fate::Heading("describes the thing above".into()));
                return Ok(scope);
            }
            (None, _) => {}
        }
        for struck in &line.struck {
            self.intake.rows.pass_over(struck, "it is struck out");
        }
        if let Some(struck) = line.struck.iter().find(|struck| struck.contains(char::is_alphabetic))
        {
            let is_new_amount = is_fact(struck) == is_fact(text);
            let scope = Scope { is_story: true, ..scope };
            let reading = self.reading(text, &scope);
            return match reading.is_evident()
                && is_new_amount
                && text.starts_with(|c: char| c.is_alphanumeric() || c == '+')
            {
                true if scope.elsewhere.is_none() => self.things(at, reading, scope),
                _ if text.contains(char::is_alphanumeric) => {
                    Ok(self.pass_over(text, "it goes with what is struck out", scope))
                }
                _ => Ok(scope),
            };
        }

        let is_title = is_title || self.is_set_apart(at, line);
        let is_told = line.mark == Mark::Plain && text.ends_with(['.', '!']) && is_sentence(text);
        let is_over =
            self.is_caption[at] || (!is_told && (is_title || self.under(at).next().is_some()));
        if let Some(heading) = scope.elsewhere.as_ref().filter(|_| !self.is_caption[at]) {
            return Ok(self.pass_over(text, &format!("it is under \"{heading}\""), scope.clone()));
        }
        let reading = self.reading(text, &scope);
        if !is_over {
            return self.things(at, reading, scope);
        }
        let mut caption = Caption::of(text, self.intake.grammar());
        if is_title && !caption.is_known_holder {
            caption = Caption { topic: Topic::Loot, ..Caption::default() };
        }
        let (first, is_named) =
            (reading.pieces.first(), caption.holder.is_some() || caption.container.is_some());
        let is_listed =
            line.mark == Mark::Bullet && !self.is_caption[at] && caption.topic == Topic::Unknown;
        let has_money =
            reading.pieces.iter().any(|piece| piece.coin().is_some() || !piece.contents.is_empty());
        let (remarks, has_loot) = self.remarks(at, first);
        let is_described = !has_loot && remarks.iter().any(|(_, remark)| is_fact(remark));
        if scope.elsewhere.is_some()
            || !(reading.is_evident() || is_listed || is_described)
            || caption.is_known_holder && !has_money
        {
            return Ok(self.heading(caption, text, scope));
        }
        if has_money
            || reading.pieces.len() > 1
            || first.is_some_and(|piece| piece.can_hold() && !is_named)
        {
            let scope = if is_named && reading.holder.is_some() {
                self.heading(caption, "", scope)
            } else {
                scope
            };
            return self.things(at, reading, scope);
        }
        let is_sure = first
            .is_some_and(|piece| piece.is_counted || (piece.is_evident() && !self.is_caption[at]));
        let is_known = first.is_some_and(|piece| piece.known.is_some());
        if first.is_none()
            || caption.container.is_some()
            || (is_named
                && !is_known
                && (!is_described
                    || remarks
                        .iter()
                        .all(|(_, own)| own.starts_with(|c: char| c.is_ascii_digit()))))
            || (!is_sure && (has_loot || is_title || caption.topic != Topic::Unknown))
        {
            return Ok(self.heading(caption, text, scope));
        }
        let is_left_alone = |&(next, _): &(usize, &str)| !self.intake.rows.is_corrected(next - at);
        let mut described = text.trim_end_matches(':').to_owned();
        for (next, remark) in remarks.into_iter().filter(is_left_alone).collect::<Vec<_>>() {
            described += &format!(" - {remark}");
            self.is_remark[next] = true;
        }
        let reading = self.reading(&described, &scope);
        self.things(at, reading, scope)
    }

    fn pass_over(&mut self, text: &str, reason: &str, scope: Scope) -> Scope {
        self.intake.rows.pass_over(text, reason);
        scope
    }

    fn holder(&mut self, name: &str, kind: Option<Kind>) -> Scope {
        let to = Destination { holder: Some((name.into(), kind)), within: Within::Nothing };
        self.intake.rows.settle(Fate::Heading(to.describe_holder(&self.intake.party)));
        Scope { to, ..Scope::default() }
    }

    fn heading(&mut self, caption: Caption, text: &str, mut scope: Scope) -> Scope {
        self.intake.rows.settle(Fate::Heading("a heading".into()));
        for amount in amounts_in(text) {
            self.intake.rows.pass_over(&amount, "it is in a heading");
        }
        if scope.elsewhere.is_some() {
            return scope;
        }
        if let Some(name) = &caption.holder {
            scope = self.holder(name, None);
            if !caption.is_known_holder {
                self.intake.rows.guess(format!("\"{name}\" is taken for a holder's name"));
            }
        }
        scope.kind = caption.kind.or(scope.kind);
        match (caption.container, caption.topic) {
            (Some(container), _) => match self.deliveries.open(container, &scope.to, self.intake) {
                Ok(within) => {
                    scope = Scope { to: Destination { within, ..scope.to }, ..Scope::default() }
                }
                Err(fault) => self.intake.rows.settle(Fate::Fault(fault)),
            },
            (None, Topic::Elsewhere | Topic::Total) => {
                scope.elsewhere = Some(text.trim_end_matches(':').into())
            }
            (None, Topic::Story) => scope.is_story = true,
            (None, Topic::Loot) => scope.is_story = false,
            (None, Topic::Unknown) => {}
        }
        scope
    }

    fn things(
        &mut self,
        at: usize,
        mut reading: Reading,
        mut scope: Scope,
    ) -> Result<Scope, Refusal> {
        if let Some(name) = reading.holder.take() {
            if self.intake.party.named(&name).is_none() && !reading.pieces.is_empty() {
                self.intake.rows.guess(format!("\"{name}\" is taken for a holder's name"));
            }
            scope.to = Destination { holder: Some((name, None)), within: Within::Nothing };
        }
        let is_over = self.under(at).next().is_some_and(|next| {
            self.depths[next].indent > self.depths[at].indent || self.is_caption[at]
        });
        let host = reading.pieces.pop_if(|last| is_over && last.can_hold());
        match pieces::take(reading, &scope.to, &mut self.deliveries, self.intake) {
            Ok(()) => {}
            Err(fault) => self.intake.rows.settle(Fate::Fault(fault)),
        }
        match host.map(|host| self.deliveries.open(host, &scope.to, self.intake)) {
            Some(Ok(within)) => scope.to.within = within,
            Some(Err(fault)) => self.intake.rows.settle(Fate::Fault(fault)),
            None => {}
        }
        Ok(scope)
    }
}
