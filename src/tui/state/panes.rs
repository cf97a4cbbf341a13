//! Where the user is among the holders and their gear: focus, cursor, marks, folds and scrolling.

use std::collections::{HashMap, HashSet};

use crate::model::{HolderId, Located, Party, Stack, StackId};
use crate::tui::widgets::{Motion, scroll_to_show};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    Creatures,
    #[default]
    Gear,
    Catalog,
}

/// How the holders are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Screen {
    /// Every bar, beside one holder's gear and the catalog.
    #[default]
    Loadout,
    /// A column for each holder. A column's head acts as the creatures pane, and its rows as the
    /// gear pane.
    Overview,
}

/// An id, and the index to fall back on if what it names is removed.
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
    fn keep_valid(&mut self, ids: &[T]) {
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

#[derive(Clone, Default)]
pub struct Panes {
    screen: Screen,
    focus: Pane,
    cursor: Cursor,
    marks: HashSet<StackId>,
    /// The stacks that the user has folded or unfolded.
    folds: HashMap<StackId, bool>,
    /// The first row in view in the roster and in each holder's gear, and the first band in view in
    /// the overview.
    roster_scroll: usize,
    gear_scrolls: HashMap<HolderId, usize>,
    band_scroll: usize,
}

impl Panes {
    pub fn screen(&self) -> Screen {
        self.screen
    }

    pub fn show(&mut self, screen: Screen) {
        self.screen = screen;
    }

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

    /// Points the cursor at the same holder under a new id, and keeps its row.
    pub fn follow_holder(&mut self, holder: Option<HolderId>) {
        self.cursor.holder.id = holder;
    }

    /// Goes to the stack at this index in the holder's gear, or to the last one.
    pub fn select_row(&mut self, index: usize) {
        self.cursor.stack = Anchor { id: None, index };
    }

    /// The cursor's index in the holder's gear.
    pub fn row(&self) -> usize {
        self.cursor.stack.index
    }

    pub fn select_stack(&mut self, stack: StackId) {
        self.cursor.stack.id = Some(stack);
    }

    pub(super) fn steer_gear(&mut self, motion: Motion, stacks: &[StackId]) {
        let stack = &mut self.cursor.stack;
        stack.id = motion.row_reached(stacks, stack.index).or(stack.id);
    }

    pub(super) fn keep_holder_valid(&mut self, holders: &[HolderId]) {
        self.cursor.holder.keep_valid(holders);
    }

    pub(super) fn keep_stack_valid(&mut self, stacks: &[StackId]) {
        self.cursor.stack.keep_valid(stacks);
    }

    pub(super) fn hovered<'a>(&self, party: &'a Party) -> Option<Located<'a>> {
        Located::within(
            party.holder(self.holder()?)?,
            self.stack().filter(|_| self.focus == Pane::Gear)?,
        )
    }

    pub(super) fn chosen<'a>(&self, party: &'a Party) -> Vec<Located<'a>> {
        if self.marks.is_empty() {
            return self.hovered(party).into_iter().collect();
        }
        let is_marked = |stack: &Stack| self.is_marked(stack.id);
        let holders = party.holders().filter(|holder| holder.all_stacks().any(is_marked));
        holders.flat_map(Located::all).filter(|located| is_marked(located.stack)).collect()
    }

    pub fn marks(&self) -> usize {
        self.marks.len()
    }

    pub fn is_marked(&self, stack: StackId) -> bool {
        self.marks.contains(&stack)
    }

    pub fn toggle_mark(&mut self, stack: StackId) {
        if !self.marks.remove(&stack) {
            self.marks.insert(stack);
        }
    }

    pub fn unmark_all(&mut self) {
        self.marks.clear();
    }

    /// Whether `child` is folded away under `host`. Runes start folded.
    pub fn hides(&self, host: &Stack, child: &Stack) -> bool {
        self.folds
            .get(&host.id)
            .copied()
            .unwrap_or(child.is_named_in_title() && !host.item.is_container())
    }

    pub fn is_folded(&self, stack: &Stack) -> bool {
        stack.children().any(|child| self.hides(stack, child))
    }

    pub fn fold(&mut self, stack: StackId, is_folded: bool) {
        self.folds.insert(stack, is_folded);
    }

    pub(super) fn unfold_around(&mut self, located: &Located<'_>) {
        self.folds.extend(located.ancestors.iter().map(|outer| (outer.id, false)));
    }

    pub fn roster_scroll(&self) -> usize {
        self.roster_scroll
    }

    pub fn gear_scroll(&self, holder: HolderId) -> usize {
        self.gear_scrolls.get(&holder).copied().unwrap_or(0)
    }

    pub(super) fn scroll_gear(&mut self, holder: HolderId, first: usize) {
        self.gear_scrolls.insert(holder, first);
    }

    pub fn band_scroll(&self) -> usize {
        self.band_scroll
    }

    pub(super) fn scroll_bands(&mut self, first: usize) {
        self.band_scroll = first;
    }

    pub(super) fn reveal_roster_line(&mut self, line: usize, lines: usize, height: u16) {
        self.roster_scroll = scroll_to_show(self.roster_scroll, line, line, lines, height);
    }
}
