//! Finding a thing in the party: who has it, and how many there are.

use std::collections::HashSet;

use crate::model::{
    Holder, HolderId, Located, OwnerTag, Reach, Stack, StackId, UseCount, Value, Whereabouts,
};
use crate::text::number::{counted, with_separators};
use crate::tui::state::{App, Command, Layer, all_holders};
use crate::tui::widgets::{Candidate, Picker};

pub static FIND: Command = Command {
    name: "find",
    keys: "f",
    hint: "find",
    help: "Find in the party: who has the rope, and how much?",
    words: "where locate who has",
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
    /// Its value with its attachments, and without its contents.
    value: Value,
}

fn find(app: &mut App) {
    let game = app.party().game;
    let mut holders = all_holders(app);
    holders.sort_by_key(|holder: &&Holder| Some(holder.id) != app.panes.holder());
    // The party cannot count or use what is hidden or was left behind.
    let all = holders.into_iter().flat_map(Located::all);
    let all: Vec<Located<'_>> = all.filter(|located| located.reach() == Reach::AtHand).collect();
    let near = all.partition_point(|located| Some(located.holder.id) == app.panes.holder());
    let count = |located: &Located<'_>| {
        let stack = located.stack;
        let host = located.host();
        let units = host.map_or(stack.qty, |host| host.qty);
        let inside = stack.contents.iter().map(|inner| inner.value(game)).sum();
        let value = stack.value_of(units, game).saturating_sub(inside);
        Count {
            stack: stack.id,
            host: host.map(|host| host.id),
            holder: located.holder.id,
            units,
            value,
        }
    };
    let counts: Vec<Count> = all.iter().map(count).collect();
    let total = move |matches: &[usize]| {
        let stacks: HashSet<StackId> = matches.iter().map(|&index| counts[index].stack).collect();
        // `striking` matches both a weapon and its rune, which count as one thing.
        let things = matches.iter().map(|&index| &counts[index]);
        let things = things.filter(|count| count.host.is_none_or(|host| !stacks.contains(&host)));
        let holders: HashSet<HolderId> = things.clone().map(|count| count.holder).collect();
        format!(
            "{} in all, with {} · worth {}",
            with_separators(things.clone().map(|count| u64::from(count.units)).sum::<u64>()),
            counted(holders.len(), "holder"),
            things.map(|count| count.value).sum::<Value>().rounded_down().show(game)
        )
    };
    let candidates = all.iter().map(|located| candidate(located, app)).collect();
    let picker = Picker::narrowing("Find in the party", candidates);
    app.open(Layer::Finder(picker.favouring(near).totalling(total)));
}

fn candidate(located: &Located<'_>, app: &App) -> Candidate<StackId> {
    let stack = located.stack;
    let id = located.stack.id;
    let owner = Some(located.tag()).filter(|&tag| tag != OwnerTag::default_for(located.holder));
    let owner = owner.map(|tag| format!(" · {}", app.party().possessive(tag)));
    let item = stack.name.as_ref().map(|_| {
        let unnamed = Stack { name: None, contents: Vec::new(), ..stack.clone() };
        format!(" ({})", unnamed.title())
    });
    let left = UseCount::of(stack).and_then(UseCount::gauge).map(|left| format!(" · {left}"));
    Candidate {
        label: stack.label() + &item.unwrap_or_default() + &left.unwrap_or_default(),
        detail: Whereabouts::of(located).describe(&located.holder.name)
            + &owner.unwrap_or_default(),
        value: id,
    }
}
