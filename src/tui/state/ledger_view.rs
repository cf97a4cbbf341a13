//! The state of the ledger screen: the filter, whose purse is followed, and the rows that match.

use foldhash::HashMap;

use crate::campaign::{Campaign, Revision};
use crate::model::{DebtSide, Entry, EntryKind, Movement, Owner, Party};
use crate::text::name::name_key;
use crate::tui::widgets::{Motion, TextInput, Typed, scroll_to_show};

#[derive(Clone, Copy)]
pub enum LedgerRow {
    /// The heading of the night of the entry at this index.
    Night(usize),
    /// The entry at this index, and the followed purse's balance after it.
    Entry(usize, i128),
}

#[derive(Default)]
pub struct LedgerView {
    input: TextInput,
    /// Everyone who owns or has owned anything, in the order that Tab steps through them.
    people: Vec<Owner>,
    /// The index in `people` that Tab has stepped to.
    chosen: Option<usize>,
    purse: Option<Owner>,
    /// Newest first.
    rows: Vec<LedgerRow>,
    /// The indices in `rows` of the entries. The cursor is an index into this.
    entry_rows: Vec<usize>,
    cursor: usize,
    scroll: usize,
    /// The revision of the party that the rows were built for. `None` once the filter has changed.
    revision: Option<Revision>,
}

impl LedgerView {
    /// `first` is the first person to step to.
    pub fn new(party: &Party, first: Option<Owner>) -> Self {
        let mut people: Vec<Owner> = first.into_iter().collect();
        let departed = party.ledger.totals().map(|total| total.owner);
        for person in party.owners().chain(departed) {
            people.extend((!people.contains(&person)).then_some(person));
        }
        Self { people, ..Self::default() }
    }

    pub fn input(&self) -> &TextInput {
        &self.input
    }

    pub fn type_in(&mut self, typed: Typed<'_>) {
        if self.input.take(typed) {
            self.revision = None;
        }
    }

    /// Steps to another person's entries. After the last person, everyone's are shown again.
    pub fn step_person(&mut self, step: isize) {
        let stops = self.people.len() as isize + 1;
        let now = self.chosen.map_or(0, |index| index + 1);
        self.chosen = ((now as isize + step).rem_euclid(stops) as usize).checked_sub(1);
        self.revision = None;
    }

    pub fn purse(&self) -> Option<Owner> {
        self.purse
    }

    pub fn rows(&self) -> &[LedgerRow] {
        &self.rows
    }

    pub fn match_count(&self) -> usize {
        self.entry_rows.len()
    }

    /// The cursor's index in `rows`.
    pub fn cursor(&self) -> Option<usize> {
        self.entry_rows.get(self.cursor).copied()
    }

    /// The index in the ledger of the entry under the cursor.
    pub fn selected(&self) -> Option<usize> {
        let (LedgerRow::Entry(index, _) | LedgerRow::Night(index)) = self.rows[self.cursor()?];
        Some(index)
    }

    pub fn select(&mut self, row: usize) {
        self.cursor = self.entry_rows.partition_point(|&stop| stop < row);
    }

    pub fn steer(&mut self, motion: Motion) {
        self.cursor = motion.step(self.cursor, self.entry_rows.len());
    }

    pub fn scroll(&self) -> usize {
        self.scroll
    }

    /// Scrolls to the cursor and the row above it, which may be its heading.
    pub(super) fn reveal_cursor(&mut self, height: u16) {
        let row = self.cursor().unwrap_or(0);
        self.scroll =
            scroll_to_show(self.scroll, row.saturating_sub(1), row, self.rows.len(), height);
    }

    /// Rebuilds the rows if the filter or the party has changed. After an edit the cursor stays on
    /// its entry.
    pub(super) fn catch_up<B: Clone>(&mut self, campaign: &Campaign<B>) {
        if self.revision != Some(campaign.revision()) {
            let kept = self.selected().filter(|_| self.revision.is_some());
            self.filter_entries(campaign.party());
            let is_kept = |row: &_| matches!(*row, LedgerRow::Entry(own, _) if Some(own) == kept);
            self.select(kept.and_then(|_| self.rows.iter().position(is_kept)).unwrap_or(0));
            self.revision = Some(campaign.revision());
        }
    }

