//! Notes in Markdown, or in plain lines, as an outline.
//!
//! The parser says what each line's text is and what marks it. What stands under what is then taken
//! from the indentation, and a table's cells from its bars, since by the letter of Markdown a line
//! under a bullet is part of that bullet and a surplus cell is thrown away.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::outline::{Block, Cells, Line, Mark, Table, divide};
use crate::import::delimited;
use crate::model::Refusal;
use crate::phrase;

/// Code blocks and HTML are read as documents of their own, up to so many inside each other.
const DEEPEST: usize = 4;
/// Stands for a bar that divides no cells.
const BAR: char = '¦';

/// One line of the source, as the parser's events fill it in.
struct Draft<'a> {
    raw: &'a str,
    line: Line,
    is_covered: bool,
    has_plain_text: bool,
    /// The document that starts here.
    inner: Option<String>,
}

struct Drafts<'a> {
    source: &'a str,
    starts: Vec<usize>,
    all: Vec<Draft<'a>>,
}

impl<'a> Drafts<'a> {
    fn new(source: &'a str, above: u64) -> Self {
        let starts = [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1));
        let draft = |(raw, number): (&'a str, u64)| {
            let margin = raw.chars().take_while(|c| matches!(c, ' ' | '\t' | '>'));
            let indent = margin.map(|c| if c == '\t' { 4 } else { 1 }).sum();
            let line = Line { indent, ..Line::new(number, "", Mark::Plain) };
            Draft { raw, line, is_covered: false, has_plain_text: false, inner: None }
        };
        Self {
            source,
            starts: starts.collect(),
            all: source.split('\n').zip(above + 1..).map(draft).collect(),
        }
    }

    fn over(&mut self, range: &Range<usize>) -> &mut [Draft<'a>] {
        let index = |offset: usize| self.starts.partition_point(|&start| start <= offset) - 1;
        let lines = index(range.start)..=index(range.end.saturating_sub(1).max(range.start));
        &mut self.all[lines]
    }

    fn set_aside(&mut self, range: &Range<usize>, reason: &'static str) {
        for draft in self.over(range) {
            (draft.line.mark, draft.is_covered) = (Mark::Aside(reason), true);
            draft.line.text = draft.raw.trim().into();
        }
    }

    fn embed(&mut self, range: &Range<usize>, text: String) {
        let drafts = self.over(range);
        drafts.iter_mut().for_each(|draft| draft.is_covered = true);
        drafts[0].inner = Some(text);
    }

    fn parse(&mut self, from: usize) {
        let options =
            Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS | Options::ENABLE_WIKILINKS;
        let (source, mut inline) = (self.source, Inline::default());
        let mut events = Parser::new_ext(&source[from..], options).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let range = from + range.start..from + range.end;
            match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    // A rule under several lines is not meant to make a heading of them.
                    if let [draft] | [draft, _] = self.over(&range) {
                        draft.line.mark = Mark::Heading(level as u8);
                    }
                }
                Event::Start(Tag::Item) => {
                    let marker = range.start + source[range.clone()].len()
                        - source[range].trim_start().len();
                    self.over(&(marker..marker))[0].line.mark = Mark::Bullet;
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    let texts = events.by_ref().map_while(|(event, _)| {
                        if let Event::Text(text) = event { Some(text) } else { None }
                    });
                    let text: String = texts.map(|text| text.into_string()).collect();
                    match kind {
                        CodeBlockKind::Indented => self.embed(&range, text),
                        CodeBlockKind::Fenced(language)
                            if ["", "text", "txt", "md", "markdown", "csv", "tsv"]
                                .contains(&&*language.to_lowercase()) =>
                        {
                            self.embed(&range, format!("\n{text}"))
                        }
                        CodeBlockKind::Fenced(_) => self.set_aside(&range, "it is code"),
                    }
                }
                Event::Start(Tag::HtmlBlock) => {
                    events.by_ref().find(|(event, _)| *event == Event::End(TagEnd::HtmlBlock));
                    match &source[range.clone()] {
                        html if html.trim_start().starts_with("<!--") => {
                            self.set_aside(&range, "it is a comment")
                        }
                        html => self.embed(&range, untagged(html)),
                    }
                }
                Event::Start(Tag::Image { .. }) => {
                    events.by_ref().find(|(event, _)| *event == Event::End(TagEnd::Image));
                }
                Event::Text(text) | Event::Code(text) => {
                    let is_escaped = source[..range.start].ends_with('\\');
                    let drafts = self.over(&range);
                    drafts.iter_mut().for_each(|draft| draft.is_covered = true);
                    inline.write(&text, is_escaped, &mut drafts[0]);
                }
                Event::InlineHtml(tag) => inline.follow_html(&tag, &mut self.over(&range)[0]),
                event => inline.follow(&event),
            }
        }
    }
}

