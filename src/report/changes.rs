//! What each player must change on their sheet, in words and as JSON.

use std::io;

use serde::Serialize;

use super::chat::in_messages;
use crate::model::{Coin, Game, ListedThing, Money, SheetChanges, ThingChange};
use crate::text::number::with_separators;

pub const HEADING: &str = "Change this on your sheet";

/// What a line of the list asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Add,
    Remove,
    Change,
    Money,
}

impl Task {
    /// The width of the longest word.
    pub const WIDTH: usize = 7;

    pub fn word(self, game: Game) -> String {
        match self {
            Self::Add => "Add".into(),
            Self::Remove => "Remove".into(),
            Self::Change => "Change".into(),
            Self::Money => game.label_for_money(),
        }
    }
}

/// Each line of a member's list.
pub fn tasks(changes: &SheetChanges, game: Game) -> Vec<(Task, String)> {
    let task = |change: &ThingChange| match change {
        ThingChange::Add(thing) => (Task::Add, thing.label()),
        ThingChange::Remove(thing) => (Task::Remove, thing.label()),
        ThingChange::Count { thing, now } => {
            let [was, now] = [thing.qty, *now].map(with_separators);
            (Task::Change, format!("{}: {was} → {now}", thing.title))
        }
        ThingChange::Refit { from, to } => {
            (Task::Change, format!("{} → {}", from.label(), to.label()))
        }
    };
    let money = (changes.money != 0).then(|| (Task::Money, money(changes, game)));
    changes.things.iter().map(task).chain(money).collect()
}

/// The change, and what that makes. The coins are named too, unless the total already says them.
fn money(changes: &SheetChanges, game: Game) -> String {
    let purse = changes.purse();
    let line = format!("{}, making {}", Money::show_signed(changes.money, game), purse.show(game));
    let coins = changes.coins.iter().map(|&(coin, count)| (coin, u128::from(count)));
    if coins.clone().eq(purse.in_coins(game, game.standard_coin())) {
        return line;
    }
    let pile = |(coin, count): (Coin, u128)| format!("{} {}", with_separators(count), coin.id());
    format!("{line} ({})", coins.map(pile).collect::<Vec<_>>().join(", "))
}

/// A member's list, under its heading.
pub fn lines(changes: &SheetChanges, game: Game) -> Vec<String> {
    let line =
        |(task, what): (Task, String)| format!("  {:1$} {what}", task.word(game), Task::WIDTH);
    let heading = format!("{}: {}", changes.name, HEADING.to_lowercase());
    [heading].into_iter().chain(tasks(changes, game).into_iter().map(line)).collect()
}

/// The lists as chat messages.
pub fn messages(lists: &[SheetChanges], game: Game) -> Vec<String> {
    in_messages(lists.iter().map(|changes| lines(changes, game)).collect())
}

#[derive(Serialize)]
struct Report<'a> {
    members: Vec<Member<'a>>,
}

#[derive(Serialize)]
struct Member<'a> {
    name: &'a str,
    add: Vec<Thing>,
    remove: Vec<Thing>,
    money: i128,
}

#[derive(Serialize)]
struct Thing {
    item: String,
    title: String,
    qty: u64,
}

/// A refit is one thing removed and another added.
pub fn json(lists: &[SheetChanges]) -> io::Result<String> {
    let things = |listed: Vec<Option<ListedThing>>| {
        let thing =
            |ListedThing { kind, title, qty }| Thing { item: kind.item.to_string(), title, qty };
        listed.into_iter().flatten().map(thing).collect()
    };
    let members = lists.iter().map(|changes| {
        let (add, remove) = changes.things.iter().map(ThingChange::added_and_removed).unzip();
        Member {
            name: &changes.name,
            add: things(add),
            remove: things(remove),
            money: changes.money,
        }
    });
    super::json::write(&Report { members: members.collect() })
}
