//! Reading notes in Markdown, or in plain lines, as an outline. The parser gives each line's text
//! and kind. Nesting is then taken from the indentation, and a table's cells from its bars.
//! Markdown's own rules would lose loot: they make a line under a bullet part of that bullet, and
//! throw away a surplus cell.

mod drafts;
mod lines;

use std::collections::{BTreeMap, HashSet};

use super::delimited;
use super::outline::{Block, Line, LineKind, Table};
use crate::model::{Coin, Refusal};
use crate::phrase::amounts_in;
use crate::text::name::name_key;
use drafts::{LineDraft, LineDrafts};
use lines::{flush, indent, tidy};

/// Code blocks and HTML are read as documents of their own, nested up to this deep.
const DEEPEST: usize = 4;

/// Where the front matter ends, or 0 if there is none.
fn front_matter(text: &str) -> usize {
    let is_keyed = |rest: &&str| {
        rest.split_once(':').is_some_and(|(key, _)| {
            key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        })
    };
    let end = text.strip_prefix("---\n").filter(is_keyed).and_then(|rest| rest.find("\n---"));
    end.map_or(0, |end| end + 8)
}

/// Turns the front matter's values that may be loot into phrases: `awarded_gp: 85`, and the values
/// under `items:`.
fn find_fields(drafts: &mut [LineDraft<'_>]) {
    let mut is_of_loot = false;
    for LineDraft { raw, line, .. } in drafts.iter_mut().filter(|draft| draft.is_covered) {
        let (name, value) = raw.split_once(':').unwrap_or(("", raw));
        let name = name_key(name);
        let value = value.trim_matches([' ', '-', '"', '\'', '[', ']']);
        if !raw.starts_with([' ', '-']) {
            is_of_loot = name.split(' ').any(|word| {
                ["loot", "treasure", "items", "gear", "reward", "rewards"].contains(&word)
            });
        }
        let coin = name
            .split(' ')
            .find_map(Coin::named)
            .filter(|_| !raw.starts_with(' ') && value.parse().is_ok_and(|count: f64| count > 0.0));
        if coin.is_some() || is_of_loot && value.contains(char::is_alphabetic) {
            line.kind = LineKind::Field;
            line.text = format!("{value} {}", coin.map_or("", Coin::id)).trim().into();
        }
    }
}

fn read_within(text: &str, above: u64, depth: usize) -> Result<Vec<Block>, Refusal> {
    if let Some(blocks) = delimited::read(text, above)? {
        return Ok(blocks);
    }
    let mut drafts = LineDrafts::new(text, above);
    let from = front_matter(text);
    if from > 0 {
        drafts.set_aside(&(0..from), "it is front matter");
        find_fields(&mut drafts.all);
    }
    if depth < DEEPEST {
        drafts.parse(from);
    }
    let has_bare_dashes = text.lines().any(|line| {
        line.trim_start()
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    });
    let is_prose = |draft: &LineDraft<'_>| {
        draft.line.kind == LineKind::Plain
            && draft.inner.is_none()
            && !draft.line.text.is_empty()
            && !draft.raw.contains('|')
    };
    let mut blocks = Vec::new();
    let mut lines = Vec::new();
    let mut is_in_callout = false;
    for run in drafts.all.chunk_by_mut(|a, b| is_prose(a) && is_prose(b)) {
        let above = run[0].line.number - 1;
        let by = run[0].line.indent;
        let inner = match run[0].inner.take() {
            Some(inner) => Some(read_within(&inner, above, depth + 1)?),
            None if run.len() == 1 => None,
            None => delimited::read(
                &run.iter().map(|draft| draft.raw).collect::<Vec<_>>().join("\n"),
                above,
            )
            .ok()
            .flatten(),
        };
        if let Some(mut inner) = inner {
            flush(&mut lines, &mut blocks);
            indent(&mut inner, by);
            blocks.extend(inner);
            continue;
        }
        for LineDraft { raw, line, is_covered, has_plain_text, .. } in run {
            let mut line = Line { is_bold: *is_covered && !*has_plain_text, ..line.clone() };
            if !*is_covered {
                line.text = raw.trim().into();
                let is_target = raw.contains("](") || raw.contains("![") || raw.contains("://");
                line.kind = if is_target {
                    LineKind::Aside("it is a link or a picture")
                } else {
                    line.kind
                };
            }
            if !matches!(line.kind, LineKind::Aside(_) | LineKind::Field) {
                tidy(&mut line, has_bare_dashes);
            }
            // What is in a callout stands under its title.
            is_in_callout &= raw.trim_start().starts_with('>') && line.kind != LineKind::Callout;
            line.indent += usize::from(is_in_callout);
            is_in_callout |= line.kind == LineKind::Callout;
            lines.extend((!line.text.is_empty() || !line.struck.is_empty()).then_some(line));
        }
    }
    flush(&mut lines, &mut blocks);
    Ok(blocks)
}

/// A line for each amount of money that was removed with the markup: in a comment, a tag or a
/// picture's name.
fn unseen(text: &str, blocks: &[Block]) -> Vec<Block> {
    let marked = text.lines().zip(1..).filter(|(line, _)| line.contains(['<', '[']));
    let amounts = |(line, number)| amounts_in(line).into_iter().map(move |amount| (number, amount));
    let amounts: Vec<(u64, String)> = marked.flat_map(amounts).collect();
    let mut seen = BTreeMap::<u64, HashSet<String>>::new();
    let mut see = |number, text: &str, struck: &[String]| {
        let texts = struck.iter().map(String::as_str).chain([text]);
        seen.entry(number).or_default().extend(texts.flat_map(amounts_in));
    };
    for block in blocks.iter().filter(|_| !amounts.is_empty()) {
        match block {
            Block::Line(line) => see(line.number, &line.text, &line.struck),
            Block::Table(Table { header, rows, .. }) => {
                header.iter().chain(rows).for_each(|row| see(row.number, &row.text(), &row.struck));
            }
        }
    }
    // A wrapped line is part of the one before it.
    let is_unseen = |(number, amount): &(u64, String)| {
        seen.range(..=number).next_back().is_none_or(|(_, seen)| !seen.contains(amount))
    };
    let aside = |(number, amount): (u64, String)| {
        Block::Line(Line::new(number, &amount, LineKind::Aside("it is inside markup")))
    };
    amounts.into_iter().filter(is_unseen).map(aside).collect()
}

pub fn read(text: &str) -> Result<Vec<Block>, Refusal> {
    let mut blocks = read_within(text, 0, 0)?;
    blocks.extend(unseen(text, &blocks));
    Ok(blocks)
}
