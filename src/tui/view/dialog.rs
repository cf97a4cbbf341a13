//! The window that opens over the panes, and the menus and pickers in it.

use ratatui::Frame;
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Clear;

use super::canvas::{self, Border};
use super::parts::{self, ACCENT, MUTED, PLAIN, SELECTED, STRONG, span, spread};
use super::{form, page};
use crate::text::clip;
use crate::tui::app::{App, Mode};
use crate::tui::dialog::{Menu, Picker};
use crate::tui::layout::reveal;

const PICKER_ROWS: usize = 14;

/// The width and height that a window's contents can have.
#[derive(Clone, Copy)]
pub struct Room {
    pub width: usize,
    pub height: usize,
}

#[derive(Default)]
pub struct Window {
    pub title: String,
    /// Each with the field or choice that it shows, if it shows one.
    pub lines: Vec<(Line<'static>, Option<usize>)>,
    /// The column and line of the text cursor.
    pub cursor: Option<(usize, usize)>,
    /// How many lines do not fit, and how many of those are above.
    pub overflow: usize,
    pub scroll: usize,
    pub area: Rect,
}

pub fn window(app: &App) -> Option<Window> {
    let body = app.screen().body;
    let room = |widest: u16| Room {
        width: body.width.saturating_sub(4).min(widest).into(),
        height: body.height.saturating_sub(2).into(),
    };
    let (room, window) = match &app.mode {
        Mode::Form(own) if !own.is_inline => (room(66), form::window(own, room(66))),
        Mode::Menu(own) if own.text.len() > 2 => (room(84), menu(own, room(84))),
        Mode::Menu(own) => (room(56), menu(own, room(56))),
        Mode::Picker(own) => (room(72), picker(own, room(72))),
        Mode::Page(own) => (room(84), page::window(own, app, room(84))),
        _ => return None,
    };
    let size = |length: usize, border: usize| Constraint::Length((length + border) as u16);
    Some(Window {
        area: body.centered(size(room.width, 4), size(window.lines.len().min(room.height), 2)),
        ..window
    })
}

impl Window {
    /// As much of `text` as fits in `height` lines, from `scroll` on.
    pub fn scrolling(title: &str, text: Vec<Line<'static>>, scroll: usize, height: usize) -> Self {
        let overflow = text.len().saturating_sub(height);
        let scroll = scroll.min(overflow);
        let lines = text.into_iter().skip(scroll).take(height).map(|line| (line, None)).collect();
        Self { title: title.into(), lines, overflow, scroll, ..Self::default() }
    }

    fn inner(&self) -> Rect {
        self.area.inner(Margin::new(2, 1))
    }

    pub fn row_under(&self, at: Position) -> Option<usize> {
        self.inner().contains(at).then(|| self.lines.get(usize::from(at.y - self.inner().y))?.1)?
    }

    pub fn draw(self, frame: &mut Frame<'_>) -> Option<Position> {
        let inner = self.inner();
        frame.render_widget(Clear, self.area);
        Border::new(&self.title, true, self.area)
            .with_more(self.scroll, self.overflow, 0)
            .draw(frame);
        let cursor = self.cursor.map(|(column, line)| {
            Position::new(
                inner.x.saturating_add(column as u16),
                inner.y.saturating_add(line as u16),
            )
        });
        canvas::lines(frame, inner, self.lines.into_iter().map(|(line, _)| line));
        cursor.filter(|&cursor| inner.contains(cursor))
    }
}

fn menu(menu: &Menu, room: Room) -> Window {
    let text: Vec<_> =
        menu.text.iter().flat_map(|line| parts::wrapped(line, PLAIN, room.width)).collect();
    let mut window = Window::scrolling(
        &menu.title,
        text,
        menu.scroll,
        room.height.saturating_sub(menu.choices.len() + 1),
    );
    window.lines.extend((!window.lines.is_empty()).then(Default::default));
    window.lines.extend(menu.choices.iter().enumerate().map(|(index, choice)| {
        let line = spread(
            vec![
                span(format!(" {}  ", choice.key), ACCENT.patch(STRONG)),
                span(&choice.label, PLAIN),
            ],
            Vec::new(),
            room.width,
        );
        (parts::highlighted(line, if index == menu.cursor { SELECTED } else { PLAIN }), Some(index))
    }));
    window
}

fn picker(picker: &Picker, room: Room) -> Window {
    let (query, column) = parts::input(&picker.field, true, room.width.saturating_sub(2));
    let height = room.height.saturating_sub(1).min(PICKER_ROWS);
    let cursor = picker.cursor.unwrap_or(0);
    let scroll = reveal(0, cursor, cursor, picker.shown.len(), height as u16);
    let mut lines = vec![(Line::from(vec![span("› ", ACCENT), query]), None)];
    lines.extend(picker.shown.iter().enumerate().skip(scroll).take(height).map(|(row, &index)| {
        let candidate = &picker.candidates[index];
        let detail = span(
            clip(&candidate.detail, room.width / 2),
            if picker.path.is_none() { ACCENT } else { MUTED },
        );
        let line =
            spread(vec![span(format!("  {}", candidate.label), PLAIN)], vec![detail], room.width);
        (
            parts::highlighted(line, if Some(row) == picker.cursor { SELECTED } else { PLAIN }),
            Some(row),
        )
    }));
    lines.extend(
        (picker.shown.is_empty() && picker.path.is_none())
            .then(|| (span("  Nothing matches", MUTED).into(), None)),
    );
    // A steady height keeps the line being typed from jumping about.
    lines.resize(height + 1, Default::default());
    let overflow = picker.shown.len().saturating_sub(height);
    Window {
        title: picker.title.clone(),
        lines,
        cursor: Some((2 + column, 0)),
        overflow,
        scroll,
        area: Rect::ZERO,
    }
}
