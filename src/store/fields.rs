//! Helpers for writing one line of RON.

use std::fmt::{Display, Write};
use std::sync::Arc;

use crate::model::{Comment, Comments, PathStep};
use crate::text::is_unprintable;

/// Quotes a RON string. ron's own writer would also escape apostrophes, which many names have.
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
pub struct RonFields {
    pub line: String,
    /// The fields that have a comment. They are written even if they have their default value.
    commented: Vec<Arc<str>>,
}

impl RonFields {
    /// Starts the fields of whatever has these comments, or of its field named `within`.
    pub fn with_comments(comments: &Comments, within: Option<&str>) -> Self {
        let field = |comment: &Comment| match (&comment.path[..], within) {
            ([PathStep::Field(field), ..], None) => Some(field.clone()),
            ([PathStep::Field(outer), PathStep::Field(field), ..], Some(within))
                if **outer == *within =>
            {
                Some(field.clone())
            }
            _ => None,
        };
        Self { line: String::new(), commented: comments.all().iter().filter_map(field).collect() }
    }

    pub fn is_commented(&self, key: &str) -> bool {
        self.commented.iter().any(|commented| **commented == *key)
    }

    pub fn set(&mut self, key: &str, value: impl Display) -> &mut Self {
        let separator = if self.line.is_empty() { "" } else { ", " };
        let _infallible = write!(self.line, "{separator}{key}: {value}");
        self
    }

    pub fn set_if_some(&mut self, key: &str, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.set(key, value),
            None => self,
        }
    }

    pub fn set_unless_default<T: Display + PartialEq>(
        &mut self,
        key: &str,
        value: T,
        default: T,
    ) -> &mut Self {
        self.set_if_some(key, (value != default || self.is_commented(key)).then_some(value))
    }

    pub fn text(&mut self, key: &str, text: &str) -> &mut Self {
        self.set_if_some(key, (!text.is_empty() || self.is_commented(key)).then(|| quoted(text)))
    }

    pub fn list(&mut self, key: &str, values: impl IntoIterator<Item = String>) -> &mut Self {
        let mut values = values.into_iter().peekable();
        self.set_if_some(
            key,
            (values.peek().is_some() || self.is_commented(key)).then(|| list(values)),
        )
    }

    pub fn in_brackets(&self) -> String {
        format!("({})", self.line)
    }
}
