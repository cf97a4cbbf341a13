//! What version 2 kept for players, in today's terms.
//!
//! It stored a second set of figures beside the true ones: in each change, and as `ahead_seen`. Players
//! are shown just what those figures showed them.

use std::sync::Arc;

use crate::model::{
    Change, Claimed, Description, Effect, Entry, EntryKind, Found, Game, HolderId, Look, Money,
    Owner, Party, State, Thing, value_once_identified,
};

/// `seen` has the players' figures that differ from the true ones. `at` is the entry's place.
pub fn upgrade_entry(entry: &mut Entry, seen: &[Change], at: Option<HolderId>, game: Game) {
    for thing in &mut entry.things {
        upgrade_thing(thing, at);
    }
    for index in 0..entry.changes.len() {
        let change = entry.changes[index];
        let seen = seen.iter().find(|seen| seen.who == change.who).copied().unwrap_or(change);
        entry.changes[index].sums.ahead = seen.sums.ahead;
        let is_plain = |thing: &Thing| thing.states().all(|state| state.look == Look::AsItIs);
        if seen != change || !entry.things.iter().all(is_plain) {
            // What players saw beyond the things is unlisted, and the rest of the truth is unseen too.
            let things: Vec<Thing> =
                entry.things.iter().map(|thing| thing.with_states(State::as_seen)).collect();
            entry.add_unlisted(seen, Effect::of(&things, change.who), &Look::AsItIs, game);
            entry.add_unlisted(change, Effect::of(&entry.things, change.who), &Look::Unseen, game);
        }
    }
    entry.changes.retain(|change| change.sums != Default::default());
}

fn upgrade_thing(thing: &mut Thing, at: Option<HolderId>) {
    thing.from.iter_mut().chain(&mut thing.to).for_each(|state| state.place = at);
    // Some days of a pack of rations were told as none of it, with the value of those days.
    if thing.qty == 0 {
        let worthless = |from: &State| {
            Arc::new(Description { each: Default::default(), ..Description::clone(&from.is) })
        };
        thing.to = thing.from.as_ref().map(|from| State { is: worthless(from), ..from.clone() });
        thing.qty = 1;
    } else if let (Some(from), Some(to)) = (&mut thing.from, &mut thing.to)
        && from.owner == to.owner
    {
        // It came to light or became a secret. The earlier entries have been changed to suit already.
        from.look = Look::Unseen;
        if to.look != Look::AsItIs {
            to.look = Look::As(Description::named(""));
        }
    }
}

/// The member was `unseen` further ahead than players knew. That waits on the unidentified things that
/// they claimed. What no such thing is left for goes into their note, so that it is not lost.
pub fn put_off_settling(party: &mut Party, member: HolderId, mut unseen: i128) {
    let owner = Owner::Member(member);
    let entries = party.ledger.entries().filter(|entry| {
        matches!(entry.kind, EntryKind::Claimed | EntryKind::Shared | EntryKind::Gave)
    });
    let arrivals = entries
        .flat_map(|entry| &entry.things)
        .filter(|thing| thing.route().0.and_then(Owner::member).is_none());
    let secrets = arrivals
        .filter_map(|thing| thing.to.as_ref())
        .filter(|to| to.owner == owner && to.look != Look::AsItIs);
    let claimed: Vec<&str> = secrets.map(|to| &*to.is.item).collect();
    let is_theirs = |found: &Found<'_>| party.owner(found.tag()) == owner;
    let may_be_claimed = |found: &Found<'_>| {
        let is_free = found.stack.unidentified.is_some()
            && found.stack.claimed.is_none()
            && party.owner(found.tag()).member().is_some();
        is_free
            && if claimed.is_empty() {
                is_theirs(found)
            } else {
                claimed.contains(&&*found.stack.item.id)
            }
    };
    let mut things: Vec<Found<'_>> =
        party.holders().flat_map(Found::all).filter(may_be_claimed).collect();
    things.sort_by_key(|found| !is_theirs(found));
    let mut claims = Vec::new();
    for found in things {
        let part = unseen.min(value_once_identified(&found, party).signed());
        let [worth, at] = [part, -part].map(|amount| Money(amount.max(0).unsigned_abs()));
        let claim = Claimed { by: member, at, worth: Some(worth), qty: found.units() };
        claims.extend((part != 0).then_some((found.stack.id, claim.in_lowest_terms())));
        unseen -= part;
    }
    for (id, claim) in claims {
        party.change_stacks(|stack| stack.id == id, |stack| stack.claimed = Some(Box::new(claim)));
    }
    let rest = Money::show_signed(unseen, party.game);
    if let (false, Ok(holder)) = (unseen == 0, party.holder_mut(member)) {
        let note =
            format!("{}\nAhead by {rest} more, for claims of unidentified things", holder.note);
        holder.note = note.trim_start().into();
    }
}
