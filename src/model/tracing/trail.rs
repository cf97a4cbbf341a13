//! Tracing units through the ledger, from the entry that brought them to where they are now. When
//! something is hidden or disguised, its trail says which parts of earlier entries were about it.
//! Trails are not stored: they are worked out from the entries each time.

use std::collections::HashSet;
use std::sync::Arc;

use foldhash::HashMap;

use crate::model::identity::{HolderId, Owner};
use crate::model::ledger::{Appearance, Entry, EntryKind, Ledger, Movement, Reach, UnitState};
use crate::model::units::Value;

/// How many of a state's latest batches are searched for one of exactly the wanted size.
const MOST_COMPARED: usize = 64;

/// Which part of an entry has some units.
#[derive(Clone)]
pub(in crate::model) enum EntryPart {
    /// The movement at this index.
    Listed(usize),
    /// The entry's unlisted gear. This is the state that the units had when a later entry first
    /// listed them.
    Unlisted(UnitState),
}

/// One link of a trail.
#[derive(Clone)]
pub(in crate::model) struct Step {
    /// The index among the ledger's lines.
    pub line: usize,
    pub part: EntryPart,
    before: Option<usize>,
}

/// Units that have been through the same steps.
#[derive(Clone)]
pub(in crate::model) struct Batch {
    pub units: u128,
    last: Option<usize>,
    /// It has only ever been loot lying in a place.
    is_untouched: bool,
    /// The last step that disguised it, and how it then looked.
    disguise: Option<(usize, Appearance)>,
}

/// What the players' ledger does with some units of an entry.
#[derive(Clone, PartialEq, Eq)]
pub(in crate::model) enum Treatment {
    Erased,
    Shown(Appearance),
}

pub(in crate::model) struct Trails<'a> {
    pub lines: Vec<&'a Entry>,
    steps: Vec<Step>,
    /// The batches that are in each state, the oldest first.
    held: HashMap<UnitState, Vec<Batch>>,
    /// For each item and owner, the states that are in `held`. It is needed before a stocktake,
    /// where states match only roughly.
    inexact: HashMap<(Arc<str>, Owner), Vec<UnitState>>,
    /// The line of the last stocktake.
    last_stocktake: Option<usize>,
    /// Untouched loot that was deleted from each place.
    discarded: HashMap<HolderId, Vec<Batch>>,
    /// For each line that brought unlisted gear: its index, the owner, and how much of the value is
    /// still unexplained.
    unlisted: Vec<(usize, Owner, Value)>,
    /// Each batch that is erased or disguised for players: the last step that this applies to, its
    /// units, and its treatment.
    secrets: Vec<(usize, u128, Treatment)>,
}

/// The new appearance, if the movement disguises units that players had seen as something else.
fn new_disguise(movement: &Movement) -> Option<&Appearance> {
    let (from, to) = (movement.from.as_ref()?, movement.to.as_ref()?);
    let is_new = match (&from.appearance, &to.appearance) {
        (Appearance::Unseen, _) | (_, Appearance::Undisguised) => false,
        (Appearance::DisguisedAs(old), Appearance::DisguisedAs(new)) => {
            (&old.item, &old.name) != (&new.item, &new.name)
        }
        // Moving a known rune to an unidentified sword is not a disguise, since players see it go.
        (_, Appearance::Unseen) => {
            from.description.etched_on == to.description.etched_on && !to.description.is_money()
        }
        (Appearance::Undisguised, Appearance::DisguisedAs(_)) => true,
    };
    is_new.then_some(&to.appearance)
}

fn is_hiding(movement: &Movement) -> bool {
    movement.to.as_ref().is_some_and(UnitState::is_hidden_loot)
}

