//! A menu: a question with a key for each choice. Enter takes the choice under the cursor.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::line::{highlighted, span, spread, wrapped};
use super::style::{ACCENT, PLAIN, SELECTED, STRONG};
use super::{Key, Motion, Window};

struct Choice<C> {
    key: char,
    label: String,
    action: Box<dyn FnOnce(&mut C)>,
}

/// `C` is the state that a choice acts on.
pub struct Menu<C> {
    title: String,
    text: Vec<String>,
    choices: Vec<Choice<C>>,
    cursor: usize,
    scroll: usize,
}

impl<C> Menu<C> {
    pub fn new(title: impl Into<String>, text: Vec<String>) -> Self {
        Self { title: title.into(), text, choices: Vec::new(), cursor: 0, scroll: 0 }
    }

    pub fn choice(mut self, key: char, label: &str, action: impl FnOnce(&mut C) + 'static) -> Self {
        self.choices.push(Choice { key, label: label.into(), action: Box::new(action) });
        self
    }

    pub fn with_cancel(self) -> Self {
        self.choice('c', "Cancel", |_| {})
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// The index of the choice that has this key.
    pub fn answer_to(&self, key: Key) -> Option<usize> {
        self.choices.iter().position(|choice| Some(choice.key) == key.character())
    }

    pub fn select(&mut self, index: usize) {
        self.cursor = index;
    }

    /// Up and down move through the choices. The other motions scroll the text.
    pub fn steer(&mut self, motion: Motion, body: Rect) {
        if matches!(motion, Motion::Up | Motion::Down) {
            self.cursor = motion.step(self.cursor, self.choices.len());
        } else {
            let (scroll, most) = self.window(body).scroll();
            self.scroll = motion.step(scroll, most + 1);
        }
    }

    /// Runs the action of the choice under the cursor.
    pub fn choose(self, context: &mut C) {
        if let Some(choice) = self.choices.into_iter().nth(self.cursor) {
            (choice.action)(context);
        }
    }

    pub fn window(&self, body: Rect) -> Window {
        let mut window = Window::new(&self.title, body, if self.text.len() > 2 { 84 } else { 56 });
        let width = window.width();
        let text = self.text.iter().flat_map(|line| wrapped(line, PLAIN, width)).collect();
        window.push_text(
            text,
            self.scroll,
            window.most_lines().saturating_sub(self.choices.len() + 1),
        );
        if !window.is_empty() {
            window.push(Line::default(), None);
        }
        for (index, choice) in self.choices.iter().enumerate() {
            let key = span(format!(" {}  ", choice.key), ACCENT.patch(STRONG));
            let line = spread(vec![key, span(&choice.label, PLAIN)], Vec::new(), width);
            let style = if index == self.cursor { SELECTED } else { PLAIN };
            window.push(highlighted(line, style), Some(index));
        }
        window
    }
}
