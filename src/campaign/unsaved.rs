//! The changes that have been made since the last save, in words.

use rpds::ListSync;

#[derive(Clone, PartialEq, Eq)]
enum Change {
    Made(String),
    /// A change that is in the file has been undone.
    Undone(String),
}

impl Change {
    fn sentence(&self) -> String {
        match self {
            Self::Made(story) => story.clone(),
            Self::Undone(story) => format!("Undid: {story}"),
        }
    }
}

/// The latest is first. A change that is made and then undone is not listed.
#[derive(Clone, Default)]
pub struct UnsavedChanges(ListSync<Change>);

impl UnsavedChanges {
    pub(super) fn made(&mut self, story: String) {
        self.0.push_front_mut(Change::Made(story));
    }

    pub(super) fn undone(&mut self, story: String) {
        // Undo always takes back the latest change that was made.
        if let Some(Change::Made(_)) = self.0.first() {
            self.0.drop_first_mut();
        } else {
            self.0.push_front_mut(Change::Undone(story));
        }
    }

    pub(super) fn redone(&mut self, story: String) {
        if self.0.first() == Some(&Change::Undone(story.clone())) {
            self.0.drop_first_mut();
        } else {
            self.made(story);
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn latest_first(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(Change::sentence)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_cancels_an_unsaved_change_and_is_itself_a_change_to_a_saved_one() {
        let mut unsaved = UnsavedChanges::default();
        unsaved.undone("saved".into());
        unsaved.made("new".into());
        unsaved.undone("new".into());
        assert_eq!(unsaved.latest_first().collect::<Vec<_>>(), ["Undid: saved"]);
        unsaved.redone("new".into());
        assert_eq!(unsaved.latest_first().collect::<Vec<_>>(), ["new", "Undid: saved"]);
    }
}
