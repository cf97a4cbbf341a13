//! The pieces that a line of RON is written from.

use std::fmt::{Display, Write};

use crate::text::is_unprintable;

/// A RON string. ron's own writer also escapes apostrophes, which most names here have.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\t' | '\r' => quoted.extend(c.escape_default()),
            _ if is_unprintable(c) => quoted.extend(c.escape_unicode()),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

fn list<T: AsRef<str>>(values: impl IntoIterator<Item = T>) -> String {
    let values: Vec<T> = values.into_iter().collect();
    format!("[{}]", values.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", "))
}

/// `key: value` pairs on one line.
#[derive(Default)]
pub struct Fields(pub String);

impl Fields {
    pub fn set(&mut self, key: &str, value: impl Display) -> &mut Self {
        let separator = if self.0.is_empty() { "" } else { ", " };
        let _infallible = write!(self.0, "{separator}{key}: {value}");
        self
    }

    pub fn maybe(&mut self, key: &str, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.set(key, value),
            None => self,
        }
    }

    pub fn unless<T: Display + PartialEq>(&mut self, key: &str, value: T, default: T) -> &mut Self {
        self.maybe(key, (value != default).then_some(value))
    }

    pub fn text(&mut self, key: &str, text: &str) -> &mut Self {
        self.maybe(key, (!text.is_empty()).then(|| quoted(text)))
    }

    pub fn list(&mut self, key: &str, values: impl IntoIterator<Item = String>) -> &mut Self {
        let mut values = values.into_iter().peekable();
        self.maybe(key, values.peek().is_some().then(|| list(values)))
    }

    pub fn closed(&self) -> String {
        format!("({})", self.0)
    }
}