impl<'a> Trails<'a> {
    /// Traces every item that was hidden or disguised after the ledger had mentioned it.
    pub fn of_secrets(ledger: &'a Ledger) -> Self {
        let hidden: HashSet<HolderId> =
            ledger.lines().flat_map(|line| &line.places_hidden).copied().collect();
        let is_secret = |movement: &&Movement| {
            let place = movement.from.as_ref().and_then(|state| state.place);
            is_hiding(movement)
                || new_disguise(movement).is_some()
                || place.is_some_and(|id| hidden.contains(&id))
        };
        let things = ledger.lines().flat_map(|line| &line.movements).filter(is_secret);
        let items: HashSet<&str> = things
            .filter_map(|movement| Some(&*movement.latest_state()?.description.item))
            .collect();
        let mut trails = Self::follow(ledger, |item| items.contains(item));
        trails.end_all();
        trails
    }

    /// Traces the items whose ids `is_wanted` picks.
    pub fn follow(ledger: &'a Ledger, is_wanted: impl Fn(&str) -> bool) -> Self {
        let lines: Vec<&Entry> = ledger.lines().collect();
        let mut trails = Self {
            last_stocktake: lines.iter().rposition(|line| line.kind == EntryKind::Counted),
            lines,
            steps: Vec::new(),
            held: HashMap::default(),
            inexact: HashMap::default(),
            discarded: HashMap::default(),
            unlisted: Vec::new(),
            secrets: Vec::new(),
        };
        for (line, entry) in ledger.lines().enumerate() {
            let mut counted = Vec::new();
            for (index, movement) in entry.movements.iter().enumerate() {
                let Some(state) = movement.latest_state() else { continue };
                if movement.is_unlisted {
                    let gear = movement.to.as_ref().filter(|to| {
                        to.appearance == Appearance::Undisguised && !to.description.is_money()
                    });
                    trails.unlisted.extend(
                        gear.map(|to| {
                            (line, to.owner, to.description.unit_value.times(movement.qty))
                        }),
                    );
                } else if entry.kind == EntryKind::Counted && is_wanted(&state.description.item) {
                    counted.push((index, movement, state));
                } else if is_wanted(&state.description.item) {
                    let batches = match &movement.from {
                        Some(from) => trails.take(from, movement.qty, line),
                        None => vec![Batch::new(movement.qty, is_preparation(entry))],
                    };
                    trails.advance(batches, line, index, movement);
                }
            }
            if entry.kind == EntryKind::Counted {
                trails.follow_stocktake(counted, line);
            }
            for place in &entry.places_hidden {
                let discarded = trails.discarded.remove(place).unwrap_or_default();
                discarded.into_iter().for_each(|batch| trails.erase(&batch));
            }
        }
        trails
    }

    /// Joins the movements of a stocktake, each with its index and state, to the trails that led to
    /// them.
    fn follow_stocktake(&mut self, mut things: Vec<(usize, &Movement, &UnitState)>, line: usize) {
        things.sort_by_key(|(_, _, state)| state.description.etched_on.is_some());
        let mut taken: Vec<Vec<Batch>> = Vec::new();
        for &(_, movement, state) in &things {
            let is_host = |host: &UnitState| {
                state.description.etched_on.as_ref() == Some(&host.description.item)
                    && (host.owner, host.place) == (state.owner, state.place)
            };
            let hosts = things.iter().zip(&taken).filter(|((_, _, host), _)| is_host(host));
            let is_listed = |batch: &&Batch| {
                batch.last.is_some_and(|step| matches!(self.steps[step].part, EntryPart::Listed(_)))
            };
            let hosts: Vec<&Batch> =
                hosts.flat_map(|(_, batches)| batches).filter(is_listed).collect();
            // Before a stocktake, a rune that came on a sword was recorded as part of the sword.
            let batches = if hosts.is_empty() || self.is_held(state) {
                self.take(state, movement.qty, line)
            } else {
                vec![Batch::new(movement.qty, hosts.iter().all(|host| host.is_untouched))]
            };
            taken.push(batches);
        }
        self.end_held();
        for ((index, movement, _), batches) in things.into_iter().zip(taken) {
            self.advance(batches, line, index, movement);
        }
    }

