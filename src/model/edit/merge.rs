//! Merging two sets of changes that were made separately to one party. Counts add up, so two
//! receipts of 5 gp make 10 gp. Anything else may be changed by only one side.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;

use crate::model::identity::{Departed, HolderId};
use crate::model::ledger::{Entry, EntryKind, Ledger};
use crate::model::load::Loads;
use crate::model::party::{Comments, Holder, Item, Party, Stack};
use crate::model::posting::reconcile;
use crate::model::refusal::{Refusal, ensure};

/// Something as it was, and as each side has left it.
#[derive(Clone, Copy)]
pub struct Versions<T> {
    pub base: T,
    pub mine: T,
    pub theirs: T,
}

impl<T: Copy> Versions<T> {
    fn all(self) -> [T; 3] {
        [self.base, self.mine, self.theirs]
    }

    fn map<U>(self, mut part: impl FnMut(T) -> U) -> Versions<U> {
        Versions { base: part(self.base), mine: part(self.mine), theirs: part(self.theirs) }
    }

    /// The version of this part from whichever side changed it, or `None` if both did.
    fn changed<U: PartialEq>(self, part: impl FnMut(T) -> U) -> Option<U> {
        match self.map(part) {
            Versions { base, mine, theirs } if base == theirs => Some(mine),
            Versions { base, mine, theirs } => (base == mine).then_some(theirs),
        }
    }

    /// Like `changed`, for a part that may be missing. It is no conflict if both sides added the
    /// same thing.
    fn changed_or_added<U: PartialEq>(
        self,
        mut part: impl FnMut(T) -> Option<U>,
    ) -> Option<Option<U>> {
        match self.map(&mut part) {
            Versions { base: None, mine, theirs } if mine == theirs => Some(mine),
            _ => self.changed(part),
        }
    }
}

/// My list, without what they removed and with what they added.
fn merge_lists<T: Clone + PartialEq>(lists: Versions<&[T]>) -> Option<Vec<T>> {
    let mut merged = lists.mine.to_vec();
    let mut added = lists.theirs.to_vec();
    for old in lists.base {
        let list = if added.contains(old) { &mut added } else { &mut merged };
        list.remove(list.iter().position(|element| element == old)?);
    }
    merged.append(&mut added);
    Some(merged)
}

fn merge_comments(all: Versions<Option<&Comments>>) -> Option<Comments> {
    Some(
        merge_lists(all.map(|comments| comments.map_or(&[][..], Comments::all)))?
            .into_iter()
            .collect(),
    )
}

/// Those who still want a thing on both sides, and those who have come to want it on either.
fn merge_wants(Versions { base, mine, theirs }: Versions<&[HolderId]>) -> Vec<HolderId> {
    let kept = mine.iter().filter(|member| theirs.contains(member) || !base.contains(member));
    let added = theirs.iter().filter(|member| !mine.contains(member) && !base.contains(member));
    kept.chain(added).copied().collect()
}

fn conflict(what: impl std::fmt::Display) -> Refusal {
    format!("both have changed {what}").into()
}

