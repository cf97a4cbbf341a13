//! Where the user is among the holders and their gear: focus, cursor, marks, folds and scrolling.

use std::collections::HashSet;

use crate::model::{Found, HolderId, Party, Stack, StackId};
use crate::tui::widgets::{Motion, reveal};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    Creatures,
    #[default]
    Gear,
    Catalog,
}

/// An id, with the position to fall back on when what it names is gone.
#[derive(Clone, Copy, Debug)]
struct Anchor<T> {
    id: Option<T>,
    index: usize,
}

impl<T> Default for Anchor<T> {
    fn default() -> Self {
        Self { id: None, index: 0 }
    }
}

impl<T: Copy + PartialEq> Anchor<T> {
    fn settle(&mut self, ids: &[T]) {
        let found = ids.iter().position(|&id| Some(id) == self.id);
        self.index = found.unwrap_or(self.index.min(ids.len().saturating_sub(1)));
        self.id = ids.get(self.index).copied();
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    holder: Anchor<HolderId>,
    stack: Anchor<StackId>,
}

#[derive(Default)]
pub struct Panes {
    focus: Pane,
    cursor: Cursor,
    marks: HashSet<StackId>,
    folded: HashSet<StackId>,
    /// The first row in view of each.
    roster_scroll: usize,
    gear_scroll: usize,
}

impl Panes {
    pub fn focus(&self) -> Pane {
        self.focus
    }

    pub(super) fn set_focus(&mut self, pane: Pane) {
        self.focus = pane;
    }

    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    pub fn restore(&mut self, cursor: Cursor) {
        self.cursor = cursor;
    }

    pub fn holder(&self) -> Option<HolderId> {
        self.cursor.holder.id
    }

    pub fn stack(&self) -> Option<StackId> {
        self.cursor.stack.id
    }

    /// Goes to the top of the holder's gear.
    pub(super) fn select_holder(&mut self, holder: HolderId) {
        self.cursor = Cursor::default();
        self.cursor.holder.id = Some(holder);
    }

    /// Keeps the cursor's row, for the same holder under another id.
    pub fn follow_holder(&mut self, holder: Option<HolderId>) {
        self.cursor.holder.id = holder;
    }

    pub fn select_stack(&mut self, stack: StackId) {
        self.cursor.stack.id = Some(stack);
    }

    pub(super) fn steer_gear(&mut self, motion: Motion, stacks: &[StackId]) {
        let stack = &mut self.cursor.stack;
        stack.id = motion.reach(stacks, stack.index).or(stack.id);
    }

    pub(super) fn settle_holder(&mut self, holders: &[HolderId]) {
        self.cursor.holder.settle(holders);
    }

    pub(super) fn settle_stack(&mut self, stacks: &[StackId]) {
        self.cursor.stack.settle(stacks);
    }

    pub(super) fn hovered<'a>(&self, party: &'a Party) -> Option<Found<'a>> {
        Found::within(
            party.holder(self.holder()?)?,
            self.stack().filter(|_| self.focus == Pane::Gear)?,
        )
    }

    pub(super) fn chosen<'a>(&self, party: &'a Party) -> Vec<Found<'a>> {
        if self.marks.is_empty() {
            return self.hovered(party).into_iter().collect();
        }
        let is_marked = |stack: &Stack| self.is_marked(stack.id);
        let holders = party.holders().filter(|holder| holder.stacks().any(is_marked));
        holders.flat_map(Found::all).filter(|found| is_marked(found.stack)).collect()
    }

    pub fn marks(&self) -> usize {
        self.marks.len()
    }

    pub fn is_marked(&self, stack: StackId) -> bool {
        self.marks.contains(&stack)
    }

    pub fn toggle_mark(&mut self, stack: StackId) {
        toggle(&mut self.marks, stack);
    }

    pub fn unmark_all(&mut self) {
        self.marks.clear();
    }

    pub fn is_folded(&self, stack: StackId) -> bool {
        self.folded.contains(&stack)
    }

    pub fn toggle_fold(&mut self, stack: StackId) {
        toggle(&mut self.folded, stack);
    }

    pub(super) fn unfold_around(&mut self, found: &Found<'_>) {
        self.folded.retain(|&id| found.around.iter().all(|outer| outer.id != id));
    }

    pub fn roster_scroll(&self) -> usize {
        self.roster_scroll
    }

    pub fn gear_scroll(&self) -> usize {
        self.gear_scroll
    }

    pub(super) fn reveal_roster_line(&mut self, line: usize, lines: usize, height: u16) {
        self.roster_scroll = reveal(self.roster_scroll, line, line, lines, height);
    }

    /// With the row above it and those down to `last`, as far as there is room.
    pub(super) fn reveal_gear_row(&mut self, row: usize, last: usize, rows: usize, height: u16) {
        let roomy = reveal(self.gear_scroll, row.saturating_sub(1), last, rows, height);
        self.gear_scroll = reveal(roomy, row, row, rows, height);
    }
}

fn toggle(set: &mut HashSet<StackId>, stack: StackId) {
    if !set.remove(&stack) {
        set.insert(stack);
    }
}
