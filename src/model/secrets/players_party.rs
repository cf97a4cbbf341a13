//! The party as players know it. It is worked out from the true party each time. Every output for
//! players is made from it, so no report can tell them more than this does.

use std::borrow::Cow;
use std::sync::Arc;

use super::players_ledger::PlayersLedger;
use crate::model::ledger::{Debt, Ledger};
use crate::model::party::{
    Comments, Holder, HolderKind, Located, Party, Place, Stack, as_seen_with_contents,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    GameMaster,
    /// They see nothing hidden and no notes, and see unidentified things as their disguises.
    Players,
}

impl Audience {
    /// The party and its ledger, as this audience knows them.
    pub fn view(self, party: &Party) -> Cow<'_, Party> {
        match self {
            Self::GameMaster => Cow::Borrowed(party),
            Self::Players => {
                Cow::Owned(Party { ledger: PlayersLedger::of(party).ledger, ..gear_as_seen(party) })
            }
        }
    }
}

/// The party without what is hidden, but with true items. Players are shown its loads, since
/// characters feel the true weight.
pub fn without_hidden(party: &Party) -> Party {
    fn keep_open(stacks: &mut Vec<Stack>) {
        stacks.retain(|stack| !stack.hidden);
        for stack in stacks {
            keep_open(&mut stack.attached);
            keep_open(&mut stack.contents);
        }
    }
    let mut party = party.clone();
    party.holders.retain(|holder| !holder.is_hidden());
    for holder in
        party.holders.iter_mut().filter(|holder| holder.all_stacks().any(|stack| stack.hidden))
    {
        keep_open(&mut Arc::make_mut(holder).stacks);
    }
    party
}

/// The party as players see it, with no ledger. Each stack keeps its id.
fn stacks_as_seen(party: &Party) -> Party {
    let holder = |holder: &Holder| {
        let mut holder = Holder {
            name: holder.name.clone(),
            kind: holder.kind.clone(),
            note: String::new(),
            stacks: as_seen_with_contents(&holder.stacks, holder.creature().is_some()),
            sheet: holder.sheet.clone(),
            comments: Comments::default(),
            ..*holder
        };
        if let HolderKind::Place(place) = &mut holder.kind {
            *place = Place { shop: place.shop, ..Place::default() };
        }
        // A hand set has the true names of what it holds.
        holder.creature_mut().into_iter().for_each(|creature| creature.sets.clear());
        Arc::new(holder)
    };
    let debts = party.debts.iter().map(Debt::without_note);
    let mut departed = party.departed.clone();
    Arc::make_mut(&mut departed).retain(|_, holder| !holder.was_hidden);
    Party {
        name: party.name.clone(),
        game: party.game,
        rules: party.rules,
        needs: party.needs.clone(),
        note: String::new(),
        page: party.page.clone(),
        holders: party.holders().filter(|holder| !holder.is_hidden()).map(holder).collect(),
        own_items: Arc::default(),
        debts: Arc::new(debts.collect()),
        ledger: Ledger::default(),
        departed,
        comments: Comments::default(),
    }
}

/// The party as players see it, with no ledger. Stacks that look alike are merged under the first
/// one's id, since two rows would tell players that they differ.
pub fn gear_as_seen(party: &Party) -> Party {
    fn join_alike(stacks: &mut Vec<Stack>, is_on_body: bool) {
        stacks.iter_mut().for_each(|stack| join_alike(&mut stack.contents, false));
        Stack::merge_all(std::mem::take(stacks), stacks, is_on_body);
    }
    let mut party = stacks_as_seen(party);
    for holder in party.holders.iter_mut().map(Arc::make_mut) {
        let is_on_body = holder.creature().is_some();
        join_alike(&mut holder.stacks, is_on_body);
    }
    party
}

/// The stacks that players see as one row with this one, each as it appears and in their order.
pub fn look_alikes(located: &Located<'_>) -> Vec<Stack> {
    let is_on_body = located.is_on_body();
    let beside = match located.ancestors.last() {
        _ if located.is_attached() => std::slice::from_ref(located.stack),
        Some(container) => &container.contents,
        None => &located.holder.stacks,
    };
    let mut stacks = as_seen_with_contents(beside, is_on_body);
    let item =
        stacks.iter().find(|stack| stack.id == located.stack.id).map(|stack| stack.item.clone());
    let mut rows = Vec::new();
    stacks.retain(|stack| {
        Some(&stack.item) == item.as_ref()
            && stack.clone().merge_into(&mut rows, usize::MAX, is_on_body) == located.stack.id
    });
    stacks
}
