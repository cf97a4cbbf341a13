//! What people write in notes that Markdown's own rules miss: other bullets, wrapped lines, and
//! loose tables.

use super::drafts::BAR;
use crate::import::documents::outline::{
    Block, Line, LineKind, Table, TableRow, split_into_tables,
};
use crate::import::documents::titles::Title;
use crate::phrase;

/// Removes the bullets and check boxes that Markdown does not know. `has_bare_dashes` says whether
/// the document's bullets have no space after them.
pub fn tidy(line: &mut Line, has_bare_dashes: bool) {
    let mut text = line.text.trim();
    let is_bullet =
        |c: char| "•◦▪▫‣·●○■□☐☑☒✓✔➤→–—".contains(c) || (has_bare_dashes && "-*".contains(c));
    let spaced = ["- ", "* ", "+ "].iter().find_map(|bullet| text.strip_prefix(bullet));
    let numbered = text.split_once(['.', ')']).filter(|(number, rest)| {
        number.len() <= 3 && number.parse::<u32>().is_ok() && rest.starts_with(' ')
    });
    let bare = spaced.or(text.strip_prefix(is_bullet)).or(numbered.map(|(_, rest)| rest));
    if let (Some(rest), LineKind::Plain | LineKind::Bullet) =
        (bare.filter(|_| !text.contains('|')), line.kind)
    {
        text = rest.trim_start();
        line.kind = LineKind::Bullet;
    }
    // A check box, or the kind of a callout: `[!note]`.
    let boxed = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let is_box = |inside: &str| {
        inside.starts_with('!') || (inside.chars().count() <= 1 && inside.parse::<u8>().is_err())
    };
    let callout = boxed.and_then(|(inside, _)| inside.strip_prefix('!')).map(String::from);
    text = boxed.filter(|(inside, _)| is_box(inside)).map_or(text, |(_, rest)| rest.trim_start());

    let is_address = |word: &str| word.starts_with("http://") || word.starts_with("https://");
    let is_tag =
        |word: &str| word.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic));
    if line.struck.is_empty() && text.split(' ').all(|word| is_address(word) || is_tag(word)) {
        line.kind = LineKind::Aside("it is a link or a tag");
    }
    let bracketed = |word: &str| if is_address(word) { format!("({word})") } else { word.into() };
    line.text = without_fields(text).split(' ').map(bracketed).collect::<Vec<_>>().join(" ");
    // A callout's title, or else its kind, is a heading for what is in it.
    if let Some(kind) = callout.filter(|_| line.kind == LineKind::Plain) {
        let title = line.text.trim_matches(['+', '-', ':', ' ']);
        line.kind = LineKind::Callout;
        line.text = if title.is_empty() { kind } else { title.into() };
    }
}

/// Handles the Dataview plugin's fields: `key:: value` becomes a label, and `[level:: 2]` is
/// removed.
fn without_fields(text: &str) -> String {
    let without_field = |part: &str| match part.rsplit_once('[') {
        Some((before, field)) if field.contains("::") => before.to_owned(),
        _ => part.to_owned(),
    };
    text.split_inclusive(']').map(without_field).collect::<String>().trim().replace("::", ": ")
}

fn is_rule(line: &Line) -> bool {
    !line.text.contains(char::is_alphanumeric) && line.struck.is_empty()
}

/// Splits lines with bars before each header, since tables may have no empty line between them.
fn tables(mut lines: &[Line]) -> impl Iterator<Item = &[Line]> {
    let is_header = |pair: &[Line]| {
        let is_title = |cell| Title::read(cell).is_some();
        is_rule(&pair[1]) && pair[1].text.contains('-') && pair[0].text.split('|').any(is_title)
    };
    std::iter::from_fn(move || {
        let end =
            lines.windows(2).skip(1).position(is_header).map_or(lines.len(), |index| index + 1);
        lines.split_off(..end).filter(|table| !table.is_empty())
    })
}