/// The markup that is open around some text.
#[derive(Default)]
struct Inline {
    struck: usize,
    /// Whether the next text starts something that is struck out.
    is_newly_struck: bool,
    bold: usize,
    /// In a wiki link whose text is its target.
    is_path: bool,
}

impl Inline {
    fn follow(&mut self, event: &Event<'_>) {
        match event {
            Event::Start(Tag::Strikethrough) => {
                (self.struck, self.is_newly_struck) = (self.struck + 1, true)
            }
            Event::End(TagEnd::Strikethrough) => self.struck = self.struck.saturating_sub(1),
            Event::Start(Tag::Strong) => self.bold += 1,
            Event::End(TagEnd::Strong) => self.bold = self.bold.saturating_sub(1),
            Event::Start(Tag::Link { link_type: LinkType::WikiLink { has_pothole }, .. }) => {
                self.is_path = !has_pothole
            }
            Event::End(TagEnd::Link) => self.is_path = false,
            Event::End(TagEnd::Paragraph | TagEnd::Item) => self.struck = 0,
            _ => {}
        }
    }

    fn follow_html(&mut self, tag: &str, draft: &mut Draft<'_>) {
        match tag.trim_matches(['<', '>', ' ']).to_lowercase().trim_end_matches(['/', ' ']) {
            "s" | "del" | "strike" => self.follow(&Event::Start(Tag::Strikethrough)),
            "/s" | "/del" | "/strike" => self.follow(&Event::End(TagEnd::Strikethrough)),
            "br" => draft.line.text += "; ",
            _ => {}
        }
    }

    fn write(&mut self, text: &str, is_escaped: bool, draft: &mut Draft<'_>) {
        let text = if self.is_path { text.rsplit(['/', '#']).next().unwrap_or(text) } else { text };
        let text = if is_escaped && text.starts_with('|') {
            text.replacen('|', &BAR.to_string(), 1)
        } else {
            text.into()
        };
        let line = &mut draft.line;
        if self.struck == 0 {
            draft.has_plain_text |= self.bold == 0 && text.contains(char::is_alphanumeric);
            return line.text += &text;
        }
        if std::mem::take(&mut self.is_newly_struck) || line.struck.is_empty() {
            line.struck.push(String::new());
        }
        line.text.extend(text.matches('|'));
        line.struck.last_mut().into_iter().for_each(|struck| *struck += &text);
    }
}

/// The text between the tags, on the same lines, with a table's cells between bars.
fn untagged(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let (tag, after) = piece.split_once('>').unwrap_or(("", piece));
        text += match tag.to_lowercase().as_str() {
            "/td" | "/th" => "|",
            "s" | "/s" | "del" | "/del" => "~~",
            "br" | "br/" | "br /" | "/li" => "; ",
            _ => "",
        };
        text.extend(tag.matches('\n'));
        text += after;
    }
    text
}