/// Merges both sides' changes. Any correction that their ledger needs is dated `now`.
pub fn merge(parties: Versions<&Party>, now: Timestamp) -> Result<Party, Refusal> {
    let mut theirs = parties.theirs.clone();
    reconcile(&mut theirs, &Loads::of(parties.theirs), now);
    let catalog = merge_own_items(parties)?;
    let [mut base, mut mine] = [parties.base.clone(), parties.mine.clone()];
    align_ids(&mut mine, &base, &base);
    align_ids(&mut theirs, &base, &base);
    align_ids(&mut theirs, &mine, &base);
    [&mut base, &mut mine, &mut theirs]
        .into_iter()
        .for_each(|party| party.define_items(catalog.clone()));
    let parties = Versions { base: &base, mine: &mine, theirs: &theirs };

    let mut party = merge_settings(parties).ok_or_else(|| conflict("the party's settings"))?;
    let debts =
        merge_lists(parties.map(|party| &party.debts[..])).ok_or_else(|| conflict("a debt"))?;
    party.ledger =
        merge_ledgers(parties.map(|party| &party.ledger)).ok_or_else(|| conflict("an entry"))?;
    party.ledger.share_memory_with(&mine.ledger);
    party.debts = Arc::new(debts);
    party.own_items = Arc::new(catalog);
    let mut seen = HashSet::new();
    for Holder { id, name, .. } in mine.holders().chain(theirs.holders()) {
        if seen.insert(*id) {
            let merged = merge_holder(parties.map(|party| party.holder(*id)))
                .ok_or_else(|| conflict(name))?;
            merged.into_iter().for_each(|holder| _ = party.add_holder(holder));
        }
    }
    if let Some(gone) =
        base.holders().find(|holder| !seen.contains(&holder.id) && !holder.stacks.is_empty())
    {
        return Err(conflict(&gone.name));
    }
    party.departed = Arc::new(merge_departed(parties, &party));
    party.check_relations().map_err(|(_, refusal)| refusal)?;
    party.check_debts().map_err(|_| conflict("a member who owes or is owed"))?;
    party.holders().try_for_each(Holder::check)?;
    check_mentions(&party, &base)?;
    Ok(party)
}

/// Gives holders the ids of those with the same name in `known`. A holder can have two ids if it
/// was retyped in the file, or if both sides added it.
fn align_ids(party: &mut Party, known: &Party, base: &Party) {
    let is_known =
        |id, party: &Party| party.holder(id).is_some() || party.departed.contains_key(&id);
    let namesake = |holder: &Holder| {
        let id = known
            .holder_named(&holder.name)
            .filter(|_| !is_known(holder.id, known) && !is_known(holder.id, base))?
            .id;
        (!is_known(id, party)).then_some((holder.id, id))
    };
    let ids: HashMap<HolderId, HolderId> = party.holders().filter_map(namesake).collect();
    if !ids.is_empty() {
        party.change_ids(&ids);
    }
}

/// One side may have deleted an owner or an item that the other has made new use of.
fn check_mentions(party: &Party, base: &Party) -> Result<(), Refusal> {
    let kept: HashSet<_> = party.own_items.iter().map(|item| &item.id).collect();
    let gone: HashSet<_> = base.own_items.iter().map(|item| &item.id).collect();
    let is_defined = |item: &Item| kept.contains(&item.id) || !gone.contains(&item.id);
    let is_whole = |stack: &Stack| {
        stack.items().all(|item| is_defined(item))
            && stack.people().all(|id| party.holder(id).is_some())
    };
    let is_sound = party.holders().flat_map(Holder::all_stacks).all(is_whole)
        && party.needs.iter().all(|need| is_defined(&need.item));
    ensure(is_sound, || "one has deleted a creature or an item that the other uses".into())
}

/// The deleted holders that the merged ledger still mentions.
fn merge_departed(parties: Versions<&Party>, merged: &Party) -> BTreeMap<HolderId, Departed> {
    let mut departed = BTreeMap::new();
    for party in parties.all() {
        let remembered = |holder: &Holder| {
            (holder.id, Departed { name: holder.name.clone(), was_hidden: holder.is_hidden() })
        };
        departed.extend(party.holders().map(remembered));
    }
    departed.extend(parties.all().iter().flat_map(|party| BTreeMap::clone(&party.departed)));
    departed.retain(|&id, _| {
        merged.holder(id).is_none() && merged.ledger.lines().any(|line| line.has_holder(id))
    });
    departed
}

fn merge_settings(parties: Versions<&Party>) -> Option<Party> {
    Some(Party {
        name: parties.changed(|party| &party.name)?.clone(),
        game: Some(parties.base.game).filter(|&game| game == parties.theirs.game)?,
        rules: parties.changed(|party| party.rules)?,
        needs: parties.changed(|party| &party.needs)?.clone(),
        note: parties.changed(|party| &party.note)?.clone(),
        page: parties.changed(|party| &party.page)?.clone(),
        comments: merge_comments(parties.map(|party| Some(&party.comments)))?,
        // `merge` fills these in.
        holders: Vec::new(),
        own_items: Arc::default(),
        debts: Arc::default(),
        ledger: Ledger::default(),
        departed: Arc::default(),
    })
}