/// Reads lines with bars as one table or several.
fn tables_from_bars(lines: &[Line]) -> Vec<Block> {
    let cells = |line: &Line| {
        let text = line.text.strip_prefix('|').unwrap_or(&line.text);
        let cells = text.split('|').map(|cell| cell.trim().replace(BAR, "|"));
        TableRow {
            number: line.number,
            cells: cells.collect(),
            struck: line.struck.clone(),
            ..TableRow::default()
        }
    };
    let mut rows: Vec<TableRow> = lines.iter().filter(|line| !is_rule(line)).map(cells).collect();
    let has_header = matches!(lines, [first, rule, ..] if !is_rule(first) && is_rule(rule));
    let mut blocks = match has_header && rows[0].titles() > 0 && !rows[0].has_figures() {
        true => {
            vec![Block::Table(Table { header: Some(rows.remove(0)), rows, ..Table::default() })]
        }
        false => split_into_tables(rows, false),
    };
    indent(&mut blocks, lines[0].indent);
    blocks
}

pub fn indent(blocks: &mut [Block], by: usize) {
    for block in blocks {
        match block {
            Block::Line(line) => line.indent += by,
            Block::Table(table) => table.indent += by,
        }
    }
}

/// Joins the lines that a book or an editor has wrapped.
fn join_wrapped_lines(lines: Vec<Line>) -> Vec<Line> {
    /// A line that was wrapped is at least this long.
    const FULL: usize = 30;
    let mut joined: Vec<Line> = Vec::new();
    // The number and length of the last line, and whether its text so far is a sentence.
    let mut last_number = 0;
    let mut last_length = 0;
    let mut is_prose = false;
    let ends_sentence = |line: &Line| line.text.ends_with(['.', '!', '?']);
    let mut will_end = vec![false; lines.len() + 1];
    for (index, line) in lines.iter().enumerate().rev() {
        let goes_on = lines
            .get(index + 1)
            .is_some_and(|next| next.number == line.number + 1 && next.kind == LineKind::Plain);
        will_end[index] = ends_sentence(line) || (goes_on && will_end[index + 1]);
    }
    for (index, line) in lines.into_iter().enumerate() {
        let is_next = line.number == last_number + 1
            && line.kind == LineKind::Plain
            && !line.text.contains('|');
        let is_wrapped = |last: &&mut Line| {
            let is_cut = last_length >= FULL
                && will_end[index]
                && !ends_sentence(last)
                && !last.text.ends_with(':');
            is_next
                && matches!(last.kind, LineKind::Plain | LineKind::Bullet)
                && !last.text.contains('|')
                && (phrase::breaks_off(&last.text) || (is_cut && is_prose))
        };
        let length = line.text.len();
        let is_sentence = will_end[index] && phrase::is_sentence(&line.text);
        let number = line.number;
        match joined.last_mut().filter(is_wrapped) {
            Some(last) => {
                last.text += &format!(" {}", line.text);
                last.struck.extend(line.struck);
                is_prose |= is_sentence;
            }
            None => {
                joined.push(line);
                is_prose = is_sentence;
            }
        }
        last_number = number;
        last_length = length;
    }
    joined
}

/// Turns neighbouring lines into blocks: tables where they have bars, and otherwise lines.
pub fn flush(lines: &mut Vec<Line>, blocks: &mut Vec<Block>) {
    let has_bars = |line: &Line| line.kind == LineKind::Plain && line.text.contains('|');
    let lines = join_wrapped_lines(std::mem::take(lines));
    for run in lines.chunk_by(|a, b| has_bars(a) && has_bars(b) && b.number == a.number + 1) {
        match run {
            // Several balances may share a line: `Orla = 12 gp, Bram = 7 gp`.
            [line]
                if line.text.contains(", ")
                    && line.text.split(", ").all(|part| part.contains('=')) =>
            {
                blocks.extend(
                    line.text
                        .split(", ")
                        .map(|part| Block::Line(Line { text: part.into(), ..line.clone() })),
                );
            }
            [line] if !(has_bars(line) && line.text.starts_with('|')) => {
                if line.text.contains(char::is_alphanumeric) || !line.struck.is_empty() {
                    blocks.push(Block::Line(Line {
                        text: line.text.replace(BAR, "|"),
                        ..line.clone()
                    }));
                }
            }
            _ => blocks.extend(tables(run).flat_map(tables_from_bars)),
        }
    }
}