    /// Whether the owner has any of this item from an entry before the stocktake.
    fn is_held(&self, state: &UnitState) -> bool {
        let like =
            self.inexact.get(&(state.description.item.clone(), state.owner)).into_iter().flatten();
        like.filter_map(|like| self.held.get(like)).any(|batches| !batches.is_empty())
    }

    fn is_inexact(&self, line: usize) -> bool {
        self.last_stocktake.is_some_and(|counted| line <= counted)
    }

    /// Removes and returns batches of `wanted` units in this state. One dagger is like another, so
    /// it takes a batch of exactly that size if there is one, and otherwise the latest batches.
    pub fn take(&mut self, state: &UnitState, mut wanted: u128, line: usize) -> Vec<Batch> {
        let mut sources = vec![state.clone()];
        if self.is_inexact(line) {
            let mut like = self
                .inexact
                .get(&(state.description.item.clone(), state.owner))
                .cloned()
                .unwrap_or_default();
            like.sort_by_key(|other| {
                (
                    other.description.name != state.description.name,
                    other.appearance != state.appearance,
                    other.place != state.place,
                )
            });
            sources = like;
        }
        let mut taken = Vec::new();
        for source in &sources {
            let Some(batches) = self.held.get_mut(source) else { continue };
            let exact =
                batches.iter().rev().take(MOST_COMPARED).position(|batch| batch.units == wanted);
            if let Some(from_end) = exact {
                let batch = batches.remove(batches.len() - 1 - from_end);
                batches.push(batch);
            }
            while wanted > 0
                && let Some(last) = batches.last_mut()
            {
                let units = wanted.min(last.units);
                taken.push(Batch { units, ..last.clone() });
                last.units -= units;
                wanted -= units;
                batches.pop_if(|last| last.units == 0);
            }
        }
        if wanted > 0 {
            taken.push(self.origin(state, wanted, line));
        }
        taken.reverse();
        taken
    }

    /// A batch for units that no earlier entry lists. Before a stocktake, they are assumed to have
    /// come with some unlisted gear.
    fn origin(&mut self, state: &UnitState, units: u128, line: usize) -> Batch {
        let value = state.description.unit_value.times(units);
        let is_plain = state.as_seen().is_some_and(|seen| seen.description == state.description)
            && !state.description.is_money();
        let may_have = |&index: &usize| {
            let (_, owner, left) = self.unlisted[index];
            is_plain
                && self.is_inexact(line)
                && owner == state.owner
                && left.rounded_up() >= value.rounded_down()
        };
        let sources = (0..self.unlisted.len()).filter(may_have);
        let Some(source) = sources.min_by_key(|&index| self.unlisted[index].2 != value) else {
            return Batch::new(units, false);
        };
        let (line, _, left) = &mut self.unlisted[source];
        *left = left.saturating_sub(value);
        self.steps.push(Step {
            line: *line,
            part: EntryPart::Unlisted(state.clone()),
            before: None,
        });
        Batch { last: Some(self.steps.len() - 1), ..Batch::new(units, state.owner == Owner::Loot) }
    }

    /// Adds one movement of an entry to the trails of these batches.
    fn advance(&mut self, batches: Vec<Batch>, line: usize, index: usize, movement: &Movement) {
        let entry = self.lines[line];
        for mut batch in batches {
            self.steps.push(Step { line, part: EntryPart::Listed(index), before: batch.last });
            let step = self.steps.len() - 1;
            batch.last = Some(step);
            if let Some(appearance) = new_disguise(movement) {
                batch.disguise = Some((step, appearance.clone()));
            }
            let Some(to) = &movement.to else {
                let from =
                    movement.from.as_ref().filter(|from| from.appearance != Appearance::Unseen);
                match from
                    .and_then(|from| from.place)
                    .filter(|_| batch.is_untouched && is_discard(entry))
                {
                    Some(place) => self.discarded.entry(place).or_default().push(batch),
                    None => self.end(&batch),
                }
                continue;
            };
            // Entries from before a stocktake do not say whether loot was carried.
            let may_lie =
                to.place.is_some() || self.last_stocktake.is_some_and(|counted| line < counted);
            batch.is_untouched &= to.owner == Owner::Loot && may_lie;
            match (to.owner, to.reach) {
                (Owner::Loot, Reach::Hidden) if batch.is_untouched => self.erase(&batch),
                (Owner::Loot, Reach::Hidden) => self.end(&batch),
                // Coins cannot be disguised, so there is no need to trace those that the party has
                // picked up.
                _ if to.description.is_money() && !batch.is_untouched => {}
                _ => self.hold(batch, to, line),
            }
        }
    }

