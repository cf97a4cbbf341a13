//! What the players must change on their sheets, and the state of the screen that shows it.

use super::panes::Cursor;
use crate::campaign::{Campaign, Revision};
use crate::model::{Holder, HolderId, Party, SheetChanges};
use crate::tui::widgets::Motion;

/// The members' lists. Every frame marks the members who have one, so they are kept until the party
/// changes.
pub struct SheetLists {
    lists: Vec<SheetChanges>,
    /// The party that they are for, and its revision.
    party: Party,
    revision: Revision,
}

impl SheetLists {
    pub fn new(campaign: &Campaign<Cursor>) -> Self {
        let party = campaign.party().clone();
        Self { lists: SheetChanges::of_party(&party), party, revision: campaign.revision() }
    }

    pub fn catch_up(&mut self, campaign: &Campaign<Cursor>) {
        if self.revision != campaign.revision() {
            let party = campaign.party().clone();
            let lists = SheetChanges::updated(&self.lists, &self.party, &party);
            *self = Self { lists, party, revision: campaign.revision() };
        }
    }

    pub fn all(&self) -> &[SheetChanges] {
        &self.lists
    }

    pub fn of(&self, member: HolderId) -> Option<&SheetChanges> {
        self.lists.iter().find(|list| list.member == member)
    }
}

#[derive(Clone, Copy, Default)]
pub struct ChangesView {
    /// The index of the member under the cursor.
    pub cursor: usize,
    /// How many lines of their list are above the pane.
    pub scroll: usize,
}

impl ChangesView {
    pub fn at(cursor: usize) -> Self {
        Self { cursor, scroll: 0 }
    }

    pub fn member<'a>(&self, party: &'a Party) -> Option<&'a Holder> {
        party.members().take(self.cursor + 1).last()
    }

    /// Paging scrolls the list, and the other motions choose a member.
    pub fn steer(&mut self, motion: Motion, party: &Party, lists: &SheetLists) {
        if let Motion::PageUp(_) | Motion::PageDown(_) = motion {
            let list = self.member(party).and_then(|member| lists.of(member.id));
            self.scroll = motion.step(self.scroll, list.map_or(0, SheetChanges::count));
        } else {
            *self = Self::at(motion.step(self.cursor, party.members().count()));
        }
    }
}
