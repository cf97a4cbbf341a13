//! A list of rows to check before accepting them. Each shows its original text, and beside it what
//! was made of that.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::line::{highlighted, span, spread, wrapped};
use super::style::{HEADING, MUTED, PLAIN, SELECTED};
use super::{Motion, Window};
use crate::text::{self, clip_and_pad};

const WIDEST: u16 = 132;

/// One remark about a row.
pub struct Remark {
    pub sign: char,
    pub words: String,
    /// Shown at the right edge.
    pub figure: String,
    pub style: Style,
}

pub struct ReviewRow {
    pub number: String,
    pub text: String,
    /// If there are none, the text takes the whole width.
    pub remarks: Vec<Remark>,
    pub is_heading: bool,
}

pub struct Review {
    title: String,
    /// Stays in view above the rows.
    intro: Vec<String>,
    rows: Vec<ReviewRow>,
    /// The widths of the widest number and the widest text.
    widths: [usize; 2],
    cursor: usize,
}

impl Review {
    pub fn new(title: String, intro: Vec<String>, rows: Vec<ReviewRow>) -> Self {
        let paired = || rows.iter().filter(|row| !row.remarks.is_empty());
        let numbers = paired().map(|row| row.number.len()).max().unwrap_or(0);
        let texts = paired().map(|row| text::width(&row.text)).max().unwrap_or(0);
        Self { title, intro, rows, widths: [numbers, texts], cursor: 0 }
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn select(&mut self, row: usize) {
        self.cursor = row.min(self.rows.len().saturating_sub(1));
    }

    pub fn steer(&mut self, motion: Motion) {
        self.cursor = motion.step(self.cursor, self.rows.len());
    }

    fn lines(&self, index: usize, width: usize) -> Vec<Line<'static>> {
        let row = &self.rows[index];
        let [numbers, texts] = self.widths;
        let margin = numbers + usize::from(numbers > 0);
        let texts = texts.min(width * 2 / 5);
        let room = width.saturating_sub(margin + texts + 4);
        let mut right = Vec::new();
        for Remark { sign, words, figure, style } in &row.remarks {
            let lines = wrapped(words, *style, room.saturating_sub(text::width(figure) + 1));
            right.extend(lines.into_iter().enumerate().map(|(nth, line)| {
                let (sign, figure) = if nth == 0 { (*sign, figure.as_str()) } else { (' ', "") };
                let left = [span(format!("  {sign} "), *style)].into_iter().chain(line.spans);
                (left.collect::<Vec<_>>(), span(figure, PLAIN))
            }));
        }
        // The text is cut to the height of its remarks, except under the cursor, where it is shown
        // whole.
        let is_alone = right.is_empty();
        let mut left: Vec<String> = wrapped(&row.text, PLAIN, if is_alone { width } else { texts })
            .iter()
            .map(Line::to_string)
            .collect();
        let height = if is_alone || index == self.cursor {
            left.len().max(right.len())
        } else {
            right.len()
        };
        if left.len() > height {
            let rest = row.text.find(&left[height - 1]).map_or("", |index| &row.text[index..]);
            left[height - 1] = rest.into();
        }
        let (mut left, mut right) = (left.into_iter(), right.into_iter());
        let line = |nth: usize| {
            let text = left.next().unwrap_or_default();
            let (words, figure) = right.next().unwrap_or_default();
            let number = if nth == 0 { row.number.as_str() } else { "" };
            let start = match is_alone {
                true => vec![span(text, if row.is_heading { HEADING } else { PLAIN })],
                false => vec![
                    span(clip_and_pad(&format!("{number:>numbers$}"), margin), MUTED),
                    span(clip_and_pad(&text, texts), MUTED),
                ],
            };
            let line = spread(start.into_iter().chain(words).collect(), vec![figure], width);
            if index == self.cursor { highlighted(line, SELECTED) } else { line }
        };
        (0..height).map(line).collect()
    }

    /// Lays out only the rows in view, with the cursor's row near the middle.
    pub fn window(&self, body: Rect) -> Window {
        let mut window = Window::new(&self.title, body, WIDEST);
        let width = window.width();
        let intro = self.intro.iter().flat_map(|line| wrapped(line, PLAIN, width));
        let rule = Line::from(span("─".repeat(width), MUTED));
        let intro: Vec<_> = intro.take(window.most_lines() / 2).collect();
        let intro: Vec<_> =
            intro.iter().cloned().chain((!intro.is_empty()).then_some(rule)).collect();
        let height = window.most_lines().saturating_sub(intro.len());
        intro.into_iter().for_each(|line| window.push(line, None));

        let size = |index: usize| self.lines(index, width).len();
        let below = (self.cursor..self.rows.len()).scan(0, |sum, index| {
            (*sum < height).then(|| {
                *sum += size(index);
                *sum
            })
        });
        let below: Vec<usize> = below.collect();
        let wanted = below.last().map_or(0, |&all| all.min(height.div_ceil(2)).max(below[0]));
        let mut first = self.cursor;
        let mut room = height.saturating_sub(wanted);
        while let Some(left) = first.checked_sub(1).and_then(|index| room.checked_sub(size(index)))
        {
            first -= 1;
            room = left;
        }
        let lines = (first..self.rows.len())
            .flat_map(|index| self.lines(index, width).into_iter().map(move |line| (line, index)));
        let mut last = first;
        for (line, index) in lines.take(height) {
            window.push(line, Some(index));
            last = index;
        }
        window.scrolled(first, first + self.rows.len().saturating_sub(last + 1));
        window
    }
}
