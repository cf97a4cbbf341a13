//! The comments in a party's file. Each is stored with the stack or holder that it was written
//! beside, or else with the party, so it follows that through every edit. Only `store/` looks
//! inside them.

use std::sync::Arc;

/// One step of a path from a part of the file to something inside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PathStep {
    Field(Arc<str>),
    /// An element of a list. `key` finds it again if the list has changed. Lists that never change
    /// have no keys.
    Element {
        index: usize,
        key: Option<Arc<str>>,
    },
}

/// Where a comment is written, relative to the part of the file that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommentPosition {
    /// On a line of its own, above the part.
    Above,
    /// Before the part, on the same line: `/* like this */ qty: 2`.
    Before,
    /// At the end of the line that the part starts on.
    Beside,
    /// At the end of its last line.
    After,
    /// Just after its opening bracket.
    Opening,
    /// On a line of its own, before its closing bracket.
    Closing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// The path from the stack, holder or party that stores the comment to the part that it belongs
    /// to.
    pub path: Vec<PathStep>,
    pub position: CommentPosition,
    /// The text, including its `//` or its `/*` and `*/`.
    pub text: Arc<str>,
}

/// A list of comments. Most stacks have none, so an empty list takes only the room of a pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments(Option<Arc<Vec<Comment>>>);

impl Comments {
    pub fn all(&self) -> &[Comment] {
        self.0.as_ref().map_or(&[], |all| all)
    }

    pub fn push(&mut self, comment: Comment) {
        Arc::make_mut(self.0.get_or_insert_default()).push(comment);
    }

    pub fn append(&mut self, other: &Self) {
        other.all().iter().for_each(|comment| self.push(comment.clone()));
    }
}

impl FromIterator<Comment> for Comments {
    fn from_iter<T: IntoIterator<Item = Comment>>(comments: T) -> Self {
        let all: Vec<Comment> = comments.into_iter().collect();
        Self((!all.is_empty()).then(|| Arc::new(all)))
    }
}
