//! Finding a thing in the party: who has it, and how many there are.

use std::collections::HashSet;

use crate::model::{
    Found, Holder, HolderId, Reach, Stack, StackId, Supply, Tag, Value, Whereabouts,
};
use crate::text::number::{counted, grouped};
use crate::tui::state::{App, Command, Layer, roster};
use crate::tui::widgets::{Candidate, Picker};

pub static FIND: Command = Command {
    name: "find",
    keys: "f",
    hint: "find",
    help: "Find in the party: who has the rope, and how much?",
    run: find,
    ..Command::USUAL
};

/// What a stack adds to a total.
struct Count {
    stack: StackId,
    /// What it is attached to.
    host: Option<StackId>,
    holder: HolderId,
    units: u32,
    /// With its attachments, and without its contents.
    value: Value,
}

fn find(app: &mut App) {
    let game = app.party().game;
    let mut holders = roster(app);
    holders.sort_by_key(|holder: &&Holder| Some(holder.id) != app.panes.holder());
    // What is hidden, or was left behind, is not the party's to count or to use.
    let all = holders.into_iter().flat_map(Found::all);
    let all: Vec<Found<'_>> = all.filter(|found| found.reach() == Reach::AtHand).collect();
    let near = all.partition_point(|found| Some(found.holder.id) == app.panes.holder());
    let count = |found: &Found<'_>| {
        let (stack, host) = (found.stack, found.host());
        let units = host.map_or(stack.qty, |host| host.qty);
        let inside = stack.contents.iter().map(|inner| inner.value(game)).sum();
        let value = stack.value_of(units, game).less(inside);
        Count {
            stack: stack.id,
            host: host.map(|host| host.id),
            holder: found.holder.id,
            units,
            value,
        }
    };
    let counts: Vec<Count> = all.iter().map(count).collect();
    let total = move |matches: &[usize]| {
        let stacks: HashSet<StackId> = matches.iter().map(|&index| counts[index].stack).collect();
        // `striking` finds a weapon and its rune, which are one thing.
        let things = matches.iter().map(|&index| &counts[index]);
        let things = things.filter(|own| own.host.is_none_or(|host| !stacks.contains(&host)));
        let holders: HashSet<HolderId> = things.clone().map(|own| own.holder).collect();
        format!(
            "{} in all, with {} · worth {}",
            grouped(things.clone().map(|own| u64::from(own.units)).sum::<u64>()),
            counted(holders.len(), "holder"),
            things.map(|own| own.value).sum::<Value>().rounded_down().show(game)
        )
    };
    let candidates = all.iter().map(|found| candidate(found, app)).collect();
    let picker = Picker::narrowing("Find in the party", candidates);
    app.open(Layer::Finder(picker.favouring(near).totalling(total)));
}

fn candidate(found: &Found<'_>, app: &App) -> Candidate<StackId> {
    let (stack, id) = (found.stack, found.stack.id);
    let owner = Some(found.tag()).filter(|&tag| tag != Tag::of(found.holder));
    let owner = owner.map(|tag| format!(" · {}", app.party().whose(tag)));
    let item = stack.name.as_ref().map(|_| {
        let unnamed = Stack { name: None, contents: Vec::new(), ..stack.clone() };
        format!(" ({})", unnamed.title())
    });
    let left = Supply::of(stack).and_then(Supply::gauge).map(|left| format!(" · {left}"));
    Candidate {
        label: stack.label() + &item.unwrap_or_default() + &left.unwrap_or_default(),
        detail: Whereabouts::of(found).describe(&found.holder.name) + &owner.unwrap_or_default(),
        value: id,
    }
}