/// Takes off the bullets and boxes that Markdown does not know. `has_bare_dashes` is whether the
/// document's bullets have no space after them.
fn tidy(line: &mut Line, has_bare_dashes: bool) {
    let mut text = line.text.trim();
    let is_bullet =
        |c: char| "•◦▪▫‣·●○■□☐☑☒✓✔➤→–—".contains(c) || (has_bare_dashes && "-*".contains(c));
    let spaced = ["- ", "* ", "+ "].iter().find_map(|bullet| text.strip_prefix(bullet));
    let numbered = text.split_once(['.', ')']).filter(|(number, rest)| {
        number.len() <= 3 && number.parse::<u32>().is_ok() && rest.starts_with(' ')
    });
    let bare = spaced.or(text.strip_prefix(is_bullet)).or(numbered.map(|(_, rest)| rest));
    if let (Some(rest), Mark::Plain | Mark::Bullet) =
        (bare.filter(|_| !text.contains('|')), line.mark)
    {
        (text, line.mark) = (rest.trim_start(), Mark::Bullet);
    }
    // A check box, or the kind of a callout: `[!note]`.
    let boxed = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let is_box = |inside: &str| {
        inside.starts_with('!') || (inside.chars().count() <= 1 && inside.parse::<u8>().is_err())
    };
    text = boxed.filter(|(inside, _)| is_box(inside)).map_or(text, |(_, rest)| rest.trim_start());

    let is_address = |word: &str| word.starts_with("http://") || word.starts_with("https://");
    let is_tag =
        |word: &str| word.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic));
    if line.struck.is_empty() && text.split(' ').all(|word| is_address(word) || is_tag(word)) {
        line.mark = Mark::Aside("it is a link or a tag");
    }
    let bracketed = |word: &str| if is_address(word) { format!("({word})") } else { word.into() };
    line.text = text.split(' ').map(bracketed).collect::<Vec<_>>().join(" ");
}

/// Lines with bars, as one table or several.
fn barred(lines: &[Line]) -> Vec<Block> {
    let is_rule =
        |line: &Line| !line.text.contains(char::is_alphanumeric) && line.struck.is_empty();
    let cells = |line: &Line| {
        let text = line.text.strip_prefix('|').unwrap_or(&line.text);
        let cells = text.split('|').map(|cell| cell.trim().replace(BAR, "|"));
        Cells {
            number: line.number,
            cells: cells.collect(),
            struck: line.struck.clone(),
            fault: None,
        }
    };
    let mut rows: Vec<Cells> = lines.iter().filter(|line| !is_rule(line)).map(cells).collect();
    let has_header = matches!(lines, [first, rule, ..] if !is_rule(first) && is_rule(rule));
    let mut blocks = match has_header && rows[0].titles() > 0 && !rows[0].has_figures() {
        true => {
            vec![Block::Table(Table { header: Some(rows.remove(0)), rows, ..Table::default() })]
        }
        false => divide(rows, false),
    };
    indent(&mut blocks, lines[0].indent);
    blocks
}

fn indent(blocks: &mut [Block], by: usize) {
    for block in blocks {
        match block {
            Block::Line(line) => line.indent += by,
            Block::Table(table) => table.indent += by,
        }
    }
}

/// Joins the lines that a book or an editor has wrapped.
fn unwrap(lines: Vec<Line>) -> Vec<Line> {
    /// A line that was wrapped is at least so long.
    const FULL: usize = 30;
    let mut joined: Vec<Line> = Vec::new();
    // The number and length of the last line, and whether its text so far is a sentence.
    let (mut last_number, mut last_length, mut is_prose) = (0, 0, false);
    let ends_sentence = |line: &Line| line.text.ends_with(['.', '!', '?']);
    let mut will_end = vec![false; lines.len() + 1];
    for (at, line) in lines.iter().enumerate().rev() {
        let goes_on = lines
            .get(at + 1)
            .is_some_and(|next| next.number == line.number + 1 && next.mark == Mark::Plain);
        will_end[at] = ends_sentence(line) || (goes_on && will_end[at + 1]);
    }
    for (at, line) in lines.into_iter().enumerate() {
        let is_next =
            line.number == last_number + 1 && line.mark == Mark::Plain && !line.text.contains('|');
        let is_wrapped = |last: &&mut Line| {
            let is_cut = last_length >= FULL
                && will_end[at]
                && !ends_sentence(last)
                && !last.text.ends_with(':');
            is_next
                && matches!(last.mark, Mark::Plain | Mark::Bullet)
                && !last.text.contains('|')
                && (phrase::breaks_off(&last.text) || (is_cut && is_prose))
        };
        let (length, is_sentence) =
            (line.text.len(), will_end[at] && phrase::is_sentence(&line.text));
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
        (last_number, last_length) = (number, length);
    }
    joined
}