    /// Builds the rows. A whole name in the filter keeps only that person's entries, and the start
    /// of a name already shows their purse.
    fn filter_entries(&mut self, party: &Party) {
        let mut query = format!(" {} ", name_key(self.input.value()));
        let names = self.people.iter().map(|&owner| {
            (owner, format!(" {} ", name_key(party.owner_name(owner).as_purse_label())))
        });
        let named = names.clone().filter(|(_, name)| query.contains(name));
        let named =
            named.rev().max_by_key(|(_, name)| name.len()).filter(|_| self.chosen.is_none());
        let only =
            self.chosen.map(|index| self.people[index]).or(named.as_ref().map(|person| person.0));
        if let Some((_, name)) = &named {
            query = query.replacen(name, " ", 1);
        }
        let is_begun =
            |name: &str| query.split_whitespace().any(|word| name[1..].starts_with(word));
        let begun: Vec<_> = names.filter(|(_, name)| is_begun(name)).collect();
        self.purse = only.or(begun.first().filter(|_| begun.len() == 1).map(|person| person.0));

        let mut words: Vec<FilterWord<'_>> =
            query.split_whitespace().map(FilterWord::new).collect();

        let mut balance = self.purse.map_or(0, |owner| party.ledger.total(owner).money);
        let mut night = None;
        self.rows = Vec::new();
        self.entry_rows = Vec::new();
        for (index, entry) in party.ledger.entries().enumerate().rev() {
            if only.is_none_or(|owner| entry.concerns(owner))
                && words.iter_mut().all(|word| word.is_in(entry, party))
            {
                if night.replace(entry.night) != night {
                    self.rows.push(LedgerRow::Night(index));
                }
                self.entry_rows.push(self.rows.len());
                self.rows.push(LedgerRow::Entry(index, balance));
            }
            balance -= self.purse.map_or(0, |owner| entry.change_for(owner).money);
        }
    }
}

/// One word of the filter, which must start a word of the entry.
struct FilterWord<'a> {
    spaced: String,
    /// Whether each text matches. The same few names fill a ledger, so each is checked once.
    known: HashMap<&'a str, bool>,
}

impl<'a> FilterWord<'a> {
    fn new(word: &str) -> Self {
        Self { spaced: format!(" {word}"), known: HashMap::default() }
    }

    fn is_in(&mut self, entry: &'a Entry, party: &'a Party) -> bool {
        let also = [
            (!entry.lent.is_empty(), "lent borrowed debt"),
            (!entry.repaid.is_empty(), "repaid debt"),
            (entry.kind == EntryKind::Shared && entry.amount.is_some(), "sold"),
        ];
        let purse = |owner| match owner {
            Owner::Member(id) => party.name_of(id),
            Owner::Party => "party fund",
            Owner::Loot => "loot",
        };
        let sides = entry.debts().flat_map(|debt| debt.sides()).map(|side| match side {
            DebtSide::Owner(owner) => purse(*owner),
            DebtSide::Outsider(outsider) => outsider.name(),
        });
        let states = || entry.told_movements().flat_map(Movement::states);
        let is_at_place = matches!(entry.kind, EntryKind::Found | EntryKind::Left);
        let places = states().filter_map(|state| state.place).filter(|_| is_at_place);
        let mut texts = [entry.kind.into(), &*entry.note]
            .into_iter()
            .chain(states().map(|state| &*state.description.name))
            .chain(entry.owners().map(purse).chain(sides))
            .chain(places.map(|place| party.name_of(place)))
            .chain(party.ledger.night_names().get(&entry.night).map(String::as_str))
            .chain(also.into_iter().filter(|&(holds, _)| holds).map(|(_, words)| words));
        let starts = |text: &str| format!(" {}", name_key(text)).contains(&self.spaced);
        texts
            .any(|text| !text.is_empty() && *self.known.entry(text).or_insert_with(|| starts(text)))
    }
}
