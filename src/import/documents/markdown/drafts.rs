//! Each line of a Markdown source, as the parser's events fill it in.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::import::documents::outline::{Line, LineKind};

/// Stands in for a bar that does not divide cells.
pub const BAR: char = '¦';

pub struct LineDraft<'a> {
    pub raw: &'a str,
    pub line: Line,
    pub is_covered: bool,
    pub has_plain_text: bool,
    /// The text of a code block or of HTML that starts here, to be read as a document of its own.
    pub inner: Option<String>,
}

pub struct LineDrafts<'a> {
    source: &'a str,
    starts: Vec<usize>,
    pub all: Vec<LineDraft<'a>>,
}

impl<'a> LineDrafts<'a> {
    pub fn new(source: &'a str, above: u64) -> Self {
        let starts = [0].into_iter().chain(source.match_indices('\n').map(|(index, _)| index + 1));
        let draft = |(raw, number): (&'a str, u64)| {
            let margin = &raw[..raw.len() - raw.trim_start_matches([' ', '\t', '>']).len()];
            // The marks of a quotation do not count as indentation.
            let indent = margin.replace("> ", "").replace('>', "").replace('\t', "    ").len();
            let line = Line { indent, ..Line::new(number, "", LineKind::Plain) };
            LineDraft { raw, line, is_covered: false, has_plain_text: false, inner: None }
        };
        Self {
            source,
            starts: starts.collect(),
            all: source.split('\n').zip(above + 1..).map(draft).collect(),
        }
    }

    fn covering(&mut self, range: &Range<usize>) -> &mut [LineDraft<'a>] {
        let index = |offset: usize| self.starts.partition_point(|&start| start <= offset) - 1;
        let lines = index(range.start)..=index(range.end.saturating_sub(1).max(range.start));
        &mut self.all[lines]
    }

    pub fn set_aside(&mut self, range: &Range<usize>, reason: &'static str) {
        for draft in self.covering(range) {
            draft.line.kind = LineKind::Aside(reason);
            draft.is_covered = true;
            draft.line.text = draft.raw.trim().into();
        }
    }

    fn embed(&mut self, range: &Range<usize>, text: String) {
        let drafts = self.covering(range);
        drafts.iter_mut().for_each(|draft| draft.is_covered = true);
        drafts[0].inner = Some(text);
    }

    pub fn parse(&mut self, from: usize) {
        let options =
            Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS | Options::ENABLE_WIKILINKS;
        let source = self.source;
        let mut inline = Inline::default();
        let mut events = Parser::new_ext(&source[from..], options).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let range = from + range.start..from + range.end;
            match event {
                Event::Start(Tag::Heading { level, .. }) => {
                    // A rule under several lines is not meant to make them a heading.
                    if let [draft] | [draft, _] = self.covering(&range) {
                        draft.line.kind = LineKind::Heading(level as u8);
                    }
                }
                Event::Start(Tag::Item) => {
                    let marker = range.start + source[range.clone()].len()
                        - source[range].trim_start().len();
                    self.covering(&(marker..marker))[0].line.kind = LineKind::Bullet;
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
                    let drafts = self.covering(&range);
                    drafts.iter_mut().for_each(|draft| draft.is_covered = true);
                    inline.write(&text, is_escaped, &mut drafts[0]);
                }
                Event::InlineHtml(tag) => inline.follow_html(&tag, &mut self.covering(&range)[0]),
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
    /// The text is inside a wiki link that shows its target's path.
    is_path: bool,
}

impl Inline {
    fn follow(&mut self, event: &Event<'_>) {
        match event {
            Event::Start(Tag::Strikethrough) => {
                self.struck += 1;
                self.is_newly_struck = true;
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

    fn follow_html(&mut self, tag: &str, draft: &mut LineDraft<'_>) {
        match tag.trim_matches(['<', '>', ' ']).to_lowercase().trim_end_matches(['/', ' ']) {
            "s" | "del" | "strike" => self.follow(&Event::Start(Tag::Strikethrough)),
            "/s" | "/del" | "/strike" => self.follow(&Event::End(TagEnd::Strikethrough)),
            "br" => draft.line.text += "; ",
            _ => {}
        }
    }

    fn write(&mut self, text: &str, is_escaped: bool, draft: &mut LineDraft<'_>) {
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

/// Removes HTML tags, keeping the text on the same lines and putting bars between a table's cells.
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
