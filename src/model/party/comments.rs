//! The comments in a party's file. Each is kept by the stack or the holder that it stood by or in, or
//! else by the party, and so follows that through every edit. Only the file gives them any meaning.

use std::sync::Arc;

/// One hop from a part of the file to a part of that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum PathStep {
    Field(Arc<str>),
    /// Of a list. `key` tells it from the others if they have shifted; with none, they never do.
    Element {
        index: usize,
        key: Option<Arc<str>>,
    },
}

/// How a comment stands to its part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommentPosition {
    /// On a line of its own.
    Above,
    /// On the line that the part starts on: `/* so */ qty: 2`.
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
    /// From whatever keeps it to the part that it stands by.
    pub path: Vec<PathStep>,
    pub position: CommentPosition,
    /// With its `//`, or its `/*` and `*/`.
    pub text: Arc<str>,
}

/// Most things have none, and then this takes no more room than a pointer.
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