fn merge_own_items(parties: Versions<&Party>) -> Result<Vec<Arc<Item>>, Refusal> {
    let [base, mine, theirs]: [HashMap<_, _>; 3] =
        parties.all().map(|party| party.own_items.iter().map(|item| (&item.id, item)).collect());
    let by_id = Versions { base: &base, mine: &mine, theirs: &theirs };
    let new = parties.theirs.own_items.iter().filter(|item| !mine.contains_key(&item.id));
    let merged = |item: &Arc<Item>| {
        let version = by_id.changed_or_added(|items| items.get(&item.id).copied().cloned());
        version.ok_or_else(|| conflict(&item.name)).transpose()
    };
    parties.mine.own_items.iter().chain(new).filter_map(merged).collect()
}

/// Interleaves two lists by time. Each keeps its own order, since a clock may have been wrong.
fn interleaved<'a>(theirs: &[&'a Entry], mine: &[&'a Entry]) -> Vec<&'a Entry> {
    // A stocktake knows nothing of the other side's lines, so those must follow it.
    let counted = theirs
        .iter()
        .rposition(|line| line.kind == EntryKind::Counted)
        .map_or(0, |index| index + 1);
    let mut lines = theirs[..counted].to_vec();
    let mut mine = mine.iter().peekable();
    for &line in &theirs[counted..] {
        lines.extend(std::iter::from_fn(|| mine.next_if(|other| other.time < line.time)));
        lines.push(line);
    }
    lines.extend(mine);
    lines
}

/// The new lines of both sides follow the old ones, in the order that they were made.
fn merge_ledgers(ledgers: Versions<&Ledger>) -> Option<Ledger> {
    let [base, mine, theirs] = ledgers.all().map(|ledger| ledger.lines().collect::<Vec<_>>());
    let lines = Versions { base: &base, mine: &mine, theirs: &theirs };
    let mut merged = Ledger::default();
    for (index, &old) in base.iter().enumerate() {
        // Each launch adds the entries that the file lacks with its own time, so the same entry can
        // have two dates.
        let is_old = |line: &Entry| {
            line == old || *old == Entry { time: old.time, night: old.night, ..line.clone() }
        };
        let version = lines
            .changed(|lines| lines.get(index).map(|&line| if is_old(line) { old } else { line }))?;
        let others = [&mine, &theirs].map(|lines| {
            lines.get(index).copied().filter(|&line| version == Some(old) && is_old(line))
        });
        let earliest =
            version.into_iter().chain(others.into_iter().flatten()).min_by_key(|line| line.time);
        earliest.into_iter().for_each(|line| merged.push(line.clone()));
    }
    let [mine, theirs] = [&mine, &theirs].map(|lines| lines.get(base.len()..).unwrap_or_default());
    let is_one_sided = merged.count_lines() == base.len() && (mine.is_empty() || theirs.is_empty());
    for line in interleaved(theirs, mine) {
        let night = if is_one_sided { line.night } else { merged.night_at(line.time) };
        merged.push(Entry { night, ..line.clone() });
    }
    let named: BTreeSet<_> =
        ledgers.all().iter().flat_map(|ledger| ledger.night_names().keys()).collect();
    for night in named {
        let name = ledgers.changed_or_added(|ledger| ledger.night_names().get(night))?;
        merged.name_night(*night, name.map_or("", |name| name));
    }
    Some(merged)
}

/// The merged holder. The outer `None` is a conflict, and the inner `None` means that it was
/// deleted.
fn merge_holder(holders: Versions<Option<&Holder>>) -> Option<Option<Holder>> {
    let items = merge_gear(holders.map(|holder| holder.map_or(&[][..], |holder| &holder.stacks)))?;
    let facts = match holders {
        // One side may rename a holder that the other has changed in another way.
        Versions { base: Some(base), mine: Some(mine), theirs: Some(theirs) } => {
            let all = Versions { base, mine, theirs };
            Some((
                all.changed(|holder| &holder.name)?,
                all.changed(|holder| &holder.kind)?,
                all.changed(|holder| holder.away)?,
                all.changed(|holder| holder.property)?,
                all.changed(|holder| &holder.note)?,
                all.changed(|holder| &holder.sheet)?,
            ))
        }
        _ => holders.changed_or_added(|holder| {
            holder.map(|holder| {
                (
                    &holder.name,
                    &holder.kind,
                    holder.away,
                    holder.property,
                    &holder.note,
                    &holder.sheet,
                )
            })
        })?,
    };
    let Some((name, kind, away, property, note, sheet)) = facts else {
        return items.is_empty().then_some(None);
    };
    let name = name.clone();
    let kind = kind.clone();
    let note = note.clone();
    let comments = merge_comments(holders.map(|holder| holder.map(|holder| &holder.comments)))?;
    Some(Some(Holder {
        id: holders.mine.or(holders.theirs)?.id,
        name,
        kind,
        away,
        property,
        note,
        stacks: items,
        sheet: sheet.clone(),
        comments,
    }))
}

/// One side's stacks that no old stack has been matched with yet, with their places in its list.
struct Unmatched<'a>(HashMap<(&'a str, &'a str), Vec<(usize, &'a Stack)>>);

