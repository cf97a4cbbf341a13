//! A page of text to read. The help page can also be searched.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::line::{span, spread, wrapped};
use super::style::{ACCENT, HEADING, MUTED, PLAIN, STRONG};
use super::{Motion, TextInput, Typed, Window};
use crate::text::clip_and_pad;

const KEYS_WIDTH: usize = 13;
const AMOUNT_WIDTH: usize = 11;

pub enum PageBlock {
    Heading(&'static str),
    Text(String, Style),
    /// Keys and what they do, or a term and what it means. A search finds it by `words` too.
    Keys {
        keys: String,
        help: &'static str,
        words: &'static str,
    },
    /// A line of a sum, with its amount at the right.
    Amount(String, String, Style),
    Rule,
    Gap,
}

impl PageBlock {
    fn lines(&self, width: usize) -> Vec<Line<'static>> {
        match self {
            Self::Text(text, style) => wrapped(text, *style, width),
            Self::Heading(text) => wrapped(text, HEADING, width),
            Self::Keys { keys, help, .. } => {
                let lines = wrapped(help, PLAIN, width.saturating_sub(KEYS_WIDTH + 3)).into_iter();
                let with_keys = |(line, keys): (Line<'static>, &str)| {
                    let keys = span(
                        format!("  {} ", clip_and_pad(keys, KEYS_WIDTH)),
                        ACCENT.patch(STRONG),
                    );
                    [keys].into_iter().chain(line.spans).collect()
                };
                lines
                    .zip([&**keys].into_iter().chain(std::iter::repeat("")))
                    .map(with_keys)
                    .collect()
            }
            Self::Amount(text, amount, style) => {
                let mut lines = wrapped(text, *style, width.saturating_sub(AMOUNT_WIDTH));
                let last = lines.pop().unwrap_or_default();
                lines.push(spread(last.spans, vec![span(amount, *style)], width));
                lines
            }
            Self::Rule => vec![span("─".repeat(width), MUTED).into()],
            Self::Gap => vec![Line::default()],
        }
    }
}

pub struct Page {
    title: String,
    blocks: Vec<PageBlock>,
    scroll: usize,
    search: Option<TextInput>,
    /// What a search looks through, and shows in place of `blocks`.
    index: Vec<PageBlock>,
}

impl Page {
    pub fn new(title: impl Into<String>, blocks: Vec<PageBlock>) -> Self {
        Self { title: title.into(), blocks, scroll: 0, search: None, index: Vec::new() }
    }

    pub fn plain(title: impl Into<String>, paragraphs: impl IntoIterator<Item = String>) -> Self {
        Self::new(title, paragraphs.into_iter().map(|text| PageBlock::Text(text, PLAIN)).collect())
    }

    pub fn steer(&mut self, motion: Motion, body: Rect) {
        let (scroll, most) = self.window(body).scroll();
        self.scroll = motion.step(scroll, most + 1);
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn lines(&self, width: usize) -> impl Iterator<Item = Line<'static>> {
        self.blocks.iter().flat_map(move |block| block.lines(width))
    }

    pub fn searching(self, index: Vec<PageBlock>) -> Self {
        Self { search: Some(TextInput::default()), index, ..self }
    }

    pub fn is_searchable(&self) -> bool {
        self.search.is_some()
    }

    pub fn type_in(&mut self, typed: Typed<'_>) {
        if self.search.as_mut().is_some_and(|search| search.take(typed)) {
            self.scroll = 0;
        }
    }

    /// The keys whose help or heading contains every word typed. A query of one character finds
    /// that key, and `all` finds everything.
    fn search_results(&self, query: &str) -> Vec<&PageBlock> {
        let mut results = Vec::new();
        let mut title = "";
        let mut heading = None;
        let is_key = query.chars().count() == 1;
        let words = query.to_lowercase();
        for block in &self.index {
            match block {
                PageBlock::Heading(text) => {
                    title = text;
                    heading = Some(block);
                }
                PageBlock::Keys { keys, help, words: other_words } => {
                    let text = format!("{keys} {help} {other_words} {title} all").to_lowercase();
                    let matches = match is_key {
                        true => keys.split(' ').any(|key| key == query),
                        false => words.split(' ').all(|word| text.contains(word)),
                    };
                    if matches {
                        results.extend(heading.take().into_iter().chain([block]));
                    }
                }
                _ => {}
            }
        }
        results
    }

    pub fn window(&self, body: Rect) -> Window {
        let mut window = Window::new(&self.title, body, 84);
        let (width, mut height) = (window.width(), window.most_lines());
        let query = self.search.as_ref().map_or("", |search| search.value().trim());
        let blocks = if query.is_empty() {
            self.blocks.iter().collect()
        } else {
            self.search_results(query)
        };
        let mut text: Vec<_> = blocks.iter().flat_map(|block| block.lines(width)).collect();
        if let Some(search) = &self.search {
            window.push_prompt(search, "type a word or a key to look it up, or all for every key");
            height = height.saturating_sub(1);
            text.extend(text.is_empty().then(|| span("  Nothing matches", MUTED).into()));
            // A fixed height keeps the search line from moving as the results change.
            text.resize(text.len().max(height), Line::default());
        }
        window.push_text(text, self.scroll, height);
        window
    }
}