    fn hold(&mut self, batch: Batch, state: &UnitState, line: usize) {
        if self.is_inexact(line) && !self.held.contains_key(state) {
            self.inexact
                .entry((state.description.item.clone(), state.owner))
                .or_default()
                .push(state.clone());
        }
        self.held.entry(state.clone()).or_default().push(batch);
    }

    fn erase(&mut self, batch: &Batch) {
        self.secrets.extend(batch.last.map(|last| (last, batch.units, Treatment::Erased)));
    }

    /// Ends a batch's trail, and records its disguise if it has one.
    fn end(&mut self, batch: &Batch) {
        let disguise = batch.disguise.clone();
        self.secrets.extend(
            disguise.map(|(step, appearance)| (step, batch.units, Treatment::Shown(appearance))),
        );
    }

    fn end_held(&mut self) {
        self.inexact.clear();
        std::mem::take(&mut self.held).values().flatten().for_each(|batch| self.end(batch));
    }

    fn end_all(&mut self) {
        self.end_held();
        std::mem::take(&mut self.discarded).values().flatten().for_each(|batch| self.end(batch));
    }

    fn back_from(&self, step: Option<usize>) -> impl Iterator<Item = &Step> {
        std::iter::successors(step.map(|step| &self.steps[step]), |step| {
            Some(&self.steps[step.before?])
        })
    }

    /// The batch's steps, the latest first.
    pub fn steps_of(&self, batch: &Batch) -> impl Iterator<Item = &Step> {
        self.back_from(batch.last)
    }

    /// For each batch that is erased or disguised for players: the steps that this applies to, the
    /// latest first, then its units and its treatment.
    pub fn secrets(&self) -> impl Iterator<Item = (impl Iterator<Item = &Step>, u128, &Treatment)> {
        self.secrets
            .iter()
            .map(|(step, units, treatment)| (self.back_from(Some(*step)), *units, treatment))
    }

    /// The entry of a step, and its movement unless the step is in unlisted gear.
    pub fn at(&self, step: &Step) -> (&'a Entry, Option<&'a Movement>) {
        let entry = self.lines[step.line];
        (
            entry,
            if let EntryPart::Listed(index) = step.part {
                entry.movements.get(index)
            } else {
                None
            },
        )
    }
}

impl Batch {
    fn new(units: u128, is_untouched: bool) -> Self {
        Self { units, last: None, is_untouched, disguise: None }
    }
}

/// Whether what the entry brings could be the game master's preparation rather than something that
/// the party did.
fn is_preparation(entry: &Entry) -> bool {
    use EntryKind::{Corrected, Found, Levelled, Moved, Opening, Received};
    matches!(entry.kind, Opening | Found | Received | Corrected | Levelled | Moved)
}

fn is_discard(entry: &Entry) -> bool {
    use EntryKind::{Corrected, Left, Lost, Moved, Used};
    matches!(entry.kind, Left | Lost | Used | Corrected | Moved)
}

/// The share of `amount` that belongs to `units` out of `of` units.
pub(in crate::model) fn part_of(amount: i128, units: u128, of: u128) -> i128 {
    let [units, of] = [units, of].map(|count| i128::try_from(count).unwrap_or(i128::MAX));
    amount.saturating_mul(units) / of.max(1)
}
