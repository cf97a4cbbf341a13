//! The window that holds a form, a menu, a picker or a page. Drawing, scrolling and the mouse all
//! use its layout.

use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Clear;

use super::line::{self, span};
use super::style::ACCENT;
use super::{Border, TextInput};

pub struct Window {
    title: String,
    /// The area that the window is centred in.
    body: Rect,
    width: u16,
    /// Each line, with the index of the field or choice that it shows, if any.
    lines: Vec<(Line<'static>, Option<usize>)>,
    /// The column and line of the text cursor.
    cursor: Option<(usize, usize)>,
    /// How many lines do not fit, and how many of those are scrolled off the top.
    overflow: usize,
    scroll: usize,
}

impl Window {
    /// An empty window whose lines are at most `widest` columns wide.
    pub(super) fn new(title: &str, body: Rect, widest: u16) -> Self {
        let width = body.width.saturating_sub(4).min(widest);
        Self {
            title: title.into(),
            body,
            width,
            lines: Vec::new(),
            cursor: None,
            overflow: 0,
            scroll: 0,
        }
    }

    pub(super) fn width(&self) -> usize {
        self.width.into()
    }

    pub(super) fn most_lines(&self) -> usize {
        self.body.height.saturating_sub(2).into()
    }

    pub(super) fn push(&mut self, line: Line<'static>, row: Option<usize>) {
        self.lines.push((line, row));
    }

    /// Puts the text cursor in the line that is pushed next.
    pub(super) fn type_at(&mut self, column: usize) {
        self.cursor = Some((column, self.lines.len()));
    }

    /// Adds a line that is being typed in.
    pub(super) fn push_prompt(&mut self, input: &TextInput, hint: &str) {
        let (query, column) = input.span(hint, true, self.width().saturating_sub(2));
        self.type_at(2 + column);
        self.push(Line::from(vec![span("› ", ACCENT), query]), None);
    }

    pub(super) fn scrolled(&mut self, scroll: usize, overflow: usize) {
        self.scroll = scroll;
        self.overflow = overflow;
    }

    /// Adds up to `height` lines of `text`, starting as near to `scroll` as possible.
    pub(super) fn push_text(&mut self, text: Vec<Line<'static>>, scroll: usize, height: usize) {
        let overflow = text.len().saturating_sub(height);
        self.scrolled(scroll.min(overflow), overflow);
        self.lines.extend(text.into_iter().skip(self.scroll).take(height).map(|line| (line, None)));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// How far it is scrolled, and the furthest that it can be.
    pub(super) fn scroll(&self) -> (usize, usize) {
        (self.scroll, self.overflow)
    }

    fn area(&self) -> Rect {
        let height = self.lines.len().min(self.most_lines()) as u16;
        self.body.centered(Constraint::Length(self.width + 4), Constraint::Length(height + 2))
    }

    fn inner(&self) -> Rect {
        self.area().inner(Margin::new(2, 1))
    }

    pub fn covers(&self, position: Position) -> bool {
        self.area().contains(position)
    }

    /// The field or choice that is drawn at this position.
    pub fn row_under(&self, position: Position) -> Option<usize> {
        let inner = Some(self.inner()).filter(|inner| inner.contains(position))?;
        self.lines.get(usize::from(position.y - inner.y))?.1
    }

    /// Returns the position of the text cursor.
    pub fn draw(self, frame: &mut Frame<'_>, is_focused: bool) -> Option<Position> {
        let area = self.area();
        let inner = self.inner();
        frame.render_widget(Clear, area);
        Border::new(&self.title, is_focused, area)
            .with_more(self.scroll, self.overflow, 0)
            .draw(frame);
        line::draw(frame, inner, self.lines.into_iter().map(|(line, _)| line));
        let (column, line) = self.cursor?;
        let cursor = Position::new(
            inner.x.saturating_add(column as u16),
            inner.y.saturating_add(line as u16),
        );
        inner.contains(cursor).then_some(cursor)
    }
}