/// Neighbouring lines, as tables where they have bars and otherwise as they are.
fn flush(lines: &mut Vec<Line>, blocks: &mut Vec<Block>) {
    let has_bars = |line: &Line| line.mark == Mark::Plain && line.text.contains('|');
    let lines = unwrap(std::mem::take(lines));
    for run in lines.chunk_by(|a, b| has_bars(a) && has_bars(b) && b.number == a.number + 1) {
        match run {
            [line] if !(has_bars(line) && line.text.starts_with('|')) => {
                if line.text.contains(char::is_alphanumeric) || !line.struck.is_empty() {
                    blocks.push(Block::Line(Line {
                        text: line.text.replace(BAR, "|"),
                        ..line.clone()
                    }));
                }
            }
            _ => blocks.extend(barred(run)),
        }
    }
}

/// Where the settings that some editors put first come to an end.
fn front_matter(text: &str) -> usize {
    let is_keyed = |rest: &&str| {
        rest.split_once(':')
            .is_some_and(|(key, _)| key.chars().all(|c| c.is_ascii_lowercase() || "-_".contains(c)))
    };
    let end = text.strip_prefix("---\n").filter(is_keyed).and_then(|rest| rest.find("\n---"));
    end.map_or(0, |end| end + 8)
}

fn read_within(text: &str, above: u64, depth: usize) -> Result<Vec<Block>, Refusal> {
    if let Some(blocks) = delimited::read(text, above)? {
        return Ok(blocks);
    }
    let (mut drafts, from) = (Drafts::new(text, above), front_matter(text));
    if from > 0 {
        drafts.set_aside(&(0..from), "it is front matter");
    }
    if depth < DEEPEST {
        drafts.parse(from);
    }
    let has_bare_dashes = text.lines().any(|line| {
        line.trim_start()
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    });
    let is_prose = |draft: &Draft<'_>| {
        draft.line.mark == Mark::Plain
            && draft.inner.is_none()
            && !draft.line.text.is_empty()
            && !draft.raw.contains('|')
    };
    let (mut blocks, mut lines) = (Vec::new(), Vec::new());
    for run in drafts.all.chunk_by_mut(|a, b| is_prose(a) && is_prose(b)) {
        let (above, by) = (run[0].line.number - 1, run[0].line.indent);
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
        for Draft { raw, line, is_covered, has_plain_text, .. } in run {
            let mut line = Line { is_bold: *is_covered && !*has_plain_text, ..line.clone() };
            if !*is_covered {
                line.text = raw.trim().into();
                let is_target = raw.contains("](") || raw.contains("![") || raw.contains("://");
                line.mark =
                    if is_target { Mark::Aside("it is a link or a picture") } else { line.mark };
            }
            if !matches!(line.mark, Mark::Aside(_)) {
                tidy(&mut line, has_bare_dashes);
            }
            lines.extend((!line.text.is_empty() || !line.struck.is_empty()).then_some(line));
        }
    }
    flush(&mut lines, &mut blocks);
    Ok(blocks)
}

pub fn read(text: &str) -> Result<Vec<Block>, Refusal> {
    read_within(text, 0, 0)
}