impl<'a> Unmatched<'a> {
    fn of(stacks: &'a [Stack]) -> Self {
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        for (index, stack) in stacks.iter().enumerate() {
            groups.entry((&*stack.item.id, stack.plain_name())).or_default().push((index, stack));
        }
        Self(groups)
    }

    fn take_twin(&mut self, old: &'a Stack) -> Option<(usize, &'a Stack)> {
        let group = self.0.get_mut(&(&*old.item.id, old.plain_name()))?;
        let twins = || (0..group.len()).filter(|&index| old.is_twin_of(group[index].1));
        let unchanged =
            twins().find(|&index| Stack::are_same(&old.contents, &group[index].1.contents));
        let index = unchanged.or_else(|| twins().next())?;
        Some(group.remove(index))
    }

    fn rest(self) -> Vec<(usize, Stack)> {
        self.0.into_values().flatten().map(|(index, stack)| (index, stack.clone())).collect()
    }
}

/// The merged stacks, or `None` if the two sides together have taken more of something than there
/// was.
fn merge_gear(lists: Versions<&[Stack]>) -> Option<Vec<Stack>> {
    let (mut mine, mut theirs) = (Unmatched::of(lists.mine), Unmatched::of(lists.theirs));
    let mut merged = Vec::new();
    for old in lists.base {
        let my_twin = mine.take_twin(old);
        let other = theirs.take_twin(old);
        let twins = Versions { base: Some((0, old)), mine: my_twin, theirs: other };
        let twins = twins.map(|twin| twin.map(|(_, stack)| stack));
        let counts = twins.map(|twin| twin.map_or(0, |stack| stack.qty));
        let qty = counts.mine.checked_add(counts.theirs)?.checked_sub(counts.base)?;
        let contents = merge_gear(twins.map(|twin| twin.map_or(&[][..], |stack| &stack.contents)))?;
        if qty > 0 {
            let comments = merge_comments(twins.map(|twin| twin.map(|stack| &stack.comments)))?;
            let (index, stack) = my_twin.or(other)?;
            let wanted_by = merge_wants(twins.map(|twin| &twin.unwrap_or(old).wanted_by[..]));
            merged.push((index, Stack { qty, wanted_by, contents, comments, ..stack.clone() }));
        } else if !contents.is_empty() {
            return None;
        }
    }
    let in_order = |mut stacks: Vec<(usize, Stack)>| {
        stacks.sort_by_key(|&(index, _)| index);
        stacks.into_iter().map(|(_, stack)| stack).collect::<Vec<_>>()
    };
    merged.extend(mine.rest());
    let mut merged = in_order(merged);
    Stack::merge_all(in_order(theirs.rest()), &mut merged, true);
    Some(merged)
}
